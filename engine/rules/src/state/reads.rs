//! What a query has looked at.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use bitflags::bitflags;

use crate::card::Characteristics;
use crate::language::{Filter, Kinds};
use crate::vocabulary::{Subtypes, Type, Zone, Zones};

bitflags! {
    /// Kinds of information, for finding dependencies (613.8) and knowing when a cached result is stale.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Reads: u64 {
        const CONTROL = 1;
        /// With the supertypes.
        const CARD_TYPES = 1 << 1;
        const SUBTYPES = 1 << 7;
        const COLORS = 1 << 2;
        const ABILITIES = 1 << 3;
        const SIZE = 1 << 4;
        const TARGETS = 1 << 5;
        /// Anything that can change without an object, zone or counter changing, and is not named below.
        const STATE = 1 << 6;
        /// Which permanents there are of these types, or of any.
        const ARTIFACTS = 1 << 8;
        const CREATURES = 1 << 9;
        const LANDS = 1 << 10;
        const PERMANENTS = 1 << 11;
        /// A search of a hand.
        const HANDS = 1 << 12;
        /// In the index: such a search has decided more than a power or toughness.
        const HANDS_BEYOND_SIZE = 1 << 13;
        const TAPPED = 1 << 14;
        /// Who is attacking, blocking or blocked.
        const COMBAT = 1 << 15;
        const LIFE = 1 << 16;
        /// What changes only as a turn begins.
        const TURN = 1 << 17;
        const COUNTERS = 1 << 18;
        /// The rules in force.
        const RULES = 1 << 19;
        /// What is attached to what.
        const ATTACHMENTS = 1 << 23;
        /// The objects in each zone but the battlefield: see [`Reads::of_zones`].
        const ELSEWHERE = (0xff & !(1 << Zone::Battlefield as u8)) << 24;
        /// This turn's events: see [`Reads::of_events`].
        const EVENTS = 0xffff_ffff << 32;

        const TYPES = Self::CARD_TYPES.bits() | Self::SUBTYPES.bits();
        const BATTLEFIELD =
            Self::ARTIFACTS.bits() | Self::CREATURES.bits() | Self::LANDS.bits() | Self::PERMANENTS.bits();
        /// What can stand in for mana, as with convoke and delve.
        const HELPERS = Self::PERMANENTS.bits() | Self::TAPPED.bits() | 1 << (24 + Zone::Graveyard as u8);
        const ANYWHERE = Self::ELSEWHERE.bits() | Self::PERMANENTS.bits();
    }
}

impl Reads {
    const POPULATIONS: [(Type, Self); 3] =
        [(Type::Artifact, Self::ARTIFACTS), (Type::Creature, Self::CREATURES), (Type::Land, Self::LANDS)];

    /// What is in a zone other than the battlefield.
    #[inline]
    pub fn of_zone(zone: Zone) -> Self {
        Self::from_bits_retain(1 << (24 + zone as u8)) & Self::ELSEWHERE
    }

    #[inline]
    pub fn of_zones(zones: Zones) -> Self {
        Self::from_bits_retain(u64::from(zones.bits()) << 24) & Self::ELSEWHERE
    }

    /// This turn's events of some kinds. Two kinds share each bit.
    #[inline]
    pub fn of_events(kinds: Kinds) -> Self {
        Self::from_bits_retain(kinds | kinds << 32) & Self::EVENTS
    }

    /// These, as read for something other than a power or toughness.
    #[inline]
    pub fn beyond_size(self) -> Self {
        if self.intersects(Self::HANDS) { self | Self::HANDS_BEYOND_SIZE } else { self }
    }

    /// What a search of the battlefield reads: only the permanents of one type, if the filter asks for that.
    pub fn of_search(filter: &Filter) -> Self {
        let tests = if let Filter::And(all) = filter { &all[..] } else { &[] };
        let narrowed = |test: &Filter| match test {
            Filter::Type(kind) => Self::POPULATIONS.iter().find(|(known, _)| known == kind).map(|(_, reads)| *reads),
            Filter::Subtype(subtype) if Subtypes::BASIC_LANDS.contains(*subtype) => Some(Self::LANDS),
            _ => None,
        };
        tests.iter().find_map(narrowed).unwrap_or(Self::PERMANENTS)
    }

    /// The searches that could find such a permanent.
    #[inline]
    pub fn finding(chars: &Characteristics) -> Self {
        Self::POPULATIONS
            .into_iter()
            .filter(|(kind, _)| chars.is(*kind))
            .fold(Self::PERMANENTS, |all, (_, it)| all | it)
    }

    /// The same for an object in any zone.
    #[inline(always)]
    pub fn finding_in(zone: Zone, chars: &Characteristics) -> Self {
        if zone == Zone::Battlefield { Self::finding(chars) } else { Self::of_zone(zone) }
    }
}

/// Collects what any query reads. Like [`StepWatch`], it means nothing while threads share the game.
#[derive(Debug, Default)]
pub(crate) struct ReadWatch(AtomicU64);

impl ReadWatch {
    #[inline(always)]
    pub fn add(&self, reads: Reads) {
        self.0.store(self.0.load(Ordering::Relaxed) | reads.bits(), Ordering::Relaxed);
    }

    #[inline(always)]
    pub fn take(&self) -> Reads {
        let reads = Reads::from_bits_retain(self.0.load(Ordering::Relaxed));
        self.0.store(0, Ordering::Relaxed);
        reads
    }
}

impl Clone for ReadWatch {
    fn clone(&self) -> Self {
        Self::default()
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
