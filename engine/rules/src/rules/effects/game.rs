//! Instructions about players and the game.

use crate::interface::{Defeat, PlayerId, Transition};
use crate::language::{KeywordAction, On, Select};
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Game, Happening};

impl Game {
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

    pub(super) fn note_keyword_action(
        &mut self,
        io: Io,
        cx: &Context,
        action: KeywordAction,
        with: Option<&Select>,
    ) -> Flow {
        let event = Happening::by(On::Performs(action), cx.actor);
        // 702.110b: the other is the creature that has just been sacrificed.
        let other = cx.moved.last().filter(|_| action == KeywordAction::Exploit).map(|&(victim, _)| victim.into());
        let subjects = with.map(|with| self.scope(cx).known(with));
        let mut events = subjects.map_or(vec![event], |all| {
            all.into_iter().map(|it| Happening { subject: Some(it), other, ..event }).collect()
        });
        self.publish(io, &mut events)
    }

    /// 104.2b: in effect, everyone else loses, whether or not they could.
    pub(super) fn win(&mut self, io: Io, players: &[PlayerId]) -> Flow {
        // 104.3f.
        let is_losing = |player| self.progress.losing.iter().any(|&loser| self.same_team(loser, player));
        let winner =
            players.iter().copied().find(|&it| !is_losing(it) && !self.forbids(&Happening::by(On::WinsGame, it)));
        let Some(winner) = winner else { return Ok(()) };
        let losers: Vec<_> = self
            .apnap()
            .into_iter()
            .filter(|&other| !self.same_team(other, winner))
            .map(|other| (other, Defeat::AnotherWins))
            .collect();
        self.eliminate(io, &losers)
    }

    pub(super) fn lose_mana(&mut self, io: Io, cx: &Context, who: &Select) -> Flow<Done> {
        for player in self.scope(cx).players(who) {
            let mut pool = self.seat(player).pool.clone();
            pool.retain_mut(|(unit, _)| self.saves(player, unit));
            self.set_pool(player, pool);
        }
        self.take_effect(io, Done::carried_out())
    }
}
