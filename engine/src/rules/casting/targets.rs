//! Targets (115).

use std::cell::Cell;

use smallvec::SmallVec;

use super::announcing::{Fixed, Pitch};
use crate::card::Has;
use crate::interface::{Answer, Ask, Entity, EventKind, Reason, TargetGroup};
use crate::language::{AbilityKind, CostPart, Filter, On, Quantity, Target, Value};
use crate::limits::{self, Limit};
use crate::query::{Reads, Scope};
use crate::rules::asking::{WRONG_KIND, entities};
use crate::rules::{Flow, Fuel, Io, Search, Why, need};
use crate::state::{Context, Events, Game, Happening, Pick, Picks, StackItem, Thing, Things, one};
use crate::vocabulary::Keyword;

/// The fewest and most targets of a group, and its options.
type Group = ((u32, u32), Things);

const NO_TARGET: Why = Why(Reason::Target, "it has no legal target");

impl Scope<'_> {
    /// Whether a spell or ability can target this.
    pub(crate) fn can_target(&self, by: Thing, filter: &Filter, thing: Thing) -> bool {
        self.matches(filter, thing) && self.is_open_to(by, thing)
    }

    pub(super) fn has_target(&self, by: Thing, filter: &Filter) -> bool {
        let takes_a_player = matches!(filter, Filter::Or(all) if all.iter().any(|it| matches!(it, Filter::Player)));
        (takes_a_player && self.game.index.in_force.is_empty()) || self.any(filter, |it| self.is_open_to(by, it))
    }

    /// 115.5, 702.11b, 702.16b, 702.18a.
    fn is_open_to(&self, by: Thing, thing: Thing) -> bool {
        let game = self.game;
        let is_opposing = game.controller_of(thing) != Some(self.you);
        let bars = |keyword| keyword == Keyword::Shroud || (keyword == Keyword::Hexproof && is_opposing);
        let is_veiled = thing.object().is_some_and(|what| {
            game[what.id].on_battlefield()
                && [Keyword::Shroud, Keyword::Hexproof].into_iter().any(|k| game.chars(what.id).has(k) && bars(k))
        });
        let is_shielded = || {
            game.may_be_shielded(thing)
                && self.shields(thing, |ability, scope| {
                    let is_source = |from| self.this.is_some_and(|source| scope.matches(from, source.into()));
                    match &ability.kind {
                        AbilityKind::Protection(from) => is_source(from),
                        AbilityKind::HexproofFrom(from) => is_opposing && is_source(from),
                        _ => ability.keyword.is_some_and(bars),
                    }
                })
        };
        let is_forbidden =
            || game.index.forbids != 0 && self.forbids(&Happening::new(On::Targeted, self.you, thing).with(by));
        thing != by && !is_veiled && !is_shielded() && !is_forbidden()
    }

    fn target_bounds(&self, spec: &Target) -> (u32, u32) {
        let (min, max) = self.bounds(&spec.count);
        spec.divide
            .as_ref()
            .map(|amount| self.amount(amount))
            .map_or((min, max), |total| (min.min(total), max.min(total)))
    }

    /// Whether one more target can join a group.
    fn goes_with(&self, spec: &Target, chosen: &[Thing], next: Thing) -> bool {
        let player = |thing| self.game.controller_of(thing);
        let is_within = spec.most_in_all.as_ref().is_none_or(|(stat, most)| {
            chosen.iter().chain([&next]).map(|&it| self.stat(*stat, it)).fold(0, i32::saturating_add)
                <= self.value(most)
        });
        is_within
            && !chosen.contains(&next)
            && spec.same_player.is_none_or(|same| chosen.iter().all(|&other| (player(other) == player(next)) == same))
    }
}

