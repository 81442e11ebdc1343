//! Matching events against patterns, and finding the rules that are in force.

use super::{Ghost, Scope, Tense};
use crate::card::{Characteristics, Has};
use crate::interface::PlayerId;
use crate::language::{Ability, AbilityKind, Condition, Continuous, Filter, Node, On, Pattern, Rule, Stat};
use crate::state::{Game, Happening, Ref, Thing};
use crate::vocabulary::{Counter, Zones};

impl Characteristics {
    /// The static abilities by which it forbids a kind of event for itself, each with its condition.
    pub fn own_bans(&self, on: On) -> impl Iterator<Item = (&'static Condition, &'static Pattern)> {
        self.abilities().filter_map(move |held| {
            let AbilityKind::Static(fixed) = &held.ability.kind else { return None };
            let Continuous::Rule(Rule::Forbid(ban)) = &fixed.effect else { return None };
            (ban.on.kinds() & on.kinds() != 0 && ban.is_about_this()).then_some((&fixed.condition, ban))
        })
    }
}

impl<'a> Scope<'a> {
    /// Whether an event fits, with the event bound while its filters are read.
    #[inline]
    pub fn sees(&self, pattern: &Pattern, event: &Happening) -> bool {
        self.kind_fits(pattern.on, event) && self.parties_fit(pattern, event, Some(event))
    }

    pub(super) fn kind_fits(&self, wanted: On, event: &Happening) -> bool {
        let within = |zones: Zones, zone: Zones| zones.is_empty() || zones.intersects(zone);
        match (wanted, event.on) {
            (On::Moves { from, to }, On::Moves { from: left, to: reached }) => {
                within(from, left) && within(to, reached) && !(event.only_arrives && wanted.looks_back())
            }
            (On::PutsOntoBattlefield, On::Moves { to, .. }) => to == Zones::BATTLEFIELD,
            (On::Damage { combat: None }, On::Damage { .. })
            | (On::Prevented { combat: None }, On::Prevented { .. })
            | (On::ExcessDamage { combat: None }, On::ExcessDamage { .. })
            | (On::BeginsTurn, On::BeginsExtraTurn)
            | (On::CountersPut(None), On::CountersPut(_))
            | (On::CountersRemoved(None), On::CountersRemoved(_)) => true,
            (On::AddsMana, On::TappedForMana(_)) => true,
            (On::TappedForMana(kind), On::TappedForMana(_)) => kind.is_none_or(|kind| event.mana.contains(kind)),
            (On::Chapter(chapter), On::CountersPut(Some(Counter::LORE))) => event.subject.is_some_and(|saga| {
                let now = self.stat(Stat::Counters(Some(Counter::LORE)), saga);
                now >= chapter.into() && now.saturating_sub(event.amount) < chapter.into()
            }),
            (wanted, on) => wanted == on,
        }
    }

    #[inline(always)]
    pub(super) fn parties_fit(&self, pattern: &Pattern, event: &Happening, bound: Option<&Happening>) -> bool {
        if self.game.has_teams() && (event.on.is_part_of_turn() || event.on == On::LosesGame) {
            return self.fits_a_teammate(pattern, event, bound);
        }
        self.parties_fit_as_given(pattern, event, bound)
    }

    /// 805.4, 810.8a: a team's step or loss is that of each of its players.
    #[cold]
    fn fits_a_teammate(&self, pattern: &Pattern, event: &Happening, bound: Option<&Happening>) -> bool {
        let is_bound = bound.is_some_and(|bound| std::ptr::eq(bound, event));
        self.game
            .for_each_teammate(event)
            .any(|theirs| self.parties_fit_as_given(pattern, &theirs, if is_bound { Some(&theirs) } else { bound }))
    }

    /// Like [`Scope::sees`], but a team's step counts only as that of the player whom the event names.
    pub fn sees_as_given(&self, pattern: &Pattern, event: &Happening) -> bool {
        self.kind_fits(pattern.on, event) && self.parties_fit_as_given(pattern, event, Some(event))
    }

