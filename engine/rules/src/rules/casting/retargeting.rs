//! Changing the targets of a spell or ability (115.7).

use super::announcing::Announcement;
use super::targets::need_targets;
use crate::interface::{Answer, Ask, Cause, Entity, TargetGroup};
use crate::language::{Filter, Select};
use crate::query::{Aiming, Scope};
use crate::rules::asking::{At, entities};
use crate::rules::{Flow, Io, Why, need};
use crate::state::{Audience, Context, Done, Game, Pick, Picks, Thing, Things};

/// What an effect lets a player do to the targets of a spell or ability.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Retargeting {
    /// 115.7a: it must become another legal target, if there is one.
    ChangeTheTarget,
    /// 115.7d: any of them may stay as they are.
    ChooseNewTargets,
}

impl Announcement<'_> {
    fn is_lost(&self, target: Thing) -> bool {
        target.object().is_some_and(|object| self.scope.game.has_gone_out_of_sight(object))
    }

    /// The targets that a question or answer names. For players, one that has gone out of sight is kept by naming fewer.
    fn nameable(&self, targets: &[Thing]) -> Vec<Entity> {
        let is_nameable = |target: &&Thing| self.scope.game.audience == Audience::Judge || !self.is_lost(**target);
        targets.iter().filter(is_nameable).map(|target| target.entity()).collect()
    }

    fn say(&self, picks: &[Pick]) -> Answer {
        Answer::Targets(picks.iter().flat_map(|pick| &pick.targets).map(|group| self.nameable(group)).collect())
    }

    /// Each group with what could be its targets, and with those that it has.
    fn groups_to_change(&self, old: &[Pick]) -> Vec<TargetGroup> {
        let options = old.iter().flat_map(|pick| self.groups(self.scope.x, pick).0);
        let group = |((_, options), had): ((_, Things), &Things)| {
            let mut options = entities(&options);
            let illegal: Vec<_> = self.nameable(had).into_iter().filter(|old| !options.contains(old)).collect();
            options.extend(illegal);
            TargetGroup { min: self.nameable(had).len() as u32, max: had.len().min(options.len()) as u32, options }
        };
        options.zip(old.iter().flat_map(|pick| &pick.targets)).map(group).collect()
    }

    fn judge_new_targets(&self, old: &[Pick], named: &[Vec<Entity>]) -> Result<Picks, Why> {
        let (mut named, mut picks) = (named.iter(), Picks::new());
        for old in old {
            let new = self.read_new_targets(old, &mut named)?;
            self.check_change(old, &new)?;
            picks.push(new);
        }
        named.next().map_or(Ok(picks), |_| Err(Cause::TooManyGroupsOfTargets.into()))
    }

    /// Reads the groups of one mode. A card that has changed zones stands for its new object if that can be a target,
    /// and otherwise for the target that it was.
    fn read_new_targets(&self, old: &Pick, named: &mut std::slice::Iter<'_, Vec<Entity>>) -> Result<Pick, Why> {
        let mut new = Pick::new(old.mode);
        for (spec, had) in self.specs(old.mode).iter().zip(&old.targets) {
            let entities = named.next().map_or(&[][..], Vec::as_slice);
            let least = had.iter().filter(|&&old| !self.is_lost(old)).count();
            need_targets((least as u32, had.len() as u32), entities.len())?;
            let (scope, mut group) = (Scope { targets: &new.targets, ..self.scope }, Things::new());
            let mut entities = entities.iter();
            for &old in had {
                let is_kept = self.is_lost(old) && group.len() + entities.len() < had.len();
                let Some(&entity) = (if is_kept { None } else { entities.next() }) else {
                    group.push(old);
                    continue;
                };
                let unchanged = || had.iter().copied().find(|&old| self.nameable(&[old]) == [entity]);
                let target = self.legal_target(&scope, spec, entity).or_else(unchanged);
                let target = target.ok_or_else(|| self.explain_target(&scope, spec, entity))?;
                need(!group.contains(&target), Why::from(Cause::TargetedTwice).with(entity))?;
                group.push(target);
            }
            new.targets.push(group);
        }
        // 115.7f: the division stays as it was, and so does the player that each target is for.
        let now = |group: u8, target: Thing| {
            let place = old.targets[usize::from(group)].iter().position(|&it| it == target)?;
            Some(new.targets[usize::from(group)][place])
        };
        let shares = old.shares.iter().filter_map(|&(group, it, amount)| Some((group, now(group, it)?, amount)));
        let players = old.chosen_for.iter().filter_map(|&(group, it, player)| Some((group, now(group, it)?, player)));
        (new.shares, new.chosen_for) = (shares.collect(), players.collect());
        Ok(new)
    }

    /// 115.7d, 115.7e: in the final set, only a target that is unchanged and was illegal already may be illegal.
    fn check_change(&self, old: &Pick, new: &Pick) -> Result<(), Why> {
        let legal_in = |pick: &Pick| {
            let mut groups = pick.targets.clone();
            self.scope.drop_illegal_targets(self.id, self.specs(pick.mode), pick, &mut groups);
            groups
        };
        let (before, after) = (legal_in(old), legal_in(new));
        let is_allowed = |(group, target): (u8, Thing)| {
            let is_among = |groups: &[Things]| groups[usize::from(group)].contains(&target);
            let share_in = |pick: &Pick| pick.shares.iter().copied().find(|&(of, it, _)| (of, it) == (group, target));
            is_among(&after) || (is_among(&old.targets) && share_in(old) == share_in(new) && !is_among(&before))
        };
        let clash = new.grouped().find(|&it| !is_allowed(it));
        clash.map_or(Ok(()), |(_, target)| Err(Why::from(Cause::NewTargetsClash).with(target.entity())))
    }

    /// Each legal set of targets in which just one has become this.
    fn ways_to_aim_at(&self, old: &[Pick], new: Thing) -> Vec<Picks> {
        let groups: Vec<_> = old.iter().flat_map(|pick| &pick.targets).map(|group| entities(group)).collect();
        let places = groups.iter().enumerate().flat_map(|(group, had)| (0..had.len()).map(move |place| (group, place)));
        let with_it = |(group, place): (usize, usize)| {
            let mut named = groups.clone();
            named[group][place] = new.entity();
            self.judge_new_targets(old, &named).ok().filter(|picks| **picks != *old)
        };
        places.filter_map(with_it).collect()
    }

    /// 115.7a: the groups of a spell or ability with one target, with only what that can be changed to, if anything.
    fn groups_without_the_target(&self, old: &[Pick], groups: &[TargetGroup]) -> Option<Vec<TargetGroup>> {
        let is_another = |option: &Entity| {
            let named: Vec<_> = groups.iter().map(|group| vec![*option; group.max as usize]).collect();
            self.judge_new_targets(old, &named).is_ok_and(|new| *new != *old)
        };
        let mut groups = groups.to_vec();
        let group = groups.iter_mut().find(|group| group.max == 1)?;
        group.options.retain(is_another);
        group.min = 1;
        (!group.options.is_empty()).then_some(groups)
    }
}

