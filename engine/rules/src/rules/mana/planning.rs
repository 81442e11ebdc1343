//! Whether mana can be paid, and how.

use super::itinerary::{Itinerary, Step};
use super::market::{Market, Means, Order, Reach};
use super::solver::Goal;
use super::{Demand, Extra, Occasion, Reserved, Sacrifices, Wallet};
use crate::interface::{Cause, ObjectId, Payment};
use crate::language::{Rule, Spendable};
use crate::limits::{self, Limit};
use crate::query::Scope;
use crate::rules::casting::{Bill, Outlay};
use crate::rules::{Denied, Search};
use crate::state::{Flags, Reads, Ref};
use crate::vocabulary::{Keyword, ManaCost, ManaTypes, Pip, PipKind, Type, Types};

impl Scope<'_> {
    /// Whether objects can stand in for mana, as with convoke.
    #[inline(always)]
    pub(crate) fn is_helped(&self, outlay: Outlay) -> bool {
        matches!(outlay, Outlay::Cast(spell) if self.facts(spell).chars.is_paid_for_with_objects())
    }

    /// Whether the mana can be paid, if counting will tell. Such a payment discards nothing.
    pub(crate) fn counts_up_to(&self, bill: &Bill, reserved: &Reserved, sacrifices: Sacrifices) -> Option<bool> {
        if bill.mana.is_zero() {
            return Some(reserved.lacking.is_none());
        }
        if bill.waterbend > 0 || !self.game.takes_shortcuts() {
            return None;
        }
        let sacrifices = if reserved.demands.is_empty() { sacrifices } else { Sacrifices::Barred };
        let allows = |restriction: &_, source| Some(self.may_spend(restriction, source, (bill.outlay, bill.has_x)));
        let mut wallet = Wallet::default();
        if bill.spendable != Spendable::NoMana {
            self.game.count_mana(self.actor, &Occasion { reserved, sacrifices, allows: &allows }, &mut wallet);
        }
        let pays = self.wallet_pays(&wallet, bill, reserved)?;
        match reserved.lacking {
            Some(_) => (!wallet.is_intricate).then_some(false),
            None => (!pays || !reserved.demands.iter().any(Demand::taps)).then_some(pays),
        }
    }

    /// Whether a wallet pays the mana of a bill that has no waterbend cost, if counting will tell.
    pub(crate) fn wallet_pays(&self, wallet: &Wallet, bill: &Bill, reserved: &Reserved) -> Option<bool> {
        let (help, is_convoked) = match bill.outlay {
            Outlay::Cast(spell) if self.is_helped(bill.outlay) => self.help_for(spell, &bill.mana, wallet, reserved),
            _ if bill.spendable == Spendable::AsPrinted => {
                return wallet.pays(&bill.mana).filter(|&pays| pays || !bill.has_other_ways());
            }
            _ => (Extra::default(), false),
        };
        if is_convoked {
            return Some(true);
        }
        let is_any_type = matches!(bill.spendable, Spendable::AsAnyColor | Spendable::AsAnyType);
        let takes_life = bill.spendable == Spendable::NoMana && self.game.is_spending_bent();
        wallet
            .pays_with(&bill.mana, Extra { is_any_type, ..help })
            .filter(|&pays| pays || !(bill.has_other_ways() || takes_life))
    }

    /// 702.51a, 702.66a, 702.126a: how much of a spell's cost objects can stand in for, and whether that is all of it.
    fn help_for(&self, spell: Ref, cost: &ManaCost, wallet: &Wallet, reserved: &Reserved) -> (Extra, bool) {
        let (game, chars, mut help) = (self.game, self.facts(spell).chars, Extra::default());
        game.note_read(Reads::HELPERS);
        let kinds = [(Keyword::Convoke, Type::Creature), (Keyword::Improvise, Type::Artifact)];
        let kinds: Types = kinds.into_iter().filter(|(keyword, _)| chars.has(*keyword)).map(|(_, kind)| kind).collect();
        let can_help = |id: &ObjectId| !game[*id].is(Flags::TAPPED) && game.chars(*id).types.intersects(kinds);
        let (convokes, mut for_any_symbol) = (chars.has(Keyword::Convoke), 0);
        for id in game.permanents_of(self.actor).take_while(|_| !kinds.is_empty()).filter(can_help) {
            (help.least, help.most) = (help.least + u32::from(!game.chars(id).makes_mana()), help.most + 1);
            let helper = game.chars(id);
            if convokes && helper.is(Type::Creature) {
                let fits = |pip: &Pip| pip.colors().intersects(helper.colors);
                help.colored += u32::from(cost.pips.iter().any(fits));
                for_any_symbol += usize::from(!helper.makes_mana() && cost.pips.iter().all(fits));
            }
        }
        if chars.has(Keyword::Delve) {
            let cards = game.seat(self.actor).graveyard.iter().filter(|&&id| id != spell.id).count() as u32;
            // A mana ability may put more cards there.
            (help.least, help.most) = (help.least + cards, if wallet.may_bury { u32::MAX } else { help.most + cards });
        }
        let is_free = reserved.claims.is_empty() && reserved.kept.is_empty() && reserved.demands.is_empty();
        let least = if is_free { help.least } else { 0 };
        (Extra { least, ..help }, for_any_symbol >= cost.pips.len() && least >= cost.amount())
    }

    pub(crate) fn can_pay_mana(&self, bill: &Bill, reserved: &Reserved) -> Result<(), Denied> {
        if !reserved.demands.is_empty() && !Demand::can_all_be_met(&reserved.demands) {
            return Err(Cause::TooLittleToPayWith.into());
        }
        match self.counts_up_to(bill, reserved, Sacrifices::Allowed) {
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
                true if !self.order.endangers_help(&plan) || self.order.survives_rehearsal(&plan) => None,
                _ => plan.steps.iter().rfind(|step| step.gives_up_something()),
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
