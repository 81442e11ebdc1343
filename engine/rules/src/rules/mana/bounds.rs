//! Quick proofs that a payment is impossible, which spare the solver a search through every way to fail.

use smallvec::SmallVec;

use super::solver::{CLASSES, Need, Problem, Supply};

/// The supplies that are still open to a search.
pub(super) struct Prospects<'a> {
    pub problem: &'a Problem,
    /// The most harm that they may do together.
    pub harm: u32,
    pub is_open: &'a dyn Fn(&Supply) -> bool,
}

impl Prospects<'_> {
    /// It is false only if there are too few units, in all or for one class.
    pub fn might_meet(&self, need: &Need, left: u32) -> bool {
        let input = |supply: &Supply| supply.input.iter().map(|(_, count)| count).sum();
        let has_enough_for = |class: usize| need[class] == 0 || self.most(1 << class, &|_| 0) >= need[class].into();
        self.most(u16::MAX, &input) >= left.into() && (0..CLASSES).all(has_enough_for)
    }

    /// No fewer than the most units that can go to these classes, less what they cost.
    fn most(&self, classes: u16, cost: &dyn Fn(&Supply) -> u32) -> u64 {
        let problem = self.problem;
        let gain = |supply: &Supply| u64::from(problem.units(&supply.yields, classes).saturating_sub(cost(supply)));
        let mut harmless = u64::from(problem.units(&(0..problem.pooled), classes));
        // For each source: the most that doing harm adds, and the least harm that adds anything.
        let mut extras = SmallVec::<[(u64, u64); 16]>::new();
        for source in problem.sources() {
            let open = source.iter().filter(|supply| supply.harm <= self.harm && (self.is_open)(supply));
            let free = open.clone().filter(|supply| supply.harm == 0).map(gain).max().unwrap_or(0);
            let better = open.filter(|supply| gain(supply) > free);
            harmless += free;
            extras.extend(
                better.map(|it| (gain(it) - free, u64::from(it.harm))).reduce(|a, b| (a.0.max(b.0), a.1.min(b.1))),
            );
        }
        // A knapsack that takes fractions holds at least as much as one that does not.
        extras.sort_unstable_by(|a, b| (a.1 * b.0).cmp(&(b.1 * a.0)));
        let mut allowed = u64::from(self.harm);
        let taken = extras.iter().map(|&(gain, harm)| {
            let spent = harm.min(allowed);
            allowed -= spent;
            gain * spent / harm
        });
        harmless + taken.sum::<u64>()
    }
}
