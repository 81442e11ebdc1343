//! A table as a scenario's checks.

use std::collections::{BTreeMap, BTreeSet};

use judgecall_engine::{Counter, EventKind, Game, ObjectId, ObjectView, PlayerId, Type, View, Zone};

use super::names::Names;
use super::script::Scripted;
use super::text::{card_name, counted, counters, list, quoted, wrapped};

pub(super) fn line(check: impl std::fmt::Display) -> String {
    format!("        {check},\n")
}

/// The items of `expect` for the whole table, with the players in these seats.
pub(super) fn of_table(game: &Game, seats: &[PlayerId], names: &mut Names) -> Vec<String> {
    let view = game.view();
    let mut checks = Vec::new();
    if view.outcome.is_none() {
        let active = seats.contains(&view.active).then(|| format!(", active: {}", names.player(game, view.active)));
        checks.push(line(format!("Turn(step: {:?}{})", view.step, active.unwrap_or_default())));
        let stack: Vec<_> = view.stack.iter().map(|entry| names.on_stack(game, entry.id)).collect();
        checks.push(line(format!("Stack({})", list(&stack))));
    }
    for &seat in seats {
        checks.extend(player(&view, seat));
        checks.extend(permanents(&view, seat).into_iter().map(line));
    }
    checks
}

/// The items of `expect` for one object: how it last changed zones, and how it is now.
pub(super) fn of_object(Scripted { game, events, .. }: &Scripted, id: ObjectId, names: &mut Names) -> Vec<String> {
    let it = names.ever(game, id);
    let moves = events.iter().filter_map(|event| match &event.kind {
        EventKind::Moved { object, from, to, .. } if object.0 == id => Some((*from, *to)),
        _ => None,
    });
    let (moves, death): (Vec<_>, _) = (moves.collect(), (Some(Zone::Battlefield), Zone::Graveyard));
    let told = moves.iter().find(|made| **made == death).or(moves.last()).map(|made| {
        let event = match made {
            _ if *made == death => format!("Dies({it})"),
            (Some(from), to) => format!("Moves(card: {it}, from: {from:?}, to: {to:?})"),
            (None, to) => format!("Moves(card: {it}, to: {to:?})"),
        };
        format!("Happened({}, {event})", moves.iter().filter(|other| *other == made).count())
    });
    let now = game.object(id).map(|object| match object.zone {
        Zone::Battlefield if object.phased_out => format!("Is({it}, (phased_out: true))"),
        Zone::Battlefield => {
            let controller = names.player(game, object.controller);
            format!("Is({it}, (zone: Battlefield, controller: {controller}{}))", state(&object, &[&object]))
        }
        zone => format!("Is({it}, (zone: {zone:?}))"),
    });
    told.into_iter().chain(now).map(line).collect()
}

pub(super) fn player(view: &View, seat: PlayerId) -> Vec<String> {
    let player = &view.players[seat.index()];
    let name = quoted(&player.name);
    let mut fields = vec![format!("life: {}", player.life), format!("library_size: {}", player.library.len())];
    let poison = player.counters.iter().find(|(kind, _)| *kind == Counter::POISON);
    fields.extend(poison.map(|(_, count)| format!("poison: {count}")));
    fields.extend((!player.pool.is_empty()).then(|| format!("pool: \"{}\"", player.pool)));
    fields.extend(player.citys_blessing.then(|| "citys_blessing: true".into()));
    fields.extend(player.lost.then(|| "lost: true".into()));
    let mut checks = vec![line(format!("Player({name}, ({}))", fields.join(", ")))];
    for (field, zone) in [("hand", Zone::Hand), ("graveyard", Zone::Graveyard), ("exile", Zone::Exile)] {
        let held = view.objects.iter().filter(|object| object.zone == zone && object.owner == seat);
        let mut cards: Vec<_> = held.map(|card| quoted(card_name(card))).collect();
        cards.sort();
        if !cards.is_empty() || zone == Zone::Hand {
            checks.push(wrapped(8, &format!("Player({name}, ({field}: "), &counted(&cards), ")),"));
        }
    }
    checks
}

/// A count of all of a player's permanents, and one for each set of them that look the same.
pub(super) fn permanents(view: &View, seat: PlayerId) -> Vec<String> {
    let controller = format!("controller: {}", quoted(&view.players[seat.index()].name));
    let mut families: BTreeMap<&str, Vec<&ObjectView>> = BTreeMap::new();
    for object in view.objects.iter().filter(|o| o.zone == Zone::Battlefield && o.controller == seat && !o.phased_out) {
        families.entry(&object.name).or_default().push(object);
    }
    let mut checks = vec![format!("Count({}, ({controller}))", families.values().map(Vec::len).sum::<usize>())];
    for (name, family) in families {
        let mut patterns: BTreeMap<String, usize> = BTreeMap::new();
        family.iter().for_each(|object| *patterns.entry(state(object, &family)).or_default() += 1);
        let name = if name.is_empty() { "face_down: true".into() } else { format!("name: {}", quoted(name)) };
        checks.extend(patterns.iter().map(|(state, count)| format!("Count({count}, ({name}, {controller}{state}))")));
    }
    checks
}

/// A pattern allows whatever it does not mention. So each of a family gets the same fields, which keeps them apart.
fn state(object: &ObjectView, family: &[&ObjectView]) -> String {
    let any = |holds: fn(&ObjectView) -> bool| family.iter().any(|member| holds(member));
    let mut fields = Vec::new();
    if let (Some(power), Some(toughness), false) =
        (object.power, object.toughness, any(|o| !o.types.contains(Type::Creature)))
    {
        fields.push(format!("power: {power}, toughness: {toughness}"));
    }
    fields.push(format!("tapped: {}", object.tapped));
    fields.extend(any(|o| o.damage > 0).then(|| format!("damage: {}", object.damage)));
    fields.extend(any(|o| o.attacking.is_some()).then(|| format!("attacking: {}", object.attacking.is_some())));
    fields.extend(any(|o| o.blocking).then(|| format!("blocking: {}", object.blocking)));
    let kinds: BTreeSet<Counter> = family.iter().flat_map(|member| &member.counters).map(|(kind, _)| *kind).collect();
    let count = |kind: Counter| object.counters.iter().find(|(own, _)| *own == kind).map_or(0, |(_, count)| *count);
    fields.extend(
        (!kinds.is_empty()).then(|| format!("counters: {}", counters(kinds.iter().map(|kind| (*kind, count(*kind)))))),
    );
    fields.iter().map(|field| format!(", {field}")).collect()
}
