//! The cards that are built into judgecall, as tables of sorted lines with tabs between the columns.
//!
//! This crate is data alone. `judgecall-engine` reads and writes the lines, whose form may change in any release.

macro_rules! tables {
    ($($letter:ident)*) => { [$(include_str!(concat!("../pins/", stringify!($letter), ".tsv"))),*] };
}

/// A line for each card, in a table for each first letter.
pub static CARDS: [&str; 26] = tables!(a b c d e f g h i j k l m n o p q r s t u v w x y z);

/// A line for each further name of a card: that of a face, or one in another language.
pub static ALIASES: &str = include_str!("../pins/aliases.tsv");

/// The dates of the files that the cards come from, the oldest first. A card gives its date as a place in this list.
pub static DATES: &str = include_str!("../pins/dates.tsv");
