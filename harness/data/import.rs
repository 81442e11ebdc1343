//! Adding files to the store.

use std::path::{Path, PathBuf};

use super::changes::{Before, Change, Citations};
use super::store::{Import, Lock, Store};
use super::{read, replaced};
use crate::error::Result;

/// Whether an import keeps its result.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Store,
    DryRun,
}

/// What an import did.
pub(crate) struct Imported {
    /// One for each file.
    pub files: Vec<Import>,
    /// What was left out because something newer is there, and what a file of unknown age replaced.
    pub notes: Vec<String>,
    pub changes: Vec<Change>,
}

/// Imports all of the files or none of them.
pub(crate) fn import(home: &Path, paths: &[PathBuf], citations: &Citations, mode: Mode) -> Result<Imported> {
    let lock = (mode == Mode::Store).then(|| Lock::take(home)).transpose()?;
    let store = Store::open(home)?;
    let new = read::date_for_undated(store.as_ref());
    let mut pool = store.as_ref().map(Store::load).transpose()?.unwrap_or_default();
    let mut history = store.map(|store| store.contents.imports).unwrap_or_default();
    let mut before = Before::new(citations, &pool);

    let (mut files, mut notes, mut new_rules) = (Vec::new(), Vec::new(), false);
    for path in paths {
        let reading = read::file(path, &new)?;
        let import = reading.describe(path);
        notes.extend(replaced::notes(&pool, &reading).iter().map(|note| format!("{}: {note}", import.file)));
        let more = reading.pool;
        history.retain(|earlier| (&earlier.file, &earlier.kind) != (&import.file, &import.kind));
        history.push(import.clone());
        files.push(import);
        if pool.takes_rules_of(&more) {
            new_rules = true;
            before.add_rules(&pool);
        }
        pool.absorb(more);
    }
    pool.settle();
    if !pool.waiting.is_empty() && files.iter().any(|file| file.cards == 0 && file.rulings > 0) {
        let count = pool.waiting.len();
        notes.push(format!("the rulings of {count} cards are kept for the built-in cards and those imported later"));
    }

    let mut changes = if new_rules { before.changed_rules(&pool) } else { Vec::new() };
    pool.outdated.extend(citations.outdated_by(&changes));
    changes.extend(before.changed_rulings(&pool));
    lock.map(|lock| lock.replace(&pool, history)).transpose()?;
    Ok(Imported { files, notes, changes })
}
