//! Known failures. Each excuses one failure, so that a scenario which starts to fail in another way is noticed.

use super::{Place, Problem, Scenario, Status, Verdict};
use crate::prose::printable_lines;

impl Scenario {
    /// Applies `known_failure` and `fails_with`. Without the latter, the caller has yet to see that it is the right failure.
    pub(super) fn excuse(&self, verdict: &mut Verdict) {
        let objection = match (&self.known_failure, verdict.status) {
            (None, _) if !self.fails_with.is_empty() => {
                Problem::invalid("`fails_with` needs a `known_failure` that says why").at(Place::field("fails_with"))
            }
            (Some(_), Status::Passed) => Problem::failed("this scenario is marked as a known failure, but it passes")
                .at(Place::field("known_failure"))
                .help("remove `known_failure`"),
            (Some(_), Status::Failed) if self.fails_with.is_empty() || self.fails_with == verdict.failure().lines => {
                return verdict.status = Status::KnownFailure;
            }
            (Some(_), Status::Failed) => verdict.failure().is_another().at(Place::field("fails_with")),
            _ => return,
        };
        verdict.status = objection.status;
        verdict.problems.push(objection);
    }
}

/// How a scenario fails, in words that stay the same for as long as the failure does.
pub struct Failure {
    /// The place and message of each problem.
    pub lines: Vec<String>,
    /// Whether the script fitted the game, and just one check or `Illegal` did not hold.
    pub is_one_check: bool,
}

impl Verdict {
    /// How it failed, if it did.
    pub fn failure(&self) -> Failure {
        let lines: Vec<_> = self.problems.iter().map(Problem::in_brief).collect();
        Failure { is_one_check: self.has_fitted() && lines.len() == 1, lines }
    }

    /// Whether the script fitted the game as far as it was played, so that only checks can have failed.
    pub fn has_fitted(&self) -> bool {
        self.played.as_ref().is_some_and(|(_, run)| !run.is_misfit)
    }
}

impl Failure {
    /// How the snapshot of a known failure begins.
    pub const HEADING: &str = "Known to fail with:\n";

    /// The snapshot that records it.
    pub fn snapshot(&self) -> String {
        let lines: String = self.lines.iter().map(|line| format!("  {line}\n")).collect();
        printable_lines(&[Self::HEADING, &lines].concat()).into_owned()
    }

    /// The problem that this is not the failure that was excused.
    pub fn is_another(&self) -> Problem {
        self.objection("the scenario is a known failure, but it now fails in another way")
    }

    /// The problem that nothing says which failure is excused.
    pub fn is_unrecorded(&self) -> Problem {
        self.objection("nothing records which failure `known_failure` excuses")
    }

    fn objection(&self, message: &str) -> Problem {
        Problem::failed(message).help(format!(
            "if this is the failure to excuse, write `fails_with: {:?}`.\n\
             A scenario without that field can keep it in its snapshot: `judgecall review` or `judgecall run --bless`",
            self.lines
        ))
    }
}
