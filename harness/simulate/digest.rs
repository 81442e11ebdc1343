//! A cheap hash of a game's final state. A log's hash would need the whole `View`, which costs as much as several turns.

use judgecall_engine::{Game, Outcome, PlayerId, Word, Zone};
use twox_hash::XxHash3_64;

/// It covers the result, the turn, each player's life and library, the zone of every object, and the state of every
/// permanent.
pub(super) fn of(game: &Game, seed: u64) -> u64 {
    let mut bytes = Vec::with_capacity(2048);
    let mut put = |number: u32| bytes.extend_from_slice(&number.to_le_bytes());
    put(game.turn());
    put(if let Some(Outcome::Won(winner)) = game.outcome() { winner.0.into() } else { u32::MAX });
    for player in (0..).take(game.player_count()).map(|seat| game.player(PlayerId(seat))) {
        put(player.life.cast_unsigned());
        put(player.counters.iter().fold(0, |sum, (_, count)| count.wrapping_add(sum)));
        put(player.library.len() as u32);
        player.library.iter().for_each(|card| put(card.0));
    }
    for id in game.object_ids() {
        let Some(zone) = game.zone_of(id).filter(|zone| *zone != Zone::Library) else { continue };
        put(id.0);
        put(zone.index() as u32);
        if let Some(permanent) = (zone == Zone::Battlefield).then(|| game.object(id)).flatten() {
            put(u32::from_le_bytes([permanent.controller.0, permanent.tapped.into(), permanent.face, 0]));
            put(permanent.damage);
            put(permanent.power.unwrap_or_default().cast_unsigned());
            put(permanent.toughness.unwrap_or_default().cast_unsigned());
            put(permanent.counters.iter().fold(0, |sum, (_, count)| count.wrapping_add(sum)));
        }
    }
    XxHash3_64::oneshot_with_seed(seed, &bytes)
}

/// A game that ends in a fault has no state that can be trusted.
pub(super) fn of_fault(seed: u64) -> u64 {
    XxHash3_64::oneshot_with_seed(seed, b"fault")
}
