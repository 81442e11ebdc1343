//! `judgecall run --watch`.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::Args;
use crate::cli::Exit;
use crate::error::{Error, Result};
use crate::files::has_extension;
use crate::suite::{self, Runner};
use crate::terminal;

/// An editor saves in several steps. The run waits until they have stopped for this long.
const QUIET: Duration = Duration::from_millis(100);

pub(super) fn watch(args: &Args, runner: &Runner) -> Result<Exit> {
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| matters(&event)) {
            // The receiver is gone only while the program is ending.
            let _ = sender.send(());
        }
    })?;
    for root in suite::roots(&args.suite.paths) {
        // An editor may save by replacing a file, so a single one is watched through its folder.
        let watched = if root.is_file() {
            watcher.watch(&folder_of(root), RecursiveMode::NonRecursive)
        } else {
            watcher.watch(root, RecursiveMode::Recursive)
        };
        watched.map_err(|error| Error::in_file(root, format_args!("cannot watch this: {error}")))?;
    }
    loop {
        let exit = args.run_once(runner).map_err(terminal::warn).unwrap_or(Exit::BadInput);
        if terminal::is_closed() {
            return Ok(exit);
        }
        let cases = suite::find(&args.suite.paths, args.suite.snapshots.as_deref()).unwrap_or_default();
        for snapshot in cases.iter().filter_map(suite::Case::snapshot_path) {
            // The folder may not exist yet, and is tried again after the next run.
            let _ = watcher.watch(&folder_of(snapshot), RecursiveMode::NonRecursive);
        }
        terminal::note("Watching for changes. Press Ctrl-C to stop.\n");
        changes.recv()?;
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).with_file_name("")
}

fn matters(event: &Event) -> bool {
    let is_ours = |path: &PathBuf| has_extension(path, "ron") || has_extension(path, "snap");
    !event.kind.is_access() && event.paths.iter().any(is_ours)
}
