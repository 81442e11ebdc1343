//! What an import did to the rules and rulings that scenarios cite.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use twox_hash::XxHash3_64;

use super::pool::Pool;
use super::record::{Record, Rule, Ruling, essence};

/// How alike two texts must be for one to be called the other's successor, in thousandths.
const ALIKE: usize = 500;

/// What a suite cites, and in which scenarios.
#[derive(Debug, Default)]
pub(crate) struct Citations {
    /// By rule number.
    pub rules: BTreeMap<String, BTreeSet<String>>,
    /// By the whole English name of the card, or the name of the token, and the ruling's id.
    pub rulings: BTreeMap<(String, String), BTreeSet<String>>,
}

impl Citations {
    /// Notes what the scenario at a path cites.
    pub fn add(&mut self, path: &str, rules: Vec<String>, rulings: Vec<(String, String)>) {
        for rule in rules {
            self.rules.entry(rule).or_default().insert(path.to_owned());
        }
        for ruling in rulings {
            self.rulings.entry(ruling).or_default().insert(path.to_owned());
        }
    }
}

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

/// A citation that needs a second look.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Change {
    /// The rule's number or the ruling's id.
    pub cited: String,
    /// The card, if it is a ruling.
    pub card: Option<String>,
    pub change: Fate,
    /// The number or id that most likely takes its place.
    pub successor: Option<String>,
    pub old_text: Option<String>,
    pub new_text: Option<String>,
    pub scenarios: Vec<String>,
}

/// The cited texts as they were before an import.
pub(crate) struct Before<'a> {
    citations: &'a Citations,
    rules: BTreeMap<&'a str, String>,
    rulings: BTreeMap<&'a str, String>,
    /// The ids of the rulings of each cited card.
    carried: BTreeMap<&'a str, Vec<String>>,
}

impl<'a> Before<'a> {
    pub fn new(citations: &'a Citations, pool: &Pool) -> Self {
        let rule = |number: &'a String| Some((number.as_str(), find(rules_of(pool), number)?.text.clone()));
        let ruling = |(_, id): &'a (String, String)| Some((id.as_str(), pool.rulings.get(id)?.text.clone()));
        let carried = |(name, _): &'a (String, String)| Some((name.as_str(), pool.card(name)?.ruling_ids().to_vec()));
        Self {
            citations,
            rules: citations.rules.keys().filter_map(rule).collect(),
            rulings: citations.rulings.keys().filter_map(ruling).collect(),
            carried: citations.rulings.keys().filter_map(carried).collect(),
        }
    }

    /// The cited rules that differ in this pool.
    pub fn changed_rules(&self, pool: &Pool) -> Vec<Change> {
        let rules = rules_of(pool);
        let wordings: Vec<_> = rules.iter().map(|rule| (rule, Wording::of(&rule.text))).collect();
        let change = |(number, scenarios): (&String, &BTreeSet<String>)| {
            let (old, now) = (self.rules.get(number.as_str()), find(rules, number));
            let (change, successor) = match (old, now) {
                (None, Some(_)) => return None,
                (None, None) => (Fate::Missing, None),
                (Some(old), Some(now)) if essence(old) == essence(&now.text) => return None,
                (Some(old), now) => match next_rule(number, old, &wordings) {
                    Some(rule) if rule.number != *number => (Fate::Renumbered, Some(rule)),
                    _ if now.is_some() => (Fate::Reworded, now),
                    _ => (Fate::Withdrawn, None),
                },
            };
            Some(Change {
                cited: number.clone(),
                card: None,
                change,
                successor: successor.map(|rule| rule.number.clone()),
                old_text: old.cloned(),
                new_text: successor.map(|rule| rule.text.clone()),
                scenarios: scenarios.iter().cloned().collect(),
            })
        };
        self.citations.rules.iter().filter_map(change).collect()
    }

    /// The cited rulings that differ in this pool.
    pub fn changed_rulings(&self, pool: &Pool) -> Vec<Change> {
        let change = |((name, id), scenarios): (&(String, String), &BTreeSet<String>)| {
            let old = self.rulings.get(id.as_str());
            let had = self.carried.get(name.as_str()).map_or(&[][..], Vec::as_slice);
            let has = pool.card(name).map_or(&[][..], Record::ruling_ids);
            let gained = has.iter().filter(|id| !had.contains(id)).filter_map(|id| pool.rulings.get(id));
            let near = old.and_then(|old| next_ruling(old, gained));
            // A general ruling may be cited for a card that does not carry it.
            let gone = !pool.rulings.contains_key(id);
            let (change, successor) = match old {
                Some(old) if gone => {
                    let anywhere = || next_ruling(old, pool.rulings.values());
                    let successor = if had.contains(id) { near } else { near.or_else(anywhere) };
                    (if successor.is_some() { Fate::Reworded } else { Fate::Withdrawn }, successor)
                }
                Some(_) if had.contains(id) && !has.contains(id) && near.is_some() => (Fate::Reworded, near),
                None if gone && has != had => (Fate::Missing, None),
                _ => return None,
            };
            Some(Change {
                cited: id.clone(),
                card: Some(name.clone()),
                change,
                successor: successor.map(|ruling| ruling.id.clone()),
                old_text: old.cloned(),
                new_text: successor.map(|ruling| ruling.text.clone()),
                scenarios: scenarios.iter().cloned().collect(),
            })
        };
        self.citations.rulings.iter().filter_map(change).collect()
    }
}

fn rules_of(pool: &Pool) -> &[Rule] {
    pool.rules.as_ref().map_or(&[], |rules| &rules.list)
}

fn find<'a>(rules: &'a [Rule], number: &str) -> Option<&'a Rule> {
    rules.iter().find(|rule| rule.number == number)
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

/// The rule most like an old one, if any is enough like it. Of equals, it is the one whose number ends most like the old.
fn next_rule<'a>(number: &str, old: &str, rules: &[(&'a Rule, Wording)]) -> Option<&'a Rule> {
    let old = Wording::of(old);
    let shared_end =
        |rule: &Rule| rule.number.bytes().rev().zip(number.bytes().rev()).take_while(|(a, b)| a == b).count();
    let alike = rules.iter().map(|(rule, wording)| (old.likeness(wording), *rule)).filter(|rule| rule.0 > ALIKE);
    alike.max_by_key(|(likeness, rule)| (*likeness, shared_end(rule))).map(|(_, rule)| rule)
}

/// The ruling most like an old one, if any is enough like it.
fn next_ruling<'a>(old: &str, rulings: impl Iterator<Item = &'a Ruling>) -> Option<&'a Ruling> {
    let old = Wording::of(old);
    let alike = rulings.map(|ruling| (old.likeness(&Wording::of(&ruling.text)), ruling));
    alike.filter(|ruling| ruling.0 > ALIKE).max_by_key(|ruling| ruling.0).map(|(_, ruling)| ruling)
}
