//! A game's position as a scenario's `setup`.

use judgecall_engine::{Counter, Game, ObjectView, PlayerId, PlayerView, Step, Type, Variant, View, Zone};

use super::Care;
use super::cards::Cards;
use super::names::Names;
use super::text::{card_name, counted, counters, first_face, quoted, wrapped};
use crate::scenario::CardSource;

/// The designations that a setup has a field for.
const MARKS: [&str; 4] = ["monstrous", "renowned", "solved", "companion"];

pub(super) struct SetupWriter<'a> {
    game: &'a Game,
    names: &'a mut Names,
    cards: &'a Cards<'a>,
    care: Care,
    /// The tokens whose abilities it has found no words for.
    pub unsaid: Vec<String>,
}

/// Whether a setup lists the object among its cards, as it does no spell, emblem, dungeon or copy of a card.
pub(super) fn is_placed(game: &Game, object: &ObjectView) -> bool {
    let is_card = !object.emblem && !object.copy && game.card_of(object.id).is_some_and(|it| it.fingerprint() != 0);
    object.zone == Zone::Battlefield || (is_card && !object.token && object.zone != Zone::Stack)
}

impl<'a> SetupWriter<'a> {
    pub fn new(game: &'a Game, names: &'a mut Names, cards: &'a Cards<'a>, care: Care) -> Self {
        Self { game, names, cards, care, unsaid: Vec::new() }
    }

    /// What a setup cannot say is left out, so only playing it shows whether it will do.
    pub fn write(&mut self) -> String {
        let view = self.game.view();
        let mut text = String::from("    setup: (");
        text.extend(
            (self.game.variant() != Variant::FreeForAll).then(|| format!("variant: {:?}, ", self.game.variant())),
        );
        let seats = super::seated(self.game);
        if seats[1..].contains(&view.active) {
            text.extend(["active: ", &self.names.player(self.game, view.active), ", "]);
        }
        if view.step != Step::Main1 {
            text += &format!("step: {:?}, ", view.step);
        }
        text.extend(view.daytime.map(|daytime| format!("daytime: {daytime:?}, ")));
        text += "players: [\n";
        for seat in seats {
            text.extend(["        (\n", &self.player(&view, seat, &view.players[seat.index()]), "        ),\n"]);
        }
        text + "    ]),\n"
    }

    fn player(&mut self, view: &View, seat: PlayerId, player: &PlayerView) -> String {
        let mut fields = vec![format!("name: {}", quoted(&player.name))];
        fields.extend((player.life != 20 || !player.teammates.is_empty()).then(|| format!("life: {}", player.life)));
        let (poison, others): (Vec<_>, Vec<_>) = player.counters.iter().partition(|(kind, _)| *kind == Counter::POISON);
        fields.extend(poison.iter().map(|(_, count): &(Counter, u32)| format!("poison: {count}")));
        fields.extend((!others.is_empty()).then(|| format!("counters: {}", counters(others))));
        fields.extend((!player.pool.is_empty()).then(|| format!("pool: \"{}\"", player.pool)));
        fields.extend(player.citys_blessing.then(|| "citys_blessing: true".into()));
        fields.extend(player.monarch.then(|| "monarch: true".into()));
        fields.extend(player.initiative.then(|| "initiative: true".into()));
        fields.extend((player.speed > 0).then(|| format!("speed: {}", player.speed)));
        fields.extend(player.room.as_ref().map(|room| format!("room: {}", quoted(room))));
        if player.lands_played > 0 && self.game.same_team(seat, view.active) {
            fields.push(format!("lands_played: {}", player.lands_played));
        }
        fields.extend(self.commander_damage(seat));
        let mut text: String = fields.iter().map(|field| format!("            {field},\n")).collect();

        let held = |zone| {
            let mut objects: Vec<_> = view.objects.iter().filter(|o| o.zone == zone && o.controller == seat).collect();
            objects.sort_by_key(|object| object.arrived);
            objects
        };
        let mut lists = Vec::new();
        for (field, mut objects) in [
            ("battlefield", held(Zone::Battlefield)),
            ("hand", held(Zone::Hand)),
            ("graveyard", held(Zone::Graveyard)),
            ("exile", held(Zone::Exile)),
            ("command", held(Zone::Command)),
            ("sideboard", held(Zone::Outside)),
        ] {
            objects.retain(|object| is_placed(self.game, object));
            if self.care != Care::Exact && field != "graveyard" {
                let ages = objects.clone();
                let oldest_namesake = |object: &ObjectView| ages.iter().position(|other| other.name == object.name);
                objects.sort_by_cached_key(|object| (!object.types.contains(Type::Land), oldest_namesake(object)));
            }
            lists.push((field, objects.iter().filter_map(|object| self.object(object)).collect::<Vec<_>>()));
        }
        let is_of_a_card = |emblem: &ObjectView| self.game.card_of(emblem.id).is_some_and(|it| it.fingerprint() != 0);
        let emblems = held(Zone::Command).into_iter().filter(|object| object.emblem && is_of_a_card(object));
        lists.push(("emblems", emblems.map(|emblem| quoted(card_name(emblem))).collect()));
        let game = self.game;
        let mut library: Vec<_> = player.library.iter().filter_map(|id| self.object(&game.object(*id)?)).collect();
        let is_filler = |card: &&String| self.care != Care::Exact && **card == quoted(CardSource::FILLER);
        let filler = library.iter().rev().take_while(is_filler).count();
        library.truncate(library.len() - filler);
        lists.push(("library", library));
        for (field, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            text += &wrapped(12, &format!("{field}: "), &counted(items), ",");
        }
        format!("{text}            filler: {filler},\n")
    }

