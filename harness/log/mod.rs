//! Game logs: the format, reading, recording and replaying. `docs/log-format.md` describes the file.
//!
//! Reading a [`Log`] and walking through it needs neither the rules nor card data.

mod change;
mod commanders;
mod compare;
mod copies;
mod dialect;
mod imported;
mod involving;
mod line;
mod moments;
mod ordered;
mod read;
mod recording;
mod replay;
mod report;
mod rerun;
mod scribe;
mod size;
mod sketch;
mod staged;
mod start;
mod table;
#[cfg(test)]
mod tests;
mod trace;
mod turns;
mod unmarked;
mod witness;
mod words;
mod write;

use std::path::Path;

use judgecall_engine::{ObjectId, PlayerId, View};

pub(crate) use commanders::Commanders;
pub(crate) use compare::Difference;
pub(crate) use imported::Naming;
pub(crate) use involving::Sought;
pub(crate) use judgecall_arena::Gap;
pub(crate) use line::{Ending, Entry, Header};
pub(crate) use moments::{Footing, Moment};
pub(crate) use read::Damage;
pub(crate) use recording::{Recording, Watcher};
pub(crate) use replay::{Cause, Divergence};
pub(crate) use report::{Line, Reporter, Told};
pub(crate) use scribe::Played;
pub(crate) use start::{Origin, Start};
pub(crate) use trace::{Declaring, Move, Trace, is_at_rest};
pub(crate) use turns::{Likeness, TurnPair};
pub(crate) use witness::Witness;

pub(crate) use crate::scenario::decision::{Asked, Choice, Decision, Thing};

use crate::error::{Error, Result};
use crate::terminal::warn;

/// A recorded game.
#[derive(Clone, Debug)]
pub(crate) struct Log {
    pub header: Header,
    /// Entry `n` is at index `n`. Index 0 is the opening, which every log has.
    pub entries: Vec<Entry>,
    /// How it ends, unless it is unfinished.
    pub ending: Option<Ending>,
    /// The first sign that it was changed after it was recorded. From that entry on, it cannot be trusted.
    pub damage: Option<Damage>,
    /// Whether a last line that was cut short has been left out.
    pub torn: bool,
}

impl Log {
    /// Reads a log from a file.
    pub fn read(path: &Path) -> Result<Self> {
        let text = crate::text::read_text_up_to(path, size::Size::MAX_MIB)?;
        Self::parse(&text).map_err(|error| Error::at_line(path, error.line, error.cause))
    }

    /// The same, with a warning if the log is torn or was changed.
    pub fn read_and_warn(path: &Path) -> Result<Self> {
        let log = Self::read(path)?;
        if let Some(damage) = &log.damage {
            warn(format_args!("{}: {damage}; from there on the log cannot be trusted", path.display()));
        }
        if log.torn {
            warn(format_args!("{}: the last line was cut short, and is left out", path.display()));
        }
        Ok(log)
    }

    /// The number, if there is such an entry.
    pub fn require_entry(&self, n: usize) -> Result<usize, String> {
        if n <= self.last() { Ok(n) } else { Err(format!("there is no entry {n}: the last is {}", self.last())) }
    }

    /// The number of the last entry.
    pub fn last(&self) -> usize {
        self.entries.len() - 1
    }

    /// The turn in which the log ends.
    pub fn turns(&self) -> u32 {
        self.entries.iter().rev().find_map(|entry| entry.change.turn).unwrap_or(0)
    }

    /// The table after entry `n`, or at the end if there is no such entry. To visit every entry, use [`Log::walk`].
    pub fn view_after(&self, n: usize) -> View {
        let mut view = View::default();
        self.entries.iter().take(n.saturating_add(1)).for_each(|entry| entry.change.apply(&mut view));
        view
    }

    /// Calls `visit` with each entry, the opening first, and the table after it.
    pub fn walk<E>(&self, mut visit: impl FnMut(&Entry, &View) -> Result<(), E>) -> Result<(), E> {
        let mut view = View::default();
        self.entries.iter().try_for_each(|entry| {
            entry.change.apply(&mut view);
            visit(entry, &view)
        })
    }

    /// The name of a player.
    pub fn player(&self, id: PlayerId) -> &str {
        self.header.players.get(id.index()).map_or("nobody", |seat| &seat.name)
    }

    /// The name of a card that the game started with. The `View` has none for the cards in libraries.
    pub fn card(&self, id: ObjectId) -> Option<&str> {
        self.header.start.card(id)
    }
}
