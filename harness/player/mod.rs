//! Whoever answers a game's questions: built-in bots, a person at a terminal, or another program.
//!
//! No player learns what the rules hide from them.

mod bots;
mod exec;
mod greedy;
mod human;
mod kind;
mod random;
#[cfg(test)]
mod secrecy_tests;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use bots::Bots;
#[cfg(any(test, feature = "fuzzing"))]
pub(crate) use exec::parse_reply;
pub(crate) use kind::{Kind, Lineup};
use table::{Seat, Stop};
pub(crate) use table::{SeatArgs, play_out};
