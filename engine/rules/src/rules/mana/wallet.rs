//! Whether mana can be paid, where counting will tell.
//!
//! A wallet has the mana that a player is sure to be able to make, and no less than the most that they could. The two
//! are the same where every source just taps for one mana. What lies between them is left to the solver.

use std::cell::Cell;

use smallvec::SmallVec;

use super::outline::{Times, Toll};
use super::output::Amount;
use super::uses::AsManaAbility;
use super::{Claim, Reserved};
use crate::card::{Has, Sorts};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Effect, On, Restriction, Rule, Triggered};
use crate::query::Scope;
use crate::rules::casting::Activation;
use crate::rules::choosing::Verb;
use crate::state::{Flags, Game, Happening, Listed, Reads, Ref};
use crate::vocabulary::{Mana, ManaCost, ManaType, ManaTypes, Pip, PipKind, Zone};

#[derive(Default)]
pub(crate) struct Wallet {
    /// So many units that are sure, and can be only of one type.
    fixed: Mana,
    /// The types of each of the other sources that just tap for one mana.
    flexible: SmallVec<[ManaTypes; 16]>,
    shares: Vec<Share>,
    /// In all, without the sources that cost mana.
    least: u64,
    /// In all, less what the sources cost.
    pub most: u64,
    /// There may be more than is sure, or some source does more than tap.
    pub is_intricate: bool,
    /// Some source may put a card into a graveyard.
    pub(super) may_bury: bool,
    /// Mana may be spent as though it were of another type.
    is_any_type: bool,
}

/// What one source adds to a wallet.
#[derive(Clone, Copy)]
struct Share {
    source: Option<ObjectId>,
    taps: bool,
    least: Amount,
    /// The generic mana that `least` takes.
    input: u32,
    most: Amount,
}

/// Whether a payment that is sure to work may sacrifice its sources.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sacrifices {
    Allowed,
    Barred,
}

/// What is known of the payment that a wallet is for.
pub(crate) struct Occasion<'a> {
    pub reserved: &'a Reserved,
    pub sacrifices: Sacrifices,
    /// Whether mana of a source with a restriction can be spent on it, if that is known.
    pub allows: &'a dyn Fn(&Restriction, Option<Ref>) -> Option<bool>,
}

/// What can pay beside a wallet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extra {
    /// So much generic mana for sure.
    pub least: u32,
    /// So much at most, of which so much can pay for a colored symbol.
    pub most: u32,
    pub colored: u32,
    /// The wallet's mana can be spent as though it were of another type.
    pub is_any_type: bool,
    /// A permanent that has to be tapped for something else, and what it would just tap for.
    pub spared: Option<(ObjectId, ManaTypes)>,
}

/// Hall's theorem: for each set of types, `is_met` for the number of symbols that take nothing else.
#[inline(always)]
fn every_set(cost: &ManaCost, is_met: impl Fn(ManaTypes, u64) -> bool) -> bool {
    let wanted = cost.pips.iter().fold(ManaTypes::EMPTY, |all, pip| all | pip.types());
    let needed = |types| cost.pips.iter().filter(|pip| (pip.types() - types).is_empty()).count() as u64;
    wanted.subsets().all(|types| is_met(types, needed(types)))
}

impl Wallet {
    /// Whether it pays a cost, unless that takes the solver to tell.
    #[inline(always)]
    pub fn pays(&self, cost: &ManaCost) -> Option<bool> {
        let is_covered = u64::from(cost.amount()) <= self.least
            && match cost.pips[..] {
                [] => true,
                [first, ref others @ ..] => {
                    first.kind != PipKind::Snow
                        && others.iter().all(|pip| *pip == first)
                        && self.sure_of(first.types()) > others.len() as u64
                }
            };
        if is_covered { Some(true) } else { self.pays_otherwise(cost) }
    }

    /// How many units are sure to be of one of some types, from the sources that just tap.
    #[inline]
    fn sure_of(&self, types: ManaTypes) -> u64 {
        let mut count = self.flexible.iter().filter(|it| it.intersects(types)).count() as u64;
        match types.only() {
            Some(kind) => count += u64::from(self.fixed[kind]),
            None => types.iter().for_each(|kind| count += u64::from(self.fixed[kind])),
        }
        count
    }

