//! Playing a [`Script`] through the engine.
//!
//! The runner takes the actions, and the [`director`] answers what the game asks meanwhile. `Illegal` works by copying
//! the game first and putting it back, so nothing depends on how well the engine undoes what it refuses.

mod action;
mod answer;
mod checks;
mod describe;
mod director;
mod pick;
mod progress;
mod runner;
mod table;
mod time;

use judgecall_engine::limits::Limit;
use judgecall_engine::{Action, Answer, Game, Halt, Journal, Noted, PlayerId, Question, Reason, Setup};

pub(super) use pick::Wanted;
pub(super) use table::Table;

use self::runner::Runner;
use super::place::Place;
use super::problem::{Problem, Result, Status};
use super::script::{Check, Reference, Script};

/// How a script is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
    /// As the format demands.
    #[default]
    Strict,
    /// The same, keeping every [`Move`].
    Record,
    /// Skipping whatever does not fit, so that only a check or an `Illegal` can fail. It is for finding out whether
    /// those depend on a card, and never for a verdict.
    Probe,
    /// Making the checks on the setup as it stands, with the game not started and no action taken.
    Still,
}

/// A script that has been played, to its end or to its first failure.
#[derive(Debug)]
pub(crate) struct Run {
    /// The game where it stopped.
    pub game: Game,
    pub events: Vec<Noted>,
    /// What stood, in order. It is empty unless the mode is [`Mode::Record`].
    pub moves: Vec<Move>,
    pub(super) problems: Vec<Problem>,
    /// Whether it stopped because the script did not fit the game, as opposed to a check or an `Illegal` not holding.
    pub(super) is_misfit: bool,
    /// Each action and each refused answer: its entry, and how many events came before it.
    pub(super) marks: Vec<(usize, usize)>,
}

/// One call into the game.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    /// What was given to [`Game::act`]. `None` is [`Game::start`].
    pub action: Option<(PlayerId, Action)>,
    /// The answers that stood, forced ones included.
    pub answers: Vec<(Question, Answer)>,
}

/// Why an entry did not go through.
#[derive(Debug)]
enum Stop {
    /// The rules say no, which an `Illegal` entry may be hoping for.
    Refused(Reason, String),
    /// The script does not fit the game.
    Problem(Problem),
    /// The engine cannot tell what the rules say, which is not what an `Illegal` entry hopes for either.
    Undecided(Limit),
    /// Checks or an `Illegal` entry did not hold.
    Check(Vec<Problem>),
}

type Stopping<T> = std::result::Result<T, Stop>;

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

/// The failure of an entry that was meant to be legal.
fn refusal(reason: Reason, why: &str) -> Problem {
    Problem::failed(format!("the game refused this ({reason:?}): {why}"))
        .help(format!("if it should be refused, write `Illegal({reason:?}, …)` around it"))
}

fn undecided(limit: Limit) -> Problem {
    Problem::new(Status::Undecided, Halt::Undecided(limit).to_string())
        .help("this says nothing of whether it is legal; try a position with fewer objects that differ")
}

impl Script {
    /// Plays from a position: the script's own, or one that differs from it only in its cards' abilities.
    pub(super) fn play(&self, setup: &Setup, mode: Mode) -> Result<Run> {
        let mut game = Game::from_setup(setup).map_err(|error| self.impossible(&error))?;
        game.set_shortcuts(self.shortcuts);
        let needs_details = |check: &Check| matches!(check, Check::Happened(.., about) if !matches!(about, Reference::Name(_) | Reference::Player(_)));
        game.set_journal(if self.checks().any(needs_details) { Journal::Detailed } else { Journal::Events });
        Ok(Runner::new(self, game, mode).run())
    }

    /// The failure of an `Illegal` entry that the game took.
    fn was_allowed(&self, entry: usize) -> Stop {
        let reason = self.entries[entry].illegal.map(|reason| format!(" for {reason:?}")).unwrap_or_default();
        let message = format!("expected this to be refused{reason}, but it is legal");
        Stop::Check(vec![Problem::failed(message).at(Place::action(entry))])
    }
}
