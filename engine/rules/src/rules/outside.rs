//! Cards outside the game (400.11), and companions (702.139).

use super::asking::At;
use super::{Flow, Io};
use crate::interface::{Ask, Description, ObjectId, PlayerId, Transition};
use crate::language::AbilityKind;
use crate::state::{Flags, Game, Object};
use crate::vocabulary::{Colors, Zone};

impl Game {
    pub(crate) fn is_waiting_companion(&self, id: ObjectId) -> bool {
        self[id].zone == Some(Zone::Outside)
            && self.seat(self[id].owner).companion == Some(id)
            && self.suits_commander_deck(&self[id])
    }

    /// 103.2b.
    pub(super) fn reveal_companions(&mut self, io: Io) -> Flow {
        for player in self.apnap() {
            let mut offered = Vec::new();
            for id in self.outside.clone() {
                if !self.can_accompany(player, id) || offered.contains(&self[id].card) {
                    continue;
                }
                offered.push(self[id].card);
                if self.confirm(io, At(player, Some(id.into())), Ask::May(Description::RevealCompanion))? {
                    self.seat_mut(player).companion = Some(id);
                    self.report_change(None, self.refer(id).into(), Transition::BecomesCompanion);
                    break;
                }
            }
        }
        Ok(())
    }

    fn can_accompany(&self, player: PlayerId, id: ObjectId) -> bool {
        let is_met = |kind: &AbilityKind| match kind {
            AbilityKind::Companion(condition) => self.scope_of(Some(self.refer(id)), player).holds(condition),
            _ => false,
        };
        self[id].owner == player
            && self.chars(id).abilities().any(|held| is_met(&held.ability.kind))
            && self.suits_commander_deck(&self[id])
    }

    /// 903.11a.
    fn suits_commander_deck(&self, companion: &Object) -> bool {
        if self.seat(companion.owner).commanders == 0 {
            return true;
        }
        let deck = self
            .objects
            .iter()
            .filter(|it| it.owner == companion.owner && it.zone.is_some_and(|zone| zone != Zone::Outside));
        let commanders = deck.clone().filter(|it| it.is(Flags::COMMANDER));
        let colors = commanders.fold(Colors::EMPTY, |all, it| all | it.card.color_identity());
        (companion.card.color_identity() - colors).is_empty() && deck.clone().all(|it| it.card != companion.card)
    }
}
