//! The layers of continuous effects (613).

mod change;
mod dependency;
mod refresh;
mod text;

use std::cell::Cell;
use std::num::NonZeroU32;

use smallvec::SmallVec;

pub(crate) use change::Layer;
pub(crate) use text::{Rewording, Swap};

use super::inherent;
use crate::card::{Characteristics, Grant, Held, Key};
use crate::interface::ObjectId;
use crate::language::{AbilityKind, Change, Continuous, Filter, Select, Static};
use crate::query::{Reads, Scope};
use crate::state::{Flags, Game, LastingEffect, Nature, Ref, Thing};
use crate::vocabulary::{Zone, Zones};

type Ids = SmallVec<[ObjectId; 4]>;

/// One effect, on its way through the layers.
#[derive(Clone)]
struct Applying {
    origin: Source,
    changes: &'static [Change],
    timestamp: u32,
    defining: bool,
    /// 613.6: once it has begun to apply, it goes on applying to the same objects.
    affected: Option<Ids>,
}

#[derive(Clone, Copy)]
enum Source {
    Static {
        of: Ref,
        held: Held,
        ability: &'static Static,
        select: &'static Select,
    },
    /// Its place in [`Game::lasting`].
    Lasting(usize),
    KeywordCounter,
}

/// One pass through the layers.
#[derive(Default)]
struct Pass {
    effects: Vec<Applying>,
    reads: Cell<Reads>,
    /// Conditions whose truth is taken from the finished result of an earlier pass.
    assumed: Vec<((Ref, Key), bool)>,
    /// Conditions that read something which a later layer may change, and what they came to.
    hasty: Vec<(Source, bool)>,
}

impl Game {
    /// Works out every object's characteristics and controller, and returns what kinds of information that read.
    pub(crate) fn apply_layers(&mut self) -> Reads {
        let mut pass = Pass::default();
        self.pass_through_layers(&mut pass);
        // "As long as" speaks of the game as it ends up, even in an ability that applies in an early layer.
        let mut is_wrong = false;
        for (origin, held_then) in std::mem::take(&mut pass.hasty) {
            if let Source::Static { of, held, ability, .. } = origin {
                let holds = self.scope_held(of, held).holds(&ability.condition);
                pass.assumed.push(((of, held.key()), holds));
                is_wrong |= holds != held_then;
            }
        }
        if is_wrong {
            self.pass_through_layers(&mut pass);
        }
        pass.reads.get()
    }

    fn pass_through_layers(&mut self, pass: &mut Pass) {
        self.reset_layers();
        pass.effects.clear();
        self.gather_lasting(pass);
        self.apply_text_changes();
        self.gather_statics(pass, false);
        self.gather_keyword_counters(pass);
        if pass.effects.is_empty() {
            return self.apply_size_counters();
        }
        let present = |pass: &Pass, layer| pass.effects.iter().any(|effect| effect.applies_in(layer));
        for layer in [Layer::Control, Layer::Type, Layer::Color, Layer::Ability] {
            if present(pass, layer) {
                self.apply_layer(pass, layer, 0);
                // An effect may have granted static abilities, which then have effects of their own.
                let known = pass.effects.len();
                if layer == Layer::Ability {
                    self.gather_statics(pass, true);
                    self.apply_layer(pass, layer, known);
                }
            }
        }
        for layer in [Layer::SetSize, Layer::ChangeSize, Layer::Switch] {
            if layer == Layer::ChangeSize {
                self.apply_size_counters();
            }
            if present(pass, layer) {
                self.apply_layer(pass, layer, 0);
            }
        }
    }

    fn reset_layers(&mut self) {
        for (id, _) in self.index.derived.drain(..) {
            self.objects[id.index()].derived = None;
        }
        if std::mem::take(&mut self.index.stolen) {
            let present = self.objects.iter_mut().filter(|object| !object.is(Flags::PHASED_OUT));
            present.for_each(|object| object.controller = object.holder);
        }
        self.index.reach = Zones::EMPTY;
    }

    /// The object's characteristics, to be changed.
    fn derive(&mut self, id: ObjectId) -> &mut Characteristics {
        let place = self[id].derived.map_or_else(
            || {
                self.index.derived.push((id, self.chars(id).clone()));
                self.index.derived.len()
            },
            |place| place.get() as usize,
        );
        self[id].derived = NonZeroU32::new(place as u32);
        &mut self.index.derived[place - 1].1
    }

