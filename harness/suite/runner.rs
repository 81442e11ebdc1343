//! Running one scenario file, snapshot included.

use std::borrow::Cow;

use judgecall_engine::Shortcuts;

use super::case::Stored;
use super::snapshot;
use super::{Case, Outcome, Selection};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::panics;
use crate::prose::Detail;
use crate::referee::describe_panic;
use crate::scenario::{Mode, Problem, Scenario, Status, Verdict};
use crate::terminal::{self, printable};

/// How many of the last events a failure shows.
const LAST_EVENTS: usize = 8;

/// What to do about snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Snapshots {
    Ignore,
    /// A missing or different one is a failure. Nothing is written.
    Compare,
    /// The same, but the new transcript is left beside it for review.
    Propose,
    /// A missing or different one is replaced, if every check holds.
    Bless,
}

/// How scenarios are run.
#[derive(Clone, Copy)]
pub(crate) struct Runner<'a> {
    pub catalog: &'a Catalog,
    pub snapshots: Snapshots,
    pub mode: Mode,
    pub shortcuts: Shortcuts,
    pub selection: Option<&'a Selection>,
}

impl<'a> Runner<'a> {
    /// A runner that takes every scenario and ignores snapshots.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, snapshots: Snapshots::Ignore, mode: Mode::Strict, shortcuts: Shortcuts::On, selection: None }
    }

    /// Reads a scenario without playing it. There is no outcome for one that is not selected.
    pub fn read(&self, case: &Case) -> Option<(Outcome, Option<Scenario>)> {
        let (source, parsed) = match case.text() {
            Ok(text) => {
                let parsed = Scenario::parse(&text);
                (text, parsed)
            }
            Err(error) => (Cow::default(), Err(Problem::invalid(error.to_string()))),
        };
        let is_selected = |selection: &Selection| match &parsed {
            Ok(scenario) => selection.takes(case, scenario, self.catalog),
            Err(_) => selection.may_take(case, &source),
        };
        if !self.selection.is_none_or(is_selected) {
            return None;
        }
        let mut outcome = Outcome::new(case.path.clone(), source);
        let scenario = parsed.map_err(|problem| outcome.add(problem)).ok();
        if let Some(scenario) = &scenario {
            outcome.title.clone_from(&scenario.title);
            outcome.rulings.clone_from(&scenario.rulings);
            outcome.rules.clone_from(&scenario.rules);
            outcome.tags.clone_from(&scenario.tags);
            outcome.known_failure.clone_from(&scenario.known_failure);
        }
        Some((outcome, scenario))
    }

    pub fn run(&self, case: &Case) -> Option<Outcome> {
        self.run_and(case, |_, _, _| ()).map(|(outcome, _)| outcome)
    }

    /// Runs a scenario, and lets `look` see the game before it is dropped. It is not called if the file does not parse.
    /// A panic, even in `look`, is this scenario's failure.
    pub fn run_and<T>(
        &self,
        case: &Case,
        look: impl FnOnce(&mut Outcome, &Scenario, &Verdict) -> T,
    ) -> Option<(Outcome, Option<T>)> {
        let (mut outcome, scenario) = self.read(case)?;
        let Some(scenario) = scenario else { return Some((outcome, None)) };
        let seen = panics::catch(|| {
            let verdict = self.judge(case, &scenario, &mut outcome);
            look(&mut outcome, &scenario, &verdict)
        });
        let seen = seen.map_err(|panic| outcome.add(Problem::failed(describe_panic(&panic)))).ok();
        if outcome.problems.is_empty() {
            outcome.source = Cow::default();
        }
        Some((outcome, seen))
    }

    /// Plays a scenario and compares its snapshot. The verdict's problems go to the outcome.
    fn judge(&self, case: &Case, scenario: &Scenario, outcome: &mut Outcome) -> Verdict {
        let mut verdict = scenario.judge(self.catalog, self.mode, self.shortcuts);
        (outcome.status, outcome.problems) = (verdict.status, std::mem::take(&mut verdict.problems));
        if verdict.status == Status::Failed {
            outcome.last_events = verdict.last_events(LAST_EVENTS);
        } else if verdict.status == Status::Passed
            && let Err(error) = self.check_snapshot(case, &verdict, outcome)
        {
            outcome.add(Problem::invalid(error.to_string()));
        }
        verdict
    }

    fn check_snapshot(&self, case: &Case, verdict: &Verdict, outcome: &mut Outcome) -> Result<()> {
        if self.snapshots == Snapshots::Ignore || matches!(case.snapshot, Stored::Nowhere) {
            return Ok(());
        }
        let transcript =
            verdict.transcript(Detail::Brief).ok_or_else(|| Error::new("the final state cannot be told"))?;
        let mend = self.snapshots == Snapshots::Bless;
        let Some(change) = snapshot::compare(&case.snapshot, printable(&transcript).into_owned(), mend)? else {
            if let Some(path) = case.snapshot_path().filter(|_| self.snapshots != Snapshots::Compare) {
                snapshot::discard_pending(path);
            }
            return Ok(());
        };
        if self.snapshots == Snapshots::Bless {
            change.accept()?;
        } else {
            if self.snapshots == Snapshots::Propose {
                change.propose().unwrap_or_else(terminal::warn);
            }
            let file = change.path.as_ref().map_or("built in".into(), |path| path.to_string_lossy());
            let state = if change.old.is_some() { "differs" } else { "is missing" };
            let problem = Problem::failed(format!("the checks hold, but the snapshot {state}: {file}"));
            outcome.add(
                problem.help("read it; if it is right, accept it with `judgecall review` or `judgecall run --bless`"),
            );
        }
        outcome.change = Some(change);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_one_scenario_and_the_others_go_on() {
        let (mut cases, catalog) = (crate::suite::find(&[], None).unwrap(), Catalog::builtin());
        cases.truncate(3);
        let run =
            |case: &Case| Runner::new(&catalog).run_and(case, |_, _, _| assert!(case.name != cases[1].name, "oh"));
        let results = crate::suite::each(&cases, None, run, |_| false).unwrap();
        assert_eq!(results.iter().map(|(outcome, _)| outcome.is_ok()).collect::<Vec<_>>(), [true, false, true]);
        assert!(results[1].0.problems[0].message.starts_with("the engine panicked: oh (at "));
    }
}
