//! A log's decisions and ending in plain words.

use super::{Decision, Ending, Log, Thing};
use crate::prose::Narrator;

impl Log {
    pub fn narrator(&self) -> Narrator<'_> {
        Narrator::of_players(self.header.players.iter().map(|seat| seat.name.as_str()))
    }

    pub fn thing(&self, thing: &Thing) -> String {
        self.narrator().thing(thing)
    }

    /// One sentence with no full stop, and the card that asked in brackets.
    pub fn decision(&self, decision: &Decision) -> String {
        self.narrator().decision(decision)
    }

    /// How a game with these players ends. `None` is a game that is unfinished.
    pub fn ending_words(&self, ending: Option<&Ending>) -> String {
        match ending {
            None => "the game is unfinished".into(),
            Some(Ending::Won(winner)) => format!("{} wins", self.player(*winner)),
            Some(Ending::TeamWon(first)) => format!("{}'s team wins", self.player(*first)),
            Some(Ending::Draw) => "the game is a draw".into(),
            Some(Ending::TurnLimit(turns)) => format!("the game is given up after {turns} turns"),
            Some(Ending::ScenarioOver) => "the scenario is over".into(),
            Some(Ending::Fault { message, after: None }) => format!("a fault: {message}"),
            Some(Ending::Fault { message, after: Some(last) }) => {
                format!("a fault after {}: {message}", self.decision(last))
            }
        }
    }
}
