//! The files in snapshot folders that belong to no scenario.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{Case, FOLDER, roots, snapshot, snapshot_folder};
use crate::files::{self, has_extension};

/// Every file in the snapshot folders of the folders at these paths.
fn in_snapshot_folders(paths: &[PathBuf], snapshots: Option<&Path>) -> impl Iterator<Item = PathBuf> {
    let folders = roots(paths).flat_map(WalkDir::new).flatten();
    let folders =
        folders.filter(|entry| entry.file_type().is_dir() && (entry.depth() == 0 || entry.file_name() == FOLDER));
    let folders = folders.filter_map(move |folder| snapshot_folder(folder.path(), snapshots));
    folders.flat_map(WalkDir::new).flatten().map(DirEntry::into_path)
}

fn claimed(cases: &[Case]) -> HashSet<&Path> {
    cases.iter().filter_map(Case::snapshot_path).collect()
}

/// The snapshots that belong to the folders at these paths, and to none of their scenarios.
pub(crate) fn orphans(paths: &[PathBuf], snapshots: Option<&Path>, cases: &[Case]) -> BTreeSet<PathBuf> {
    let claimed = claimed(cases);
    in_snapshot_folders(paths, snapshots)
        .filter(|file| has_extension(file, "snap") && !claimed.contains(&**file))
        .collect()
}

/// Removes what a killed run left half written, and the transcripts that wait for a scenario that is gone.
pub(crate) fn sweep(paths: &[PathBuf], snapshots: Option<&Path>, cases: &[Case]) {
    let claimed = LazyCell::new(|| claimed(cases));
    let is_orphaned = |file: &Path| !claimed.contains(&*file.with_extension("")) && snapshot::is_ours(file);
    for file in in_snapshot_folders(paths, snapshots) {
        if files::is_abandoned(&file) || (has_extension(&file, "new") && is_orphaned(&file)) {
            // One that cannot be removed does no harm.
            let _ = fs::remove_file(file);
        }
    }
}
