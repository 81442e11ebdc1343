//! What players have been shown, beyond what they may always see.

use super::Ref;
use crate::interface::PlayerId;
use crate::vocabulary::{Zone, Zones};

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Seats(u32);

impl Seats {
    pub const NOBODY: Self = Self(0);
    pub const EVERYBODY: Self = Self(u32::MAX);

    pub fn all_but(player: PlayerId) -> Self {
        Self(!Self::from(player).0)
    }

    /// The player must have a seat.
    #[inline(always)]
    pub fn has(self, player: PlayerId) -> bool {
        self.0.wrapping_shr(player.0.into()) & 1 == 1
    }

    pub fn to_vec(self) -> Vec<PlayerId> {
        (0..u32::BITS as u8).map(PlayerId).filter(|player| self.has(*player)).collect()
    }
}

impl From<PlayerId> for Seats {
    fn from(player: PlayerId) -> Self {
        Self(1 << player.0)
    }
}

impl<T: Into<Self>> FromIterator<T> for Seats {
    fn from_iter<I: IntoIterator<Item = T>>(all: I) -> Self {
        all.into_iter().fold(Self::NOBODY, |seats, more| seats | more.into())
    }
}

impl std::ops::BitOr for Seats {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sight {
    /// The cards that have been looked at or revealed, and by or to whom.
    pub shown: Vec<(Ref, Seats)>,
    /// 701.24b: the cards that a search has found, which a shuffle leaves in sight.
    pub found: Vec<Ref>,
    pub searching: Option<Searching>,
    pub searched: Vec<Searched>,
    pub unmasked: Vec<Unmasked>,
}

/// 701.23h: a search of a library that has not been shuffled since. To look again is a part of it.
#[derive(Clone, Debug)]
pub(crate) struct Searched {
    pub searcher: PlayerId,
    pub owner: PlayerId,
    /// The top cards to which an effect has limited it.
    pub in_reach: Vec<Ref>,
}

/// 708.12: a face-down permanent that a resolving spell or ability has revealed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unmasked {
    pub by: Option<Ref>,
    pub permanent: Ref,
    /// Reads of this give its card, with no effect applied.
    pub card: Ref,
}

impl Sight {
    /// Whether nobody sees more than they always may.
    #[inline]
    pub fn is_usual(&self) -> bool {
        self.shown.is_empty() && self.searching.is_none()
    }
}

/// 701.23a: a player who is looking through zones of a player's.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Searching {
    pub searcher: PlayerId,
    pub owner: PlayerId,
    pub zones: Zones,
}

impl Searching {
    pub fn is_of_own_library(self) -> bool {
        self.searcher == self.owner && self.zones.contains(Zone::Library)
    }
}

/// For whom a game's questions are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Audience {
    /// Players, to whom neither the options nor the lack of a question may give a hidden card away.
    #[default]
    Players,
    /// Someone who knows every card, such as the author of a scenario. Two hidden cards that are the same leave no
    /// choice, and a target that has gone out of sight is still listed.
    Judge,
}
