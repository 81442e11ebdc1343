//! A table as a scenario's checks.

use std::collections::{BTreeMap, BTreeSet};

use judgecall_engine::{Counter, Game, ObjectView, PlayerId, Type, View, Zone};

use super::names::Names;
use super::text::{card_name, counted, counters, list, quoted, wrapped};

/// The lines of `expect`, for the players in these seats.
pub(super) fn write(game: &Game, seats: &[PlayerId], names: &mut Names) -> String {
    let view = game.view();
    let mut checks = Vec::new();
    if view.outcome.is_none() {
        checks.push(format!("Turn(step: {:?}, active: {})", view.step, names.player(game, view.active)));
        let stack: Vec<_> = view.stack.iter().map(|entry| names.on_stack(game, entry.id)).collect();
        checks.push(format!("Stack({})", list(&stack)));
    }
    let mut text: String = checks.iter().map(|check| format!("        {check},\n")).collect();
    for &seat in seats {
        text += &player(&view, seat);
        text.extend(permanents(&view, seat).iter().map(|check| format!("        {check},\n")));
    }
    text
}

fn player(view: &View, seat: PlayerId) -> String {
    let player = &view.players[seat.index()];
    let name = quoted(&player.name);
    let mut fields = vec![format!("life: {}", player.life), format!("library_size: {}", player.library.len())];
    let poison = player.counters.iter().find(|(kind, _)| *kind == Counter::POISON);
    fields.extend(poison.map(|(_, count)| format!("poison: {count}")));
    fields.extend((!player.pool.is_empty()).then(|| format!("pool: \"{}\"", player.pool)));
    fields.extend(player.citys_blessing.then(|| "citys_blessing: true".into()));
    fields.extend(player.lost.then(|| "lost: true".into()));
    let mut text = format!("        Player({name}, ({})),\n", fields.join(", "));
    for (field, zone) in [("hand", Zone::Hand), ("graveyard", Zone::Graveyard), ("exile", Zone::Exile)] {
        let held = view.objects.iter().filter(|object| object.zone == zone && object.owner == seat);
        let mut cards: Vec<_> = held.map(|card| quoted(card_name(card))).collect();
        cards.sort();
        if !cards.is_empty() || zone == Zone::Hand {
            text += &wrapped(8, &format!("Player({name}, ({field}: "), &counted(&cards), ")),");
        }
    }
    text
}

/// A count of all of a player's permanents, and one for each set of them that look the same.
fn permanents(view: &View, seat: PlayerId) -> Vec<String> {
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