    /// Applies layer 1, and lists the other effects of resolved spells and abilities.
    fn gather_lasting(&mut self, pass: &mut Pass) {
        for place in 0..self.lasting.len() {
            let lasting = &self.lasting[place];
            let present = lasting.effect.objects().iter().filter(|&&object| self.exists(object.into()));
            let affected: Ids = present.map(|object| object.id).collect();
            match lasting.effect {
                _ if matches!(lasting.expiry, crate::state::Expiry::Dormant(_)) => {}
                LastingEffect::Copy { .. } => {
                    for id in affected {
                        *self.derive(id) = self.copiable(self.refer(id)).clone();
                    }
                }
                LastingEffect::Modify { changes, .. } if !affected.is_empty() => {
                    let (origin, timestamp) = (Source::Lasting(place), lasting.timestamp);
                    pass.effects.push(Applying {
                        origin,
                        changes,
                        timestamp,
                        defining: false,
                        affected: Some(affected),
                    });
                }
                _ => {}
            }
        }
    }

    /// Calls `visit` on each object whose abilities might be working, with the zone that they work from.
    #[inline]
    fn each_active(&self, mut visit: impl FnMut(ObjectId, Zone, &Characteristics)) {
        self.battlefield.iter().for_each(|&id| visit(id, Zone::Battlefield, self.chars(id)));
        let is_given_more =
            |id: &&ObjectId| self[**id].zone != Some(Zone::Battlefield) && !self.index.roamers.contains(id);
        let given_more = self.index.derived.iter().map(|(id, _)| id).filter(is_given_more);
        for &id in self.index.roamers.iter().chain(given_more) {
            match self[id].zone {
                Some(_) if self[id].nature == Nature::Emblem => visit(id, Zone::Battlefield, self.chars(id)),
                None | Some(Zone::Battlefield) => {}
                Some(zone) => visit(id, zone, self.chars(id)),
            }
        }
    }

    /// Lists the effects of static abilities: at first all of them, and later those that have been granted since.
    fn gather_statics(&mut self, pass: &mut Pass, only_granted: bool) {
        let mut reach = self.index.reach;
        self.each_active(|id, zone, chars| {
            if !chars.roles.statics.contains(zone) {
                return;
            }
            for held in chars.abilities().filter(|held| !only_granted || held.grant.is_some_and(|g| g.timestamp > 0)) {
                let AbilityKind::Static(ability) = &held.ability.kind else { continue };
                let Continuous::Modify(select, changes) = &ability.effect else { continue };
                if ability.works_in().contains(zone) {
                    reach |= if let Select::All(filter) = select { reach_of(filter) } else { Zones::EMPTY };
                    // 613.7a: a granted ability has the later of the two timestamps.
                    let timestamp = self[id].timestamp.max(held.grant.map_or(0, |grant| grant.timestamp));
                    let origin = Source::Static { of: self.refer(id), held, ability, select };
                    pass.effects.push(Applying {
                        origin,
                        changes,
                        timestamp,
                        defining: ability.defining,
                        affected: None,
                    });
                }
            }
        });
        self.index.reach = reach;
    }

    /// 122.1b.
    fn gather_keyword_counters(&self, pass: &mut Pass) {
        for pile in self.counters.all() {
            if let (Some(keyword), crate::Entity::Object(id)) = (pile.kind.keyword(), pile.on) {
                let (origin, changes) = (Source::KeywordCounter, inherent::granting(keyword));
                let affected = Some(Ids::from_elem(id, 1));
                pass.effects.push(Applying { origin, changes, timestamp: pile.timestamp, defining: false, affected });
            }
        }
    }

    /// 613.4c.
    fn apply_size_counters(&mut self) {
        for place in 0..self.counters.all().len() {
            let pile = self.counters.all()[place];
            if let (Some((power, toughness)), crate::Entity::Object(id)) = (pile.kind.size(), pile.on) {
                let count = pile.count.try_into().unwrap_or(i32::MAX);
                self.derive(id).pump(power.saturating_mul(count), toughness.saturating_mul(count));
            }
        }
    }

