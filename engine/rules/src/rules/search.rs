//! Searches that have a limit. One that runs out has not shown that the answer is no.

use std::cell::Cell;

use super::Why;
use crate::interface::Cause;
use crate::limits::Limit;

/// Why a move cannot be accepted.
#[derive(Clone, Debug)]
pub(crate) enum Denied {
    /// The rules say no.
    Illegal(Why),
    /// A search ran out before it could tell.
    Undecided(Limit),
}

impl From<Why> for Denied {
    fn from(why: Why) -> Self {
        Self::Illegal(why)
    }
}

impl From<Limit> for Denied {
    fn from(limit: Limit) -> Self {
        Self::Undecided(limit)
    }
}

impl From<Cause> for Denied {
    fn from(cause: Cause) -> Self {
        Self::Illegal(cause.into())
    }
}

impl Denied {
    /// Itself, with more said of why the move is illegal, if it is.
    pub fn map(self, explain: impl FnOnce(Why) -> Why) -> Self {
        match self {
            Self::Illegal(why) => Self::Illegal(explain(why)),
            Self::Undecided(_) => self,
        }
    }
}

/// What the rules say of a move, unless its check was undecided.
pub(crate) fn decided<T>(checked: Result<T, impl Into<Denied>>) -> Result<Result<T, Why>, Limit> {
    match checked.map_err(Into::into) {
        Ok(value) => Ok(Ok(value)),
        Err(Denied::Illegal(why)) => Ok(Err(why)),
        Err(Denied::Undecided(limit)) => Err(limit),
    }
}

/// Whether a move is legal, unless its check was undecided. It stands where `is_ok` would take not knowing for no.
pub(crate) fn is_legal<T>(checked: Result<T, impl Into<Denied>>) -> Result<bool, Limit> {
    decided(checked).map(|verdict| verdict.is_ok())
}

/// How a search ended.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Search<T = ()> {
    Found(T),
    Impossible,
    GaveUp(Limit),
}

impl<T> Search<T> {
    /// What was found, if anything, so that `?` can hand a limit on.
    pub fn found(self) -> Result<Option<T>, Limit> {
        match self {
            Self::Found(found) => Ok(Some(found)),
            Self::Impossible => Ok(None),
            Self::GaveUp(limit) => Err(limit),
        }
    }

    /// What was found. If there is nothing to find, the move is illegal for this reason.
    pub fn or(self, why: impl Into<Why>) -> Result<T, Denied> {
        self.found()?.ok_or_else(|| Denied::Illegal(why.into()))
    }
}

impl<T> From<Result<Option<T>, Limit>> for Search<T> {
    fn from(result: Result<Option<T>, Limit>) -> Self {
        result.map_or_else(Self::GaveUp, |found| found.map_or(Self::Impossible, Self::Found))
    }
}

/// What is left of a limit during one search.
pub(crate) struct Fuel {
    limit: Limit,
    left: Cell<u32>,
}

impl Fuel {
    pub fn new(limit: Limit) -> Self {
        Self { limit, left: Cell::new(limit.tries) }
    }

    /// Takes one try.
    #[inline]
    pub fn burn(&self) -> Result<(), Limit> {
        self.left.set(self.left.get().checked_sub(1).ok_or(self.limit)?);
        Ok(())
    }
}
