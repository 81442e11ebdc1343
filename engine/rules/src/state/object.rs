//! Objects (109), and what is known of them once they have changed zones.

use std::num::NonZeroU32;
use std::ops::Index;
use std::sync::Arc;

use bitflags::bitflags;
use smallvec::SmallVec;

use super::{Game, LastingEffect, Ref};
use crate::card::{Card, Characteristics, HasProspects, Layout, LeastMana, Prospects, ReadDefinition};
use crate::interface::{AbilityId, Entity, ObjectId, PlayerId};
use crate::vocabulary::{Counter, Zone};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Thing {
    Player(PlayerId),
    Object(Ref),
    Ability(AbilityId),
}

pub(crate) type Things = SmallVec<[Thing; 2]>;

#[inline]
pub(crate) fn one(thing: Thing) -> Things {
    Things::from_buf_and_len([thing; 2], 1)
}

/// This is several times quicker than a clone for the usual lengths.
#[inline]
pub(crate) fn copied(things: &[Thing]) -> Things {
    match things {
        [] => Things::new(),
        [only] => one(*only),
        _ => Things::from_slice(things),
    }
}

#[easy_ext::ext(Gather)]
pub(crate) impl<I: Iterator> I {
    /// This is several times quicker than `collect` for the usual lengths.
    #[inline(always)]
    fn gather<A: smallvec::Array<Item = I::Item>>(self) -> SmallVec<A> {
        let mut all = SmallVec::new();
        for item in self {
            all.push(item);
        }
        all
    }
}

impl Thing {
    pub fn object(self) -> Option<Ref> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    pub fn player(self) -> Option<PlayerId> {
        if let Self::Player(player) = self { Some(player) } else { None }
    }

    pub fn entity(self) -> Entity {
        match self {
            Self::Player(player) => Entity::Player(player),
            Self::Object(object) => Entity::Object(object.id),
            Self::Ability(ability) => Entity::Ability(ability),
        }
    }
}

impl From<Ref> for Thing {
    fn from(object: Ref) -> Self {
        Self::Object(object)
    }
}

impl From<PlayerId> for Thing {
    fn from(player: PlayerId) -> Self {
        Self::Player(player)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nature {
    Card,
    Token,
    /// A copy of a spell or card.
    Copy,
    Emblem,
    Dungeon,
    /// One permanent made of the cards in its [`super::Note::Parts`].
    Melded,
}

bitflags! {
    /// Status (110.5), and the object's part in the turn. A zone change clears all but `COMMANDER`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u16 {
        const TAPPED = 1;
        const FACE_DOWN = 1 << 1;
        const PHASED_OUT = 1 << 2;
        /// 702.26g: it phased out along with what it is attached to.
        const INDIRECTLY = 1 << 3;
        const NEWLY_CONTROLLED = 1 << 4;
        /// It came between the beginnings of its controller's last two upkeeps, or later.
        const NEW_SINCE_UPKEEP = 1 << 5;
        /// It came after its controller's latest upkeep began.
        const AWAITS_UPKEEP = 1 << 15;
        const ATTACKING = 1 << 6;
        const BLOCKING = 1 << 7;
        const BLOCKED = 1 << 8;
        const UNBLOCKED = 1 << 9;
        /// 510.4: it had first strike or double strike as the first damage step began.
        const STRUCK_FIRST = 1 << 10;
        /// 704.5h: damaged by a source with deathtouch since the last check.
        const DEATHTOUCHED = 1 << 11;
        const COMMANDER = 1 << 12;

        const NEW = Self::NEWLY_CONTROLLED.bits() | Self::NEW_SINCE_UPKEEP.bits() | Self::AWAITS_UPKEEP.bits();
        const IN_COMBAT = Self::ATTACKING.bits() | Self::BLOCKING.bits() | Self::BLOCKED.bits()
            | Self::UNBLOCKED.bits() | Self::STRUCK_FIRST.bits();
    }
}

/// It is `pub` only so that a game can be indexed by id. Nothing in it can be reached from outside.
#[derive(Clone, Copy, Debug)]
pub struct Object {
    pub(crate) card: Card,
    /// The face that is up, or the characteristics of being face down.
    pub(crate) base: &'static Characteristics,
    /// The place from 1 in [`Game::blueprints`] of what it entered as a copy of.
    pub(crate) blueprint: Option<NonZeroU32>,
    /// The place from 1 in [`super::Index::derived`] of its characteristics, if any effect changes them.
    pub(crate) derived: Option<NonZeroU32>,
    pub(crate) stamp: u32,
    /// 613.7: later than `stamp` once it has been attached, transformed or turned over.
    pub(crate) timestamp: u32,
    pub(crate) damage: u32,
    pub(crate) least_mana: LeastMana,
    pub(crate) flags: Flags,
    /// None before a token is made, after it is gone, and for the cards of a melded permanent.
    pub(crate) zone: Option<Zone>,
    pub(crate) nature: Nature,
    pub(crate) face: u8,
    pub(crate) owner: PlayerId,
    /// Who controls it when no effect says otherwise.
    pub(crate) holder: PlayerId,
    pub(crate) controller: PlayerId,
}

impl Object {
    /// One that is in no zone yet.
    #[inline]
    pub(crate) fn new(card: Card, nature: Nature, owner: PlayerId, stamp: u32) -> Self {
        Self::with(card, card.0.prospects(), nature, owner, stamp)
    }

