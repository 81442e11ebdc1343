//! Instructions that leave something behind: continuous effects (611.2), delayed triggers and emblems.

use std::slice::from_ref;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::card::{Card, Characteristics, Grant, Held};
use crate::interface::{EventKind, Journal, NameKind, PlayerId, Transition};
use crate::language::{
    Ability, Change, Condition, Continuous, Duration, Filter, Fires, Mark, Node, Rule, Select, Status, Triggered, Words,
};
use crate::query::{Scope, Tense};
use crate::rules::choosing::Verb;
use crate::rules::layers::{Layered, lent_by};
use crate::rules::{Flow, Io};
use crate::state::{
    Context, Done, Expiry, Firing, Game, Lapses, Lasting, LastingEffect, Naming, Nature, Note, Ref, Thing,
};
use crate::vocabulary::{Subtype, Zone};

/// What would end an effect that lasts for as long as this holds.
fn fatal_lapses(condition: &Condition) -> Lapses {
    let of_test = |test: &Filter| match test {
        Filter::Status(Status::Tapped) => Lapses::TAPPED,
        Filter::ControlledBy(who) if **who == Filter::You => Lapses::CONTROLLED,
        _ => Lapses::empty(),
    };
    match condition {
        Condition::And(all) => all.iter().map(fatal_lapses).collect(),
        Condition::Is(Select::This, filter) => filter.conjuncts().iter().map(of_test).collect(),
        _ => Lapses::empty(),
    }
}

static ON_THE_STACK: Condition = Condition::Is(Select::This, Filter::In(Zone::Stack));

/// The changes that grant some abilities, made once in a process as definitions are.
fn granting(abilities: &[Ability]) -> &'static [Change] {
    static MADE: Mutex<Vec<&'static [Change]>> = Mutex::new(Vec::new());
    let wanted: Box<[_]> = abilities.iter().cloned().map(Change::Grant).collect();
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.iter().copied().find(|known| **known == *wanted).unwrap_or_else(|| {
        let new: &'static [Change] = Box::leak(wanted);
        made.push(new);
        new
    })
}

impl Game {
    /// 611.2.
    pub(super) fn apply_continuous(
        &mut self,
        io: Io,
        cx: &mut Context,
        continuous: &'static Continuous,
        duration: &'static Duration,
    ) -> Flow<Done> {
        if cx.arrival.is_some()
            && let Continuous::Modify(Select::This, changes) = continuous
            && let [Change::Copy(of, except)] = &changes[..]
        {
            let expiry = self.expiry(cx, duration);
            return self.enter_as_copy(io, cx, (of, except), expiry);
        }
        let mut done = Done::carried_out();
        let objects = match continuous {
            Continuous::Modify(what, changes) => {
                let mut objects = self.objects_to_modify(io, cx, what)?;
                // 108.4a: only a permanent or a spell has a controller.
                if changes.iter().any(|change| matches!(change, Change::Control(_))) {
                    objects.retain(|it| self[it.id].zone != Some(Zone::Exile));
                }
                objects
            }
            _ => Vec::new(),
        };
        let Some(expiry) = self.expiry(cx, duration) else { return Ok(Done::default()) };
        let context = Arc::new(cx.clone());
        // The numbers are those from before it applies.
        let wording = (self.journal_level != Journal::Off).then(|| match continuous {
            Continuous::Modify(_, changes) => self.word_changes(cx, &objects, changes, duration),
            Continuous::Rule(Rule::Marks(..)) => self.wording(|names| self.word_duration(cx, names, duration)),
            effect => self.word_rule(cx, effect, duration),
        });
        match continuous {
            Continuous::Modify(..) if objects.is_empty() => return Ok(Done::default()),
            Continuous::Modify(_, changes) => {
                self.begin_changes(&context, &objects, changes, expiry);
                done = Done::objects(objects.iter().copied());
            }
            effect => {
                let left = match effect {
                    Continuous::Replace(it) if let Some(size) = it.with.capacity() => self.scope(cx).amount(size),
                    Continuous::Rule(Rule::MayPlay(permission)) => permission.most.unwrap_or(0).into(),
                    _ => 0,
                };
                self.add_lasting(LastingEffect::Other { effect, left }, &context, expiry);
            }
        }
        let transition = |mark| match mark {
            Mark::Saddled => Some(Transition::BecomesSaddled),
            Mark::Paired => Some(Transition::BecomesPaired),
            Mark::Goaded => Some(Transition::BecomesGoaded),
            Mark::RingBearer => Some(Transition::BecomesRingBearer),
            Mark::Encoded => Some(Transition::HasCardEncoded),
            Mark::Haunted => Some(Transition::BecomesHaunted),
            Mark::Banded => Some(Transition::JoinsBand),
            Mark::Adaptable => None,
        };
        if let Continuous::Rule(Rule::Marks(bearers, mark)) = continuous
            && let Some(how) = transition(*mark)
        {
            let mut bearers = self.scope(cx).objects(bearers);
            bearers.retain(|object| self.is_permanent(*object));
            for object in bearers {
                self.report_change(cx.this, object.into(), how.clone());
                self.gloss(|_| wording.clone().unwrap_or_default());
            }
        } else {
            self.report(cx.this, |game| EventKind::EffectBegan {
                objects: objects.iter().map(|&it| game.named(it)).collect(),
            });
            self.gloss(|_| wording.unwrap_or_default());
        }
        self.take_effect(io, done)
    }

