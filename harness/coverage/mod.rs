//! Which rulings, rules and cards have a passing scenario.

mod exemptions;
mod extent;
mod shown;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub(crate) use self::exemptions::{Exemption, Exemptions, Reason};
pub(crate) use self::extent::Extent;
pub(crate) use self::shown::Shown;
use crate::data::{Catalog, Entry, Rule};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Standing {
    Covered,
    Exempt(Reason),
    Missing,
}

impl Standing {
    /// A scenario counts before an exemption.
    fn new(covered: bool, exemption: Option<&Reason>) -> Self {
        if covered { Self::Covered } else { exemption.cloned().map_or(Self::Missing, Self::Exempt) }
    }
}

/// A ruling, a rule or a card.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// Its id, number or name.
    pub key: String,
    /// For a ruling, the first of the chosen cards that carries it.
    pub card: Option<String>,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Tally {
    pub total: usize,
    pub covered: usize,
    pub exempt: usize,
}

impl Tally {
    pub fn of<'a>(items: impl IntoIterator<Item = &'a Item>) -> Self {
        items.into_iter().fold(Self::default(), |tally, item| Self {
            total: tally.total + 1,
            covered: tally.covered + usize::from(item.standing == Standing::Covered),
            exempt: tally.exempt + usize::from(matches!(item.standing, Standing::Exempt(_))),
        })
    }

    /// The share that is covered, of what is not exempt.
    pub fn percent(self) -> f64 {
        let wanted = self.total - self.exempt;
        if wanted == 0 { 100.0 } else { 100.0 * self.covered as f64 / wanted as f64 }
    }
}

/// Measures cards and rules against a suite.
pub(crate) struct Coverage {
    pub shown: Shown,
    pub exemptions: Exemptions,
}

impl Coverage {
    /// The distinct rulings of these cards. A general ruling is covered whichever card it was cited for.
    pub fn rulings<'a>(&self, cards: impl IntoIterator<Item = &'a Entry>) -> Vec<Item> {
        let (mut seen, mut items) = (BTreeSet::new(), Vec::new());
        for card in cards {
            for id in card.ruling_ids().iter().filter(|id| seen.insert(*id)) {
                let standing = Standing::new(self.shown.rulings.contains(id), self.exemptions.ruling(id));
                items.push(Item { key: id.clone(), card: Some(card.name.clone()), standing });
            }
        }
        items
    }

    pub fn cards<'a>(&self, cards: impl IntoIterator<Item = &'a Entry>) -> Vec<Item> {
        let item = |card: &Entry| {
            let standing = Standing::new(self.shown.cards.contains(&card.name), None);
            Item { key: card.name.clone(), card: None, standing }
        };
        cards.into_iter().map(item).collect()
    }

    /// These rules, without the headings among them.
    pub fn rules<'a>(&self, rules: impl IntoIterator<Item = &'a Rule>) -> Vec<Item> {
        let item = |Rule { number, .. }: &Rule| {
            let standing = Standing::new(self.shown.rules.contains(number), self.exemptions.rule(number));
            Item { key: number.clone(), card: None, standing }
        };
        rules.into_iter().filter(|rule| !rule.is_heading()).map(item).collect()
    }
}

/// The cards that have rulings, in the order in which a ruling is best tried on them: supported ones first, and of
/// those the most played.
pub(crate) fn most_playable_first<'a>(cards: &'a [Entry], catalog: &Catalog) -> Vec<&'a Entry> {
    let mut cards: Vec<_> = cards.iter().filter(|card| !card.ruling_ids().is_empty()).collect();
    cards.sort_by_cached_key(|card| (!catalog.is_supported(card), card.rank().unwrap_or(u32::MAX)));
    cards
}

/// The tally of the rules of each section, such as `702`.
pub(crate) fn by_section(rules: &[Item]) -> BTreeMap<&str, Tally> {
    let section = |rule: &'_ Item| rule.key.find('.').unwrap_or(rule.key.len());
    let groups = rules.chunk_by(|a, b| a.key[..section(a)] == b.key[..section(b)]);
    groups.map(|group| (&group[0].key[..section(&group[0])], Tally::of(group))).collect()
}
