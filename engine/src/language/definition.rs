//! Whole cards and their faces.

use std::sync::OnceLock;

use super::{Ability, record};
use crate::card::{Characteristics, Layout, Prospects};
use crate::vocabulary::{Colors, ManaCost, Subtypes, Types};

record! {
    /// A card, or what a token is made from.
    struct Definition {
        /// The full name, with ` // ` between the names of the faces of a card that has several. A meld card has
        /// the name of its front.
        name: String,
        layout: Layout,
        /// The front first. The second face of a meld card is the combined back face, and that of a prototype card
        /// is the card with its prototype cost, color and size.
        faces: Vec<Face>,
        identity: Colors,
        /// [`crate::CardText::fingerprint`] of the text that this was made from.
        fingerprint: u64,
        hand_written: bool,
        whole: Cached<Characteristics>,
        prospects: Cached<Prospects>,
    }
}

record! {
    /// One set of printed characteristics.
    struct Face {
        /// A token whose effect gives it no name has the one from 111.4, such as `Soldier Token`.
        name: String,
        cost: Option<ManaCost>,
        /// From the mana cost and the color indicator.
        colors: Colors,
        types: Types,
        subtypes: Subtypes,
        /// A `*` counts as 0 here, and a defining ability gives the real number.
        power: Option<i32>,
        toughness: Option<i32>,
        loyalty: Option<i32>,
        /// In printed order, with at most one [`super::AbilityKind::Spell`].
        abilities: Vec<Ability>,
        printed: Cached<Characteristics>,
    }
}

/// Something worked out from a definition on first use. It is never stored, cloned or compared.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
#[serde(bound = "")]
pub(crate) struct Cached<T> {
    #[serde(skip)]
    pub cell: OnceLock<Box<T>>,
}

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self { cell: OnceLock::new() }
    }
}

impl<T> Clone for Cached<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> PartialEq for Cached<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
