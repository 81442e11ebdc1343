//! The search for targets that are legal together, and that leave the cost payable.
//!
//! Targets are tried in order, the fewest first. When one has led nowhere, so would any other that the rest of the
//! choice and the price cannot tell from it, and those are passed over.

use std::cell::Cell;

use smallvec::SmallVec;

use super::announcing::{Announcement, PriceChanges};
use crate::interface::PlayerId;
use crate::language::Target;
use crate::limits::{self, Limit};
use crate::query::Scope;
use crate::rules::{Fuel, Search, is_legal};
use crate::state::{Pick, Picks, Reads, Thing, Things};

/// What is asked of a legal set of targets.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    Any,
    /// The cost can be paid, which depends on the targets.
    Payable,
    /// It can be told from this one.
    Unlike(&'a [Pick]),
}

struct TargetSearch<'a> {
    announcement: &'a Announcement<'a>,
    x: u32,
    goal: Goal<'a>,
    /// More targets than it needs may make it cheaper.
    is_discounted: bool,
    /// The price may depend on the targets as a whole, so that one failure says nothing of other sets.
    is_priced_together: bool,
    fuel: Fuel,
}

/// How the search went on from some first targets.
#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Found,
    /// Nothing came of it, and no group that was tried spoke of an earlier one.
    Failed,
    /// Nothing came of it, perhaps because of how a group is described through an earlier one, or of the whole set.
    Tangled,
}

/// The group of targets that is being filled.
struct Group<'a> {
    scope: &'a Scope<'a>,
    spec: &'a Target,
    /// The place of its mode among the picks. It is the last group there so far.
    place: usize,
    size: usize,
}

/// All that a group's own conditions and the price can tell of a target. As a rule it is enough to see what the
/// price makes of each alone: see [`Announcement::is_priced_target_by_target`].
#[derive(PartialEq)]
struct Traits {
    controller: Option<PlayerId>,
    part_of_total: Option<i32>,
    price: Option<PriceChanges>,
}

impl Announcement<'_> {
    /// The first legal targets for these modes that reach the goal.
    pub(super) fn find_targets(&self, modes: &[u8], x: u32, goal: Goal<'_>) -> Search<Picks> {
        let mut picks = Pick::untargeted(modes);
        let is_discounted = matches!(goal, Goal::Payable) && self.is_discounted_by_targets(x, &picks);
        let is_priced_together = matches!(goal, Goal::Payable) && !self.is_priced_target_by_target();
        let search = TargetSearch {
            announcement: self,
            x,
            goal,
            is_discounted,
            is_priced_together,
            fuel: Fuel::new(limits::TARGETS),
        };
        search.next_group(&mut picks, 0).map(|outcome| (outcome == Outcome::Found).then_some(picks)).into()
    }
}

