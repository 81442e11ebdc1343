//! The questions that a game asks, and why it may stop.

use serde::{Deserialize, Serialize};

use super::{Action, Answer, Description, Entity, Name, ObjectId, PlayerId, Refusal};
use crate::limits::{self, Limit};
use crate::vocabulary::{Color, Mana, ManaCost, Subtype, Type, Types};

/// Why a call into the game did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// An action or answer was illegal. If it belonged to an action given to `Game::act`, and came before anything
    /// began to resolve, the game is as it was.
    #[error("{0}")]
    Refused(Refusal),
    /// The decider chose to stop. It keeps its own record of why.
    #[error("the game was stopped before it finished")]
    Stopped,
    /// The step budget or a size limit ran out.
    #[error("the game could not go on: {0}")]
    Exhausted(Exhaustion),
    /// A search ran out before it could tell what the rules allow. That is no refusal: the move may well be legal.
    #[error("the engine could not decide: {0}")]
    Undecided(#[from] Limit),
    /// The game has ended.
    #[error("the game is over")]
    Over,
}

/// What a game has run out of.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Exhaustion {
    /// [`limits::STEP_BUDGET`], with an empty stack.
    #[error("one step took more than {} events", limits::STEP_BUDGET)]
    Step,
    /// The same, with a spell or ability of this source on top of the stack.
    #[error("{}, most recently for {}", Self::Step, .0)]
    StepFor(Name),
    /// [`limits::NESTING`].
    #[error("replacement effects nest more than {} deep", limits::NESTING)]
    Nesting,
    /// [`limits::OBJECTS`].
    #[error("there would be more than {} objects", limits::OBJECTS)]
    Objects,
    /// A limit or check of the caller's own, in its words.
    #[error("{0}")]
    Other(String),
}

impl<Words: AsRef<str>> From<Words> for Exhaustion {
    fn from(words: Words) -> Self {
        Self::Other(words.as_ref().to_owned())
    }
}

/// A decision that the game needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// Whose decision it is. While another player controls them, that one answers for them.
    pub player: PlayerId,
    /// The spell, ability or object that the question comes from or concerns.
    pub about: Option<Entity>,
    /// What is asked.
    pub ask: Ask,
    /// The only legal answer, if there is only one when indistinguishable objects count as one.
    pub forced: Option<Answer>,
}

/// What is asked, with the options. Each variant names the [`Answer`] that it takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Ask {
    /// `Act`: what to do with priority. Passing is listed first. Mana abilities and conceding are legal but not listed.
    Priority(Vec<Action>),
    /// `Act` or `YesNo(false)`: whether to play one of the cards that a resolving effect offers.
    Offer {
        /// The cards on offer, playable or not.
        cards: Vec<ObjectId>,
        /// The legal ways to play them.
        actions: Vec<Action>,
    },
    /// `YesNo`: whether to take a mulligan.
    Mulligan,
    /// `YesNo`: whether to do something optional.
    May(Description),
    /// `YesNo`: whether to pay an optional cost. If it includes mana, [`Ask::Pay`] follows a yes.
    MayPay(Description),
    /// `Targets`: all the targets of a spell or ability.
    Targets(Vec<TargetGroup>),
    /// `Modes`: modes, or one of several options.
    Modes {
        /// The fewest.
        min: u8,
        /// The most.
        max: u8,
        /// Whether one may be chosen more than once.
        repeat: bool,
        /// Those that can be chosen, each with its number.
        options: Vec<(u8, Description)>,
    },
    /// `Entities`: some of the options. A further limit, such as total power, may rule out some combinations.
    Choose {
        /// What they are chosen for.
        purpose: Purpose,
        /// The fewest.
        min: u32,
        /// The most.
        max: u32,
        /// What can be chosen.
        options: Vec<Entity>,
    },
    /// `Piles`: the objects, split into two piles.
    Piles(Vec<Entity>),
    /// `Name`, or `CardName` for the name of a card.
    Name(NameKind),
    /// `Number`: the value of X (601.2b). One past `max` is refused because it cannot be paid.
    X {
        /// The least.
        min: u32,
        /// The most that can be paid.
        max: u32,
    },
    /// `Number`: any other number.
    Number {
        /// The least.
        min: u32,
        /// The most.
        max: u32,
    },
    /// `Mana`: which mana to add.
    Mana(Vec<Mana>),
    /// `Entities`: all of these cards or triggers, in order, top first.
    Order(Vec<Entity>),
    /// `Divide`: how to divide damage or counters. Those left out get none.
    Divide {
        /// The amount to divide.
        total: u32,
        /// Who can get some.
        among: Vec<Share>,
    },
    /// `Entities` with one entry: the source of the replacement or prevention effect that applies next.
    Apply(Vec<Entity>),
    /// `Attack`: each creature that could attack, and what it could attack.
    Attackers(Vec<(ObjectId, Vec<Entity>)>),
    /// `Block`: each creature that could block, and what it could block.
    Blockers(Vec<(ObjectId, Vec<ObjectId>)>),
    /// `Pay`: what to pay this mana with. `Auto` always finds a way if there is one.
    Pay(ManaCost),
    /// Chance, `YesNo`: whether the player wins a coin flip.
    Flip,
    /// Chance, `Number`: the result of a die with this many sides.
    Roll(u32),
    /// Chance, `Entities`: which of the options are picked at random. If all are, it is their order, top first.
    Random {
        /// How many.
        count: u32,
        /// What they are picked from.
        options: Vec<Entity>,
    },
    /// Chance, `Entities`: the cards that a shuffle leaves on top of the player's library, top first. The seed orders
    /// the rest.
    Shuffle,
}

