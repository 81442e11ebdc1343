//! Adding files to the store.

use std::path::{Path, PathBuf};

use super::changes::{Before, Change, Citations};
use super::read;
use super::store::{Import, Lock, Store};
use crate::error::Result;

/// What an import did.
pub(crate) struct Imported {
    /// One for each file.
    pub files: Vec<Import>,
    /// What was left out because something newer is there.
    pub notes: Vec<String>,
    pub changes: Vec<Change>,
}

/// Imports all of the files or none of them.
pub(crate) fn import(home: &Path, paths: &[PathBuf], citations: &Citations) -> Result<Imported> {
    let lock = Lock::take(home)?;
    let store = Store::open(home)?;
    let new = read::date_for_undated(store.as_ref());
    let mut pool = store.as_ref().map(Store::load).transpose()?.unwrap_or_default();
    let mut history = store.map(|store| store.contents.imports).unwrap_or_default();
    let before = Before::new(citations, &pool);

    let (mut files, mut notes, mut new_rules) = (Vec::new(), Vec::new(), false);
    for path in paths {
        let reading = read::file(path, &new)?;
        let (import, more) = (reading.describe(path), reading.pool);
        let file = &import.file;
        match (&pool.rules, &more.rules) {
            (Some(ours), Some(theirs)) if theirs.date < ours.date => {
                notes.push(format!("{file}: the rules of {} are newer, so they stay", ours.date));
            }
            (_, theirs) => new_rules |= theirs.is_some(),
        }
        let is_older = |(key, card): &(&String, &super::record::Record)| {
            pool.cards.get(*key).is_some_and(|ours| !card.date.is_empty() && card.date < ours.date)
        };
        let older = more.cards.iter().filter(is_older).count();
        if older > 0 {
            notes.push(format!("{file}: the text already imported is newer for {older} of its cards, so it stays"));
        }
        history.retain(|earlier| (&earlier.file, &earlier.kind) != (&import.file, &import.kind));
        history.push(import.clone());
        files.push(import);
        pool.absorb(more);
    }
    pool.settle();
    if !pool.waiting.is_empty() && files.iter().any(|file| file.cards == 0 && file.rulings > 0) {
        notes.push(format!("the rulings of {} cards are kept until those cards are imported", pool.waiting.len()));
    }
    lock.replace(&pool, history)?;

    let mut changes = if new_rules { before.changed_rules(&pool) } else { Vec::new() };
    changes.extend(before.changed_rulings(&pool));
    Ok(Imported { files, notes, changes })
}
