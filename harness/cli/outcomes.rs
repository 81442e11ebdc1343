//! Printing outcomes: for people, as JSON lines, as JUnit XML and as GitHub annotations.

use std::io::{BufWriter, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;

use super::Exit;
use crate::data::Catalog;
use crate::error::Result;
use crate::prose::{Detail, counted};
use crate::protocol::Maker;
use crate::scenario::Status;
use crate::suite::{Outcome, Shift, Standing};
use crate::terminal::{self, BAD, BOLD, GOOD, WARN, printable, printable_lines};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people
    #[default]
    Human,
    /// One line for each scenario, then a summary
    Json,
    /// JUnit XML
    Junit,
    /// Annotations for GitHub Actions
    Github,
}

/// An outcome, with its trace if one was asked for.
type Traced = (Outcome, Option<String>);

pub(super) fn print(results: &[Traced], format: Format, detail: Detail, catalog: &Catalog) -> Result<()> {
    print_for(None, results, format, detail, catalog)
}

/// The same, where the engine may be another.
pub(super) fn print_for(
    engine: Option<&Maker>,
    results: &[Traced],
    format: Format,
    detail: Detail,
    catalog: &Catalog,
) -> Result<()> {
    #[derive(Serialize)]
    struct LastLine<'a> {
        summary: Summary,
        #[serde(skip_serializing_if = "Option::is_none")]
        engine: Option<&'a Maker>,
        #[serde(skip_serializing_if = "Option::is_none")]
        baseline: Option<Shifts>,
    }

    let out = &mut BufWriter::new(terminal::stdout());
    for (outcome, trace) in results {
        match format {
            Format::Human => human(out, outcome, trace.as_deref(), detail, catalog)?,
            Format::Json => json(out, outcome, trace.as_deref())?,
            Format::Github => github(out, outcome, catalog)?,
            Format::Junit => {}
        }
    }
    let (summary, baseline) = (Summary::of(results), Shifts::of(results));
    match format {
        Format::Human | Format::Github => {
            writeln!(out, "{}", summary.in_words(results))?;
            baseline.iter().try_for_each(|shifts| writeln!(out, "{}", shifts.in_words()))?;
        }
        Format::Json => writeln!(out, "{}", serde_json::to_string(&LastLine { summary, engine, baseline })?)?,
        Format::Junit => out.write_all(junit(results, catalog).to_string()?.as_bytes())?,
    }
    Ok(out.flush()?)
}

/// The exit code for some outcomes.
pub(super) fn exit(results: &[Traced]) -> Exit {
    let exit = |(outcome, _): &Traced| match outcome.status {
        _ if outcome.is_expected() => Exit::Held,
        Status::Invalid => Exit::BadInput,
        _ => Exit::Failed,
    };
    results.iter().map(exit).max().unwrap_or(Exit::Held)
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Summary {
    passed: usize,
    failed: usize,
    invalid: usize,
    unsupported: usize,
    undecided: usize,
    known_failure: usize,
}

impl Summary {
    fn of(results: &[Traced]) -> Self {
        let count = |status| results.iter().filter(|(outcome, _)| outcome.status == status).count();
        Self {
            passed: count(Status::Passed),
            failed: count(Status::Failed),
            invalid: count(Status::Invalid),
            unsupported: count(Status::Unsupported),
            undecided: count(Status::Undecided),
            known_failure: count(Status::KnownFailure),
        }
    }

    fn in_words(&self, results: &[Traced]) -> String {
        let others = [
            (self.failed, "failed"),
            (self.invalid, "invalid"),
            (self.unsupported, "unsupported"),
            (self.undecided, "undecided"),
        ];
        let style = if others.iter().all(|(count, _)| *count == 0) { GOOD } else { BAD };
        let others = others.into_iter().chain([(self.known_failure, "known to fail")]).filter(|(count, _)| *count > 0);
        let others: String = others.map(|(count, word)| format!(", {count} {word}")).collect();
        let blessed = results.iter().filter(|(outcome, _)| outcome.is_ok() && outcome.change.is_some()).count();
        let blessed = if blessed > 0 { format!("; {} written", counted(blessed, "snapshot")) } else { String::new() };
        format!("{style}{}: {} passed{others}{style:#}{blessed}", counted(results.len(), "scenario"), self.passed)
    }
}

/// How many scenarios differ from the baseline, in each way.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct Shifts {
    regressions: usize,
    new_passes: usize,
    changed: usize,
}

