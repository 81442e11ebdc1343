//! The grammar skips no words: every line of every supported card in the imported pool is changed in several ways, and
//! each change must be noticed.

use judgecall_engine::builtin::play_alike;
use judgecall_engine::{Card, CardText};
use rayon::prelude::*;

use super::Catalog;

const NUMBERS: [&str; 11] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"];

#[test]
#[ignore = "needs a card pool imported into JUDGECALL_HOME"]
fn every_change_to_a_supported_card_is_noticed() {
    let entries = Catalog::open(&[]).unwrap().without_builtin().entries().unwrap();
    // The catalog's check keeps joke subtypes from taking the room that other tests in this process need.
    let supported: Vec<_> =
        entries.par_iter().filter(|card| card.check().is_ok()).filter_map(|card| card.text()).collect();
    assert!(supported.len() > 1000, "import a whole pool first: only {} cards are supported", supported.len());

    let (tried, faults): (Vec<usize>, Vec<Vec<String>>) = supported.par_iter().map(|text| perturb(text)).unzip();
    let (tried, faults) = (tried.iter().sum::<usize>(), faults.concat());
    println!("{tried} changes to {} cards", supported.len());
    assert!(faults.is_empty(), "{}\n{} of {tried} changes went unnoticed", faults.join("\n"), faults.len());
}

/// How many changes were tried, and those that went unnoticed.
fn perturb(card: &CardText) -> (usize, Vec<String>) {
    let (mut tried, mut faults) = (0, Vec::new());
    for (face, printed) in card.faces.iter().enumerate() {
        let lines: Vec<&str> = printed.text.lines().collect();
        for (number, line) in lines.iter().enumerate() {
            let with = |changed: &str| {
                let mut card = card.clone();
                card.faces[face].text = [&lines[..number], &[changed], &lines[number + 1..]].concat().join("\n");
                card
            };
            let line = without_reminders(line);
            // Decks are not checked for legality, so how many copies one may have is no part of a definition.
            let renumbered = if line.starts_with("A deck can have") { Vec::new() } else { with_other_numbers(&line) };
            let nonsense = with_nonsense(&line);
            tried += nonsense.len() + renumbered.len();
            let accepted = nonsense.into_iter().filter(|line| Card::check(&with(line)).is_ok());
            let ignored = renumbered.into_iter().filter(|line| play_alike(card, &with(line)) == Some(true));
            faults.extend(accepted.chain(ignored).map(|line| format!("{}: {line}", printed.name)));
        }
    }
    (tried, faults)
}

fn without_reminders(line: &str) -> String {
    let mut depth = 0;
    let kept = line.chars().filter(|&c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0 && c != ')'
    });
    kept.collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The line with a word put in at its ends and three places between, and with an unknown clause or sentence added.
fn with_nonsense(line: &str) -> Vec<String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let mut places: Vec<usize> = (0..=4).map(|quarter| words.len() * quarter / 4).collect();
    places.dedup();
    let insert = |at: usize| [&words[..at], &["zorblat"], &words[at..]].concat().join(" ");
    let body = line.trim_end_matches(['.', '"']);
    let end = &line[body.len()..];
    let appended = [format!("{line} Zorblat the quux."), format!("{body} unless you zorblat{end}")];
    places.into_iter().map(insert).chain(appended).collect()
}

/// The line with each of its numbers, in digits or words, one greater.
fn with_other_numbers(line: &str) -> Vec<String> {
    let (mut changed, mut at) = (Vec::new(), 0);
    for piece in line.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let spelt = || NUMBERS.windows(2).find(|pair| pair[0] == word).map(|pair| pair[1].to_owned());
        if let Some(next) = word.parse::<u32>().ok().map(|number| (number + 1).to_string()).or_else(spelt) {
            changed.push(format!("{}{next}{}", &line[..at], &line[at + word.len()..]));
        }
        at += piece.len();
    }
    changed
}

#[test]
fn the_changes_reach_every_number_and_both_ends() {
    let line = without_reminders("{2}: Draw two cards. (Then 3 (or 4) more.)");
    assert_eq!(with_other_numbers(&line), ["{3}: Draw two cards.", "{2}: Draw three cards."]);
    let nonsense = with_nonsense(&line);
    assert_eq!(nonsense.len(), 7);
    assert_eq!(nonsense[0], "zorblat {2}: Draw two cards.");
    assert_eq!(nonsense[6], "{2}: Draw two cards unless you zorblat.");
}
