//! The Comprehensive Rules, as the text file that Wizards of the Coast publishes.

use std::collections::{BTreeSet, HashMap};

use chrono::NaiveDate;

use super::{EXPECTED, Reading};
use crate::data::pool::{Pool, Rules};
use crate::data::record::Rule;

/// How far down the date is looked for, in lines that are not blank.
const DATE_LINES: usize = 20;

pub(super) fn read(text: &str) -> Result<Reading, String> {
    // The published files come from a word processor, whose soft line breaks are U+2028 or a vertical tab.
    let lines = || text.split(['\n', '\u{b}', '\u{c}', '\u{2028}']).map(str::trim).filter(|line| !line.is_empty());
    let mut list: Vec<Rule> = Vec::new();
    let (mut in_body, mut glossary_listed, mut glossary_reached) = (false, false, false);
    for line in lines() {
        if line.eq_ignore_ascii_case("Glossary") {
            if in_body {
                glossary_reached = true;
                break;
            }
            // That was the table of contents, whose headings come again.
            glossary_listed = true;
            list.clear();
        } else if let Some((number, text)) = numbered(line).filter(|_| !list.last().is_some_and(awaits_a_number)) {
            in_body |= number.contains('.');
            list.push(Rule { number: number.to_owned(), text: text.to_owned() });
        } else if let Some(rule) = list.last_mut()
            && !matches!(line.as_bytes(), [b'1'..=b'9', b'.', b' ' | b'\t', ..])
        {
            // An example or a further paragraph, and not the title of a chapter.
            rule.text.extend(["\n", line]);
        }
    }
    if !in_body {
        return Err(format!("this is not a data file; {EXPECTED}"));
    }
    if glossary_listed && !glossary_reached {
        return Err("the rules end before their glossary; the file is cut short".to_owned());
    }
    let date = lines().take(DATE_LINES).find_map(effective_date);
    let rules = Rules { date: date.clone().unwrap_or_default(), list: once_each(list) };
    Ok(Reading {
        kind: "Comprehensive Rules",
        date,
        sets: BTreeSet::new(),
        set_names: Default::default(),
        pool: Pool { rules: Some(rules), ..Pool::default() },
    })
}

/// The number that a line starts with, as `702`, `702.84` or `702.84a`, and the rest. Editions have slips here: a full
/// stop too many or too few, and no space.
fn numbered(line: &str) -> Option<(&str, &str)> {
    let is_digit = |c: char| c.is_ascii_digit();
    let mut rest = line.trim_start_matches(is_digit);
    if line.len() - rest.len() != 3 {
        return None;
    }
    if let Some(after) = rest.strip_prefix('.').filter(|after| after.starts_with(is_digit)) {
        rest = after.trim_start_matches(is_digit).trim_start_matches(|c: char| c.is_ascii_lowercase());
    } else if !rest.trim_start_matches('.').trim_start().starts_with(char::is_uppercase) {
        return None;
    }
    let text = rest.trim_start_matches('.');
    let is_apart = text.is_empty() || text.starts_with(|c: char| c.is_whitespace() || c.is_uppercase() || c == '“');
    is_apart.then(|| (&line[..line.len() - rest.len()], text.trim_start()))
}

/// Whether a wrapped line has ended in the middle of "see rule 702.84".
fn awaits_a_number(rule: &Rule) -> bool {
    rule.text.ends_with(" rule") || rule.text.ends_with(" rules")
}

/// A heading may stand in the contents too. A number that an edition gives to two rules keeps both texts.
fn once_each(rules: Vec<Rule>) -> Vec<Rule> {
    let (mut list, mut places) = (Vec::<Rule>::new(), HashMap::new());
    for rule in rules {
        let place = *places.entry(rule.number.clone()).or_insert(list.len());
        match list.get_mut(place) {
            None => list.push(rule),
            Some(first) if rule.number.contains('.') => first.text.extend(["\n", &rule.text]),
            Some(_) => {}
        }
    }
    list
}

/// Editions are "effective as of" a day, and the older ones "current as of" one.
fn effective_date(line: &str) -> Option<String> {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let date = words.windows(5).find_map(|words| words.strip_prefix(&["as", "of"]))?.join(" ");
    let day = ["%B %d %Y", "%d %B %Y"].iter().find_map(|form| NaiveDate::parse_from_str(&date, form).ok())?;
    Some(day.to_string())
}
