//! The common case of the solver's questions: every source just taps for one mana, and nothing bends the rules.

use smallvec::SmallVec;

use super::itinerary::{Itinerary, Step};
use super::{Claim, Reserved};
use crate::card::{Has, Sorts};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{On, Rule};
use crate::state::{Flags, Game, Listed, Unit};
use crate::vocabulary::{Mana, ManaCost, ManaType, ManaTypes, Pip, PipKind, Type};

/// The mana that a player can make, where each unit comes from a source of its own.
pub(crate) struct Wallet {
    /// So many units that can be only of one type.
    fixed: Mana,
    /// The types of each of the others.
    flexible: SmallVec<[ManaTypes; 16]>,
    pub total: u32,
}

impl Wallet {
    /// Whether it pays a cost, unless the cost has symbols that only the solver knows.
    #[inline(always)]
    pub fn pays(&self, cost: &ManaCost) -> Option<bool> {
        if let ([pip], true) = (&cost.pips[..], cost.generic < self.total)
            && pip.types().only().is_some_and(|kind| self.fixed[kind] > 0)
        {
            return Some(true);
        }
        let mut wanted = ManaTypes::EMPTY;
        for pip in &cost.pips {
            wanted |= (pip.kind == PipKind::Plain).then(|| pip.types())?;
        }
        // Hall's theorem: for each set of types, there must be enough units for the symbols that take nothing else.
        let is_met = |types: ManaTypes| {
            let needed = cost.pips.iter().filter(|pip| (pip.types() - types).is_empty()).count() as u64;
            let fixed: u64 = types.iter().map(|kind| u64::from(self.fixed[kind])).sum();
            needed <= fixed || needed - fixed <= self.flexible.iter().filter(|has| has.intersects(types)).count() as u64
        };
        Some(cost.generic.saturating_add(cost.pips.len() as u32) <= self.total && wanted.subsets().all(is_met))
    }
}

/// What is left to pay of a cost in which each type of mana fits only one kind of symbol.
struct Debt {
    pips: SmallVec<[Pip; 5]>,
    generic: u32,
}

impl Debt {
    fn of(cost: &ManaCost) -> Option<Self> {
        let is_apart = |pip: &Pip| {
            pip.kind == PipKind::Plain && cost.pips.iter().all(|it| it == pip || !it.types().intersects(pip.types()))
        };
        cost.pips.iter().all(is_apart).then(|| Self { pips: SmallVec::from_slice(&cost.pips), generic: cost.generic })
    }

    fn is_paid(&self) -> bool {
        self.generic == 0 && self.pips.is_empty()
    }

    /// Spends up to so much mana, on its own symbols first, and says how much.
    fn take(&mut self, kind: ManaType, most: u32) -> u32 {
        let mut spent = 0;
        while let Some(place) = self.pips.iter().position(|pip| spent < most && pip.types().contains(kind)) {
            self.pips.swap_remove(place);
            spent += 1;
        }
        let generic = self.generic.min(most - spent);
        self.generic -= generic;
        spent + generic
    }
}

impl Game {
    /// Whether anything changes what tapping a permanent for mana comes to, or whether it can be done.
    #[inline]
    pub(super) fn is_tapping_bent(&self) -> bool {
        self.is_mana_modified() || self.index.forbids & On::Activates.kinds() != 0
    }

    #[inline(always)]
    fn is_mana_bent(&self) -> bool {
        !self.takes_shortcuts()
            || self.is_tapping_bent()
            || (self.index.bends_casting
                && self.rules().any(|(rule, _)| matches!(rule, Rule::SpendAsAnyColor(..) | Rule::PaysLifeFor(..))))
    }

    /// What a permanent can tap for now. There is no telling if it has a mana ability that does more than that.
    #[inline(always)]
    fn plain_mana_of(&self, source: &Listed, reserved: &Reserved) -> Option<ManaTypes> {
        let object = &self[source.id];
        let is_busy = object.is(Flags::TAPPED)
            || (object.is(Flags::NEWLY_CONTROLLED)
                && source.sorts.contains(Sorts::CREATURE)
                && self.is_too_new_to_tap(source.id))
            || reserved.has(source.id, Claim::Tap);
        match source.sorts.contains(Sorts::INTRICATE_MANA) {
            true => None,
            false if is_busy => Some(ManaTypes::EMPTY),
            false => Some(source.taps_for),
        }
    }

