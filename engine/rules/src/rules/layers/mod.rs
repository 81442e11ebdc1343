//! The layers of continuous effects (613).

mod bending;
mod change;
mod dependency;
mod flipping;
mod indexing;
mod limiting;
mod patching;
mod refresh;
mod tallies;
mod text;

use std::cell::Cell;
use std::num::NonZeroU32;

use crate::Keyword;
use smallvec::SmallVec;

pub(crate) use change::{Layer, Layered};

use self::tallies::Tallies;
use super::inherent;
use crate::card::{Characteristics, Grant, Has, Held, Key};
use crate::interface::ObjectId;
use crate::language::{AbilityKind, Change, Continuous, Node, Select, Static};
use crate::query::{Scope, Searchable};
use crate::state::{Game, LastingEffect, Nature, Reads, Ref, Sway};
use crate::vocabulary::{Zone, Zones};

type Ids = SmallVec<[ObjectId; 8]>;

/// One effect, on its way through the layers.
#[derive(Clone)]
struct Applying {
    origin: Source,
    changes: &'static [Change],
    /// The layers of its changes, one bit each.
    layers: u8,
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
    effects: SmallVec<[Applying; 6]>,
    reads: Reads,
    /// Conditions whose truth is taken from the finished result of an earlier pass.
    assumed: Vec<((Ref, Key), bool)>,
    /// Conditions that read something which a later layer may change, and what they came to.
    hasty: Vec<(Source, bool)>,
    sway: Sway,
    on_the_stack: Vec<(Ref, Held, &'static Select)>,
}

/// What an effect applies to if it begins now.
struct Outlook {
    affected: Ids,
    /// What it read to tell.
    reads: Reads,
    /// Whether its condition holds, if it has one.
    condition: Option<bool>,
}

/// Which static abilities a pass lists: at first all of them, and later those that have been granted since.
#[derive(Clone, Copy, PartialEq)]
enum Statics {
    All,
    Granted,
}

impl Game {
    /// Works out every object's characteristics and controller, and returns what kinds of information that read.
    pub(crate) fn apply_layers(&mut self) -> Reads {
        let mut pass = Pass::default();
        self.pass_through_layers(&mut pass);
        // "As long as" speaks of the game as it ends up, even in an ability that applies in an early layer.
        let mut is_wrong = false;
        for &(origin, held_then) in &pass.hasty {
            if let Source::Static { of, held, ability, .. } = origin {
                let reads = Cell::default();
                let holds = Scope { probe: Some(&reads), ..self.scope_held(of, held) }.holds(&ability.condition);
                pass.reads |= reads.get().beyond_size();
                pass.assumed.push(((of, held.key()), holds));
                is_wrong |= holds != held_then;
            }
        }
        if is_wrong {
            self.pass_through_layers(&mut pass);
        }
        pass.reads
    }

    fn pass_through_layers(&mut self, pass: &mut Pass) {
        self.reset_layers();
        pass.effects.clear();
        if !self.lasting.is_empty() {
            self.gather_lasting(pass);
        }
        if self.index.has_flip_cards {
            self.show_flipped_halves();
        }
        if self.index.has_rooms {
            self.show_unlocked_doors();
        }
        if !self.lasting.is_empty() {
            self.apply_text_changes();
        }
        self.gather_statics(pass, Statics::All);
        self.gather_keyword_counters(pass);
        if pass.effects.is_empty() {
            return self.apply_size_counters();
        }
        let present = |pass: &Pass| pass.effects.iter().fold(0, |layers, effect| layers | effect.layers);
        let layers = present(pass);
        for layer in [Layer::Control, Layer::Type, Layer::Color, Layer::Ability] {
            if layers & layer.bit() != 0 {
                self.apply_layer(pass, layer, 0);
            }
        }
        // An effect may have granted static abilities, which then have effects of their own.
        let has_statics = |(_, chars): &(_, Characteristics)| {
            chars.granted().iter().any(|held| matches!(held.ability.kind, AbilityKind::Static(_)))
        };
        if layers & Layer::Ability.bit() != 0 && self.index.derived.iter().any(has_statics) {
            let known = pass.effects.len();
            // What they grant comes after what any newer effect does.
            pass.reads |= Reads::ABILITIES;
            self.gather_statics(pass, Statics::Granted);
            self.apply_layer(pass, Layer::Ability, known);
        }
        let layers = present(pass);
        if layers & Layer::Switch.bit() != 0 {
            pass.reads |= Reads::SIZE;
        }
        for layer in [Layer::SetSize, Layer::ChangeSize, Layer::Switch] {
            if layer == Layer::ChangeSize {
                self.apply_size_counters();
            }
            if layers & layer.bit() != 0 {
                self.apply_layer(pass, layer, 0);
            }
        }
    }