    /// 603.7.
    pub(super) fn create_delayed_trigger(
        &mut self,
        io: Io,
        cx: &Context,
        trigger: &'static Triggered,
        fires: &'static Fires,
    ) -> Flow<Done> {
        let (expiry, firing) = match fires {
            Fires::Once => (Some(Expiry::Never), Firing::Once),
            Fires::OnceWithin(duration) => (self.expiry(cx, duration), Firing::Once),
            Fires::EachTimeWithin(duration) => (self.expiry(cx, duration), Firing::EachTime),
            Fires::EachTimeUnlessWaiting => {
                let is_waiting =
                    self.delayed.iter().any(|it| std::ptr::eq(it.trigger, trigger) && it.context.you == cx.you);
                ((!is_waiting).then_some(Expiry::Never), Firing::EachTime)
            }
        };
        if let Some(expiry) = expiry {
            self.delay(trigger, cx.clone(), expiry, firing);
            self.report(cx.this, |_| EventKind::Delayed { player: cx.you });
            self.gloss(|game| game.word_delayed(cx, trigger, fires));
        }
        self.take_effect(io, Done::carried_out())
    }

    /// 612.
    pub(super) fn change_text(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        (kind, barred): (NameKind, Option<Subtype>),
        duration: &'static Duration,
    ) -> Flow<Done> {
        let (objects, player) = (self.objects_for(io, cx, what, Verb::Other)?.into_vec(), cx.actor);
        let Some(swap) = self.name_swap(io, cx.at(player), kind, barred)? else { return Ok(Done::default()) };
        self.report(cx.this, |_| EventKind::Chose { player, what: swap.into() });
        self.gloss(|game| {
            game.wording(|names| {
                let objects: Vec<_> = objects.iter().map(|&object| names.of(object.into())).collect();
                format!("in the text of {}, {}", objects.join(" and "), game.word_duration(cx, names, duration))
            })
        });
        if let Some(expiry) = self.expiry(cx, duration) {
            self.add_lasting(LastingEffect::Reword { objects, swap }, &Arc::new(cx.clone()), expiry);
        }
        self.take_effect(io, Done::carried_out())
    }

    pub(super) fn give_emblems(
        &mut self,
        io: Io,
        cx: &Context,
        who: &Select,
        abilities: &'static [Ability],
    ) -> Flow<Done> {
        for (player, source) in self.scope(cx).players(who).into_iter().filter_map(|player| Some((player, cx.this?))) {
            self.give_emblem(player, self.facts(source).object.card, abilities);
            self.report_change(cx.this, player.into(), Transition::GetsEmblem);
            self.gloss(|game| {
                game.wording(|_| {
                    abilities.iter().map(|it| format!("\"{}\"", it.words())).collect::<Vec<_>>().join(" and ")
                })
            });
        }
        self.take_effect(io, Done::carried_out())
    }

