//! The tables of the built-in cards, and how a folder of them differs from what it should be.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use judgecall_engine::Card;
use judgecall_engine::builtin::{Naming, Pin, alias_line, dungeon_line, table_letter};
use rayon::prelude::*;

use super::record::Record;
use super::{Catalog, fold_name};
use crate::error::{Error, Result};
use crate::files::{Existing, write_whole};
use crate::prose::counted;
use crate::text::read_text;

/// The list of the cards whose names in other languages are built in too.
const TRANSLATED: &str = "translated.txt";

/// The rules need the dungeons in any game, so these are pinned in their package.
const DUNGEONS: &str = "../rules/dungeons.tsv";

/// One file of pins.
pub(crate) struct Table {
    pub path: PathBuf,
    /// What is in the file, if there is one.
    present: Option<String>,
    wanted: String,
}

impl Table {
    fn new(folder: &Path, name: impl std::fmt::Display, lines: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::at(folder.join(format!("pins/{name}.tsv")), lines)
    }

    fn at(path: PathBuf, lines: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let present = fs::read(&path).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { path, present, wanted: lines.into_iter().fold(String::new(), |text, line| text + line.as_ref() + "\n") }
    }

    pub fn is_current(&self) -> bool {
        self.present.as_ref() == Some(&self.wanted)
    }

    /// The first column of each line that is missing, stale or not wanted.
    pub fn changed(&self) -> BTreeSet<&str> {
        let present: HashSet<&str> = self.present.iter().flat_map(|text| text.lines()).collect();
        let wanted: HashSet<&str> = self.wanted.lines().collect();
        present.symmetric_difference(&wanted).filter_map(|line| line.split('\t').next()).collect()
    }

    pub fn write(&self) -> Result<()> {
        write_whole(&self.path, &self.wanted, Existing::Replace)
    }
}

/// The tables of the package in this folder, with every card of a catalog that has no built-in ones.
pub(crate) fn tables(folder: &Path, catalog: &Catalog) -> Result<Vec<Table>> {
    let records: Vec<Record> = catalog.entries()?.into_iter().filter_map(|entry| entry.record).collect();
    let translated = read_text(&folder.join(TRANSLATED))?;
    let translated: BTreeSet<&str> = translated.lines().map(str::trim).filter(|name| !name.is_empty()).collect();
    let dates: Vec<&str> = BTreeSet::from_iter(records.iter().map(|record| record.date.as_str())).into_iter().collect();

    let mut by_letter: BTreeMap<char, Vec<String>> = ('a'..='z').map(|letter| (letter, Vec::new())).collect();
    let lines = records.par_iter().map(|record| line(record, &dates)).collect::<Result<Vec<_>>>()?;
    for (record, line) in records.iter().zip(lines) {
        by_letter.entry(table_letter(&fold_name(&record.name()))).or_default().push(line);
    }
    let mut tables: Vec<_> = by_letter.iter().map(|(letter, lines)| Table::new(folder, letter, lines)).collect();
    let pinned = tables.iter().flat_map(|table| &table.present).flat_map(|text| text.lines());
    require(pinned.filter_map(|line| Some(line.split_once('\t')?.0)).chain(translated.iter().copied()), &records)?;
    tables.extend([Table::new(folder, "aliases", aliases(&records, &translated)), Table::new(folder, "dates", dates)]);
    let dungeons = records.iter().filter_map(|record| dungeon_line(&record.text));
    let dungeons =
        dungeons.collect::<Result<BTreeSet<_>, _>>().map_err(|cause| Error::new(format_args!("cannot pin {cause}")))?;
    tables.extend((!dungeons.is_empty()).then(|| Table::at(folder.join(DUNGEONS), dungeons)));
    Ok(tables)
}

fn line(record: &Record, dates: &[&str]) -> Result<String> {
    let name = record.name();
    let can_be_pinned =
        record.melded_from.is_empty() && record.text.faces.iter().all(|it| it.new_subtypes().next().is_none());
    let pin = Pin {
        name: &name,
        outline: record.outline(),
        standing: record.standing(),
        date: dates.partition_point(|date| **date < *record.date),
        oracle_id: &record.oracle_id,
        rank: record.rank,
        sets: &record.printings,
        card: can_be_pinned.then(|| Card::compile(&record.text).ok()).flatten(),
    };
    pin.line().map_err(|cause| Error::new(format_args!("cannot pin {name}: {cause}")))
}

/// A name that is built in at all has every claim to it there, so it means what it means with the data imported.
fn aliases(records: &[Record], translated: &BTreeSet<&str>) -> BTreeSet<String> {
    let cards: Vec<_> = records.par_iter().map(|record| (record.name(), record.keys())).collect();
    let claims = || cards.iter().flat_map(|(card, keys)| keys.iter().map(move |key| (key, card.as_str())));
    let built_in = claims().filter(|(key, card)| key.1 < Naming::Foreign || translated.contains(card));
    let built_in: HashSet<&String> = built_in.map(|(key, _)| &key.0).collect();
    let aliases = claims().filter(|(key, _)| key.1 != Naming::English && built_in.contains(&key.0));
    aliases.map(|(key, card)| alias_line(key, card)).collect()
}

/// Pinning from a part of the data would lose cards.
fn require<'a>(names: impl Iterator<Item = &'a str>, records: &[Record]) -> Result<()> {
    let known: HashSet<String> = records.iter().map(Record::name).collect();
    let missing: BTreeSet<&str> = names.filter(|name| !known.contains(*name)).collect();
    let Some(first) = missing.first() else { return Ok(()) };
    Err(Error::new(format_args!(
        "the data lacks {} of the pins or of {TRANSLATED}, such as {first:?}; import every card file or, if a card is \
         gone for good, delete its lines",
        counted(missing.len(), "card")
    )))
}
