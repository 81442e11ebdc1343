//! Paying costs (601.2g, 601.2h), and optional payments (118.12).

use super::announcing::highest;

use super::costs::{Bill, Outlay, Price, acted_on, choice_in, describe};
use crate::interface::{Ask, Cause, PlayerId, Purpose};
use crate::language::{CastingKind, CostPart, Effect, KeywordAction, On, Select, Value};
use crate::query::Scope;
use crate::rules::asking::At;
use crate::rules::choosing::Verb;
use crate::rules::events::ProposedEvent;
use crate::rules::{Flow, Io, Why, decided, is_legal};
use crate::state::{Context, Game, Happening, Ref, Thing, Things};
use crate::vocabulary::{Counter, Mana};

impl Game {
    /// The actor pays, and this returns the mana spent. Objects are chosen first, so that mana is never paid with
    /// something that the rest of the cost needs.
    pub(crate) fn pay(&mut self, io: Io, cx: &mut Context, bill: &Bill) -> Flow<Mana> {
        let (scope, at) = (self.scope(cx), cx.at(cx.actor));
        if let Some(mut branches) = bill.branches(&scope) {
            let mut options = Vec::new();
            for (place, (side, bill)) in (0..).zip(&branches) {
                options.extend(is_legal(scope.can_pay(bill))?.then(|| (place, describe(side))));
            }
            if options.is_empty() {
                return Err(scope.refuse_bill(at, bill, Cause::TooLittleToPayWith));
            }
            let (_, chosen) = branches.swap_remove(self.pick_option(io, at, options)?);
            return self.pay(io, cx, &chosen);
        }
        let deferring = bill.deferring(&scope);
        let bill = deferring.as_ref().unwrap_or(bill);
        let picks = self.choose_for_cost(io, &scope, at, bill)?;
        let reserved = scope.reserve_all(bill, &picks).map_err(|why| scope.refuse_bill(at, bill, why))?;
        let rebated = bill.rebated(&scope, &picks);
        let bill = rebated.as_ref().unwrap_or(bill);
        let spent = if bill.mana.is_zero() { Mana::NONE } else { self.pay_mana(io, cx, bill, &reserved)? };
        if !bill.parts.is_empty() {
            for (_, picked) in bill.choices().zip(&picks).filter(|((.., verb), _)| *verb == Verb::Untap) {
                picked
                    .iter()
                    .filter_map(|it| it.object())
                    .try_for_each(|it| self.tap_for_spare_mana(io, cx.actor, it.id))?;
            }
            self.pay_parts(io, cx, &bill.parts, picks)?;
        }
        // 701.67c.
        if bill.waterbend > 0 {
            self.tell_later(Happening::by(On::Performs(KeywordAction::Waterbend), cx.actor));
        }
        bill.late.map_or(Ok(()), |part| self.pay_late(io, cx, part)).map(|()| spent)
    }

    /// Chooses the cards for the part that was put off, and pays it.
    #[inline(never)]
    fn pay_late(&mut self, io: Io, cx: &mut Context, part: &'static CostPart) -> Flow {
        let Some((_, choice, verb)) = choice_in(part) else { return Ok(()) };
        let scope = self.scope(cx);
        let options = scope.options(choice, verb);
        let first = scope
            .least_choice(choice, &options)
            .ok_or_else(|| self.halt(cx.at(cx.actor), Cause::TooLittleToPayWith))?;
        let question = (verb.purpose(Purpose::Cost), &options[..], scope.bounds(&choice.count));
        let chosen =
            self.choose_where(io, cx.at(cx.actor), question, first, |it| Ok(scope.within_total(choice, it)?))?;
        self.pay_parts(io, cx, &[part], vec![chosen])
    }

    /// The objects for each part of a bill that chooses some.
    #[inline]
    fn choose_for_cost(&self, io: Io, scope: &Scope<'_>, at: At, bill: &Bill) -> Flow<Vec<Things>> {
        let refuse = |why: Why| scope.refuse_bill(at, bill, why);
        let mut picks: Vec<Things> = Vec::new();
        for (effect, choice, verb) in bill.choices() {
            let (purpose, count) = (verb.purpose(Purpose::Cost), scope.bounds(&choice.count));
            if let Some(reserved) = scope.choice_apart(bill) {
                let options = scope.cost_options(effect, choice, verb, &reserved.map_err(refuse)?);
                let [plain, others] =
                    [false, true].map(|mana| options.iter().filter(move |&&it| self.makes_mana(it) == mana));
                let first = plain.chain(others).take(count.0 as usize).copied().collect();
                return Ok(vec![self.choose_where(io, at, (purpose, &options, count), first, |_| Ok(()))?]);
            }
            let mut first = picks.clone();
            scope.arrange(bill, &mut first).map_err(|denied| scope.refuse_bill(at, bill, denied))?;
            let options = scope.cost_options(effect, choice, verb, &scope.reserve(bill, &picks).map_err(refuse)?);
            let test = |chosen: &[Thing]| {
                scope.within_total(choice, chosen)?;
                scope.arrange(bill, &mut picks.iter().cloned().chain([chosen.into()]).collect())
            };
            let chosen = self.choose_where(io, at, (purpose, &options, count), first.swap_remove(picks.len()), test)?;
            picks.push(chosen);
        }
        Ok(picks)
    }

