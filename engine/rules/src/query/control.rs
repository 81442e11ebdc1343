//! Players who are controlled by another (723).

use crate::interface::{ObjectId, PlayerId};
use crate::language::Rule;
use crate::state::Game;

impl Game {
    /// Who makes this player's decisions: the player who controls them (723.5), or else they themselves. A
    /// [`crate::Question`] names the player whose decision it is, and is for this one to answer.
    #[inline]
    pub fn decider(&self, player: PlayerId) -> PlayerId {
        if !self.index.controls_players {
            return player;
        }
        // 723.1a, 800.4b, 805.8.
        let controllers = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::ControlsPlayers(who) if self.team(player).any(|member| scope.player_matches(who, member)) => {
                Some(scope.you)
            }
            Rule::HandsOver(who, to) if self.team(player).any(|member| scope.player_matches(who, member)) => {
                scope.player(to)
            }
            _ => None,
        });
        controllers.last().filter(|&controller| !self.seat(controller).lost).unwrap_or(player)
    }

    /// Whether an effect can bring a card in from outside the game: not into a Commander game (903.11), nor for a
    /// controlled player (723.4).
    pub(crate) fn can_be_fetched(&self, id: ObjectId) -> bool {
        let owner = self[id].owner;
        self.players.iter().all(|player| player.commanders == 0) && self.decider(owner) == owner
    }
}
