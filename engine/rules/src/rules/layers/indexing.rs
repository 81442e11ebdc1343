//! Listing the permanents, rules, replacements and triggers that there are now.

use std::cell::Cell;

use super::bending::seats_of;
use crate::card::{Characteristics, Has, Sorts, Watched, Watches};
use crate::interface::ObjectId;
use crate::language::{AbilityKind, Continuous, Filter, On, Pattern, Permission, Rule, Select, Spendable, Terms};
use crate::query::{Scope, Searchable};
use crate::state::{Expiry, Flags, Game, InForce, LastingEffect, Listed, News, Origin, Permissions, Reads};
use crate::vocabulary::{Keyword, Keywords, Zone};
use easy_ext::ext;

type Effects = smallvec::SmallVec<[InForce; 8]>;

impl Game {
    /// It returns the controllers of permanents with ascend, one bit each, and whether the rules in force have changed.
    pub(super) fn index_abilities(&mut self, reads: &Cell<Reads>) -> (u32, bool) {
        let (mut watchers, mut watched) = (std::mem::take(&mut self.index.watchers), Watched::default());
        let (mut has, mut ascending, mut effects) = (Has::empty(), 0, Effects::new());
        watchers.clear();
        let mut examine = |id: ObjectId, zone: Zone, chars: &Characteristics| {
            let roles = self.possible_roles(chars);
            if roles.watches.contains(zone) {
                watchers.push(id);
                watched.add(roles.triggers);
                has |= roles.has;
            }
            if chars.has(Keyword::Ascend) && self[id].on_battlefield() {
                ascending |= 1 << self[id].controller.0;
            }
            if roles.has.contains(Has::RULE) && roles.statics.contains(zone) {
                self.find_rules(id, zone, reads, &mut effects);
            }
        };
        self.listed(Sorts::INDEXED).for_each(|listed| examine(listed.id, Zone::Battlefield, self.chars(listed.id)));
        self.each_roamer(examine);
        for lasting in &self.lasting {
            if let LastingEffect::Other { effect, .. } = lasting.effect
                && !matches!(lasting.expiry, Expiry::Dormant(_))
            {
                let origin = Origin::Lasting(lasting.context.clone(), lasting.timestamp);
                effects.push(InForce { effect, source: lasting.context.this, you: lasting.context.you, origin });
            }
        }
        drop_ignored_landwalk(&mut effects);
        self.delayed.iter().for_each(|delayed| watched.add(delayed.trigger.watched()));

        let may_keep = !std::mem::take(&mut self.index.are_rules_spoilt) && self.takes_shortcuts();
        let index = &mut self.index;
        (index.watchers, index.watched, index.state_triggers) = (watchers, watched, has.contains(Has::STATE_TRIGGER));
        index.ever_watches.add(watched);
        let (mut permissions, mut others) = (index.permissions.in_force.iter(), index.in_force.iter());
        let is_known = |new: &InForce| {
            let is_permission = matches!(new.effect, Continuous::Rule(Rule::MayPlay(_)));
            let old = if is_permission { permissions.next() } else { others.next() };
            old.is_some_and(|old| (new.source, new.you, new.key()) == (old.source, old.you, old.key()))
        };
        let are_the_same = effects.iter().all(is_known) && permissions.next().or(others.next()).is_none();
        if !(are_the_same && may_keep) {
            self.put_in_force(&effects);
        }
        (ascending, !(are_the_same && may_keep))
    }

    #[inline(never)]
    fn put_in_force(&mut self, effects: &[InForce]) {
        self.progress.news = News::ALL;
        let index = &mut self.index;
        (index.forbids, index.replaces, index.bends_casting, index.controls_players) = (0, 0, false, false);
        (index.on_spells, index.on_abilities) = Default::default();
        (index.adds_ways_to_pay, index.shows_hands) = (false, false);
        index.in_force.clear();
        let mut permissions = std::mem::take(&mut index.permissions.in_force);
        permissions.clear();
        for effect in effects {
            match effect.effect {
                Continuous::Rule(rule) => match concern(rule) {
                    Concern::Permission => {
                        permissions.push(effect.clone());
                        continue;
                    }
                    Concern::Prohibition(pattern) => {
                        index.forbids |= pattern.on.kinds();
                        index.bend(rule, effect.you);
                    }
                    Concern::Casting => {
                        index.bends_casting = true;
                        index.bend(rule, effect.you);
                    }
                    Concern::Sight => index.shows_hands = true,
                    Concern::Other => {
                        index.controls_players |= matches!(rule, Rule::ControlsPlayers(_) | Rule::HandsOver(..))
                    }
                },
                Continuous::Replace(replacement) => index.replaces |= replacement.on.on.kinds(),
                Continuous::Modify(..) => {}
            }
            index.in_force.push(effect.clone());
        }
        index.bends_casting |= index.forbids & (On::Casts.kinds() | On::Targeted.kinds()) != 0;
        self.list_permissions(permissions);
    }

