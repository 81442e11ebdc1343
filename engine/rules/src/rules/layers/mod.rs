//! The layers of continuous effects (613).

mod applying;
mod bending;
mod change;
mod dependency;
mod flipping;
mod gathering;
mod indexing;
mod limiting;
mod patching;
mod refresh;
mod tallies;
mod text;

use std::cell::Cell;

use smallvec::SmallVec;

pub(crate) use applying::lent_by;
pub(crate) use change::{Layer, Layered};

use self::tallies::Tallies;
use crate::card::{Characteristics, Has, Held, Key, is_about_nature};
use crate::interface::{Entity, ObjectId};
use crate::language::{
    AbilityKind, Change, Condition, Continuous, Filter, Relation, Select, Stat, Static, Status, Value,
};
use crate::query::Scope;
use crate::state::{BroadEffect, Game, Reads, Ref, Sway};
use crate::vocabulary::Zone;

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
    /// The one object that a static ability can apply to: its own, or the one that this is attached to.
    subject: Option<ObjectId>,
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
struct Pass<'a> {
    effects: SmallVec<[Applying; 6]>,
    /// The objects that are being worked out, unless all are.
    among: Option<&'a [ObjectId]>,
    /// Some effect depends on another, or on what a pass over a few objects cannot see.
    is_entangled: bool,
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
    /// The same, less what it read of each object only to tell whether it applies to that one.
    far_reads: Reads,
    /// Whether its condition holds, if it has one.
    condition: Option<bool>,
    /// Its object no longer has the ability.
    is_lost: bool,
}

/// Which static abilities a pass lists: at first all of them, and later those that have been granted since.
#[derive(Clone, Copy, PartialEq)]
enum Statics {
    All,
    Granted,
    /// In a pass over a few objects, those that apply to their own object alone.
    OnItself,
    /// The same for those that apply to what it is attached to.
    OnHost,
}

impl Pass<'_> {
    #[inline(always)]
    fn covers(&self, id: ObjectId) -> bool {
        self.among.is_none_or(|among| among.contains(&id))
    }
}

impl Game {
    /// Works out every object's characteristics and controller, and notes who has read what for that.
    pub(crate) fn apply_layers(&mut self) {
        let mut pass = Pass::default();
        (self.index.stale, self.index.is_patchable) = (true, false);
        pass.effects.reserve(self.index.broad_effects.len() + self.index.derived.len());
        self.pass_through_layers(&mut pass);
        // "As long as" speaks of the game as it ends up, even in an ability that applies in an early layer.
        let (mut is_wrong, reads) = (false, Cell::default());
        for &(origin, held_then) in &pass.hasty {
            if let Source::Static { of, held, ability, .. } = origin {
                let holds = Scope { probe: Some(&reads), ..self.scope_held(of, held) }.holds(&ability.condition);
                pass.assumed.push(((of, held.key()), holds));
                is_wrong |= holds != held_then;
            }
        }
        if is_wrong {
            let earlier = self.index.readers.clone();
            self.pass_through_layers(&mut pass);
            reads.set(
                earlier.of_objects.iter().fold(reads.get() | earlier.of_all | earlier.of_each, |all, it| all | it.1),
            );
        }
        let readers = &mut self.index.readers;
        readers.of_all |= reads.get().beyond_size();
        readers.are_entangled = pass.is_entangled || is_wrong;
        // Who controls a spell leaves no mark on its characteristics.
        if self.index.stolen {
            readers.of_each |= Reads::of_zone(Zone::Stack);
        }
    }

    /// Whether an effect has changed an object's card types, or one of its own abilities could.
    pub(crate) fn has_passing_types(&self, id: ObjectId) -> bool {
        let retypes = |held: Held| {
            let AbilityKind::Static(fixed) = &held.ability.kind else { return false };
            let Continuous::Modify(Select::This, changes) = &fixed.effect else { return false };
            changes.iter().any(|change| change.layer() == Layer::Type)
        };
        let chars = self.chars(id);
        chars.types != self[id].base.types
            || (chars.roles.has.contains(Has::MODIFIER) && chars.abilities().any(retypes))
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
        self.apply_gathered(pass);
        // The triggers of such objects come in the order in which they were changed.
        let is_unlisted = |(id, chars): &(_, Characteristics)| chars.roles.roams() && !self.index.roamers.contains(id);
        pass.is_entangled |= self.index.derived.iter().any(is_unlisted);
    }

