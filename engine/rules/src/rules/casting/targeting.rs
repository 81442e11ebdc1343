//! What can be a target (115), what stays a legal one (608.2b), and what it means to become one.

use crate::card::Has;
use crate::interface::{Barrier, EventKind};
use crate::language::{Ability, AbilityKind, Effect, Filter, KeywordAction, On, Relation, Rule, Select, Target, Whose};
use crate::query::{Scope, Tense};
use crate::rules::{Flow, Io};
use crate::state::{
    Context, Events, Flags, Game, Gather, Happening, PROPOSED_ABILITY, Pick, Ref, Seats, StackItem, Thing, Things,
};
use crate::vocabulary::{Keyword, Zone};

impl Scope<'_> {
    /// Whether a spell or ability can target this.
    pub(crate) fn can_target(&self, by: Thing, filter: &Filter, thing: Thing) -> bool {
        self.matches(filter, thing) && self.is_open_to(by, thing)
    }

    pub(super) fn has_target(&self, by: Thing, filter: &Filter) -> bool {
        let takes_a_player = matches!(filter, Filter::Or(all) if all.iter().any(|it| matches!(it, Filter::Player)));
        (takes_a_player && self.game.index.in_force.is_empty()) || self.any(filter, |it| self.is_open_to(by, it))
    }

    #[inline]
    pub(super) fn is_open_to(&self, by: Thing, thing: Thing) -> bool {
        let (game, index) = (self.game, &self.game.index);
        let is_bare = match thing {
            Thing::Object(what) => {
                let chars = game.chars(what.id);
                game.is_live(what)
                    && !(chars.has(Keyword::Shroud)
                        || chars.has(Keyword::Hexproof)
                        || chars.roles.has.contains(Has::PROTECTION))
            }
            _ => index.in_force.is_empty(),
        };
        // A rule about targeting is listed as one that has a say in everybody's spells.
        let is_unruled = index.on_spells.priced != Seats::EVERYBODY;
        if is_bare && is_unruled { thing != by } else { self.has_no_barrier(by, thing) }
    }

    #[inline(never)]
    fn has_no_barrier(&self, by: Thing, thing: Thing) -> bool {
        self.barrier(by, thing).is_none()
    }

    /// 115.5, 702.11b, 702.16b, 702.18a: what keeps it from being a target, and the source of that.
    #[inline(always)]
    pub(super) fn barrier(&self, by: Thing, thing: Thing) -> Option<(Barrier, Option<Ref>)> {
        let game = self.game;
        if thing == by {
            return Some((Barrier::Itself, None));
        }
        let sees_through = |(rule, scope): (&Rule, Scope<'_>)| match rule {
            Rule::IgnoresHexproof(what, who) => scope.matches(what, thing) && scope.player_matches(who, self.you),
            _ => false,
        };
        let is_opposing = game.controller_of(thing).is_none_or(|it| !game.same_team(it, self.you))
            && !(game.index.bends_casting && game.rules().any(sees_through));
        let of_keyword = |keyword| match keyword {
            Keyword::Shroud => Some(Barrier::Shroud),
            Keyword::Hexproof if is_opposing => Some(Barrier::Hexproof),
            _ => None,
        };
        let veil = thing.object().filter(|what| game[what.id].on_battlefield()).and_then(|what| {
            let had = [Keyword::Shroud, Keyword::Hexproof].into_iter().filter(|&it| game.chars(what.id).has(it));
            had.filter_map(of_keyword).next().map(|barrier| (barrier, None))
        });
        let shield = |ability: &Ability, scope: &Scope<'_>| {
            let is_source = |from: &Filter| self.this.is_some_and(|source| scope.matches(from, source.into()));
            let barrier = match &ability.kind {
                AbilityKind::Protection(from) => {
                    // 702.16n: the exception for the Aura that grants it only keeps that attached.
                    let is_exception =
                        |test: &Filter| matches!(test, Filter::Not(it) if **it == Filter::Is(Select::Granter));
                    let applies = match from.conjuncts() {
                        [qualities @ .., last] if is_exception(last) => qualities.iter().all(is_source),
                        _ => is_source(from),
                    };
                    applies.then_some(Barrier::Protection)
                }
                AbilityKind::HexproofFrom(from) => (is_opposing && is_source(from)).then_some(Barrier::HexproofFrom),
                _ => ability.keyword.and_then(of_keyword),
            };
            barrier.map(|barrier| (barrier, scope.granter()))
        };
        let targeting = || Happening::new(On::Targeted, self.you, thing).with(by);
        let ward_off = |(rule, scope): (&Rule, Scope<'_>)| {
            let Rule::Untargetable(what, sources) = rule else { return None };
            let scope = Scope { tense: Tense::Past, ..scope.beside(self) };
            (scope.matches(what, thing) && scope.matches(sources, self.this?.into()))
                .then_some((Barrier::Effect, scope.this))
        };
        let veil = veil.or_else(|| game.index.bends_casting.then(|| game.rules().find_map(ward_off))?);
        veil.or_else(|| game.may_be_shielded(thing).then(|| self.find_shield(thing, shield))?).or_else(|| {
            (game.index.forbids & On::Targeted.kinds() != 0)
                .then(|| self.ban_on(&targeting()))?
                .map(|ban| (Barrier::Effect, ban.this))
        })
    }

    pub(super) fn target_bounds(&self, spec: &Target) -> (u32, u32) {
        if spec.whose == Some(Whose::EveryPlayer) {
            let options = self.all(&spec.filter).into_iter().filter(|&it| self.is_open_to(PROPOSED_ABILITY, it));
            let players =
                options.filter_map(|it| self.game.controller_of(it)).fold(0u32, |all, it| all | 1 << it.0).count_ones();
            return (players, players);
        }
        let (min, max) = self.bounds(&spec.count);
        spec.divide
            .as_ref()
            .map(|amount| self.amount(amount))
            .map_or((min, max), |total| (min.min(total), max.min(total)))
    }

    /// Whether a target can be in a group with these others, as far as their controllers and their likeness go.
    pub(super) fn goes_with(&self, spec: &Target, others: &[Thing], target: Thing) -> bool {
        let shares_player = |other: &Thing| self.game.controller_of(*other) == self.game.controller_of(target);
        let is_unlike = |aspect| others.iter().all(|&other| self.distinct(aspect, &[other, target]) == 2);
        spec.distinct.is_none_or(is_unlike)
            && match spec.whose {
                None | Some(Whose::Chooser) => true,
                Some(Whose::OnePlayer) => others.iter().all(shares_player),
                Some(Whose::DifferentPlayers | Whose::EachPlayer | Whose::EveryPlayer) => {
                    !others.iter().any(shares_player)
                }
            }
    }

    /// Whether a whole group stays within its total. A part of it need not, since a power can be negative.
    pub(super) fn is_within_total(&self, spec: &Target, group: &[Thing]) -> bool {
        spec.most_in_all.as_ref().is_none_or(|(stat, most)| {
            group.is_empty()
                || group.iter().map(|&it| self.stat(*stat, it)).fold(0, i32::saturating_add) <= self.value(most)
        })
    }

    /// 608.2b: takes what is no longer legal out of `groups`, which start as those that were chosen.
    pub(crate) fn drop_illegal_targets(&self, by: Thing, specs: &[Target], chosen: &Pick, groups: &mut [Things]) {
        let scope = Scope { targets: &chosen.targets, ..*self };
        let mut has_lost_an_object = false;
        for ((place, all), spec) in (0..).zip(&chosen.targets).zip(specs) {
            let is_in_company = |target: Thing| match spec.whose {
                None => true,
                Some(Whose::EachPlayer | Whose::EveryPlayer | Whose::Chooser) => self
                    .game
                    .controller_of(target)
                    .is_some_and(|player| chosen.chosen_for.contains(&(place, target, player))),
                // The others count even if they are illegal themselves, by their last known controllers.
                Some(Whose::OnePlayer | Whose::DifferentPlayers) => {
                    scope.goes_with(spec, &all.iter().copied().filter(|&it| it != target).collect::<Things>(), target)
                }
            };
            let is_described =
                |target| !has_lost_an_object || Scope { targets: groups, ..scope }.still_relates(&spec.filter, target);
            let is_legal = |&target: &Thing| {
                self.game.exists(target)
                    && scope.can_target(by, &spec.filter, target)
                    && is_in_company(target)
                    && is_described(target)
                    && scope.is_still_akin(place, specs)
            };
            let mut legal: Things = all.iter().copied().filter(is_legal).gather();
            if !scope.is_within_total(spec, &legal) {
                legal.clear();
            }
            has_lost_an_object |= all.iter().any(|it| it.object().is_some() && !legal.contains(it));
            groups[usize::from(place)] = legal;
        }
    }

    /// "Two targets that share a type" are two groups, and only the later says so. It holds for the earlier too.
    fn is_still_akin(&self, group: u8, specs: &[Target]) -> bool {
        let earlier = Filter::Is(Select::Target(group));
        let is_another = |test: &Filter| matches!(test, Filter::Not(other) if **other == earlier);
        let is_kinship = |test: &&Filter| {
            matches!(test, Filter::Related(Relation::SharesCardType | Relation::SharesCreatureType, with)
                if **with == earlier)
        };
        specs.iter().zip(self.targets).skip(usize::from(group) + 1).all(|(spec, others)| {
            let mut tests = spec.filter.conjuncts().iter().filter(is_kinship);
            !spec.filter.conjuncts().iter().any(is_another)
                || tests.all(|test| others.iter().all(|&other| self.matches(test, other)))
        })
    }

    /// Tests the ties to an earlier target, such as being attached to it, of which an illegal one tells nothing (608.2b).
    /// By the rulings it can still be told apart from another target or compared with it, and says whose it is.
    fn still_relates(&self, filter: &Filter, target: Thing) -> bool {
        match filter {
            Filter::And(all) => all.iter().all(|part| self.still_relates(part, target)),
            Filter::Related(
                Relation::AttachedTo | Relation::Bears | Relation::Attacks | Relation::Blocks | Relation::BlockedBy,
                _,
            ) => self.matches(filter, target),
            _ => true,
        }
    }
}

