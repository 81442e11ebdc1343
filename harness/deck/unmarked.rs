//! The parts of a deck that lists show by convention, with no heading that we know.

use std::collections::HashSet;

use judgecall_engine::Type;

use super::cards::Cards;
use super::draft::Break;
use super::heading::{Form, Heading, Label};
use super::{COMMANDER_DECK, CONSTRUCTED_DECK, Entry, LIMITED_DECK, Problem, Section, count, is_whole};
use crate::prose::and_list;

const SIDEBOARD: u32 = 15;
/// The size of a deck whose companion asks for twenty more cards.
const LARGE_DECK: u32 = 80;
/// How many lands a limited deck has.
const LIMITED_LANDS: std::ops::RangeInclusive<u32> = 13..=19;
const MAX_COMMANDERS: u32 = 2;

const MARK_COMMANDER: &str = "write \"Commander\" above the commander, and \"Deck\" above the rest";
const MARK_SIDEBOARD: &str = "write \"Sideboard\" or \"Deck\" above them";

/// Entries in their final sections, and the guesses that put them there.
pub(super) struct Settled {
    pub entries: Vec<Entry>,
    pub warnings: Vec<Problem>,
}

struct List<'a> {
    entries: Vec<Entry>,
    warnings: Vec<Problem>,
    breaks: &'a [Break<'a>],
    cards: Cards<'a>,
}

/// Moves entries to the sections that their place implies.
pub(super) fn settle(entries: Vec<Entry>, breaks: &[Break], cards: Cards) -> Result<Settled, Problem> {
    let mut list = List { entries, warnings: Vec::new(), breaks, cards };
    if let Some(first) = list.entries.iter().find(|entry| entry.section == Section::Commander) {
        let commanders = count(&list.entries, Section::Commander);
        if commanders > MAX_COMMANDERS {
            return Err(Problem::at(
                first.line,
                format!("{commanders} cards are marked as commanders: {MARK_COMMANDER}"),
            ));
        }
        list.find_partner();
    } else {
        list.find_commanders()?;
    }
    if count(&list.entries, Section::Sideboard) == 0 {
        list.find_sideboard()?;
    }
    list.weigh_unknown_headings()?;
    list.warn_of_no_commander();
    Ok(Settled { entries: list.entries, warnings: list.warnings })
}

fn total(entries: &[Entry]) -> u32 {
    entries.iter().map(|entry| entry.count).sum()
}

fn is_unknown_word(label: Label) -> bool {
    label.heading == Heading::Unknown && label.form != Form::Comment
}

