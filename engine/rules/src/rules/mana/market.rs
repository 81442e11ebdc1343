//! A cost and the ways to pay it, as a problem for the solver: which mana can pay for what.

use crate::language::{Restriction, Rule, Spendable, Spending};
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::production::Lot;
use super::solver::{CLASSES, Problem, Supply, Yield};
use super::stock::{Stores, place_in};
use super::uses::Use;
use super::{Claim, Demand, Harm, Reserved};
use crate::interface::{ObjectId, Payment};
use crate::limits::{self, Limit};
use crate::query::Scope;
use crate::rules::casting::{Bill, Outlay};
use crate::rules::mana::uses::AsManaAbility;
use crate::state::{Ref, Unit};
use crate::vocabulary::{ManaCost, ManaType, ManaTypes, Pip, PipKind};

/// A kind of need. Generic mana has no symbol.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Class {
    /// Part of what is being paid for.
    Cost(Option<Pip>),
    /// Part of the cost of a mana ability: of this source, or of one that the same mana may be spent on.
    Input(Option<Pip>, Ref),
    /// 701.67b: the generic mana of a waterbend cost.
    Waterbend,
    /// A card that the rest of the cost lacks in the graveyard.
    Card,
}

/// What using a supply means.
#[derive(Clone)]
pub(super) enum Means {
    /// One of a permanent's plain "{T}: Add" abilities.
    TapFor(ObjectId),
    Ability(Rc<Use>),
    /// Convoke and improvise.
    Tap(ObjectId),
    Delve(ObjectId),
    /// Delve, with so many of the cards that mana abilities have put into the graveyard since this time.
    DelveNew {
        count: u32,
        since: u32,
    },
    /// Two life for a Phyrexian symbol.
    Life,
    /// Two generic mana for a symbol such as {2/W}.
    Generic,
    /// Whatever lies beyond a limit, at its best. A payment that needs it is undecided.
    Unknown(Limit),
}

impl Means {
    pub fn usage(&self) -> Option<&Use> {
        if let Self::Ability(usage) = self { Some(usage) } else { None }
    }

    /// The object whose mana ability it is.
    pub fn source(&self) -> Option<ObjectId> {
        if let Self::TapFor(id) = self { Some(*id) } else { self.usage().map(|usage| usage.activation.source.id) }
    }

    /// Whether both are the very same use of an ability.
    pub fn is_use_of(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Ability(a), Self::Ability(b)) if Rc::ptr_eq(a, b))
    }

    /// The objects that it uses with no choice about it.
    pub fn claims(&self) -> SmallVec<[(ObjectId, Claim); 2]> {
        match *self {
            Self::TapFor(id) => smallvec![(id, Claim::Tap)],
            // 601.2g: mana abilities come first, so what is sacrificed for one is not there to be tapped.
            Self::Tap(id) => smallvec![(id, Claim::Tap), (id, Claim::Take)],
            Self::Delve(id) => smallvec![(id, Claim::Take)],
            Self::Ability(ref usage) => usage.claims.clone(),
            Self::DelveNew { .. } | Self::Life | Self::Generic | Self::Unknown(_) => SmallVec::new(),
        }
    }
}

/// Which mana abilities a payment draws on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Those that a player uses without a second thought.
    Usual,
    Full,
}

/// What is to be paid.
#[derive(Clone, Copy)]
pub(super) struct Order<'a> {
    pub scope: &'a Scope<'a>,
    pub bill: &'a Bill,
    /// One of the ways in which the bill's mana can come out.
    pub mana: &'a ManaCost,
    pub reserved: &'a Reserved,
    pub limit: Option<&'a Payment>,
}

