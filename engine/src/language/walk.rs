//! Walking a definition, to read it or to rewrite it.
//!
//! Every type of the language derives [`Drive`] and [`DriveMut`], so a visitor names only the types that it cares
//! about, and a new type that it could not see into does not compile.

use derive_visitor::{Drive, DriveMut, Event, Visitor, VisitorMut};

use super::Cached;
use crate::card::Layout;
use crate::interface::{NameKind, Way};
use crate::vocabulary::{
    Color, Colors, Counter, Daytime, Keyword, Mana, ManaCost, ManaType, ManaTypes, Step, Subtype, Subtypes, Type,
    Types, Zone, Zones,
};

/// Declares the types from outside the language, each of which a visitor is shown whole.
macro_rules! leaves {
    ($($leaf:ty),*) => {$(
        impl Drive for $leaf {
            fn drive<V: Visitor>(&self, visitor: &mut V) {
                visitor.visit(self, Event::Enter);
                visitor.visit(self, Event::Exit);
            }
        }

        impl DriveMut for $leaf {
            fn drive_mut<V: VisitorMut>(&mut self, visitor: &mut V) {
                visitor.visit(self, Event::Enter);
                visitor.visit(self, Event::Exit);
            }
        }
    )*};
}

leaves!(Color, Colors, Keyword, Subtype, Subtypes, Type, Types);
leaves!(Mana, ManaCost, ManaType, ManaTypes);
leaves!(Counter, Daytime, Layout, NameKind, Step, Way, Zone, Zones);

impl<T: 'static> Drive for Cached<T> {
    fn drive<V: Visitor>(&self, _: &mut V) {}
}

/// What was worked out may not hold for what the visitor leaves.
impl<T: 'static> DriveMut for Cached<T> {
    fn drive_mut<V: VisitorMut>(&mut self, _: &mut V) {
        self.cell.take();
    }
}
