//! What it takes the cards that it may not look at to be, so that its trials cannot depend on what they are.

use std::sync::LazyLock;

use judgecall_engine::{Card, Game, ObjectId, PlayerId, Zone};

/// Stands in for each hidden card of another player's.
static UNKNOWN: LazyLock<Card> =
    LazyLock::new(|| Card::token("2/2 colorless Shapeshifter creature").expect("it is a plain token"));

/// The `earlier` game, with a guess for each card that is hidden from the player both then and in the `present` one.
/// A player knows their own deck, so their cards are only put in order of name.
pub(super) fn guessed(earlier: &Game, present: &Game, me: PlayerId) -> Game {
    let is_hidden = |id: &ObjectId| !present.may_look(me, *id) && !earlier.may_look(me, *id);
    let is_mine = |id: &ObjectId| earlier.object(*id).is_some_and(|card| card.owner == me);
    let (shelved, elsewhere): (Vec<_>, Vec<_>) =
        earlier.object_ids().filter(is_hidden).partition(|id| earlier.zone_of(*id) == Some(Zone::Library));
    let mut mine = earlier.player(me).library;
    mine.retain(is_hidden);
    mine.extend(elsewhere.iter().copied().filter(is_mine));
    let mut cards: Vec<Card> = mine.iter().filter_map(|id| earlier.card_of(*id)).collect();
    cards.sort_by_key(|card| card.name());
    // The later guess for an object stands.
    let unknown = shelved.into_iter().chain(elsewhere).map(|id| (id, *UNKNOWN));
    earlier.supposing(unknown.chain(mine.into_iter().zip(cards)))
}
