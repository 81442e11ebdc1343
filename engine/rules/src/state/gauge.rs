//! Quantities that can grow without end in a loop, and noting which of them the game looks at.

use std::collections::{BTreeMap, BTreeSet};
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
pub(crate) struct Consulted(Arc<Mutex<Dependence>>);

#[derive(Debug, Default)]
pub(crate) struct Dependence {
    pub gauges: BTreeSet<Gauge>,
    /// What the size of each card outside the battlefield depends on. That counts only if its size does.
    of_sizes: BTreeMap<ObjectId, BTreeSet<Gauge>>,
}

impl Consulted {
    pub fn lock(&self) -> MutexGuard<'_, Dependence> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The gauges that were consulted, directly or through a card's size.
    pub fn all(&self) -> BTreeSet<Gauge> {
        let Dependence { gauges, of_sizes } = &*self.lock();
        let (mut all, mut open) = (BTreeSet::new(), Vec::from_iter(gauges));
        while let Some(&gauge) = open.pop() {
            if all.insert(gauge)
                && let Gauge::Power(id) | Gauge::Toughness(id) = gauge
            {
                open.extend(of_sizes.get(&id).into_iter().flatten());
            }
        }
        all
    }
}

impl Game {
    /// While a loop is on trial, notes that things might go otherwise if these gauges were higher.
    #[inline(always)]
    pub(crate) fn consult<G: IntoIterator<Item = Gauge>>(&self, gauges: impl FnOnce() -> G) {
        if let Some(consulted) = &self.progress.consulted {
            let gauges = gauges();
            consulted.lock().gauges.extend(gauges);
        }
    }

    /// Works out the size of a card outside the battlefield, where no rule looks at it unless a card asks.
    pub(crate) fn work_out_size<T>(&self, id: ObjectId, work_out: impl FnOnce() -> T) -> T {
        let Some(consulted) = &self.progress.consulted else { return work_out() };
        let others = std::mem::take(&mut consulted.lock().gauges);
        let size = work_out();
        let dependence = &mut *consulted.lock();
        dependence.of_sizes.entry(id).or_default().extend(std::mem::replace(&mut dependence.gauges, others));
        size
    }

    /// The gauges of something's counters of one kind, or of all kinds.
    pub(crate) fn counter_gauges(&self, on: Entity, kind: Option<Counter>) -> Vec<Gauge> {
        let kinds = self.counters.on(on).map(|(had, _)| had).filter(|&had| kind.is_none_or(|kind| kind == had));
        kinds.map(|kind| Gauge::Counters(on, kind)).collect()
    }
}