    /// The cards in a player's hand and graveyard that have a mana ability for use outside the battlefield.
    #[inline(always)]
    pub(super) fn mana_cards(&self, player: PlayerId) -> impl Iterator<Item = ObjectId> {
        let seat = self.index.ever_has.contains(Has::MANA_ELSEWHERE).then(|| self.seat(player));
        let cards = seat.into_iter().flat_map(|seat| seat.hand.iter().chain(&seat.graveyard)).copied();
        cards.filter(|&id| self.chars(id).roles.has.contains(Has::MANA_ELSEWHERE))
    }

    /// 602.1b: the permanents of others with a mana ability that a player might be allowed to activate.
    #[inline(always)]
    pub(super) fn shared_sources(&self, player: PlayerId) -> impl Iterator<Item = ObjectId> {
        let sources = self.index.ever_has.contains(Has::SHARED_ABILITY).then(|| self.listed(Sorts::INTRICATE_MANA));
        let of_others = sources.into_iter().flatten().filter(move |source| source.controller != player);
        of_others.map(|source| source.id).filter(|&id| self.chars(id).roles.has.contains(Has::SHARED_ABILITY))
    }

    /// There is none if anything about the player's mana needs the solver.
    #[inline(always)]
    pub(crate) fn wallet(&self, player: PlayerId, reserved: &Reserved) -> Option<Wallet> {
        let seat = self.seat(player);
        if self.is_mana_bent() || self.mana_cards(player).chain(self.shared_sources(player)).next().is_some() {
            return None;
        }
        let mut wallet = Wallet { fixed: Mana::NONE, flexible: SmallVec::new(), total: 0 };
        for source in &self.index.permanents {
            if source.controller != player || !source.sorts.contains(Sorts::MANA) {
                continue;
            }
            let types = self.plain_mana_of(source, reserved)?;
            match types.only() {
                _ if types.is_empty() => continue,
                Some(kind) => wallet.fixed[kind] += 1,
                None => wallet.flexible.push(types),
            }
            wallet.total += 1;
        }
        for &(unit, amount) in &seat.pool {
            wallet.fixed[unit.kind] =
                unit.restriction.is_none().then(|| wallet.fixed[unit.kind].saturating_add(amount))?;
            wallet.total = wallet.total.saturating_add(amount);
        }
        Some(wallet)
    }

    /// The solver's payment, where that is just the pool and then the oldest sources, each with one type to give.
    #[inline(never)]
    pub(super) fn pay_in_order(
        &self,
        player: PlayerId,
        cost: &ManaCost,
        reserved: &Reserved,
    ) -> Option<Box<Itinerary>> {
        let (mut debt, mut plan) = (Debt::of(cost).filter(|_| !self.is_mana_bent())?, Box::<Itinerary>::default());
        let pool = &self.seat(player).pool;
        for colorless in [true, false] {
            for (unit, amount) in pool.iter().filter(|(unit, _)| (unit.kind == ManaType::Colorless) == colorless) {
                unit.restriction.is_none().then(|| plan.spend(*unit, debt.take(unit.kind, *amount)))?;
            }
        }
        let mut sources = self.listed(Sorts::MANA).filter(|source| source.controller == player);
        while !debt.is_paid() {
            let source = sources.next()?;
            let (id, types) = (source.id, self.plain_mana_of(source, reserved)?);
            if !types.is_empty() {
                let kind = types.only()?;
                if debt.take(kind, 1) == 1 {
                    plan.spend(Unit { snow: self.chars(id).is(Type::Snow), ..Unit::plain(kind) }, 1);
                    plan.steps.push(Step::tapping(self.refer(id), kind));
                }
            }
        }
        Some(plan)
    }
}
