//! What is worked out from the rest of the state, and kept until something that it read changes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Context, Game, Ref};
use crate::card::{Characteristics, Has, Held, Key, Roles, Sorts};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Continuous, Kinds};
use crate::vocabulary::Zones;

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// It must be worked out again.
    pub stale: bool,
    /// It has read something other than objects, zones and counters, so that any event makes it stale.
    pub volatile: bool,
    /// It has looked outside the battlefield, so that any zone change makes it stale.
    pub far_sighted: bool,
    /// The cards with abilities that work outside the battlefield. This list only grows.
    pub roamers: Vec<ObjectId>,
    /// What any object of this game has had, so that nobody looks for the rest. These only grow.
    pub ever_has: Has,
    pub ever_activates: Zones,
    pub ever_watches: Watched,
    /// The characteristics of the objects that some effect or counter changes.
    pub derived: Vec<(ObjectId, Characteristics)>,
    /// The texts that effects have changed so far. This list only grows.
    pub rewordings: Vec<crate::rules::Rewording>,
    /// The zones in which static abilities are changing characteristics.
    pub reach: Zones,
    /// Some object's controller is not its holder.
    pub stolen: bool,
    /// The battlefield in brief, in the same order, and all the sorts that are on it.
    pub permanents: Vec<Listed>,
    pub sorts: Sorts,
    /// The rule changes and replacement effects that apply now, other than permissions to play cards.
    pub in_force: Vec<InForce>,
    pub forbids: Kinds,
    pub replaces: Kinds,
    /// Some rule in force may change when, whether or for how much a spell is cast or an ability activated.
    pub bends_casting: bool,
    pub leave: Leave,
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
}

/// Kinds of event that triggers watch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Watched {
    pub all: Kinds,
    /// Those that can be about something other than the object that has the ability.
    pub of_others: Kinds,
    /// Those that are looked at before they happen (603.10).
    pub beforehand: Kinds,
}

/// The permissions to play cards, and where the cards that they might cover are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Leave {
    pub permissions: Vec<InForce>,
    /// Every zone that is worth a look.
    pub zones: Zones,
    /// The zones in which any card might be covered. In the others, only `cards` are.
    pub whole_zones: Zones,
    pub cards: SmallVec<[ObjectId; 4]>,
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
            Origin::Lasting(_, timestamp) => (0, timestamp),
        }
    }
}

impl Watched {
    pub fn add(&mut self, other: Self) {
        self.all |= other.all;
        self.of_others |= other.of_others;
        self.beforehand |= other.beforehand;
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
    pub(crate) fn changed(&mut self) {
        self.index.stale = true;
        self.progress.unchecked = true;
        self.progress.changes += 1;
    }

    /// Notes any other change.
    #[inline]
    pub(crate) fn touched(&mut self) {
        self.progress.changes += 1;
        if self.index.volatile {
            self.changed();
        }
    }

    /// Whether the index depends on an object being where it is. For most cards outside the battlefield, it does not.
    #[inline]
    pub(crate) fn is_indexed(&self, id: ObjectId) -> bool {
        let object = &self[id];
        self.index.far_sighted
            || object.zone == Some(crate::Zone::Battlefield)
            || object.derived.is_some()
            || self.chars(id).roles.roams()
    }

    /// The permanents that are of one of these sorts, oldest first.
    #[inline]
    pub(crate) fn listed(&self, sorts: Sorts) -> impl Iterator<Item = &Listed> {
        let all = if self.index.sorts.intersects(sorts) { &self.index.permanents[..] } else { &[] };
        all.iter().filter(move |listed| listed.sorts.intersects(sorts))
    }

    #[inline]
    pub(crate) fn listed_for(&self, player: PlayerId, sorts: Sorts) -> impl Iterator<Item = ObjectId> + '_ {
        self.listed(sorts).filter(move |listed| listed.controller == player).map(|listed| listed.id)
    }
}
