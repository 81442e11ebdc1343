//! Finding scenario files, and where each one's snapshot belongs.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::bundle::{self, Bundled};
use crate::error::{Error, Result};
use crate::files::{self, has_extension};
use crate::prose::and_list;
use crate::terminal::{note, printable};
use crate::text::read_ron_up_to;

/// The name of a suite's folder.
pub(crate) const FOLDER: &str = "scenarios";

/// The name of a suite's list of exemptions, which stands beside that folder.
pub(crate) const EXEMPTIONS: &str = "exemptions.ron";

/// The size of the largest scenario, in MiB.
const MAX_MIB: u64 = 2;

/// A scenario that has been found and not yet read.
#[derive(Debug)]
pub(crate) struct Case {
    /// Its path, as the user would write it.
    pub path: PathBuf,
    /// Its path within its suite, with `/` between the parts. It does not depend on where the suite is.
    pub name: String,
    pub snapshot: Stored,
    embedded: Option<&'static str>,
}

/// Where a scenario's snapshot is kept.
#[derive(Debug)]
pub(crate) enum Stored {
    Nowhere,
    File(PathBuf),
    /// In the program, unless it was missing when that was built.
    BuiltIn(Option<&'static str>),
}

impl Case {
    pub fn text(&self) -> Result<Cow<'static, str>> {
        self.embedded.map_or_else(|| read_ron_up_to(&self.path, MAX_MIB).map(Cow::Owned), |text| Ok(text.into()))
    }

    pub fn snapshot_path(&self) -> Option<&Path> {
        if let Stored::File(path) = &self.snapshot { Some(path) } else { None }
    }

    pub fn absolute_path(&self) -> String {
        absolute(&self.path).to_string_lossy().into_owned()
    }

    /// The folder that holds its suite's folder or, if it is in no suite, the folder that its name starts from.
    pub fn home(&self) -> Option<PathBuf> {
        let file = (!self.is_built_in()).then(|| absolute(&self.path))?;
        let home = suite_of(&file).map_or_else(|| file.ancestors().nth(self.name.split('/').count()), Path::parent);
        home.map(Path::to_owned)
    }

    pub fn is_built_in(&self) -> bool {
        self.embedded.is_some()
    }
}

/// The scenarios in these files and folders, in a stable order. With no path: those in `./scenarios` if it exists, and
/// otherwise the built-in suite. A path that is no file but the name of a built-in scenario means that one. Any other
/// that cannot be read is listed too, so that it is reported like a broken file.
pub(crate) fn find(paths: &[PathBuf], snapshots: Option<&Path>) -> Result<Vec<Case>> {
    if paths.is_empty() {
        return if has_own() { find(&[FOLDER.into()], snapshots) } else { Ok(built_in(snapshots)?.collect()) };
    }
    let (mut seen, mut cases) = (HashSet::new(), Vec::new());
    for root in paths {
        let built_in = built_in_at(root, snapshots)?;
        if let Some(first) = built_in.first() {
            let what = if first.path == *root { "scenario" } else { "folder" };
            note(format_args!("{} is the built-in {what} of that name", printable(&root.to_string_lossy())));
            cases.extend(built_in.into_iter().filter(|case| seen.insert(case.path.clone())));
        } else {
            cases.extend(walk(root, snapshots).filter_map(|(real, case)| seen.insert(real).then_some(case)));
        }
    }
    if snapshots.is_some() && paths.len() > 1 {
        demand_distinct_names(&cases, "a snapshot")?;
    }
    Ok(cases)
}

/// Whether there is a folder `./scenarios`.
pub(crate) fn has_own() -> bool {
    Path::new(FOLDER).is_dir()
}

/// Adds the built-in scenarios, but for those whose name one of these has.
pub(crate) fn with_built_in(mut cases: Vec<Case>) -> Result<Vec<Case>> {
    let taken: HashSet<_> = cases.iter().map(|case| case.name.clone()).collect();
    cases.extend(built_in(None)?.filter(|case| !taken.contains(&case.name)));
    Ok(cases)
}

/// The scenarios to look things up in: those at these paths or, with none, both `./scenarios` and the built-in suite.
pub(crate) fn in_sight(paths: &[PathBuf]) -> Result<Vec<Case>> {
    let cases = find(paths, None)?;
    if paths.is_empty() && has_own() { with_built_in(cases) } else { Ok(cases) }
}

/// The built-in scenario that a path names, unless there is such a file.
pub(crate) fn built_in_named(path: &Path, snapshots: Option<&Path>) -> Result<Option<Case>> {
    Ok(built_in_at(path, snapshots)?.into_iter().find(|case| case.path == path))
}

/// The same for those of a folder too. Among a user's own scenarios, a missing folder is more likely a slip.
fn built_in_at(path: &Path, snapshots: Option<&Path>) -> Result<Vec<Case>> {
    if !path.starts_with(FOLDER) || path.symlink_metadata().is_ok() {
        return Ok(Vec::new());
    }
    let takes_folders = !has_own() && path != Path::new(FOLDER);
    Ok(built_in(snapshots)?
        .filter(|case| case.path == path || (takes_folders && case.path.starts_with(path)))
        .collect())
}

