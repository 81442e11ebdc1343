//! A list whose lines have been read, and whose doubts are then settled by the size of the deck that each reading gives.

use super::cards::Cards;
use super::heading::Label;
use super::unmarked::{self, Settled};
use super::{Entry, Problem, Section, is_whole};

/// The most doubts whose readings are all tried.
const MAX_DOUBTS: usize = 6;

#[derive(Default)]
pub(super) struct Draft<'a> {
    pub entries: Vec<Entry>,
    pub breaks: Vec<Break<'a>>,
    pub doubts: Vec<Doubt<'a>>,
}

/// A place where a list is divided.
pub(super) struct Break<'a> {
    /// That of the heading, or of the card below the blank line.
    pub line: usize,
    /// A blank line between two cards has none.
    pub label: Option<Label<'a>>,
}

/// Where some lines belong. `None` is nowhere, for a line that is no card after all.
type Reading = Option<Section>;

/// Some entries that may be in the library or not.
pub(super) struct Doubt<'a> {
    pub line: usize,
    pub text: &'a str,
    pub matter: Matter,
    /// What such lines mostly mean. Without that, the size of the deck must tell.
    pub usual: Option<Reading>,
    pub entries: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Matter {
    /// A line that reads as a card, where a title or heading would stand.
    Title,
    /// A group below this section, which may be a part of it.
    GroupAfter(Section),
    /// A heading such as "Tokens", which may name things outside the deck or a theme within it.
    Theme,
}

impl Doubt<'_> {
    /// The reading that keeps its entries out of the library.
    fn other(&self) -> Reading {
        match self.matter {
            Matter::Title => None,
            Matter::GroupAfter(section) => Some(section),
            Matter::Theme => Some(Section::LeftOut),
        }
    }

    fn problem(&self, outcome: &str) -> Problem {
        let text = self.text;
        let (doubt, remedy) = match self.matter {
            Matter::Title => (
                format!("{text:?} may be a card or a title"),
                "give a card its count, and start a title with \"//\"".into(),
            ),
            Matter::GroupAfter(section) => {
                let part = if section == Section::Sideboard { "sideboard" } else { "maybeboard" };
                (
                    format!("the cards from {text:?} on may be in the library or in the {part}"),
                    format!("write \"Deck\" above them, or put them right under the {part}'s own heading"),
                )
            }
            Matter::Theme => (
                format!("the cards under {text:?} may be in the library or outside the deck"),
                "call the group \"Deck\" or \"Maybeboard\"".to_owned(),
            ),
        };
        Problem::at(self.line, format!("{doubt}{outcome}: {remedy}"))
    }

    /// What to say of a reading that the list itself does not spell out.
    fn warning(&self, reading: Reading, cards: Cards) -> Option<Problem> {
        let outcome = match (self.matter, reading) {
            (Matter::Title, None) => ", and is taken as a title",
            (Matter::Title, Some(_)) if cards.knows(self.text) => ", and is taken as a card",
            (Matter::Title, Some(_)) => return None,
            _ if self.usual == Some(reading) => return None,
            (_, Some(Section::Main)) => ", and are put in the library, which they complete",
            _ => ", and are kept out of the library, which is complete without them",
        };
        Some(self.problem(outcome))
    }
}

impl Draft<'_> {
    /// A list whose every entry says where it belongs.
    pub fn of(entries: Vec<Entry>) -> Self {
        Self { entries, ..Self::default() }
    }

    pub fn settle(mut self, cards: Cards) -> Result<Settled, Problem> {
        let entries = &mut self.entries;
        self.doubts.retain(|doubt| {
            let is_theme = || doubt.entries.iter().any(|&at| cards.is_for_a_library(&entries[at].name));
            let is_open = !doubt.entries.is_empty() && (doubt.matter != Matter::Theme || is_theme());
            if !is_open {
                doubt.entries.iter().for_each(|&at| entries[at].section = Section::LeftOut);
            }
            is_open
        });
        let readings = match self.only_whole_reading(cards) {
            Some(readings) => readings,
            None => self
                .doubts
                .iter()
                .map(|doubt| doubt.usual.ok_or_else(|| doubt.problem("")))
                .collect::<Result<_, _>>()?,
        };
        let mut settled = self.read_as(&readings, cards)?;
        settled.warnings.extend(self.doubts.iter().zip(readings).filter_map(|(doubt, it)| doubt.warning(it, cards)));
        settled.warnings.sort_by_key(|warning| warning.line);
        Ok(settled)
    }

    /// The reading of each doubt, if just one way to read them all gives a deck of a usual size.
    fn only_whole_reading(&self, cards: Cards) -> Option<Vec<Reading>> {
        let ways = if (1..=MAX_DOUBTS).contains(&self.doubts.len()) { 1_u32 << self.doubts.len() } else { 0 };
        let way = |bits: u32| -> Vec<Reading> {
            let read =
                |(bit, doubt): (usize, &Doubt)| if bits >> bit & 1 == 0 { Some(Section::Main) } else { doubt.other() };
            self.doubts.iter().enumerate().map(read).collect()
        };
        let mut whole = (0..ways).map(way).filter(|way| self.read_as(way, cards).is_ok_and(|it| is_whole(&it.entries)));
        whole.next().filter(|_| whole.next().is_none())
    }

    fn read_as(&self, readings: &[Reading], cards: Cards) -> Result<Settled, Problem> {
        let mut entries = self.entries.clone();
        for (doubt, reading) in self.doubts.iter().zip(readings) {
            for &at in &doubt.entries {
                match reading {
                    Some(section) => entries[at].section = *section,
                    None => entries[at].count = 0,
                }
            }
        }
        entries.retain(|entry| entry.count > 0);
        unmarked::settle(entries, &self.breaks, cards)
    }
}
