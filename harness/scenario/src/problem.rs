//! What is wrong with a scenario, or with the game that it plays.

use std::ops::{Deref, Range};

use serde::{Deserialize, Serialize};

use super::place::Place;

pub(crate) type Result<T, E = Problem> = std::result::Result<T, E>;

/// How a scenario came out. It prints as the `status` of `judgecall run --format json` does.
///
/// ```
/// assert_eq!(judgecall_scenario::Status::KnownFailure.to_string(), "known-failure");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// Everything held.
    Passed,
    /// A check, the script or the snapshot did not hold.
    Failed,
    /// The file is not a valid scenario.
    Invalid,
    /// It needs a card that the engine cannot play, or something else that the engine lacks.
    Unsupported,
    /// It failed, and its `known_failure` says that it would.
    KnownFailure,
    /// A search of the engine reached its limit, so there is no verdict.
    Undecided,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Invalid => "invalid",
            Self::Unsupported => "unsupported",
            Self::KnownFailure => "known-failure",
            Self::Undecided => "undecided",
        })
    }
}

/// One thing that is wrong. It is boxed so that the results of the passing path stay small.
#[derive(Clone, Debug)]
pub struct Problem(Box<Details>);

/// What a [`Problem`] says.
#[derive(Clone, Debug)]
pub struct Details {
    /// What it makes of the scenario.
    pub status: Status,
    /// What is wrong.
    pub message: String,
    /// What else is worth knowing.
    pub notes: Vec<String>,
    /// What to do about it.
    pub help: Option<String>,
    place: Option<Place>,
    /// The text within the place that is at fault.
    word: Option<String>,
}

impl Deref for Problem {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl Problem {
    /// A problem that has no place yet.
    pub fn new(status: Status, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { status, message, notes: Vec::new(), help: None, place: None, word: None }))
    }

    /// A mistake in the scenario.
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(Status::Invalid, message)
    }

    /// Something that did not hold.
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(Status::Failed, message)
    }

    /// The scenario needs one of the [`Capabilities`](crate::Capabilities) that the engine does not have.
    pub(crate) fn lacking(ability: &str) -> Self {
        Self::new(Status::Unsupported, format!("this needs an engine that can {ability}"))
    }

    /// A word that is not among those known, with the nearest one as a suggestion.
    pub(super) fn misspelt<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        Self::unknown(what, word, nearest(word, known))
    }

    pub(super) fn unknown(what: &str, word: &str, suggestion: Option<&str>) -> Self {
        let guess = suggestion.map(|near| format!("; did you mean {near:?}?")).unwrap_or_default();
        Self::invalid(format!("unknown {what} {word:?}{guess}")).on(word)
    }

    /// Says where it is, unless that is known already.
    pub fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Narrows it to some text within its place.
    pub fn on(mut self, word: impl Into<String>) -> Self {
        self.0.word = Some(word.into());
        self
    }

    /// Adds a note.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Says what to do about it.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Its message after its place, which unlike a line number does not move when the file is laid out anew.
    pub(super) fn in_brief(&self) -> String {
        self.place.map_or_else(|| self.message.clone(), |place| format!("{place}: {}", self.message))
    }

    /// Where it is, if it has a place in the scenario.
    pub fn place(&self) -> Option<Place> {
        self.place
    }

    /// The bytes at fault, if it has a place in the text.
    pub fn span(&self, source: &str) -> Option<Range<usize>> {
        let whole = self.place?.span(source);
        let text = source[whole.clone()].to_ascii_lowercase();
        let narrowed = self.word.as_ref().filter(|word| !word.is_empty()).and_then(|word| {
            let word = word.to_ascii_lowercase();
            let quoted = text.find(&format!("\"{word}\"")).map(|quote| quote + 1);
            let start = whole.start + quoted.or_else(|| text.find(&word))?;
            Some(start..start + word.len())
        });
        Some(narrowed.unwrap_or(whole))
    }
}

/// The known word that is closest to a misspelt one, if any is close.
pub(super) fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let allowed = (word.len() / 3).clamp(1, 4);
    let comparable = known.into_iter().filter(|known| known.len().abs_diff(word.len()) <= allowed);
    let distances = comparable.map(|known| (strsim::osa_distance(&known.to_lowercase(), &word), known));
    distances.filter(|(distance, _)| *distance <= allowed).min_by_key(|(distance, _)| *distance).map(|(_, known)| known)
}