impl Pitch<'_> {
    fn specs(&self, mode: u8) -> &'static [Target] {
        self.mode(mode).map_or(&[], |mode| &mode.targets)
    }

    /// Reads the game with the groups of one mode bound.
    fn bound<R>(&self, x: u32, groups: &[Things], read: impl FnOnce(&Scope<'_>) -> R) -> R {
        self.imagining(x, &[], |scope| read(&Scope { targets: groups, ..*scope }))
    }

    /// Fills in each legal set of the fewest targets until `visit` returns true, and leaves that one in `picks`.
    pub(super) fn any_targets(
        &self,
        x: u32,
        picks: &mut [Pick],
        visit: &mut dyn FnMut(&[Pick]) -> Result<bool, Limit>,
    ) -> Search {
        let (fuel, mut result) = (Fuel::new(limits::TARGETS), Ok(false));
        self.fill(x, picks, 0, &mut |picks| {
            result = fuel.burn().and_then(|()| visit(picks));
            result != Ok(false)
        });
        result.map(|is_found| is_found.then_some(())).into()
    }

    fn fill(&self, x: u32, picks: &mut [Pick], place: usize, visit: &mut dyn FnMut(&[Pick]) -> bool) -> bool {
        let Some(pick) = picks.get(place) else { return visit(picks) };
        let Some(spec) = self.specs(pick.mode).get(pick.targets.len()) else {
            return self.fill(x, picks, place + 1, visit);
        };
        let earlier = pick.targets.clone();
        self.bound(x, &earlier, |scope| {
            let needed = scope.target_bounds(spec).0 as usize;
            picks[place].targets.push(Things::new());
            let found = match needed {
                0 => self.fill(x, picks, place, visit),
                1 => scope.any(&spec.filter, |target| {
                    scope.is_open_to(self.id, target) && {
                        picks[place].targets[earlier.len()] = Things::from_elem(target, 1);
                        self.fill(x, picks, place, visit)
                    }
                }),
                _ => any_subset(
                    &self.options(scope, spec),
                    needed,
                    &mut Things::new(),
                    &|chosen, next| scope.goes_with(spec, chosen, next),
                    &mut |chosen| {
                        picks[place].targets[earlier.len()] = chosen.into();
                        self.fill(x, picks, place, visit)
                    },
                ),
            };
            if !found {
                picks[place].targets.pop();
            }
            found
        })
    }

    fn options(&self, scope: &Scope<'_>, spec: &Target) -> Things {
        let mut options = scope.all(&spec.filter);
        options.retain(|target| scope.is_open_to(self.id, *target));
        options
    }

    /// What each group of a mode could target, and whether any depends on an earlier one.
    fn groups(&self, x: u32, pick: &Pick) -> (Vec<Group>, bool) {
        let reads = Cell::new(Reads::empty());
        let mut groups: Vec<Group> = Vec::new();
        for (place, spec) in self.specs(pick.mode).iter().enumerate() {
            let mut earlier: SmallVec<[Things; 1]> = pick.targets[..place].into();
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
                earlier[before] = pick.targets[before].clone();
            }
            groups.push(group);
        }
        (groups, reads.get().contains(Reads::TARGETS))
    }

    /// Reads an answer. A target that is among `kept` may stay even if it is no longer legal (115.7d).
    fn judge_targets(&self, x: u32, modes: &[u8], named: &[Vec<Entity>], kept: Option<&[Pick]>) -> Result<Picks, Why> {
        let mut named = named.iter();
        let mut picks: Picks = modes.iter().map(|&mode| Pick::new(mode)).collect();
        for (place, pick) in picks.iter_mut().enumerate() {
            for (group, spec) in self.specs(pick.mode).iter().enumerate() {
                let entities = named.next().map_or(&[][..], Vec::as_slice);
                let old = kept.map(|kept| &kept[place].targets[group]);
                let chosen = self.bound(x, &pick.targets, |scope| {
                    let (min, max) =
                        old.map_or_else(|| scope.target_bounds(spec), |old| (old.len() as u32, old.len() as u32));
                    need(
                        (min..=max).contains(&(entities.len() as u32)),
                        Reason::Target,
                        "that is not the number of targets that it takes",
                    )?;
                    entities.iter().try_fold(Things::new(), |mut chosen, &entity| {
                        let unchanged = old.and_then(|old| old.iter().copied().find(|old| old.entity() == entity));
                        let is_legal = |&target: &Thing| {
                            scope.game.exists(target) && scope.can_target(self.id, &spec.filter, target)
                        };
                        let target = unchanged.or_else(|| scope.game.thing(entity).filter(is_legal));
                        let target = target.ok_or(Why(Reason::Target, "that is not a legal target"))?;
                        need(
                            scope.goes_with(spec, &chosen, target),
                            Reason::Target,
                            "those cannot be targeted together",
                        )?;
                        chosen.push(target);
                        Ok(chosen)
                    })
                })?;
                if spec.same_player == Some(false) {
                    pick.shares.extend(chosen.iter().map(|&it| (group as u8, it, self.scope.game.seat_number(it))));
                }
                pick.targets.push(chosen);
            }
        }
        need(named.next().is_none(), Reason::Target, "there are more groups of targets than it has").map(|()| picks)
    }

    /// Whether nothing could make the price depend on the targets.
    #[inline]
    pub(super) fn is_priced_as_it_stands(&self) -> bool {
        let is_fixed = |part: &&CostPart| matches!(part, CostPart::Tap | CostPart::Loyalty(_) | CostPart::Do(_));
        self.price.is_none_or(|(price, _)| {
            price.discount.is_none()
                && price.parts.iter().all(is_fixed)
                && !self.scope.game.index.bends_casting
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
        let &first = options.first().ok_or_else(|| NO_TARGET.halt(self.scope.you))?;
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(first),
            Answer::Targets(named) => {
                let found = options.iter().find(|it| matches!(&named[..], [group] if group[..] == [it.entity()]));
                // The general reading finds what is wrong with it.
                found
                    .copied()
                    .map_or_else(|| self.judge_targets(x, &[mode], named, None).map(|it| it[0].targets[0][0]), Ok)
            }
            _ => Err(WRONG_KIND),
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
            let mut picks = Picks::new();
            modes.iter().for_each(|&mode| picks.push(Pick::new(mode)));
            return Ok(picks);
        }
        if let ([mode], false) = (modes, is_doomed)
            && let [Target { filter, count: Quantity::Exactly(Value::N(1)), divide: None, most_in_all: None, .. }] =
                self.specs(*mode)
            && self.is_priced_as_it_stands()
        {
            return self.announce_one_target(io, *mode, x, filter);
        }
        let mut first: Picks = modes.iter().map(|&mode| Pick::new(mode)).collect();
        self.any_targets(x, &mut first, &mut |_| Ok(true)).or(NO_TARGET).map_err(|why| why.halt(self.scope.you))?;
        let is_priced = self.price.is_some() && self.is_priced_by_targets(x, &first);
        if is_priced {
            first =
                self.complete(Fixed { modes: Some(modes), x: Some(x) }).map_err(|why| why.halt(self.scope.you))?.picks;
        }
        let (mut groups, mut is_tangled) = (Vec::new(), false);
        for pick in &first {
            let (more, depends) = self.groups(x, pick);
            groups.extend(more);
            is_tangled |= depends;
        }
        let is_settled = |((min, max), options): &Group| min == max || options.len() as u32 <= *min;
        let is_forced = is_doomed
            || (groups.iter().all(is_settled)
                && match is_tangled {
                    true => {
                        Search::Impossible
                            == self.any_targets(
                                x,
                                &mut modes.iter().map(|&mode| Pick::new(mode)).collect::<Picks>(),
                                &mut |other| {
                                    Ok(!Pick::all_targets(other)
                                        .zip(Pick::all_targets(&first))
                                        .all(|(a, b)| game.alike(a, b)))
                                },
                            )
                    }
                    false => groups.iter().all(|((min, _), options)| {
                        *min == 0 || options.len() as u32 == *min || game.all_alike(options)
                    }),
                });
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(first.clone()),
            Answer::Targets(named) => {
                let picks = self.judge_targets(x, modes, named, None)?;
                if is_priced { self.affords_targets(x, &picks).map(|()| picks) } else { Ok(picks) }
            }
            _ => Err(WRONG_KIND.into()),
        };
        let group = |((min, max), options): &Group| TargetGroup {
            min: *min,
            max: (*max).min(options.len() as u32),
            options: entities(options),
        };
        game.ask(
            io,
            self.at(),
            (Ask::Targets(groups.iter().map(group).collect()), is_forced.then(|| say(&first))),
            judge,
            |picks| say(picks),
        )
    }
}

