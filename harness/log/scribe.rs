//! Plays a game and cuts it into entries. Recording, replaying and resuming differ only in their [`Source`].

use std::mem;

use judgecall_engine::{
    Action, Answer, Decider, Entity, Event, Game, Halt, Journal, Name, PlayerId, Question, Refusal, Seen, View, Zone,
};

use super::dialect::Dialect;
use super::line::{Ending, Entry, Header};
use super::start::Start;
use super::table::Table;
use super::{Asked, Choice, Decision};
use crate::panics;
use crate::referee::{self, Referee, TURN_LIMIT};

/// Where the answers come from, and where the entries go.
pub(super) trait Source {
    /// Takes an entry that is complete, and the table after it.
    fn entry(&mut self, game: &Game, entry: Entry, view: &View) -> Result<(), Halt>;

    /// Gives the answer that begins the next entry.
    fn answer(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt>;

    /// As [`Decider::refused`].
    fn refused(&mut self, _game: &Game, _question: &Question, refusal: Refusal) -> Result<(), Halt> {
        Err(Halt::Refused(refusal))
    }

    /// As [`Decider::accepted`].
    fn accepted(&mut self, _game: &Game, _question: &Question, _answer: &Answer) {}

    /// Hears that a player has priority, forced to pass or not.
    fn before_action(&mut self, _game: &Game) -> Result<(), Halt> {
        Ok(())
    }

    /// Hears the same, with the events of the open entry so far.
    fn at_priority(&mut self, _game: &Game, _events: &[Event]) {}

    /// In a scenario: whether the entry ends at this forced question, after `skipped` others of its kind.
    fn stops_at(&mut self, question: &Question, skipped: u32) -> bool;

    /// In a scenario: whether the entry ends before the next action, after so many forced passes, and what comes next.
    fn pause(&mut self, passes: u32) -> Option<AfterPause>;
}

pub(super) enum AfterPause {
    GoOn,
    /// This needs no priority, so no question leads to it.
    Concede(PlayerId),
    ScenarioOver,
}

/// How a game came to rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Played {
    Ended(Ending),
    /// Whoever was answering stopped.
    Stopped,
    /// Whoever was answering gave up after a refusal.
    Refused(Box<Rejected>),
}

/// An action that came to nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rejected {
    pub refusal: Refusal,
    /// The first entry that belongs to the action.
    pub(super) from: usize,
    /// The last answer given, which has no entry.
    answer: Option<Decision>,
}

impl Rejected {
    /// The fault that this is, when the players cannot be to blame.
    pub(super) fn fault(&self) -> Ending {
        Ending::Fault { message: referee::describe(&Halt::Refused(self.refusal.clone())), after: self.answer.clone() }
    }
}

pub(super) struct Scribe<'a> {
    source: &'a mut dyn Source,
    dialect: Dialect,
    referee: Referee,
    in_scenario: bool,
    table: Table,
    seen: Seen,
    /// The number of the entry that is open, or else of the next.
    n: usize,
    open: bool,
    /// The number of the first entry that begins within the current action.
    action_from: usize,
    /// The open entry's decision, or else an answer that the game has not yet accepted.
    decision: Option<Decision>,
    events: Vec<Event>,
    /// How much of the game's journal is in `events` or in earlier entries.
    copied: usize,
    /// The forced questions that have gone by in the open entry.
    skipped: Vec<Asked>,
}

impl<'a> Scribe<'a> {
    pub fn new(header: &Header, dialect: Dialect, referee: Referee, source: &'a mut dyn Source) -> Self {
        Self {
            source,
            dialect,
            referee,
            in_scenario: matches!(header.start, Start::Position(_)),
            table: Table::default(),
            seen: Seen::default(),
            n: 0,
            open: true,
            action_from: 1,
            decision: None,
            events: Vec::new(),
            copied: 0,
            skipped: Vec::new(),
        }
    }

