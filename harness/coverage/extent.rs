//! Whether the data holds all of what is to be measured. A share of a part says nothing about the whole.

use std::collections::BTreeSet;

use crate::data::store::Import;
use crate::data::{Catalog, Entry, SCRYFALL_RULINGS, SUBSET};

/// A file of real cards is taken for the whole pool from this size. Those of a single format or search are smaller.
const WHOLE_POOL: usize = 25_000;

/// What the card files are known to hold in full.
pub(crate) struct Extent {
    has_every_card: bool,
    /// A file with one printing of each card, such as Scryfall's Oracle cards, leaves a set without its reprints.
    has_every_printing: bool,
    /// The sets that have a file of their own.
    sets: BTreeSet<String>,
    /// Whether a card that lists no rulings is known to have none.
    has_file_of_rulings: bool,
    /// If there is a subset, the date of the newest card file that is not one.
    before_subsets: Option<String>,
}

impl Extent {
    /// `cards` are all that the catalog knows.
    pub fn new(catalog: &Catalog, cards: &[Entry]) -> Self {
        let (subsets, files): (Vec<&Import>, Vec<_>) =
            catalog.files().filter(|file| file.cards > 0).partition(|file| file.kind == SUBSET);
        // Nobody else publishes a pool of made-up cards, so its file is all there is of it.
        let is_real = |card: &Entry| card.record.is_some() && card.is_built_in();
        let is_made_up = subsets.is_empty() && !cards.iter().any(is_real);
        let has_every_card = files.iter().any(|file| file.cards >= WHOLE_POOL || (is_made_up && file.sets.is_empty()));
        let has_reprints = cards.iter().flat_map(|card| &card.record).any(|record| record.printings.len() > 1);
        let dates = files.iter().map(|file| file.date.as_ref().unwrap_or(&file.imported));
        Self {
            has_every_card,
            has_every_printing: has_every_card && (has_reprints || is_made_up),
            sets: files.iter().flat_map(|file| &file.sets).cloned().collect(),
            has_file_of_rulings: catalog.files().any(|file| file.kind == SCRYFALL_RULINGS),
            before_subsets: dates.max().filter(|_| !subsets.is_empty()).cloned(),
        }
    }

    /// What is missing to measure the whole pool, of which these cards are known.
    pub fn lack_of_pool(&self, cards: &[Entry]) -> Option<String> {
        let lack = "the data holds only some of the cards; import them all, or choose with --set or --card";
        let with_text = cards.iter().filter(|card| card.record.is_some());
        if self.has_every_card { self.lack_of_rulings(with_text) } else { Some(lack.to_owned()) }
    }

    /// What is missing to measure a set, of which these cards are known.
    pub fn lack_of_set<'a>(&self, set: &str, cards: impl Iterator<Item = &'a Entry> + Clone) -> Option<String> {
        let is_newer = |card: &Entry| card.record.iter().zip(&self.before_subsets).any(|(it, date)| it.date > *date);
        if !self.sets.contains(set) && (!self.has_every_printing || cards.clone().any(is_newer)) {
            Some(format!("the data may hold only a part of the set {set}; import its MTGJSON file, or AtomicCards"))
        } else if cards.clone().all(|card| card.ruling_ids().is_empty()) {
            Some(format!("the data has no ruling for the set {set}; import a file that has them"))
        } else {
            self.lack_of_rulings(cards)
        }
    }

    /// What is missing to measure just these cards.
    pub fn lack_of_rulings<'a>(&self, mut cards: impl Iterator<Item = &'a Entry>) -> Option<String> {
        let is_known = |card: &Entry| card.rulings().is_some() || self.has_file_of_rulings;
        let unknown = cards.find(|card| !is_known(card))?;
        Some(format!("the data does not say which rulings {} has; import a file that does", unknown.name))
    }
}
