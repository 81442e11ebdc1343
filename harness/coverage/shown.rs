//! Running a suite to find out what its passing scenarios show.

use std::collections::HashSet;

use crate::data::Catalog;
use crate::error::Result;
use crate::scenario::Status;
use crate::suite::{self, Case, Cited, Runner};
use crate::terminal::warn;

/// What the passing scenarios of a suite have shown.
#[derive(Default)]
pub(crate) struct Shown {
    pub(super) rulings: HashSet<String>,
    pub(super) rules: HashSet<String>,
    /// Whole English names.
    pub(super) cards: HashSet<String>,
    /// Whether any scenario of the suite is invalid.
    pub any_invalid: bool,
}

impl Shown {
    /// Runs these scenarios without their snapshots.
    pub fn by(cases: &[Case], catalog: &Catalog) -> Result<Self> {
        let runner = Runner::new(catalog);
        let run = |case: &Case| {
            runner.run_and(case, |_, scenario, verdict| {
                let placed =
                    verdict.played.iter().flat_map(|(script, _)| script.placed().map(|card| script.outline(card)));
                (Cited::new(case, scenario, catalog), placed.map(|card| card.name.to_string()).collect::<Vec<_>>())
            })
        };
        let mut shown = Self::default();
        for (outcome, seen) in suite::each(cases, None, run, |_| false)? {
            shown.any_invalid |= outcome.status == Status::Invalid;
            match seen.filter(|_| outcome.status == Status::Passed) {
                Some((cited, placed)) => shown.add(&cited, placed),
                None => warn(format_args!("{} does not count: {}", outcome.path.display(), outcome.status)),
            }
        }
        Ok(shown)
    }

    /// Adds a passing scenario, and the cards that it placed.
    fn add(&mut self, scenario: &Cited, placed: impl IntoIterator<Item = String>) {
        self.rulings.extend(scenario.rulings.iter().map(|(_, id)| id.clone()));
        self.rules.extend(scenario.rules.iter().cloned());
        self.cards.extend(scenario.rulings.iter().map(|(card, _)| card.clone()).chain(placed));
    }
}
