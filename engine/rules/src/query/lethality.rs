//! How much damage is lethal (120.6).

use crate::interface::ObjectId;
use crate::language::Rule;
use crate::state::Game;

impl Game {
    /// How much more than is marked on it would be lethal damage to a creature, deathtouch aside.
    #[inline]
    pub(crate) fn damage_to_kill(&self, id: ObjectId) -> u32 {
        let (power, toughness) = self.chars(id).size();
        let by_power =
            self.ruled(self.refer(id), |rule| if let Rule::LethalByPower(of) = rule { Some(of) } else { None });
        u32::try_from(if by_power { power.max(1) } else { toughness }).unwrap_or(0).saturating_sub(self[id].damage)
    }
}
