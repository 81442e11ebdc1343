//! The verdict on an engine that asks in its own way, from as many plays as it takes.

use std::rc::Rc;

use judgecall_model::{EventKind, View};

use super::guide::Guide;
use super::loose::unsupported;
use super::replay::{Plan, next_forks};
use super::{Mode, Run};
use crate::place::Place;
use crate::problem::{Problem, Result};
use crate::script::Kind;
use crate::{Engine, Script, Status};

/// The most plays that go into answering the questions that a script leaves open.
const MAX_PLAYS: usize = 24;

/// How many other seeds must give the reference's verdict before a failure is not put down to chance.
const OTHER_SEEDS: u64 = 8;

impl Script {
    /// Plays it through an engine, given its play in [`Mode::Guide`] through the reference.
    pub(crate) fn play_beside(
        &mut self,
        ours: Run,
        reference: &mut dyn Engine,
        engine: &mut dyn Engine,
    ) -> Result<Run> {
        let has_shuffled = ours
            .events
            .iter()
            .any(|noted| matches!(noted.event.kind, EventKind::Shuffled { .. } | EventKind::Arranged { .. }));
        let mut run = self.in_every_way(ours.findings.guide, engine)?;
        let has_failed = run.problems.first().is_some_and(|problem| problem.status == Status::Failed);
        if has_failed && has_shuffled && ours.problems.is_empty() && self.depends_on_seed(reference) {
            run.withhold("the checks depend on the order that the seed gives to a shuffle".into());
        } else if has_failed
            && ours.table.zip(run.table.as_ref()).is_some_and(|(ours, theirs)| is_cleared(&ours, theirs))
        {
            run.withhold("the engine clears the loser's cards away as the game ends".into());
        }
        Ok(run)
    }

    /// A play whose verdict is that of every answer to the questions that the script leaves open.
    fn in_every_way(&self, guide: Guide, engine: &mut dyn Engine) -> Result<Run> {
        let mut plan = Plan { guide: Some(Rc::new(guide)), ..Plan::default() };
        let mut first: Option<Run> = None;
        for plays in 1.. {
            let mut run = self.attempt(engine, Mode::Strict, &plan)?;
            run.table = Some(engine.state().view());
            self.weigh(&mut run);
            let next = next_forks(&plan.forks, &run.findings.forks);
            let open = run.findings.strayed.improvised.last().cloned().unwrap_or_default();
            let is_void = run.findings.strayed.is_void;
            if !is_void && run.problems.first().is_some_and(|problem| problem.status != Status::Failed) {
                return Ok(run);
            }
            let differs =
                !is_void && first.as_ref().is_some_and(|it| it.problems.is_empty() != run.problems.is_empty());
            let gives_up = if next.is_some() { plays == MAX_PLAYS } else { is_void && first.is_none() };
            if differs || gives_up {
                let message = format!("the verdict may depend on a question that the script does not answer: {open}");
                run.problems = vec![unsupported(message).at(Place::field("actions"))];
                return Ok(run);
            }
            first = first.or((!is_void).then_some(run));
            let Some(next) = next else { break };
            plan.forks = next;
        }
        Ok(first.unwrap_or_default())
    }

    /// Takes the verdict from a play that cannot bear one.
    fn weigh(&self, run: &mut Run) {
        let strayed = &run.findings.strayed;
        if run.problems.is_empty() {
            let unchecked = strayed.unasked.iter().find(|&&entry| self.entries[entry].checks_options());
            let message = "the engine did not ask the question whose `options` are to be checked";
            run.problems.extend(unchecked.map(|&entry| unsupported(message).at(Place::action(entry))));
            return;
        }
        // The reference has found the script valid, so it is the engine's table that a reference does not fit.
        let unfitting = run.problems.iter().find(|problem| problem.status == Status::Invalid);
        let mismatched =
            strayed.improvised.first().filter(|_| strayed.may_be_mismatched || !strayed.unasked.is_empty());
        let doubt = (unfitting.map(|_| "a reference does not fit this engine's table".to_owned()))
            .or_else(|| strayed.doubt.clone())
            .or_else(|| mismatched.map(|asked| format!("the engine asks in another form than the script: {asked}")));
        let unasked = strayed.unasked.iter().filter_map(|&entry| match &self.entries[entry].kind {
            Kind::Reply(reply) => Some(format!("nothing asked for `{}` ({})", reply.says.word(), Place::action(entry))),
            _ => None,
        });
        let first = run.problems.remove(0);
        run.problems.insert(0, unasked.fold(first, Problem::note));
        if let Some(doubt) = doubt.filter(|_| matches!(run.problems[0].status, Status::Failed | Status::Invalid)) {
            run.withhold(doubt);
        }
    }

    fn depends_on_seed(&mut self, reference: &mut dyn Engine) -> bool {
        let seed = self.position.seed;
        let depends = (1..=OTHER_SEEDS).any(|other| {
            self.position.seed = seed.wrapping_add(other);
            !self.holds(reference, Mode::Strict)
        });
        self.position.seed = seed;
        depends
    }
}

/// Whether two games have ended alike, but a player's cards are gone from the second. No rule says what becomes of them.
fn is_cleared(ours: &View, theirs: &View) -> bool {
    let has_cards = |table: &View, seat: usize| {
        !table.players[seat].library.is_empty() || table.objects.iter().any(|object| object.owner.index() == seat)
    };
    ours.outcome.is_some()
        && ours.outcome == theirs.outcome
        && (0..ours.players.len()).any(|seat| has_cards(ours, seat) && !has_cards(theirs, seat))
}

impl Run {
    /// Turns a failure into the reason why it shows nothing.
    fn withhold(&mut self, why: String) {
        let notes = self.problems.iter().map(|problem| format!("otherwise it fails at {}", problem.in_brief()));
        self.problems = vec![notes.fold(unsupported(why).at(Place::field("actions")), Problem::note)];
    }
}
