//! Quantities that can grow without end in a loop, and noting which of them the game looks at.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Game;
use crate::interface::{Entity, ObjectId, PlayerId};
use crate::language::Kinds;
use crate::vocabulary::Counter;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gauge {
    /// How far a life total is above 0.
    Life(PlayerId),
    /// How far it is below.
    Debt(PlayerId),
    Counters(Entity, Counter),
    Power(ObjectId),
    Toughness(ObjectId),
    Damage(ObjectId),
    /// How many tokens there are just like this one. Whatever involves or counts the token depends on that.
    Twins(ObjectId),
    /// This turn's events of one kind, by its bit in [`Kinds`].
    Events(u32),
    /// How often abilities have resolved in this turn.
    Resolutions,
    /// The abilities that wait lower down on the stack.
    Stack,
}

impl Gauge {
    pub fn of_life(player: PlayerId) -> [Self; 2] {
        [Self::Life(player), Self::Debt(player)]
    }

    pub fn of_events(kinds: Kinds) -> impl Iterator<Item = Self> {
        (0..Kinds::BITS).filter(move |bit| kinds >> bit & 1 == 1).map(Self::Events)
    }
}

/// The gauges on whose values the course of a game has depended. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Consulted(Arc<Mutex<BTreeSet<Gauge>>>);

impl Consulted {
    pub fn gauges(&self) -> MutexGuard<'_, BTreeSet<Gauge>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Game {
    /// While a loop is on trial, notes that things might go otherwise if these gauges were higher.
    #[inline(always)]
    pub(crate) fn consult<G: IntoIterator<Item = Gauge>>(&self, gauges: impl FnOnce() -> G) {
        if let Some(consulted) = &self.progress.consulted {
            let gauges = gauges();
            consulted.gauges().extend(gauges);
        }
    }

    /// The gauges of something's counters of one kind, or of all kinds.
    pub(crate) fn counter_gauges(&self, on: Entity, kind: Option<Counter>) -> Vec<Gauge> {
        let kinds = self.counters.on(on).map(|(had, _)| had).filter(|&had| kind.is_none_or(|kind| kind == had));
        kinds.map(|kind| Gauge::Counters(on, kind)).collect()
    }
}
