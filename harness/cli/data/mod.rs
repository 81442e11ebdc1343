//! `judgecall data`.

mod import;
mod pin;
mod status;
mod subset;

use std::path::PathBuf;

use super::{Exit, Global};
use crate::data::store;
use crate::error::{Error, Result};
use crate::prose::counted;

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Import cards and rulings from MTGJSON or Scryfall, the Comprehensive Rules, or Arena's card ids
    Import(import::Args),
    /// Show what is imported, and from when
    Status(status::Args),
    /// Write just the cards and rulings that some scenarios, decks or logs use, as a file for --data
    Subset(subset::Args),
    /// Write the built-in cards again, in judgecall's own sources
    #[command(hide = true)]
    Pin(pin::Args),
}

impl Command {
    pub(super) fn run(&self, global: &Global) -> Result<Exit> {
        match self {
            Self::Import(args) => import::run(args, global),
            Self::Status(args) => status::run(args),
            Self::Subset(args) => subset::run(args, global),
            Self::Pin(args) => pin::run(args, global),
        }
    }
}

fn home() -> Result<PathBuf> {
    store::home().ok_or_else(|| Error::new("this system has no data directory; set JUDGECALL_HOME to a folder"))
}

/// Such as `12 cards, 1 ruling`, leaving out what there is none of.
fn counts(counts: &[(usize, &str)]) -> String {
    let counts = counts.iter().copied().filter(|count| count.0 > 0);
    let counts: Vec<_> = counts.map(|(n, noun)| counted(n, noun)).collect();
    if counts.is_empty() { "nothing".to_owned() } else { counts.join(", ") }
}

/// One line about an imported file.
fn describe(import: &store::Import) -> String {
    let store::Import { file, kind, date, cards, rulings, rules, arena_ids, .. } = import;
    let counts = counts(&[(*cards, "card"), (*rulings, "ruling"), (*rules, "rule"), (*arena_ids, "Arena id")]);
    format!("{file} ({kind}, {}): {counts}", date.as_deref().unwrap_or("undated"))
}
