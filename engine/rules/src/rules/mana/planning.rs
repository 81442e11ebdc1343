//! Whether mana can be paid, and how.

use super::itinerary::{Itinerary, Step};
use super::market::{Market, Means, Order, Reach};
use super::solver::Goal;
use super::{Demand, Reserved};
use crate::interface::{Cause, Payment};
use crate::language::Rule;
use crate::language::Spendable;
use crate::limits::{self, Limit};
use crate::query::Scope;
use crate::rules::casting::{Bill, Outlay};
use crate::rules::{Denied, Search};
use crate::vocabulary::{ManaCost, ManaTypes, Pip, PipKind};

impl Scope<'_> {
    /// Whether objects can stand in for mana, as with convoke.
    #[inline(always)]
    pub(crate) fn is_helped(&self, outlay: Outlay) -> bool {
        matches!(outlay, Outlay::Cast(spell) if self.facts(spell).chars.is_paid_for_with_objects())
    }

    /// Whether the mana can be paid, if counting will tell. Such a payment sacrifices and discards nothing.
    pub(crate) fn counts_up_to(&self, bill: &Bill, reserved: &Reserved) -> Option<bool> {
        match bill.spendable != Spendable::AsPrinted || bill.waterbend > 0 || self.is_helped(bill.outlay) {
            _ if bill.mana.is_zero() => Some(reserved.lacking.is_none()),
            true => None,
            false => {
                let pays = self.game.wallet(self.actor, reserved)?.pays(&bill.mana)?;
                let is_settled = if pays { !reserved.demands.iter().any(Demand::taps) } else { !bill.has_other_ways() };
                is_settled.then_some(pays && reserved.lacking.is_none())
            }
        }
    }

    pub(crate) fn can_pay_mana(&self, bill: &Bill, reserved: &Reserved) -> Result<(), Denied> {
        if !reserved.demands.is_empty() && !Demand::can_all_be_met(&reserved.demands) {
            return Err(Cause::TooLittleToPayWith.into());
        }
        match self.counts_up_to(bill, reserved) {
            Some(true) => Ok(()),
            Some(false) => Err(Cause::TooLittleMana.into()),
            None => self.plan_payment(bill, reserved, None, Goal::Any).or(Cause::TooLittleMana).map(drop),
        }
    }

    /// The cost with a Phyrexian symbol for each that an effect lets the actor pay with life, if there is such an effect.
    /// A symbol such as {2/B} then has three ways, so there is a cost for each number of those that lose the "2".
    fn with_life_for_symbols(&self, cost: &ManaCost) -> Vec<ManaCost> {
        let allowed = self.game.rules().filter_map(|(rule, scope)| match rule {
            Rule::PaysLifeFor(who, kind) if scope.player_matches(who, self.actor) => Some(*kind),
            _ => None,
        });
        let allowed: ManaTypes = allowed.collect();
        if allowed.is_empty() {
            return Vec::new();
        }
        let is_open = |pip: &Pip, kind| pip.kind == kind && pip.types().intersects(allowed);
        let mut eased = cost.clone();
        eased.pips.iter_mut().filter(|pip| is_open(pip, PipKind::Plain)).for_each(|pip| pip.kind = PipKind::Phyrexian);
        let one_more = |cost: &ManaCost| {
            let mut next = cost.clone();
            next.pips.iter_mut().find(|pip| is_open(pip, PipKind::OrTwo))?.kind = PipKind::Phyrexian;
            Some(next)
        };
        std::iter::successors(Some(eased), one_more).collect()
    }

    /// For [`Goal::Any`], the plan that is found may be left blank.
    #[inline(never)]
    pub(super) fn plan_payment(
        &self,
        bill: &Bill,
        reserved: &Reserved,
        limit: Option<&Payment>,
        goal: Goal,
    ) -> Search<Box<Itinerary>> {
        let mut result = Search::Impossible;
        let mut plan = |mana: &_| {
            let eased = self.with_life_for_symbols(mana);
            (if eased.is_empty() { std::slice::from_ref(mana) } else { &eased }).iter().find_map(|mana| {
                let planned = Order { scope: self, bill, mana, reserved, limit }.plan(goal);
                planned.inspect_err(|&limit| result = Search::GaveUp(limit)).ok().flatten()
            })
        };
        let found = match plan(&bill.mana) {
            None => bill.other_ways().map(|ways| ways.iter().find_map(plan)),
            found => Ok(found),
        };
        found.transpose().map_or(result, |found| found.map(Some).into())
    }
}

impl Order<'_> {
    fn plan(self, goal: Goal) -> Result<Option<Box<Itinerary>>, Limit> {
        match self.plan_at_once(goal) {
            // Looking for enablers is too slow for every action that a player cannot afford.
            Ok(None) if self.scope.game.progress.is_scripted && self.has_enabler()? => self.plan_in_stages(goal),
            Err(limit) if limit == limits::MANA_ORDER => self.plan_in_stages(goal),
            planned => planned,
        }
    }

    /// A plan that takes each mana ability as it is now.
    pub(super) fn plan_at_once(self, goal: Goal) -> Result<Option<Box<Itinerary>>, Limit> {
        let mut market = Market::new(self, Reach::Usual)?;
        match market.plan(goal) {
            // The full reach has all that the usual one has, and knows it better.
            Ok(None) | Err(_) if market.has_more => Market::new(self, Reach::Full)?.plan(goal),
            planned => planned,
        }
    }
}

impl Market<'_> {
    /// A plan that is sure to work. The solver takes each mana ability as it is now, so a plan in which one might spoil
    /// another is rehearsed, and if it fails the solver has to do without that ability.
    pub(super) fn plan(&mut self, goal: Goal) -> Result<Option<Box<Itinerary>>, Limit> {
        let (game, reserved) = (self.order.scope.game, self.order.reserved);
        let has_unknown = self.means.iter().any(|means| matches!(means, Means::Unknown(_)));
        let mut failure = Ok(None);
        while let Some(solution) = self.problem.solve(if has_unknown { Goal::Best } else { goal })? {
            let mut is_routine = true;
            for &used in &solution.used {
                match &self.means[usize::from(used)] {
                    Means::Unknown(limit) => return Err(*limit),
                    Means::Ability(usage) => is_routine &= usage.fodder.is_empty() && !usage.is_sensitive(game),
                    _ => {}
                }
            }
            if is_routine && goal == Goal::Any {
                return Ok(Some(Box::default()));
            }
            let mut plan = Box::new(self.itinerary(&solution));
            let is_spoilt = |plan: &Itinerary| plan.weak_step(game).is_some() && !self.order.survives_rehearsal(plan);
            let culprit = match game.put_in_order(&mut plan.steps, &reserved.demands) {
                true if is_spoilt(&plan) => {
                    plan.count_first();
                    plan.weak_step(game).filter(|_| is_spoilt(&plan))
                }
                true => None,
                false => plan.steps.iter().rfind(|step| step.gives_up_something()),
            };
            let Some(culprit) = culprit else { return Ok(Some(plan)) };
            self.withdraw(culprit);
            failure = Err(limits::MANA_ORDER);
        }
        failure
    }

    /// Takes the use of a step off the market.
    fn withdraw(&mut self, step: &Step) {
        for (means, supply) in self.means.iter().zip(&mut self.problem.supplies) {
            if means.is_use_of(&step.means) {
                supply.yields.end = supply.yields.start;
            }
        }
    }
}
