//! Coverage by set and by section of the rules, with what is missing from each.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::coverage::{Coverage, Extent, Item, Standing, Tally, most_playable_first};
use crate::data::{Catalog, Entry, in_sets};
use crate::error::Result;
use crate::terminal::warn;

/// How many sets are shown when none is named.
const BEST_SETS: usize = 8;

/// The rulings of a set, or the rules of a section.
#[derive(Serialize)]
pub(super) struct Area {
    code: String,
    name: String,
    covered: usize,
    exempt: usize,
    /// Ruling ids under their card, or rule numbers under no name.
    missing: Vec<(String, Vec<String>)>,
}

impl Area {
    fn new(code: &str, name: &str, items: &[Item]) -> Self {
        let Tally { covered, exempt, .. } = Tally::of(items);
        let missing: Vec<_> = items.iter().filter(|item| item.standing == Standing::Missing).collect();
        let of_card = |items: &[&Item]| {
            (items[0].card.clone().unwrap_or_default(), items.iter().map(|item| item.key.clone()).collect())
        };
        let missing = missing.chunk_by(|a, b| a.card == b.card).map(of_card).collect();
        Self { code: code.into(), name: name.into(), covered, exempt, missing }
    }
}

/// The named sets or, with none, those in which the suite has come furthest. Those that the data lacks a part
/// of are left out.
pub(super) fn sets(coverage: &Coverage, named: &[String], catalog: &Catalog) -> Result<Vec<Area>> {
    if named.is_empty() && !catalog.has_rulings() {
        return Ok(Vec::new());
    }
    let all = catalog.entries()?;
    let extent = Extent::new(catalog, &all);
    let cards = in_sets(all, named)?;
    let mut by_set: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
    for card in &cards {
        for set in card.sets() {
            by_set.entry(set).or_default().push(card);
        }
    }
    let is_named = |set: &str| named.iter().any(|code| code.trim().eq_ignore_ascii_case(set));
    let is_promos = |set: &str| set.len() > 3 && set.starts_with('P');
    by_set.retain(|set, _| if named.is_empty() { !is_promos(set) } else { is_named(set) });
    by_set.retain(|set, cards| {
        let lack = extent.lack_of_set(set, cards.iter().copied());
        lack.iter().filter(|_| is_named(set)).for_each(warn);
        lack.is_none()
    });
    let playable = most_playable_first(&cards, catalog);
    let places: HashMap<_, _> = playable.iter().zip(0usize..).map(|(card, place)| (&card.name, place)).collect();
    by_set.values_mut().for_each(|cards| cards.sort_by_cached_key(|card| places.get(&card.name)));
    let mut sets: Vec<_> = by_set.into_iter().map(|(set, cards)| (set, coverage.rulings(cards))).collect();
    if named.is_empty() {
        // The share alone would favor tiny sets, and the number alone huge sets of reprints.
        let progress = |tally: Tally| (tally.covered as f64 * tally.percent() * 1000.0) as u64;
        sets.retain(|(_, rulings)| Tally::of(rulings).covered > 0);
        sets.sort_by_cached_key(|(_, rulings)| std::cmp::Reverse(progress(Tally::of(rulings))));
        sets.truncate(BEST_SETS);
    }
    Ok(sets.iter().map(|(set, rulings)| Area::new(set, "", rulings)).collect())
}

/// Every section that has rules, such as 702.
pub(super) fn sections(coverage: &Coverage, catalog: &Catalog) -> Result<Vec<Area>> {
    let rules = catalog.rules()?.unwrap_or_default().list;
    let sections = rules.chunk_by(|_, next| next.number.contains('.')).filter(|section| section.len() > 1);
    Ok(sections.map(|section| Area::new(&section[0].number, &section[0].text, &coverage.rules(section))).collect())
}
