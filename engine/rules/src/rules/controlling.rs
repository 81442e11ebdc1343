//! Controlling another player (723).

use crate::interface::PlayerId;
use crate::language::Rule;
use crate::state::{Game, Seats};

impl Game {
    /// Who makes this player's decisions: the player who controls them (723.5), or else they themselves. A
    /// [`crate::Question`] names the player whose decision it is, and is for this one to answer.
    #[inline]
    pub fn decider(&self, player: PlayerId) -> PlayerId {
        // 723.1a, 800.4b.
        let controllers = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::ControlsPlayers(who) if scope.player_matches(who, player) => Some(scope.you),
            _ => None,
        });
        controllers.last().filter(|&controller| !self.seat(controller).lost).unwrap_or(player)
    }

    /// 723.4: these players, and those who see whatever they see in the game.
    pub(super) fn with_onlookers(&self, seers: Seats) -> Seats {
        let seats = (0..self.players.len() as u8).map(PlayerId);
        seers | seats.filter(|&seer| seers.has(seer)).map(|seer| self.decider(seer)).collect()
    }
}
