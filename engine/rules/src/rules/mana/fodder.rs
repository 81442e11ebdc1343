//! The objects that the cost of a mana ability chooses. A plan only counts them, and the player picks them.

use super::itinerary::Step;
use super::market::Means;
use super::uses::Use;
use super::{Claim, Demand, Reserved};
use crate::interface::{Cause, Purpose};
use crate::language::{Choice, CostPart, Effect};
use crate::query::Scope;
use crate::rules::casting::choice_in;
use crate::rules::choosing::Verb;
use crate::rules::{Denied, Flow, Io, need};
use crate::state::{Game, Thing, Things};

/// What one part of a cost can be paid with.
#[derive(Clone)]
pub(super) struct Fodder {
    effect: &'static Effect,
    choice: &'static Choice,
    verb: Verb,
    pub options: Things,
    pub count: u32,
    /// The most that could be given instead.
    pub most: u32,
    /// Any other object would make for different mana.
    is_particular: bool,
}

impl Fodder {
    /// There is none if the part cannot be paid.
    pub fn of(scope: &Scope<'_>, part: &'static CostPart, reserved: &Reserved) -> Option<Self> {
        let (effect, choice, verb) = choice_in(part)?;
        let mut options = spare(scope, (effect, choice, verb), reserved);
        let least = scope.least_choice(choice, &options)?;
        let (count, most) = (least.len() as u32, scope.bounds(&choice.count).1.min(options.len() as u32));
        // A total is not a matter of counting, so the plan counts on the fewest objects that reach it.
        let most = if choice.total.is_some() { count } else { most };
        if choice.total.is_some() {
            options = least;
        }
        Some(Self { effect, choice, verb, options, count, most, is_particular: false })
    }

    /// There is none if the objects are not used up.
    pub fn demand(&self) -> Option<Demand> {
        Some(Demand::among(self.options.iter().copied(), Claim::of(self.verb)?, self.count))
    }

    pub fn takes(&self) -> bool {
        Claim::of(self.verb) == Some(Claim::Take)
    }

    pub fn narrow_to(&mut self, options: &[Thing]) {
        (self.options, self.is_particular) = (options.into(), true);
    }

    /// Whether an option has its types only for now, so that giving up one object might take another away.
    pub fn may_dwindle(&self, game: &Game) -> bool {
        self.options.iter().filter_map(|it| it.object()).any(|it| game.has_passing_types(it.id))
    }

    /// Adds an option if it has one that is just like it.
    pub fn admit(&mut self, twin: Thing, option: Thing) {
        if self.options.contains(&twin) {
            self.options.push(option);
        }
    }
}

/// The options for a part of a cost that nothing else has a claim on.
fn spare(scope: &Scope<'_>, (effect, choice, verb): (&Effect, &Choice, Verb), reserved: &Reserved) -> Things {
    let mut options = scope.cost_options(effect, choice, verb, reserved);
    options
        .retain(|it| it.object().zip(Claim::of(verb)).is_none_or(|(object, claim)| !reserved.bars(object.id, claim)));
    options
}

impl Game {
    /// What these steps need, if they are taken in this order. So many of the first may come in any order.
    pub(super) fn demands_of(&self, steps: &[Step], unordered: usize) -> Vec<Demand> {
        let (mut demands, mut sources) = (Vec::<Demand>::new(), Things::new());
        for (place, step) in steps.iter().enumerate().rev() {
            demands.extend(step.means.claims().into_iter().map(|(id, claim)| Demand::on(id, claim)));
            let Means::Ability(usage) = &step.means else { continue };
            for (fodder, claim) in usage.fodder.iter().filter_map(|it| Some((it, Claim::of(it.verb)?))) {
                let scope = usage.activation.scope(self);
                let is_left = |it: &Thing| {
                    self.exists(*it) && fodder.verb.allows(&scope, *it) && !(fodder.takes() && sources.contains(it))
                };
                let demand = Demand::among(fodder.options.iter().copied().filter(is_left), claim, fodder.count);
                match demands.last_mut() {
                    Some(last) if last.from == demand.from => last.amount += demand.amount,
                    _ => demands.push(demand),
                }
            }
            if place >= unordered && !sources.contains(&usage.activation.source.into()) {
                sources.push(usage.activation.source.into());
            }
        }
        demands
    }

