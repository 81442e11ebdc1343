//! The printed abilities that use the stack, so that a sweep can report those that never did.

use crate::{Ability, AbilityKind, Body, Card, Words};

/// An activated or triggered ability of a card, of a kind that uses the stack.
#[derive(Clone, Copy, Debug)]
pub struct PrintedAbility {
    card: Card,
    number: usize,
    ability: &'static Ability,
    #[doc(hidden)]
    pub body: &'static Body,
}

impl PrintedAbility {
    /// The card that has it.
    pub fn card(self) -> Card {
        self.card
    }

    /// Its place in [`Card::stack_abilities`].
    pub fn number(self) -> usize {
        self.number
    }

    /// A few words that tell it from the card's others. They are for people, and may change.
    pub fn summary(self) -> String {
        let kind = if matches!(self.ability.kind, AbilityKind::Activated(_)) { "activated" } else { "triggered" };
        let modes: Vec<String> = self.body.modes.iter().map(|mode| mode.words()).collect();
        match self.ability.keyword.map_or_else(|| modes.join(" or "), |keyword| keyword.to_string()) {
            words if words.is_empty() => kind.into(),
            words => format!("{kind}: {words}"),
        }
    }
}

impl Card {
    /// The abilities of all its faces that use the stack, in printed order. Mana abilities do not.
    pub fn stack_abilities(self) -> impl Iterator<Item = PrintedAbility> + Clone {
        let bodies =
            self.0.printed_faces().iter().flat_map(|face| &face.abilities).filter_map(|ability| match &ability.kind {
                AbilityKind::Activated(it) if !it.is_mana() => Some((ability, &it.body)),
                AbilityKind::Triggered(it) if !it.is_mana() && !it.at_once => Some((ability, &it.body)),
                _ => None,
            });
        bodies.enumerate().map(move |(number, (ability, body))| PrintedAbility { card: self, number, ability, body })
    }
}
