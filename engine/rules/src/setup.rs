//! The two ways to start a game: from a position, or from decks.

use judgecall_model::setup;

use crate::card::Card;
use crate::interface::{ObjectId, PlayerId};
use crate::vocabulary::{Daytime, Step, Variant};

/// A position in a game that is under way.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Two or more, in turn order.
    pub players: Vec<PlayerSetup>,
    /// In Two-Headed Giant, the first half of the players are one team. Teammates are given the same life and poison.
    pub variant: Variant,
    /// Whose turn it is.
    pub active: PlayerId,
    /// The step, whose turn-based actions and triggers are past.
    pub step: Step,
    /// Day or night, if it is either.
    pub daytime: Option<Daytime>,
    /// Decides shuffles and other chance.
    pub seed: u64,
    /// Every object, oldest first, and each library from the top. The entry at index `i` becomes `ObjectId(i)`.
    pub objects: Vec<Placement>,
}

/// A player in a [`Setup`].
pub type PlayerSetup = setup::PlayerSetup<Card>;

/// An object in a [`Setup`].
pub type Placement = setup::Placement<Card>;

/// A player and their cards, for a game from the shuffle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Deck {
    /// The player's name.
    pub player: String,
    /// The library. Ids go to each deck's cards and then its commanders, deck by deck.
    pub cards: Vec<Card>,
    /// If any deck has commanders, the game follows the Commander rules (903).
    pub commanders: Vec<Card>,
    /// The cards outside the game, any companion among them. They get their ids after all the decks.
    pub sideboard: Vec<Card>,
}

impl Deck {
    /// A deck with no commander.
    pub fn new(player: impl Into<String>, cards: Vec<Card>) -> Self {
        Self { player: player.into(), cards, commanders: Vec::new(), sideboard: Vec::new() }
    }
}

/// Why a position is impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct SetupError {
    /// The entry at fault, if one is.
    pub object: Option<ObjectId>,
    /// The cause, in plain words.
    pub message: String,
}
