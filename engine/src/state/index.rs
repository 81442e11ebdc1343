//! What is worked out from the rest of the state, and kept until something that it read changes.

use std::sync::Arc;

use super::{Context, Ref};
use crate::card::{Characteristics, Held, Key};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Continuous, Kinds};
use crate::vocabulary::Zones;

#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    /// It must be worked out again.
    pub stale: bool,
    /// It has read something other than objects, zones and counters, so that any event makes it stale.
    pub volatile: bool,
    /// The cards with abilities that work outside the battlefield. This list only grows.
    pub roamers: Vec<ObjectId>,
    /// The characteristics of the objects that some effect or counter changes.
    pub derived: Vec<(ObjectId, Characteristics)>,
    /// The texts that effects have changed so far. This list only grows.
    pub rewordings: Vec<crate::rules::Rewording>,
    /// The zones in which static abilities are changing characteristics.
    pub reach: Zones,
    /// Some object's controller is not its holder.
    pub stolen: bool,
    /// The rule changes and replacement effects that apply now.
    pub in_force: Vec<InForce>,
    pub forbids: Kinds,
    pub replaces: Kinds,
    /// The objects with triggered abilities that work where they are.
    pub watchers: Vec<ObjectId>,
    /// What they and the delayed triggers watch.
    pub watched: Kinds,
    pub state_triggers: bool,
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

impl super::Game {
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
}
