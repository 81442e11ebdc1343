//! What it takes the cards that it may not look at to be, so that its trials cannot depend on what they are.

use std::ptr;
use std::sync::LazyLock;

use judgecall_engine::{Card, Game, ObjectId, PlayerId, Zone};

/// Stands in for each hidden card of another player's.
static UNKNOWN: LazyLock<Card> =
    LazyLock::new(|| Card::token("2/2 colorless Shapeshifter creature").expect("it is a plain token"));

/// The `earlier` game, with a guess for each card that is hidden from the player both then and in the `present` one.
/// A player knows their own deck, so their cards are only put in a fixed order.
pub(super) fn guessed(earlier: &Game, present: &Game, me: PlayerId) -> Game {
    let is_hidden =
        |id: &ObjectId| !present.may_look(me, *id) && (ptr::eq(earlier, present) || !earlier.may_look(me, *id));
    let is_mine = |id: &ObjectId| earlier.glance(*id).is_some_and(|card| card.owner == me);
    let (mut mine, mut others): (Vec<_>, Vec<_>) = (Vec::with_capacity(64), Vec::with_capacity(64));
    for seat in (0..earlier.player_count() as u8).map(PlayerId) {
        let library = earlier.glance_at_player(seat).library.iter().rev().copied().filter(is_hidden);
        if seat == me { mine.extend(library) } else { others.extend(library) }
    }
    for id in earlier.object_ids().filter(|id| earlier.zone_of(*id) != Some(Zone::Library) && is_hidden(id)) {
        if is_mine(&id) { mine.push(id) } else { others.push(id) }
    }
    let mut cards: Vec<Card> = mine.iter().filter_map(|id| earlier.card_of(*id)).collect();
    cards.sort_unstable_by_key(|card| card.fingerprint());
    earlier.supposing(others.into_iter().map(|id| (id, *UNKNOWN)).chain(mine.into_iter().zip(cards)))
}
