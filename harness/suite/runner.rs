//! Running one scenario file, snapshot included.

use std::borrow::Cow;

use judgecall_engine::Shortcuts;

use super::case::Stored;
use super::snapshot::{self, Change};
use super::{Case, Outcome, Selection};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::own_engine::OwnEngine;
use crate::prose::Detail;
use crate::protocol::OtherEngine;
use crate::scenario::{Failure, Mode, Place, Problem, Scenario, Status, Verdict};
use crate::{panics, terminal};

/// How many of the last events a failure shows.
const LAST_EVENTS: usize = 8;

/// What to do about snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Snapshots {
    Ignore,
    /// The same, but every known failure must be on record, in its snapshot or its scenario.
    OnlyFailures,
    /// A missing or different one is a failure. Nothing is written.
    Compare,
    /// The same, but the new transcript is left beside it for review.
    Propose,
    /// A missing or different one is replaced, if every check holds or the failure is known.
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
    /// The engine that is judged in place of ours.
    pub other: Option<&'a OtherEngine>,
}

impl<'a> Runner<'a> {
    /// A runner that takes every scenario and ignores snapshots.
    pub fn new(catalog: &'a Catalog) -> Self {
        Self {
            catalog,
            snapshots: Snapshots::Ignore,
            mode: Mode::Strict,
            shortcuts: Shortcuts::On,
            selection: None,
            other: None,
        }
    }

    /// An engine to play one scenario with.
    pub fn engine(&self) -> OwnEngine<'a> {
        OwnEngine::new(self.catalog).with_shortcuts(self.shortcuts)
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

    /// Runs a scenario, and lets `look` see the verdict before it is dropped. It is not called if the file does not parse.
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
        let seen = seen.map_err(|panic| outcome.add(Problem::failed(panics::describe(&panic)))).ok();
        if outcome.problems.is_empty() {
            outcome.source = Cow::default();
        }
        Some((outcome, seen))
    }

    /// Plays a scenario and compares its snapshot. The verdict's problems go to the outcome.
    fn judge(&self, case: &Case, scenario: &Scenario, outcome: &mut Outcome) -> Verdict {
        let (mut verdict, messages) = match self.other {
            Some(other) => other.judge(scenario, &mut self.engine()),
            None => (scenario.judge(self.catalog, &mut self.engine(), self.mode), None),
        };
        outcome.messages = messages;
        let failure = verdict.failure();
        (outcome.status, outcome.problems) = (verdict.status, std::mem::take(&mut verdict.problems));
        let checked = match verdict.status {
            Status::Passed => self.check_transcript(case, &verdict, outcome),
            Status::KnownFailure if scenario.fails_with.is_empty() => self.check_failure(case, &failure, outcome),
            _ => Ok(()),
        };
        if verdict.status != Status::Passed && outcome.status == Status::Failed {
            outcome.last_events = verdict.last_events(LAST_EVENTS);
        }
        checked.unwrap_or_else(|error| outcome.add(Problem::invalid(error.to_string())));
        verdict
    }

    fn keeps_snapshot(&self, case: &Case) -> bool {
        !matches!(self.snapshots, Snapshots::Ignore | Snapshots::OnlyFailures)
            && !matches!(case.snapshot, Stored::Nowhere)
    }

    fn check_transcript(&self, case: &Case, verdict: &Verdict, outcome: &mut Outcome) -> Result<()> {
        if !self.keeps_snapshot(case) {
            return Ok(());
        }
        let transcript =
            verdict.transcript(Detail::Brief).ok_or_else(|| Error::new("the final state cannot be told"))?;
        outcome.change = self.update_snapshot(case, transcript)?;
        if let Some(change) = outcome.change.as_ref().filter(|_| self.snapshots != Snapshots::Bless) {
            let file = change.path.as_ref().map_or("built in".into(), |path| path.to_string_lossy());
            let accept = "read it; if it is right, accept it with `judgecall review` or `judgecall run --bless`";
            let (state, help) = match (&change.old, change.old_format) {
                (_, Some(format)) => (&*format!("has format {format}, from an earlier judgecall"), snapshot::UPGRADE),
                (Some(_), None) => ("differs", accept),
                (None, None) => ("is missing", accept),
            };
            outcome.add(Problem::failed(format!("the checks hold, but the snapshot {state}: {file}")).help(help));
        }
        Ok(())
    }

    /// Holds a known failure to the one in its snapshot, even where snapshots are ignored. With no snapshot to be had,
    /// it excuses only the narrowest kind of failure.
    fn check_failure(&self, case: &Case, failure: &Failure, outcome: &mut Outcome) -> Result<()> {
        let is_recorded = |change: &Change| change.old.as_ref().is_some_and(|old| old.starts_with(Failure::HEADING));
        let objection = if self.keeps_snapshot(case) {
            outcome.change = self.update_snapshot(case, failure.snapshot())?;
            let change = outcome.change.as_ref().filter(|_| self.snapshots != Snapshots::Bless);
            change.map(|change| if is_recorded(change) { failure.is_another() } else { failure.is_unrecorded() })
        } else {
            match snapshot::compare(&case.snapshot, failure.snapshot(), Snapshots::Compare)? {
                Some(change) if is_recorded(&change) => Some(failure.is_another()),
                None if !matches!(case.snapshot, Stored::Nowhere) => None,
                _ if failure.is_one_check && self.snapshots != Snapshots::OnlyFailures => None,
                _ => Some(failure.is_unrecorded()),
            }
        };
        if let Some(objection) = objection {
            outcome.status = Status::Failed;
            outcome.add(objection.at(Place::field("known_failure")));
        }
        Ok(())
    }

    /// How a snapshot differs from what is stored, after blessing or proposing it if that is wanted.
    fn update_snapshot(&self, case: &Case, new: String) -> Result<Option<Change>> {
        let change = snapshot::compare(&case.snapshot, new, self.snapshots)?;
        match (&change, self.snapshots) {
            (None, _) | (_, Snapshots::Ignore | Snapshots::OnlyFailures | Snapshots::Compare) => {}
            (Some(change), Snapshots::Propose) => change.propose().unwrap_or_else(terminal::warn),
            (Some(change), Snapshots::Bless) => change.accept()?,
        }
        Ok(change)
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