/// A problem, with what its parts stand for.
pub(super) struct Market<'a> {
    pub order: Order<'a>,
    pub reach: Reach,
    /// A fuller reach would find more.
    pub has_more: bool,
    is_any_color: bool,
    pub is_tapping_bent: bool,
    pub classes: SmallVec<[Class; 8]>,
    pub problem: Problem,
    /// By supply.
    pub means: SmallVec<[Means; 12]>,
    /// By yield. There is none for what pays without being mana.
    pub lots: SmallVec<[Option<Lot>; 16]>,
    /// The number of the source that supplies are being added to.
    pub source: u32,
}

impl<'a> Market<'a> {
    pub fn new(order: Order<'a>, reach: Reach) -> Result<Self, Limit> {
        let (scope, game, player) = (order.scope, order.scope.game, order.scope.actor);
        let is_any_color = game.rules().any(|(rule, of_rule)| match (rule, order.bill.outlay) {
            (Rule::SpendAsAnyColor(who, None), _) => of_rule.player_matches(who, player),
            (Rule::SpendAsAnyColor(who, Some(Spending::Cast(what))), Outlay::Cast(source))
            | (Rule::SpendAsAnyColor(who, Some(Spending::Activate(what))), Outlay::Activate(source)) => {
                of_rule.player_matches(who, player) && of_rule.beside(scope).matches(what, source.into())
            }
            _ => false,
        });
        let (classes, problem, means, lots) = Default::default();
        let mut market = Self {
            order,
            reach,
            has_more: false,
            is_any_color,
            is_tapping_bent: game.is_tapping_bent(),
            classes,
            problem,
            means,
            lots,
            source: 0,
        };
        market.problem.life = game.life_to_pay(player).saturating_sub(order.reserved.life);
        for (class, count) in market.classify(order.mana, Class::Cost)? {
            market.problem.need[usize::from(class)] += count;
        }
        if let waterbend @ 1.. = order.bill.waterbend.min(order.mana.generic) {
            let (generic, class) = (market.place_of(Class::Cost(None))?, market.place_of(Class::Waterbend)?);
            market.problem.need[usize::from(generic)] -= waterbend;
            market.problem.need[usize::from(class)] = waterbend;
        }
        if let Some((_, count)) = order.reserved.lacking {
            let class = market.place_of(Class::Card)?;
            market.problem.need[usize::from(class)] = count;
        }
        market.add_pool();
        market.add_sources();
        if market.lots.len() > limits::MANA_SOURCES.tries as usize {
            return Err(limits::MANA_SOURCES);
        }
        market.add_inputs();
        market.add_outputs();
        market.add_draws();
        Ok(market)
    }

    fn place_of(&mut self, class: Class) -> Result<u8, Limit> {
        let place = self.classes.iter().position(|&known| known == class).unwrap_or(self.classes.len());
        if place == CLASSES {
            return Err(limits::KINDS_OF_MANA);
        }
        if place == self.classes.len() {
            self.classes.push(class);
        }
        Ok(place as u8)
    }

    /// The classes of a cost and how much of each it needs, with generic mana last.
    fn classify(
        &mut self,
        cost: &ManaCost,
        class: impl Fn(Option<Pip>) -> Class,
    ) -> Result<SmallVec<[(u8, u32); 2]>, Limit> {
        let has_generic = cost.generic > 0 || cost.pips.iter().any(|pip| pip.kind == PipKind::OrTwo);
        let parts = cost.pips.iter().map(|&pip| (Some(pip), 1)).chain(has_generic.then_some((None, cost.generic)));
        parts.map(|(pip, count)| Ok((self.place_of(class(pip))?, count))).collect()
    }

    /// The bit of a class, if there is any such need.
    pub fn bit(&self, class: Class) -> u16 {
        self.classes.iter().position(|&known| known == class).map_or(0, |place| 1 << place)
    }

    /// The bits of all the generic mana in the cost.
    pub fn generic_bits(&self) -> u16 {
        self.bit(Class::Cost(None)) | self.bit(Class::Waterbend)
    }

