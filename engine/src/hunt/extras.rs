//! Made-up cards that fit what a hunted card mentions.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::card::{Card, CardText, FaceText, Layout};
use crate::interface::Way;
use crate::language::{Filter, Status};
use crate::random::Random;
use crate::vocabulary::{Color, Colors, Keyword, Subtype, Subtypes, Type, Types, Word, Zone};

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
pub const CREATURE_TYPES: [&str; 4] = ["Cleric", "Rogue", "Warrior", "Wizard"];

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

/// The made-up cards so far, by their text. Each is compiled once, since none is ever freed.
#[derive(Default)]
pub struct Extras(Mutex<BTreeMap<String, Option<Card>>>);

/// What is asked of an extra, and of where it is put.
#[derive(Clone, Default)]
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
    fn settle(&mut self, random: &mut Random) {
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
        let mut it = likeness.clone();
        it.settle(random);
        let place = random.below(BUILDS.len() as u32) as usize;
        let Build { generic, power, toughness, quirk } = BUILDS[place];
        if it.types.contains(Type::Creature) && it.subtypes.is_empty() {
            it.subtypes.insert(Subtype::known(CREATURE_TYPES[place % CREATURE_TYPES.len()]));
        }
        let mut face = FaceText { name: it.name.unwrap_or("Extra").into(), ..FaceText::default() };
        let subtypes = it.subtypes.iter().map(Word::name);
        let dash = (!it.subtypes.is_empty()).then_some("—");
        face.type_line = it.types.iter().map(Word::name).chain(dash).chain(subtypes).collect::<Vec<_>>().join(" ");
        if it.name.is_none() {
            face.name = format!("Extra {place}{}", it.colors.letters());
        }
        if !it.types.contains(Type::Land) {
            let pips: String = it.colors.letters().chars().map(|letter| format!("{{{letter}}}")).collect();
            face.mana_cost = format!("{}{{{generic}}}{pips}", if it.has_x { "{X}" } else { "" });
        }
        if it.types.contains(Type::Creature) || it.text() == "Crew 1" {
            (face.power, face.toughness) = (power.to_string(), toughness.to_string());
        }
        if it.types.contains(Type::Planeswalker) {
            face.loyalty = "5".into();
        }
        let quirk = if it.types.intersects(Types::PERMANENT) { quirk } else { "" };
        // A keyword may take a cost or a number.
        let with_keyword = it.keyword.iter().flat_map(|name| ["", " {1}", " 1", " 1—{1}"].map(|rest| format!("{name}{rest}\n")));
        let mut texts = with_keyword.chain([String::new()]).map(|keyword| format!("{keyword}{}\n{quirk}", it.text()));
        texts.find_map(|text| self.compile(FaceText { text: text.trim().replace("\n\n", "\n"), ..face.clone() }))
    }

    /// A colorless card that costs {1}, unless it is a land.
    pub(super) fn with_text(&self, kind: Type, text: &str) -> Option<Card> {
        let size = if kind == Type::Creature { "3" } else { "" };
        self.compile(FaceText {
            name: "Prop".into(),
            mana_cost: if kind == Type::Land { "" } else { "{1}" }.into(),
            type_line: kind.name().into(),
            text: text.into(),
            power: size.into(),
            toughness: size.into(),
            ..FaceText::default()
        })
    }

    fn compile(&self, face: FaceText) -> Option<Card> {
        let key = [&face.type_line, &face.name, &face.mana_cost, &face.power, &face.text].map(String::as_str).join("|");
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *made.entry(key).or_insert_with(|| Card::compile(&CardText::new(Layout::Normal, vec![face])).ok())
    }
}
