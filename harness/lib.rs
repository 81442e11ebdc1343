//! A rules-conformance harness and replay recorder for Magic: The Gathering.

mod cli;
mod error;
mod files;
mod terminal;

pub use judgecall_engine as engine;

#[doc(hidden)]
pub use cli::main;
