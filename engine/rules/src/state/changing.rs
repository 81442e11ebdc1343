//! The changes to objects, players and combat that the index has to hear of. Each of these tells it.

use super::{Flags, Game, Happening, Object, Reads, Seats, StackItem, Thing, Unit};
use crate::card::{Card, Characteristics, Has, HasProspects};
use crate::interface::{Entity, ObjectId, PlayerId};
use crate::language::Kinds;
use crate::vocabulary::{Counter, Daytime, Zone};

impl Game {
    /// An object that is in no zone, to be made ready for one. Nothing reads it until it is there.
    #[inline]
    pub(crate) fn unplaced(&mut self, id: ObjectId) -> &mut Object {
        debug_assert_eq!(self[id].zone, None);
        self.object_mut(id)
    }

    /// Changes an object's status or its part in the turn. Phasing and turning over have methods of their own.
    #[inline]
    pub(crate) fn set_flags(&mut self, id: ObjectId, flags: Flags) {
        debug_assert!(!(self[id].flags ^ flags).intersects(Flags::PHASED_OUT | Flags::FACE_DOWN));
        let changed = std::mem::replace(&mut self.object_mut(id).flags, flags) ^ flags;
        if changed.intersects(Flags::TAPPED | Flags::NEW) && self[id].may_act() {
            self.touched_for(self[id].controller);
        }
        if changed == Flags::TAPPED {
            self.touched_on(id, Reads::TAPPED);
        } else if changed.contains(Flags::COMMANDER) {
            self.commanders.push(id);
            self.changed();
        } else if !changed.is_empty() {
            self.touched_on(
                id,
                if changed.contains(Flags::TAPPED) { Reads::TAPPED | Reads::COMBAT } else { Reads::COMBAT },
            );
        }
    }

    #[inline]
    pub(crate) fn add_flags(&mut self, id: ObjectId, flags: Flags) {
        self.set_flags(id, self[id].flags | flags);
    }

    #[inline]
    pub(crate) fn remove_flags(&mut self, id: ObjectId, flags: Flags) {
        self.set_flags(id, self[id].flags - flags);
    }

    #[inline]
    pub(crate) fn set_damage(&mut self, id: ObjectId, damage: u32) {
        self.object_mut(id).damage = damage;
        self.touched();
    }

    /// Changes the status of the active player's permanents, those that are phased out included.
    #[inline]
    pub(crate) fn each_permanent_of_the_active(&mut self, change: impl Fn(&mut Flags)) {
        let active: Seats = self.team(self.turn.active).collect();
        for id in self.battlefield.iter().chain(&self.phased_out) {
            let object = &mut self.objects.0[id.index()];
            if active.has(object.controller) {
                change(&mut object.flags);
            }
        }
        self.touched();
    }

    /// 514.2.
    pub(crate) fn remove_all_damage(&mut self) {
        for id in self.battlefield.iter().chain(&self.phased_out) {
            self.objects.0[id.index()].damage = 0;
        }
        self.touched();
    }

    /// 613.7.
    pub(crate) fn set_timestamp(&mut self, id: ObjectId, timestamp: u32) {
        self.object_mut(id).timestamp = timestamp;
        if self.chars(id).roles.has.contains(Has::BROAD_MODIFIER) {
            return self.changed();
        }
        self.unsettle(id);
        self.unsettle_host_of(id);
        // The order of some rules goes by it too.
        self.touched();
    }

    pub(crate) fn renew_timestamp(&mut self, id: ObjectId) {
        let now = self.tick();
        self.set_timestamp(id, now);
    }

    /// Makes a card a new object where it is.
    pub(crate) fn renew(&mut self, id: ObjectId) {
        self.remember(id);
        self.object_mut(id).stamp = self.tick();
        self.changed();
    }

