//! What is worked out from the rest of the state, and kept until something that it read changes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Context, Flags, Game, Nature, Object, Reads, Ref, Rewording};
use crate::card::{Characteristics, Has, Held, Key, Roles, Sorts, Watched, Watches};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Continuous, Kinds, On};
use crate::vocabulary::{Keyword, ManaTypes, Zone, Zones};

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// It must be worked out again.
    pub stale: bool,
    /// It has read something other than objects, zones and counters, so that any event makes it stale.
    pub volatile: bool,
    /// What it has read, which tells the zone changes that leave it as it is.
    pub reads: Reads,
    /// The cards with abilities that work outside the battlefield. This list only grows.
    pub roamers: Vec<ObjectId>,
    /// What any object of this game has had, so that nobody looks for the rest. These only grow.
    pub ever_has: Has,
    pub ever_activates: Zones,
    pub ever_watches: Watched,
    /// Some card has been exiled to be cast later.
    pub has_set_aside: bool,
    /// Some object of this game is a flip card.
    pub has_flip_cards: bool,
    /// Some object of this game is a Room.
    pub has_rooms: bool,
    /// The characteristics of the objects that some effect or counter changes.
    pub derived: Vec<(ObjectId, Characteristics)>,
    /// The texts that effects have changed so far. This list only grows.
    pub rewordings: Vec<Rewording>,
    /// The zones in which static abilities are changing characteristics.
    pub reach: Zones,
    /// In a look ahead, the object that is entering. Effects apply to it, but no count includes it yet (614.12).
    pub entering: Option<ObjectId>,
    /// Some object's controller is not its holder.
    pub stolen: bool,
    /// The battlefield in brief, in the same order, and all the sorts that are on it.
    pub permanents: Vec<Listed>,
    pub sorts: Sorts,
    /// The permanents with which a player can take an action, other than making mana.
    pub actors: SmallVec<[ObjectId; 4]>,
    /// The rule changes and replacement effects that apply now, other than permissions to play cards.
    pub in_force: Vec<InForce>,
    pub forbids: Kinds,
    pub replaces: Kinds,
    /// Some rule in force may change when, whether or for how much a spell is cast or an ability activated.
    pub bends_casting: bool,
    pub permissions: Permissions,
    /// The objects with triggered abilities that work where they are.
    pub watchers: Vec<ObjectId>,
    /// What they and the delayed triggers watch.
    pub watched: Watched,
    pub state_triggers: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listed {
    pub id: ObjectId,
    pub controller: PlayerId,
    pub sorts: Sorts,
    pub taps_for: ManaTypes,
}

/// The permissions to play cards, and where the cards that they might cover are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Permissions {
    pub in_force: Vec<InForce>,
    /// Every zone that is worth a look.
    pub zones: Zones,
    /// The zones in which any card might be covered. In the others, only `cards` are, oldest first.
    pub whole_zones: Zones,
    pub cards: SmallVec<[ObjectId; 4]>,
    /// The exiled cards that a player may play just as from their hand, if no permission is of any other kind.
    pub outright: SmallVec<[(Ref, PlayerId); 4]>,
    /// Some permission changes what is paid.
    pub changes_costs: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct InForce {
    pub effect: &'static Continuous,
    pub source: Option<Ref>,
    pub you: PlayerId,
    pub origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) enum Origin {
    Static(Held),
    /// With the timestamp of the [`super::Lasting`].
    Lasting(Arc<Context>, u32),
}

impl InForce {
    /// Tells it from the other effects of its source.
    pub fn key(&self) -> Key {
        match self.origin {
            Origin::Static(held) => held.key(),
            Origin::Lasting(_, timestamp) => Key::Lasting(timestamp),
        }
    }
}

impl Index {
    /// Notes that some object has, or can come to have, these abilities.
    pub fn expect(&mut self, roles: &Roles) {
        self.ever_has |= roles.has;
        self.ever_activates |= roles.activates;
        self.ever_watches.add(roles.triggers);
    }
}

impl Game {
    /// Notes a change to objects, zones, counters or effects.
    #[inline]
    pub(super) fn changed(&mut self) {
        self.index.stale = true;
        self.progress.unchecked = true;
        self.progress.changes += 1;
    }

    /// Notes any other change.
    #[inline]
    pub(super) fn touched(&mut self) {
        self.progress.changes += 1;
        if self.index.volatile {
            self.changed();
        }
    }

    /// Has the next refresh work everything out from scratch, whether or not anything has changed.
    #[inline]
    pub(crate) fn discard_index(&mut self) {
        self.changed();
    }

