//! Reading data files, plain or gzipped, which are recognised by their content. They are streamed, so memory follows
//! the number of distinct cards and not the size of the file.

mod arena;
mod json;
mod mtgjson;
mod rules;
mod scryfall;

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::SystemTime;

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use judgecall_engine::builtin::Builtin;
use judgecall_engine::{Colors, Layout};
use serde::{Deserialize, Deserializer};

pub(crate) use self::json::{SUBSET, SUBSET_VERSION};
pub(crate) use self::scryfall::SCRYFALL_RULINGS;
use super::fold_name;
use super::pool::Pool;
use super::store::{Import, Store};
use crate::error::{Error, Result};
use crate::terminal::printable;
use crate::text;

/// The most that a file may hold once it is decompressed, in GiB.
const MAX_GIB: u64 = 16;
/// The most that may stand between two cards or rulings, and the size of the largest rules file, in MiB.
const MAX_STRETCH_MIB: u64 = 16;

/// The layout of a printing that has a whole card on each side.
const REVERSIBLE: &str = "reversible_card";

const EXPECTED: &str = "expected cards from MTGJSON, cards or rulings from Scryfall, the Comprehensive Rules as text, \
                        17Lands' cards.csv, or a file from `data subset`";

/// What one file holds.
pub(crate) struct Reading {
    /// What it was recognised as.
    pub kind: &'static str,
    /// The date that it gives itself.
    pub date: Option<String>,
    /// The sets that it lists card by card.
    pub sets: BTreeSet<String>,
    pub set_names: BTreeMap<String, String>,
    pub pool: Pool,
}

impl Reading {
    /// What is remembered about the file.
    pub fn describe(&self, path: &Path) -> Import {
        Import {
            file: path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
            kind: self.kind.to_owned(),
            date: self.date.clone(),
            imported: today(),
            cards: self.pool.cards.len(),
            rulings: self.pool.rulings.len(),
            rules: self.pool.rules.as_ref().map_or(0, |rules| rules.list.len()),
            arena_ids: self.pool.arena_ids.len(),
            sets: self.sets.clone(),
            set_names: self.set_names.clone(),
        }
    }
}

/// How files start that hold a data file in some form that we do not read, and what to do about each.
const WRAPPED: [(&[u8], &str); 6] = [
    (b"PK\x03\x04", "a zip archive or a Word document; unpack it, or download the .gz or .txt file"),
    (b"\xfd7zXZ", "compressed with xz; unpack it, or download the .gz file"),
    (b"BZh", "compressed with bzip2; unpack it, or download the .gz file"),
    (b"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it"),
    (b"%PDF", "a PDF; download the rules as a .txt file"),
    (b"{\\rtf", "in Rich Text Format; download the rules as a .txt file"),
];

/// The bytes of a file as they come: decompressed if it is gzipped, and as UTF-8 if it is marked as UTF-16.
pub(crate) fn unpacked<R: Read + 'static>(path: &Path, file: R) -> Result<impl Read + use<R>> {
    let mut bytes = BufReader::with_capacity(1 << 16, file);
    let start =
        bytes.fill_buf().map_err(|error| Error::in_file(path, format_args!("cannot read the file: {error}")))?;
    let bytes: Box<dyn Read> = match start {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(bytes)),
        start => match WRAPPED.iter().find(|(signature, _)| start.starts_with(signature)) {
            Some((_, what)) => return Err(Error::in_file(path, format_args!("the file is {what}"))),
            None => Box::new(bytes),
        },
    };
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes))
}

/// Reads a file. If it has no date, its cards and rulings get `new`.
pub(crate) fn file(path: &Path, new: &str) -> Result<Reading> {
    let unreadable = |error| Error::in_file(path, format_args!("cannot read the file: {error}"));
    let file = File::open(path).map_err(unreadable)?;
    let progress = ProgressBar::new(file.metadata().map_err(unreadable)?.len())
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {bytes}/{total_bytes}")?)
        .with_message(printable(&path.display().to_string()).into_owned())
        .with_finish(ProgressFinish::AndClear);
    let (text, meter) = (unpacked(path, progress.wrap_read(file))?, Meter::default());
    let mut text = BufReader::with_capacity(1 << 16, Metered { text, meter: &meter });
    match text.fill_buf().map_err(unreadable)?.trim_ascii_start().first() {
        None => Err(Error::in_file(path, format_args!("the file is empty; {EXPECTED}"))),
        Some(b'{' | b'[') => json::read(text, &meter, date_in_name(path), new).map_err(|error| {
            let (line, column, cause) = (error.line(), error.column(), error.to_string());
            let cause = cause.trim_end_matches(&format!(" at line {line} column {column}"));
            let is_cut = error.is_eof() || error.io_error_kind() == Some(io::ErrorKind::UnexpectedEof);
            let hint = if is_cut { "; the file is cut short" } else { "" };
            let cause = if cause == "invalid unicode code point" { text::OTHER_ENCODING } else { cause };
            let place = if line == 0 { String::new() } else { format!(":{line}:{column}") };
            Error::new(format_args!("{}{place}: {cause}{hint}", path.display()))
        }),
        Some(_) => {
            let mut whole = Vec::new();
            text.read_to_end(&mut whole).map_err(unreadable)?;
            let text = text::decode(path, &whole)?;
            match arena::read(&text) {
                Some(ids) => ids.map_err(|(line, cause)| Error::at_line(path, line, cause)),
                None => rules::read(&text).map_err(|cause| Error::in_file(path, cause)),
            }
        }
    }
}

