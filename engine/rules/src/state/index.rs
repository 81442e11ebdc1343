//! What is worked out from the rest of the state, and kept until something that it read changes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{BroadEffect, Context, Flags, Game, Nature, Object, Readers, Reads, Ref, Rewording, Seats};
use crate::card::{ByTiming, Characteristics, Has, Held, Key, Roles, Sorts, Watched, Watches};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Continuous, Kinds, On, Select};
use crate::vocabulary::{Keyword, ManaTypes, Types, Zone, Zones};

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// It must be worked out again.
    pub stale: bool,
    /// It is stale only as far as the next two say.
    pub is_patchable: bool,
    /// The objects whose characteristics have to be worked out again.
    pub unsettled: SmallVec<[ObjectId; 8]>,
    pub are_rules_stale: bool,
    /// `in_force` has been tampered with, and cannot be kept even if it looks right.
    pub are_rules_spoilt: bool,
    /// All that it has read, which tells the changes that leave it as it is.
    pub reads: Reads,
    pub readers: Readers,
    pub broad_effects: Vec<BroadEffect>,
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
    /// Those that reach the stack, with what they apply to.
    pub on_the_stack: Vec<(Ref, Held, &'static Select)>,
    /// What they might do to an object that comes there.
    pub sway: Sway,
    /// In a look ahead, the object that is entering. Effects apply to it, but no count includes it yet (614.12).
    pub entering: Option<ObjectId>,
    /// Some object's controller is not its holder.
    pub stolen: bool,
    /// The battlefield in brief, in the same order, and all the sorts that are on it.
    pub permanents: Vec<Listed>,
    pub sorts: Sorts,
    /// The permanents with which a player can take an action, other than making mana.
    pub actors: Vec<Actor>,
    /// An effect may have given a card outside the battlefield a way to be played or activated.
    pub has_altered_cards: bool,
    /// The rule changes and replacement effects that apply now, other than permissions to play cards.
    pub in_force: Vec<InForce>,
    pub forbids: Kinds,
    pub replaces: Kinds,
    /// Some rule in force may give spells a further way to be paid for.
    pub adds_ways_to_pay: bool,
    /// Some rule in force may have a hand revealed.
    pub shows_hands: bool,
    /// Some rule in force may change when, whether or for how much a spell is cast or an ability activated.
    pub bends_casting: bool,
    /// For whom, and how far.
    pub on_spells: Bending,
    pub on_abilities: Bending,
    pub permissions: Permissions,
    /// The objects with triggered abilities that work where they are.
    pub watchers: Vec<ObjectId>,
    /// What they and the delayed triggers watch.
    pub watched: Watched,
    pub state_triggers: bool,
    /// Some rule in force may let a player make the decisions of another.
    pub controls_players: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Listed {
    pub id: ObjectId,
    pub controller: PlayerId,
    pub sorts: Sorts,
    pub types: Types,
    pub taps_for: ManaTypes,
}

/// A permanent with which a player can take an action, and what it takes at least.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub id: ObjectId,
    pub controller: PlayerId,
    pub least: ByTiming,
    pub needs_tapping: bool,
    /// Another player might activate one of its abilities.
    pub is_shared: bool,
}

/// What some changes to characteristics might come to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sway {
    pub writes: Reads,
    /// They might change who controls a permanent, or which of its abilities apply as it enters.
    pub on_entering: bool,
    /// They might let a spell be cast as an instant can.
    pub hastens: bool,
    pub cheapens: bool,
}

/// What the rules in force might do to the casting of spells, or to the activating of abilities.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bending {
    /// For whom they might change the price, or forbid it.
    pub priced: Seats,
    pub hastened: Seats,
    pub discounted: Seats,
    /// The most mana that they take off.
    pub discount: u32,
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
    /// The players who might have one.
    pub holders: Seats,
    /// Some permission may cover a whole zone of another player's.
    pub is_for_cards_of_others: bool,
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

    fn watch(&mut self, roles: &Roles) {
        // What is face down has abilities that are on no card.
        self.expect(roles);
        self.watched.add(roles.triggers);
        self.state_triggers |= roles.has.contains(Has::STATE_TRIGGER);
    }
}

impl Game {
    /// Has the next refresh work everything out from scratch, whether or not anything has changed.
    #[inline]
    pub(crate) fn discard_index(&mut self) {
        self.changed();
    }

    /// Takes an object that is about to leave its zone out of the index.
    #[inline(always)]
    pub(crate) fn delist(&mut self, id: ObjectId) {
        match self.take_in_zone_change(id) {
            Some(Zone::Battlefield) => self.delist_permanent(id),
            Some(zone) if self[id].base.roles.watches.contains(zone) => self.index.watchers.retain(|it| *it != id),
            _ => {}
        }
    }

    /// Puts an object that has arrived in a zone into the index.
    #[inline(always)]
    pub(crate) fn enlist(&mut self, id: ObjectId) {
        match self.take_in_zone_change(id) {
            Some(Zone::Battlefield) => self.enlist_permanent(id),
            Some(zone) if self[id].base.roles.watches.contains(zone) => self.enlist_roamer(id),
            None if self[id].zone.is_none() => self.changed(),
            _ => {}
        }
        // 903.9a.
        self.progress.unchecked |= self[id].is(Flags::COMMANDER);
    }

