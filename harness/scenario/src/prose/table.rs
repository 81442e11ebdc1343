//! The state of a game as text.

use std::fmt::Write;

use judgecall_model::{
    Entity, ObjectId, ObjectView, PlayerId, PlayerView, StackKind, StackView, Type, View, Word, Zone,
};

use super::sentence::name;
use super::{Narrator, and_list, counted, folded};
use crate::prose::printable;

/// The whole table, one line for each permanent and for each other zone.
pub fn table(view: &View) -> String {
    let narrator = Narrator::new(view);
    let mut moment = match (view.outcome, view.priority) {
        (Some(outcome), _) => narrator.outcome(outcome),
        (None, priority) => {
            let priority = priority.map(|player| format!("; {} has priority", narrator.player(player)));
            format!("{}'s {}{}", narrator.player(view.active), view.step.name(), priority.unwrap_or_default())
        }
    };
    moment.extend(view.daytime.map(|daytime| format!("; it is {}", daytime.name())));
    let mut text = String::new();
    let mut add = |parts: &[&str]| text.extend(parts.iter().map(|part| printable(part)).chain(["\n".into()]));
    add(&[&moment]);
    if !view.stack.is_empty() {
        add(&["Stack, top first:"]);
        for entry in &view.stack {
            add(&["  ", &stack_entry(view, &narrator, entry)]);
        }
    }
    for (seat, player) in (0..=u8::MAX).map(PlayerId).zip(&view.players) {
        add(&[&player_line(player)]);
        for zone in [Zone::Battlefield, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command] {
            let mut objects: Vec<_> = view.objects.iter().filter(|o| o.zone == zone && o.controller == seat).collect();
            if objects.is_empty() {
                continue;
            }
            objects.sort_by_key(|object| object.arrived);
            let unseen = objects.extract_if(.., |card| zone == Zone::Hand && is_back(card)).count();
            let mut lines: Vec<_> = objects.iter().map(|it| object(view, it)).collect();
            lines
                .extend((unseen > 0).then(|| counted(unseen, if objects.is_empty() { "card" } else { "hidden card" })));
            if zone == Zone::Battlefield {
                lines.sort();
                folded(&lines).for_each(|line| add(&["  ", &line]));
            } else {
                add(&["  ", zone.name(), ": ", &folded(&lines).collect::<Vec<_>>().join("; ")]);
            }
        }
    }
    text
}

fn player_line(player: &PlayerView) -> String {
    let mut line = format!("{}: {} life, {} in library", player.name, player.life, player.library.len());
    for (counter, count) in &player.counters {
        let _ = write!(line, ", {count} {counter}");
    }
    if !player.pool.is_empty() {
        let _ = write!(line, ", {} unspent", player.pool);
    }
    line.extend((player.speed > 0).then(|| format!(", speed {}", player.speed)));
    line.extend(player.room.iter().map(|room| format!(", in {room}")));
    line.extend(player.completed.iter().map(|dungeon| format!(", completed {dungeon}")));
    let marks = [
        (player.citys_blessing, ", city's blessing"),
        (player.monarch, ", monarch"),
        (player.initiative, ", initiative"),
        (player.lost, ", lost"),
    ];
    line.extend(marks.into_iter().filter_map(|(holds, mark)| holds.then_some(mark)));
    line
}

fn stack_entry(view: &View, narrator: &Narrator, entry: &StackView) -> String {
    let kind = match (entry.kind, entry.id) {
        (StackKind::Spell, Entity::Object(id)) if view.object(id).is_some_and(|spell| spell.copy) => "copy of ",
        (StackKind::Spell, _) => "",
        (StackKind::Activated, _) => "ability of ",
        (StackKind::Delayed, _) => "delayed trigger of ",
        _ => "trigger of ",
    };
    let source = entry.source.as_ref().map_or("the game", name);
    let mut line = format!("{kind}{source} ({})", narrator.player(entry.controller));
    if let Some(x) = entry.x {
        let _ = write!(line, ", X = {x}");
    }
    if !entry.targets.is_empty() {
        line.extend([", targeting ", &and_list(entry.targets.iter().map(|target| entity(view, *target)))]);
    }
    line
}

fn entity(view: &View, entity: Entity) -> &str {
    match entity {
        Entity::Player(player) => view.players.get(player.index()).map_or("a player", |player| &player.name),
        Entity::Object(id) => name_of(view, id),
        Entity::Ability(_) => "an ability",
    }
}

fn name_of(view: &View, id: ObjectId) -> &str {
    match view.object(id) {
        Some(object) if object.name.is_empty() => "a face-down card",
        Some(object) => &object.name,
        None => "something that has gone",
    }
}

/// Whether it is all that a player sees of a card that they may not look at.
fn is_back(object: &ObjectView) -> bool {
    object.card.is_none() && object.seen_by.as_ref().is_some_and(Vec::is_empty)
}

/// An object's name and, for a permanent, its size, keywords and state.
pub fn object(view: &View, object: &ObjectView) -> String {
    let card = object.card.as_deref().unwrap_or(&object.name);
    let mut line = match object {
        ObjectView { emblem: true, .. } => format!("emblem of {card}"),
        ObjectView { face_down: true, .. } if is_back(object) => "face-down card".to_owned(),
        ObjectView { face_down: true, .. } => format!("face-down {card}"),
        _ => object.name.to_string(),
    };
    let mut notes: Vec<String> = Vec::new();
    if object.zone == Zone::Battlefield {
        if let (Some(power), Some(toughness), true) =
            (object.power, object.toughness, object.types.contains(Type::Creature))
        {
            let _ = write!(line, " {power}/{toughness}");
        }
        permanent_notes(view, object, card, &mut notes);
    }
    notes.extend(object.counters.iter().map(|(kind, count)| counted(*count as usize, &format!("{kind} counter"))));
    notes.extend(object.exiled_with.map(|source| format!("exiled with {}", name_of(view, source))));
    if !notes.is_empty() {
        line.extend([" (", &notes.join(", "), ")"]);
    }
    line
}

fn permanent_notes(view: &View, object: &ObjectView, card: &str, notes: &mut Vec<String>) {
    let is_copy = !object.face_down && object.parts.is_empty() && !card.contains(&*object.name);
    notes.extend(is_copy.then(|| format!("really {card}")));
    let marks = [
        (object.token && !object.name.ends_with(" Token"), "token"),
        (!object.parts.is_empty(), "melded"),
        (object.commander, "commander"),
        (object.tapped, "tapped"),
        (object.phased_out, "phased out"),
    ];
    notes.extend(marks.into_iter().filter(|(holds, _)| *holds).map(|(_, mark)| mark.to_owned()));
    notes.extend(object.designations.iter().map(ToString::to_string));
    notes.extend(object.keywords.iter().map(|keyword| keyword.name().to_owned()));
    notes.extend((object.damage > 0).then(|| format!("{} damage", object.damage)));
    notes.extend(object.chosen.iter().map(|choice| format!("chose {choice}")));
    notes.extend(object.attached_to.map(|to| format!("on {}", entity(view, to))));
    notes.extend(object.attacking.map(|defender| format!("attacking {}", entity(view, defender))));
    if object.blocking {
        let attackers = and_list(object.blocks.iter().map(|attacker| name_of(view, *attacker)));
        notes.push(format!("blocking {attackers}").trim_end().to_owned());
    }
    if object.owner != object.controller {
        notes.push(format!("owned by {}", entity(view, object.owner.into())));
    }
}
