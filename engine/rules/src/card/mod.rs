//! What the rules work out from a card's definition, once for all games.

mod characteristics;
mod dungeon;
mod editing;
mod least_mana;
mod rewording;
mod roles;
mod sorts;
mod traits;

pub(crate) use characteristics::{BOTH_HALVES, Characteristics, Grant, Held, Key, ReadDefinition, ReadFace};
pub(crate) use dungeon::{DUNGEONS, Dungeon, Room};
pub(crate) use judgecall_language::{Card, or_battlefield};
pub(crate) use judgecall_model::Layout;
pub(crate) use least_mana::{ByTiming, HasProspects, LeastMana, Prospects};
pub(crate) use rewording::{Swap, reworded};
pub(crate) use roles::{Has, Roles, Watched, Watches, changes_a_spell, is_about_nature};
pub(crate) use sorts::Sorts;
pub(crate) use traits::Traits;
