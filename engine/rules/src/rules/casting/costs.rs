//! Total costs, and what their parts take (118, 601.2f).

use crate::language::{Choice, CostPart, Effect, On, Quantity, Rebate, Rule, Select, Spendable, Stat, Value};
use smallvec::SmallVec;

use super::feasibility::Doing;
use super::reductions::Reduction;
use crate::interface::{Cause, Description, ObjectId, PlayerId, Quote, SpecialAction};
use crate::limits::{self, Limit};
use crate::query::Scope;
use crate::rules::choosing::Verb;
use crate::rules::mana::{Claim, Draw, Reserved, Stock};
use crate::rules::{Fuel, Why, need};
use crate::state::{Flags, Game, Happening, Reads, Ref, Thing, Things};
use crate::vocabulary::{Counter, Keyword, ManaCost, Type};

pub(crate) type Parts = SmallVec<[&'static CostPart; 3]>;

/// A cost before X and the effects that change it are worked in.
#[derive(Clone, Default)]
pub(crate) struct Price {
    pub mana: ManaCost,
    /// All but plain mana.
    pub parts: Parts,
    /// 118.6: it stands for a mana cost that does not exist.
    pub is_unpayable: bool,
    pub spendable: Spendable,
    /// A reduction that it has of its own.
    pub discount: Option<&'static (ManaCost, Value)>,
}

/// 601.2f.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CostChange {
    Increase,
    Reduction,
}

/// What a payment is for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outlay {
    Cast(Ref),
    Activate(Ref),
    Special(SpecialAction),
    Other,
}

/// A total cost, locked in.
#[derive(Clone)]
pub(crate) struct Bill {
    pub mana: ManaCost,
    pub has_x: bool,
    pub spendable: Spendable,
    /// 701.67b: for how much of its generic mana artifacts and creatures can be tapped.
    pub waterbend: u32,
    pub parts: Parts,
    pub outlay: Outlay,
    /// What is spoken for before paying begins, such as attackers that are being tapped.
    pub reserved: Reserved,
    /// The part that is chosen for and paid after all the others.
    pub(super) late: Option<&'static CostPart>,
    /// How `mana` came about, if it is reduced.
    reduction: Option<Box<Reduction>>,
    pub(super) is_unpayable: bool,
    /// Something in it is repeated more often than it is listed.
    pub(super) is_abridged: bool,
}

/// The things that an instruction in a cost acts on, and how.
#[inline]
pub(crate) fn acted_on(mut effect: &Effect) -> Option<(&Select, Verb)> {
    while let Effect::Let(_, inner) = effect {
        effect = inner;
    }
    Some(match effect {
        Effect::Sacrifice(what) => (what, Verb::Sacrifice),
        Effect::Discard(what) => (what, Verb::Discard),
        Effect::Move(what, _) | Effect::ExileUntilThisLeaves(what) => (what, Verb::Move),
        Effect::Tap(what) => (what, Verb::Tap),
        Effect::Untap(what) => (what, Verb::Untap),
        Effect::PutCounters(what, kind, _) => (what, Verb::Mark(*kind)),
        Effect::Reveal(what)
        | Effect::RemoveCounters(what, ..)
        | Effect::EnterAsCopy(what, _)
        | Effect::Unattach(what)
        | Effect::Pick(what) => (what, Verb::Other),
        _ => return None,
    })
}

/// The choice of objects that a part of a cost calls for.
pub(crate) fn choice_in(part: &CostPart) -> Option<(&Effect, &Choice, Verb)> {
    let CostPart::Do(effect) = part else { return None };
    match acted_on(effect)? {
        (Select::Chosen(choice), verb) if !choice.random => Some((effect, choice, verb)),
        _ => None,
    }
}