    /// Asks for the objects of a use, among those that leave enough for the later steps. `works` has the last word.
    #[inline(never)]
    pub(super) fn choose_fodder(
        &self,
        io: Io,
        usage: &Use,
        (later, reserved): (&[Step], &Reserved),
        works: &dyn Fn(Vec<Things>) -> bool,
    ) -> Flow<Vec<Things>> {
        let (cx, needed) = (usage.context(), [self.demands_of(later, 0), reserved.demands.clone()].concat());
        let (scope, mut taken, mut picks) = (self.scope(&cx), reserved.clone(), Vec::new());
        taken.claims.extend(usage.claims.iter().copied());
        let is_source = |it: Thing| later.iter().any(|step| step.source(self).map(Thing::from) == Some(it));
        for (place, fodder) in usage.fodder.iter().enumerate() {
            let (count, claim) = (fodder.count, Claim::of(fodder.verb));
            let mut options = spare(&scope, (fodder.effect, fodder.choice, fodder.verb), &taken);
            // A card that has only just reached the graveyard may be there for the rest of the cost.
            options.retain(|it| !(fodder.is_particular || reserved.lacking.is_some()) || fodder.options.contains(it));
            // A later source can never be given up, and is tapped only if nothing else will do.
            let others =
                claim.map(|claim| Demand::among(options.iter().copied().filter(|it| !is_source(*it)), claim, count));
            if fodder.takes() || others.is_some_and(|others| Demand::can_all_be_met(&[&needed[..], &[others]].concat()))
            {
                options.retain(|it| !is_source(*it));
            }

            let leaves_enough = |chosen: &[Thing]| {
                let open = options.iter().copied().filter(|it| !chosen.contains(it));
                let rest = claim.map(|claim| Demand::among(open, claim, count.saturating_sub(chosen.len() as u32)));
                let given = claim.map(|claim| Demand::among(chosen.iter().copied(), claim, chosen.len() as u32));
                let earlier = taken.claims[reserved.claims.len()..].iter().map(|&(id, claim)| Demand::on(id, claim));
                let next = usage.fodder[place + 1..].iter().filter_map(Fodder::demand);
                let all = needed.iter().cloned().chain(rest).chain(given).chain(earlier).chain(next);
                Demand::can_all_be_met(&all.collect::<Vec<_>>())
            };
            let test = |chosen: &[Thing]| -> Result<(), Denied> {
                scope.within_total(fodder.choice, chosen)?;
                let is_last = place + 1 == usage.fodder.len();
                let all = || picks.iter().cloned().chain([chosen.into()]).collect();
                Ok(need(leaves_enough(chosen) && (!is_last || works(all())), Cause::ManaStillNeeded)?)
            };
            let mut first = Things::new();
            for &option in if fodder.choice.total.is_some() { &fodder.options } else { &options } {
                if first.len() < count as usize {
                    first.push(option);
                    if !(if first.len() == count as usize { test(&first).is_ok() } else { leaves_enough(&first) }) {
                        first.pop();
                    }
                }
            }
            if first.len() < count as usize {
                return Err(self.halt(cx.at(cx.actor), Cause::ManaStillNeeded));
            }
            let counts =
                if fodder.choice.total.is_some() { scope.bounds(&fodder.choice.count) } else { (count, count) };
            let question = (fodder.verb.purpose(Purpose::Cost), &options[..], counts);
            let chosen = self.choose_where(io, cx.at(cx.actor), question, first, test)?;
            taken.claims.extend(chosen.iter().filter_map(|it| Some((it.object()?.id, claim?))));
            picks.push(chosen);
        }
        Ok(picks)
    }
}
