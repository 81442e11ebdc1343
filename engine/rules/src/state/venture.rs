//! A player's way through one dungeon (309.4).

use super::{Game, Ref};
use crate::card::{Dungeon, Room};
use crate::interface::PlayerId;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Venture {
    /// The dungeon in the command zone. It is stale once that has left the game.
    pub card: Ref,
    pub dungeon: &'static Dungeon,
    /// Where the venture marker is.
    pub room: u8,
    pub is_complete: bool,
}

impl Venture {
    pub fn room(&self) -> &'static Room {
        &self.dungeon.rooms[usize::from(self.room)]
    }

    pub fn is_at_the_bottom(&self) -> bool {
        self.room().exits.is_empty()
    }
}

impl Game {
    /// The place in [`Game::ventures`] of the dungeon that a player is in.
    pub(crate) fn venture_of(&self, player: PlayerId) -> Option<usize> {
        self.ventures.iter().position(|it| self.is_live(it.card) && self[it.card.id].owner == player)
    }

    /// The names of the dungeons that a player has completed, in order.
    pub(crate) fn completed_dungeons(&self, player: PlayerId) -> impl Iterator<Item = &'static str> + '_ {
        let theirs = self.ventures.iter().filter(move |it| it.is_complete && self[it.card.id].owner == player);
        theirs.map(|it| it.dungeon.name.as_str())
    }
}
