//! Many games between bots, on all cores, in search of faults.

mod actors;
mod hunt;
mod sweep;
mod tally;
mod usage;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use judgecall_engine::{Answer, Decider, Deck, Game, Halt, Outcome, Question, Refusal, Shortcuts, Variant};
use rayon::prelude::*;
use twox_hash::XxHash3_64;

pub(crate) use hunt::{Bag, Hunt};
pub(crate) use sweep::Sweep;
pub(crate) use tally::{Fault, Tally};

use crate::error::{Error, Result};
use crate::files::Existing;
use crate::log::{Ending, Played, Recording, Watcher};
use crate::panics;
use crate::player::{Bots, Kind};
use crate::referee::{self, Referee, TURN_LIMIT};
use crate::terminal::warn;

/// Where the decks of each game come from.
pub(crate) enum Decks {
    Fixed(Vec<Deck>),
    Random(Sweep),
}

/// What to play.
pub(crate) struct Simulation {
    variant: Variant,
    decks: Decks,
    players: Vec<Kind>,
    seed: u64,
    /// Whether to check the engine at every decision.
    pub check: bool,
    pub shortcuts: Shortcuts,
    /// The folder for the logs of faults, and whether to overwrite files in it.
    pub keep_faults: Option<(PathBuf, Existing)>,
}

impl Simulation {
    /// `players` has a kind for each seat.
    pub fn new(variant: Variant, decks: Decks, players: Vec<Kind>, seed: u64) -> Result<Self> {
        if !players.iter().all(Kind::is_bot) {
            return Err(Error::new("simulate takes only random and greedy players; use `record` for the others"));
        }
        match &decks {
            Decks::Fixed(decks) => Game::from_decks_in(variant, decks, seed)?,
            Decks::Random(sweep) => Game::from_decks_in(variant, &sweep.draw(players.len(), seed), seed)?,
        };
        Ok(Self { variant, decks, players, seed, check: false, shortcuts: Shortcuts::On, keep_faults: None })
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

    fn bots(&self, seed: u64) -> Bots {
        Bots::new(&self.players, seed).expect("`new` lets only bots sit")
    }

    fn play(&self, number: u64, tally: &mut Tally) -> Result<()> {
        let seed = self.seed_of(number);
        let decks = match &self.decks {
            Decks::Fixed(decks) => Cow::from(decks),
            Decks::Random(sweep) => sweep.draw(self.players.len(), seed).into(),
        };
        let mut table = Counted { bots: self.bots(seed), referee: Referee::new(self.check), decisions: 0 };
        let mut turns = 0;
        let finished = panics::catch(|| {
            let mut game = Game::from_decks_in(self.variant, &decks, seed)
                .map_err(|error| Halt::Exhausted(error.to_string().into()))?;
            game.set_shortcuts(self.shortcuts);
            let outcome = match self.decks {
                Decks::Fixed(_) => game.play(&mut table),
                Decks::Random(_) => game.play(&mut tally.usage.watching(&mut table)),
            };
            turns = game.turn().min(TURN_LIMIT);
            let outcome = match outcome {
                Ok(outcome) => table.referee.finish(&game).map(|()| Some(outcome))?,
                Err(_) if table.referee.out_of_turns() => None,
                Err(halt) => return Err(halt),
            };
            Ok((outcome, game.digest(seed)))
        });
        tally.games += 1;
        tally.turns += u64::from(turns);
        tally.decisions += table.decisions;
        let message = match finished {
            Ok(Ok((outcome, digest))) => {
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
            Ok(Err(halt)) => referee::describe(&halt),
            Err(panic) => panics::describe(&panic),
        };
        let log = self
            .keep_faults
            .as_ref()
            .map_or(Ok(None), |(folder, existing)| self.keep(&decks, seed, folder, *existing))?;
        if matches!(self.decks, Decks::Random(_)) {
            // A sweep can run for hours, and may be cut short.
            warn(format_args!("game {} (seed {seed}): {message}", number + 1));
        }
        // A game that ends in a fault has no state that can be trusted.
        tally.add_digest(XxHash3_64::oneshot_with_seed(seed, b"fault"));
        tally.add_fault(Fault { game: number + 1, seed, message, log, count: 1 });
        Ok(())
    }

    /// Plays a faulty game again, this time with a log. That keeps the usual loop free of any recording.
    fn keep(&self, decks: &[Deck], seed: u64, folder: &Path, existing: Existing) -> Result<Option<PathBuf>> {
        let path = folder.join(format!("fault-{seed}.ronl"));
        let kinds: Vec<_> = self.players.iter().map(|kind| kind.name().into()).collect();
        let mut recording = Recording::new(self.variant, decks, &kinds, seed)?;
        recording.write_to(&path, existing);
        recording.shortcuts = self.shortcuts;
        if self.check {
            recording.check();
        }
        if matches!(recording.play(&mut self.bots(seed))?, Played::Ended(Ending::Fault { .. })) {
            return Ok(Some(path));
        }
        warn(format_args!("{} is not kept: the recorded game did not reach the fault", path.display()));
        std::fs::remove_file(&path).map_err(|error| Error::in_file(&path, error))?;
        Ok(None)
    }
}

impl Watcher for Bots {
    fn never_at_fault(&self) -> bool {
        true
    }
}

/// The bots of one game, and what is counted as they play.
struct Counted {
    bots: Bots,
    referee: Referee,
    decisions: u64,
}

impl Decider for Counted {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.referee.question(game, question)?;
        self.bots.decide(game, question)
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        self.bots.refused(game, question, refusal)
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.decisions += u64::from(!question.ask.is_chance() && !matches!(answer, Answer::Pay(_)));
        self.referee.accepted(question, answer);
        self.bots.accepted(game, question, answer);
    }
}
