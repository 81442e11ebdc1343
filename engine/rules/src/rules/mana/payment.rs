//! Paying mana: asking what with, and carrying out the plan.

use super::itinerary::{Itinerary, Step, Units};
use super::market::{Means, Order};
use super::rehearsal::{Prompter, Unattended};
use super::solver::Goal;
use super::uses::Use;
use super::{Reserved, Wanted};
use crate::interface::{Answer, Ask, Cause, EventKind, ObjectId, Payment, PlayerId, Purpose};
use crate::language::{AbilityKind, Activated, Change, Continuous, On, Restriction, Rider, Spendable};
use crate::rules::asking::At;
use crate::rules::casting::{Activation, Bill, Outlay, mana_missing};
use crate::rules::events::{Arrival, How, Move, ProposedEvent};
use crate::rules::mana::uses::AsManaAbility;
use crate::rules::{Flow, Io};
use crate::state::{Context, Contribution, Done, Flags, Game, Note, Ref, Things, Unit};
use crate::vocabulary::{Keyword, Mana, ManaType, Type, Zone};

/// Who is paying, and for what.
#[derive(Clone, Copy)]
pub(super) struct Payer<'a> {
    player: PlayerId,
    cause: Option<Ref>,
    outlay: Outlay,
    reserved: &'a Reserved,
    /// Each choice of objects is rehearsed if it might spoil a later step. That is not so within such a rehearsal.
    looks_ahead: bool,
}

impl Payer<'_> {
    fn at(&self) -> At {
        At(self.player, self.cause.map(|cause| cause.id.into()))
    }
}

impl<'a> Order<'a> {
    pub(super) fn payer(&self) -> Payer<'a> {
        let Self { scope, bill, reserved, .. } = *self;
        Payer { player: scope.actor, cause: scope.this, outlay: bill.outlay, reserved, looks_ahead: true }
    }

    /// Whether a plan could give up what it needs in order to use convoke or its kin.
    pub(super) fn endangers_help(&self, plan: &Itinerary) -> bool {
        plan.steps.iter().any(Step::gives_up_something)
            && self.scope.game.keeping_source_of_help(self.payer(), &plan.steps).is_some()
    }

    /// Whether a plan makes its mana, in a copy of the game.
    pub(super) fn survives_rehearsal(&self, plan: &Itinerary) -> bool {
        let keeping = self.scope.game.keeping_source_of_help(self.payer(), &plan.steps);
        let payer = Payer { reserved: keeping.as_ref().unwrap_or(self.reserved), ..self.payer() };
        self.scope.game.sketch().finishes(payer, &plan.steps, plan.units.clone())
    }
}

