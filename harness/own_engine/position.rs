//! From a position with cards by name to the setup that a game starts from.
//!
//! It is taken apart with no `..`, so that a field cannot be added to it and go unplayed.

use judgecall_engine::{Card, Setup};

use crate::scenario::Position;

/// `cards` has the card for each of [`Position::cards`].
pub(crate) fn setup(position: &Position, cards: &[Card]) -> Setup {
    let Position { cards: _, players, variant, active, step, daytime, seed, objects } = position;
    let mut setup = Setup::default();
    (setup.active, setup.step, setup.daytime, setup.seed) = (*active, *step, *daytime, *seed);
    setup.variant = *variant;
    setup.players = players.iter().map(|seat| seat.clone().map(|card| cards[card.0])).collect();
    setup.objects = objects.iter().map(|placed| placed.clone().map(|card| cards[card.0])).collect();
    setup
}
