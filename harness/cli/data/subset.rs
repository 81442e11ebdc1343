//! `judgecall data subset`.

use std::io::Write;
use std::path::PathBuf;

use crate::cli::{Exit, Format, Global};
use crate::data::Catalog;
use crate::data::subset::subset;
use crate::deck::{DeckList, is_deck_path};
use crate::error::{Error, Result};
use crate::files::{self, Existing, has_extension, write_whole};
use crate::log::{Log, Origin};
use crate::suite;
use crate::terminal::{self, printable};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Scenarios, decks, logs, and folders of them [default: ./scenarios, else the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let (mut scenarios, mut others) = (Vec::new(), 0);
    for (file, named) in named_and_found(&args.paths)? {
        if suite::is_scenario(&file) {
            scenarios.push(file);
        } else if has_extension(&file, "ronl") {
            for card in Log::read(&file)?.header.cards.iter().filter(|card| card.from == Origin::Data) {
                catalog.entry(&card.name).map_err(|error| Error::in_file(&file, error))?;
            }
            others += 1;
        } else if named || is_deck_path(&file) {
            DeckList::read(&file, &catalog)?.require_known(&catalog)?;
            others += 1;
        }
    }
    let cited = match (args.paths.is_empty(), scenarios.is_empty()) {
        (false, true) if others == 0 => return Err(Error::new("these paths hold no scenario, deck or log")),
        (false, true) => Vec::new(),
        _ => suite::consult(&scenarios, &catalog)?,
    };
    let ids = cited.into_iter().flat_map(|scenario| scenario.rulings).map(|(_, id)| id);
    let made = subset(&catalog, &catalog.consulted()?, ids)?;
    write_whole(&args.output, &made.text, Existing::forced_if(args.force))?;

    let (file, mut out) = (args.output.to_string_lossy(), terminal::stdout());
    match args.format {
        Format::Json => {
            writeln!(out, "{}", serde_json::json!({ "file": file, "cards": made.cards, "rulings": made.rulings }))?;
        }
        Format::Human => writeln!(
            out,
            "Wrote {}: {}",
            printable(&file),
            super::counts(&[(made.cards, "card"), (made.rulings, "ruling")])
        )?,
    }
    Ok(Exit::Held)
}

/// Every file at or under these paths, and whether it was named itself.
fn named_and_found(paths: &[PathBuf]) -> Result<Vec<(PathBuf, bool)>> {
    let mut files = Vec::new();
    for path in paths {
        if path.is_dir() {
            files.extend(files::under(path)?.into_iter().map(|file| (file, false)));
        } else {
            files.push((path.clone(), true));
        }
    }
    Ok(files)
}
