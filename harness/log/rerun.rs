//! Bringing a log's fault about again, where its answers alone do not.

use judgecall_engine::{Answer, Decider, Game, Halt, Question, Refusal, View};

use super::Log;
use super::dialect::Dialect;
use super::line::{Ending, Entry};
use super::replay::{Cause, Divergence, Follower};
use super::scribe::{AfterPause, Scribe, Source};
use super::start::Start;
use crate::player::{Bots, Kind};
use crate::referee::Referee;

impl Log {
    /// The log's fault, if it happens again in any way that the game may have been played. A log does not say whether
    /// the checks were on, and they can find a fault that play does not, or find it sooner. Nor does it hold what its
    /// bots tried in their heads, or that they left a payment to the game.
    pub(super) fn rerun_fault(&self, dialect: Dialect, game: &Game) -> Option<Divergence> {
        if !matches!((&self.header.start, &self.ending), (Start::Decks(_), Some(Ending::Fault { .. }))) {
            return None;
        }
        let kinds: Option<Vec<Kind>> = self.header.players.iter().map(|seat| seat.kind.parse().ok()).collect();
        let bots = kinds.and_then(|kinds| Bots::new(&kinds, self.header.seed));
        let with_bots = bots.iter().flat_map(|bots| [false, true].map(|checks| (checks, Some(bots.clone()))));
        [(true, None)].into_iter().chain(with_bots).find_map(|(checks, bots)| {
            let mut rerun = Rerun { follower: Follower::new(self), entries: self.entries.len(), bots };
            let played = Scribe::new(&self.header, dialect, Referee::new(checks), &mut rerun).play(game);
            rerun.follower.conclude(&played);
            rerun.follower.divergence.filter(|divergence| matches!(divergence.cause, Cause::SameFault(_)))
        })
    }
}

/// Follows a log, with the answers of its bots if there are any.
struct Rerun<'a> {
    follower: Follower<'a>,
    entries: usize,
    bots: Option<Bots>,
}

impl Source for Rerun<'_> {
    fn entry(&mut self, game: &Game, entry: Entry, view: &View) -> Result<(), Halt> {
        if entry.n >= self.entries { Err(Halt::Stopped) } else { self.follower.entry(game, entry, view) }
    }

    fn answer(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        match &mut self.bots {
            Some(bots) => bots.decide(game, question),
            None => self.follower.answer(game, question),
        }
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        match &mut self.bots {
            Some(bots) => bots.refused(game, question, refusal),
            None => Err(Halt::Refused(refusal)),
        }
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.bots.iter_mut().for_each(|bots| bots.accepted(game, question, answer));
    }

    fn stops_at(&mut self, _: &Question, _: u32) -> bool {
        false
    }

    fn pause(&mut self, _: u32) -> Option<AfterPause> {
        None
    }
}