/// Scryfall's files have their date only in their name, as in `oracle-cards-20260103100221.json`.
fn date_in_name(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    let stamp = name.split(|c: char| !c.is_ascii_digit()).find(|digits| matches!(digits.len(), 8 | 14))?;
    let day = chrono::NaiveDate::parse_from_str(&stamp[..8], "%Y%m%d").ok()?.to_string();
    (day <= today()).then_some(day)
}

/// Today, in UTC.
pub(crate) fn today() -> String {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs());
    chrono::DateTime::from_timestamp(seconds as i64, 0).unwrap_or_default().date_naive().to_string()
}

/// An undated file counts as new: it gets today's date, or the latest one known if the clock is behind that.
pub(crate) fn date_for_undated(store: Option<&Store>) -> String {
    let imported = store.and_then(|store| store.contents.cards_date.as_deref());
    today().max(imported.max(Builtin::newest_date()).unwrap_or_default().to_owned())
}

/// Counts what has been read, so that no file can take unbounded time or memory.
#[derive(Default)]
struct Meter {
    total: Cell<u64>,
    since_record: Cell<u64>,
}

struct Metered<'a, R> {
    text: R,
    meter: &'a Meter,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (read, Meter { total, since_record }) = (self.text.read(buffer)?, self.meter);
        total.set(total.get() + read as u64);
        since_record.set(since_record.get() + read as u64);
        if total.get() > MAX_GIB << 30 {
            Err(io::Error::other(format!("it holds more than the limit of {MAX_GIB} GiB")))
        } else if since_record.get() > MAX_STRETCH_MIB << 20 {
            Err(io::Error::other(format!(
                "it goes on past the limit of {MAX_STRETCH_MIB} MiB without a card or ruling"
            )))
        } else {
            Ok(read)
        }
    }
}

/// One of the words that a format has for something, however a hand or a spreadsheet has rewritten it.
fn word(text: &str) -> String {
    fold_name(text).trim_end_matches('.').to_owned()
}

fn read_word<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    String::deserialize(json).map(|text| word(&text))
}

/// The layout that MTGJSON and Scryfall mean by a word, or `None` for what is not a card.
fn layout(name: &str) -> Option<Layout> {
    Some(match name {
        "token" | "double_faced_token" | "emblem" | "art_series" | "front_card" => return None,
        "" | "normal" | "saga" | "class" | "case" | "leveler" | "mutate" | "prototype" => Layout::Normal,
        "split" | "aftermath" => Layout::Split,
        "flip" => Layout::Flip,
        "transform" | "battle" => Layout::Transform,
        "modal_dfc" => Layout::Modal,
        "meld" => Layout::Meld,
        "adventure" | "omen" => Layout::Adventure,
        _ => Layout::Other,
    })
}

/// What a card's id on Arena stands for: the whole of a split card, and the front of any other.
fn arena_name(name: &str, layout_word: &str) -> String {
    let is_whole = layout(layout_word) == Some(Layout::Split);
    name.split_once(" // ").filter(|_| !is_whole).map_or(name, |(front, _)| front).to_owned()
}

/// Tokens, art cards and inserts sometimes have a card's layout, but their type line gives them away.
fn is_card(type_line: &str) -> bool {
    !matches!(type_line.split(' ').next(), Some("Token" | "Card" | "Emblem"))
}

/// Whether any format lists a card, if its file speaks of formats at all.
fn is_legal_somewhere(legalities: Option<&BTreeMap<String, String>>) -> Option<bool> {
    Some(legalities?.values().any(|status| !word(status).starts_with("not")))
}

fn colors(letters: &[String]) -> Colors {
    Colors::from_letters(&letters.concat()).unwrap_or_default()
}