    #[inline(never)]
    fn pays_otherwise(&self, cost: &ManaCost) -> Option<bool> {
        let is_lacking = |pip: &Pip| pip.kind == PipKind::Plain && self.sure_of(pip.types()) == 0;
        if u64::from(cost.least()) > self.most || (!self.is_intricate && cost.pips.iter().any(is_lacking)) {
            return Some(false);
        }
        self.pays_with(cost, Extra::default())
    }

    #[inline(never)]
    pub fn pays_with(&self, cost: &ManaCost, extra: Extra) -> Option<bool> {
        let (mut least, mut most, mut missing) = (self.least, self.most + u64::from(extra.most), ManaTypes::EMPTY);
        let is_spared = |share: &Share| extra.spared.is_some_and(|(id, _)| share.source == Some(id));
        if let Some((_, types)) = extra.spared {
            let mut own = self.shares.iter().filter(|it| is_spared(it)).peekable();
            if own.peek().is_none() && !types.is_empty() {
                (missing, least, most) = (types, least.checked_sub(1)?, most - 1);
            }
            for share in own {
                least -= if share.input == 0 { share.least.total.into() } else { 0 };
                most -= if share.taps { share.most.total.into() } else { 0 };
            }
        }
        if u64::from(cost.least()) > most {
            return Some(false);
        }
        if cost.pips.iter().any(|pip| pip.kind == PipKind::Snow) {
            return None;
        }
        let amount = u64::from(cost.amount() - extra.least.min(cost.generic));
        let fixed = |types: ManaTypes| self.sure_of(types) - u64::from(missing.intersects(types));
        let sure = self.shares.iter().filter(|share| !is_spared(share));
        let (direct, converted) = (sure.clone().filter(|it| it.input == 0), sure.filter(|it| it.input > 0));
        let of_types = |amount: Amount, types| if amount.types.intersects(types) { amount.of_types.into() } else { 0 };
        let directly = |types| fixed(types) + direct.clone().map(|it| of_types(it.least, types)).sum::<u64>();
        if amount <= least && every_set(cost, |types, needed| needed <= directly(types)) {
            return Some(true);
        }
        if !self.is_intricate && extra.most == 0 && !extra.is_any_type {
            return cost.pips.iter().all(|pip| pip.kind == PipKind::Plain).then_some(false);
        }
        // All the sources that cost mana are used, and the others pay for that.
        let (input, output) =
            converted.clone().fold((0, 0), |(i, o), it| (i + u64::from(it.input), o + u64::from(it.least.total)));
        let is_met = |types, needed: u64| {
            let made = converted.clone().map(|it| of_types(it.least, types)).sum();
            needed.saturating_sub(made) <= directly(types).min(least - input)
        };
        if (1..=least).contains(&input) && amount + input <= least + output && every_set(cost, is_met) {
            return Some(true);
        }
        let possible = self.shares.iter().filter(|share| !(share.taps && is_spared(share)));
        let at_most = |types| fixed(types) + possible.clone().map(|it| of_types(it.most, types)).sum::<u64>();
        let may_pay = self.is_any_type
            || extra.is_any_type
            || cost.pips.iter().any(|pip| pip.kind != PipKind::Plain)
            || every_set(cost, |types, needed| needed <= at_most(types) + u64::from(extra.colored));
        (!may_pay).then_some(false)
    }

    #[inline(always)]
    fn add_units(&mut self, kind: ManaType, amount: u32) {
        self.fixed[kind] = self.fixed[kind].saturating_add(amount);
        (self.least, self.most) = (self.least + u64::from(amount), self.most + u64::from(amount));
    }

    #[inline(always)]
    fn add_plain_source(&mut self, types: ManaTypes) {
        match types.only() {
            Some(kind) => self.fixed[kind] += 1,
            None => self.flexible.push(types),
        }
        (self.least, self.most) = (self.least + 1, self.most + 1);
    }

    #[inline]
    fn add(&mut self, share: Share) {
        self.least += if share.input == 0 { share.least.total.into() } else { 0 };
        self.most += u64::from(share.most.total);
        if self.shares.is_empty() {
            self.shares.reserve(12);
        }
        self.shares.push(share);
    }

    fn add_possible(&mut self, most: Amount) {
        self.is_intricate = true;
        self.add(Share { source: None, taps: false, least: Amount::NONE, input: 0, most });
    }
}