    /// It gives the object's zone, unless the lists are to be made anew anyway.
    #[inline(always)]
    fn take_in_zone_change(&mut self, id: ObjectId) -> Option<Zone> {
        let object = &self.objects[id.index()];
        let zone = object.zone?;
        self.progress.news.of_object(object, object.base, zone);
        if self.has_bearing(id, zone) {
            self.take_in_move(id, zone);
        }
        (self.index.is_patchable || !self.index.stale).then_some(zone)
    }

    /// Whether an object's being where it is could make a difference to any continuous effect. Mostly it does not.
    #[inline(always)]
    fn has_bearing(&self, id: ObjectId, zone: Zone) -> bool {
        let (object, chars) = (&self[id], self[id].base);
        let is_unusual = || {
            chars.printed_sorts.contains(Sorts::ROOM)
                || chars.has(Keyword::Ascend)
                || object.is(Flags::FACE_DOWN)
                || object.controller != object.holder
                || self.is_in_an_attachment(id)
        };
        object.is_altered()
            || object.nature == Nature::Emblem
            || chars.roles.statics.contains(zone)
            || self.index.reads.intersects(Reads::finding_in(zone, chars))
            || (zone == Zone::Battlefield && is_unusual())
    }

    #[inline]
    pub(super) fn is_in_an_attachment(&self, id: ObjectId) -> bool {
        self.attachments.iter().any(|(it, host)| *it == id || host.object().is_some_and(|it| it.id == id))
    }

    /// Lists a card that watches from outside the battlefield. Those follow the permanents, in the order of the roamers.
    #[inline(never)]
    fn enlist_roamer(&mut self, id: ObjectId) {
        let (objects, index) = (&self.objects, &mut self.index);
        let Some(rank) = index.roamers.iter().position(|it| *it == id) else { return self.changed() };
        let is_earlier =
            |it: &ObjectId| objects[it.index()].zone == Some(Zone::Battlefield) || index.roamers[..rank].contains(it);
        index.watchers.insert(index.watchers.iter().rposition(is_earlier).map_or(0, |last| last + 1), id);
        index.watch(&objects[id.index()].base.roles);
    }

    #[inline(never)]
    fn delist_permanent(&mut self, id: ObjectId) {
        let index = &mut self.index;
        if let Some(place) = index.permanents.iter().rposition(|listed| listed.id == id) {
            let sorts = index.permanents.remove(place).sorts;
            if sorts.contains(Sorts::ACTIONS) {
                index.actors.retain(|other| other.id != id);
            }
            if sorts.contains(Sorts::INDEXED) {
                index.watchers.retain(|other| *other != id);
            }
        }
    }

    #[inline(never)]
    fn enlist_permanent(&mut self, id: ObjectId) {
        let actor = self[id].base.printed_sorts.contains(Sorts::ACTIONS).then(|| self.actor(id));
        let (Object { base, controller, .. }, index) = (self[id], &mut self.index);
        let sorts = base.printed_sorts;
        index.permanents.push(Listed { id, controller, sorts, types: base.types, taps_for: base.roles.taps_for });
        index.sorts |= sorts;
        index.actors.extend(actor);
        if base.roles.watches.contains(Zone::Battlefield) {
            let is_permanent = |other: &ObjectId| self.objects[other.index()].zone == Some(Zone::Battlefield);
            index.watchers.insert(index.watchers.iter().rposition(is_permanent).map_or(0, |last| last + 1), id);
            index.watch(&base.roles);
        }
        self.progress.unchecked |= sorts.intersects(Sorts::FRAGILE | Sorts::UNIQUE);
    }

    /// Whether no effect has given an object a way to be played or activated.
    #[inline(always)]
    pub(crate) fn has_only_its_own_abilities(&self, id: ObjectId) -> bool {
        let object = &self[id];
        (object.derived.is_none() && object.blueprint.is_none()) || self.chars(id).adds_nothing_to(object.base)
    }

    pub(crate) fn actor(&self, id: ObjectId) -> Actor {
        let (object, chars) = (&self[id], self.chars(id));
        let is_unusual = object.is(Flags::FACE_DOWN) || chars.room().is_some() || !self.takes_shortcuts();
        let is_printed = !is_unusual && self.has_only_its_own_abilities(id);
        let least = if is_printed { object.least_mana.on_battlefield } else { ByTiming::FREE };
        let needs_tapping = !is_unusual && !chars.roles.has.contains(Has::TAPLESS_ACTION);
        let is_shared = self.possible_roles(chars).has.contains(Has::SHARED_ABILITY);
        Actor { id, controller: object.controller, least, needs_tapping, is_shared }
    }

    /// Whether some trigger watches such an event. [`Index::watched`] only says that one might, which must not decide
    /// anything that a player can see.
    #[inline(always)]
    pub(crate) fn is_watched(&self, on: On) -> bool {
        self.index.watched.all & on.kinds() != 0 && self.has_watcher(on.kinds())
    }

    #[inline(never)]
    fn has_watcher(&self, kinds: Kinds) -> bool {
        let watches = |watched: Watched| watched.all & kinds != 0;
        self.index.watchers.iter().any(|&id| {
            let Roles { triggers, watches: zones, .. } = self.chars(id).roles;
            watches(triggers)
                && (self[id].nature == Nature::Emblem || self[id].zone.is_some_and(|it| zones.contains(it)))
        }) || self.delayed.iter().any(|delayed| watches(delayed.trigger.watched()))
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
