//! The Magic: The Gathering rules engine behind judgecall. It does no I/O and has no clock.
//!
//! A [`Card`] is compiled from its text. A [`Game`] starts from a [`Setup`] or from [`Deck`]s, asks a [`Decider`] its
//! [`Question`]s, and reports through [`View`] and [`Event`].
//!
//! ```
//! use judgecall_engine::{Answer, Card, Decider, Game, Halt, Outcome, Placement, PlayerId, PlayerSetup, Question};
//! use judgecall_engine::{Setup, Zone};
//!
//! struct Passive;
//! impl Decider for Passive {
//!     fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
//!         Ok(Answer::Auto)
//!     }
//! }
//!
//! let mut setup = Setup::default();
//! setup.players = vec![PlayerSetup::new("Alice"), PlayerSetup::new("Bob")];
//! let mut soldier = Placement::new(Card::token("1/1 white Soldier creature")?, PlayerId(0), Zone::Battlefield);
//! soldier.token = true;
//! setup.objects.push(soldier);
//!
//! // Bob is the first to draw from an empty library.
//! assert_eq!(Game::from_setup(&setup)?.play(&mut Passive)?, Outcome::Won(PlayerId(0)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Stepper`] turns that round, for a caller that wants to give one answer at a time.
//!
//! ```
//! use judgecall_engine::{Answer, Ask, Card, Deck, Game, Stepper};
//!
//! let cards = vec![Card::token("1/1 white Soldier creature")?; 10];
//! let game = Game::from_decks(&[Deck::new("Alice", cards.clone()), Deck::new("Bob", cards)], 7)?;
//! let mut stepper = Stepper::new(game)?;
//! assert_eq!(stepper.question().map(|question| &question.ask), Some(&Ask::Shuffle));
//! while stepper.question().is_some() {
//!     stepper.answer(Answer::Auto)?;
//! }
//! assert!(stepper.game().outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod builtin;
mod decks;
#[doc(hidden)]
pub mod hunt;
#[doc(hidden)]
pub mod traits;

pub use decks::BUILT_IN_DECKS;
pub use judgecall_language::{Card, Printed, PrintedAbility};
pub use judgecall_model::interface::*;
pub use judgecall_model::{
    CardText, Color, Colors, Counter, Daytime, FaceText, Keyword, Keywords, Layout, Mana, ManaCost, ManaError,
    ManaType, Random, Set, Step, Subtype, Subtypes, Type, Types, Unsupported, UnsupportedLine, Variant, Word, Zone,
    limits,
};
pub use judgecall_rules::{
    Audience, Decider, Deck, Game, Placement, PlayerSetup, Prompt, Seen, Setup, SetupError, Shortcuts, Stepper, Viewer,
};
#[doc(hidden)]
pub use judgecall_rules::{Glance, PlayerGlance};
