//! `judgecall rule`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::{Exit, Format, Global};
use crate::data::{Catalog, Rule};
use crate::error::{Error, Result};
use crate::suite::Cited;
use crate::terminal::{self, BOLD, GOOD, paragraph, printable, warn};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A number of the Comprehensive Rules, such as 702.84a; the rules under it are shown too
    number: String,
    /// The scenarios to look in (repeatable) [default: ./scenarios and the built-in suite]
    #[arg(long, value_name = "PATH")]
    scenarios: Vec<PathBuf>,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Line<'a> {
    number: &'a str,
    text: Option<&'a str>,
    scenarios: Vec<&'a str>,
}

pub(super) fn run(args: &Args, global: &Global) -> Result<Exit> {
    let catalog = Catalog::open(&global.data)?;
    let (wanted, edition) = (Rule::tidy_number(&args.number), catalog.rules()?);
    let suite = Cited::in_sight(&args.scenarios, &[&format!("\"{wanted}")], &catalog)?;
    let mut rules: Vec<(&String, Option<&str>)> = match &edition {
        Some(edition) => edition.list.iter().map(|rule| (&rule.number, Some(rule.text.as_str()))).collect(),
        None => BTreeSet::from_iter(suite.iter().flat_map(|scenario| &scenario.rules).map(|number| (number, None)))
            .into_iter()
            .collect(),
    };
    rules.retain(|(number, _)| !wanted.is_empty() && Rule::is_under(number, &wanted));
    let not_imported = "the Comprehensive Rules are not imported; `judgecall data import` adds their text";
    match &edition {
        Some(edition) if rules.is_empty() => {
            return Err(Error::new(format_args!("the rules of {} have no rule {:?}", edition.date, args.number)));
        }
        None if rules.is_empty() => {
            return Err(Error::new(format_args!("no scenario cites rule {:?}, and {not_imported}", args.number)));
        }
        None => warn(not_imported),
        Some(_) => {}
    }

    let mut out = terminal::stdout();
    for (place, (number, text)) in rules.into_iter().enumerate() {
        let citing = suite.iter().filter(|scenario| scenario.rules.contains(number));
        let line = Line { number, text, scenarios: citing.map(|scenario| scenario.path.as_str()).collect() };
        if args.format == Format::Json {
            writeln!(out, "{}", serde_json::to_string(&line)?)?;
            continue;
        }
        let gap = if place == 0 { "" } else { "\n" };
        let whole = paragraph(&format!("{number} {}", text.unwrap_or_default()), "");
        let (number, text) = whole.split_at(whole.find(char::is_whitespace).unwrap_or(whole.len()));
        writeln!(out, "{gap}{BOLD}{number}{BOLD:#}{text}")?;
        line.scenarios.iter().try_for_each(|path| writeln!(out, "  {GOOD}cited by{GOOD:#} {}", printable(path)))?;
    }
    Ok(Exit::Held)
}
