//! An outcome in words: drawn like a compiler's error for people, and as plain lines for programs.

use std::fmt::Write;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::Style;
use similar::{ChangeTag, TextDiff};

use super::Outcome;
use super::snapshot::Change;
use crate::data::Catalog;
use crate::error;
use crate::scenario::{Place, Problem, Status};
use crate::terminal::{BAD, GOOD, WIDTH, printable, printable_lines};

/// The most problems of one scenario that are placed in its text. Placing one means reading the text again.
const MAX_PLACED: usize = 50;

/// The most text that is read again for that, in bytes.
const MAX_REREAD: usize = 2 << 20;

/// How many lines more than its transcript a snapshot may have, and still be shown whole in a difference.
const MAX_SURPLUS: usize = 5_000;

fn clipped(text: &str) -> String {
    printable(&error::clipped(text)).into_owned()
}

/// Advice may have lines of its own. Users' text stands in it only in quotes.
fn clipped_lines(text: &str) -> String {
    printable_lines(&error::clipped(text)).into_owned()
}

impl Outcome {
    /// Each problem, with the bytes at fault.
    fn placed(&self) -> impl Iterator<Item = (&Problem, Option<Range<usize>>)> {
        let most = (MAX_REREAD / self.source.len().max(1)).clamp(1, MAX_PLACED);
        let span = move |index, problem: &Problem| (index < most).then(|| problem.span(&self.source)).flatten();
        self.problems.iter().enumerate().map(move |(index, problem)| (problem, span(index, problem)))
    }

    /// Each problem as plain text, with its line.
    pub fn findings(&self) -> impl Iterator<Item = (Option<usize>, String)> {
        self.placed().map(|(problem, span)| {
            let mut lines = vec![clipped(&problem.message)];
            lines.extend(
                problem.notes.iter().map(|line| clipped(line)).chain(problem.help.as_deref().map(clipped_lines)),
            );
            if let Some(change) = self.change.as_ref().filter(|change| change.old.is_some()) {
                lines.push(anstream::adapter::strip_str(change.diff().trim_end()).to_string());
            }
            (span.map(|span| self.source[..span.start].matches('\n').count() + 1), lines.join("\n"))
        })
    }

    /// The line on which a part of the scenario ends.
    pub fn last_line_of(&self, place: Place) -> usize {
        self.source[..place.span(&self.source).end].matches('\n').count() + 1
    }

    /// The line of the first problem, and all of them as plain text. That is empty for a pass.
    pub fn line_and_message(&self) -> (Option<usize>, String) {
        let findings: Vec<_> = self.findings().collect();
        let told = findings.iter().map(|(line, text)| match line {
            Some(line) => format!("line {line}: {text}"),
            None => text.clone(),
        });
        let excuse = self.known_failure.iter().filter(|_| self.status == Status::KnownFailure).map(|why| clipped(why));
        (findings.first().and_then(|(line, _)| *line), excuse.chain(told).collect::<Vec<_>>().join("\n"))
    }

    /// The rulings and rules that it cites, each with its text if that is imported.
    pub fn citations(&self, catalog: &Catalog) -> Vec<String> {
        let rulings = self.rulings.iter().map(|(card, id)| match catalog.ruling(id) {
            Ok(Some(ruling)) => format!("ruling {id} on {card}: {}", ruling.text.replace('\n', " ")),
            _ => format!("ruling {id} on {card}"),
        });
        let rules = (!self.rules.is_empty()).then(|| format!("rules {}", self.rules.join(", ")));
        rulings.chain(rules).map(|line| clipped(&line)).collect()
    }

    /// The problems with their source lines, in color. Print it through a stream that can strip that.
    pub fn draw(&self, catalog: &Catalog) -> String {
        let path = printable(&self.path.to_string_lossy()).into_owned();
        let status = self.status.to_string();
        let mut text = String::new();
        for (index, (problem, span)) in self.placed().enumerate() {
            let title = Level::ERROR.with_name(status.as_str()).secondary_title(clipped(&problem.message));
            let mut group = match span {
                Some(span) => {
                    let first_line = self.source[span.clone()].lines().next().unwrap_or_default();
                    let mark = AnnotationKind::Primary.span(span.start..span.start + first_line.len());
                    title.element(Snippet::source(&*self.source).path(&path).annotation(mark))
                }
                None if problem.message.contains(&path) => Group::with_title(title),
                None => title.element(Origin::path(&path)),
            };
            group = group.elements(problem.notes.iter().map(|note| Level::NOTE.message(clipped(note))));
            group = group.elements(problem.help.iter().map(|help| Level::HELP.message(clipped_lines(help))));
            if index + 1 == self.problems.len() && self.status == Status::Failed {
                group = group
                    .elements(self.context(catalog).map(|(name, words)| Level::NOTE.with_name(name).message(words)));
            }
            text.extend([&Renderer::styled().render(&[group]), "\n"]);
        }
        text + &self.change.as_ref().map(Change::diff).unwrap_or_default()
    }

    fn context(&self, catalog: &Catalog) -> impl Iterator<Item = (&'static str, String)> {
        let events: Vec<_> = self.last_events.iter().map(|line| clipped(line)).collect();
        let parts = [
            ("last events", events.join("\n")),
            ("scenario", clipped(&self.title)),
            ("cites", textwrap::fill(&self.citations(catalog).join("\n"), WIDTH)),
        ];
        parts.into_iter().filter(|(_, words)| !words.is_empty())
    }
}

impl Change {
    /// The lines that differ, with a few around them, in color.
    pub fn diff(&self) -> String {
        let deadline = std::time::Duration::from_secs(2);
        let old = self.old.as_deref().unwrap_or_default();
        let shown = old.split_inclusive('\n').take(self.new.lines().count() + MAX_SURPLUS).map(str::len).sum();
        let diff = TextDiff::configure().timeout(deadline).diff_lines(&old[..shown], &self.new);
        let mut text = String::new();
        for (index, hunk) in diff.grouped_ops(3).iter().enumerate() {
            text += if index > 0 { "  ...\n" } else { "" };
            for line in hunk.iter().flat_map(|op| diff.iter_changes(op)) {
                let style = match line.tag() {
                    ChangeTag::Delete => BAD,
                    ChangeTag::Insert => GOOD,
                    ChangeTag::Equal => Style::new(),
                };
                let _ = writeln!(text, "{style}{} {}{style:#}", line.tag(), printable(line.value().trim_end()));
            }
        }
        text + if shown < old.len() { "(the stored snapshot goes on)\n" } else { "" }
    }
}
