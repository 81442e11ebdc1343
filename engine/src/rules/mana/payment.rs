//! Paying mana: asking what with, and carrying out the solver's plan.

use smallvec::SmallVec;

use super::solver::Solution;
use super::sources::{Market, Means};
use super::{Claim, Reserved};
use crate::interface::{Answer, Ask, EventKind, ObjectId, Payment, PlayerId, Purpose, Reason};
use crate::language::{CostPart, Restriction, Rider, Select};
use crate::query::Scope;
use crate::rules::asking::WRONG_KIND;
use crate::rules::casting::{Activation, Bill, Outlay, Price, acted_on};
use crate::rules::events::{Arrival, Deed, How, Move};
use crate::rules::{Flow, Io, Why};
use crate::state::{Context, Game, Note, Things, Unit};
use crate::vocabulary::{Mana, ManaType, Zone};

pub(crate) const CANNOT_PAY: Why = Why(Reason::Cost, "there is not enough mana of the right kinds");

/// One supply of a solution, ready to be used.
pub(super) struct Step {
    means: Means,
    /// The mana that it is to make.
    wanted: Mana,
    /// Whether it sacrifices or otherwise uses up an object.
    is_lossy: bool,
    /// Its own mana cost, by class.
    input: SmallVec<[(u8, u8); 4]>,
}

/// A solution in the game's own terms.
#[derive(Default)]
pub(super) struct Itinerary {
    pub steps: SmallVec<[Step; 4]>,
    /// The mana to spend, by class, and whether that class is the cost of a mana ability.
    units: SmallVec<[(Unit, u8, bool, u32); 6]>,
}

impl Scope<'_> {
    /// Whether objects can stand in for mana, as with convoke.
    #[inline(always)]
    pub(crate) fn is_helped(&self, outlay: Outlay) -> bool {
        matches!(outlay, Outlay::Cast(spell) if self.facts(spell).chars.is_paid_for_with_objects())
    }

    /// Whether the mana can be paid, if counting will tell. Such a payment sacrifices and discards nothing.
    pub(crate) fn counts_up_to(&self, bill: &Bill, reserved: &Reserved) -> Option<bool> {
        match bill.any_mana || self.is_helped(bill.outlay) {
            _ if bill.mana.is_zero() => Some(true),
            true => None,
            false => self.game.wallet(self.actor, reserved)?.pays(&bill.mana),
        }
    }

    pub(crate) fn can_pay_mana(&self, bill: &Bill, reserved: &Reserved) -> bool {
        self.counts_up_to(bill, reserved)
            .unwrap_or_else(|| Market::new(self, bill, reserved, None).problem.solve(false).is_some())
    }

    #[inline(never)]
    fn plan_payment(&self, bill: &Bill, reserved: &Reserved, limit: Option<&Payment>) -> Option<Box<Itinerary>> {
        let market = Market::new(self, bill, reserved, limit);
        market.problem.solve(true).map(|solution| Box::new(market.itinerary(&solution)))
    }
}

impl Market<'_> {
    fn itinerary(&self, solution: &Solution) -> Itinerary {
        let mut units = SmallVec::new();
        let mut made: SmallVec<[(u16, ManaType, u32); 8]> = SmallVec::new();
        for &(place, class, count) in solution.spent.iter().filter(|(.., count)| *count > 0) {
            let (Some(lot), of) = (self.lots[usize::from(place)], self.classes[usize::from(class)]) else { continue };
            let kind = self.types_for(&lot, of).iter().next().unwrap_or(lot.unit.kind);
            units.push((Unit { kind, ..lot.unit }, class, of.is_input, count));
            made.push((place, kind, count));
        }
        let step = |&used: &u16| {
            let supply = &self.problem.supplies[usize::from(used)];
            let mut wanted = Mana::NONE;
            for (place, lot) in supply.yields.clone().filter_map(|place| Some((place, self.lots[usize::from(place)]?)))
            {
                let spent = made
                    .iter()
                    .filter(|(of, ..)| *of == place)
                    .fold(Mana::NONE, |sum, &(_, kind, n)| sum.plus(Mana::of(kind, n)));
                let spare =
                    lot.types.iter().next().map_or(Mana::NONE, |kind| Mana::of(kind, lot.amount - spent.total()));
                wanted = wanted.plus(spent).plus(spare);
            }
            Step {
                means: self.means[usize::from(used)].clone(),
                wanted,
                is_lossy: supply.harm >= super::Harm::LOSS,
                input: supply.input.clone(),
            }
        };
        let mut steps: SmallVec<[Step; 4]> = solution.used.iter().rev().map(step).collect();
        // Things are tapped before anything is used up, since what they make may depend on it. Converters come last, when
        // their input is there.
        steps.sort_by_key(|step| match &step.means {
            Means::Ability(ability) if step.input.is_empty() => {
                let is_routine = |part: &CostPart| matches!(part, CostPart::Tap | CostPart::Life(_));
                if ability.0.ability.cost.iter().all(is_routine) && !step.is_lossy { 0 } else { 1 }
            }
            Means::Ability(_) => 2,
            _ => 0,
        });
        Itinerary { steps, units }
    }
}

