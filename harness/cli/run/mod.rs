//! `judgecall run`.

mod watch;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use twox_hash::XxHash3_64;

use super::outcomes::{self, Format};
use super::{Exit, Global, Shard, SuiteArgs};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::Log;
use crate::program::seconds;
use crate::prose::{Detail, counted};
use crate::protocol::OtherEngine;
use crate::scenario::{Mode, Problem, Verdict};
use crate::suite::{self, Baseline, Case, Outcome, Runner, Selection, Snapshots};
use crate::terminal::{self, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    suite: SuiteArgs,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Name the scenarios that pass, too
    #[arg(long, short)]
    verbose: bool,
    /// Show every event of each scenario, and its final state
    #[arg(long)]
    trace: bool,
    /// Name the selected scenarios without running them
    #[arg(long, conflicts_with_all = ["bless", "watch", "record", "trace"])]
    list: bool,
    /// Stop at the first scenario that fails
    #[arg(long)]
    fail_fast: bool,
    /// How many scenarios to run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Run part I of N, counted from 1. A scenario stays in its part when others are added
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run again whenever a scenario or snapshot changes
    #[arg(long, conflicts_with = "record")]
    watch: bool,
    /// Judge the engine that this command starts, in place of judgecall's own. Snapshots are then ignored
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["record", "snapshots", "list"])]
    engine: Option<String>,
    /// How long that engine may take over one scenario
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds, requires = "engine")]
    engine_timeout: Duration,
    /// Succeed if each scenario has the status that this file records, and report those that do not
    #[arg(long, value_name = "FILE", conflicts_with = "list")]
    baseline: Option<PathBuf>,
    /// Write the snapshots of the scenarios whose checks hold or, with --baseline, write that file
    #[arg(long)]
    bless: bool,
    /// Neither compare nor write snapshots
    #[arg(long, conflicts_with = "snapshots")]
    no_snapshots: bool,
    /// Write a log of each scenario into this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// Overwrite logs that exist
    #[arg(long, requires = "record")]
    force: bool,
    #[command(flatten)]
    selection: Selection,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    if args.blesses_snapshots() && args.ignores_snapshots() {
        let cause = if args.no_snapshots { "--no-snapshots" } else { "--engine" };
        return Err(Error::new(format_args!(
            "--bless cannot be used with {cause}, unless it has a --baseline to write"
        )));
    }
    let catalog = Catalog::open(&global.data)?;
    let runner = Runner {
        catalog: &catalog,
        snapshots: args.snapshot_policy(),
        mode: if args.record.is_some() { Mode::Record } else { Mode::Strict },
        shortcuts: global.shortcuts(),
        selection: Some(&args.selection),
        other: None,
    };
    if args.watch { watch::watch(args, &runner) } else { args.run_once(&runner) }
}

impl Args {
    fn run_once(&self, runner: &Runner) -> Result<Exit> {
        let found = self.suite.find()?;
        let baseline = self.read_baseline(&found)?;
        let other = self.start_engine()?;
        let runner = &Runner { other: other.as_ref(), ..*runner };
        if self.blesses_snapshots() && self.suite.is_read_only(&found) {
            return Err(Error::new("the built-in suite cannot be blessed; name a folder of scenarios"));
        }
        if self.blesses_snapshots() && found.iter().all(|case| case.snapshot_path().is_none()) {
            terminal::warn("only scenarios under a folder named `scenarios` have snapshots; see --snapshots");
        }
        if self.touches_snapshots() {
            suite::leftovers::sweep(&self.suite.paths, self.suite.snapshots.as_deref(), &found);
        }
        let is_ours =
            |case: &Case| self.shard.is_none_or(|shard| shard.holds(XxHash3_64::oneshot(case.name.as_bytes())));
        let (cases, elsewhere): (Vec<_>, Vec<_>) = found.into_iter().partition(is_ours);
        let run_case = |case: &Case| {
            let (mut outcome, trace) = self.run_case(runner, case)?;
            outcome.standing = baseline.as_ref().map(|baseline| baseline.compare(case, outcome.status));
            Some((case.name.clone(), (outcome, trace)))
        };
        let is_last = |(_, (outcome, _)): &(String, (Outcome, _))| {
            self.fail_fast && !outcome.is_expected() && !(self.bless && baseline.is_some())
        };
        let (names, results): (Vec<_>, Vec<_>) = suite::each(&cases, self.jobs, run_case, is_last)?.into_iter().unzip();
        // A shard that happens to be empty must not break a CI matrix.
        if results.is_empty() && !elsewhere.iter().any(|case| runner.read(case).is_some()) {
            return Err(Error::new("no scenario was selected"));
        }
        if let Some(baseline) = baseline.filter(|_| self.bless) {
            return self.bless_baseline(baseline, names, results, runner);
        }
        self.print(&results, runner)?;
        Ok(outcomes::exit(&results))
    }

