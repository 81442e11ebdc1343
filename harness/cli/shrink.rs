//! `judgecall shrink`.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::extract::OutputArgs;
use super::report::is_log;
use super::{Exit, Format, Global, one_scenario};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::extract::extract_fault;
use crate::log::{Ending, Log};
use crate::own_engine::OwnEngine;
use crate::scenario::{self, Mode, Status};
use crate::shrink::{self, Shrunk};
use crate::terminal::{self, printable, warn};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A scenario, or a log that ends in a fault
    file: PathBuf,
    /// Keep this card, and what last happened to it (repeatable)
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let source = if is_log(&args.file) {
        match fault_of(&args.file, &catalog)? {
            Ok(text) => text.into(),
            Err(why) => {
                terminal::error(Error::in_file(&args.file, why));
                return Ok(Exit::Failed);
            }
        }
    } else {
        one_scenario::read(&args.file)?
    };
    let Shrunk { text, before, after, gave_up } = match shrink::keeping_verdict(&source, &args.keep, &catalog) {
        Ok(shrunk) => shrunk,
        Err(problem) => return one_scenario::report(&args.file, source, problem, &catalog).map(|()| Exit::BadInput),
    };
    if gave_up {
        warn("shrinking has stopped at its limit; shrink the result to go on");
    }
    let Some(path) = args.output.write(&text)? else { return Ok(Exit::Held) };
    let verdict = scenario::judge(&text, &catalog, &mut OwnEngine::new(&catalog), Mode::Strict);
    let (status, message) = (verdict.status, verdict.problems.first().map(|problem| &problem.message));
    let line = match (args.output.format, status, message) {
        (Format::Json, ..) => {
            json!({"scenario": path, "status": status, "message": message, "before": before, "after": after})
                .to_string()
        }
        (_, Status::Passed, _) | (.., None) => {
            format!("{}: {after}, from {before}\nIt still passes.", printable(&path))
        }
        (.., Some(message)) => {
            format!("{}: {after}, from {before}\nIt still fails: {}", printable(&path), printable(message))
        }
    };
    writeln!(terminal::stdout(), "{line}")?;
    Ok(Exit::Held)
}

/// A scenario that fails as the log does, or why there is none.
fn fault_of(path: &Path, catalog: &Catalog) -> Result<Result<String, String>> {
    let log = Log::read(path)?;
    let in_file = |cause: String| Error::in_file(path, cause);
    if let Some(damage) = &log.damage {
        return Err(in_file(damage.to_string()));
    }
    let Some(Ending::Fault { message, .. }) = &log.ending else {
        return Err(in_file(
            "this log ends in no fault; cut a moment out of it with `extract`, and shrink that".into(),
        ));
    };
    Ok(extract_fault(&log, message, &log.header.find_cards(catalog).map_err(in_file)?, catalog))
}