    /// Plays a game that has not started. A panic is a fault.
    pub fn play(mut self, unstarted: &Game) -> Played {
        let mut game = unstarted.clone();
        game.set_journal(Journal::Events);
        let message = match panics::catch(|| self.play_on(&mut game)) {
            Ok(Ok(ending)) => return Played::Ended(ending),
            Ok(Err(Halt::Stopped)) if self.referee.out_of_turns() => {
                return Played::Ended(Ending::TurnLimit(TURN_LIMIT));
            }
            Ok(Err(Halt::Stopped)) => return Played::Stopped,
            Ok(Err(Halt::Refused(refusal))) => {
                return Played::Refused(Box::new(Rejected { refusal, from: self.action_from, answer: self.decision }));
            }
            Ok(Err(halt)) => referee::describe(&halt),
            Err(panic) => panics::describe(&panic),
        };
        if self.n == 0 && self.close(unstarted, None).is_err() {
            return Played::Stopped;
        }
        Played::Ended(Ending::Fault { message, after: self.decision })
    }

    fn play_on(&mut self, game: &mut Game) -> Result<Ending, Halt> {
        game.start(self)?;
        loop {
            self.copy_events(game);
            if self.copied > 0 {
                game.take_journal();
                self.copied = 0;
            }
            if let Some(outcome) = game.outcome() {
                self.referee.finish(game)?;
                self.close(game, None)?;
                return Ok(outcome.into());
            }
            self.source.before_action(game)?;
            self.source.at_priority(game, &self.events);
            self.action_from = self.n + usize::from(self.open);
            let passes = self.skipped(Asked::Priority);
            let pause = if self.in_scenario { self.source.pause(passes) } else { None };
            if pause.is_some() {
                self.close(game, Some((Asked::Priority, passes)))?;
            }
            match pause {
                Some(AfterPause::ScenarioOver) => return Ok(Ending::ScenarioOver),
                Some(AfterPause::Concede(by)) => {
                    let (asked, answer, words) = (Asked::Priority, Choice::Concede, String::new());
                    (self.decision, self.open) = (Some(Decision { by, asked, about: None, answer, words }), true);
                    game.act(by, &Action::Concede, self)?;
                }
                Some(AfterPause::GoOn) | None => game.step(self)?,
            }
        }
    }

    fn skipped(&self, kind: Asked) -> u32 {
        self.skipped.iter().filter(|asked| **asked == kind).count() as u32
    }

    fn copy_events(&mut self, game: &Game) {
        let new = game.journal().get(self.copied..).unwrap_or_default();
        self.events.extend(new.iter().filter_map(|noted| self.dialect.event(&noted.event)));
        self.copied = game.journal().len();
    }

    /// Completes the open entry, if there is one, with the game as it stands.
    fn close(&mut self, game: &Game, until: Option<(Asked, u32)>) -> Result<(), Halt> {
        if !self.open {
            return Ok(());
        }
        self.copy_events(game);
        let is_there = |id| game.zone_of(id).is_some_and(|zone| zone != Zone::Library);
        let (change, hash) = self.table.catch_up(self.dialect, game.view_since(&mut self.seen), is_there);
        debug_assert_eq!(self.table.view(), &self.dialect.view(game.view()), "a change went unseen");
        let (decision, events) = (self.decision.take(), mem::take(&mut self.events));
        let entry = Entry { n: self.n, decision, events, until, gap: None, lingers: false, change, hash };
        (self.n, self.open) = (self.n + 1, false);
        self.skipped.clear();
        self.source.entry(game, entry, self.table.view())
    }
}

/// What a decision calls the things of a game.
pub(super) fn names_in(game: &Game) -> impl Fn(Entity) -> Name {
    |entity| match entity {
        Entity::Object(id) => game.name_of(id).into(),
        Entity::Ability(id) => game.ability(id).and_then(|it| it.source).map(|it| it.1).unwrap_or_default(),
        Entity::Player(_) => Name::default(),
    }
}

impl Decider for Scribe<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        match &question.forced {
            Some(forced) if self.open => {
                let asked = Asked::of(&question.ask);
                let skipped = self.skipped(asked);
                if !self.source.stops_at(question, skipped) {
                    self.skipped.push(asked);
                    return Ok(forced.clone());
                }
                self.close(game, Some((asked, skipped)))?;
            }
            _ => self.close(game, None)?,
        }
        self.referee.question(game, question)?;
        let answer = self.source.answer(game, question)?;
        self.decision = Some(Decision::new(&names_in(game), question, &answer));
        Ok(answer)
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        self.source.refused(game, question, refusal)
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        if !self.open {
            (self.decision, self.open) = (Some(Decision::new(&names_in(game), question, answer)), true);
            self.referee.accepted(question, answer);
            self.source.accepted(game, question, answer);
        }
    }

    fn wants_forced(&self) -> bool {
        self.in_scenario
    }
}
