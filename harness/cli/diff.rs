//! `judgecall diff`.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::parting::{Parting, Side, moment, write_changes};
use super::{Exit, Format};
use crate::error::Result;
use crate::log::{Ending, Likeness, Log, TurnPair};
use crate::prose::counted;
use crate::terminal::{self, BAD, BOLD, GOOD, printable};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A log
    a: PathBuf,
    /// Another log
    b: PathBuf,
    /// Go on past the first difference, turn by turn, and sum up
    #[arg(long)]
    all: bool,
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
    /// If they part only over which of several equal cards is used, a sentence that says so.
    another_copy: Option<String>,
    #[serde(flatten)]
    parting: Option<Parting<'a>>,
    #[serde(flatten)]
    all: Option<All<'a>>,
}

#[derive(Serialize)]
struct All<'a> {
    turns: Vec<TurnPair>,
    /// How many turns have each status, leaving out what comes before the first.
    summary: BTreeMap<Likeness, usize>,
    results: [Option<&'a Ending>; 2],
}

pub(super) fn run(args: &Args) -> Result<Exit> {
    let (a, b) = (Log::read_and_warn(&args.a)?, Log::read_and_warn(&args.b)?);
    let entry = a.parts_from(&b);
    let parting = entry.map(|n| {
        let differences = a.differences(&a.view_after(n), &b.view_after(n));
        Parting { a: Side::of_log(&a, n), b: Side::of_log(&b, n), differences }
    });
    let (notes, another_copy) = (a.header_differences(&b), entry.and_then(|n| a.other_copy(&b, n)));
    let all = args.all.then(|| All::new(&a, &b));
    let report = Report { same: entry.is_none(), entry, notes, another_copy, parting, all };
    let mut out = terminal::stdout();
    if args.format == Format::Json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        match entry {
            Some(n) => writeln!(out, "{BOLD}The logs part at {}{BOLD:#}", printable(&moment(&a, n)))?,
            None => writeln!(out, "{GOOD}The logs hold the same game{GOOD:#}: {} entries", a.last())?,
        }
        report.another_copy.iter().try_for_each(|sentence| writeln!(out, "{}", printable(sentence)))?;
        report.notes.iter().try_for_each(|note| writeln!(out, "Note: {}", printable(note)))?;
        if let Some(parting) = &report.parting {
            parting.write(&mut out, [&args.a.to_string_lossy(), &args.b.to_string_lossy()])?;
            report.all.iter().try_for_each(|all| all.write(&mut out, [&a, &b]))?;
        }
    }
    Ok(if report.same { Exit::Held } else { Exit::Failed })
}

fn words(status: Likeness) -> &'static str {
    match status {
        Likeness::Same => "the same",
        Likeness::OtherCopies => "the same but for other copies of the same cards",
        Likeness::OtherTable => "the same play at another table",
        Likeness::Differs => "different",
        Likeness::OnlyA => "only in the first log",
        Likeness::OnlyB => "only in the second log",
    }
}

impl<'a> All<'a> {
    fn new(a: &'a Log, b: &'a Log) -> Self {
        let (turns, mut summary) = (a.turns_beside(b), BTreeMap::new());
        turns.iter().filter(|pair| pair.turn > 0).for_each(|pair| *summary.entry(pair.status).or_default() += 1);
        Self { turns, summary, results: [a.ending.as_ref(), b.ending.as_ref()] }
    }

    fn write(&self, out: &mut impl Write, logs: [&Log; 2]) -> Result<()> {
        let are_alike =
            |a: &TurnPair, b: &TurnPair| a.status == b.status && a.status != Likeness::Differs && a.turn > 0;
        for run in self.turns.chunk_by(are_alike) {
            let turns = match run {
                [TurnPair { turn: 0, .. }] => "Before the first turn".to_owned(),
                [first, .., last] => format!("Turns {} to {}", first.turn, last.turn),
                _ => format!("Turn {}", run[0].turn),
            };
            match &run[0] {
                TurnPair { status: Likeness::Differs, entries: [Some(one), Some(other)], a, b, .. } => {
                    writeln!(out, "\n{BOLD}{turns}{BOLD:#}, from entries {one} and {other}")?;
                    write_changes(out, a, b)?;
                }
                pair => writeln!(out, "\n{BOLD}{turns}{BOLD:#}: {}", words(pair.status))?,
            }
        }
        let counts: Vec<_> = self.summary.iter().map(|(status, count)| format!("{count} {}", words(*status))).collect();
        let total = counted(self.summary.values().sum(), "turn");
        writeln!(out, "\n{BOLD}{total}: {}{BOLD:#}", counts.join(", "))?;
        for (log, (style, sign)) in logs.into_iter().zip([(BAD, '-'), (GOOD, '+')]) {
            let view = log.view_after(log.last());
            let lives: Vec<_> = view.players.iter().map(|player| format!("{} {}", player.name, player.life)).collect();
            let result =
                format!("{} (turn {}; {})", log.ending_words(log.ending.as_ref()), view.turn, lives.join(", "));
            writeln!(out, "{style}{sign} {}{style:#}", printable(&result))?;
        }
        Ok(())
    }
}
