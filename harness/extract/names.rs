//! What a scenario calls each thing: its name where that is enough, and a label where it is not.

use std::collections::{BTreeMap, BTreeSet};

use judgecall_engine::{AbilityId, Card, Entity, Game, Named, ObjectId, PlayerId, StackKind, StackView, Zone};

use super::Care;
use super::setup::is_placed;
use super::text::{first_face, quoted};

/// Whether a name is enough is known only when all its uses are. So a scenario is written twice: the first time notes
/// the uses, [`Names::settle`] hands out labels, and the second time has them.
pub(super) struct Names {
    /// The objects that are there at the start. They can have labels, and those made since go by number.
    listed: BTreeSet<ObjectId>,
    first_made: ObjectId,
    /// Whether to label every object that is used and has a namesake.
    thorough: bool,
    used: BTreeMap<ObjectId, &'static str>,
    /// A name stands for the oldest of several equal objects, which may not be the one that the log used. So all the
    /// objects of a name go by labels and numbers, or none does.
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
    pub fn new(start: &Game, care: Care) -> Self {
        Self {
            listed: start.object_ids().collect(),
            first_made: ObjectId(ever_made(start).count() as u32),
            thorough: care == Care::Exact,
            used: BTreeMap::new(),
            unclear: BTreeSet::new(),
            labels: BTreeMap::new(),
        }
    }

    pub fn give_label(&mut self, id: ObjectId, label: &str) {
        self.labels.insert(id, label.to_owned());
    }

    pub fn settle(&mut self, start: &Game) {
        for (id, name) in self.used.iter().filter(|(_, name)| self.unclear.contains(*name)) {
            if self.labels.contains_key(id) || !start.object(*id).is_some_and(|object| is_placed(start, &object)) {
                continue;
            }
            let first_word = name.split([' ', ',']).next().unwrap_or_default();
            let stem: String = first_word.chars().filter(char::is_ascii_alphabetic).collect::<String>().to_lowercase();
            let stem = if stem.is_empty() { "card".to_owned() } else { stem };
            let is_free = |label: &String| self.labels.values().all(|taken| !taken.eq_ignore_ascii_case(label));
            let label = (1..).map(|number| format!("{stem}{number}")).find(is_free);
            self.labels.extend(label.map(|label| (*id, label)));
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

    /// A reference to an object that may be gone, which no other has ever fitted.
    pub fn ever(&mut self, game: &Game, id: ObjectId) -> String {
        let has_rival = self.namesakes(game, name(game, id)).any(|other| other != id);
        quoted(&self.mention(game, id, has_rival))
    }

    /// Every object that the scenario's game has had and that a name fits, in the order of `Name #2`.
    fn namesakes<'a>(&'a self, game: &'a Game, name: &'a str) -> impl Iterator<Item = ObjectId> + 'a {
        let is_printed = move |card: Card| card.faces().any(|face| face.name == name);
        let ours = ever_made(game).filter(|id| *id >= self.first_made || self.listed.contains(id));
        ours.filter(move |id| game.name_of(*id) == name || game.card_of(*id).is_some_and(is_printed))
    }

    /// A reference to an entry of the stack, in a list that names them all in order.
    pub fn on_stack(&mut self, game: &Game, entry: Entity) -> String {
        self.among(game, entry, &[], Twins::Interchangeable)
    }

    pub fn player(&self, game: &Game, player: PlayerId) -> String {
        quoted(&game.player(player).name)
    }

    /// Notes a use, and gives the name, `@label` or `Name #2`, without quotes.
    fn mention(&mut self, game: &Game, id: ObjectId, has_rival: bool) -> String {
        let name = name(game, id);
        let has_namesake = || self.namesakes(game, name).any(|other| other != id);
        if has_rival || game.name_of(id).is_empty() || (self.thorough && has_namesake()) {
            self.unclear.insert(name);
        }
        self.used.insert(id, name);
        match self.label(id) {
            Some(label) => format!("@{label}"),
            None if id >= self.first_made && self.unclear.contains(name) => {
                format!("{name} #{}", self.namesakes(game, name).take_while(|other| *other < id).count() + 1)
            }
            None => name.to_owned(),
        }
    }

    fn object(&mut self, game: &Game, id: ObjectId, has_rival: bool) -> String {
        let mention = self.mention(game, id, has_rival);
        let is_copy =
            id >= self.first_made && game.object(id).is_some_and(|it| it.copy && it.zone != Zone::Battlefield);
        quoted(&if is_copy { format!("copy of {mention}") } else { mention })
    }

    /// What sets a trigger apart from the others of its ability.
    fn cause(&mut self, game: &Game, trigger: AbilityId, twins: &[AbilityId]) -> Option<String> {
        let is_its_own = |cause: &Entity| twins.iter().all(|twin| !game.causes(*twin).contains(cause));
        Some(match game.causes(trigger).into_iter().find(is_its_own)? {
            Entity::Player(player) => game.player(player).name.to_string(),
            Entity::Object(id) => self.mention(game, id, false),
            Entity::Ability(_) => return None,
        })
    }

    fn ability(&mut self, game: &Game, entity: Entity, options: &[Entity]) -> String {
        let look = |entity: &Entity| game.ability(ability_id(*entity)?);
        let Some(ability) = look(&entity) else { return quoted("an ability") };
        let Some(Named(source, _)) = ability.source else { return quoted("trigger of the game") };
        let others = options.iter().filter(|other| **other != entity && !game.indistinguishable(entity, **other));
        let others = others.filter_map(look).filter_map(|other| Some((other.source?.0, other.kind)));
        let namesakes: Vec<_> = others.filter(|(other, _)| name(game, *other) == name(game, source)).collect();
        let other_kind = namesakes.iter().any(|(_, kind)| *kind != ability.kind);
        // Two triggers of one ability are alike to the game whatever caused them.
        let is_twin = |other: &StackView| {
            other.id != entity && other.kind == ability.kind && other.source.as_ref().is_some_and(|it| it.0 == source)
        };
        let twins: Vec<_> =
            options.iter().filter_map(look).filter(is_twin).filter_map(|it| ability_id(it.id)).collect();
        let needs_cause = self.thorough && !twins.is_empty() && ability.kind != StackKind::Activated;
        let cause = ability_id(entity).filter(|_| needs_cause).and_then(|id| self.cause(game, id, &twins));
        let cause = cause.map(|cause| format!(" caused by {cause}")).unwrap_or_default();
        let source = self.mention(game, source, namesakes.iter().any(|(other, _)| *other != source));
        quoted(&match ability.kind {
            StackKind::Activated => format!("ability of {source}"),
            StackKind::Delayed | StackKind::Reflexive => format!("delayed trigger of {source}{cause}"),
            StackKind::Triggered(number) if other_kind => format!("trigger {number} of {source}{cause}"),
            _ => format!("trigger of {source}{cause}"),
        })
    }
}

fn ability_id(entity: Entity) -> Option<AbilityId> {
    if let Entity::Ability(id) = entity { Some(id) } else { None }
}

/// Every object of a game, gone or not.
fn ever_made(game: &Game) -> impl Iterator<Item = ObjectId> {
    (0..).map(ObjectId).take_while(|id| game.card_of(*id).is_some())
}

/// The name by which a reference finds the object.
fn name(game: &Game, id: ObjectId) -> &'static str {
    let card = || game.card_of(id).map_or("", |card| card.name());
    first_face(Some(game.name_of(id)).filter(|name| !name.is_empty()).unwrap_or_else(card))
}
