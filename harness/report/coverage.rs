//! Coverage of the whole pool, by set and by section of the rules, with what is missing from each.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::coverage::{Coverage, Extent, Item, Standing, Tally, most_playable_first};
use crate::data::{Catalog, Entry, Rule, in_sets, set_codes};
use crate::error::Result;
use crate::terminal::warn;

#[derive(Default, Serialize)]
pub(super) struct Areas {
    /// The rulings of all cards, if the data has them all.
    pool: Option<Tally>,
    sets: Vec<Area<usize>>,
    /// The cards that have missing rulings, the most playable first, each with the ids of those.
    cards: Vec<(String, Vec<String>)>,
    /// The texts of the missing rulings, by id.
    rulings: BTreeMap<String, String>,
    sections: Vec<Area<(String, String)>>,
}

/// The rulings of a set, or the rules of a section.
#[derive(Serialize)]
struct Area<T> {
    code: String,
    name: String,
    #[serde(flatten)]
    tally: Tally,
    /// Places in [`Areas::cards`], or the numbers and texts of rules.
    missing: Vec<T>,
}

fn is_missing(item: &Item) -> bool {
    item.standing == Standing::Missing
}

impl Areas {
    /// With no sets `named`, it has every set. Those that the data lacks a part of are left out.
    pub fn new(coverage: &Coverage, named: &[String], catalog: &Catalog) -> Result<Self> {
        let mut areas = Self { sections: sections(coverage, catalog)?, ..Self::default() };
        if named.is_empty() && !catalog.has_rulings() {
            return Ok(areas);
        }
        let all = catalog.entries()?;
        let extent = Extent::new(catalog, &all);
        areas.pool = extent.lack_of_pool(&all).is_none().then(|| Tally::of(&coverage.rulings(&all)));
        let cards = in_sets(all, named)?;
        let places = areas.add_missing(coverage, &cards, catalog)?;

        let (named, names) = (set_codes(named), catalog.set_names());
        let mut by_set: BTreeMap<&str, Vec<&Entry>> = BTreeMap::new();
        for card in &cards {
            let sets = card.sets().into_iter().filter(|set| named.is_empty() || named.iter().any(|code| code == set));
            sets.for_each(|set| by_set.entry(set).or_default().push(card));
        }
        for (set, cards) in by_set {
            if let Some(lack) = extent.lack_of_set(set, cards.iter().copied()) {
                (!named.is_empty()).then(|| warn(lack));
                continue;
            }
            let mut missing: Vec<_> = cards.iter().filter_map(|card| places.get(&*card.name).copied()).collect();
            missing.sort_unstable();
            let name = names.get(set).copied().unwrap_or_default().into();
            areas.sets.push(Area { code: set.into(), name, tally: Tally::of(&coverage.rulings(cards)), missing });
        }
        Ok(areas)
    }

    /// Adds the missing rulings of these cards, and gives the place of each card that has any.
    fn add_missing<'a>(
        &mut self,
        coverage: &Coverage,
        cards: &'a [Entry],
        catalog: &Catalog,
    ) -> Result<HashMap<&'a str, usize>> {
        let mut texts: HashMap<_, _> = catalog.all_rulings()?.into_iter().map(|it| (it.id, it.text)).collect();
        let mut places = HashMap::new();
        for card in most_playable_first(cards, catalog) {
            let ids: Vec<_> = coverage.rulings([card]).into_iter().filter(is_missing).map(|item| item.key).collect();
            if !ids.is_empty() {
                self.rulings.extend(ids.iter().filter_map(|id| texts.remove_entry(id)));
                places.insert(card.name.as_str(), self.cards.len());
                self.cards.push((card.name.clone(), ids));
            }
        }
        Ok(places)
    }
}

/// Every section that has rules, such as 702.
fn sections(coverage: &Coverage, catalog: &Catalog) -> Result<Vec<Area<(String, String)>>> {
    let rules = catalog.rules()?.unwrap_or_default().list;
    let area = |section: &[Rule]| {
        let missing = section.iter().filter(|rule| coverage.rules([*rule]).iter().any(is_missing));
        Area {
            code: section[0].number.clone(),
            name: section[0].text.clone(),
            tally: Tally::of(&coverage.rules(section)),
            missing: missing.map(|rule| (rule.number.clone(), rule.text.clone())).collect(),
        }
    };
    Ok(rules.chunk_by(|_, next| next.number.contains('.')).filter(|section| section.len() > 1).map(area).collect())
}
