//! A recorded game at a table where any kind of player may sit.

use std::time::Duration;

use judgecall_engine::{
    Action, Answer, Decider, Event, Game, Halt, Outcome, PlayerId, Question, Refusal, View, Viewer,
};

use super::bots::is_automatic;
use super::exec::Program;
use super::human::Person;
use super::{Bots, Kind};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::log::{Ending, Entry, Header, Played, Recording, Watcher, Witness};
use crate::program::seconds;
use crate::terminal::warn;

/// The options of every command that seats players.
#[derive(clap::Args)]
pub(crate) struct SeatArgs {
    /// How long an exec player may take over one answer
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    bot_timeout: Duration,
}

/// Why a player stopped the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// A person takes back their last decision.
    Undo(PlayerId),
    /// A person leaves the game unfinished.
    Quit,
    /// A program died, stalled or talked nonsense.
    Failed(String),
}

/// A player outside this program. It passes on only what its player may know.
pub(super) trait Seat {
    /// Hears what its player has seen happen.
    fn hear(&mut self, events: Vec<Event>);
    fn ask(&mut self, game: &Game, question: &Question, viewer: &mut Viewer) -> Result<Answer, Stop>;
    fn refused(&mut self, why: &str);
    fn accepted(&mut self, _question: &Question, _answer: &Answer) {}
    /// Whether the last answer is one that an undo should go back to.
    fn deliberated(&self) -> bool {
        false
    }
    fn finish(&mut self, outcome: Option<Outcome>);
}

/// Plays a game to its end or, if a person leaves it unfinished, to `None`. A program that fails is an error.
pub(crate) fn play_out(
    game: &mut Recording,
    kinds: &[Kind],
    args: &SeatArgs,
    catalog: &Catalog,
) -> Result<Option<Ending>> {
    let mut table = Table::new(kinds, game.header(), args.bot_timeout, catalog)?;
    let ending = table.play(game);
    let outcome = match ending {
        Ok(Some(Ending::Won(winner))) => Some(Outcome::Won(winner)),
        Ok(Some(Ending::TeamWon(first))) => Some(Outcome::TeamWon(first)),
        Ok(Some(Ending::Draw)) => Some(Outcome::Draw),
        _ => None,
    };
    table.outsiders.iter_mut().flatten().for_each(|outsider| outsider.finish(outcome));
    ending
}

struct Table<'a> {
    bots: Bots,
    /// By seat. There is none where a bot sits.
    outsiders: Vec<Option<Box<dyn Seat + 'a>>>,
    /// By seat.
    witnesses: Vec<Witness>,
    /// The outsiders who have yet to give an answer.
    unheard: Vec<PlayerId>,
    stop: Option<Stop>,
    /// The number of the entry that the next answer begins.
    next_entry: usize,
    /// The entries that people can go back to, and whose each is.
    marks: Vec<(usize, PlayerId)>,
    /// Whether the last refusal was given to a bot.
    bot_refused: bool,
}

