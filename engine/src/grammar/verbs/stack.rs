//! Verbs about spells: counter, copy, cast.

use crate::grammar::build::*;
use crate::grammar::nouns::{Noun, Thing};
use crate::grammar::parser::Parser;
use crate::grammar::words::Number;

impl Parser<'_> {
    /// Spells or abilities on the stack.
    fn spells(&mut self) -> Option<Thing> {
        if self.eat("it") {
            return self.it(|m| m.noun.spell);
        }
        self.thing().filter(|thing| thing.select == Select::This || thing.noun.zone == Some(Zone::Stack))
    }

    pub(super) fn counter(&mut self) -> Option<Effect> {
        let spells = self.spells()?;
        // The sentence that sends the spell elsewhere comes after any "unless", so it is read ahead and skipped later.
        let start = self.scope.at;
        let end = self.rest().iter().position(|token| token.word == ".").unwrap_or(0);
        self.scope.at += end;
        let destination = self.after(".", Self::countered_destination);
        self.scope.read_ahead = destination.is_some().then_some(start + end + 1);
        self.scope.at = start;
        self.act("countered", &spells, None, |select| Effect::Counter(select, destination.map(Box::new)))
    }

    pub fn countered_destination(&mut self) -> Option<Destination> {
        self.expect("if that spell is countered this way ,")?;
        let destination =
            if self.eat("exile it") { Zone::Exile.into() } else { self.after("put it", Self::destination)? };
        self.expect("instead of putting? it? into")?;
        require(self.owners_zone()? == Zone::Graveyard && destination.zone != Zone::Battlefield).map(|()| destination)
    }

    pub(super) fn copy(&mut self) -> Option<Effect> {
        if let Some(cards) = self.attempt(|p| {
            p.thing().filter(|thing| thing.noun.card && !thing.noun.spell && thing.noun.zone != Some(Zone::Battlefield))
        }) {
            let noun = Noun { token: true, ..cards.noun };
            let (var, effect) = self.record("copied", noun, Effect::CopyCard(cards.select))?;
            self.scope.clause += 1;
            self.mention(Select::Var(var), noun, cards.number);
            return Some(effect);
        }
        let spells = self.spells()?;
        let copies =
            self.first(&[|p| p.eat("twice").then_some(Value::N(2)), |p| p.number().filter(|_| p.eat("times"))]);
        let copies = self.for_each(copies.unwrap_or(ONE));
        let exceptions = self.after(",? except", Self::copy_exceptions).unwrap_or_default();
        let retarget = self.eat_any(&[
            ". you may choose new targets for the|that copy|copies",
            "and may choose a new target for the|that copy",
            "and may choose new targets for the|that copy",
            ". you may choose a new target for the copy",
        ]);
        let var = self.new_var()?;
        let mut effect = bind(var, Effect::CopySpell(spells.settled()?, exceptions));
        if retarget {
            effect = sequence([effect, may(self.actor(), Effect::Retarget(Select::Var(self.read(var))))]);
        }
        self.scope.clause += 1;
        let single = copies == ONE;
        self.mention(
            single.then_some(Select::Var(var)),
            Noun { token: true, ..Noun::card(Zone::Stack) },
            Number::Either,
        );
        Some(if single { effect } else { Effect::Repeat(copies, Box::new(effect)) })
    }

    pub(super) fn choose_new_targets(&mut self) -> Option<Effect> {
        self.expect("new targets for")?;
        Some(Effect::Retarget(self.spells()?.select))
    }

    /// What follows "may" in "you may cast it": now (608.2g), or at any time while a duration lasts.
    pub fn leave_to_play(&mut self) -> Option<Effect> {
        let lands = self.pick(&[("play", true), ("cast", false)])?;
        let ((cards, filter, most, free), duration) = self.with_duration(|p| {
            let (cards, filter, most) = p.playable(lands)?;
            p.early_duration();
            let free = p.eat("without paying its|their mana cost|costs");
            Some((cards, filter, most, free))
        })?;
        let Some(duration) = duration else {
            let offer = Offer { terms: Terms::default(), cards, filter, most, lands, free, keyword: None };
            let (var, effect) = self.record("cast", Noun::card(Zone::Stack), Effect::Play(Box::new(offer)))?;
            self.scope.clause += 1;
            self.mention(Select::Var(var), Noun { card: true, ..Noun::card(Zone::Stack) }, Number::Either);
            return Some(effect);
        };
        require(most.is_none())?;
        let permission = Permission {
            terms: Terms::default(),
            who: is(self.actor()),
            what: and([is(cards), filter]),
            lands,
            cost: free.then(Cost::new),
            once_each_turn: false,
        };
        Some(self.start_effects(vec![Continuous::Rule(Rule::MayPlay(permission))], &duration))
    }

    /// The cards, the test of the face that is played, and how many at most.
    fn playable(&mut self, lands: bool) -> Option<(Select, Filter, Option<u8>)> {
        if let Some(named) = self.attempt(Self::named_object) {
            require(named.select != Select::This)?;
            self.attempt(|p| {
                p.expect("from").and_then(|()| p.aside(Self::zone)).filter(|(zone, _)| named.noun.zone == Some(*zone))
            });
            return Some((named.select, Filter::Any, None));
        }
        let most = match self.attempt(Self::quantity) {
            Some(Quantity::Exactly(Value::N(1))) => Some(1),
            Some(Quantity::UpTo(Value::N(most))) => Some(most.try_into().ok()?),
            None | Some(Quantity::AtLeast(Value::N(0))) => None,
            _ => return None,
        };
        self.scope.playing = true;
        let kind = self.description();
        self.scope.playing = false;
        let kind = kind.filter(|kind| most.is_some() || kind.number != Number::One)?;
        if kind.placed && kind.implied.is_none() {
            return Some((all(kind.filter), Filter::Any, most));
        }
        require(kind.implied == Some(Zone::Stack) || lands)?;
        let mut place = crate::grammar::nouns::Description { filter: Filter::Card, ..Default::default() };
        self.qualifiers(&mut place);
        let mut test = crate::grammar::nouns::Description { implied: kind.implied, ..Default::default() };
        self.qualifiers(&mut test);
        Some((all(place.located()?), and([kind.filter, test.filter]), most))
    }
}
