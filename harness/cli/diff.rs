//! `judgecall diff`.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::parting::{Parting, Side, moment};
use super::{Exit, Format};
use crate::error::Result;
use crate::log::Log;
use crate::terminal::{self, BOLD, GOOD, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A log
    a: PathBuf,
    /// Another log
    b: PathBuf,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Report<'a> {
    same: bool,
    entry: Option<usize>,
    /// How the headers differ.
    notes: Vec<String>,
    #[serde(flatten)]
    parting: Option<Parting<'a>>,
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (a, b) = (Log::read_and_warn(&args.a)?, Log::read_and_warn(&args.b)?);
    let entry = a.parts_from(&b);
    let parting = entry.map(|n| {
        let differences = a.differences(&a.view_after(n), &b.view_after(n));
        Parting { a: Side::of_log(&a, n), b: Side::of_log(&b, n), differences }
    });
    let report = Report { same: entry.is_none(), entry, notes: a.header_differences(&b), parting };
    let mut out = terminal::stdout();
    if args.format == Format::Json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        match entry {
            Some(n) => writeln!(out, "{BOLD}The logs part at {}{BOLD:#}", printable(&moment(&a, n)))?,
            None => writeln!(out, "{GOOD}The logs hold the same game{GOOD:#}: {} entries", a.last())?,
        }
        report.notes.iter().try_for_each(|note| writeln!(out, "Note: {}", printable(note)))?;
        if let Some(parting) = &report.parting {
            parting.write(&mut out, [&args.a.to_string_lossy(), &args.b.to_string_lossy()])?;
        }
    }
    Ok(if report.same { Exit::Held } else { Exit::Failed })
}