fn say(picks: &[Pick]) -> Answer {
    Answer::Targets(picks.iter().flat_map(|pick| &pick.targets).map(|group| entities(group)).collect())
}

/// Visits each subset of one size whose members go together, until `visit` returns true.
pub(super) fn any_subset(
    options: &[Thing],
    size: usize,
    chosen: &mut Things,
    goes_with: &dyn Fn(&[Thing], Thing) -> bool,
    visit: &mut dyn FnMut(&[Thing]) -> bool,
) -> bool {
    if chosen.len() == size {
        return visit(chosen);
    }
    (0..(options.len() + chosen.len() + 1).saturating_sub(size)).any(|place| {
        goes_with(chosen, options[place]) && {
            chosen.push(options[place]);
            let found = any_subset(&options[place + 1..], size, chosen, goes_with, visit);
            chosen.pop();
            found
        }
    })
}

impl Game {
    /// The seat of a target's controller, as [`Pick::shares`] keeps it.
    pub(crate) fn seat_number(&self, target: Thing) -> u32 {
        self.controller_of(target).map_or(u32::MAX, |player| player.0.into())
    }

    /// One event for each thing that has become a target, however many times it was chosen.
    pub(super) fn add_targetings(&self, id: Thing, already: &[Thing], events: &mut Events) {
        let (Some(item), first) = (self.stack_item(id), events.len()) else { return };
        for target in item.targets().filter(|target| !already.contains(target)) {
            if events[first..].iter().all(|event| event.subject != Some(target)) {
                events.push(Happening {
                    tag: item.tag,
                    ..Happening::new(On::Targeted, item.context.you, target).with(id)
                });
            }
        }
    }

