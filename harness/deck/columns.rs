//! Deck lists in columns under a header row: the CSV of Scryfall, Moxfield, Archidekt, MTGO and spreadsheets.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::heading::Heading;
use super::{Entry, Problem, Section, parse_count};

/// How far down the header row is looked for, past titles and empty rows.
const HEADER_ROWS: usize = 20;

/// What the header row says.
pub(super) struct Header {
    separator: u8,
    /// The lines up to and including the header.
    lines: usize,
    width: usize,
    name: usize,
    count: Option<usize>,
    section: Option<usize>,
    /// A yes-or-no column that puts a card in the sideboard.
    aside: Option<usize>,
}

impl Header {
    /// The header row, if the text has one.
    pub fn find(text: &str) -> Option<Self> {
        let rows = (1..).zip(text.lines().take(HEADER_ROWS));
        rows.flat_map(|(lines, row)| b",;\t|".iter().filter_map(move |&separator| Self::of(row, separator, lines)))
            .next()
    }

    fn of(row: &str, separator: u8, lines: usize) -> Option<Self> {
        let cells = reader(separator).from_reader(row.as_bytes()).into_records().next()?.ok()?;
        let titles: Vec<String> = cells.iter().map(|cell| cell.to_lowercase().replace([' ', '_', '-'], "")).collect();
        let column = |names: &[&str]| names.iter().find_map(|name| titles.iter().position(|title| title == name));
        let header = Self {
            separator,
            lines,
            width: titles.len(),
            name: column(&["cardname", "name", "card"])?,
            count: column(&["count", "quantity", "qty", "amount", "copies"]),
            section: column(&["section", "board", "zone", "category", "categories"]),
            aside: column(&["sideboarded", "sideboard"]),
        };
        (header.width > 1).then_some(header)
    }

    pub fn read(&self, text: &str) -> Result<Vec<Entry>, Problem> {
        if self.count.is_none() {
            let cause = "the header has no column of counts: call it \"count\" or \"quantity\"";
            return Err(Problem::at(self.lines, cause));
        }
        let mut entries = Vec::new();
        let rows = text.splitn(self.lines + 1, '\n').nth(self.lines).unwrap_or_default();
        // A quote that is never closed would swallow every card after it.
        if let Some((before, _)) = rows.rsplit_once('"').filter(|_| rows.matches('"').count() % 2 == 1) {
            return Err(Problem::at(self.lines + before.split('\n').count(), "a quote here or above has no partner"));
        }
        for row in reader(self.separator).from_reader(rows.as_bytes()).into_records() {
            let row = row.map_err(|error| Problem::at(self.lines, error.to_string()))?;
            // A row's position is that of the empty lines above it.
            let (line, byte) = row.position().map_or((1, 0), |at| (at.line() as usize, at.byte() as usize));
            let line = self.lines + line + rows.bytes().skip(byte).take_while(|byte| *byte == b'\n').count();
            entries.extend(self.entry(&row, line).map_err(|cause| Problem::at(line, cause))?);
        }
        Ok(entries)
    }

    fn entry(&self, row: &StringRecord, line: usize) -> Result<Option<Entry>, String> {
        if row.iter().all(str::is_empty) {
            return Ok(None);
        }
        if row.iter().skip(self.width).any(|cell| !cell.is_empty()) {
            return Err("this row has more cells than the header: put quotes around a name that has a comma".into());
        }
        let cell = |column: Option<usize>| column.and_then(|column| row.get(column)).unwrap_or_default();
        let name = cell(Some(self.name));
        if name.is_empty() {
            return Err("this row names no card".into());
        }
        let aside = ["yes", "true", "1"].iter().any(|yes| cell(self.aside).eq_ignore_ascii_case(yes));
        let section = match cell(self.section).split(',').next().and_then(Heading::named) {
            _ if aside => Section::Sideboard,
            Some(Heading::Cards(section)) => section,
            Some(Heading::Outside) => return Ok(None),
            _ => Section::Main,
        };
        Ok(Some(Entry::new(parse_count(cell(self.count))?, name, section, line)))
    }
}

fn reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder
}
