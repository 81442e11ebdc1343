//! Whose spells and abilities the rules in force might make dearer, cheaper or quicker.

use crate::interface::PlayerId;
use crate::language::{Filter, On, Pattern, Rule, Value};
use crate::state::{Bending, Index, Seats};

/// The players whom a filter might match.
pub(super) fn seats_of(who: &Filter, you: PlayerId) -> Seats {
    match who {
        Filter::You => you.into(),
        Filter::Opponent => Seats::all_but(you),
        _ => Seats::EVERYBODY,
    }
}

/// The players whose casting or activating a pattern might match.
fn doers_of(pattern: &Pattern, you: PlayerId) -> Seats {
    let caster = pattern.subject.conjuncts().iter().find_map(|test| match test {
        Filter::ControlledBy(who) if pattern.on == On::Casts && matches!(pattern.player, Filter::Any) => Some(&**who),
        _ => None,
    });
    seats_of(caster.unwrap_or(&pattern.player), you)
}

fn at_most(times: &Value) -> u32 {
    if let Value::N(times) = times { times.unsigned_abs() } else { u32::MAX }
}

impl Bending {
    fn price(&mut self, seats: Seats, discount: u32) {
        self.priced = self.priced | seats;
        if discount > 0 {
            (self.discounted, self.discount) = (self.discounted | seats, self.discount.saturating_add(discount));
        }
    }
}

impl Index {
    fn add_way_to_pay(&mut self, seats: Seats) {
        self.adds_ways_to_pay = true;
        self.on_spells.price(seats, u32::MAX);
    }

    /// Takes in a rule that has come into force.
    pub(super) fn bend(&mut self, rule: &Rule, you: PlayerId) {
        let (on, discount) = match rule {
            Rule::CostsLess(on, mana, times) => (on, mana.mana_value().saturating_mul(at_most(times))),
            Rule::MayPayNothing(on) => (on, u32::MAX),
            Rule::CostsLessColored(on, mana) => (on, mana.mana_value()),
            Rule::SpecialCostsLess(who, _, less) => return self.on_abilities.price(seats_of(who, you), (*less).into()),
            Rule::SpellsOffer(..) => return self.add_way_to_pay(you.into()),
            Rule::SpellsGain(_, ability) if ability.helps_to_pay() => return self.add_way_to_pay(Seats::EVERYBODY),
            Rule::CostsLessDownTo { on, by, .. } => (on, at_most(by)),
            Rule::CostsMore(on, ..)
            | Rule::CostsAtLeast(on, _)
            | Rule::Tax(on, _)
            | Rule::SpendsNoMana(on)
            | Rule::SpendsAnyType(on)
            | Rule::AsThoughFlash(on) => (on, 0),
            Rule::Forbid(on) if on.on == On::Casts => (on, 0),
            Rule::Forbid(on) if on.on == On::Targeted => return self.on_spells.price(Seats::EVERYBODY, 0),
            Rule::Untargetable(..) | Rule::SpellsGain(..) => return self.on_spells.price(Seats::EVERYBODY, 0),
            Rule::Alternative(offer) => return self.on_spells.price(seats_of(&offer.who, you), u32::MAX),
            _ => return,
        };
        let (bending, seats) =
            (if on.on == On::Casts { &mut self.on_spells } else { &mut self.on_abilities }, doers_of(on, you));
        match rule {
            Rule::AsThoughFlash(_) => bending.hastened = bending.hastened | seats,
            _ => bending.price(seats, discount),
        }
    }
}
