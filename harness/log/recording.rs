//! Recording a game that players are playing, with resuming and undo.

use std::path::Path;

use judgecall_engine::{
    Answer, Card, Decider, Deck, Game, Halt, PlayerId, Question, Refusal, Shortcuts, Variant, View,
};

use super::dialect::Dialect;
use super::line::{Ending, Entry, Header};
use super::replay::Follower;
use super::scribe::{AfterPause, Played, Scribe, Source};
use super::write::{LogFile, Unwritten};
use super::{Choice, Decision, Log};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::referee::Referee;
use crate::terminal::warn;

/// The players of a recorded game. They are never asked a forced question.
pub(crate) trait Watcher: Decider {
    /// Hears of each new entry, and the table after it. That is just before the next question or the end.
    fn saw(&mut self, _entry: &Entry, _view: &View) {}

    /// Whether every player has shown that they can play.
    fn have_begun(&self) -> bool {
        true
    }

    /// Whether these players give up only when the engine has misled them, so that a refusal is a fault.
    fn never_at_fault(&self) -> bool {
        false
    }
}

/// A game and its log.
pub(crate) struct Recording {
    log: Log,
    cards: Vec<Card>,
    pub(super) file: Option<LogFile>,
    checks: bool,
    pub shortcuts: Shortcuts,
    pub(super) dialect: Dialect,
}

impl Recording {
    /// A game that is about to start. `kinds` says who sits in each seat.
    pub fn new(variant: Variant, decks: &[Deck], kinds: &[String], seed: u64) -> Result<Self> {
        let (header, cards) = Header::of_decks(variant, decks, kinds, seed);
        let log = Log { header, entries: Vec::new(), ending: None, damage: None, torn: false };
        Ok(Self {
            dialect: Dialect::of(log.header.format),
            log,
            cards,
            file: None,
            checks: false,
            shortcuts: Shortcuts::On,
        })
    }

    /// Writes a new game to a file as it goes.
    pub fn write_to(&mut self, path: &Path, existing: Existing) {
        self.file = Some(LogFile::new(path, existing));
    }

    /// Makes the checks of `simulate --check` at each decision.
    pub fn check(&mut self) {
        self.checks = true;
    }

    /// Goes on with an unfinished game, in the same file.
    pub fn resume(path: &Path, catalog: &Catalog) -> Result<Self> {
        let log = Log::read(path)?;
        let refuse = |cause: String| Error::in_file(path, format_args!("the game cannot be resumed: {cause}"));
        if let Some(damage) = &log.damage {
            return Err(refuse(damage.to_string()));
        }
        if log.is_imported() {
            return Err(refuse("it was played on Arena; `extract` cuts a scenario out of it".into()));
        }
        if log.ending.is_some() {
            return Err(refuse("it is over; --at N branches from an earlier entry".into()));
        }
        let last = log.last();
        let mut game = Self::branch(log, last, catalog).map_err(refuse)?;
        // Writing it afresh drops a torn line, and undoes whatever an editor did to the encoding.
        game.copy_to(path, Existing::Replace)?;
        Ok(game)
    }

    /// A game that is the log's up to entry `n`, and has no file.
    pub fn branch(mut log: Log, n: usize, catalog: &Catalog) -> Result<Self, String> {
        if let Some(damage) = log.damage.take().filter(|damage| damage.entry <= n) {
            return Err(damage.to_string());
        }
        log.entries.truncate(log.require_entry(n)? + 1);
        log.ending = None;
        let cards = log.header.find_cards(catalog)?;
        if let Some(divergence) = log.replay(&cards, Shortcuts::On)? {
            return Err(format!("it plays otherwise today from entry {}; `replay` says how", divergence.entry));
        }
        let dialect = Dialect::of(log.header.format);
        Ok(Self { dialect, log, cards, file: None, checks: false, shortcuts: Shortcuts::On })
    }

    /// Says who plays a branch from here on, and what decides its chance.
    pub fn reseat(&mut self, kinds: Vec<String>, seed: u64) {
        self.log.header.players.iter_mut().zip(kinds).for_each(|(seat, kind)| seat.kind = kind);
        self.log.header.seed = seed;
    }

    /// Writes the game so far to a file, and the rest as it goes.
    pub fn copy_to(&mut self, path: &Path, existing: Existing) -> Result<()> {
        self.file.insert(LogFile::new(path, existing)).replace(&self.log)
    }

    pub fn into_log(self) -> Log {
        self.log
    }