    /// Layers 2 and 4 to 7.
    fn apply_gathered(&mut self, pass: &mut Pass) {
        self.gather_keyword_counters(pass);
        if pass.effects.is_empty() {
            return self.apply_size_counters(pass);
        }
        let present = |pass: &Pass| pass.effects.iter().fold(0, |layers, effect| layers | effect.layers);
        let layers = present(pass);
        if pass.among.is_some() && layers & Layer::Control.bit() != 0 {
            return pass.is_entangled = true;
        }
        for layer in [Layer::Control, Layer::Type, Layer::Color, Layer::Ability] {
            if layers & layer.bit() != 0 {
                self.apply_layer(pass, layer, 0);
            }
        }
        // An effect may have granted static abilities, which then have effects of their own.
        let has_statics = |(_, chars): &(_, Characteristics)| chars.is_granted_a_modifier();
        if layers & Layer::Ability.bit() != 0 && pass.among.is_none() && self.index.derived.iter().any(has_statics) {
            let known = pass.effects.len();
            self.gather_statics(pass, Statics::Granted);
            self.apply_layer(pass, Layer::Ability, known);
        }
        let layers = present(pass);

        for layer in [Layer::SetSize, Layer::ChangeSize, Layer::Switch] {
            if layer == Layer::ChangeSize {
                self.apply_size_counters(pass);
            }
            if layers & layer.bit() != 0 {
                self.apply_layer(pass, layer, 0);
            }
        }
    }

    /// 613.4c.
    fn apply_size_counters(&mut self, pass: &Pass) {
        for place in 0..self.counters.all().len() {
            let pile = self.counters.all()[place];
            if let Entity::Object(id) = pile.on
                && pass.covers(id)
                && let Some((power, toughness)) = pile.kind.size()
            {
                let count = pile.count.try_into().unwrap_or(i32::MAX);
                self.derive(id).pump(power.saturating_mul(count), toughness.saturating_mul(count));
            }
        }
    }

    /// Applies one layer of the effects from `first` on: defining abilities first, then by dependency and timestamp.
    fn apply_layer(&mut self, pass: &mut Pass, layer: Layer, first: usize) {
        let mut queue = SmallVec::<[usize; 16]>::new();
        (first..pass.effects.len()).filter(|&i| pass.effects[i].layers & layer.bit() != 0).for_each(|i| queue.push(i));
        let (mut writes, mut has_removal, mut tallies) = (layer.writes(), false, Tallies::default());
        if queue.len() > 1 {
            queue.sort_by_key(|&i| pass.effects[i].rank(pass));
            let effects = queue.iter().map(|&i| &pass.effects[i]);
            if layer == Layer::Type {
                writes = effects.clone().flat_map(|it| it.changes).map(Change::writes).collect();
            }
            if matches!(layer, Layer::Type | Layer::Ability) {
                let has_keyword = effects
                    .clone()
                    .any(|it| matches!(it.origin, Source::Static { held, .. } if held.ability.keyword.is_some()));
                has_removal = { effects }.any(|it| it.can_end_an_effect(layer, has_keyword));
            }
        }
        for done in 0..queue.len() {
            let waiting = &mut queue[done..];
            // From here on, no layer changes what is tallied.
            let settled = (layer >= Layer::Ability).then_some(&mut tallies);
            let mut outlook = self.outlook(pass, &pass.effects[waiting[0]], settled);
            let place = match &outlook {
                _ if waiting.len() == 1 => 0,
                Some(it) if has_removal || self.is_sensitive(it.reads & writes, layer) => {
                    if pass.among.is_some() {
                        return pass.is_entangled = true;
                    }
                    self.first_independent(pass, waiting, layer)
                }
                None if layer == Layer::Type && !matches!(pass.effects[waiting[0]].origin, Source::Static { .. }) => {
                    self.giver_of_missing_type(pass, waiting).unwrap_or(0)
                }
                _ => 0,
            };
            if place > 0 {
                pass.is_entangled = true;
                waiting[..=place].rotate_right(1);
                outlook = self.outlook(pass, &pass.effects[waiting[0]], None);
            }
            let (effect, reads) = (&mut pass.effects[waiting[0]], Cell::new(Reads::empty()));
            if let Some(outlook) = outlook {
                reads.set(outlook.far_reads);
                self.index.readers.of_each |= (outlook.reads - outlook.far_reads).beyond_size();
                // A condition on what its own layer writes is judged there, or the effect could undo itself.
                let is_rechecked = !self.takes_shortcuts() && !outlook.reads.intersects(layer.writes());
                let may_be_hasty = || outlook.reads.intersects(layer.settled_later()) || is_rechecked;
                if let Some(held) = outlook.condition.filter(|_| may_be_hasty()) {
                    pass.hasty.push((effect.origin, held));
                }
                if let (Source::Static { of, held, ability, select }, None) = (effect.origin, effect.subject)
                    && pass.among.is_none()
                    && outlook.condition != Some(false)
                    && !outlook.is_lost
                {
                    let Applying { changes, layers, timestamp, .. } = *effect;
                    self.index.broad_effects.push(BroadEffect {
                        of,
                        held,
                        ability,
                        select,
                        changes,
                        layers,
                        timestamp,
                    });
                }
                effect.affected = Some(outlook.affected);
            }
            self.apply_effect(effect, layer, &reads, &mut tallies);
            let reads = if layer >= Layer::SetSize { reads.get() } else { reads.get().beyond_size() };
            // Only a pass over everything shows the other objects as they are partway through the layers.
            let is_early = reads.intersects(layer.writes() | layer.settled_later());
            pass.is_entangled |= is_early && pass.among.is_some();
            match effect.subject {
                Some(id) if !is_early && !reads.is_empty() => self.index.readers.of_objects.push((id, reads)),
                _ => self.index.readers.of_all |= reads,
            }
        }
    }

