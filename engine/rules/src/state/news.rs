//! What has changed since the players' lists of actions were last looked at.

use super::{Flags, Game, Object, Reads, Seats};
use crate::card::{Characteristics, Has, Sorts};
use crate::interface::PlayerId;
use crate::language::On;
use crate::vocabulary::{Keyword, Zone};

/// A list holds until there is news of its player's cards or mana, or of something that it has read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct News {
    /// With any news at all, this has [`Reads::STATE`].
    pub reads: Reads,
    /// The players whose pools have changed, or their permanents with activated abilities.
    pub mana: Seats,
    /// Those who may have other cards to play.
    pub cards: Seats,
}

impl News {
    pub const ALL: Self = Self { reads: Reads::all(), mana: Seats::EVERYBODY, cards: Seats::EVERYBODY };

    /// Takes in that an object with these characteristics has come to a zone or has left it.
    #[inline(always)]
    pub fn of_object(&mut self, object: &Object, chars: &Characteristics, zone: Zone) {
        let (may_act, owner) = (object.may_act(), Seats::from(object.owner));
        match zone {
            _ if chars.roles.triggers.all & On::AddsMana.kinds() != 0 => *self = Self::ALL,
            Zone::Battlefield if chars.roles.has.contains(Has::SHARED_ABILITY) => *self = Self::ALL,
            Zone::Battlefield if may_act => self.mana = self.mana | object.controller.into(),
            Zone::Stack if chars.has(Keyword::SplitSecond) => *self = Self::ALL,
            Zone::Hand => self.cards = self.cards | owner,
            Zone::Graveyard if object.is_altered() || object.least_mana.in_graveyard.is_ever() => {
                self.cards = self.cards | owner
            }
            Zone::Exile | Zone::Command | Zone::Outside => self.cards = Seats::EVERYBODY,
            Zone::Battlefield | Zone::Stack | Zone::Graveyard | Zone::Library => {}
        }
        self.reads |= Reads::STATE | Reads::finding_in(zone, chars);
    }
}

impl Object {
    /// Whether it might have an activated ability as a permanent.
    #[inline(always)]
    pub(super) fn may_act(&self) -> bool {
        self.is_altered()
            || self.is(Flags::FACE_DOWN)
            || self.base.printed_sorts.intersects(Sorts::MANA | Sorts::ACTIONS)
    }
}

impl Game {
    /// Notes that what a player can do or pay with has changed.
    #[inline]
    pub(crate) fn touched_for(&mut self, player: PlayerId) {
        let news = &mut self.progress.news;
        (news.reads, news.mana) = (news.reads | Reads::STATE, news.mana | player.into());
    }

    /// Notes that an ability has come to the stack or has left it, or that something there resolves.
    #[inline]
    pub(crate) fn touched_stack(&mut self) {
        self.progress.news.reads |= Reads::STATE | Reads::of_zone(Zone::Stack);
    }

    /// Notes that a check has read this. Queries do so by themselves, and a check need not for its own player's cards,
    /// mana and permanents with activated abilities.
    #[inline(always)]
    pub(crate) fn note_read(&self, reads: Reads) {
        self.progress.read_watch.add(reads);
    }

    /// What `check` comes to, and what it has read.
    #[inline(always)]
    pub(crate) fn watching<T>(&self, check: impl FnOnce() -> T) -> (T, Reads) {
        let watch = &self.progress.read_watch;
        let outer = watch.take();
        let checked = check();
        let reads = watch.take();
        watch.add(outer | reads);
        (checked, reads)
    }
}
