//! How a scenario file came out.

use std::borrow::Cow;
use std::path::PathBuf;

use super::Standing;
use super::snapshot::Change;
use crate::scenario::{Problem, Status};

/// How a scenario file came out. It is small unless the scenario went wrong.
#[derive(Debug)]
pub(crate) struct Outcome {
    pub path: PathBuf,
    pub status: Status,
    pub title: String,
    /// Each is a card or token, and a ruling's id.
    pub rulings: Vec<(String, String)>,
    pub rules: Vec<String>,
    pub tags: Vec<String>,
    pub known_failure: Option<String>,
    pub problems: Vec<Problem>,
    /// How the snapshot differs. If the outcome is ok, it has been blessed.
    pub change: Option<Change>,
    /// How it compares with a baseline, if there is one.
    pub standing: Option<Standing>,
    /// What passed between the runner and another engine, if that is kept.
    pub messages: Option<String>,
    pub(super) last_events: Vec<String>,
    /// The scenario's text, for pointing into.
    pub(super) source: Cow<'static, str>,
}

impl Outcome {
    /// A pass, until a problem is added.
    pub fn new(path: PathBuf, source: Cow<'static, str>) -> Self {
        Self {
            path,
            status: Status::Passed,
            title: String::new(),
            rulings: Vec::new(),
            rules: Vec::new(),
            tags: Vec::new(),
            known_failure: None,
            problems: Vec::new(),
            change: None,
            standing: None,
            messages: None,
            last_events: Vec::new(),
            source,
        }
    }

    pub fn add(&mut self, problem: Problem) {
        if self.is_ok() {
            self.problems.clear();
        }
        if self.status != Status::Invalid {
            self.status = problem.status;
        }
        self.problems.push(problem);
    }

    /// Whether it is what a baseline records or, with none, [is ok](Self::is_ok).
    pub fn is_expected(&self) -> bool {
        self.standing.map_or(self.is_ok(), |standing| standing.shift.is_none())
    }

    /// Whether a run can succeed with it.
    pub fn is_ok(&self) -> bool {
        matches!(self.status, Status::Passed | Status::KnownFailure)
    }
}
