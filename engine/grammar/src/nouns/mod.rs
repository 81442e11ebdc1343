//! Noun phrases. A description ("nontoken creature you control") becomes a filter, and with its determiner ("target",
//! "each", "a") it becomes a [`Thing`].

mod descriptions;
mod extremes;
mod graveyards;
mod groups;
mod history;
mod places;
mod players;
mod pronouns;
mod qualifiers;
mod relations;
mod targets;
mod things;

pub use qualifiers::parity;

use super::build::*;
use super::words::Number;

/// What the text has said that something is. It decides which pronouns can refer to it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Noun {
    pub player: bool,
    pub object: bool,
    /// The card types that it may have. Empty if the text does not say.
    pub types: Types,
    pub subtypes: Subtypes,
    /// Where it is, if that is one known zone.
    pub zone: Option<Zone>,
    pub card: bool,
    pub token: bool,
    /// It is, or was, a permanent.
    pub permanent: bool,
    /// It is, or was, a spell or an ability on the stack.
    pub spell: bool,
}

impl Noun {
    pub fn player() -> Self {
        Self { player: true, ..Self::default() }
    }

    pub fn object() -> Self {
        Self { object: true, ..Self::default() }
    }

    pub fn card(zone: Zone) -> Self {
        Self::object().moved_to(zone)
    }

    pub fn permanent(types: Types) -> Self {
        Self { types, ..Self::card(Zone::Battlefield) }
    }

    pub fn moved_to(self, zone: Zone) -> Self {
        Self {
            zone: Some(zone),
            permanent: self.permanent || zone == Zone::Battlefield,
            spell: self.spell || zone == Zone::Stack,
            card: self.card || !matches!(zone, Zone::Battlefield | Zone::Stack),
            ..self
        }
    }

    pub fn may_be(self, kind: Type) -> bool {
        self.object && (self.types.is_empty() || self.types.contains(kind))
    }

    /// The noun for something that is one or the other.
    pub fn or(self, other: Self) -> Self {
        let untyped = |noun: Self| noun.object && noun.types.is_empty();
        Self {
            player: self.player || other.player,
            object: self.object || other.object,
            types: if untyped(self) || untyped(other) { Types::EMPTY } else { self.types | other.types },
            subtypes: self.subtypes | other.subtypes,
            zone: if self.zone == other.zone || !other.object {
                self.zone
            } else {
                other.zone.filter(|_| !self.object)
            },
            card: self.card || other.card,
            token: self.token || other.token,
            permanent: self.permanent || other.permanent,
            spell: self.spell || other.spell,
        }
    }
}

/// The word before a description, as far as it changes how that is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Determiner {
    Plain,
    Another,
    /// After it, "creature and planeswalker" means either.
    Each,
}

/// A kind of object or player: a noun phrase without its determiner.
#[derive(Clone, Debug, Default)]
pub struct Description {
    /// Everything but the zone that the noun implies.
    pub filter: Filter,
    pub noun: Noun,
    pub number: Number,
    /// The zone that the noun implies: the battlefield for "creature", and the stack for "spell".
    pub implied: Option<Zone>,
    /// Whether the filter itself says where to look.
    pub placed: bool,
    /// It names a player in passing, as in "an opponent controls", whom "that player" can mean.
    pub controller: bool,
    pub owner: bool,
    /// It is in "each graveyard", so that a number of them means that many of each player's.
    pub per_owner: bool,
}

impl Description {
    /// The whole filter, if the text says where to look.
    pub fn located(&self) -> Option<Filter> {
        match self.implied {
            Some(zone) => Some(and([Filter::In(zone), self.filter.clone()])),
            None => self.placed.then(|| self.filter.clone()),
        }
    }

    /// The whole filter, for any zone if the text names none.
    pub fn anywhere(&self) -> Filter {
        self.located().unwrap_or_else(|| self.filter.clone())
    }

    pub fn narrow(&mut self, filter: Filter) {
        self.filter = and([std::mem::take(&mut self.filter), filter]);
    }
}

/// Particular objects or players: a whole noun phrase.
#[derive(Clone, Debug)]
pub struct Thing {
    pub select: Select,
    pub noun: Noun,
    pub number: Number,
    /// For "each ...": the variable that "its" stands for.
    pub each: Option<Var>,
    /// The place of its mention in the parser's notes, if nothing can refer to it until an instruction has found it.
    pub note: Option<usize>,
    /// The zone that the text says it is moved from.
    pub origin: Option<Zone>,
}

impl Thing {
    pub fn new(select: Select, noun: Noun, number: Number) -> Self {
        Self { select, noun, number, each: None, note: None, origin: None }
    }

    pub fn player(select: Select) -> Self {
        Self::new(select, Noun::player(), Number::One)
    }

    /// Whether naming it asks a player to choose, which can be done only once and only in an instruction.
    pub fn is_choice(&self) -> bool {
        match &self.select {
            Select::Union(parts) => parts.iter().any(|part| matches!(part, Select::Chosen(_))),
            select => matches!(select, Select::Chosen(_)),
        }
    }

    /// The selector, for use in a filter, value or condition.
    pub fn settled(self) -> Option<Select> {
        (!self.is_choice()).then_some(self.select)
    }

    pub fn filter(&self) -> Option<Filter> {
        self.clone().settled().map(is)
    }

    /// What pronouns for it, or for each of it, come to.
    pub fn aliases(&self) -> Vec<Filter> {
        [self.select.clone()].into_iter().chain(self.each.map(Select::Var)).map(is).collect()
    }

    /// Whether it is at most one object or player.
    pub fn is_single(&self) -> bool {
        self.number == Number::One && self.each.is_none() && !matches!(self.select, Select::All(_))
    }
}
