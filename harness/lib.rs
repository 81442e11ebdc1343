//! A rules-conformance harness and replay recorder for Magic: The Gathering.

mod cli;
mod coverage;
mod data;
mod deck;
mod error;
mod extract;
mod files;
#[cfg(any(test, feature = "fuzzing"))]
#[doc(hidden)]
pub mod fuzzing;
mod hidden;
mod log;
mod panics;
mod player;
mod prose;
mod referee;
mod report;
mod scenario;
mod simulate;
mod starter;
mod suite;
mod terminal;
mod testing;
mod text;
mod threads;

pub use judgecall_engine as engine;
pub use scenario::Status;
pub use testing::{Report, Suite};

#[doc(hidden)]
pub use cli::main;
