//! The actions that let time go by: everyone passes priority until something has happened.

use judgecall_model::{Action, Cause, EventKind, PlayerId, Step, Word};

use super::pick::Wanted;
use super::runner::Runner;
use super::{Objection, Stop, Stopping, refusal};
use crate::Status;
use crate::problem::Problem;
use crate::script::{Kind, Trial};

/// The most spells and abilities that resolve during one action.
const MAX_RESOLUTIONS: u32 = 250_000;

/// The most turns for each player that `AdvanceTo` waits through.
const MAX_ROUNDS: u32 = 4;

impl Runner<'_> {
    /// Passes until `is_done` says so after a pass, or the game ends. It is told where that pass's events begin.
    fn pass_until(&mut self, mut is_done: impl FnMut(&Self, usize) -> Stopping<bool>) -> Stopping<()> {
        let resolutions = self.moment().resolutions;
        while let Some(player) = self.moment().priority.filter(|_| self.moment().outcome.is_none()) {
            if self.moment().resolutions - resolutions > MAX_RESOLUTIONS {
                let message = format!("the stack is not empty after the limit of {MAX_RESOLUTIONS} resolutions");
                return Err(Problem::new(Status::Undecided, message).at(self.director.place_of(None)).into());
            }
            let first_event = self.run.events.len();
            self.call(Some((player, Action::Pass)))?;
            self.director.progress.speaker = self.director.progress.action;
            if is_done(self, first_event)? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn give_priority(&mut self, player: PlayerId) -> Stopping<()> {
        if self.moment().priority == Some(player) {
            return Ok(());
        }
        let moment = |runner: &Self| (runner.moment().resolutions, runner.moment().steps_begun);
        let (before, name) = (moment(self), self.script.player_name(player));
        let too_late = || Stop::refused(Cause::NoPriority, Some(name));
        if self.engine.state().player(player).lost {
            return Err(too_late());
        }
        self.pass_until(|runner, _| {
            if moment(runner) == before { Ok(runner.moment().priority == Some(player)) } else { Err(too_late()) }
        })
    }

    fn demand_a_stack(&self) -> Stopping<()> {
        if self.engine.state().stack().is_empty() {
            return Err(Problem::failed("there is nothing to resolve: the stack is empty").into());
        }
        Ok(())
    }

    pub(super) fn resolve(&mut self) -> Stopping<()> {
        self.demand_a_stack()?;
        let before = self.moment().resolutions;
        self.pass_until(|runner, _| Ok(runner.moment().resolutions != before))
    }

    pub(super) fn resolve_all(&mut self) -> Stopping<()> {
        self.demand_a_stack()?;
        let mut seen = self.moment().resolutions;
        self.pass_until(|runner, _| {
            let now = runner.moment().resolutions;
            Ok(std::mem::replace(&mut seen, now) != now && runner.engine.state().stack().is_empty())
        })
    }

    pub(super) fn advance_to(&mut self, wanted: Step, of: Option<PlayerId>) -> Stopping<()> {
        let last_turn = self.moment().turn + MAX_ROUNDS * self.script.position.players.len() as u32;
        let mut active = self.moment().active;
        self.pass_until(|runner, first_event| {
            for noted in &runner.run.events[first_event..] {
                match noted.event.kind {
                    EventKind::Turn { player, .. } => active = player,
                    EventKind::Step { step }
                        if step == wanted && of.is_none_or(|of| runner.script.position.same_team(of, active)) =>
                    {
                        return Ok(true);
                    }
                    _ => {}
                }
            }
            if runner.moment().turn > last_turn {
                let problem =
                    Problem::failed(format!("no such {} began in {MAX_ROUNDS} rounds of turns", wanted.name()));
                return Err(problem.help("the steps for blocking and damage are skipped when nothing attacks").into());
            }
            Ok(false)
        })
    }

    /// Moves on to a declaration of attackers or blockers, and makes it from this entry and those that join it.
    pub(super) fn declare(&mut self, index: usize) -> Stopping<()> {
        let entries = &self.script.entries;
        let attacks = matches!(entries[index].kind, Kind::Attack(_));
        let joins = |other: &usize| {
            let is_same_kind =
                std::mem::discriminant(&entries[*other].kind) == std::mem::discriminant(&entries[index].kind);
            is_same_kind && entries[*other].trial.is_none() && entries[index].trial.is_none()
        };
        let end = index + 1 + (index + 1..entries.len()).take_while(joins).count();
        self.director.progress.next = end;
        self.director.progress.declarations = (index..end).collect();
        let (wanted, last) =
            if attacks { (Step::DeclareAttackers, Step::End) } else { (Step::DeclareBlockers, Step::EndCombat) };
        let (turn, mut reached) = (self.moment().turn, false);
        if self.moment().step < Step::End {
            self.pass_until(|runner, first_event| {
                let begins = |step| {
                    runner.run.events[first_event..].iter().any(|noted| noted.event.kind == EventKind::Step { step })
                };
                reached = begins(wanted);
                Ok(reached || begins(last) || begins(Step::End) || runner.moment().turn != turn)
            })
            .map_err(|stop| match stop {
                // What is refused on the way there is not the declaration, and must not satisfy its `Illegal`.
                Stop::Refused(Objection { reason, .. }, why)
                    if self.director.progress.declarations.len() == end - index =>
                {
                    refusal(reason, &why).into()
                }
                stop => stop,
            })?;
        }
        let unasked = std::mem::take(&mut self.director.progress.declarations);
        if self.moment().outcome.is_some() && entries[index].trial != Some(Trial::Legal) {
            return Ok(());
        }
        unasked.into_iter().try_for_each(|entry| self.refuse_unasked(entry, wanted, reached))
    }

    /// Judges a declaration that the game never asked for.
    fn refuse_unasked(&mut self, entry: usize, step: Step, reached: bool) -> Stopping<()> {
        self.director.progress.speaker = Some(entry);
        let is_active = |player| self.script.position.same_team(player, self.moment().active);
        let (by, creatures, others, in_turn) = match &self.script.entries[entry].kind {
            Kind::Attack(attack) => (attack.by, &attack.with, attack.at.as_slice(), is_active(attack.by)),
            Kind::Block(block) => (block.by, &block.blockers, &block.attackers[..], !is_active(block.by)),
            _ => return Ok(()),
        };
        for reference in creatures.iter().chain(others) {
            self.director.table(self.engine.state()).pick(reference, &Wanted::default())?;
        }
        let name = self.script.player_name(by);
        match reached {
            false => Err(Stop::refused(Cause::StepIsPast { step }, None)),
            true if !in_turn => Err(Stop::refused(Cause::WrongTurnForCombat, Some(name))),
            true if creatures.is_empty() => Ok(()),
            true => Err(Stop::refused(Cause::NothingToDeclare, Some(name))),
        }
    }
}
