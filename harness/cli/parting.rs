//! The entry at which two games part, as `diff` and `replay` report it.

use std::io::Write;

use judgecall_engine::{Event, View};
use serde::Serialize;

use crate::error::Result;
use crate::log::{Decision, Difference, Ending, Entry, Log};
use crate::prose::Detail;
use crate::terminal::{BAD, BOLD, GOOD, printable};

/// How many equal events, and how many differences between the tables, a person is shown. JSON has them all.
const CONTEXT: usize = 4;
const MOST_DIFFERENCES: usize = 30;

/// What one game does at the entry.
#[derive(Serialize)]
pub(super) struct Side<'a> {
    decision: Option<&'a Decision>,
    events: &'a [Event],
    /// If the game has no such entry: how it ends, or null if it is unfinished.
    result: Option<&'a Ending>,
    /// All of that in words.
    text: Vec<String>,
}

impl<'a> Side<'a> {
    pub fn of_entry(log: &Log, entry: &'a Entry) -> Self {
        let mut text: Vec<_> = entry.decision.iter().map(|decision| log.decision(decision)).collect();
        text.extend(log.narrator().story(&entry.events, Detail::Full));
        Self { decision: entry.decision.as_ref(), events: &entry.events, result: None, text }
    }

    pub fn of_log(log: &'a Log, n: usize) -> Self {
        let Some(entry) = log.entries.get(n) else {
            let result = log.ending.as_ref();
            return Self::saying(format!("(the log ends: {})", log.ending_words(result)), result);
        };
        Self::of_entry(log, entry)
    }

    /// A game that has no entry there.
    pub fn saying(text: String, result: Option<&'a Ending>) -> Self {
        Self { decision: None, events: &[], result, text: vec![text] }
    }
}

#[derive(Serialize)]
pub(super) struct Parting<'a> {
    pub a: Side<'a>,
    pub b: Side<'a>,
    /// Between the tables after the entry.
    pub differences: Vec<Difference>,
}

/// Such as `entry 12 (turn 3, Alice's upkeep)`, for the moment at which the entry begins.
pub(super) fn moment(log: &Log, n: usize) -> String {
    if n == 0 {
        return "the opening, before entry 1".into();
    }
    format!("entry {n} ({})", when(log, &log.view_after(n - 1)))
}

pub(super) fn when(log: &Log, view: &View) -> String {
    use judgecall_engine::Word;
    match view.turn {
        0 => "before the first turn".into(),
        turn => format!("turn {turn}, {}'s {}", log.player(view.active), view.step.name()),
    }
}

impl Parting<'_> {
    pub fn write(&self, out: &mut impl Write, [a, b]: [&str; 2]) -> Result<()> {
        let (a, b) = (printable(a), printable(b));
        writeln!(out, "{BAD}- {a}{BAD:#}\n{GOOD}+ {b}{GOOD:#}\n")?;
        write_changes(out, &self.a.text, &self.b.text)?;
        if !self.differences.is_empty() {
            writeln!(out, "\n{BOLD}The tables afterwards{BOLD:#}")?;
        }
        for Difference { of, field, a, b } in self.differences.iter().take(MOST_DIFFERENCES) {
            let (of, a, b) = (printable(of), printable(a), printable(b));
            writeln!(out, "  {of}, {}: {BAD}- {a}{BAD:#}  {GOOD}+ {b}{GOOD:#}", field.replace('_', " "))?;
        }
        if self.differences.len() > MOST_DIFFERENCES {
            writeln!(out, "  and {} more, which --format json lists", self.differences.len() - MOST_DIFFERENCES)?;
        }
        Ok(())
    }
}

/// The lines that differ, with those around them.
pub(super) fn write_changes(out: &mut impl Write, old: &[String], new: &[String]) -> Result<()> {
    let ops = similar::capture_diff_slices(similar::Algorithm::Myers, old, new);
    let changes: Vec<_> = ops.iter().flat_map(|op| op.iter_changes(old, new)).collect();
    let differs = |change: &similar::Change<String>| change.tag() != similar::ChangeTag::Equal;
    let mut skipping = false;
    for (place, change) in changes.iter().enumerate() {
        let near = changes[place.saturating_sub(CONTEXT)..].iter().take(2 * CONTEXT + 1).any(differs);
        let line = printable(change.value_ref());
        match change.tag() {
            similar::ChangeTag::Delete => writeln!(out, "{BAD}- {line}{BAD:#}")?,
            similar::ChangeTag::Insert => writeln!(out, "{GOOD}+ {line}{GOOD:#}")?,
            similar::ChangeTag::Equal if near || place <= CONTEXT => writeln!(out, "  {line}")?,
            similar::ChangeTag::Equal if !skipping => writeln!(out, "  ...")?,
            similar::ChangeTag::Equal => {}
        }
        skipping = !near && place > CONTEXT;
    }
    Ok(())
}
