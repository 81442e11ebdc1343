//! Permission to play cards that a resolving ability gives, and its terms.

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::{Context, Parser};
use crate::words::Number;

impl Parser<'_> {
    /// What follows "may" in "you may cast it": now (608.2g), or at any time while a duration lasts.
    pub fn permission_to_play(&mut self) -> Option<Effect> {
        let lands = self.eat("play lands and cast") || self.says_rather_than("play", "cast")?;
        let ((offer, cost), mut duration) = self.with_duration(|p| {
            let offer = p.playable(lands)?;
            p.early_duration();
            Some((Offer { lands, ..offer }, p.stated_cost()))
        })?;
        if duration.is_none() && self.eat("for as long as they remain exiled") {
            duration = Some(Duration::While(Condition::Is(offer.cards.clone(), Filter::In(Zone::Exile))));
        }
        let terms = self.terms();
        let Some(duration) = duration else {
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
        require(offer.most.is_none() || once_each_turn)?;
        // That would be about a spell that is cast later.
        require(!self.sees(". if you do ,"))?;
        // After a leading duration, an "if" is asked whenever the card is to be played.
        let proviso = self.found.duration.and_then(|_| self.after("if", |p| p.testing(|p| p.aside(Self::condition))));
        let who = and([is(self.actor())].into_iter().chain(proviso.map(such_that)));
        let what = and([is(offer.cards), offer.filter]);
        let permission = Permission { who, what, lands, cost, once_each_turn, terms };
        let start =
            |p: &mut Self, permission| p.start_effects(vec![Continuous::Rule(Rule::MayPlay(permission))], &duration);
        let Some(surcharge) = self.after(". a spell cast by an opponent this way", Self::surcharge) else {
            return Some(start(self, permission));
        };
        let dearer = Permission { terms: Terms { surcharge, ..permission.terms.clone() }, ..permission.clone() };
        Some(branch(Condition::Is(self.actor(), Filter::Opponent), start(self, dearer), start(self, permission)))
    }

    /// The clauses and sentences that go on to say how the spells are cast.
    pub fn terms(&mut self) -> Terms {
        let mana = self.first_after(&[",? and", ". if you cast a spell this way ,", "."], |p| {
            let mana = p.pick(&[
                ("mana of any type can be spent to cast", Spendable::AsAnyType),
                ("you may spend mana as though it were mana of any type to cast", Spendable::AsAnyType),
                ("you may spend mana as though it were mana of any color to cast", Spendable::AsAnyColor),
            ]);
            mana.filter(|_| p.eat_any(&["it|them", "that|those spell|spells", "a? spell|spells this way"]))
        });
        let surcharge = self.after(". a|each spell cast this way", Self::surcharge).unwrap_or(0);
        let exile_after = self.first_after(&[". if that spell", ". if a spell cast this way"], |p| {
            p.expect("would be put into a|your graveyard , exile it instead")
        });
        Terms { mana: mana.unwrap_or_default(), exile_after: exile_after.is_some(), surcharge }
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
            if named.select == Select::This {
                require(self.eat("from your graveyard") && !self.context.is_static())?;
                if !self.has_moved_this() {
                    self.found.works_in = crate::parser::WorksIn::Only(Zone::Graveyard);
                }
                return Some(Offer { cards: found_in(Select::This, Some(Zone::Graveyard)), ..Offer::default() });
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
        let kind = self.within(Context { playing: true, ..self.context }, Self::description);
        let kind = kind.filter(|kind| most.is_some() || kind.number != Number::One)?;
        if kind.placed && kind.implied.is_none() {
            return Some(Offer { cards: all(kind.filter), most, per_owner: kind.per_owner, ..Offer::default() });
        }
        require(kind.implied == Some(Zone::Stack) || lands)?;
        let mut place = crate::nouns::Description { filter: Filter::Card, ..Default::default() };
        self.qualifiers(&mut place);
        let mut test = crate::nouns::Description { implied: kind.implied, ..Default::default() };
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
}
