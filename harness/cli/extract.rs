//! `judgecall extract`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::{Exit, Format, Global};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::extract::{Extract, Request, extract, extract_imported};
use crate::files::{Existing, write_whole};
use crate::log::Log;
use crate::prose::{and_list, counted};
use crate::terminal::{self, printable, warn};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The log
    log: PathBuf,
    /// The entry to reach
    #[arg(long, value_name = "N")]
    at: usize,
    /// Check only this card, so that the scenario can shrink (repeatable)
    #[arg(long, value_name = "NAME")]
    card: Vec<String>,
    /// Hold every decision from this entry on [default: as few as will do]
    #[arg(long, value_name = "N")]
    from: Option<usize>,
    #[command(flatten)]
    output: OutputArgs,
}

/// Where `extract` and `shrink` put their scenario.
#[derive(clap::Args)]
pub(super) struct OutputArgs {
    /// The scenario to write [default: standard output]
    #[arg(short, long, value_name = "FILE.ron")]
    output: Option<PathBuf>,
    /// Overwrite that file if it exists
    #[arg(long)]
    force: bool,
    /// How to report
    #[arg(long, value_enum, default_value_t, requires = "output")]
    pub format: Format,
}

impl OutputArgs {
    /// Writes the scenario, and gives its path unless it has only been printed.
    pub fn write(&self, text: &str) -> Result<Option<String>> {
        match &self.output {
            Some(path) => write_whole(path, text, Existing::forced_if(self.force))?,
            None => write!(terminal::stdout(), "{}", terminal::printable_lines(text))?,
        }
        Ok(self.output.as_ref().map(|path| path.display().to_string()))
    }
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let log = Log::read(&args.log)?;
    let in_file = |cause: String| Error::in_file(&args.log, cause);
    let n = log.require_entry(args.at).map_err(in_file)?;
    if let Some(damage) = log.damage.as_ref().filter(|damage| damage.entry <= n) {
        return Err(in_file(damage.to_string()));
    }
    let from = args.from.unwrap_or(n);
    if from > n {
        return Err(Error::new(format_args!("--from {from} is after --at {n}")));
    }
    let catalog = Catalog::open(&global.data)?;
    let cards = (!log.is_imported()).then(|| log.header.find_cards(&catalog)).transpose().map_err(in_file)?;
    let mut objects = BTreeSet::new();
    for name in &args.card {
        let found = log.seek(name).map_err(in_file)?.objects_at(n);
        if found.is_empty() {
            return Err(in_file(format!("entry {n} does not involve {name:?}; `show --card` lists those that do")));
        }
        objects.extend(found);
    }
    let request = Request { n, from, objects };
    let extracted = match &cards {
        Some(cards) => extract(&log, cards, &request, &catalog),
        None => extract_imported(&log, &request, &catalog),
    };
    let Extract { text, actions, from_turn, through, exact, differs, leaves_out_effects, is_cut_short } =
        match extracted {
            Ok(extract) => extract,
            Err(why) => {
                terminal::error(in_file(why));
                return Ok(Exit::Failed);
            }
        };
    if !differs.is_empty() {
        let differs = and_list(&differs);
        warn(format_args!("its table is not the game's in {differs}, which it does not check"));
    }
    let Some(path) = args.output.write(&text)? else { return Ok(Exit::Held) };
    let mut out = terminal::stdout();
    if args.output.format == Format::Json {
        let report = json!({
            "scenario": path, "actions": actions, "from_turn": from_turn, "through": through,
            "exact": exact && differs.is_empty(), "differs": differs, "leaves_out_effects": leaves_out_effects,
        });
        writeln!(out, "{report}")?;
        return Ok(Exit::Held);
    }
    writeln!(out, "{}: {} from turn {from_turn}, and it passes", printable(&path), counted(actions, "action"))?;
    if leaves_out_effects {
        writeln!(
            out,
            "It starts without some effects that began earlier. If they matter, start earlier with --from N."
        )?;
    }
    if is_cut_short {
        writeln!(out, "The log ends before the action of entry {n} does, so it stops after entry {through}.")?;
    } else if !exact {
        writeln!(out, "Entry {n} ends with a question open, so it goes on to the next priority, in entry {through}.")?;
    }
    Ok(Exit::Held)
}
