//! The choices made as a spell or ability goes on the stack: modes, X, targets and division (601.2b to 601.2d).

use std::cell::Cell;

use super::permits::Xs;
use smallvec::{SmallVec, smallvec};

use super::costs::{Bill, CostChange, Outlay, Price};
use super::target_search::Goal;

use crate::card::Key;
use crate::interface::{Answer, Ask, Cause, Description, Halt, Purpose, Quote, Reason};
use crate::language::{Body, Filter, Mode, On, Pattern, Rule, Spendable, Value};
use crate::limits::{self, FREE_X, FREE_X_OFFERED, Limit};
use crate::query::{Ghost, Scope};
use crate::rules::asking::At;
use crate::rules::{Denied, Flow, Fuel, Io, Why, counted, decided, need, need_count};
use crate::state::{Gather, Happening, PROPOSED_ABILITY, Pick, Picks, Reads, Thing, Use};
use crate::vocabulary::{Keyword, ManaCost};

/// A spell or ability for which choices are to be made.
#[derive(Clone, Copy)]
pub(crate) struct Announcement<'a> {
    pub scope: Scope<'a>,
    pub id: Thing,
    pub body: Option<&'static Body>,
    pub ghost: Option<Ghost<'a>>,
    /// The cost, and the casting or activating that cost changes look at. A trigger has neither.
    pub price: Option<(&'a Price, Happening)>,
    pub least_x: u32,
    pub permitted_xs: Xs,
    pub all_modes: bool,
    /// The key of the ability, for modes that can be chosen only once.
    pub key: Key,
}

pub(crate) struct Choices {
    pub picks: Picks,
    pub x: Option<u32>,
}

/// The choices that have been made already.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fixed<'a> {
    pub modes: Option<&'a [u8]>,
    pub x: Option<u32>,
}

type Modes = SmallVec<[u8; 8]>;

/// How many times each effect on a price applies.
pub(super) type PriceChanges = SmallVec<[u32; 4]>;

impl<'a> Announcement<'a> {
    pub fn new(scope: Scope<'a>, id: Thing, body: Option<&'static Body>) -> Self {
        Self {
            scope,
            id,
            body,
            ghost: None,
            price: None,
            least_x: 0,
            permitted_xs: Xs::ALL,
            all_modes: false,
            key: Key::None,
        }
    }

    pub(super) fn at(&self) -> At {
        let about = if self.id == PROPOSED_ABILITY { self.scope.this.map(Thing::from) } else { Some(self.id) };
        At(self.scope.you, about.map(Thing::entity))
    }

