//! Costs, and the ways of casting a spell.

use super::english::{Phrase, counted, list, spaced, when};
use super::nouns::zone_noun;
use super::referents::Reader;
use crate::{CastingCost, CastingKind, CostPart, Rebate, Select, Value};

impl Reader<'_> {
    /// As it stands before a colon.
    pub fn cost(&mut self, cost: &[CostPart]) -> String {
        let parts: Vec<_> = cost.iter().map(|part| self.cost_part(part)).collect();
        if parts.is_empty() { "nothing".into() } else { parts.join(", ") }
    }

    /// As it stands after "may".
    pub fn payment(&mut self, cost: &[CostPart]) -> String {
        let deed = |part: &CostPart| match part {
            CostPart::Do(effect) => {
                let clause = self.effect(effect);
                clause.deed_of(&self.actor()).unwrap_or_else(|| format!("pay with this: [{}]", clause.instruction()))
            }
            CostPart::Life(_) | CostPart::Less(_) | CostPart::Rebate(_) | CostPart::Waterbend(_) => {
                self.cost_part(part)
            }
            CostPart::OneOf(sides) => format!("either {}", list(sides.iter().map(|side| self.payment(side)), "or")),
            other => format!("pay {}", self.cost_part(other)),
        };
        if cost.is_empty() { "pay nothing".into() } else { list(cost.iter().map(deed), "and") }
    }

    fn cost_part(&mut self, part: &CostPart) -> String {
        match part {
            CostPart::Mana(mana) => mana.to_string(),
            CostPart::ManaTimes(mana, count) => spaced([&mana.to_string(), &self.multiplied(count)]),
            CostPart::DefinedX(Value::X) => "{X}".into(),
            CostPart::DefinedX(amount) => self.measured(amount, "generic mana"),
            CostPart::Waterbend(mana) => format!("waterbend {mana}"),
            CostPart::OwnManaCost => "its mana cost".into(),
            CostPart::ManaCostOf(of) => format!("the mana cost of {}", self.things(of)),
            CostPart::Less(mana) => format!("pay {mana} less"),
            CostPart::Tap => "{T}".into(),
            CostPart::Untap => "{Q}".into(),
            CostPart::Life(amount) => format!("pay {}", self.measured(amount, "life")),
            CostPart::Loyalty(Value::N(change @ 1..)) => format!("[+{change}]"),
            CostPart::Loyalty(change) => format!("[{}]", self.number(change)),
            CostPart::Do(effect) => self.effect(effect).closed(),
            CostPart::OneOf(sides) => format!("either {}", list(sides.iter().map(|side| self.cost(side)), "or")),
            CostPart::Times(count, cost) => format!("[{}] times {}", self.cost(cost), self.number(count)),
            CostPart::Rebate(Rebate::ManaValue) => "pay less by its mana value".into(),
            CostPart::Rebate(Rebate::ManaCost) => "pay less by its mana cost".into(),
            CostPart::Rebate(Rebate::ForEach(each)) => format!("pay {{{each}}} less for each of those"),
            CostPart::Rebate(Rebate::Power) => "pay less by its power".into(),
        }
    }

    pub fn casting_cost(&mut self, casting: &CastingCost) -> String {
        let CastingCost { kind, cost, condition } = casting;
        let (this, pay) = (self.things(&Select::This), self.payment(cost));
        let instead = when(cost[..] != [CostPart::OwnManaCost], " instead of its mana cost");
        let way = match kind {
            CastingKind::Required => format!("to cast {this}, also {pay}"),
            CastingKind::Optional => format!("to cast {this}, you may also {pay}"),
            CastingKind::Repeatable => format!("to cast {this}, you may also {pay} any number of times"),
            CastingKind::Alternative => format!("to cast {this}, you may {pay}{instead}"),
            CastingKind::From(zone) => {
                format!("you may cast {this} from {} if you {pay}{instead}", zone_noun(*zone))
            }
            CastingKind::WhenOffered => {
                format!("when this keyword lets you cast {this}, {pay}{instead}")
            }
            CastingKind::FaceDown => format!("you may cast {this} face down for {{3}}, and {pay} to turn it face up"),
            CastingKind::Plot => {
                format!("you may {pay} to exile {this} from your hand, and cast it free as a sorcery on a later turn")
            }
            CastingKind::Foretell => {
                format!(
                    "you may pay {{2}} to exile {this} from your hand face down, and {pay} to cast it on a later turn"
                )
            }
            CastingKind::Splice => format!("as you cast a spell, you may reveal {this} and {pay} to add its text"),
            CastingKind::SuspendX => {
                format!("you may {pay} to exile {this} from your hand with X time counters, and X can't be 0")
            }
            CastingKind::Suspend(time) => {
                format!("you may {pay} to exile {this} from your hand with {}", counted(*time, "time counter"))
            }
        };
        let spell = Phrase::one("that spell", "spell");
        spaced([&way, &self.with_candidate(spell, |reader| reader.proviso(", but only if", condition))])
    }
}
