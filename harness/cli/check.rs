//! `judgecall check`.

use std::num::NonZeroUsize;

use super::outcomes::{self, Format};
use super::{Exit, Global, SuiteArgs, citations};
use crate::data::Catalog;
use crate::error::Result;
use crate::prose::Detail;
use crate::scenario::{Problem, Scenario, Status, Verdict};
use crate::suite::{self, Case, Ledger, Outcome, Runner, Snapshots};

/// One scenario in this many may have `holds_without_card`.
const EXCUSED_ONE_IN: usize = 10;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    #[command(flatten)]
    remedies: citations::Remedies,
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
    let rules = catalog.rules()?.unwrap_or_default().list;
    let mut ledger = Ledger::open(&cases, &rules, &catalog)?;
    args.remedies.apply(&cases, &mut ledger, &catalog)?;
    let runner = Runner { snapshots: Snapshots::OnlyFailures, shortcuts: global.shortcuts(), ..Runner::new(&catalog) };
    let examine = |case: &Case| {
        runner.run_and(case, |outcome, scenario, verdict| {
            let gaps = gaps_in_proof(scenario, verdict, &runner);
            for found in [gaps, citations::problems(case, scenario, &ledger, &catalog)] {
                let problems = found.unwrap_or_else(|error| vec![Problem::invalid(error.to_string())]);
                problems.into_iter().for_each(|problem| outcome.add(problem));
            }
            scenario.holds_without_card.is_some()
        })
    };
    let examined = suite::each(&cases, args.jobs, examine, |_| false)?;
    citations::warn_of_unchecked(examined.iter().map(|(outcome, _)| outcome), &catalog);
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
    for orphan in suite::leftovers::orphans(&args.suite.paths, args.suite.snapshots.as_deref(), &cases) {
        let mut outcome = Outcome::new(orphan, "".into());
        outcome.add(
            Problem::failed("this snapshot is orphaned: it has no scenario")
                .help("delete it, or move it to where its scenario went"),
        );
        results.push((outcome, None));
    }
    outcomes::print(&results, args.format, Detail::Brief, &catalog)?;
    Ok(outcomes::exit(&results))
}

fn gaps_in_proof(scenario: &Scenario, verdict: &Verdict, runner: &Runner) -> Result<Vec<Problem>> {
    match (verdict.status, &verdict.played) {
        (Status::Passed, Some((script, run))) => runner.gaps_in_proof(scenario, script, run),
        _ => Ok(Vec::new()),
    }
}
