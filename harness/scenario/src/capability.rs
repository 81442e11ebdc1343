//! What an engine need not be able to do. A scenario that needs more than its engine can is unsupported.

/// One thing that an engine may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Capability {
    /// It can [save](crate::Engine::save) a game and go back to it.
    RollingBack,
    /// It reports every event. If not, it still reports those by which a script keeps its place: `Turn`, `Step`, `Cast`,
    /// `Activated`, `PlayedLand`, `Attacked` and `Blocked`.
    Events,
    /// The reason in a refusal is the true one.
    Reasons,
    /// It plays cards and tokens that are given as text.
    MadeUpCards,
    /// Its objects say who may look at them.
    Sight,
    /// It can tell whether an object has any ability.
    Abilities,
    /// It sets up and shows the designations and levels of permanents.
    Designations,
    /// It sets up and shows commander damage and tax, and which cards are commanders.
    Commanders,
    /// It can tell what event a trigger came from.
    Causes,
    /// It keeps cards outside the game.
    Sideboards,
    /// It plays Two-Headed Giant.
    Teams,
}

impl Capability {
    /// What follows "an engine that can".
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::RollingBack => "roll a game back",
            Self::Events => "report events",
            Self::Reasons => "say why it refuses",
            Self::MadeUpCards => "play made-up cards",
            Self::Sight => "tell who may look at a card",
            Self::Abilities => "tell whether an object has abilities",
            Self::Designations => "set up and show designations and levels",
            Self::Commanders => "set up and show commander damage and tax",
            Self::Causes => "tell what caused a trigger",
            Self::Sideboards => "keep cards outside the game",
            Self::Teams => "play Two-Headed Giant",
        }
    }
}

/// What an engine can do beyond the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities(u32);

impl Capabilities {
    /// Everything, including whatever is added later. Any engine but ours builds on [`Capabilities::NONE`].
    pub const ALL: Self = Self(u32::MAX);

    /// The least.
    pub const NONE: Self = Self(0);

    /// These, and one more.
    #[must_use]
    pub const fn with(self, capability: Capability) -> Self {
        Self(self.0 | 1 << capability as u32)
    }

    /// These, but for one.
    #[must_use]
    pub const fn without(self, capability: Capability) -> Self {
        Self(self.0 & !(1 << capability as u32))
    }

    /// Whether one is among them.
    pub const fn has(self, capability: Capability) -> bool {
        self.0 & 1 << capability as u32 != 0
    }
}
