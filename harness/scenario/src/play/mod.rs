//! Playing a [`Script`] through an [`Engine`].
//!
//! The runner takes the actions, and the [`director`] answers what the game asks meanwhile. `Legal` and `Illegal` work
//! by saving the game and putting it back, so nothing depends on how well the engine undoes what it refuses.

mod action;
mod answer;
mod aside;
mod beside;
mod checks;
mod describe;
mod director;
mod guide;
mod lines;
mod loose;
mod options;
mod pick;
mod progress;
mod replay;
mod runner;
mod table;
mod time;
mod unanswered;

use std::mem::{Discriminant, discriminant};

use judgecall_model::{
    Action, Answer, Cause, Grounds, Journal, Noted, Party, PlayerId, Question, Reason, Refusal, View,
};

pub(super) use aside::Aside;
pub(super) use pick::Wanted;
pub(super) use table::Table;

use self::replay::{Findings, Plan};
use self::runner::Runner;
use super::place::Place;
use super::problem::{Problem, Result, Status};
use super::script::{Check, Reference, Script};
use crate::{Capability, Engine, Rejection};

/// How a script is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// As the format demands.
    #[default]
    Strict,
    /// The same, keeping every [`Move`].
    Record,
    /// The same, keeping what it takes to play the script through an engine that asks in another way.
    Guide,
    /// The same as `Strict`, to see what happens: it needs no title and no check, and a question that has no answer gets
    /// a line for each of its options.
    Try,
    /// Skipping whatever does not fit, so that only a check or an `Illegal` can fail. It is for finding out whether
    /// those depend on a card, and never for a verdict.
    Probe,
    /// Making the checks on the setup as it stands, with the game not started and no action taken.
    Still,
}

/// A script that has been played, to its end or to its first failure.
#[derive(Debug, Default)]
pub struct Run {
    /// All that happened.
    pub events: Vec<Noted>,
    /// What stood, in order. It is empty unless the mode is [`Mode::Record`].
    pub moves: Vec<Move>,
    /// The move after those, if the script failed in the middle of it. It too needs [`Mode::Record`].
    pub unfinished: Option<Move>,
    /// The question at which it stopped for want of an answer.
    pub(super) open: Option<OpenQuestion>,
    findings: Findings,
    /// The table before the game started.
    pub(super) opening: View,
    /// The table where it stopped, once it has been judged.
    pub(super) table: Option<View>,
    pub(super) problems: Vec<Problem>,
    /// Whether it stopped because the script did not fit the game, as opposed to a check or an `Illegal` not holding.
    pub(super) is_misfit: bool,
    /// What else there is to tell, each with the number of events that came before it.
    pub(super) asides: Vec<(usize, Aside)>,
}

impl Run {
    /// Why each `Illegal` entry was refused, in order.
    pub fn objections(&self) -> impl Iterator<Item = Objection> {
        self.asides
            .iter()
            .filter_map(|(_, aside)| if let Aside::Trial(.., objection) = aside { *objection } else { None })
    }
}

/// Why something is refused, without the objects and numbers that are involved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Objection {
    reason: Reason,
    cause: Discriminant<Cause>,
    rule: Option<&'static str>,
}

impl Objection {
    fn new(reason: Reason, grounds: &Grounds) -> Self {
        Self { reason, cause: discriminant(&grounds.cause), rule: grounds.rule }
    }
}

/// A question that a script has no answer to.
#[derive(Clone, Debug)]
pub struct OpenQuestion {
    /// Its place among all the questions that the game has asked, from 1.
    pub number: usize,
    /// Who is asked what, in words.
    pub asked: String,
    /// What there is to choose from, in words.
    pub options: Vec<String>,
    /// Entries that would answer it, each of which the game has been seen to accept.
    pub lines: Vec<String>,
    /// How many entries of `actions` go before such a line.
    pub after_entries: usize,
}

/// One call into the game.
#[derive(Clone, Debug)]
pub struct Move {
    /// What was given to [`Engine::act`]. `None` is [`Engine::start`].
    pub action: Option<(PlayerId, Action)>,
    /// The answers that stood, forced ones included.
    pub answers: Vec<(Question, Answer)>,
}

/// Why an entry did not go through.
#[derive(Debug)]
enum Stop {
    /// The rules say no, which an `Illegal` entry may be hoping for.
    Refused(Objection, String),
    /// The script does not fit the game.
    Problem(Problem),
    /// The engine cannot tell or play what the rules say, which is not what an `Illegal` entry hopes for either.
    NoVerdict(Problem),
    /// Checks, or a `Legal` or `Illegal` entry, did not hold.
    Check(Vec<Problem>),
}

type Stopping<T> = std::result::Result<T, Stop>;

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Objection::new(refusal.reason, &refusal.grounds), refusal.message)
    }
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl Stop {
    /// A refusal that takes no engine to see. The subject goes by the name that the script has for it.
    fn refused(cause: Cause, subject: Option<&str>) -> Self {
        let subject = subject.map(|name| Party { entity: None, name: name.to_owned() });
        let grounds = Grounds { subject, ..cause.into() };
        Self::Refused(Objection::new(grounds.cause.reason(), &grounds), grounds.to_string())
    }
}

/// The failure of an entry that was meant to be legal.
fn refusal(reason: Reason, why: &str) -> Problem {
    Problem::failed(format!("the game refused this ({reason:?}): {why}"))
        .help(format!("if it should be refused, write `Illegal({reason:?}, …)` around it"))
}

impl Script {
    /// Plays it once.
    fn attempt(&self, engine: &mut dyn Engine, mode: Mode, plan: &Plan) -> Result<Run> {
        if mode == Mode::Probe && !engine.capabilities().has(Capability::RollingBack) {
            return Err(Problem::lacking(Capability::RollingBack.words()));
        }
        let needs_details = |check: &Check| matches!(check, Check::Happened(.., about) if !matches!(about, Reference::Name(_) | Reference::Player(_)));
        self.set_up(engine, if self.checks().any(needs_details) { Journal::Detailed } else { Journal::Events })?;
        Ok(Runner::new(self, engine, mode, plan).run())
    }

    /// Gives the engine the position, unless some of the script would have to be left out.
    pub(super) fn set_up(&self, engine: &mut dyn Engine, journal: Journal) -> Result<()> {
        let can = engine.capabilities();
        if let Some((lacked, place)) = self.needs.iter().find(|(needed, _)| !can.has(*needed)) {
            return Err(Problem::lacking(lacked.words()).at(*place));
        }
        engine.set_up(&self.position, journal).map_err(|rejection| self.rejected(rejection).at(Place::field("setup")))
    }

    fn rejected(&self, rejection: Rejection) -> Problem {
        match rejection {
            Rejection::Unsupported(message) => Problem::new(Status::Unsupported, message),
            Rejection::Impossible { object, message } => {
                let problem = Problem::invalid(format!("the setup is impossible: {message}"));
                match object.and_then(|id| self.position.objects.get(id.0 as usize)) {
                    Some(object) => problem.on(&*self.outline(object.card).name),
                    None => problem,
                }
            }
        }
    }

    /// The failure of an `Illegal` entry that the game took.
    fn was_allowed(&self, entry: usize) -> Stop {
        let reason = self.entries[entry].illegal().map(|reason| format!(" for {reason:?}")).unwrap_or_default();
        let message = format!("expected this to be refused{reason}, but it is legal");
        Stop::Check(vec![Problem::failed(message).at(Place::action(entry))])
    }
}
