//! Where an object is (400) and where the turn is (500).

use serde::{Deserialize, Serialize};

use super::{Set, Word};

/// A zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Zone {
    /// A player's library.
    Library,
    /// A player's hand.
    Hand,
    /// The battlefield.
    #[default]
    Battlefield,
    /// A player's graveyard.
    Graveyard,
    /// The stack.
    Stack,
    /// Exile.
    Exile,
    /// The command zone.
    Command,
}

#[doc(hidden)]
pub type Zones = Set<Zone, 1>;

impl Zones {
    #[doc(hidden)]
    pub const ALL: Self = Self::span(0, Zone::COUNT);
    #[doc(hidden)]
    pub const BATTLEFIELD: Self = Self::EMPTY.with_index(Zone::Battlefield as usize);
}

impl Zone {
    /// 400.2: whether its cards are hidden.
    pub fn is_hidden(self) -> bool {
        matches!(self, Self::Library | Self::Hand)
    }
}

impl Word for Zone {
    const WHAT: &'static str = "zone";
    const COUNT: usize = 7;

    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        [Self::Library, Self::Hand, Self::Battlefield, Self::Graveyard, Self::Stack, Self::Exile, Self::Command][index]
    }

    fn name(self) -> &'static str {
        ["library", "hand", "battlefield", "graveyard", "stack", "exile", "command zone"][self as usize]
    }
}

/// Day or night (731).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Daytime {
    /// It is day.
    Day,
    /// It is night.
    Night,
}

impl Word for Daytime {
    const WHAT: &'static str = "time of day";
    const COUNT: usize = 2;

    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        [Self::Day, Self::Night][index]
    }

    fn name(self) -> &'static str {
        ["day", "night"][self as usize]
    }
}

/// A step of the turn, or a main phase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Step {
    /// The untap step.
    Untap,
    /// The upkeep step.
    Upkeep,
    /// The draw step.
    Draw,
    /// The first main phase.
    #[default]
    Main1,
    /// The beginning of combat step.
    BeginCombat,
    /// The declare attackers step.
    DeclareAttackers,
    /// The declare blockers step.
    DeclareBlockers,
    /// The combat damage step for first strike and double strike.
    FirstStrikeDamage,
    /// The regular combat damage step.
    CombatDamage,
    /// The end of combat step.
    EndCombat,
    /// Any later main phase.
    Main2,
    /// The end step.
    End,
    /// The cleanup step.
    Cleanup,
}

impl Step {
    /// Whether it is a main phase.
    pub fn is_main(self) -> bool {
        matches!(self, Self::Main1 | Self::Main2)
    }

    /// Whether it is part of the combat phase.
    pub fn is_combat(self) -> bool {
        (Self::BeginCombat..=Self::EndCombat).contains(&self)
    }
}

impl Word for Step {
    const WHAT: &'static str = "step";
    const COUNT: usize = 13;

    fn index(self) -> usize {
        self as usize
    }

    fn from_index(index: usize) -> Self {
        use Step::*;
        [
            Untap,
            Upkeep,
            Draw,
            Main1,
            BeginCombat,
            DeclareAttackers,
            DeclareBlockers,
            FirstStrikeDamage,
            CombatDamage,
            EndCombat,
            Main2,
            End,
            Cleanup,
        ][index]
    }

    fn name(self) -> &'static str {
        [
            "untap step",
            "upkeep",
            "draw step",
            "first main phase",
            "beginning of combat",
            "declare attackers step",
            "declare blockers step",
            "first-strike damage step",
            "combat damage step",
            "end of combat",
            "second main phase",
            "end step",
            "cleanup step",
        ][self as usize]
    }
}
