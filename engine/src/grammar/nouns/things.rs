//! Determiners and pronouns, which turn a description into particular things.

use super::{Description, Noun, Thing};
use crate::grammar::anaphora::Mention;
use crate::grammar::build::*;
use crate::grammar::parser::Parser;
use crate::grammar::words::{Number, card_type};

/// 115.4
fn any_target() -> Description {
    let kinds = [Type::Creature, Type::Planeswalker, Type::Battle];
    let filter = or([Filter::Player, and([ON_BATTLEFIELD, or(kinds.map(Filter::Type))])]);
    let noun = Noun::permanent(kinds.into_iter().collect()).or(Noun::player());
    Description { filter, noun, placed: true, ..Description::default() }
}

fn number_of(count: &Quantity) -> Number {
    match count {
        Quantity::Exactly(Value::N(1)) | Quantity::UpTo(Value::N(1)) => Number::One,
        _ => Number::Many,
    }
}

impl Parser<'_> {
    /// Any noun phrase for objects, or for a mix of objects and players.
    pub fn thing(&mut self) -> Option<Thing> {
        self.first(&[
            Self::named_object,
            Self::cards_of_zone,
            Self::part_of_group,
            Self::every,
            Self::one_of_each,
            Self::choice,
        ])
    }

    /// Several noun phrases joined by "and", as one.
    pub fn things(&mut self) -> Option<Thing> {
        let mut things = vec![self.thing()?];
        // What follows "and" may be the subject of another clause.
        let item = |p: &mut Self| p.thing().filter(|_| !p.sees_predicate());
        things
            .extend(self.attempt(|p| p.rest_of_list("and", item).filter(|rest| rest.len() > 1)).into_iter().flatten());
        if things.len() == 1 {
            things.extend(self.attempt(|p| p.expect(",? and").and_then(|()| item(p))));
        }
        self.join(things)
    }

    pub fn join(&mut self, mut things: Vec<Thing>) -> Option<Thing> {
        if things.len() == 1 {
            return things.pop();
        }
        let noun = things.iter().map(|thing| thing.noun).reduce(Noun::or)?;
        let joined = Thing::new(union(things.into_iter().map(|thing| thing.select).collect()), noun, Number::Many);
        self.mention(joined.clone().settled(), noun, Number::Many);
        Some(Thing { note: self.notes.len() - 1, ..joined })
    }

    /// Objects on the battlefield.
    pub fn permanents(&mut self) -> Option<Thing> {
        self.things().filter(|thing| !thing.noun.player && thing.noun.zone != Some(Zone::Stack))
    }

    /// Something that is already singled out: this object, a target, or what a pronoun stands for.
    pub fn named_object(&mut self) -> Option<Thing> {
        self.first(&[
            Self::this,
            |p| p.target().filter(|thing| thing.noun.object),
            Self::host,
            Self::pronoun,
            Self::demonstrative,
        ])
    }

    pub fn this(&mut self) -> Option<Thing> {
        let of_another = self.scope.quoted && self.source.is_spell() && !self.sees("this spell|card");
        let mut noun = if of_another && self.sees("this") { Noun::permanent(Types::EMPTY) } else { self.source.noun() };
        if self.eat("this") {
            if let Some((kind, _)) = self.take(|word| card_type(word).filter(|(_, number)| *number == Number::One)) {
                noun.types = if self.scope.quoted { kind.into() } else { noun.types | kind.into() };
            } else if !self.eat("permanent|spell|card|token|emblem") {
                self.subtype().filter(|(_, number)| *number != Number::Many)?;
            }
        } else {
            let placeholder = self.sees("~");
            self.own_name()?;
            if self.scope.quoted && !placeholder {
                // 201.5a: in a granted ability, the card's name means the object that granted it.
                return self.scope.granted.then(|| Thing::new(Select::Granter, noun, Number::One));
            }
        }
        self.scope.named_this = true;
        self.mention(Select::This, noun, Number::One);
        Some(Thing::new(Select::This, noun, Number::One))
    }

    fn host(&mut self) -> Option<Thing> {
        self.expect("enchanted|equipped|fortified")?;
        let types = match self.take(|word| card_type(word).filter(|(_, number)| *number == Number::One)) {
            Some((kind, _)) => kind.into(),
            None if self.eat("permanent") => Types::EMPTY,
            None => self.subtype().filter(|(_, number)| *number != Number::Many).map(|_| Types::EMPTY)?,
        };
        self.mention(Select::Host, Noun::permanent(types), Number::One);
        Some(Thing::new(Select::Host, Noun::permanent(types), Number::One))
    }

    fn pronoun(&mut self) -> Option<Thing> {
        if self.eat("it") {
            return self.it(|_| true);
        }
        if self.eat("he|she|him|her") && !self.sees("or she|her") {
            return self.it(|m| m.select == Some(Select::This));
        }
        let each = self.eat("each of");
        if each && !self.sees("them") {
            let group = self.first(&[Self::demonstrative, Self::target]).filter(|thing| thing.noun.object)?;
            // "It" would be each of them in turn.
            self.scope.clause += 1;
            self.mention(None, group.noun, Number::One);
            return Some(group);
        }
        self.expect("they|them")?;
        self.refer(|m| m.number != Number::One || (m.noun.player && !each)).filter(|thing| thing.noun.object)
    }

    /// "That creature", "those cards", "the sacrificed artifact".
    fn demonstrative(&mut self) -> Option<Thing> {
        if self.eat_any(&[
            "that permanent|creature or player",
            "that player or planeswalker|permanent",
            "that creature , player , or planeswalker",
        ]) {
            return self.refer(|m| m.noun.player && m.noun.object);
        }
        let definite = self.sees("the");
        self.expect("that|those|the")?;
        if definite && self.word().ends_with("ed") | self.sees("chosen") {
            return self.acted_on();
        }
        let (wanted, number) = self.bare_noun()?;
        self.refer(|m| m.select != Some(Select::This) && m.number.agrees(number) && m.noun.object && wanted(m))
            .filter(|thing| !thing.noun.player)
    }

    /// The noun after "that", as a test of what it can refer to.
    fn bare_noun(&mut self) -> Option<(impl Fn(&Mention) -> bool + use<>, Number)> {
        let mut number = Number::One;
        let (mut types, mut subtypes, mut head) = (Types::EMPTY, Subtypes::EMPTY, "");
        if let Some((subtype, its_number)) = self.subtype() {
            (subtypes, number) = (subtype.into(), its_number);
        } else if let Some(kinds) = self.attempt(|p| p.list("or", |p| p.take(card_type))) {
            (types, number) = (kinds.iter().map(|(kind, _)| *kind).collect(), kinds.last()?.1);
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
        let head: String = head.chars().take(3).collect();
        let wanted = move |mention: &Mention| {
            let noun = mention.noun;
            let kind_fits = match head.as_str() {
                "car" => noun.card,
                "tok" => noun.token,
                "per" => noun.permanent,
                "cop" => noun.token && noun.spell | noun.card,
                "spe" => noun.spell && !noun.token,
                "abi" => noun.spell,
                "sou" => noun.zone.is_none(),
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
        let (select, noun) = match if number == Number::Many { self.outcomes(how) } else { self.outcome(how) } {
            Some(outcome) => (outcome.select, outcome.noun),
            None if how == "exiled" && self.source.exiles && !self.scope.quoted => {
                (Select::ExiledWith, Noun::card(Zone::Exile))
            }
            None => return None,
        };
        require(noun.object)?;
        self.mention(select.clone(), noun, number);
        Some(Thing::new(select, noun, number))
    }

    /// How many are to be chosen or targeted, if the text says so with a number.
    pub fn quantity(&mut self) -> Option<Quantity> {
        let between = |most| Quantity::Between(ONE, Value::N(most));
        self.pick(&[
            ("any number of", Quantity::AtLeast(Value::N(0))),
            ("one or more", Quantity::AtLeast(ONE)),
            ("one or two", between(2)),
            ("one , two , or three", between(3)),
        ])
        .or_else(|| self.after("up to", Self::number).map(Quantity::UpTo))
        .or_else(|| self.number().map(Quantity::Exactly))
    }

    /// What "other" sets aside: earlier targets, the object that the text is about, or else this one.
    pub fn other_than(&mut self, noun: Noun) -> Option<Filter> {
        let overlaps = |other: Noun| {
            let types = noun.types.is_empty() || other.types.is_empty() || other.types.intersects(noun.types);
            (other.player && noun.player)
                || (other.object && noun.object && types && (other.zone == noun.zone || noun.zone.is_none()))
        };
        let mut earlier: Vec<Select> = Vec::new();
        for (_, mention) in self.mentions().filter(|(_, m)| overlaps(m.noun)) {
            let select = mention.select.clone().filter(|select| *select != Select::Paid && !earlier.contains(select));
            earlier.extend(select.filter(|select| !matches!(select, Select::All(_))));
        }
        let is_target = |select: &&Select| matches!(select, Select::Target(_));
        if earlier.iter().any(|select| is_target(&select)) {
            let not_this =
                self.targets.iter().any(|t| matches!(&t.filter, Filter::And(parts) if parts.contains(&!THIS)));
            let targets = earlier.iter().filter(is_target).map(|target| !Filter::Is(target.clone()));
            return Some(and(targets.chain(not_this.then(|| !THIS))));
        }
        if let [Select::Var(var)] | [Select::Var(var), Select::This] = earlier[..]
 && self.notes.iter().any(|note| matches!(note, crate::grammar::anaphora::Note::Outcome(done) if done.how == "chosen" && done.select == Select::Var(var)))
{
 return Some(!Filter::Is(Select::Var(self.read(var))));
}
        match &earlier[..] {
            [] if noun.player && !noun.object => None,
            [] if self.sentence_has("a copy of target") => Some(!Filter::Is(Select::Target(self.targets.len() as u8))),
            // An instant or sorcery is no permanent to set aside.
            [] if self.source.is_spell() && !self.scope.quoted && noun.zone == Some(Zone::Battlefield) => None,
            [] | [Select::This] => Some(!THIS),
            [one]
                if self.mentions().next().is_some_and(|(_, m)| m.clause == self.scope.clause)
                    || !overlaps(self.source.noun()) =>
            {
                let one = one.clone();
                Some(!self.aside(|p| p.refer(|m| m.select.as_ref() == Some(&one)))?.filter()?)
            }
            _ => None,
        }
    }

    /// A description that may begin with "other".
    pub fn other_description(&mut self, other: bool, singular_and: bool) -> Option<Description> {
        let other = other || self.eat("other");
        let mut described = self.description_joined(singular_and)?;
        if other {
            described.narrow(self.other_than(described.noun)?);
        }
        Some(described)
    }

    pub fn target(&mut self) -> Option<Thing> {
        require(!self.scope.is_static && self.targets.len() < 16)?;
        let (used, read_event) = (self.scope.used, self.scope.read_event);
        self.scope.used = 0;
        let any = self.sees("any other? target") && self.eat("any");
        let count = if any || self.sees("another") {
            None
        } else {
            self.attempt(|p| p.quantity().filter(|_| !p.previous_word().starts_with('a')))
        };
        let count = count.unwrap_or_default();
        let other = self.eat_any(&["another", "other", "a second|third"]);
        let mut described = if self.eat("targets") || (any && self.eat("target")) {
            any_target()
        } else {
            self.expect("target")?;
            let described = self.attempt(Self::target_description);
            described.or_else(|| (other && !self.sees_description()).then(any_target))?
        };
        if other {
            described.narrow(self.other_than(described.noun)?);
        }
        let most_in_all = self.total_limit(&mut described);
        let same_player = self.single_graveyard(&mut described);
        // Targets are chosen before any variable has a value.
        require(self.scope.used == 0)?;
        (self.scope.used, self.scope.read_event) = (used, read_event);
        let (select, number) = (Select::Target(self.targets.len() as u8), number_of(&count));
        self.targets.push(Target { most_in_all, filter: described.located()?, count, divide: None, same_player });
        Some(self.introduce(select, &described, number))
    }

    /// "With total power 4 or less", and any qualifiers after it.
    fn total_limit(&mut self, described: &mut Description) -> Option<(Stat, Value)> {
        let limit = self.after("with total", |p| p.stat().zip(p.number()).filter(|_| p.eat("or less")))?;
        self.qualifiers(described);
        Some(limit)
    }

    fn sees_description(&mut self) -> bool {
        let start = self.checkpoint();
        let found = self.description().is_some();
        self.restore(start);
        found
    }

    fn single_graveyard(&mut self, described: &mut Description) -> Option<bool> {
        if described.located().is_none() && self.eat("from|in a single graveyard") {
            described.narrow(Filter::In(Zone::Graveyard));
            (described.placed, described.noun) = (true, described.noun.moved_to(Zone::Graveyard));
            return Some(true);
        }
        let one_owner =
            described.owner && described.number != Number::One && described.noun.zone == Some(Zone::Graveyard);
        self.pick(&[("controlled by the same player", true), ("controlled by different players", false)])
            .or(one_owner.then_some(true))
    }

    /// Objects, players or abilities, or any of several of those.
    pub fn target_description(&mut self) -> Option<Description> {
        let one = |p: &mut Self| p.first(&[Self::player_description, Self::ability_description, Self::description]);
        let mixed = self.attempt(|p| {
            let parts = p.list("or|and/or", one)?;
            let differ = parts.iter().any(|part| part.noun.player || part.implied.is_none());
            let noun = parts.iter().map(|part| part.noun).reduce(Noun::or).filter(|_| differ && parts.len() > 1)?;
            let filter = or(parts.iter().map(Description::located).collect::<Option<Vec<_>>>()?);
            Some(Description { filter, noun, placed: true, ..Description::default() })
        });
        mixed.or_else(|| one(self))
    }

    /// "Activated or triggered ability", "spell or ability an opponent controls".
    pub fn ability_description(&mut self) -> Option<Description> {
        let [activated, triggered] = [AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability);
        let filter = self.pick(&[
            ("spell or ability", or([Filter::In(Zone::Stack), activated.clone(), triggered.clone()])),
            ("activated or triggered ability", or([activated.clone(), triggered.clone()])),
            ("activated ability", activated),
            ("triggered ability", triggered),
        ])?;
        let noun = Noun::object().moved_to(Zone::Stack);
        let mut described = Description { filter, noun, placed: true, ..Description::default() };
        self.qualifiers(&mut described);
        if let Some(source) = self.after("from a|an", Self::description) {
            described.narrow(related(Relation::From, source.filter));
        }
        Some(described)
    }

    /// Notes something that the text has brought up, and the player that its description names in passing.
    pub fn introduce(&mut self, select: Select, described: &Description, number: Number) -> Thing {
        if described.controller || described.owner {
            let player = if described.owner { owner_of(select.clone()) } else { controller_of(select.clone()) };
            self.mention(player, Noun::player(), Number::One);
        }
        self.mention(select.clone(), described.noun, number);
        Thing::new(select, described.noun, number)
    }

    /// A thing that pronouns can refer to only once an instruction has acted on it.
    pub fn unfound(&mut self, select: Select, noun: Noun, number: Number) -> Thing {
        self.mention(self.scope.is_static.then(|| select.clone()), noun, number);
        Thing { note: self.notes.len() - 1, ..Thing::new(select, noun, number) }
    }

    /// "Each creature", "all lands", "Goblins you control".
    fn every(&mut self) -> Option<Thing> {
        let each = self.eat("each");
        let universal = each || self.eat("all");
        let described = self.other_description(false, each)?;
        require(each || described.number != Number::One)?;
        require(universal || described.implied.is_some() || described.placed)?;
        let select = all(described.located()?);
        if !each {
            return Some(self.unfound(select, described.noun, Number::Many));
        }
        let var = self.each_var()?;
        self.mention(
            if self.scope.is_static { Select::Candidate } else { Select::Var(var) },
            described.noun,
            Number::One,
        );
        Some(Thing { each: Some(var), ..Thing::new(select, described.noun, Number::Many) })
    }

    /// "A creature you control", "up to two land cards from your hand".
    fn choice(&mut self) -> Option<Thing> {
        self.choice_among(|described| described.located())
    }

    /// A choice by the actor, among what the function makes of the description.
    pub fn choice_among(&mut self, place: impl FnOnce(&Description) -> Option<Filter>) -> Option<Thing> {
        require(!self.scope.is_static)?;
        let other = self.eat("another");
        let count = if other { Quantity::default() } else { self.quantity()? };
        let mut described = self.other_description(other, false)?;
        if let Some(second) = self.after("or a|an", Self::description) {
            require(count == Quantity::default() && second.implied == described.implied)?;
            // In "an Aura or a Rune card from your hand", the place is that of both.
            if let (false, true, Filter::And(parts)) = (described.placed, second.placed, &second.filter) {
                described.narrow(parts.first()?.clone());
                described.placed = true;
            }
            require(second.placed == described.placed)?;
            described.filter = or([described.filter, second.filter]);
            described.noun = described.noun.or(second.noun);
        }
        let total = self.total_limit(&mut described).map(|(stat, most)| (stat, Compare::AtMost, most));
        let mut random = self.eat("at random");
        self.eat(if self.scope.other_actor { "of their choice" } else { "of your choice" });
        self.qualifiers(&mut described);
        random |= self.eat("chosen? at random");
        let number = number_of(&count);
        let choice = Choice { slots: Vec::new(), by: self.actor(), from: place(&described)?, count, random, total };
        Some(self.unfound(Select::Chosen(Box::new(choice)), described.noun, number))
    }

    /// "A creature card and/or a land card from among them": up to one of each.
    fn one_of_each(&mut self) -> Option<Thing> {
        let kinds = self.list("and/or", |p| p.after("a|an", Self::description))?;
        let (last, earlier) = kinds.split_last()?;
        require(!earlier.is_empty() && earlier.iter().all(|kind| kind.located().is_none()))?;
        require(self.rest_follows("from among them", 3))?;
        let (pool, noun) = self.rest_of_pool().filter(|_| last.placed)?;
        let mut picked = Vec::new();
        for kind in &kinds {
            let from = and([pool.clone(), kind.filter.clone()]
                .into_iter()
                .chain(picked.iter().map(|one: &Select| !is(one.clone()))));
            let var = self.pin(chosen(self.actor(), from, Quantity::UpTo(ONE)))?;
            picked.push(Select::Var(self.read(var)));
        }
        Some(self.unfound(union(picked), noun, Number::Many))
    }

    /// "One of them", "the rest".
    fn part_of_group(&mut self) -> Option<Thing> {
        if self.eat_any(&[
            "the rest of the revealed|exiled? cards",
            "the rest",
            "the other cards?",
            "all other cards revealed|exiled this way",
        ]) {
            let (filter, noun) = self.rest_of_pool()?;
            return Some(self.unfound(all(filter), noun, Number::Many));
        }
        let count = self.quantity().filter(|_| !matches!(self.previous_word(), "a" | "an"))?;
        let partitive = self.previous_word() == "of" || self.eat("of");
        let (from, noun) = if !partitive {
            require(self.sees("into|onto|on|back"))?;
            self.rest_of_pool()?
        } else if let Some(pool) = self.attempt(|p| {
            p.rest_of_pool().filter(|(_, noun)| {
                p.eat_any(&["them", "those cards", "the revealed|exiled|milled cards"]) && p.names_pool(*noun)
            })
        }) {
            pool
        } else {
            let group =
                self.first(&[Self::pronoun, Self::demonstrative]).filter(|group| group.number != Number::One)?;
            (group.filter()?, group.noun)
        };
        let number = number_of(&count);
        Some(self.unfound(chosen(self.actor(), from, count), noun, number))
    }

    /// "The top three cards of your library", "target player's graveyard".
    fn cards_of_zone(&mut self) -> Option<Thing> {
        if self.eat("the top") {
            let count = if self.sees("card") { ONE } else { self.number()? };
            self.expect("card|cards of")?;
            let player = self.possessive()?.settled()?;
            self.expect("library")?;
            let number = if count == ONE && !matches!(player, Select::All(_)) { Number::One } else { Number::Many };
            return Some(self.unfound(top(player, count), Noun::card(Zone::Library), number));
        }
        if self.eat("a number of cards from the top of") {
            let player = self.possessive()?.settled()?;
            let count = self.after("library equal to", Self::value)?;
            return Some(self.unfound(top(player, count), Noun::card(Zone::Library), Number::Many));
        }
        if let Some(count) = self.attempt(|p| p.amount_of("cards").filter(|_| p.eat("from the top|bottom of"))) {
            let end = if self.rest_follows("top", 2) { Select::Top } else { Select::Bottom };
            let player = self.possessive()?.settled()?;
            self.expect("library")?;
            return Some(self.unfound(end(Box::new(player), Box::new(count)), Noun::card(Zone::Library), Number::Many));
        }
        require(!self.sees("a|an|any|exile|the"))?;
        self.eat("all the? cards from|in");
        let (zone, owner) = self.zone()?;
        let mut filter = cards_in(zone, owner.clone());
        if let Some(second) = self.after("and", Self::zone_word) {
            filter = or([filter, cards_in(second, owner)]);
        }
        Some(self.unfound(all(filter), Noun::card(zone), Number::Many))
    }
}
