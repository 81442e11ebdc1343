//! One scenario, from its text to a verdict. Nothing here touches a file.
//!
//! The text is parsed into a [`Scenario`], validated into a [`Script`], and played into a [`Run`].

mod excuse;
mod parse;
mod place;
mod play;
mod problem;
mod proof;
mod script;
mod syntax;
mod transcript;
mod word;

use judgecall_engine::{EventKind, Name, Shortcuts};

pub(crate) use excuse::Failure;
pub(crate) use place::Place;
pub(crate) use play::{Mode, Run};
pub(crate) use problem::Problem;
pub use problem::Status;
pub(crate) use script::Script;
pub(crate) use syntax::Scenario;

use crate::data::Catalog;
use crate::panics;
use crate::prose::Detail;
use crate::referee::describe_panic;

/// How a scenario came out, its snapshot aside.
#[derive(Debug)]
pub(crate) struct Verdict {
    pub status: Status,
    /// It is empty exactly if the scenario passed.
    pub problems: Vec<Problem>,
    /// The script and its run, if it got that far.
    pub played: Option<(Script, Run)>,
}

impl From<Problem> for Verdict {
    fn from(problem: Problem) -> Self {
        Self { status: problem.status, problems: vec![problem], played: None }
    }
}

/// Parses and plays a scenario's text.
pub(crate) fn judge(source: &str, catalog: &Catalog, mode: Mode) -> Verdict {
    Scenario::parse(source).map_or_else(Verdict::from, |scenario| scenario.judge(catalog, mode, Shortcuts::On))
}

impl Scenario {
    /// Validates and plays the scenario. A panic on the way is its failure.
    pub fn judge(&self, catalog: &Catalog, mode: Mode, shortcuts: Shortcuts) -> Verdict {
        let played = panics::catch(|| self.play(catalog, mode, shortcuts).unwrap_or_else(Verdict::from));
        let mut verdict = played.unwrap_or_else(|panic| Problem::failed(describe_panic(&panic)).into());
        self.excuse(&mut verdict);
        verdict
    }

    fn play(&self, catalog: &Catalog, mode: Mode, shortcuts: Shortcuts) -> problem::Result<Verdict> {
        let script = Script { shortcuts, ..Script::new(self, catalog)? };
        let mut run = script.play(&script.setup, mode)?;
        let mut problems = std::mem::take(&mut run.problems);
        // A run that stops early may not have got to the token that it cites.
        let is_due = |name: &Name| problems.is_empty() || !name.ends_with(" Token");
        if let Some(doubt) = script.doubts.iter().find(|doubt| is_due(&doubt.name) && !run.has_seen(&doubt.name)) {
            problems = vec![doubt.problem(&script, &run.game, catalog)];
        }
        let is_invalid = problems.iter().any(|problem| problem.status == Status::Invalid);
        let status =
            if is_invalid { Status::Invalid } else { problems.first().map_or(Status::Passed, |first| first.status) };
        Ok(Verdict { status, problems, played: Some((script, run)) })
    }
}

impl Run {
    /// Whether anything in the game has had this name.
    fn has_seen(&self, name: &str) -> bool {
        let bore_it = |kind: &EventKind| match kind {
            EventKind::Moved { object, .. } | EventKind::Triggered { source: Some(object), .. } => object.1 == name,
            _ => false,
        };
        self.events.iter().any(|noted| bore_it(&noted.event.kind))
            || self.game.object_ids().any(|id| self.game.name_of(id) == name)
    }
}

impl Verdict {
    /// Each action with the events that it caused, and then the table. A snapshot is the brief one.
    pub fn transcript(&self, detail: Detail) -> Option<String> {
        // A game that was stopped halfway through something may not bear looking at.
        self.played.as_ref().and_then(|(script, run)| panics::catch(|| script.transcript(run, detail)).ok())
    }

    /// The last few things that happened, in words.
    pub fn last_events(&self, count: usize) -> Vec<String> {
        let Some((script, run)) = &self.played else { return Vec::new() };
        let mut lines = script.narrator().story(run.events.iter().map(|noted| &noted.event), Detail::Brief);
        lines.split_off(lines.len().saturating_sub(count))
    }
}