    /// 701.54c.
    pub(super) fn give_the_ring(&mut self, io: Io, cx: &Context, abilities: &'static [Ability]) -> Flow<Done> {
        static THE_RING: LazyLock<Card> = LazyLock::new(|| Card::of_the_rules("The Ring", Vec::new()));
        self.give_emblem(cx.actor, *THE_RING, abilities);
        self.report_change(cx.this, cx.actor.into(), Transition::GetsEmblem);
        self.take_effect(io, Done::carried_out())
    }

    /// An effect on a permanent does not follow it to the graveyard, even if the ability could find it there.
    fn objects_to_modify(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Vec<Ref>> {
        let mut objects = self.objects_for(io, cx, what, Verb::Other)?.into_vec();
        let has_fallen = |it: &Ref| {
            let was_permanent =
                |(old, new): &(Ref, Ref)| new == it && self.facts(*old).object.zone == Some(Zone::Battlefield);
            !matches!(self[it.id].zone, Some(Zone::Battlefield | Zone::Exile)) && cx.moved.iter().any(was_permanent)
        };
        objects.retain(|object| !has_fallen(object));
        Ok(objects)
    }

    /// When an effect that begins now will end. One whose time is over before it starts has none (611.2b).
    fn expiry(&self, cx: &Context, duration: &'static Duration) -> Option<Expiry> {
        let scope = self.scope(cx);
        Some(match duration {
            Duration::Forever => Expiry::Never,
            Duration::EndOfTurn => Expiry::EndOfTurn,
            Duration::EndOfCombat => Expiry::EndOfCombat,
            Duration::NextTurn => Expiry::TurnOf(cx.actor),
            Duration::EndOfNextTurn => Expiry::EndOfTurnOf(cx.actor),
            Duration::DuringNextTurn => Expiry::Dormant(cx.actor),
            Duration::NextUpkeep => Expiry::UpkeepOf(cx.actor),
            Duration::NextEndStep => Expiry::EndStepOf(cx.actor),
            Duration::NextUntapStep(of) => Expiry::UntapStepOf(*scope.current(of).first()?),
            Duration::UntilPaid(cost) => Expiry::Paid(cost),
            Duration::While(condition) if cx.lapses.intersects(fatal_lapses(condition)) => return None,
            Duration::While(condition) => {
                Scope { tense: Tense::Strict, ..scope }.holds(condition).then_some(Expiry::While(condition))?
            }
        })
    }

    pub(crate) fn add_lasting(&mut self, effect: LastingEffect, context: &Arc<Context>, expiry: Expiry) {
        self.progress.may_end_effects |= matches!(expiry, Expiry::Paid(_));
        let timestamp = self.tick();
        if let LastingEffect::Copy { objects, .. } = &effect {
            objects.iter().for_each(|&object| self.add_note(object, Note::Copied(timestamp)));
        }
        let mut lasting = Lasting { effect, context: context.clone(), timestamp, expiry };
        // This is no shortcut: a loop's states would never repeat without it, and a table counts the keywords granted.
        self.absorb_repeat(&mut lasting);
        self.push_lasting(lasting);
    }

    /// Ends the effects that are over.
    pub(crate) fn end_lasting(&mut self, is_over: impl Fn(&Self, &Lasting) -> bool) {
        self.remove_lasting_if(is_over);
    }

    /// 611.2c, 608.2h: the objects and the numbers are fixed now.
    pub(crate) fn begin_changes(
        &mut self,
        context: &Arc<Context>,
        objects: &[Ref],
        changes: &'static [Change],
        expiry: Expiry,
    ) {
        if let [change @ Change::GainVariantsOf(..)] = changes {
            for (_, held) in lent_by(&self.scope(context), change) {
                let named = held.grant.and_then(|grant| grant.color).map(Naming::Color);
                let context = Arc::new(Context { named, ..Context::clone(context) });
                self.begin_changes(&context, objects, granting(from_ref(held.ability)), expiry);
            }
            return;
        }
        let scope = self.scope(context);
        let mut effects = Vec::new();
        for change in changes {
            if let Change::Copy(of, except) = change
                && let Some(original) = scope.known(of).into_iter().find_map(Thing::object)
            {
                let mut values = self.copiable(original).except(except, &scope);
                values.copied_at = self.progress.clock;
                effects.push(LastingEffect::Copy { objects: objects.to_vec(), values: Arc::new(values) });
            }
        }
        let copies = effects.len();
        // A number that is the same for a whole crowd is counted once.
        let is_shared = |change: &'static Change| {
            let is_about_each = |node: &Node<'_>| matches!(node, Node::Select(Select::Candidate));
            matches!(change, Change::Pump(..)) && !Node::Change(change).descendants().iter().any(is_about_each)
        };
        let shared = changes.iter().take_while(|_| objects.len() > 4 && self.takes_shortcuts());
        let shared: Vec<_> = shared.map(|change| is_shared(change).then(|| change.input(&scope))).collect();
        for &object in objects.iter().filter(|_| copies < changes.len()) {
            let input = |(place, change): (usize, &Change)| {
                shared.get(place).copied().flatten().unwrap_or_else(|| change.input(&scope.about(object)))
            };
            let inputs: Vec<[i32; 2]> = changes.iter().enumerate().map(input).collect();
            match effects.last_mut() {
                Some(LastingEffect::Modify { objects, fixed, .. }) if *fixed == inputs => objects.push(object),
                _ => effects.push(LastingEffect::Modify { objects: vec![object], changes, fixed: inputs }),
            }
        }
        effects.into_iter().for_each(|effect| self.add_lasting(effect, context, expiry));
    }

