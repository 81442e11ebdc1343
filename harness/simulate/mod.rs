//! Many games between bots, on all cores, in search of faults.

mod actors;
mod hunt;
mod recorded;
mod sweep;
mod tally;
mod usage;

use std::borrow::Cow;
use std::path::PathBuf;

use judgecall_engine::{Answer, Decider, Deck, Game, Halt, Outcome, Question, Refusal, Shortcuts, Variant};
use rayon::prelude::*;
use twox_hash::XxHash3_64;

pub(crate) use hunt::{Bag, Hunt};
pub(crate) use sweep::{CROWD_LIMIT, Sweep};
pub(crate) use tally::{Fault, Tally};

use self::recorded::Recorded;
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::Ending;
use crate::panics;
use crate::player::{Bots, Kind, SeatArgs};
use crate::referee::{self, Referee, TURN_LIMIT};
use crate::terminal::warn;

/// Where the decks of each game come from.
pub(crate) enum Decks {
    Fixed(Vec<Deck>),
    Random(Sweep),
}

impl Decks {
    /// Those of the game with this seed.
    pub fn of_game(&self, seats: usize, seed: u64) -> Cow<'_, [Deck]> {
        match self {
            Self::Fixed(decks) => decks.into(),
            Self::Random(sweep) => sweep.draw(seats, seed).into(),
        }
    }
}

/// What to play.
pub(crate) struct Simulation<'a> {
    pub variant: Variant,
    pub decks: &'a Decks,
    /// A kind for each seat.
    pub players: &'a [Kind],
    pub seating: &'a SeatArgs,
    pub catalog: &'a Catalog,
    pub seed: u64,
    /// Whether to check the engine at every decision.
    pub check: bool,
    pub shortcuts: Shortcuts,
    /// The folder for the logs of faults.
    pub keep_faults: Option<PathBuf>,
    /// The folder for the logs of all games.
    pub keep_logs: Option<PathBuf>,
    /// What becomes of the files in those.
    pub existing: Existing,
}

/// How a game without a fault came out, unless it was given up, and its digest.
type Finish = (Option<Outcome>, u64);

impl Simulation<'_> {
    /// Fails if no game could be played.
    pub fn validate(&self) -> Result<()> {
        if self.players.contains(&Kind::Human) {
            return Err(Error::new("simulate seats no person; use `play` or `record`"));
        }
        Game::from_decks_in(self.variant, &self.decks.of_game(self.players.len(), self.seed), self.seed)?;
        Ok(())
    }

    /// Plays the games with these numbers, and calls `played` after each.
    pub fn run(&self, numbers: impl ParallelIterator<Item = u64>, played: impl Fn() + Sync) -> Result<Tally> {
        let empty = || Tally::new(self.players.len());
        let play = |mut tally: Tally, number| {
            self.play(number, &mut tally)?;
            played();
            Ok(tally)
        };
        numbers.try_fold(empty, play).try_reduce(empty, |one, other| Ok(one.merge(other)))
    }

    /// The first game has the run's seed. The step is odd and large, so runs with nearby seeds share no game.
    fn seed_of(&self, number: u64) -> u64 {
        self.seed.wrapping_add(number.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    /// A game that needs a log, as one with another program does, is recorded first and then counted from its log. That
    /// keeps the usual loop free of any recording.
    fn play(&self, number: u64, tally: &mut Tally) -> Result<()> {
        let seed = self.seed_of(number);
        let decks = self.decks.of_game(self.players.len(), seed);
        let in_game = |error| Error::new(format_args!("game {} (seed {seed}): {error}", number + 1));
        let (finish, log) = match Bots::new(self.players, seed).filter(|_| self.keep_logs.is_none()) {
            Some(bots) => (self.count(&decks, seed, Counted::new(bots, Referee::new(self.check)), tally), None),
            None => {
                let path = self.keep_logs.as_ref().map(|folder| folder.join(format!("game-{seed}.ronl")));
                let log = self.record(&decks, seed, path.as_deref()).map_err(in_game)?;
                let finish = self.count(&decks, seed, Counted::new(Recorded::of(&log), Referee::default()), tally);
                match &log.ending {
                    Some(Ending::Fault { message, .. }) => (Err(message.clone()), Some((log, path))),
                    _ => (finish, None),
                }
            }
        };
        tally.games += 1;
        let message = match finish {
            Ok((outcome, digest)) => {
                match outcome {
                    Some(Outcome::Won(winner)) => tally.wins[winner.index()] += 1,
                    Some(Outcome::TeamWon(first)) => {
                        tally.wins[first.index()..][..self.players.len() / 2].iter_mut().for_each(|wins| *wins += 1)
                    }
                    _ => tally.draws += 1,
                }
                tally.turn_limit += u64::from(outcome.is_none());
                tally.add_digest(digest);
                return Ok(());
            }
            Err(message) => message,
        };
        let (log, path) = log.unzip();
        let log = self.keep_fault(&decks, seed, log)?.or(path.flatten());
        if matches!(self.decks, Decks::Random(_)) {
            // A sweep can run for hours, and may be cut short.
            warn(in_game(Error::new(&message)));
        }
        // A game that ends in a fault has no state that can be trusted.
        tally.add_digest(XxHash3_64::oneshot_with_seed(seed, b"fault"));
        tally.add_fault(Fault { game: number + 1, seed, message, log, count: 1 });
        Ok(())
    }

    /// Plays a game, and adds its turns, decisions and cards to the tally. The error is its fault.
    fn count(
        &self,
        decks: &[Deck],
        seed: u64,
        mut table: Counted<impl Decider>,
        tally: &mut Tally,
    ) -> Result<Finish, String> {
        let mut turns = 0;
        let finished = panics::catch(|| {
            let mut game = Game::from_decks_in(self.variant, decks, seed)
                .map_err(|error| Halt::Exhausted(error.to_string().into()))?;
            game.set_shortcuts(self.shortcuts);
            let outcome = match self.decks {
                Decks::Fixed(_) => game.play(&mut table),
                Decks::Random(_) => game.play(&mut tally.usage.watching(&mut table)),
            };
            turns = game.turn().min(TURN_LIMIT);
            let outcome = match outcome {
                Ok(outcome) => table.referee.finish(&game).map(|()| Some(outcome))?,
                // At the limit on turns, on permanents or on the size of its log.
                Err(Halt::Stopped) => None,
                Err(halt) => return Err(halt),
            };
            Ok((outcome, game.digest(seed)))
        });
        tally.turns += u64::from(turns);
        tally.decisions += table.decisions;
        finished.map_err(|panic| panics::describe(&panic))?.map_err(|halt| referee::describe(&halt))
    }
}

/// The players of one game, and what is counted as they play.
struct Counted<P> {
    players: P,
    referee: Referee,
    decisions: u64,
}

impl<P> Counted<P> {
    fn new(players: P, referee: Referee) -> Self {
        Self { players, referee, decisions: 0 }
    }
}

impl<P: Decider> Decider for Counted<P> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.referee.question(game, question)?;
        self.players.decide(game, question)
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        self.players.refused(game, question, refusal)
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.decisions += u64::from(!question.ask.is_chance() && !matches!(answer, Answer::Pay(_)));
        self.referee.accepted(question, answer);
        self.players.accepted(game, question, answer);
    }
}
