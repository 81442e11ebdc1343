//! Triggered abilities (603).

use std::sync::Arc;

use smallvec::SmallVec;

use super::asking::At;
use super::{Flow, Io};
use crate::card::{Held, Key, Watched, or_battlefield};
use crate::interface::{Description, EventKind, PlayerId, StackKind};
use crate::language::{
    Batching, Body, CostPart, Filter, KeywordAction, Kinds, Node, On, Pattern, Period, Rule, Select, Triggered, Words,
};
use crate::query::Scope;
use crate::state::{
    AbilityTag, Context, Delayed, Expiry, Firing, Game, Gauge, Happening, Nature, Ref, StackItem, Thing, Things, Use,
};
use crate::vocabulary::{Keyword, Subtype, Zone, Zones};

type Seen = SmallVec<[(usize, bool); 1]>;

/// An ability that has seen its event. Its intervening "if" is still to be checked.
#[derive(Clone)]
pub(crate) struct Sighting {
    trigger: &'static Triggered,
    kind: StackKind,
    keyword: Option<Keyword>,
    context: Box<Context>,
    /// The events that it stands for, by their place in the batch, and whether it looked back at them.
    events: Seen,
    /// The timestamp of a delayed trigger that this uses up.
    uses_up: Option<u32>,
    times: usize,
}

/// A batch of events, of which those from `first` on are new.
#[derive(Clone, Copy)]
struct Watch<'a> {
    events: &'a [Happening],
    first: usize,
    kinds: Kinds,
    looking_back: bool,
}

/// Which of an object's triggered abilities are looked at.
#[derive(Clone, Copy, PartialEq)]
enum Abilities {
    /// Those that work in the zone that it is in.
    ThatWorkHere,
    /// 113.6k: the others, for what is done to the object itself.
    AboutItself,
}

impl Watch<'_> {
    /// Those of its kinds that some triggers could see at this moment.
    fn concerns(&self, watched: &Watched) -> Kinds {
        self.kinds & if self.looking_back { watched.beforehand } else { watched.all }
    }
}

impl Game {
    /// 603.10: finds the abilities that look at the game as it is before these events are committed.
    #[inline(always)]
    pub(super) fn look_back(&self, events: &[Happening], first: usize, sightings: &mut Vec<Sighting>) {
        if self.index.ever_watches.beforehand != 0 {
            let mut kinds = 0;
            for event in &events[first..] {
                kinds |= event.on.kinds();
            }
            if self.index.ever_watches.beforehand & kinds != 0 {
                self.sight(Watch { events, first, kinds, looking_back: true }, sightings);
            }
        }
    }

    /// `kinds` are those of the events.
    #[inline]
    pub(super) fn collect_triggers(
        &mut self,
        io: Io,
        events: &[Happening],
        kinds: Kinds,
        sightings: &mut Vec<Sighting>,
    ) -> Flow {
        if self.index.ever_watches.all & kinds != 0 {
            self.sight(Watch { events, first: 0, kinds, looking_back: false }, sightings);
        }
        if !sightings.is_empty() {
            if sightings.len() > 1 {
                self.pick_madness(io, sightings)?;
            }
            std::mem::take(sightings).into_iter().try_for_each(|sighting| match events {
                [step] if self.has_teams() && step.on.is_part_of_turn() => self.fire_for_the_team(io, &sighting, step),
                _ => self.fire(io, sighting, events),
            })?;
        }
        if self.index.state_triggers {
            self.keep_time(io)?;
            self.collect_state_triggers();
        }
        Ok(())
    }

