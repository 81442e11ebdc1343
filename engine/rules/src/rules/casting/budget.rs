//! What is the same for all of a player's actions, and rules most of them out for lack of mana or of the right time.

use std::cell::{Cell, OnceCell};

use crate::card::ByTiming;
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Activated, CostPart};
use crate::limits::Limit;
use crate::rules::mana::{Occasion, Reserved, Sacrifices, Wallet};
use crate::rules::{Denied, decided};
use crate::state::{Actor, Bending, Flags, Game, Reads, Ref};
use crate::vocabulary::{ManaCost, Zone};

pub(crate) struct Budget<'a> {
    pub(super) game: &'a Game,
    pub(super) player: PlayerId,
    purse: &'a Purse,
    pub(super) is_sorcery_time: bool,
    pub(super) spells: Leeway,
    pub(super) abilities: Leeway,
    /// The more of each.
    either: Leeway,
    /// Nothing is to be settled at a glance.
    pub(super) is_thorough: bool,
    /// The limit that kept an action from being decided.
    undecided: Cell<Option<Limit>>,
}

/// A player's wallet once it has been counted, and what that read.
#[derive(Default)]
pub(crate) struct Purse {
    wallet: OnceCell<Wallet>,
    reads: Cell<Reads>,
}

impl Purse {
    #[inline]
    pub fn reads(&self) -> Reads {
        self.reads.get()
    }

    #[inline]
    pub fn forget(&mut self) {
        *self = Self::default();
    }
}

/// How far effects might let spells or abilities depart from their text.
#[derive(Clone, Copy)]
pub(super) struct Leeway {
    /// What takes the time for a sorcery might be done now.
    pub is_timely: bool,
    /// The most mana that might come off.
    discount: u32,
    /// No effect has a say in whether one is legal.
    pub is_as_printed: bool,
}

impl Leeway {
    const ANY: Self = Self { is_timely: true, discount: u32::MAX, is_as_printed: false };

    fn under(bending: &Bending, player: PlayerId, is_sorcery_time: bool) -> Self {
        let is_hastened = bending.hastened.has(player) && !is_sorcery_time;
        Self {
            is_timely: is_sorcery_time || is_hastened,
            discount: if bending.discounted.has(player) { bending.discount } else { 0 },
            is_as_printed: !is_hastened && !bending.priced.has(player),
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            is_timely: self.is_timely || other.is_timely,
            discount: self.discount.max(other.discount),
            is_as_printed: self.is_as_printed && other.is_as_printed,
        }
    }
}

impl<'a> Budget<'a> {
    #[inline(always)]
    pub fn new(game: &'a Game, player: PlayerId, purse: &'a Purse) -> Self {
        let (index, is_sorcery_time, is_thorough) =
            (&game.index, game.is_sorcery_time(player), !game.takes_shortcuts());
        let plain = Leeway { is_timely: is_sorcery_time, discount: 0, is_as_printed: true };
        let mut budget = Self {
            game,
            player,
            purse,
            is_sorcery_time,
            spells: plain,
            abilities: plain,
            either: plain,
            is_thorough,
            undecided: Cell::new(None),
        };
        if index.bends_casting || index.reach.contains(Zone::Stack) || index.reads.contains(Reads::HANDS_BEYOND_SIZE) {
            budget.allow_for_effects();
        }
        budget
    }

    fn allow_for_effects(&mut self) {
        let index = &self.game.index;
        self.spells = Leeway::under(&index.on_spells, self.player, self.is_sorcery_time);
        self.abilities = Leeway::under(&index.on_abilities, self.player, self.is_sorcery_time);
        if index.reach.contains(Zone::Stack) {
            let discount = if index.sway.cheapens { u32::MAX } else { 0 };
            self.spells = self.spells.or(Leeway { is_timely: index.sway.hastens, discount, is_as_printed: false });
        }
        // The card's leaving the hand might change anything.
        if index.reads.contains(Reads::HANDS_BEYOND_SIZE) {
            self.spells = self.spells.or(Leeway { is_timely: index.sway.hastens, ..Leeway::ANY });
        }
        self.either = self.spells.or(self.abilities);
    }

    /// One that leaves every action to the full checks.
    pub(super) fn thorough(game: &'a Game, player: PlayerId, purse: &'a Purse) -> Self {
        let any = Leeway::ANY;
        Self { spells: any, abilities: any, either: any, is_thorough: true, ..Self::new(game, player, purse) }
    }

    /// Whether an action goes on the list. One that is undecided spoils the list, as [`Budget::all_decided`] tells.
    #[inline]
    pub(super) fn admits<T>(&self, checked: Result<T, impl Into<Denied>>) -> bool {
        self.admitted(checked).is_some()
    }

