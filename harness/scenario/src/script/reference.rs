//! References: how a scenario points at things.

use judgecall_model::{Name, PlayerId};
use serde::Serialize;

use super::binder::{Binder, strip_prefix_in_any_case};
use super::{Pattern, Script};
use crate::Capability;
use crate::problem::{Problem, Result};
use crate::syntax::{self, TextOr};

/// What stands between a trigger and its cause.
const CAUSED_BY: &str = " caused by ";

/// What stands for the source of a trigger that has none.
const THE_GAME: &str = "the game";

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) enum Reference {
    Player(PlayerId),
    /// By its place in [`Script::labels`].
    Label(usize),
    /// The English name of a face or token, or the whole name of a card with several faces.
    Name(Name),
    /// One of the objects with a name, by its place among them from 1.
    Nth(Name, u32),
    Pattern(Pattern),
    /// An ability, by its source.
    Ability(AbilityKind, Box<Reference>),
    /// The source of a trigger that the rules supply, such as the monarch's.
    Game,
    /// A trigger, and something in the event that triggered it.
    Caused {
        trigger: Box<Reference>,
        by: Box<Reference>,
    },
    Copy(Box<Reference>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum AbilityKind {
    Activated,
    Triggered,
    /// The trigger that is printed at this place, from 1.
    Printed(u16),
    Delayed,
}

impl Reference {
    /// The name that it goes by, at any depth.
    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Name(name) | Self::Nth(name, _) => Some(name),
            Self::Pattern(pattern) => pattern.name(),
            Self::Ability(_, inner) | Self::Caused { trigger: inner, .. } | Self::Copy(inner) => inner.name(),
            Self::Player(_) | Self::Label(_) | Self::Game => None,
        }
    }

    pub fn is_ability(&self) -> bool {
        matches!(self, Self::Ability(..) | Self::Caused { .. })
    }
}

impl Script {
    /// A reference as an author would write it, without its quotes.
    pub(crate) fn show(&self, reference: &Reference) -> String {
        match reference {
            Reference::Player(player) => self.player_name(*player).to_owned(),
            Reference::Label(label) => format!("@{}", self.labels[*label].0),
            Reference::Name(name) => name.to_string(),
            Reference::Nth(name, place) => format!("{name} #{place}"),
            Reference::Pattern(pattern) => self.show_pattern(pattern),
            Reference::Game => THE_GAME.to_owned(),
            Reference::Caused { trigger, by } => [&self.show(trigger), CAUSED_BY, &self.show(by)].concat(),
            Reference::Ability(AbilityKind::Activated, source) => format!("ability of {}", self.show(source)),
            Reference::Ability(AbilityKind::Triggered, source) => format!("trigger of {}", self.show(source)),
            Reference::Ability(AbilityKind::Printed(n), source) => format!("trigger {n} of {}", self.show(source)),
            Reference::Ability(AbilityKind::Delayed, source) => format!("delayed trigger of {}", self.show(source)),
            Reference::Copy(original) => format!("copy of {}", self.show(original)),
        }
    }

    pub(crate) fn show_all(&self, references: &[Reference]) -> String {
        let shown: Vec<_> = references.iter().map(|reference| self.show(reference)).collect();
        format!("[{}]", shown.join("; "))
    }
}

