//! Format 1 does not say who may look at a card. This marks its tables and events with the least that is certain.

use judgecall_engine::{Event, EventKind, Named, ObjectId, PlayerId, Secret, Subject, View, Zone};

use super::{Asked, Entry};

/// A hand is its owner's to see, and a face-down spell or permanent its controller's. Nobody sees into exile.
pub(super) fn mark_table(view: &mut View) {
    for object in &mut view.objects {
        object.seen_by = match object.zone {
            Zone::Hand => Some(vec![object.owner]),
            _ if !object.face_down => None,
            Zone::Battlefield | Zone::Stack => Some(vec![object.controller]),
            _ => Some(Vec::new()),
        };
    }
}

/// The events of an entry. `after` is the marked table at its end.
pub(super) fn marked_events(entry: &Entry, after: &View) -> Vec<Event> {
    let is_by_chance = entry.decision.as_ref().is_some_and(|decision| decision.asked == Asked::Random);
    let mark = |event: &Event| {
        let mut event = event.clone();
        let secrecy = &mut event.secrecy;
        let secret = |object: &Named, zone, seer: Option<PlayerId>| Secret::new(object.0, zone, Vec::from_iter(seer));
        let subject = match &event.kind {
            EventKind::Drew { player, object } => {
                secrecy.arrival = Some(secret(object, Zone::Hand, Some(*player)));
                secrecy.arrival.clone()
            }
            EventKind::Looked { player, object } => Some(secret(object, Zone::Library, Some(*player))),
            EventKind::Arranged { player, object, .. } => {
                Some(secret(object, Zone::Library, (!is_by_chance).then_some(*player)))
            }
            EventKind::Cast { player, object, .. } if object.1.is_empty() => {
                Some(secret(object, Zone::Stack, Some(*player)))
            }
            EventKind::Moved { player, object, to: Zone::Battlefield, .. } if object.1.is_empty() => {
                Some(secret(object, Zone::Battlefield, Some(*player)))
            }
            EventKind::Moved { player, object, from: Some(from), to, .. }
                if to.is_hidden() || (*to == Zone::Exile && hidden(after, object.0).is_some()) =>
            {
                let holder = (from.is_hidden() && [*from, *to].contains(&Zone::Hand)).then_some(*player);
                secrecy.arrival = Some(secret(object, *to, holder.filter(|_| *to == Zone::Hand)));
                from.is_hidden().then(|| secret(object, *from, holder))
            }
            EventKind::Replaced { subject: Subject::Object(object) } => hidden(after, object.0),
            _ => None,
        };
        let cause = event.cause.as_ref().and_then(|cause| hidden(after, cause.0));
        secrecy.cause = cause.is_some();
        secrecy.objects = cause.into_iter().chain(subject).collect();
        event
    };
    entry.events.iter().map(mark).collect()
}

fn hidden(view: &View, id: ObjectId) -> Option<Secret> {
    match view.object(id) {
        Some(object) => Some(Secret::new(id, object.zone, object.seen_by.clone()?)),
        None => {
            let is_in_library = view.players.iter().any(|player| player.library.contains(&id));
            is_in_library.then(|| Secret::new(id, Zone::Library, Vec::new()))
        }
    }
}
