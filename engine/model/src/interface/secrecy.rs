//! Who may see what, as plain data.

use serde::{Deserialize, Serialize};

use super::{ObjectId, ObjectView, PlayerId};
use crate::vocabulary::Zone;

/// An object that is in a hand or a library, or face down.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret {
    /// The object.
    pub object: ObjectId,
    /// Where it is.
    pub zone: Zone,
    /// The players who see its face.
    pub seen_by: Vec<PlayerId>,
}

impl Secret {
    /// An object in a zone, whose face these players see.
    pub fn new(object: ObjectId, zone: Zone, seen_by: Vec<PlayerId>) -> Self {
        Self { object, zone, seen_by }
    }
}

/// The part of an event that is not for every player. A `Viewer` applies it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Secrecy {
    /// The objects of the event that do not lie face up in a public zone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objects: Vec<Secret>,
    /// Whether the cause is one of those as it is now, like a card being foretold, and not as it was in the open.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub cause: bool,
    /// The object that moves, as it arrives, if that is in a hand, in a library or face down in exile.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub arrival: Option<Secret>,
}

impl ObjectView {
    /// Whether the player may look at its face.
    pub fn is_seen_by(&self, player: PlayerId) -> bool {
        self.seen_by.as_ref().is_none_or(|players| players.contains(&player))
    }

    /// What is left of it for a player who may not look at its face. The id is still the game's own.
    #[must_use]
    pub fn back(&self) -> Self {
        let Self { id, zone, owner, controller, .. } = *self;
        let back = Self { id, zone, owner, controller, seen_by: Some(Vec::new()), ..Self::default() };
        match zone {
            Zone::Hand | Zone::Library | Zone::Outside => back,
            // 708.2: it shows the characteristics that being face down gives it.
            Zone::Battlefield | Zone::Stack => {
                let Self { card, parts, commander, face, color_identity, seen_by, formerly_in, .. } = back;
                Self { card, parts, commander, face, color_identity, seen_by, formerly_in, ..self.clone() }
            }
            // 406.4: when and how it was exiled is known.
            Zone::Exile | Zone::Graveyard | Zone::Command => {
                let Self { arrived, face_down, exiled_with, .. } = *self;
                Self { arrived, face_down, exiled_with, counters: self.counters.clone(), ..back }
            }
        }
    }

    /// The object itself if the player may look at it, and otherwise its [`ObjectView::back`].
    #[must_use]
    pub fn as_seen_by(&self, player: PlayerId) -> Self {
        if self.is_seen_by(player) { self.clone() } else { self.back() }
    }
}
