//! What a scenario calls each thing: its name where that is enough, and a label where it is not.

use std::collections::{BTreeMap, BTreeSet};

use judgecall_engine::{Entity, Game, Named, ObjectId, PlayerId, StackKind, Word, Zone};

use super::text::{first_face, quoted};

/// Whether a name is enough is known only when all its uses are. So a scenario is written twice: the first time notes
/// the uses, [`Names::settle`] hands out labels, and the second time has them.
pub(super) struct Names {
    /// The objects that the setup lists, which are the ones that can have labels.
    listed: BTreeSet<ObjectId>,
    /// Whether to label every object that is used and has a namesake.
    thorough: bool,
    used: BTreeMap<ObjectId, &'static str>,
    /// A name stands for the oldest of several equal objects, which may not be the one that the log used. So all the
    /// objects of a name go by labels, or none does.
    unclear: BTreeSet<&'static str>,
    labels: BTreeMap<ObjectId, String>,
}

/// How close a namesake has to be for the name to be enough.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Twins {
    /// Any of several indistinguishable objects will do.
    Interchangeable,
    /// It matters which, because the answer relates them to each other.
    Distinct,
}

impl Names {
    pub fn new(start: &Game, thorough: bool) -> Self {
        let listed = start.object_ids().collect();
        Self { listed, thorough, used: BTreeMap::new(), unclear: BTreeSet::new(), labels: BTreeMap::new() }
    }

    pub fn settle(&mut self) {
        let mut taken: BTreeMap<String, u32> = BTreeMap::new();
        for (id, name) in self.used.iter().filter(|(id, name)| self.unclear.contains(*name) && self.listed.contains(id))
        {
            let first_word = name.split([' ', ',']).next().unwrap_or_default();
            let stem: String = first_word.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
            let stem = if stem.is_empty() { "card".to_owned() } else { stem };
            let number = taken.entry(stem.clone()).or_default();
            *number += 1;
            self.labels.insert(*id, format!("{stem}{number}"));
        }
    }

    pub fn label(&self, id: ObjectId) -> Option<&str> {
        self.labels.get(&id).map(String::as_str)
    }

    /// A reference to one of the options.
    pub fn among(&mut self, game: &Game, entity: Entity, options: &[Entity], twins: Twins) -> String {
        match entity {
            Entity::Player(player) => self.player(game, player),
            Entity::Object(id) => {
                let alike = |other| twins == Twins::Interchangeable && game.indistinguishable(entity, other);
                let is_rival = |other: &&Entity| {
                    matches!(other, Entity::Object(other) if *other != id && name(game, *other) == name(game, id))
                        && !alike(**other)
                };
                self.object(game, id, options.iter().any(|other| is_rival(&other)))
            }
            Entity::Ability(_) => self.ability(game, entity, options),
        }
    }

    /// A reference where nothing narrows it down.
    pub fn anywhere(&mut self, game: &Game, entity: Entity) -> String {
        let all: Vec<_> = game.object_ids().map(Entity::Object).collect();
        self.among(game, entity, &all, Twins::Distinct)
    }

    /// A reference to an entry of the stack, in a list that names them all in order.
    pub fn on_stack(&mut self, game: &Game, entry: Entity) -> String {
        self.among(game, entry, &[], Twins::Interchangeable)
    }

    pub fn player(&self, game: &Game, player: PlayerId) -> String {
        quoted(&game.player(player).name)
    }

    /// Notes a use, and gives the name or `@label`, without quotes.
    fn mention(&mut self, game: &Game, id: ObjectId, has_rival: bool) -> String {
        let name = name(game, id);
        let has_namesake = || game.object_ids().any(|other| other != id && self::name(game, other) == name);
        if has_rival || game.name_of(id).is_empty() || (self.thorough && has_namesake()) {
            self.unclear.insert(name);
        }
        self.used.insert(id, name);
        self.label(id).map_or_else(|| name.to_owned(), |label| format!("@{label}"))
    }

    fn object(&mut self, game: &Game, id: ObjectId, has_rival: bool) -> String {
        let mention = self.mention(game, id, has_rival);
        let Some(object) = game.object(id).filter(|_| !self.listed.contains(&id)) else { return quoted(&mention) };
        if object.copy && object.zone != Zone::Battlefield {
            return quoted(&format!("copy of {mention}"));
        }
        if !has_rival {
            return quoted(&mention);
        }
        // The game has made it since the setup, so only its state can tell it from its namesakes.
        let controller = self.player(game, object.controller);
        let mut pattern = format!("(name: {}, controller: {controller}, tapped: {}", quoted(&mention), object.tapped);
        let namesakes = game.object_ids().filter(|other| *other != id && name(game, *other) == name(game, id));
        let namesakes: Vec<_> = namesakes.filter_map(|other| game.object(other)).collect();
        let mut narrow = |field: &str, value: &dyn Fn(&judgecall_engine::ObjectView) -> Option<String>| {
            if let Some(own) =
                value(&object).filter(|own| namesakes.iter().any(|other| value(other).as_ref() != Some(own)))
            {
                pattern.extend([", ", field, ": ", &own]);
            }
        };
        narrow("token", &|object| Some(object.token.to_string()));
        narrow("power", &|object| object.power.map(|power| power.to_string()));
        narrow("toughness", &|object| object.toughness.map(|toughness| toughness.to_string()));
        narrow("damage", &|object| Some(object.damage.to_string()));
        narrow("attacking", &|object| Some(object.attacking.is_some().to_string()));
        narrow("blocking", &|object| Some(object.blocking.to_string()));
        let keywords = namesakes.iter().fold(object.keywords, |all, other| all | other.keywords);
        let shared = namesakes.iter().fold(object.keywords, |all, other| all & other.keywords);
        for (field, words) in [("has", object.keywords - shared), ("lacks", keywords - object.keywords)] {
            if !words.is_empty() {
                let words: Vec<_> = words.iter().map(|word| quoted(word.name())).collect();
                pattern.extend([", ", field, ": ", &super::text::list(&words)]);
            }
        }
        pattern + ")"
    }

    fn ability(&mut self, game: &Game, entity: Entity, options: &[Entity]) -> String {
        let look = |entity: &Entity| if let Entity::Ability(id) = entity { game.ability(*id) } else { None };
        let Some(ability) = look(&entity) else { return quoted("an ability") };
        let Some(Named(source, _)) = ability.source else { return quoted("trigger of the game") };
        let others = options.iter().filter(|other| **other != entity && !game.indistinguishable(entity, **other));
        let namesakes = others.filter_map(look).filter_map(|other| Some((other.source?.0, other.kind)));
        let namesakes: Vec<_> = namesakes.filter(|(other, _)| name(game, *other) == name(game, source)).collect();
        let other_kind = namesakes.iter().any(|(_, kind)| *kind != ability.kind);
        let source = self.mention(game, source, namesakes.iter().any(|(other, _)| *other != source));
        quoted(&match ability.kind {
            StackKind::Activated => format!("ability of {source}"),
            StackKind::Delayed | StackKind::Reflexive => format!("delayed trigger of {source}"),
            StackKind::Triggered(number) if other_kind => format!("trigger {number} of {source}"),
            _ => format!("trigger of {source}"),
        })
    }
}

/// The name by which a reference finds the object.
fn name(game: &Game, id: ObjectId) -> &'static str {
    let card = || game.card_of(id).map_or("", |card| card.name());
    first_face(Some(game.name_of(id)).filter(|name| !name.is_empty()).unwrap_or_else(card))
}
