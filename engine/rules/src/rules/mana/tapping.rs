//! The solver's payment in the common case: the pool, and then sources that just tap for mana and do no harm.

use smallvec::SmallVec;

use super::itinerary::{Itinerary, Step};
use super::uses::AsManaAbility;
use super::{Reserved, Wanted};
use crate::card::Sorts;
use crate::interface::PlayerId;
use crate::language::{Condition, Effect, On, Palette, Select, Triggered, Value};
use crate::query::Scope;
use crate::state::{Game, Happening, Reads, Ref, Unit};
use crate::vocabulary::{Mana, ManaCost, ManaType, ManaTypes, PipKind, Type};

/// The types that one mana can have, for each way of making it in turn.
type Ways = [ManaTypes; 6];

/// One mana that tapping a permanent makes.
#[derive(Clone, Copy)]
struct Mote {
    tapped: Ref,
    /// Whose ability adds it: the permanent's, or one that triggers (605.1b).
    maker: Ref,
    ways: Ways,
}

/// Those of the oldest permanents, each permanent's own first.
type Motes = SmallVec<[Mote; 16]>;

fn one_way(types: ManaTypes) -> Ways {
    let mut ways = Ways::default();
    ways[0] = types;
    ways
}

/// What is left to pay of a cost.
struct Debt {
    symbols: [Symbol; 5],
    kinds: usize,
    generic: u32,
    left: u32,
}

#[derive(Clone, Copy, Default)]
struct Symbol {
    types: ManaTypes,
    count: u32,
    /// The motes that can pay for it, one bit each from the oldest.
    motes: u64,
}

impl Debt {
    fn of(cost: &ManaCost) -> Option<Self> {
        let mut debt = Self { symbols: Default::default(), kinds: 0, generic: cost.generic, left: cost.amount() };
        for pip in &cost.pips {
            let types = (pip.kind == PipKind::Plain).then(|| pip.types())?;
            let place = debt.symbols().iter().position(|symbol| symbol.types == types).unwrap_or(debt.kinds);
            let symbol = debt.symbols.get_mut(place)?;
            (symbol.types, symbol.count, debt.kinds) = (types, symbol.count + 1, debt.kinds.max(place + 1));
        }
        Some(debt)
    }

    #[inline(always)]
    fn symbols(&mut self) -> &mut [Symbol] {
        &mut self.symbols[..self.kinds]
    }

    /// Spends up to so much mana, on its own symbols first, and says how much. There is no telling if it fits two kinds.
    fn take(&mut self, kind: ManaType, most: u32) -> Option<u32> {
        let mut fitting = self.symbols[..self.kinds].iter_mut().filter(|symbol| symbol.types.contains(kind));
        let mut left = most;
        for owed in fitting.next().map(|symbol| &mut symbol.count).into_iter().chain([&mut self.generic]) {
            let spent = left.min(*owed);
            (*owed, left) = (*owed - spent, left - spent);
        }
        self.left = self.left.saturating_sub(most - left);
        fitting.next().is_none().then_some(most - left)
    }

    /// Whether some motes can pay it, by Hall's theorem.
    #[inline]
    fn is_met_by(&self, motes: u64) -> bool {
        let symbols = &self.symbols[..self.kinds];
        let is_met = |set: u32| {
            let members = symbols.iter().enumerate().filter(|(place, _)| set >> place & 1 == 1);
            let (fitting, count) = members.fold((0, 0), |(all, sum), (_, it)| (all | it.motes, sum + it.count));
            has_at_least(fitting & motes, count)
        };
        has_at_least(motes, self.left) && (1..1 << symbols.len()).all(is_met)
    }

    /// Spends a mote on the first thing that leaves the rest to some others. It says what type it is, and whether it
    /// is spent at all.
    #[inline]
    fn spend(&mut self, ways: Ways, others: u64) -> Option<(ManaType, bool)> {
        for types in ways.into_iter().take_while(|types| !types.is_empty()) {
            let mut is_wanted = self.generic > 0;
            self.left = self.left.wrapping_sub(1);
            for place in 0..self.kinds {
                let Symbol { types: wanted, count, .. } = self.symbols[place];
                if count > 0 && wanted.intersects(types) {
                    (self.symbols[place].count, is_wanted) = (count - 1, true);
                    if self.is_met_by(others) {
                        return Some(((wanted & types).iter().next()?, true));
                    }
                    self.symbols[place].count = count;
                }
            }
            if self.generic > 0 && self.is_met_by(others) {
                self.generic -= 1;
                return Some((types.iter().next()?, true));
            }
            self.left = self.left.wrapping_add(1);
            if !is_wanted && self.is_met_by(others) {
                return Some((types.iter().next()?, false));
            }
        }
        None
    }
}