    /// What a check gave, if [`Budget::admits`] it.
    #[inline]
    pub(super) fn admitted<T>(&self, checked: Result<T, impl Into<Denied>>) -> Option<T> {
        decided(checked).inspect_err(|&limit| self.undecided.set(Some(limit))).ok()?.ok()
    }

    /// A list that was made with this budget holds only if this succeeds.
    #[inline]
    pub fn all_decided(&self) -> Result<(), Limit> {
        self.undecided.get().map_or(Ok(()), Err)
    }

    #[inline(always)]
    pub(super) fn wallet(&self) -> &Wallet {
        self.purse.wallet.get().unwrap_or_else(|| self.count_mana())
    }

    #[inline(never)]
    fn count_mana(&self) -> &Wallet {
        self.purse.wallet.get_or_init(|| {
            let mut wallet = Wallet::default();
            let occasion =
                Occasion { reserved: Reserved::nothing(), sacrifices: Sacrifices::Allowed, allows: &|_, _| None };
            self.purse.reads.set(self.game.watching(|| self.game.count_mana(self.player, &occasion, &mut wallet)).1);
            wallet
        })
    }

    #[inline(always)]
    fn has(&self, mana: u32, leeway: Leeway) -> bool {
        mana <= leeway.discount || u64::from(mana - leeway.discount) <= self.wallet().most
    }

    /// It is false only if nothing can be done with a card, for lack of mana or because it is not the time.
    #[inline(always)]
    pub(super) fn reaches(&self, id: ObjectId, least: ByTiming) -> bool {
        self.reaches_printed(least) || !self.game.has_only_its_own_abilities(id) || self.is_thorough
    }

    /// The same for a card that has only its own abilities.
    #[inline(always)]
    pub(super) fn reaches_printed(&self, least: ByTiming) -> bool {
        least.mana(self.either.is_timely).is_some_and(|mana| self.has(mana, self.either))
    }

    /// The same for a permanent.
    #[inline(always)]
    pub(super) fn reaches_actor(&self, actor: &Actor) -> bool {
        let is_ready = || !(actor.needs_tapping && self.game[actor.id].is(Flags::TAPPED));
        actor.least.mana(self.abilities.is_timely).is_some_and(|mana| is_ready() && self.has(mana, self.abilities))
            || self.is_thorough
    }

    #[inline]
    pub(super) fn reaches_ability(&self, ability: &Activated) -> bool {
        (self.abilities.is_timely || !ability.sorcery_speed)
            && (ability.discount.is_some() || self.has_mana_for(&ability.cost, self.abilities))
    }

    /// It is false only if it is not the time to play a card, whatever that costs.
    pub(super) fn is_time_for_any(&self, id: ObjectId) -> bool {
        self.spells.is_timely || self.game[id].least_mana.is_quick || !self.game.has_only_its_own_abilities(id)
    }

    /// It is false only if no permission in force lets a card be played now.
    pub(super) fn reaches_by_permission(&self, id: ObjectId) -> bool {
        let (permissions, card) = (&self.game.index.permissions, &self.game[id]);
        let is_covered = |zone| {
            let is_whole = permissions.whole_zones.contains(zone)
                && (card.owner == self.player || permissions.is_for_cards_of_others);
            permissions.holders.has(self.player) && (is_whole || permissions.cards.contains(&id))
        };
        if self.is_thorough {
            return true;
        }
        card.zone.is_some_and(is_covered)
            && if permissions.changes_costs {
                self.is_time_for_any(id)
            } else {
                self.reaches(id, card.least_mana.in_hand)
            }
    }

    /// It is false only if a spell's cost certainly cannot be paid.
    #[inline]
    pub(super) fn covers(&self, cost: &ManaCost) -> bool {
        self.has(cost.least(), self.spells)
    }

    #[inline]
    pub(super) fn covers_parts(&self, cost: &[CostPart]) -> bool {
        self.has_mana_for(cost, self.spells)
    }

    #[inline]
    fn has_mana_for(&self, cost: &[CostPart], leeway: Leeway) -> bool {
        cost.iter().all(|part| if let CostPart::Mana(mana) = part { self.has(mana.least(), leeway) } else { true })
    }

    /// Whether the player may play the card as from their hand, and on no other ground.
    #[inline(always)]
    pub(super) fn has_at_hand(&self, card: Ref) -> bool {
        let (index, object) = (&self.game.index, &self.game[card.id]);
        match object.zone {
            Some(Zone::Hand) => object.owner == self.player && !index.permissions.zones.contains(Zone::Hand),
            _ => !index.has_set_aside && index.permissions.outright.contains(&(card, self.player)),
        }
    }
}
