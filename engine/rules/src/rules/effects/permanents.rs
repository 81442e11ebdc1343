//! Instructions that change the status of permanents.

use std::sync::Arc;

use crate::Keyword;
use crate::card::{Characteristics, ReadDefinition, ReadFace};
use crate::interface::{EventKind, ObjectId, PlayerId};
use crate::language::{Effect, Face, On, Select, Status};
use crate::rules::choosing::Verb;
use crate::rules::triggers::Sighting;
use crate::rules::{Flow, Io, inherent};
use crate::state::{Context, Done, Expiry, Flags, Game, Happening, LastingEffect, Nature, Note, Ref, Thing};

impl Game {
    fn permanents_for(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
    ) -> Flow<smallvec::SmallVec<[Ref; 2]>> {
        let mut objects = self.objects_for(io, cx, what, Verb::Other)?;
        objects.retain(|object| self.is_permanent(*object));
        Ok(objects)
    }

    pub(super) fn run_on_permanents(&mut self, io: Io, effect: &'static Effect, cx: &mut Context) -> Flow<Done> {
        let what = match effect {
            Effect::Proliferate => return self.proliferate(io, cx),
            Effect::Designate(what, status) => return self.designate(io, cx, what, *status),
            Effect::TurnFaceUp(what) if self.scope(cx).objects(what).iter().any(|card| !self.is_permanent(*card)) => {
                let cards = self.scope(cx).objects(what);
                for &card in &cards {
                    (self[card.id].base, self[card.id].flags) =
                        (self[card.id].card.0.at_rest(), self[card.id].flags - Flags::FACE_DOWN);
                    self.changed();
                    self.report_change(cx.this, card.into(), "turns face up");
                }
                return self.publish(io, &mut []).map(|()| Done::objects(cards));
            }
            Effect::SetLevel(_) => &Select::This,
            Effect::Attach(what, _)
            | Effect::Unattach(what)
            | Effect::Transform(what)
            | Effect::TurnFaceDown(what, _)
            | Effect::TurnFaceUp(what)
            | Effect::PhaseOut(what)
            | Effect::RemoveFromCombat(what)
            | Effect::Regenerate(what) => what,
            _ => return self.run_on_spells(io, effect, cx),
        };
        let (mut objects, cause, mut events) = (self.permanents_for(io, cx, what)?, cx.this, Vec::new());
        let mut sightings = Vec::new();
        let event = |game: &Self, on, object: Ref| Happening::new(on, game[object.id].controller, object);
        match effect {
            Effect::Attach(_, to) => {
                let host = self.select(io, cx, to, Verb::Other)?.first().copied();
                // 701.3b: where it cannot be attached, or is already, nothing happens.
                let is_open = |what: Ref, host| {
                    self.host(what.id) != Some(host) && self.scope_of(None, cx.you).can_attach(what, host)
                };
                objects.retain(|object| host.is_some_and(|host| is_open(*object, host)));
                for (&object, host) in objects.iter().zip(host.into_iter().cycle()) {
                    self.attach(object, host, cause, &mut events, &mut sightings);
                }
            }
            Effect::Unattach(_) => objects.iter().try_for_each(|&object| self.unattach(io, object, cause))?,
            Effect::Transform(_) => {
                // 701.27f: an ability of the permanent does nothing if that has transformed since.
                objects.retain(|object| {
                    let is_free =
                        ![Keyword::Daybound, Keyword::Nightbound].into_iter().any(|it| self.chars(object.id).has(it));
                    is_free
                        && (Some(*object) != cause || self[object.id].timestamp <= cx.since)
                        && self.transform(*object, cause)
                });
                events.extend(objects.iter().map(|&object| event(self, On::Transforms, object)));
            }
            Effect::TurnFaceDown(_, listed) => {
                let values = listed.as_deref().map_or(inherent::face_down(false), Face::characteristics);
                objects.retain(|object| self.turn_face_down(*object, values, cause));
            }
            Effect::TurnFaceUp(_) => return self.turn_face_up(io, &objects, cause),
            Effect::PhaseOut(_) => self.phase_out(&objects.iter().map(|object| object.id).collect::<Vec<_>>(), cause),
            Effect::RemoveFromCombat(_) => {
                objects.retain(|object| self[object.id].is(Flags::IN_COMBAT));
                for &object in &objects {
                    self[object.id].flags -= Flags::IN_COMBAT;
                    self.report_change(cause, object.into(), "leaves combat");
                }
            }
            Effect::Regenerate(_) => {
                let context = Arc::new(cx.clone());
                for &object in &objects {
                    self.add_lasting(LastingEffect::Regeneration(object), &context, Expiry::EndOfTurn);
                    self.report_change(cause, object.into(), "gets a regeneration shield");
                }
            }
            Effect::SetLevel(level) => {
                for &object in &objects {
                    self.notes.push((object, Note::Level(*level)));
                    self.report_change(cause, object.into(), "gains a level");
                    events.push(event(self, On::GainsLevel, object).of((*level).into()));
                }
            }
            _ => {}
        }
        self.changed();
        self.publish_with(io, &mut events, sightings).map(|()| Done::objects(objects))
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
        self.attachments.retain(|(id, _)| *id != what.id);
        self.attachments.push((what.id, host));
        self[what.id].timestamp = self.tick();
        self.report(cause, |game| EventKind::Attached { object: game.named(what), to: Some(game.subject(host)) });
    }

