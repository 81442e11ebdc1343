//! Playing a script again where it stopped at a question: to see whether the answer matters, and which are legal.
//!
//! Both are found by trial, so they hold for any engine, and cost nothing to a script that has all its answers.

use std::rc::Rc;

use judgecall_model::{Answer, PlayerId};

use super::guide::Guide;
use super::loose::Strayed;
use super::{Mode, Run};
use crate::problem::{Problem, Result};
use crate::{Engine, Script, likeness};

/// The most plays that go into showing that orders of triggers do not matter. Five different triggers take 120.
const MAX_ORDERS: usize = 250;

/// The most events in all the plays for one of the two purposes.
const MAX_EVENTS: usize = 200_000;

/// How one play of a script differs from the first.
#[derive(Clone, Default)]
pub(super) struct Plan {
    /// How many orders of triggers the script may leave out.
    pub open_orders: usize,
    /// For each place in those orders, which of the different triggers that are left takes it. The default is the first.
    pub forks: Vec<usize>,
    pub purpose: Purpose,
    /// With one, answers are matched loosely, and the forks are those of every question that the script leaves open.
    pub guide: Option<Rc<Guide>>,
}

#[derive(Clone, Default)]
pub(super) enum Purpose {
    #[default]
    Play,
    /// To give this answer to the question with this number, and stop.
    Sample { question: usize, answer: Answer },
    /// To offer these answers at the question where the script stops.
    Offer(Vec<Answer>),
}

/// What one play has learnt for the next.
#[derive(Debug, Default)]
pub(super) struct Findings {
    /// How many questions have been asked.
    pub questions: usize,
    /// How many orders have been left out.
    pub orders: usize,
    /// How many ways there were at each fork.
    pub forks: Vec<usize>,
    pub asked: Option<Asked>,
    /// What the game made of a sample, unless it refused it.
    pub accepted: Option<Answer>,
    /// It is empty unless the mode is [`Mode::Guide`].
    pub guide: Guide,
    pub strayed: Strayed,
}

/// The question at which a play stopped, because its answer was missing or refused.
#[derive(Debug)]
pub(super) struct Asked {
    /// From 1.
    pub number: usize,
    /// Answers that may be legal.
    pub candidates: Vec<Answer>,
    pub orders_triggers: bool,
}

struct Replays<'a> {
    script: &'a Script,
    engine: &'a mut dyn Engine,
    plan: Plan,
    plays: usize,
    events: usize,
}

impl Script {
    /// Plays it, and leaves the engine where it stopped.
    pub(crate) fn play(&self, engine: &mut dyn Engine, mode: Mode) -> Result<Run> {
        let mut run = self.attempt(engine, mode, &Plan::default())?;
        if run.findings.asked.is_none() || mode == Mode::Probe {
            return Ok(run);
        }
        let mut replays = Replays { script: self, engine, plan: Plan::default(), plays: 0, events: 0 };
        while run.open.is_some() && run.findings.asked.as_ref().is_some_and(|asked| asked.orders_triggers) {
            let Some(further) = replays.in_every_order()? else { break };
            replays.plan.open_orders += 1;
            run = further;
        }
        if let Some(asked) = run.findings.asked {
            let wanted = if mode == Mode::Try { usize::MAX } else { 1 };
            replays.plan.purpose = Purpose::Offer(replays.legal_answers(asked, wanted)?);
        }
        self.attempt(replays.engine, mode, &replays.plan)
    }
}

impl Replays<'_> {
    fn play(&mut self, plan: &Plan) -> Result<Run> {
        let run = self.script.attempt(self.engine, Mode::Strict, plan)?;
        (self.plays, self.events) = (self.plays + 1, self.events + run.events.len());
        Ok(run)
    }

    /// The play with one more order left out, if every order ends at the same table with the same verdict.
    fn in_every_order(&mut self) -> Result<Option<Run>> {
        let mut plan = Plan { open_orders: self.plan.open_orders + 1, ..Plan::default() };
        let first = self.play(&plan)?;
        // A script that goes on not to fit may have meant its next entry for this question.
        if first.is_misfit && first.open.is_none() {
            return Ok(None);
        }
        let (ending, mut ways) = (self.ending(&first), first.findings.forks.clone());
        while let Some(forks) = next_forks(&plan.forks, &ways) {
            if self.plays >= MAX_ORDERS || self.events > MAX_EVENTS {
                return Ok(None);
            }
            plan.forks = forks;
            let other = self.play(&plan)?;
            if self.ending(&other) != ending {
                return Ok(None);
            }
            ways = other.findings.forks;
        }
        Ok(Some(first))
    }

    /// The problems of the latest play, and its table.
    fn ending(&self, run: &Run) -> (Vec<String>, Vec<String>) {
        let seats: Vec<_> = (0..self.script.position.players.len() as u8).map(PlayerId).collect();
        (run.problems.iter().map(Problem::in_brief).collect(), likeness(self.engine.state(), &seats))
    }

    /// The candidates that the game accepts or, failing those, its own default.
    fn legal_answers(&mut self, asked: Asked, wanted: usize) -> Result<Vec<Answer>> {
        let mut legal = Vec::new();
        self.events = 0;
        for candidate in asked.candidates {
            if legal.len() == wanted || self.events > MAX_EVENTS {
                break;
            }
            legal.extend(self.sample(asked.number, candidate)?);
        }
        if legal.is_empty() {
            legal.extend(self.sample(asked.number, Answer::Auto)?);
        }
        Ok(legal)
    }

    fn sample(&mut self, question: usize, answer: Answer) -> Result<Option<Answer>> {
        let plan = Plan { purpose: Purpose::Sample { question, answer }, ..self.plan.clone() };
        Ok(self.play(&plan)?.findings.accepted)
    }
}

/// The forks to take next in a depth-first walk, given those last taken and how many ways each had.
pub(super) fn next_forks(taken: &[usize], ways: &[usize]) -> Option<Vec<usize>> {
    let taken = |fork: usize| taken.get(fork).copied().unwrap_or(0);
    let last = (0..ways.len()).rfind(|&fork| taken(fork) + 1 < ways[fork])?;
    Some((0..last).map(taken).chain([taken(last) + 1]).collect())
}
