//! Objects that are already singled out: "this creature", "enchanted land", "it", "that card".

use super::{Description, Noun, Thing};
use crate::anaphora::{Mention, Note};
use crate::build::*;
use crate::parser::{Bearer, Parser};
use crate::words::{Number, card_type, types_with};

impl Parser<'_> {
    /// Something that is already singled out: this object, a target, or what a pronoun stands for.
    pub fn named_object(&mut self) -> Option<Thing> {
        self.first(&[
            Self::this,
            |p| p.target().filter(|thing| thing.noun.object),
            Self::host,
            Self::pronoun,
            Self::linked_permanent,
            Self::ring_bearer,
            Self::demonstrative,
        ])
    }

    pub fn this(&mut self) -> Option<Thing> {
        let of_another = self.context.is_quoted() && self.source.is_spell() && !self.sees("this spell|card");
        let mut noun = if of_another && self.sees("this") { Noun::permanent(Types::EMPTY) } else { self.source.noun() };
        if self.eat("this") {
            if let Some((kind, _)) = self.take(|word| card_type(word).filter(|(_, number)| *number == Number::One)) {
                noun.types = if self.context.is_quoted() { kind.into() } else { noun.types | kind.into() };
            } else if self.saw("cast this", 2) && self.eat("spell") {
                noun.spell = true;
            } else if !self.eat("permanent|spell|card|token|emblem") {
                self.subtype().filter(|(_, number)| *number != Number::Many)?;
            }
        } else {
            let placeholder = self.sees("~");
            self.own_name()?;
            if self.context.is_quoted() && !placeholder && !self.context.grants_itself {
                // 201.5a: in a granted ability, the card's name means the object that granted it.
                return (self.context.bearer == Bearer::Grantee)
                    .then(|| Thing::new(Select::Granter, noun, Number::One));
            }
        }
        self.found.named_this = true;
        self.mention(Select::This, noun, Number::One);
        Some(Thing::new(Select::This, noun, Number::One))
    }

    pub fn host(&mut self) -> Option<Thing> {
        if self.sees("the enchanted creature 's") {
            self.advance(1);
        }
        self.expect("enchanted|equipped|fortified")?;
        let types = match self.take(|word| card_type(word).filter(|(_, number)| *number == Number::One)) {
            Some((Type::Artifact, _)) if self.eat("creature") => [Type::Artifact, Type::Creature].into_iter().collect(),
            Some((kind, _)) => kind.into(),
            None if self.eat("permanent") => Types::EMPTY,
            None => {
                self.subtype().filter(|(_, number)| *number != Number::Many).map(|(subtype, _)| types_with(subtype))?
            }
        };
        let noun =
            if self.eat("card") { Noun { types, ..Noun::card(Zone::Graveyard) } } else { Noun::permanent(types) };
        self.mention(Select::Host, noun, Number::One);
        Some(Thing::new(Select::Host, noun, Number::One))
    }

    pub fn pronoun(&mut self) -> Option<Thing> {
        if self.saw("this spell was kicked|bargained , it deals", 5) && self.eat("it") {
            return self.it_that(|m| m.select == Some(Select::This));
        }
        if self.eat("it") {
            return self.it();
        }
        if self.sees("any of them that") {
            let group = self.after("any of", Self::pronoun)?;
            return self.part_of(&group);
        }
        if self.eat("he|she|him|her") && !self.sees("or she|her") {
            return self.it_that(|m| m.select == Some(Select::This));
        }
        let each = self.eat("each of") || self.saw("whenever", 1) && self.eat("either of");
        if each && !self.sees("them") {
            let group = self.first(&[Self::demonstrative, Self::target]).filter(|thing| thing.noun.object)?;
            if self.saw("those", 2)
                && let Some(part) = self.attempt(|p| p.part_of(&group))
            {
                return Some(part);
            }
            // "It" would be each of them in turn.
            self.cursor.clause += 1;
            let one =
                (self.sees("deals damage equal to its") && !self.sentence_has("that|it")).then_some(Select::Candidate);
            self.mention(one, group.noun, Number::One);
            return Some(group);
        }
        // Some cards stand for more than one person.
        if self.sees("they|them")
            && self.source.names.first().is_some_and(|name| name.iter().any(|it| it.word == "and" || it.word == "&"))
            && self.mentions().all(|(_, m)| m.select == Some(Select::This))
        {
            self.advance(1);
            return self.it();
        }
        self.expect("they|them")?;
        self.refer(|m| m.number != Number::One || (m.noun.player && !each)).filter(|thing| thing.noun.object)
    }

    /// Those of a group that the next words single out: "with flying", "you don't control", "that are Walls".
    fn part_of(&mut self, group: &Thing) -> Option<Thing> {
        require(self.sees("with|without|that") || self.sees("you don't? control"))?;
        let mut described = Description { noun: group.noun, number: Number::Many, ..Default::default() };
        self.qualifiers(&mut described);
        require(described.filter != Filter::Any && self.at_sentence_end())?;
        Some(self.unfound(all(and([group.filter()?, described.filter])), group.noun, Number::Many))
    }

    /// "That creature", "those cards", "the sacrificed artifact".
    pub fn demonstrative(&mut self) -> Option<Thing> {
        if self.eat_any(&[
            "that permanent|creature or player",
            "that player or planeswalker|permanent",
            "that creature , player , or planeswalker",
        ]) {
            return self.refer(|m| m.noun.player && m.noun.object);
        }
        if self.sees("that attacking creature") && self.sentence_had("attacking") && self.sentence_had("whenever") {
            self.advance(3);
            return self.refer(|m| m.select == Some(Select::Subject));
        }
        if let Some(party) = self
            .first(&[Self::party_to_combat, Self::target_by_controller])
            .or_else(|| self.after("the", Self::acted_on_this_way))
        {
            return Some(party);
        }
        let definite = self.sees("the");
        self.expect(if self.context.is_static() { "that|those|the|both" } else { "that|those|the" })?;
        if definite && self.word().ends_with("ed") | self.sees("chosen") {
            return self.acted_on();
        }
        let (wanted, number) = self.bare_noun()?;
        // In what another card has a spell cast for, the spell is this object.
        let is_cost = self.context.playing;
        let is_another = |m: &Mention| m.select != Some(Select::This) || (is_cost && m.noun.spell);
        // After "whenever an Ox deals damage to a creature", this is the one that was dealt it, whatever was named last.
        let is_victims = self.saw("damage to that creature 's controller", 4)
            && self.sentence_had("whenever")
            && self.mentions().any(|(_, m)| m.select == Some(Select::Subject) && wanted(m));
        let is_another = |m: &Mention| is_another(m) && !(is_victims && m.select == Some(Select::Other));
        self.refer(|m| is_another(m) && m.number.agrees(number) && m.noun.object && wanted(m))
            .filter(|thing| !thing.noun.player)
    }

    /// The noun after "that", as a test of what it can refer to.
    fn bare_noun(&mut self) -> Option<(impl Fn(&Mention) -> bool + use<>, Number)> {
        let mut number = Number::One;
        let (mut types, mut subtypes, mut head) = (Types::EMPTY, Subtypes::EMPTY, "");
        if let Some((subtype, its_number)) = self.subtype() {
            (subtypes, number) = (subtype.into(), its_number);
            subtypes |= self.after("or", Self::subtype).map(|(other, _)| other).into_iter().collect();
        } else if let Some(kinds) = self.attempt(|p| p.list("or", |p| p.take(card_type))) {
            (types, number) = (kinds.iter().map(|(kind, _)| *kind).collect(), kinds.last()?.1);
        }
        if self.sees("permanent card|cards") {
            self.advance(1);
        }
        let word = self.word();
        if number != Number::Many
            && self.eat("card|cards|permanent|permanents|token|tokens|spell|spells|ability|copy|copies|source")
        {
            (head, number) = (word, if word.ends_with('s') { Number::Many } else { Number::One });
            if head == "spell" {
                self.eat("or ability");
            }
        }
        require(!(types.is_empty() && subtypes.is_empty() && head.is_empty()))?;
        let head = head.to_owned();
        let wanted = move |mention: &Mention| {
            let noun = mention.noun;
            let kind_fits = match head.as_str() {
                "card" | "cards" => noun.card,
                "token" | "tokens" => noun.token,
                "permanent" | "permanents" => noun.permanent,
                "copy" | "copies" => noun.token && noun.spell | noun.card,
                "spell" | "spells" => noun.spell && !noun.token,
                "ability" => noun.spell,
                "source" => noun.zone.is_none(),
                _ => noun.permanent || noun.spell || noun.types.intersects(types),
            };
            let type_fits =
                types.is_empty() || noun.types.intersects(types) || (noun.types.is_empty() && noun.permanent);
            kind_fits && type_fits && (subtypes.is_empty() || noun.subtypes.intersects(subtypes))
        };
        Some((wanted, number))
    }

    /// The end of "the exiled card", which may be the work of a linked ability (607.2a).
    fn acted_on(&mut self) -> Option<Thing> {
        let how = self.take(Some)?;
        let (_, number) = self.bare_noun()?;
        // 702.167c
        if how == "exiled" && self.eat("used to craft") {
            require(self.eat("it") || self.aside(Self::this)?.select == Select::This)?;
            return Some(Thing::new(Select::ExiledWith, Noun::card(Zone::Exile), number));
        }
        let (select, noun) = match if number == Number::Many { self.outcomes(how) } else { self.outcome(how) } {
            Some(outcome) => (outcome.select, outcome.noun),
            None if how == "exiled" && self.source.exiles && !self.context.is_quoted() => {
                (Select::ExiledWith, Noun::card(Zone::Exile))
            }
            None if how == "chosen"
                && self.source.remembers_object
                && !self.context.is_quoted()
                && number == Number::One =>
            {
                (Select::Remembered, Noun::permanent(Types::EMPTY))
            }
            None if how == "discarded" && self.saw("card", 1) && self.line_had("whenever you discard a card") => {
                return self.refer(|m| m.select == Some(Select::Subject));
            }
            None => return None,
        };
        require(noun.object)?;
        let select = match self.attempt(Self::left_out) {
            Some(rest) => all(and([Filter::Is(select), rest])),
            None => select,
        };
        self.mention(select.clone(), noun, number);
        Some(Thing::new(select, noun, number))
    }

    /// "The other creature", "the blocking creature" or "both creatures", after a trigger that names two.
    fn party_to_combat(&mut self) -> Option<Thing> {
        let is_party =
            |m: &Mention| m.oblique && m.noun.permanent && m.number == Number::One && m.select != Some(Select::Paid);
        if self.eat("the other creature") {
            return self.refer(is_party);
        }
        if self.sentence_had("blocks|blocked") && self.eat("the blocking creature") {
            require(self.sentence_had("blocks") != self.sentence_had("blocked"))?;
            let blocker = if self.sentence_had("blocks") { Select::Subject } else { Select::Other };
            return self.refer(|m| m.select.as_ref() == Some(&blocker));
        }
        require(self.sentence_had("blocks") && self.eat("both creatures"))?;
        let first = self.refer(|m| m.noun.permanent && !m.oblique)?;
        let second = self.refer(is_party)?;
        self.join(vec![first, second])
    }

    /// The end of "the card exiled this way" or "the Army you amassed".
    fn acted_on_this_way(&mut self) -> Option<Thing> {
        let (_, number) = self.bare_noun().filter(|(_, number)| *number != Number::Many)?;
        let (is_card, yours) = (self.saw("card", 1), self.eat("you"));
        let done = self.participle().filter(|done| done.noun.object && (self.eat("this way") || yours))?;
        require(done.how != "countered" && !(yours && self.notes.iter().any(|note| matches!(note, Note::Doers(_)))))?;
        let has_left = !is_card && done.noun.zone != Some(Zone::Battlefield);
        let select = if has_left { Select::Formerly(Box::new(done.select)) } else { done.select };
        self.mention(select.clone(), done.noun, number);
        Some(Thing::new(select, done.noun, Number::One))
    }

    /// "The creature you control", of two targets that the text has told apart in that way.
    fn target_by_controller(&mut self) -> Option<Thing> {
        self.expect("the creature|permanent")?;
        let (yours, theirs) = (controlled_by(Filter::You), controlled_by(Filter::Opponent));
        let test = self.pick(&[
            ("you control", yours.clone()),
            ("you don't control", !yours),
            ("an|the opponent controls", theirs),
        ])?;
        let groups: Vec<_> = (0..)
            .zip(&self.targets)
            .filter(|(_, it)| it.filter.conjuncts().contains(&test))
            .map(|(group, _)| group)
            .collect();
        let [group] = groups[..] else { return None };
        self.cursor.clause += 1;
        self.refer(|m| m.select == Some(Select::Target(group)))
    }

    /// 607.2c: "the token" that another ability has created, "the creature put onto the battlefield with this Aura".
    fn linked_permanent(&mut self) -> Option<Thing> {
        require(!self.context.is_quoted())?;
        let token = self.source.follows_tokens && self.mentions().all(|(_, m)| !m.noun.token) && self.eat("the token");
        if !token {
            require(self.source.follows_cards && self.eat("the creature put onto the battlefield with"))?;
            require(self.aside(Self::this)?.select == Select::This)?;
        }
        let noun = Noun { token, ..Noun::permanent(Types::EMPTY) };
        self.mention(Select::BroughtWith, noun, Number::One);
        Some(Thing::new(Select::BroughtWith, noun, Number::One))
    }

    fn ring_bearer(&mut self) -> Option<Thing> {
        self.expect("your ring-bearer")?;
        let bearer = all(your_ring_bearer());
        Some(Thing::new(bearer, Noun::permanent(Type::Creature.into()), Number::One))
    }
}
