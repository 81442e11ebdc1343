//! The Comprehensive Rules, as the text file that Wizards of the Coast publishes.

use std::collections::HashSet;

use super::{EXPECTED, Reading};
use crate::data::pool::{Pool, Rules};
use crate::data::record::Rule;

pub(super) fn read(text: &str, new: &str) -> Result<Reading, String> {
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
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
            continue;
        }
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let number = first.trim_end_matches('.');
        if is_rule_number(number) {
            in_body |= number.contains('.');
            list.push(Rule { number: number.to_owned(), text: rest.trim().to_owned() });
        } else if let Some(rule) = list.last_mut()
            && !matches!(first.as_bytes(), [b'1'..=b'9', b'.'])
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
    let mut seen = HashSet::new();
    list.retain(|rule| seen.insert(rule.number.clone()));
    let date = lines().take(20).find_map(effective_date);
    let rules = Rules { date: date.clone().unwrap_or_else(|| new.to_owned()), list };
    Ok(Reading {
        sets: Default::default(),
        kind: "Comprehensive Rules",
        date,
        pool: Pool { rules: Some(rules), ..Pool::default() },
    })
}

/// `702`, `702.84` or `702.84a`.
fn is_rule_number(word: &str) -> bool {
    let digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let (section, rule) = word.split_once('.').unwrap_or((word, "1"));
    section.len() == 3 && digits(section) && digits(rule.trim_end_matches(|c: char| c.is_ascii_lowercase()))
}

fn effective_date(line: &str) -> Option<String> {
    let line = line.to_lowercase();
    let mut words =
        line.split_once("effective as of")?.1.split([' ', '\u{a0}', ',', '.']).filter(|word| !word.is_empty());
    let month = words.next()?.parse::<chrono::Month>().ok()?.number_from_month();
    let (day, year) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some(chrono::NaiveDate::from_ymd_opt(year, month, day)?.to_string())
}
