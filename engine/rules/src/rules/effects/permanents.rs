//! Instructions that change the status of permanents.

use std::sync::Arc;

use crate::Keyword;
use crate::card::{Characteristics, ReadDefinition, ReadFace};
use crate::interface::{EventKind, Named, Purpose, Transition};
use crate::language::{Duration, Face, On, Select, Words};
use crate::query::Scope;
use crate::rules::choosing::Verb;
use crate::rules::inherent::FaceDown;
use crate::rules::triggers::Sighting;
use crate::rules::{Flow, Io, inherent};
use crate::state::{Context, Done, Expiry, Flags, Game, Happening, LastingEffect, Nature, Note, Ref, Thing, Things};

impl Game {
    pub(super) fn permanents_for(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
    ) -> Flow<smallvec::SmallVec<[Ref; 2]>> {
        let mut objects = self.objects_for(io, cx, what, Verb::Other)?;
        objects.retain(|object| self.is_permanent(*object));
        Ok(objects)
    }

    pub(super) fn attach_all(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        to: &'static Select,
    ) -> Flow<Done> {
        // 608.2d: a player cannot choose an attachment or a host that would not do.
        let mut objects = match what {
            Select::Chosen(choice) => {
                let hosts = self.scope(cx).current(to);
                let fits = |scope: &Scope<'_>, thing: Thing| {
                    thing.object().is_some_and(|what| hosts.iter().any(|&host| scope.can_attach(what, host)))
                };
                self.choose_fitting(io, cx, choice, fits)?.into_iter().filter_map(Thing::object).collect()
            }
            _ => self.permanents_for(io, cx, what)?,
        };
        let (mut events, mut sightings, cause) = (Vec::new(), Vec::new(), cx.this);
        let hosts = match to {
            Select::Chosen(choice) => {
                let takes_all = |scope: &Scope<'_>, host| {
                    !objects.is_empty() && objects.iter().all(|&it| scope.can_attach(it, host))
                };
                self.choose_fitting(io, cx, choice, takes_all)?
            }
            _ => self.select(io, cx, to, Verb::Other)?,
        };
        let host = match objects[..] {
            [what] if hosts.len() > 1 => self.choose_host(io, cx, what, hosts)?,
            _ => hosts.first().copied(),
        };
        // 701.3b: where it cannot be attached, or is already, nothing happens.
        let is_open =
            |what: Ref, host| self.host(what.id) != Some(host) && self.scope_of(None, cx.you).can_attach(what, host);
        objects.retain(|object| host.is_some_and(|host| is_open(*object, host)));
        for (&object, host) in objects.iter().zip(host.into_iter().cycle()) {
            self.attach(object, host, cause, &mut events, &mut sightings);
        }
        self.publish_with(io, &mut events, sightings).map(|()| Done::objects(objects))
    }

    /// 301.5c, 303.4d: its controller picks one of the several things that it is to be attached to.
    fn choose_host(&self, io: Io, cx: &Context, what: Ref, mut hosts: Things) -> Flow<Option<Thing>> {
        hosts.retain(|host| self.scope(cx).can_attach(what, *host));
        self.choose_one(io, cx.at(self[what.id].controller), Purpose::Effect, &hosts)
    }

    pub(super) fn unattach_all(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let (objects, cause) = (self.permanents_for(io, cx, what)?, cx.this);
        objects.iter().try_for_each(|&object| self.unattach(io, object, cause))?;
        self.take_effect(io, Done::objects(objects))
    }

    pub(super) fn transform_all(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let (mut objects, cause) = (self.permanents_for(io, cx, what)?, cx.this);
        // 701.27f: an ability of the permanent does nothing if that has transformed since.
        objects.retain(|object| {
            let is_free = ![Keyword::Daybound, Keyword::Nightbound].into_iter().any(|it| self.chars(object.id).has(it));
            is_free
                && (Some(*object) != cause || self[object.id].timestamp <= cx.since)
                && self.transform(*object, cause)
        });
        let mut events: Vec<_> = objects.iter().map(|&object| self.event_of(On::Transforms, object)).collect();
        self.publish_transformations(io, &mut events).map(|()| Done::objects(objects))
    }

    pub(super) fn turn_all_face_down(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        listed: Option<&'static Face>,
    ) -> Flow<Done> {
        let (mut objects, cause) = (self.permanents_for(io, cx, what)?, cx.this);
        let values = listed.map_or(inherent::face_down(FaceDown::Plain), Face::characteristics);
        objects.retain(|object| self.turn_face_down(*object, values, cause));
        self.take_effect(io, Done::objects(objects))
    }

    pub(super) fn turn_all_face_up(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let cards = self.scope(cx).objects(what);
        if cards.iter().all(|card| self.is_permanent(*card)) {
            let permanents = self.permanents_for(io, cx, what)?;
            return self.turn_face_up(io, &permanents, cx.this);
        }
        for &card in &cards {
            self.set_face_up(card.id, self[card.id].card.0.at_rest());
            self.report_change(cx.this, card.into(), Transition::TurnsFaceUp);
        }
        self.take_effect(io, Done::objects(cards))
    }

    /// 506.4.
    pub(super) fn remove_from_combat(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let (mut objects, cause) = (self.permanents_for(io, cx, what)?, cx.this);
        objects.retain(|object| self[object.id].is(Flags::IN_COMBAT));
        for &object in &objects {
            self.take_out_of_combat(object.id);
            self.report_change(cause, object.into(), Transition::LeavesCombat);
        }
        self.take_effect(io, Done::objects(objects))
    }

    /// 701.19a.
    pub(super) fn give_regeneration_shields(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let (objects, cause) = (self.permanents_for(io, cx, what)?, cx.this);
        let context = Arc::new(cx.clone());
        for &object in &objects {
            self.add_lasting(LastingEffect::Regeneration(object), &context, Expiry::EndOfTurn);
            self.report_change(cause, object.into(), Transition::GetsRegenerationShield);
            self.gloss(|game| game.wording(|_| Duration::EndOfTurn.words()));
        }
        let shield = self.lasting.last().filter(|_| !objects.is_empty()).map_or(0, |it| it.timestamp.cast_signed());
        self.take_effect(io, Done { amount: shield, ..Done::objects(objects) })
    }

    /// 716.2a.
    pub(super) fn set_level(&mut self, io: Io, cx: &mut Context, level: u8) -> Flow<Done> {
        let (objects, cause) = (self.permanents_for(io, cx, &Select::This)?, cx.this);
        let mut events = Vec::new();
        for &object in &objects {
            self.add_note(object, Note::Level(level));
            self.report_change(cause, object.into(), Transition::GainsLevel);
            self.gloss(|game| game.wording(|_| format!("and is at level {level}")));
            events.push(self.event_of(On::GainsLevel, object).of(level.into()));
        }
        self.publish(io, &mut events).map(|()| Done::objects(objects))
    }

    pub(super) fn event_of(&self, on: On, permanent: Ref) -> Happening {
        Happening::new(on, self[permanent.id].controller, permanent)
    }

    /// 701.3a, 701.3c.
    fn attach(
        &mut self,
        what: Ref,
        host: Thing,
        cause: Option<Ref>,
        events: &mut Vec<Happening>,
        sightings: &mut Vec<Sighting>,
    ) {
        let event = |on, host: Thing| Happening::new(on, self[what.id].controller, what).with(host);
        let first = events.len();
        events.extend(self.host(what.id).map(|old| event(On::Unattached, old)));
        self.look_back(events, first, sightings);
        events.push(event(On::Attached, host));
        self.set_host(what.id, host);
        self.renew_timestamp(what.id);
        self.report(cause, |game| EventKind::Attached { object: game.named(what), to: Some(game.subject(host)) });
    }

    /// 701.27.
    pub(crate) fn transform(&mut self, what: Ref, cause: Option<Ref>) -> bool {
        let (object, faces) = (self[what.id], self.faces_of(what));
        if !(object.has_two_faces() || faces.is_some())
            || object.is(Flags::FACE_DOWN)
            || self.lies_face_down(what.id)
            || !object.card.0.face(1 - object.face).is_permanent()
            || self.forbids(&Happening::new(On::Transforms, object.controller, what))
        {
            return false;
        }
        self.report_change(cause, what.into(), Transition::Transforms);
        self.renew_timestamp(what.id);
        self.set_face(what.id, 1 - object.face, object.card.0.face(1 - object.face));
        if let Some(place) = faces {
            self.set_blueprint(what.id, self.blueprints[place + usize::from(self[what.id].face)].clone());
        }
        self.gloss(|game| game.wording(|_| format!("into {}", object.card.0.face(1 - object.face).name)));
        true
    }

    /// 708.2b, 712.16: a face-down or double-faced permanent stays as it is.
    fn turn_face_down(&mut self, what: Ref, values: &'static Characteristics, cause: Option<Ref>) -> bool {
        let object = self[what.id];
        if object.is(Flags::FACE_DOWN)
            || (object.card.is_double_faced() && (object.nature != Nature::Token || object.blueprint.is_none()))
        {
            return false;
        }
        self.report_change(cause, what.into(), Transition::TurnsFaceDown);
        // A token has no card to be read from again.
        if object.nature == Nature::Token && object.blueprint.is_none() {
            self.set_blueprint(what.id, Arc::new(object.base.clone()));
        }
        self.renew_timestamp(what.id);
        self.set_face_down(what.id, values);
        // 730.2f.
        for component in self.components_of(what).to_vec() {
            self.set_face_down(component.id, values);
        }
        true
    }

    /// 708.8.
    pub(crate) fn turn_face_up(&mut self, io: Io, objects: &[Ref], cause: Option<Ref>) -> Flow<Done> {
        let mut events = Vec::new();
        for &what in objects {
            let (object, timestamp) = (self[what.id], self.tick());
            let base = object.card.0.as_permanent(object.face);
            if self.forbids(&self.event_of(On::TurnedFaceUp, what)) {
                continue;
            }
            // 701.40g: an instant or sorcery is revealed and stays face down.
            if self.flagged(what, Flags::FACE_DOWN) && (base.is_permanent() || object.blueprint.is_some()) {
                self.set_timestamp(what.id, timestamp);
                self.set_face_up(what.id, base);
                for component in self.components_of(what).to_vec().into_iter().filter(|it| it.id != what.id) {
                    self.set_face_up(component.id, self[component.id].card.0.face(0));
                }
                self.refresh();
                self.report_change(cause, what.into(), Transition::TurnsFaceUp);
                self.finish_turning(io, what, On::TurnedFaceUp)?;
                events.push(Happening::new(On::TurnedFaceUp, object.controller, what));
            } else if self.flagged(what, Flags::FACE_DOWN) {
                let card = Named(what.id, base.name.into());
                self.report_about(Some(what), cause, |_| EventKind::Revealed {
                    player: object.controller,
                    object: card,
                });
            }
        }
        self.publish(io, &mut events).map(|()| Done::things(events.iter().filter_map(|event| event.subject).collect()))
    }

    /// Publishes events, among which permanents transform.
    pub(crate) fn publish_transformations(&mut self, io: Io, events: &mut [Happening]) -> Flow {
        self.refresh();
        let mut transformed = events.iter().filter(|it| it.on == On::Transforms).filter_map(|it| it.subject?.object());
        transformed.try_for_each(|what| self.finish_turning(io, what, On::Transforms))?;
        self.publish(io, events)
    }

    /// 708.11, 712.20: what happens as it turns is done before anything triggers, and may give it more such abilities.
    fn finish_turning(&mut self, io: Io, what: Ref, how: On) -> Flow {
        let mut applied = Vec::new();
        loop {
            let mut own = self.chars(what.id).triggered().filter(|(.., it)| it.part_of_turning() == Some(how));
            let Some((_, held, trigger)) =
                own.find(|(_, held, _)| !applied.contains(&std::ptr::from_ref(held.ability)))
            else {
                return Ok(());
            };
            drop(own);
            applied.push(std::ptr::from_ref(held.ability));
            let x = self.casting_of(what).and_then(|casting| casting.x);
            let mut cx = Context { x, ..Context::of_ability(what, self[what.id].controller, held) };
            self.run(io, &trigger.body.modes[0].effect, &mut cx)?;
        }
    }
}
