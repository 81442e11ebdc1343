//! What the layers (613) write. It is part of the index, and so never makes that stale.

use std::num::NonZeroU32;

use super::{Flags, Game, Nature, Reads};
use crate::card::{Characteristics, Layout};
use crate::interface::{ObjectId, PlayerId};
use crate::vocabulary::{Zone, Zones};

impl Game {
    /// Takes back all that the layers have written.
    pub(crate) fn reset_layers(&mut self) {
        for (id, _) in &self.index.derived {
            self.objects.0[id.index()].derived = None;
        }
        self.index.derived.clear();
        self.index.on_the_stack.clear();
        self.index.broad_effects.clear();
        let readers = &mut self.index.readers;
        (readers.of_all, readers.of_each, readers.are_entangled) = (Reads::empty(), Reads::empty(), false);
        readers.of_objects.clear();
        if std::mem::take(&mut self.index.stolen) {
            let present = self.objects.0.iter_mut().filter(|object| !object.is(Flags::PHASED_OUT));
            present.for_each(|object| object.controller = object.holder);
        }
        (self.index.reach, self.index.sway) = (Zones::EMPTY, Default::default());
    }

    /// The same for some objects, none of which has been given another controller.
    pub(crate) fn reset_layers_of(&mut self, ids: &[ObjectId]) {
        let (objects, derived) = (&mut self.objects.0, &mut self.index.derived);
        ids.iter().for_each(|id| objects[id.index()].derived = None);
        // From the last, so that what takes the place of an entry is one that stays.
        for place in (0..derived.len()).rev() {
            if objects[derived[place].0.index()].derived.is_none() {
                derived.swap_remove(place);
                if let Some((moved, _)) = derived.get(place) {
                    objects[moved.index()].derived = NonZeroU32::new(place as u32 + 1);
                }
            }
        }
        self.index.readers.of_objects.retain(|(id, _)| !ids.contains(id));
    }

    /// Whether an object can be worked out alone, and what the layers have made of it changes no other object.
    pub(crate) fn is_self_contained(&self, id: ObjectId) -> bool {
        let (object, chars) = (&self[id], self.chars(id));
        let has_halves = || chars.room().is_some() || chars.card.is_some_and(|card| card.layout() == Layout::Flip);
        let is_listed = || !chars.roles.roams() || self.index.roamers.contains(&id);
        object.controller == object.holder
            && object.nature != Nature::Emblem
            && !object.is(Flags::PHASED_OUT)
            && match object.zone {
                Some(Zone::Outside) => false,
                Some(Zone::Battlefield) => !has_halves(),
                _ => true,
            }
            && (!object.is_altered() || (chars.modifies_as(self.entered_as(object)) && is_listed()))
    }

    /// The object's characteristics, to be changed.
    #[inline]
    pub(crate) fn derive(&mut self, id: ObjectId) -> &mut Characteristics {
        let place = self[id].derived.map_or_else(|| self.begin_to_derive(id), |place| place.get() as usize);
        &mut self.index.derived[place - 1].1
    }

    #[inline(never)]
    fn begin_to_derive(&mut self, id: ObjectId) -> usize {
        self.index.derived.push((id, self.chars(id).clone()));
        let place = self.index.derived.len();
        self.object_mut(id).derived = NonZeroU32::new(place as u32);
        place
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
