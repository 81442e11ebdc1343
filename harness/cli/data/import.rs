//! `judgecall data import`.

use std::io::Write;
use std::path::PathBuf;

use crate::cli::{Exit, Format, Global};
use crate::data::Catalog;
use crate::data::changes::{Change, Citations, Fate};
use crate::data::import::{Imported, Mode, import};
use crate::error::Result;
use crate::suite::Cited;
use crate::terminal::{self, BOLD, WARN, printable};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// MTGJSON or Scryfall files, the Comprehensive Rules as text, or 17Lands' cards.csv; plain or gzipped
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The scenarios whose citations to watch (repeatable) [default: ./scenarios, else the built-in suite]
    #[arg(long, value_name = "PATH")]
    scenarios: Vec<PathBuf>,
    /// Report what the import would do, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let mut citations = Citations::default();
    for Cited { path, file, title, rules, rulings } in Cited::all(&args.scenarios, &Catalog::open(&global.data)?)? {
        citations.add(&path, rules, rulings);
        citations.files.extend(file.map(|file| (path, (file, title))));
    }
    let (mode, verb) = if args.dry_run { (Mode::DryRun, "Would import") } else { (Mode::Store, "Imported") };
    let Imported { files, notes, changes } = import(&super::home()?, &args.files, &citations, mode)?;
    let mut out = terminal::stdout();
    if args.format == Format::Json {
        writeln!(out, "{}", serde_json::json!({ "files": files, "notes": notes, "changes": changes }))?;
        return Ok(Exit::Held);
    }
    for file in &files {
        writeln!(out, "{verb} {}", printable(&super::describe(file)))?;
    }
    for note in &notes {
        writeln!(out, "Note: {}", printable(note))?;
    }
    if changes.is_empty() {
        writeln!(out, "No cited rule or ruling changed.")?;
    } else {
        writeln!(out, "\n{BOLD}Citations to look at again: {}{BOLD:#}", changes.len())?;
    }
    for change in &changes {
        write_change(&mut out, change)?;
    }
    Ok(Exit::Held)
}

fn write_change(out: &mut impl Write, change: &Change) -> Result<()> {
    let Change { cited, card, successor, .. } = change;
    let what = card.as_ref().map_or_else(|| format!("rule {cited}"), |card| format!("ruling {cited} of {card}"));
    let fate = match change.change {
        Fate::Reworded => "was reworded",
        Fate::Renumbered => "was renumbered",
        Fate::Withdrawn => "was withdrawn",
        Fate::Missing => "is not in the imported data",
    };
    let successor = successor.as_ref().filter(|next| *next != cited).map(|next| format!("; likely successor: {next}"));
    writeln!(out, "\n{WARN}{}{WARN:#} {fate}{}", printable(&what), successor.unwrap_or_default())?;
    if change.old_text != change.new_text {
        for (label, text) in [("was", &change.old_text), ("now", &change.new_text)] {
            if let Some(text) = text {
                writeln!(out, "  {label}: {}", terminal::printable_lines(text).replace('\n', "\n       "))?;
            }
        }
    }
    for scenario in &change.scenarios {
        writeln!(out, "  cited by {}", printable(scenario))?;
    }
    Ok(())
}