impl Shifts {
    fn of(results: &[Traced]) -> Option<Self> {
        let standings = || results.iter().filter_map(|(outcome, _)| outcome.standing);
        let count = |shift| standings().filter(|standing| standing.shift == Some(shift)).count();
        standings().next().map(|_| Self {
            regressions: count(Shift::Regression),
            new_passes: count(Shift::NewPass),
            changed: count(Shift::Changed),
        })
    }

    fn in_words(&self) -> String {
        let Self { regressions, new_passes, changed } = *self;
        if regressions + new_passes + changed == 0 {
            return format!("{GOOD}as the baseline records{GOOD:#}");
        }
        let (regressions, changed) = (counted(regressions, "regression"), counted(changed, "other change"));
        let counts = format!("{regressions}, {new_passes} newly passing, {changed}");
        format!("{BAD}against the baseline: {counts}{BAD:#}; if that is right, record it with --bless")
    }
}

/// How an outcome differs from the baseline, if it does.
fn shift_in_words(outcome: &Outcome) -> Option<String> {
    let Standing { recorded, shift } = outcome.standing?;
    let word = match shift? {
        Shift::Regression => "regression",
        Shift::NewPass => "new pass",
        Shift::Changed => "changed",
    };
    let before = recorded.map_or("not in the baseline".to_owned(), |status| format!("was {status}"));
    Some(format!("{word} ({before}, now {})", outcome.status))
}

/// Whether the baseline records that it does not pass, so that there is nothing to report.
fn is_excused(outcome: &Outcome) -> bool {
    outcome.standing.is_some() && outcome.is_expected() && outcome.status != Status::Passed
}

fn human(
    out: &mut impl Write,
    outcome: &Outcome,
    trace: Option<&str>,
    detail: Detail,
    catalog: &Catalog,
) -> Result<()> {
    let path = outcome.path.to_string_lossy();
    let path = printable(&path);
    if let Some(trace) = trace {
        writeln!(out, "{BOLD}{path}: {}{BOLD:#}\n{trace}", printable(&outcome.title))?;
    }
    if let Some(shift) = shift_in_words(outcome) {
        writeln!(out, "{WARN}{shift}{WARN:#}: {path}")?;
    }
    match (outcome.status, &outcome.known_failure) {
        _ if is_excused(outcome) && detail == Detail::Brief => Ok(()),
        (Status::Passed | Status::KnownFailure, _) if outcome.change.is_some() => {
            writeln!(out, "{GOOD}blessed{GOOD:#} {path}")
        }
        (Status::Passed, _) if detail == Detail::Full => writeln!(out, "{GOOD}passed{GOOD:#} {path}"),
        (Status::Passed, _) => Ok(()),
        (Status::KnownFailure, Some(why)) if detail == Detail::Brief => {
            writeln!(out, "{WARN}known-failure{WARN:#} {path}: {}", printable(why))
        }
        _ => writeln!(out, "{}", outcome.draw(catalog)),
    }?;
    Ok(())
}

