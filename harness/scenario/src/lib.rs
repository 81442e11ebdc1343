//! One scenario of judgecall, from its text to a verdict. Nothing here touches a file, or knows a rule or what a card does.
//!
//! The text is parsed into a [`Scenario`], validated into a [`Script`] with the help of [`Cards`], and played through an
//! [`Engine`] into a [`Run`]. [`Scenario::judge`] takes the last two steps.
//!
//! ```
//! use judgecall_scenario::{Cards, Engine, Mode, Scenario, Status};
//!
//! fn status(text: &str, cards: &dyn Cards, engine: &mut dyn Engine) -> Status {
//!     match Scenario::parse(text) {
//!         Ok(scenario) => scenario.judge(cards, engine, Mode::Strict).status,
//!         Err(problem) => problem.status,
//!     }
//! }
//! ```

mod capability;
mod cards;
pub mod decision;
mod engine;
mod excuse;
mod folding;
mod likeness;
pub mod panics;
mod parse;
mod place;
mod play;
mod position;
mod probe;
mod problem;
pub mod prose;
mod script;
mod syntax;
mod transcript;
mod verdict;
mod word;

pub use capability::{Capabilities, Capability};
pub use cards::{Cards, Face, Found, Identity, NoCard, Outline};
pub use engine::{Engine, GameState, Interruption, Moment, Players, Rejection, Reply};
pub use excuse::Failure;
pub use likeness::{likeness, unlikeness};
pub use place::Place;
pub use play::{Mode, Move, Objection, OpenQuestion, Run};
pub use position::{CardIndex, CardSource, Placed, Position, Seat};
pub use problem::{Details, Problem, Status};
pub use script::{ANSWERS, Script, with_abilities};
pub use syntax::{Scenario, split_count};
pub use verdict::{Verdict, judge};