    pub fn header(&self) -> &Header {
        &self.log.header
    }

    /// The log so far. It has its opening once [`Recording::play`] has been called.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// The file that it is written to.
    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().and_then(LogFile::path)
    }

    /// Plays what the log holds, and then asks the players. Unless the game has ended, it can be called again. After
    /// a refusal, that goes on from the last priority.
    pub fn play(&mut self, players: &mut dyn Watcher) -> Result<Played> {
        let Self { log, cards, file, checks, shortcuts, dialect } = self;
        let game = log.header.game(cards, *shortcuts).map_err(Error::new)?;
        let follower = Follower::new(log);
        let mut live = Live { log, follower, players, file, new: Vec::new(), failure: None };
        let mut played = Scribe::new(&log.header, *dialect, Referee::new(*checks), &mut live).play(&game);
        let passed_limit = match live.failure {
            Some(Unwritten::Failed(failure)) => return Err(failure),
            Some(Unwritten::Full(passed)) => Some(passed),
            None => None,
        };
        if let Some(divergence) = live.follower.divergence {
            return Err(Error::new(format_args!("the engine does not repeat entry {} of this game", divergence.entry)));
        }
        if let Played::Refused(rejected) = &played
            && live.players.never_at_fault()
        {
            played = Played::Ended(rejected.fault());
        }
        let mut new = live.new;
        log.entries.append(&mut new);
        if let Some(passed) = passed_limit {
            warn(format_args!("the game is given up, since its log would have {passed}"));
            played = Played::Ended(Ending::TurnLimit(log.turns()));
        }
        match &played {
            Played::Ended(ending) => {
                file.as_mut().map_or(Ok(()), |file| file.end(log.last(), ending))?;
                log.ending = Some(ending.clone());
            }
            Played::Refused(rejected) => self.cut_before(rejected.from)?,
            Played::Stopped => {}
        }
        Ok(played)
    }

    /// Cuts the log back to just before the player's last decision other than a pass, chance or a payment. It tells
    /// whether there was one.
    pub fn undo(&mut self, player: PlayerId) -> Result<bool> {
        let own = |made: &Decision| made.by == player && !made.asked.is_automatic() && made.answer != Choice::Pass;
        let last = self.log.entries.iter().rposition(|entry| entry.decision.as_ref().is_some_and(own));
        last.map_or(Ok(false), |n| self.cut_before(n).map(|()| true))
    }

    /// Drops entry `n` and all after it.
    pub fn cut_before(&mut self, n: usize) -> Result<()> {
        self.log.entries.truncate(n.max(1));
        self.log.ending = None;
        self.file.as_mut().map_or(Ok(()), |file| file.replace(&self.log))
    }
}

/// Follows the log to its end, and then asks the players and writes down what happens.
struct Live<'a> {
    log: &'a Log,
    follower: Follower<'a>,
    players: &'a mut dyn Watcher,
    file: &'a mut Option<LogFile>,
    new: Vec<Entry>,
    failure: Option<Unwritten>,
}

impl Live<'_> {
    fn is_following(&self) -> bool {
        self.follower.done < self.log.entries.len()
    }
}

impl Source for Live<'_> {
    fn entry(&mut self, game: &Game, entry: Entry, view: &View) -> Result<(), Halt> {
        if self.is_following() {
            return self.follower.entry(game, entry, view);
        }
        let write = |file: &mut LogFile| {
            file.entry(&self.log.header, &entry)?;
            if self.players.have_begun() { file.begin().map_err(Unwritten::Failed) } else { Ok(()) }
        };
        if let Some(Err(failure)) = self.file.as_mut().map(write) {
            self.failure = Some(failure);
            return Err(Halt::Stopped);
        }
        self.players.saw(&entry, view);
        self.new.push(entry);
        Ok(())
    }

    fn answer(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        match &question.forced {
            _ if self.is_following() => self.follower.answer(game, question),
            Some(forced) => Ok(forced.clone()),
            None => self.players.decide(game, question),
        }
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        if self.is_following() { Err(Halt::Refused(refusal)) } else { self.players.refused(game, question, refusal) }
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        if !self.is_following() {
            self.players.accepted(game, question, answer);
        }
    }

    fn stops_at(&mut self, question: &Question, skipped: u32) -> bool {
        self.follower.stops_at(question, skipped)
    }

    fn pause(&mut self, passes: u32) -> Option<AfterPause> {
        self.follower.pause(passes)
    }
}