    /// Takes an object that is about to leave its zone out of the index.
    #[inline(always)]
    pub(crate) fn delist(&mut self, id: ObjectId) {
        match self[id].zone {
            None => {}
            _ if self.has_bearing(id) => self.changed(),
            Some(Zone::Battlefield) => self.delist_permanent(id),
            Some(_) => {}
        }
    }

    /// Puts an object that has arrived in a zone into the index.
    #[inline(always)]
    pub(crate) fn enlist(&mut self, id: ObjectId) {
        if self.has_bearing(id) || self[id].is(Flags::COMMANDER) {
            self.changed();
        } else if self[id].zone == Some(Zone::Battlefield) {
            self.enlist_permanent(id);
        }
    }

    /// Whether an object's being where it is could make a difference to any continuous effect. Mostly it does not.
    #[inline(always)]
    fn has_bearing(&self, id: ObjectId) -> bool {
        let (object, reads) = (&self[id], self.index.reads);
        let is_ordinary = |chars: &Characteristics| {
            chars.roles.statics.is_empty()
                && !chars.printed_sorts.contains(Sorts::ROOM)
                && !chars.has(Keyword::Ascend)
                && !reads.intersects(Reads::finding(chars))
                && !object.is(Flags::FACE_DOWN)
                && self.attachments.is_empty()
        };
        self.index.stale
            || reads.contains(Reads::ELSEWHERE)
            || object.derived.is_some()
            || object.blueprint.is_some()
            || object.base.roles.roams()
            || (object.zone == Some(Zone::Battlefield) && !is_ordinary(object.base))
    }

    #[inline(never)]
    fn delist_permanent(&mut self, id: ObjectId) {
        let index = &mut self.index;
        if let Some(place) = index.permanents.iter().rposition(|listed| listed.id == id) {
            let sorts = index.permanents.remove(place).sorts;
            if sorts.intersects(Sorts::ACTIONS | Sorts::INDEXED) {
                index.actors.retain(|other| *other != id);
                index.watchers.retain(|other| *other != id);
            }
        }
    }

    #[inline(never)]
    fn enlist_permanent(&mut self, id: ObjectId) {
        let (Object { base, controller, .. }, index) = (self[id], &mut self.index);
        let sorts = base.printed_sorts;
        index.permanents.push(Listed { id, controller, sorts, taps_for: base.roles.taps_for });
        index.sorts |= sorts;
        if sorts.contains(Sorts::ACTIONS) {
            index.actors.push(id);
        }
        if sorts.contains(Sorts::INDEXED) {
            let is_permanent = |other: &ObjectId| self.objects[other.index()].zone == Some(Zone::Battlefield);
            index.watchers.insert(index.watchers.iter().rposition(is_permanent).map_or(0, |last| last + 1), id);
            index.watched.add(base.roles.triggers);
            index.state_triggers |= base.roles.has.contains(Has::STATE_TRIGGER);
        }
        self.progress.unchecked |= sorts.intersects(Sorts::FRAGILE | Sorts::UNIQUE);
    }

    /// Whether some trigger watches such an event. [`Index::watched`] only says that one might, which must not decide
    /// anything that a player can see.
    #[inline]
    pub(crate) fn is_watched(&self, on: On) -> bool {
        let watches = |watched: Watched| watched.all & on.kinds() != 0;
        watches(self.index.watched)
            && (self.index.watchers.iter().any(|&id| {
                let Roles { triggers, watches: zones, .. } = self.chars(id).roles;
                watches(triggers)
                    && (self[id].nature == Nature::Emblem || self[id].zone.is_some_and(|it| zones.contains(it)))
            }) || self.delayed.iter().any(|delayed| watches(delayed.trigger.watched())))
    }

    /// The permanents that are of one of these sorts, oldest first.
    #[inline(always)]
    pub(crate) fn listed(&self, sorts: Sorts) -> impl Iterator<Item = &Listed> {
        let all = if self.index.sorts.intersects(sorts) { &self.index.permanents[..] } else { &[] };
        all.iter().filter(move |listed| listed.sorts.intersects(sorts))
    }

    #[inline(always)]
    pub(crate) fn listed_for(&self, player: PlayerId, sorts: Sorts) -> impl Iterator<Item = ObjectId> + '_ {
        self.listed(sorts).filter(move |listed| listed.controller == player).map(|listed| listed.id)
    }

    #[inline(always)]
    pub(crate) fn listed_for_team(&self, player: PlayerId, sorts: Sorts) -> impl Iterator<Item = ObjectId> + '_ {
        self.listed(sorts).filter(move |listed| self.same_team(listed.controller, player)).map(|listed| listed.id)
    }
}
