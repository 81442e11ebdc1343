//! What an object becomes: a copy, a chosen quality, or another kind of permanent.

use super::build::*;
use super::nouns::Thing;
use super::parser::{Bearer, Context, Parser, Setting, unquoted};
use super::predicates::Kind;
use super::words::card_type;

impl Parser<'_> {
    pub fn new_copy(&mut self) -> Option<Vec<Change>> {
        require(!self.context.is_static() && self.eat_any(&["a copy of", "copies of"]))?;
        let original = self.aside(Self::thing).filter(Thing::is_single)?;
        let original = if original.is_choice() { self.pinned(original.select)? } else { original.select };
        self.early_duration();
        Some(vec![Change::Copy(original, self.after(",? except", Self::copy_exceptions).unwrap_or_default())])
    }

    /// "The chosen type", "the color of your choice".
    pub fn named_quality(&mut self) -> Option<Vec<Change>> {
        if self.eat("every basic land type in addition to its|their other types") {
            return Some(vec![Change::AddSubtypes(Subtypes::BASIC_LANDS)]);
        }
        if self.eat("every land type in addition to its|their other types") {
            return Some(vec![Change::AddSubtypes(Subtypes::of(Type::Land).listed())]);
        }
        if self.eat("the color or colors of your choice") {
            return self.naming_first(Effect::NameColors).map(|()| vec![Change::SetNamedColor]);
        }
        if self.eat("every nonbasic land type") {
            return Some(vec![Change::AddSubtypes(Subtypes::of(Type::Land).listed() - Subtypes::BASIC_LANDS)]);
        }
        if self.eat_any(&["every creature type", "all creature types"]) {
            return Some(vec![Change::AllCreatureTypes]);
        }
        let is_chosen_color = self.eat("the chosen color");
        let color = if is_chosen_color || self.eat_any(&["the chosen creature? type", "that type"]) {
            require(self.source.names_one_thing).map(|()| is_chosen_color)?
        } else {
            self.named_by_choice()? == NameKind::Color
        };
        let sets = !self.eat("in addition to its|their other types|colors");
        Some(vec![match (color, sets) {
            (true, true) => Change::SetNamedColor,
            (true, false) => Change::AddNamedColor,
            (false, true) => Change::SetNamedType,
            (false, false) => Change::AddNamedType,
        }])
    }

    /// "The color of your choice", which has the actor name one first.
    pub fn named_by_choice(&mut self) -> Option<NameKind> {
        require(!self.context.is_static() && self.eat("the"))?;
        let kind = self.name_kind().filter(|_| self.eat("of your choice"))?;
        self.naming_first(Effect::Name(Select::You, kind, NamedFor::ThisAbility)).map(|()| kind)
    }

    pub fn kind(&mut self) -> Option<Kind> {
        let mut kind = Kind::default();
        let supertype =
            |p: &mut Self| p.take(|word| Type::parse(word).filter(|kind| Types::SUPERTYPES.contains(*kind)));
        kind.types |= std::iter::from_fn(|| supertype(self)).collect();
        kind.size = self.attempt(Self::size);
        kind.colors = self.attempt(Self::colors);
        kind.types |= std::iter::from_fn(|| supertype(self)).collect();
        while let Some((subtype, _)) =
            self.attempt(|p| p.subtype().filter(|(subtype, _)| !kind.subtypes.contains(subtype)))
        {
            kind.subtypes.push(subtype);
        }
        if kind.subtypes.last().is_some_and(|last| Subtypes::BASIC_LANDS.contains(*last)) {
            let basic =
                |p: &mut Self| p.subtype().map(|(kind, _)| kind).filter(|kind| Subtypes::BASIC_LANDS.contains(*kind));
            kind.subtypes.extend(self.rest_of_list("and", basic).into_iter().flatten());
        }
        kind.types |= std::iter::from_fn(|| self.take(card_type).map(|(kind, _)| kind)).collect();
        (kind != Kind::default()).then_some(kind)
    }

    /// 205.1: the end of "becomes a 4/4 red Dragon creature with flying".
    pub fn new_kind(&mut self) -> Option<Vec<Change>> {
        self.eat("a|an");
        let kind = self.kind()?;
        let mut things_gained = self.after("with", Self::things_gained).unwrap_or_default();
        things_gained.extend(self.after("named", |p| p.card_name(&[])).map(Change::Name));
        things_gained.extend(
            self.after("that 's no longer a|an", Self::subtype).map(|(it, _)| Change::RemoveSubtypes(it.into())),
        );
        let (mut keeps_types, mut keeps_colors) = (self.says_still(), false);
        if self.eat("in addition to its|their|his|her other") {
            keeps_colors = self.eat("colors");
            keeps_types = self.eat(if keeps_colors { "and types" } else { "creature|land? types" });
            require(keeps_colors || keeps_types)?;
        }
        let mut changes = Vec::new();
        let (card_types, supertypes) = (kind.types - Types::SUPERTYPES, kind.types & Types::SUPERTYPES);
        let artifact_creature = card_types == [Type::Artifact, Type::Creature].into_iter().collect();
        let stripped = self.eat(",? and it? loses all other card types and abilities")
            || self.eat(",? and it? loses all other abilities , card types , and creature types");
        changes.extend(stripped.then_some(Change::LoseAllAbilities));
        let stripped = stripped || self.eat(",? and it? loses all other card types");
        changes.extend(self.eat(",? and it? loses all other abilities").then_some(Change::LoseAllAbilities));
        if !card_types.is_empty() {
            let adds = (keeps_types || artifact_creature) && !stripped;
            changes.push(if adds { Change::AddTypes(card_types) } else { Change::SetTypes(card_types) });
        }
        changes.extend((!supertypes.is_empty()).then_some(Change::AddTypes(supertypes)));
        if !kind.subtypes.is_empty() {
            let subtypes = kind.subtypes.into_iter().collect();
            changes.push(if keeps_types { Change::AddSubtypes(subtypes) } else { Change::SetSubtypes(subtypes) });
        }
        changes.extend(kind.colors.map(if keeps_colors { Change::AddColors } else { Change::SetColors }));
        changes.extend(
            kind.size
                .into_iter()
                .flat_map(|(power, toughness)| [Change::SetPower(power), Change::SetToughness(toughness)]),
        );
        changes.extend(things_gained);
        Some(changes)
    }

    /// Whether this sentence or the next says that the object is "still" what it was.
    fn says_still(&self) -> bool {
        let rest = self.rest();
        let mut stops = 0;
        unquoted(rest).any(|at| {
            stops += usize::from(rest[at].word == ".");
            stops < 2 && rest[at].word == "still"
        })
    }

    /// 707.9: what follows "except" in a copy effect.
    pub fn copy_exceptions(&mut self) -> Option<Vec<Change>> {
        let one = |p: &mut Self| {
            let legendary = Change::RemoveTypes(Type::Legendary.into());
            if p.eat_any(&[
                "the? it|token|copy isn't legendary",
                "it|token 's|is not legendary",
                "they're not legendary",
                "the tokens aren't legendary",
                "those creatures aren't legendary",
                "isn't legendary",
            ]) {
                p.eat("if the|that chosen? spell|creature is legendary");
                return Some(vec![legendary]);
            }
            if p.eat("it doesn't copy that creature 's color") {
                return Some(vec![Change::KeepOwnColors]);
            }
            if let Some(loyalty) = p.after("its starting loyalty is", Self::small_number) {
                return Some(vec![Change::StartingLoyalty(loyalty)]);
            }
            if let Some(name) = p.after("its|his|her name is", |p| p.card_name(&[])) {
                return Some(vec![Change::Name(name)]);
            }
            if p.context.setting != Setting::Entering
                && !p.source.is_spell()
                && (p.eat("it|he|she? has this ability") || p.saw("and", 1) && p.eat("this ability"))
            {
                return Some(vec![Change::KeepThisAbility]);
            }
            p.eat_any(&["it|they|he|she", "that? the token|copy"]);
            let bearer = if p.context.is_quoted() { p.context.bearer } else { Bearer::Another };
            let changes = p.within(Context { bearer, ..p.context }, Self::changes)?;
            (!changes.iter().any(|c| matches!(c, Change::Pump(..) | Change::Copy(..)))).then_some(changes)
        };
        let mut changes = self.list("and", one)?.concat();
        if self.sees("and this ability") {
            changes.extend(self.after("and", one)?);
        }
        if self.context.setting == Setting::Entering
            && self.eat(",? and its power and toughness are equal to this creature 's power and toughness")
        {
            let own = |stat| Value::Stat(stat, Select::This);
            changes.extend([Change::SetPower(own(Stat::Power)), Change::SetToughness(own(Stat::Toughness))]);
        }
        Some(changes)
    }
}