impl<'a> Table<'a> {
    fn new(kinds: &[Kind], header: &Header, patience: Duration, catalog: &'a Catalog) -> Result<Self> {
        let outsider = |(seat, kind): (u8, &Kind)| -> Result<Option<Box<dyn Seat + 'a>>> {
            Ok(match kind {
                Kind::Random | Kind::Greedy => None,
                Kind::Human => Some(Box::new(Person::new(PlayerId(seat), header, catalog))),
                Kind::Exec(command) => {
                    let program = Program::start(command, patience, PlayerId(seat));
                    Some(Box::new(
                        program.map_err(|error| Error::new(format_args!("cannot start `{command}`: {error}")))?,
                    ))
                }
            })
        };
        let outsiders: Vec<_> = (0..).zip(kinds).map(outsider).collect::<Result<_>>()?;
        let unheard =
            (0..).zip(&outsiders).filter(|(_, seat)| seat.is_some()).map(|(seat, _)| PlayerId(seat)).collect();
        let bots = Bots::among(kinds, header.seed);
        let witnesses = (0..).zip(kinds).map(|(seat, _)| Witness::new(header, PlayerId(seat))).collect();
        Ok(Self {
            bots,
            outsiders,
            witnesses,
            unheard,
            stop: None,
            next_entry: 0,
            marks: Vec::new(),
            bot_refused: true,
        })
    }

    fn play(&mut self, game: &mut Recording) -> Result<Option<Ending>> {
        loop {
            self.next_entry = game.log().entries.len();
            self.marks.retain(|(entry, _)| *entry < self.next_entry);
            self.bots.forget();
            match (game.play(self)?, self.stop.take()) {
                (Played::Ended(ending), _) => return Ok(Some(ending)),
                (Played::Refused(_), _) => {}
                (Played::Stopped, Some(Stop::Undo(player))) => self.undo(game, player)?,
                (Played::Stopped, Some(Stop::Failed(cause))) => {
                    let advice = game.path().map(|log| {
                        format!(
                            "\nThe game so far is kept: `judgecall play --resume {} --players …` goes on",
                            log.display()
                        )
                    });
                    return Err(Error::new(cause + &advice.unwrap_or_default()));
                }
                (Played::Stopped, _) => return Ok(None),
            }
        }
    }

    /// Before the point where a game was resumed, the log does not tell which passes were typed, so they are skipped.
    fn undo(&self, game: &mut Recording, player: PlayerId) -> Result<()> {
        match self.marks.iter().rfind(|(entry, by)| *by == player && *entry < self.next_entry) {
            Some((entry, _)) => game.cut_before(*entry)?,
            None if game.undo(player)? => {}
            None => warn("there is nothing to undo"),
        }
        Ok(())
    }
}

impl Watcher for Table<'_> {
    fn saw(&mut self, entry: &Entry, view: &View) {
        self.next_entry = entry.n + 1;
        for (outsider, witness) in self.outsiders.iter_mut().zip(&mut self.witnesses) {
            outsider.iter_mut().for_each(|outsider| outsider.hear(witness.events(entry, view)));
        }
    }

    fn have_begun(&self) -> bool {
        self.unheard.is_empty()
    }

    fn never_at_fault(&self) -> bool {
        self.bot_refused
    }
}

impl Decider for Table<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        let seat = game.decider(question.player);
        let outsider = self.outsiders[seat.index()].as_mut().filter(|_| !is_automatic(question));
        let Some(outsider) = outsider else { return self.bots.decide(game, question) };
        let viewer = &mut self.witnesses[seat.index()].viewer;
        let mut answer = outsider.ask(game, question, viewer);
        // 723.6.
        while seat != question.player && answer == Ok(Answer::Act(Action::Concede)) {
            outsider.refused("a player cannot be made to concede by the player who controls them");
            answer = outsider.ask(game, question, viewer);
        }
        if answer.is_ok() && outsider.deliberated() {
            self.marks.push((self.next_entry, seat));
        }
        answer.map_err(|stop| {
            self.stop = Some(stop);
            Halt::Stopped
        })
    }

    /// An outsider is asked again. If it is their automatic payment that fails, the whole action is taken back.
    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        let outsider = self.outsiders[game.decider(question.player).index()].as_mut();
        self.bot_refused = outsider.is_none();
        let Some(outsider) = outsider else { return self.bots.refused(game, question, refusal) };
        outsider.refused(&refusal.message);
        if is_automatic(question) { Err(Halt::Refused(refusal)) } else { Ok(()) }
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.bots.accepted(game, question, answer);
        let decider = game.decider(question.player);
        if let Some(outsider) = &mut self.outsiders[decider.index()] {
            outsider.accepted(question, answer);
            self.unheard.retain(|seat| *seat != decider || is_automatic(question) || question.forced.is_some());
        }
    }
}
