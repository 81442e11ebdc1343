//! What the layers (613) write. It is part of the index, and so never makes that stale.

use std::num::NonZeroU32;

use super::{Flags, Game};
use crate::card::Characteristics;
use crate::interface::{ObjectId, PlayerId};
use crate::vocabulary::Zones;

impl Game {
    /// Takes back all that the layers have written.
    pub(crate) fn reset_layers(&mut self) {
        for (id, _) in &self.index.derived {
            self.objects.0[id.index()].derived = None;
        }
        self.index.derived.clear();
        if std::mem::take(&mut self.index.stolen) {
            let present = self.objects.0.iter_mut().filter(|object| !object.is(Flags::PHASED_OUT));
            present.for_each(|object| object.controller = object.holder);
        }
        self.index.reach = Zones::EMPTY;
    }

    /// The object's characteristics, to be changed.
    pub(crate) fn derive(&mut self, id: ObjectId) -> &mut Characteristics {
        let place = self[id].derived.map_or_else(
            || {
                self.index.derived.push((id, self.chars(id).clone()));
                self.index.derived.len()
            },
            |place| place.get() as usize,
        );
        self.object_mut(id).derived = NonZeroU32::new(place as u32);
        &mut self.index.derived[place - 1].1
    }

    /// 613.1b.
    pub(crate) fn derive_controller(&mut self, id: ObjectId, player: PlayerId) {
        self.object_mut(id).controller = player;
        self.index.stolen = true;
    }
}