/// The same, for a command that has nothing to do without a scenario.
pub(crate) fn find_some(paths: &[PathBuf], snapshots: Option<&Path>) -> Result<Vec<Case>> {
    let cases = find(paths, snapshots)?;
    if cases.is_empty() {
        let places = and_list(roots(paths).map(Path::to_string_lossy));
        return Err(Error::new(format_args!("no scenario (.ron file) was found in {places}")));
    }
    Ok(cases)
}

/// These paths or, with none, `./scenarios`.
pub(crate) fn roots(paths: &[PathBuf]) -> impl Iterator<Item = &Path> {
    paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new(FOLDER)))
}

/// Two scenarios of one name would share what is kept by name.
pub(crate) fn demand_distinct_names(cases: &[Case], kept: &str) -> Result<()> {
    let mut names = HashMap::new();
    match cases.iter().find_map(|case| Some((names.insert(&case.name, case)?, case))) {
        Some((first, second)) => Err(Error::new(format_args!(
            "{} and {} would share {kept}; run them apart, or from a folder that holds both",
            first.path.display(),
            second.path.display()
        ))),
        None => Ok(()),
    }
}

fn built_in(snapshots: Option<&Path>) -> Result<impl Iterator<Item = Case>> {
    Ok(bundle::scenarios()?.map(move |Bundled { name, text, snapshot }| {
        let in_folder = |folder: &Path| Stored::File(folder.join(name).with_extension("snap"));
        Case {
            path: Path::new(FOLDER).join(name),
            name: name.to_owned(),
            snapshot: snapshots.map_or(Stored::BuiltIn(snapshot), in_folder),
            embedded: Some(text),
        }
    }))
}

/// Each scenario at or under a path, with its absolute path.
fn walk(root: &Path, snapshots: Option<&Path>) -> impl Iterator<Item = (PathBuf, Case)> {
    let absolute = absolute(root);
    files::walk(root).filter_map(move |entry| {
        let path = match entry {
            Ok(entry) if entry.file_type().is_dir() => return None,
            Ok(entry) if entry.depth() > 0 && !(entry.file_type().is_file() && is_scenario(entry.path())) => {
                return None;
            }
            Ok(entry) => entry.into_path(),
            Err(error) => error.path().unwrap_or(root).to_owned(),
        };
        let inner = path.strip_prefix(root).ok().filter(|inner| !inner.as_os_str().is_empty());
        let real = inner.map_or_else(|| absolute.clone(), |inner| absolute.join(inner));
        let (name, snapshot) = name_and_snapshot(&path, &real, inner, snapshots);
        let name = name.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Some((real, Case { path, name, snapshot: snapshot.map_or(Stored::Nowhere, Stored::File), embedded: None }))
    })
}

/// The folder that holds the snapshots of the scenarios in a folder, if they have any.
pub(crate) fn snapshot_folder(folder: &Path, snapshots: Option<&Path>) -> Option<PathBuf> {
    let any = Path::new("any.ron");
    let (_, snapshot) = name_and_snapshot(&folder.join(any), &absolute(folder).join(any), Some(any), snapshots);
    snapshot?.parent().map(Path::to_owned)
}

/// A file's path within its suite, and its snapshot. `inner` is its path within the folder that the user named.
fn name_and_snapshot<'a>(
    path: &Path,
    real: &'a Path,
    inner: Option<&'a Path>,
    snapshots: Option<&Path>,
) -> (&'a Path, Option<PathBuf>) {
    let suite = suite_of(real);
    let name = suite.and_then(|suite| real.strip_prefix(suite).ok()).or(inner);
    let name = name.or(real.file_name().map(Path::new)).unwrap_or(real);
    let as_written = suite_of(path).filter(|written| path.strip_prefix(written) == Ok(name));
    let folder = snapshots.map(Path::to_owned).or_else(|| Some(as_written.or(suite)?.with_file_name("snapshots")));
    (name, folder.map(|folder| folder.join(name).with_extension("snap")))
}

/// A link keeps its own name, but `..` must go, or it would hide the folder that a scenario is really in.
fn absolute(path: &Path) -> PathBuf {
    let absolute = if path.iter().any(|part| part == "..") { path.canonicalize() } else { std::path::absolute(path) };
    absolute.unwrap_or_else(|_| path.to_owned())
}

/// Whether a file that was found in a folder is to be taken for a scenario.
pub(crate) fn is_scenario(file: &Path) -> bool {
    has_extension(file, "ron") && !(file.ends_with(EXEMPTIONS) && file.with_file_name(FOLDER).is_dir())
}

/// The nearest folder named `scenarios` that a file is under.
fn suite_of(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| folder.file_name().is_some_and(|name| name == FOLDER))
}
