//! What resolved spells and abilities have left behind: continuous effects (611.2) and delayed triggers (603.7).

use std::sync::Arc;

use super::{Context, Ref, Thing};
use crate::card::{Characteristics, Swap};
use crate::interface::PlayerId;
use crate::language::{Change, Condition, Continuous, Triggered};

#[derive(Clone, Debug)]
pub(crate) struct Lasting {
    pub effect: LastingEffect,
    pub context: Arc<Context>,
    /// Also its identity.
    pub timestamp: u32,
    pub expiry: Expiry,
}

#[derive(Clone, Debug)]
pub(crate) enum LastingEffect {
    Copy {
        objects: Vec<Ref>,
        values: Arc<Characteristics>,
    },
    /// `fixed` has the numbers and players of the changes, two for each, as they were on resolution.
    Modify {
        objects: Vec<Ref>,
        changes: &'static [Change],
        fixed: Vec<[i32; 2]>,
    },
    /// A rule or a replacement. A prevention shield has so much left.
    Other {
        effect: &'static Continuous,
        left: u32,
    },
    Reword {
        objects: Vec<Ref>,
        swap: Swap,
    },
    /// 701.19a.
    Regeneration(Ref),
}

/// When something ends.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Expiry {
    Never,
    EndOfTurn,
    EndOfCombat,
    TurnOf(PlayerId),
    /// It becomes `EndOfTurn` when that player's next turn begins.
    EndOfTurnOf(PlayerId),
    /// Like `EndOfTurnOf`, but it has no effect until then.
    Dormant(PlayerId),
    EndStepOf(PlayerId),
    UntapStepOf(Thing),
    While(&'static Condition),
}

#[derive(Clone, Debug)]
pub(crate) struct Delayed {
    pub trigger: &'static Triggered,
    pub context: Arc<Context>,
    /// Also its identity.
    pub timestamp: u32,
    pub expiry: Expiry,
    pub fires: Fires,
}

/// 603.7b: how often a delayed trigger triggers before it expires.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fires {
    Once,
    EachTime,
}

impl LastingEffect {
    /// The objects that it is fixed to.
    pub fn objects(&self) -> &[Ref] {
        match self {
            Self::Copy { objects, .. } | Self::Modify { objects, .. } | Self::Reword { objects, .. } => objects,
            Self::Regeneration(object) => std::slice::from_ref(object),
            Self::Other { .. } => &[],
        }
    }
}

/// How much has to be worked out again when a lasting effect begins or ends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Bearing {
    Rules,
    Layers,
}

impl Lasting {
    pub fn bearing(&self) -> Bearing {
        match self.effect {
            LastingEffect::Other { .. } if !matches!(self.expiry, Expiry::While(_)) => Bearing::Rules,
            _ => Bearing::Layers,
        }
    }
}