pub(super) fn part_has_x(part: &CostPart) -> bool {
    match part {
        CostPart::Mana(mana) | CostPart::Waterbend(mana) => mana.x > 0,
        CostPart::ManaTimes(_, value)
        | CostPart::DefinedX(value)
        | CostPart::Life(value)
        | CostPart::Loyalty(value) => value.has_x(),
        CostPart::Do(
            Effect::RemoveCountersAmong(_, _, value)
            | Effect::RemoveCounters(_, _, Some(value))
            | Effect::PutCounters(_, _, value)
            | Effect::Mill(_, value),
        ) if value.has_x() => true,
        CostPart::Do(effect) => match acted_on(effect) {
            Some((Select::Chosen(choice), _)) => matches!(&choice.count, Quantity::Exactly(n) if n.has_x()),
            _ => false,
        },
        _ => false,
    }
}

impl Price {
    pub fn of(cost: &'static [CostPart]) -> Self {
        let mut price = Self::default();
        price.add(cost, None);
        price
    }

    /// `own` is the mana cost of the card being cast.
    pub fn add(&mut self, cost: &'static [CostPart], own: Option<&ManaCost>) {
        for part in cost {
            match (part, own) {
                (CostPart::Mana(mana), _) | (CostPart::OwnManaCost, Some(mana)) => self.mana.add(mana),
                (CostPart::OwnManaCost, None) => self.is_unpayable = true,
                _ => self.parts.push(part),
            }
        }
    }

    #[inline(always)]
    pub fn has_x(&self) -> bool {
        self.mana.x > 0
            || (!self.parts.is_empty() && (self.parts.iter().any(|part| part_has_x(part)) || self.describes_by_x()))
    }

    /// Whether X says which objects can pay for it, and not only how many.
    pub fn describes_by_x(&self) -> bool {
        self.parts.iter().filter_map(|part| choice_in(part)).any(|(_, choice, _)| choice.from.has_x())
    }
}

impl Bill {
    #[inline]
    pub fn new(price: &Price, scope: &Scope<'_>, outlay: Outlay) -> Self {
        let ManaCost { generic, x, ref pips } = price.mana;
        let mut bill = Self {
            mana: ManaCost::new(generic.saturating_add(x.saturating_mul(scope.x)), pips),
            has_x: x > 0,
            spendable: price.spendable,
            waterbend: 0,
            parts: Parts::new(),
            outlay,
            reserved: Reserved::default(),
            late: None,
            reduction: None,
            is_unpayable: price.is_unpayable,
            is_abridged: false,
        };
        price.parts.iter().for_each(|&part| bill.add(std::slice::from_ref(part), scope));
        bill
    }

    fn add_mana(&mut self, mana: &ManaCost, x: u32) {
        self.has_x |= mana.x > 0;
        self.increase(&ManaCost::new(mana.generic.saturating_add(mana.x.saturating_mul(x)), &mana.pips));
    }

    /// 601.2f: reductions come after all increases, even those of a side of an "or" that is picked later.
    fn increase(&mut self, mana: &ManaCost) {
        let Some(reduction) = &mut self.reduction else { return self.mana.add(mana) };
        reduction.from.add(mana);
        self.mana = reduction.first_result();
    }

    /// Takes off as much of some mana as is there, ahead of any reduction. A hybrid symbol goes only for want of a plain one.
    pub(super) fn take_off(&mut self, mana: &ManaCost) {
        let mut pips = self.mana.pips.to_vec();
        let mut off = mana.pips.to_vec();
        off.retain(|pip| pips.iter().position(|it| it == pip).map(|place| pips.remove(place)).is_none());
        for pip in off {
            if let Some(place) = pips.iter().position(|it| it.colors().intersects(pip.colors())) {
                pips.remove(place);
            }
        }
        self.mana = ManaCost::new(self.mana.generic.saturating_sub(mana.generic), &pips);
    }

    fn reduce(&mut self, mana: &ManaCost) {
        let reduction = self.reduction_mut();
        reduction.by.add(mana);
        match reduction.least {
            0 => self.mana.reduce(mana),
            _ => self.mana = self.reduction_mut().first_result(),
        }
    }

    /// 601.2f: whatever else comes to change it, it takes this much mana.
    pub(super) fn demand_at_least(&mut self, least: u32) {
        let reduction = self.reduction_mut();
        reduction.least = reduction.least.max(least);
        self.mana = self.reduction_mut().first_result();
    }