/// What a permanent adds to a wallet, where the game has no part in that.
struct Steady {
    shares: Vec<Share>,
    may_bury: bool,
    has_converter: bool,
}

impl Steady {
    /// The permanent can be tapped, and no rule has a say in its abilities.
    #[cold]
    fn of(game: &Game, player: PlayerId, id: ObjectId) -> Option<Self> {
        let is_steady = |it: Activation| {
            let outline = it.ability.outline();
            let is_fixed = |toll: Toll| toll.life == 0 && !matches!(toll.times, Times::OncePerOption(_));
            outline.is_unconditional
                && !outline.is_sensitive
                && outline.printed.is_some()
                && outline.toll.is_some_and(is_fixed)
                && !it
                    .ability
                    .has_instruction(&|effect| matches!(effect, Effect::AddMana(_, it) if it.restriction.is_some()))
        };
        game.mana_abilities(player, id).all(is_steady).then_some(())?;
        let occasion =
            Occasion { reserved: Reserved::nothing(), sacrifices: Sacrifices::Allowed, allows: &|_, _| None };
        let (mut teller, mut wallet) = (Teller::new(game, player, &occasion), Wallet::default());
        teller.add_source(&mut wallet, id, true);
        Some(Self { shares: wallet.shares, may_bury: wallet.may_bury, has_converter: teller.has_converter })
    }
}

/// Fills a wallet with what does more than tap for one mana.
struct Teller<'a> {
    game: &'a Game,
    player: PlayerId,
    occasion: &'a Occasion<'a>,
    /// The life that is spoken for.
    life: u32,
    /// No rule and nothing else in the cost has a say in what a permanent's abilities are good for.
    is_undisturbed: bool,
    /// The triggered mana abilities.
    triggers: Vec<(&'static Triggered, Scope<'a>)>,
    /// The mana that can pay only for mana abilities, if for those.
    barred: u32,
    has_converter: bool,
    has_restricted: bool,
}

impl<'a> Teller<'a> {
    #[inline]
    fn new(game: &'a Game, player: PlayerId, occasion: &'a Occasion<'a>) -> Self {
        let is_undisturbed = game.index.forbids & (On::Activates.kinds() | On::Sacrifices.kinds()) == 0
            && !game.index.on_abilities.priced.has(player)
            && game.progress.doomed.is_empty();
        let (life, triggers) = (occasion.reserved.life, Vec::new());
        Self {
            game,
            player,
            occasion,
            life,
            is_undisturbed,
            triggers,
            barred: 0,
            has_converter: false,
            has_restricted: false,
        }
    }

    /// Whether restricted mana can be spent on the payment, if that is known.
    fn allows(&mut self, restriction: &Restriction, source: Option<Ref>, amount: u32) -> Option<bool> {
        let is_free = matches!(restriction, Restriction::Carries(_, None));
        let allows = if is_free { Some(true) } else { (self.occasion.allows)(restriction, source) };
        self.has_restricted |= !is_free && allows == Some(true);
        self.barred = self.barred.saturating_add(if allows == Some(false) { amount } else { 0 });
        allows
    }

    /// Adds a permanent of the player's. What most are good for is worked out once for all games.
    #[inline]
    fn add_permanent(&mut self, wallet: &mut Wallet, id: ObjectId, can_tap: bool) {
        let (object, Occasion { reserved, sacrifices, .. }) = (&self.game[id], self.occasion);
        let is_usual =
            can_tap && self.is_undisturbed && (!object.is_altered() || self.game.chars(id).activates_as(object.base));
        let memo = object.base.mana_memo.filter(|_| is_usual);
        let steady = memo.and_then(|memo| memo.get_or_init(|| Steady::of(self.game, self.player, id)).as_ref());
        let may_go = || *sacrifices == Sacrifices::Allowed && !reserved.bars(id, Claim::Take);
        let Some(steady) = steady.filter(|steady| !steady.may_bury || may_go()) else {
            return self.add_source(wallet, id, can_tap);
        };
        wallet.may_bury |= steady.may_bury;
        self.has_converter |= steady.has_converter;
        for &share in &steady.shares {
            let share = Share { source: Some(id), ..share };
            wallet.add(share);
            if share.taps && !self.triggers.is_empty() && share.most.of_types > 0 {
                self.add_triggered(wallet, share);
            }
        }
    }

