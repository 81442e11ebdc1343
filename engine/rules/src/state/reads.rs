//! What a query has looked at.

use std::sync::atomic::{AtomicBool, Ordering};

use bitflags::bitflags;

use crate::card::Characteristics;
use crate::language::Filter;
use crate::vocabulary::Type;

bitflags! {
    /// Kinds of information, for finding dependencies (613.8) and knowing when a cached result is stale.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Reads: u16 {
        const CONTROL = 1;
        const TYPES = 1 << 1;
        const COLORS = 1 << 2;
        const ABILITIES = 1 << 3;
        const SIZE = 1 << 4;
        const TARGETS = 1 << 5;
        /// Anything that can change without an object, zone or counter changing.
        const STATE = 1 << 6;
        /// Objects outside the battlefield.
        const ELSEWHERE = 1 << 7;
        /// Which permanents there are of these types, or of any.
        const ARTIFACTS = 1 << 8;
        const CREATURES = 1 << 9;
        const LANDS = 1 << 10;
        const PERMANENTS = 1 << 11;
        /// The cards in a hand, which comes with `ELSEWHERE`.
        const HANDS = 1 << 12;
    }
}

impl Reads {
    const POPULATIONS: [(Type, Self); 3] =
        [(Type::Artifact, Self::ARTIFACTS), (Type::Creature, Self::CREATURES), (Type::Land, Self::LANDS)];

    /// What a search of the battlefield reads: only the permanents of one type, if the filter asks for that.
    pub fn of_search(filter: &Filter) -> Self {
        let tests = if let Filter::And(all) = filter { &all[..] } else { &[] };
        let types = tests.iter().filter_map(|test| if let Filter::Type(kind) = test { Some(*kind) } else { None });
        let known = { types }.find_map(|kind| Self::POPULATIONS.into_iter().find(|(known, _)| *known == kind));
        known.map_or(Self::PERMANENTS, |(_, reads)| reads)
    }

    /// The searches that could find such a permanent.
    #[inline]
    pub fn finding(chars: &Characteristics) -> Self {
        Self::POPULATIONS
            .into_iter()
            .filter(|(kind, _)| chars.is(*kind))
            .fold(Self::PERMANENTS, |all, (_, it)| all | it)
    }
}

/// Set whenever a query looks at the step. It is atomic only so that a game can be shared between threads.
#[derive(Debug, Default)]
pub(crate) struct StepWatch(AtomicBool);

impl StepWatch {
    pub fn trip(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub fn reset(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    pub fn is_tripped(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl Clone for StepWatch {
    fn clone(&self) -> Self {
        Self::default()
    }
}
