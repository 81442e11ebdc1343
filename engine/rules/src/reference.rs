//! References to objects, which go stale when those change zones (400.7).

use crate::interface::ObjectId;

/// An object as the rules mean it: one stay of a card or token in one zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ref {
    pub id: ObjectId,
    /// The time of its arrival.
    pub stamp: u32,
}
