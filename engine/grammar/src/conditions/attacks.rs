//! Statements about who attacks whom.

use crate::build::*;
use crate::parser::Parser;
use crate::words::Number;

fn attacked_this_combat(attack: Pattern) -> Condition {
    at_least(Value::TimesSince(Step::BeginCombat, Box::new(attack)), 1)
}

impl Parser<'_> {
    pub(super) fn attack_statement(&mut self) -> Option<Condition> {
        self.first(&[
            |p| {
                let (compare, bound) = p.after("you're attacking", Self::how_many).filter(|_| p.eat("opponents"))?;
                let attacker = and([your_creature(), related(Relation::Attacks, Filter::Is(Select::Candidate))]);
                Some(Condition::Compare(
                    count(and([Filter::Opponent, such_that(Condition::Exists(attacker))])),
                    compare,
                    bound,
                ))
            },
            |p| {
                let kinds = p.nested(p.distance_to("attacked this combat")?, |p| {
                    p.list("and", |p| p.after("a|an", Self::description))
                })?;
                require(kinds.len() > 1 && p.eat("attacked this combat"))?;
                Some(both(kinds.into_iter().map(|kind| attacked_this_combat(event(On::Attacks, kind.filter)))))
            },
            |p| {
                let attackers = p.after("none of those creatures attacked you", |p| p.aside(Self::attackers))?;
                Some(!attacked_this_combat(Pattern { other: Filter::You, ..event(On::Attacks, attackers) }))
            },
            |p| {
                let (compare, bound) = p.how_many().filter(|_| p.eat("of those creatures are attacking"))?;
                let attackers = and([p.aside(Self::attackers)?, related(Relation::Attacks, p.defender_filter()?)]);
                Some(Condition::Compare(count(attackers), compare, bound))
            },
            |p| {
                p.expect("one or more players being attacked are poisoned")?;
                let is_attacked =
                    Condition::Exists(and([creature(), related(Relation::Attacks, Filter::Is(Select::Candidate))]));
                let is_poisoned = at_least(counters_on(Select::Candidate, Counter::POISON), 1);
                Some(Condition::Exists(and([Filter::Player, such_that(both([is_attacked, is_poisoned]))])))
            },
        ])
    }

    /// The several creatures of the triggering attack.
    fn attackers(&mut self) -> Option<Filter> {
        self.refer(|m| m.select == Some(Select::Subject) && m.number == Number::Many)?.filter()
    }
}
