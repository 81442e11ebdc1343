//! Verbs that alter a combat.

use crate::build::*;
use crate::parser::Parser;

impl Parser<'_> {
    /// 508.7: "which player or permanent target attacking creature is attacking".
    pub(super) fn reselect(&mut self) -> Option<Effect> {
        let among = self.pick(&[("which player or permanent", Filter::Any), ("which player", Filter::Player)])?;
        let length = self.distance_to("is attacking")?;
        let (end, attacker) = (self.cursor.at + length, self.named_object()?);
        require(self.cursor.at == end && self.eat("is attacking")).map(|()| Effect::Reselect(attacker.select, among))
    }
}
