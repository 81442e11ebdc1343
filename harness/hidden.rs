//! What a player may not see (400.2, 708.5).

use judgecall_engine::{Event, EventKind, Named, ObjectId, ObjectView, PlayerId, View, Zone};

/// Stands in for the id of a hidden card, since an id is a place in a deck list and would give the card away.
pub(crate) const HIDDEN: ObjectId = ObjectId(u32::MAX);

/// The table as `viewer` sees it. Hidden cards are still there to be counted, with the id [`HIDDEN`] and no name.
pub(crate) fn hide_view(view: &View, viewer: PlayerId) -> View {
    let mut view = view.clone();
    for player in &mut view.players {
        let seen = usize::from(player.top_seen_by.contains(&viewer));
        player.library.iter_mut().skip(seen).for_each(|id| *id = HIDDEN);
    }
    for object in &mut view.objects {
        if object.zone == Zone::Hand && object.owner != viewer {
            *object = card_back(object);
        } else {
            hide_face(object, viewer);
        }
    }
    view.objects.sort_by_key(|object| (object.id, object.owner, object.zone));
    view
}

/// Hides what is under a face-down object from all but its controller.
pub(crate) fn hide_face(object: &mut ObjectView, viewer: PlayerId) {
    if !object.face_down || object.controller == viewer {
        return;
    }
    if matches!(object.zone, Zone::Battlefield | Zone::Stack) {
        (object.card, object.color_identity) = Default::default();
        object.parts.clear();
    } else {
        let id = object.id;
        *object = card_back(object);
        (object.id, object.face_down) = (id, true);
    }
}

fn card_back(card: &ObjectView) -> ObjectView {
    let mut back = ObjectView::default();
    (back.id, back.zone, back.owner, back.controller) = (HIDDEN, card.zone, card.owner, card.owner);
    back
}

/// The event as `viewer` sees it. `after` is the whole table soon after it, which tells what was exiled face down.
pub(crate) fn hide_event(event: &Event, viewer: PlayerId, after: &View) -> Event {
    let mut event = event.clone();
    let secret = match &mut event.kind {
        EventKind::Drew { player, object }
        | EventKind::Looked { player, object }
        | EventKind::Arranged { player, object, .. } => (*player != viewer).then_some(object),
        EventKind::Moved { object, player, from: Some(from), to, .. } if from.is_hidden() && *player != viewer => {
            let face_down = after.object(object.0).is_some_and(|now| now.face_down && now.zone == Zone::Exile);
            (to.is_hidden() || face_down).then_some(object)
        }
        _ => None,
    };
    if let Some(object) = secret {
        if event.cause.as_ref().is_some_and(|cause| cause.0 == object.0) {
            event.cause = None;
        }
        *object = Named(HIDDEN, "".into());
    }
    event
}
