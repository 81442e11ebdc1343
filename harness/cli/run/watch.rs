//! `judgecall run --watch`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::Args;
use crate::cli::Exit;
use crate::error::{Error, Result};
use crate::files::has_extension;
use crate::{suite, terminal};

/// An editor saves in several steps. The run waits until they have stopped for this long.
const QUIET: Duration = Duration::from_millis(100);

pub(super) fn watch(args: &Args, runner: &suite::Runner) -> Result<Exit> {
    if let Some(root) = suite::roots(&args.suite.paths).find(|root| !root.exists()) {
        return Err(Error::in_file(root, "cannot watch this: there is no such file or folder"));
    }
    let (sender, changes) = mpsc::channel();
    loop {
        // A watch stays with a folder that is moved away, so they are all set anew before each run.
        let _watcher = Places::of(args)?.watch(sender.clone())?;
        let exit = args.run_once(runner).map_err(terminal::warn).unwrap_or(Exit::BadInput);
        if terminal::is_closed() {
            return Ok(exit);
        }
        terminal::note("Watching for changes. Press Ctrl-C to stop.\n");
        changes.recv()?;
        while changes.recv_timeout(QUIET).is_ok() {}
    }
}

/// What a run depends on, as absolute paths.
struct Places {
    roots: Vec<PathBuf>,
    /// The folders that hold a root, a scenario or a snapshot.
    homes: BTreeSet<PathBuf>,
    /// Those, and every folder that they are in.
    folders: BTreeSet<PathBuf>,
}

impl Places {
    fn of(args: &Args) -> Result<Self> {
        let roots = suite::roots(&args.suite.paths).map(std::path::absolute).collect::<Result<Vec<_>, _>>()?;
        let cases = suite::find(&args.suite.paths, args.suite.snapshots.as_deref()).unwrap_or_default();
        let files = cases.iter().flat_map(|case| [Some(&*case.path), case.snapshot_path()]).flatten();
        let files = files.filter_map(|file| std::path::absolute(file).ok());
        let homes: BTreeSet<_> = files.filter_map(|file| file.parent().map(Path::to_owned)).collect();
        let folders = homes.iter().chain(&roots).flat_map(|place| place.ancestors()).map(Path::to_owned).collect();
        Ok(Self { roots, homes, folders })
    }

    fn watch(self, sender: Sender<()>) -> Result<RecommendedWatcher> {
        let is_within_root = |folder: &&PathBuf| self.roots.iter().any(|root| folder.starts_with(root));
        let around: Vec<_> = self.folders.iter().filter(|folder| !is_within_root(folder)).cloned().collect();
        let roots = self.roots.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| self.are_changed_by(&event)) {
                // The receiver is gone only while the program is ending.
                let _ = sender.send(());
            }
        })?;
        for folder in around {
            // One that is not there yet is seen from above when it comes.
            let _ = watcher.watch(&folder, RecursiveMode::NonRecursive);
        }
        for root in roots.iter().filter(|root| root.is_dir()) {
            let watched = watcher.watch(root, RecursiveMode::Recursive);
            if let Some(error) = watched.err().filter(|_| root.is_dir()) {
                return Err(Error::in_file(root, format_args!("cannot watch this: {error}")));
            }
        }
        Ok(watcher)
    }

    fn are_changed_by(&self, event: &Event) -> bool {
        let comes_or_goes =
            matches!(event.kind, EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        let matters = |path: &PathBuf| {
            let is_within = self.roots.iter().any(|root| path.starts_with(root));
            let is_at_home = is_within || path.parent().is_some_and(|folder| self.homes.contains(folder));
            let is_folder = || self.folders.contains(path) || (is_within && path.is_dir());
            (is_at_home && (has_extension(path, "ron") || has_extension(path, "snap")))
                || (comes_or_goes && is_folder())
        };
        event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(matters))
    }
}
