//! The Magic: The Gathering rules engine behind judgecall.
//!
//! A [`Card`] is compiled from its text. A [`Game`] starts from a [`Setup`] or from [`Deck`]s, asks a [`Decider`] its
//! [`Question`]s, and reports through [`View`] and [`Event`]. The engine does no I/O and has no clock.

#[doc(hidden)]
pub mod builtin;
mod card;
mod decks;
mod game;
mod grammar;
#[doc(hidden)]
pub mod hunt;
mod interface;
mod language;
pub mod limits;
mod observe;
mod query;
mod random;
mod rules;
mod state;
mod stepper;
mod vocabulary;

pub use card::{Card, CardText, FaceText, Layout, Printed, Unsupported, UnsupportedLine};
pub use decks::BUILT_IN_DECKS;
pub use interface::*;
pub use observe::{PrintedAbility, Prompt, Seen, Viewer};
pub use random::Random;
pub use state::{Game, Shortcuts};
pub use stepper::Stepper;
pub use vocabulary::{
    Color, Colors, Counter, Daytime, Keyword, Keywords, Mana, ManaCost, ManaError, ManaType, Set, Step, Subtype,
    Subtypes, Type, Types, Word, Zone,
};

/// Stored data leaves out default values.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