impl Game {
    /// The actor pays the mana of a bill, and this returns what they spent.
    pub(crate) fn pay_mana(&mut self, io: Io, cx: &mut Context, bill: &Bill, reserved: &Reserved) -> Flow<Mana> {
        let (player, scope) = (cx.actor, self.scope(cx));
        let is_plain = bill.spendable == Spendable::AsPrinted
            && bill.waterbend == 0
            && !scope.is_helped(bill.outlay)
            && reserved.lacking.is_none();
        let plan = |limit: Option<&Payment>| {
            let pays =
                |mana: &_| Ok(scope.plan_payment(&bill.with_mana(mana), reserved, limit, Goal::Any).found()?.is_some());
            let planned = scope.plan_payment(bill, reserved, limit, Goal::Best).or(Cause::TooLittleMana);
            planned.map_err(|denied| denied.map(|why| mana_missing(&bill.mana, pays).unwrap_or(why)))
        };
        let judge = |answer: &Answer| match answer {
            Answer::Auto => match if is_plain { self.pay_by_tapping(player, &bill.mana, reserved) } else { None } {
                Some(plan) => Ok(plan),
                None => plan(None),
            },
            Answer::Pay(limit) => plan(Some(limit)),
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let question = (Ask::Pay(bill.mana.clone()), None);
        let Itinerary { opening, steps, units } =
            &mut *self.ask(io, cx.at(player), question, judge, |plan| Answer::Pay(plan.payment()))?;

        let payer = Payer { player, cause: cx.this, outlay: bill.outlay, reserved, looks_ahead: true };
        let keeping = self.keeping_source_of_help(payer, steps);
        let reserved = keeping.as_ref().unwrap_or(reserved);
        let payer = Payer { reserved, ..payer };
        let left = if opening.is_empty() { None } else { Some(self.take_opening(io, payer, opening)?) };
        self.take_steps(io, Payer { reserved: left.as_ref().unwrap_or(reserved), ..payer }, steps, units)?;
        if let Outlay::Cast(spell) = bill.outlay
            && let symbols @ 1.. = steps.iter().filter(|step| matches!(step.means, Means::Life)).count()
        {
            self.record_casting(spell, |casting| casting.paid_with_life = symbols.try_into().unwrap_or(u8::MAX));
        }
        let mut spent = Mana::NONE;
        for (unit, _, count) in units.iter().filter(|(_, input, _)| input.is_none()) {
            if let (true, Outlay::Cast(spell)) = (self.progress.traces_mana, bill.outlay) {
                self.note_sources(player, unit, *count, spell);
            }
            if self.withdraw(player, unit, *count) < *count {
                return Err(self.halt(payer.at(), Cause::TooLittleMana));
            }
            spent[unit.kind] = spent[unit.kind].saturating_add(*count);
            if let (Some(Restriction::Carries(rider, _)), Outlay::Cast(spell)) = (unit.restriction, bill.outlay) {
                self.apply_rider(io, rider, Context::new(unit.source, player), spell, *count)?;
            }
        }
        self.report_spending(player, spent, cx.this);
        Ok(spent)
    }

    /// 601.2g: mana abilities come first, so they must spare the only permanent that lets objects stand in for mana.
    #[inline]
    fn keeping_source_of_help(&self, payer: Payer<'_>, steps: &[Step]) -> Option<Reserved> {
        let Outlay::Cast(spell) = payer.outlay else { return None };
        if !steps.iter().any(Step::is_help) || self[spell.id].base.is_paid_for_with_objects() {
            return None;
        }
        let helps = |change: &Change| {
            let Change::Grant(ability) = change else { return false };
            matches!(ability.keyword, Some(Keyword::Convoke | Keyword::Delve | Keyword::Improvise))
        };
        let grants_help = |&id: &ObjectId| {
            self.chars(id).abilities().any(|held| {
                let AbilityKind::Static(fixed) = &held.ability.kind else { return false };
                matches!(&fixed.effect, Continuous::Modify(_, changes) if changes.iter().any(helps))
            })
        };
        let [only] = self.permanents_of(payer.player).filter(grants_help).collect::<Vec<_>>()[..] else { return None };
        let mut reserved = payer.reserved.clone();
        reserved.kept.push(only);
        Some(reserved)
    }

    /// Takes the legs, and says what the rest of the cost needs after them.
    #[inline(never)]
    fn take_opening(&mut self, io: Io, payer: Payer<'_>, legs: &[Itinerary]) -> Flow<Reserved> {
        legs.iter().try_fold(payer.reserved.clone(), |reserved, leg| {
            self.take_leg(io, Payer { reserved: &reserved, ..payer }, leg)
        })
    }

    /// The same for one leg.
    pub(super) fn take_leg(&mut self, io: Io, payer: Payer<'_>, leg: &Itinerary) -> Flow<Reserved> {
        let before = self.sketch();
        self.take_steps(io, payer, &leg.steps, &mut leg.units.clone())?;
        payer.reserved.after(&before, self).ok_or_else(|| self.halt(payer.at(), Cause::TooLittleMana))
    }

    /// Takes the steps with nobody to ask, and says whether the mana is then there.
    fn finishes(&mut self, payer: Payer<'_>, steps: &[Step], mut units: Units) -> bool {
        self.take_steps(&mut Unattended, payer, steps, &mut units).is_ok()
            && units.iter().all(|(unit, _, count)| self.withdraw(payer.player, unit, *count) == *count)
    }

    fn take_steps(&mut self, io: Io, payer: Payer<'_>, steps: &[Step], units: &mut Units) -> Flow {
        let Payer { player, cause, .. } = payer;
        let tapped =
            |step: &Step| if let Means::TapFor(id) = step.means { Some((id, step.wanted.own())) } else { None };
        if !steps.is_empty()
            && steps.iter().all(|step| matches!(step.means, Means::TapFor(_)))
            && self.is_tapping_unobserved()
        {
            return self.tap_all_and_add(io, player, steps.iter().filter_map(tapped));
        }
        for (place, step) in steps.iter().enumerate() {
            match &step.means {
                Means::TapFor(id) => self.tap_for(io, player, *id, &step.wanted)?,
                Means::Ability(usage) => self.take_use(io, payer, usage, &steps[place..], units)?,
                Means::Tap(_) | Means::Delve(_) if steps[..place].iter().any(Step::is_help) => {}
                Means::Tap(_) | Means::Delve(_) => {
                    self.take_help(io, payer, steps[place..].iter().map(|it| &it.means))?
                }
                Means::DelveNew { count, since } => self.delve_new_cards(io, payer, *count, *since)?,
                Means::Life => self.enact_one(io, ProposedEvent::LoseLife { player, amount: 2 }, cause)?,
                Means::Generic | Means::Unknown(_) => {}
            }
        }
        Ok(())
    }

    /// Takes the first of the steps, which is this use.
    #[inline(never)]
    fn take_use(&mut self, io: Io, payer: Payer<'_>, usage: &Use, steps: &[Step], units: &mut Units) -> Flow {
        let (player, step, later) = (payer.player, &steps[0], &steps[1..]);
        for &(class, mut owed) in &step.input {
            for (unit, _, left) in units.iter_mut().filter(|(_, input, _)| *input == Some(class)) {
                let taken = self.withdraw(player, unit, owed.min(*left));
                (owed, *left) = (owed - taken, *left - taken);
                self.report_spending(player, Mana::of(unit.kind, taken), step.source(self));
            }
            if owed > 0 {
                return Err(self.halt(payer.at(), Cause::TooLittleMana));
            }
        }
        let works = |picks| {
            if !payer.looks_ahead || !steps.iter().any(|step| step.is_sensitive(self)) {
                return true;
            }
            let mut trial = self.sketch();
            trial.activate_for(&mut Unattended, usage, picks, &step.wanted).is_ok()
                && trial.finishes(Payer { looks_ahead: false, ..payer }, later, units.clone())
        };
        let picks = match usage.fodder[..] {
            [] => Vec::new(),
            _ => self.choose_fodder(io, usage, (later, payer.reserved), &works)?,
        };
        // What has been given up may have been what its condition asks for.
        if usage.activation.ability.outline().is_sensitive && step.follows_tapping() {
            self.may_activate(&usage.activation)
                .map_err(|why| self.halt(At(player, Some(usage.activation.source.id.into())), why))?;
        }
        self.activate_for(io, usage, picks, &step.wanted)
    }

    /// 106.6a: once for each mana.
    #[inline(never)]
    pub(crate) fn apply_rider(
        &mut self,
        io: Io,
        rider: &'static Rider,
        mut cx: Context,
        spell: Ref,
        mana: u32,
    ) -> Flow {
        cx.trigger_event.subjects.push(spell.into());
        cx.bind(0, Done::objects([spell]));
        let times = if self.scope(&cx).matches(&rider.spell, spell.into()) { mana } else { 0 };
        (0..times).try_for_each(|_| self.run(io, &rider.effect, &mut cx).map(drop))
    }

    fn report_spending(&mut self, player: PlayerId, mana: Mana, cause: Option<Ref>) {
        if !mana.is_empty() {
            self.report(cause, |_| EventKind::SpentMana { player, mana });
        }
    }

    /// Notes where the mana came from that [`Game::withdraw`] is about to take.
    #[inline(never)]
    fn note_sources(&mut self, player: PlayerId, unit: &Unit, mut owed: u32, spell: Ref) {
        let mut notes = Vec::new();
        for (held, left) in self.players[player.index()].pool.iter().filter(|(held, _)| held.spends_like(unit)) {
            let taken = owed.min(*left);
            owed -= taken;
            notes.extend(held.source.filter(|_| taken > 0).map(|by| Note::PaidBy(Contribution::Mana(taken), by)));
        }
        notes.into_iter().for_each(|note| self.add_note(spell, note));
    }

    /// Takes up to so much of such mana from the pool, and says how much there was.
    fn withdraw(&mut self, player: PlayerId, unit: &Unit, amount: u32) -> u32 {
        self.touched_for(player);
        let (pool, mut owed) = (&mut self.seat_mut(player).pool, amount);
        pool.retain_mut(|(held, left)| {
            let taken = if held.spends_like(unit) { owed.min(*left) } else { 0 };
            (owed, *left) = (owed - taken, *left - taken);
            *left > 0
        });
        self.touched();
        amount - owed
    }

    /// Taps and exiles, all at once, the objects that stand in for mana.
    #[inline(never)]
    fn take_help<'m>(&mut self, io: Io, payer: Payer<'_>, help: impl Iterator<Item = &'m Means> + Clone) -> Flow {
        let Payer { player, cause, outlay, .. } = payer;
        if let Outlay::Cast(spell) = outlay
            && self.chars(spell.id).has(Keyword::Convoke)
        {
            for means in help.clone() {
                if let Means::Tap(id) = *means
                    && self.chars(id).is(Type::Creature)
                {
                    self.add_note(spell, Note::PaidBy(Contribution::Convoke, self.refer(id)));
                }
            }
        }
        let proposed = |means: &Means| match *means {
            Means::Tap(id) => Some(ProposedEvent::Tap(self.refer(id), None)),
            Means::Delve(id) => {
                let notes = if let Outlay::Cast(spell) = outlay {
                    vec![Note::ExiledWith(self.link_of_text(spell))]
                } else {
                    Vec::new()
                };
                let arrival = Arrival { notes, ..Arrival::new(player) };
                Some(ProposedEvent::Move(Move::arriving(self.refer(id), Zone::Exile, How::Put, player, arrival)))
            }
            _ => None,
        };
        self.enact(io, &mut help.filter_map(proposed).map(Into::into).collect(), cause)
    }

