//! The file that holds imported data.
//!
//! It is one file, so that an import replaces all of it or none, and it is indexed, so that a lookup reads little:
//!
//! 1. the line `judgecall data 1`, whose number is the format's version;
//! 2. the sections that [`Contents`] lists, each with one JSON value a line;
//! 3. the index: sorted entries of [`ENTRY`] bytes, with big-endian numbers;
//! 4. the [`Contents`] as JSON, and then eight bytes that say where it starts.

mod write;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use judgecall_engine::builtin::Naming;
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

pub(crate) use self::write::Lock;
use super::changes::Outdated;
use super::gist::Gist;
use super::pool::{Pool, Rules};
use super::record::{Record, Rule, Ruling, RulingList};
use crate::error::{Error, Result, newer_format};

const FILE: &str = "imported.data";
const SIGNATURE: &str = "judgecall data ";
const VERSION: u32 = 1;
/// The most bytes that the [`Contents`] can take, so that a damaged file is not read whole.
const MAX_CONTENTS: u64 = 16 << 20;

/// The bytes of an index entry: a key's hash (8), its [`Naming`] and face (1 each), a line's start (6) and length (4).
const ENTRY: usize = 20;
const NAMINGS: [Naming; 5] = [Naming::English, Naming::Front, Naming::Back, Naming::Foreign, Naming::ForeignBack];

/// The kinds of key, which seed their hashes.
#[derive(Clone, Copy)]
enum KeyKind {
    Name = 0,
    Ruling = 1,
    Rule = 2,
}

/// The folder of imported data: `JUDGECALL_HOME`, or else ours in the platform's data directory.
pub(crate) fn home() -> Option<PathBuf> {
    let named = std::env::var_os("JUDGECALL_HOME").filter(|home| !home.is_empty());
    named.map(PathBuf::from).or_else(|| Some(dirs::data_dir()?.join("judgecall")))
}

/// A file that was imported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Import {
    /// Its name, without the folder.
    pub file: String,
    /// What it was recognised as.
    pub kind: String,
    /// The date that it gives itself.
    pub date: Option<String>,
    /// The day of the import.
    pub imported: String,
    pub cards: usize,
    pub rulings: usize,
    pub rules: usize,
    #[serde(default)]
    pub arena_ids: usize,
    /// The sets that it lists card by card, as the file of a set does.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub sets: BTreeSet<String>,
    /// The names that it gives sets, by code.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set_names: BTreeMap<String, String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Section {
    bytes: Range<u64>,
    pub count: usize,
}

/// What a store holds, and where.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub imports: Vec<Import>,
    /// The date of the newest card text.
    pub cards_date: Option<String>,
    pub rules_date: Option<String>,
    pub cards: Section,
    pub rulings: Section,
    pub rules: Section,
    waiting: Section,
    #[serde(default)]
    outdated: Section,
    #[serde(default)]
    pub arena_ids: Section,
    /// The English names of cards and faces, for suggestions.
    names: Section,
    index: Section,
}

/// An open store. It goes on reading the data that it opened, whatever is imported meanwhile.
pub(crate) struct Store {
    path: PathBuf,
    file: Mutex<File>,
    length: u64,
    pub contents: Contents,
}

impl Store {
    /// `None` if nothing has been imported into this folder.
    pub fn open(home: &Path) -> Result<Option<Self>> {
        let path = home.join(FILE);
        let unreadable = |error| Error::in_file(&path, format_args!("cannot read the imported data: {error}"));
        let file = match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            other => other.map_err(unreadable)?,
        };
        let length = file.metadata().map_err(unreadable)?.len();
        let mut store = Self { path, file: Mutex::new(file), length, contents: Contents::default() };

