//! `judgecall run --watch`.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::Args;
use crate::cli::Exit;
use crate::data::Catalog;
use crate::error::{Error, Result};
use crate::{suite, terminal};

/// An editor saves in several steps. The run waits until they have stopped for this long.
const QUIET: Duration = Duration::from_millis(100);

pub(super) fn watch(args: &Args, catalog: &Catalog) -> Result<Exit> {
    let default = [PathBuf::from("scenarios")];
    let roots = if args.suite.paths.is_empty() { &default[..] } else { &args.suite.paths };
    let (sender, changes) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.is_ok_and(|event| matters(&event)) {
            // The receiver is gone only while the program is ending.
            let _ = sender.send(());
        }
    })?;
    for root in roots {
        // An editor may save by replacing a file, so a single one is watched through its folder.
        let watched = if root.is_file() {
            watcher.watch(&folder_of(root), RecursiveMode::NonRecursive)
        } else {
            watcher.watch(root, RecursiveMode::Recursive)
        };
        watched.map_err(|error| Error::in_file(root, format_args!("cannot watch this: {error}")))?;
    }
    loop {
        match args.run_once(catalog) {
            Err(Error::Message(message)) => terminal::warn(message),
            result => drop(result?),
        }
        let cases = suite::find(&args.suite.paths, args.suite.snapshots.as_deref()).unwrap_or_default();
        for snapshot in cases.iter().filter_map(suite::Case::snapshot_path) {
            // The folder may not exist yet, and is tried again after the next run.
            let _ = watcher.watch(&folder_of(snapshot), RecursiveMode::NonRecursive);
        }
        writeln!(anstream::stderr(), "Watching for changes. Press Ctrl-C to stop.\n")?;
        changes.recv()?;
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

fn folder_of(file: &Path) -> PathBuf {
    Path::new(".").join(file).with_file_name("")
}

fn matters(event: &Event) -> bool {
    let is_ours =
        |path: &PathBuf| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("ron") || kind == "snap");
    !event.kind.is_access() && event.paths.iter().any(is_ours)
}
