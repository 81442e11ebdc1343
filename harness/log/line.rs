//! The three kinds of line in a log, and how they are written.

use std::fmt::{self, Write};

use judgecall_arena::Gap;
use judgecall_engine::{Event, Outcome, PlayerId, Variant};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use twox_hash::XxHash3_64;

use super::change::Change;
use super::start::{Start, UsedCard};
use super::{Asked, Decision};

pub(super) use crate::scenario::decision::present;

/// The first line: what is needed to start the game again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Header {
    /// The version of the log format.
    pub format: u32,
    /// The version of the program that wrote the log.
    pub program: String,
    pub seed: u64,
    /// The players, in turn order.
    pub players: Vec<Seat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub variant: Variant,
    /// Every card that `start` names.
    pub cards: Vec<UsedCard>,
    pub start: Start,
    /// The events and the table before the first decision. It is `None` in memory, where it is entry 0 of the log.
    #[serde(default, with = "present", skip_serializing_if = "Option::is_none")]
    pub(super) opening: Option<Entry>,
}

/// Who sat in a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Seat {
    pub name: String,
    /// `random`, `greedy`, `human`, `exec`, `script` or `arena`.
    pub kind: String,
}

/// One decision, and all that follows until the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    /// Its number, from 1. Number 0 is the opening.
    pub n: usize,
    /// Every entry but the opening has one.
    #[serde(default, with = "present", skip_serializing_if = "Option::is_none")]
    pub decision: Option<Decision>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub events: Vec<Event>,
    /// An entry ends at the next question that is not forced, unless this is set, as it can be in a scenario's log.
    /// Then it ends at a question of this kind, after this many forced ones of the kind have gone by.
    #[serde(default, with = "present", skip_serializing_if = "Option::is_none")]
    pub until: Option<(Asked, u32)>,
    /// In a game from Arena: what its log lacks here.
    #[serde(default, with = "present", skip_serializing_if = "Option::is_none")]
    pub gap: Option<Gap>,
    /// In a game from Arena: whether something of the past is in force that the `View` does not show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lingers: bool,
    /// What changed in the `View`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub change: Change,
    /// The hash of the `View` afterwards.
    pub hash: Hash,
}

/// The last line of a log that is finished.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct End {
    /// The number of the last entry.
    pub entries: usize,
    pub result: Ending,
}

/// How a log ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    Won(PlayerId),
    /// The team of this player, who has its first seat.
    TeamWon(PlayerId),
    Draw,
    /// The game was given up after this many turns, at the limit on turns or on the size of a log.
    TurnLimit(u32),
    /// The scenario had no more actions.
    ScenarioOver,
    /// The engine panicked, broke an invariant or ran out of steps.
    Fault {
        message: String,
        /// The decision that led to it, whose entry could not be completed.
        #[serde(default, with = "present", skip_serializing_if = "Option::is_none")]
        after: Option<Decision>,
    },
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won(winner) => Self::Won(winner),
            Outcome::TeamWon(first) => Self::TeamWon(first),
            _ => Self::Draw,
        }
    }
}

/// An XXH3-64 hash, stored as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Hash(pub u64);

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        u64::from_str_radix(&text, 16).map(Self).map_err(|_| serde::de::Error::custom("a hash is 16 hex digits"))
    }
}

/// Each line ends in a comment with a checksum of the rest, which shows up an edit that the `View` does not.
const SEAL: &str = " // ";

fn checksum(text: &str) -> u32 {
    XxHash3_64::oneshot(text.as_bytes()) as u32
}

/// Adds a value to the text as one sealed line. `name` is that of its type.
pub(super) fn write_line(text: &mut String, name: &str, value: &impl Serialize) {
    let start = text.len();
    text.push_str(name);
    ron::ser::to_writer(&mut *text, value).expect("a log is plain data");
    // RON escapes every apostrophe, which would keep a search for a card's name from finding it.
    if text[start..].contains('\'') {
        let plain = text.split_off(start).replace("\\'", "'");
        text.push_str(&plain);
    }
    // A file that is all ASCII is still text after a cut at any byte. Only strings can hold anything else.
    if !text[start..].is_ascii() {
        for c in text.split_off(start).chars() {
            if c.is_ascii() { text.push(c) } else { text.extend(c.escape_unicode()) }
        }
    }
    let sum = checksum(&text[start..]);
    writeln!(text, "{SEAL}{sum:08x}").expect("a string takes any text");
}

/// Whether a line is as it was written.
pub(super) fn is_sealed(line: &str) -> bool {
    let intact = |(value, sum): (&str, &str)| sum.len() == 8 && u32::from_str_radix(sum, 16) == Ok(checksum(value));
    line.rsplit_once(SEAL).is_some_and(intact)
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
