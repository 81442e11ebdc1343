//! The position that a scenario starts from, with its cards by name.

use judgecall_model::setup::{Placement, PlayerSetup};
use judgecall_model::{CardText, Daytime, Name, PlayerId, Step, Variant};
use serde::{Deserialize, Serialize};

/// A position in a game that is under way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Position {
    /// The cards that it is made of, each listed once.
    pub cards: Vec<CardSource>,
    /// Two or more, in turn order.
    pub players: Vec<Seat>,
    /// In Two-Headed Giant, the first half of the players are one team.
    pub variant: Variant,
    /// Whose turn it is.
    pub active: PlayerId,
    /// The step, whose turn-based actions and triggers are past.
    pub step: Step,
    /// Day or night, if it is either.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub daytime: Option<Daytime>,
    /// Decides the chance that a script leaves open.
    pub seed: u64,
    /// Every object, oldest first, and each library from the top. The entry at index `i` becomes `ObjectId(i)`.
    pub objects: Vec<Placed>,
}

impl Position {
    /// Whether every [`CardIndex`] in it is a place in its list, as it is in one that a scenario gives.
    pub fn lists_its_cards(&self) -> bool {
        let placed = self.objects.iter().flat_map(|object| [Some(object.card), object.melded_with]).flatten();
        let emblems = self.players.iter().flat_map(|player| player.emblems.iter().copied());
        placed.chain(emblems).all(|card| card.0 < self.cards.len())
    }

    /// Whether the two are teammates, or the same player.
    pub fn same_team(&self, one: PlayerId, other: PlayerId) -> bool {
        self.variant.same_team(self.players.len(), one, other)
    }
}

/// What says which card or token is meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CardSource {
    /// A card's whole English name.
    Named(Name),
    /// A predefined token (`Treasure`) or a described one (`1/1 green Saproling creature`).
    Token(String),
    /// The text of a card that the scenario makes up.
    MadeUp(CardText),
    /// The basic land that lies under every library, and so must be there whatever card data is.
    Filler,
}

impl CardSource {
    /// The name of [`CardSource::Filler`].
    pub const FILLER: &str = "Wastes";
}

/// A place in [`Position::cards`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CardIndex(pub usize);

/// A player in a [`Position`].
pub type Seat = PlayerSetup<CardIndex>;

/// An object in a [`Position`].
pub type Placed = Placement<CardIndex>;
