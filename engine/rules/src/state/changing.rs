//! The changes to objects, players and combat that the index has to hear of. Each of these tells it.

use super::{Flags, Game, Happening, Note, Ref, StackItem, Thing, Unit};
use crate::card::Characteristics;
use crate::interface::{Entity, ObjectId, PlayerId};
use crate::language::Kinds;
use crate::vocabulary::{Counter, Daytime, Zone};

impl Game {
    /// Puts an object that has just been made into a zone, which is no zone change.
    pub(crate) fn create_in_zone(&mut self, id: ObjectId, zone: Zone) {
        self.put_in_zone(id, zone, 0);
        self.changed();
    }

    /// Takes objects out of every zone together, and keeps their last known information.
    pub(crate) fn remove_from_zones(&mut self, ids: &[ObjectId]) {
        ids.iter().for_each(|&id| self.remember(id));
        for &id in ids {
            self.take_from_zone(id);
        }
        self.changed();
    }

    /// 704.5d, 704.5e.
    pub(crate) fn cease_to_exist(&mut self, id: ObjectId) {
        self.delist(id);
        self.take_from_zone(id);
        self.touched();
    }

    #[inline]
    pub(crate) fn push_spell(&mut self, spell: StackItem) {
        self.stack.push(spell);
        self.touched();
    }

    /// Puts a copy of a spell or ability on the stack.
    pub(crate) fn push_copy(&mut self, copy: StackItem) {
        self.stack.push(copy);
        self.changed();
    }

    /// 614.12: in a look ahead, the newest permanent is not counted yet.
    pub(crate) fn count_newest_as_entering(&mut self) {
        self.index.entering = self.battlefield.0.pop();
    }

    pub(crate) fn set_phased_out(&mut self, ids: &[ObjectId]) {
        for &id in ids {
            self[id].flags = (self[id].flags | Flags::PHASED_OUT) - Flags::IN_COMBAT;
        }
        self.phased_out.0.extend(ids);
        self.sweep_battlefield();
        self.changed();
    }

    pub(crate) fn set_phased_in(&mut self, id: ObjectId) {
        self.phased_out.0.retain(|&other| other != id);
        self[id].flags -= Flags::PHASED_OUT | Flags::INDIRECTLY;
        let place = self.battlefield.partition_point(|&other| self[other].stamp < self[id].stamp);
        self.battlefield.0.insert(place, id);
        // An effect that gave it another controller may have ended meanwhile.
        self.index.stolen = true;
        self.changed();
    }

    /// Gives an object the characteristics of another face of its card.
    pub(crate) fn set_face(&mut self, id: ObjectId, face: u8, base: &'static Characteristics) {
        (self[id].face, self[id].base) = (face, base);
        self.changed();
    }

    pub(crate) fn set_face_up(&mut self, id: ObjectId, base: &'static Characteristics) {
        (self[id].base, self[id].flags) = (base, self[id].flags - Flags::FACE_DOWN);
        self.changed();
    }

    pub(crate) fn set_face_down(&mut self, id: ObjectId, base: &'static Characteristics) {
        (self[id].base, self[id].flags) = (base, self[id].flags | Flags::FACE_DOWN);
        self.changed();
    }

    pub(crate) fn set_host(&mut self, id: ObjectId, host: Thing) {
        self.clear_host(id);
        self.attachments.0.push((id, host));
    }

    pub(crate) fn clear_host(&mut self, id: ObjectId) {
        self.attachments.0.retain(|(attached, _)| *attached != id);
        self.changed();
    }

    pub(crate) fn add_counters(&mut self, on: Entity, kind: Counter, count: u32, timestamp: u32) {
        self.counters.0.add(on, kind, count, timestamp);
        self.changed();
    }

    /// Removes as many as it can, and says how many.
    pub(crate) fn remove_counters(&mut self, on: Entity, kind: Counter, count: u32) -> u32 {
        self.changed();
        self.counters.0.remove(on, kind, count)
    }

    /// Adds a note that continuous effects may read, to an object that stays where it is.
    pub(crate) fn add_note(&mut self, object: Ref, note: Note) {
        self.notes.push((object, note));
        self.changed();
    }

    pub(crate) fn set_citys_blessing(&mut self, player: PlayerId) {
        self.seat_mut(player).citys_blessing = true;
        self.changed();
    }

    /// It returns what it was before.
    pub(crate) fn replace_daytime(&mut self, daytime: Daytime) -> Option<Daytime> {
        if self.daytime != Some(daytime) {
            self.changed();
        }
        self.daytime.replace(daytime)
    }

    pub(crate) fn set_pool(&mut self, player: PlayerId, pool: Vec<(Unit, u32)>) {
        self.seat_mut(player).pool = pool;
        self.touched();
    }

    /// 506.4.
    pub(crate) fn take_out_of_combat(&mut self, id: ObjectId) {
        self[id].flags -= Flags::IN_COMBAT;
        self.touched();
    }

    /// 511.3.
    pub(crate) fn clear_combat(&mut self) {
        let attackers = self.combat.attacks.iter().map(|attack| attack.attacker);
        for fighter in attackers.chain(self.combat.blocks.iter().map(|(blocker, _)| *blocker)) {
            self.objects[fighter.id.index()].flags -= Flags::IN_COMBAT;
        }
        self.combat.attacks.clear();
        self.combat.blocks.clear();
        self.touched();
    }

    /// Numbers events and adds them to the turn's history. It returns their kinds.
    #[inline(always)]
    pub(crate) fn add_to_history(&mut self, events: &mut [Happening]) -> Kinds {
        let mut kinds = 0;
        for (event, after) in events.iter_mut().zip(self.history.len() as u32..) {
            event.after = after;
            kinds |= event.on.kinds();
            self.history.push(*event);
        }
        self.touched();
        kinds
    }
}