    /// 702.35a: only one of a card's madness abilities exiles it, and so only that one triggers.
    fn pick_madness(&self, io: Io, sightings: &mut Vec<Sighting>) -> Flow {
        let card_of = |it: &Sighting| it.context.this.filter(|_| it.keyword == Some(Keyword::Madness));
        for card in sightings.iter().filter_map(card_of).collect::<Vec<_>>() {
            let mut rivals: Vec<(Key, &'static [CostPart])> = Vec::new();
            for Sighting { context, .. } in sightings.iter().filter(|it| card_of(it) == Some(card)) {
                let offered = self.facts(card).chars.cost_on_offer(Keyword::Madness, context.grant);
                let cost = offered.map_or(&[][..], |it| &it.cost);
                if rivals.iter().all(|(_, other)| *other != cost) {
                    rivals.push((context.key, cost));
                }
            }
            let mut chosen = 0;
            if rivals.len() > 1 {
                let names =
                    rivals.iter().map(|(_, cost)| Description::Words(format!("madness for {}", cost.words()).into()));
                chosen =
                    self.pick_option(io, At(self[card.id].owner, Some(card.id.into())), (0..).zip(names).collect())?;
            }
            sightings.retain(|it| card_of(it) != Some(card) || it.context.key == rivals[chosen].0);
        }
        Ok(())
    }

    #[inline(never)]
    fn sight(&self, watch: Watch<'_>, sightings: &mut Vec<Sighting>) {
        let new = &watch.events[watch.first..];
        if watch.concerns(&self.index.watched) != 0 {
            for &id in &self.index.watchers {
                let triggers = &self.possible_roles(self.chars(id)).triggers;
                let kinds = watch.concerns(triggers);
                if kinds & triggers.of_others != 0 || (kinds != 0 && new.iter().any(|event| event.is_about(id))) {
                    self.sight_abilities_of(self.refer(id), watch, Abilities::ThatWorkHere, sightings);
                }
            }
            if !self.delayed.is_empty() {
                self.sight_delayed(watch, sightings);
            }
        }
        // 702.110b: a creature that exploits itself still sees that it did.
        if watch.kinds & On::Performs(KeywordAction::Exploit).kinds() != 0 {
            for event in new.iter().filter(|event| event.on == On::Performs(KeywordAction::Exploit)) {
                if let Some(gone) = event.subject.and_then(Thing::object).filter(|&it| !self.is_live(it)) {
                    self.sight_abilities_of(gone, watch, Abilities::ThatWorkHere, sightings);
                }
            }
        }
        // A card sees what is done to it, from whichever zone that leaves it in (113.6k).
        let mut last = None;
        for event in new.iter().filter(|event| is_seen_from_anywhere(event.on)) {
            let Some(card) = event.arrived.or(event.subject.and_then(Thing::object)) else { continue };
            let roles = self.possible_roles(self.chars(card.id));
            let is_at_home = || roles.watches == Zones::BATTLEFIELD && self[card.id].zone == Some(Zone::Battlefield);
            if watch.concerns(&roles.triggers) != 0
                && !is_at_home()
                && self.is_live(card)
                && !self.has_moved_unseen(event)
                && last.replace(card) != Some(card)
            {
                self.sight_abilities_of(card, watch, Abilities::AboutItself, sightings);
            }
        }
    }

    #[inline(never)]
    fn sight_delayed(&self, watch: Watch<'_>, sightings: &mut Vec<Sighting>) {
        for delayed in self.delayed.iter().filter(|it| !matches!(it.expiry, Expiry::Dormant(_))) {
            let (trigger, is_once) = (delayed.trigger, delayed.fires == Firing::Once);
            let uses_up = is_once.then_some(delayed.timestamp);
            let seen = self.seen_by((trigger, StackKind::Delayed), &self.scope(&delayed.context), watch, |_| true);
            // 603.7b: without a duration, it triggers only once.
            for events in seen.into_iter().take(if is_once { 1 } else { usize::MAX }) {
                let (kind, context) = (StackKind::Delayed, Box::new(Context::clone(&delayed.context)));
                sightings.push(Sighting { trigger, kind, keyword: None, context, events, uses_up, times: 1 });
            }
        }
    }

    #[inline(never)]
    fn sight_abilities_of(&self, this: Ref, watch: Watch<'_>, which: Abilities, sightings: &mut Vec<Sighting>) {
        let about_itself = which == Abilities::AboutItself;
        for (place, held, trigger) in self.facts(this).chars.triggered() {
            let is_due = |pattern: &Pattern| pattern.on.kinds() & watch.kinds != 0 || !self.takes_shortcuts();
            if !trigger.on.iter().any(is_due)
                || self.works_here(this, trigger) == about_itself
                || trigger.part_of_turning().is_some()
            {
                continue;
            }
            let mut scope = self.scope_held(this, held);
            // 603.10d: if its own source is taken, it goes by the player who had that.
            if trigger.on.iter().any(|it| it.on == On::ControlChanges && it.other != Filter::Any) {
                let taken =
                    watch.events.iter().find(|it| it.on == On::ControlChanges && it.subject == Some(this.into()));
                scope.you = taken.and_then(|it| it.other?.player()).unwrap_or(scope.you);
            }
            let counts =
                |pattern: &Pattern| !about_itself || (pattern.is_about_this() && is_seen_from_anywhere(pattern.on));
            for events in &mut self.seen_by((trigger, StackKind::Triggered(place)), &scope, watch, counts) {
                let (context, events) = (Box::new(Context::of_ability(this, scope.you, held)), std::mem::take(events));
                let (kind, keyword) = (StackKind::Triggered(place), held.ability.keyword);
                let silences = |(rule, of_rule): (&Rule, Scope<'_>)| match rule {
                    Rule::Silences(what, which) => Some(*which) == keyword && of_rule.matches(what, this.into()),
                    _ => false,
                };
                if keyword.is_some() && self.rules().any(silences) {
                    continue;
                }
                let event = &watch.events[events[0].0];
                let units =
                    if trigger.batching == Batching::PerUnit { event.amount.unsigned_abs() as usize } else { 1 };
                let times = if trigger.once_each_turn { 1 } else { units * (1 + self.extra_triggers(this, event)) };
                sightings.push(Sighting { trigger, kind, keyword, context, events, uses_up: None, times });
            }
        }
    }

    pub(crate) fn works_here(&self, source: Ref, trigger: &Triggered) -> bool {
        let object = self.facts(source).object;
        object.nature == Nature::Emblem || object.zone.is_some_and(|zone| or_battlefield(trigger.zones).contains(zone))
    }

    /// The groups of events for each of which the ability triggers once.
    fn seen_by(
        &self,
        (trigger, kind): (&Triggered, StackKind),
        scope: &Scope<'_>,
        watch: Watch<'_>,
        counts: impl Fn(&Pattern) -> bool,
    ) -> SmallVec<[Seen; 1]> {
        let mut groups = SmallVec::<[Seen; 1]>::new();
        for (place, event) in watch.events.iter().enumerate().skip(watch.first) {
            let sees = |pattern: &Pattern| {
                pattern.on.looks_back() == watch.looking_back && counts(pattern) && scope.sees(pattern, event)
            };
            let mutes = |(rule, of_rule): (&Rule, Scope<'_>)| {
                let Rule::TriggersNothing(on, of) = rule else { return false };
                let is_its =
                    |of| scope.this.is_some_and(|this| kind != StackKind::Delayed && of_rule.matches(of, this.into()));
                of_rule.sees(on, event) && of.as_ref().is_none_or(is_its)
            };
            let Some(pattern) = trigger.on.iter().find(|pattern| sees(pattern)).filter(|_| !self.rules().any(mutes))
            else {
                continue;
            };
            let joins = |group: &&mut Seen| match trigger.batching {
                Batching::PerSubject => watch.events[group[0].0].subject == event.subject,
                Batching::PerOther => watch.events[group[0].0].other == event.other,
                Batching::PerPlayer => watch.events[group[0].0].player == event.player,
                Batching::Once | Batching::Each | Batching::PerUnit => true,
            };
            match if matches!(trigger.batching, Batching::Each | Batching::PerUnit) || pattern.singly {
                None
            } else {
                groups.iter_mut().find(joins)
            } {
                Some(group) => group.push((place, watch.looking_back)),
                None => groups.push(Seen::from_buf([(place, watch.looking_back)])),
            }
        }
        groups
    }

    /// 603.2d.
    fn extra_triggers(&self, source: Ref, event: &Happening) -> usize {
        let repeats = |(rule, scope): &(&Rule, Scope<'_>)| match rule {
            Rule::TriggersAgain(of, on) => {
                scope.matches(of, source.into()) && on.as_ref().is_none_or(|on| scope.sees(on, event))
            }
            _ => false,
        };
        self.rules().filter(repeats).count()
    }

    /// 805.4d: it triggers for each player whose step it watches if it speaks of that player, and otherwise once.
    #[cold]
    fn fire_for_the_team(&mut self, io: Io, sighting: &Sighting, step: &Happening) -> Flow {
        let (trigger, scope) = (sighting.trigger, self.scope(&sighting.context));
        let is_personal =
            Node::Triggered(trigger).descendants().iter().any(|node| matches!(node, Node::Select(Select::EventPlayer)));
        let seen =
            self.for_each_teammate(step).filter(|theirs| trigger.on.iter().any(|on| scope.sees_as_given(on, theirs)));
        let seen: Vec<_> = seen.take(if is_personal { usize::MAX } else { 1 }).collect();
        seen.into_iter().try_for_each(|theirs| self.fire(io, sighting.clone(), &[theirs]))
    }

    #[inline(never)]
    fn fire(&mut self, io: Io, sighting: Sighting, batch: &[Happening]) -> Flow {
        let Sighting { trigger, kind, keyword, mut context, events, uses_up, times } = sighting;
        if uses_up.is_some_and(|timestamp| !self.remove_delayed_if(|_, delayed| delayed.timestamp == timestamp)) {
            return Ok(());
        }
        self.brief(&mut context, (trigger, kind), &events, batch);
        if !self.scope(&context).holds(&trigger.condition)
            || (trigger.acts_once_each_turn && self.has_acted_this_turn(&context))
        {
            return Ok(());
        }
        self.consult(|| context.this.map(|this| Gauge::Twins(this.id)));
        if let Some(this) = context.this.filter(|_| trigger.once_each_turn) {
            if self.uses(this, context.key, Use::Started, Period::Turn) > 0 {
                return Ok(());
            }
            self.note_use(this, context.key, Use::Started);
            // Whether the note leaves the index stale depends on shortcuts, and what is noticed next must not.
            self.refresh();
        }
        if trigger.at_once {
            return self.run(io, &trigger.body.modes[0].effect, &mut context).map(drop);
        }
        self.work((times - 1).try_into().unwrap_or(u32::MAX))?;
        for mut context in std::iter::repeat_n(context, times) {
            // 605.4a: a triggered mana ability does not use the stack.
            if trigger.is_mana() {
                self.await_stacking(&trigger.body, Some(trigger), (kind, keyword), context.clone());
                self.waiting.pop();
                self.run(io, &trigger.body.modes[0].effect, &mut context)?;
            } else {
                self.await_stacking(&trigger.body, Some(trigger), (kind, keyword), context);
            }
        }
        Ok(())
    }

    /// Tells an ability about its events. A delayed trigger on a step still speaks of the event that led to it.
    fn brief(
        &self,
        context: &mut Context,
        (trigger, kind): (&Triggered, StackKind),
        seen: &[(usize, bool)],
        batch: &[Happening],
    ) {
        let has_x = |filter: &Filter| {
            matches!(filter, Filter::And(all) if all.contains(&Filter::HasX)) || *filter == Filter::HasX
        };
        let speaks_of_x = || trigger.on.iter().any(|pattern| has_x(&pattern.subject));
        let first = &batch[seen[0].0];
        if kind == StackKind::Delayed && matches!(first.on, On::Begins(_)) {
            return;
        }
        context.trigger_event = Happening { subject: None, other: None, amount: 0, ..*first }.trigger_event();
        if trigger.on.iter().any(Pattern::is_step_of_host) {
            context.trigger_event.subjects = self.scope(context).known(&Select::Host);
        }
        for &(place, looked_back) in seen {
            let event = &batch[place];
            let arrived =
                event.arrived.filter(|_| !looked_back && matches!(event.on, On::Moves { .. } | On::CreatesTokens));
            let trigger_event = &mut context.trigger_event;
            for (list, party) in [
                (&mut trigger_event.subjects, arrived.map(Thing::from).or(event.subject)),
                (&mut trigger_event.others, event.other),
            ] {
                if let Some(party) = party.filter(|party| !list.contains(party)) {
                    list.push(party);
                }
            }
            if let Some(spell) =
                event.subject.filter(|_| trigger.is_only_on_casting()).and_then(|it| self.stack_item(it))
            {
                for target in spell.targets() {
                    if !trigger_event.others.contains(&target) {
                        trigger_event.others.push(target);
                    }
                }
            }
            trigger_event.amount = trigger_event.amount.saturating_add(event.amount);
            if let Some(arrived) = arrived {
                let is_of_mover = trigger.on.iter().any(|it| matches!(it.on, On::PutsOntoBattlefield));
                trigger_event.player =
                    if is_of_mover { event.mover } else { Some(self.facts(arrived).object.controller) };
            }
            // 400.7e: it can find what its event has moved to a public zone, all cards of a merged or melded one included.
            if let Some(old) = event.subject.and_then(Thing::object) {
                let is_further = |other: &&Happening| other.only_arrives && other.subject == event.subject;
                let further = batch[place + 1..].iter().filter(is_further).filter_map(|further| further.arrived);
                for new in event.arrived.into_iter().chain(further) {
                    if event.on == On::Draws || self.facts(new).object.zone.is_some_and(|zone| !zone.is_hidden()) {
                        context.moved.push((old, new));
                    }
                }
            }
            // 107.3m.
            let spell = match event.on {
                On::Casts | On::TurnedFaceUp => {
                    event.subject.and_then(Thing::object).filter(|&it| speaks_of_x() || Some(it) == context.this)
                }
                _ => arrived.filter(|&arrived| Some(arrived) == context.this),
            };
            context.x = spell.and_then(|spell| self.casting_of(spell)).and_then(|casting| casting.x).or(context.x);
        }
    }

    /// Notes that an ability has triggered. It goes on the stack when a player would next get priority.
    pub(crate) fn trigger(
        &mut self,
        body: &'static Body,
        trigger: Option<&'static Triggered>,
        kind: (StackKind, Option<Keyword>),
        context: Context,
    ) {
        self.await_stacking(body, trigger, kind, Box::new(context));
    }

    fn await_stacking(
        &mut self,
        body: &'static Body,
        trigger: Option<&'static Triggered>,
        (kind, keyword): (StackKind, Option<Keyword>),
        mut context: Box<Context>,
    ) {
        let (player, source) = (context.you, context.this);
        (context.actor, context.since) = (player, context.since.min(self.progress.clock));
        self.report_about(source, None, |game| EventKind::Triggered {
            player,
            source: source.map(|source| game.named(source)),
            kind,
            keyword,
        });
        let (tag, chain) = (AbilityTag { keyword, ..AbilityTag::default() }, self.progress.chain + 1);
        let item = StackItem::new(self.next_ability(), kind, Some(body), context);
        let item = StackItem { tag, trigger, chain, ..item };
        if source.is_none() {
            self.gloss(|game| game.gloss_of(&item));
        } else if self.seat(player).lost {
            // 800.4d.
            self.gloss(|game| game.wording(|_| "but stays off the stack, since that player has left the game".into()));
        }
        if self.is_watched(On::Triggers) && !trigger.is_some_and(Triggered::is_mana) {
            self.tell_later(Happening {
                tag,
                other: source.map(Thing::from),
                ..Happening::new(On::Triggers, player, item.id)
            });
        }
        self.waiting.push(item);
    }

    /// 603.8: a state trigger does not trigger again until it has left the stack.
    pub(crate) fn collect_state_triggers(&mut self) {
        for id in self.index.watchers.clone() {
            let this = self.refer(id);
            let is_due = |&(_, held, trigger): &(u16, Held, &'static Triggered)| {
                let scope = self.scope_held(this, held);
                let is_it = |item: &StackItem| {
                    item.context.this == Some(this)
                        && self.key_as_printed(item.context.key) == self.key_as_printed(held.key())
                };
                // 607.5a: a choice that was never made is undefined.
                let is_defined = |state| {
                    scope.namings().next().is_some()
                        || !Node::Condition(state)
                            .descendants()
                            .iter()
                            .any(|it| matches!(it, Node::Filter(Filter::AsNamed)))
                };
                trigger
                    .state
                    .as_ref()
                    .is_some_and(|state| scope.holds(state) && scope.holds(&trigger.condition) && is_defined(state))
                    && self.works_here(this, trigger)
                    && !self.stack.iter().chain(&self.waiting).any(is_it)
            };
            for (place, held, trigger) in self.chars(id).triggered().filter(is_due).collect::<Vec<_>>() {
                self.consult(|| [Gauge::Twins(id)]);
                let context = Context::of_ability(this, self[id].controller, held);
                self.trigger(
                    &trigger.body,
                    Some(trigger),
                    (StackKind::Triggered(place), held.ability.keyword),
                    context,
                );
            }
        }
    }

    /// 603.3b, 805.7: each player or team in APNAP order puts their triggers on the stack, in the order that they choose.
    #[inline(never)]
    pub(super) fn stack_triggers(&mut self, io: Io) -> Flow {
        if let [only] = &self.waiting[..]
            && !self.seat(only.context.you).lost
        {
            return self.stack_trigger(io, 0);
        }
        let players = self.apnap();
        self.waiting.retain(|item| players.contains(&item.context.you));
        // Those that have triggered on an ability's triggering go on in a second round.
        let is_second = |item: &StackItem| item.trigger.is_some_and(|it| it.on.iter().any(|on| on.on == On::Triggers));
        let is_first_round = !self.waiting.iter().all(is_second);
        let second_round: Vec<_> = self.waiting.extract_if(.., |item| is_first_round && is_second(item)).collect();
        let due: Vec<(Thing, PlayerId)> = self.waiting.iter().map(|item| (item.id, item.context.you)).collect();
        for team in self.teams() {
            let theirs = due.iter().rev().filter(|(_, you)| self.same_team(*you, team));
            let player = theirs.clone().map(|(_, you)| *you).min().unwrap_or(team);
            let theirs: Things = theirs.map(|(id, _)| *id).collect();
            let mut items = self.waiting.iter().take(due.len()).filter(|item| self.same_team(item.context.you, team));
            let is_alike = |first: &StackItem, item: &StackItem| {
                first.context.you == item.context.you && self.abilities_alike(first, item)
            };
            let alike = items.next().is_none_or(|first| items.all(|item| is_alike(first, item)));
            for id in self.order(io, At(player, None), theirs, alike)?.into_iter().rev() {
                if let Some(place) = self.waiting.iter().position(|item| item.id == id) {
                    self.stack_trigger(io, place)?;
                }
            }
        }
        self.waiting.extend(second_round);
        Ok(())
    }

    fn stack_trigger(&mut self, io: Io, place: usize) -> Flow {
        let mut item = self.waiting.remove(place);
        self.find_fallen_aura(&mut item.context);
        let id = item.id;
        self.stack.push(item);
        self.announce_trigger(io, id)
    }

    /// 400.7f: an ability that triggered on the enchanted permanent leaving can find its Aura in the graveyard.
    fn find_fallen_aura(&self, context: &mut Context) {
        let Some(aura) = context.this.filter(|&this| !self.is_live(this)) else { return };
        let facts = self.facts(aura);
        let host_left = facts
            .detail
            .and_then(|detail| detail.host)
            .is_some_and(|host| context.trigger_event.subjects.contains(&host));
        if host_left && facts.chars.subtypes.contains(Subtype::AURA) && self[aura.id].zone == Some(Zone::Graveyard) {
            context.moved.push((aura, self.refer(aura.id)));
        }
    }

    /// Creates a delayed triggered ability (603.7).
    pub(crate) fn delay(&mut self, trigger: &'static Triggered, context: Context, expiry: Expiry, fires: Firing) {
        let timestamp = self.tick();
        self.push_delayed(Delayed { trigger, context: Arc::new(context), timestamp, expiry, fires });
    }
}

fn is_seen_from_anywhere(on: On) -> bool {
    matches!(
        on,
        On::Casts | On::Discards | On::Mills | On::Draws | On::Moves { .. } | On::Performs(KeywordAction::Cycle)
    )
}
