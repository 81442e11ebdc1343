//! What an option in a question is, and the pieces of a card that questions and refusals quote.

use std::fmt;

use super::Name;
use crate::vocabulary::{Counter, ManaCost, stored_as_text};

/// A piece of a card's text, such as an instruction or a condition. It is put into words only when it is printed.
#[derive(Clone, Copy)]
pub struct Quote(&'static (dyn fmt::Display + Sync));

impl Quote {
    /// Quotes a piece that prints as its words.
    pub fn of(piece: &'static (dyn fmt::Display + Sync)) -> Self {
        Self(piece)
    }
}

impl fmt::Display for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Quote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.to_string())
    }
}

impl PartialEq for Quote {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for Quote {}

/// Something that a player may do, pay or pick. It prints as a few words, and is stored as those.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Description {
    /// An instruction or mode of a card.
    Text(Quote),
    /// A cost: its total mana, if that is worked out, and its other parts.
    Cost(Option<ManaCost>, Vec<Quote>),
    /// To apply an optional replacement effect.
    ApplyReplacement,
    /// To skip a step or turn, by an optional replacement effect.
    Skip,
    /// To assign a blocked creature's combat damage as though it were not blocked.
    AssignAsUnblocked,
    /// To put a commander into the command zone (903.9).
    ToCommandZone,
    /// To begin the game with a card of the opening hand on the battlefield (103.6).
    BeginWith,
    /// To reveal a card outside the game as a companion (103.2b).
    RevealCompanion,
    /// To leave a permanent tapped in the untap step.
    StayTapped,
    /// To remove a counter of this kind.
    RemoveCounter(Counter),
    /// To vote for this word (701.38).
    Vote(Name),
    /// To choose this word for this player.
    WordFor(Name, Name),
    /// To leave an optional vote unused.
    Abstain,
    /// To put a mutating spell over the creature (702.140c).
    MergeOver,
    /// To put it under the creature.
    MergeUnder,
    /// A pile (700.3), with the name of each card in it that every player can see.
    Pile(Vec<Option<Name>>),
    /// A dungeon's room, and its ability.
    Room(Name, Quote),
    /// A dungeon's name, or a word that a card offers. Any description that is read back from storage is this too.
    Words(Name),
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Cost(None, parts) if parts.is_empty() => f.write_str("nothing"),
            Self::Cost(mana, parts) => {
                let all = mana.iter().map(ManaCost::to_string).chain(parts.iter().map(Quote::to_string));
                f.write_str(&Vec::from_iter(all).join(", "))
            }
            Self::ApplyReplacement => f.write_str("apply its effect"),
            Self::Skip => f.write_str("skip it"),
            Self::RevealCompanion => f.write_str("reveal it as your companion"),
            Self::AssignAsUnblocked => f.write_str("assign its damage as though unblocked"),
            Self::ToCommandZone => f.write_str("put it into the command zone"),
            Self::BeginWith => f.write_str("begin the game with it"),
            Self::StayTapped => f.write_str("leave it tapped"),
            Self::RemoveCounter(kind) => write!(f, "remove a {kind} counter"),
            Self::Vote(word) => write!(f, "vote for {word}"),
            Self::WordFor(word, player) => write!(f, "{word} for {player}"),
            Self::Abstain => f.write_str("not vote again"),
            Self::MergeOver => f.write_str("put it over the creature"),
            Self::MergeUnder => f.write_str("put it under the creature"),
            Self::Pile(cards) => {
                let names = cards.iter().map(|name| name.as_deref().unwrap_or("a hidden card"));
                write!(f, "the pile of {}: {}", cards.len(), Vec::from_iter(names).join(", "))
            }
            Self::Room(name, ability) => write!(f, "{name}: {ability}"),
            Self::Words(words) => f.write_str(words),
        }
    }
}

stored_as_text!(Description, "description", |words: &str| Some(Description::Words(words.to_owned().into())));
