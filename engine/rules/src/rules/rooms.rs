//! The doors of Rooms (709.5).

use super::casting::Price;
use super::{Why, need};
use crate::card::ReadDefinition;
use crate::interface::{Cause, ObjectId, PlayerId};
use crate::language::{Door, Status};
use crate::state::{Game, Ref};

impl Game {
    pub(super) fn is_unlocked(&self, room: Ref, door: Door) -> bool {
        self.is_designated(room, Status::Unlocked(door))
    }

    /// 709.5e.
    pub(super) fn unlock_cost(&self, player: PlayerId, id: ObjectId, door: Door) -> Result<Price, Why> {
        let room =
            self.chars(id).room().filter(|_| self[id].on_battlefield() && !self.is_unlocked(self.refer(id), door));
        let room = room.ok_or(Cause::NotALockedDoor)?;
        need(self.is_sorcery_time(player), Cause::UnlockTiming { now: self.untimely(player) })?;
        let cost = room.0.face(door as u8).cost;
        Ok(Price { mana: cost.cloned().unwrap_or_default(), is_unpayable: cost.is_none(), ..Price::default() })
    }
}