    /// Restricted mana is spent first, then colorless, then the oldest.
    fn add_pool(&mut self) {
        let scope = self.order.scope;
        let mut pool: SmallVec<[_; 8]> = scope.game.seat(scope.actor).pool[..].into();
        pool.sort_by_key(|(unit, _)| (unit.restriction.is_none(), unit.kind != ManaType::Colorless));
        for (unit, amount) in pool {
            self.lots.push(Some(Lot { unit, types: unit.kind.into(), amount }));
            self.problem.yields.push(Yield { pays: 0, amount });
        }
        self.problem.pooled = self.lots.len() as u16;
    }

    /// Adds a supply to the current source: some mana, and some units that pay without being mana.
    pub fn supply(&mut self, means: Means, (mana, others): (&[Lot], &[Yield]), harm: u32) -> &mut Supply {
        let start = self.lots.len() as u16;
        for &lot in mana {
            self.problem.yields.push(Yield { pays: 0, amount: lot.amount });
            self.lots.push(Some(lot));
        }
        for &other in others {
            self.problem.yields.push(other);
            self.lots.push(None);
        }
        self.means.push(means);
        let (source, yields, (input, draws)) = (self.source, start..self.lots.len() as u16, Default::default());
        self.problem.supplies.push(Supply { source, yields, input, harm, life: 0, draws });
        self.problem.supplies.last_mut().expect("it has just been added")
    }

    /// Adds to the current source so much mana that will pay for anything, though it may not be there.
    pub fn supply_unknown(&mut self, limit: Limit, amount: u32) {
        self.supply(Means::Unknown(limit), (&[], &[Yield { pays: u16::MAX, amount }]), Harm::UNKNOWN);
    }

    /// Works out what each mana ability needs in mana.
    fn add_inputs(&mut self) {
        // Sources share their classes unless some restricted mana tells them apart.
        let (mut sorts, mut first_of_sort) = (Vec::new(), Vec::new());
        for place in 0..self.means.len() {
            let Means::Ability(usage) = &self.means[place] else { continue };
            if usage.input.is_zero() {
                continue;
            }
            let (usage, source) = (Rc::clone(usage), usage.activation.source);
            let restricted = self.lots.iter().flatten().filter(|lot| lot.unit.restriction.is_some());
            let sort: Vec<_> = restricted.map(|lot| self.allows(&lot.unit, Class::Input(None, source))).collect();
            let sort = place_in(&mut sorts, sort);
            first_of_sort.resize(sorts.len(), source);
            match self.classify(&usage.input, |pip| Class::Input(pip, first_of_sort[sort])) {
                Ok(input) => self.problem.supplies[place].input = input,
                Err(limit) => {
                    (self.means[place], self.problem.supplies[place].harm) = (Means::Unknown(limit), Harm::UNKNOWN)
                }
            }
        }
    }

    /// Works out what each yield of mana can pay for.
    fn add_outputs(&mut self) {
        for (place, lot) in self.lots.iter().enumerate().filter_map(|(place, lot)| Some((place, lot.as_ref()?))) {
            let classes = self.classes.iter().enumerate();
            let payable =
                classes.filter(|(_, it)| !self.types_for(lot, **it).is_empty() && self.allows(&lot.unit, **it));
            let pays = payable.fold(0, |pays, (place, _)| pays | 1 << place);
            self.problem.yields[place].pays = pays;
        }
        for (means, supply) in self.means.iter().zip(&self.problem.supplies) {
            if matches!(means, Means::Ability(usage) if usage.comes_last) {
                let inputs = self.classes.iter().filter(|class| matches!(class, Class::Input(..)));
                let inputs = inputs.fold(0, |bits, &class| bits | self.bit(class));
                supply.yields.clone().for_each(|place| self.problem.yields[usize::from(place)].pays &= !inputs);
            }
        }
    }