impl Context {
    /// 400.7: notes the targets that an instruction has moved under another description. `known` is how many zone
    /// changes there were before it.
    #[inline]
    pub(crate) fn note_strays(&mut self, instruction: &Effect, known: usize) {
        if self.moved.len() <= known || self.pick.targets.is_empty() {
            return;
        }
        let moves = |test: &dyn Fn(&Select) -> bool| {
            instruction.contains(&|effect| match effect {
                Effect::Move(what, ..)
                | Effect::Destroy(what, ..)
                | Effect::Sacrifice(what)
                | Effect::Counter(what, ..) => test(what),
                _ => false,
            })
        };
        let has_strayed = |&(group, target): &(u8, Thing)| {
            self.moved[known..].iter().any(|&(old, _)| target == old.into())
                && moves(&|what| what.is_apart_from(group))
                && !moves(&|what| !what.is_apart_from(group))
        };
        let strays: Vec<_> = self.pick.grouped().filter(has_strayed).collect();
        self.pick.strays.extend(strays);
    }
}

impl Game {
    /// One event for each thing that has become a target, however many times it was chosen.
    pub(super) fn add_targetings(&self, id: Thing, already: &[Thing], events: &mut Events) {
        let (Some(item), first) = (self.stack_item(id), events.len()) else { return };
        if item.picks.iter().all(|pick| pick.targets.is_empty()) {
            return;
        }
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
            let is_exposed =
                |it: Ref| matches!(self[it.id].zone, Some(Zone::Battlefield | Zone::Stack | Zone::Graveyard));
            self.controller_of(target) != Some(item.context.you) && target.object().is_none_or(is_exposed)
        };
        item.targets().any(is_victim).then(|| Happening::by(On::Performs(KeywordAction::Crime), item.context.you))
    }

    pub(crate) fn report_targets(&mut self, io: Io, id: Thing, already: &[Thing]) -> Flow {
        let is_unchanged = self.stack_item(id).is_none_or(|item| item.targets().eq(already.iter().copied()));
        if is_unchanged {
            return Ok(());
        }
        self.report(None, |game| {
            // To name a target that has gone would tell which face-down card it has become.
            let is_masked = |it: Ref| !game.is_live(it) && game[it.id].is(Flags::FACE_DOWN);
            let targets = game.stack_item(id).into_iter().flat_map(StackItem::targets);
            let targets = game.subjects(targets.filter(|target| !target.object().is_some_and(is_masked)));
            EventKind::Targeted { what: game.subject(id), targets }
        });
        self.gloss(|game| game.stack_item(id).map(|item| game.gloss_of(item)).unwrap_or_default());
        let mut events = Events::new();
        self.add_targetings(id, already, &mut events);
        self.publish(io, &mut events)
    }
}
