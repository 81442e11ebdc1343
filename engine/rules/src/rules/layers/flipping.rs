//! Flip cards (710) and Rooms (709.5). Being flipped or unlocked is not copied, and stays when the permanent copies
//! something.

use crate::card::{Card, Characteristics, Layout, ReadDefinition};
use crate::language::{Door, Status};
use crate::state::{Game, Note, Ref};

impl Characteristics {
    /// The other half of a flip card, with whatever exceptions a copy effect has made to these values (707.9).
    fn flipped(&self, card: Card) -> Self {
        let (upright, mut values) = (card.0.face(0), card.0.face(1).clone());
        (values.colors, values.cost, values.mana_value) = (self.colors, self.cost, self.mana_value);
        values.types = (values.types | (self.types - upright.types)) - (upright.types - self.types);
        values.subtypes = (values.subtypes | (self.subtypes - upright.subtypes)) - (upright.subtypes - self.subtypes);
        if self.name != upright.name {
            values.name = self.name;
        }
        if self.size() != upright.size() {
            (values.power, values.toughness) = (self.power, self.toughness);
        }
        values.copied_at = self.copied_at;
        self.granted().iter().for_each(|&held| values.grant(held));
        values
    }
}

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
            let is_upright = |card: &Card| card.layout() == Layout::Flip && self.chars(id).name != card.0.face(1).name;
            if let Some(card) = self.chars(id).card.filter(is_upright).filter(|_| self.is_flipped(self.refer(id))) {
                *self.derive(id) = self.chars(id).flipped(card);
            }
        }
    }

    #[inline(never)]
    pub(super) fn show_unlocked_doors(&mut self) {
        for id in self.battlefield.iter().copied().chain(self.index.entering).collect::<Vec<_>>() {
            if let Some(room) = self.chars(id).room() {
                let unlocked = Door::BOTH.map(|door| self.is_unlocked(self.refer(id), door));
                self.derive(id).show_doors(room, |door| unlocked[door as usize]);
            }
        }
    }
}
