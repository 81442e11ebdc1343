//! Permission to play cards that a resolving ability gives, and its terms.

use crate::build::*;
use crate::nouns::{Description, Noun, parity};
use crate::parser::{Context, Parser, WorksIn};
use crate::words::Number;

impl Parser<'_> {
    /// What follows "may" in "you may cast it": now (608.2g), or at any time while a duration lasts.
    pub fn permission_to_play(&mut self) -> Option<Effect> {
        if let Some(cards) = self.after("look at", |p| {
            let cards = p.named_object().filter(|it| it.noun.zone == Some(Zone::Exile))?;
            p.expect("for as long as it|they remains|remain exiled").and(cards.settled())
        }) {
            return Some(Effect::Look(cards));
        }
        if let Some(offer) = self.attempt(Self::offer_within_total) {
            return Some(offer);
        }
        let looks = self.sees("look at and play") && self.eat("look at and");
        let lands = self.eat("play lands and cast") || self.says_rather_than("play", "cast")?;
        let ((offer, cost), mut duration) = self.with_duration(|p| {
            let offer = p.playable(lands)?;
            p.early_duration();
            let cost = p.stated_cost();
            let test = cost.as_ref().and_then(|_| p.after("if", |p| p.aside(Self::test_of_spell)));
            Some((Offer { lands, filter: and([offer.filter].into_iter().chain(test)), ..offer }, cost))
        })?;
        if duration.is_none() && self.eat("for as long as they remain exiled") {
            duration = Some(Duration::While(Condition::Is(offer.cards.clone(), Filter::In(Zone::Exile))));
        }
        // 406.3: whoever has looked at it may go on looking.
        let mut before = Vec::from_iter(looks.then(|| Effect::Look(offer.cards.clone())));
        if duration.is_none() && self.eat("until you exile another card with") {
            require(self.aside(Self::this)?.select == Select::This && self.source.exiles)?;
            before.push(Effect::RememberThings(offer.cards.clone()));
            duration = Some(Duration::While(!Condition::Is(Select::Remembered, !is(offer.cards.clone()))));
        }
        let terms = self.terms();
        let Some(duration) = duration else {
            require(!looks)?;
            let offer = Offer { terms, free: cost == Some(Cost::new()), cost: cost.unwrap_or_default(), ..offer };
            let (var, effect) = self.record("cast", Noun::card(Zone::Stack), Effect::Play(Box::new(offer)))?;
            self.cursor.clause += 1;
            // Where nothing was played, "it" is still the card that was on offer.
            if !self.sees(". if you|they don't ,|cast") && !self.sees(". if it 's a land") {
                self.mention(Select::Var(var), Noun { card: true, ..Noun::card(Zone::Stack) }, Number::Either);
            }
            return Some(effect);
        };
        let once_each_turn = offer.most == Some(1) && !offer.per_owner && duration == Duration::EndOfTurn;
        require(offer.most.is_none() || !offer.per_owner)?;
        let (most, rider) = (offer.most.filter(|_| !once_each_turn), self.rider_of_permission(&offer.cards));
        // That would be about a spell that is cast later.
        require(rider.is_some() || !self.sees(". if you do ,"))?;
        // After a leading duration, an "if" is asked whenever the card is to be played.
        let proviso = self.found.duration.and_then(|_| self.after("if", |p| p.testing(|p| p.aside(Self::condition))));
        let who = and([is(self.actor())].into_iter().chain(proviso.map(such_that)));
        let what = and([is(offer.cards), offer.filter]);
        let permission = Permission { who, what, lands, cost, once_each_turn, most, terms, rider };
        let start =
            |p: &mut Self, permission| p.start_effects(vec![Continuous::Rule(Rule::MayPlay(permission))], &duration);
        let Some(surcharge) = self.after(". a spell cast by an opponent this way", Self::surcharge) else {
            return Some(sequence(before.into_iter().chain([start(self, permission)])));
        };
        require(before.is_empty())?;
        let dearer = Permission { terms: Terms { surcharge, ..permission.terms.clone() }, ..permission.clone() };
        Some(branch(Condition::Is(self.actor(), Filter::Opponent), start(self, dearer), start(self, permission)))
    }

    /// The clauses and sentences that go on to say how the spells are cast.
    pub fn terms(&mut self) -> Terms {
        let player = if self.context.other_actor { "you|they" } else { "you" };
        let flash = self.eat_any(&[
            ". if you cast a spell this way , you may cast it as though it had flash",
            "and you may cast them as though they had flash",
        ]);
        let mana = self.first_after(&[",? and", ". if you cast a spell this way ,", "."], |p| {
            let mana = p.pick(&[
                ("mana of any type can be spent to cast", Spendable::AsAnyType),
                ("you may spend mana as though it were mana of any type to cast", Spendable::AsAnyType),
                (
                    &format!("{player} may spend mana as though it were mana of any color to cast"),
                    Spendable::AsAnyColor,
                ),
            ]);
            mana.filter(|_| p.eat_any(&["it|them", "that|those spell|spells", "a? spell|spells this way"]))
        });
        let surcharge = self.after(". a|each spell cast this way", Self::surcharge).unwrap_or(0);
        let discount = self.first_after(&[". that copy costs", ". spells you cast this way cost"], |p| {
            p.mana_cost().filter(|mana| mana.x == 0 && p.eat("less to cast")).map(|mana| (mana, ONE))
        });
        let spells = [". if that spell", ". if a spell cast this way", ". if you cast this card this way and it"];
        let exile_after =
            self.first_after(&spells, |p| p.expect("would be put into a|your|their graveyard , exile it instead"));
        let later = "if you cast it this way and it would be put into your graveyard , exile it instead";
        let exile_after = exile_after.or_else(|| self.next_sentence(|p| p.expect(later)));
        Terms { mana: mana.unwrap_or_default(), exile_after: exile_after.is_some(), surcharge, discount, flash }
    }

    /// 601.3e: what is asked, after "if", of the spell that a card would be.
    fn test_of_spell(&mut self) -> Option<Filter> {
        if self.eat("it 's a|an") {
            // "Lesser" is than what was named before the card.
            let card = self.mentions().next().and_then(|(_, card)| card.select.clone()).map(is)?;
            let spell =
                self.apart_from(&[card], |p| p.within(Context { playing: true, ..p.context }, Self::description))?;
            return (spell.implied == Some(Zone::Stack)).then_some(spell.filter);
        }
        if self.eat("the two spells have the same mana value") {
            let first = self.refer(|m| m.noun.spell && m.select == Some(Select::Subject))?.select;
            let [own, other] = [Select::Candidate, first].map(|spell| Value::Stat(Stat::ManaValue, spell));
            return Some(such_that(Condition::Compare(own, Compare::Equal, other)));
        }
        require(self.eat_any(&["its mana value is", "that|the spell 's mana value is"]))?;
        if let Some(compare) = self.pick(&[("odd", Compare::Greater), ("even", Compare::Equal)]) {
            return Some(parity(compare));
        }
        let (compare, bound) = self.testing(Self::comparison)?;
        Some(such_that(Condition::Compare(Value::Stat(Stat::ManaValue, Select::Candidate), compare, bound)))
    }

    fn surcharge(&mut self) -> Option<u8> {
        let mana = self.after("costs", Self::mana_cost).filter(|_| self.eat("more to cast"))?;
        require(mana == ManaCost::generic(mana.generic))?;
        mana.generic.try_into().ok()
    }

    /// The cards, the test of the face that is played, and how many at most.
    fn playable(&mut self, lands: bool) -> Option<Offer> {
        if self.sees("any number of the copies") {
            self.advance(3);
        }
        if let Some(named) = self.attempt(Self::named_object) {
            if named.select == Select::This && self.sees("for as long as it remains exiled") && self.has_moved_this() {
                return Some(Offer { cards: Select::This, ..Offer::default() });
            }
            if named.select == Select::This {
                require(self.eat("from your graveyard") && !self.context.is_static())?;
                if !self.has_moved_this() {
                    self.found.works_in = WorksIn::Only(Zone::Graveyard);
                }
                let adventure = self.eat("as an adventure").then(|| Filter::Subtype(Subtype::known("Adventure")));
                let cards = found_in(Select::This, Some(Zone::Graveyard));
                return Some(Offer { cards, filter: adventure.unwrap_or_default(), ..Offer::default() });
            }
            let origin = self.after("from", |p| p.aside(Self::zone).filter(|(zone, _)| named.noun.zone == Some(*zone)));
            // 601.3e: "if it's an instant spell" is asked of the spell that it would be.
            let spell = self.after("if it 's a|an", |p| p.description().filter(|it| it.implied == Some(Zone::Stack)));
            let filter = spell.map_or(Filter::Any, |spell| spell.filter);
            return Some(Offer {
                cards: found_in(named.select, origin.map(|(zone, _)| zone)),
                filter,
                ..Offer::default()
            });
        }
        if let Some(cards) = self.after("one of", Self::named_object) {
            return Some(Offer { cards: cards.settled()?, most: Some(1), ..Offer::default() });
        }
        let most = match self.attempt(Self::quantity) {
            Some(Quantity::Exactly(Value::N(1))) => Some(1),
            Some(Quantity::UpTo(Value::N(most))) => Some(most.try_into().ok()?),
            None | Some(Quantity::AtLeast(Value::N(0))) => None,
            _ => return None,
        };
        if let Some(cards) = most.and_then(|_| self.after("of", Self::named_object)) {
            return Some(Offer { cards: cards.settled()?, most, ..Offer::default() });
        }
        let kind = self.within(Context { playing: true, ..self.context }, Self::description);
        let kind = kind.filter(|kind| most.is_some() || kind.number != Number::One)?;
        if kind.placed && kind.implied.is_none() {
            return Some(Offer { cards: all(kind.filter), most, per_owner: kind.per_owner, ..Offer::default() });
        }
        require(kind.implied == Some(Zone::Stack) || lands)?;
        let mut place = Description { filter: Filter::Card, ..Default::default() };
        self.qualifiers(&mut place);
        if !place.placed {
            let cards =
                self.after("from among", Self::named_object).filter(|it| it.noun.card && it.number == Number::Many)?;
            (place.filter, place.placed) = (is(cards.settled()?), true);
        }
        let mut test = Description { implied: kind.implied, ..Default::default() };
        self.qualifiers(&mut test);
        let (cards, filter) = (all(place.located()?), and([kind.filter, test.filter]));
        Some(Offer { cards, filter, most, per_owner: place.per_owner, ..Offer::default() })
    }

    /// "Cast any number of ...", which is as optional as if it said "may".
    pub(super) fn cast_any_number(&mut self) -> Option<Effect> {
        require(self.sees("any number of"))?;
        self.cursor.at -= 1;
        self.permission_to_play()
    }

    /// "It without paying its mana cost if able", after "cast".
    pub(super) fn cast_if_able(&mut self) -> Option<Effect> {
        let cards = self.named_object().filter(|it| it.noun.card && it.select != Select::This)?.settled()?;
        let early = self.eat("if able");
        require(self.eat("without paying its|their mana cost|costs") && (early || self.eat("if able")))?;
        Some(Effect::Play(Box::new(Offer { cards, free: true, required: true, ..Offer::default() })))
    }

    /// "During any turn you attacked with a Rogue, you may play that card".
    pub fn in_turns_of_attack(&mut self) -> Option<Effect> {
        let attackers = self.after("during any turn you attacked with", |p| p.aside(Self::participant))?;
        let attack = Pattern { player: Filter::You, ..event(On::Attacks, attackers.located()) };
        let attacked = at_least(Value::Count(Select::Earlier(Box::new(attack))), attackers.at_least.unwrap_or(1));
        let lands = self.after(", you may", |p| p.says_rather_than("play", "cast"))?;
        let cards = self.named_object().filter(|it| it.noun.zone == Some(Zone::Exile))?.settled()?;
        let (who, what) = (and([Filter::You, such_that(attacked)]), is(cards.clone()));
        let permission = Permission { who, what, lands, terms: self.terms(), ..Permission::default() };
        let in_exile = Duration::While(Condition::Is(cards, Filter::In(Zone::Exile)));
        Some(self.start_effects(vec![Continuous::Rule(Rule::MayPlay(permission))], &in_exile))
    }

    /// "Any number of spells with total mana value 10 or less from among them": one at a time, while that lasts.
    fn offer_within_total(&mut self) -> Option<Effect> {
        self.expect("cast any number of spells")?;
        let limit = |p: &mut Self| p.total_limit(&mut Default::default()).filter(|(stat, _)| *stat == Stat::ManaValue);
        let mut place = Description { filter: Filter::Card, ..Default::default() };
        let length = self.distance_to("from among")?;
        let early = if length > 0 { Some(self.nested(length, limit)?) } else { None };
        self.place(&mut place)?;
        let (_, total) = early.or_else(|| limit(self)).filter(|_| self.eat("without paying their mana costs"))?;
        let ((left, _), (spell, cast)) = (self.variable()?, self.variable()?);
        let fits =
            Condition::Compare(Value::Stat(Stat::ManaValue, Select::Candidate), Compare::AtMost, Value::Var(left));
        let offer = Offer {
            cards: all(place.located()?),
            filter: such_that(fits),
            most: Some(1),
            free: true,
            ..Offer::default()
        };
        let less = sum(vec![Value::Var(left), negative(Value::Stat(Stat::ManaValue, cast))]);
        let round = sequence([bind(spell, Effect::Play(Box::new(offer))), bind(left, Effect::Compute(less))]);
        // Only the last of the spells could be referred to.
        (self.rest().len() < 2).then(|| {
            sequence([bind(left, Effect::Compute(total)), Effect::RepeatWhile(Box::new(round), Condition::Did(spell))])
        })
    }
}