impl Binder<'_> {
    pub(super) fn reference(&mut self, written: &syntax::Reference) -> Result<Reference> {
        match written {
            TextOr::Text(text) => self.text_reference(text.trim()),
            TextOr::Fields(pattern) => self.pattern(pattern).map(Reference::Pattern),
        }
    }

    pub(super) fn optional_reference(&mut self, written: Option<&syntax::Reference>) -> Result<Option<Reference>> {
        written.map(|written| self.reference(written)).transpose()
    }

    /// One item of a list, which may stand for several.
    pub(super) fn repeated(&mut self, written: &syntax::Reference) -> Result<std::iter::RepeatN<Reference>> {
        let (count, reference) = match written {
            TextOr::Text(text) => self.counted(text).and_then(|(n, text)| Ok((n, self.text_reference(text)?)))?,
            TextOr::Fields(_) => (1, self.reference(written)?),
        };
        Ok(std::iter::repeat_n(reference, count as usize))
    }

    pub(super) fn references(&mut self, written: &[syntax::Reference]) -> Result<Vec<Reference>> {
        let mut references = Vec::with_capacity(written.len());
        for item in written {
            references.extend(self.repeated(item)?);
        }
        Ok(references)
    }

    fn text_reference(&mut self, text: &str) -> Result<Reference> {
        if let Some(player) = self.find_player(text) {
            return Ok(Reference::Player(player));
        }
        let original = strip_prefix_in_any_case(text, "copy of ");
        let text = original.unwrap_or(text).trim_start();
        Ok(match split_ability(text) {
            Some((AbilityKind::Printed(0), _)) => return Err(Problem::invalid("triggers count from 1").on(text)),
            // Nothing tells a copy of an ability from the original.
            Some((kind, source)) => self.ability_reference(kind, source.trim_start())?,
            None if original.is_some() => Reference::Copy(Box::new(self.card_reference(text)?)),
            None => self.card_reference(text)?,
        })
    }

    fn ability_reference(&mut self, kind: AbilityKind, text: &str) -> Result<Reference> {
        if matches!(kind, AbilityKind::Printed(_) | AbilityKind::Delayed) {
            self.need(Capability::TriggerKinds);
        }
        let joint = text.to_ascii_lowercase().find(CAUSED_BY).filter(|_| !self.is_defined(text));
        let source = text[..joint.unwrap_or(text.len())].trim_end();
        let is_the_game = source.eq_ignore_ascii_case(THE_GAME) && self.own_card(source).is_none();
        let source = if is_the_game { Reference::Game } else { self.card_reference(source)? };
        let ability = Reference::Ability(kind, Box::new(source));
        let Some(joint) = joint else { return Ok(ability) };
        if kind == AbilityKind::Activated {
            return Err(Problem::invalid("only a trigger has a cause").on(CAUSED_BY.trim()));
        }
        self.need(Capability::Causes);
        let cause = text[joint + CAUSED_BY.len()..].trim_start();
        let by = match self.find_player(cause) {
            Some(player) => Reference::Player(player),
            None => self.card_reference(cause)?,
        };
        Ok(Reference::Caused { trigger: Box::new(ability), by: Box::new(by) })
    }

    /// Whether the scenario gives this text to a card or a label, in which case no part of it means anything else.
    fn is_defined(&self, text: &str) -> bool {
        self.own_card(text).is_some() || text.strip_prefix('@').is_some_and(|label| self.label(label).is_ok())
    }

    /// Each commander that is named, with its damage.
    pub(super) fn commander_damage(&mut self, written: &syntax::Amounts) -> Result<Vec<(Reference, u32)>> {
        let tally = |(text, damage): &(String, u32)| {
            self.need(Capability::Commanders);
            if self.find_player(text).is_some() {
                return Err(Problem::invalid("commander damage goes by the commander, and not by its player").on(text));
            }
            Ok((self.card_reference(text.trim())?, *damage))
        };
        written.0.iter().map(tally).collect()
    }

    fn card_reference(&mut self, text: &str) -> Result<Reference> {
        if let Some(label) = text.strip_prefix('@') {
            return self.label(label).map(Reference::Label);
        }
        let numbered = text.rsplit_once('#').and_then(|(name, place)| Some((name.trim_end(), place.parse().ok()?)));
        match numbered.filter(|_| !self.is_defined(text) && !self.cards.knows(text)) {
            Some((_, 0)) => Err(Problem::invalid("objects of one name count from 1").on(text)),
            Some((name, place)) => {
                self.need(Capability::Introspection);
                Ok(Reference::Nth(self.whole_name(name)?, place))
            }
            None => self.whole_name(text).map(Reference::Name),
        }
    }

    /// The name of a face or token or, if that is what is written, the whole name of a card with several faces.
    fn whole_name(&mut self, text: &str) -> Result<Name> {
        let name = self.name(text)?;
        let whole = || match self.own_card(text) {
            Some((own, _)) => Some(own.name()),
            None => self.cards.identify(text).ok().map(|identity| identity.card),
        };
        Ok(text.contains('/').then(whole).flatten().map_or(name, Name::from))
    }
}

fn split_ability(text: &str) -> Option<(AbilityKind, &str)> {
    let after = |prefix| strip_prefix_in_any_case(text, prefix);
    let plain = [
        ("ability of ", AbilityKind::Activated),
        ("trigger of ", AbilityKind::Triggered),
        ("delayed trigger of ", AbilityKind::Delayed),
    ];
    plain.into_iter().find_map(|(prefix, kind)| Some((kind, after(prefix)?))).or_else(|| {
        let (number, rest) = after("trigger ")?.split_once(' ')?;
        Some((AbilityKind::Printed(number.parse().ok()?), strip_prefix_in_any_case(rest, "of ")?))
    })
}
