//! Flip cards (710). Being flipped is a status, so it is not copied, and it stays when the permanent copies something.

use crate::card::{Card, Characteristics, Layout, ReadDefinition};
use crate::language::Status;
use crate::state::{Game, Note, Ref};

impl Game {
    /// A flip card shows its other half. Anything else keeps the status, for whatever it is a copy of.
    pub(crate) fn flip_permanent(&mut self, what: Ref) {
        let object = self[what.id];
        if object.card.layout() == Layout::Flip && object.blueprint.is_none() {
            self.set_face(what.id, 1, object.card.0.face(1));
        } else {
            self.add_note(what, Note::Designated(Status::Flipped));
        }
    }

    /// 707.3: gives each flipped copy of a flip card the other half.
    #[inline(never)]
    pub(super) fn show_flipped_halves(&mut self) {
        for id in Vec::clone(&self.battlefield) {
            if let Some(card) = self.is_flipped(self.refer(id)).then(|| self.flip_card_of(self.chars(id))).flatten() {
                *self.derive(id) = card.0.face(1).clone();
            }
        }
    }

    /// The flip card in this game whose upright half these values were copied from.
    fn flip_card_of(&self, values: &Characteristics) -> Option<Card> {
        let mut cards = self.objects.iter().map(|object| object.card);
        cards.find(|card| card.layout() == Layout::Flip && std::ptr::eq(card.0.face(0).printed(), values.printed()))
    }
}