    fn parties_fit_as_given(&self, pattern: &Pattern, event: &Happening, bound: Option<&Happening>) -> bool {
        let mut event = *event;
        // A zone change that does not look back is about the object that arrives.
        let arrival = event.arrived.filter(|_| matches!(event.on, On::Moves { .. }) && !pattern.on.looks_back());
        if let Some(arrived) = arrival {
            (event.subject, event.player) = (Some(arrived.into()), Some(self.facts(arrived).object.controller));
            if matches!(pattern.on, On::PutsOntoBattlefield) {
                event.player = event.mover;
            }
        }
        let bound = if arrival.is_some() && bound.is_some_and(|b| b.arrived == arrival) { Some(&event) } else { bound };
        let scope = Scope { event: bound, tense: Tense::Past, ..*self };
        // To the card itself, both what it was and what it has become are "this".
        let is_own = event.arrived.is_some() && event.arrived == self.this && !matches!(event.on, On::Moves { .. });
        let as_it_left =
            Scope { this: if is_own { event.subject.and_then(Thing::object) } else { self.this }, ..scope };
        let fits = |filter: &Filter, party: Option<Thing>| {
            matches!(filter, Filter::Any) || party.is_some_and(|party| scope.matches(filter, party))
        };
        // A discarded, milled or drawn card may be spoken of as it left or as it arrived.
        let is_either = matches!(event.on, On::Discards | On::Mills | On::Draws | On::PlaysLand);
        let all_fit = fits(&pattern.player, event.player.map(Thing::from))
            && (matches!(pattern.subject, Filter::Any)
                || event.subject.is_some_and(|subject| as_it_left.matches(&pattern.subject, subject))
                || (is_either && fits(&pattern.subject, event.arrived.map(Thing::from))))
            && fits(&pattern.other, event.other)
            && Scope { event: Some(&event), tense: self.tense, ..scope }.holds(&pattern.only);
        self.game.track_test(Node::Pattern(pattern), all_fit)
    }

