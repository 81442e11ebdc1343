//! What an event does to a table, as far as the event says. It is for showing a moment that has no table of its own.

use judgecall_engine::{
    Entity, Event, EventKind, Named, ObjectId, ObjectView, PlayerId, StackKind, StackView, Step, Subject, View, Zone,
};

/// `later` is the next table that is known, which has the characteristics that events leave out.
pub(super) fn apply(view: &mut View, event: &Event, later: &View) {
    view.priority = None;
    match &event.kind {
        EventKind::Turn { number, player } => (view.turn, view.active, view.step) = (*number, *player, Step::Untap),
        EventKind::Step { step } => begin(view, *step),
        EventKind::Daytime { daytime } => view.daytime = Some(*daytime),
        EventKind::GainedLife { player, total, .. } | EventKind::LostLife { player, total, .. } => {
            let seats = (0..=u8::MAX).map(PlayerId).zip(&mut view.players);
            let team = seats.filter(|(seat, it)| seat == player || it.teammates.contains(player));
            team.for_each(|(_, it)| it.life = *total);
        }
        EventKind::Tapped { object } => change(view, object, |it| it.tapped = true),
        EventKind::Untapped { object } => change(view, object, |it| it.tapped = false),
        EventKind::Attacked { object, defender } => change(view, object, |it| it.attacking = defender.entity()),
        EventKind::Blocked { object, attacker } => change(view, object, |it| {
            it.blocking = true;
            it.blocks.push(attacker.0);
        }),
        EventKind::Attached { object, to } => {
            change(view, object, |it| it.attached_to = to.as_ref().and_then(Subject::entity))
        }
        EventKind::ControlChanged { object, player } => change(view, object, |it| it.controller = *player),
        EventKind::Damage { to: Subject::Object(object), amount, .. } => {
            change(view, object, |it| it.damage = it.damage.saturating_add(*amount))
        }
        EventKind::Counters { on: Subject::Object(object), .. }
        | EventKind::Altered { object, .. }
        | EventKind::Restored { object } => change(view, object, |it| take_characteristics(it, later)),
        EventKind::Drew { player, object } => put(view, object, *player, Zone::Hand, event, later),
        EventKind::Moved { object, player, to, tapped, .. } => {
            put(view, object, *player, *to, event, later);
            change(view, object, |it| it.tapped = *tapped);
        }
        EventKind::Cast { player, object, targets, announced, with, .. } => {
            put(view, object, *player, Zone::Stack, event, later);
            let spell = StackView {
                id: object.0.into(),
                kind: StackKind::Spell,
                source: Some(object.clone()),
                controller: *player,
                keyword: None,
                modes: announced.modes.clone(),
                targets: targets.iter().filter_map(Subject::entity).collect(),
                x: announced.x,
                with: with.clone(),
            };
            view.stack.insert(0, spell);
        }
        EventKind::Resolved { what: Subject::Ability(source) }
        | EventKind::Fizzled { what: Subject::Ability(source), .. } => {
            let is_it = |top: &StackView| top.kind != StackKind::Spell && top.source == *source;
            view.stack.drain(..usize::from(view.stack.first().is_some_and(is_it)));
        }
        _ => {}
    }
}

fn begin(view: &mut View, step: Step) {
    view.step = step;
    view.stack.clear();
    view.players.iter_mut().for_each(|player| player.pool = Default::default());
    let is_outside_combat = matches!(step, Step::Untap | Step::BeginCombat | Step::Main2 | Step::End | Step::Cleanup);
    for object in view.objects.iter_mut().filter(|_| is_outside_combat) {
        (object.attacking, object.blocking, object.blocks) = Default::default();
        if matches!(step, Step::Cleanup | Step::Untap) {
            object.damage = 0;
        }
    }
}

fn place(view: &View, id: ObjectId) -> Result<usize, usize> {
    view.objects.binary_search_by_key(&id, |object| object.id)
}

fn change(view: &mut View, object: &Named, change: impl FnOnce(&mut ObjectView)) {
    if let Ok(place) = place(view, object.0) {
        change(&mut view.objects[place]);
    }
}

fn take_characteristics(object: &mut ObjectView, later: &View) {
    let is_the_same = |it: &&ObjectView| (it.arrived, it.face_down) == (object.arrived, object.face_down);
    if let Some(it) = later.object(object.id).filter(is_the_same) {
        (object.power, object.toughness, object.counters) = (it.power, it.toughness, it.counters.clone());
        (object.types, object.subtypes, object.colors, object.keywords) =
            (it.types, it.subtypes, it.colors, it.keywords);
    }
}

/// Moves an object to a zone, where it is the player's.
fn put(view: &mut View, Named(id, name): &Named, player: PlayerId, zone: Zone, event: &Event, later: &View) {
    let was = place(view, *id).ok().map(|place| view.objects.remove(place));
    view.stack.retain(|entry| entry.id != Entity::Object(*id));
    for player in &mut view.players {
        player.library.iter().position(|card| card == id).map(|depth| player.library.remove(depth));
    }
    if zone == Zone::Library {
        return view.players.get_mut(player.index()).into_iter().for_each(|it| it.library.push(*id));
    }
    let stays = later.object(*id).filter(|it| it.zone == zone);
    let known = stays.cloned().or(was).or_else(|| later.object(*id).cloned());
    let bare = ObjectView { id: *id, name: name.clone(), owner: player, ..ObjectView::default() };
    let mut object = known.filter(|it| stays.is_some() || (it.name == *name && !it.face_down)).unwrap_or(bare);
    if object.token && zone != Zone::Battlefield {
        return;
    }
    if stays.is_none() {
        let arrival = event.secrecy.arrival.as_ref().map(|secret| secret.seen_by.clone());
        object.seen_by = arrival.or_else(|| (name.is_empty() || zone.is_hidden()).then(Vec::new));
        object.face_down = object.seen_by.is_some() && !zone.is_hidden();
        (object.counters, object.attached_to) = Default::default();
    }
    (object.zone, object.controller) = (zone, player);
    (object.tapped, object.damage, object.attacking, object.blocking, object.blocks) = Default::default();
    let (Ok(place) | Err(place)) = place(view, *id);
    view.objects.insert(place, object);
}