    /// There is none if the objects of the effect are settled.
    fn outlook(&self, pass: &Pass, effect: &Applying, tallies: Option<&mut Tallies>) -> Option<Outlook> {
        let (None, Source::Static { of, held, ability, select }) = (&effect.affected, effect.origin) else {
            return None;
        };
        let mut outlook = Outlook {
            affected: Ids::new(),
            reads: Reads::empty(),
            far_reads: Reads::empty(),
            condition: None,
            is_lost: false,
        };
        // An effect that a pass over everything has left in the index is known to be there, and its condition to hold.
        let is_known = pass.among.is_some() && effect.subject.is_none();
        if !is_known
            && self[of.id].derived.is_some()
            && !self.chars(of.id).abilities().any(|has| has.key() == held.key())
        {
            return Some(Outlook { is_lost: true, ..outlook });
        }
        let lends = |change: &Change| change.lenders().is_some();
        let is_lending = effect.layers & Layer::Ability.bit() != 0 && effect.changes.iter().any(lends);
        let reads = Cell::new(if is_lending { Reads::ABILITIES } else { Reads::empty() });
        let scope = || Scope { probe: Some(&reads), ..self.scope_held(of, held) };
        if !is_known && !matches!(ability.condition, Condition::Always) {
            let assumed = pass.assumed.iter().find(|(key, _)| *key == (of, held.key()));
            outlook.condition = Some(match (assumed, tallies) {
                (Some(&(_, holds)), _) => holds,
                (None, Some(tallies)) => tallies.holds(&scope(), &ability.condition),
                (None, None) => scope().holds(&ability.condition),
            });
        }
        outlook.far_reads = reads.get();
        let affected = &mut outlook.affected;
        match effect.subject {
            _ if outlook.condition == Some(false) => {}
            Some(id) => affected.push(id),
            None => {
                let scope = scope();
                if pass.among.is_none() {
                    scope.each_current(select, |thing| thing.object().into_iter().for_each(|it| affected.push(it.id)));
                }
                for &id in pass.among.unwrap_or(self.index.entering.as_slice()) {
                    if self[id].zone.is_some()
                        && !affected.contains(&id)
                        && scope.is_among(select, self.refer(id).into())
                    {
                        affected.push(id);
                    }
                }
                if !matches!(select, Select::All(filter) if is_about_itself(filter)) {
                    outlook.far_reads = reads.get();
                }
            }
        }
        outlook.reads = reads.get();
        Some(outlook)
    }
}

impl Applying {
    fn new(origin: Source, changes: &'static [Change], timestamp: u32) -> Self {
        let layers = changes.iter().fold(0, |layers, change| layers | change.layer().bit());
        Self { origin, changes, layers, timestamp, defining: false, subject: None, affected: None }
    }

    /// Defining abilities come first, and then timestamps count. Ties go by the order in which a pass over everything
    /// lists effects, which a pass over a few objects has to restore.
    #[inline]
    fn rank(&self, pass: &Pass) -> (u64, usize) {
        let place = match self.origin {
            Source::Static { held, .. } if pass.among.is_some() => std::ptr::from_ref(held.ability).addr(),
            Source::KeywordCounter if pass.among.is_some() => usize::MAX,
            _ => 0,
        };
        (u64::from(!self.defining) << u32::BITS | u64::from(self.timestamp), place)
    }

    /// Whether it could take away the ability that another effect comes from. `has_keyword` says if that is a keyword.
    fn can_end_an_effect(&self, layer: Layer, has_keyword: bool) -> bool {
        let is_of_keyword = |change: &Change| matches!(change, Change::Lose(_) | Change::Bar(_));
        self.changes
            .iter()
            .any(|it| it.can_remove_abilities() && it.layer() == layer && (has_keyword || !is_of_keyword(it)))
    }
}

impl Layer {
    fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Whether all that a filter asks about is the object that it tests.
fn is_about_itself(filter: &Filter) -> bool {
    use Status::*;
    match filter {
        Filter::And(all) | Filter::Or(all) => all.iter().all(is_about_itself),
        Filter::Not(inner) => is_about_itself(inner),
        Filter::Status(status) => matches!(status, Tapped | Attacking | Blocking | Blocked | Unblocked | Commander),
        Filter::Related(Relation::Attacks, defender) => {
            matches!(**defender, Filter::You | Filter::Opponent | Filter::Player)
        }
        Filter::Where(test) => {
            matches!(**test, Condition::Compare(Value::Stat(Stat::Counters(_), Select::Candidate), _, Value::N(_)))
        }
        _ => is_about_nature(filter),
    }
}
