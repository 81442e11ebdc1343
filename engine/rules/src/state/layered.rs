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
        self.index.on_the_stack.clear();
        if std::mem::take(&mut self.index.stolen) {
            let present = self.objects.0.iter_mut().filter(|object| !object.is(Flags::PHASED_OUT));
            present.for_each(|object| object.controller = object.holder);
        }
        (self.index.reach, self.index.sway) = (Zones::EMPTY, Default::default());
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

    /// What `judge` makes of the game once `change` has changed some objects, which is then taken back.
    pub(crate) fn with_layers_changed<T>(
        &mut self,
        ids: &[ObjectId],
        change: impl FnOnce(&mut Self),
        judge: impl FnOnce(&Self) -> T,
    ) -> T {
        let save = |&id: &ObjectId| (id, self[id], self[id].derived.map(|_| self.chars(id).clone()));
        let (saved, count): (Vec<_>, _) = (ids.iter().map(save).collect(), self.index.derived.len());
        change(self);
        let judged = judge(self);
        self.index.derived.truncate(count);
        for (id, object, chars) in saved {
            *self.object_mut(id) = object;
            if let Some(chars) = chars {
                *self.derive(id) = chars;
            }
        }
        judged
    }

    /// 613.1b.
    pub(crate) fn derive_controller(&mut self, id: ObjectId, player: PlayerId) {
        self.object_mut(id).controller = player;
        self.index.stolen = true;
    }
}