impl Itinerary {
    pub fn spend(&mut self, unit: Unit, amount: u32) {
        match self.units.last_mut() {
            Some((last, .., count)) if last.spends_like(&unit) => *count += amount,
            _ => self.units.push((unit, 0, false, amount)),
        }
    }

    fn payment(&self) -> Payment {
        let mut payment = Payment { sources: Vec::with_capacity(self.steps.len()), ..Payment::default() };
        for step in &self.steps {
            match &step.means {
                Means::TapFor(id) | Means::Tap(id) | Means::Delve(id) => payment.sources.push(*id),
                Means::Ability(ability) => payment.sources.push(ability.0.source.id),
                Means::Life => payment.life += 2,
                Means::Generic => {}
            }
        }
        payment
    }
}

impl Game {
    /// The actor pays the mana of a bill, and this returns what they spent.
    pub(crate) fn pay_mana(&mut self, io: Io, cx: &mut Context, bill: &Bill, reserved: &Reserved) -> Flow<Mana> {
        let (player, scope) = (cx.actor, self.scope(cx));
        let is_plain = !bill.any_mana && !scope.is_helped(bill.outlay);
        let judge = |answer: &Answer| match answer {
            Answer::Auto => match if is_plain { self.pay_in_order(player, &bill.mana, reserved) } else { None } {
                Some(plan) => Ok(plan),
                None => scope.plan_payment(bill, reserved, None).ok_or(CANNOT_PAY),
            },
            Answer::Pay(limit) => scope.plan_payment(bill, reserved, Some(limit)).ok_or(CANNOT_PAY),
            _ => Err(WRONG_KIND),
        };
        let question = (Ask::Pay(bill.mana.clone()), None);
        let Itinerary { steps, units } =
            &mut *self.ask(io, cx.at(player), question, judge, |plan| Answer::Pay(plan.payment()))?;

        for (place, step) in steps.iter().enumerate() {
            for &(class, count) in step.input.iter().filter(|_| matches!(step.means, Means::Ability(_))) {
                let mut owed = u32::from(count);
                for (unit, _, _, left) in units.iter_mut().filter(|(_, of, ..)| *of == class) {
                    let taken = self.withdraw(player, unit, owed.min(*left));
                    (owed, *left) = (owed - taken, *left - taken);
                    self.report_spending(player, Mana::of(unit.kind, taken), step.source(self));
                }
                if owed > 0 {
                    return Err(CANNOT_PAY.halt(player));
                }
            }
            match step.is_help() {
                false => self.take_step(io, cx, step, (&steps[place + 1..], reserved))?,
                true if steps[..place].iter().any(Step::is_help) => {}
                true => self.take_help(io, cx, &steps[place..], bill.outlay)?,
            }
        }
        let mut spent = Mana::NONE;
        for (unit, _, _, count) in units.iter().filter(|(_, _, is_input, _)| !is_input) {
            if self.withdraw(player, unit, *count) < *count {
                return Err(CANNOT_PAY.halt(player));
            }
            spent[unit.kind] = spent[unit.kind].saturating_add(*count);
            if let (Some(Restriction::Carries(rider, _)), Outlay::Cast(spell)) = (unit.restriction, bill.outlay) {
                self.apply_rider(io, rider, Context::new(unit.source, player), spell, *count)?;
            }
        }
        self.report_spending(player, spent, cx.this);
        Ok(spent)
    }

    /// 106.6a: once for each mana.
    #[inline(never)]
    fn apply_rider(
        &mut self,
        io: Io,
        rider: &'static Rider,
        mut cx: Context,
        spell: crate::state::Ref,
        mana: u32,
    ) -> Flow {
        cx.cue.subjects.push(spell.into());
        cx.bind(0, crate::state::Done::objects([spell]));
        let times = if self.scope(&cx).matches(&rider.spell, spell.into()) { mana } else { 0 };
        (0..times).try_for_each(|_| self.run(io, &rider.effect, &mut cx).map(drop))
    }

    fn report_spending(&mut self, player: PlayerId, mana: Mana, cause: Option<crate::state::Ref>) {
        if !mana.is_empty() {
            self.report(cause, |_| EventKind::SpentMana { player, mana });
        }
    }

    /// Takes up to so much of such mana from the pool, and says how much there was.
    fn withdraw(&mut self, player: PlayerId, unit: &Unit, amount: u32) -> u32 {
        let (pool, mut owed) = (&mut self.seat_mut(player).pool, amount);
        pool.retain_mut(|(held, left)| {
            let taken = if held.spends_like(unit) { owed.min(*left) } else { 0 };
            (owed, *left) = (owed - taken, *left - taken);
            *left > 0
        });
        amount - owed
    }

