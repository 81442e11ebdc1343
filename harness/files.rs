//! Finding files, and writing them whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use walkdir::{DirEntry, WalkDir};

use crate::error::{Error, Result};

/// How the name of a file starts while it is being written. Its writer holds a lock on it.
const DRAFT: &str = ".tmp-judgecall-";

/// What is at and under a path, in the order of the names. Links are followed, though not in circles. Hidden files and
/// folders are left out, such as `.git` and the `._name` files that macOS leaves.
pub(crate) fn walk(root: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
    entries.filter(|entry| !entry.as_ref().is_err_and(|error| error.loop_ancestor().is_some()))
}

/// The files that [`walk`] finds.
pub(crate) fn under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = walk(folder).collect::<Result<Vec<_>, _>>()?;
    Ok(entries.into_iter().filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path).collect())
}

/// Whether a path has this extension, in any letter case.
pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// What becomes of a file that is where another is to be written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Existing {
    /// It stays, and the write is an error.
    Keep,
    Replace,
}

impl Existing {
    /// What a command's `--force` asks for.
    pub fn forced_if(force: bool) -> Self {
        if force { Self::Replace } else { Self::Keep }
    }
}

/// Writes a file whole or not at all, making its folder if need be.
pub(crate) fn write_whole(path: &Path, contents: impl AsRef<[u8]>, existing: Existing) -> Result<()> {
    write_whole_with(path, &|file| file.write_all(contents.as_ref()), existing)
}

type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// The same, for contents that are made as they are written.
pub(crate) fn write_whole_with(path: &Path, fill: Fill, existing: Existing) -> Result<()> {
    write_beside_and_rename(path, fill, existing).map_err(|error| {
        if error.kind() == io::ErrorKind::AlreadyExists && existing == Existing::Keep && path.exists() {
            Error::in_file(path, "the file exists; pass --force to overwrite it")
        } else {
            Error::in_file(path, format_args!("cannot write the file: {error}"))
        }
    })
}

fn write_beside_and_rename(path: &Path, fill: Fill, existing: Existing) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    remove_abandoned_drafts(folder);
    // Opening it ourselves gives it the usual permissions, and not a temporary file's private ones.
    let mut file = tempfile::Builder::new().prefix(DRAFT).make_in(folder, |path| File::create_new(path))?;
    // On a file system without locks, no draft is ever taken for abandoned.
    let _ = file.as_file().try_lock();
    fill(&mut file)?;
    file.as_file().sync_data()?;
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}

/// Whether it is a draft whose writer was killed.
pub(crate) fn is_abandoned(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(DRAFT.as_bytes()))
        && File::open(path).is_ok_and(|file| file.try_lock().is_ok())
}

/// It looks once for each folder.
fn remove_abandoned_drafts(folder: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let mut swept = SWEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if swept.insert(folder.to_owned()) {
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        files.filter(|file| is_abandoned(file)).for_each(|file| _ = fs::remove_file(file));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overwrites_only_when_forced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/file");
        write_whole(&path, "first", Existing::Keep).unwrap();
        assert!(write_whole(&path, "second", Existing::Keep).unwrap_err().to_string().contains("--force"));
        assert_eq!(fs::read(&path).unwrap(), b"first");
        write_whole(&path, "third", Existing::Replace).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"third");
        assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    }
}