impl List<'_> {
    /// The place of the first entry below a break.
    fn below(&self, divide: &Break) -> usize {
        self.entries.partition_point(|entry| entry.line < divide.line)
    }

    /// The breaks that have cards on both sides.
    fn dividers(&self) -> impl DoubleEndedIterator<Item = &Break<'_>> {
        self.breaks.iter().filter(|divide| (1..self.entries.len()).contains(&self.below(divide)))
    }

    fn could_command(&self, places: &[usize]) -> bool {
        (1..=3).contains(&places.len()) && places.iter().all(|&at| self.cards.could_command(&self.entries[at]))
    }

    /// A blank line between two commanders does not end them, if the library has a heading of its own.
    fn find_partner(&mut self) {
        let mut dividers = self.dividers();
        let is_partner = dividers.next().is_some_and(|blank| blank.label.is_none() && self.below(blank) == 1)
            && dividers.next().is_some_and(|next| self.below(next) == 2 && is_library_heading(next));
        drop(dividers);
        if is_partner
            && count(&self.entries, Section::Commander) == 1
            && self.entries[0].section == Section::Commander
            && self.could_command(&[1])
        {
            self.entries[1].section = Section::Commander;
        }
    }

    /// Legendary cards that stand apart at either end, or are the whole sideboard, command a deck that they make 100.
    fn find_commanders(&mut self) -> Result<(), Problem> {
        let (first, last) = (self.dividers().next(), self.dividers().next_back());
        let above = self.breaks.iter().rfind(|divide| self.below(divide) == 0).and_then(|divide| divide.label);
        let is_free =
            above.is_none_or(|label| matches!(label.heading, Heading::Unknown | Heading::Cards(Section::Main)));
        let is_headed = above.is_some_and(is_unknown_word) || first.is_some_and(is_library_heading);
        let head = first.filter(|first| is_free && (is_headed || first.label.is_none()));
        let head: Vec<usize> = (0..head.map_or(0, |first| self.below(first))).collect();
        let tail = last.filter(|last| last.label.is_none_or(is_unknown_word));
        let tail: Vec<usize> = tail.map_or(0..0, |last| self.below(last)..self.entries.len()).collect();
        let aside = (0..self.entries.len()).filter(|&at| self.entries[at].section == Section::Sideboard).collect();

        let mut found: Vec<_> =
            [&head, &tail, &aside].into_iter().filter_map(|apart| self.as_commanders(apart)).collect();
        found.dedup();
        match &found[..] {
            [] if is_headed
                && first.is_some_and(|first| first.label.is_some() || above.is_some())
                && self.could_command(&head) =>
            {
                let doubt = format!("{} stands apart, and may be a commander", self.entries[0].name);
                Err(Problem::at(self.entries[0].line, format!("{doubt}: {MARK_COMMANDER}")))
            }
            [] => Ok(()),
            [sections] => {
                let (at, _) = sections[0];
                // One group of many may hold one legendary card by chance.
                if self.entries[at].section == Section::Main && self.dividers().nth(1).is_some() {
                    let guess = format!("{} stands apart, and is taken as a commander", self.entries[at].name);
                    self.warnings.push(Problem::at(self.entries[at].line, format!("{guess}: {MARK_COMMANDER}")));
                }
                sections.iter().for_each(|&(at, section)| self.entries[at].section = section);
                Ok(())
            }
            several => {
                let names = and_list(several.iter().map(|sections| &self.entries[sections[0].0].name));
                Err(Problem::at(
                    self.entries[0].line,
                    format!("{names} both stand apart as a commander would: {MARK_COMMANDER}"),
                ))
            }
        }
    }

    /// The sections of these entries, if they are the commanders and perhaps a companion.
    fn as_commanders(&self, apart: &[usize]) -> Option<Vec<(usize, Section)>> {
        if !self.could_command(apart) {
            return None;
        }
        let in_library = apart.iter().filter(|&&at| self.entries[at].section == Section::Main).count() as u32;
        let wanted = COMMANDER_DECK.checked_sub(count(&self.entries, Section::Main) - in_library)?;
        let companions: Vec<_> = apart.iter().filter(|&&at| self.cards.has_companion(&self.entries[at].name)).collect();
        let companion = match ((apart.len() as u32).checked_sub(wanted)?, &companions[..]) {
            (0, _) => None,
            (1, [companion]) => Some(*companion),
            _ => return None,
        };
        let section = |at| if Some(at) == companion { Section::Companion } else { Section::Commander };
        (1..=MAX_COMMANDERS).contains(&wanted).then(|| apart.iter().map(|at| (*at, section(at))).collect())
    }

    /// The cards after a blank line are the sideboard, if those above it are a deck.
    fn find_sideboard(&mut self) -> Result<(), Problem> {
        let is_in_library = |at: usize| self.entries[at - 1..].iter().all(|entry| entry.section == Section::Main);
        let blanks = self.dividers().rev().take_while(|divide| divide.label.is_none()).map(|blank| self.below(blank));
        let blanks: Vec<usize> = blanks.take(SIDEBOARD as usize).filter(|&at| is_in_library(at)).collect();
        for &at in &blanks {
            if self.starts_sideboard(at)? {
                self.entries[at..].iter_mut().for_each(|entry| entry.section = Section::Sideboard);
                break;
            }
        }
        Ok(())
    }

    fn starts_sideboard(&self, at: usize) -> Result<bool, Problem> {
        let (deck, rest) = self.entries.split_at(at);
        let (above, below) = (count(deck, Section::Main), total(rest));
        if count(deck, Section::Commander) > 0 {
            return Ok(is_whole(deck) && !is_whole(&self.entries) && below <= SIDEBOARD);
        }
        let lands = |entries: &[Entry]| -> u32 {
            let is_land = |entry: &&Entry| entry.section == Section::Main && self.cards.is(&entry.name, Type::Land);
            entries.iter().filter(is_land).map(|entry| entry.count).sum()
        };
        let is_only_blank = self.dividers().filter(|divide| divide.label.is_none()).count() == 1;
        let is_limited = is_only_blank
            && matches!(above.checked_sub(LIMITED_DECK), Some(0 | 1))
            && LIMITED_LANDS.contains(&lands(deck));
        let (is_all_whole, fits) = (is_whole(&self.entries), below <= SIDEBOARD);
        let sure = match above {
            // The deck's lands, listed last.
            _ if lands(deck) == 0 && lands(rest) == below => (above != CONSTRUCTED_DECK || !fits).then_some(false),
            _ if is_limited => (!is_all_whole).then_some(true),
            _ if is_all_whole => Some(false),
            CONSTRUCTED_DECK | LARGE_DECK if fits => Some(true),
            LIMITED_DECK if is_only_blank && lands(deck) == 0 => Some(true),
            CONSTRUCTED_DECK.. if is_only_blank && fits => (lands(rest) < below).then_some(true),
            CONSTRUCTED_DECK if is_only_blank => None,
            _ if below == SIDEBOARD && above + below > CONSTRUCTED_DECK && above < LARGE_DECK => None,
            SIDEBOARD if is_only_blank && below == CONSTRUCTED_DECK => None,
            LIMITED_DECK if is_only_blank => None,
            _ => Some(false),
        };
        sure.ok_or_else(|| {
            let doubt = format!(
                "the blank line above may set a sideboard apart, with {above} cards before it and {below} after"
            );
            Problem::at(
                rest[0].line,
                format!("{doubt}: write \"Deck\" and \"Sideboard\" above the two parts, or remove the line"),
            )
        })
    }

    /// A heading that we do not know is a group of the library, unless the library is whole without it.
    fn weigh_unknown_headings(&mut self) -> Result<(), Problem> {
        let (is_all_whole, mut bare) = (is_whole(&self.entries), Vec::new());
        let labels = self.breaks.iter().filter_map(|divide| Some((divide, divide.label?)));
        for (divide, label) in labels.filter(|(_, label)| label.heading == Heading::Unknown) {
            let (at, text) = (self.below(divide), label.text);
            let is_library = at > 0 && self.entries.get(at).is_some_and(|entry| entry.section == Section::Main);
            let follows_deck =
                || count(&self.entries[..at], Section::Main) > LIMITED_DECK && is_whole(&self.entries[..at]);
            if is_library && !is_all_whole && (label.form == Form::Bare || follows_deck()) {
                let doubt = format!("{text:?} is no card and no heading that is known, so its cards");
                if label.form != Form::Comment {
                    return Err(Problem::at(
                        divide.line,
                        format!("{doubt} may be in the library or not: {MARK_SIDEBOARD}"),
                    ));
                }
                self.warnings
                    .push(Problem::at(divide.line, format!("{doubt} are put in the library: {MARK_SIDEBOARD}")));
                break;
            } else if label.form == Form::Bare {
                bare.push((divide.line, format!("{text:?}")));
            }
        }
        if let Some(&(line, _)) = bare.first() {
            let names = and_list(bare.into_iter().map(|(_, text)| text));
            self.warnings.push(Problem::at(
                line,
                format!("with no count and no such card, taken as a title or a group: {names}"),
            ));
        }
        Ok(())
    }

    fn warn_of_no_commander(&mut self) {
        let size = count(&self.entries, Section::Main);
        let mut seen = HashSet::new();
        let mut library = self.entries.iter().filter(|entry| entry.section == Section::Main);
        let is_singleton =
            library.all(|it| (it.count == 1 && seen.insert(&it.name)) || self.cards.is(&it.name, Type::Basic));
        if is_singleton
            && count(&self.entries, Section::Commander) == 0
            && size.abs_diff(COMMANDER_DECK) <= MAX_COMMANDERS
        {
            let doubt =
                format!("these {size} cards look like a Commander deck, but mark no commander and play without one");
            self.warnings.push(Problem::at(self.entries[0].line, format!("{doubt}: {MARK_COMMANDER}")));
        }
    }
}

fn is_library_heading(divide: &Break) -> bool {
    divide.label.is_some_and(|label| label.heading == Heading::Cards(Section::Main))
}
