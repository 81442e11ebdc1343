//! The state of a game as text.

use judgecall_model::{
    Announced, Entity, Event, EventKind, Keyword, Named, ObjectId, ObjectView, PlayerId, PlayerView, StackView, Type,
    View, Word, Zone,
};

use super::sentence::{Gap, Sentence, Setting, between, list, say};
use super::{Narrator, alteration, counted, event, folded, printable};

/// The whole table, one line for each permanent and for each other zone.
pub fn table(view: &View) -> String {
    Table::new(view, &[]).text(&Narrator::new(view))
}

/// An object's name and, for a permanent, its size, keywords and state.
pub fn object(view: &View, object: &ObjectView) -> String {
    Narrator::of_players(view.players.iter().map(|player| &*player.name)).say(&entry(view, object, []))
}

/// A table whose objects have yet to be given their names.
pub(crate) struct Table {
    rows: Vec<Row>,
}

enum Row {
    Heading(Sentence),
    /// A line for each, as they come.
    Stack(Vec<Sentence>),
    /// A line for each, in order of name.
    Permanents(Vec<Sentence>),
    /// One line for all.
    Zone(Zone, Vec<Sentence>),
}

const ZONES: [Zone; 6] = [Zone::Battlefield, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command, Zone::Outside];

impl Table {
    /// The events that led to it tell which main phase it is, where a turn has more than two.
    pub fn new(view: &View, events: &[&Event]) -> Self {
        let begun = events.iter().rfind(|it| matches!(it.kind, EventKind::Step { .. }));
        let gloss = begun.filter(|it| it.kind == EventKind::Step { step: view.step }).and_then(|it| it.gloss.as_ref());
        let step = gloss.map_or(view.step.name(), |gloss| &gloss.wording.text);
        let priority = view.priority.map(|player| say!["; ", player, " has priority"]);
        let moment = view.outcome.map_or_else(|| say![view.active, "'s ", step, priority], event::outcome);
        let mut rows = vec![Row::Heading(say![moment, daytime(view)])];
        if !view.stack.is_empty() {
            rows.push(Row::Heading(say!["Stack, top first:"]));
            rows.push(Row::Stack(view.stack.iter().map(|entry| stack_entry(view, entry)).collect()));
        }
        for (seat, player) in seats(view) {
            rows.push(Row::Heading(player_line(seat, player)));
            rows.extend(ZONES.map(|zone| (zone, entries(view, seat, zone, |_| None))).map(|(zone, entries)| {
                if zone == Zone::Battlefield { Row::Permanents(entries) } else { Row::Zone(zone, entries) }
            }));
        }
        Self { rows }
    }

    /// The shorter form for a position that a game starts from. It adds what the turn so far would have told, and the
    /// cards of the libraries that `card` knows.
    pub fn opening(view: &View, card: impl Fn(ObjectId) -> Option<Named>) -> Self {
        let mut rows = vec![Row::Heading(say!["It begins in ", view.active, "'s ", view.step.name(), daytime(view)])];
        let is_new =
            |it: &ObjectView| (it.summoning_sick && it.types.contains(Type::Creature)).then_some("summoning sick");
        for (seat, player) in seats(view) {
            let lands =
                (player.lands_played > 0).then(|| say![", ", counted(player.lands_played as usize, "land"), " played"]);
            rows.push(Row::Heading(say![player_line(seat, player), lands]));
            rows.extend(ZONES.map(|zone| Row::Zone(zone, entries(view, seat, zone, is_new))));
            let top = player.library.iter().map_while(|&id| card(id));
            rows.push(Row::Zone(Zone::Library, top.map(|card| say![Gap::Object(card, Setting::Listed)]).collect()));
        }
        Self { rows }
    }