    /// Pays the parts that are not mana. Those that take the source away come last.
    pub(crate) fn pay_parts(
        &mut self,
        io: Io,
        cx: &mut Context,
        parts: &[&'static CostPart],
        picks: Vec<Things>,
    ) -> Flow {
        let outer = std::mem::replace(&mut self.progress.paying, true);
        let mut picks = picks.into_iter();
        let mut later = smallvec::SmallVec::<[(&'static Effect, Option<Things>); 2]>::new();
        for &part in parts {
            let (player, this, scope) = (cx.actor, cx.this, self.scope(cx));
            let proposed = match (part, this) {
                (CostPart::Tap, Some(this)) => ProposedEvent::Tap(this, None),
                (CostPart::Untap, Some(this)) => ProposedEvent::Untap(this),
                (CostPart::Life(amount), _) => ProposedEvent::LoseLife { player, amount: scope.amount(amount) },
                (CostPart::Loyalty(change), Some(this)) => loyalty(&scope, this.into(), player, change),
                (CostPart::Do(effect), _) => {
                    let picked = choice_in(part).and_then(|_| picks.next());
                    match acted_on(effect) {
                        Some((_, Verb::Sacrifice | Verb::Move | Verb::Discard)) => later.push((effect, picked)),
                        _ => self.pay_by_doing(io, cx, effect, picked)?,
                    }
                    continue;
                }
                _ => continue,
            };
            match &mut cx.held_back {
                Some(held_back) => held_back.push(proposed.into()),
                None => self.enact_one(io, proposed, this)?,
            }
        }
        later.into_iter().try_for_each(|(effect, picked)| self.pay_by_doing(io, cx, effect, picked))?;
        self.progress.paying = outer;
        Ok(())
    }

    fn pay_by_doing(&mut self, io: Io, cx: &mut Context, effect: &'static Effect, picked: Option<Things>) -> Flow {
        let (is_source, before) = (matches!(acted_on(effect), Some((Select::This, _))), picked.clone());
        cx.picked = picked;
        let done = self.run(io, effect, cx)?;
        cx.picked = None;
        if matches!(effect, Effect::RemoveCounters(_, _, None)) {
            cx.trigger_event.amount = done.amount;
        }
        // 400.7: chosen for its own cost under another description, the source is not found again by its name.
        if let Some(this) = cx.this.filter(|&this| before.as_ref().is_some_and(|all| all.contains(&this.into()))) {
            cx.moved.retain(|(old, _)| *old != this);
        }
        // "The sacrificed creature" is the one that was chosen, if there was a choice.
        if (before.is_some() || !is_source || cx.paid.is_empty()) && self.is_referred_to(cx, effect) {
            cx.paid.retain(|paid| paid.object() != cx.this || before.is_none());
            cx.paid.extend(before.unwrap_or(done.things).into_iter().filter(|thing| thing.object().is_some()));
        }
        Ok(())
    }

    /// The text of a spell that demands objects means those, and not what escape or the like takes besides.
    fn is_referred_to(&self, cx: &Context, paid: &Effect) -> bool {
        fn instructions(cost: &[CostPart]) -> Vec<&Effect> {
            let mut all = Vec::new();
            for part in cost {
                match part {
                    CostPart::Do(effect) => all.push(effect),
                    CostPart::OneOf(sides) => all.extend(sides.iter().flat_map(|side| instructions(side))),
                    _ => {}
                }
            }
            all
        }
        let is_being_cast =
            |it: &Ref| self.progress.acting && self.stack.last().is_some_and(|top| top.id == (*it).into());
        let Some(spell) = cx.this.filter(is_being_cast) else { return true };
        let costs = self.casting_costs(spell, self[spell.id].base).filter(|(_, it)| it.kind == CastingKind::Required);
        let demanded: Vec<_> = costs.flat_map(|(_, it)| instructions(&it.cost)).collect();
        demanded.is_empty() || demanded.into_iter().any(|effect| std::ptr::eq(effect, paid))
    }

    /// Asks the actor whether to pay, and says whether they did.
    pub(crate) fn may_pay(&mut self, io: Io, cx: &mut Context, cost: &'static [CostPart]) -> Flow<bool> {
        let (price, at) = (Price::of(cost), cx.at(cx.actor));
        // An X that the spell or ability already has is not chosen again.
        let chooses_x = price.has_x() && cx.x.is_none();
        let bill_for = |game: &Self, cx: &Context, x| Bill::new(&price, &Scope { x, ..game.scope(cx) }, Outlay::Other);
        let can_pay = |game: &Self, cx: &Context, x| Scope { x, ..game.scope(cx) }.can_pay(&bill_for(game, cx, x));
        let x = cx.x.unwrap_or(0);

        let ask = Ask::MayPay(if chooses_x { describe(cost) } else { bill_for(self, cx, x).description() });
        let obstacle = decided(can_pay(self, cx, x))?.err();
        let explain = |why: &Why| self.scope(cx).explain_bill(&bill_for(self, cx, x)).unwrap_or_else(|| why.clone());
        if !self.confirm_unless(io, at, ask, obstacle.as_ref().map(|why| || explain(why)))? {
            return Ok(false);
        }
        if chooses_x {
            let max = highest(0, |x| is_legal(can_pay(self, cx, x)))?;
            cx.x = Some(self.number(io, at, Ask::X { min: 0, max }, (0, max), 0)?);
        }
        self.interrupt_loops();
        let bill = bill_for(self, cx, cx.x.unwrap_or(0));
        cx.paid.clear();
        self.pay(io, cx, &bill).map(|_| true)
    }
}

/// 606.4.
fn loyalty(scope: &Scope<'_>, on: Thing, by: PlayerId, change: &Value) -> ProposedEvent {
    let (kind, change) = (Counter::LOYALTY, scope.value(change));
    let amount = change.unsigned_abs();
    if change > 0 {
        ProposedEvent::PutCounters { on, kind, amount, by }
    } else {
        ProposedEvent::RemoveCounters { on, kind, amount }
    }
}
