//! The names that deck builders give to the parts of a deck.

use super::Section;

/// What stands under a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heading {
    /// Cards of the deck.
    Cards(Section),
    /// Cards that are not part of the deck, such as a maybeboard.
    Outside,
    /// The deck's name and the like.
    Details,
    /// Some of the cards of the part above, such as its creatures.
    Group,
}

impl Heading {
    /// The part that a name stands for, in any letter case. Any other name is none.
    pub fn named(name: &str) -> Option<Self> {
        let name: String = name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
        Some(match name.strip_suffix('s').unwrap_or(&name) {
            "deck" | "main" | "maindeck" | "mainboard" | "decklist" | "md" => Self::Cards(Section::Main),
            "sideboard" | "side" | "sidedeck" | "sideboardcard" | "sb" => Self::Cards(Section::Sideboard),
            "commander" | "cmdr" | "commandzone" => Self::Cards(Section::Commander),
            "companion" => Self::Cards(Section::Companion),
            "maybeboard" | "maybe" | "considering" | "displaycommander" | "outside" | "avatar" | "plane" | "scheme"
            | "conspiracy" | "dungeon" | "attraction" | "contraption" | "sticker" => Self::Outside,
            "about" | "metadata" => Self::Details,
            "creature"
            | "land"
            | "nonland"
            | "spell"
            | "otherspell"
            | "instant"
            | "sorcery"
            | "sorcerie"
            | "instantsandsorcerie"
            | "artifact"
            | "enchantment"
            | "planeswalker"
            | "battle"
            | "other" => Self::Group,
            _ => return None,
        })
    }

    /// What is in force once `next` has followed this heading. Only a main deck or a sideboard has groups.
    pub fn followed_by(self, next: Self) -> Self {
        match (self, next) {
            (Self::Cards(Section::Sideboard), Self::Group) => self,
            (_, Self::Group) => Self::Cards(Section::Main),
            _ => next,
        }
    }

    /// Whether the main deck may follow this part with no heading of its own.
    pub fn ends_at_blank_line(self) -> bool {
        matches!(self, Self::Cards(Section::Commander | Section::Companion))
    }
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with("//") || line.starts_with('#')
}

/// Reads `Sideboard`, `SIDEBOARD:`, `[Sideboard]`, `// Sideboard (15)`, `15 sideboard`, `Ramp (10)` and the like.
pub(super) fn of_line(line: &str) -> Option<Heading> {
    let name = line.trim_end_matches(|c: char| !c.is_alphabetic());
    let name = name.strip_suffix(" cards").or(name.strip_suffix(" Cards")).unwrap_or(name);
    let counted = line.starts_with(|c: char| c.is_ascii_digit());
    if let Some(heading) = Heading::named(name) {
        // "1 Conspiracy" is a card, and "24 Lands" is not.
        let is_card = counted && matches!(heading, Heading::Outside | Heading::Details);
        return (!is_card).then_some(heading);
    }
    let bracketed = line.starts_with('[') && line.find(']') == Some(line.len() - 1);
    let tallied = line
        .strip_suffix(')')
        .and_then(|line| line.rsplit_once('('))
        .is_some_and(|(name, tally)| tally.parse::<u32>().is_ok() && !name.contains(|c: char| c.is_ascii_digit()));
    (!counted && (bracketed || tallied || line.ends_with(':'))).then_some(Heading::Group)
}
