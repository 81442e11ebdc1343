//! Working out what exactly is missing or in the way, once an action or answer is going to be refused.
//!
//! The checks stop at the first sign that there are too few targets or too little to pay with. What is said here does
//! not depend on which sign that was, so it is the same with and without shortcuts.

use super::Offered;
use super::announcing::{Announcement, Fixed};
use super::costs::{Bill, Price, acted_on};
use super::target_search::Goal;
use crate::interface::{Action, Barrier, Cause, Entity, Halt, PlayerId, Quote, Reason, Shortfall};
use crate::language::{CostPart, On, Rule, Select, Target};
use crate::limits::Limit;
use crate::query::Scope;
use crate::rules::choosing::Verb;
use crate::rules::{At, Denied, Search, Why, decided, is_legal};
use crate::state::{Game, Happening, Pick, Ref, Thing};
use crate::vocabulary::ManaCost;

impl Game {
    /// Says more of why a check has failed for an action.
    #[cold]
    pub(crate) fn explain_action(
        &self,
        player: PlayerId,
        action: &Action,
        offer: Offered<'_>,
        denied: Denied,
    ) -> Denied {
        denied.map(|why| {
            let explain = |announcement: &Announcement<'_>| announcement.explain(Fixed::default(), why.clone());
            let detailed = match *action {
                _ if !matches!(why.cause.reason(), Reason::Cost | Reason::Target) => None,
                Action::Cast { card, face, ref with } => self
                    .plan_cast(player, (card, face, with), offer)
                    .and_then(|plan| self.consider(&plan, explain))
                    .ok(),
                Action::Activate { source, ability } => self.consider_activating(player, source, ability, explain).ok(),
                Action::Special { card, action } => self.explain_special(player, card, action),
                Action::PlayLand { .. } | Action::Pass | Action::Concede => None,
            };
            action.object().into_iter().fold(detailed.unwrap_or(why), Why::about)
        })
    }
}

impl Announcement<'_> {
    /// Says more of why it cannot be completed.
    #[cold]
    pub(super) fn explain(&self, fixed: Fixed<'_>, why: Why) -> Why {
        let first_modes = self.first_modes();
        let (modes, x) = (fixed.modes.unwrap_or(&first_modes), fixed.x.unwrap_or(self.least_x));
        let detailed = match (&why.cause, self.find_targets(modes, x, Goal::Any)) {
            (Cause::NoTarget | Cause::ModeWithoutTarget { .. }, _) => self.explain_lack_of_targets(modes, x),
            (cause, Search::Found(picks)) if cause.reason() == Reason::Cost => self.explain_price(x, &picks),
            _ => None,
        };
        detailed.unwrap_or(why)
    }

    /// What is in the way of the first group that has too few options.
    fn explain_lack_of_targets(&self, modes: &[u8], x: u32) -> Option<Why> {
        modes.iter().find_map(|&mode| {
            let groups = self.groups(x, &Pick::new(mode)).0;
            let (spec, _) =
                self.specs(mode).iter().zip(groups).find(|(_, ((min, _), all))| all.len() < *min as usize)?;
            let barred = self.bound(x, &[], |scope| {
                let mut fitting = scope.all(&spec.filter).into_iter().filter(|&thing| thing != self.id);
                fitting.find_map(|thing| self.barred(scope, thing, |barrier| Cause::OnlyBarredTarget { barrier }))
            });
            barred.or(Some(Cause::NothingFits { wanted: Quote::of(&spec.filter) }.into()))
        })
    }

    /// Why what an answer names cannot be a target.
    #[cold]
    pub(super) fn explain_target(&self, scope: &Scope<'_>, spec: &'static Target, entity: Entity) -> Why {
        let is_hidden = |thing: Thing| thing.object().is_some_and(|it| scope.game.is_hidden_from(scope.you, it));
        let Some(thing) = scope.game.thing(entity).filter(|&it| scope.game.exists(it) && !is_hidden(it)) else {
            return Why::from(Cause::TargetOutOfReach).with(entity);
        };
        let fits = scope.matches(&spec.filter, thing);
        let barred = self.barred(scope, thing, |barrier| Cause::BarredTarget { barrier }).filter(|_| fits);
        barred.unwrap_or_else(|| Why::from(Cause::WrongKindOfTarget { wanted: Quote::of(&spec.filter) }).with(entity))
    }

    fn barred(&self, scope: &Scope<'_>, thing: Thing, cause: fn(Barrier) -> Cause) -> Option<Why> {
        let (barrier, source) = scope.barrier(self.id, thing)?;
        let source = source.filter(|&source| thing != source.into());
        Some(Why::from(cause(barrier)).with(thing.entity()).because_of(source))
    }

    /// Why it cannot be paid for with these choices, if it cannot.
    #[cold]
    pub(super) fn explain_price(&self, x: u32, picks: &[Pick]) -> Option<Why> {
        let (price, event) = self.price?;
        self.imagining(x, picks, |scope| {
            let bill = self.total(scope, picks, self.outlay()?);
            let why = scope.explain_bill(&bill)?;
            let raises =
                |(rule, scope): &(&Rule, Scope<'_>)| matches!(rule, Rule::CostsMore(on, ..) if scope.sees(on, &event));
            let raiser = scope.rules().find(raises).and_then(|(_, scope)| scope.this);
            let is_payable_as_printed = || is_legal(scope.can_pay(&Bill::new(price, scope, bill.outlay))) == Ok(true);
            Some(if raiser.is_some() && is_payable_as_printed() { why.because_of(raiser) } else { why })
        })
    }
}

