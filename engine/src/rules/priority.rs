//! Priority (117), and the actions that a player can take with it.

use super::asking::{At, WRONG_KIND};
use super::{Flow, Io, Why, need};
use crate::card::Has;
use crate::interface::{Action, Answer, Ask, Halt, ObjectId, PlayerId, Reason};
use crate::language::Rule;
use crate::state::{Flags, Game};
use crate::vocabulary::Zone;

impl Game {
    /// 307.1: whether the player could cast a sorcery, given priority.
    #[inline]
    pub(crate) fn is_sorcery_time(&self, player: PlayerId) -> bool {
        self.turn.active == player && self.turn.step.is_main() && self.stack.is_empty()
    }

    /// 117.5: gives priority, once the game has settled. It passes over a player who has left.
    pub(crate) fn give_priority(&mut self, io: Io, player: PlayerId) -> Flow {
        self.turn.priority = None;
        self.settle_down(io)?;
        (self.turn.priority, self.turn.passes) =
            (Some(if self.seat(player).lost { self.after(player) } else { player }), 0);
        Ok(())
    }

    /// Asks the player with priority for an action.
    #[inline]
    pub(crate) fn choose_action(&self, io: Io, player: PlayerId, actions: &[Action]) -> Flow<Action> {
        if actions.len() == 1 && !io.wants_forced() {
            Ok(Action::Pass)
        } else {
            self.ask_for_action(io, player, actions)
        }
    }

    fn ask_for_action(&self, io: Io, player: PlayerId, actions: &[Action]) -> Flow<Action> {
        let forced = (actions.len() == 1).then_some(Answer::Act(Action::Pass));
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(Action::Pass),
            Answer::Act(action) if actions.contains(action) => Ok(action.clone()),
            Answer::Act(action) => self.check_action(player, action).map(|()| action.clone()),
            _ => Err(WRONG_KIND),
        };
        self.ask(io, At(player, None), (Ask::Priority(actions.to_vec()), forced), judge, |action| {
            Answer::Act(action.clone())
        })
    }

    /// Takes an action and runs to the next priority. `undo` is what to go back to if the action is refused midway.
    pub(crate) fn take_action(&mut self, io: Io, player: PlayerId, action: &Action, undo: Option<Box<Self>>) -> Flow {
        match action {
            Action::Pass => return self.pass(io, player),
            Action::Concede => {
                self.eliminate(io, &[(player, "concedes")])?;
                // 603.9.
                self.happen(io, crate::state::Happening::by(crate::language::On::LosesGame, player))?;
                return self.give_priority(io, self.turn.priority.unwrap_or(self.turn.active));
            }
            _ => self.progress.chain = 0,
        }
        let result = self.work(1).and_then(|()| self.carry_out(io, player, action, None));
        if let (Err(Halt::Refused(_)), Some(before)) = (&result, undo) {
            *self = *before;
        }
        result?;
        self.give_priority(io, player)
    }

    /// 117.3d, 117.4.
    fn pass(&mut self, io: Io, player: PlayerId) -> Flow {
        self.turn.passes += 1;
        if usize::from(self.turn.passes) < self.players.iter().filter(|player| !player.lost).count() {
            self.turn.priority = Some(self.after(player));
            return Ok(());
        }
        self.turn.priority = None;
        if self.stack.is_empty() {
            self.advance(io)?
        } else {
            self.resolve_top(io)?
        }
        if std::mem::take(&mut self.turn.is_ending) {
            self.check_state(io)?;
            self.advance(io)?;
        }
        self.give_priority(io, self.turn.active)
    }

    /// Whether the action could be completed.
    pub(crate) fn check_action(&self, player: PlayerId, action: &Action) -> Result<(), Why> {
        self.check_identity(action)?;
        match *action {
            Action::Pass | Action::Concede => Ok(()),
            Action::Cast { card, face, ref with } => {
                self.can_cast(&self.plan_cast(player, (card, face, with), None)?)
            }
            Action::Activate { source, ability } => self.can_activate(player, source, ability),
            Action::PlayLand { card, face } => self.plan_land(player, card, face, None).map(drop),
            Action::Special { card, action } => self.can_take_special(player, card, action),
        }
    }

    pub(crate) fn check_identity(&self, action: &Action) -> Result<(), Why> {
        let (Action::Cast { card: id, .. }
        | Action::Activate { source: id, .. }
        | Action::PlayLand { card: id, .. }
        | Action::Special { card: id, .. }) = *action
        else {
            return Ok(());
        };
        need(
            id.index() < self.objects.len() && self.exists(self.refer(id).into()),
            Reason::Forbidden,
            "that object is not in the game",
        )
    }

    /// Everything but passing, mana abilities and conceding, in the order hand, other zones, battlefield.
    pub(crate) fn list_actions(&self, player: PlayerId, actions: &mut Vec<Action>) {
        let seat = self.seat(player);
        let budget = super::casting::Budget::new(self, player);
        let has_leave =
            !self.index.in_force.is_empty() && self.rules().any(|(rule, _)| matches!(rule, Rule::MayPlay(_)));
        let is_active = |id: ObjectId, zone: Zone| self.chars(id).roles.activates.contains(zone);
        let mut consider = |id: ObjectId, zone: Zone, playable: bool| {
            let roles = &self.chars(id).roles;
            if playable {
                self.list_plays(player, id, None, &budget, actions);
            }
            if roles.activates.contains(zone)
                && (self[id].controller == player || roles.has.contains(Has::SHARED_ABILITY))
            {
                self.list_activations(player, id, &budget, actions);
            }
            if (zone == Zone::Hand && roles.has.contains(Has::SPECIAL_ACTION))
                || (zone == Zone::Battlefield && self[id].is(Flags::FACE_DOWN))
            {
                self.list_specials(player, id, actions);
            }
        };
        seat.hand.iter().for_each(|&id| consider(id, Zone::Hand, true));
        for &id in &seat.graveyard {
            let is_playable = has_leave || self.chars(id).roles.has.contains(Has::CASTS_ELSEWHERE);
            if is_playable || is_active(id, Zone::Graveyard) {
                consider(id, Zone::Graveyard, is_playable);
            }
        }
        self.exile.iter().for_each(|&id| consider(id, Zone::Exile, has_leave || self.is_set_aside(id)));
        self.command.iter().for_each(|&id| consider(id, Zone::Command, self[id].is(Flags::COMMANDER)));
        if has_leave {
            for other in self.players_from(player) {
                self.top(other, 1).for_each(|card| consider(card.id, Zone::Library, true));
                self.seat(other)
                    .graveyard
                    .iter()
                    .filter(|_| other != player)
                    .for_each(|&id| consider(id, Zone::Graveyard, true));
            }
        }
        let of_interest =
            self.battlefield.iter().filter(|&&id| is_active(id, Zone::Battlefield) || self[id].is(Flags::FACE_DOWN));
        of_interest.for_each(|&id| consider(id, Zone::Battlefield, false));
    }
}
