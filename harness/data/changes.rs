//! What an import did to the rules and rulings that scenarios cite.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::pool::Pool;
use super::record::{Record, Rule};
use super::successors::next_ruling;
pub(crate) use super::successors::{Fate, Fingerprint, Successors};

/// What a suite cites, and in which scenarios.
#[derive(Debug, Default)]
pub(crate) struct Citations {
    /// By rule number.
    pub rules: BTreeMap<String, BTreeSet<String>>,
    /// By the whole English name of the card, or the name of the token, and the ruling's id.
    pub rulings: BTreeMap<(String, String), BTreeSet<String>>,
    /// The absolute path and the title of each scenario that is a file of the user's, by its path.
    pub files: BTreeMap<String, (String, String)>,
}

impl Citations {
    /// What to remember of these changes to rules, so that `check` goes on reporting them.
    pub fn outdated_by(&self, changes: &[Change]) -> Vec<Outdated> {
        let of_change = |change: &Change| -> Vec<Outdated> {
            let Some(text) = &change.old_text else { return Vec::new() };
            let files = change.scenarios.iter().filter_map(|path| self.files.get(path)).cloned();
            files
                .map(|(file, title)| Outdated { file, title, number: change.cited.clone(), text: text.clone() })
                .collect()
        };
        changes.iter().flat_map(of_change).collect()
    }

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

/// What a rule said when a scenario cited it, before an import changed it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Outdated {
    /// The scenario's absolute path. Its title finds it once it has been moved.
    pub file: String,
    pub title: String,
    pub number: String,
    pub text: String,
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
        let ruling = |(_, id): &'a (String, String)| Some((id.as_str(), pool.rulings.get(id)?.text.clone()));
        let carried = |(name, _): &'a (String, String)| Some((name.as_str(), pool.card(name)?.ruling_ids().to_vec()));
        Self {
            citations,
            rules: BTreeMap::new(),
            rulings: citations.rulings.keys().filter_map(ruling).collect(),
            carried: citations.rulings.keys().filter_map(carried).collect(),
        }
    }

    /// Notes the cited rules of a pool whose rules are about to be replaced. The first text of each counts.
    pub fn add_rules(&mut self, pool: &Pool) {
        for rule in rules_of(pool) {
            if let Some((number, _)) = self.citations.rules.get_key_value(&rule.number) {
                self.rules.entry(number).or_insert_with(|| rule.text.clone());
            }
        }
    }

    /// The cited rules that differ in this pool.
    pub fn changed_rules(&self, pool: &Pool) -> Vec<Change> {
        let rules = Successors::new(rules_of(pool));
        let change = |(number, scenarios): (&String, &BTreeSet<String>)| {
            let old = self.rules.get(number.as_str());
            let (change, successor) = match (old, rules.find(number)) {
                (None, Some(_)) => return None,
                (None, None) => (Fate::Missing, None),
                (Some(old), Some(now)) if Fingerprint::of(old) == Fingerprint::of(&now.text) => return None,
                (Some(old), _) => rules.fate(number, Fingerprint::of(old), Some(old)),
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
