//! Reading a log, and finding the first place where it is not as it was written.

use std::fmt;

use serde::de::DeserializeOwned;

use super::Log;
use super::dialect::FORMAT;
use super::line::{End, Entry, Header, is_sealed};
use super::size::Size;
use super::table::Table;
use crate::error::newer_format;

/// Why a text is not a log.
#[derive(Debug)]
pub(crate) struct Unreadable {
    pub line: usize,
    pub cause: String,
}

/// The first place where a log was changed after it was recorded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Damage {
    /// The entry, which is 0 for the header and one past the last for the result.
    pub entry: usize,
    pub line: usize,
    pub cause: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (line {})", self.cause, self.line)
    }
}

impl Log {
    /// Reads the text of a log. A last line that was cut short is left out.
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let numbered = (1..).zip(text.lines()).map(|(number, line)| (number, line.trim()));
        let mut lines = numbered.filter(|(_, line)| !line.is_empty()).peekable();
        let (number, first) = lines.next().ok_or_else(|| Unreadable { line: 1, cause: "the file is empty".into() })?;
        let mut header = read_header(first).map_err(|cause| Unreadable { line: number, cause })?;
        let no_opening = || Unreadable { line: number, cause: "the header has no `opening`".into() };
        let opening = header.opening.take().ok_or_else(no_opening)?;
        let log = Self { header, entries: Vec::new(), ending: None, damage: None, torn: false };
        let mut reader = Reader { log, table: Table::default(), size: Size::default() };
        // A header that lacks only part of its seal is whole.
        reader.entry(opening, number, is_sealed(first) || (lines.peek().is_none() && !text.ends_with('\n')));
        while let Some((number, line)) = lines.next() {
            let sealed = is_sealed(line);
            let last = lines.peek().is_none();
            if last && !sealed && !text.ends_with('\n') {
                reader.log.torn = true;
                break;
            }
            match reader.line(line, number, sealed) {
                // An editor may have added a line end to a file that was cut.
                Err(_) if last && !sealed && !line.contains(") // ") => reader.log.torn = true,
                Err(cause) => return Err(Unreadable { line: number, cause }),
                Ok(()) => {}
            }
        }
        Ok(reader.log)
    }
}

fn read_header(line: &str) -> Result<Header, String> {
    let Some(fields) = line.strip_prefix("Header(") else {
        return Err("this is not a game log, which starts with `Header(`".into());
    };
    // The version comes first, so that it can be read whatever else a later format changes.
    let version = fields.strip_prefix("format:").and_then(|rest| rest.split(',').next()?.trim().parse::<u64>().ok());
    match version {
        Some(version) if version > FORMAT.into() => Err(newer_format("the log", version, FORMAT.into())),
        None | Some(0) => Err("the header does not start with a format version".into()),
        Some(_) => read_value(line, "the header"),
    }
}

fn read_value<T: DeserializeOwned>(line: &str, what: &str) -> Result<T, String> {
    ron::from_str(line).map_err(|error| format!("{what} cannot be read: column {}: {}", error.span.end.col, error.code))
}

struct Reader {
    log: Log,
    table: Table,
    size: Size,
}

impl Reader {
    fn line(&mut self, line: &str, number: usize, sealed: bool) -> Result<(), String> {
        let next = self.log.entries.len();
        if line.starts_with("End(") {
            let end: End = read_value(line, "the result")?;
            if end.entries >= next {
                self.damaged(number, format!("entry {next} is missing: the result comes in its place"));
            } else if !sealed || end.entries + 1 < next || self.log.ending.is_some() {
                self.damaged(number, "the result was edited".into());
            }
            self.log.ending = Some(end.result);
        } else if line.starts_with("Header(") {
            return Err("a second header: a log holds one game".into());
        } else {
            let entry: Entry = read_value(line, &format!("entry {next}"))?;
            if entry.decision.is_none() {
                return Err(format!("entry {next} has no decision"));
            }
            self.size =
                self.size.with_changes(&entry).within(Size::LIMIT).map_err(|passed| format!("the log has {passed}"))?;
            self.entry(entry, number, sealed);
        }
        Ok(())
    }

    fn entry(&mut self, mut entry: Entry, number: usize, sealed: bool) {
        // Most of these lists have one large item, and room for four.
        entry.events.shrink_to_fit();
        entry.change.restack.1.shrink_to_fit();
        entry.change.players.shrink_to_fit();
        entry.change.objects.shrink_to_fit();
        let next = self.log.entries.len();
        let hash = self.table.apply(&entry.change);
        let what = || if next == 0 { "the header".into() } else { format!("entry {next}") };
        if self.log.ending.is_some() {
            self.damaged(number, format!("entry {next} comes after the result"));
        } else if !sealed {
            self.damaged(number, format!("{} was edited: it does not match its checksum", what()));
        } else if entry.n != next {
            self.damaged(number, format!("entry {next} is missing or out of order: entry {} is in its place", entry.n));
        } else if hash != entry.hash {
            self.damaged(number, format!("{} does not follow from what is before it: its hash is wrong", what()));
        }
        self.log.entries.push(entry);
    }

    fn damaged(&mut self, line: usize, cause: String) {
        self.log.damage.get_or_insert(Damage { entry: self.log.entries.len(), line, cause });
    }
}
