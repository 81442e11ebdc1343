//! Which text of a rule each citation was written against, and what has become of that text.
//!
//! A suite's `citations.lock` says so for the citations that someone has accepted. For the others, it is the text that
//! an import replaced while it watched the scenario.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::Case;
use crate::data::changes::{Fate, Fingerprint, Outdated, Successors};
use crate::data::{Catalog, Rule};
use crate::error::{Error, Result};
use crate::files::{Existing, write_whole};
use crate::text::read_text;

/// The file, which stands beside the suite's folder.
const LOCK: &str = "citations.lock";
const HEADER: &str =
    "# Written by `judgecall check --accept`: a hash of each cited rule's text, its number, and the scenario.";

/// By the scenario's path within its suite, and the rule's number.
type Lock = BTreeMap<(String, String), Fingerprint>;

/// A citation whose rule no longer says what it did.
pub(crate) struct Drift<'a> {
    pub fate: Fate,
    /// The text that was cited, unless only its hash is known.
    pub old_text: Option<&'a str>,
    /// The rule that most likely takes its place.
    pub successor: Option<&'a Rule>,
    pub cited: Fingerprint,
}

pub(crate) struct Ledger<'a> {
    rules: Successors<'a>,
    outdated: Vec<Outdated>,
    /// The imported rules, if `--data` gives another edition in their place.
    displaced: Vec<Rule>,
    /// By their paths.
    locks: BTreeMap<PathBuf, Lock>,
}

impl<'a> Ledger<'a> {
    /// `rules` are the catalog's.
    pub fn open(cases: &[Case], rules: &'a [Rule], catalog: &Catalog) -> Result<Self> {
        let mut locks = BTreeMap::new();
        for path in cases.iter().filter_map(lock_path) {
            if let std::collections::btree_map::Entry::Vacant(entry) = locks.entry(path) {
                let lock = read_lock(entry.key())?;
                entry.insert(lock);
            }
        }
        let (outdated, displaced) = (catalog.outdated()?, catalog.displaced_rules()?);
        Ok(Self { rules: Successors::new(rules), outdated, displaced, locks })
    }

    /// What has become of a rule that the scenario with this title cites, if it has changed.
    pub fn drift(&self, case: &Case, title: &str, number: &str) -> Option<Drift<'_>> {
        let locked = self.locks.get(&lock_path(case)?)?.get(&(case.name.clone(), number.to_owned())).copied();
        let (file, outdated) = (case.absolute_path(), || self.outdated.iter());
        let watched = outdated().find(|old| old.number == number && (old.file == file || old.title == title));
        let displaced = self.displaced.iter().find(|rule| rule.number == number);
        let remembered = watched.map(|old| &old.text).or(displaced.map(|rule| &rule.text));
        let cited = locked.or(remembered.map(|text| Fingerprint::of(text)))?;
        if self.rules.find(number).is_some_and(|rule| Fingerprint::of(&rule.text) == cited) {
            return None;
        }
        let mut known = remembered.into_iter().chain(outdated().map(|old| &old.text));
        let old_text = known.find(|text| Fingerprint::of(text) == cited).map(String::as_str);
        let (fate, successor) = self.rules.fate(number, cited, old_text);
        Some(Drift { fate, old_text, successor, cited })
    }

    /// Records that a scenario's citations are these, each with the text that it stands for.
    pub fn record(&mut self, case: &Case, citations: Vec<(String, Fingerprint)>) {
        let Some(lock) = lock_path(case).and_then(|path| self.locks.get_mut(&path)) else { return };
        let mine = lock.range((case.name.clone(), String::new())..).take_while(|((name, _), _)| *name == case.name);
        for key in mine.map(|(key, _)| key.clone()).collect::<Vec<_>>() {
            lock.remove(&key);
        }
        lock.extend(citations.into_iter().map(|(number, text)| ((case.name.clone(), number), text)));
    }

    /// The text that a number has now.
    pub fn current(&self, number: &str) -> Option<Fingerprint> {
        self.rules.find(number).map(|rule| Fingerprint::of(&rule.text))
    }

    /// Writes each lock that has anything in it.
    pub fn save(&self) -> Result<()> {
        for (path, lock) in self.locks.iter().filter(|(path, lock)| !lock.is_empty() || path.exists()) {
            let mut text = format!("{HEADER}\n");
            for ((name, number), cited) in lock {
                writeln!(text, "{cited} {number} {name}")?;
            }
            write_whole(path, text, Existing::Replace)?;
        }
        Ok(())
    }
}

fn lock_path(case: &Case) -> Option<PathBuf> {
    Some(case.home()?.join(LOCK))
}

fn read_lock(path: &Path) -> Result<Lock> {
    let text = if path.exists() { read_text(path)? } else { String::new() };
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let entry = |line: &str| {
        let (cited, rest) = line.split_once(' ')?;
        let (number, name) = rest.split_once(' ')?;
        Some(((name.to_owned(), number.to_owned()), cited.parse().ok()?))
    };
    let broken = |number| Error::at_line(path, number, "expected a hash, a rule's number and a scenario's path");
    lines.map(|(number, line)| entry(line).ok_or_else(|| broken(number))).collect()
}