    fn commander_damage(&mut self, seat: PlayerId) -> Option<String> {
        let game = self.game;
        let dealt = game.object_ids().map(|id| (id, game.commander_damage(seat, id)));
        let dealt = dealt.filter(|(id, damage)| *damage > 0 && game.zone_of(*id) != Some(Zone::Stack));
        let dealt: Vec<_> =
            dealt.map(|(id, damage)| format!("{}: {damage}", self.names.anywhere(game, id.into()))).collect();
        (!dealt.is_empty()).then(|| format!("commander_damage: {{{}}}", dealt.join(", ")))
    }

    fn object(&mut self, object: &ObjectView) -> Option<String> {
        let (kind, name) = self.what(object)?;
        let mut fields = Vec::new();
        fields.extend(self.names.label(object.id).map(|label| format!("label: {}", quoted(label))));
        let may_attack = object.types.contains(Type::Creature) || self.care == Care::Exact;
        let marks = [
            (object.tapped, "tapped"),
            (object.face_down, "face_down"),
            (object.summoning_sick && may_attack && object.zone == Zone::Battlefield, "summoning_sick"),
            (object.commander, "commander"),
        ];
        fields.extend(marks.iter().filter(|(holds, _)| *holds).map(|(_, mark)| format!("{mark}: true")));
        let tax = self.game.commander_tax(object.id);
        fields.extend((tax > 0).then(|| format!("commander_tax: {tax}")));
        fields.extend(object.designations.iter().filter_map(|designation| match designation.strip_prefix("level ") {
            Some(level) => Some(format!("level: {level}")),
            None => MARKS.contains(&&**designation).then(|| format!("{designation}: true")),
        }));
        let is_unlocked = |door: &str| object.designations.iter().any(|it| it.starts_with(door));
        let face = if is_unlocked("right door") && !is_unlocked("left door") { 1 } else { usize::from(object.face) };
        if face > 0 && object.parts.is_empty() && kind != "token" {
            let face = self.game.card_of(object.id)?.faces().nth(face);
            fields.extend(face.map(|face| format!("face: {}", quoted(face.name))));
        }
        if object.owner != object.controller {
            fields.push(format!("owner: {}", self.names.player(self.game, object.owner)));
        }
        fields.extend((object.damage > 0).then(|| format!("damage: {}", object.damage)));
        if !object.counters.is_empty() {
            fields.push(format!("counters: {}", counters(object.counters.iter().copied())));
        }
        let chosen = object.chosen.first().filter(|_| self.care != Care::Bare);
        fields.extend(chosen.map(|chosen| format!("chosen: {}", quoted(chosen))));
        fields.extend(object.attached_to.map(|to| format!("attached_to: {}", self.names.anywhere(self.game, to))));
        let exiled_with = object.exiled_with.map(|source| self.names.anywhere(self.game, source.into()));
        fields.extend(exiled_with.map(|source| format!("exiled_with: {source}")));
        Some(match (kind, &fields[..]) {
            ("card", []) => quoted(&name),
            (_, []) => format!("({kind}: {})", quoted(&name)),
            _ => format!("({kind}: {}, {})", quoted(&name), fields.join(", ")),
        })
    }

    /// The field that says what the object is, and its value.
    fn what(&mut self, object: &ObjectView) -> Option<(&'static str, String)> {
        let is_melded = !object.parts.is_empty() && object.parts.iter().all(|part| part.0 != object.id);
        if is_melded {
            return Some(("card", object.name.to_string()));
        }
        let card = self.game.card_of(object.id)?;
        if card.fingerprint() != 0 {
            return Some((if object.token { "copy_of" } else { "card" }, first_face(card.name()).to_owned()));
        }
        let described = self.cards.describe(card, object.id);
        if !described.as_ref().is_some_and(|it| it.is_whole) {
            self.unsaid.push(object.name.to_string());
        }
        Some(("token", described?.words))
    }
}
