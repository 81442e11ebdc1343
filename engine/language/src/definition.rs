//! Whole cards and their faces.

use std::any::Any;
use std::sync::OnceLock;

use super::{Ability, Body, record};
use judgecall_model::Layout;
use judgecall_model::{Colors, ManaCost, Subtypes, Types};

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
        /// [`judgecall_model::CardText::fingerprint`] of the text that this was made from.
        fingerprint: u64,
        hand_written: bool,
        whole: Memo,
        prospects: Memo,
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
        defense: Option<i32>,
        /// In printed order, with at most one [`super::AbilityKind::Spell`].
        abilities: Vec<Ability>,
        printed: Memo,
    }
}

/// Something worked out from a definition on first use. It is never stored, cloned or compared.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
#[serde(bound = "")]
pub struct Cached<T: ?Sized> {
    #[serde(skip)]
    pub cell: OnceLock<Box<T>>,
}

/// A place for what the rules work out, in a type of theirs.
pub type Memo = Cached<dyn Any + Send + Sync>;

impl Memo {
    /// Each memo is always asked for the same type.
    #[inline(always)]
    pub fn get_or_init<T: Any + Send + Sync>(&self, work_out: impl FnOnce() -> T) -> &T {
        self.cell.get_or_init(|| Box::new(work_out())).downcast_ref().expect("a memo holds one type")
    }
}

impl<T: ?Sized> Default for Cached<T> {
    fn default() -> Self {
        Self { cell: OnceLock::new() }
    }
}

impl<T: ?Sized> Clone for Cached<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T: ?Sized> PartialEq for Cached<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

record! {
    /// 309: a dungeon card.
    struct Dungeon {
        name: String,
        /// 701.49d: it is entered only by an instruction that names it.
        by_name: bool,
        /// The topmost first.
        rooms: Vec<Room>,
    }
}

record! {
    struct Room {
        name: String,
        /// The rooms that its arrows point to, from the left, by their place from 0.
        exits: Vec<u8>,
        body: Body,
    }
}
