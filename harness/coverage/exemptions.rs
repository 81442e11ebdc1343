//! The rulings and rules that a suite need not cover, each with a reason from a closed list.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::data::Rule;
use crate::error::{Error, Result};
use crate::suite::{self, EXEMPTIONS};
use crate::text::{MAX_MIB, read_ron_up_to};

/// Those of the built-in suite.
const BUILT_IN: &str = include_str!("../../exemptions.ron");

/// Why there can be no scenario. "Hard" and "unsupported" are not reasons.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) enum Reason {
    /// Deck building, art or handling paper.
    NotAboutPlay,
    /// It is about a variant that the engine does not offer.
    VariantNotOffered,
    /// A definition with nothing to observe.
    NothingToObserve,
    /// The source has filed it under the wrong card.
    WrongCard,
    /// The rule with this number says otherwise.
    OverriddenBy(String),
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAboutPlay => f.write_str("not about play"),
            Self::VariantNotOffered => f.write_str("a variant that is not offered"),
            Self::NothingToObserve => f.write_str("nothing to observe"),
            Self::WrongCard => f.write_str("filed under the wrong card"),
            Self::OverriddenBy(rule) => write!(f, "overridden by rule {rule}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) enum Exemption {
    Ruling {
        card: String,
        id: String,
        reason: Reason,
        #[serde(default)]
        note: String,
    },
    /// A rule and those under it.
    Rule {
        number: String,
        reason: Reason,
        #[serde(default)]
        note: String,
    },
}

#[derive(Debug, Default)]
pub(crate) struct Exemptions(pub Vec<Exemption>);

impl Exemptions {
    /// Those of the suite at these paths, or with no path those of the suite that `run` would take.
    pub fn of_suite(paths: &[PathBuf]) -> Result<Self> {
        if paths.is_empty() && !suite::has_own() {
            return Self::default().with_built_in();
        }
        let beside = |path: &Path| {
            let path = path.canonicalize().ok()?;
            let folder = path.ancestors().find(|folder| folder.ends_with(suite::FOLDER));
            // A project's own folder has the list, and the scenarios under it.
            let folder = folder.map_or_else(|| path.join(suite::FOLDER), Path::to_owned);
            Some(folder.with_file_name(EXEMPTIONS)).filter(|file| folder.is_dir() && file.is_file())
        };
        let mut files: Vec<_> = suite::roots(paths).filter_map(beside).collect();
        files.sort();
        files.dedup();
        Self::read(&files)
    }

    /// Those of the scenarios that are [`suite::in_sight`].
    pub fn in_sight(paths: &[PathBuf]) -> Result<Self> {
        let own = Self::of_suite(paths)?;
        if paths.is_empty() && suite::has_own() { own.with_built_in() } else { Ok(own) }
    }

    pub fn with_built_in(mut self) -> Result<Self> {
        self.0.append(&mut Self::parse(Path::new(EXEMPTIONS), BUILT_IN)?.0);
        Ok(self)
    }

    pub fn read(files: &[PathBuf]) -> Result<Self> {
        let lists = files.iter().map(|file| Ok(Self::parse(file, &read_ron_up_to(file, MAX_MIB)?)?.0));
        Ok(Self(lists.collect::<Result<Vec<_>>>()?.concat()))
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        ron::from_str(text)
            .map(Self)
            .map_err(|error: ron::error::SpannedError| Error::at_line(path, error.span.end.line, error.code))
    }

    pub fn ruling(&self, wanted: &str) -> Option<&Reason> {
        self.0.iter().find_map(|exemption| match exemption {
            Exemption::Ruling { id, reason, .. } if id.eq_ignore_ascii_case(wanted) => Some(reason),
            _ => None,
        })
    }

    pub fn rule(&self, wanted: &str) -> Option<&Reason> {
        self.0.iter().find_map(|exemption| match exemption {
            Exemption::Rule { number, reason, .. } if !number.is_empty() && Rule::is_under(wanted, number) => {
                Some(reason)
            }
            _ => None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_of_reasons_is_closed() {
        Exemptions::parse(Path::new(EXEMPTIONS), BUILT_IN).unwrap();
        let error = Exemptions::parse(Path::new(EXEMPTIONS), "[\nRule(number: \"100\", reason: Hard)]")
            .unwrap_err()
            .to_string();
        assert!(error.starts_with("exemptions.ron:2:") && error.contains("NotAboutPlay"), "{error}");
    }
}
