//! Reads the games in MTG Arena's `Player.log`, and tells each as tables and events. It knows no rule and no card.
//!
//! A [`Reader`] streams a file and holds one [`Game`] at a time. [`Game::tell`] cuts that into [`Moment`]s.
//!
//! ```
//! let mut reader = judgecall_arena::Reader::new(&b"DETAILED LOGS: DISABLED\n"[..]);
//! assert!(reader.next_game().is_none());
//! assert!(reader.remarks().details_are_off);
//! ```
//!
//! This is a part of judgecall, and its names may change in any release.

mod board;
mod events;
mod game;
mod identity;
mod lines;
mod moments;
mod naming;
mod reader;
mod table;
mod wire;
mod words;

pub use game::{Game, TooLarge};
pub use lines::{Remarks, Trouble};
pub use moments::{Deed, Gap, Moment, Told};
pub use naming::{Cards, Face, Known, is_unknown_id};
pub use reader::Reader;
pub use words::{KEYWORDS, UNKNOWN_COUNTERS};
