//! Single activations of mana abilities, with every choice made, for a payment that is planned in stages.

use std::collections::BTreeSet;
use std::rc::Rc;

use smallvec::SmallVec;

use super::Wanted;
use super::itinerary::{Itinerary, Step};
use super::market::{Market, Means, Order};
use super::production::{Lot, Lots};
use super::solver::{Goal, Supply};
use super::uses::{AsManaAbility, Use};
use crate::card::Key;
use crate::interface::{Entity, ObjectId};
use crate::limits::Limit;
use crate::rules::Fuel;
use crate::state::{Game, Thing, Things};
use crate::vocabulary::{Mana, ManaTypes};

/// The class of the mana that pays for an attempt, which no market has.
const OWN_COST: u8 = u8::MAX;

/// An activation whose objects are chosen.
pub(super) struct Attempt {
    source: ObjectId,
    means: Means,
    lots: Lots,
}

/// What tells one activation from another: its source, the objects that it was given and the mana that it made.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Footprint {
    source: ObjectId,
    /// The address of the ability's definition, its mode and its X.
    ability: Option<(usize, u8, Option<u32>)>,
    objects: Vec<Entity>,
    mana: Option<Wanted>,
}

impl Market<'_> {
    fn activations(&self) -> impl Iterator<Item = (ObjectId, &Means, &Supply)> {
        self.means
            .iter()
            .zip(&self.problem.supplies)
            .filter_map(|(means, supply)| Some((means.source()?, means, supply)))
    }

    fn lots_of(&self, supply: &Supply) -> Lots {
        supply.yields.clone().filter_map(|place| self.lots[usize::from(place)]).collect()
    }

    /// The activations for which it could matter that they come before others. Of sources that are alike, one will do.
    pub(super) fn attempts(&self, fuel: &Fuel) -> Result<Vec<Attempt>, Limit> {
        let game = self.order.scope.game;
        let (mut attempts, mut sources) = (Vec::<Attempt>::new(), Vec::<Thing>::new());
        for (place, (source, means, supply)) in self.activations().enumerate() {
            let thing = Thing::from(game.refer(source));
            let is_repeat =
                |(_, earlier, its): (_, &Means, &Supply)| its.source != supply.source && earlier.is_use_of(means);
            if !self.could_matter(thing, means, supply)
                || (!sources.contains(&thing) && sources.iter().any(|&earlier| game.alike(earlier, thing)))
                || self.activations().take(place).any(is_repeat)
            {
                continue;
            }
            sources.push(thing);
            for means in means.with_each_choice(game, fuel)? {
                attempts.push(Attempt { source, means, lots: self.lots_of(supply) });
            }
        }
        Ok(attempts)
    }

    /// Whether a supply changes or depends on anything but mana, or another could take its source away or untap it.
    fn could_matter(&self, source: Thing, means: &Means, supply: &Supply) -> bool {
        let game = self.order.scope.game;
        supply.harm > 0
            || means
                .usage()
                .is_some_and(|it| !it.activation.ability.outline().has_routine_cost || it.is_sensitive(game))
            || self.means.iter().filter_map(Means::usage).any(|other| other.could_give_up(source))
            || source.object().is_some_and(|it| game.chars(it.id).activated().any(|(_, ability)| ability.untaps()))
    }

    /// Whether some ability can make mana here that it could not make before.
    pub(super) fn has_more_than(&self, before: &Market<'_>) -> bool {
        let best = |market: &Market<'_>| -> Vec<(ObjectId, Option<Key>, u32, ManaTypes)> {
            let summary = |(source, means, supply): (_, &Means, _)| {
                let lots = market.lots_of(supply);
                let amount = lots.iter().fold(0u32, |sum, lot| sum.saturating_add(lot.amount));
                let types = lots.iter().fold(ManaTypes::EMPTY, |all, lot| all | lot.types);
                (source, means.usage().map(|it| it.activation.held.key()), amount, types)
            };
            market.activations().map(summary).collect()
        };
        let before = best(before);
        best(self).into_iter().any(|(source, key, amount, types)| {
            !before.iter().any(|old| (old.0, old.1) == (source, key) && old.2 >= amount && (types - old.3).is_empty())
        })
    }
}