impl TargetSearch<'_> {
    fn is_goal(&self, picks: &[Pick]) -> Result<bool, Limit> {
        let differ = |(a, b)| !self.announcement.scope.game.alike(a, b);
        match self.goal {
            Goal::Any => Ok(true),
            Goal::Payable => is_legal(self.announcement.affords(self.x, picks)),
            Goal::Unlike(other) => Ok(Pick::all_targets(picks).zip(Pick::all_targets(other)).any(differ)),
        }
    }

    /// Fills the groups that are left, from those of the mode at this place on.
    fn next_group(&self, picks: &mut [Pick], place: usize) -> Result<Outcome, Limit> {
        let Some(pick) = picks.get(place) else {
            if self.announcement.repeats_a_target(picks) {
                return Ok(Outcome::Tangled);
            }
            return Ok(match (self.is_goal(picks)?, self.goal) {
                (true, _) => Outcome::Found,
                (false, Goal::Unlike(_)) => Outcome::Tangled,
                (false, Goal::Payable) if self.is_priced_together => Outcome::Tangled,
                (false, Goal::Any | Goal::Payable) => Outcome::Failed,
            });
        };
        let Some(spec) = self.announcement.specs(pick.mode).get(pick.targets.len()) else {
            return self.next_group(picks, place + 1);
        };
        let (earlier, reads) = (pick.targets.clone(), Cell::new(Reads::empty()));
        self.announcement.bound(self.x, &earlier, |scope| {
            let probing = Scope { probe: Some(&reads), ..*scope };
            let ((min, max), options) = (probing.target_bounds(spec), self.announcement.options(&probing, spec));
            let mut failure = Outcome::Failed;
            picks[place].targets.push(Things::new());
            for size in min as usize..=options.len().min(max as usize) {
                match self.next_target(picks, &Group { scope, spec, place, size }, &options)? {
                    Outcome::Found => return Ok(Outcome::Found),
                    Outcome::Tangled => failure = Outcome::Tangled,
                    // More targets can help only by lowering the price or a total, or by being spoken of later.
                    Outcome::Failed
                        if self.is_discounted
                            || (min > 0 && (spec.most_in_all.is_some() || spec.distinct.is_some())) => {}
                    Outcome::Failed => break,
                }
            }
            picks[place].targets.pop();
            Ok(if reads.get().contains(Reads::TARGETS) { Outcome::Tangled } else { failure })
        })
    }

    /// Fills a group up with some of the options, and goes on from there.
    fn next_target(&self, picks: &mut [Pick], group: &Group<'_>, options: &[Thing]) -> Result<Outcome, Limit> {
        let last = picks[group.place].targets.len() - 1;
        let chosen = &picks[group.place].targets[last];
        let missing = group.size - chosen.len();
        if missing == 0 {
            let is_legal = group.scope.is_within_total(group.spec, chosen);
            return if is_legal { self.next_group(picks, group.place) } else { Ok(Outcome::Failed) };
        }
        let mut tried = SmallVec::<[(Thing, Traits, Outcome); 2]>::new();
        for (at, &target) in options.iter().enumerate().take(options.len() + 1 - missing) {
            let is_fresh = |it| Pick::all_targets(picks).all(|picked| picked != it);
            let is_same = |other| is_fresh(target) && is_fresh(other) && group.scope.interchangeable(target, other);
            let traits = (!tried.is_empty()).then(|| self.traits(picks, group, target));
            let is_hopeless = tried.iter().any(|(other, its, outcome)| {
                traits.as_ref() == Some(its) && (*outcome == Outcome::Failed || is_same(*other))
            });
            if is_hopeless || !group.scope.goes_with(group.spec, &picks[group.place].targets[last], target) {
                continue;
            }
            self.fuel.burn()?;
            picks[group.place].targets[last].push(target);
            let outcome = self.next_target(picks, group, &options[at + 1..])?;
            if outcome == Outcome::Found {
                return Ok(outcome);
            }
            picks[group.place].targets[last].pop();
            tried.push((target, traits.unwrap_or_else(|| self.traits(picks, group, target)), outcome));
        }
        let is_tangled = tried.iter().any(|(.., outcome)| *outcome == Outcome::Tangled);
        Ok(if is_tangled { Outcome::Tangled } else { Outcome::Failed })
    }

    fn traits(&self, picks: &[Pick], &Group { scope, spec, place, .. }: &Group<'_>, target: Thing) -> Traits {
        let price_alone = || {
            let mut alone: Picks = picks.into();
            alone.iter_mut().flat_map(|pick| &mut pick.targets).for_each(Things::clear);
            alone[place].targets[picks[place].targets.len() - 1].push(target);
            self.announcement.imagining(self.x, &alone, |scope| self.announcement.price_changes(scope))
        };
        Traits {
            controller: spec.whose.and_then(|_| scope.game.controller_of(target)),
            part_of_total: spec.most_in_all.as_ref().map(|(stat, _)| scope.stat(*stat, target)),
            price: matches!(self.goal, Goal::Payable).then(price_alone),
        }
    }
}
