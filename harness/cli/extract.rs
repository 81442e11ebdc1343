//! `judgecall extract`.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Exit, Format, Global};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::extract::{Extract, extract};
use crate::files::{Existing, write_whole};
use crate::log::Log;
use crate::prose::counted;
use crate::terminal::{self, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The log
    log: PathBuf,
    /// The entry to reach
    #[arg(long, value_name = "N")]
    at: usize,
    /// The scenario to write [default: standard output]
    #[arg(short, long, value_name = "FILE.ron")]
    output: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t, requires = "output")]
    format: Format,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let log = Log::read(&args.log)?;
    let in_file = |cause: String| Error::in_file(&args.log, cause);
    let n = log.require_entry(args.at).map_err(in_file)?;
    if let Some(damage) = log.damage.as_ref().filter(|damage| damage.entry <= n) {
        return Err(in_file(damage.to_string()));
    }
    let catalog = Catalog::open(&global.data)?;
    let cards = log.header.find_cards(&catalog).map_err(in_file)?;
    let Extract { text, actions, from_turn, through, exact } = match extract(&log, &cards, n, &catalog) {
        Ok(extract) => extract,
        Err(why) => {
            terminal::error(in_file(why));
            return Ok(Exit::Failed);
        }
    };
    let mut out = terminal::stdout();
    let Some(output) = &args.output else {
        write!(out, "{}", terminal::printable_lines(&text))?;
        return Ok(Exit::Held);
    };
    write_whole(output, text, Existing::forced_if(args.force))?;
    let path = output.display().to_string();
    if args.format == Format::Json {
        let report =
            json!({"scenario": path, "actions": actions, "from_turn": from_turn, "through": through, "exact": exact});
        writeln!(out, "{report}")?;
        return Ok(Exit::Held);
    }
    writeln!(out, "{}: {} from turn {from_turn}, and it passes", printable(&path), counted(actions, "action"))?;
    if !exact {
        writeln!(out, "Entry {n} ends with a question open, so it goes on to the next priority, in entry {through}.")?;
    }
    Ok(Exit::Held)
}