    #[inline]
    pub(super) fn list_permanents(&mut self) {
        self.index.has_altered_cards = false;
        for place in 0..self.index.derived.len() {
            let (id, Characteristics { roles, .. }) = self.index.derived[place];
            self.index.expect(&roles);
            self.index.has_altered_cards |=
                self[id].zone != Some(Zone::Battlefield) && !self.has_only_its_own_abilities(id);
        }
        let (mut permanents, mut all) = (std::mem::take(&mut self.index.permanents), Sorts::empty());
        permanents.clear();
        permanents.extend(self.battlefield.iter().map(|&id| self.listing_of(id)).inspect(|it| all |= it.sorts));
        (self.index.permanents, self.index.sorts) = (permanents, all);
        self.list_actors();
    }

    pub(super) fn list_actors(&mut self) {
        let mut actors = std::mem::take(&mut self.index.actors);
        actors.clear();
        self.listed(Sorts::ACTIONS).for_each(|it| actors.push(self.actor(it.id)));
        self.index.actors = actors;
    }

    #[inline(always)]
    pub(super) fn listing_of(&self, id: ObjectId) -> Listed {
        let (object, chars) = (&self[id], self.chars(id));
        let is_printed = !object.is_altered() && !object.is(Flags::FACE_DOWN) && self.takes_shortcuts();
        let sorts = if is_printed { chars.printed_sorts } else { self.sorts_of(id) };
        Listed { id, controller: object.controller, sorts, types: chars.types, taps_for: chars.roles.taps_for }
    }

    #[inline(never)]
    fn sorts_of(&self, id: ObjectId) -> Sorts {
        let mut sorts = self.chars(id).sorts();
        if self[id].is(Flags::FACE_DOWN) {
            sorts |= Sorts::ACTIONS;
        }
        if !self.takes_shortcuts() {
            sorts |= Sorts::ACTIONS | Sorts::FRAGILE | Sorts::INDEXED;
        }
        sorts
    }

    #[inline(never)]
    fn find_rules(&self, id: ObjectId, zone: Zone, reads: &Cell<Reads>, found: &mut Effects) {
        for held in self.chars(id).abilities() {
            let AbilityKind::Static(fixed) = &held.ability.kind else { continue };
            let scope = Scope { probe: Some(reads), ..self.scope_held(self.refer(id), held) };
            let is_rule = !matches!(fixed.effect, Continuous::Modify(..)) && !fixed.is_own();
            if is_rule && fixed.works_in().contains(zone) && scope.holds(&fixed.condition) {
                let origin = Origin::Static(held);
                found.push(InForce { effect: &fixed.effect, source: scope.this, you: scope.you, origin });
            }
        }
    }

    fn list_permissions(&mut self, in_force: Vec<InForce>) {
        let (mut permissions, mut are_outright) = (Permissions::default(), true);
        for effect in &in_force {
            let Continuous::Rule(Rule::MayPlay(permission)) = effect.effect else { continue };
            let Permission { who, what, cost, terms, .. } = permission;
            permissions.holders = permissions.holders | seats_of(who, effect.you);
            permissions.changes_costs |=
                cost.is_some() || terms.discount.is_some() || terms.mana != Spendable::AsPrinted;
            if terms.flash {
                self.index.bends_casting = true;
                self.index.on_spells.hastened = self.index.on_spells.hastened | seats_of(who, effect.you);
            }
            match (&effect.origin, what.anchor()) {
                // These name the same cards for as long as the effect lasts.
                (Origin::Lasting(..), Some(select @ (Select::This | Select::Target(_) | Select::Var(_))))
                | (Origin::Static(_), Some(select @ Select::This)) => {
                    self.scope_in_force(effect).each_traced(select, &mut |thing| {
                        if let Some(card) = thing.object().filter(|&card| self.is_live(card)) {
                            permissions.cards.push(card.id);
                            permissions.outright.push((card, effect.you));
                            permissions.zones |= self[card.id].zone.into_iter().collect();
                        }
                    });
                    are_outright &= permission.is_outright();
                }
                _ => {
                    let is_own = |test: &Filter| matches!(test, Filter::OwnedBy(owner) if **owner == Filter::You);
                    permissions.whole_zones |= what.domain().zones();
                    permissions.is_for_cards_of_others |= *who != Filter::You || !what.conjuncts().iter().any(is_own);
                }
            }
        }
        if !are_outright || !permissions.whole_zones.is_empty() || permissions.zones != Zone::Exile.into() {
            permissions.outright.clear();
        }
        permissions.cards.sort_unstable_by_key(|&id| self[id].stamp);
        permissions.cards.dedup();
        permissions.zones |= permissions.whole_zones;
        permissions.in_force = in_force;
        self.index.permissions = permissions;
    }
}