    /// Works out what the supplies compete for, with each other and with the rest of the cost.
    fn add_draws(&mut self) {
        let reserved = &self.order.reserved.demands;
        let is_apart = |means: &Means| match means {
            Means::Ability(usage) => {
                usage.activation.ability.taps() && usage.activation.ability.outline().has_routine_cost
            }
            _ => true,
        };
        if reserved.is_empty() && self.means.iter().all(is_apart) {
            return;
        }
        let mut demands = Vec::new();
        for (place, means) in self.means.iter().enumerate() {
            match means {
                Means::Ability(usage) => demands.extend(usage.demands().map(|demand| (place, demand))),
                _ => demands.extend(means.claims().into_iter().map(|(id, claim)| (place, Demand::on(id, claim)))),
            }
        }
        let of_supplies = demands.iter().map(|(place, demand)| (self.problem.supplies[*place].source, demand));
        let (stores, accounts) = Stores::new(&of_supplies.chain((self.source + 1..).zip(reserved)).collect::<Vec<_>>());
        let (of_supplies, of_rest) = accounts.split_at(demands.len());
        for ((place, demand), account) in demands.iter().zip(of_supplies) {
            self.problem.supplies[*place].draws.extend(account.map(|account| (account as u32, demand.amount)));
        }
        self.problem.drawn = stores.untouched();
        for (demand, account) in reserved.iter().zip(of_rest) {
            account.iter().for_each(|&account| self.problem.drawn[account] += demand.amount);
        }
        self.problem.stores = stores;
    }

    /// The types of a lot that can pay for a class.
    pub fn types_for(&self, lot: &Lot, class: Class) -> ManaTypes {
        let pip = match class {
            Class::Cost(pip) | Class::Input(pip, _) => pip,
            Class::Waterbend => None,
            Class::Card => return ManaTypes::EMPTY,
        };
        let spendable = if matches!(class, Class::Cost(_)) { self.order.bill.spendable } else { Spendable::AsPrinted };
        let (is_any_type, is_any_color) =
            (spendable == Spendable::AsAnyType, self.is_any_color || spendable == Spendable::AsAnyColor);
        match pip {
            _ if spendable == Spendable::NoMana => ManaTypes::EMPTY,
            Some(pip) if pip.kind == PipKind::Snow && !lot.unit.snow => ManaTypes::EMPTY,
            Some(pip) if is_any_type && !lot.types.intersects(pip.types()) => lot.types,
            Some(pip) if lot.types.intersects(pip.types()) || !is_any_color || pip.colors().is_empty() => {
                lot.types & pip.types()
            }
            _ => lot.types,
        }
    }

    /// 106.6.
    fn allows(&self, unit: &Unit, class: Class) -> bool {
        let Order { scope, bill, .. } = self.order;
        let purpose = match class {
            Class::Input(_, source) => (Outlay::Activate(source), false),
            Class::Cost(_) | Class::Waterbend | Class::Card => (bill.outlay, bill.has_x),
        };
        unit.restriction.is_none_or(|restriction| scope.may_spend(restriction, unit.source, purpose))
    }
}

impl Scope<'_> {
    /// Whether the restricted mana of a source can be spent on an outlay, with {X} in its cost or without.
    pub(super) fn may_spend(&self, restriction: &Restriction, source: Option<Ref>, purpose: (Outlay, bool)) -> bool {
        let (scope, (outlay, has_x)) = (self.game.scope_of(source, self.actor).beside(self), purpose);
        let is = |spending: &Spending| match (spending, outlay) {
            (Spending::Cast(filter), Outlay::Cast(what)) | (Spending::Activate(filter), Outlay::Activate(what)) => {
                scope.matches(filter, what.into())
            }
            (Spending::CostWithX, _) => has_x,
            (Spending::Special(allowed), Outlay::Special(action)) => *allowed == action,
            _ => false,
        };
        match restriction {
            Restriction::Only(uses) => uses.iter().any(is),
            Restriction::Never(spending) => !is(spending),
            Restriction::Carries(_, limit) => limit.as_ref().is_none_or(|it| self.may_spend(it, source, purpose)),
        }
    }
}