impl Scope<'_> {
    /// [`Scope::can_pay`], for where a failure is going to be reported.
    pub(crate) fn must_pay(&self, bill: &Bill) -> Result<(), Denied> {
        self.can_pay(bill).map_err(|denied| denied.map(|why| self.explain_bill(bill).unwrap_or(why)))
    }

    /// What stops the payment of a bill that has turned out to be too much.
    pub(super) fn refuse_bill(&self, at: At, bill: &Bill, denied: impl Into<Denied>) -> Halt {
        self.game.halt(at, denied.into().map(|why| self.explain_bill(bill).unwrap_or(why)))
    }

    /// Why a bill cannot be paid, unless it can be or that is undecided.
    #[cold]
    pub(super) fn explain_bill(&self, bill: &Bill) -> Option<Why> {
        let pays = |mana: &ManaCost| is_legal(self.can_pay(&bill.with_mana(mana)));
        if bill.is_unpayable {
            Some(Cause::NoManaCost.into())
        } else if pays(&ManaCost::default()).ok()? {
            mana_missing(&bill.mana, pays)
        } else {
            let part = bill.parts.iter().find_map(|part| self.explain_part(bill, part));
            part.or(Some(Cause::TooLittleToPayWith.into()))
        }
    }

    /// Why a part of a bill could not be paid even by itself.
    fn explain_part(&self, bill: &Bill, part: &'static CostPart) -> Option<Why> {
        let alone = Bill::new(&Price::of(std::slice::from_ref(part)), self, bill.outlay);
        let why = decided(self.can_pay(&alone)).ok()?.err()?;
        let unpayable = || Why::from(Cause::UnpayablePart { part: Quote::of(part) });
        Some(match part {
            CostPart::Tap | CostPart::Untap | CostPart::Loyalty(_) => {
                self.this.iter().map(|it| it.id).fold(why, Why::about)
            }
            CostPart::Life(_) => why.because_of(self.game.source_of_ban(&Happening::by(On::LosesLife, self.actor))),
            CostPart::Do(effect) if let Some((what, Verb::Sacrifice)) = acted_on(effect) => {
                unpayable().because_of(self.source_of_ban_on_sacrificing(what))
            }
            _ => unpayable(),
        })
    }

    fn source_of_ban_on_sacrificing(&self, what: &Select) -> Option<Ref> {
        let wanted = if let Select::Chosen(choice) = what { self.all(&choice.from) } else { self.current(what) };
        let mut own = wanted.into_iter().filter(|&it| self.game.controller_of(it) == Some(self.actor));
        own.find_map(|it| self.game.source_of_ban(&Happening::new(On::Sacrifices, self.actor, it)))
    }
}

/// What is left of a cost when as much of it is paid as `pays` allows, the symbols first and then the generic mana.
#[cold]
pub(crate) fn mana_missing(cost: &ManaCost, pays: impl Fn(&ManaCost) -> Result<bool, Limit>) -> Option<Why> {
    let (mut paid, mut missing) = (ManaCost::default(), ManaCost::default());
    for &pip in &cost.pips {
        paid.pips.push(pip);
        if missing.pips.contains(&pip) || !pays(&paid).ok()? {
            missing.pips.extend(paid.pips.pop());
        }
    }
    let (mut payable, mut at_most) = (0, cost.generic);
    while payable < at_most {
        paid.generic = payable + (at_most - payable).div_ceil(2);
        if pays(&paid).ok()? { payable = paid.generic } else { at_most = paid.generic - 1 }
    }
    missing.generic = cost.generic - payable;
    let mana = (!missing.is_zero()).then(|| Box::new(Shortfall { cost: cost.clone(), missing }))?;
    Some(Cause::ManaMissing { mana }.into())
}
