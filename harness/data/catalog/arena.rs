//! Finding a card by its id on MTG Arena.

use std::collections::BTreeMap;

use judgecall_arena::{Cards, Face, Known};
use judgecall_engine::ManaCost;

use super::Catalog;
use crate::data::fold_name;
use crate::error::Result;

/// A catalog, with a name for each id that it has.
pub(crate) struct ArenaCards<'a> {
    catalog: &'a Catalog,
    names: BTreeMap<u32, String>,
}

impl Catalog {
    pub fn arena_cards(&self) -> Result<ArenaCards<'_>> {
        let mut names = self.store.as_ref().map(|store| store.arena_ids()).transpose()?.unwrap_or_default();
        names.extend(self.extra.arena_ids.clone());
        Ok(ArenaCards { catalog: self, names })
    }
}

impl ArenaCards<'_> {
    /// The card that has this name in English, as its whole name or that of a face.
    fn card(&self, name: &str) -> Option<Known> {
        let entry = &self.catalog.look_up(name).ok()?.into_one()?.entry;
        let (folded, outline) = (fold_name(name), entry.outline());
        let face = outline.faces.iter().position(|(face, _)| fold_name(face) == folded);
        let costs: Vec<Option<ManaCost>> = match (&entry.record, self.catalog.card(name)) {
            (Some(record), _) => {
                let costs = record.text.faces.iter().map(|face| Some(&face.mana_cost).filter(|cost| !cost.is_empty()));
                costs.map(|cost| cost?.parse().ok()).collect()
            }
            (None, card) => card.iter().flat_map(|card| card.faces()).map(|face| face.mana_cost.cloned()).collect(),
        };
        let costs = costs.into_iter().chain(std::iter::repeat(None));
        let faces = outline.faces.into_iter().zip(costs).map(|((name, _), mana_cost)| Face { name, mana_cost });
        (face.is_some() || fold_name(&entry.name) == folded).then(|| Known {
            name: entry.name.clone(),
            faces: faces.collect(),
            face: face.and_then(|face| face.try_into().ok()),
        })
    }
}

impl Cards for ArenaCards<'_> {
    fn by_arena_id(&self, id: u32) -> Option<Known> {
        let name = self.names.get(&id)?;
        let faces = vec![Face { name: name.clone(), mana_cost: None }];
        Some(self.card(name).unwrap_or_else(|| Known { name: name.clone(), faces, face: Some(0) }))
    }
}
