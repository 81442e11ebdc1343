//! What sort of permanent something is, in the terms by which the rules go through the battlefield.

use bitflags::bitflags;

use super::{Characteristics, Has};
use crate::vocabulary::{Keyword, Subtype, Type, Zone};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Sorts: u16 {
        const CREATURE = 1;
        const PLANESWALKER = 1 << 1;
        /// It has a mana ability.
        const MANA = 1 << 2;
        /// It has another activated ability or doors, or is face down.
        const ACTIONS = 1 << 3;
        const PHASING = 1 << 4;
        const SAGA = 1 << 5;
        /// A legend or a world, which may have to go because of another.
        const UNIQUE = 1 << 6;
        /// A state-based action may apply because of it even if it has no damage.
        const FRAGILE = 1 << 7;
        /// It has a static or triggered ability, or ascend.
        const INDEXED = 1 << 8;
        /// It has a mana ability that does more than tap for one mana.
        const INTRICATE_MANA = 1 << 9;
        const BATTLE = 1 << 10;
        /// It has doors.
        const ROOM = 1 << 11;
        /// It has a mana ability with no {T} in its cost.
        const TAPLESS_MANA = 1 << 12;
    }
}

impl Characteristics {
    /// For printed characteristics, [`Characteristics::printed_sorts`] has the result ready.
    pub fn sorts(&self) -> Sorts {
        let (roles, mut sorts) = (&self.roles, Sorts::empty());
        sorts.set(Sorts::CREATURE, self.is(Type::Creature));
        sorts.set(Sorts::PLANESWALKER, self.is(Type::Planeswalker));
        sorts.set(Sorts::MANA, self.makes_mana());
        sorts.set(Sorts::INTRICATE_MANA, roles.has.contains(Has::OTHER_MANA));
        sorts.set(Sorts::TAPLESS_MANA, roles.has.contains(Has::TAPLESS_MANA));
        sorts.set(Sorts::BATTLE, self.is(Type::Battle));
        sorts.set(Sorts::ROOM, self.room().is_some());
        sorts.set(Sorts::ACTIONS, roles.activates.contains(Zone::Battlefield) || sorts.contains(Sorts::ROOM));
        sorts.set(Sorts::PHASING, self.has(Keyword::Phasing));
        sorts.set(Sorts::SAGA, roles.has.contains(Has::CHAPTERS));
        sorts.set(Sorts::UNIQUE, self.is(Type::Legendary) || self.is(Type::World));
        sorts.set(
            Sorts::FRAGILE,
            sorts.intersects(Sorts::PLANESWALKER | Sorts::BATTLE | Sorts::SAGA)
                || (self.is(Type::Creature) && self.size().1 <= 0)
                || self.subtypes.contains(Subtype::AURA)
                || self.has(Keyword::StartYourEngines),
        );
        sorts.set(Sorts::INDEXED, !(roles.statics | roles.watches).is_empty() || self.has(Keyword::Ascend));
        sorts
    }
}
