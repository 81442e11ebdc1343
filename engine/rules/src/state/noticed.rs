//! What the journal has said of the objects that are not as printed.

use super::Ref;
use crate::card::{Characteristics, Traits};

#[derive(Clone, Debug)]
pub(crate) struct Noticed {
    pub what: Ref,
    /// The face that was up. What was said holds for no other.
    pub base: &'static Characteristics,
    pub traits: Traits,
}