    fn reduction_mut(&mut self) -> &mut Reduction {
        let whole = || Box::new(Reduction { from: self.mana.clone(), by: ManaCost::default(), least: 0 });
        self.reduction.get_or_insert_with(whole)
    }

    /// The same bill with other mana in it.
    pub fn with_mana(&self, mana: &ManaCost) -> Self {
        Self { mana: mana.clone(), reduction: None, ..self.clone() }
    }

    /// Whether its reductions could leave another cost than `mana`.
    #[inline]
    pub fn has_other_ways(&self) -> bool {
        self.reduction.as_ref().is_some_and(|reduction| reduction.has_choices())
    }

    pub fn other_ways(&self) -> Result<Vec<ManaCost>, Limit> {
        let reduction = self.reduction.as_ref().filter(|reduction| reduction.has_choices());
        reduction.map_or(Ok(Vec::new()), |reduction| reduction.results(&Fuel::new(limits::REDUCTIONS)))
    }

    /// How many of so many repetitions to list.
    fn abridge(&mut self, times: u32) -> u32 {
        self.is_abridged |= times > limits::REPEATED_COST.tries;
        times.min(limits::REPEATED_COST.tries)
    }

    pub fn add(&mut self, cost: &'static [CostPart], scope: &Scope<'_>) {
        for part in cost {
            match part {
                CostPart::Mana(mana) => self.add_mana(mana, scope.x),
                CostPart::Waterbend(mana) => {
                    self.add_mana(mana, scope.x);
                    self.waterbend =
                        self.waterbend.saturating_add(mana.generic).saturating_add(mana.x.saturating_mul(scope.x));
                }
                CostPart::ManaTimes(mana, times) => self.change(mana, scope.amount(times), CostChange::Increase),
                CostPart::DefinedX(value) => {
                    self.add_mana(&ManaCost { x: 1, ..ManaCost::default() }, scope.amount(value))
                }
                CostPart::OwnManaCost => match scope.this.and_then(|this| scope.facts(this).chars.cost) {
                    Some(mana) => self.add_mana(mana, scope.x),
                    None => self.is_unpayable = true,
                },
                CostPart::ManaCostOf(of) => {
                    let object = scope.known(of).into_iter().find_map(Thing::object);
                    match object.and_then(|it| Some((it, scope.facts(it).chars.cost?))) {
                        Some((object, mana)) => {
                            let for_x = scope.mana_value(object).saturating_sub(mana.mana_value());
                            self.increase(&ManaCost::new(mana.generic.saturating_add(for_x), &mana.pips));
                        }
                        None => self.is_unpayable = true,
                    }
                }
                CostPart::Less(mana) => {
                    // It is no reduction of the total cost, and so leaves what additional costs ask for.
                    let spell =
                        if let Outlay::Cast(spell) = self.outlay { scope.facts(spell).chars.cost } else { None };
                    let most = spell.map_or(u32::MAX, |own| own.generic.saturating_add(own.x.saturating_mul(scope.x)));
                    self.take_off(&ManaCost::new(mana.generic.min(most), &mana.pips));
                }
                CostPart::Times(times, cost) => {
                    (0..self.abridge(scope.amount(times))).for_each(|_| self.add(cost, scope))
                }
                _ => self.parts.push(part),
            }
        }
    }

    /// Adds or takes off some mana a number of times.
    pub fn change(&mut self, mana: &ManaCost, times: u32, change: CostChange) {
        let mut all = ManaCost::generic(mana.generic.saturating_mul(times));
        let listed = match change {
            _ if mana.pips.is_empty() => times,
            CostChange::Increase => self.abridge(times),
            // 118.7c: once every symbol could be gone, the rest is generic.
            CostChange::Reduction => times.min(self.mana.pips.len() as u32),
        };
        all.pips.extend(mana.pips.iter().flat_map(|&pip| std::iter::repeat_n(pip, listed as usize)));
        let unlisted = ManaCost::new(0, &mana.pips).mana_value().saturating_mul(times - listed);
        all.generic = all.generic.saturating_add(unlisted);
        match change {
            _ if all.is_zero() => {}
            CostChange::Increase => self.increase(&all),
            CostChange::Reduction => self.reduce(&all),
        }
    }

