//! A suite's results, each with its source, its citations and its game.

use std::collections::BTreeMap;

use anstream::adapter::strip_str;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;

use super::Game;
use super::coverage::Areas;
use super::pack::Pack;
use crate::coverage::Coverage;
use crate::data::Catalog;
use crate::error::Result;
use crate::log::Log;
use crate::scenario::{Mode, Status};
use crate::suite::{Case, Outcome, Runner, Snapshots};
use crate::threads;

/// How many scenarios are packed together. Only so many are in memory for each thread, or unpacked to show one game.
const BATCH: usize = 48;

#[derive(Serialize)]
pub(crate) struct Suite {
    batches: Vec<Batch>,
    coverage: Pack,
}

#[derive(Serialize)]
struct Batch {
    scenarios: Pack,
    details: Pack,
}

/// What the list shows and searches.
#[derive(Serialize)]
struct Scenario {
    path: String,
    title: String,
    status: Status,
    message: String,
    /// Those at fault.
    lines: Vec<usize>,
    tags: Vec<String>,
    rulings: Vec<(String, String)>,
    rules: Vec<String>,
    source: String,
}

/// What only a scenario's own page shows.
#[derive(Serialize)]
struct Details<'a> {
    /// The texts of the cited rulings and rules, by id or number.
    cited: BTreeMap<&'a str, String>,
    snapshot: Option<&'a str>,
    game: Option<Game<'a>>,
}

struct Played {
    scenario: Scenario,
    snapshot: Option<String>,
    log: Option<Log>,
}

impl Suite {
    /// Runs the scenarios. With no `sets` named, coverage is shown for all.
    pub fn new(
        cases: &[Case],
        snapshots: Snapshots,
        coverage: &Coverage,
        sets: &[String],
        catalog: &Catalog,
    ) -> Result<Self> {
        let coverage = Pack::of(&Areas::new(coverage, sets, catalog)?)?;
        let runner = Runner { snapshots, mode: Mode::Record, ..Runner::new(catalog) };
        let progress = ProgressBar::new(cases.len() as u64);
        let batch = |cases: &[Case]| Batch::new(cases, &runner).inspect(|_| progress.inc(cases.len() as u64));
        let pool = threads::pool(None, cases.len().div_ceil(BATCH))?;
        let batches: Result<_> = pool.install(|| cases.par_chunks(BATCH).map(batch).collect());
        progress.finish_and_clear();
        Ok(Self { batches: batches?, coverage })
    }
}

impl Batch {
    fn new(cases: &[Case], runner: &Runner) -> Result<Self> {
        let played: Vec<_> = cases.iter().filter_map(|case| Played::new(case, runner)).collect();
        let details = played.iter().map(|it| it.details(runner.catalog)).collect::<Result<Vec<_>>>()?;
        let scenarios: Vec<_> = played.iter().map(|it| &it.scenario).collect();
        Ok(Self { scenarios: Pack::of(&scenarios)?, details: Pack::of(&details)? })
    }
}

impl Played {
    fn new(case: &Case, runner: &Runner) -> Option<Self> {
        let (mut outcome, log) = runner.run_and(case, |outcome, _, verdict| {
            let (script, run) = verdict.played.as_ref()?;
            Log::up_to_failure(&outcome.title, script, run, &runner.engine()).ok().filter(|log| !log.entries.is_empty())
        })?;
        // With the change taken out, the message does not repeat it.
        let snapshot = outcome.change.take().map(|change| strip_str(&change.diff()).to_string());
        let (lines, (_, message)) =
            (outcome.findings().filter_map(|(line, _)| line).collect(), outcome.line_and_message());
        let Outcome { path, status, title, rulings, rules, tags, .. } = outcome;
        let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let source = case.text().unwrap_or_default().into_owned();
        let scenario = Scenario { path, title, status, message, lines, tags, rulings, rules, source };
        Some(Self { scenario, snapshot, log: log.flatten() })
    }

    fn details<'a>(&'a self, catalog: &'a Catalog) -> Result<Details<'a>> {
        let mut cited = BTreeMap::new();
        for (_, id) in &self.scenario.rulings {
            cited.extend(catalog.ruling(id)?.map(|ruling| (id.as_str(), ruling.text)));
        }
        for number in &self.scenario.rules {
            cited.extend(catalog.rule(number)?.map(|rule| (number.as_str(), rule.text)));
        }
        let game = self.log.as_ref().map(|log| Game { title: String::new(), log, catalog, viewer: None });
        Ok(Details { cited, snapshot: self.snapshot.as_deref(), game })
    }
}
