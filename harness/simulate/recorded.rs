//! The games of a simulation that have a log.

use std::path::{Path, PathBuf};

use judgecall_engine::{Answer, Decider, Deck, Game, Halt, Question};

use super::Simulation;
use crate::error::{Error, Result};
use crate::log::{Ending, Entry, Log, Recording};
use crate::player::{Kind, play_out};
use crate::terminal::warn;

impl Simulation<'_> {
    /// Plays a game with a log, which is written as it goes if there is a path.
    pub(super) fn record(&self, decks: &[Deck], seed: u64, path: Option<&Path>) -> Result<Log> {
        let mut recording = Recording::new(self.variant, decks, &Kind::names(self.players), seed)?;
        if let Some(path) = path {
            recording.write_to(path, self.existing);
        }
        recording.shortcuts = self.shortcuts;
        if self.check {
            recording.check();
        }
        play_out(&mut recording, self.players, self.seating, self.catalog)?;
        Ok(recording.into_log())
    }

    /// Writes the log of a game with a fault, if those are kept. A game that has none yet is played again.
    pub(super) fn keep_fault(&self, decks: &[Deck], seed: u64, log: Option<Log>) -> Result<Option<PathBuf>> {
        let Some(folder) = &self.keep_faults else { return Ok(None) };
        let path = folder.join(format!("fault-{seed}.ronl"));
        match log {
            Some(log) => log.write(&path, self.existing)?,
            None if matches!(self.record(decks, seed, Some(&path))?.ending, Some(Ending::Fault { .. })) => {}
            None => {
                warn(format_args!("{} is not kept: the recorded game did not reach the fault", path.display()));
                return std::fs::remove_file(&path).map(|()| None).map_err(|error| Error::in_file(&path, error));
            }
        }
        Ok(Some(path))
    }
}

/// Gives the answers of a log, and then stops.
pub(super) struct Recorded<'a>(std::slice::Iter<'a, Entry>);

impl<'a> Recorded<'a> {
    pub fn of(log: &'a Log) -> Self {
        Self(log.entries.iter())
    }
}

impl Decider for Recorded<'_> {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        self.0.find_map(|entry| entry.decision.as_ref()).map(|decision| decision.answer.answer()).ok_or(Halt::Stopped)
    }
}
