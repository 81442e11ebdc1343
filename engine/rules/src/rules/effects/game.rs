//! Instructions about players, the turn and the game.

use crate::interface::{Defeat, PlayerId, Transition};
use crate::language::{FollowedBy, KeywordAction, On, Select};
use crate::rules::events::{How, Move};
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Game, Happening};
use crate::vocabulary::{Step, Zone};

impl Game {
    /// 500.7.
    pub(super) fn give_extra_turns(&mut self, cx: &Context, who: &Select) {
        for player in self.scope(cx).players(who) {
            self.turn.extra.push(player);
            self.report_change(cx.this, player.into(), Transition::GetsExtraTurn);
        }
    }

    /// 614.10.
    pub(super) fn skip_turns(&mut self, cx: &Context, who: &Select) {
        for player in self.scope(cx).players(who) {
            self.turn.skipping.push(player);
            self.report_change(cx.this, player.into(), Transition::WillSkipTurn);
        }
    }

    pub(super) fn increase_speed(&mut self, io: Io, cx: &Context) -> Flow {
        self.seat_mut(cx.actor).speed += 1;
        self.report_change(cx.this, cx.actor.into(), Transition::GainsSpeed);
        self.publish(io, &mut [])
    }

    pub(super) fn count_temptation(&mut self, io: Io, cx: &Context) -> Flow<Done> {
        let count = self.seat(cx.actor).temptations.saturating_add(1);
        self.seat_mut(cx.actor).temptations = count;
        self.report_change(cx.this, cx.actor.into(), Transition::IsTempted);
        self.take_effect(io, Done::amount(count.into()))
    }

    pub(super) fn skip_combat(&mut self) {
        while self.turn.remaining.pop().is_some_and(|step| step != Step::EndCombat) {}
    }

    pub(super) fn note_keyword_action(
        &mut self,
        io: Io,
        cx: &Context,
        action: KeywordAction,
        with: Option<&Select>,
    ) -> Flow {
        let event = Happening::by(On::Performs(action), cx.actor);
        let subjects = with.map(|with| self.scope(cx).known(with));
        let mut events = subjects
            .map_or(vec![event], |all| all.into_iter().map(|it| Happening { subject: Some(it), ..event }).collect());
        self.publish(io, &mut events)
    }

    /// 500.8: the new phases come right after this one.
    pub(super) fn add_combat_phase(&mut self, followed_by: FollowedBy, cx: &Context) {
        let with_main = followed_by == FollowedBy::MainPhase;
        let (now, remaining) = (self.turn.step, &mut self.turn.remaining);
        let rest_of_phase = match now {
            Step::EndCombat => 0,
            _ if now.is_combat() => {
                remaining.iter().rev().position(|step| *step == Step::EndCombat).map_or(0, |place| place + 1)
            }
            _ => remaining.iter().rev().take_while(|step| now < Step::Main1 && **step < Step::Main1).count(),
        };
        let added =
            Self::steps_after(Step::Main1).filter(|step| step.is_combat() || (with_main && *step == Step::Main2));
        remaining.insert_many(remaining.len() - rest_of_phase, added);
        self.report_change(cx.this, self.turn.active.into(), Transition::GetsExtraCombat);
    }

    /// 724.1.
    pub(super) fn end_the_turn(&mut self, io: Io, cx: &mut Context) -> Flow {
        self.report_change(cx.this, self.turn.active.into(), Transition::HasTurnEnded);
        self.waiting.clear();
        self.stack.retain(|item| item.id.object().is_some());
        let spells = self.stack.iter().filter_map(|item| item.id.object());
        let batch = spells.map(|spell| Move::new(spell, Zone::Exile, How::Put, cx.you).into()).collect();
        self.perform_for(io, batch, cx)?;
        self.end_combat();
        self.turn.remaining = smallvec::smallvec![Step::Cleanup];
        self.turn.is_ending = true;
        Ok(())
    }

    /// 104.2b: in effect, everyone else loses, whether or not they could.
    pub(super) fn win(&mut self, io: Io, players: &[PlayerId]) -> Flow {
        let winner = players.iter().copied().find(|&player| !self.forbids(&Happening::by(On::WinsGame, player)));
        let Some(winner) = winner else { return Ok(()) };
        let losers: Vec<_> = self
            .apnap()
            .into_iter()
            .filter(|&other| other != winner)
            .map(|other| (other, Defeat::AnotherWins))
            .collect();
        self.eliminate(io, &losers)
    }
}