#[inline(always)]
fn has_at_least(mut bits: u64, count: u32) -> bool {
    for _ in 1..count.min(u64::BITS + 1) {
        bits &= bits.wrapping_sub(1);
    }
    count == 0 || bits != 0
}

/// One bit for each place below this.
#[inline(always)]
fn below(place: usize) -> u64 {
    1u64.unbounded_shl(place as u32).wrapping_sub(1)
}

impl Scope<'_> {
    /// The mana of an instruction that only adds some which is all of given types, unless tapping could change that.
    fn fixed_mana(&self, effect: &Effect) -> Option<Mana> {
        let Effect::AddMana(Select::You | Select::Actor, production) = effect else { return None };
        (production.restriction.is_none() && production.lasts.is_none()).then_some(())?;
        let (mana, reads) = self.game.watching(|| match self.palette(&production.palette, &mut Vec::new())[..] {
            [only] => Some(only.times(self.amount(&production.amount))),
            _ => None,
        });
        mana.filter(|mana| !reads.intersects(Reads::STATE | Reads::TAPPED | Reads::EVENTS) && mana.total() <= u64::BITS)
    }
}

impl Game {
    /// Adds what a source's harmless abilities make. There is no telling if one does more than tap for mana, or if it
    /// has a choice and more than one mana.
    #[inline(never)]
    fn add_harmless_mana(&self, player: PlayerId, tapped: Ref, can_tap: bool, motes: &mut Motes) -> Option<()> {
        let is_observed = self.tracked.is_some() || self.is_watched(On::Activates);
        if is_observed || self.index.on_abilities.priced.has(player) {
            return None;
        }
        let (mut ways, mut count, mut fixed) = (Ways::default(), 0, None);
        for activation in self.mana_abilities(player, tapped.id) {
            let (ability, outline) = (activation.ability, activation.ability.outline());
            if outline.is_last_resort
                || (outline.taps && !can_tap)
                || (!outline.is_unconditional && self.may_activate(&activation).is_err())
            {
                continue;
            }
            if !outline.only_taps || outline.takes_thought || outline.is_unforeseeable || ability.limit.is_some() {
                return None;
            }
            let scope = activation.scope(self);
            let output = scope.output_of(ability);
            if output.does_harm || output.most.total == 0 {
                (!outline.varies).then_some(())?;
            } else if output.is_one_plain_mana && !outline.varies {
                // Where something may trigger on it, the solver takes each type for a way of its own.
                let mut add = |types| ways.get_mut(count).map(|way| (*way, count) = (types, count + 1));
                match &ability.body.modes[0].effect {
                    _ if !self.is_mana_modified() => add(output.least.types)?,
                    Effect::AddMana(_, it) => {
                        scope.palette(&it.palette, &mut Vec::new()).iter().try_for_each(|mana| add(mana.types()))?
                    }
                    _ => return None,
                }
            } else {
                let mana = scope.fixed_mana(&ability.body.modes[0].effect)?;
                fixed.replace(mana).is_none().then_some(())?;
            }
        }
        match fixed {
            Some(_) if count > 0 => return None,
            Some(mana) => add_fixed(motes, tapped, tapped, mana),
            None if count > 0 => motes.push(Mote { tapped, maker: tapped, ways }),
            None => {}
        }
        Some(())
    }

    /// 605.1b: adds the mana that is triggered by tapping for the motes from `first` on. There is no telling if that
    /// depends on which of several types they are.
    #[inline(never)]
    fn add_triggered_mana(
        &self,
        player: PlayerId,
        triggers: &[(&'static Triggered, Scope<'_>)],
        motes: &mut Motes,
        first: usize,
    ) -> Option<()> {
        let Mote { tapped, ways, .. } = motes[first];
        let all = motes[first..].iter().flat_map(|mote| mote.ways).fold(ManaTypes::EMPTY, |all, types| all | types);
        let event = Happening {
            mana: all,
            ..Happening::new(On::TappedForMana(None), player, tapped).of((motes.len() - first) as u32)
        };
        let mut has_choice = false;
        for (trigger, scope) in triggers.iter().filter(|(trigger, scope)| scope.is_triggered(trigger, &event)) {
            let (scope, maker) = (Scope { event: Some(&event), ..*scope }, scope.this?);
            let Effect::AddMana(who, production) = &trigger.body.modes[0].effect else { return None };
            let looks_at_type = matches!(production.palette, Palette::Produced | Palette::Either(_))
                || !matches!(trigger.condition, Condition::Always)
                || trigger
                    .on
                    .iter()
                    .any(|it| !matches!(it.on, On::TappedForMana(None)) || !matches!(it.only, Condition::Always));
            let output = scope.output_for(player, &trigger.body.modes[0].effect);
            let is_plain = production.restriction.is_none()
                && production.lasts.is_none()
                && matches!(production.amount, Value::N(_));
            if (looks_at_type && !ways[1].is_empty())
                || !is_plain
                || maker == tapped
                || trigger.once_each_turn
                || scope.player(who) != Some(player)
            {
                return None;
            }
            match scope.palette(&production.palette, &mut Vec::new())[..] {
                [] => {}
                [only] => add_fixed(motes, tapped, maker, only.times(scope.amount(&production.amount).min(u64::BITS))),
                _ if output.is_one_plain_mana && !std::mem::replace(&mut has_choice, true) => {
                    motes.push(Mote { tapped, maker, ways: one_way(output.least.types) });
                }
                _ => return None,
            }
        }
        Some(())
    }

