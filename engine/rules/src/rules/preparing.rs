//! Preparation cards (722), whose second face is cast as a copy.

use crate::Layout;
use crate::card::ReadDefinition;
use crate::interface::EventKind;
use crate::language::{Card, Status};
use crate::state::{Game, Nature, Note, Ref};
use crate::vocabulary::Zone;

impl Game {
    /// 722.2b: the card that the permanent has its prepare spell from.
    pub(super) fn preparation_card_of(&self, permanent: Ref) -> Option<Card> {
        self.copiable(permanent).card.filter(|card| card.layout() == Layout::Preparation)
    }

    /// 722.3c: makes the copy for a permanent that is prepared and has none.
    pub(super) fn copy_prepare_spell(&mut self, permanent: Ref) {
        let is_due = self.is_designated(permanent, Status::Prepared) && self.prepared_copy(permanent).is_none();
        let Some(card) = self.preparation_card_of(permanent).filter(|_| is_due) else { return };
        let player = self[permanent.id].controller;
        let copy = self.make_object(card, Nature::Copy, player);
        self.set_face(copy.id, 1, card.0.face(1));
        self.create_in_zone(copy.id, Zone::Exile);
        self.add_note(copy, Note::PreparedBy(permanent));
        self.index.has_set_aside = true;
        self.report(Some(permanent), |game| EventKind::Copied { player, what: game.subject(copy.into()) });
    }

    fn prepared_copy(&self, permanent: Ref) -> Option<Ref> {
        self.exile.iter().map(|&id| self.refer(id)).find(|&copy| self.preparer_of(copy) == Some(permanent))
    }

    /// Leaves the copy to cease to exist like any other (704.5e).
    pub(super) fn abandon_prepared_copy(&mut self, permanent: Ref) {
        if let Some(copy) = self.prepared_copy(permanent) {
            self.remove_note(copy, &Note::PreparedBy(permanent));
        }
    }
}