    /// Applies layer 1, and lists the other effects of resolved spells and abilities.
    fn gather_lasting(&mut self, pass: &mut Pass) {
        for place in 0..self.lasting.len() {
            let lasting = &self.lasting[place];
            if lasting.effect.objects().is_empty() || matches!(lasting.expiry, crate::state::Expiry::Dormant(_)) {
                continue;
            }
            let mut affected = Ids::new();
            let present = lasting.effect.objects().iter().filter(|&&object| self.exists(object.into()));
            present.for_each(|object| affected.push(object.id));
            match lasting.effect {
                LastingEffect::Copy { .. } => {
                    for id in affected {
                        *self.derive(id) = self.copiable(self.refer(id)).clone();
                    }
                }
                LastingEffect::Merge { permanent, .. } if !affected.is_empty() => {
                    self.update_merge(place, permanent);
                    *self.derive(permanent.id) = self.copiable(permanent).clone();
                }
                LastingEffect::Modify { changes, .. } if !affected.is_empty() => {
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
    fn each_roamer(&self, mut visit: impl FnMut(ObjectId, Zone, &Characteristics)) {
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
    fn gather_statics(&mut self, pass: &mut Pass, which: Statics) {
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
    fn gather_statics_of(&self, id: ObjectId, zone: Zone, pass: &mut Pass, which: Statics) -> Zones {
        let mut reach = Zones::EMPTY;
        for held in self.chars(id).abilities() {
            let AbilityKind::Static(ability) = &held.ability.kind else { continue };
            let Continuous::Modify(select, changes) = &ability.effect else { continue };
            // 613.7a: a granted ability has the later of the two timestamps.
            let granted_at = held.grant.map_or(0, |grant| grant.timestamp);
            // What it has by being a copy or by merging has been listed with the printed abilities.
            let is_listed = |effect: &Applying| matches!(effect.origin, Source::Static { of, held: known, .. } if of.id == id && known.key() == held.key());
            let is_new = which == Statics::All || (granted_at > 0 && !pass.effects.iter().any(is_listed));
            if ability.works_in().contains(zone) && is_new {
                let zones = reach_of(select);
                if !zones.is_empty() {
                    reach |= zones;
                    pass.on_the_stack.extend(zones.contains(Zone::Stack).then(|| (self.refer(id), held, select)));
                    changes.iter().for_each(|change| change.add_to(&mut pass.sway));
                }
                let origin = Source::Static { of: self.refer(id), held, ability, select };
                let effect = Applying::new(origin, changes, self[id].timestamp.max(granted_at));
                pass.effects.push(Applying { defining: ability.defining, ..effect });
            }
        }
        reach
    }

    /// 122.1b.
    fn gather_keyword_counters(&self, pass: &mut Pass) {
        for pile in self.counters.all() {
            if let (Some(keyword), crate::Entity::Object(id)) = (pile.kind.keyword(), pile.on) {
                let effect = Applying::new(Source::KeywordCounter, inherent::granting(keyword), pile.timestamp);
                pass.effects.push(Applying { affected: Some(Ids::from_elem(id, 1)), ..effect });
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
        let mut queue = SmallVec::<[usize; 8]>::new();
        (first..pass.effects.len()).filter(|&i| pass.effects[i].layers & layer.bit() != 0).for_each(|i| queue.push(i));
        if queue.len() > 1 {
            queue.sort_by_key(|&i| (!pass.effects[i].defining, pass.effects[i].timestamp));
        }
        let (reads, mut tallies) = (Cell::new(Reads::empty()), Tallies::default());
        let removes = |&i: &usize| pass.effects[i].can_remove_abilities_in(layer);
        let changes = queue.iter().take_while(|_| queue.len() > 1).flat_map(|&i| pass.effects[i].changes);
        let writes: Reads = if layer == Layer::Type { changes.map(Change::writes).collect() } else { layer.writes() };
        let has_removal = queue.len() > 1 && queue.iter().any(removes);
        for done in 0..queue.len() {
            let waiting = &mut queue[done..];
            let mut outlook = self.outlook(pass, &pass.effects[waiting[0]]);
            let place = match &outlook {
                _ if waiting.len() == 1 => 0,
                Some(it) if has_removal || self.is_sensitive(it.reads & writes, layer) => {
                    self.first_independent(pass, waiting, layer)
                }
                None if layer == Layer::Type && !matches!(pass.effects[waiting[0]].origin, Source::Static { .. }) => {
                    self.giver_of_missing_type(pass, waiting).unwrap_or(0)
                }
                _ => 0,
            };
            if place > 0 {
                waiting[..=place].rotate_right(1);
                outlook = self.outlook(pass, &pass.effects[waiting[0]]);
            }
            let effect = &mut pass.effects[waiting[0]];
            if let Some(outlook) = outlook {
                reads.set(reads.get() | outlook.reads);
                let may_be_hasty = || outlook.reads.intersects(layer.settled_later()) || !self.takes_shortcuts();
                if let Some(held) = outlook.condition.filter(|_| may_be_hasty()) {
                    pass.hasty.push((effect.origin, held));
                }
                effect.affected = Some(outlook.affected);
            }
            self.apply_effect(effect, layer, &reads, &mut tallies);
        }
        pass.reads |= if layer >= Layer::SetSize { reads.get() } else { reads.get().beyond_size() };
    }

    /// There is none if the objects of the effect are settled.
    fn outlook(&self, pass: &Pass, effect: &Applying) -> Option<Outlook> {
        let (None, Source::Static { of, held, ability, select }) = (&effect.affected, effect.origin) else {
            return None;
        };
        if self[of.id].derived.is_some() && !self.chars(of.id).abilities().any(|has| has.key() == held.key()) {
            return Some(Outlook { affected: Ids::new(), reads: Reads::empty(), condition: None });
        }
        let lends = effect.changes.iter().any(|change| {
            matches!(change, Change::GainActivatedOf(_) | Change::GainAbilitiesOf(..) | Change::GainVariantsOf(..))
        });
        let reads = Cell::new(if lends { Reads::ABILITIES } else { Reads::empty() });
        let scope = Scope { probe: Some(&reads), ..self.scope_held(of, held) };
        let condition = (!matches!(ability.condition, crate::language::Condition::Always)).then(|| {
            let assumed = pass.assumed.iter().find(|(key, _)| *key == (of, held.key()));
            assumed.map_or_else(|| scope.holds(&ability.condition), |(_, holds)| *holds)
        });
        let mut affected = Ids::new();
        if condition != Some(false) {
            scope.each_current(select, |thing| thing.object().into_iter().for_each(|it| affected.push(it.id)));
            if let Some(id) = self.index.entering.filter(|id| !affected.contains(id))
                && scope.is_among(select, self.refer(id).into())
            {
                affected.push(id);
            }
        }
        Some(Outlook { affected, reads: reads.get(), condition })
    }

    fn apply_effect(&mut self, effect: &Applying, layer: Layer, reads: &Cell<Reads>, tallies: &mut Tallies) {
        let Some(affected) = effect.affected.as_deref().filter(|affected| !affected.is_empty()) else { return };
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
        let grant = Grant { by, timestamp: effect.timestamp, lent: None, color };
        for (place, change) in effect.changes.iter().enumerate().filter(|(_, change)| change.layer() == layer) {
            self.track(Node::Change(change), || true);
            for &id in affected {
                let input = match effect.origin {
                    Source::Static { of, held, .. } => {
                        change.printed_input().unwrap_or_else(|| self.input_for(id, (of, held), change, reads, tallies))
                    }
                    Source::Lasting(lasting) => match &self.lasting[lasting].effect {
                        LastingEffect::Modify { fixed, .. } => fixed[place],
                        _ => [0; 2],
                    },
                    Source::KeywordCounter => [0; 2],
                };
                if let (
                    Change::GainActivatedOf(_) | Change::GainAbilitiesOf(..) | Change::GainVariantsOf(..),
                    Source::Static { of, held, .. },
                ) = (change, effect.origin)
                {
                    let lent = lent_by(&Scope { probe: Some(reads), ..self.scope_held(of, held) }, change);
                    // 602.5c: each lender's ability is one of its own, with its own limits.
                    for (lender, held) in lent {
                        let grant = Some(Grant { lent: NonZeroU32::new(lender.stamp), ..grant });
                        self.derive(id).grant(Held { grant, ..held });
                    }
                } else if let (Change::CreatureTypesOf(_), Ok(model)) = (change, u32::try_from(input[0])) {
                    let subtypes = self.chars(ObjectId(model)).subtypes;
                    self.derive(id).take_creature_types(subtypes);
                } else if let (Change::LoseThisAbility, Source::Lasting(place)) = (change, effect.origin) {
                    if let Key::Ability { address, .. } = self.lasting[place].context.key {
                        self.derive(id).lose_where(|ability| std::ptr::from_ref(ability).addr() == address);
                    }
                } else if layer != Layer::Control {
                    change.apply(self.derive(id), input, grant);
                } else if let Some(player) =
                    u8::try_from(input[0]).ok().map(crate::PlayerId).filter(|&p| !self.seat(p).lost)
                {
                    self.derive_controller(id, player);
                }
            }
        }
    }

    /// What a change of a static ability comes to for one object.
    fn input_for(
        &self,
        id: ObjectId,
        (of, held): (Ref, Held),
        change: &'static Change,
        reads: &Cell<Reads>,
        tallies: &mut Tallies,
    ) -> [i32; 2] {
        let scope = Scope { probe: Some(reads), ..self.scope_held(of, held).about(self.refer(id)) };
        let mut input = || match change {
            Change::SetPower(value) | Change::SetToughness(value) => [tallies.value(&scope, value), 0],
            Change::Pump(power, toughness) => [tallies.value(&scope, power), tallies.value(&scope, toughness)],
            _ => change.input(&scope),
        };
        let is_card_size = change.layer() >= Layer::SetSize && self[id].zone != Some(Zone::Battlefield);
        if is_card_size { self.work_out_size(id, input) } else { input() }
    }
}

impl Applying {
    fn new(origin: Source, changes: &'static [Change], timestamp: u32) -> Self {
        let layers = changes.iter().fold(0, |layers, change| layers | change.layer().bit());
        Self { origin, changes, layers, timestamp, defining: false, affected: None }
    }

    fn can_remove_abilities_in(&self, layer: Layer) -> bool {
        self.changes.iter().any(|change| change.can_remove_abilities() && change.layer() == layer)
    }
}

impl Layer {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// The activated abilities that some objects have now.
pub(super) fn lent_by(scope: &Scope<'_>, change: &Change) -> Vec<(Ref, Held)> {
    let (Change::GainActivatedOf(lenders)
    | Change::GainAbilitiesOf(_, lenders, _)
    | Change::GainVariantsOf(_, lenders)) = change
    else {
        return Vec::new();
    };
    let is_lent = |held: &Held| match change {
        Change::GainVariantsOf(Keyword::Hexproof, _) if held.ability.keyword == Some(Keyword::HexproofFrom) => true,
        Change::GainVariantsOf(keyword, _) => held.ability.keywords().any(|own| own == *keyword),
        Change::GainAbilitiesOf(class, ..) => {
            crate::state::AbilityTag::of(held.ability).is_some_and(|tag| tag.is(*class))
        }
        _ => matches!(held.ability.kind, AbilityKind::Activated(_)),
    };
    let as_lent = |held: Held| match change {
        Change::GainAbilitiesOf(.., Some(period)) => Held { ability: limiting::once_in(*period, held.ability), ..held },
        _ => held,
    };
    let of =
        |lender: Ref| scope.game.chars(lender.id).abilities().filter(is_lent).map(move |held| (lender, as_lent(held)));
    scope.objects(lenders).into_iter().flat_map(of).collect()
}

/// The zones in which a selector could find an object that is not there yet.
fn reach_of(select: &Select) -> Zones {
    match select {
        Select::All(filter) if filter.anchor().is_none() => filter.domain().zones(),
        _ => Zones::EMPTY,
    }
}
