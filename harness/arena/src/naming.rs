//! From Arena's ids of printings to names.

use std::collections::{BTreeSet, HashMap};

use judgecall_model::{ManaCost, Name, Word};

use crate::game::Game;
use crate::wire::{Nature, Object, SubtypeName};
use crate::words::FACE_DOWN;

/// How the name starts that stands for an id which no data has.
const UNKNOWN: &str = "Arena card ";

/// Whether a name only gives an id which no data had.
pub fn is_unknown_id(name: &str) -> bool {
    name.strip_prefix(UNKNOWN).is_some_and(|id| id.parse::<u32>().is_ok())
}

/// Card data, by Arena's ids.
pub trait Cards {
    /// The card or token that has an id, or that has a face with it.
    fn by_arena_id(&self, id: u32) -> Option<Known>;
}

/// What an id stands for.
#[derive(Clone, Debug)]
pub struct Known {
    /// The whole name of the card.
    pub name: String,
    /// The front first.
    pub faces: Vec<Face>,
    /// The face that has the id. The halves of a split card share one besides their own.
    pub face: Option<u8>,
}

/// One face of a card.
#[derive(Clone, Debug)]
pub struct Face {
    /// Its name.
    pub name: String,
    /// Its mana cost, if it has one that is known.
    pub mana_cost: Option<ManaCost>,
}

/// What an object is called.
#[derive(Default)]
pub(crate) struct Title {
    pub name: Name,
    /// The whole name of the card, where that differs.
    pub card: Option<Name>,
    pub face: u8,
    pub mana_cost: Option<ManaCost>,
}

/// The printings of one game.
pub(crate) struct Printings(HashMap<u32, Option<Known>>);

impl Printings {
    pub fn of(game: &Game, cards: &dyn Cards) -> Self {
        let objects = || game.states.iter().flat_map(|state| &state.game_objects);
        let mut known = HashMap::new();
        for object in objects().filter(|object| object.nature != Nature::Ability) {
            for id in [object.grp_id, object.overlay_grp_id, object.otherside_grp_id, object.object_source_grp_id] {
                known.entry(id).or_insert_with(|| (id > FACE_DOWN).then(|| cards.by_arena_id(id)).flatten());
            }
        }
        // Most data has an id only for the front.
        for object in objects().filter(|object| object.otherside_grp_id != 0) {
            if let (Some(None), Some(Some(front))) = (known.get(&object.grp_id), known.get(&object.otherside_grp_id)) {
                known.insert(object.grp_id, Some(Known { face: Some(1), ..front.clone() }));
            }
        }
        Self(known)
    }

    pub fn get(&self, id: u32) -> Option<&Known> {
        self.0.get(&id)?.as_ref()
    }

    /// The whole name of a card, which is empty if it has only been seen face down.
    pub fn card(&self, id: u32) -> String {
        match self.get(id) {
            Some(known) => known.name.clone(),
            None if id <= FACE_DOWN => String::new(),
            None => format!("{UNKNOWN}{id}"),
        }
    }

    /// The ids among these descriptions that no data has.
    pub fn unknown<'a>(&self, cards: impl Iterator<Item = &'a Object>) -> BTreeSet<u32> {
        let ids = cards.filter(|card| card.nature == Nature::Card).map(|card| card.grp_id);
        ids.filter(|id| *id > FACE_DOWN && self.get(*id).is_none()).collect()
    }

    /// The title of an object as it is `now`. A part of the card whose id is unknown is taken for `other_face`.
    pub fn title(&self, now: &Object, printed: &Object, other_face: u8) -> Title {
        if now.nature == Nature::Emblem {
            return Title { card: Some(self.card(now.object_source_grp_id).into()), ..Title::default() };
        }
        let shown = if now.overlay_grp_id == 0 { now.grp_id } else { now.overlay_grp_id };
        let own = self.get(printed.grp_id);
        let guess = own.filter(|own| own.faces.len() > 1 && shown == now.grp_id).map(|own| (own, Some(other_face)));
        let mut title = match self.get(shown).map(|known| (known, known.face)).or(guess) {
            _ if now.is_facedown => Title::default(),
            known if now.nature == Nature::Token && !now.is_copy => {
                return Title { name: token_name(printed, known.map(|(known, _)| known)).into(), ..Title::default() };
            }
            Some((known, face)) => match face.and_then(|place| Some((place, known.faces.get(usize::from(place))?))) {
                Some((face, Face { name, mana_cost })) => {
                    Title { name: name.clone().into(), card: None, face, mana_cost: mana_cost.clone() }
                }
                None => Title { name: known.name.clone().into(), ..Title::default() },
            },
            None => Title { name: self.card(shown).into(), ..Title::default() },
        };
        title.card =
            Some(self.card(printed.grp_id)).filter(|card| !card.is_empty() && *card != title.name).map(Name::from);
        title
    }
}

/// 111.4: its subtypes and "Token", unless it has a name of its own.
fn token_name(token: &Object, known: Option<&Known>) -> String {
    let subtype = |subtype: &SubtypeName| if let SubtypeName::One(it) = subtype { Some(it.name()) } else { None };
    let subtypes: Vec<_> = token.subtypes.iter().filter_map(subtype).collect();
    match known.map(|known| known.name.trim_end_matches(" Token")) {
        Some(name) if name.split(' ').all(|word| subtypes.contains(&word)) => format!("{name} Token"),
        Some(name) => name.to_owned(),
        None => [&subtypes[..], &["Token"]].concat().join(" "),
    }
}
