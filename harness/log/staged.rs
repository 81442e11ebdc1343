//! The log of a scenario, made by playing again what the scenario did.

use std::collections::VecDeque;

use judgecall_engine::{Action, Answer, Card, Game, Halt, PlayerId, Question, View};

use super::dialect::Dialect;
use super::scribe::{AfterPause, Played, Scribe, Source};
use super::{Entry, Header, Log, Origin};
use crate::own_engine::{self, OwnEngine};
use crate::referee::Referee;
use crate::scenario::{CardSource, Move, Run, Script};

impl Log {
    /// The log of the moves that a scenario made, whether or not it passed. The run must have kept its moves.
    pub fn of_scenario(title: &str, script: &Script, run: &Run, engine: &OwnEngine) -> Result<Self, String> {
        let log = Self::of_moves(title, script, &mut run.moves.iter(), engine)?;
        log.ending.is_some().then_some(log).ok_or_else(|| "the scenario does not play the same way twice".into())
    }

    /// The same, going on into the move at which the scenario failed. Such a log is unfinished.
    pub fn up_to_failure(title: &str, script: &Script, run: &Run, engine: &OwnEngine) -> Result<Self, String> {
        Self::of_moves(title, script, &mut run.moves.iter().chain(&run.unfinished), engine)
    }

    fn of_moves(
        title: &str,
        script: &Script,
        moves: &mut dyn Iterator<Item = &Move>,
        engine: &OwnEngine,
    ) -> Result<Self, String> {
        let position = &script.position;
        let listed = engine.catalog.cards_of(position).map_err(|error| error.to_string())?;
        let origin = |card: Card| match position.cards.iter().zip(&listed).find(|(_, listed)| **listed == card) {
            Some((CardSource::Token(description), _)) => (description.clone(), Origin::Token),
            Some((CardSource::MadeUp(text), _)) => (card.name().to_owned(), Origin::Own(text.clone())),
            Some((CardSource::Named(_) | CardSource::Filler, _)) | None => (card.name().to_owned(), Origin::Data),
        };
        let (header, cards) = Header::of_position(title, &own_engine::setup(position, &listed), &origin);
        let mut tape = Tape { answers: VecDeque::new(), entries: Vec::new() };
        for made in moves {
            tape.answers.extend(made.action.iter().map(|(by, action)| (*by, Answer::Act(action.clone()))));
            tape.answers.extend(made.answers.iter().map(|(question, answer)| (question.player, answer.clone())));
        }
        let scribe = Scribe::new(&header, Dialect::of(header.format), Referee::default(), &mut tape);
        let played = scribe.play(&header.game(&cards, engine.shortcuts)?);
        let ending = if let Played::Ended(ending) = played { Some(ending) } else { None };
        Ok(Self { header, entries: tape.entries, ending, damage: None, torn: false })
    }
}

/// Every answer of a scenario, forced ones and passes included.
struct Tape {
    answers: VecDeque<(PlayerId, Answer)>,
    entries: Vec<Entry>,
}

impl Source for Tape {
    fn entry(&mut self, _: &Game, entry: Entry, _: &View) -> Result<(), Halt> {
        self.entries.push(entry);
        Ok(())
    }

    fn answer(&mut self, _: &Game, question: &Question) -> Result<Answer, Halt> {
        self.answers.pop_front().filter(|(by, _)| *by == question.player).map(|(_, answer)| answer).ok_or(Halt::Stopped)
    }

    /// A script can do what is not listed, such as tap for mana, or take another of several equal objects. Its first
    /// answer is always stored, so that the opening is the position as it was set up.
    fn stops_at(&mut self, question: &Question, _: u32) -> bool {
        let is_forced = |(_, answer): &mut (PlayerId, Answer)| Some(&*answer) == question.forced.as_ref();
        self.entries.is_empty() || self.answers.pop_front_if(is_forced).is_none()
    }

    fn pause(&mut self, _: u32) -> Option<AfterPause> {
        let concession = self.answers.pop_front_if(|(_, answer)| *answer == Answer::Act(Action::Concede));
        concession
            .map(|(by, _)| AfterPause::Concede(by))
            .or(self.answers.is_empty().then_some(AfterPause::ScenarioOver))
    }
}
