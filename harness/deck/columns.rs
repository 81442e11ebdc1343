//! Deck lists in columns under a header row: the CSV of Scryfall, Moxfield, Archidekt, TappedOut, MTGO and spreadsheets.

use csv::{ReaderBuilder, StringRecord, Trim};

use super::cards::Cards;
use super::heading::Heading;
use super::{Entry, Problem, Section, parse_count};

/// How far down the header row is looked for, past titles and empty rows.
const HEADER_ROWS: usize = 20;

const FLAGS: [(&[&str], Section); 4] = [
    (&["commander", "iscommander", "cmdr"], Section::Commander),
    (&["companion"], Section::Companion),
    (&["sideboarded", "sideboard"], Section::Sideboard),
    (&["maybeboard"], Section::LeftOut),
];

/// What the header row says.
pub(super) struct Header {
    separator: u8,
    /// The lines up to and including the header.
    lines: usize,
    width: usize,
    name: usize,
    count: Option<usize>,
    set: Option<usize>,
    /// The column that names a part of the deck.
    board: Option<usize>,
    /// The column that names a part of the deck, or a group of the owner's making.
    category: Option<usize>,
    /// The yes-or-no columns that put a card in a section.
    flags: Vec<(usize, Section)>,
}

impl Header {
    /// The header row, if the text has one.
    pub fn find(text: &str) -> Option<Self> {
        (1..).zip(text.lines().take(HEADER_ROWS)).find_map(|(lines, row)| {
            // A reader takes long to build.
            let mut separators = b",;\t|".iter().filter(|separator| row.as_bytes().contains(separator));
            separators.find_map(|&separator| Self::of(row, separator, lines))
        })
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
            set: column(&["setcode", "editioncode", "set", "edition", "printing"]),
            board: column(&["board"]),
            category: column(&["section", "zone", "category", "categories"]),
            flags: FLAGS.iter().filter_map(|(names, section)| Some((column(names)?, *section))).collect(),
        };
        (header.width > 1).then_some(header)
    }

    pub fn read(&self, text: &str, cards: Cards) -> Result<Vec<Entry>, Problem> {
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
            entries.extend(self.entry(&row, line, cards).map_err(|cause| Problem::at(line, cause))?);
        }
        Ok(entries)
    }

    fn entry(&self, row: &StringRecord, line: usize, cards: Cards) -> Result<Option<Entry>, String> {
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
        let mut section = match Heading::named(cell(self.board)) {
            Heading::Cards(section) => section,
            Heading::Tokens | Heading::Supplement => Section::LeftOut,
            Heading::Unknown if !cell(self.board).is_empty() => {
                let board = cell(self.board);
                return Err(format!("{board:?} is not a board of a deck: use \"main\", \"side\" or \"maybe\""));
            }
            Heading::Details | Heading::Group | Heading::Unknown => Section::Main,
        };
        match Heading::named(cell(self.category).split(',').next().unwrap_or_default()) {
            Heading::Cards(named) if section == Section::Main => section = named,
            Heading::Tokens | Heading::Supplement if !cards.is_for_a_library(name) => section = Section::LeftOut,
            _ => {}
        }
        for &(column, flagged) in self.flags.iter().rev() {
            if is_yes(cell(Some(column)))? && section != Section::LeftOut {
                section = flagged;
            }
        }
        let entry = Entry::new(parse_count(cell(self.count))?, name, section, line);
        Ok(Some(entry.printed_in(Some(cell(self.set)))))
    }
}

fn is_yes(cell: &str) -> Result<bool, String> {
    match &*cell.to_lowercase() {
        "yes" | "y" | "true" | "1" | "x" => Ok(true),
        "" | "no" | "n" | "false" | "0" | "-" => Ok(false),
        _ => Err(format!("{cell:?} stands in a column of yes or no: write \"yes\" or \"no\"")),
    }
}

fn reader(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(Trim::All);
    builder
}
