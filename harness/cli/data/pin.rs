//! `judgecall data pin`.

use std::io::Write;
use std::path::{Path, PathBuf};

use crate::cli::{Exit, Global};
use crate::data::{CardError, Catalog, pin};
use crate::deck::DeckList;
use crate::error::{Error, Result};
use crate::suite;
use crate::terminal::{self, printable, warn};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Change nothing, and exit with 1 if the built-in cards are not current
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let (folder, scenarios) = (Path::new("engine/cards"), PathBuf::from(suite::FOLDER));
    if !folder.is_dir() {
        return Err(Error::new("there is no folder engine/cards here; run this at the root of judgecall's sources"));
    }
    let catalog = Catalog::open(&global.data)?.without_builtin();
    catalog.entry("Wastes")?;
    // A card that the data lacks would lose its file, so that stops everything. One that is unsupported keeps its name.
    for deck in Path::new("engine/decks").read_dir()? {
        DeckList::read(&deck?.path(), &catalog)?.require_known(&catalog)?;
    }
    if scenarios.is_dir() {
        suite::consult(&[scenarios], &catalog)?;
    }
    let cards = catalog.consulted()?;
    for card in &cards {
        if let Err(CardError::Unsupported(why)) = catalog.card(&card.name) {
            warn(format_args!("only the name is pinned: {why}"));
        }
    }

    let files = pin::files(&catalog, &cards)?;
    let (differences, mut out) = (pin::differences(folder, &files)?, terminal::stdout());
    for difference in &differences {
        let (fault, remedy) = match (difference.exists, difference.wanted) {
            (false, _) => ("missing", "added"),
            (true, Some(_)) => ("stale", "updated"),
            (true, None) => ("unused", "removed"),
        };
        if !args.check {
            difference.mend()?;
        }
        let path = difference.path.to_string_lossy();
        writeln!(out, "{:8} {}", if args.check { fault } else { remedy }, printable(&path))?;
    }
    if args.check && !differences.is_empty() {
        writeln!(out, "The built-in cards are not current. `cargo run -- data pin` writes them again.")?;
        return Ok(Exit::Failed);
    }
    let next = if differences.is_empty() { "" } else { " The next build has them." };
    writeln!(out, "The {} built-in cards are current.{next}", files.len())?;
    Ok(Exit::Held)
}
