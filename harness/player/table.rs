//! A table at which any kind of player may sit.

use std::time::Duration;

use judgecall_engine::{Answer, Decider, Event, Game, Halt, Outcome, PlayerId, Question, Refusal, View};

use super::bots::is_automatic;
use super::child::Child;
use super::exec::Program;
use super::{Bots, Kind, hide_event};
use crate::error::{Error, Result};

/// Why a player stopped the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// A person takes back this many of their decisions.
    Undo(PlayerId, usize),
    /// A person leaves the game unfinished.
    Quit,
    /// A program died, stalled or talked nonsense.
    Failed(String),
}

/// A player outside this program. It is told only what it may know.
pub(super) trait Seat {
    /// Hears what has happened, and gets the table for the players' names.
    fn hear(&mut self, view: &View, events: &[Event]);
    fn ask(&mut self, game: &Game, question: &Question) -> Result<Answer, Stop>;
    fn refused(&mut self, why: &str);
    fn accepted(&mut self, question: &Question, answer: &Answer);
    fn finish(&mut self, outcome: Option<Outcome>);
}

/// The players of one game.
pub(crate) struct Table {
    bots: Bots,
    /// By seat. There is none where a bot sits.
    outsiders: Vec<Option<Box<dyn Seat>>>,
    stop: Option<Stop>,
}

impl Table {
    /// Seats the players, and starts the programs among them. A program must answer within `patience`.
    pub fn new(kinds: &[Kind], seed: u64, patience: Duration) -> Result<Self> {
        let outsider = |(seat, kind): (u8, &Kind)| -> Result<Option<Box<dyn Seat>>> {
            Ok(match kind {
                Kind::Random | Kind::Greedy => None,
                Kind::Human => return Err(Error::new("HUMAN")),
                Kind::Exec(command) => {
                    let child = Child::spawn(command, patience);
                    let child = child.map_err(|error| Error::new(format_args!("cannot start `{command}`: {error}")))?;
                    Some(Box::new(Program::new(child, PlayerId(seat))))
                }
            })
        };
        let outsiders = (0..).zip(kinds).map(outsider).collect::<Result<_>>()?;
        Ok(Self { bots: Bots::among(kinds, seed), outsiders, stop: None })
    }

    /// Tells the players of events, as far as each may know them. `view` is the whole table after them.
    pub fn hear(&mut self, view: &View, events: &[Event]) {
        for (seat, outsider) in (0..).map(PlayerId).zip(&mut self.outsiders) {
            if let Some(outsider) = outsider {
                outsider.hear(view, &events.iter().map(|event| hide_event(event, seat, view)).collect::<Vec<_>>());
            }
        }
    }

    /// Tells the players that there will be no more questions.
    pub fn finish(mut self, outcome: Option<Outcome>) {
        self.outsiders.iter_mut().flatten().for_each(|outsider| outsider.finish(outcome));
    }

    /// Why the game halted with [`Halt::Stopped`].
    pub fn take_stop(&mut self) -> Option<Stop> {
        self.stop.take()
    }

    fn outsider(&mut self, question: &Question) -> Option<&mut Box<dyn Seat>> {
        self.outsiders[question.player.index()].as_mut().filter(|_| !is_automatic(question))
    }
}

impl Decider for Table {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        let Some(outsider) = self.outsider(question) else { return self.bots.decide(game, question) };
        let answer = outsider.ask(game, question);
        self.bots.overhear(game, question);
        answer.map_err(|stop| {
            self.stop = Some(stop);
            Halt::Stopped
        })
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        let Some(outsider) = self.outsider(question) else { return self.bots.refused(game, question, refusal) };
        outsider.refused(&refusal.message);
        Ok(())
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.bots.accepted(game, question, answer);
        if let Some(outsider) = self.outsider(question) {
            outsider.accepted(question, answer);
        }
    }
}
