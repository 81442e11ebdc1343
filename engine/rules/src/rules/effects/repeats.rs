//! Keeping the same effect from piling up, as it would with an ability that is activated turn after turn.

use easy_ext::ext;

use crate::card::Has;
use crate::language::{AbilityKind, Change};
use crate::rules::layers::{Layer, Layered};
use crate::state::{Expiry, Game, Lasting, LastingEffect};

#[ext(Repeatable)]
impl Change {
    /// Whether making it again leaves nothing of the time before to be seen, apart from a sum.
    fn covers_its_past(&self) -> bool {
        match self {
            Self::Grant(ability) => matches!(ability.kind, AbilityKind::Keyword),
            Self::Switch | Self::GainActivatedOf(_) | Self::GainAbilitiesOf(..) | Self::GainVariantsOf(..) => false,
            _ => self.layer() != Layer::Copy,
        }
    }

    fn alters_card_types(&self) -> bool {
        matches!(self, Self::AddTypes(_) | Self::SetTypes(_) | Self::RemoveTypes(_))
    }

    fn gives_subtypes(&self) -> bool {
        matches!(
            self,
            Self::AddSubtypes(_)
                | Self::SetSubtypes(_)
                | Self::AllCreatureTypes
                | Self::AddNamedType
                | Self::SetNamedType
        )
    }
}

impl Lasting {
    /// Whether it makes the same changes to the same objects until the same time, the size of a bonus aside.
    fn is_repeated_by(&self, new: &Self) -> bool {
        let (
            LastingEffect::Modify { objects, changes, fixed },
            LastingEffect::Modify { objects: new_objects, changes: new_changes, fixed: new_fixed },
        ) = (&self.effect, &new.effect)
        else {
            return false;
        };
        let ends_with_it = match (self.expiry, new.expiry) {
            (Expiry::Never, Expiry::Never) | (Expiry::EndOfTurn, Expiry::EndOfTurn) => true,
            (Expiry::TurnOf(old), Expiry::TurnOf(new)) => old == new,
            _ => false,
        };
        let is_same = |(change, (old, new))| matches!(change, &Change::Pump(..)) || old == new;
        ends_with_it
            && std::ptr::eq(*changes, *new_changes)
            && objects == new_objects
            && changes.iter().zip(fixed.iter().zip(new_fixed)).all(is_same)
    }
}

impl Game {
    /// Lets an effect that is about to begin take the place of its last repeat. The very first of them always stays,
    /// since an effect that depends on them applies right after that one (613.8b).
    pub(super) fn absorb_repeat(&mut self, new: &mut Lasting) {
        let mut repeats = (0..self.lasting.len()).rev().filter(|&place| self.lasting[place].is_repeated_by(new));
        let (Some(last), Some(_)) = (repeats.next(), repeats.next()) else { return };
        let LastingEffect::Modify { changes, fixed, .. } = &mut new.effect else { return };
        if !changes.iter().all(Change::covers_its_past)
            || (changes.iter().any(Change::alters_card_types) && self.may_carry_subtypes(&self.lasting[last]))
        {
            return;
        }
        let LastingEffect::Modify { fixed: old, .. } = self.take_lasting(last).effect else { return };
        for ((change, input), [power, toughness]) in changes.iter().zip(fixed).zip(old) {
            if matches!(change, Change::Pump(..)) {
                *input = [input[0].saturating_add(power), input[1].saturating_add(toughness)];
            }
        }
    }

    /// 205.3d: whether a later effect may give a subtype that holds only thanks to the card types from this one.
    fn may_carry_subtypes(&self, carrier: &Lasting) -> bool {
        let relies = |changes: &[Change]| {
            changes.iter().any(Change::gives_subtypes) && !changes.iter().any(Change::alters_card_types)
        };
        let lasting_relies = |later: &Lasting| {
            later.timestamp > carrier.timestamp
                && matches!(later.effect, LastingEffect::Modify { changes, .. } if relies(changes))
                && later.effect.objects().iter().any(|object| carrier.effect.objects().contains(object))
        };
        let is_later_static =
            |&id: &_| self[id].timestamp > carrier.timestamp && self.chars(id).roles.has.contains(Has::MODIFIER);
        self.lasting.iter().any(lasting_relies) || self.battlefield.iter().any(is_later_static)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::language::Value;
    use crate::state::Context;
    use crate::{Card, ObjectId, Placement, PlayerId, PlayerSetup, Setup, Zone};

    #[test]
    fn effects_that_take_turns_do_not_pile_up() {
        static GROW: [Change; 1] = [Change::Pump(Value::N(1), Value::N(0))];
        static SETTLE: [Change; 1] = [Change::SetToughness(Value::N(7))];
        let mut setup = Setup { players: vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")], ..Setup::default() };
        setup.objects.push(Placement::new(
            Card::token("1/1 white Soldier creature").unwrap(),
            PlayerId(0),
            Zone::Battlefield,
        ));
        let mut game = Game::from_setup(&setup).unwrap();
        let (soldier, context) = (game.refer(ObjectId(0)), Arc::new(Context::new(None, PlayerId(0))));
        for changes in [&GROW, &SETTLE].repeat(50) {
            game.begin_changes(&context, &[soldier], changes, Expiry::Never);
        }
        game.refresh();
        assert_eq!((game.lasting.len(), game.chars(soldier.id).size()), (4, (51, 7)));
    }
}