    pub(super) fn mode(&self, mode: u8) -> Option<&'static Mode> {
        self.body.and_then(|body| body.modes.get(usize::from(mode)))
    }

    fn is_appended(&self, mode: u8) -> bool {
        self.body.is_some_and(|body| mode >= body.own_modes())
    }

    /// The modes that are chosen, and then those that follow whichever are.
    fn with_appended(&self, modes: &[u8]) -> Modes {
        let appended = self.body.map_or(0..0, |body| body.own_modes()..body.modes.len() as u8);
        let mut all: Modes = modes.iter().copied().filter(|&mode| !self.is_appended(mode)).gather();
        appended.for_each(|mode| all.push(mode));
        all
    }

    /// Reads the game as it would be with these choices made.
    pub(super) fn imagining<R>(&self, x: u32, picks: &[Pick], read: impl FnOnce(&Scope<'_>) -> R) -> R {
        let ghost = self.ghost.map(|ghost| Ghost { x, picks, ..ghost });
        let x = if self.price.is_some() { x } else { self.scope.x };
        let targets = picks.first().map_or(self.scope.targets, |pick| &pick.targets);
        read(&Scope { ghost: ghost.as_ref(), x, targets, ..self.scope })
    }

    fn has_rules(&self) -> bool {
        Scope { ghost: self.ghost.as_ref(), ..self.scope }.has_rules()
    }

    /// 601.2f: the total cost.
    pub fn bill(&self, choices: &Choices, outlay: Outlay) -> Bill {
        self.imagining(choices.x.unwrap_or(0), &choices.picks, |scope| self.total(scope, &choices.picks, outlay))
    }

    pub(super) fn total(&self, scope: &Scope<'_>, picks: &[Pick], outlay: Outlay) -> Bill {
        let Some((price, event)) = self.price else { return Bill::new(&Price::default(), scope, outlay) };
        let mut bill = Bill::new(price, scope, outlay);
        for mode in picks.iter().filter_map(|pick| self.mode(pick.mode)).filter(|mode| !mode.cost.is_empty()) {
            bill.add(&mode.cost, scope);
        }
        if let Some(choice) = self.body.and_then(|body| body.choose.as_ref()) {
            let chosen = picks.iter().filter(|pick| !self.is_appended(pick.mode));
            chosen.skip(1).for_each(|_| bill.add(&choice.escalation, scope));
        }
        if scope.has_rules_on(&event) {
            apply_rules(&mut bill, scope, &event);
        }
        if let Some((mana, times)) = price.discount {
            bill.change(mana, scope.amount(times), CostChange::Reduction);
        }
        bill
    }

    /// What its cost is paid for, if it has one.
    pub(super) fn outlay(&self) -> Option<Outlay> {
        let ((_, event), source) = self.price.as_ref().zip(self.scope.this)?;
        Some(if event.on == On::Casts { Outlay::Cast(source) } else { Outlay::Activate(source) })
    }

    /// Whether it can be paid for with these choices.
    pub(super) fn affords(&self, x: u32, picks: &[Pick]) -> Result<(), Denied> {
        let Some(outlay) = self.outlay() else { return Ok(()) };
        let is_assisted = self.ghost.and_then(|spell| spell.casting).is_some_and(|it| it.paid(Keyword::Assist));
        self.imagining(x, picks, |scope| {
            let bill = self.total(scope, picks, outlay);
            if is_assisted { scope.can_pay(&scope.with_most_help(&bill)?) } else { scope.can_pay(&bill) }
        })
    }

    /// What the effects on its price make of the choices that the scope imagines.
    pub(super) fn price_changes(&self, scope: &Scope<'_>) -> PriceChanges {
        let Some((_, event)) = &self.price else { return PriceChanges::new() };
        let increases = scope.rules().filter_map(|(rule, scope)| match rule {
            Rule::CostsMore(on, _, times) => Some(times_applied(&scope, on, times, event)),
            Rule::Tax(on, _) => Some(scope.sees(on, event).into()),
            _ => None,
        });
        increases.chain(self.reductions(scope)).collect()
    }

    fn reductions(&self, scope: &Scope<'_>) -> PriceChanges {
        let Some((price, event)) = &self.price else { return PriceChanges::new() };
        let by_rules = scope.rules().filter_map(|(rule, scope)| match rule {
            Rule::CostsLess(on, _, times) | Rule::CostsLessDownTo { on, by: times, .. } => {
                Some(times_applied(&scope, on, times, event))
            }
            _ => None,
        });
        by_rules.chain(price.discount.map(|(_, times)| scope.amount(times))).collect()
    }

    fn reads_targets<R>(&self, x: u32, picks: &[Pick], read: impl FnOnce(&Scope<'_>) -> R) -> bool {
        let reads = Cell::new(Reads::empty());
        self.imagining(x, picks, |scope| read(&Scope { probe: Some(&reads), ..*scope }));
        reads.get().contains(Reads::TARGETS)
    }

    /// Whether the targets can lower what it costs.
    pub(super) fn is_discounted_by_targets(&self, x: u32, picks: &[Pick]) -> bool {
        self.reads_targets(x, picks, |scope| self.reductions(scope))
    }

    /// Whether it could cost less with more targets, by a reduction or by escaping an increase.
    fn may_fall_with_targets(&self, x: u32, picks: &[Pick]) -> bool {
        self.is_discounted_by_targets(x, picks) || !self.is_priced_target_by_target()
    }

    /// Whether the targets can change what it costs.
    pub(super) fn is_priced_by_targets(&self, x: u32, picks: &[Pick]) -> bool {
        if !self.has_rules()
            && self.price.is_some_and(|(price, _)| price.parts.is_empty() && price.discount.is_none())
            && picks.len() == 1
        {
            return false;
        }
        self.reads_targets(x, picks, |scope| self.total(scope, picks, Outlay::Other))
    }

    /// The first legal way to make the remaining choices, or why there is none.
    pub fn complete(&self, fixed: Fixed<'_>) -> Result<Choices, Denied> {
        let with_x = |modes: &[u8]| {
            let modes = &self.with_appended(modes);
            match fixed.x {
                Some(x) => self.attempt(modes, x),
                None => self.find_x(modes, |x| self.attempt(modes, x)),
            }
        };
        match (fixed.modes, self.body) {
            (Some(modes), _) => with_x(modes),
            (None, Some(Body { choose: Some(_), .. })) => self.find_modes(with_x),
            (None, _) => with_x(&[0]),
        }
    }

    fn attempt(&self, modes: &[u8], x: u32) -> Result<Choices, Denied> {
        let most_worth = self.body.and_then(|body| body.choose.as_ref()?.most_worth);
        let worth = || modes.iter().filter_map(|&mode| self.mode(mode)).map(|mode| u32::from(mode.worth)).sum::<u32>();
        most_worth.map(u32::from).map_or(Ok(()), |most| need(worth() <= most, Cause::ModesWorthTooMuch { most }))?;
        self.check_bans(x)?;
        Ok(Choices { picks: self.payable_targets(modes, x)?, x: self.has_x().then_some(x) })
    }

    /// 601.3, 601.2e: whether an effect forbids casting it with this X.
    pub(super) fn check_bans(&self, x: u32) -> Result<(), Why> {
        need(self.permitted_xs.contains(x), Why::from(Cause::NoLeaveToCast).with(self.scope.you))?;
        let casts = self.price.as_ref().filter(|(_, event)| matches!(event.on, On::Casts) && self.has_rules());
        casts.map_or(Ok(()), |(_, event)| {
            self.imagining(x, &[], |scope| scope.need_unbanned(event, Cause::CastingForbidden))
        })
    }

    /// The first legal targets with which it can be paid for.
    pub(super) fn payable_targets(&self, modes: &[u8], x: u32) -> Result<Picks, Denied> {
        let first = self.find_targets(modes, x, Goal::Any).or(Cause::NoTarget)?;
        let Err(why) = decided(self.affords(x, &first))? else { return Ok(first) };
        if !self.is_priced_by_targets(x, &first) {
            return Err(why.into());
        }
        // If targets can only add to the price, it has to be payable without any.
        if !self.may_fall_with_targets(x, &first) {
            self.affords(x, &Pick::untargeted(modes))?;
        }
        self.find_targets(modes, x, Goal::Payable).or(why)
    }

    /// How many modes are to be chosen, and whether they can repeat.
    fn mode_count(&self) -> (usize, usize, bool) {
        let Some((body, choose)) = self.body.and_then(|body| Some((body, body.choose.as_ref()?))) else {
            return (1, 1, false);
        };
        let (min, max) = self.imagining(0, &[], |scope| scope.bounds(&choose.count));
        let most = if choose.repeat { usize::from(u8::MAX) } else { body.own_modes().into() };
        if self.all_modes {
            (most, most, false)
        } else {
            ((min as usize).min(most), (max as usize).min(most), choose.repeat)
        }
    }

    /// 700.2a: the modes that are not known to lack legal targets for every X.
    fn open_modes(&self) -> Modes {
        let Some(body) = self.body else { return Modes::new() };
        let fresh = body.choose.as_ref().and_then(|choose| choose.fresh).zip(self.scope.this);
        let is_used = |mode| {
            fresh.is_some_and(|(period, this)| self.scope.game.uses(this, self.key, Use::Mode(mode), period) > 0)
        };
        let has_targets = |mode| {
            let_stand(self.find_x(&[mode], |x| self.find_targets(&[mode], x, Goal::Any).or(Cause::NoTarget))).is_ok()
        };
        (0..body.own_modes()).filter(|&mode| !is_used(mode) && has_targets(mode)).collect()
    }

    /// The fewest and first modes that might be chosen.
    pub(super) fn first_modes(&self) -> Modes {
        match self.body {
            Some(Body { choose: Some(_), .. }) => {
                self.open_modes().into_iter().cycle().take(self.mode_count().0).collect()
            }
            _ => smallvec![0],
        }
    }

    /// What stops it, when the choices so far leave no way to finish.
    pub(super) fn halt(&self, fixed: Fixed<'_>, why: Why) -> Halt {
        self.scope.game.halt(self.at(), self.explain(fixed, why))
    }

    /// What an attempt gives for the first modes with which it is legal. More than the fewest can help only if their
    /// targets lower the price.
    fn find_modes(&self, attempt: impl Fn(&[u8]) -> Result<Choices, Denied>) -> Result<Choices, Denied> {
        let (open, (min, max, _), fuel) = (self.open_modes(), self.mode_count(), Fuel::new(limits::MODES));
        let mut result = Err(Cause::TooFewModes.into());
        for size in min..=max {
            let is_settled = self.any_modes(&mut Modes::new(), &open, size, &mut |modes| {
                result = fuel.burn().map_err(Denied::from).and_then(|()| attempt(modes));
                !matches!(result, Err(Denied::Illegal(_)))
            });
            if is_settled || !self.may_fall_with_targets(0, &Pick::untargeted(&open)) {
                break;
            }
        }
        result
    }

    /// Visits each choice of so many modes, until `visit` returns true.
    fn any_modes(&self, chosen: &mut Modes, open: &[u8], size: usize, visit: &mut dyn FnMut(&[u8]) -> bool) -> bool {
        if chosen.len() >= size {
            return visit(chosen);
        }
        let (.., repeat) = self.mode_count();
        (0..open.len()).any(|place| {
            chosen.push(open[place]);
            let found = self.any_modes(chosen, &open[place + usize::from(!repeat)..], size, visit);
            chosen.pop();
            found
        })
    }

    /// Asks for every choice. An answer that would leave no way to finish is refused.
    pub fn announce(&self, io: Io) -> Flow<Choices> {
        // A script is told of the first rule that it breaks (601.2), so it may make choices for what cannot be paid.
        let doom = if io.wants_forced() { let_stand(self.complete(Fixed::default())).err() } else { None };
        if let Some(why) = doom.clone().filter(|why| why.cause.reason() != Reason::Cost) {
            return Err(self.halt(Fixed::default(), why));
        }
        let is_plain = |body: &Body| body.choose.is_none() && body.modes.len() == 1 && body.modes[0].targets.is_empty();
        if doom.is_none() && self.body.is_none_or(is_plain) && !self.has_x() && !self.has_printed_x() {
            return Ok(Choices { picks: Pick::untargeted(&[0]), x: None });
        }
        let announcement = if doom.is_some() { Self { price: None, ..*self } } else { *self };
        let modes = self.with_appended(&announcement.announce_modes(io, doom.is_some())?);
        let x = self.announce_x(io, &modes, doom.is_some())?;
        let announcement = Self { scope: Scope { x: x.unwrap_or(self.scope.x), ..self.scope }, ..announcement };
        let mut picks = announcement.announce_targets(io, &modes, x.unwrap_or(0), doom.is_some())?;
        if let Some(why) = doom {
            let why = self.explain_price(x.unwrap_or(0), &picks).unwrap_or(why);
            return Err(self.scope.game.halt(self.at(), why));
        }
        self.announce_division(io, x.unwrap_or(0), &mut picks)?;
        Ok(Choices { picks, x })
    }

    /// Asks for a choice whose default is the `first` that a search found. If the search ran out, a script may still
    /// give the choice, since judging that takes no search. Without an answer, the whole is undecided.
    pub(super) fn ask<T: Clone>(
        &self,
        io: Io,
        question: (Ask, Option<Answer>),
        first: Result<T, Limit>,
        judge: impl Fn(&Answer) -> Result<T, Denied>,
        say: impl Fn(&T) -> Answer,
    ) -> Flow<T> {
        let judge = |answer: &Answer| if *answer == Answer::Auto { Ok(first.clone()?) } else { judge(answer) };
        match first {
            Ok(_) => self.scope.game.ask(io, self.at(), question, judge, say),
            Err(limit) if io.wants_forced() => {
                let answered = self.scope.game.ask(io, self.at(), question, judge, say);
                answered.map_err(|halt| if halt == Halt::Stopped { limit.into() } else { halt })
            }
            Err(limit) => Err(limit.into()),
        }
    }

    fn announce_modes(&self, io: Io, is_doomed: bool) -> Flow<Modes> {
        let Some(body) = self.body.filter(|body| body.choose.is_some()) else { return Ok(smallvec![0]) };
        let (open, (min, max, repeat)) = (self.open_modes(), self.mode_count());
        let first = unless_illegal(self.complete(Fixed::default())).map_err(|why| self.halt(Fixed::default(), why))?;
        let first = first.map(|choices| {
            choices.picks.iter().map(|pick| pick.mode).filter(|&mode| !self.is_appended(mode)).collect::<Modes>()
        });
        let judge = |answer: &Answer| {
            let mut modes: Modes = match answer {
                Answer::Modes(modes) => modes[..].into(),
                _ => return Err(Cause::WrongKindOfAnswer.into()),
            };
            modes.sort_unstable();
            // A refusal counts them from 1, as a scenario does.
            let first_not =
                |test: &dyn Fn(u8) -> bool| modes.iter().find(|&&mode| !test(mode)).map(|&it| u32::from(it) + 1);
            if let Some(mode) = first_not(&|mode| self.body.is_some_and(|body| mode < body.own_modes())) {
                return Err(Cause::NoSuchMode { mode }.into());
            }
            let bounds = (counted(min), counted(max));
            need_count(bounds, modes.len(), |allowed, given| Cause::NumberOfModes { allowed, given })?;
            need(repeat || modes.windows(2).all(|pair| pair[0] != pair[1]), Cause::ModeChosenTwice)?;
            let is_fresh = body.choose.as_ref().is_some_and(|choose| choose.fresh.is_some());
            let fixed = Fixed { modes: Some(&modes), x: None };
            let finished = match first_not(&|mode| open.contains(&mode)) {
                Some(mode) if is_fresh => Err(Cause::ModeNotOpen { mode }.into()),
                Some(mode) => Err(Cause::ModeWithoutTarget { mode }.into()),
                None => let_stand(self.complete(fixed)),
            };
            finished.map_err(|why| self.explain(fixed, why))?;
            Ok(modes)
        };
        let is_forced = is_doomed
            || (open.len() == min && (!repeat || min <= 1) && (min == max || !repeat))
            || (repeat && open.len() == 1 && min == max);
        let options =
            open.iter().map(|&mode| (mode, Description::Text(Quote::of(&body.modes[usize::from(mode)])))).collect();
        let ask =
            Ask::Modes { min: min as u8, max: if repeat { max } else { max.min(open.len()) } as u8, repeat, options };
        let forced = first.as_ref().ok().filter(|_| is_forced).map(|first| Answer::Modes(first.to_vec()));
        let mut asker = *self;
        if body.choose.as_ref().is_some_and(|choose| choose.by_opponent) {
            let opponents = self.scope.all(&Filter::Opponent);
            let opponent = self.scope.game.choose_one(io, self.at(), Purpose::Effect, &opponents)?;
            asker.scope.you = opponent.and_then(Thing::player).unwrap_or(self.scope.you);
        }
        asker.ask(io, (ask, forced), first, judge, |modes| Answer::Modes(modes.to_vec()))
    }

    /// 601.2d.
    fn announce_division(&self, io: Io, x: u32, picks: &mut [Pick]) -> Flow {
        for pick in picks {
            for (group, spec) in (0..).zip(self.mode(pick.mode).into_iter().flat_map(|mode| &mode.targets)) {
                let targets = &pick.targets[usize::from(group)];
                let Some(amount) = spec.divide.as_ref().filter(|_| !targets.is_empty()) else { continue };
                let total = self.imagining(x, &[], |scope| scope.amount(amount));
                let amounts = self.scope.game.distribute(io, self.at(), targets, total)?;
                pick.shares.extend(targets.iter().zip(amounts).map(|(&target, amount)| (group, target, amount)));
            }
        }
        Ok(())
    }
}

/// 601.2f. The payer orders the reductions, and does best to begin with those that have a floor.
fn apply_rules(bill: &mut Bill, scope: &Scope<'_>, event: &Happening) {
    for (rule, scope) in scope.rules_where(|it| {
        matches!(it, Rule::CostsMore(..) | Rule::Tax(..) | Rule::SpendsNoMana(_) | Rule::SpendsAnyType(_))
    }) {
        match rule {
            Rule::CostsMore(on, mana, times) => {
                bill.change(mana, times_applied(&scope, on, times, event), CostChange::Increase)
            }
            Rule::Tax(on, cost) if scope.sees(on, event) => bill.add(cost, &scope),
            Rule::SpendsNoMana(on) if scope.sees(on, event) => bill.spendable = Spendable::NoMana,
            Rule::SpendsAnyType(on) if bill.spendable != Spendable::NoMana && scope.sees(on, event) => {
                bill.spendable = Spendable::AsAnyType
            }
            _ => {}
        }
    }
    for (rule, scope) in scope.rules_where(|it| matches!(it, Rule::CostsLessColored(..))) {
        if let Rule::CostsLessColored(on, mana) = rule
            && scope.sees(on, event)
        {
            bill.take_off(mana);
        }
    }
    for (rule, scope) in scope.rules_where(|it| matches!(it, Rule::CostsLessDownTo { .. })) {
        if let Rule::CostsLessDownTo { on, by, least } = rule {
            let spare = bill.mana.amount().saturating_sub((*least).into());
            bill.change(&ManaCost::generic(1), times_applied(&scope, on, by, event).min(spare), CostChange::Reduction);
        }
    }
    for (rule, scope) in scope.rules_where(|it| matches!(it, Rule::CostsLess(..) | Rule::CostsAtLeast(..))) {
        match rule {
            Rule::CostsLess(on, mana, times) => {
                bill.change(mana, times_applied(&scope, on, times, event), CostChange::Reduction)
            }
            Rule::CostsAtLeast(on, least) if scope.sees(on, event) => bill.demand_at_least((*least).into()),
            _ => {}
        }
    }
}

fn times_applied(scope: &Scope<'_>, on: &Pattern, times: &Value, event: &Happening) -> u32 {
    if scope.sees(on, event) { Scope { event: Some(event), ..*scope }.amount(times) } else { 0 }
}

/// What a search for the remaining choices found, or the limit that it ran into, unless it showed that there are none.
pub(super) fn unless_illegal<T>(searched: Result<T, Denied>) -> Result<Result<T, Limit>, Why> {
    decided(searched).map_or_else(|limit| Ok(Err(limit)), |verdict| verdict.map(Ok))
}

/// Lets a choice stand unless it is known to leave no way to finish. What is undecided now is settled by the choices
/// that follow and by the payment.
pub(super) fn let_stand<T>(searched: Result<T, Denied>) -> Result<(), Why> {
    unless_illegal(searched).map(drop)
}

/// The highest number that passes a test which `least` passes and which stays failed once it fails. If none fails, it
/// is the highest to offer.
pub(crate) fn highest(least: u32, passes: impl Fn(u32) -> Result<bool, Limit>) -> Result<u32, Limit> {
    let (mut low, mut high) = (least, least + 1);
    while high < FREE_X && passes(high)? {
        (low, high) = (high, high * 2);
    }
    if high >= FREE_X {
        return Ok(least.max(FREE_X_OFFERED));
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        (low, high) = if passes(middle)? { (middle, high) } else { (low, middle) };
    }
    Ok(low)
}
