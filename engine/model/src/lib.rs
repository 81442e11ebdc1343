//! The plain data that judgecall's parts exchange: the game's words, a card's text, and the [`Question`]s, [`Answer`]s,
//! [`View`]s and [`Event`]s of a game. It holds no rule, and nothing that is internal to an engine.
//!
//! Later releases add fields and variants, so match with `..` and `_`.

pub mod interface;
pub mod limits;
mod random;
pub mod setup;
mod text;
pub mod vocabulary;
#[cfg(feature = "derive-visitor")]
mod walk;

pub use interface::*;
pub use random::Random;
pub use text::{CardText, FaceText, Layout, Unsupported, UnsupportedLine, without_reminders};
pub use vocabulary::*;

/// Stored data leaves out default values.
#[doc(hidden)]
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