impl Game {
    /// Has the actor change the targets of a spell or ability.
    pub(crate) fn retarget(&mut self, io: Io, cx: &Context, id: Thing, how: Retargeting) -> Flow {
        let Some(item) = self.stack_item(id).filter(|item| item.targets().next().is_some()) else { return Ok(()) };
        // The targets must be legal for whoever controls it now.
        let you = self.controller_of(id).unwrap_or(item.context.you);
        let announcement =
            Announcement::new(Scope { you, actor: you, ..self.scope(&item.context) }, id, self.body_of(item));
        let (old, already) = (&item.picks, Vec::from_iter(item.targets()));
        let groups = announcement.groups_to_change(old);
        let others = (how == Retargeting::ChangeTheTarget && already.len() == 1)
            .then(|| announcement.groups_without_the_target(old, &groups))
            .flatten();
        let must_change = others.is_some();
        let first = others.as_ref().map_or_else(
            || announcement.say(old),
            |groups| Answer::Targets(groups.iter().map(|group| group.options[..group.min as usize].to_vec()).collect()),
        );
        let groups = others.unwrap_or(groups);
        let forced =
            groups.iter().all(|group| group.options.len() as u32 == group.min || group.max == 0).then(|| first.clone());
        let judge = |answer: &Answer| {
            let answer = if *answer == Answer::Auto { &first } else { answer };
            let Answer::Targets(named) = answer else { return Err(Cause::WrongKindOfAnswer.into()) };
            // Leaving all of them as they are is always possible.
            let new = announcement
                .judge_new_targets(old, named)
                .or_else(|why| (*answer == announcement.say(old)).then(|| old.clone()).ok_or(why))?;
            need(!must_change || new != *old, Cause::TargetMustChange).map(|()| new)
        };
        let at = At(cx.actor, Some(id.entity()));
        let new = self.ask(io, at, (Ask::Targets(groups), forced), judge, |picks| announcement.say(picks))?;
        if let Some(item) = self.stack_item_mut(id) {
            item.picks = new;
        }
        if let Some(place) = self.progress.fresh_copies.iter().position(|&copy| copy == id) {
            self.progress.fresh_copies.remove(place);
            return self.report_targets(io, id, &[]);
        }
        self.report_targets(io, id, &already)
    }