        let head = store.bytes(0..32)?;
        let head = String::from_utf8_lossy(&head);
        match head.strip_prefix(SIGNATURE).and_then(|rest| rest.lines().next()?.parse::<u32>().ok()) {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => {
                return Err(Error::in_file(&store.path, newer_format("the data", newer.into(), VERSION.into())));
            }
            _ => return Err(store.damaged("it does not start as imported data does")),
        }
        let start = number(&store.bytes(length - 8..length)?);
        if length.saturating_sub(start) > MAX_CONTENTS {
            return Err(store.damaged("it does not end as imported data does"));
        }
        store.contents = store.parse(&store.bytes(start..length - 8)?)?;
        Ok(Some(store))
    }

    /// The cards that answer to a folded name, each with how the name belongs to it, and which face it names.
    pub fn named(&self, folded: &str) -> Result<Vec<(Record, Naming, u8)>> {
        self.find(KeyKind::Name, folded)
    }

    pub fn ruling(&self, id: &str) -> Result<Option<Ruling>> {
        Ok(self.find(KeyKind::Ruling, id)?.pop().map(|found| found.0))
    }

    pub fn rule(&self, number: &str) -> Result<Option<Rule>> {
        Ok(self.find(KeyKind::Rule, number)?.pop().map(|found| found.0))
    }

    /// By Oracle id, the rulings of cards that are not imported.
    pub fn waiting(&self) -> Result<BTreeMap<String, RulingList>> {
        Ok(self.section(&self.contents.waiting)?.into_iter().collect())
    }

    pub fn arena_ids(&self) -> Result<BTreeMap<u32, String>> {
        Ok(self.section(&self.contents.arena_ids)?.into_iter().collect())
    }

    pub fn outdated(&self) -> Result<Vec<Outdated>> {
        self.section(&self.contents.outdated)
    }

    pub fn cards(&self) -> Result<Vec<Record>> {
        self.section_in_parallel(&self.contents.cards)
    }

    pub fn gists(&self) -> Result<Vec<Gist>> {
        self.section_in_parallel(&self.contents.cards)
    }

    pub fn rulings(&self) -> Result<Vec<Ruling>> {
        self.section_in_parallel(&self.contents.rulings)
    }

    pub fn names(&self) -> Result<Vec<String>> {
        self.section(&self.contents.names)
    }

    pub fn rules(&self) -> Result<Option<Rules>> {
        let Some(date) = self.contents.rules_date.clone() else { return Ok(None) };
        Ok(Some(Rules { date, list: self.section(&self.contents.rules)? }))
    }

    /// Reads everything.
    pub fn load(&self) -> Result<Pool> {
        let rulings: Vec<Ruling> = self.section(&self.contents.rulings)?;
        let mut pool = Pool {
            rulings: rulings.into_iter().map(|ruling| (ruling.id.clone(), ruling)).collect(),
            waiting: self.waiting()?,
            rules: self.rules()?,
            outdated: self.outdated()?,
            arena_ids: self.arena_ids()?,
            ..Pool::default()
        };
        self.cards()?.into_iter().for_each(|record| pool.add_card(record));
        Ok(pool)
    }

    /// Reads the line of each entry that has this key.
    fn find<T: DeserializeOwned>(&self, kind: KeyKind, key: &str) -> Result<Vec<(T, Naming, u8)>> {
        let (hash, index) = (hash(kind, key), &self.contents.index.bytes);
        let entries = index.end.saturating_sub(index.start) / ENTRY as u64;
        let entry =
            |place: u64| self.bytes(index.start + place * ENTRY as u64..index.start + (place + 1) * ENTRY as u64);
        let (mut low, mut high) = (0, entries);
        while low < high {
            let middle = low.midpoint(high);
            if number(&entry(middle)?[..8]) < hash { low = middle + 1 } else { high = middle }
        }
        let mut found = Vec::new();
        for entry in (low..entries).map(entry) {
            let entry = entry?;
            if number(&entry[..8]) != hash {
                break;
            }
            let naming = *NAMINGS.get(usize::from(entry[8])).ok_or_else(|| self.damaged("its index is wrong"))?;
            let start = number(&entry[10..16]);
            found.push((self.parse(&self.bytes(start..start + number(&entry[16..]))?)?, naming, entry[9]));
        }
        Ok(found)
    }

    fn section<T: DeserializeOwned>(&self, section: &Section) -> Result<Vec<T>> {
        let bytes = self.bytes(section.bytes.clone())?;
        let values = serde_json::Deserializer::from_slice(&bytes).into_iter();
        values.collect::<Result<_, _>>().map_err(|error| self.damaged(error))
    }

    fn section_in_parallel<T: DeserializeOwned + Send>(&self, section: &Section) -> Result<Vec<T>> {
        let text = String::from_utf8(self.bytes(section.bytes.clone())?).map_err(|error| self.damaged(error))?;
        text.par_lines().map(|line| serde_json::from_str(line).map_err(|error| self.damaged(error))).collect()
    }

    fn parse<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T> {
        serde_json::from_slice(bytes).map_err(|error| self.damaged(error))
    }

    fn bytes(&self, range: Range<u64>) -> Result<Vec<u8>> {
        if range.start > range.end || range.end > self.length {
            return Err(self.damaged("it is cut short"));
        }
        let mut bytes = vec![0; (range.end - range.start) as usize];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let read = file.seek(SeekFrom::Start(range.start)).and_then(|_| file.read_exact(&mut bytes));
        read.map_err(|error| self.damaged(error))?;
        Ok(bytes)
    }

    fn damaged(&self, cause: impl std::fmt::Display) -> Error {
        Error::in_file(&self.path, format_args!("the imported data is damaged ({cause}); delete it and import again"))
    }
}

fn hash(kind: KeyKind, key: &str) -> u64 {
    XxHash3_64::oneshot_with_seed(kind as u64, key.as_bytes())
}

fn number(big_endian: &[u8]) -> u64 {
    big_endian.iter().fold(0, |number, &byte| number << 8 | u64::from(byte))
}
