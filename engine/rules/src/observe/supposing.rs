//! A game in which some cards are other cards, for a player that looks ahead without peeking.

use crate::card::Card;
use crate::interface::{Journal, ObjectId};
use crate::state::{Game, Nature};

impl Game {
    /// A copy of the game with no journal, in which each of these objects is the card given with it. What is not a card
    /// in a hand or a library, or a card that is face down, stays as it is.
    #[must_use]
    pub fn supposing(&self, cards: impl IntoIterator<Item = (ObjectId, Card)>) -> Self {
        let mut game = self.clone();
        (game.journal, game.journal_level) = (Vec::new(), Journal::Off);
        game.exchange_cards(
            cards.into_iter().filter(|&(id, _)| self.seers(id).is_some() && self[id].nature == Nature::Card),
        );
        game.refresh();
        game
    }
}
