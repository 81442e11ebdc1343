//! Characteristics as an onlooker compares them.

use smallvec::SmallVec;

use super::characteristics::OfLand;
use super::{Characteristics, Held};
use crate::interface::{Alteration, Loss, Name, TypeLine};
use crate::language::{Ability, Known, Words};
use crate::vocabulary::{Color, Colors, Subtypes, Type, Word};

/// What can be told of an object's characteristics. The default is nothing at all.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    pub name: &'static str,
    mana_value: u32,
    colors: Colors,
    type_line: TypeLine,
    pub size: Option<(i32, i32)>,
    /// The abilities that are printed on it, or on what it is a copy of.
    text: &'static [Ability],
    abilities: SmallVec<[Had; 4]>,
}

/// An ability, with the color that was named for it.
#[derive(Clone, Copy, Debug)]
struct Had(&'static Ability, Option<Color>);

impl PartialEq for Had {
    fn eq(&self, other: &Self) -> bool {
        self.1 == other.1 && (std::ptr::eq(self.0, other.0) || self.0 == other.0)
    }
}

impl Known for Had {
    fn named(&self) -> Option<String> {
        self.1.map(|color| color.name().into())
    }
}

impl Had {
    fn words(&self) -> Name {
        let mut words = self.0.words_given(self);
        if self.0.keyword.is_none() {
            return format!("\"{words}\"").into();
        }
        // What a keyword stands for follows in parentheses, and a reader knows it.
        words.truncate(words.find(" (").unwrap_or(words.len()));
        words.get_mut(..1).into_iter().for_each(str::make_ascii_lowercase);
        words.into()
    }

    fn name(&self) -> Name {
        self.0.keyword.map_or_else(|| self.words(), |keyword| keyword.name().into())
    }
}

impl Characteristics {
    pub fn type_line(&self) -> TypeLine {
        let creature_types = Subtypes::of(Type::Creature);
        let all_creature_types = self.subtypes & creature_types == creature_types;
        let subtypes = if all_creature_types { self.subtypes - creature_types } else { self.subtypes };
        TypeLine { types: self.types, subtypes, all_creature_types }
    }

    /// `copiable` is what these were after layer 1.
    pub fn traits(&self, copiable: &Self) -> Traits {
        let had = |held: Held| Had(held.ability, held.grant.and_then(|grant| grant.color));
        Traits {
            name: self.name,
            mana_value: self.mana_value,
            colors: self.colors,
            type_line: self.type_line(),
            size: self.is(Type::Creature).then(|| self.size()),
            text: copiable.printed(),
            abilities: self.abilities().map(had).collect(),
        }
    }

    /// Its traits before any effect changes them.
    pub fn own_traits(&self) -> Traits {
        self.traits(self)
    }
}

impl Traits {
    /// All of them, as if they were new.
    pub fn in_full(&self) -> Alteration {
        let mut all = self.since(&Self { name: self.name, text: self.text, ..Self::default() });
        all.colors = Some(self.colors);
        all
    }

    /// How these differ from earlier ones. The abilities of a copy are held against those of what it copies.
    pub fn since(&self, old: &Self) -> Alteration {
        let is_other_text = self.name != old.name || !(std::ptr::eq(self.text, old.text) || self.text == old.text);
        // 305.6: the type line tells of the abilities that come and go with it.
        let is_retyped = self.type_line != old.type_line;
        let is_told = |had: &Had| !(is_retyped && had.0.comes_with_a_land_type());
        let mut lost: Vec<Had> = match is_other_text {
            true => self.text.iter().map(|ability| Had(ability, None)).collect(),
            false => old.abilities.iter().copied().filter(is_told).collect(),
        };
        let (had_before, mut gained) = (lost.len(), Vec::new());
        for had in self.abilities.iter().filter(|had| is_told(had)) {
            match lost.iter().position(|earlier| earlier == had) {
                Some(place) => _ = lost.remove(place),
                None if is_other_text && had.0.comes_with_a_land_type() => {}
                None => gained.push(had),
            }
        }
        // A keyword that stands for abilities of several kinds is told by the first of them.
        let is_first_part = |had: &&&Had| {
            let first = gained.iter().find(|it| had.0.keyword.is_some() && it.words() == had.words());
            first.is_none_or(|first| std::mem::discriminant(&first.0.kind) == std::mem::discriminant(&had.0.kind))
        };
        let mut change = Alteration::default();
        change.name = (self.name != old.name).then(|| self.name.into());
        change.mana_value = (self.name == old.name && self.mana_value != old.mana_value).then_some(self.mana_value);
        change.colors = (self.colors != old.colors).then_some(self.colors);
        change.type_line = is_retyped.then_some(self.type_line);
        change.size = self.size.filter(|_| self.size != old.size);
        change.gained = gained.iter().filter(is_first_part).map(|had| had.words()).collect();
        change.lost = match &lost[..] {
            [] => None,
            all if all.len() == had_before && all.iter().any(|had| had.0.keyword.is_none()) => Some(Loss::All),
            some => {
                let mut names: Vec<_> = some.iter().map(Had::name).collect();
                names.dedup();
                Some(Loss::Some(names))
            }
        };
        change
    }
}
