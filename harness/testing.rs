//! Running scenarios from other people's code, and above all from their `tests/`.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::Arc;

use insta::internals::Content;
use libtest_mimic::{Arguments, Failed, Trial};

use crate::data::Catalog;
use crate::error::Result;
use crate::prose::Detail;
use crate::scenario::{Problem, Status};
use crate::suite::{self, Case, Outcome, Runner, Snapshots};
use crate::terminal::{printable, warn};
use crate::text::read_text;
use crate::threads::with_deep_stack;

/// A folder of scenarios, or a single one.
///
/// To list each scenario as a test under `cargo test`, declare a test without the default harness in `Cargo.toml`:
///
/// ```toml
/// [[test]]
/// name = "scenarios"
/// harness = false
/// ```
///
/// and put this in `tests/scenarios.rs`:
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     judgecall::Suite::new("scenarios").test()
/// }
/// ```
///
/// A suite knows the built-in cards and those of its [`data`](Self::data) files. It ignores imported data unless
/// [told otherwise](Self::imported_data), so that it gives the same results on every machine.
#[derive(Clone, Debug)]
pub struct Suite {
    path: PathBuf,
    data: Vec<PathBuf>,
    imported_data: bool,
    snapshots: Option<PathBuf>,
    compares_snapshots: bool,
}

impl Suite {
    /// The scenarios at a path. Under `cargo test`, a relative path starts at the package's folder.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), data: Vec::new(), imported_data: false, snapshots: None, compares_snapshots: true }
    }

    /// Adds a card file, such as one that `judgecall data subset` wrote.
    ///
    /// ```
    /// let suite = judgecall::Suite::new("scenarios").data("cards.json").data("more-cards.json");
    /// ```
    #[must_use]
    pub fn data(mut self, file: impl Into<PathBuf>) -> Self {
        self.data.push(file.into());
        self
    }

    /// Also uses what `judgecall data import` has imported on this machine.
    #[must_use]
    pub fn imported_data(self) -> Self {
        Self { imported_data: true, ..self }
    }

    /// Keeps snapshots in this folder. By default they are in `snapshots`, beside a folder named `scenarios`.
    #[must_use]
    pub fn snapshots(self, folder: impl Into<PathBuf>) -> Self {
        Self { snapshots: Some(folder.into()), compares_snapshots: true, ..self }
    }

    /// Judges scenarios by their checks alone.
    #[must_use]
    pub fn no_snapshots(self) -> Self {
        Self { snapshots: None, compares_snapshots: false, ..self }
    }

    /// Runs every scenario, and gives the results in the order of their paths. It writes nothing.
    ///
    /// If the suite is empty or its data cannot be read, there is one [`Status::Invalid`] report that says so.
    ///
    /// ```
    /// use judgecall::{Status, Suite};
    ///
    /// let folder = tempfile::tempdir()?;
    /// std::fs::write(
    ///     folder.path().join("poison.ron"),
    ///     r#"Scenario(
    ///         title: "Ten poison counters lose the game",
    ///         setup: (players: [(name: "Alice", poison: 10), (name: "Bob")]),
    ///         expect: [Player("Alice", (lost: true))],
    ///     )"#,
    /// )?;
    /// let reports = Suite::new(folder.path()).run();
    /// assert_eq!(reports[0].status, Status::Passed, "{}", reports[0]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn run(&self) -> Vec<Report> {
        let outcomes = self.open().and_then(|(catalog, cases)| {
            let snapshots = if self.compares_snapshots { Snapshots::Compare } else { Snapshots::Ignore };
            suite::each(&cases, None, |case| Runner { snapshots, ..Runner::new(&catalog) }.run(case), |_| false)
        });
        let outcomes = outcomes.unwrap_or_else(|error| {
            let mut outcome = Outcome::new(self.path.clone(), "".into());
            outcome.add(Problem::invalid(error.to_string()));
            vec![outcome]
        });
        outcomes.into_iter().map(Report::new).collect()
    }

    /// Runs each scenario as a test, taking the usual arguments of `cargo test` from the command line.
    ///
    /// Snapshots are asserted by insta, so `cargo insta review` and `INSTA_UPDATE` work, and so do your workspace's
    /// `insta.yaml` and the [`insta::Settings`] that are bound when you call this.
    pub fn test(&self) -> ExitCode {
        if let Some(exit) = rerun_in_users_workspace() {
            return exit;
        }
        let trials = match self.open() {
            Ok((catalog, cases)) => {
                if self.compares_snapshots {
                    suite::leftovers::sweep(std::slice::from_ref(&self.path), self.snapshots.as_deref(), &cases);
                }
                let (catalog, snapshots) = (Arc::new(catalog), self.compares_snapshots);
                let trial = |case: Case| {
                    let (catalog, name) = (Arc::clone(&catalog), printable(&case.name).into_owned());
                    // Settings belong to a thread, and tests run on others.
                    let settings = insta::Settings::clone_current();
                    Trial::test(name, move || settings.bind(|| test_one(&case, &catalog, snapshots)))
                };
                cases.into_iter().map(trial).collect()
            }
            Err(error) => vec![Trial::test(self.path.display().to_string(), move || Err(error.into()))],
        };
        libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
    }

    fn open(&self) -> Result<(Catalog, Vec<Case>)> {
        let catalog = if self.imported_data { Catalog::open(&self.data) } else { Catalog::open_at(None, &self.data) }?;
        Ok((catalog, suite::find_some(std::slice::from_ref(&self.path), self.snapshots.as_deref())?))
    }
}

