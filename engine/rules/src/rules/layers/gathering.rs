//! Listing the effects that a pass through the layers has to apply.

use super::{Applying, Ids, Layered, Pass, Source, Statics};
use crate::card::{Characteristics, Has};
use crate::interface::{Entity, ObjectId};
use crate::language::{AbilityKind, Continuous, Node, Select};
use crate::query::Searchable;
use crate::rules::inherent;
use crate::state::{Expiry, Game, LastingEffect, Nature};
use crate::vocabulary::{Zone, Zones};

impl Game {
    /// Applies layer 1, and lists the other effects of resolved spells and abilities.
    pub(super) fn gather_lasting(&mut self, pass: &mut Pass) {
        for place in 0..self.lasting.len() {
            let lasting = &self.lasting[place];
            if lasting.effect.objects().is_empty() || matches!(lasting.expiry, Expiry::Dormant(_)) {
                continue;
            }
            let mut affected = Ids::new();
            let present = lasting.effect.objects().iter().filter(|&&it| pass.covers(it.id) && self.exists(it.into()));
            present.for_each(|object| affected.push(object.id));
            match lasting.effect {
                _ if affected.is_empty() => {}
                LastingEffect::Copy { .. } | LastingEffect::Merge { .. } | LastingEffect::Reword { .. }
                    if pass.among.is_some() =>
                {
                    pass.is_entangled = true
                }
                LastingEffect::Copy { .. } => {
                    for id in affected {
                        *self.derive(id) = self.copiable(self.refer(id)).clone();
                    }
                }
                LastingEffect::Merge { permanent, .. } => {
                    self.update_merge(place, permanent);
                    *self.derive(permanent.id) = self.copiable(permanent).clone();
                }
                LastingEffect::Modify { changes, .. } => {
                    let effect = Applying::new(Source::Lasting(place), changes, lasting.timestamp);
                    pass.effects.push(Applying { affected: Some(affected), ..effect });
                }
                _ => {}
            }
        }
    }

    /// Calls `visit` on each object outside the battlefield whose abilities might be working, with the zone that they
    /// work from.
    #[inline(always)]
    pub(super) fn each_roamer(&self, mut visit: impl FnMut(ObjectId, Zone, &Characteristics)) {
        let mut look_at = |id: ObjectId| match self[id].zone {
            Some(_) if self[id].nature == Nature::Emblem => visit(id, Zone::Battlefield, self.chars(id)),
            None | Some(Zone::Battlefield) => {}
            Some(zone) => visit(id, zone, self.chars(id)),
        };
        self.index.roamers.iter().for_each(|&id| look_at(id));
        for (id, chars) in &self.index.derived {
            if chars.roles.roams() && !self.index.roamers.contains(id) {
                look_at(*id);
            }
        }
        if !self.takes_shortcuts() {
            let is_listed = |id: &ObjectId| {
                self.index.roamers.contains(id) || (self[*id].derived.is_some() && self.chars(*id).roles.roams())
            };
            self.object_ids().filter(|id| !is_listed(id)).for_each(look_at);
        }
    }

    /// Lists the effects of static abilities.
    pub(super) fn gather_statics(&mut self, pass: &mut Pass, which: Statics) {
        if which == Statics::All && !self.index.ever_has.contains(Has::MODIFIER) && self.lasting.is_empty() {
            return;
        }
        let mut reach = self.index.reach;
        let mut gather = |id, zone, chars: &Characteristics| {
            let roles = self.possible_roles(chars);
            if roles.has.contains(Has::MODIFIER) && roles.statics.contains(zone) {
                reach |= self.gather_statics_of(id, zone, pass, which);
            }
        };
        self.battlefield.iter().for_each(|&id| gather(id, Zone::Battlefield, self.chars(id)));
        self.index.entering.into_iter().for_each(|id| gather(id, Zone::Battlefield, self.chars(id)));
        self.each_roamer(gather);
        (self.index.reach, self.index.sway) = (reach, pass.sway);
        self.index.on_the_stack.append(&mut pass.on_the_stack);
    }

    /// It returns the zones that those effects reach.
    #[inline(never)]
    pub(super) fn gather_statics_of(&self, id: ObjectId, zone: Zone, pass: &mut Pass, which: Statics) -> Zones {
        let mut reach = Zones::EMPTY;
        for held in self.chars(id).abilities() {
            let AbilityKind::Static(ability) = &held.ability.kind else { continue };
            let Continuous::Modify(select, changes) = &ability.effect else { continue };
            // 613.7a: a granted ability has the later of the two timestamps.
            let granted_at = held.grant.map_or(0, |grant| grant.timestamp);
            // What it has by being a copy or by merging has been listed with the printed abilities.
            let is_listed = |effect: &Applying| match effect.origin {
                Source::Static { of, held: known, .. } => of.id == id && known.key() == held.key(),
                _ => false,
            };
            let is_wanted = match which {
                Statics::All => true,
                Statics::Granted => granted_at > 0 && !pass.effects.iter().any(is_listed),
                Statics::OnItself => matches!(select, Select::This),
                Statics::OnHost => matches!(select, Select::Host),
            };
            if is_wanted && ability.works_in().contains(zone) {
                pass.is_entangled |= granted_at > 0;
                let subject = match select {
                    Select::This => Some(id),
                    Select::Host => {
                        let host = self.host(id).filter(|&host| self.exists(host)).and_then(|host| host.object());
                        self.track(Node::Select(select), || host.is_some());
                        let Some(host) = host else { continue };
                        Some(host.id)
                    }
                    _ => None,
                };
                let zones = reach_of(select);
                if !zones.is_empty() {
                    reach |= zones;
                    pass.on_the_stack.extend(zones.contains(Zone::Stack).then(|| (self.refer(id), held, select)));
                    changes.iter().for_each(|change| change.add_to(&mut pass.sway));
                }
                let origin = Source::Static { of: self.refer(id), held, ability, select };
                let effect = Applying::new(origin, changes, self[id].timestamp.max(granted_at));
                pass.effects.push(Applying { defining: ability.defining, subject, ..effect });
            }
        }
        reach
    }

    /// 122.1b.
    pub(super) fn gather_keyword_counters(&self, pass: &mut Pass) {
        for pile in self.counters.all() {
            if let Entity::Object(id) = pile.on
                && pass.covers(id)
                && let Some(keyword) = pile.kind.keyword()
            {
                let effect = Applying::new(Source::KeywordCounter, inherent::granting(keyword), pile.timestamp);
                pass.effects.push(Applying { affected: Some(Ids::from_elem(id, 1)), ..effect });
            }
        }
    }
}

/// The zones in which a selector could find an object that is not there yet.
fn reach_of(select: &Select) -> Zones {
    match select {
        Select::All(filter) if filter.anchor().is_none() => filter.domain().zones(),
        _ => Zones::EMPTY,
    }
}
