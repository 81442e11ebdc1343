//! From text to [`Scenario`], with RON's errors put in an author's terms.

use ron::error::{Position, SpannedError};
use ron::extensions::Extensions;
use ron::{Error, Options};
use serde::Deserialize;

use super::place::Place;
use super::problem::{Problem, Result, nearest};
use super::syntax::Scenario;
use crate::prose::newer_format;

/// The newest version of the format that this release reads.
const FORMAT: u32 = 1;

/// RON counts about two levels for each bracket, so this allows some 30 brackets. Real scenarios use 6.
const MAX_DEPTH: usize = 96;

pub(super) fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(MAX_DEPTH)
}

impl Scenario {
    /// Reads a scenario. Its cards and words are not looked at yet.
    pub fn parse(source: &str) -> Result<Self> {
        let mut reader =
            ron::Deserializer::from_str_with_options(source, &options()).map_err(|e| explain(source, e))?;
        if reader.extensions() != Extensions::IMPLICIT_SOME {
            let problem = Problem::invalid("a scenario may enable no RON extension but `implicit_some`");
            return Err(problem.at(Place::FILE).on("enable"));
        }
        match Self::deserialize(&mut reader).and_then(|scenario| reader.end().map(|()| scenario)) {
            Ok(scenario) => check_format(scenario.format).map(|()| scenario),
            Err(error) => {
                // A newer file may not parse at all, and its version is then the real cause.
                check_format(stated_format(source))?;
                Err(explain(source, reader.span_error(error)))
            }
        }
    }
}

/// The version that a file gives itself. If it is not even RON as we know it, only its first field is looked at.
fn stated_format(source: &str) -> Option<u32> {
    let first_field = || {
        let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        code.split_once('(')?.1.trim_start().strip_prefix("format:")?.split(',').next()?.trim().parse().ok()
    };
    Place::field("format").text(source).map_or_else(first_field, |number| number.parse().ok())
}

fn check_format(format: Option<u32>) -> Result<()> {
    let message = match format {
        None | Some(FORMAT) => return Ok(()),
        Some(0) => "formats count from 1".to_owned(),
        Some(newer) => newer_format("the scenario", newer.into(), FORMAT.into()),
    };
    Err(Problem::invalid(message).at(Place::field("format")))
}

