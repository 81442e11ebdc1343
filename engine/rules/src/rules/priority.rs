//! Priority (117), and the actions that a player can take with it.

use super::{Denied, Flow, Io, Why, need};
use crate::interface::{Action, Answer, Ask, Cause, Defeat, Halt, PlayerId, Question, Untimely};
use crate::language::On;
use crate::state::{Flags, Game, Happening};

impl Game {
    /// 307.1: whether the player could cast a sorcery, given priority.
    #[inline]
    pub(crate) fn is_sorcery_time(&self, player: PlayerId) -> bool {
        self.is_active(player) && self.turn.step.is_main() && self.stack.is_empty()
    }

    /// Why it is not such a time.
    pub(crate) fn untimely(&self, player: PlayerId) -> Untimely {
        match self.turn.step.is_main() {
            _ if !self.is_active(player) => Untimely::OthersTurn,
            true => Untimely::StackInUse,
            false => Untimely::NotMainPhase,
        }
    }

    /// 117.5: gives priority, once the game has settled. It passes over a player who has left.
    #[inline(always)]
    pub(crate) fn give_priority(&mut self, io: Io, player: PlayerId) -> Flow {
        self.turn.priority = None;
        self.stop_showing();
        self.settle_down(io)?;
        let player = if self.seat(player).lost { self.after(player) } else { player };
        (self.turn.priority, self.turn.first_to_pass) = (Some(player), player);
        Ok(())
    }

    /// Asks the player with priority for an action.
    pub(crate) fn choose_action(&self, io: Io, question: &Question) -> Flow<Action> {
        let judge = |answer: &Answer| match (answer, &question.ask) {
            (Answer::Auto | Answer::Act(Action::Pass), _) => Ok(Action::Pass),
            (Answer::Act(action), Ask::Priority(actions)) if self.takes_shortcuts() && actions.contains(action) => {
                Ok(action.clone())
            }
            (Answer::Act(action), _) => self.judge_action(question.player, action).map(|()| action.clone()),
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        self.put(io, question, judge, |action| Answer::Act(action.clone()))
    }

    /// Takes an action and runs to the next priority. `undo` is what to go back to if the action is refused midway.
    pub(crate) fn take_action(&mut self, io: Io, player: PlayerId, action: &Action, undo: Option<Box<Self>>) -> Flow {
        match action {
            Action::Pass => return self.pass(io, player),
            Action::Concede => {
                self.eliminate(io, &[(player, Defeat::Concession)])?;
                // 603.9.
                self.happen(io, Happening::by(On::LosesGame, player))?;
                return self.give_priority(io, self.turn.priority.unwrap_or(self.turn.active));
            }
            _ => self.interrupt_loops(),
        }
        self.progress.acting = true;
        let result = self.work(1).and_then(|()| self.carry_out(io, player, action, None));
        if matches!(action, Action::Cast { .. }) && self.is_casting_from_library() {
            // 401.5: the next card comes into sight, and may lend its abilities.
            self.discard_index();
        }
        self.progress.acting = false;
        if let (Err(Halt::Refused(_)), Some(before)) = (&result, undo) {
            *self = *before;
        }
        result?;
        self.give_priority(io, player)
    }

    /// 117.3d, 117.4.
    #[inline(always)]
    pub(crate) fn pass(&mut self, io: Io, player: PlayerId) -> Flow {
        let next = if self.has_teams() { self.next_in_team_order(player) } else { Some(self.after(player)) };
        if let Some(next) = next.filter(|next| *next != self.turn.first_to_pass) {
            self.turn.priority = Some(next);
            return Ok(());
        }
        self.move_on(io)
    }

    /// Everyone has passed.
    #[inline(never)]
    pub(super) fn move_on(&mut self, io: Io) -> Flow {
        self.turn.priority = None;
        if self.stack.is_empty() {
            self.advance(io)?
        } else {
            self.resolve_top(io)?
        }
        if std::mem::take(&mut self.turn.is_ending) {
            // 727.3: a new game makes its first check in the upkeep.
            if self.turn.number > 0 {
                self.check_state(io)?;
                // 724.1d, 724.2d: creatures are still in combat for that check.
                self.end_combat();
            }
            self.advance(io)?;
        }
        self.give_priority(io, self.turn.active)
    }

    /// [`Game::check_action`], for where a failure is going to be reported.
    pub(crate) fn judge_action(&self, player: PlayerId, action: &Action) -> Result<(), Denied> {
        self.check_action(player, action).map_err(|denied| self.explain_action(player, action, None, denied))
    }

    /// Whether the action could be completed.
    pub(crate) fn check_action(&self, player: PlayerId, action: &Action) -> Result<(), Denied> {
        self.check_identity(action)?;
        match *action {
            Action::Pass | Action::Concede => Ok(()),
            Action::Cast { card, face, ref with } => {
                self.can_cast(&self.plan_cast(player, (card, face, with), None)?)
            }
            Action::Activate { source, ability } => self.can_activate(player, source, ability),
            Action::PlayLand { card, face } => Ok(self.plan_land(player, card, face, None).map(drop)?),
            Action::Special { card, action } => self.can_take_special(player, card, action),
        }
    }

    pub(crate) fn check_identity(&self, action: &Action) -> Result<(), Why> {
        let Some(id) = action.object() else { return Ok(()) };
        need(id.index() < self.objects.len() && self[id].zone.is_some(), Cause::NoSuchObject)?;
        need(!self[id].is(Flags::PHASED_OUT), Cause::PhasedOut)
    }
}
