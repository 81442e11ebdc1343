//! What players do and say, and why the game may refuse it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Entity, ObjectId};
use crate::vocabulary::{Keyword, Mana, Types, Word, stored_as_text};

/// Something that a player with priority does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Action {
    /// Passes priority.
    Pass,
    /// Casts a spell. Modes, X and targets are asked next.
    Cast {
        /// The card.
        card: ObjectId,
        /// Which face, from 0.
        #[serde(default, skip_serializing_if = "crate::is_default")]
        face: u8,
        /// The optional and alternative costs to pay, each as many times as it is paid. An alternative cost that is
        /// the only way to cast the card may be left out.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        with: Vec<Way>,
    },
    /// Activates an ability, mana abilities included.
    Activate {
        /// The object that has it.
        source: ObjectId,
        /// Its place among the object's activated abilities, from 0. See `Game::activated_abilities`.
        ability: u16,
    },
    /// Plays a land.
    PlayLand {
        /// The card.
        card: ObjectId,
        /// Which face, from 0.
        #[serde(default, skip_serializing_if = "crate::is_default")]
        face: u8,
    },
    /// Takes another special action (116).
    Special {
        /// The card or permanent.
        card: ObjectId,
        /// What to do with it.
        action: SpecialAction,
    },
    /// Leaves the game. A player needs no priority for this.
    Concede,
}

impl Action {
    /// The card or permanent that it is taken with.
    pub fn object(&self) -> Option<ObjectId> {
        match *self {
            Self::Pass | Self::Concede => None,
            Self::Cast { card, .. } | Self::PlayLand { card, .. } | Self::Special { card, .. } => Some(card),
            Self::Activate { source, .. } => Some(source),
        }
    }
}

/// A special action other than playing a land.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum SpecialAction {
    /// Turns a face-down permanent face up.
    TurnFaceUp,
    /// Plots a card in hand.
    Plot,
    /// Foretells a card in hand.
    Foretell,
    /// Suspends a card in hand.
    Suspend,
    /// Puts a companion into its owner's hand.
    Companion,
    /// Unlocks the left door of a Room.
    UnlockLeft,
    /// Unlocks the right door of a Room.
    UnlockRight,
    /// Pays to end an effect of this object's that allows it.
    EndEffect,
}

impl SpecialAction {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::TurnFaceUp,
        Self::Plot,
        Self::Foretell,
        Self::Suspend,
        Self::Companion,
        Self::UnlockLeft,
        Self::UnlockRight,
        Self::EndEffect,
    ];

    /// What a scenario calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::TurnFaceUp => "turn face up",
            Self::Plot => "plot",
            Self::Foretell => "foretell",
            Self::Suspend => "suspend",
            Self::Companion => "companion",
            Self::UnlockLeft => "unlock left door",
            Self::UnlockRight => "unlock right door",
            Self::EndEffect => "end effect",
        }
    }
}

impl fmt::Display for SpecialAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An optional or alternative cost, or another choice of how to cast a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Way {
    /// The one that a keyword offers, such as kicker, flashback, prototype or morph.
    Keyword(Keyword),
    /// Without paying the mana cost.
    Free,
    /// An alternative cost that has no keyword.
    Alternative,
    /// An optional additional cost that has no keyword.
    Additional,
    /// The second of a spell's two kicker costs. The first goes by the keyword.
    SecondKicker,
}

impl Way {
    /// Reads what [`Way`] prints, in any letter case. `face down` stands for morph.
    pub fn parse(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "free" => Some(Self::Free),
            "alternative" | "alternative cost" => Some(Self::Alternative),
            "additional" | "additional cost" => Some(Self::Additional),
            "second kicker" => Some(Self::SecondKicker),
            "face down" => Some(Self::Keyword(Keyword::Morph)),
            keyword => Keyword::parse(keyword).map(Self::Keyword),
        }
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Keyword(keyword) => keyword.name(),
            Self::Free => "free",
            Self::Alternative => "alternative",
            Self::Additional => "additional",
            Self::SecondKicker => "second kicker",
        })
    }
}

stored_as_text!(Way, "way to cast a spell", Way::parse);

/// The reply to a [`crate::Question`]. Each kind of [`crate::Ask`] says which one it takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Answer {
    /// Leaves it to the game, which is always legal. Chance is decided by the seed and mana is paid by the solver. A
    /// choice gets its forced answer or else the least eventful one: pass, no, as few as possible, the first options.
    Auto,
    /// An action.
    Act(Action),
    /// Yes or no. For a coin, whether the flip is won.
    YesNo(bool),
    /// The targets of each group.
    Targets(Vec<Vec<Entity>>),
    /// Modes or options, from 0.
    Modes(Vec<u8>),
    /// Objects, players or abilities: chosen, or put in order with the top first.
    Entities(Vec<Entity>),
    /// Piles of objects.
    Piles(Vec<Vec<Entity>>),
    /// A color or a type.
    Name(String),
    /// A card's name. The engine has no list of all cards, so the caller vouches for it and gives its types.
    CardName(String, Types),
    /// A number.
    Number(u32),
    /// Mana to add.
    Mana(Mana),
    /// How much each gets.
    Divide(Vec<(Entity, u32)>),
    /// Each attacker, and the player or planeswalker that it attacks.
    Attack(Vec<(ObjectId, Entity)>),
    /// Each blocker, and an attacker that it blocks.
    Block(Vec<(ObjectId, ObjectId)>),
    /// What mana may be paid with.
    Pay(Payment),
}

/// A limit on a payment: only the mana pool and what is listed may be used. Not all of it has to be.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Payment {
    /// Objects whose mana abilities may be activated, and those to tap or exile for convoke, improvise and delve.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<ObjectId>,
    /// Life that may go to Phyrexian symbols.
    #[serde(skip_serializing_if = "crate::is_default")]
    pub life: u32,
}

impl Payment {
    /// A payment limited to these sources and this much life.
    pub fn new(sources: Vec<ObjectId>, life: u32) -> Self {
        Self { sources, life }
    }
}
