//! A state of the game, up to what cannot matter to a loop: which incarnation an object is, what the timestamps are apart
//! from their order, and whatever can only show once the step is over.
//!
//! What has no special treatment here is written out as it is. That can only make two states look different.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{Debug, Write};

use super::Cycle;
use crate::card::{Characteristics, Grant, Key};
use crate::interface::{Entity, ObjectId, PlayerId};
use crate::language::{AbilityKind, Change, Continuous, On, Rule};
use crate::state::{
    Context, Delayed, Expiry, Game, Gauge, Lasting, LastingEffect, Nature, Note, Pick, Player, Ref, StackItem, Thing,
    Things, TriggerEvent, Use,
};
use crate::vocabulary::Counter;

#[derive(Default)]
pub(super) struct Sketch {
    /// All that must be the same in a repeat.
    fixed: String,
    /// What a repeat may have more of. A gauge that is absent is 0.
    amounts: BTreeMap<Gauge, i64>,
    /// For each kind of new token that is only counted, some old tokens that are just like it.
    pub twins: BTreeSet<Vec<ObjectId>>,
}

impl Sketch {
    /// What it has more of, if it repeats an earlier state.
    pub fn growth_since(&self, earlier: &Self) -> Option<Vec<Gauge>> {
        let amount = |sketch: &Self, gauge| sketch.amounts.get(gauge).copied().unwrap_or(0);
        let repeats = self.fixed == earlier.fixed && earlier.amounts.iter().all(|(it, &was)| amount(self, it) >= was);
        let grown = self.amounts.iter().filter(|&(gauge, &now)| now > amount(earlier, gauge));
        // Whether more tokens matter is told by `twins`.
        repeats.then(|| grown.map(|(gauge, _)| *gauge).filter(|gauge| !matches!(gauge, Gauge::Twins(_))).collect())
    }
}

/// Makes the sketches of one trial.
pub(super) struct Artist {
    cycle: Cycle,
    /// How many objects there were at the start. Those keep their identity, and later ones have none.
    old: usize,
    /// Characteristics are written as their place in here.
    characteristics: Vec<Characteristics>,
}

struct Pen<'a> {
    artist: &'a mut Artist,
    game: &'a Game,
    sketch: Sketch,
    notes: Vec<&'a (Ref, Note)>,
    /// The objects described so far, each with the number that stands for it from then on.
    described: BTreeMap<(ObjectId, u32), usize>,
    times: Vec<u32>,
}

impl Artist {
    pub fn new(start: &Game, cycle: Cycle) -> Self {
        Self { cycle, old: start.objects.len(), characteristics: Vec::new() }
    }

    pub fn sketch(&mut self, game: &Game) -> Sketch {
        let notes =
            game.notes.iter().filter(|(_, note)| !matches!(note, Note::Used { how: Use::Resolved, .. })).collect();
        let (sketch, described, times) = Default::default();
        let mut pen = Pen { artist: self, game, sketch, notes, described, times };
        pen.whole_game();
        pen.sketch
    }
}

