//! `judgecall export`.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::{Exit, Global, outcomes};
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::scenario::Script;
use crate::suite::{self, Case, Outcome, Runner, Selection};
use crate::terminal;

const FORMAT: u32 = 1;
const SCHEMA: &str = include_str!("export.schema.json");

#[derive(clap::Args)]
pub(super) struct Args {
    /// Scenario files and folders [default: ./scenarios if it exists, else the built-in suite]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print the JSON Schema of a line, and no scenario
    #[arg(long, conflicts_with = "paths")]
    schema: bool,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Serialize)]
struct Line<'a, S> {
    format: u32,
    scenario: &'a str,
    title: &'a str,
    rulings: &'a [(String, String)],
    rules: &'a [String],
    tags: &'a [String],
    script: S,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let mut out = BufWriter::new(terminal::stdout());
    if args.schema {
        out.write_all(SCHEMA.as_bytes())?;
        out.flush()?;
        return Ok(Exit::Held);
    }
    let catalog = Catalog::open(&global.data)?;
    let runner = Runner { selection: Some(&args.selection), ..Runner::new(&catalog) };
    let results = suite::each(&suite::find_some(&args.paths, None)?, None, |case| export(&runner, case), |_| false)?;
    if results.is_empty() {
        return Err(Error::new("no scenario was selected"));
    }
    for (outcome, line) in &results {
        match line {
            Some(line) => writeln!(out, "{line}")?,
            None => terminal::note(outcome.draw(&catalog)),
        }
    }
    out.flush()?;
    Ok(outcomes::exit(&results))
}

/// The line, unless the outcome says why there is none.
fn export(runner: &Runner, case: &Case) -> Option<(Outcome, Option<String>)> {
    let (mut outcome, scenario) = runner.read(case)?;
    let script = scenario.map(|scenario| Script::new(&scenario, runner.catalog, &mut runner.engine())).transpose();
    let line = script.map_err(|problem| outcome.add(problem)).ok().flatten().map(|script| {
        let Outcome { title, rulings, rules, tags, .. } = &outcome;
        let line =
            Line { format: FORMAT, scenario: &case.name, title, rulings, rules, tags, script: script.exported() };
        serde_json::to_string(&line).expect("a script is plain data")
    });
    Some((outcome, line))
}