impl Means {
    /// Itself with each choice of the objects for its cost.
    fn with_each_choice(&self, game: &Game, fuel: &Fuel) -> Result<Vec<Self>, Limit> {
        fuel.burn()?;
        let Some(usage) = self.usage() else { return Ok(vec![self.clone()]) };
        let mut uses = vec![usage.clone()];
        for (place, fodder) in usage.fodder.iter().enumerate() {
            let sets = subsets(game, &fodder.options, fodder.count as usize, fuel)?;
            let narrowed = |usage: &Use, set: &Things| {
                let mut usage = usage.clone();
                usage.fodder[place].narrow_to(set);
                usage
            };
            uses = uses.iter().flat_map(|usage| sets.iter().map(|set| narrowed(usage, set))).collect();
        }
        Ok(uses.into_iter().map(|usage| Self::Ability(Rc::new(usage))).collect())
    }
}

/// The sets of so many options, except those that differ from another only in objects that are alike.
fn subsets(game: &Game, options: &[Thing], size: usize, fuel: &Fuel) -> Result<Vec<Things>, Limit> {
    let Some(rest) = size.checked_sub(1) else { return fuel.burn().map(|()| vec![Things::new()]) };
    let mut sets = Vec::new();
    for (place, &first) in options.iter().enumerate().take(options.len().saturating_sub(rest)) {
        if options[..place].iter().all(|&earlier| !game.alike(earlier, first)) {
            let others = subsets(game, &options[place + 1..], rest, fuel)?;
            sets.extend(others.into_iter().map(|others| [first].into_iter().chain(others).collect::<Things>()));
        }
    }
    Ok(sets)
}

impl Attempt {
    /// Each amount of mana that it can make.
    pub fn every_mana(&self, fuel: &Fuel) -> Result<BTreeSet<Wanted>, Limit> {
        let mut sums = BTreeSet::from([Wanted::default()]);
        for lot in &self.lots {
            let (times, each) = if lot.types.only().is_some() { (1, lot.amount) } else { (lot.amount, 1) };
            for _ in 0..times {
                let more = |sum: Wanted| {
                    lot.types.iter().map(move |kind| sum.clone().plus(lot.unit.source, Mana::of(kind, each)))
                };
                sums = sums.into_iter().flat_map(more).collect();
                sums.iter().skip(1).try_for_each(|_| fuel.burn())?;
            }
        }
        Ok(sums)
    }

    /// The plan that pays its own mana cost and leaves what else it needs, if there is one.
    pub fn funds(&self, order: &Order<'_>) -> Result<Option<Box<Itinerary>>, Limit> {
        let Some(usage) = self.means.usage().filter(|usage| !usage.input.is_zero()) else {
            return Ok(Some(Box::default()));
        };
        let (game, mut reserved) = (order.scope.game, order.reserved.clone());
        reserved.claims.extend(usage.claims.iter().copied());
        reserved.kept.push(self.source);
        reserved.demands.extend(usage.fodder.iter().filter_map(|fodder| fodder.demand()));
        (reserved.life, reserved.lacking) = (reserved.life.saturating_add(usage.life), None);
        let (scope, bill) = (usage.activation.scope(game), game.bill_for(&usage.activation, usage.x));
        Order { scope: &scope, bill: &bill, mana: &usage.input, reserved: &reserved, ..*order }.plan_at_once(Goal::Best)
    }

    /// The leg that makes this mana with it.
    pub fn paid_with(&self, funds: &Itinerary, mana: Wanted) -> Itinerary {
        let (mut plan, mut input) = (funds.clone(), SmallVec::new());
        for (_, class, count) in plan.units.iter_mut().filter(|(_, class, _)| class.is_none()) {
            *class = Some(OWN_COST);
            input.push((OWN_COST, *count));
        }
        plan.steps.push(Step::last(self.means.clone(), mana, input));
        plan
    }

    /// A leg that makes some of its mana with it, as though it cost none.
    pub fn for_free(&self) -> Itinerary {
        let firsts = self.lots.iter().filter_map(|lot| Some((lot, lot.types.iter().next()?)));
        let add = |sum: Wanted, (lot, kind): (&Lot, _)| sum.plus(lot.unit.source, Mana::of(kind, lot.amount));
        self.paid_with(&Itinerary::default(), firsts.fold(Wanted::default(), add))
    }

    pub fn footprint(&self, leg: &Itinerary) -> Footprint {
        let usage = self.means.usage();
        let objects = usage.iter().flat_map(|it| &it.fodder).flat_map(|it| &it.options).map(|it| it.entity()).collect();
        let ability = usage.map(|it| (std::ptr::from_ref(it.activation.ability).addr(), it.mode, it.x));
        Footprint { source: self.source, ability, objects, mana: leg.steps.last().map(|step| step.wanted.clone()) }
    }
}
