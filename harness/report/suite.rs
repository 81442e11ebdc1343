//! A suite's results, each with its source, its citations and its game.

use std::collections::BTreeMap;

use anstream::adapter::strip_str;
use serde::Serialize;

use super::coverage::{self, Area};
use super::game::Game;
use super::texts::Texts;
use super::{Content, Page};
use crate::coverage::Coverage;
use crate::data::Catalog;
use crate::error::Result;
use crate::log::Log;
use crate::scenario::{Mode, Status};
use crate::suite::{self, Case, Outcome, Runner, Snapshots};

#[derive(Serialize)]
pub(super) struct Suite {
    scenarios: Vec<Scenario>,
    /// The texts of the cited rulings and rules, by id or number.
    cited: BTreeMap<String, String>,
    sets: Vec<Area>,
    sections: Vec<Area>,
}

#[derive(Serialize)]
struct Scenario {
    path: String,
    title: String,
    status: Status,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    tags: Vec<String>,
    rulings: Vec<(String, String)>,
    rules: Vec<String>,
    source: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    snapshot: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<Game>,
}

impl Page {
    /// Runs the scenarios. With no `sets` named, coverage is shown for those in which the suite has come furthest.
    pub fn of_suite(
        cases: &[Case],
        snapshots: Snapshots,
        coverage: &Coverage,
        sets: &[String],
        catalog: &Catalog,
    ) -> Result<Self> {
        let (sets, sections) = (coverage::sets(coverage, sets, catalog)?, coverage::sections(coverage, catalog)?);
        let runner = Runner { snapshots, mode: Mode::Record, ..Runner::new(catalog) };
        let results = suite::each(cases, None, |case| run(&runner, case), |_| false)?;
        let (scenarios, texts): (Vec<_>, Vec<_>) = results.into_iter().unzip();
        let mut cited = BTreeMap::new();
        for scenario in &scenarios {
            for (_, id) in &scenario.rulings {
                cited.extend(catalog.ruling(id)?.map(|ruling| (id.clone(), ruling.text)));
            }
            for number in &scenario.rules {
                cited.extend(catalog.rule(number)?.map(|rule| (number.clone(), rule.text)));
            }
        }
        Ok(Self { content: Content::Suite(Suite { scenarios, cited, sets, sections }), texts: Texts::merged(texts) })
    }
}

/// One scenario, and the texts of its cards. One that stops with an error in the engine has no game to show.
fn run(runner: &Runner, case: &Case) -> Option<(Scenario, Texts)> {
    let (mut outcome, log) = runner.run_and(case, |outcome, _, verdict| {
        let (script, run) = verdict.played.as_ref()?;
        Log::of_scenario(&outcome.title, script, run, &runner.engine()).ok().filter(|log| !log.entries.is_empty())
    })?;
    let log = log.flatten();
    // With the change taken out, the message does not repeat it.
    let snapshot = outcome.change.take().map(|change| strip_str(&change.diff()).to_string());
    let (line, message) = outcome.line_and_message();
    let Outcome { path, status, title, rulings, rules, tags, .. } = outcome;
    let scenario = Scenario {
        path: path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
        source: case.text().unwrap_or_default().into_owned(),
        game: log.as_ref().map(|log| Game::new("", log)),
        title,
        status,
        message,
        line,
        tags,
        rulings,
        rules,
        snapshot,
    };
    Some((scenario, log.map(|log| Texts::listed(&log, runner.catalog)).unwrap_or_default()))
}