/// insta looks for its settings in the workspace of the crate that asserts, which is ours, unless a variable names
/// another. A program cannot safely set its own variables, so one whose workspace has such settings is started again.
fn rerun_in_users_workspace() -> Option<ExitCode> {
    const VARIABLE: &str = "INSTA_WORKSPACE_ROOT";
    const SETTINGS: [&str; 3] = [".config/insta.yaml", "insta.yaml", ".insta.yaml"];
    let package =
        PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").filter(|_| std::env::var_os(VARIABLE).is_none())?);
    let has_settings = |folder: &&Path| SETTINGS.iter().any(|file| folder.join(file).is_file());
    let workspace = package.ancestors().filter(|folder| folder.join("Cargo.toml").is_file()).find(has_settings)?;
    let mut again = Command::new(std::env::current_exe().ok()?);
    let status = again.args(std::env::args_os().skip(1)).env(VARIABLE, workspace).status().ok()?;
    Some(status.code().and_then(|code| u8::try_from(code).ok()).map_or(ExitCode::FAILURE, ExitCode::from))
}

fn test_one(case: &Case, catalog: &Catalog, snapshots: bool) -> Result<(), Failed> {
    case.snapshot_path().filter(|_| snapshots).into_iter().for_each(suite::snapshot::discard_pending);
    let run = || Ok(Runner::new(catalog).run_and(case, |_, _, verdict| verdict.transcript(Detail::Brief)));
    let (outcome, transcript) = with_deep_stack(run)?.ok_or("the scenario was not run")?;
    match (outcome.status, case.snapshot_path().filter(|_| snapshots)) {
        (Status::Passed, Some(snapshot)) => {
            assert_snapshot(snapshot, &transcript.flatten().ok_or("the final state cannot be told")?)
        }
        // The snapshot of a known failure decides its status, so the runner compares it.
        (Status::KnownFailure, Some(_)) => {
            let run = || Ok(Runner { snapshots: Snapshots::Compare, ..Runner::new(catalog) }.run(case));
            with_deep_stack(run)?.map_or(Ok(()), |outcome| conclude(&outcome, catalog))
        }
        _ => conclude(&outcome, catalog),
    }
}

fn conclude(outcome: &Outcome, catalog: &Catalog) -> Result<(), Failed> {
    if outcome.is_ok() { Ok(()) } else { Err(anstream::adapter::strip_str(&outcome.draw(catalog)).into()) }
}

fn assert_snapshot(path: &Path, transcript: &str) -> Result<(), Failed> {
    if let Ok(stored) = read_text(path) {
        suite::snapshot::check_format(path, &stored)?;
        if let Some(format) = suite::snapshot::earlier_format(&stored) {
            warn(format_args!("{} has format {format}; {}", path.display(), suite::snapshot::UPGRADE));
        }
    }
    let path = std::path::absolute(path)?;
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(path.with_file_name(""));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_raw_info(&Content::Map(vec![("format".into(), suite::snapshot::FORMAT.into())]));
    settings.set_omit_expression(true);
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    settings.bind(|| insta::assert_snapshot!(name, transcript));
    Ok(())
}

/// How one scenario came out. It prints as its path, status and message.
///
/// ```
/// let report = judgecall::Suite::new("no/such/file.ron").run().remove(0);
/// assert_eq!(report.status, judgecall::Status::Invalid);
/// assert!(report.message.contains("cannot read the file"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The scenario's file.
    pub path: PathBuf,
    /// The verdict.
    pub status: Status,
    /// Its title, which is empty if the file does not parse.
    pub title: String,
    /// The ids of the rulings that it cites.
    pub rulings: Vec<String>,
    /// The numbers of the rules that it cites.
    pub rules: Vec<String>,
    /// The line of the first problem, from 1.
    pub line: Option<usize>,
    /// Every problem, in plain words. It is empty for a pass.
    pub message: String,
}

impl Report {
    fn new(outcome: Outcome) -> Self {
        let (line, message) = outcome.line_and_message();
        let Outcome { path, status, title, rulings, rules, .. } = outcome;
        Self { path, status, title, rulings: rulings.into_iter().map(|(_, id)| id).collect(), rules, line, message }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.path.display(), self.status)?;
        if self.message.is_empty() { Ok(()) } else { write!(f, "\n{}", self.message) }
    }
}
