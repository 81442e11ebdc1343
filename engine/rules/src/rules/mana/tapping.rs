//! The solver's payment in the common case: the pool, and then sources that each tap for one mana and do no harm.

use smallvec::SmallVec;

use super::Reserved;
use super::itinerary::{Itinerary, Step};
use super::uses::AsManaAbility;
use crate::card::Sorts;
use crate::interface::{ObjectId, PlayerId};
use crate::language::On;
use crate::state::{Game, Listed, Unit};
use crate::vocabulary::{ManaCost, ManaType, ManaTypes, PipKind, Type};

/// The types that each of a source's abilities makes.
type Abilities = [ManaTypes; 3];

/// What is left to pay of a cost.
struct Debt {
    symbols: SmallVec<[Symbol; 5]>,
    generic: u32,
}

#[derive(Clone, Copy)]
struct Symbol {
    types: ManaTypes,
    count: u32,
    /// The sources that can pay for it, one bit each from the oldest.
    sources: u64,
}

impl Debt {
    fn of(cost: &ManaCost) -> Option<Self> {
        let mut symbols = SmallVec::<[Symbol; 5]>::new();
        for pip in &cost.pips {
            let types = (pip.kind == PipKind::Plain).then(|| pip.types())?;
            match symbols.iter_mut().find(|symbol| symbol.types == types) {
                Some(symbol) => symbol.count += 1,
                None => symbols.push(Symbol { types, count: 1, sources: 0 }),
            }
        }
        (!symbols.spilled()).then_some(Self { symbols, generic: cost.generic })
    }

    fn left(&self) -> u32 {
        self.symbols.iter().fold(self.generic, |sum, symbol| sum.saturating_add(symbol.count))
    }

    /// Spends up to so much mana, on its own symbols first, and says how much. There is no telling if it fits two kinds.
    fn take(&mut self, kind: ManaType, most: u32) -> Option<u32> {
        let (mut fitting, mut left) = (self.symbols.iter_mut().filter(|symbol| symbol.types.contains(kind)), most);
        for owed in fitting.next().map(|symbol| &mut symbol.count).into_iter().chain([&mut self.generic]) {
            let spent = left.min(*owed);
            (*owed, left) = (*owed - spent, left - spent);
        }
        fitting.next().is_none().then_some(most - left)
    }

    /// The fewest of the oldest sources that can pay it, by Hall's theorem. It is over 64 if all of them cannot.
    fn reach(&self) -> u32 {
        let mut reach = self.left();
        for set in 1..1u32 << self.symbols.len() {
            let members = self.symbols.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1);
            let (sources, count) = members.fold((0, 0), |(all, sum), (_, it)| (all | it.sources, sum + it.count));
            if count > 0 {
                let rest: u64 = (1..count).fold(sources, |rest, _| rest & rest.wrapping_sub(1));
                reach = reach.max(rest.trailing_zeros() + 1);
            }
        }
        reach
    }

    /// Spends the newest source that is needed, on the first thing that leaves the rest to the older ones.
    fn spend(&mut self, place: u32, abilities: Abilities) -> Option<ManaType> {
        for types in abilities.into_iter().take_while(|types| !types.is_empty()) {
            for symbol in 0..self.symbols.len() {
                let Symbol { types: wanted, count, .. } = self.symbols[symbol];
                if count > 0 && wanted.intersects(types) {
                    self.symbols[symbol].count -= 1;
                    if self.reach() <= place {
                        return (wanted & types).iter().next();
                    }
                    self.symbols[symbol].count = count;
                }
            }
            if self.generic > 0 {
                self.generic -= 1;
                if self.reach() <= place {
                    return types.iter().next();
                }
                self.generic += 1;
            }
        }
        None
    }
}

impl Game {
    /// What a source's harmless abilities make. There is no telling if one of them does more than tap for one mana.
    #[inline(never)]
    fn harmless_mana(&self, player: PlayerId, source: &Listed, can_tap: bool) -> Option<Abilities> {
        let is_observed = self.tracked.is_some() || self.is_watched(On::Activates);
        if is_observed || self.index.on_abilities.priced.has(player) {
            return None;
        }
        let (mut abilities, mut count) = (Abilities::default(), 0);
        for activation in self.mana_abilities(player, source.id) {
            let outline = activation.ability.outline();
            if outline.is_last_resort
                || (outline.taps && !can_tap)
                || (!outline.is_unconditional && self.may_activate(&activation).is_err())
            {
                continue;
            }
            if !outline.only_taps
                || outline.varies
                || outline.takes_thought
                || outline.is_unforeseeable
                || activation.ability.limit.is_some()
            {
                return None;
            }
            let output = activation.scope(self).output_of(activation.ability);
            if !output.does_harm && output.most.total > 0 {
                *abilities.get_mut(count)? = output.is_one_plain_mana.then_some(output.least.types)?;
                count += 1;
            }
        }
        Some(abilities)
    }

    /// There is none if the payment takes the solver to find.
    #[inline(never)]
    pub(super) fn pay_by_tapping(
        &self,
        player: PlayerId,
        cost: &ManaCost,
        reserved: &Reserved,
    ) -> Option<Box<Itinerary>> {
        if !self.takes_shortcuts() || self.is_tapping_bent() || self.is_spending_bent() {
            return None;
        }
        let (mut debt, mut plan) = (Debt::of(cost)?, Box::<Itinerary>::default());
        let pool = &self.seat(player).pool;
        for colorless in [true, false] {
            for (unit, amount) in pool.iter().filter(|(unit, _)| (unit.kind == ManaType::Colorless) == colorless) {
                plan.spend(unit.restriction.is_none().then_some(*unit)?, debt.take(unit.kind, *amount)?);
            }
        }
        let (mut sources, left) = (SmallVec::<[(ObjectId, Abilities); 16]>::new(), debt.left());
        let mut own = self.listed(Sorts::MANA).filter(|source| source.controller == player);
        while (sources.len() as u32) < left || debt.reach() > sources.len() as u32 {
            let source = own.next().filter(|_| sources.len() < u64::BITS as usize)?;
            let abilities = match self.can_tap_for_mana(source, reserved) {
                can_tap if source.sorts.contains(Sorts::INTRICATE_MANA) && !self.is_spent_for_mana(source) => {
                    self.harmless_mana(player, source, can_tap)?
                }
                true => [source.taps_for, ManaTypes::EMPTY, ManaTypes::EMPTY],
                false => continue,
            };
            let types = abilities.into_iter().fold(ManaTypes::EMPTY, |all, types| all | types);
            if !types.is_empty() {
                let fitting = debt.symbols.iter_mut().filter(|symbol| symbol.types.intersects(types));
                fitting.for_each(|symbol| symbol.sources |= 1 << sources.len());
                sources.push((source.id, abilities));
            }
        }
        let mut taps = SmallVec::<[(ObjectId, ManaType); 16]>::new();
        while let Some(place) = debt.reach().checked_sub(1) {
            let (id, abilities) = sources[place as usize];
            taps.push((id, debt.spend(place, abilities)?));
        }
        for &(id, kind) in taps.iter().rev() {
            plan.spend(Unit { snow: self.chars(id).is(Type::Snow), ..Unit::plain(kind) }, 1);
            plan.steps.push(Step::tapping(self.refer(id), kind));
        }
        Some(plan)
    }
}
