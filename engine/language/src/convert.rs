//! Negating, and making a larger piece of the language from a smaller one.

use std::ops::Not;

use crate::{AbilityKind, Activated, CastingCost, Condition, Continuous, Face, Filter, Static, Token, Triggered};

impl Not for Filter {
    type Output = Self;
    fn not(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }
}

impl Not for Condition {
    type Output = Self;
    fn not(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }
}

impl From<Continuous> for Static {
    fn from(effect: Continuous) -> Self {
        Self { effect, ..Self::default() }
    }
}

impl From<Continuous> for AbilityKind {
    fn from(effect: Continuous) -> Self {
        Static::from(effect).into()
    }
}

impl From<Static> for AbilityKind {
    fn from(ability: Static) -> Self {
        Self::Static(Box::new(ability))
    }
}

impl From<Triggered> for AbilityKind {
    fn from(ability: Triggered) -> Self {
        Self::Triggered(Box::new(ability))
    }
}

impl From<Activated> for AbilityKind {
    fn from(ability: Activated) -> Self {
        Self::Activated(Box::new(ability))
    }
}

impl From<CastingCost> for AbilityKind {
    fn from(cost: CastingCost) -> Self {
        Self::Casting(Box::new(cost))
    }
}

impl Token {
    /// One that a rule describes, and not the text.
    pub fn by_rule(face: Face) -> Self {
        Self { implied_color: !face.colors.is_empty(), face, ..Self::default() }
    }
}
