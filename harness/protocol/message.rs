//! The lines of the protocol. Each [`Request`] gets exactly one in reply.

use judgecall_engine::{
    AbilityId, Action, Answer, Daytime, Entity, EventKind, Name, Named, ObjectId, ObjectView, Outcome, PlayerId,
    PlayerView, Question, Reason, StackView, Step, Type, Zone,
};
use serde::{Deserialize, Serialize};

use crate::scenario::{CardSource, Outline, Position};

pub(super) const PROTOCOL: u32 = 1;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Request {
    /// Gets a [`Greeting`].
    Hello {
        protocol: u32,
        words: Words,
    },

    // These get a `Progress`.
    SetUp {
        position: Box<Position>,
        detailed: bool,
    },
    Start {},
    Act {
        player: PlayerId,
        action: Action,
    },
    Answer {
        answer: Answer,
    },
    Stop {},

    /// Gets a [`Table`].
    Table {},

    // These get a `Value`.
    Abilities {
        object: ObjectId,
    },
    HasAbilities {
        object: ObjectId,
    },
    Causes {
        ability: AbilityId,
    },
    CommanderTax {
        object: ObjectId,
    },
    CommanderDamage {
        player: PlayerId,
        object: ObjectId,
    },
    Alike {
        one: Entity,
        other: Entity,
    },
    Legal {
        player: PlayerId,
        action: Action,
    },
    Forbidden {
        player: PlayerId,
        action: Action,
    },

    // These get a `Done`.
    Save {},
    Restore {},
    Forget {},
}

/// The words that a table may use.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Words {
    pub types: Vec<Name>,
    pub subtypes: Vec<Name>,
    pub keywords: Vec<Name>,
    pub counters: Vec<Name>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Greeting {
    pub protocol: u32,
    pub name: String,
    #[serde(default)]
    pub version: String,
    #[serde(default)]
    pub capabilities: Vec<String>,
}

/// What an engine calls itself.
#[derive(Serialize)]
pub(crate) struct Maker {
    pub name: String,
    pub version: String,
}

/// How far the game has got: to a question, to a priority or its end, or to one of the halts.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Progress {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub now: Option<Now>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub question: Option<Question>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub halt: Option<Halt>,
    /// What the engine made of the last answer, if that is something else.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub took: Option<Answer>,
    /// How many of the call's latest events are taken back, before these are added.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub undone: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<Happening>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Halt {
    /// Of the action or answer that was sent last.
    Refused(Objection),
    /// Of the action as a whole, whatever has been answered since.
    Cancelled(Objection),
    Impossible {
        object: Option<ObjectId>,
        message: String,
    },
    Unsupported(String),
    Undecided(String),
    Failed(String),
    Stopped,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Objection {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    pub message: String,
}

/// As much of the game as it takes to pass priority.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Now {
    pub turn: u32,
    pub active: PlayerId,
    pub step: Step,
    pub priority: Option<PlayerId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub daytime: Option<Daytime>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<StackView>,
    /// The abilities that the question speaks of, and that are not on the stack.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub waiting: Vec<StackView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counts: Option<Counts>,
}

/// As in a `Moment`.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Counts {
    pub steps: u32,
    pub resolutions: u32,
}

/// An event, without what only a player or a reader needs.
#[derive(Serialize, Deserialize)]
pub(super) struct Happening {
    pub kind: EventKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Named>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Box<ObjectView>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Table {
    pub players: Vec<PlayerView>,
    /// Those in libraries too, but for [`plain_filler`].
    pub objects: Vec<ObjectView>,
    /// The objects that are in no zone, by their last names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gone: Vec<Named>,
    /// The card or token that an object is, where the position does not tell.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<(ObjectId, Outline)>,
}

/// A card of filler in a library, as it is unless a table lists it.
pub(super) fn plain_filler(id: ObjectId, owner: PlayerId) -> ObjectView {
    ObjectView {
        id,
        name: CardSource::FILLER.into(),
        zone: Zone::Library,
        owner,
        controller: owner,
        types: [Type::Basic, Type::Land].into_iter().collect(),
        seen_by: Some(Vec::new()),
        ..ObjectView::default()
    }
}

/// `null` says that the engine cannot tell.
#[derive(Serialize, Deserialize)]
pub(super) struct Value<T> {
    pub value: Option<T>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Done {}
