//! Verbs about libraries and hands: draw, mill, look, reveal, search, shuffle.

use crate::anaphora::{Note, Outcome};
use crate::build::*;
use crate::nouns::{Description, Noun, Thing};
use crate::parser::{Parser, WorksIn};
use crate::words::Number;

impl Parser<'_> {
    /// Records an instruction that takes a number of cards to a zone.
    fn cards_taken(&mut self, how: &'static str, zone: Zone, cards: &Value, effect: Effect) -> Option<(Var, Effect)> {
        let (var, effect) = self.record(how, Noun::card(zone), effect)?;
        self.offer_amount(var, matches!(cards, Value::N(_)));
        Some((var, effect))
    }

    pub(super) fn draw(&mut self) -> Option<Effect> {
        let at_most = self.eat("up to");
        let as_many = self.after("as many cards as you|they discarded this way", |p| p.outcome_amount("discarded"));
        let mut cards = as_many.or_else(|| self.amount_of("card|cards"))?;
        if at_most {
            cards = self.up_to(cards)?;
        }
        cards = self.plus_or_minus(cards);
        let (var, effect) = self.cards_taken("drawn", Zone::Hand, &cards, Effect::Draw(self.actor(), cards.clone()))?;
        if let Value::Count(counted) = &cards
            && self.sees(". those creatures")
        {
            self.mention(counted.clone(), Noun::permanent(Type::Creature.into()), Number::Many);
        }
        if self.sees("and reveal|reveals it") {
            self.mention(Select::Var(var), Noun::card(Zone::Hand), Number::One);
        } else if self.sentence_has("of them") || self.sees("and reveal|reveals them") {
            self.mention(Select::Var(var), Noun::card(Zone::Hand), Number::Many);
        }
        Some(effect)
    }

    pub(super) fn mill(&mut self) -> Option<Effect> {
        let cards =
            match self.after("half your|their library", |p| p.halved(count(cards_in(Zone::Library, is(p.actor()))))) {
                Some(half) => half,
                None => self.amount_of("card|cards")?,
            };
        let (var, effect) =
            self.cards_taken("milled", Zone::Graveyard, &cards, Effect::Mill(self.actor(), cards.clone()))?;
        let noun = Noun::card(Zone::Graveyard);
        self.notes.push(Note::Pool(var, noun));
        self.mention_obliquely(Select::Var(var), noun, if cards == ONE { Number::One } else { Number::Many });
        Some(effect)
    }

    /// Lets "from it" mean a player's hand.
    fn show_hand(&mut self, player: Select) -> Select {
        self.notes.push(Note::Outcome(Outcome { how: "shown", select: player.clone(), noun: Noun::player() }));
        all(cards_in(Zone::Hand, is(player)))
    }

    pub(super) fn look(&mut self) -> Option<Effect> {
        self.expect("at")?;
        if self.eat("an opponent 's hand") {
            let opponent = self.pinned(chosen(self.actor(), Filter::Opponent, Quantity::default()))?;
            return Some(Effect::Look(self.show_hand(opponent)));
        }
        if let Some(player) = self.attempt(|p| p.possessive().filter(|player| player.is_single() && p.eat("hand"))) {
            return Some(Effect::Look(self.show_hand(player.select)));
        }
        let cards = self.thing().filter(|thing| !thing.noun.player)?;
        self.act("looked", &cards, None, Effect::Look)
    }

    pub(super) fn reveal_hand(&mut self) -> Option<Effect> {
        let player = self.possessive().filter(|_| self.eat("hand"))?;
        let hand = self.show_hand(player.select);
        if self.line_has("revealed this way") {
            return self.record("revealed", Noun::card(Zone::Hand), Effect::Reveal(hand)).map(|(_, effect)| effect);
        }
        Some(Effect::Reveal(hand))
    }

    pub(super) fn reveal(&mut self) -> Option<Effect> {
        if let Some(number) = self.after("a number of cards from their hand equal to", Self::value) {
            let choice = chosen(self.actor(), cards_in(Zone::Hand, is(self.actor())), Quantity::Exactly(number));
            let cards = self.unfound(choice, Noun::card(Zone::Hand), Number::Many);
            return self.act("revealed", &cards, None, Effect::Reveal);
        }
        let cards = self.thing().filter(|thing| !thing.noun.player)?;
        if cards.select == Select::This && self.eat("from your hand") {
            self.found.works_in = WorksIn::Only(Zone::Hand);
        }
        self.act("revealed", &cards, None, Effect::Reveal)
    }

    pub(super) fn reveal_until_found(&mut self) -> Option<Effect> {
        self.until_found("revealed", Zone::Library, Effect::Reveal)
    }

    pub(super) fn exile_until_found(&mut self) -> Option<Effect> {
        self.until_found("exiled", Zone::Exile, |cards| move_to(cards, Zone::Exile))
    }

    /// "Cards from the top of your library until you reveal a land card".
    fn until_found(&mut self, how: &'static str, zone: Zone, make: fn(Select) -> Effect) -> Option<Effect> {
        self.expect("cards from the top of your|their|that library until")?;
        let active = self.eat(if zone == Zone::Exile { "you|they exile" } else { "you|they reveal" });
        let (wanted, kind) = self.first(&[
            |p| {
                let kind = p.after("a number of", Self::description)?;
                Some((p.after("equal to", Self::value)?, kind))
            },
            |p| {
                let kinds = p.list("or", |p| p.after("a|an", Self::description)).filter(|all| all.len() > 1)?;
                require(kinds.iter().all(|kind| kind.located().is_none()))?;
                let noun = kinds.iter().map(|kind| kind.noun).reduce(Noun::or)?;
                Some((
                    ONE,
                    Description { filter: or(kinds.into_iter().map(|kind| kind.filter)), noun, ..Default::default() },
                ))
            },
            |p| p.number().zip(p.description()).map(|(number, kind)| (p.for_each(number), kind)),
        ])?;
        require(kind.located().is_none() && (active || self.eat(&format!("is|are {how}"))))?;
        let (run, found) = (self.new_var()?, self.new_var()?);
        let cards = Select::Var(self.read(run));
        let noun = Noun::card(zone);
        self.notes.extend([Note::Outcome(Outcome { how, select: cards.clone(), noun }), Note::Pool(run, noun)]);
        self.mention_obliquely(cards.clone(), noun, Number::Many);
        self.cursor.clause += 1;
        // Where nothing is said of the rest, "those cards" are all of them.
        let means_all = self.sees(", then put|puts those cards") && !self.line_has("the rest");
        self.mention(
            Select::Var(found),
            kind.noun.moved_to(zone),
            if wanted == ONE || means_all { Number::One } else { Number::Many },
        );
        Some(sequence([
            bind(run, Effect::TopUntil(self.actor(), kind.filter.clone(), wanted)),
            bind(found, Effect::Pick(all(and([Filter::Is(cards.clone()), kind.filter])))),
            make(cards),
        ]))
    }

    pub(super) fn search(&mut self) -> Option<Effect> {
        let optional = self.saw("may", 2);
        let owner = self.possessive().filter(Thing::is_single)?.select;
        let zones = self.list("and|and/or", Self::zone_word)?;
        let chooses_zones = zones.len() > 1 && self.saw("and/or", 2);
        require(zones.contains(&Zone::Library) && self.eat("for"))?;
        let place = and([or(zones.iter().map(|zone| Filter::In(*zone))), owned_by(is(owner.clone()))]);
        if let Some(kind) =
            self.after("all", Self::description).filter(|kind| kind.located().is_none() && !chooses_zones)
        {
            return self.search_for_all(owner, &zones, kind);
        }
        let thing = self
            .attempt(|p| p.one_of_each_in(&place))
            .or_else(|| self.attempt(|p| p.one_card_of_each_type(Some(&place))))
            .or_else(|| {
                self.choice_among(|kind| kind.located().is_none().then(|| and([place.clone(), kind.filter.clone()])))
            })?;
        self.notes.truncate(thing.note?);
        let Select::Chosen(choice) = thing.select else { return None };
        let seeking = if choice.from == and([place, Filter::Card]) { Seeking::Quantity } else { Seeking::Quality };
        let (steps, search) = match chooses_zones {
            true => self.search_of_chosen_zones(&owner, *choice, seeking, optional)?,
            false => (Effect::Nothing, Effect::Search(owner.clone(), choice, seeking)),
        };
        let noun = thing.noun.moved_to(Zone::Library);
        self.notes.push(Note::Outcome(Outcome { how: "searched", select: owner, noun: Noun::player() }));
        let (var, effect) = self.record("found", noun, search)?;
        self.notes.push(Note::Pool(var, noun));
        self.cursor.clause += 1;
        self.mention(Select::Var(var), noun, thing.number);
        Some(sequence([steps, effect]))
    }

    /// 701.23b: those in a graveyard have to be found, and those that are hidden need not be.
    fn search_for_all(&mut self, owner: Select, zones: &[Zone], kind: Description) -> Option<Effect> {
        let (hidden, public): (Vec<Zone>, Vec<Zone>) = zones.iter().partition(|zone| zone.is_hidden());
        let among = |zones: Vec<Zone>| {
            and([or(zones.into_iter().map(Filter::In)), owned_by(is(owner.clone())), kind.filter.clone()])
        };
        let choice = Choice {
            by: self.actor(),
            from: among(hidden),
            count: Quantity::AtLeast(Value::N(0)),
            ..Choice::default()
        };
        let ((var, picked), noun) = (self.variable()?, kind.noun.moved_to(Zone::Library));
        let search = bind(var, Effect::Search(owner.clone(), Box::new(choice), Seeking::Quality));
        let in_sight = (!public.is_empty()).then(|| all(among(public)));
        self.notes.push(Note::Outcome(Outcome { how: "searched", select: owner, noun: Noun::player() }));
        let (var, found) =
            self.record("found", noun, Effect::Pick(union([picked].into_iter().chain(in_sight).collect())))?;
        self.cursor.clause += 1;
        self.mention(Select::Var(var), noun, Number::Many);
        Some(sequence([search, found]))
    }

    /// "A Forest card and a Plains card", as one search.
    fn one_of_each_in(&mut self, place: &Filter) -> Option<Thing> {
        let kinds =
            self.list("and|and/or", |p| p.after("a|an", Self::description).filter(|kind| kind.located().is_none()))?;
        require(kinds.len() > 1 && (self.sees(",|.") || self.sees("and put")))?;
        let noun = kinds.iter().map(|kind| kind.noun).reduce(Noun::or)?;
        Some(self.up_to_one_of_each(kinds, place.clone(), noun))
    }

    /// "Your library and/or graveyard": the searcher may leave the library out. Gives the search, and its result.
    fn search_of_chosen_zones(
        &mut self,
        owner: &Select,
        choice: Choice,
        seeking: Seeking,
        optional: bool,
    ) -> Option<(Effect, Effect)> {
        let ((found, cards), (library, searched)) = (self.variable()?, self.variable()?);
        let outside = and([choice.from.clone(), !Filter::In(Zone::Library)]);
        let search =
            |from| bind(found, Effect::Search(owner.clone(), Box::new(Choice { from, ..choice.clone() }), seeking));
        let mut everywhere = may(self.actor(), search(choice.from.clone()));
        if optional {
            // With nothing to find elsewhere, whoever chose to search meant the library.
            let unasked = sequence([search(choice.from.clone()), Effect::Pick(self.actor())]);
            everywhere = branch(Condition::Exists(outside.clone()), everywhere, unasked);
        }
        let Filter::And(mut parts) = choice.from.clone() else { return None };
        let Filter::Or(zones) = parts.first_mut()? else { return None };
        zones.retain(|zone| *zone != Filter::In(Zone::Library));
        let steps = sequence([bind(library, everywhere), when(!Condition::Did(library), search(and(parts)))]);
        self.notes.push(Note::Outcome(Outcome { how: "searched the library", select: searched, noun: Noun::player() }));
        Some((steps, Effect::Pick(cards)))
    }

    pub(super) fn shuffle(&mut self) -> Option<Effect> {
        if let Some(thing) = self.attempt(|p| p.things().filter(|thing| !thing.noun.player && p.sees("into|from"))) {
            if thing.select == Select::This && self.eat("from your graveyard") {
                self.found.works_in = WorksIn::Only(Zone::Graveyard);
            }
            let theirs = self.sees("into your|their library");
            require(self.eat("into") && self.owners_zone()? == Zone::Library)?;
            // 701.24: the library is shuffled even if no card goes there.
            let is_optional = |group: u8| {
                self.targets.get(usize::from(group)).is_some_and(|it| matches!(it.count, Quantity::UpTo(_)))
            };
            let may_be_none = matches!(thing.select, Select::Target(group) if is_optional(group));
            if theirs && (may_be_none || !thing.is_single()) {
                let destination = Destination { random_order: true, ..in_library(Position::Top) };
                let moved = self.send("shuffled", &thing, destination)?;
                return Some(sequence([moved, Effect::Shuffle(self.actor())]));
            }
            return self.send("shuffled", &thing, in_library(Position::Shuffled));
        }
        self.notes.push(Note::Shuffle);
        self.eat(if self.context.other_actor { "your|their|that library" } else { "your|their library" });
        Some(Effect::Shuffle(self.actor()))
    }

    /// "If you search your library this way".
    pub fn searched_condition(&mut self) -> Option<Condition> {
        self.expect("you|they search|searched your|their library this way")?;
        if let Some(Value::Var(library)) = self.outcome_amount("searched the library") {
            return Some(Condition::Did(library));
        }
        self.outcome("searched")?;
        let option =
            self.notes.iter().rev().find_map(|note| if let Note::Option(var) = note { Some(*var) } else { None });
        Some(option.map_or(Condition::Always, |var| Condition::Did(self.read(var))))
    }
}
