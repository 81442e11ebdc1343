//! Listing the permanents, rules, replacements and triggers that there are now.

use std::cell::Cell;

use crate::card::{Characteristics, Has, Sorts};
use crate::interface::ObjectId;
use crate::language::{AbilityKind, Continuous, On, Permission, Rule, Select};
use crate::query::{Reads, Scope};
use crate::state::{Expiry, Flags, Game, InForce, LastingEffect, Listed, Origin, Watched};
use crate::vocabulary::{Keyword, Zone};

/// What the abilities of objects come to.
#[derive(Default)]
struct Findings {
    in_force: Vec<InForce>,
    permissions: Vec<InForce>,
    watchers: Vec<ObjectId>,
    watched: Watched,
    state_triggers: bool,
    /// The controllers of permanents with ascend, one bit each.
    ascending: u32,
}

impl Findings {
    fn add(&mut self, effect: InForce) {
        match effect.effect {
            Continuous::Rule(Rule::MayPlay(_)) => self.permissions.push(effect),
            _ => self.in_force.push(effect),
        }
    }
}

fn emptied<T>(list: &mut Vec<T>) -> Vec<T> {
    list.clear();
    std::mem::take(list)
}

impl Game {
    /// It returns the controllers of permanents with ascend, one bit each.
    pub(super) fn rebuild_index(&mut self, reads: &Cell<Reads>) -> u32 {
        self.list_permanents();
        let index = &mut self.index;
        let mut found = Findings {
            in_force: emptied(&mut index.in_force),
            permissions: emptied(&mut index.leave.permissions),
            watchers: emptied(&mut index.watchers),
            ..Findings::default()
        };
        for listed in self.listed(Sorts::INDEXED) {
            self.examine(listed.id, Zone::Battlefield, self.chars(listed.id), reads, &mut found);
        }
        self.each_roamer(|id, zone, chars| self.examine(id, zone, chars, reads, &mut found));
        for lasting in &self.lasting {
            if let LastingEffect::Other { effect, .. } = lasting.effect
                && !matches!(lasting.expiry, Expiry::Dormant(_))
            {
                let origin = Origin::Lasting(lasting.context.clone(), lasting.timestamp);
                found.add(InForce { effect, source: lasting.context.this, you: lasting.context.you, origin });
            }
        }
        self.delayed.iter().for_each(|delayed| found.watched.add(delayed.trigger.watched()));

        let index = &mut self.index;
        (index.forbids, index.replaces, index.bends_casting) = (0, 0, false);
        for effect in &found.in_force {
            match effect.effect {
                Continuous::Rule(Rule::Forbid(pattern)) => index.forbids |= pattern.on.kinds(),
                Continuous::Rule(rule) => index.bends_casting |= !is_about_something_else(rule),
                Continuous::Replace(replacement) => index.replaces |= replacement.on.on.kinds(),
                Continuous::Modify(..) => {}
            }
        }
        index.bends_casting |= index.forbids & On::Casts.kinds() != 0;
        index.ever_watches.add(found.watched);
        (index.in_force, index.watchers) = (found.in_force, found.watchers);
        (index.watched, index.state_triggers) = (found.watched, found.state_triggers);
        self.list_leave(found.permissions);
        found.ascending
    }

    fn list_permanents(&mut self) {
        for place in 0..self.index.derived.len() {
            let roles = self.index.derived[place].1.roles;
            self.index.expect(&roles);
        }
        let (mut permanents, mut all) = (emptied(&mut self.index.permanents), Sorts::empty());
        permanents.extend(self.battlefield.iter().map(|&id| {
            let object = &self[id];
            let sorts = match (object.derived, object.blueprint, object.is(Flags::FACE_DOWN)) {
                (None, None, false) => object.base.printed_sorts,
                (.., false) => self.chars(id).sorts(),
                (.., true) => self.chars(id).sorts() | Sorts::ACTIONS,
            };
            all |= sorts;
            Listed { id, controller: object.controller, sorts }
        }));
        (self.index.permanents, self.index.sorts) = (permanents, all);
    }

    #[inline]
    fn examine(&self, id: ObjectId, zone: Zone, chars: &Characteristics, reads: &Cell<Reads>, found: &mut Findings) {
        if chars.roles.watches.contains(zone) {
            found.watchers.push(id);
            found.watched.add(chars.roles.triggers);
            found.state_triggers |= chars.roles.has.contains(Has::STATE_TRIGGER);
        }
        if chars.has(Keyword::Ascend) && self[id].on_battlefield() {
            found.ascending |= 1 << self[id].controller.0;
        }
        if chars.roles.has.contains(Has::RULE) && chars.roles.statics.contains(zone) {
            self.find_rules(id, zone, reads, found);
        }
    }

    fn find_rules(&self, id: ObjectId, zone: Zone, reads: &Cell<Reads>, found: &mut Findings) {
        for held in self.chars(id).abilities() {
            let AbilityKind::Static(fixed) = &held.ability.kind else { continue };
            let scope = Scope { probe: Some(reads), ..self.scope_held(self.refer(id), held) };
            let is_rule = !matches!(fixed.effect, Continuous::Modify(..)) && !fixed.is_own();
            if is_rule && fixed.works_in().contains(zone) && scope.holds(&fixed.condition) {
                let origin = Origin::Static(held);
                found.add(InForce { effect: &fixed.effect, source: scope.this, you: scope.you, origin });
            }
        }
    }

    fn list_leave(&mut self, permissions: Vec<InForce>) {
        let mut leave = crate::state::Leave::default();
        for effect in &permissions {
            let Continuous::Rule(Rule::MayPlay(Permission { what, cost, terms, .. })) = effect.effect else { continue };
            leave.changes_costs |= cost.is_some() || terms.any_mana;
            match (&effect.origin, what.anchor()) {
                // These name the same cards for as long as the effect lasts.
                (Origin::Lasting(context, _), Some(select @ (Select::This | Select::Target(_) | Select::Var(_)))) => {
                    self.scope(context).each_traced(select, &mut |thing| {
                        if let Some(card) = thing.object().filter(|&card| self.is_live(card)) {
                            leave.cards.push(card.id);
                            leave.zones |= self[card.id].zone.into_iter().collect();
                        }
                    });
                }
                _ => leave.whole_zones |= what.domain().zones(),
            }
        }
        leave.zones |= leave.whole_zones;
        leave.permissions = permissions;
        self.index.leave = leave;
    }
}

/// Whether a rule is certain to have no bearing on casting spells and activating abilities.
fn is_about_something_else(rule: &Rule) -> bool {
    use Rule::*;
    matches!(
        rule,
        Require(_)
            | Tax(..)
            | AttacksDespiteDefender(_)
            | ExtraBlocks(..)
            | LeastBlockers(..)
            | MostBlockers(..)
            | DamageByToughness(_)
            | MayStayTapped(_)
            | TriggersAgain(..)
            | PlayerHas(..)
            | ExtraLands(..)
            | HandSize(..)
            | TopCardSeen(..)
    )
}