    /// 701.27.
    pub(crate) fn transform(&mut self, what: Ref, cause: Option<Ref>) -> bool {
        let (object, faces) = (self[what.id], self.faces_of(what));
        if !(object.has_two_faces() || faces.is_some())
            || object.is(Flags::FACE_DOWN)
            || !object.card.0.face(1 - object.face).is_permanent()
            || self.forbids(&Happening::new(On::Transforms, object.controller, what))
        {
            return false;
        }
        self.report_change(cause, what.into(), "transforms");
        let timestamp = self.tick();
        let object = &mut self[what.id];
        (object.face, object.base, object.timestamp) =
            (1 - object.face, object.card.0.face(1 - object.face), timestamp);
        if let Some(place) = faces {
            self.set_blueprint(what.id, self.blueprints[place + usize::from(self[what.id].face)].clone());
        }
        self.changed();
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
        self.report_change(cause, what.into(), "turns face down");
        // A token has no card to be read from again.
        if object.nature == Nature::Token && object.blueprint.is_none() {
            self.set_blueprint(what.id, Arc::new(object.base.clone()));
        }
        let timestamp = self.tick();
        let object = &mut self[what.id];
        (object.base, object.flags, object.timestamp) = (values, object.flags | Flags::FACE_DOWN, timestamp);
        true
    }

    /// 708.8.
    pub(crate) fn turn_face_up(&mut self, io: Io, objects: &[Ref], cause: Option<Ref>) -> Flow<Done> {
        let mut events = Vec::new();
        for &what in objects {
            let (object, timestamp) = (self[what.id], self.tick());
            let base = object.card.0.face(object.face);
            // 701.40g: an instant or sorcery is revealed and stays face down.
            if self.flagged(what, Flags::FACE_DOWN) && (base.is_permanent() || object.blueprint.is_some()) {
                (self[what.id].base, self[what.id].flags, self[what.id].timestamp) =
                    (base, object.flags - Flags::FACE_DOWN, timestamp);
                self.changed();
                self.refresh();
                self.report_change(cause, what.into(), "turns face up");
                events.push(Happening::new(On::TurnedFaceUp, object.controller, what));
            } else if self.flagged(what, Flags::FACE_DOWN) {
                let card = crate::Named(what.id, base.name.into());
                self.report_about(Some(what), cause, |_| EventKind::Revealed {
                    player: object.controller,
                    object: card,
                });
            }
        }
        self.publish(io, &mut events).map(|()| Done::things(events.iter().filter_map(|event| event.subject).collect()))
    }

    /// 702.26b, 702.26g: whatever is attached phases out along with it.
    pub(crate) fn phase_out(&mut self, permanents: &[ObjectId], cause: Option<Ref>) {
        let mut going: Vec<ObjectId> = permanents.to_vec();
        let mut place = 0;
        while let Some(&id) = going.get(place) {
            let attached: Vec<_> =
                self.attached_to(self.refer(id).into()).filter(|&it| self[it].on_battlefield()).collect();
            for attached in attached {
                self[attached].flags |= Flags::INDIRECTLY;
                going.extend((!going.contains(&attached)).then_some(attached));
            }
            place += 1;
        }
        for id in going {
            self.report_change(cause, self.refer(id).into(), "phases out");
            self[id].flags = (self[id].flags | Flags::PHASED_OUT) - Flags::IN_COMBAT;
            self.phased_out.push(id);
        }
        self.sweep_battlefield();
        self.changed();
    }

