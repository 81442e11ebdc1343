//! `judgecall data status`.

use std::io::Write;

use judgecall_engine::builtin::Builtin;

use crate::cli::{Exit, Format};
use crate::data::store::Store;
use crate::error::Result;
use crate::terminal::{self, printable};

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let home = super::home()?;
    let held = Store::open(&home)?.map(|store| store.contents).unwrap_or_default();
    let rules_date = held.rules_date.as_deref().filter(|date| !date.is_empty());
    let (builtin, builtin_date) = (Builtin::all().count(), Builtin::newest_date());
    let (home, mut out) = (home.to_string_lossy(), terminal::stdout());
    if args.format == Format::Json {
        let status = serde_json::json!({
            "home": home,
            "builtin_cards": builtin,
            "builtin_date": builtin_date,
            "cards": held.cards.count,
            "cards_date": held.cards_date,
            "rulings": held.rulings.count,
            "rules": held.rules.count,
            "rules_date": rules_date,
            "arena_ids": held.arena_ids.count,
            "files": held.imports,
        });
        writeln!(out, "{status}")?;
        return Ok(Exit::Held);
    }
    let dated = |words: &str, date: Option<&str>| date.map(|date| format!(", {words} {date}")).unwrap_or_default();
    writeln!(out, "Folder:   {}", printable(&home))?;
    writeln!(out, "Built in: {}{}", super::counts(&[(builtin, "card")]), dated("with text from", builtin_date))?;
    if held.imports.is_empty() {
        writeln!(out, "Nothing is imported. `judgecall data import FILE` adds card text, rulings and rules.")?;
        return Ok(Exit::Held);
    }
    writeln!(out, "Cards:    {}{}", held.cards.count, dated("the newest text from", held.cards_date.as_deref()))?;
    writeln!(out, "Rulings:  {}", held.rulings.count)?;
    writeln!(out, "Rules:    {}{}", held.rules.count, dated("effective", rules_date))?;
    writeln!(out, "Files:")?;
    for import in &held.imports {
        writeln!(out, "  {}; imported {}", printable(&super::describe(import)), import.imported)?;
    }
    Ok(Exit::Held)
}