    #[inline(always)]
    fn with(card: Card, prospects: &Prospects, nature: Nature, owner: PlayerId, stamp: u32) -> Self {
        Self {
            card,
            base: prospects.at_rest,
            blueprint: None,
            derived: None,
            stamp,
            timestamp: stamp,
            damage: 0,
            least_mana: prospects.least_mana,
            flags: Flags::empty(),
            zone: None,
            nature,
            face: 0,
            owner,
            holder: owner,
            controller: owner,
        }
    }

    #[inline]
    pub(crate) fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether it has other characteristics than `base`, or may have.
    #[inline(always)]
    pub(crate) fn is_altered(&self) -> bool {
        self.derived.is_some() || self.blueprint.is_some()
    }

    /// 712.9: whether it is a card or token that can have either of two faces up.
    pub(crate) fn has_two_faces(&self) -> bool {
        matches!(self.card.layout(), Layout::Transform | Layout::Modal)
            && (self.nature == Nature::Card || self.blueprint.is_none())
    }

    pub(crate) fn on_battlefield(&self) -> bool {
        self.zone == Some(Zone::Battlefield) && !self.is(Flags::PHASED_OUT)
    }
}

/// An object as it was just before it left a zone.
#[derive(Clone, Debug)]
pub(crate) struct LastKnown {
    pub id: ObjectId,
    pub object: Object,
    /// Absent where it was just as printed, with nothing on it.
    pub detail: Option<Arc<LastKnownDetail>>,
}

#[derive(Debug)]
pub(crate) struct LastKnownDetail {
    pub characteristics: Characteristics,
    pub copiable: Characteristics,
    pub counters: Vec<(Counter, u32)>,
    pub host: Option<Thing>,
    /// Its host had left before it did.
    pub outlasted_host: bool,
    pub attached: Vec<Ref>,
}

/// What is known of an object: its present state, or its last known information.
#[derive(Clone, Copy)]
pub(crate) struct Facts<'a> {
    pub object: &'a Object,
    pub chars: &'a Characteristics,
    pub live: bool,
    pub detail: Option<&'a LastKnownDetail>,
}

#[doc(hidden)]
impl Index<ObjectId> for Game {
    type Output = Object;
    #[inline]
    fn index(&self, id: ObjectId) -> &Object {
        &self.objects[id.index()]
    }
}

impl Game {
    #[inline]
    pub(super) fn object_mut(&mut self, id: ObjectId) -> &mut Object {
        &mut self.objects.0[id.index()]
    }