    /// Has the actor change one target of each spell or ability to a given thing, where that is legal (115.7b).
    pub(crate) fn change_target_to(&mut self, io: Io, cx: &Context, what: &Select, new: &Select) -> Flow<Done> {
        let (scope, mut changed) = (self.scope(cx), Things::new());
        let (items, Some(&new)) = (scope.current(what), scope.current(new).first()) else { return Ok(Done::default()) };
        for id in items {
            let ways = self.reconsider(id, |it, old| Some(it.ways_to_aim_at(old, new))).unwrap_or_default();
            changed.extend(self.choose_among(io, cx, id, &ways)?.then_some(id));
        }
        Ok(Done::things(changed))
    }

    /// 115.7a: has the actor change all the targets of each spell or ability to one other thing.
    pub(crate) fn aim_at(&mut self, io: Io, cx: &Context, what: &Select, new: &Filter) -> Flow<Done> {
        let mut changed = Things::new();
        for id in self.scope(cx).current(what) {
            let Some(item) = self.stack_item(id) else { continue };
            let ways = self.scope(cx).all(new).into_iter().filter_map(|new| self.picks_aimed_at(id, new));
            let ways: Vec<_> = ways.filter(|picks| *picks != item.picks).collect();
            changed.extend(self.choose_among(io, cx, id, &ways)?.then_some(id));
        }
        Ok(Done::things(changed))
    }

    /// The choices of a spell or ability with this as every target, if that is legal.
    pub(crate) fn picks_aimed_at(&self, id: Thing, new: Thing) -> Option<Picks> {
        self.reconsider(id, |announcement, old| {
            let groups = old.iter().flat_map(|pick| &pick.targets);
            let named: Vec<_> = groups.map(|had| vec![new.entity(); had.len()]).collect();
            let picks = announcement.judge_new_targets(old, &named).ok()?;
            let is_aimed = Pick::all_targets(&picks).next() == Some(new);
            is_aimed.then_some(picks)
        })
    }

    /// Looks at the choices of a spell or ability, which may have left the stack.
    fn reconsider<T>(&self, id: Thing, look: impl FnOnce(&Announcement<'_>, &[Pick]) -> Option<T>) -> Option<T> {
        let item = self.scope_of(None, self.turn.active).last_on_stack(id)?;
        let you = self.controller_of(id).unwrap_or(item.context.you);
        look(
            &Announcement::new(Scope { you, actor: you, ..self.scope(&item.context) }, id, self.body_of(item)),
            &item.picks,
        )
    }

    /// Has the actor give a spell or ability one of these sets of targets, and says whether there was any.
    fn choose_among(&mut self, io: Io, cx: &Context, id: Thing, ways: &[Picks]) -> Flow<bool> {
        let Some(first) = ways.first() else { return Ok(false) };
        let ask = |announcement: &Announcement<'_>, old: &[Pick]| {
            let judge = |answer: &Answer| match answer {
                Answer::Auto => Ok(first.clone()),
                Answer::Targets(_) => {
                    ways.iter().find(|way| announcement.say(way) == *answer).cloned().ok_or(Cause::NewTargetsClash)
                }
                _ => Err(Cause::WrongKindOfAnswer),
            };
            let mut groups = announcement.groups_to_change(old);
            let is_taken =
                |option: &Entity| ways.iter().flat_map(|way| Pick::all_targets(way)).any(|it| it.entity() == *option);
            groups.iter_mut().for_each(|group| group.options.retain(is_taken));
            let question = (Ask::Targets(groups), (ways.len() == 1).then(|| announcement.say(first)));
            let picks = self.ask(io, At(cx.actor, Some(id.entity())), question, judge, |picks| announcement.say(picks));
            Some((picks, Vec::from_iter(Pick::all_targets(old))))
        };
        let Some((picks, already)) = self.reconsider(id, ask) else { return Ok(false) };
        let picks = picks?;
        self.stack_item_mut(id).into_iter().for_each(|item| item.picks.clone_from(&picks));
        self.report_targets(io, id, &already).map(|()| true)
    }
}

impl Aiming for Game {
    fn could_target(&self, id: Thing, new: Thing) -> bool {
        self.picks_aimed_at(id, new).is_some()
    }
}