    /// The parts that choose objects ahead of the payment.
    pub(super) fn choices(&self) -> impl Iterator<Item = (&'static Effect, &'static Choice, Verb)> {
        self.parts.iter().filter_map(|&part| choice_in(part))
    }

    /// Whether it can be paid if its mana can.
    pub(super) fn is_only_mana(&self) -> bool {
        self.parts.is_empty() && !self.is_unpayable && !self.is_abridged
    }

    pub(super) fn has_rebate(&self) -> bool {
        self.parts.iter().any(|part| matches!(part, CostPart::Rebate(_)))
    }

    /// 702.48c, 702.119a: the bill less what the objects chosen for it take off, if they take anything off.
    #[inline]
    pub(super) fn rebated(&self, scope: &Scope<'_>, picks: &[Things]) -> Option<Self> {
        let (place, rebate) = self.parts.iter().enumerate().find_map(|(place, part)| match part {
            CostPart::Rebate(rebate) => Some((place, rebate)),
            _ => None,
        })?;
        let choices = self.parts[..place].iter().filter_map(|part| choice_in(part)).count();
        let all_given = picks.get(choices.checked_sub(1)?)?;
        let given = all_given.first()?.object()?;
        let mut bill = self.clone();
        bill.reduce(&match rebate {
            Rebate::ManaValue => ManaCost::generic(scope.mana_value(given)),
            Rebate::Power => ManaCost::generic(scope.stat(Stat::Power, given.into()).max(0).unsigned_abs()),
            Rebate::ForEach(each) => ManaCost::generic(u32::from(*each).saturating_mul(all_given.len() as u32)),
            Rebate::ManaCost => scope.facts(given).chars.cost.cloned().unwrap_or_default(),
        });
        Some(bill)
    }

    /// Each bill that picking one side of its first "or" would leave.
    pub fn branches(&self, scope: &Scope<'_>) -> Option<Vec<(&'static [CostPart], Self)>> {
        let (place, sides) = self.parts.iter().enumerate().find_map(|(place, part)| match part {
            CostPart::OneOf(sides) => Some((place, sides)),
            _ => None,
        })?;
        let branch = |side: &'static Vec<CostPart>| {
            let mut bill = self.clone();
            bill.parts.remove(place);
            bill.add(side, scope);
            (&side[..], bill)
        };
        Some(sides.iter().map(branch).collect())
    }
}

impl Game {
    /// 302.6: whether summoning sickness stops a permanent from paying {T} or {Q}.
    #[inline]
    pub(crate) fn is_too_new_to_tap(&self, id: ObjectId) -> bool {
        let chars = self.chars(id);
        self[id].is(Flags::NEWLY_CONTROLLED)
            && chars.is(Type::Creature)
            && !chars.has(Keyword::Haste)
            && !self
                .ruled(self.refer(id), |rule| if let Rule::ActivatesAsThoughHaste(of) = rule { Some(of) } else { None })
    }
}

