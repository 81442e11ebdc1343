//! What a game remembers of commanders (903).

use crate::interface::{ObjectId, PlayerId};
use crate::state::{Flags, Game, Ref};

impl Game {
    /// The additional generic mana that its owner would pay to cast a commander from the command zone.
    pub fn commander_tax(&self, id: ObjectId) -> u32 {
        self.zone_of(id).map_or(0, |_| self.tax_on(self[id].owner, self.commander_card(self.refer(id))))
    }

    /// The combat damage that a commander has dealt to a player in this game.
    pub fn commander_damage(&self, player: PlayerId, from: ObjectId) -> u32 {
        let card = self.zone_of(from).map_or(from, |_| self.commander_card(self.refer(from)));
        self.seat(player).commander_damage.iter().find(|(dealer, _)| *dealer == card).map_or(0, |(_, damage)| *damage)
    }

    /// 903.8.
    pub(crate) fn tax_on(&self, player: PlayerId, card: ObjectId) -> u32 {
        2 * self.seat(player).commander_casts.iter().filter(|&&id| id == card).count() as u32
    }

    /// The card that tallies are kept for, which for a melded permanent is the one that makes it a commander.
    pub(crate) fn commander_card(&self, object: Ref) -> ObjectId {
        let mut others = self.pieces_of(object).into_iter().filter(|&piece| piece != object.id);
        others.find(|&piece| self[piece].is(Flags::COMMANDER)).unwrap_or(object.id)
    }
}