    /// Every object that exists, in order of id.
    pub fn object_ids(&self) -> impl Iterator<Item = ObjectId> + '_ {
        (0..).zip(&self.objects).filter(|(_, object)| object.zone.is_some()).map(|(id, _)| ObjectId(id))
    }

    /// The zone that an object is in. It is much cheaper than [`Game::object`].
    pub fn zone_of(&self, id: ObjectId) -> Option<Zone> {
        self.objects.get(id.index())?.zone
    }

    /// The object that a card or token is now.
    #[inline]
    pub(crate) fn refer(&self, id: ObjectId) -> Ref {
        Ref { id, stamp: self[id].stamp }
    }

    #[inline]
    pub(crate) fn is_live(&self, object: Ref) -> bool {
        self[object.id].stamp == object.stamp
    }

    /// Whether it is still there to be acted on.
    #[inline(always)]
    pub(crate) fn exists(&self, thing: Thing) -> bool {
        match thing {
            Thing::Player(player) => !self.seat(player).lost,
            Thing::Object(object) => {
                self.is_live(object) && self[object.id].zone.is_some() && !self[object.id].is(Flags::PHASED_OUT)
            }
            Thing::Ability(_) => self.stack.iter().any(|item| item.id == thing),
        }
    }

    pub(crate) fn is_permanent(&self, object: Ref) -> bool {
        self.is_live(object) && self[object.id].on_battlefield()
    }

    pub(crate) fn flagged(&self, object: Ref, flags: Flags) -> bool {
        self.is_live(object) && self[object.id].is(flags)
    }

    /// What an entity from an answer is now, if there is such a thing.
    pub(crate) fn thing(&self, entity: Entity) -> Option<Thing> {
        match entity {
            Entity::Player(player) => (player.index() < self.players.len()).then_some(player.into()),
            Entity::Object(id) => (id.index() < self.objects.len()).then(|| self.refer(id).into()),
            Entity::Ability(ability) => Some(Thing::Ability(ability)),
        }
    }

    /// Its characteristics, with all continuous effects applied.
    #[inline(always)]
    pub(crate) fn chars(&self, id: ObjectId) -> &Characteristics {
        let object = &self[id];
        if object.derived.is_none() && object.blueprint.is_none() { object.base } else { self.altered(object) }
    }

    #[inline]
    fn altered(&self, object: &Object) -> &Characteristics {
        match object.derived {
            Some(place) => &self.index.derived[place.get() as usize - 1].1,
            None => self.copied_values(object),
        }
    }

    #[cold]
    fn copied_values(&self, object: &Object) -> &Characteristics {
        self.entered_as(object)
    }

    #[inline(always)]
    pub(super) fn entered_as(&self, object: &Object) -> &Characteristics {
        match object.blueprint {
            Some(place) if !object.is(Flags::FACE_DOWN) => &self.blueprints[place.get() as usize - 1],
            _ => object.base,
        }
    }

    /// 707.2: its characteristics after layer 1, now or as last known.
    pub(crate) fn copiable(&self, object: Ref) -> &Characteristics {
        let facts = self.facts(object);
        if !facts.live {
            return facts.detail.map_or(facts.chars, |detail| &detail.copiable);
        }
        let is_face_up = !facts.object.is(Flags::FACE_DOWN);
        let copied = self.lasting.iter().rev().find_map(|lasting| match &lasting.effect {
            LastingEffect::Copy { objects, values } if is_face_up && objects.contains(&object) => Some(&**values),
            LastingEffect::Merge { permanent, values } if *permanent == object => Some(&**values),
            _ => None,
        });
        let own = || match facts.object {
            // 707.2: being flipped is not copied.
            it if it.card.layout() == Layout::Flip && it.blueprint.is_none() && !it.is(Flags::FACE_DOWN) => {
                it.card.0.face(0)
            }
            it => self.entered_as(it),
        };
        copied.unwrap_or_else(own)
    }

    #[inline(always)]
    pub(crate) fn facts(&self, object: Ref) -> Facts<'_> {
        if self.is_live(object) {
            Facts { object: &self[object.id], chars: self.chars(object.id), live: true, detail: None }
        } else {
            self.last_known(object)
        }
    }

    #[inline(never)]
    fn last_known(&self, object: Ref) -> Facts<'_> {
        let past = self.past.iter().rev().find(|past| past.id == object.id && past.object.stamp == object.stamp);
        let detail = past.and_then(|past| past.detail.as_deref());
        let object = past.map_or(&self[object.id], |past| &past.object);
        Facts { object, chars: detail.map_or(object.base, |detail| &detail.characteristics), live: false, detail }
    }

    /// Stores the last known information of an object that is about to leave its zone.
    #[inline(always)]
    pub(crate) fn remember(&mut self, id: ObjectId) {
        let object = self[id];
        let has_counters = !self.counters.all().is_empty() && self.counters.on(id.into()).next().is_some();
        let is_bare = !has_counters && !self.is_in_an_attachment(id);
        let is_printed = object.derived.is_none() && object.blueprint.is_none();
        let detail = if is_bare && is_printed { None } else { self.detail_of(id, is_printed) };
        self.past.push(LastKnown { id, object, detail });
    }

    fn detail_of(&self, id: ObjectId, is_printed: bool) -> Option<Arc<LastKnownDetail>> {
        let (counters, host): (Vec<_>, _) = (self.counters.on(id.into()).collect(), self.host(id));
        let attached: Vec<_> = self.attached_to(self.refer(id).into()).map(|it| self.refer(it)).collect();
        (!is_printed || !counters.is_empty() || host.is_some() || !attached.is_empty()).then(|| {
            let copiable = self.copiable(self.refer(id)).clone();
            let outlasted_host = host.and_then(Thing::object).is_some_and(|host| !self.is_live(host));
            Arc::new(LastKnownDetail {
                characteristics: self.chars(id).clone(),
                copiable,
                counters,
                host,
                outlasted_host,
                attached,
            })
        })
    }

    /// What it is attached to.
    pub(crate) fn host(&self, id: ObjectId) -> Option<Thing> {
        self.attachments.iter().find(|(attached, _)| *attached == id).map(|(_, host)| *host)
    }

    pub(crate) fn attached_to(&self, host: Thing) -> impl Iterator<Item = ObjectId> + '_ {
        self.attachments.iter().filter(move |(_, to)| *to == host).map(|(id, _)| *id)
    }

    /// The controller of an object or ability, as last known. A player stands for themselves.
    #[inline(always)]
    pub(crate) fn controller_of(&self, thing: Thing) -> Option<PlayerId> {
        match thing {
            Thing::Player(player) => Some(player),
            Thing::Object(object) if self.is_live(object) => Some(self[object.id].controller),
            Thing::Object(object) => Some(self.last_known(object).object.controller),
            Thing::Ability(_) => self.stack_item(thing).map(|item| item.context.you),
        }
    }

    /// Makes an object that is in no zone yet.
    pub(crate) fn make_object(&mut self, card: Card, nature: Nature, owner: PlayerId) -> Ref {
        let (id, stamp) = (ObjectId(self.objects.len() as u32), self.tick());

        let prospects = card.0.prospects();
        self.objects.0.push(Object::with(card, prospects, nature, owner, stamp));
        self.expect_card(id, card, prospects);
        Ref { id, stamp }
    }

    /// Tells the index what an object's card may do.
    #[inline(always)]
    pub(super) fn expect_card(&mut self, id: ObjectId, card: Card, prospects: &Prospects) {
        let Prospects { roles, traces_mana, counts_resolutions, recalls_counters, orders_graveyards, .. } = prospects;
        self.progress.traces_mana |= traces_mana;
        self.progress.counts_resolutions |= counts_resolutions;
        self.progress.recalls_counters |= recalls_counters;
        self.progress.orders_graveyards |= orders_graveyards;
        self.index.expect(roles);
        self.index.has_flip_cards |= card.layout() == Layout::Flip;
        self.index.has_rooms |= card.0.has_doors();
        if roles.roams() {
            self.index.roamers.push(id);
        }
    }

    /// Gives an object copiable values other than its printed ones, until it changes zones.
    pub(crate) fn set_blueprint(&mut self, id: ObjectId, values: Arc<Characteristics>) {
        self.index.expect(&values.roles);
        if values.roles.roams() && !self.index.roamers.contains(&id) {
            self.index.roamers.push(id);
        }
        if !self.blueprints.last().is_some_and(|last| Arc::ptr_eq(last, &values)) {
            self.blueprints.push(values);
        }
        self.object_mut(id).blueprint = NonZeroU32::new(self.blueprints.len() as u32);
    }
}
