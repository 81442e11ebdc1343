//! The lists of what is neither covered nor exempt.

use std::collections::HashMap;
use std::io::Write;

use serde::Serialize;

use crate::coverage::{Item, Standing};
use crate::data::{Catalog, Entry, Ruling, printed};
use crate::error::Result;
use crate::terminal::{BAD, BOLD, paragraph, printable};

pub(super) fn missing(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| item.standing == Standing::Missing)
}

/// A card, and those of its rulings that still want a scenario.
#[derive(Serialize)]
pub(super) struct Work<'a> {
    card: &'a str,
    pub supported: bool,
    text: Option<String>,
    pub rulings: Vec<Ruling>,
}

/// The missing rulings, each under the card that its item names.
pub(super) fn work_list<'a>(rulings: &[Item], cards: &'a [Entry], catalog: &Catalog) -> Result<Vec<Work<'a>>> {
    let cards: HashMap<_, _> = cards.iter().map(|card| (card.name.as_str(), card)).collect();
    let (missing, mut list) = (missing(rulings).collect::<Vec<_>>(), Vec::new());
    for items in missing.chunk_by(|a, b| a.card == b.card) {
        let Some(card) = items[0].card.as_deref().and_then(|name| cards.get(name)) else { continue };
        list.push(Work {
            card: &card.name,
            supported: catalog.is_supported(card),
            text: card.record.as_ref().map(|record| printed(&record.text)),
            rulings: items.iter().filter_map(|item| catalog.ruling(&item.key).transpose()).collect::<Result<_>>()?,
        });
    }
    Ok(list)
}

pub(super) fn write_work(out: &mut impl Write, list: &[Work]) -> Result<()> {
    writeln!(out, "{BOLD}Missing rulings: {}{BOLD:#}", list.iter().map(|work| work.rulings.len()).sum::<usize>())?;
    for Work { card, supported, text, rulings } in list {
        let mark = if *supported { String::new() } else { format!("  {BAD}unsupported{BAD:#}") };
        writeln!(out, "\n{BOLD}{}{BOLD:#}{mark}", printable(card))?;
        text.iter().try_for_each(|text| writeln!(out, "{}", paragraph(text, "  | ")))?;
        for Ruling { id, text, .. } in rulings {
            writeln!(out, "{}", paragraph(&format!("{id}  {text}"), "  "))?;
        }
    }
    Ok(writeln!(out)?)
}

pub(super) fn write_keys(out: &mut impl Write, kind: &str, keys: &[&str]) -> Result<()> {
    writeln!(out, "{BOLD}Missing {kind}: {}{BOLD:#}", keys.len())?;
    keys.iter().try_for_each(|key| writeln!(out, "  {}", printable(key)))?;
    Ok(writeln!(out)?)
}
