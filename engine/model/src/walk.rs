//! The words and values that stand in a card's definition, as leaves for whatever walks one.

use derive_visitor::{Drive, DriveMut, Event, Visitor, VisitorMut};

use crate::{
    Color, Colors, Counter, Daytime, Keyword, Layout, Mana, ManaCost, ManaType, ManaTypes, NameKind, Step, Subtype,
    Subtypes, Type, Types, Way, Zone, Zones,
};

/// Declares types, each of which a visitor is shown whole.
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
