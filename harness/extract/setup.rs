//! A game's position as a scenario's `setup`.

use judgecall_engine::{
    Card, Counter, Game, ObjectId, ObjectView, Placement, PlayerId, PlayerSetup, PlayerView, Setup, Step, Type,
    Variant, View, Word, Zone,
};

use super::names::Names;
use super::text::{card_name, counted, counters, first_face, quoted, wrapped};
use crate::data::Catalog;
use crate::scenario::with_abilities;

pub(super) struct SetupWriter<'a> {
    pub game: &'a Game,
    pub names: &'a mut Names,
    pub catalog: &'a Catalog,
    /// What the game's cards say in quotation marks, which is where a token's abilities come from.
    pub quotations: &'a [String],
    /// Whether to list permanents strictly by age. Otherwise those of one name stand together.
    pub by_age: bool,
}

impl SetupWriter<'_> {
    /// It fails with what a setup cannot say.
    pub fn write(&mut self) -> Result<String, String> {
        let view = self.game.view();
        let mut text = String::from("    setup: (");
        text.extend(
            (self.game.variant() != Variant::FreeForAll).then(|| format!("variant: {:?}, ", self.game.variant())),
        );
        if view.players.iter().position(|player| !player.lost) != Some(view.active.index()) {
            text.extend(["active: ", &self.names.player(self.game, view.active), ", "]);
        }
        if view.step != Step::Main1 {
            text += &format!("step: {:?}, ", view.step);
        }
        text.extend(view.daytime.map(|daytime| format!("daytime: {daytime:?}, ")));
        text += "players: [\n";
        for (seat, player) in (0..).map(PlayerId).zip(&view.players).filter(|(_, player)| !player.lost) {
            text.extend(["        (\n", &self.player(&view, seat, player)?, "        ),\n"]);
        }
        Ok(text + "    ]),\n")
    }

    fn player(&mut self, view: &View, seat: PlayerId, player: &PlayerView) -> Result<String, String> {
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
        let (emblems, command): (Vec<_>, Vec<_>) = held(Zone::Command).into_iter().partition(|object| object.emblem);
        let mut lists = Vec::new();
        for (field, mut objects) in [
            ("battlefield", held(Zone::Battlefield)),
            ("hand", held(Zone::Hand)),
            ("graveyard", held(Zone::Graveyard)),
            ("exile", held(Zone::Exile)),
            ("command", command),
            ("sideboard", held(Zone::Outside)),
        ] {
            if !self.by_age && field != "graveyard" {
                let ages = objects.clone();
                let oldest_namesake = |object: &ObjectView| ages.iter().position(|other| other.name == object.name);
                objects.sort_by_cached_key(|object| (!object.types.contains(Type::Land), oldest_namesake(object)));
            }
            lists.push((field, objects.iter().map(|object| self.object(object)).collect::<Result<Vec<_>, _>>()?));
        }
        lists.push(("emblems", emblems.iter().map(|emblem| quoted(card_name(emblem))).collect()));
        let library = player.library.iter().filter_map(|id| self.game.object(*id));
        lists.push(("library", library.map(|card| self.object(&card)).collect::<Result<_, _>>()?));
        for (field, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
            text += &wrapped(12, &format!("{field}: "), &counted(items), ",");
        }
        Ok(text + "            filler: 0,\n")
    }

    fn commander_damage(&mut self, seat: PlayerId) -> Option<String> {
        let game = self.game;
        let dealt = game.object_ids().map(|id| (id, game.commander_damage(seat, id))).filter(|(_, damage)| *damage > 0);
        let dealt: Vec<_> =
            dealt.map(|(id, damage)| format!("{}: {damage}", self.names.anywhere(game, id.into()))).collect();
        (!dealt.is_empty()).then(|| format!("commander_damage: {{{}}}", dealt.join(", ")))
    }

    fn object(&mut self, object: &ObjectView) -> Result<String, String> {
        let (kind, name) = self.what(object)?;
        let mut fields = Vec::new();
        fields.extend(self.names.label(object.id).map(|label| format!("label: {}", quoted(label))));
        let is_creature = object.types.contains(Type::Creature);
        let marks = [
            (object.tapped, "tapped"),
            (object.face_down, "face_down"),
            (object.summoning_sick && is_creature && object.zone == Zone::Battlefield, "summoning_sick"),
            (object.commander, "commander"),
        ];
        fields.extend(marks.iter().filter(|(holds, _)| *holds).map(|(_, mark)| format!("{mark}: true")));
        let tax = self.game.commander_tax(object.id);
        fields.extend((tax > 0).then(|| format!("commander_tax: {tax}")));
        fields.extend(object.designations.iter().map(|designation| match designation.strip_prefix("level ") {
            Some(level) => format!("level: {level}"),
            None => format!("{designation}: true"),
        }));
        if object.face > 0 && object.parts.is_empty() {
            fields.push(format!("face: {}", quoted(&object.name)));
        }
        if object.owner != object.controller {
            fields.push(format!("owner: {}", self.names.player(self.game, object.owner)));
        }
        fields.extend((object.damage > 0).then(|| format!("damage: {}", object.damage)));
        if !object.counters.is_empty() {
            fields.push(format!("counters: {}", counters(object.counters.iter().copied())));
        }
        fields.extend(object.chosen.first().map(|chosen| format!("chosen: {}", quoted(chosen))));
        fields.extend(object.attached_to.map(|to| format!("attached_to: {}", self.names.anywhere(self.game, to))));
        let exiled_with = object.exiled_with.map(|source| self.names.anywhere(self.game, source.into()));
        fields.extend(exiled_with.map(|source| format!("exiled_with: {source}")));
        Ok(match (kind, &fields[..]) {
            ("card", []) => quoted(&name),
            (_, []) => format!("({kind}: {})", quoted(&name)),
            _ => format!("({kind}: {}, {})", quoted(&name), fields.join(", ")),
        })
    }

    /// The field that says what the object is, and its value.
    fn what(&self, object: &ObjectView) -> Result<(&'static str, String), String> {
        if !object.parts.is_empty() {
            return Ok(("card", object.name.to_string()));
        }
        let card = self.game.card_of(object.id).ok_or_else(|| format!("{} is no card", object.name))?;
        let name = first_face(card.name()).to_owned();
        if !object.token {
            return Ok(("card", name));
        }
        if card.fingerprint() != 0
            && self.catalog.knows(&name)
            && self.catalog.card(&name).is_ok_and(|real| real == card)
        {
            return Ok(("copy_of", name));
        }
        let makes_it = |description: &String| self.catalog.token(description).is_ok_and(|token| token == card);
        let plain = descriptions(card);
        let with_text = self.quotations.iter().flat_map(|text| plain.iter().map(|it| with_abilities(it, text)));
        let description = plain.iter().cloned().chain(with_text).find(makes_it);
        Ok(("token", description.ok_or_else(|| format!("a setup cannot describe {name}"))?))
    }
}

