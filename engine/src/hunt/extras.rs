//! Made-up cards that fit what a hunted card mentions.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use crate::{Card, CardText, FaceText, Layout, Random};
use judgecall_language::{Filter, Status};
use judgecall_model::Way;
use judgecall_model::{Color, Colors, Keyword, Subtype, Subtypes, Type, Types, Word, Zone};

/// What an extra is like where nothing is asked of it.
#[derive(Clone, Copy)]
struct Build {
    generic: u8,
    power: u8,
    toughness: u8,
    /// An ability for a permanent.
    quirk: &'static str,
}

const fn build(generic: u8, power: u8, toughness: u8, quirk: &'static str) -> Build {
    Build { generic, power, toughness, quirk }
}

const BUILDS: [Build; 16] = [
    build(0, 1, 1, ""),
    build(0, 0, 2, "{T}: Add {G}{G}."),
    build(0, 1, 3, "{T}: This permanent deals 1 damage to any target."),
    build(1, 2, 2, ""),
    build(1, 2, 1, "Flying"),
    build(1, 0, 4, "Defender"),
    build(1, 1, 2, "When this permanent enters, you gain 1 life."),
    build(2, 3, 3, "{T}: Add {U}."),
    build(2, 3, 1, "When this permanent dies, you gain 1 life."),
    build(2, 2, 3, "{2}: Return this card from your graveyard to your hand."),
    build(3, 4, 4, "Whenever this permanent attacks, you gain 1 life."),
    build(3, 3, 4, "Flying"),
    build(4, 2, 6, "Reach"),
    build(4, 5, 5, "This spell costs {2} less to cast."),
    build(5, 6, 5, ""),
    build(7, 8, 8, ""),
];

/// The creature types of the extras of which none is asked. They make up a party.
pub const CREATURE_TYPES: [Subtype; 4] =
    [Subtype::known("Cleric"), Subtype::known("Rogue"), Subtype::known("Warrior"), Subtype::known("Wizard")];

pub(super) const VEHICLE: Subtype = Subtype::known("Vehicle");

/// The card types of an extra of which nothing is asked, as often as each should come up.
const TYPES: [Type; 12] = {
    use Type::*;
    [
        Creature,
        Creature,
        Creature,
        Creature,
        Creature,
        Artifact,
        Artifact,
        Enchantment,
        Land,
        Instant,
        Sorcery,
        Planeswalker,
    ]
};

#[derive(PartialEq, Eq, Hash)]
enum Recipe {
    /// With a place in [`BUILDS`].
    Like(Likeness, usize),
    Text(Type, String),
}

/// The made-up cards so far. Each is compiled once, since none is ever freed.
#[derive(Default)]
pub struct Extras(Mutex<HashMap<Recipe, Option<Card>>>);

/// What is asked of an extra, and of where it is put.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Likeness {
    pub name: Option<&'static str>,
    pub types: Types,
    pub subtypes: Subtypes,
    pub colors: Colors,
    pub keyword: Option<Keyword>,
    pub has_x: bool,
    pub zone: Option<Zone>,
    pub is_token: bool,
    pub status: Option<Status>,
}

pub(super) fn pick<T: Copy>(random: &mut Random, options: &[T]) -> T {
    options[random.below(options.len() as u32) as usize]
}

impl Likeness {
    pub fn of(kind: Type) -> Self {
        Self { types: kind.into(), ..Self::default() }
    }

    /// Takes on what a filter asks for. What it rules out is left to chance.
    pub fn fit(&mut self, filter: &'static Filter, random: &mut Random) {
        match filter {
            Filter::And(all) => all.iter().for_each(|filter| self.fit(filter, random)),
            Filter::Or(any) => self.fit(&any[random.below(any.len() as u32) as usize], random),
            Filter::In(zone) => self.zone = Some(*zone),
            Filter::Token => self.is_token = true,
            Filter::Type(kind) => self.types.insert(*kind),
            Filter::Subtype(subtype) => self.subtypes.insert(*subtype),
            Filter::Color(color) => self.colors.insert(*color),
            Filter::Keyword(keyword) | Filter::Paid(Way::Keyword(keyword)) => self.keyword = Some(*keyword),
            Filter::Named(name) => self.name = Some(name),
            Filter::Status(status) => self.status = Some(*status),
            Filter::HasX => self.has_x = true,
            _ => {}
        }
    }

    /// Whether it asks anything of the card.
    pub fn is_particular(&self) -> bool {
        let is_described = !(self.types.is_empty() && self.subtypes.is_empty() && self.colors.is_empty());
        is_described
            || self.name.is_some()
            || self.keyword.is_some()
            || self.status.is_some()
            || self.has_x
            || self.is_token
    }