    pub fn add(&mut self, line: Sentence) {
        self.rows.push(Row::Heading(line));
    }

    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        self.rows.iter().flat_map(|row| match row {
            Row::Heading(sentence) => std::slice::from_ref(sentence),
            Row::Stack(entries) | Row::Permanents(entries) | Row::Zone(_, entries) => entries,
        })
    }

    pub fn text(&self, narrator: &Narrator) -> String {
        let mut text = String::new();
        let mut add = |parts: &[&str]| text.extend(parts.iter().map(|part| printable(part)).chain(["\n".into()]));
        let said = |entries: &[Sentence], zone| {
            let mut lines: Vec<_> = entries.iter().map(|entry| narrator.say(entry)).collect();
            if zone == Zone::Battlefield {
                lines.sort();
            }
            folded(&lines).collect::<Vec<_>>()
        };
        for row in &self.rows {
            match row {
                Row::Heading(sentence) => add(&[&narrator.say(sentence)]),
                Row::Stack(entries) => entries.iter().for_each(|entry| add(&["  ", &narrator.say(entry)])),
                Row::Permanents(entries) => said(entries, Zone::Battlefield).iter().for_each(|line| add(&["  ", line])),
                Row::Zone(_, entries) if entries.is_empty() => {}
                Row::Zone(Zone::Library, entries) => {
                    add(&["  top of library: ", &said(entries, Zone::Library).join("; ")])
                }
                Row::Zone(zone, entries) => add(&["  ", zone.name(), ": ", &said(entries, *zone).join("; ")]),
            }
        }
        text
    }
}

fn seats(view: &View) -> impl Iterator<Item = (PlayerId, &PlayerView)> {
    (0..=u8::MAX).map(PlayerId).zip(&view.players)
}

fn daytime(view: &View) -> Option<Sentence> {
    view.daytime.map(|daytime| say!["; it is ", daytime.name()])
}

/// What a player has in a zone, oldest first. `note` may have one more thing to say of each.
fn entries(
    view: &View,
    seat: PlayerId,
    zone: Zone,
    note: impl Fn(&ObjectView) -> Option<&'static str>,
) -> Vec<Sentence> {
    let mut objects: Vec<_> = view.objects.iter().filter(|it| it.zone == zone && it.controller == seat).collect();
    objects.sort_by_key(|object| object.arrived);
    let unseen = objects.extract_if(.., |card| zone.is_hidden() && is_back(card)).count();
    let unseen = (unseen > 0).then(|| say![counted(unseen, if objects.is_empty() { "card" } else { "hidden card" })]);
    objects.iter().map(|object| entry(view, object, note(object))).chain(unseen).collect()
}

fn player_line(seat: PlayerId, player: &PlayerView) -> Sentence {
    let mut line = say![seat, ": ", player.life, " life, ", player.library.len(), " in library"];
    player.counters.iter().for_each(|(counter, count)| line.add(format_args!(", {count} {counter}")));
    line.add((!player.pool.is_empty()).then(|| say![", ", player.pool, " unspent"]));
    player.teammates.iter().for_each(|&mate| line.add(say![", with ", mate]));
    line.add((player.speed > 0).then(|| format!(", speed {}", player.speed)));
    line.add(player.room.as_ref().map(|room| format!(", in {room}")));
    player.completed.iter().for_each(|dungeon| line.add(format_args!(", completed {dungeon}")));
    line.add(player.citys_blessing.then_some(", city's blessing"));
    line.add(player.monarch.then_some(", monarch"));
    line.add(player.initiative.then_some(", initiative"));
    line.add(player.controlled_by.map(|other| say![", controlled by ", other]));
    line.add(player.lost.then_some(", lost"));
    line
}

fn stack_entry(view: &View, entry: &StackView) -> Sentence {
    let announced = Announced { modes: entry.modes.clone(), x: entry.x };
    let targets = list(entry.targets.iter().map(|target| entity(view, *target)), "");
    let notes = event::notes(&entry.with, &announced);
    say![stacked(entry), " (", entry.controller, ")", notes, between(", targeting ", targets, "")]
}

fn stacked(entry: &StackView) -> Sentence {
    let source = entry.source.as_ref().map_or_else(|| say!["the game"], |source| say![source]);
    say![event::kind_of_ability(entry.kind, entry.keyword), source]
}

