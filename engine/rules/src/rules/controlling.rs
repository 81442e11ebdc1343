//! Controlling another player (723).

use crate::interface::PlayerId;
use crate::state::{Game, Seats};

impl Game {
    /// 723.4: these players, and those who see whatever they see in the game.
    pub(super) fn with_onlookers(&self, seers: Seats) -> Seats {
        let seats = (0..self.players.len() as u8).map(PlayerId);
        seers | seats.filter(|&seer| seers.has(seer)).map(|seer| self.decider(seer)).collect()
    }
}
