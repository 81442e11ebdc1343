//! `judgecall data pin`.

use std::io::Write;
use std::path::Path;

use crate::cli::{Exit, Global};
use crate::data::{Catalog, pin};
use crate::error::{Error, Result};
use crate::terminal::{self, printable};
use crate::threads;

/// The most changes of one file that are named.
const NAMED: usize = 10;

#[derive(clap::Args)]
pub(in crate::cli) struct Args {
    /// Change nothing, and exit with 1 if the built-in cards are not current
    #[arg(long)]
    check: bool,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let folder = Path::new("engine/cards");
    if !folder.is_dir() {
        return Err(Error::new("there is no folder engine/cards here; run this at the root of judgecall's sources"));
    }
    let catalog = Catalog::open(&global.data)?.without_builtin();
    let mut stale = threads::pool(None, usize::MAX)?.install(|| pin::tables(folder, &catalog))?;
    stale.retain(|table| !table.is_current());

    let mut out = terminal::stdout();
    for table in &stale {
        if !args.check {
            table.write()?;
        }
        let changed = table.changed();
        let rest = if changed.len() > NAMED { format!("; and {} more", changed.len() - NAMED) } else { String::new() };
        let names = changed.into_iter().take(NAMED).collect::<Vec<_>>().join("; ");
        let line = format!("{}: {names}{rest}", table.path.display());
        writeln!(out, "{:8} {}", if args.check { "stale" } else { "updated" }, printable(&line))?;
    }
    if args.check && !stale.is_empty() {
        writeln!(out, "The built-in cards are not current. `cargo run -- data pin` writes them again.")?;
        return Ok(Exit::Failed);
    }
    let next = if stale.is_empty() { "" } else { " The next build has them." };
    writeln!(out, "The built-in cards are current.{next}")?;
    Ok(Exit::Held)
}
