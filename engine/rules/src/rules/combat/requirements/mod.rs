//! Obeying as many requirements as the restrictions allow (508.1d, 509.1c).
//!
//! Attacks and blocks pose the same puzzle: creatures are paired with foes, which are the players and planeswalkers to
//! attack, or the attackers to block. It is stated here in plain numbers, and knows nothing of the game.

mod network;
mod relaxation;
mod search;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use crate::limits::Limit;

/// A creature and a foe, by their places in the [`Puzzle`].
pub(super) type Pair = (usize, usize);

#[derive(Clone, Debug, Default)]
pub(super) struct Puzzle {
    pub creatures: Vec<Creature>,
    pub foes: Vec<Foe>,
    /// The most creatures that can be declared.
    pub most: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Creature {
    /// How many requirements it obeys by being declared at all.
    pub obeys: u32,
    /// How many foes it can take on.
    pub capacity: usize,
    /// It cannot be the only creature that is declared.
    pub needs_company: bool,
    /// By foe, for those that it can be paired with.
    pub pairings: BTreeMap<usize, Pairing>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pairing {
    /// How many requirements this pair obeys by itself.
    pub obeys: u32,
    /// The requirements on the foe that it meets. Each counts once, however many creatures meet it.
    pub meets: BTreeSet<usize>,
    /// Which of its creature's costs must be paid for it, if any.
    pub cost: Option<usize>,
}

/// How many creatures can be paired with a foe, if any is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foe {
    pub least: usize,
    pub most: usize,
}

impl Foe {
    pub const UNRESTRICTED: Self = Self { least: 1, most: usize::MAX };
}

impl Puzzle {
    fn pairing(&self, (creature, foe): Pair) -> &Pairing {
        &self.creatures[creature].pairings[&foe]
    }

    /// How many requirements a declaration obeys.
    fn obeyed(&self, declaration: &[Pair]) -> u32 {
        let (mut declared, mut met, mut obeyed) = (BTreeSet::new(), BTreeSet::new(), 0);
        for &(creature, foe) in declaration {
            let pairing = self.pairing((creature, foe));
            obeyed += pairing.obeys + if declared.insert(creature) { self.creatures[creature].obeys } else { 0 };
            met.extend(pairing.meets.iter().map(|&requirement| (foe, requirement)));
        }
        obeyed + met.len() as u32
    }
}

/// What the requirements demand of a declaration. The default is for when there are none.
#[derive(Default)]
pub(super) struct Demands {
    puzzle: Puzzle,
    /// A legal declaration that costs nothing.
    pub least: Vec<Pair>,
}

impl Demands {
    pub fn new(puzzle: Puzzle) -> Result<Self, Limit> {
        Ok(Self { least: search::best(&puzzle, &BTreeSet::new())?, puzzle })
    }

    /// A declaration that obeys more requirements than this one, which keeps the restrictions, if that makes it illegal.
    /// Nobody has to pay a cost to obey one, but a cost that is paid anyway excuses nothing.
    pub fn better_than(&self, declaration: &[Pair]) -> Result<Option<Vec<Pair>>, Limit> {
        let puzzle = &self.puzzle;
        let paid: BTreeSet<_> =
            declaration.iter().filter_map(|&pair| Some((pair.0, puzzle.pairing(pair).cost?))).collect();
        let best = if paid.is_empty() { &self.least } else { &search::best(puzzle, &paid)? };
        Ok((puzzle.obeyed(declaration) < puzzle.obeyed(best)).then(|| best.clone()))
    }

    /// Whether it is plain that [`Self::least`] is the only legal declaration of so many creatures: each has just one
    /// foe, and none can be left out.
    pub fn leave_no_choice(&self, creatures: usize) -> bool {
        let Self { puzzle, least } = self;
        let is_needed = |&pair: &Pair| {
            let (creature, pairing) = (&puzzle.creatures[pair.0], puzzle.pairing(pair));
            let is_met_by_another = |requirement| {
                least.iter().any(|&it| it != pair && it.1 == pair.1 && puzzle.pairing(it).meets.contains(requirement))
            };
            creature.pairings.len() == 1
                && (creature.obeys + pairing.obeys > 0 || !pairing.meets.iter().all(is_met_by_another))
        };
        least.len() == creatures && least.iter().all(is_needed)
    }
}
