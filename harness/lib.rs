//! A rules-conformance harness and replay recorder for Magic: The Gathering.
//!
//! Most of it is the `judgecall` command. The library runs scenarios from your own code: a [`Suite`] is a folder of
//! them, which becomes tests under `cargo test`, or a [`Report`] for each.
//!
//! ```no_run
//! use judgecall::{Status, Suite};
//!
//! for report in Suite::new("scenarios").data("cards.json").run() {
//!     if report.status != Status::Passed {
//!         println!("{report}");
//!     }
//! }
//! ```
//!
//! To play games from code, use the crate `judgecall-engine`.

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
mod judging;
mod log;
mod own_engine;
mod player;
mod program;
mod protocol;
mod referee;
mod report;
mod search;
mod shrink;
mod simulate;
mod starter;
mod suite;
mod terminal;
mod testing;
mod text;
mod threads;

use judgecall_scenario::{self as scenario, panics, prose};

pub use scenario::Status;
pub use testing::{Report, Suite};

// For `main.rs` alone. It is not part of the API.
#[doc(hidden)]
pub use cli::main;
