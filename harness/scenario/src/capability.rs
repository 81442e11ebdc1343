//! What an engine need not be able to do. A scenario that needs more than its engine can is unsupported.

macro_rules! capabilities {
    ($($(#[$meta:meta])* $variant:ident = $name:literal, $words:literal;)*) => {
        /// One thing that an engine may lack.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Capability { $($(#[$meta])* $variant,)* }

        impl Capability {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// What the protocol for other engines calls it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// The one with this [name](Self::name).
            pub fn parse(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|capability| capability.name() == name)
            }

            /// What follows "an engine that can".
            pub(crate) fn words(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }
    };
}

capabilities! {
    /// It can [save](crate::Engine::save) a game and go back to it.
    RollingBack = "rolling-back", "roll a game back";
    /// It reports every event. If not, it still reports `Turn` and `Step`, by which a script keeps its place.
    Events = "events", "report events";
    /// The reason in a refusal is the true one.
    Reasons = "reasons", "say why it refuses";
    /// It plays cards and tokens that are given as text.
    MadeUpCards = "made-up-cards", "play made-up cards";
    /// Its objects say who may look at them.
    Sight = "sight", "tell who may look at a card";
    /// It can tell whether an object has any ability.
    Abilities = "abilities", "tell whether an object has abilities";
    /// It sets up and shows the designations and levels of permanents.
    Designations = "designations", "set up and show designations and levels";
    /// It sets up and shows commander damage and tax, which cards are commanders, and color identity.
    Commanders = "commanders", "set up and show commander damage and tax";
    /// It can tell what event a trigger came from.
    Causes = "causes", "tell what caused a trigger";
    /// It keeps cards outside the game.
    Sideboards = "sideboards", "keep cards outside the game";
    /// It plays Two-Headed Giant.
    Teams = "teams", "play Two-Headed Giant";
    /// It asks how coins, dice, random picks and shuffles come out.
    Chance = "chance", "let a script decide chance";
    /// It asks what to pay mana with, and keeps to the answer.
    Payments = "payments", "pay with the sources that a script names";
    /// It says which of its source's triggers a trigger is, and whether it is a delayed one.
    TriggerKinds = "trigger-kinds", "tell a source's triggers apart";
    /// It sets up and shows the monarch, the initiative, the city's blessing, speed, dungeons and who controls a player.
    Standings = "standings", "set up and show a player's designations, speed and dungeons";
    /// It tells which things are alike, which actions are legal, and which objects have ceased to exist.
    Introspection = "introspection", "tell which objects have ceased to exist";
    /// It asks the reference engine's questions in the same order, forced ones included, and reports plays and
    /// declarations as events. Scripts are then strict.
    SameQuestions = "same-questions", "ask the questions that scripts are written for";
}

/// What an engine can do beyond the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities(u32);

impl Capabilities {
    /// Everything, including whatever is added later. Any engine but ours builds on [`Capabilities::NONE`].
    pub const ALL: Self = Self(u32::MAX);

    /// The least.
    pub const NONE: Self = Self(0);

    /// Each of them.
    pub fn iter(self) -> impl Iterator<Item = Capability> {
        Capability::ALL.iter().copied().filter(move |capability| self.has(*capability))
    }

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