    fn print(&self, results: &[(Outcome, Option<String>)], runner: &Runner) -> Result<()> {
        if self.list {
            return self.print_list(results);
        }
        let detail = if self.verbose { Detail::Full } else { Detail::Brief };
        outcomes::print_for(runner.other.map(|other| &other.maker), results, self.format, detail, runner.catalog)
    }

    /// A run that is given no path sees the whole suite, and so knows which scenarios are gone.
    fn read_baseline(&self, found: &[Case]) -> Result<Option<Baseline>> {
        let Some(path) = &self.baseline else { return Ok(None) };
        suite::demand_distinct_names(found, "a line of the baseline")?;
        let mut baseline = if self.bless { Baseline::read_or_begin(path) } else { Baseline::read(path) }?;
        if self.suite.paths.is_empty() {
            baseline.keep_only(found);
        }
        Ok(Some(baseline))
    }

    fn bless_baseline(
        &self,
        baseline: Baseline,
        names: Vec<String>,
        mut results: Vec<(Outcome, Option<String>)>,
        runner: &Runner,
    ) -> Result<Exit> {
        baseline.write(names.into_iter().zip(results.iter().map(|(outcome, _)| outcome.status)))?;
        for (outcome, _) in &mut results {
            outcome.standing = Some(suite::Standing { recorded: Some(outcome.status), shift: None });
        }
        self.print(&results, runner)?;
        terminal::note(format_args!(
            "The baseline now records {} as they came out.",
            counted(results.len(), "scenario")
        ));
        Ok(Exit::Held)
    }

    fn start_engine(&self) -> Result<Option<OtherEngine>> {
        let Some(command) = &self.engine else { return Ok(None) };
        let mut other = OtherEngine::start(command, self.engine_timeout)?;
        if self.trace {
            other.keep_trace();
        }
        Ok(Some(other))
    }

    fn blesses_snapshots(&self) -> bool {
        self.bless && self.baseline.is_none()
    }

    fn ignores_snapshots(&self) -> bool {
        self.no_snapshots || self.engine.is_some()
    }

    fn touches_snapshots(&self) -> bool {
        !self.list && !self.ignores_snapshots()
    }

    fn snapshot_policy(&self) -> Snapshots {
        match (self.ignores_snapshots(), self.blesses_snapshots()) {
            (true, _) => Snapshots::Ignore,
            (_, true) => Snapshots::Bless,
            _ if std::env::var_os("CI").is_some() => Snapshots::Compare,
            _ => Snapshots::Propose,
        }
    }

    /// The outcome, and the trace if one is wanted.
    fn run_case(&self, runner: &Runner, case: &Case) -> Option<(Outcome, Option<String>)> {
        if self.list {
            return runner.read(case).map(|(outcome, _)| (outcome, None));
        }
        let (outcome, trace) = runner.run_and(case, |outcome, _, verdict| {
            if let Err(error) = self.write_log(runner, case, &outcome.title, verdict) {
                outcome.add(Problem::invalid(error.to_string()));
            }
            let transcript = self.trace.then(|| verdict.transcript(Detail::Full)).flatten();
            [outcome.messages.take(), transcript]
                .into_iter()
                .flatten()
                .reduce(|messages, story| messages + "\n" + &story)
        })?;
        // A transcript that waits for review must be this run's.
        let is_proposed = runner.snapshots == Snapshots::Propose && outcome.change.is_some();
        if let Some(path) = case.snapshot_path().filter(|_| self.touches_snapshots() && !is_proposed) {
            suite::snapshot::discard_pending(path);
        }
        Some((outcome, trace.flatten()))
    }

    fn write_log(&self, runner: &Runner, case: &Case, title: &str, verdict: &Verdict) -> Result<()> {
        let (Some(folder), Some((script, run))) = (&self.record, &verdict.played) else { return Ok(()) };
        let path = folder.join(&case.name).with_extension("ronl");
        let log =
            Log::of_scenario(title, script, run, &runner.engine()).map_err(|cause| Error::in_file(&path, cause))?;
        log.write(&path, Existing::forced_if(self.force))
    }

    fn print_list(&self, results: &[(Outcome, Option<String>)]) -> Result<()> {
        let mut out = std::io::BufWriter::new(terminal::stdout());
        for (outcome, _) in results {
            let path = outcome.path.to_string_lossy();
            if !outcome.is_ok() {
                terminal::warn(format_args!("{path}: {}", outcome.line_and_message().1));
            }
            if self.format == Format::Json {
                let rulings: Vec<_> = outcome.rulings.iter().map(|(_, id)| id).collect();
                let Outcome { title, rules, tags, .. } = outcome;
                let line = serde_json::json!({"scenario": path, "title": title, "rulings": rulings, "rules": rules, "tags": tags});
                writeln!(out, "{line}")?;
            } else {
                writeln!(out, "{}", printable(&path))?;
            }
        }
        Ok(out.flush()?)
    }
}