    #[inline(never)]
    fn add_source(&mut self, wallet: &mut Wallet, id: ObjectId, can_tap: bool) {
        let blank = Share { source: Some(id), taps: true, least: Amount::NONE, input: 0, most: Amount::NONE };
        let mut tapping = blank;
        for activation in self.game.mana_abilities(self.player, id) {
            let outline = activation.ability.outline();
            let taps = outline.taps;
            wallet.may_bury |= !outline.has_routine_cost;
            let Some(mut share) = (can_tap || !taps).then(|| self.share_of(&activation)).flatten() else { continue };
            if !taps {
                // One use of a source may get in the way of another.
                if self.game.mana_abilities(self.player, id).nth(1).is_some() {
                    share.least = Amount::NONE;
                }
                wallet.add(share);
                continue;
            }
            let (old, new) = (tapping.least, share.least);
            if (old.total, new.total, tapping.input, share.input) == (1, 1, 0, 0) {
                tapping.least.types |= new.types;
            } else if new.total > 0
                && (old.total == 0 || (share.input == 0 && (new.total > old.total || tapping.input > 0)))
            {
                (tapping.least, tapping.input) = (new, share.input);
            }
            tapping.most = tapping.most.or(share.most);
        }
        wallet.add(tapping);
        if !self.triggers.is_empty() && tapping.most.of_types > 0 {
            self.add_triggered(wallet, tapping);
        }
    }

    /// There is none if it cannot be activated.
    fn share_of(&mut self, activation: &Activation) -> Option<Share> {
        let (game, Activation { source, ability, .. }, outline) =
            (self.game, *activation, activation.ability.outline());
        let (reads, mut share) = (
            Cell::new(Reads::empty()),
            Share { source: Some(source.id), taps: outline.taps, least: Amount::NONE, input: 0, most: Amount::ENDLESS },
        );
        let scope = Scope { probe: Some(&reads), ..activation.scope(game) };
        let is_open = scope.holds(&ability.condition);
        let Some(toll) = outline.toll.filter(|_| !game.index.on_abilities.priced.has(self.player)) else {
            self.has_converter = true;
            return Some(share);
        };
        let output = scope.output_of(ability);
        // A card may yet have to leave its zone to be cast (601.2a).
        let moving =
            Reads::ELSEWHERE | if game.index.reads.contains(Reads::HANDS) { Reads::SIZE } else { Reads::empty() };
        if reads.get().intersects(moving) && outline.is_sensitive {
            self.has_converter = true;
            return Some(share);
        }
        let is_ruled =
            !outline.is_unconditional || game.index.forbids & On::Activates.kinds() != 0 || !game.is_permanent(source);
        if !is_open || (is_ruled && game.may_activate(activation).is_err()) {
            return None;
        }
        let times = match toll.times {
            Times::UpTo(times) => times,
            Times::OncePerOption(choice) => scope.all(&choice.from).len() as u32,
            Times::Any => u32::MAX,
        };
        self.has_converter |= toll.mana > 0;
        share.most = Amount { total: output.most.total.saturating_sub(toll.mana), ..output.most }.times(times);
        let allows = output
            .restriction
            .map_or(Some(true), |it| self.allows(it, Some(source), output.most.total.saturating_mul(times)));
        let may_be_spoilt = outline.is_sensitive
            && (toll.sacrifices_itself
                || toll.mana > 0
                || reads.get().intersects(Reads::STATE | Reads::TAPPED | Reads::LIFE | Reads::EVENTS));
        if allows == Some(false) {
            share.most = Amount::NONE;
        } else if allows.is_some()
            && !may_be_spoilt
            && output.least.total >= toll.mana
            && self.pays(&scope, source, toll)
        {
            (share.least, share.input) = (output.least, toll.mana);
        }
        Some(share)
    }

    /// Whether the cost is sure to be payable, apart from its mana, beside all that has been counted.
    fn pays(&mut self, scope: &Scope<'_>, source: Ref, toll: Toll) -> bool {
        let may_go = || {
            self.occasion.sacrifices == Sacrifices::Allowed
                && !self.occasion.reserved.bars(source.id, Claim::Take)
                && Verb::Sacrifice.allows(scope, source.into())
        };
        let pays = toll.is_simple
            && (toll.life == 0 || toll.life <= self.game.life_to_pay(self.player).saturating_sub(self.life))
            && self.game[source.id].controller == self.player
            && self.game.is_permanent(source)
            && (!toll.sacrifices_itself || may_go());
        self.life = self.life.saturating_add(if pays { toll.life } else { 0 });
        pays
    }