impl Scope<'_> {
    /// Checks the parts that are not mana, and says what they and the picks so far take.
    pub(crate) fn reserve(&self, bill: &Bill, picks: &[Things]) -> Result<Reserved, Why> {
        need(!bill.is_unpayable, Cause::NoManaCost)?;
        let (game, mut reserved, mut picks) = (self.game, bill.reserved.clone(), picks.iter());
        let source = self.this.filter(|&this| game.is_permanent(this));
        for part in &bill.parts {
            match part {
                CostPart::Tap | CostPart::Untap => {
                    let is_tap = matches!(part, CostPart::Tap);
                    let source = source.filter(|source| game[source.id].is(Flags::TAPPED) != is_tap);
                    let source = source.ok_or(if is_tap { Cause::AlreadyTapped } else { Cause::AlreadyUntapped })?;
                    need(!game.is_too_new_to_tap(source.id), Cause::TooNewToTap)?;
                    reserved.claims.push((source.id, Claim::Tap));
                    reserved.kept.push(source.id);
                }
                CostPart::Life(amount) => reserved.life = reserved.life.saturating_add(self.amount(amount)),
                CostPart::Loyalty(change) => {
                    let loyalty = source.map_or(0, |source| game.counters.count(source.id.into(), Counter::LOYALTY));
                    need(i64::from(loyalty) + i64::from(self.value(change)) >= 0, Cause::TooLittleLoyalty { loyalty })?;
                }
                CostPart::Do(Effect::Sacrifice(Select::This)) if let Some(source) = source => {
                    need(Verb::Sacrifice.allows(self, source.into()), Cause::TooLittleToPayWith)?;
                    reserved.claims.push((source.id, Claim::Take));
                }
                CostPart::Do(effect) => {
                    if let Some(draw) = self.draw_of(effect, &reserved) {
                        need(draw.amount <= draw.available, Cause::TooLittleToPayWith)?;
                        reserved.draws.push(draw);
                    }
                    let taken = match (choice_in(part), acted_on(effect)) {
                        (Some((.., verb)), _) => picks.next().cloned().map(|picked| (picked, verb)),
                        (None, acts) => {
                            need(self.can_do(effect, Doing::AsCost), Cause::TooLittleToPayWith)?;
                            acts.filter(|(what, _)| !matches!(what, Select::Chosen(_)))
                                .map(|(what, verb)| (self.current(what), verb))
                        }
                    };
                    let Some((things, verb)) = taken else { continue };
                    let (objects, claim) = (things.iter().filter_map(|it| it.object()), Claim::of(verb));
                    let is_free = |it: &Ref| verb == Verb::Untap && !game[it.id].is(Flags::TAPPED);
                    let claimed = objects.clone().filter(|it| !is_free(it));
                    reserved.claims.extend(claimed.filter_map(|it| Some((it.id, claim?))));
                    reserved.kept.extend(objects.filter(|_| claim != Some(Claim::Take)).map(|it| it.id));
                }
                _ => {}
            }
        }
        if reserved.life > 0 && reserved.life > game.life_to_pay(self.actor) {
            return Err(Why::from(Cause::TooLittleLife { life: reserved.life }).with(self.actor));
        }
        Ok(reserved)
    }

    /// The counters or cards of a library that an instruction in a cost uses up.
    #[inline]
    fn draw_of(&self, effect: &Effect, reserved: &Reserved) -> Option<Draw> {
        let (stock, amount, whole) = match effect {
            Effect::Mill(_, count) => {
                self.game.note_read(Reads::STATE);
                (Stock::Library, count, self.game.seat(self.actor).library.len() as u32)
            }
            Effect::RemoveCounters(on, kind, Some(count)) if !matches!(on, Select::Chosen(_)) => {
                let on = *self.current(on).first()?;
                (Stock::Counters(on.entity(), *kind), count, self.stat(Stat::Counters(*kind), on).unsigned_abs())
            }
            _ => return None,
        };
        let taken = reserved.draws.iter().filter(|draw| draw.stock == stock).map(|draw| draw.amount);
        Some(Draw { stock, amount: self.amount(amount), available: taken.fold(whole, u32::saturating_sub) })
    }
}

impl Game {
    pub(super) fn makes_mana(&self, thing: Thing) -> bool {
        thing.object().is_some_and(|object| self.chars(object.id).makes_mana())
    }

    /// 119.4, 119.8: the most life that a player can pay.
    pub(crate) fn life_to_pay(&self, player: PlayerId) -> u32 {
        self.note_read(Reads::LIFE);
        let can_lose = !self.forbids(&Happening::by(On::LosesLife, player));
        let life: u32 = if can_lose { self.seat(player).life.try_into().unwrap_or(0) } else { 0 };
        life.saturating_sub(self.progress.pledged_life)
    }
}

impl Bill {
    pub fn description(&self) -> Description {
        let mana = (!self.mana.is_zero() || self.parts.is_empty()).then(|| self.mana.clone());
        Description::Cost(mana, self.parts.iter().map(|&part| Quote::of(part)).collect())
    }
}

/// A cost as its card has it.
pub(super) fn describe(cost: &'static [CostPart]) -> Description {
    Description::Cost(None, cost.iter().map(|part| Quote::of(part)).collect())
}
