//! The hows and whys of events. Each prints as a phrase and is stored as that, so a phrase is never reworded.

use std::fmt;

use super::Name;
use crate::vocabulary::{Color, Subtype, Type, Word, stored_as_text, words};

words! {
    /// Why a spell or ability does nothing.
    #[non_exhaustive]
    pub enum Fizzle: "reason not to resolve" {
        NoLegalTarget = "it has no legal target",
        ConditionFails = "its condition no longer holds",
    }
}

words! {
    /// Why a player loses the game (104.3).
    #[non_exhaustive]
    pub enum Defeat: "reason to lose" {
        Concession = "concedes",
        NoLife = "has no life left",
        EmptyLibrary = "drew from an empty library",
        Poison = "has ten poison counters",
        CommanderDamage = "has taken 21 combat damage from one commander",
        Effect = "loses to an effect",
        AnotherWins = "has been beaten by an effect",
        TeamPoison = "is on a team with too many poison counters",
        Teammate = "has a teammate who has lost",
    }
}

/// Declares [`Transition`] from the variants that have no fields.
macro_rules! transitions {
    ($($variant:ident = $text:literal,)*) => {
        /// A change to a permanent or player that has no kind of event of its own.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Transition {
            $(#[doc = $text] $variant,)*
            /// ventures into a room
            VenturesInto {
                /// The room.
                room: Name,
                /// The dungeon that it is in.
                dungeon: Name,
            },
            /// completes this dungeon
            Completes(Name),
        }

        impl fmt::Display for Transition {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => f.write_str($text),)*
                    Self::VenturesInto { room, dungeon } => write!(f, "ventures into {room}, in {dungeon}"),
                    Self::Completes(dungeon) => write!(f, "completes {dungeon}"),
                }
            }
        }

        impl Transition {
            fn parse(text: &str) -> Option<Self> {
                match text {
                    $($text => Some(Self::$variant),)*
                    _ => Self::parse_venture(text),
                }
            }
        }
    };
}

transitions! {
    // Of a permanent.
    Transforms = "transforms",
    Flips = "flips",
    TurnsFaceUp = "turns face up",
    TurnsFaceDown = "turns face down",
    PhasesOut = "phases out",
    PhasesIn = "phases in",
    LeavesCombat = "leaves combat",
    GetsRegenerationShield = "gets a regeneration shield",
    Regenerates = "regenerates",
    GainsLevel = "gains a level",
    BecomesMonstrous = "becomes monstrous",
    BecomesRenowned = "becomes renowned",
    BecomesSolved = "becomes solved",
    BecomesSaddled = "becomes saddled",
    BecomesPaired = "becomes paired",
    BecomesGoaded = "becomes goaded",
    BecomesPlotted = "becomes plotted",
    BecomesForetold = "becomes foretold",
    BecomesRingBearer = "becomes a Ring-bearer",
    BecomesSuspected = "becomes suspected",
    StopsBeingSuspected = "is no longer suspected",
    BecomesHarnessed = "becomes harnessed",
    BecomesPrepared = "becomes prepared",
    BecomesUnprepared = "becomes unprepared",
    HasLeftDoorUnlocked = "has its left door unlocked",
    HasRightDoorUnlocked = "has its right door unlocked",
    HasLeftDoorLocked = "has its left door locked",
    HasRightDoorLocked = "has its right door locked",
    HasCardEncoded = "has a card encoded on it",
    BecomesHaunted = "becomes haunted",
    JoinsBand = "joins a band",
    Mutates = "mutates",
    // Of a card outside the game.
    BecomesCompanion = "is revealed as a companion",
    // Of a player.
    GetsEmblem = "gets an emblem",
    GetsCitysBlessing = "gets the city's blessing",
    BecomesMonarch = "becomes the monarch",
    TakesInitiative = "takes the initiative",
    GainsSpeed = "gains speed",
    IsTempted = "is tempted by the Ring",
    GetsExtraTurn = "will take an extra turn",
    WillSkipTurn = "will skip a turn",
    SkipsTurn = "skips a turn",
    GetsExtraCombat = "gets an extra combat phase",
    GetsExtraBeginning = "gets an extra beginning phase",
    GetsExtraStep = "gets an extra step",
    HasTurnEnded = "has their turn ended",
    HasCombatEnded = "has their combat phase ended",
    IsControlled = "is controlled by another player",
    RestartsGame = "restarts the game",
    FlipsHeads = "flips a coin, which comes up heads",
    FlipsTails = "flips a coin, which comes up tails",
}

impl Transition {
    fn parse_venture(text: &str) -> Option<Self> {
        if let Some(dungeon) = text.strip_prefix("completes ") {
            return Some(Self::Completes(dungeon.to_owned().into()));
        }
        let (room, dungeon) = text.strip_prefix("ventures into ")?.rsplit_once(", in ")?;
        Some(Self::VenturesInto { room: room.to_owned().into(), dungeon: dungeon.to_owned().into() })
    }
}

stored_as_text!(Transition, "known change", Transition::parse);

/// What a player has named. Only its words are stored, so two are equal if they print alike.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Chosen {
    /// A color.
    Color(Color),
    /// A card type.
    Type(Type),
    /// A subtype.
    Subtype(Subtype),
    /// A card's name.
    Card(Name),
    /// A player, by name.
    Player(Name),
    /// A number.
    Number(u32),
    /// A word that the card offers, as for a vote or an anchor word.
    Word(Name),
    /// 612: an old color word, and the one that replaces it.
    ColorChange(Color, Color),
    /// 612: an old basic land type or creature type, and the one that replaces it.
    LandTypeChange(Subtype, Subtype),
    /// Any of those as it is read back. The words cannot tell the card Forest from the land type.
    Stored(Name),
}

impl fmt::Display for Chosen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Color(color) => f.write_str(color.name()),
            Self::Type(kind) => f.write_str(kind.name()),
            Self::Subtype(subtype) => f.write_str(subtype.name()),
            Self::Card(words) | Self::Player(words) | Self::Word(words) | Self::Stored(words) => f.write_str(words),
            Self::Number(number) => write!(f, "{number}"),
            Self::ColorChange(old, new) => write!(f, "{new} for {old}"),
            Self::LandTypeChange(old, new) => write!(f, "{new} for {old}"),
        }
    }
}

impl PartialEq for Chosen {
    fn eq(&self, other: &Self) -> bool {
        let words = [self, other].map(Self::to_string);
        words[0] == words[1]
    }
}

impl Eq for Chosen {}

stored_as_text!(Chosen, "choice", |text: &str| Some(Chosen::Stored(text.to_owned().into())));

#[cfg(test)]
mod tests {
    use super::Transition;

    #[test]
    fn a_transition_is_read_back_from_its_phrase() {
        let venture = Transition::VenturesInto { room: "Twisty, Dark Cave".into(), dungeon: "Molehill".into() };
        for transition in [Transition::PhasesOut, Transition::Completes("Molehill".into()), venture] {
            assert_eq!(Transition::parse(&transition.to_string()), Some(transition));
        }
        assert_eq!(Transition::parse("ventures into the unknown"), None);
    }
}