    /// Whether the abilities that trigger on tapping for mana are all that has a say in it.
    #[inline]
    fn is_tapping_plain(&self, is_modified: bool) -> bool {
        let index = &self.index;
        let is_seen = || {
            self.is_watched(On::Taps) || index.state_triggers || index.reads.intersects(Reads::TAPPED | Reads::STATE)
        };
        self.takes_shortcuts()
            && (index.replaces & On::AddsMana.kinds()) | (index.forbids & On::Activates.kinds()) == 0
            && !self.is_spending_bent()
            && !(is_modified && is_seen())
    }

    /// There is none if the payment takes the solver to find.
    #[inline(never)]
    pub(super) fn pay_by_tapping(
        &self,
        player: PlayerId,
        cost: &ManaCost,
        reserved: &Reserved,
    ) -> Option<Box<Itinerary>> {
        let (is_modified, mut triggers) = (self.is_mana_modified(), Vec::new());
        self.is_tapping_plain(is_modified).then_some(())?;
        if is_modified {
            self.each_mana_trigger(|trigger, scope| triggers.push((trigger, scope)));
        }
        let (mut debt, mut plan) = (Debt::of(cost)?, Box::<Itinerary>::default());
        let pool = &self.seat(player).pool;
        for colorless in [true, false].into_iter().take_while(|_| !pool.is_empty()) {
            for (unit, amount) in pool.iter().filter(|(unit, _)| (unit.kind == ManaType::Colorless) == colorless) {
                plan.spend(unit.restriction.is_none().then_some(*unit)?, debt.take(unit.kind, *amount)?);
            }
        }
        let (mut motes, mut own) = (Motes::new(), self.index.permanents.iter());
        while (motes.len() as u32) < debt.left || !debt.is_met_by(below(motes.len())) {
            let source = own
                .find(|it| it.controller == player && it.sorts.contains(Sorts::MANA) && !self.is_spent_for_mana(it))?;
            let (first, tapped, can_tap) =
                (motes.len(), self.refer(source.id), self.can_tap_for_mana(source, reserved));
            if source.sorts.contains(Sorts::INTRICATE_MANA) || (is_modified && source.taps_for.only().is_none()) {
                self.add_harmless_mana(player, tapped, can_tap, &mut motes)?;
            } else if can_tap {
                motes.push(Mote { tapped, maker: tapped, ways: one_way(source.taps_for) });
            }
            if !triggers.is_empty() && motes.len() > first {
                self.add_triggered_mana(player, &triggers, &mut motes, first)?;
            }
            (motes.len() <= u64::BITS as usize).then_some(())?;
            for (place, mote) in motes.iter().enumerate().skip(first) {
                let types = mote.ways.into_iter().fold(ManaTypes::EMPTY, |all, types| all | types);
                debt.symbols().iter_mut().filter(|it| it.types.intersects(types)).for_each(|it| it.motes |= 1 << place);
            }
        }
        // From the newest on, each source is used only if the older ones cannot pay what is left.
        let mut end = motes.len();
        while debt.left > 0 {
            let tapped = motes[end.checked_sub(1)?].tapped;
            let first = motes[..end].iter().rposition(|mote| mote.tapped != tapped).map_or(0, |place| place + 1);
            if end == motes.len() || !debt.is_met_by(below(first)) {
                let mut wanted = Wanted::default();
                for (place, mote) in motes[..end].iter().enumerate().skip(first) {
                    let (kind, is_spent) = debt.spend(mote.ways, below(first) | (below(end) & !below(place + 1)))?;
                    wanted.add(Some(mote.maker), kind);
                    plan.spend(
                        Unit { snow: self.chars(mote.maker.id).is(Type::Snow), ..Unit::plain(kind) },
                        is_spent.into(),
                    );
                }
                plan.steps.push(Step::tapping(tapped, wanted));
            }
            end = first;
        }
        plan.steps.reverse();
        Some(plan)
    }
}

fn add_fixed(motes: &mut Motes, tapped: Ref, maker: Ref, mana: Mana) {
    for (kind, amount) in mana.iter() {
        (0..amount).for_each(|_| motes.push(Mote { tapped, maker, ways: one_way(kind.into()) }));
    }
}
