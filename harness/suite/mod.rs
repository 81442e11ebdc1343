//! Scenarios as files: finding them, running many at once, comparing snapshots, and wording the results.

mod baseline;
mod bundle;
mod case;
mod cited;
mod diagnostic;
mod ledger;
pub(crate) mod leftovers;
#[cfg(test)]
mod mutation_tests;
mod outcome;
mod proof;
mod runner;
mod select;
pub(crate) mod snapshot;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use rayon::prelude::*;

pub(crate) use baseline::{Baseline, Shift, Standing};
pub(crate) use case::{
    Case, EXEMPTIONS, FOLDER, built_in_named, demand_distinct_names, find, find_some, has_own, in_sight, is_scenario,
    roots, snapshot_folder, with_built_in,
};
pub(crate) use cited::{Cited, consult};
pub(crate) use ledger::{Drift, Ledger};
pub(crate) use outcome::Outcome;
pub(crate) use runner::{Runner, Snapshots};
pub(crate) use select::Selection;

use crate::error::Result;
use crate::threads;

/// Does some work for each case on several threads, and gives the results in the cases' order.
///
/// Nothing after the first result that `is_last` picks is kept, so stopping early is as repeatable as not stopping.
pub(crate) fn each<T: Send>(
    cases: &[Case],
    jobs: Option<NonZeroUsize>,
    work: impl Fn(&Case) -> Option<T> + Sync,
    is_last: impl Fn(&T) -> bool + Sync,
) -> Result<Vec<T>> {
    let pool = threads::pool(jobs, cases.len())?;
    let (last, progress) = (AtomicUsize::new(usize::MAX), ProgressBar::new(cases.len() as u64));
    let one = |(index, case)| {
        let result = (index <= last.load(Ordering::Relaxed)).then(|| work(case)).flatten();
        if result.as_ref().is_some_and(&is_last) {
            last.fetch_min(index, Ordering::Relaxed);
        }
        progress.inc(1);
        result
    };
    let results: Vec<_> = pool.install(|| cases.par_iter().enumerate().map(one).collect());
    progress.finish_and_clear();
    Ok(results.into_iter().take(last.into_inner().saturating_add(1)).flatten().collect())
}

/// About one in so many of the suite's scenarios. They are picked by name, so a new scenario changes no other's place.
#[cfg(test)]
pub(crate) fn sample(one_in: u64) -> Vec<Case> {
    let mut cases = find(&[], None).unwrap();
    cases.retain(|case| twox_hash::XxHash3_64::oneshot(case.name.as_bytes()).is_multiple_of(one_in));
    cases
}