fn json(out: &mut impl Write, outcome: &Outcome, trace: Option<&str>) -> Result<()> {
    #[derive(Serialize)]
    struct Line<'a> {
        scenario: &'a str,
        status: Status,
        message: String,
        title: &'a str,
        rulings: Vec<&'a str>,
        rules: &'a [String],
        line: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        recorded: Option<Status>,
        #[serde(skip_serializing_if = "Option::is_none")]
        shift: Option<Shift>,
        #[serde(skip_serializing_if = "Option::is_none")]
        trace: Option<&'a str>,
    }

    let (line, message) = outcome.line_and_message();
    let Outcome { status, title, rules, .. } = outcome;
    let rulings = outcome.rulings.iter().map(|(_, id)| id.as_str()).collect();
    let scenario = &outcome.path.to_string_lossy();
    let (recorded, shift) = outcome.standing.map(|it| (it.recorded, it.shift)).unwrap_or_default();
    serde_json::to_writer(
        &mut *out,
        &Line { scenario, status: *status, message, title, rulings, rules, line, recorded, shift, trace },
    )?;
    Ok(writeln!(out)?)
}

fn github(out: &mut impl Write, outcome: &Outcome, catalog: &Catalog) -> Result<()> {
    let data = |text: &str| printable_lines(text).replace('%', "%25").replace('\n', "%0A");
    let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
    let level = if outcome.is_expected() { "warning" } else { "error" };
    let findings = outcome.findings().filter(|_| !is_excused(outcome));
    for (line, message) in shift_in_words(outcome).map(|shift| (None, shift)).into_iter().chain(findings) {
        let file = property(&outcome.path.to_string_lossy());
        // GitHub shows ten annotations of a step. Of the others, its log has only the message.
        let place = format!("{}{}", outcome.path.display(), line.map(|line| format!(":{line}")).unwrap_or_default());
        let message = format!("{}: {message}", printable(&place));
        let line = line.map(|line| format!(",line={line}")).unwrap_or_default();
        let title = property(format!("{}: {}", outcome.status, outcome.title).trim_end_matches([':', ' ']));
        let message = [message].into_iter().chain(outcome.citations(catalog)).collect::<Vec<_>>().join("\n");
        writeln!(out, "::{level} file={file}{line},title={title}::{}", data(&message))?;
    }
    Ok(())
}

fn junit(results: &[Traced], catalog: &Catalog) -> Report {
    let mut suite = TestSuite::new("scenarios");
    for (outcome, trace) in results {
        let mut status = match outcome.status {
            Status::Passed if outcome.is_expected() => TestCaseStatus::success(),
            _ if outcome.is_expected() => TestCaseStatus::skipped(),
            Status::Failed | Status::Passed => TestCaseStatus::non_success(NonSuccessKind::Failure),
            _ => TestCaseStatus::non_success(NonSuccessKind::Error),
        };
        if outcome.status != Status::Passed || !outcome.is_expected() {
            let message = Vec::from_iter(shift_in_words(outcome).into_iter().chain([outcome.line_and_message().1]));
            status.set_type(outcome.status.to_string()).set_message(xml(message.join("\n").trim_end()));
            status.set_description(xml(&anstream::adapter::strip_str(&outcome.draw(catalog)).to_string()));
        }
        let mut case = TestCase::new(xml(&outcome.path.to_string_lossy()), status);
        case.set_classname(xml(&outcome.path.with_file_name("").to_string_lossy()).trim_end_matches(['/', '\\']));
        case.extra.insert("file".into(), xml(&outcome.path.to_string_lossy()).into());
        case.extra.extend(outcome.line_and_message().0.map(|line| ("line".into(), line.to_string().into())));
        case.add_property(("title".to_owned(), xml(&outcome.title)));
        case.add_properties(outcome.rulings.iter().map(|(_, id)| ("ruling".to_owned(), xml(id))));
        case.add_properties(outcome.rules.iter().map(|rule| ("rule".to_owned(), xml(rule))));
        if let Some(trace) = trace {
            case.set_system_out(xml(trace));
        }
        suite.add_test_case(case);
    }
    let mut report = Report::new("judgecall");
    report.add_test_suite(suite);
    report
}

/// The text without the characters that XML cannot hold even when escaped.
fn xml(text: &str) -> String {
    printable_lines(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
