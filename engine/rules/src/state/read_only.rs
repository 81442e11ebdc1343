//! Fields that the whole crate reads and only `state` writes.

use std::ops::Deref;

/// A part of the state that the index is worked out from. Outside `state` it changes only through methods that tell
/// the index, so a change cannot leave that out of date.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOnly<T>(pub(super) T);

impl<T> Deref for ReadOnly<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T> ReadOnly<Vec<T>> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }
}

impl<'a, T> IntoIterator for &'a ReadOnly<Vec<T>> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    #[inline(always)]
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}
