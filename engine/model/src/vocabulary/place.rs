//! Where an object is (400) and where the turn is (500).

use serde::{Deserialize, Serialize};

use super::{Set, word_list};
use crate::PlayerId;

word_list! {
    /// A zone, or the place of a sideboard, which is none (400.11).
    #[derive(Default, Serialize, Deserialize)]
    pub enum Zone: "zone" {
        Library = "library",
        Hand = "hand",
        #[default]
        Battlefield = "battlefield",
        Graveyard = "graveyard",
        Stack = "stack",
        Exile = "exile",
        Command = "command zone",
Outside = "outside the game",
    }
}

#[doc(hidden)]
pub type Zones = Set<Zone, 1>;

impl Zones {
    #[doc(hidden)]
    pub const ALL: Self = Self::span(0, Zone::Outside as usize);
    #[doc(hidden)]
    pub const BATTLEFIELD: Self = Self::EMPTY.with_index(Zone::Battlefield as usize);
}

impl Zone {
    /// 400.2: whether its cards are hidden.
    pub fn is_hidden(self) -> bool {
        matches!(self, Self::Library | Self::Hand | Self::Outside)
    }
}

word_list! {
    /// Who plays with whom.
    #[derive(Default, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Variant: "variant" {
        #[default]
        FreeForAll = "free-for-all",
        TwoHeadedGiant = "two-headed-giant",
    }
}

impl Variant {
    /// Whether two players are teammates or the same, at a table with so many seats.
    #[inline]
    pub fn same_team(self, seats: usize, one: PlayerId, other: PlayerId) -> bool {
        match self {
            Self::FreeForAll => one == other,
            Self::TwoHeadedGiant => (one.index() < seats / 2) == (other.index() < seats / 2),
        }
    }
}

word_list! {
    /// Day or night (731).
    #[derive(Serialize, Deserialize)]
    pub enum Daytime: "time of day" {
        Day = "day",
        Night = "night",
    }
}

word_list! {
    /// A step of the turn, or a main phase.
    #[derive(Default, Serialize, Deserialize)]
    #[non_exhaustive]
    pub enum Step: "step" {
        Untap = "untap step",
        Upkeep = "upkeep",
        Draw = "draw step",
        #[default]
        Main1 = "first main phase",
        BeginCombat = "beginning of combat",
        DeclareAttackers = "declare attackers step",
        DeclareBlockers = "declare blockers step",
        ///
        /// The combat damage step for first strike and double strike.
        FirstStrikeDamage = "first-strike damage step",
        CombatDamage = "combat damage step",
        EndCombat = "end of combat",
        ///
        /// Any later main phase.
        Main2 = "second main phase",
        End = "end step",
        Cleanup = "cleanup step",
    }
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
