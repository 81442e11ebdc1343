//! The parts of a deck that lists show by convention, with no heading.

use super::{Entry, Section};

const COMMANDER_DECK: u32 = 100;
const CONSTRUCTED_DECK: u32 = 60;
const LIMITED_DECK: u32 = 40;
const SIDEBOARD: u32 = 15;

/// Moves entries to the sections that their place implies. `gaps` are the entries that follow a blank line.
pub(super) fn settle(entries: &mut Vec<Entry>, gaps: &[usize], is_legendary: &dyn Fn(&str) -> bool) {
    let all_main = entries.iter().all(|entry| entry.section == Section::Main);
    if count(entries) == COMMANDER_DECK && entries.iter().all(|entry| entry.section != Section::Commander) {
        find_commanders(entries, gaps, is_legendary);
    } else if let (true, Some(&gap)) = (all_main, gaps.last()) {
        let (above, below) = (count(&entries[..gap]), count(&entries[gap..]));
        let is_sideboard = match gaps.len() {
            1 if above == LIMITED_DECK => above + below != CONSTRUCTED_DECK,
            1 => above >= CONSTRUCTED_DECK && below <= SIDEBOARD,
            _ => above == CONSTRUCTED_DECK && below <= SIDEBOARD,
        };
        if is_sideboard {
            entries[gap..].iter_mut().for_each(|entry| entry.section = Section::Sideboard);
        }
    }
    merge_companions(entries);
}

/// Of a hundred cards, one or two legendary ones that stand apart or in the sideboard are the commanders.
fn find_commanders(entries: &mut [Entry], gaps: &[usize], is_legendary: &dyn Fn(&str) -> bool) {
    let aside = entries.iter().position(|entry| entry.section == Section::Sideboard);
    let places = match (aside, gaps) {
        (Some(first), _) => [first..entries.len(), 0..0],
        (None, &[gap]) => [gap..entries.len(), 0..gap],
        _ => return,
    };
    let commands = |apart: &[Entry]| matches!(count(apart), 1 | 2) && apart.iter().all(|e| is_legendary(&e.name));
    if let Some(place) = places.into_iter().find(|place| commands(&entries[place.clone()])) {
        entries[place].iter_mut().for_each(|entry| entry.section = Section::Commander);
    }
}

/// A companion is a sideboard card, which Arena lists in both places.
fn merge_companions(entries: &mut Vec<Entry>) {
    while let Some(place) = entries.iter().position(|entry| entry.section == Section::Companion) {
        let name = &entries[place].name;
        if entries.iter().any(|entry| entry.section == Section::Sideboard && entry.name == *name) {
            entries.remove(place);
        } else {
            entries[place].section = Section::Sideboard;
        }
    }
}

fn count(entries: &[Entry]) -> u32 {
    entries.iter().map(|entry| entry.count).sum()
}