    /// 605.1b: adds the mana that tapping a source triggers.
    fn add_triggered(&self, wallet: &mut Wallet, tapping: Share) {
        let Some(source) = tapping.source.map(|id| self.game.refer(id)) else { return };
        let Amount { types, of_types: amount, .. } = tapping.most;
        let event =
            Happening { mana: types, ..Happening::new(On::TappedForMana(None), self.player, source).of(amount) };
        let is_certain = tapping.least == tapping.most && types.only().is_some() && tapping.input == 0;
        for (trigger, scope) in &self.triggers {
            if scope.is_triggered(trigger, &event) {
                let scope = Scope { event: Some(&event), ..*scope };
                let output = scope.output_for(self.player, &trigger.body.modes[0].effect);
                let least = if is_certain && output.restriction.is_none() { output.least } else { Amount::NONE };
                wallet.add(Share { least, input: 0, most: output.most, ..tapping });
            }
        }
    }
}

impl Game {
    /// Whether anything changes what tapping a permanent for mana comes to, or whether it can be done.
    #[inline]
    pub(super) fn is_tapping_bent(&self) -> bool {
        self.is_mana_modified() || self.index.forbids & On::Activates.kinds() != 0
    }

    /// Whether a rule may let something pay for a symbol that otherwise could not.
    #[inline(always)]
    pub(super) fn is_spending_bent(&self) -> bool {
        self.index.bends_casting
            && self.rules().any(|(rule, _)| matches!(rule, Rule::SpendAsAnyColor(..) | Rule::PaysLifeFor(..)))
    }

    /// Whether a permanent could pay {T} for a mana ability.
    #[inline(always)]
    pub(super) fn can_tap_for_mana(&self, source: &Listed, reserved: &Reserved) -> bool {
        let object = &self[source.id];
        !(object.is(Flags::TAPPED)
            || (object.is(Flags::NEWLY_CONTROLLED)
                && source.sorts.contains(Sorts::CREATURE)
                && self.is_too_new_to_tap(source.id))
            || reserved.has(source.id, Claim::Tap))
    }

    /// The cards in a player's hand and graveyard that have a mana ability for use outside the battlefield.
    #[inline(always)]
    pub(super) fn mana_cards(&self, player: PlayerId) -> impl Iterator<Item = ObjectId> {
        let seat = self.index.ever_has.contains(Has::MANA_ELSEWHERE).then(|| self.seat(player));
        if seat.is_some() {
            self.note_read(Reads::of_zone(Zone::Hand) | Reads::of_zone(Zone::Graveyard));
        }
        let cards = seat.into_iter().flat_map(|seat| seat.hand.iter().chain(&seat.graveyard)).copied();
        cards.filter(|&id| self.chars(id).roles.has.contains(Has::MANA_ELSEWHERE))
    }

    /// 602.1b: the permanents of others with a mana ability that a player might be allowed to activate.
    #[inline(always)]
    pub(super) fn shared_sources(&self, player: PlayerId) -> impl Iterator<Item = ObjectId> {
        let sources = self.index.ever_has.contains(Has::SHARED_ABILITY).then(|| self.listed(Sorts::INTRICATE_MANA));
        let of_others = sources.into_iter().flatten().filter(move |source| source.controller != player);
        of_others
            .map(|source| source.id)
            .filter(|&id| self.chars(id).roles.has.contains(Has::SHARED_ABILITY))
            .inspect(|_| self.note_read(Reads::STATE))
    }

