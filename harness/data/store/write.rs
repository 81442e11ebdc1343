//! Writing the file of imported data: by one process at a time, and whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use judgecall_engine::builtin::Naming;
use serde::Serialize;

use super::{Contents, ENTRY, FILE, Import, KeyKind, SIGNATURE, Section, VERSION, hash};
use crate::data::pool::Pool;
use crate::data::record::Record;
use crate::error::{Error, Result};

/// The right to replace a folder's store. One process has it at a time, until it drops it or ends.
pub(crate) struct Lock {
    home: PathBuf,
    _file: File,
}

impl Lock {
    /// Waits for the lock.
    pub fn take(home: &Path) -> Result<Self> {
        let take = || {
            fs::create_dir_all(home)?;
            let file = File::options().create(true).append(true).read(true).open(home.join("import.lock"))?;
            file.lock().map(|()| Self { home: home.to_owned(), _file: file })
        };
        take().map_err(|error| Error::in_file(home, format_args!("cannot keep imported data here: {error}")))
    }

    /// Replaces the store, whole or not at all.
    pub fn replace(&self, pool: &Pool, imports: Vec<Import>) -> Result<()> {
        // The lock makes a fixed name safe, and the next import writes over what a killed one left behind.
        let (draft, path) = (self.home.join("import.draft"), self.home.join(FILE));
        write(&draft, pool, imports).and_then(|()| fs::rename(&draft, &path)).map_err(|error| {
            let _ = fs::remove_file(&draft);
            Error::in_file(&path, format_args!("cannot write the file, so nothing was imported: {error}"))
        })
    }
}

struct Writer {
    file: BufWriter<File>,
    at: u64,
    index: Vec<[u8; ENTRY]>,
}

impl Writer {
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.at += bytes.len() as u64;
        self.file.write_all(bytes)
    }

    /// Writes a line for each value, and indexes it under the hashes that `keys` gives.
    fn section<T: Serialize>(
        &mut self,
        values: impl IntoIterator<Item = T>,
        keys: impl Fn(&T) -> Vec<(u64, Naming, u8)>,
    ) -> io::Result<Section> {
        let (start, mut count) = (self.at, 0);
        for value in values {
            let line = serde_json::to_string(&value)? + "\n";
            for (hash, naming, face) in keys(&value) {
                let mut entry = [0; ENTRY];
                entry[..8].copy_from_slice(&hash.to_be_bytes());
                entry[8..16].copy_from_slice(&self.at.to_be_bytes());
                entry[8..10].copy_from_slice(&[naming as u8, face]);
                entry[16..].copy_from_slice(&(line.len() as u32).to_be_bytes());
                self.index.push(entry);
            }
            self.put(line.as_bytes())?;
            count += 1;
        }
        Ok(Section { bytes: start..self.at, count })
    }
}

fn write(path: &Path, pool: &Pool, imports: Vec<Import>) -> io::Result<()> {
    let mut out = Writer { file: BufWriter::new(File::create(path)?), at: 0, index: Vec::new() };
    out.put(format!("{SIGNATURE}{VERSION}\n").as_bytes())?;
    let only = |kind, key: &str| vec![(hash(kind, key), Naming::English, 0)];
    let names_of = |record: &&Record| {
        record.keys().into_iter().map(|(key, naming, face)| (hash(KeyKind::Name, &key), naming, face)).collect()
    };
    let faces = pool.cards.values().flat_map(|record| &record.text.faces);
    let mut contents = Contents {
        imports,
        cards_date: pool.cards.values().map(|record| &record.date).max().filter(|date| !date.is_empty()).cloned(),
        rules_date: pool.rules.as_ref().map(|rules| rules.date.clone()),
        cards: out.section(pool.cards.values(), names_of)?,
        rulings: out.section(pool.rulings.values(), |ruling| only(KeyKind::Ruling, &ruling.id))?,
        rules: out
            .section(pool.rules.iter().flat_map(|rules| &rules.list), |rule| only(KeyKind::Rule, &rule.number))?,
        waiting: out.section(&pool.waiting, |_| Vec::new())?,
        outdated: out.section(&pool.outdated, |_| Vec::new())?,
        arena_ids: out.section(&pool.arena_ids, |_| Vec::new())?,
        names: out.section(faces.map(|face| &face.name), |_| Vec::new())?,
        index: Section::default(),
    };
    let mut index = std::mem::take(&mut out.index);
    index.sort_unstable();
    let start = out.at;
    out.put(index.as_flattened())?;
    contents.index = Section { bytes: start..out.at, count: index.len() };
    out.put(&serde_json::to_vec(&contents)?)?;
    out.put(&contents.index.bytes.end.to_be_bytes())?;
    out.file.into_inner()?.sync_all()
}
