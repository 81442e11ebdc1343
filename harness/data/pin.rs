//! The files of the built-in cards, and how a folder of them differs from what it should be.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use judgecall_engine::builtin;

use super::{Catalog, Entry, file_stem};
use crate::error::{Error, Result};
use crate::files::write_whole;

/// The contents of the file of each of these cards, by file name.
pub(crate) fn files(catalog: &Catalog, cards: &[Entry]) -> Result<BTreeMap<String, String>> {
    let mut files = BTreeMap::new();
    for (entry, record) in cards.iter().filter_map(|entry| Some((entry, entry.record.as_ref()?))) {
        // A name that belongs to some other card must not come to mean this one where that card is not imported.
        let mut keys = record.keys();
        keys.retain(|(key, ..)| catalog.identify(key).is_ok_and(|meant| meant.card == entry.name));
        let card = catalog.card(&entry.name).ok().filter(|_| record.melded_from.is_empty());
        let text = builtin::pin(&entry.name, &record.date, &keys, &record.outline(), card)
            .map_err(|cause| Error::new(format_args!("cannot pin {}: {cause}", entry.name)))?;
        let mut stem = file_stem(&entry.name);
        while files.contains_key(&format!("{stem}.ron")) {
            stem.push('_');
        }
        files.insert(stem + ".ron", text);
    }
    Ok(files)
}

/// A file that is not as it should be.
pub(crate) struct Difference<'a> {
    pub path: PathBuf,
    pub exists: bool,
    /// `None` if it should not exist.
    pub wanted: Option<&'a str>,
}

impl Difference<'_> {
    pub fn mend(&self) -> Result<()> {
        match self.wanted {
            Some(text) => write_whole(&self.path, text, true),
            None => fs::remove_file(&self.path).map_err(|error| Error::in_file(&self.path, error)),
        }
    }
}

pub(crate) fn differences<'a>(folder: &Path, files: &'a BTreeMap<String, String>) -> Result<Vec<Difference<'a>>> {
    let mut found = Vec::new();
    for (name, wanted) in files {
        let path = folder.join(name);
        let present = fs::read(&path).ok().map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
        if present.as_ref() != Some(wanted) {
            found.push(Difference { path, exists: present.is_some(), wanted: Some(wanted) });
        }
    }
    for file in fs::read_dir(folder).map_err(|error| Error::in_file(folder, error))? {
        let (name, path) = file.map(|file| (file.file_name().to_string_lossy().into_owned(), file.path()))?;
        if name.ends_with(".ron") && !files.contains_key(&name) {
            found.push(Difference { path, exists: true, wanted: None });
        }
    }
    found.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(found)
}