    /// Makes hidden cards other cards.
    pub(crate) fn exchange_cards(&mut self, cards: impl Iterator<Item = (ObjectId, Card)>) {
        for (id, card) in cards {
            let (object, prospects) = (self.object_mut(id), card.0.prospects());
            (object.card, object.face, object.least_mana) = (card, 0, prospects.least_mana);
            if !object.is(Flags::FACE_DOWN) {
                object.base = prospects.at_rest;
            }
            if let Some(place) = self.index.roamers.iter().position(|roamer| *roamer == id) {
                self.index.roamers.remove(place);
            }
            self.expect_card(id, card, prospects);
        }
        self.changed();
    }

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
        match self.index.entering {
            Some(id) if !self.chars(id).roles.has.contains(Has::BROAD_MODIFIER) => self.unsettle(id),
            _ => self.changed(),
        }
    }

    pub(crate) fn set_phased_out(&mut self, ids: &[ObjectId]) {
        for &id in ids {
            self.object_mut(id).flags = (self[id].flags | Flags::PHASED_OUT) - Flags::IN_COMBAT;
        }
        self.phased_out.0.extend(ids);
        self.sweep_battlefield();
        self.changed();
    }

    pub(crate) fn set_phased_in(&mut self, id: ObjectId) {
        self.phased_out.0.retain(|&other| other != id);
        self.object_mut(id).flags -= Flags::PHASED_OUT | Flags::INDIRECTLY;
        let place = self.battlefield.partition_point(|&other| self[other].stamp < self[id].stamp);
        self.battlefield.0.insert(place, id);
        // An effect that gave it another controller may have ended meanwhile.
        self.index.stolen = true;
        self.changed();
    }

    /// Gives an object the characteristics of another face of its card.
    pub(crate) fn set_face(&mut self, id: ObjectId, face: u8, base: &'static Characteristics) {
        let object = self.object_mut(id);
        (object.face, object.base) = (face, base);
        self.changed();
    }

    pub(crate) fn set_face_up(&mut self, id: ObjectId, base: &'static Characteristics) {
        let object = self.object_mut(id);
        (object.base, object.flags) = (base, object.flags - Flags::FACE_DOWN);
        self.changed();
    }

    pub(crate) fn set_face_down(&mut self, id: ObjectId, base: &'static Characteristics) {
        let object = self.object_mut(id);
        (object.base, object.flags) = (base, object.flags | Flags::FACE_DOWN);
        self.changed();
    }

    pub(crate) fn set_host(&mut self, id: ObjectId, host: Thing) {
        self.clear_host(id);
        self.attachments.0.push((id, host));
        self.unsettle_host_of(id);
    }

    pub(crate) fn clear_host(&mut self, id: ObjectId) {
        self.unsettle_host_of(id);
        self.attachments.0.retain(|(attached, _)| *attached != id);
        self.progress.unchecked = true;
        self.touched_in(Reads::ATTACHMENTS);
    }

    pub(crate) fn add_counters(&mut self, on: Entity, kind: Counter, count: u32, timestamp: u32) {
        self.counters.0.add(on, kind, count, timestamp);
        self.sharers(on, kind).for_each(|other| self.counters.0.add(other, kind, count, timestamp));
        self.counters_changed(on, kind);
    }

    fn counters_changed(&mut self, on: Entity, kind: Counter) {
        self.progress.unchecked = true;
        let Entity::Object(id) = on else { return self.touched_in(Reads::COUNTERS) };
        if kind.size().is_some() || kind.keyword().is_some() {
            self.unsettle(id);
        }
        if kind == Counter::LOYALTY {
            self.touched_for(self[id].controller);
        }
        self.touched_on(id, Reads::COUNTERS);
    }

    /// Removes as many as it can, and says how many.
    pub(crate) fn remove_counters(&mut self, on: Entity, kind: Counter, count: u32) -> u32 {
        self.counters_changed(on, kind);
        for other in self.sharers(on, kind) {
            self.counters.0.remove(other, kind, count);
        }
        self.counters.0.remove(on, kind, count)
    }

    /// 810.10: the others who have the same counters of this kind.
    #[inline]
    fn sharers(&self, on: Entity, kind: Counter) -> impl Iterator<Item = Entity> + use<> {
        let team =
            if let Entity::Player(player) = on { (kind == Counter::POISON).then(|| self.team(player)) } else { None };
        team.into_iter().flatten().map(Entity::from).filter(move |member| *member != on)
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
        self.touched_for(player);
        self.touched();
    }

    /// 506.4.
    pub(crate) fn take_out_of_combat(&mut self, id: ObjectId) {
        self.object_mut(id).flags -= Flags::IN_COMBAT;
        self.touched_on(id, Reads::COMBAT);
    }

    /// 511.3.
    pub(crate) fn clear_combat(&mut self) {
        while let Some(attack) = self.combat.attacks.pop() {
            self.take_out_of_combat(attack.attacker.id);
        }
        while let Some((blocker, _)) = self.combat.blocks.pop() {
            self.take_out_of_combat(blocker.id);
        }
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
        self.touched_in(Reads::of_events(kinds));
        kinds
    }

    /// Empties the history as a turn begins.
    pub(crate) fn clear_history(&mut self) {
        self.history.clear();
        self.witnessed.clear();
        self.touched_in(Reads::EVENTS | Reads::TURN);
        for player in self.team(self.turn.previous).chain(self.team(self.turn.active)) {
            self.touched_for(player);
        }
    }
}