fn explain(source: &str, error: SpannedError) -> Problem {
    let (start, end) = (offset(source, error.span.start), offset(source, error.span.end));
    let next = source[end..].chars().next();
    let unknown = |what: &str, found: &str, expected: &[&'static str]| {
        let problem = Problem::invalid(format!("unknown {what} `{found}`"));
        match nearest(found, expected.iter().copied()) {
            Some(near) => problem.help(format!("did you mean `{near}`?")),
            None => problem.help(format!("expected one of: {}", expected.join(", "))),
        }
    };
    let problem = match &error.code {
        _ if source.trim().is_empty() => Problem::invalid("the file is empty"),
        Error::NoSuchStructField { expected, found, .. }
            if expected.contains(&"monstrous")
                && ["goaded", "saddled", "paired", "ring_bearer"].contains(&&**found) =>
        {
            Problem::invalid(format!("a setup cannot give `{found}`, which comes from an effect"))
                .help("bring it about in `actions`")
        }
        Error::NoSuchStructField { expected, found, .. } => unknown("field", found, expected),
        Error::NoSuchEnumVariant { expected, found, outer } => {
            let what = match outer.as_deref() {
                Some("Entry") => "action or answer".to_owned(),
                other => other.unwrap_or("word").to_lowercase(),
            };
            unknown(&what, found, expected)
        }
        Error::MissingStructField { field, .. } => Problem::invalid(format!("the field `{field}` is missing")),
        Error::DuplicateStructField { field, .. } => Problem::invalid(format!("the field `{field}` is given twice")),
        Error::ExceededRecursionLimit => Problem::invalid("brackets are nested past the limit"),
        Error::Eof => Problem::invalid("the file ends too soon").help("is a closing bracket missing?"),
        _ if matches!(next, Some('“' | '”' | '„' | '‘' | '\'')) => {
            Problem::invalid("text must stand in straight double quotes (\")")
        }
        Error::ExpectedStringEnd => Problem::invalid("the file ends inside quotes").help("is a closing quote missing?"),
        Error::ExpectedComma => return missing_comma(&source[..end]),
        Error::InvalidValueForType { expected, .. } => Problem::invalid(format!("expected {expected}")),
        Error::ExpectedString => Problem::invalid("expected text in double quotes"),
        Error::ExpectedBoolean => Problem::invalid("expected `true` or `false`"),
        Error::ExpectedArray => {
            Problem::invalid("expected a list in square brackets").help(list_advice(&source[..end], next))
        }
        Error::ExpectedMap if last_word(&source[..end]) == "commander_damage" => {
            Problem::invalid("expected each commander with its damage, in braces")
                .help(r#"write it like `commander_damage: {"Isamaru, Hound of Konda": 20}`"#)
        }
        Error::ExpectedMap => Problem::invalid("expected each kind of counter with its number, in braces")
            .help(r#"write it like `counters: {"+1/+1": 1}`"#),
        Error::ExpectedIdentifier if let Some(form) = named_form(last_word(&source[..end])) => {
            Problem::invalid("expected the name of a field").help(format!("write it like `{form}`"))
        }
        Error::ExpectedIdentifier => {
            Problem::invalid("expected a word without quotes: a field's name, an action, a check, a step or a zone")
        }
        other => {
            let mut message = other.to_string();
            if let Some(first) = message.get_mut(..1) {
                first.make_ascii_lowercase();
            }
            Problem::invalid(message)
        }
    };
    // RON's span is what it read last. That is the culprit only if it is a word.
    let read = &source[start.min(end)..end];
    let is_word = !read.is_empty() && !read.contains(char::is_whitespace) && read.contains(char::is_alphanumeric);
    problem.at(Place::bytes(if is_word { start } else { end }, end))
}

/// An example of an event that takes named arguments, as most do not.
fn named_form(event: &str) -> Option<&'static str> {
    match event {
        "Moves" => Some(r#"Moves(card: "…", from: Graveyard, to: Exile)"#),
        "CountersPut" => Some(r#"CountersPut(on: "…", kind: "+1/+1", amount: 2)"#),
        "CountersRemoved" => Some(r#"CountersRemoved(from: "…", kind: "+1/+1", amount: 2)"#),
        _ => None,
    }
}

fn last_word(read: &str) -> &str {
    read.rsplit(|c: char| !c.is_alphanumeric() && c != '_').find(|word| !word.is_empty()).unwrap_or_default()
}

/// What was probably meant, going by the field or action that was read last and by what comes next.
fn list_advice(read: &str, next: Option<char>) -> String {
    match (last_word(read), next) {
        (zone @ ("hand" | "library"), Some('0'..='9')) => {
            format!(r#"list the cards, like `{zone}: ["2x Forest"]`; a check can also count them with `{zone}_size`"#)
        }
        (name @ ("Expect" | "Stack"), _) => format!("write `{name}([…])`, even around one item"),
        _ => "write `[…]`, even around one item".to_owned(),
    }
}

/// Points at where the comma belongs, or at the unclosed quote that made RON want one.
fn missing_comma(read: &str) -> Problem {
    let read = read.trim_end();
    let opening = read.strip_suffix('"').and_then(|inside| inside.rfind('"'));
    match opening.filter(|&opening| read[opening..].contains('\n')) {
        Some(opening) => {
            Problem::invalid("this quote is not closed on its line").at(Place::bytes(opening, opening + 1))
        }
        None => Problem::invalid("expected a comma or a closing bracket").at(Place::bytes(read.len(), read.len())),
    }
}

fn offset(source: &str, position: Position) -> usize {
    let line: usize = source.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    source[line..].char_indices().nth(position.col.saturating_sub(1)).map_or(source.len(), |(column, _)| line + column)
}
