//! Stable identities. They depend only on the setup and on what has happened, so they can be stored.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// The name of a card, token or player.
pub type Name = Cow<'static, str>;

/// A player, by seat in turn order from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PlayerId(pub u8);

impl PlayerId {
    /// The seat, as an index into the list of players.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A card, token, copy, emblem or melded permanent. It keeps its number through every zone change.
///
/// The entries of the setup or the decks are numbered from 0 in the order listed. Whatever the game makes gets the
/// next number, and no number is used twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ObjectId(pub u32);

impl ObjectId {
    #[doc(hidden)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// An ability on the stack, numbered from 0 in the order in which they were activated or triggered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct AbilityId(pub u32);

/// Anything that can be targeted or chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Entity {
    /// A player.
    Player(PlayerId),
    /// An object in any zone.
    Object(ObjectId),
    /// An ability on the stack, or a trigger waiting to go there.
    Ability(AbilityId),
}

impl From<PlayerId> for Entity {
    fn from(id: PlayerId) -> Self {
        Self::Player(id)
    }
}

impl From<ObjectId> for Entity {
    fn from(id: ObjectId) -> Self {
        Self::Object(id)
    }
}

/// An object and the name that it had at the time. The name is empty if it was face down.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Named(pub ObjectId, pub Name);
