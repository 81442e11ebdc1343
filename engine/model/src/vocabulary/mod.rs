//! The game's closed lists of words (types, colors, keywords, zones) and its small value types.
//!
//! Everything here is stored by name, so the lists can grow without changing what a file means.

mod counter;
mod counter_list;
mod keyword;
mod mana;
mod mana_cost;
mod place;
mod set;
mod subtype_lists;
mod types;

pub use counter::Counter;
pub use keyword::{Keyword, Keywords};
pub use mana::ManaTypes;
pub use mana::{Color, Colors, Mana, ManaType};
pub use mana_cost::{ManaCost, ManaError};
pub use mana_cost::{Pip, PipKind};
pub use place::Zones;
pub use place::{Daytime, Step, Variant, Zone};
pub use set::{Set, Word};
pub use types::{Subtype, Subtypes, Type, Types};

/// Declares an enum whose variants have names, and which prints as those.
macro_rules! word_list {
    ($(#[$meta:meta])* $vis:vis enum $name:ident: $what:literal { $($(#[$own:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $(#[doc = $text] $(#[$own])* $variant,)* }

        impl $crate::vocabulary::Word for $name {
            const WHAT: &'static str = $what;
            const COUNT: usize = [$($text),*].len();
            #[inline]
            fn index(self) -> usize { self as usize }
            #[inline]
            fn from_index(index: usize) -> Self {
                const ALL: &[$name] = &[$($name::$variant),*];
                ALL[index]
            }
            fn named(name: &str) -> Option<Self> {
                const NAMES: &[&str] = &[$($text),*];
                NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)).map(Self::from_index)
            }
            fn name(self) -> &'static str {
                const NAMES: &[&str] = &[$($text),*];
                NAMES[self as usize]
            }
        }

        $crate::vocabulary::printed_by_name!($name);
    };
}

/// The same for one that is also stored as those names.
macro_rules! words {
    ($(#[$meta:meta])* $vis:vis enum $name:ident: $what:literal $variants:tt) => {
        $crate::vocabulary::word_list! { $(#[$meta])* $vis enum $name: $what $variants }
        $crate::vocabulary::stored_by_name!($name);
    };
}

/// Prints a [`Word`] as its name.
macro_rules! printed_by_name {
    ($name:ident) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::vocabulary::Word::name(*self))
            }
        }
    };
}

/// Stores a [`Word`] as its name.
macro_rules! stored_by_name {
    ($name:ident) => {
        $crate::vocabulary::stored_as_text!($name, <$name as $crate::vocabulary::Word>::WHAT, |text: &str| {
            <$name as $crate::vocabulary::Word>::parse(text)
        });
    };
}

/// Stores a type as the text that it prints as.
macro_rules! stored_as_text {
    ($name:ident, $what:expr, $parse:expr) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = String::deserialize(deserializer)?;
                ($parse)(&text).ok_or_else(|| serde::de::Error::custom(format_args!("{text:?} is not a {}", $what)))
            }
        }
    };
}

pub(crate) use {printed_by_name, stored_as_text, stored_by_name, word_list, words};
