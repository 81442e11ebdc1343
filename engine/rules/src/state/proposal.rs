//! Events that are about to happen, and can still be replaced or prevented (614, 615).

use smallvec::SmallVec;

use super::{Arrival, Ref, Thing};
use crate::card::{Card, Characteristics, Key};
use crate::interface::{Defeat, PlayerId};
use crate::language::{On, Position, Production};
use crate::vocabulary::{Counter, Mana, Zone};

/// An event that can be replaced or forbidden.
#[derive(Clone, Debug)]
pub(crate) enum ProposedEvent {
    Move(Move),
    Destroy {
        what: Ref,
        regenerable: bool,
        /// It is no state-based action.
        by_effect: bool,
    },
    Draw(PlayerId),
    Create(Creation),
    Damage {
        source: Ref,
        to: Thing,
        amount: u32,
        combat: bool,
    },
    GainLife {
        player: PlayerId,
        amount: u32,
        source: Option<Ref>,
    },
    LoseLife {
        player: PlayerId,
        amount: u32,
    },
    PutCounters {
        on: Thing,
        kind: Counter,
        amount: u32,
        by: PlayerId,
    },
    RemoveCounters {
        on: Thing,
        kind: Counter,
        amount: u32,
    },
    /// With the player whom an instruction has tap it, if one does.
    Tap(Ref, Option<PlayerId>),
    Untap(Ref),
    /// 701.24c, 701.24d: it happens whatever becomes of the cards that were to be shuffled in.
    Shuffle(Shuffle),
    AddMana {
        player: PlayerId,
        mana: Mana,
        production: Option<&'static Production>,
        tapped: Option<Ref>,
    },
    LoseGame {
        player: PlayerId,
        why: Defeat,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub what: Ref,
    pub to: Zone,
    pub how: How,
    /// The player who does it.
    pub by: PlayerId,
    pub position: Position,
    pub random_order: bool,
    pub in_actors_order: bool,
    /// 903.9c: of the cards of a melded permanent, the commander goes to the command zone instead.
    pub recalls_commander: bool,
    /// It is shown to every player on its way.
    pub is_revealed: bool,
    /// 730.3e: where a merged token and the tokens in it go, if only its cards go to `to`.
    pub token_goes_to: Option<Zone>,
    /// Always there for the battlefield.
    pub arrival: Option<Box<Arrival>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffle {
    /// Whose library it is.
    pub owner: PlayerId,
    pub by: PlayerId,
}

/// What else a zone change counts as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum How {
    Put,
    /// 608.2n: the last step of a spell's resolution.
    Resolve,
    Destroy,
    Sacrifice,
    Discard,
    Mill,
    Draw,
    Counter,
    PlayLand,
    Create,
}

impl How {
    pub fn counts_as(self) -> Option<On> {
        Some(match self {
            Self::Put | Self::Resolve => return None,
            Self::Destroy => On::Destroyed,
            Self::Sacrifice => On::Sacrifices,
            Self::Discard => On::Discards,
            Self::Mill => On::Mills,
            Self::Draw => On::Draws,
            Self::Counter => On::Countered,
            Self::PlayLand => On::PlaysLand,
            Self::Create => On::CreatesTokens,
        })
    }
}

/// All the tokens that one instruction creates for one player.
#[derive(Clone, Debug)]
pub(crate) struct Creation {
    pub owner: PlayerId,
    pub tokens: Vec<TokenDefinition>,
}

impl Creation {
    pub fn count(&self) -> u32 {
        self.tokens.iter().map(|tokens| tokens.count).fold(0, u32::saturating_add)
    }
}

impl From<TokenDefinition> for ProposedEvent {
    fn from(tokens: TokenDefinition) -> Self {
        Self::Create(Creation { owner: tokens.arrival.controller, tokens: vec![tokens] })
    }
}

/// So many tokens of one kind.
#[derive(Clone, Debug)]
pub(crate) struct TokenDefinition {
    pub count: u32,
    pub card: Card,
    /// The face that is up.
    pub base: &'static Characteristics,
    pub arrival: Arrival,
}

#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub event: ProposedEvent,
    /// Which of several players' instructions it belongs to.
    pub share: u8,
    /// Whether it is what the instruction asked for, and so counts in its result.
    pub counts: bool,
    pub applied: Vec<ReplacementId>,
}

pub(crate) type Batch = SmallVec<[Proposal; 4]>;

impl From<ProposedEvent> for Proposal {
    fn from(proposed: ProposedEvent) -> Self {
        Self { event: proposed, share: 0, counts: true, applied: Vec::new() }
    }
}

impl From<Move> for Proposal {
    fn from(change: Move) -> Self {
        ProposedEvent::Move(change).into()
    }
}

impl Proposal {
    pub fn mover(&self) -> Option<Ref> {
        if let ProposedEvent::Move(change) = &self.event { Some(change.what) } else { None }
    }
}

impl Move {
    #[inline]
    pub fn new(what: Ref, to: Zone, how: How, by: PlayerId) -> Self {
        let arrival = (to == Zone::Battlefield).then(|| Box::new(Arrival::new(by)));
        Self {
            what,
            to,
            how,
            by,
            position: Position::Top,
            random_order: false,
            in_actors_order: false,
            recalls_commander: false,
            is_revealed: false,
            token_goes_to: None,
            arrival,
        }
    }

    pub fn arriving(what: Ref, to: Zone, how: How, by: PlayerId, arrival: Arrival) -> Self {
        Self {
            what,
            to,
            how,
            by,
            position: Position::Top,
            random_order: false,
            in_actors_order: false,
            recalls_commander: false,
            is_revealed: false,
            token_goes_to: None,
            arrival: Some(Box::new(arrival)),
        }
    }
}

/// One effect of one source. Equal effects of two sources are distinct.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ReplacementId(pub Option<Ref>, pub Key);
