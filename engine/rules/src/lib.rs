//! The rules of Magic: The Gathering: a [`Game`]'s state, the queries on it, and the rules that change it. They
//! interpret the card language, and know nothing of card text. Programs get these names from `judgecall-engine`.

mod card;
mod decider;
mod game;
#[cfg(test)]
mod layering_tests;
mod observe;
mod query;
mod reference;
mod rules;
mod setup;
mod state;
mod stepper;

// The tests compile their cards from text.
#[cfg(test)]
use judgecall_grammar as _;
use judgecall_language as language;
#[cfg(test)]
use judgecall_language::Card;
use judgecall_model::*;

pub use self::decider::Decider;
#[doc(hidden)]
pub use self::observe::{Glance, PlayerGlance};
pub use self::observe::{Prompt, Seen, Viewer};
pub use self::setup::{Deck, Placement, PlayerSetup, Setup, SetupError};
#[doc(hidden)]
pub use self::state::Tracked;
pub use self::state::{Audience, Game, Shortcuts};
pub use self::stepper::Stepper;