    /// 700.13, for a spell or ability that is being put on the stack.
    #[inline]
    pub(super) fn crime_of(&self, id: Thing) -> Option<Happening> {
        let item = self.stack_item(id)?;
        let is_victim = |target: Thing| {
            let is_exposed = |it: crate::state::Ref| {
                matches!(self[it.id].zone, Some(crate::Zone::Battlefield | crate::Zone::Stack | crate::Zone::Graveyard))
            };
            self.controller_of(target) != Some(item.context.you) && target.object().is_none_or(is_exposed)
        };
        item.targets()
            .any(is_victim)
            .then(|| Happening::by(On::Performs(crate::language::KeywordAction::Crime), item.context.you))
    }

    pub(crate) fn report_targets(&mut self, io: Io, id: Thing, already: &[Thing]) -> Flow {
        let is_unchanged = self.stack_item(id).is_none_or(|item| item.targets().eq(already.iter().copied()));
        if is_unchanged {
            return Ok(());
        }
        self.report(None, |game| EventKind::Targeted {
            what: game.subject(id),
            targets: game.subjects(game.stack_item(id).into_iter().flat_map(StackItem::targets)),
        });
        let mut events = Events::new();
        self.add_targetings(id, already, &mut events);
        self.publish(io, &mut events)
    }

    /// 115.7d: the actor may change any of the targets of a spell or ability. 115.7a: one that must change its only
    /// target keeps it only if there is no other.
    pub(crate) fn retarget(&mut self, io: Io, cx: &Context, id: Thing, must_change: bool) -> Flow {
        let Some(item) = self.stack_item(id).filter(|item| item.targets().next().is_some()) else { return Ok(()) };
        let pitch = Pitch::new(self.scope(&item.context), id, item.body);
        let (old, x) = (&item.picks, pitch.scope.x);
        let modes: Vec<u8> = old.iter().map(|pick| pick.mode).collect();
        let options = old.iter().flat_map(|pick| pitch.groups(x, pick).0);
        let group = |((_, mut options), had): (Group, &Things)| {
            options.extend(
                had.iter()
                    .copied()
                    .filter(|old| !options.iter().any(|it| it.entity() == old.entity()))
                    .collect::<Things>(),
            );
            TargetGroup { min: had.len() as u32, max: had.len() as u32, options: entities(&options) }
        };
        let mut groups: Vec<_> = options.zip(old.iter().flat_map(|pick| &pick.targets)).map(group).collect();
        let had: Vec<Entity> = item.targets().map(Thing::entity).collect();
        let must_change =
            must_change && had.len() == 1 && groups.iter().any(|group| group.min == 1 && group.options.len() > 1);
        let mut first = say(old);
        if must_change {
            groups.iter_mut().for_each(|group| group.options.retain(|option| *option != had[0]));
            first = Answer::Targets(groups.iter().map(|group| group.options[..group.min as usize].to_vec()).collect());
        }
        let forced =
            groups.iter().all(|group| group.options.len() as u32 == group.min || group.min == 0).then(|| first.clone());
        let judge = |answer: &Answer| match if *answer == Answer::Auto { &first } else { answer } {
            Answer::Targets(named) if must_change && named.concat() == had => {
                Err(Why(Reason::Target, "the target has to change"))
            }
            same if *same == say(old) => Ok(old.clone()),
            Answer::Targets(named) => pitch.judge_targets(x, &modes, named, Some(old)),
            _ => Err(WRONG_KIND),
        };
        let at = crate::rules::asking::At(cx.actor, Some(id.entity()));
        let mut new = self.ask(io, at, (Ask::Targets(groups), forced), judge, |picks| say(picks))?;
        // 115.7f: the division stays as it was.
        for (pick, old) in new.iter_mut().zip(old) {
            let moved = |&(group, target, amount): &(u8, Thing, u32)| {
                let place = old.targets[usize::from(group)].iter().position(|&it| it == target)?;
                Some((group, pick.targets[usize::from(group)][place], amount))
            };
            pick.shares = old.shares.iter().filter_map(moved).collect();
        }
        let already: Vec<Thing> = item.targets().collect();
        self.stack_item_mut(id).into_iter().for_each(|item| item.picks = new.clone());
        if let Some(place) = self.progress.fresh_copies.iter().position(|&copy| copy == id) {
            self.progress.fresh_copies.remove(place);
            return self.report_targets(io, id, &[]);
        }
        self.report_targets(io, id, &already)
    }
}