    /// Applies one layer of the effects from `first` on: defining abilities first, then by dependency and timestamp.
    fn apply_layer(&mut self, pass: &mut Pass, layer: Layer, first: usize) {
        let mut queue: SmallVec<[usize; 8]> =
            (first..pass.effects.len()).filter(|&i| pass.effects[i].applies_in(layer)).collect();
        queue.sort_by_key(|&i| (!pass.effects[i].defining, pass.effects[i].timestamp));
        while !queue.is_empty() {
            let next = queue.remove(self.first_independent(pass, &queue, layer));
            let mut effect = pass.effects[next].clone();
            if effect.affected.is_none() {
                let (affected, reads, condition) = self.would_affect(pass, &effect);
                pass.reads.set(pass.reads.get() | reads);
                if let Some(held) = condition.filter(|_| reads.intersects(layer.settled_later())) {
                    pass.hasty.push((effect.origin, held));
                }
                effect.affected = Some(affected);
            }
            self.apply_effect(&effect, layer, &pass.reads);
            pass.effects[next] = effect;
        }
    }

    /// What the effect applies to if it begins now, what it read to tell, and whether its condition holds if it has one.
    fn would_affect(&self, pass: &Pass, effect: &Applying) -> (Ids, Reads, Option<bool>) {
        let (None, Source::Static { of, held, ability, select }) = (&effect.affected, effect.origin) else {
            return (effect.affected.clone().unwrap_or_default(), Reads::empty(), None);
        };
        if self[of.id].derived.is_some() && !self.chars(of.id).abilities().any(|has| has.key() == held.key()) {
            return (Ids::new(), Reads::empty(), None);
        }
        let reads = Cell::new(Reads::empty());
        let scope = Scope { probe: Some(&reads), ..self.scope_held(of, held) };
        let condition = (!matches!(ability.condition, crate::language::Condition::Always)).then(|| {
            let assumed = pass.assumed.iter().find(|(key, _)| *key == (of, held.key()));
            assumed.map_or_else(|| scope.holds(&ability.condition), |(_, holds)| *holds)
        });
        let affected = match condition {
            Some(false) => Ids::new(),
            _ => scope.current(select).into_iter().filter_map(Thing::object).map(|object| object.id).collect(),
        };
        (affected, reads.get(), condition)
    }

    fn apply_effect(&mut self, effect: &Applying, layer: Layer, reads: &Cell<Reads>) {
        let is_bare =
            |change: &Change| !matches!(change, Change::Grant(it) if !matches!(it.kind, AbilityKind::Keyword));
        let (by, color) = match effect.origin {
            _ if layer != Layer::Ability || effect.changes.iter().all(is_bare) => (None, None),
            Source::Static { of, held, .. } => (Some(of), self.scope_held(of, held).named_color()),
            Source::Lasting(place) => {
                let context = &self.lasting[place].context;
                (context.this, self.scope(context).named_color())
            }
            Source::KeywordCounter => (None, None),
        };
        let grant = Grant { by, timestamp: effect.timestamp, color };
        for (place, change) in effect.changes.iter().enumerate().filter(|(_, change)| change.layer() == layer) {
            for &id in effect.affected.iter().flatten() {
                let input = match effect.origin {
                    Source::Static { of, held, .. } => {
                        change.input(&Scope { probe: Some(reads), ..self.scope_held(of, held).about(self.refer(id)) })
                    }
                    Source::Lasting(lasting) => match &self.lasting[lasting].effect {
                        LastingEffect::Modify { fixed, .. } => fixed[place],
                        _ => [0; 2],
                    },
                    Source::KeywordCounter => [0; 2],
                };
                if let (Change::GainActivatedOf(lenders), Source::Static { of, held, .. }) = (change, effect.origin) {
                    let lenders = Scope { probe: Some(reads), ..self.scope_held(of, held) }.objects(lenders);
                    let lent: Vec<_> = lenders.iter().flat_map(|lender| self.chars(lender.id).activated()).collect();
                    lent.into_iter().for_each(|(held, _)| self.derive(id).grant(Held { grant: Some(grant), ..held }));
                } else if layer != Layer::Control {
                    change.apply(self.derive(id), input, grant);
                } else if let Some(player) =
                    u8::try_from(input[0]).ok().map(crate::PlayerId).filter(|&p| !self.seat(p).lost)
                {
                    (self[id].controller, self.index.stolen) = (player, true);
                }
            }
        }
    }
}

impl Applying {
    fn applies_in(&self, layer: Layer) -> bool {
        self.changes.iter().any(|change| change.layer() == layer)
    }
}

/// The zones in which a filter could match an object that is not there yet.
fn reach_of(filter: &Filter) -> Zones {
    if filter.anchor().is_some() { Zones::EMPTY } else { filter.domain().zones() }
}