    /// Fills an empty wallet.
    #[inline(always)]
    pub(crate) fn count_mana(&self, player: PlayerId, occasion: &Occasion<'_>, wallet: &mut Wallet) {
        let (index, seat) = (&self.index, self.seat(player));
        if !self.takes_shortcuts() || index.replaces & On::TappedForMana(None).kinds() != 0 {
            return wallet.add_possible(Amount::ENDLESS);
        }
        let is_bent = self.is_tapping_bent();
        let mut is_plain =
            !is_bent && !index.bends_casting && !index.ever_has.intersects(Has::MANA_ELSEWHERE | Has::SHARED_ABILITY);
        for source in index.permanents.iter().filter(|it| it.controller == player && it.sorts.contains(Sorts::MANA)) {
            if is_bent || source.sorts.contains(Sorts::INTRICATE_MANA) {
                is_plain &= self.is_spent_for_mana(source);
            } else if self.can_tap_for_mana(source, occasion.reserved) {
                wallet.add_plain_source(source.taps_for);
            }
        }
        for (unit, amount) in &seat.pool {
            match unit.restriction {
                None => wallet.add_units(unit.kind, *amount),
                Some(_) => is_plain = false,
            }
        }
        if !is_plain {
            self.count_intricate_mana(player, occasion, wallet);
        }
    }

    /// Whether it is known that the game has no part in what a permanent's mana abilities make.
    #[inline]
    pub(super) fn has_steady_mana(&self, id: ObjectId) -> bool {
        let known = self[id].base.mana_memo.and_then(|memo| memo.cell.get()?.downcast_ref::<Option<Steady>>());
        known.is_some_and(Option::is_some) && self.chars(id).activates_as(self[id].base)
    }

    /// Whether a source is tapped, and of no use to a payment unless it is not.
    #[inline(always)]
    pub(super) fn is_spent_for_mana(&self, source: &Listed) -> bool {
        self[source.id].is(Flags::TAPPED) && !source.sorts.contains(Sorts::TAPLESS_MANA) && !self.progress.is_scripted
    }

    #[inline(never)]
    fn count_intricate_mana(&self, player: PlayerId, occasion: &Occasion<'_>, wallet: &mut Wallet) {
        let (is_bent, mut teller) = (self.is_tapping_bent(), Teller::new(self, player, occasion));
        if is_bent {
            self.each_mana_trigger(|trigger, scope| teller.triggers.push((trigger, scope)));
        }
        for source in
            self.index.permanents.iter().filter(|it| it.controller == player && it.sorts.contains(Sorts::MANA))
        {
            let is_intricate = source.sorts.contains(Sorts::INTRICATE_MANA);
            if !(is_bent || is_intricate) || self.is_spent_for_mana(source) {
                continue;
            }
            wallet.is_intricate = true;
            let can_tap = self.can_tap_for_mana(source, occasion.reserved);
            if is_intricate
                || self.index.forbids & On::Activates.kinds() != 0
                || self.index.on_abilities.priced.has(player)
            {
                teller.add_permanent(wallet, source.id, can_tap);
            } else if can_tap {
                let amount = Amount::of(source.taps_for, 1);
                let share = Share { source: Some(source.id), taps: true, least: amount, input: 0, most: amount };
                wallet.add(share);
                teller.add_triggered(wallet, share);
            }
        }
        if self.index.ever_has.intersects(Has::MANA_ELSEWHERE | Has::SHARED_ABILITY) {
            for id in self.mana_cards(player).chain(self.shared_sources(player)) {
                wallet.is_intricate = true;
                teller.add_source(wallet, id, !self[id].is(Flags::TAPPED));
            }
        }
        for (unit, amount) in &self.seat(player).pool {
            match unit.restriction.map(|restriction| teller.allows(restriction, unit.source, *amount)) {
                Some(Some(true)) => wallet.add_units(unit.kind, *amount),
                Some(None) => wallet.add_possible(Amount::of(unit.kind.into(), *amount)),
                Some(Some(false)) | None => {}
            }
        }
        if teller.has_converter && teller.barred > 0 {
            wallet.add_possible(Amount::of(ManaTypes::ALL, teller.barred));
        }
        // Restricted mana may not pay for the sources that cost mana.
        for share in wallet.shares.iter_mut().filter(|share| teller.has_restricted && share.input > 0) {
            share.least = Amount::NONE;
        }
        if self.is_spending_bent() {
            (wallet.is_intricate, wallet.is_any_type) = (true, true);
        }
        // A script may count on one ability making another possible.
        let takes_life = || self.rules().any(|(rule, _)| matches!(rule, Rule::PaysLifeFor(..)));
        if (self.progress.is_scripted && wallet.is_intricate) || (wallet.is_any_type && takes_life()) {
            wallet.add_possible(Amount::ENDLESS);
        }
    }
}