fn entity(view: &View, entity: Entity) -> Sentence {
    let gone = || say!["something that has gone"];
    match entity {
        Entity::Player(player) => say![player],
        Entity::Object(id) => view.object(id).map_or_else(gone, |object| say![&Named(id, object.name.clone())]),
        Entity::Ability(_) => {
            view.stack.iter().find(|entry| entry.id == entity).map_or_else(gone, |entry| say!["the ", stacked(entry)])
        }
    }
}

/// Whether it is all that a player sees of a card that they may not look at.
fn is_back(object: &ObjectView) -> bool {
    object.card.is_none() && object.seen_by.as_ref().is_some_and(Vec::is_empty)
}

fn entry(view: &View, object: &ObjectView, more: impl IntoIterator<Item = &'static str>) -> Sentence {
    let card = object.card.as_deref().unwrap_or(&object.name);
    let prefix = match object {
        ObjectView { emblem: true, .. } => Some(say!["emblem of ", card]),
        ObjectView { face_down: true, .. } => Some(say!["face-down ", if is_back(object) { "card" } else { card }]),
        _ => None,
    };
    let name = if prefix.is_some() { "".into() } else { object.name.clone() };
    let mut line = say![prefix, Gap::Object(Named(object.id, name), Setting::Listed)];
    let mut notes = Vec::new();
    if object.zone == Zone::Battlefield {
        if let (Some(power), Some(toughness), true) =
            (object.power, object.toughness, object.types.contains(Type::Creature))
        {
            line.add(format_args!(" {power}/{toughness}"));
        }
        permanent_notes(view, object, card, &mut notes);
    }
    notes
        .extend(object.counters.iter().map(|(kind, count)| say![counted(*count as usize, &format!("{kind} counter"))]));
    notes.extend(object.commander.then(|| say!["commander"]));
    notes.extend(object.exiled_with.map(|source| say!["exiled with ", entity(view, source.into())]));
    notes.extend(more.into_iter().map(|note| say![note]));
    notes.extend(object.altered.iter().flat_map(|change| alteration::notes(change)).map(|note| say![note]));
    let mut before = " (";
    for note in notes {
        line.add(say![std::mem::replace(&mut before, ", "), note]);
    }
    say![line, (before == ", ").then_some(")")]
}

fn permanent_notes(view: &View, object: &ObjectView, card: &str, notes: &mut Vec<Sentence>) {
    let is_copy = !object.face_down && object.parts.is_empty() && !card.contains(&*object.name);
    notes.extend(is_copy.then(|| say!["really ", card]));
    let marks = [
        (object.token && !object.name.ends_with(" Token"), "token"),
        (
            !object.parts.is_empty(),
            if object.parts.iter().any(|part| part.0 == object.id) { "merged" } else { "melded" },
        ),
        (object.tapped, "tapped"),
        (object.phased_out, "phased out"),
    ];
    notes.extend(marks.into_iter().filter(|(holds, _)| *holds).map(|(_, mark)| say![mark]));
    notes.extend(object.designations.iter().map(|designation| say![&**designation]));
    // The type line of an Aura or Equipment says as much, and what it has gained is told apart.
    let gained = object.altered.as_ref().map_or(&[][..], |change| &change.gained);
    let is_told = |keyword: &Keyword| {
        !matches!(keyword, Keyword::Enchant | Keyword::Equip)
            && gained.iter().all(|ability| !ability.starts_with(keyword.name()))
    };
    notes.extend(object.keywords.iter().filter(is_told).map(|keyword| say![keyword.name()]));
    notes.extend((object.damage > 0).then(|| say![object.damage, " damage"]));
    notes.extend(object.chosen.iter().map(|choice| say!["chose ", &**choice]));
    notes.extend(object.attached_to.map(|to| say!["on ", entity(view, to)]));
    notes.extend(object.attacking.map(|defender| say!["attacking ", entity(view, defender)]));
    let attackers = object.blocks.iter().map(|&attacker| entity(view, attacker.into()));
    notes.extend(object.blocking.then(|| say!["blocking", between(" ", list(attackers, ""), "")]));
    notes.extend((object.owner != object.controller).then(|| say!["owned by ", object.owner]));
}