    /// The rule changes in force, each with its own scope, and then the spell's own rules about being cast.
    pub fn rules(&self) -> impl Iterator<Item = (&'static Rule, Scope<'a>)> + use<'a> {
        self.rules_where(|_| true)
    }

    /// Those of them that pass a test.
    #[inline]
    pub fn rules_where<T>(&self, test: T) -> impl Iterator<Item = (&'static Rule, Scope<'a>)> + use<'a, T>
    where
        T: Fn(&Rule) -> bool + Copy,
    {
        let outer = *self;
        let spell = self.ghost.filter(|ghost| ghost.casting.is_some() && self.has_own_rules());
        let own = spell.into_iter().flat_map(move |ghost: &Ghost<'_>| {
            ghost.chars.abilities().filter_map(move |held| {
                let AbilityKind::Static(fixed) = &held.ability.kind else { return None };
                let Continuous::Rule(rule) = &fixed.effect else { return None };
                let scope = Scope { this: Some(ghost.what), grant: held.grant, ..outer };
                (test(rule) && fixed.is_own() && scope.holds(&fixed.condition)).then_some((rule, scope))
            })
        });
        let in_force = self.game.index.in_force.iter().filter_map(move |in_force| match in_force.effect {
            Continuous::Rule(rule) if test(rule) => Some((rule, outer.game.scope_in_force(in_force).beside(&outer))),
            _ => None,
        });
        in_force.chain(own)
    }

    /// Whether some rule could change what "you" pay to cast a spell or activate an ability, or forbid the casting.
    #[inline]
    pub fn has_rules_on(&self, event: &Happening) -> bool {
        let bending =
            if matches!(event.on, On::Casts) { &self.game.index.on_spells } else { &self.game.index.on_abilities };
        bending.priced.has(self.you) || self.has_own_rules()
    }

    /// Whether [`Scope::rules`] could give anything.
    #[inline]
    pub fn has_rules(&self) -> bool {
        !self.game.index.in_force.is_empty() || self.has_own_rules()
    }

    #[inline]
    fn has_own_rules(&self) -> bool {
        self.ghost.is_some_and(|ghost| self.game.possible_roles(ghost.chars).has.contains(Has::OWN_RULE))
    }

    /// 101.2: whether some effect says that it can't happen.
    pub fn forbids(&self, event: &Happening) -> bool {
        self.has_rules() && self.ban_on(event).is_some()
    }

    /// Whether an object that is not on the battlefield yet has an ability that would forbid this for itself (614.12).
    pub fn would_ban_itself(&self, what: Ref, event: &Happening) -> bool {
        let facts = self.facts(what);
        let scope = self.game.scope_of(Some(what), facts.object.controller).beside(self);
        facts.chars.own_bans(event.on).any(|(condition, ban)| scope.holds(condition) && scope.sees(ban, event))
    }

    /// The scope of the first effect that says so.
    #[inline]
    pub fn ban_on(&self, event: &Happening) -> Option<Scope<'a>> {
        if self.game.has_teams() && event.befalls_the_team() {
            return self.game.for_each_teammate(event).find_map(|theirs| self.ban_as_given(&theirs));
        }
        self.ban_as_given(event)
    }

    #[inline]
    fn ban_as_given(&self, event: &Happening) -> Option<Scope<'a>> {
        let kinds = event.on.kinds();
        if self.game.index.forbids & kinds == 0 && !self.has_own_rules() {
            return None;
        }
        let mut bans =
            self.rules_where(move |rule| matches!(rule, Rule::Forbid(pattern) if pattern.on.kinds() & kinds != 0));
        let ban = bans.find(|(rule, scope)| matches!(rule, Rule::Forbid(pattern) if scope.sees(pattern, event)));
        ban.map(|(_, scope)| scope)
    }

    /// 702.16: whether a permanent or player has protection from a source.
    #[inline]
    pub fn protects(&self, thing: Thing, source: Ref) -> bool {
        let is_it = |ability: &Ability, scope: &Scope<'_>| {
            matches!(&ability.kind, AbilityKind::Protection(from) if scope.matches(from, source.into())).then_some(())
        };
        self.game.may_be_shielded(thing) && self.find_shield(thing, is_it).is_some()
    }

    /// The object that has granted the ability whose scope this is, or else the one that has it.
    pub fn granter(&self) -> Option<Ref> {
        self.grant.and_then(|grant| grant.by).or(self.this)
    }

    /// The first that `test` makes of the abilities that guard a permanent or player.
    #[inline]
    pub fn find_shield<T>(&self, thing: Thing, test: impl Fn(&Ability, &Scope<'_>) -> Option<T>) -> Option<T> {
        let game = self.game;
        let test = |ability, scope: Scope<'_>| test(ability, &Scope { tense: Tense::Past, ghost: self.ghost, ..scope });
        match thing {
            Thing::Object(object) => {
                let facts = game.facts(object);
                let may_have =
                    game.possible_roles(facts.chars).has.contains(Has::PROTECTION) && facts.object.on_battlefield();
                may_have.then(|| {
                    facts
                        .chars
                        .abilities()
                        .find_map(|held| test(held.ability, game.scope_held(object, held).as_granted(held)))
                })?
            }
            Thing::Player(player) => game.rules().find_map(|(rule, scope)| match rule {
                Rule::PlayerHas(who, ability) if scope.player_matches(who, player) => test(ability, scope),
                _ => None,
            }),
            Thing::Ability(_) => None,
        }
    }
}

impl Game {
    /// Whether [`Scope::find_shield`] could find anything.
    #[inline]
    pub(crate) fn may_be_shielded(&self, thing: Thing) -> bool {
        match thing {
            Thing::Player(_) => !self.index.in_force.is_empty(),
            _ => self.index.ever_has.contains(Has::PROTECTION),
        }
    }

    pub(crate) fn rules(&self) -> impl Iterator<Item = (&'static Rule, Scope<'_>)> {
        self.index.in_force.iter().filter_map(|in_force| match in_force.effect {
            Continuous::Rule(rule) => Some((rule, self.scope_in_force(in_force))),
            _ => None,
        })
    }

    #[inline]
    pub(crate) fn forbids(&self, event: &Happening) -> bool {
        self.index.forbids & event.on.kinds() != 0 && self.scope_of(None, PlayerId(0)).forbids(event)
    }

    /// Whether a rule that `pick` recognises is in force for a thing.
    #[inline]
    pub(crate) fn ruled(
        &self,
        thing: impl Into<Thing>,
        pick: impl Fn(&'static Rule) -> Option<&'static Filter>,
    ) -> bool {
        let thing = thing.into();
        !self.index.in_force.is_empty()
            && self.rules().any(|(rule, scope)| pick(rule).is_some_and(|filter| scope.matches(filter, thing)))
    }
}