    #[inline(never)]
    fn delve_new_cards(&mut self, io: Io, payer: Payer<'_>, count: u32, since: u32) -> Flow {
        let cards = self.buried_since(payer.player, since);
        if cards.len() < count as usize {
            return Err(self.halt(payer.at(), Cause::TooLittleMana));
        }
        let chosen = self.choose(io, payer.at(), Purpose::Cost, &cards, (count, count))?;
        let help: Vec<_> = chosen.iter().filter_map(|card| Some(Means::Delve(card.object()?.id))).collect();
        self.take_help(io, payer, help.iter())
    }

    /// A type of mana that a permanent can be tapped for now, at no other cost.
    pub(crate) fn mana_from_tapping(&self, player: PlayerId, id: ObjectId) -> Option<ManaType> {
        let can_tap = !self[id].is(Flags::TAPPED) && !self.is_too_new_to_tap(id);
        let mut usable = self.mana_abilities(player, id).filter(|it| can_tap && self.may_activate(it).is_ok());
        usable.find_map(|it| it.ability.taps_for()?.iter().next())
    }

    /// Taps a permanent for mana that the payment had no use for, if it is still untapped.
    pub(crate) fn tap_for_spare_mana(&mut self, io: Io, player: PlayerId, id: ObjectId) -> Flow {
        let Some(kind) = self.mana_from_tapping(player, id) else { return Ok(()) };
        self.tap_for(io, player, id, &Wanted::default().plus(Some(self.refer(id)), Mana::of(kind, 1)))
    }

