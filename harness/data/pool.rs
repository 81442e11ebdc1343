//! Cards, rulings and rules in memory, and how those of several files add up.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};

use judgecall_engine::Layout;

use super::changes::Outdated;
use super::fold_name;
use super::record::{Record, Rule, Ruling, RulingList};

/// One edition of the Comprehensive Rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rules {
    /// The day on which it took effect. It is empty, and so older than any other, if the file does not say.
    pub date: String,
    /// In the order of the document.
    pub list: Vec<Rule>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Pool {
    /// By folded English name.
    pub cards: BTreeMap<String, Record>,
    /// By id.
    pub rulings: BTreeMap<String, Ruling>,
    /// By Oracle id, the rulings whose card has not been seen yet.
    pub waiting: BTreeMap<String, RulingList>,
    pub rules: Option<Rules>,
    /// What the rules that scenarios cite said before an import changed them, oldest first.
    pub outdated: Vec<Outdated>,
    /// By its id on MTG Arena, the English name of a card, a face or a token.
    pub arena_ids: BTreeMap<u32, String>,
}

impl Pool {
    /// The card with this whole English name.
    pub fn card(&self, name: &str) -> Option<&Record> {
        self.cards.get(&fold_name(name))
    }

    pub fn add_card(&mut self, record: Record) {
        match self.cards.entry(fold_name(&record.name())) {
            Entry::Vacant(entry) => drop(entry.insert(record)),
            Entry::Occupied(entry) => entry.into_mut().absorb(record),
        }
    }

    /// Keeps a ruling, and gives its id. A blank one is none.
    pub fn add_ruling(&mut self, date: String, text: String) -> Option<String> {
        let ruling = text.contains(char::is_alphanumeric).then(|| Ruling::new(date, text))?;
        Some(self.rulings.entry(ruling.id.clone()).or_insert(ruling).id.clone())
    }

    /// Takes in what was read later. Call [`Pool::settle`] after the last one.
    pub fn absorb(&mut self, mut other: Self) {
        if self.takes_rules_of(&other) {
            self.rules = other.rules.take();
        }
        other.cards.into_values().for_each(|record| self.add_card(record));
        self.rulings.extend(other.rulings);
        self.arena_ids.append(&mut other.arena_ids);
        for (card, list) in other.waiting {
            if self.waiting.get(&card).is_none_or(|ours| ours.date <= list.date) {
                self.waiting.insert(card, list);
            }
        }
    }

    /// Whether the other has rules, and they are no older than these.
    pub fn takes_rules_of(&self, other: &Self) -> bool {
        other.rules.as_ref().is_some_and(|theirs| self.rules.as_ref().is_none_or(|ours| ours.date <= theirs.date))
    }

    /// Joins what belongs together, and forgets the rulings that no card has any more.
    pub fn settle(&mut self) {
        for record in self.cards.values_mut() {
            if let Some(list) = self.waiting.remove(&record.oracle_id) {
                record.offer_rulings(list);
            }
        }
        self.join_melds();
        let lists = self.cards.values().filter_map(|record| record.rulings.as_ref()).chain(self.waiting.values());
        let carried: HashSet<&String> = lists.flat_map(|list| &list.ids).collect();
        self.rulings.retain(|id, _| carried.contains(id));
    }

    /// 712.4: sources list a combined back face as a card apart. It becomes the second face of both its fronts.
    fn join_melds(&mut self) {
        let fronts = self.cards.iter().filter(|(_, card)| card.text.layout == Layout::Meld);
        let pairs: Vec<_> = fronts.map(|(key, card)| (key.clone(), card.name(), fold_name(&card.melds_into))).collect();
        for (key, name, back) in pairs {
            let Some(back) = self.cards.get_mut(&back) else { continue };
            back.melded_from.insert(name);
            let face = back.text.faces.first().cloned();
            if let Some(front) = self.cards.get_mut(&key) {
                front.text.faces.truncate(1);
                front.text.faces.extend(face);
            }
        }
    }
}
