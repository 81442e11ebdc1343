//! What has happened in a game, as plain data.

use serde::{Deserialize, Serialize};

use super::{
    Alteration, Chosen, Defeat, Entity, Fizzle, Gloss, Named, ObjectView, Outcome, PlayerId, Secrecy, StackKind,
    Transition, Way,
};
use crate::Daytime;
use crate::vocabulary::{Counter, Keyword, Mana, Step, Zone};

/// How much a game writes in its journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Journal {
    /// Nothing, which is fastest.
    #[default]
    Off,
    /// Every event.
    Events,
    /// Every event, with the state of the object that it is about.
    Detailed,
}

/// An entry of the journal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Noted {
    /// What happened.
    pub event: Event,
    /// With [`Journal::Detailed`], the event's object, source or damaged permanent as it was then: as it arrived if it
    /// entered the battlefield, and as it was just before if it made any other move.
    pub object: Option<Box<ObjectView>>,
}

/// Something that happened, and the card behind it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// What happened.
    pub kind: EventKind,
    /// The source of the spell, ability or cost that made it happen. The game's own rules have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<Named>,
    /// What of it is not for every player.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub secrecy: Secrecy,
    /// What a reader needs besides.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gloss: Option<Box<Gloss>>,
}

/// A party to an event, with its name at the time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Subject {
    /// A player.
    Player(PlayerId),
    /// An object.
    Object(Named),
    /// An ability on the stack, by its source.
    Ability(Option<Named>),
}

/// The choices that were announced for a spell or activated ability (601.2b).
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Announced {
    /// Its modes, from 0, if it is modal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub modes: Vec<u8>,
    /// The value of X, if it has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub x: Option<u32>,
}

impl Announced {
    fn is_empty(&self) -> bool {
        self.modes.is_empty() && self.x.is_none()
    }
}

/// The kinds of event. Later releases add kinds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum EventKind {
    /// The player's turn begins.
    Turn { number: u32, player: PlayerId },
    /// A step or main phase begins.
    Step { step: Step },
    /// The player takes a mulligan.
    Mulligan { player: PlayerId },
    /// The player has finished casting a spell from a zone.
    Cast {
        player: PlayerId,
        object: Named,
        from: Zone,
        with: Vec<Way>,
        targets: Vec<Subject>,
        #[serde(default, skip_serializing_if = "Announced::is_empty")]
        announced: Announced,
    },
    /// The player has finished activating an ability that is not a mana ability.
    Activated {
        player: PlayerId,
        source: Named,
        keyword: Option<Keyword>,
        targets: Vec<Subject>,
        #[serde(default, skip_serializing_if = "Announced::is_empty")]
        announced: Announced,
    },
    /// An ability triggers, for the player who controls it. Triggered mana abilities are included.
    Triggered { player: PlayerId, source: Option<Named>, kind: StackKind, keyword: Option<Keyword> },
    /// A trigger goes on the stack with these targets, or a spell or ability gets new ones.
    Targeted { what: Subject, targets: Vec<Subject> },
    /// A spell or ability begins to resolve.
    Resolved { what: Subject },
    /// A spell or ability does nothing, and leaves the stack.
    Fizzled { what: Subject, why: Fizzle },
    /// A spell or ability is countered. A spell's `Moved` follows.
    Countered { what: Subject },
    /// The player puts a copy of a spell or ability on the stack, or copies a card.
    Copied { player: PlayerId, what: Subject },
    /// The player plays a land. Its `Moved` follows.
    PlayedLand { player: PlayerId, object: Named },
    /// An object changes zones, other than by being drawn or cast. It is named as it arrives if it enters the
    /// battlefield, and as it was otherwise. The player is its controller there, or its owner. A new token or melded
    /// permanent comes from no zone. A melded permanent that leaves is one event.
    Moved {
        object: Named,
        player: PlayerId,
        from: Option<Zone>,
        to: Zone,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        tapped: bool,
    },
    /// The player draws a card.
    Drew { player: PlayerId, object: Named },
    /// The player discards a card. Its `Moved` follows.
    Discarded { player: PlayerId, object: Named },
    /// The player sacrifices a permanent. Its `Moved` follows.
    Sacrificed { player: PlayerId, object: Named },
    /// A permanent is destroyed. Its `Moved` follows.
    Destroyed { object: Named },
    /// The player reveals a card to all.
    Revealed { player: PlayerId, object: Named },
    /// The player looks at a hidden card.
    Looked { player: PlayerId, object: Named },
    /// The player puts a card of their library somewhere else in it, with this many cards above it.
    Arranged { player: PlayerId, object: Named, depth: u32 },
    /// The player's library is shuffled.
    Shuffled { player: PlayerId },
    /// A permanent becomes tapped.
    Tapped { object: Named },
    /// A permanent becomes untapped.
    Untapped { object: Named },
    /// The player adds mana.
    AddedMana { player: PlayerId, mana: Mana },
    /// The player spends mana.
    SpentMana { player: PlayerId, mana: Mana },
    /// The source deals damage. A player's `LostLife` follows.
    Damage { source: Named, to: Subject, amount: u32, combat: bool },
    /// Damage is prevented.
    Prevented { to: Subject, amount: u32 },
    /// A replacement effect of the event's cause applies to what was about to happen to the subject.
    Replaced { subject: Subject },
    /// The player gains life, and now has the total.
    GainedLife { player: PlayerId, amount: u32, total: i32 },
    /// The player loses or pays life, and now has the total.
    LostLife { player: PlayerId, amount: u32, total: i32 },
    /// Counters are put on or, if the change is negative, removed.
    Counters { on: Subject, counter: Counter, change: i32 },
    /// An object becomes attached, or unattached.
    Attached { object: Named, to: Option<Subject> },
    /// A creature is declared as an attacker.
    Attacked { object: Named, defender: Subject },
    /// A creature is declared as a blocker.
    Blocked { object: Named, attacker: Named },
    /// A permanent comes under the player's control.
    ControlChanged { object: Named, player: PlayerId },
    /// A continuous effect of the event's cause begins to apply to these objects. A change to the rules lists none.
    EffectBegan { objects: Vec<Named> },
    /// A delayed triggered ability of the event's cause is created for the player (603.7).
    Delayed { player: PlayerId },
    /// The characteristics of an object in a public zone have changed since they were last told, by whatever cause. It
    /// is named as it was. Like a gloss, this is for people.
    Altered { object: Named, how: Alteration },
    /// The same, where they are now just as printed.
    Restored { object: Named },
    /// Something else about a permanent or player changes.
    Changed { subject: Subject, how: Transition },
    /// It becomes day or night.
    Daytime { daytime: Daytime },
    /// The player names a color, type, card, player or number.
    Chose { player: PlayerId, what: Chosen },
    /// The player flips a coin.
    Flipped { player: PlayerId, won: bool },
    /// The player rolls a die.
    Rolled { player: PlayerId, sides: u32, result: u32 },
    /// The player loses the game.
    Lost { player: PlayerId, why: Defeat },
    /// The game ends.
    GameOver { outcome: Outcome },
}

impl Subject {
    /// The player or object. An ability has no identity here.
    pub fn entity(&self) -> Option<Entity> {
        match self {
            Self::Player(player) => Some(Entity::Player(*player)),
            Self::Object(Named(id, _)) => Some(Entity::Object(*id)),
            Self::Ability(_) => None,
        }
    }
}
