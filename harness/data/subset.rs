//! A small file of just some cards and rulings, for `--data`.

use std::collections::BTreeSet;

use serde::Serialize;

use super::read::SUBSET_VERSION;
use super::{Catalog, Entry};
use crate::error::Result;

pub(crate) struct Subset {
    /// JSON, with one card or ruling a line so that it diffs well.
    pub text: String,
    pub cards: usize,
    pub rulings: usize,
}

/// These cards with their rulings, and these further rulings. A card that is only built in needs no entry.
pub(crate) fn subset(catalog: &Catalog, cards: &[Entry], cited: impl Iterator<Item = String>) -> Result<Subset> {
    fn lines<T: Serialize>(values: &[T]) -> Result<String> {
        Ok(values.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?.join(",\n"))
    }
    // `--data` comes before a built-in card, so a text that has lost to one must stay out.
    let records: Vec<_> = cards.iter().filter(|card| card.text().is_some()).flat_map(|card| &card.record).collect();
    let ids: BTreeSet<String> = cards.iter().flat_map(Entry::ruling_ids).cloned().chain(cited).collect();
    let rulings = ids.iter().filter_map(|id| catalog.ruling(id).transpose()).collect::<Result<Vec<_>>>()?;
    let (card_lines, ruling_lines) = (lines(&records)?, lines(&rulings)?);
    Ok(Subset {
        text: format!(
            "{{\"judgecall_subset\":{SUBSET_VERSION},\n\"cards\":[\n{card_lines}\n],\n\"rulings\":[\n{ruling_lines}\n]}}\n"
        ),
        cards: records.len(),
        rulings: rulings.len(),
    })
}