    pub(crate) fn phase_in(&mut self, id: ObjectId) {
        self.phased_out.retain(|&other| other != id);
        self[id].flags -= Flags::PHASED_OUT | Flags::INDIRECTLY;
        if self[id].controller == self.turn.active {
            self[id].flags -= Flags::NEWLY_CONTROLLED;
        }
        // An effect that gave it another controller may have ended meanwhile.
        self.index.stolen = true;
        let place = self.battlefield.partition_point(|&other| self[other].stamp < self[id].stamp);
        self.battlefield.insert(place, id);
        self.report_change(None, self.refer(id).into(), "phases in");
        // 702.26i, 702.26j, 702.103g: with its host gone it phases in unattached, which triggers nothing.
        let is_gone = |host: Thing| host.object().map_or_else(|| !self.exists(host), |host| !self.is_live(host));
        if self.host(id).is_some_and(is_gone) {
            self.attachments.retain(|(attached, _)| *attached != id);
        }
        let attached: Vec<_> =
            self.attached_to(self.refer(id).into()).filter(|&it| self[it].is(Flags::INDIRECTLY)).collect();
        attached.into_iter().for_each(|attached| self.phase_in(attached));
        self.changed();
    }

    fn designate(&mut self, io: Io, cx: &mut Context, what: &'static Select, status: Status) -> Flow<Done> {
        let mut things = self.select(io, cx, what, Verb::Other)?;
        let has_it = |thing: Thing| self.scope(cx).matches(&crate::language::Filter::Status(status), thing);
        things.retain(|thing| status == Status::Initiative || !has_it(*thing));
        things.retain(|thing| thing.object().is_none_or(|object| self.is_permanent(object)));
        for &thing in &things {
            let how = match (thing, status) {
                (Thing::Player(player), Status::Monarch) => {
                    self.crown(io, player, cx.this)?;
                    continue;
                }
                (Thing::Player(player), Status::Initiative) => {
                    self.take_initiative(io, player, cx.this)?;
                    continue;
                }
                (Thing::Player(player), Status::CitysBlessing) => {
                    self.seat_mut(player).citys_blessing = true;
                    "gets the city's blessing"
                }
                (Thing::Object(object), Status::Flipped) => {
                    self.report_change(cx.this, thing, "flips");
                    self.flip_permanent(object);
                    self.changed();
                    self.publish(io, &mut [])?;
                    continue;
                }
                (Thing::Object(object), _) => {
                    self.notes.push((object, Note::Designated(status)));
                    match status {
                        Status::Monstrous => "becomes monstrous",
                        Status::Solved => "becomes solved",
                        _ => "becomes renowned",
                    }
                }
                _ => continue,
            };
            self.report_change(cx.this, thing, how);
            self.changed();
            let event = Happening::new(On::Becomes(status), self.controller_of(thing).unwrap_or(cx.you), thing);
            self.happen(io, event.of(cx.x.unwrap_or(1)))?;
        }
        Ok(Done::things(things))
    }

    pub(crate) fn crown(&mut self, io: Io, player: PlayerId, cause: Option<Ref>) -> Flow {
        self.enthrone(player);
        self.report_change(cause, player.into(), "becomes the monarch");
        self.happen(io, Happening::new(On::Becomes(Status::Monarch), player, player))
    }

    pub(crate) fn enthrone(&mut self, player: PlayerId) {
        self.monarch = Some(player);
        self.hand_over(&*inherent::MONARCH, player);
    }

    /// 725.2, 726.2: the triggers of a title have no source, and go with it.
    pub(crate) fn hand_over(&mut self, triggers: &'static [crate::language::Triggered], player: PlayerId) {
        self.delayed.retain(|delayed| !triggers.iter().any(|own| std::ptr::eq(own, delayed.trigger)));
        for trigger in triggers {
            self.delay(trigger, Context::new(None, player), Expiry::Never, false);
        }
    }
}
