//! A player's way through one dungeon (309.4).

use super::Ref;
use crate::card::{Dungeon, Room};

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