impl Ask {
    /// Whether chance decides, and not a player.
    pub fn is_chance(&self) -> bool {
        matches!(self, Self::Flip | Self::Roll(_) | Self::Random { .. } | Self::Shuffle)
    }
}

/// The targets for one use of the word "target".
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TargetGroup {
    /// The fewest.
    pub min: u32,
    /// The most.
    pub max: u32,
    /// What can be targeted. The choice for an earlier group may rule some out.
    pub options: Vec<Entity>,
}

/// One of the recipients of a division.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Share {
    /// The recipient.
    pub to: Entity,
    /// The least that it must get.
    pub min: u32,
    /// For a blocker, the damage that is lethal. With trample, each must get this before any goes further.
    pub lethal: Option<u32>,
}

/// What objects are being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Purpose {
    /// To be sacrificed.
    Sacrifice,
    /// To be discarded.
    Discard,
    /// To be found in a search.
    Search,
    /// To be kept under the legend rule.
    Keep,
    /// To go to the bottom of the library, in a scry or after a mulligan.
    Bottom,
    /// To go to the graveyard, as in a surveil.
    Graveyard,
    /// To pay some other cost.
    Cost,
    /// To be enchanted or attacked by something that is entering.
    Entering,
    /// To protect a battle.
    Protector,
    /// To attack in one band. Choosing none ends the declaration of bands.
    Band,
    /// To be spliced onto a spell, in this order.
    Splice,
    /// For whatever else the effect says.
    Effect,
}

/// What is to be named.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum NameKind {
    /// A color.
    Color,
    /// A creature type.
    CreatureType,
    /// A basic land type.
    BasicLandType,
    /// A land type.
    LandType,
    /// A card type.
    CardType,
    /// The name of any card.
    Card,
    /// The name of a card with this type.
    CardOf(Type),
    /// The name of a card without this type.
    CardNotOf(Type),
    /// A player, which is asked with [`Ask::Choose`].
    Player,
    /// An opponent, which is asked with [`Ask::Choose`].
    Opponent,
    /// Any color but this one.
    ColorBut(Color),
    /// Any creature type but this one.
    CreatureTypeBut(Subtype),
    /// A land type that is not basic.
    NonbasicLandType,
    /// The name of a land card that is not basic.
    NonbasicLandCard,
    /// The name of a card with neither of these types.
    CardOfNeither(Type, Type),
}

impl NameKind {
    /// Whether it is the name of a card.
    #[doc(hidden)]
    pub fn is_card(self) -> bool {
        matches!(
            self,
            Self::Card | Self::CardOf(_) | Self::CardNotOf(_) | Self::CardOfNeither(..) | Self::NonbasicLandCard
        )
    }

    /// Whether a card with these types can be named.
    #[doc(hidden)]
    pub fn fits_card(self, types: Types) -> bool {
        match self {
            Self::Card => true,
            Self::CardOf(wanted) => types.contains(wanted),
            Self::CardNotOf(unwanted) => !types.contains(unwanted),
            Self::CardOfNeither(one, other) => !types.contains(one) && !types.contains(other),
            Self::NonbasicLandCard => types.contains(Type::Land) && !types.contains(Type::Basic),
            _ => false,
        }
    }

    /// What is named, with its article.
    #[doc(hidden)]
    pub fn described(self) -> String {
        let lower = |kind: Type| kind.to_string().to_lowercase();
        match self {
            Self::Color => "a color".into(),
            Self::CreatureType => "a creature type".into(),
            Self::BasicLandType => "a basic land type".into(),
            Self::LandType => "a land type".into(),
            Self::CreatureTypeBut(barred) => format!("a creature type other than {barred}"),
            Self::NonbasicLandType => "a nonbasic land type".into(),
            Self::NonbasicLandCard => "the name of any nonbasic land card".into(),
            Self::CardType => "a card type".into(),
            Self::Card => "a card name".into(),
            Self::CardOf(kind) => format!("the name of any {} card", lower(kind)),
            Self::CardNotOf(kind) => format!("the name of any non{} card", lower(kind)),
            Self::CardOfNeither(one, other) => format!("the name of any non{}, non{} card", lower(one), lower(other)),
            Self::Player => "a player".into(),
            Self::Opponent => "an opponent".into(),
            Self::ColorBut(color) => format!("a color other than {color}"),
        }
    }
}
