//! Naming a color, a type, a card or a player.

use super::asking::At;
use super::{Flow, Io};
use crate::card::{ReadDefinition, Swap};
use crate::interface::{Answer, Ask, Cause, Chosen, NameKind, PlayerId, Purpose};
use crate::state::{Game, Naming, Nature, Thing, Things};
use crate::vocabulary::{Color, Subtype, Subtypes, Type, Types, Word};

impl Game {
    pub(crate) fn name(&self, io: Io, at: At, kind: NameKind) -> Flow<Option<Naming>> {
        if matches!(kind, NameKind::Player | NameKind::Opponent) {
            let eligible = |player: &PlayerId| kind == NameKind::Player || !self.same_team(*player, at.0);
            let options: Things = self.apnap().into_iter().filter(eligible).map(Thing::from).collect();
            return Ok(self.choose_one(io, at, Purpose::Effect, &options)?.and_then(Thing::player).map(Naming::Player));
        }
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(self.first_naming(at.0, kind)),
            Answer::Name(text) => {
                let naming = read_naming(kind, text).ok_or(Cause::NoSuchName)?;
                Ok((naming, Types::EMPTY))
            }
            // 709.4a.
            Answer::CardName(name, _) if name.contains(" // ") => Err(Cause::BothNames),
            Answer::CardName(name, types) if kind.fits_card(*types) => Ok((Naming::Card(name[..].into()), *types)),
            Answer::CardName(..) => Err(Cause::NoSuchName),
            _ => Err(Cause::WrongKindOfAnswer),
        };
        let say = |(naming, types): &(Naming, Types)| match naming {
            Naming::Card(name) => Answer::CardName(name.to_string(), *types),
            other => Answer::Name(self.naming_text(other)),
        };
        self.ask(io, at, (Ask::Name(kind), None), judge, say).map(|(naming, _)| Some(naming))
    }

    /// 612.1: a color or subtype, and then a different one to take its place, which is not the barred one.
    pub(crate) fn name_swap(&self, io: Io, at: At, kind: NameKind, barred: Option<Subtype>) -> Flow<Option<Swap>> {
        let old = self.name(io, at, kind)?;
        let taken = [old.clone(), barred.map(Naming::Subtype)];
        let other = |word: &str| read_naming(kind, word).filter(|new| !taken.contains(&Some(new.clone())));
        let judge = |answer: &Answer| {
            let new = match answer {
                Answer::Auto => nameable_words().find_map(other),
                Answer::Name(word) => other(word),
                _ => return Err(Cause::WrongKindOfAnswer),
            };
            new.ok_or(Cause::SameWord)
        };
        let new = self.ask(io, at, (Ask::Name(kind), None), judge, |new| Answer::Name(self.naming_text(new)))?;
        Ok(match (old, new) {
            (Some(Naming::Color(old)), Naming::Color(new)) => Some(Swap::Color { old, new }),
            (Some(Naming::Subtype(old)), Naming::Subtype(new)) => Some(Swap::Subtype { old, new }),
            _ => None,
        })
    }

    fn first_naming(&self, player: PlayerId, kind: NameKind) -> (Naming, Types) {
        if let Some(naming) = nameable_words().find_map(|word| read_naming(kind, word)) {
            return (naming, Types::EMPTY);
        }
        // The only card names that the engine knows are those in the game, and a hidden card's must not be given away.
        let seen = self.object_ids().filter(|id| self.may_look(player, *id)).map(|id| &self[id]);
        let cards = seen.filter(|object| object.nature == Nature::Card);
        let face = cards.map(|object| object.card.0.face(0)).find(|face| kind.fits_card(face.types));
        let types =
            face.map_or(if let NameKind::CardOf(kind) = kind { kind.into() } else { Types::EMPTY }, |f| f.types);
        (Naming::Card(face.map_or("", |face| face.name).into()), types)
    }

    pub(crate) fn naming_text(&self, naming: &Naming) -> String {
        self.chosen(naming).to_string()
    }

    pub(crate) fn chosen(&self, naming: &Naming) -> Chosen {
        match *naming {
            Naming::Color(color) => Chosen::Color(color),
            Naming::Subtype(subtype) => Chosen::Subtype(subtype),
            Naming::Type(kind) => Chosen::Type(kind),
            Naming::Card(ref name) => Chosen::Card(name.to_string().into()),
            Naming::Word(word) => Chosen::Word(word.into()),
            Naming::Counter(kind) => Chosen::Word(kind.to_string().into()),
            Naming::Colors(colors) => {
                Chosen::Word(colors.iter().map(Word::name).collect::<Vec<_>>().join(" and ").into())
            }
            Naming::Player(player) => Chosen::Player(self.names[player.index()].clone().into()),
        }
    }
}

fn nameable_words() -> impl Iterator<Item = &'static str> {
    Color::all().map(Word::name).chain(Type::all().map(Word::name)).chain(Subtype::all().map(Word::name))
}

/// What one of the words that an instruction offers stands for.
pub(crate) fn word_naming(word: &'static str) -> Naming {
    let land_type = || read_naming(NameKind::BasicLandType, word);
    Type::parse(word).map(Naming::Type).or_else(land_type).unwrap_or(Naming::Word(word))
}

/// Reads a color or type of the kind asked for (205.3e).
pub(crate) fn read_naming(kind: NameKind, text: &str) -> Option<Naming> {
    let subtype = |family: Subtypes| Subtype::parse(text.trim()).filter(|&s| family.contains(s)).map(Naming::Subtype);
    match kind {
        NameKind::Color => Color::parse(text.trim()).map(Naming::Color),
        NameKind::ColorBut(barred) => Color::parse(text.trim()).filter(|color| *color != barred).map(Naming::Color),
        NameKind::CreatureType => subtype(Subtypes::of(Type::Creature)),
        NameKind::BasicLandType => subtype(Subtypes::BASIC_LANDS),
        NameKind::LandType => subtype(Subtypes::of(Type::Land)),
        NameKind::CreatureTypeBut(barred) => subtype(Subtypes::of(Type::Creature) - barred.into()),
        NameKind::NonbasicLandType => subtype(Subtypes::of(Type::Land) - Subtypes::BASIC_LANDS),
        NameKind::CardType => Type::parse(text.trim()).filter(|&t| !Types::SUPERTYPES.contains(t)).map(Naming::Type),
        _ => None,
    }
}
