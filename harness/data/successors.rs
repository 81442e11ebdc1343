//! Finding what has become of a rule or a ruling, by its text.

use std::collections::HashMap;
use std::fmt;
use std::str::FromStr;
use std::sync::OnceLock;

use serde::Serialize;
use twox_hash::XxHash3_64;

use super::record::{Rule, Ruling, essence};

/// How alike two texts must be for one to be called the other's successor, in thousandths.
const ALIKE: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fate {
    /// It says the same or something like it in other words. A ruling then has a new id.
    Reworded,
    /// The rule has moved to another number.
    Renumbered,
    /// It was there, and nothing like it is now.
    Withdrawn,
    /// It is not there, and was not before either, so its text is unknown.
    Missing,
}

/// A hash of a rule's words. It leaves out the numbers of other rules, which change whenever those move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(text: &str) -> Self {
        let is_reference = |word: &str| {
            matches!(
                word.trim_start_matches('(').as_bytes(),
                [b'1'..=b'9', b'0'..=b'9', b'0'..=b'9', b'.', b'0'..=b'9', ..]
            )
        };
        let words: String = text.split_whitespace().filter(|word| !is_reference(word)).collect();
        Self(XxHash3_64::oneshot(essence(&words).as_bytes()) >> 16)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:012x}", self.0)
    }
}

impl FromStr for Fingerprint {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u64::from_str_radix(text, 16).map(Self)
    }
}

/// An edition of the rules, in which to look for those of another.
pub(crate) struct Successors<'a> {
    list: &'a [Rule],
    by_number: HashMap<&'a str, &'a Rule>,
    /// In the order of the list.
    wordings: OnceLock<Vec<(Fingerprint, Wording)>>,
}

impl<'a> Successors<'a> {
    pub fn new(list: &'a [Rule]) -> Self {
        let by_number = list.iter().map(|rule| (rule.number.as_str(), rule)).collect();
        Self { list, by_number, wordings: OnceLock::new() }
    }

    pub fn find(&self, number: &str) -> Option<&'a Rule> {
        self.by_number.get(number).copied()
    }

    /// What has become of a rule that no longer stands at its number as it was, and which rule takes its place. That is
    /// the one most like it. Of equals, it is the one whose number ends most like the old.
    pub fn fate(&self, number: &str, cited: Fingerprint, text: Option<&str>) -> (Fate, Option<&'a Rule>) {
        let read = |rule: &Rule| (Fingerprint::of(&rule.text), Wording::of(&rule.text));
        let (wordings, old) =
            (self.wordings.get_or_init(|| self.list.iter().map(read).collect()), text.map(Wording::of));
        let likeness = |(print, wording): &(Fingerprint, Wording)| {
            if *print == cited { usize::MAX } else { old.as_ref().map_or(0, |old| old.likeness(wording)) }
        };
        let shared_end =
            |rule: &Rule| rule.number.bytes().rev().zip(number.bytes().rev()).take_while(|(a, b)| a == b).count();
        let alike = wordings.iter().map(likeness).zip(self.list).filter(|(likeness, _)| *likeness > ALIKE);
        match (alike.max_by_key(|(likeness, rule)| (*likeness, shared_end(rule))), self.find(number)) {
            (Some((_, rule)), _) if rule.number != number => (Fate::Renumbered, Some(rule)),
            (_, Some(rule)) => (Fate::Reworded, Some(rule)),
            (_, None) => (Fate::Withdrawn, None),
        }
    }
}

/// Hashes of the words of a text and of its pairs of words, sorted.
struct Wording(Vec<u64>);

impl Wording {
    fn of(text: &str) -> Self {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut hashes: Vec<_> = words.map(|word| XxHash3_64::oneshot(word.as_bytes())).collect();
        hashes.extend(hashes.windows(2).map(|pair| pair[0].rotate_left(1) ^ pair[1]).collect::<Vec<_>>());
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    /// The share of both that they have in common, in thousandths.
    fn likeness(&self, other: &Self) -> usize {
        let shared = self.0.iter().filter(|hash| other.0.binary_search(hash).is_ok()).count();
        2000 * shared / (self.0.len() + other.0.len()).max(1)
    }
}

/// The ruling most like an old one, if any is enough like it.
pub(super) fn next_ruling<'a>(old: &str, rulings: impl Iterator<Item = &'a Ruling>) -> Option<&'a Ruling> {
    let old = Wording::of(old);
    let alike = rulings.map(|ruling| (old.likeness(&Wording::of(&ruling.text)), ruling));
    alike.filter(|ruling| ruling.0 > ALIKE).max_by_key(|ruling| ruling.0).map(|(_, ruling)| ruling)
}
