//! Choosing targets (601.2c).

use std::cell::Cell;

use smallvec::SmallVec;

use super::announcing::{Announcement, Fixed, let_stand, unless_illegal};
use super::target_search::Goal;
use crate::card::Has;
use crate::interface::{Answer, Ask, Cause, Entity, TargetGroup};
use crate::language::{CostPart, Filter, Quantity, Target, Value, Whose};
use crate::query::Scope;
use crate::rules::asking::entities;
use crate::rules::{Flow, Io, Search, Why, need, need_count};
use crate::state::{Pick, Picks, Reads, Thing, Things, one};

/// The fewest and most targets of a group, and its options.
type Group = ((u32, u32), Things);

/// Fails unless a group has from `min` to `max` targets.
pub(super) fn need_targets(bounds: (u32, u32), given: usize) -> Result<(), Why> {
    need_count(bounds, given, |allowed, given| Cause::NumberOfTargets { allowed, given })
}

impl Announcement<'_> {
    pub(super) fn specs(&self, mode: u8) -> &'static [Target] {
        self.mode(mode).map_or(&[], |mode| &mode.targets)
    }

    /// Reads the game with the groups of one mode bound.
    pub(super) fn bound<R>(&self, x: u32, groups: &[Things], read: impl FnOnce(&Scope<'_>) -> R) -> R {
        self.imagining(x, &[], |scope| read(&Scope { targets: groups, ..*scope }))
    }

    pub(super) fn options(&self, scope: &Scope<'_>, spec: &Target) -> Things {
        let mut options = scope.all(&spec.filter);
        options.retain(|target| scope.is_open_to(self.id, *target));
        options
    }

    /// What each group of a mode could target, and whether any depends on an earlier one.
    pub(super) fn groups(&self, x: u32, pick: &Pick) -> (Vec<Group>, bool) {
        let reads = Cell::new(Reads::empty());
        let mut groups: Vec<Group> = Vec::new();
        for (place, spec) in self.specs(pick.mode).iter().enumerate() {
            let chosen = |group: usize| pick.targets.get(group).cloned().unwrap_or_default();
            let mut earlier: SmallVec<[Things; 1]> = (0..place).map(chosen).collect();
            let mut group = self.bound(x, &earlier, |scope| {
                (scope.target_bounds(spec), self.options(&Scope { probe: Some(&reads), ..*scope }, spec))
            });
            for (before, (_, others)) in groups.iter().enumerate().filter(|_| reads.get().contains(Reads::TARGETS)) {
                for &other in others {
                    earlier[before] = Things::from_elem(other, 1);
                    let more: Things = self
                        .bound(x, &earlier, |scope| self.options(scope, spec))
                        .into_iter()
                        .filter(|it| !group.1.contains(it))
                        .collect();
                    group.1.extend(more);
                }
                earlier[before] = chosen(before);
            }
            groups.push(group);
        }
        (groups, reads.get().contains(Reads::TARGETS))
    }

    /// Reads an answer.
    pub(super) fn judge_targets(&self, x: u32, modes: &[u8], named: &[Vec<Entity>]) -> Result<Picks, Why> {
        let mut named = named.iter();
        let mut picks = Pick::untargeted(modes);
        for pick in &mut picks {
            for spec in self.specs(pick.mode) {
                let entities = named.next().map_or(&[][..], Vec::as_slice);
                let chosen = self.bound(x, &pick.targets, |scope| {
                    need_targets(scope.target_bounds(spec), entities.len())?;
                    let mut chosen = Things::new();
                    for &entity in entities {
                        let target = self.legal_target(scope, spec, entity);
                        let target = target.ok_or_else(|| self.explain_target(scope, spec, entity))?;
                        need(!chosen.contains(&target), Why::from(Cause::TargetedTwice).with(entity))?;
                        need(
                            scope.goes_with(spec, &chosen, target),
                            Why::from(Cause::TargetsOfWrongPlayers).with(entity),
                        )?;
                        chosen.push(target);
                    }
                    need(scope.is_within_total(spec, &chosen), Cause::TargetsAboveTotal).map(|()| chosen)
                })?;
                pick.targets.push(chosen);
            }
        }
        need(!self.repeats_a_target(&picks), Cause::SameTargetForTwoModes)?;
        named.next().map_or(Ok(picks), |_| Err(Cause::TooManyGroupsOfTargets.into()))
    }

    /// Whether two modes have one target, where the text forbids that.
    pub(super) fn repeats_a_target(&self, picks: &[Pick]) -> bool {
        let times = |target| Pick::all_targets(picks).filter(|it| *it == target).count();
        self.body.and_then(|body| body.choose.as_ref()).is_some_and(|choose| choose.targets_differ)
            && Pick::all_targets(picks).any(|target| times(target) > 1)
    }

    /// What an answer names, if that can be a target.
    pub(super) fn legal_target(&self, scope: &Scope<'_>, spec: &Target, entity: Entity) -> Option<Thing> {
        scope.game.thing(entity).filter(|&it| scope.game.exists(it) && scope.can_target(self.id, &spec.filter, it))
    }

    /// Notes whose each target is, in the groups that have one for each player.
    pub(super) fn note_players(&self, pick: &mut Pick) {
        let specs = self.specs(pick.mode);
        let of_each = pick.grouped().filter(|&(group, _)| {
            matches!(specs[usize::from(group)].whose, Some(Whose::EachPlayer | Whose::EveryPlayer | Whose::Chooser))
        });
        pick.chosen_for =
            of_each.filter_map(|(group, it)| Some((group, it, self.scope.game.controller_of(it)?))).collect();
    }

    /// Whether nothing could make the price depend on the targets.
    #[inline]
    pub(super) fn is_priced_as_it_stands(&self) -> bool {
        let is_fixed = |part: &&CostPart| matches!(part, CostPart::Tap | CostPart::Loyalty(_) | CostPart::Do(_));
        self.price.is_none_or(|(price, _)| {
            price.discount.is_none()
                && price.parts.iter().all(is_fixed)
                && !(self.scope.game.index.on_spells.priced | self.scope.game.index.on_abilities.priced)
                    .has(self.scope.you)
                && !self.ghost.is_some_and(|ghost| ghost.chars.roles.has.contains(Has::OWN_RULE))
                && self.body.is_none_or(|body| body.choose.is_none())
        })
    }

    /// The usual case of 601.2c, in which any one of the options will do.
    fn announce_one_target(&self, io: Io, mode: u8, x: u32, filter: &Filter) -> Flow<Picks> {
        let mut options = SmallVec::<[Thing; 16]>::new();
        self.bound(x, &[], |scope| {
            scope.any(filter, |target| {
                if scope.is_open_to(self.id, target) {
                    options.push(target);
                }
                false
            })
        });
        let fixed = Fixed { modes: Some(&[mode]), x: Some(x) };
        let &first = options.first().ok_or_else(|| self.halt(fixed, Cause::NoTarget.into()))?;
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(first),
            Answer::Targets(named) => {
                let found = options.iter().find(|it| matches!(&named[..], [group] if group[..] == [it.entity()]));
                // The general reading finds what is wrong with it.
                found.copied().map_or_else(|| self.judge_targets(x, &[mode], named).map(|it| it[0].targets[0][0]), Ok)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let say = |target: &Thing| Answer::Targets(vec![vec![target.entity()]]);
        let (game, group) = (self.scope.game, TargetGroup { min: 1, max: 1, options: entities(&options) });
        let question = (Ask::Targets(vec![group]), game.all_alike(&options).then(|| say(&first)));
        let mut pick = Pick::new(mode);
        pick.targets.push(one(game.ask(io, self.at(), question, judge, say)?));
        Ok(Picks::from_buf([pick]))
    }

    /// 601.2c.
    pub(super) fn announce_targets(&self, io: Io, modes: &[u8], x: u32, is_doomed: bool) -> Flow<Picks> {
        let game = self.scope.game;
        if modes.iter().all(|&mode| self.specs(mode).is_empty()) {
            return Ok(Pick::untargeted(modes));
        }
        if !is_doomed && modes.iter().flat_map(|&mode| self.specs(mode)).any(|spec| spec.by.is_some() || spec.random) {
            return self.announce_shared_targets(io, modes, x);
        }
        if let ([mode], false) = (modes, is_doomed)
            && let [
                Target {
                    filter,
                    count: Quantity::Exactly(Value::N(1)),
                    divide: None,
                    most_in_all: None,
                    whose: None,
                    distinct: None,
                    by: None,
                    random: false,
                },
            ] = self.specs(*mode)
            && self.is_priced_as_it_stands()
        {
            return self.announce_one_target(io, *mode, x, filter);
        }
        let untargeted = Pick::untargeted(modes);
        let is_priced = self.price.is_some() && self.is_priced_by_targets(x, &untargeted);
        let first = if is_priced {
            self.payable_targets(modes, x)
        } else {
            self.find_targets(modes, x, Goal::Any).or(Cause::NoTarget)
        };
        let first = unless_illegal(first).map_err(|why| self.halt(Fixed { modes: Some(modes), x: Some(x) }, why))?;
        let (mut groups, mut is_tangled) = (Vec::new(), false);
        for pick in first.as_ref().unwrap_or(&untargeted) {
            let (more, depends) = self.groups(x, pick);
            groups.extend(more);
            is_tangled |= depends;
        }
        let is_settled = |((min, max), options): &Group| min == max || options.len() as u32 <= *min;
        let is_only = |first: &&Picks| {
            groups.iter().all(is_settled)
                && match is_tangled {
                    true => self.find_targets(modes, x, Goal::Unlike(first)) == Search::Impossible,
                    false => groups.iter().all(|((min, _), options)| {
                        *min == 0 || options.len() as u32 == *min || game.all_alike(options)
                    }),
                }
        };
        let forced = first.as_ref().ok().filter(|first| is_doomed || is_only(first)).map(|first| say(first));
        let judge = |answer: &Answer| match answer {
            Answer::Targets(named) => {
                let picks = self.judge_targets(x, modes, named)?;
                if is_priced {
                    let_stand(self.affords(x, &picks)).map_err(|why| self.explain_price(x, &picks).unwrap_or(why))?;
                }
                Ok(picks)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let group = |((min, max), options): &Group| TargetGroup {
            min: *min,
            max: (*max).min(options.len() as u32),
            options: entities(options),
        };
        let question = (Ask::Targets(groups.iter().map(group).collect()), forced);
        let mut picks = self.ask(io, question, first, judge, |picks| say(picks))?;
        picks.iter_mut().for_each(|pick| self.note_players(pick));
        Ok(picks)
    }
}

fn say(picks: &[Pick]) -> Answer {
    Answer::Targets(picks.iter().flat_map(|pick| &pick.targets).map(|group| entities(group)).collect())
}
