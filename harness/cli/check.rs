//! `judgecall check`.

use std::collections::{BTreeSet, HashSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::outcomes::{self, Format};
use super::{Exit, Global, SuiteArgs};
use crate::data::Catalog;
use crate::error::Result;
use crate::scenario::{Place, Problem, Scenario, Status, Verdict};
use crate::suite::{self, Case, Outcome, Runner, Snapshots};
use crate::terminal;

/// One scenario in this many may have `holds_without_card`.
const EXCUSED_ONE_IN: usize = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// How many scenarios to check at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let cases = args.suite.find()?;
    let runner = Runner { snapshots: Snapshots::OnlyFailures, shortcuts: global.shortcuts(), ..Runner::new(&catalog) };
    let examine =
        |case: &Case| runner.run_and(case, |outcome, scenario, verdict| examine(outcome, scenario, verdict, &catalog));
    let examined = suite::each(&cases, args.jobs, examine, |_| false)?;
    warn_of_unchecked_citations(examined.iter().map(|(outcome, _)| outcome), &catalog);
    let allowed = examined.len().div_ceil(EXCUSED_ONE_IN);
    let excused = examined.iter().filter(|(_, is_excused)| *is_excused == Some(true)).count();
    let mut results = Vec::new();
    for (mut outcome, is_excused) in examined {
        if excused > allowed && is_excused == Some(true) {
            outcome.add(Problem::failed(format!(
                "{excused} of {} scenarios have `holds_without_card`, and at most one in {EXCUSED_ONE_IN} may",
                cases.len()
            )));
        }
        results.push((outcome, None));
    }
    for orphan in orphans(args, &cases) {
        let mut outcome = Outcome::new(orphan, "".into());
        outcome.add(
            Problem::failed("this snapshot is orphaned: it has no scenario")
                .help("delete it, or move it to where its scenario went"),
        );
        results.push((outcome, None));
    }
    outcomes::print(&results, args.format, false, &catalog)?;
    Ok(outcomes::exit(&results))
}

/// Adds what is wrong with a scenario beyond its verdict, and tells whether it has `holds_without_card`.
fn examine(outcome: &mut Outcome, scenario: &Scenario, verdict: &Verdict, catalog: &Catalog) -> bool {
    let gaps = match (verdict.status, &verdict.played) {
        (Status::Passed, Some((script, run))) => scenario.gaps_in_proof(script, run, catalog),
        _ => Ok(Vec::new()),
    };
    for found in [gaps, unknown_citations(scenario, catalog)] {
        let problems = found.unwrap_or_else(|error| vec![Problem::invalid(error.to_string())]);
        problems.into_iter().for_each(|problem| outcome.add(problem));
    }
    scenario.holds_without_card.is_some()
}

fn unknown_citations(scenario: &Scenario, catalog: &Catalog) -> Result<Vec<Problem>> {
    let mut problems = Vec::new();
    for (index, (card, id)) in scenario.rulings.iter().enumerate().filter(|_| catalog.has_rulings()) {
        if catalog.ruling(id)?.is_none() {
            let problem = Problem::failed(format!("unknown ruling {id}: it may have been reworded or withdrawn"));
            let help = format!("`judgecall card {card:?}` lists its rulings");
            problems.push(problem.at(Place::field("rulings").item(index)).on(id).help(help));
        }
    }
    for (index, number) in scenario.rules.iter().enumerate().filter(|_| catalog.has_rules()) {
        if catalog.rule(number)?.is_none() {
            let problem = Problem::failed(format!("unknown rule {number}: it may have been renumbered"));
            problems.push(problem.at(Place::field("rules").item(index)));
        }
    }
    Ok(problems)
}

fn warn_of_unchecked_citations<'a>(mut outcomes: impl Iterator<Item = &'a Outcome> + Clone, catalog: &Catalog) {
    if !catalog.has_rulings() && outcomes.clone().any(|outcome| !outcome.rulings.is_empty()) {
        terminal::warn("ruling ids were not checked, since no rulings are imported (see `judgecall data import`)");
    }
    if !catalog.has_rules() && outcomes.any(|outcome| !outcome.rules.is_empty()) {
        terminal::warn(
            "rule numbers and keywords were not checked, since the rules are not imported (see `judgecall data import`)",
        );
    }
}

/// The snapshots that belong to the folders being checked, and to none of their scenarios.
fn orphans(args: &Args, cases: &[Case]) -> BTreeSet<PathBuf> {
    let claimed: HashSet<&Path> = cases.iter().filter_map(Case::snapshot_path).collect();
    let folders = suite::roots(&args.suite.paths)
        .flat_map(WalkDir::new)
        .flatten()
        .filter(|entry| entry.file_type().is_dir() && (entry.depth() == 0 || entry.file_name() == suite::FOLDER));
    let folders = folders.filter_map(|folder| suite::snapshot_folder(folder.path(), args.suite.snapshots.as_deref()));
    let files = folders.flat_map(WalkDir::new).flatten().map(walkdir::DirEntry::into_path);
    files.filter(|file| file.extension().is_some_and(|kind| kind == "snap") && !claimed.contains(&**file)).collect()
}