    /// Activates a plain "{T}: Add" ability.
    fn tap_for(&mut self, io: Io, player: PlayerId, id: ObjectId, wanted: &Wanted) -> Flow {
        let (source, mana) = (self.refer(id), wanted.own());
        if self.is_watched(On::Activates) {
            let fits = |ability: &Activated| ability.taps_for().is_some_and(|types| types.intersects(mana.types()));
            let found = self.chars(id).activated().find(|(_, ability)| fits(ability));
            let activation = found.map(|(held, ability)| Activation { player, source, held, ability });
            if let Some(usage) = activation.and_then(|it| Use::all(self, &it, None, &Reserved::default()).pop()) {
                return self.activate_for(io, &usage, Vec::new(), wanted);
            }
        }
        if !self.is_mana_modified() {
            return self.tap_and_add(io, source, player, mana);
        }
        // The abilities that trigger on it have to make what is wanted of them.
        let outer = self.progress.wanted.replace(wanted.clone());
        let result = self.tap_and_add(io, source, player, mana);
        self.progress.wanted = outer;
        result
    }

    #[inline(never)]
    fn activate_for(&mut self, io: Io, usage: &Use, picks: Vec<Things>, wanted: &Wanted) -> Flow {
        let (mut cx, io) = (usage.context(), &mut Prompter::new(usage, io));
        self.note_activation(&usage.activation);
        self.pay_parts(io, &mut cx, &usage.parts, picks)?;
        let outer = self.progress.wanted.replace(wanted.clone());
        let result = self.resolve_mana_ability(io, &usage.activation, usage.mode, cx);
        self.progress.wanted = outer;
        result
    }
}
