//! Snapshot files, in insta's format: a header between two lines of dashes, and then the transcript.

use std::fs;
use std::path::{Path, PathBuf};

use super::Snapshots;
use super::case::Stored;
use crate::error::{Error, Result, newer_format};
use crate::files::{Existing, write_whole};
use crate::text::read_text;

/// What insta writes for the assertion in [`crate::testing`], so that both leave the same bytes.
const HEADER: &str = "---\nsource: harness/testing.rs\ninfo:\n  format: 2\n---\n";

/// The version of the transcript's wording. A header that states none means 1.
pub(crate) const FORMAT: u64 = 2;

/// What to do about a snapshot of an earlier version.
pub(crate) const UPGRADE: &str = "this release words snapshots anew: read the new text beside the old with `judgecall review`, \
                                  or rewrite them all with `judgecall run --bless`";

/// A transcript that is not the one stored.
#[derive(Debug)]
pub(crate) struct Change {
    /// The snapshot's file. One that is built in has none.
    pub path: Option<PathBuf>,
    /// What is stored, if anything is.
    pub old: Option<String>,
    /// The version of that, if it is an earlier one.
    pub old_format: Option<u64>,
    pub new: String,
}

/// Compares a transcript with the stored one. Line ends, and white space at the end of a line, do not count.
///
/// When blessing, a file that cannot be read counts as missing, so that it can be written anew. A newer one never does.
pub(super) fn compare(stored: &Stored, new: String, snapshots: Snapshots) -> Result<Option<Change>> {
    let (path, file) = match stored {
        Stored::Nowhere => return Ok(None),
        Stored::BuiltIn(file) => (None, file.map(str::to_owned)),
        Stored::File(path) => match read_text(path) {
            Err(_) if snapshots == Snapshots::Bless || !path.exists() => (Some(path), None),
            file => (Some(path), Some(file?)),
        },
    };
    if file.as_deref().and_then(|file| file.strip_prefix(HEADER)) == Some(&new) {
        return Ok(None);
    }
    if let (Some(path), Some(file)) = (path, &file) {
        check_format(path, file)?;
    }
    let (old, old_format) = (file.as_deref().map(body), file.as_deref().and_then(earlier_format));
    let is_same = old.as_ref().is_some_and(|old| *old == tidy(new.lines()));
    Ok((!is_same).then(|| Change { path: path.cloned(), old, old_format, new }))
}

/// The version that a line `format: N` in the header states.
fn format_of(file: &str) -> u64 {
    header(file).find_map(|line| line.trim().strip_prefix("format:")?.trim().parse().ok()).unwrap_or(1)
}

/// The version of a snapshot from an earlier release. A file with no header is from none.
pub(crate) fn earlier_format(file: &str) -> Option<u64> {
    header(file).next().map(|_| format_of(file)).filter(|format| *format < FORMAT)
}

/// Refuses a snapshot from a later release.
pub(crate) fn check_format(path: &Path, file: &str) -> Result<()> {
    match format_of(file) {
        newer if newer > FORMAT => Err(Error::in_file(path, newer_format("the snapshot", newer, FORMAT))),
        _ => Ok(()),
    }
}

/// The lines between the dashes.
fn header(file: &str) -> impl Iterator<Item = &str> {
    let inside = file.trim_start().strip_prefix("---").unwrap_or_default();
    inside.lines().skip(1).take_while(|line| line.trim_end() != "---")
}

fn body(file: &str) -> String {
    let file = file.trim_start();
    tidy(file.lines().skip(if file.starts_with("---") { header(file).count() + 2 } else { 0 }))
}

fn tidy<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines.map(str::trim_end).collect::<Vec<_>>().join("\n").trim_matches('\n').to_owned() + "\n"
}

/// Whether a file is the snapshot of a scenario, and not of some other test that uses insta.
pub(super) fn is_ours(path: &Path) -> bool {
    read_text(path).is_ok_and(|file| file.lines().take(2).eq(HEADER.lines().take(2)))
}

/// Where a transcript waits for `cargo insta review`.
fn pending(path: &Path) -> PathBuf {
    path.with_extension("snap.new")
}

/// Throws away the transcript that is waiting beside a snapshot, if one is.
pub(crate) fn discard_pending(path: &Path) {
    // Most snapshots have none, and one that cannot be removed does no harm.
    let _ = fs::remove_file(pending(path));
}

impl Change {
    /// Makes the new transcript the snapshot.
    pub fn accept(&self) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        write_whole(path, [HEADER, &self.new].concat(), Existing::Replace)?;
        discard_pending(path);
        Ok(())
    }

    /// Leaves the new transcript beside the snapshot.
    pub(super) fn propose(&self) -> Result<()> {
        self.path
            .as_ref()
            .map_or(Ok(()), |path| write_whole(&pending(path), [HEADER, &self.new].concat(), Existing::Replace))
    }
}