    /// Fills in what has been left open.
    fn settled(mut self, build: usize, random: &mut Random) -> Self {
        for subtype in self.subtypes.iter() {
            let has_it = |kind: &Type| Subtypes::of(*kind).contains(subtype);
            if !self.types.iter().any(|kind| has_it(&kind)) {
                let is_spell = self.types.intersects(Types::from(Type::Instant) | Type::Sorcery.into());
                self.types |=
                    if is_spell { Some(Type::Kindred) } else { TYPES.into_iter().find(has_it) }.into_iter().collect();
            }
        }
        if (self.types - Types::SUPERTYPES).is_empty() {
            self.types.insert(if self.types.contains(Type::Basic) { Type::Land } else { pick(random, &TYPES) });
        }
        let color = |random: &mut Random| Color::from_index(random.below(Color::COUNT as u32) as usize);
        if self.types.contains(Type::Land) {
            if self.subtypes.is_empty() && random.below(4) > 0 {
                self.subtypes.insert(Subtype::BASIC_LANDS[color(random).index()].0);
            }
        } else if self.colors.is_empty() {
            (0..pick(random, &[0, 1, 1, 1, 1, 2])).for_each(|_| self.colors.insert(color(random)));
        }
        if self.types.contains(Type::Creature) && self.subtypes.is_empty() {
            self.subtypes.insert(CREATURE_TYPES[build % CREATURE_TYPES.len()]);
        }
        self
    }

    /// The ways to write the card, of which the first that compiles is taken.
    fn faces(&self, build: usize) -> impl Iterator<Item = FaceText> {
        let Build { generic, power, toughness, quirk } = BUILDS[build];
        let name = self.name.map_or_else(|| format!("Extra {build}{}", self.colors.letters()), String::from);
        let dash = (!self.subtypes.is_empty()).then_some("—");
        let words: Vec<_> =
            self.types.iter().map(Word::name).chain(dash).chain(self.subtypes.iter().map(Word::name)).collect();
        let mut face = FaceText::default();
        (face.name, face.type_line) = (name, words.join(" "));
        if !self.types.contains(Type::Land) {
            let pips: String = self.colors.letters().chars().map(|letter| format!("{{{letter}}}")).collect();
            face.mana_cost = format!("{}{{{generic}}}{pips}", if self.has_x { "{X}" } else { "" });
        }
        if self.types.contains(Type::Creature) || self.subtypes.contains(VEHICLE) {
            (face.power, face.toughness) = (power.to_string(), toughness.to_string());
        }
        if self.types.contains(Type::Planeswalker) {
            face.loyalty = "5".into();
        }
        let quirk = if self.types.intersects(Types::PERMANENT) { quirk } else { "" };
        // A keyword may take a cost, a number or both.
        let keywords =
            self.keyword.iter().flat_map(|name| ["", " {1}", " 1", " 1—{1}"].map(|rest| format!("{name}{rest}")));
        keywords.chain([String::new()]).map(move |keyword| {
            let lines: Vec<_> = [&keyword, self.text(), quirk].into_iter().filter(|line| !line.is_empty()).collect();
            let mut face = face.clone();
            face.text = lines.join("\n");
            face
        })
    }

    /// The abilities that make it work as what it is.
    fn text(&self) -> &'static str {
        let is = |name| self.subtypes.iter().any(|subtype| subtype.name() == name);
        match () {
            () if is("Curse") => "Enchant player",
            () if is("Aura") => "Enchant permanent",
            () if is("Equipment") => "Equip {1}",
            () if is("Vehicle") => "Crew 1",
            () if is("Mount") => "Saddle 1",
            () if is("Saga") => "I, II — You gain 1 life.",
            () if self.types.contains(Type::Instant) => "Untap target permanent.",
            () if self.types.contains(Type::Sorcery) => "This spell deals 2 damage to any target.",
            () if self.types.contains(Type::Planeswalker) => "+1: Tap target creature.",
            () if self.types.contains(Type::Land) => "{T}: Add {C}.",
            () => "",
        }
    }
}

impl Extras {
    /// A card that is like this, and otherwise random. The grammar may refuse an odd one.
    pub(super) fn like(&self, likeness: &Likeness, random: &mut Random) -> Option<Card> {
        let build = random.below(BUILDS.len() as u32) as usize;
        let likeness =
            Likeness { zone: None, is_token: false, status: None, ..likeness.clone() }.settled(build, random);
        self.made(Recipe::Like(likeness, build))
    }

    /// A colorless card that costs {1}, unless it is a land.
    pub(super) fn with_text(&self, kind: Type, text: &str) -> Option<Card> {
        self.made(Recipe::Text(kind, text.into()))
    }

    fn made(&self, recipe: Recipe) -> Option<Card> {
        let compile = |face| Card::compile(&CardText::new(Layout::Normal, vec![face])).ok();
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *made.entry(recipe).or_insert_with_key(|recipe| match recipe {
            Recipe::Like(likeness, build) => likeness.faces(*build).find_map(compile),
            Recipe::Text(kind, text) => compile(prop(*kind, text)),
        })
    }
}

fn prop(kind: Type, text: &str) -> FaceText {
    let size = if kind == Type::Creature { "3" } else { "" };
    let mut face = FaceText::default();
    face.name = "Prop".into();
    face.mana_cost = if kind == Type::Land { "" } else { "{1}" }.into();
    face.type_line = kind.name().into();
    face.text = text.into();
    face.power = size.into();
    face.toughness = size.into();
    face
}
