//! Which of the quantities that can grow in a loop a number depends on.

use super::Scope;
use crate::language::{Aspect, Compare, Select, Stat, Value};
use crate::state::{Gauge, Thing};

impl Scope<'_> {
    /// The gauges that a value reads itself, and not through its parts.
    pub(super) fn gauges_of(&self, value: &Value) -> Vec<Gauge> {
        let crowd = |of: &Select| {
            let found = if let Select::All(filter) = of { self.all(filter) } else { Default::default() };
            found.into_iter().filter_map(Thing::object).map(|object| Gauge::Twins(object.id))
        };
        match value {
            Value::Count(of) | Value::Distinct(_, of) => {
                let powers = matches!(value, Value::Distinct(Aspect::Powers, _));
                let measured = self.known(of).into_iter().filter(|_| powers);
                measured.flat_map(|thing| self.stat_gauges(Stat::Power, thing)).chain(crowd(of)).collect()
            }
            Value::Stat(stat, of) | Value::Greatest(stat, of) | Value::Least(stat, of) => {
                self.known(of).into_iter().flat_map(|thing| self.stat_gauges(*stat, thing)).chain(crowd(of)).collect()
            }
            Value::Times(events) | Value::Total(events) | Value::TimesBefore(events) | Value::TimesSince(_, events) => {
                Gauge::of_events(events.on.kinds()).collect()
            }
            Value::Most(of, _) | Value::Commonest(_, of) => crowd(of).collect(),
            Value::TimesResolved => vec![Gauge::Resolutions],
            Value::N(_)
            | Value::X
            | Value::Var(_)
            | Value::EventAmount
            | Value::Sum(_)
            | Value::Product(_)
            | Value::Max(_)
            | Value::Min(_)
            | Value::Quotient(..)
            | Value::Share(..)
            | Value::If(..)
            | Value::TimesPaid(_)
            | Value::ManaFrom(..)
            | Value::TimesActivated
            | Value::Losers
            | Value::Remembered => Vec::new(),
        }
    }

    pub(crate) fn stat_gauges(&self, stat: Stat, thing: Thing) -> Vec<Gauge> {
        match (stat, thing) {
            (Stat::Life, Thing::Player(player)) => Gauge::of_life(player).into(),
            (Stat::LethalDamage, Thing::Object(_)) => {
                [Stat::Toughness, Stat::Counters(None)].into_iter().flat_map(|it| self.stat_gauges(it, thing)).collect()
            }
            (
                Stat::Power | Stat::CrewPower | Stat::BasePower | Stat::SaddlePower | Stat::Toughness,
                Thing::Object(object),
            ) => {
                // An effect may have switched the two.
                vec![Gauge::Power(object.id), Gauge::Toughness(object.id)]
            }
            (Stat::Counters(kind), _) => self.game.counter_gauges(thing.entity(), kind),
            _ => Vec::new(),
        }
    }

    /// Whether a comparison has come out for good, however much its left side grows: "if you have 30 or more life", at 40.
    pub(super) fn is_past_threshold(&self, left: &Value, compare: Compare, right: &Value) -> bool {
        let &Value::N(threshold @ 0..) = right else { return false };
        let only_rises = match left {
            Value::Stat(_, of) => self.known(of).len() == 1,
            Value::Most(..) | Value::Greatest(..) | Value::Least(..) | Value::Distinct(..) => false,
            _ => true,
        };
        let is_reached_at = |number| number > 0 && matches!(compare, Compare::AtLeast | Compare::Less);
        only_rises
            && matches!(self.work_out_value(left), it if it > threshold || (it == threshold && is_reached_at(it)))
    }
}