#[ext(Outright)]
pub(crate) impl Permission {
    /// Whether it is just "you may play those cards".
    fn is_outright(&self) -> bool {
        let is_plain = matches!(
            self,
            Self { who: Filter::You, what: Filter::Is(_), lands: true, cost: None, once_each_turn: false, .. }
        );
        is_plain && self.terms == Terms::default()
    }
}

fn drop_ignored_landwalk(effects: &mut Effects) {
    let ignored =
        |it: &InForce| if let Continuous::Rule(Rule::IgnoresLandwalk(kind)) = it.effect { Some(*kind) } else { None };
    if effects.iter().any(|it| ignored(it).is_some()) {
        let ignored: Keywords = effects.iter().filter_map(ignored).collect();
        effects.retain(|it| match &it.origin {
            Origin::Static(held) => !held.ability.keywords().any(|own| ignored.contains(own)),
            _ => true,
        });
    }
}

/// What the index has to know of a rule.
enum Concern {
    Prohibition(&'static Pattern),
    Permission,
    /// It may change when, whether or for how much a spell is cast or an ability activated.
    Casting,
    /// It reveals a hand.
    Sight,
    Other,
}

/// A rule is not run, but looked up where it applies. Each group names that place.
fn concern(rule: &'static Rule) -> Concern {
    use Rule::*;
    match rule {
        // `query/pattern`.
        Forbid(pattern) => Concern::Prohibition(pattern),
        PlayerHas(..) => Concern::Other,
        Tax(pattern, _) if matches!(pattern.on, On::Casts | On::Activates) => Concern::Casting,
        Tax(..) => Concern::Other,
        // `effects/library`.
        SearchesTop(..) | MillsMultiple(..) => Concern::Other,
        // `effects/counters`.
        ProliferatesMultiple(..) => Concern::Other,
        // `casting/permits`.
        MayPlay(_) => Concern::Permission,
        ExtraLands(..) => Concern::Other,
        // The rest of `casting`, and `mana`.
        CostsMore(..)
        | CostsLess(..)
        | CostsLessColored(..)
        | SpecialCostsLess(..)
        | SpellsOffer(..)
        | CostsLessDownTo { .. }
        | CostsAtLeast(..)
        | PaysLifeFor(..)
        | Alternative(_)
        | AsThoughFlash(_)
        | ActivatesAsThoughHaste(_)
        | ActivationsEachTurn(..)
        | SpendsNoMana(_)
        | SpendsAnyType(_)
        | MayPayNothing(_)
        | Untargetable(..)
        | IgnoresHexproof(..)
        | Silences(..)
        | SpellsGain(..)
        | SpendAsAnyColor(..) => Concern::Casting,
        // `query`, `triggers` and `events/damage`, all of which a payment can reach.
        CrewsAsStronger { .. } | CrewsByToughness { .. } | Marks(..) | TriggersNothing(..) | LifeFloor(..) => {
            Concern::Casting
        }
        DamageResult(..) | LethalByPower(_) => Concern::Casting,
        // `combat`.
        DamagePastBlockers(_) | TramplesOverPlaneswalkers(_) | BlocksAsThough(..) | ChoosesBlocks(..) => Concern::Other,
        Require(_)
        | MostAttackers(..)
        | AttacksDespiteDefender(_)
        | AttacksAsThoughHaste(_)
        | MostBlockersOf(..)
        | ExtraBlocks(..)
        | LeastBlockers(..)
        | MostBlockers(..)
        | MostAttackersInAll(_)
        | MostBlockersInAll(_)
        | CantAttackAlone(_)
        | CantBlockAlone(_)
        | DamageByToughness(_)
        | NoCombatDamage(_)
        | DamageAsThoughUnblocked(_) => Concern::Other,
        // `turn`.
        MostUntaps(..)
        | MayStayTapped(_)
        | UntapsEachUntapStep(_)
        | HandSize(..)
        | HandSizeChange(..)
        | KeepMana(..)
        | KeepManaAs(..) => Concern::Other,
        // `state_based`, `triggers` and `looking`.
        NoLegendRule(_) | MostCounters(..) | LivesWithoutLife(_) | TriggersAgain(..) | TopCardSeen(..)
        | SurveilsMore(..) | FaceDownSeen(_) => Concern::Other,
        HandSeen(_) => Concern::Sight,
        ExiledCardsSeen => Concern::Other,
        // `controlling`.
        ControlsPlayers(_) | HandsOver(..) | TakesFinds(..) => Concern::Other,
        // `index_abilities`.
        IgnoresLandwalk(_) => Concern::Other,
        // `chance`.
        ExtraDie(_) | ExtraCoin(_) => Concern::Other,
        // `effects/choices`.
        ExtraVote(..) => Concern::Other,
    }
}
