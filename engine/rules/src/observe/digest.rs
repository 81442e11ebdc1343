//! A cheap hash of a game's state. Hashing the whole `View` would cost as much as several turns.

use twox_hash::XxHash3_64;

use crate::interface::{Entity, Outcome, PlayerId};
use crate::state::{Flags, Game};
use crate::vocabulary::{Type, Word, Zone};

impl Game {
    /// A hash of the result, the turn, each player's life and library, the zone of every object, and the state of every
    /// permanent. It is the same on every machine, and may change between releases.
    pub fn digest(&self, seed: u64) -> u64 {
        let mut bytes = Vec::with_capacity(2048);
        let mut put = |number: u32| bytes.extend_from_slice(&number.to_le_bytes());
        let counters = |on: Entity| self.counters.on(on).fold(0, |sum, (_, count)| count.wrapping_add(sum));
        put(self.turn.number);
        put(if let Some(Outcome::Won(winner) | Outcome::TeamWon(winner)) = self.outcome {
            winner.0.into()
        } else {
            u32::MAX
        });
        for (seat, player) in (0..).zip(&self.players) {
            put(player.life.cast_unsigned());
            put(counters(PlayerId(seat).into()));
            put(player.library.len() as u32);
            player.library.iter().rev().for_each(|card| put(card.0));
        }
        for id in self.object_ids() {
            let (object, chars) = (&self[id], self.chars(id));
            let Some(zone) = object.zone.filter(|zone| *zone != Zone::Library) else { continue };
            put(id.0);
            put(zone.index() as u32);
            if zone == Zone::Battlefield {
                let (power, toughness) = if chars.is(Type::Creature) { chars.size() } else { (0, 0) };
                put(u32::from_le_bytes([object.controller.0, object.is(Flags::TAPPED).into(), object.face, 0]));
                put(object.damage);
                put(power.cast_unsigned());
                put(toughness.cast_unsigned());
                put(counters(id.into()));
            }
        }
        XxHash3_64::oneshot_with_seed(seed, &bytes)
    }
}