/// The ways in which the token might be described, shortest first.
fn descriptions(token: Card) -> Vec<String> {
    let predefined = token.name().trim_end_matches(" Token").to_owned();
    let Some(printed) = alone(token) else { return vec![predefined] };
    let join = |words: Vec<&str>, between| words.join(between);
    let size = printed.power.zip(printed.toughness).map(|(power, toughness)| format!("{power}/{toughness}"));
    let colors = join(printed.colors.iter().map(Word::name).collect(), " and ");
    let colors = if colors.is_empty() { "colorless".into() } else { colors };
    let (supertypes, types): (Vec<_>, Vec<_>) = printed.types.iter().partition(|kind| *kind == Type::Legendary);
    let lower = |types: Vec<Type>| join(types.into_iter().map(Word::name).collect(), " ").to_lowercase();
    let (subtypes, named) = match token.name().strip_suffix(" Token") {
        Some(subtypes) => (subtypes.to_owned(), None),
        None => (join(printed.subtypes.iter().map(Word::name).collect(), " "), Some(format!("named {}", token.name()))),
    };
    let keywords = join(printed.keywords.iter().map(Word::name).collect(), " and ");
    let reversed =
        join(printed.keywords.iter().map(Word::name).collect::<Vec<_>>().into_iter().rev().collect(), " and ");
    let base = [Some(lower(supertypes)), size, Some(colors), Some(subtypes), Some(lower(types)), named];
    let base = base.into_iter().flatten().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    vec![predefined, base.clone(), format!("{base} with {keywords}"), format!("{base} with {reversed}")]
}

/// The token as it is with no effect on it.
fn alone(token: Card) -> Option<ObjectView> {
    let mut setup = Setup::default();
    setup.players = vec![PlayerSetup::new("A"), PlayerSetup::new("B")];
    setup.objects = vec![Placement::new(token, PlayerId(0), Zone::Battlefield)];
    setup.objects[0].token = true;
    Game::from_setup(&setup).ok()?.object(ObjectId(0))
}
