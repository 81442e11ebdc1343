//! Instructions that make permanents or shape their entering: tokens (111), copies (707) and meld (701.42).

use std::sync::{Arc, Mutex, PoisonError};

use super::Add;
use crate::card::{Card, Layout, ReadDefinition};
use crate::language::{Change, Entry, Select, Token, Value};
use crate::rules::choosing::Verb;
use crate::rules::events::{Arrival, Batch, How, Move, TokenDefinition};
use crate::rules::{Flow, Io};
use crate::state::{Attaching, Context, Done, Expiry, Flags, Game, Nature, Note, Object, Ref, Thing, is_kicker};
use crate::vocabulary::{Subtype, Zone};

/// 701.42b: two different cards that share a combined back face.
pub(crate) fn is_meld_pair(first: Card, second: Card) -> bool {
    let back = |card: Card| card.0.faces.get(1).filter(|_| card.layout() == Layout::Meld).map(|face| &face.name);
    back(first).is_some() && back(first) == back(second) && first.name() != second.name()
}

impl Game {
    pub(super) fn propose_tokens(
        &mut self,
        io: Io,
        cx: &mut Context,
        (count, token): (&Value, &'static Token),
        add: Add,
    ) -> Flow {
        let (count, mut arrival) = (self.scope(cx).amount(count), Arrival::new(cx.actor));
        self.amend_arrival(io, cx, (&mut arrival, None), &token.entry)?;
        let Some(of) = &token.copy_of else {
            let base = token.card().0.face(0);
            arrival.blueprint = (!token.except.is_empty()).then(|| {
                let mut values = base.except(&token.except, &self.scope(cx));
                if let Some(kind) =
                    values.subtypes.iter().next().filter(|_| token.except.contains(&Change::SetNamedType))
                {
                    values.name = token_name(kind);
                }
                Arc::new(values)
            });
            // A melded permanent that comes back is two, and each gets one.
            let hosts = token.entry.attached_to.iter().filter(|it| !matches!(it, Select::Chosen(_)));
            let others: Vec<_> = hosts
                .flat_map(|it| self.scope(cx).current(it))
                .skip(1)
                .map(|host| Arrival { attaching: Attaching::To(host), ..arrival.clone() })
                .collect();
            for arrival in [arrival].into_iter().chain(others) {
                add(TokenDefinition { count, card: token.card(), base, arrival }.into());
            }
            return Ok(());
        };
        let originals = if matches!(of, Select::Chosen(_)) {
            self.select(io, cx, of, Verb::Other)?
        } else {
            self.scope(cx).originals(of)
        };
        for original in originals.into_iter().filter_map(Thing::object) {
            let (object, values, mut arrival) =
                (*self.facts(original).object, self.copiable(original), arrival.clone());
            arrival.original = Some(original);
            // 707.8a: the copy of a double-faced permanent has both faces.
            let is_as_printed = token.except.is_empty() && values.same_as(object.base) && !object.is(Flags::FACE_DOWN);
            if is_as_printed {
                arrival.face = object.face;
            } else {
                arrival.blueprint = Some(Arc::new(values.except(&token.except, &self.scope(cx))));
                if let Some(faces) = self.copy_both_faces(cx, original, &token.except) {
                    arrival.face = object.face;
                    arrival.notes.push(faces);
                }
            }
            add(TokenDefinition { count, card: object.card, base: object.base, arrival }.into());
        }
        Ok(())
    }

    /// 707.8a, 707.10g: the exceptions to a copy of a double-faced object hold for both faces.
    pub(super) fn copy_both_faces(&mut self, cx: &Context, original: Ref, except: &'static [Change]) -> Option<Note> {
        let (object, values) = (self.facts(original).object, self.copiable(original));
        let faces = match self.faces_of(original) {
            Some(place) => [&*self.blueprints[place], &*self.blueprints[place + 1]],
            None if object.has_two_faces() => [0, 1].map(|face| object.card.0.face(face)),
            None => return None,
        };
        // One that is face down or a copy of something else is copied as just that.
        let shows_its_own = values.same_as(faces[usize::from(object.face)]);
        let faces = shows_its_own.then(|| faces.map(|face| Arc::new(face.except(except, &self.scope(cx)))))?;
        self.blueprints.extend(faces);
        Some(Note::Faces(self.blueprints.len() - 2))
    }

    pub(super) fn modify_entering(&mut self, io: Io, cx: &mut Context, entry: &'static Entry) -> Flow<Done> {
        let Some(mut arrival) = cx.arrival.take() else { return Ok(Done::default()) };
        let entering = cx.trigger_event.subjects.first().and_then(|subject| subject.object());
        self.amend_arrival(io, cx, (&mut arrival, entering), entry)?;
        cx.arrival = Some(arrival);
        Ok(Done::carried_out())
    }

    /// 707.5. With an expiry, it goes back to what it would have been when that comes.
    pub(super) fn enter_as_copy(
        &mut self,
        io: Io,
        cx: &mut Context,
        (of, except): (&'static Select, &'static [Change]),
        expiry: Option<Expiry>,
    ) -> Flow<Done> {
        let originals = if matches!(of, Select::Chosen(_)) {
            self.select(io, cx, of, Verb::Other)?
        } else {
            self.scope(cx).known(of)
        };
        let Some(original) = originals.into_iter().find_map(Thing::object) else { return Ok(Done::default()) };
        let values = Arc::new(self.copiable(original).except(except, &self.scope(cx)));
        if let Some(arrival) = &mut cx.arrival {
            arrival.original = Some(original);
            // 702.33e: the abilities that it gets are not linked to the kicker that it had.
            for note in &mut arrival.notes {
                if let Note::Cast(casting) = note {
                    casting.ways.retain(|way| !is_kicker(*way));
                }
            }
            let beneath = arrival.blueprint.replace(values);
            arrival.reverts = arrival.reverts.take().or(expiry.map(|expiry| (expiry, beneath)));
        }
        Ok(Done::objects([original]))
    }

    /// 701.42c: what cannot be melded stays where it is.
    pub(super) fn meld(
        &mut self,
        io: Io,
        cx: &mut Context,
        cards: &'static Select,
        entry: &'static Entry,
    ) -> Flow<Done> {
        let [first, second] = self.objects_for(io, cx, cards, Verb::Other)?[..] else { return Ok(Done::default()) };
        let (one, other) = (self[first.id], self[second.id]);
        let is_free = |card: &Object| card.nature == Nature::Card && card.zone != Some(Zone::Battlefield);
        if !is_free(&one) || !is_free(&other) || !is_meld_pair(one.card, other.card) {
            return Ok(Done::default());
        }
        let melded = self.make_object(one.card, Nature::Melded, one.owner);
        let object = self.unplaced(melded.id);
        (object.base, object.flags) = (one.card.0.face(1), (one.flags | other.flags) & Flags::COMMANDER);
        let mut arrival =
            Arrival { face: 1, notes: vec![Note::Parts([first.id, second.id])], ..Arrival::new(cx.actor) };
        self.amend_arrival(io, cx, (&mut arrival, Some(melded)), entry)?;
        let change =
            Move { arrival: Some(Box::new(arrival)), ..Move::new(melded, Zone::Battlefield, How::Put, cx.actor) };
        self.perform_for(io, Batch::from_elem(change.into(), 1), cx)
    }

    /// 707.2: what it is given "as it enters" is copied along with the rest.
    pub(super) fn enter_as(&mut self, cx: &mut Context, changes: &'static [Change]) -> Done {
        let entering = cx.trigger_event.subjects.first().and_then(|subject| subject.object());
        let values = entering
            .zip(cx.arrival.as_ref())
            .map(|(it, arrival)| self.arriving_as(it.id, arrival).except(changes, &self.scope(cx)));
        Done::did(
            cx.arrival
                .as_mut()
                .zip(values)
                .map(|(arrival, values)| arrival.blueprint = Some(Arc::new(values)))
                .is_some(),
        )
    }
}

/// 111.4, for a token whose one subtype a player has named. Each is made once in a process, as definitions are.
fn token_name(kind: Subtype) -> &'static str {
    static MADE: Mutex<Vec<(Subtype, &str)>> = Mutex::new(Vec::new());
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    made.iter().find(|(known, _)| *known == kind).map(|(_, name)| *name).unwrap_or_else(|| {
        let name: &str = format!("{kind} Token").leak();
        made.push((kind, name));
        name
    })
}
