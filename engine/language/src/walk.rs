//! Walking a definition, to read it or to rewrite it.
//!
//! Every type of the language derives [`Drive`] and [`DriveMut`], so a visitor names only the types that it cares
//! about, and a new type that it could not see into does not compile.

use derive_visitor::{Drive, DriveMut, Visitor, VisitorMut};

use super::Cached;

impl<T: ?Sized + 'static> Drive for Cached<T> {
    fn drive<V: Visitor>(&self, _: &mut V) {}
}

/// What was worked out may not hold for what the visitor leaves.
impl<T: ?Sized + 'static> DriveMut for Cached<T> {
    fn drive_mut<V: VisitorMut>(&mut self, _: &mut V) {
        self.cell.take();
    }
}
