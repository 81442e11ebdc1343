//! Determiners, which turn a description into particular things.

use super::{Description, Determiner, Noun, Thing};
use crate::anaphora::Note;
use crate::build::*;
use crate::parser::Parser;
use crate::words::Number;

pub fn number_of(count: &Quantity) -> Number {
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
            Self::picked_pile,
            Self::waiting_commander,
            Self::record_holder,
            Self::end_of_graveyard,
            Self::linked_permanents,
            Self::half_of,
            Self::cards_of_zone,
            Self::part_of_group,
            Self::every,
            Self::one_of_each,
            Self::one_of_each_type,
            |p| p.one_card_of_each_type(None),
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
        Some(Thing { note: Some(self.notes.len() - 1), ..joined })
    }

    /// Objects on the battlefield.
    pub fn permanents(&mut self) -> Option<Thing> {
        self.things().filter(|thing| !thing.noun.player && thing.noun.zone != Some(Zone::Stack))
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
        let is_chosen = |select: &Select| {
            self.notes
                .iter()
                .any(|note| matches!(note, Note::Outcome(done) if done.how == "chosen" && done.select == *select))
        };
        if let [latest @ Select::Var(var), older @ ..] = &earlier[..]
            && is_chosen(latest)
            && !older.iter().any(is_chosen)
        {
            let var = *var;
            return Some(!Filter::Is(Select::Var(self.read(var))));
        }
        match &earlier[..] {
            [] if noun.player && !noun.object => self.line_had("you and another target").then(|| !Filter::You),
            [] if self.sentence_has("a copy of target") => Some(!Filter::Is(Select::Target(self.targets.len() as u8))),
            // An instant or sorcery is no permanent to set aside.
            [] if self.source.is_spell() && !self.context.is_quoted() && noun.zone == Some(Zone::Battlefield) => None,
            [] | [Select::This] => Some(!THIS),
            [one]
                if self.mentions().next().is_some_and(|(_, m)| m.clause == self.cursor.clause)
                    || !overlaps(self.source.noun()) =>
            {
                let one = one.clone();
                Some(!self.aside(|p| p.refer(|m| m.select.as_ref() == Some(&one)))?.filter()?)
            }
            _ => None,
        }
    }

    /// Takes "another" if it comes next.
    pub fn another(&mut self) -> Determiner {
        if self.eat("another") { Determiner::Another } else { Determiner::Plain }
    }

    /// A description that may begin with "other".
    pub fn other_description(&mut self, determiner: Determiner) -> Option<Description> {
        // In "if you control another Knight", a target that need not be yours is not the first.
        let is_held = |it: &Target, by| it.filter.conjuncts().contains(&controlled_by(by));
        let is_apart =
            |it: &Target| is_held(it, Filter::Opponent) || !(is_held(it, Filter::You) || self.source.is_spell());
        let is_beside_this = self.saw("you control another", 3) && self.targets.last().is_some_and(is_apart);
        let other = determiner == Determiner::Another || self.eat("other");
        let mut described = self.description_after(determiner)?;
        if other {
            described.narrow(if is_beside_this { !THIS } else { self.other_than(described.noun)? });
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
        self.mention(self.context.is_static().then(|| select.clone()), noun, number);
        Thing { note: Some(self.notes.len() - 1), ..Thing::new(select, noun, number) }
    }

    /// "Each creature", "all lands", "Goblins you control".
    fn every(&mut self) -> Option<Thing> {
        let each = self.eat("each");
        let universal = each
            || self.eat("all")
            || (self.sees("the cards exiled with") || self.sentence_has("cards revealed|exiled this way"))
                && self.eat("the");
        let described = self.other_description(if each { Determiner::Each } else { Determiner::Plain })?;
        require(each || described.number != Number::One)?;
        require(universal || described.implied.is_some() || described.placed)?;
        let select = all(described.located()?);
        if !each {
            return Some(self.unfound(select, described.noun, Number::Many));
        }
        let var = self.each_var()?;
        self.mention(
            if self.context.is_static() { Select::Candidate } else { Select::Var(var) },
            described.noun,
            Number::One,
        );
        Some(Thing { each: Some(var), ..Thing::new(select, described.noun, Number::Many) })
    }

    /// "Your commander", in an instruction that takes it from the command zone.
    fn waiting_commander(&mut self) -> Option<Thing> {
        require(self.eat("your commander") && self.sentence_has("from the command zone") && !self.context.is_static())?;
        let one = chosen(Select::You, and([Filter::In(Zone::Command), your_commander()]), Quantity::default());
        Some(self.unfound(one, Noun::card(Zone::Command), Number::One))
    }

    /// "A creature you control", "up to two land cards from your hand".
    fn choice(&mut self) -> Option<Thing> {
        self.choice_among(|described| described.located())
    }

    /// A choice by the actor, among what the function makes of the description.
    pub fn choice_among(&mut self, place: impl FnOnce(&Description) -> Option<Filter>) -> Option<Thing> {
        require(!self.context.is_static())?;
        if let Some(cards) = self.after("cards from your|their hand equal to", Self::value) {
            let hand = cards_in(Zone::Hand, is(self.actor()));
            return Some(self.unfound(
                chosen(self.actor(), hand, Quantity::Exactly(cards)),
                Noun::card(Zone::Hand),
                Number::Many,
            ));
        }
        let determiner = self.another();
        let count = if determiner == Determiner::Another { Quantity::default() } else { self.quantity()? };
        let mut described = self.other_description(determiner)?;
        self.shared_place(&mut described);
        self.later_place(&mut described);
        if let Some(second) = self
            .after("or a|an", Self::description)
            .or_else(|| self.after("or another", |p| p.other_description(Determiner::Another)))
            .or_else(|| self.after("and/or", |p| p.description().filter(|it| it.placed && it.number == Number::Many)))
        {
            require(count == Quantity::default() || self.sentence_had("and/or"))?;
            let mut second = second;
            if second.implied != described.implied {
                for part in [&mut described, &mut second] {
                    (part.filter, part.implied, part.placed) = (part.located()?, None, true);
                }
            }
            // In "an Aura or a Rune card from your hand", the place is that of both.
            if let (false, true, Filter::And(parts)) = (described.placed, second.placed, &second.filter) {
                described.narrow(parts.first()?.clone());
                described.placed = true;
            }
            require(second.placed == described.placed)?;
            described.filter = or([described.filter, second.filter]);
            described.noun = described.noun.or(second.noun);
        }
        // A least total may be out of reach, which only a cost provides for.
        let floor = |p: &mut Self| {
            let (stat, (compare, least)) = p.stat().zip(p.comparison())?;
            let is_cost = p.sentence_had("unless") || count == Quantity::AtLeast(Value::N(0)) && p.sees(":");
            (compare == Compare::AtLeast && is_cost).then_some((stat, compare, least))
        };
        let ceiling = self.total_limit(&mut described).map(|(stat, most)| (stat, Compare::AtMost, most));
        let total = ceiling.or_else(|| self.after("with total", floor));
        let (distinct, shared) = self.likeness(&mut described);
        require(
            distinct.is_none() && shared.is_none()
                || matches!(count, Quantity::UpTo(_) | Quantity::AtLeast(Value::N(0))),
        )?;
        let by = match self
            .after("of an opponent 's choice", |p| p.pinned(chosen(p.actor(), Filter::Opponent, Quantity::default())))
        {
            Some(opponent) => opponent,
            None => self.actor(),
        };
        let mut random = self.eat("at random");
        self.eat(if self.context.other_actor { "of their choice" } else { "of your choice" });
        self.qualifiers(&mut described);
        random |= self.eat("chosen? at random");
        let number = if described.per_owner { Number::Many } else { number_of(&count) };
        let choice = Choice {
            slots: Vec::new(),
            by,
            from: place(&described)?,
            count,
            per_owner: described.per_owner,
            random,
            total,
            distinct,
            shared,
        };
        Some(self.unfound(Select::Chosen(Box::new(choice)), described.noun, number))
    }

    /// "With different names", "that share a land type", and any qualifiers after that.
    fn likeness(&mut self, described: &mut Description) -> (Option<Aspect>, Option<Type>) {
        let distinct = self.pick(&[
            ("with different names", Aspect::Names),
            ("that each? have different names", Aspect::Names),
            ("with different powers", Aspect::Powers),
            ("with different mana values", Aspect::ManaValues),
        ]);
        let shared =
            self.pick(&[("that share a land type", Type::Land), ("that share a creature type", Type::Creature)]);
        if distinct.is_some() || shared.is_some() {
            self.qualifiers(described);
        }
        (distinct, shared)
    }

    /// "A creature card and/or a land card from among them": up to one of each.
    fn one_of_each(&mut self) -> Option<Thing> {
        let kinds = self.list("and/or", |p| p.after("a|an", Self::description))?;
        let (last, earlier) = kinds.split_last()?;
        require(!earlier.is_empty() && earlier.iter().all(|kind| kind.located().is_none()))?;
        if !self.saw("from among them", 3) {
            let place = last.located()?.conjuncts().iter().take(2).cloned().collect::<Vec<_>>();
            require(self.saw("from your hand", 3))?;
            return Some(self.up_to_one_of_each(kinds.clone(), and(place), Noun::card(Zone::Hand)));
        }
        let (pool, noun) = self.rest_of_pool().filter(|_| last.placed)?;
        Some(self.up_to_one_of_each(kinds, pool, noun))
    }

    /// The actor's choice of up to one object of each kind, among those in a place.
    pub fn up_to_one_of_each(&mut self, kinds: Vec<Description>, place: Filter, noun: Noun) -> Thing {
        let count = Quantity::UpTo(Value::N(kinds.len() as i32));
        let slots: Vec<_> = kinds.into_iter().map(|kind| kind.filter).collect();
        let choice =
            Choice { by: self.actor(), from: and([place, or(slots.clone())]), count, slots, ..Choice::default() };
        self.unfound(Select::Chosen(Box::new(choice)), noun, Number::Many)
    }

    /// "A land card of each basic land type", "up to one card of each card type": each card stands for one type.
    pub fn one_card_of_each_type(&mut self, place: Option<&Filter>) -> Option<Thing> {
        // Only a search may fail to find what is there.
        self.expect(if place.is_some() { "a|an" } else { "up to one" })?;
        let mut kind = self.description().filter(|kind| kind.noun.card && kind.located().is_none())?;
        let types: Vec<_> = self.pick(&[
            ("of each basic land type", Subtypes::BASIC_LANDS.iter().map(Filter::Subtype).collect()),
            (
                "of each card type",
                Type::all().filter(|it| !Types::SUPERTYPES.contains(*it)).map(Filter::Type).collect(),
            ),
        ])?;
        self.qualifiers(&mut kind);
        let from = place.map_or(kind.located(), |place| Some(and([place.clone(), kind.filter.clone()])))?;
        let kinds = types.into_iter().map(|filter| Description { filter, ..Description::default() }).collect();
        Some(self.up_to_one_of_each(kinds, from, kind.noun))
    }

    /// "A land of each basic land type". One object may be chosen for several of its types.
    fn one_of_each_type(&mut self) -> Option<Thing> {
        require(self.saw("choose|chooses", 1))?;
        let kind = self.after("a|an", Self::description)?;
        let types: Vec<_> = self.pick(&[
            ("of each basic land type", Subtypes::BASIC_LANDS.iter().map(Filter::Subtype).collect()),
            ("of each permanent type", Types::PERMANENT.iter().map(Filter::Type).collect()),
        ])?;
        let from = kind.located()?;
        let choices = types.into_iter().map(|it| chosen(self.actor(), and([from.clone(), it]), Quantity::default()));
        Some(self.unfound(Select::Union(choices.collect()), kind.noun, Number::Many))
    }

    /// "The creature with the least power", with the later sentence that has you break a tie.
    fn record_holder(&mut self) -> Option<Thing> {
        let stat = self.after("the creature with the least", Self::stat)?;
        self.next_sentence(|p| {
            require(
                p.after("if two or more creatures are tied for least", Self::stat)? == stat
                    && p.eat(", you choose one of them"),
            )
        })?;
        let is_least = Condition::Compare(
            Value::Stat(stat, Select::Candidate),
            Compare::Equal,
            Value::Least(stat, all(creature())),
        );
        let one = chosen(Select::You, and([creature(), such_that(is_least)]), Quantity::default());
        Some(self.unfound(one, Noun::permanent(Type::Creature.into()), Number::One))
    }

    /// "All other tokens created with this creature", right after it has created some more.
    fn linked_permanents(&mut self) -> Option<Thing> {
        let newest = self.after("all other tokens created with", |p| p.outcome("created"))?;
        require(self.this()?.select == Select::This)?;
        Some(self.unfound(
            all(and([Filter::Is(Select::BroughtWith), !Filter::Is(newest.select)])),
            newest.noun,
            Number::Many,
        ))
    }

    /// "Half the creatures they control", which the actor picks.
    fn half_of(&mut self) -> Option<Thing> {
        let kind = self
            .after("half the", Self::description)
            .filter(|kind| kind.implied.is_some() && !self.context.is_static())?;
        let half = Quantity::Exactly(self.halved(count(kind.located()?))?);
        Some(self.unfound(chosen(self.actor(), kind.located()?, half), kind.noun, Number::Many))
    }

    /// In "put a land card onto the battlefield from your hand", the place comes after the destination.
    fn later_place(&mut self, described: &mut Description) {
        if described.located().is_none()
            && self.sees("onto the battlefield from")
            && self.ahead(3, |p| p.attempt(|p| p.place(described))).is_some()
        {
            self.cursor.read_ahead = Some(self.cursor.at + 3);
        }
    }
}
