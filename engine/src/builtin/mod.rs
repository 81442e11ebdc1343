//! The built-in cards: finding them in the tables of `judgecall-cards`, and writing those tables.
//!
//! What is public here is for the `judgecall` package alone, and may change in any release.

mod line;
mod names;
mod outline;
mod table;

use judgecall_cards::{ALIASES, CARDS, DATES};
use judgecall_language::Definition;

pub use self::line::{Builtin, Pin, dungeon_line};
pub use self::names::{Key, Naming, Standing, fold_name};
pub use self::outline::{Outline, types_in};
use self::table::{column, lines_from};
use crate::CardText;

/// The letter of the table that a folded name belongs in. The first and the last also take what lies beyond them.
pub fn table_letter(folded: &str) -> char {
    folded.chars().next().unwrap_or_default().clamp('a', 'z')
}

/// The line that gives a card a further name, without the line end. Such lines sort as their names do.
pub fn alias_line((folded, naming, face): &Key, card: &str) -> String {
    format!("{folded}\t{naming:?}\t{face}\t{card}")
}

impl Builtin {
    /// Every built-in card, supported or not, in the order of their folded names.
    pub fn all() -> impl Iterator<Item = Self> {
        CARDS.iter().flat_map(|table| table.lines()).map(Self)
    }

    /// The date of the newest data that any of them comes from.
    pub fn newest_date() -> Option<&'static str> {
        DATES.lines().next_back()
    }

    /// The card whose whole English name folds to this.
    pub fn find(folded: &str) -> Option<Self> {
        let table = CARDS[table_letter(folded) as usize - 'a' as usize];
        let first = lines_from(table, |line| *fold_name(column(line, 0)) < *folded).next();
        first.map(Self).filter(|card| fold_name(card.name()) == folded)
    }

    /// The cards that answer to a folded name, each with how the name belongs to it, and which face it names.
    pub fn named(folded: &str) -> impl Iterator<Item = (Self, Naming, u8)> {
        let alias = |line| {
            let card = Self::find(&fold_name(column(line, 3)))?;
            Some((card, ron::from_str(column(line, 1)).ok()?, column(line, 2).parse().ok()?))
        };
        let aliases = lines_from(ALIASES, |line| column(line, 0) < folded);
        let aliases = aliases.take_while(move |line| column(line, 0) == folded).filter_map(alias);
        Self::find(folded).map(|card| (card, Naming::English, 0)).into_iter().chain(aliases)
    }
}

/// Whether two texts compile to definitions that play the same, or `None` if either does not compile.
pub fn play_alike(a: &CardText, b: &CardText) -> Option<bool> {
    let compile = |text| Some(Definition { fingerprint: 0, ..judgecall_grammar::compile(text).ok()? });
    let b = compile(b)?;
    Some(compile(a)? == b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_supported_card_loads() {
        let supported: Vec<_> = Builtin::all().filter(|builtin| builtin.check().is_ok()).collect();
        assert!(supported.len() > 20_000, "only {} cards are pinned", supported.len());
        for builtin in supported {
            assert_eq!(builtin.card().unwrap().name(), builtin.name());
        }
    }

    /// A merge could break this, and no search would say so.
    #[test]
    fn the_tables_are_in_order() {
        let mut last = String::new();
        for (letter, table) in ('a'..='z').zip(CARDS) {
            for folded in table.lines().map(|line| fold_name(column(line, 0))) {
                assert!(last < folded && table_letter(&folded) == letter, "{folded:?} is out of place");
                last = folded;
            }
        }
        assert!(ALIASES.lines().is_sorted() && DATES.lines().is_sorted());
    }
}
