//! The status that each scenario is expected to have, for an engine that does not pass them all.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Case;
use crate::error::{Error, Result, newer_format};
use crate::files::{self, Existing};
use crate::scenario::Status;
use crate::text::read_text_up_to;

const FORMAT: u32 = 1;
const MAX_MIB: u64 = 64;

pub(crate) struct Baseline {
    path: PathBuf,
    /// By each scenario's path within its suite.
    statuses: BTreeMap<String, Status>,
}

#[derive(Serialize, Deserialize)]
struct Stored<Statuses> {
    judgecall_baseline: u32,
    #[serde(default)]
    scenarios: Statuses,
}

/// How a scenario's status compares with the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Standing {
    pub recorded: Option<Status>,
    pub shift: Option<Shift>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Shift {
    /// It does not pass, though it did or is not on record.
    Regression,
    NewPass,
    /// From one way of not passing to another.
    Changed,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Err(Error::in_file(path, "there is no such baseline; add --bless to write it"));
        }
        let text = read_text_up_to(path, MAX_MIB)?;
        let mistake = |error: serde_json::Error| Error::in_file(path, format_args!("this is not a baseline: {error}"));
        let version = serde_json::from_str::<Stored<serde::de::IgnoredAny>>(&text).map_err(mistake)?.judgecall_baseline;
        if version > FORMAT {
            return Err(Error::in_file(path, newer_format("the baseline", version.into(), FORMAT.into())));
        }
        Ok(Self { path: path.into(), statuses: serde_json::from_str::<Stored<_>>(&text).map_err(mistake)?.scenarios })
    }

    /// The same, or an empty one. A file that is no baseline is an error, so that it is not overwritten.
    pub fn read_or_begin(path: &Path) -> Result<Self> {
        if path.exists() { Self::read(path) } else { Ok(Self { path: path.into(), statuses: BTreeMap::new() }) }
    }

    pub fn compare(&self, case: &Case, status: Status) -> Standing {
        let recorded = self.statuses.get(&case.name).copied();
        let shift = match (recorded, status) {
            (Some(recorded), _) if recorded == status => None,
            (None, Status::Passed | Status::KnownFailure) => None,
            (None | Some(Status::Passed), _) => Some(Shift::Regression),
            (_, Status::Passed) => Some(Shift::NewPass),
            _ => Some(Shift::Changed),
        };
        Standing { recorded, shift }
    }

    /// Forgets the scenarios that are not among these.
    pub fn keep_only(&mut self, cases: &[Case]) {
        let entry = |case: &Case| self.statuses.remove_entry(&case.name);
        self.statuses = cases.iter().filter_map(entry).collect();
    }

    /// Records these statuses, and leaves the others as they are.
    pub fn write(mut self, statuses: impl Iterator<Item = (String, Status)>) -> Result<()> {
        self.statuses.extend(statuses);
        let text = serde_json::to_string_pretty(&Stored { judgecall_baseline: FORMAT, scenarios: self.statuses })?;
        files::write_whole(&self.path, text + "\n", Existing::Replace)
    }
}
