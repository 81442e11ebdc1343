//! Who is on whose side (102.3). With no teams, each player is a team of one.

use super::{Game, Happening, Reads, Thing};
use crate::interface::{Outcome, PlayerId};
use crate::language::On;
use crate::vocabulary::{Counter, Variant};

impl Happening {
    /// 810.8a, 810.9g, 810.9h, 810.10c: whether it can't happen to a player if it can't happen to their teammate.
    pub(crate) fn befalls_the_team(&self) -> bool {
        match self.on {
            On::GainsLife | On::LosesLife | On::WinsGame | On::LosesGame => true,
            On::CountersPut(kind) => kind == Some(Counter::POISON) && self.subject.and_then(Thing::player).is_some(),
            _ => false,
        }
    }
}

impl Game {
    /// The event as it would be for each player on the team of the one that it happens to.
    pub(crate) fn for_each_teammate(&self, event: &Happening) -> impl Iterator<Item = Happening> + use<> {
        let (event, subject) = (*event, event.subject.and_then(Thing::player));
        let team = subject.or(event.player).map(|player| self.team(player));
        team.into_iter().flatten().map(move |member| match subject {
            Some(_) => Happening { subject: Some(member.into()), ..event },
            None => Happening { player: Some(member), ..event },
        })
    }

    /// Who plays with whom.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Whether the two are teammates, or the same player.
    #[inline(always)]
    pub fn same_team(&self, one: PlayerId, other: PlayerId) -> bool {
        self.variant.same_team(self.players.len(), one, other)
    }

    /// Whether the player has won, alone or with their team.
    pub fn has_won(&self, player: PlayerId) -> bool {
        matches!(self.outcome, Some(Outcome::Won(winner) | Outcome::TeamWon(winner)) if self.same_team(winner, player))
    }

    #[inline(always)]
    pub(crate) fn has_teams(&self) -> bool {
        self.variant != Variant::FreeForAll
    }

    #[inline(always)]
    pub(crate) fn team_size(&self) -> u8 {
        if self.has_teams() { self.players.len() as u8 / 2 } else { 1 }
    }

    /// 805.2: who makes the choices of the player's team. They have its first seat, and its turns go by their name.
    #[inline(always)]
    pub(crate) fn primary(&self, player: PlayerId) -> PlayerId {
        if self.has_teams() { PlayerId(player.0 - player.0 % self.team_size()) } else { player }
    }

    /// The player and their teammates, in the order of their seats.
    #[inline(always)]
    pub(crate) fn team(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        let first = self.primary(player).0;
        (first..first + self.team_size()).map(PlayerId)
    }

    /// The primary player of each team that is still in the game, from the active one (805.6).
    #[inline]
    pub(crate) fn teams(&self) -> smallvec::SmallVec<[PlayerId; 8]> {
        let mut players = self.apnap();
        if self.has_teams() {
            players.retain(|player| self.primary(*player) == *player);
        }
        players
    }

    /// 805.4a.
    #[inline(always)]
    pub(crate) fn is_active(&self, player: PlayerId) -> bool {
        self.same_team(self.turn.active, player)
    }

    /// 704.5c, 810.8d, 810.11.
    pub(crate) fn lethal_poison(&self) -> u32 {
        5 * (u32::from(self.team_size()) + 1)
    }

    /// 810.9.
    #[inline]
    pub(crate) fn set_life(&mut self, player: PlayerId, total: i32) {
        self.team(player).for_each(|member| self.seat_mut(member).life = total);
        self.touched_in(Reads::LIFE);
    }
}
