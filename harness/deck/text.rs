//! Deck lists in lines of text: plain, Arena, Moxfield, Archidekt, Deckstats, `.dec` and Forge's `.dck`.

use super::heading::{self, Heading};
use super::{Entry, Problem, Section, line::CardLine};

/// What a list of lines says.
#[derive(Default)]
pub(super) struct Lines {
    pub entries: Vec<Entry>,
    /// The index of each entry that follows a blank line, with no heading or comment in between.
    pub gaps: Vec<usize>,
    /// Lines above the first card that were taken for a title.
    pub titles: Vec<(usize, String)>,
}

/// Reads a list. `is_card` tells a card that has no count from a title.
pub(super) fn read(text: &str, is_card: &dyn Fn(&str) -> bool) -> Result<Lines, Problem> {
    let mut list = Lines::default();
    let mut under = Heading::Cards(Section::Main);
    let (mut cards_under, mut after_blank, mut after_card) = (0, false, false);
    let has_counts = text.lines().any(|line| CardLine::parse(line).is_ok_and(|card| card.count.is_some()));

    for (number, line) in (1..).zip(text.lines()) {
        let line = line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if line.chars().all(|c| matches!(c, '-' | '=' | '*' | ',' | ';')) {
            after_blank = true;
            if under.ends_at_blank_line() && cards_under > 0 {
                under = Heading::Cards(Section::Main);
            }
            continue;
        }
        let is_detail = under == Heading::Details && !line.starts_with(|c: char| c.is_ascii_digit());
        if let Some(heading) = heading::of_line(line).filter(|heading| !is_detail || *heading != Heading::Group) {
            (under, cards_under, after_card) = (under.followed_by(heading), 0, false);
            continue;
        }
        if is_detail {
            cards_under += 1;
            continue;
        }
        if heading::is_comment(line) {
            after_card = false;
            continue;
        }

        let card = CardLine::parse(line).map_err(|cause| Problem::at(number, cause))?;
        if card.count.is_none() && has_counts && list.entries.is_empty() && !is_card(card.name) {
            list.titles.push((number, line.to_owned()));
            continue;
        }
        if under == Heading::Details {
            under = Heading::Cards(Section::Main);
        }
        cards_under += 1;
        if let Heading::Cards(section) = card.marked.unwrap_or(under) {
            if after_blank && after_card {
                list.gaps.push(list.entries.len());
            }
            list.entries.push(Entry::new(card.count.unwrap_or(1), card.name, section, number));
        }
        (after_blank, after_card) = (false, true);
    }
    Ok(list)
}