impl Pen<'_> {
    fn put(&mut self, what: impl Debug) {
        // Writing to a string cannot fail.
        let _ = write!(self.sketch.fixed, "{what:?};");
    }

    fn add(&mut self, gauge: Gauge, amount: impl Into<i64>) {
        *self.sketch.amounts.entry(gauge).or_default() += amount.into();
    }

    fn list<T>(&mut self, all: impl IntoIterator<Item = T>, mut each: impl FnMut(&mut Self, T)) {
        self.put('[');
        all.into_iter().for_each(|one| each(self, one));
        self.put(']');
    }

    fn whole_game(&mut self) {
        let game = self.game;
        self.put((&game.turn, &game.combat, game.monarch, game.initiative, game.daytime));
        self.list(&game.ventures, |pen, venture| pen.put((venture.card, venture.room, venture.is_complete)));
        // Of the abilities that are never reached, only state triggers have an effect: they do not trigger again (603.8).
        let tells = |&(depth, item): &(usize, &StackItem)| {
            depth == 0 || item.id.object().is_some() || item.trigger.is_some_and(|trigger| trigger.state.is_some())
        };
        self.list(game.stack.iter().rev().enumerate().filter(tells), |pen, (_, item)| pen.stack_item(item));
        self.list(&game.lasting, Self::lasting);
        self.list(&game.delayed, Self::delayed);
        self.list(game.apnap(), Self::player);
        for zone in [&game.phased_out, &game.exile, &game.command, &game.outside, &game.battlefield] {
            self.list(zone, |pen, &id| pen.resident(id));
        }
        let mut order = self.times.clone();
        order.sort_unstable();
        order.dedup();
        self.list(self.times.clone(), |pen, time| pen.put(order.binary_search(&time)));
    }

    fn player(&mut self, id: PlayerId) {
        let player = self.game.seat(id);
        self.add(Gauge::Life(id), player.life.max(0));
        self.add(Gauge::Debt(id), -i64::from(player.life.min(0)));
        self.counters(id.into());
        for hidden in [&player.library, &player.hand] {
            match self.artist.cycle {
                Cycle::Triggers => self.list(hidden, |pen, &id| pen.resident(id)),
                Cycle::StateBasedActions => self.put(hidden.len()),
            }
        }
        self.list(&player.graveyard, |pen, &id| pen.resident(id));
        // Nobody can be made to spend mana.
        let (library, hand, graveyard, pool) = Default::default();
        self.put((id, Player { life: 0, library, hand, graveyard, pool, ..player.clone() }));
    }

    /// An object in its zone. A new token that nothing has referred to is only counted, if there are old ones like it.
    fn resident(&mut self, id: ObjectId) {
        let (game, old) = (self.game, self.artist.old);
        let object = game.refer(id);
        let is_token = |id: ObjectId| game[id].nature == Nature::Token;
        if id.index() >= old && is_token(id) && !self.described.contains_key(&(id, object.stamp)) && self.is_quiet(id) {
            let olds = game.battlefield.iter().copied().filter(|&other| other.index() < old && is_token(other));
            let twins: Vec<_> = olds.filter(|&it| game.alike(game.refer(it).into(), object.into())).take(3).collect();
            if let [first, _, ..] = twins[..] {
                self.add(Gauge::Twins(first), 1);
                self.sketch.twins.insert(twins);
                return;
            }
        }
        self.object(object);
    }

    /// Whether it has no static ability of which two would do more than one.
    fn is_quiet(&self, id: ObjectId) -> bool {
        self.game.chars(id).abilities().all(|held| match &held.ability.kind {
            AbilityKind::Static(fixed) => matches!(fixed.effect, Continuous::Rule(Rule::Forbid(_))),
            _ => true,
        })
    }

    fn things<'t>(&mut self, things: impl IntoIterator<Item = &'t Thing>) {
        self.list(things, |pen, &thing| match thing {
            Thing::Object(object) => pen.object(object),
            Thing::Ability(_) if !pen.game.exists(thing) => pen.put("gone"),
            Thing::Ability(_) | Thing::Player(_) => pen.put(thing),
        });
    }

    fn object(&mut self, object: Ref) {
        let next = self.described.len();
        let number = *self.described.entry((object.id, object.stamp)).or_insert(next);
        self.put(number);
        if number < next {
            return;
        }
        let (game, id) = (self.game, object.id);
        let (facts, is_old) = (game.facts(object), id.index() < self.artist.old);
        let it = facts.object;
        self.put((is_old.then_some(id), facts.live, it.card.name(), it.zone, it.nature, it.flags, it.face));
        self.put((it.owner, it.holder, it.controller, std::ptr::from_ref(it.base)));
        self.list(it.blueprint, |pen, place| pen.characteristics(&game.blueprints[place.get() as usize - 1]));
        self.things(&game.scope_of(None, it.owner).host_of(object));
        self.list(facts.detail.iter().flat_map(|detail| &detail.attached), |pen, &attached| pen.object(attached));
        if facts.live && is_old {
            self.add(Gauge::Damage(id), it.damage);
            self.counters(id.into());
        } else {
            self.put((it.damage, game.scope_of(None, it.owner).counters(object.into())));
            self.characteristics(facts.chars);
        }
        if facts.live {
            self.times.push(it.timestamp);
        }
        let notes: Vec<_> = self.notes.iter().filter(|(on, _)| *on == object).map(|(_, note)| note).collect();
        self.list(notes, Self::note);
    }

    fn characteristics(&mut self, chars: &Characteristics) {
        let known = &mut self.artist.characteristics;
        let place = known.iter().position(|other| other.same_as(chars)).unwrap_or_else(|| {
            known.push(chars.clone());
            known.len() - 1
        });
        self.put(place);
    }

    /// More counters change nothing by themselves, unless the rules count them or they shrink a creature.
    fn counters(&mut self, on: Entity) {
        let game = self.game;
        self.list(game.counters.all().iter().filter(|pile| pile.on == on), |pen, pile| {
            let (kind, count, (power, toughness)) = (pile.kind, pile.count, pile.kind.size().unwrap_or_default());
            pen.put(kind);
            pen.times.extend(kind.keyword().map(|_| pile.timestamp));
            if power < 0
                || toughness < 0
                || kind == Counter::LORE
                || kind == Counter::RAD
                || (kind == Counter::POISON && count < game.lethal_poison())
            {
                return pen.put(count);
            }
            pen.add(Gauge::Counters(on, kind), count);
            if let Entity::Object(id) = on {
                pen.add(Gauge::Power(id), i64::from(power) * i64::from(count));
                pen.add(Gauge::Toughness(id), i64::from(toughness) * i64::from(count));
            }
        });
    }

    fn note(&mut self, note: &Note) {
        self.put(std::mem::discriminant(note));
        match *note {
            Note::ExiledWith(link) => {
                self.object(link.source);
                self.times.push(link.acquired);
                self.put(link.lent);
            }
            Note::ExiledUntilGone(by, home) => {
                self.object(by);
                self.put(home);
            }
            Note::PaidBy(how, by) => {
                self.object(by);
                self.put(how);
            }
            Note::Copied(time) | Note::EnteredTogether(time) => self.times.push(time),
            Note::PreparedBy(permanent) => self.object(permanent),
            _ => self.put(note),
        }
    }

    fn stack_item(&mut self, item: &StackItem) {
        self.put((item.kind, item.tag, item.body.map(std::ptr::from_ref)));
        self.list(item.id.object(), Self::object);
        self.list(&item.picks, Self::pick);
        self.context(&item.context);
    }

    fn pick(&mut self, pick: &Pick) {
        self.put(pick.mode);
        self.list(&pick.targets, |pen, group| pen.things(group));
        self.list(&pick.shares, |pen, (group, target, share)| {
            pen.things([target]);
            pen.put((group, share));
        });
    }

    fn context(&mut self, context: &Context) {
        let mut rest = context.clone();
        self.list(rest.this.take(), Self::object);
        self.list(rest.grant.take(), |pen, Grant { by, timestamp, lent, color }| {
            pen.list(by, Self::object);
            pen.times.push(timestamp);
            pen.put((lent, color));
        });
        self.times.push(std::mem::take(&mut rest.since));
        if let Key::Ability { granted: time, .. } | Key::Lasting(time) = &mut rest.key {
            self.times.push(std::mem::take(time));
        }
        self.pick(&std::mem::replace(&mut rest.pick, Pick::new(0)));
        let TriggerEvent { subjects, others, after, .. } = &mut rest.trigger_event;
        *after = 0;
        let results = rest.vars.iter_mut().map(|done| &mut done.things);
        let lists: Vec<Things> =
            [subjects, others, &mut rest.paid].into_iter().chain(results).map(std::mem::take).collect();
        self.list(&lists, |pen, things| pen.things(things));
        self.list(std::mem::take(&mut rest.moved), |pen, (old, new)| pen.list([old, new], Self::object));
        self.put(rest);
    }

    fn lasting(&mut self, lasting: &Lasting) {
        let game = self.game;
        let objects: Vec<_> = lasting.effect.objects().iter().copied().filter(|&it| game.is_live(it)).collect();
        match &lasting.effect {
            LastingEffect::Other { effect: Continuous::Rule(Rule::Forbid(on) | Rule::Require(on)), .. }
                if matches!(
                    on.on,
                    On::Attacks | On::Blocks | On::BlockedBy | On::DeclaredBlocker | On::BecomesBlocked
                ) =>
            {
                return;
            }
            LastingEffect::Other { effect, left } => self.put((std::ptr::from_ref(*effect), left)),
            _ if objects.is_empty() => return,
            LastingEffect::Modify { changes, fixed, .. } => {
                self.put(changes.as_ptr());
                changes.iter().zip(fixed).for_each(|(change, &input)| self.change(change, input, &objects));
            }
            LastingEffect::Copy { values, .. } | LastingEffect::Merge { values, .. } => self.characteristics(values),
            LastingEffect::Reword { swap, .. } => self.put(swap),
            LastingEffect::Regeneration(_) => self.put("regeneration"),
        }
        self.list(objects, Self::object);
        self.times.push(lasting.timestamp);
        self.expiry(lasting.expiry);
        if matches!(lasting.effect, LastingEffect::Other { .. }) || matches!(lasting.expiry, Expiry::While(_)) {
            self.context(&lasting.context);
        } else {
            self.list(lasting.context.this, Self::object);
            self.put(&lasting.context.named);
        }
    }

    fn change(&mut self, change: &Change, input: [i32; 2], objects: &[Ref]) {
        let are_old = objects.iter().all(|object| object.id.index() < self.artist.old);
        match (change, input) {
            (Change::Pump(..), [power, toughness]) if are_old && power >= 0 && toughness >= 0 => {
                for object in objects {
                    self.add(Gauge::Power(object.id), power);
                    self.add(Gauge::Toughness(object.id), toughness);
                }
            }
            _ => self.put(input),
        }
    }

    fn expiry(&mut self, expiry: Expiry) {
        match expiry {
            Expiry::While(condition) => self.put(std::ptr::from_ref(condition)),
            _ => self.put(std::mem::discriminant(&expiry)),
        }
    }

    fn delayed(&mut self, delayed: &Delayed) {
        let Delayed { trigger, context, expiry, fires, .. } = delayed;
        if trigger.on.is_empty() || !trigger.on.iter().all(|pattern| matches!(pattern.on, On::Begins(_))) {
            self.put((std::ptr::from_ref(*trigger), fires));
            self.expiry(*expiry);
            self.context(context);
        }
    }
}
