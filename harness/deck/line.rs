//! One line of a text list, such as `SB: 2x Fire // Ice (MH2) 290 *F* [Removal] #burn`.

use super::heading::Heading;
use super::{Section, parse_count};

/// A line with its printing and its tags taken off.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct CardLine<'a> {
    pub count: Option<u32>,
    pub name: &'a str,
    /// The part of the deck that the line itself names.
    pub marked: Option<Section>,
    /// The code of its set.
    pub set: Option<&'a str>,
}

impl<'a> CardLine<'a> {
    /// A line that is a name and no more.
    pub fn named(name: &'a str) -> Self {
        Self { count: None, name, marked: None, set: None }
    }

    pub fn parse(line: &'a str) -> Result<Self, String> {
        let line = ["- ", "* ", "• "].iter().find_map(|bullet| line.strip_prefix(bullet)).unwrap_or(line);
        let prefix = line.split_once(':').and_then(|(prefix, rest)| match Heading::named(prefix) {
            Heading::Cards(section) if prefix.starts_with(char::is_alphabetic) => Some((section, rest)),
            _ => None,
        });
        let (count, rest) = leading_count(prefix.map_or(line, |(_, rest)| rest).trim())?;
        let (printing, rest) = rest.strip_prefix('[').and_then(|rest| rest.split_once(']')).unwrap_or(("", rest));
        let rest = rest.trim_start();
        let (name, notes) = rest.split_at(end_of_name(rest));
        let (count, name) = match count {
            None => trailing_count(name.trim(), notes)?,
            counted => (counted, name),
        };
        // Forge marks a foil with `+`.
        let name = name.trim().trim_end_matches([',', ';', '+']).trim_matches('"');
        if name.is_empty() {
            return Err("this line names no card".into());
        }
        let set = [printing, notes]
            .into_iter()
            .find_map(|text| text.split(|c: char| !c.is_alphanumeric()).find(|word| !word.is_empty()));
        Ok(Self { count, name, marked: prefix.map(|(section, _)| section).or_else(|| marked_in(notes)), set })
    }
}

/// `4 Name`, `4x Name`, `4 x Name`, `x4 Name`, or `4,Name` from a spreadsheet.
fn leading_count(line: &str) -> Result<(Option<u32>, &str), String> {
    let is_gap = |c: char| c.is_whitespace() || c == ',' || c == ';';
    let (word, rest) = line.split_once(is_gap).unwrap_or((line, ""));
    let digits = word.trim_matches(['x', 'X', '×', '"']);
    if !digits.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
        return Ok((None, line));
    }
    let rest = rest.trim_start_matches(is_gap);
    let after_times = rest.strip_prefix(['x', 'X', '×']).filter(|rest| rest.starts_with(char::is_whitespace));
    Ok((Some(parse_count(digits)?), after_times.unwrap_or(rest).trim_start()))
}

/// `Name x4`, or `Name` and `4` in two columns.
fn trailing_count<'a>(name: &'a str, notes: &str) -> Result<(Option<u32>, &'a str), String> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if notes.starts_with('\t') && is_number(notes.trim()) {
        return Ok((Some(parse_count(notes)?), name));
    }
    match name.rsplit_once(' ').and_then(|(name, last)| Some((name, last.strip_prefix(['x', 'X', '×'])?))) {
        Some((name, digits)) if is_number(digits) => Ok((Some(parse_count(digits)?), name)),
        _ => Ok((None, name)),
    }
}

/// Where the set code, the finish or the tags begin. A card's own name may have words in parentheses.
fn end_of_name(text: &str) -> usize {
    let is_set_code = |rest: &str| {
        let code = rest.bytes().take(9).position(|byte| byte == b')').map(|end| &rest[..end]);
        code.is_some_and(|code| code.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_'))
    };
    let begins_notes = |&(at, c): &(usize, char)| match c {
        '[' | '<' | '|' | '#' | '*' | '^' | '\t' => true,
        '(' => is_set_code(&text[at + 1..]),
        _ => false,
    };
    text.char_indices().find(begins_notes).map_or(text.len(), |(at, _)| at)
}

/// Archidekt's first category, Deckstats' `#!Commander`, and TappedOut's `*CMDR*` and `*CMPN*`.
fn marked_in(notes: &str) -> Option<Section> {
    let notes = notes.to_ascii_lowercase();
    if notes.contains("*cmdr*") || notes.contains("!commander") {
        return Some(Section::Commander);
    } else if notes.contains("*cmpn*") || notes.contains("!companion") {
        return Some(Section::Companion);
    }
    let category = notes.split_once('[')?.1.split([']', ',']).next()?;
    match category.split('{').next()?.trim() {
        "commander" => Some(Section::Commander),
        "companion" => Some(Section::Companion),
        "sideboard" => Some(Section::Sideboard),
        name => (name == "maybeboard" || category.contains("{nodeck}")).then_some(Section::LeftOut),
    }
}
