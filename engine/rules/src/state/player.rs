//! Players (102) and their mana pools (106.4).

use smallvec::SmallVec;

use super::{Game, Ref};
use crate::interface::{ObjectId, PlayerId};
use crate::language::Restriction;
use crate::vocabulary::{Mana, ManaType, Step};

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub life: i32,
    /// Bottom first.
    pub library: Vec<ObjectId>,
    pub hand: Vec<ObjectId>,
    pub graveyard: Vec<ObjectId>,
    pub pool: Vec<(Unit, u32)>,
    pub lands_played: u32,
    pub turns: u32,
    pub spells_last_turn: u32,
    pub life_lost_last_turn: i32,
    /// The players whom they attacked in their own last turn, one bit each.
    pub attacked_last_turn: u32,
    pub citys_blessing: bool,
    /// 702.179: it is 0 for a player with no speed.
    pub speed: u8,
    /// How often the Ring has tempted them.
    pub temptations: u8,
    /// 704.5b.
    pub drew_from_nothing: bool,
    pub lost: bool,
    /// They have left, and a turn of theirs would have begun since.
    pub is_passed_over: bool,
    /// 702.139a: the card that they have revealed, while it is outside the game.
    pub companion: Option<ObjectId>,
    pub commanders: u8,
    /// 903.8: each commander once for every time that it has been cast from the command zone.
    pub commander_casts: Vec<ObjectId>,
    /// 903.10a: the combat damage taken from each commander.
    pub commander_damage: Vec<(ObjectId, u32)>,
}

/// One mana, with what is known about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unit {
    pub kind: ManaType,
    pub source: Option<Ref>,
    pub snow: bool,
    /// It stays until this step ends.
    pub lasts: Option<Step>,
    pub restriction: Option<&'static Restriction>,
}

impl Unit {
    pub fn plain(kind: ManaType) -> Self {
        Self { kind, source: None, snow: false, lasts: None, restriction: None }
    }

    /// Whether the two can pay for exactly the same things.
    pub fn spends_like(&self, other: &Self) -> bool {
        (self.kind, self.snow) == (other.kind, other.snow)
            && match (self.restriction, other.restriction) {
                (None, None) => true,
                (Some(mine), Some(theirs)) => std::ptr::eq(mine, theirs) && self.source == other.source,
                _ => false,
            }
    }
}

impl Player {
    pub fn mana(&self) -> Mana {
        self.pool.iter().fold(Mana::NONE, |mana, (unit, amount)| mana.plus(Mana::of(unit.kind, *amount)))
    }
}

impl Game {
    #[inline]
    pub(crate) fn seat(&self, player: PlayerId) -> &Player {
        &self.players[player.index()]
    }

    #[inline]
    pub(crate) fn seat_mut(&mut self, player: PlayerId) -> &mut Player {
        &mut self.players[player.index()]
    }

    /// The players still in the game, in turn order from this one.
    pub(crate) fn players_from(&self, first: PlayerId) -> impl Iterator<Item = PlayerId> + '_ {
        let seats = (first.0..self.players.len() as u8).chain(0..first.0);
        seats.map(PlayerId).filter(|&player| !self.seat(player).lost)
    }

    /// 101.4: the active player, then the others in turn order.
    pub(crate) fn apnap(&self) -> SmallVec<[PlayerId; 8]> {
        let mut players = SmallVec::new();
        self.players_from(self.turn.active).for_each(|player| players.push(player));
        players
    }

    /// How far a player is from the active player in turn order.
    pub(crate) fn apnap_rank(&self, player: PlayerId) -> usize {
        (player.index() + self.players.len() - self.turn.active.index()) % self.players.len()
    }

    /// The next player still in the game.
    #[inline(always)]
    pub(crate) fn after(&self, player: PlayerId) -> PlayerId {
        let mut next = player.index();
        loop {
            next = if next + 1 == self.players.len() { 0 } else { next + 1 };
            if !self.players[next].lost || next == player.index() {
                return PlayerId(next as u8);
            }
        }
    }
}
