//! Mana (106): producing it, and the one exact solver that answers both "can this be paid?" and "pay it".
//!
//! A payment uses the pool first. Of the ways to pay the rest it takes the one that hurts least (see [`Harm`]), and of
//! those the one that leaves the newest sources unused.

mod attempts;
mod bounds;
mod fodder;
mod itinerary;
mod market;
mod outline;
mod output;
mod payment;
mod planning;
mod production;
mod rehearsal;
mod solver;
#[cfg(test)]
mod solver_tests;
mod sources;
mod staging;
mod stock;
mod tapping;
mod uses;
mod wallet;

use crate::state::{Flags, Game, Wanted};

pub(crate) use rehearsal::Unattended;
pub(crate) use stock::{Demand, Stock};
pub(crate) use wallet::{Extra, Occasion, Sacrifices, Wallet};

use smallvec::SmallVec;

use super::choosing::Verb;
use crate::interface::ObjectId;
use crate::language::Choice;

/// A use of an object that only one cost can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Claim {
    Tap,
    /// It is sacrificed, discarded or otherwise moved.
    Take,
}

impl Claim {
    pub fn of(verb: Verb) -> Option<Self> {
        match verb {
            Verb::Sacrifice | Verb::Discard | Verb::Move | Verb::Enter => Some(Self::Take),
            Verb::Tap | Verb::Untap => Some(Self::Tap),
            Verb::Destroy | Verb::Mark(_) | Verb::Other => None,
        }
    }
}

/// What the rest of a cost needs, and mana must therefore be paid without.
#[derive(Default)]
pub(crate) struct Reserved {
    pub claims: SmallVec<[(ObjectId, Claim); 3]>,
    /// What has to stay where it is until the mana is paid, since it is to be tapped, revealed or the like (601.2g).
    pub kept: SmallVec<[ObjectId; 2]>,
    pub life: u32,
    pub draws: Vec<Draw>,
    /// The objects that are still to be chosen.
    pub demands: Vec<Demand>,
    /// A choice of cards in the graveyard, and the worth that mana abilities must put there for it to be made.
    pub lacking: Option<(&'static Choice, u32)>,
}

/// What one part of a cost takes from a stock.
#[derive(Clone, Copy)]
pub(crate) struct Draw {
    pub stock: Stock,
    pub amount: u32,
    /// How much the parts before it had left.
    pub available: u32,
}

static NOTHING: Reserved = Reserved::new();

impl Clone for Reserved {
    #[inline]
    fn clone(&self) -> Self {
        if self.claims.is_empty() && self.kept.is_empty() && self.draws.is_empty() && self.demands.is_empty() {
            return Self { life: self.life, lacking: self.lacking, ..Self::default() };
        }
        let (claims, kept) = (SmallVec::from_slice(&self.claims), SmallVec::from_slice(&self.kept));
        Self { claims, kept, draws: self.draws.clone(), demands: self.demands.clone(), ..*self }
    }
}

impl Reserved {
    const fn new() -> Self {
        Self {
            claims: SmallVec::new_const(),
            kept: SmallVec::new_const(),
            life: 0,
            draws: Vec::new(),
            demands: Vec::new(),
            lacking: None,
        }
    }

    #[inline]
    pub fn nothing() -> &'static Self {
        &NOTHING
    }

    #[inline]
    pub fn has(&self, id: ObjectId, claim: Claim) -> bool {
        !self.claims.is_empty() && self.claims.contains(&(id, claim))
    }

    /// Whether an object cannot be used in this way to make mana.
    fn bars(&self, id: ObjectId, claim: Claim) -> bool {
        self.has(id, claim) || (claim == Claim::Take && self.kept.contains(&id))
    }

    /// Itself without the options that have been used up between two moments, if enough of them are left.
    fn after(&self, before: &Game, now: &Game) -> Option<Self> {
        let is_left = |stock| match stock {
            Stock::Object(id, _) if before.refer(id) != now.refer(id) => false,
            Stock::Object(id, Claim::Tap) => before[id].is(Flags::TAPPED) == now[id].is(Flags::TAPPED),
            Stock::Object(_, Claim::Take) | Stock::Counters(..) | Stock::Library | Stock::Service(_) => true,
        };
        let mut reserved = self.clone();
        reserved.demands.iter_mut().for_each(|demand| demand.from.retain(|(stock, _)| is_left(*stock)));
        Demand::can_all_be_met(&reserved.demands).then_some(reserved)
    }
}

/// How much a way of getting mana is avoided. These add up.
struct Harm;

impl Harm {
    /// Tapping something else, convoke and its kin, a counter, or a side effect.
    const NUISANCE: u32 = 1;
    /// Each point of life or damage.
    const LIFE: u32 = 100;
    /// Each object sacrificed, discarded or exiled.
    const LOSS: u32 = 10_000;
    /// Mana that may or may not be there, which is counted on only when all else fails.
    const UNKNOWN: u32 = 1 << 27;
}
