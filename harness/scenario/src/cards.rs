//! All that the runner knows of cards: their names and faces, and nothing that they do.

use judgecall_model::{Keywords, Layout, Name, Subtypes, Types};
use serde::{Deserialize, Serialize};

use crate::CardSource;
use crate::problem::{Problem, Status};

/// The cards that a scenario may name. A name is as an author typed it, and may be that of any face.
pub trait Cards {
    /// A name in a form that is the same however it is typed.
    fn fold(&self, name: &str) -> String;

    /// Whether some card has this name. Unlike the other lookups, it spends no time on a suggestion.
    fn knows(&self, name: &str) -> bool;

    /// What a name means, whether or not the card can be played.
    fn identify(&self, name: &str) -> Result<Identity, NoCard>;

    /// What a name gives to play with.
    fn find(&self, name: &str) -> Result<Found<Name>, NoCard>;

    /// The faces of a card or token.
    fn outline(&self, card: &CardSource) -> Result<Outline, NoCard>;

    /// The words that a card has its controller choose between as it enters, such as anchor words (614.12c).
    fn words_to_choose(&self, card: &CardSource) -> Vec<Name>;
}

/// What a name means, whether or not the card is supported.
#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    /// The card's whole English name.
    pub card: String,
    /// The English name of the face that was named.
    pub name: String,
    /// That face's supertypes and card types.
    pub types: Types,
    /// That face's subtypes.
    pub subtypes: Subtypes,
}

/// What a name gives to play with. `C` stands for a card: from [`Cards::find`], it is the whole English name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Found<C> {
    /// The card. The name of a combined back face gives the first of its pair.
    pub card: C,
    /// The face that was named, from 0. A whole name means the first, and a combined back face is face 1.
    pub face: usize,
    /// If the name is that of a combined back face, the other card of the pair.
    pub melded_with: Option<C>,
}

/// As much of a card or token as it takes to tell which face, and which form of a keyword, a script means.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outline {
    /// The whole name.
    pub name: Name,
    /// How its faces relate.
    pub layout: Layout,
    /// The front first.
    pub faces: Vec<Face>,
}

/// One face of an [`Outline`], as printed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    /// Its name.
    pub name: Name,
    /// Its supertypes and card types.
    pub types: Types,
    /// Its keyword abilities.
    pub keywords: Keywords,
}

impl Outline {
    pub(crate) fn face_names(&self) -> impl Iterator<Item = &str> {
        self.faces.iter().map(|face| &*face.name)
    }

    pub(crate) fn has_face(&self, name: &str) -> bool {
        self.face_names().any(|face| face == name)
    }
}

/// Why there is no card to play with. Each case holds the whole message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NoCard {
    /// No card has the name, or one like it.
    Unknown(String),
    /// No card has the name, and the message suggests one that is near.
    Misspelt(String),
    /// The card cannot be played.
    Unsupported(String),
    /// Several cards have the name, or the data cannot be read.
    Unclear(String),
}

impl From<NoCard> for Problem {
    fn from(error: NoCard) -> Self {
        match error {
            NoCard::Unknown(message) | NoCard::Misspelt(message) | NoCard::Unclear(message) => Self::invalid(message),
            NoCard::Unsupported(message) => Self::new(Status::Unsupported, message),
        }
    }
}