    /// 400.7b: gives a spell abilities that stay with the permanent that it may become.
    pub(crate) fn endow_spell(&mut self, spell: Ref, abilities: &[Ability]) {
        let context = Arc::new(Context::new(Some(spell), self[spell.id].controller));
        self.begin_changes(&context, &[spell], granting(abilities), Expiry::Never);
    }

    /// 610.5: gives a spell those of the abilities that it gains as it is cast which are due now.
    pub(crate) fn equip_spell(&mut self, spell: Ref, is_due: fn(&Ability) -> bool) {
        let gain = |(rule, scope): (&'static Rule, Scope<'_>)| match rule {
            Rule::SpellsGain(spells, ability) if is_due(ability) && scope.matches(spells, spell.into()) => {
                Some((Context::new(Some(spell), scope.you), ability))
            }
            _ => None,
        };
        for (context, ability) in self.rules().filter_map(gain).collect::<Vec<_>>() {
            self.begin_changes(&Arc::new(context), &[spell], granting(from_ref(ability)), Expiry::While(&ON_THE_STACK));
        }
    }

    /// 701.12a, 701.12b: either both change hands or neither does.
    pub(super) fn exchange_control(&mut self, io: Io, cx: &mut Context, both: [&'static Select; 2]) -> Flow<Done> {
        static CONTROL: [Change; 1] = [Change::Control(Select::Actor)];
        let mut pair = self.objects_for(io, cx, both[0], Verb::Other)?;
        if both[0] != both[1] {
            pair.extend(self.objects_for(io, cx, both[1], Verb::Other)?);
        }
        let [first, second] = pair[..] else { return self.take_effect(io, Done::default()) };
        let has_controller = |object: Ref| self.is_permanent(object) || self.stack_item(object.into()).is_some();
        if self[first.id].controller == self[second.id].controller || !has_controller(first) || !has_controller(second)
        {
            return self.take_effect(io, Done::default());
        }
        for (object, actor) in [(first, self[second.id].controller), (second, self[first.id].controller)] {
            self.begin_changes(&Arc::new(Context { actor, ..cx.clone() }), &[object], &CONTROL, Expiry::Never);
        }
        self.take_effect(io, Done::objects(pair))
    }

    /// 114: an emblem has nothing but its abilities.
    pub(crate) fn give_emblem(&mut self, player: PlayerId, maker: Card, abilities: &'static [Ability]) {
        let (emblem, mut values) = (self.make_object(maker, Nature::Emblem, player), Characteristics::default());
        let grant = Some(Grant::default());
        abilities.iter().for_each(|ability| values.grant(Held { ability, grant }));
        self.set_blueprint(emblem.id, Arc::new(values));
        if !self.index.roamers.contains(&emblem.id) {
            self.index.roamers.push(emblem.id);
        }
        self.create_in_zone(emblem.id, Zone::Command);
    }
}