    /// Taps and exiles, all at once, the objects that stand in for mana.
    #[inline(never)]
    fn take_help(&mut self, io: Io, cx: &Context, steps: &[Step], outlay: Outlay) -> Flow {
        let deed = |step: &Step| match step.means {
            Means::Tap(id) => Some(Deed::Tap(self.refer(id))),
            Means::Delve(id) => {
                let notes = if let Outlay::Cast(spell) = outlay {
                    vec![Note::ExiledWith(self.link_of_text(spell))]
                } else {
                    Vec::new()
                };
                let arrival = Arrival { notes, ..Arrival::new(cx.actor) };
                Some(Deed::Move(Move::arriving(self.refer(id), Zone::Exile, How::Put, cx.actor, arrival)))
            }
            _ => None,
        };
        self.enact(io, &mut steps.iter().filter_map(deed).map(Into::into).collect(), cx.this)
    }

    fn take_step(&mut self, io: Io, cx: &Context, step: &Step, (later, reserved): (&[Step], &Reserved)) -> Flow {
        let player = cx.actor;
        match &step.means {
            Means::Generic | Means::Tap(_) | Means::Delve(_) => Ok(()),
            Means::Life => self.enact_one(io, Deed::LoseLife { player, amount: 2 }, cx.this),
            Means::TapFor(id) => self.tap_for(io, player, *id, step.wanted),
            Means::Ability(ability) => {
                let (activation, fodder) = &**ability;
                let picks = if fodder.is_empty() {
                    Vec::new()
                } else {
                    vec![self.choose_fodder(io, activation, fodder, later, reserved)?]
                };
                self.activate_for(io, activation, picks, step.wanted)
            }
        }
    }

    /// Activates a plain "{T}: Add" ability.
    fn tap_for(&mut self, io: Io, player: PlayerId, id: ObjectId, mana: Mana) -> Flow {
        let source = self.refer(id);
        if self.is_watched(crate::language::On::Activates) {
            let fits = |ability: &crate::language::Activated| {
                ability.taps_for().is_some_and(|types| types.intersects(mana.types()))
            };
            let found = self.chars(id).activated().find(|(_, ability)| fits(ability));
            if let Some((held, ability)) = found {
                return self.activate_for(io, &Activation { player, source, held, ability }, Vec::new(), mana);
            }
        }
        self.tap_and_add(io, source, player, mana)
    }

    #[inline(never)]
    fn activate_for(&mut self, io: Io, activation: &Activation, picks: Vec<Things>, wanted: Mana) -> Flow {
        let mut cx = activation.context();
        let parts = Bill::new(&Price::of(&activation.ability.cost), &self.scope(&cx), Outlay::Other).parts;
        self.note_activation(activation);
        self.pay_parts(io, &mut cx, &parts, picks)?;
        let outer = self.progress.wanted.replace(wanted);
        let result = self.resolve_mana_ability(io, activation, 0, cx);
        self.progress.wanted = outer;
        result
    }

    /// What to sacrifice or tap for a mana ability is still the player's choice, among what nothing else needs.
    #[inline(never)]
    fn choose_fodder(
        &self,
        io: Io,
        activation: &Activation,
        planned: &Things,
        later: &[Step],
        reserved: &Reserved,
    ) -> Flow<Things> {
        let scope = activation.scope(self);
        let chosen = activation.ability.cost.iter().find_map(|part| match part {
            CostPart::Do(effect) => match acted_on(effect)? {
                (Select::Chosen(choice), verb) => Some((effect, choice, verb)),
                _ => None,
            },
            _ => None,
        });
        let Some((effect, choice, verb)) = chosen else { return Ok(planned.clone()) };
        let mut taken = reserved.clone();
        taken.claims.extend(activation.ability.taps().then_some((activation.source.id, Claim::Tap)));
        for step in later {
            let Means::Ability(other) = &step.means else { continue };
            let is_same = std::ptr::eq(other.0.ability, activation.ability);
            let needed = other.1.iter().filter_map(|thing| thing.object()).filter(|_| !is_same).chain([other.0.source]);
            taken.claims.extend(needed.flat_map(|object| [(object.id, Claim::Tap), (object.id, Claim::Take)]));
        }
        let mut options = scope.cost_options(effect, choice, verb, &taken);
        if options.len() < planned.len() {
            options = planned.clone();
        }
        let count = planned.len() as u32;
        self.choose(
            io,
            activation.context().at(activation.player),
            verb.purpose(Purpose::Cost),
            &options,
            (count, count),
        )
    }
}

impl Step {
    pub fn tapping(source: ObjectId, kind: ManaType) -> Self {
        Self { means: Means::TapFor(source), wanted: Mana::of(kind, 1), is_lossy: false, input: SmallVec::new() }
    }

    fn is_help(&self) -> bool {
        matches!(self.means, Means::Tap(_) | Means::Delve(_))
    }

    fn source(&self, game: &Game) -> Option<crate::state::Ref> {
        match &self.means {
            Means::Ability(ability) => Some(ability.0.source),
            Means::TapFor(id) => Some(game.refer(*id)),
            _ => None,
        }
    }
}
