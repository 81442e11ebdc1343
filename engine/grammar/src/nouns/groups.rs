//! Parts of a group or of a zone: "one of them", "the top three cards of your library".

use super::things::number_of;
use super::{Description, Noun, Thing};
use crate::anaphora::{Mention, Note, Outcome};
use crate::build::*;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    /// The one card of the pool that the text has offered to cast. Even uncast, it is not among "the rest".
    fn offered_card(&self) -> Option<Var> {
        let since = &self.notes[self.notes.iter().rposition(|note| matches!(note, Note::Pool(..)))?..];
        let offer = since.iter().position(|note| matches!(note, Note::Outcome(Outcome { how: "cast", .. })))?;
        since[..offer].iter().find_map(|note| match note {
            Note::Mention(Mention { select: Some(Select::Var(var)), number: Number::One, .. }) => Some(*var),
            _ => None,
        })
    }

    /// "One of them", "the rest".
    pub(super) fn part_of_group(&mut self) -> Option<Thing> {
        if self.eat_any(&[
            "the rest of the cards revealed this way",
            "the rest of those cards",
            "the rest of the revealed|exiled? cards",
            "the rest",
            "the other one",
            "the other cards?",
            "all other cards revealed|exiled this way",
        ]) {
            let (filter, noun) = self.rest_of_pool()?;
            let filter = match self.offered_card() {
                Some(offered) => and([filter, !Filter::Is(Select::Var(self.read(offered)))]),
                None => filter,
            };
            return Some(self.unfound(all(filter), noun, Number::Many));
        }
        if self.eat_any(&[
            "all|the revealed|exiled cards not cast this way",
            "the exiled cards that weren't cast this way",
            "all cards exiled this way that weren't cast",
        ]) {
            let (pool, noun) =
                self.recall(|note| if let Note::Pool(var, noun) = note { Some((*var, *noun)) } else { None })?;
            require(self.sentence_had("exiled") == (noun.zone == Some(Zone::Exile)))?;
            self.outcome("cast")?;
            let pool = Select::Var(self.read(pool));
            return Some(self.unfound(found_in(pool, Some(noun.zone?)), noun, Number::Many));
        }
        if self.eat("half the cards in your|their hand") {
            let hand = cards_in(Zone::Hand, is(self.actor()));
            let half = Quantity::Exactly(self.halved(count(hand.clone()))?);
            return Some(self.unfound(chosen(self.actor(), hand, half), Noun::card(Zone::Hand), Number::Many));
        }
        if self.sees("all of them with") {
            self.advance(3);
            let ((pool, noun), mut kind) = (self.rest_of_pool()?, Description::default());
            self.qualifiers(&mut kind);
            return Some(self.unfound(all(and([pool, kind.filter])), noun, Number::Many));
        }
        let either = (self.saw("on", 1) && self.eat("either")).then(Quantity::default);
        let count = either.or_else(|| self.quantity().filter(|_| !matches!(self.previous_word(), "a" | "an")))?;
        let partitive = self.previous_word() == "of" || self.eat("of");
        let (from, noun) = if !partitive {
            require(self.sees("into|onto|on|back|face") || self.at_sentence_end() && self.saw("chooses", 2))?;
            self.rest_of_pool()?
        } else if let Some(pool) = self.attempt(|p| {
            p.rest_of_pool().filter(|(_, noun)| {
                p.eat_any(&["them", "those cards", "the revealed|exiled|milled cards"]) && p.names_pool(*noun)
            })
        }) {
            pool
        } else {
            let mut group = self
                .first(&[Self::pronoun, Self::demonstrative, Self::end_of_graveyard])
                .filter(|group| group.number != Number::One)?;
            let sorting = self.notes.iter().rfind(|note| matches!(note, Note::Pool(..) | Note::Shuffle));
            if group.is_choice() || self.line_has("the other|rest") && !matches!(sorting, Some(Note::Pool(..))) {
                let pool = self.pin(group.select).map(|var| self.read(var))?;
                self.notes.push(Note::Pool(pool, group.noun));
                group.select = Select::Var(pool);
            }
            (group.filter()?, group.noun)
        };
        let (number, random) = (number_of(&count), self.eat("at random"));
        self.eat(if self.context.other_actor { "of their choice" } else { "of your choice" });
        let choice = Choice { by: self.actor(), from, count, random, ..Choice::default() };
        Some(self.unfound(Select::Chosen(Box::new(choice)), noun, number))
    }

    /// "The top three cards of your library", "target player's graveyard".
    pub(super) fn cards_of_zone(&mut self) -> Option<Thing> {
        if self.eat("all but the bottom card of") {
            let player = self.possessive().filter(|it| it.is_single() && self.eat("library"))?.select;
            let others = sum(vec![count(cards_in(Zone::Library, is(player.clone()))), Value::N(-1)]);
            return Some(self.unfound(top(player, others), Noun::card(Zone::Library), Number::Many));
        }
        if self.eat("the bottom card of") {
            let player = self.possessive().filter(|it| it.is_single() && self.eat("library"))?.select;
            return Some(self.unfound(
                Select::Bottom(Box::new(player), Box::new(ONE)),
                Noun::card(Zone::Library),
                Number::One,
            ));
        }
        if self.eat("the top") {
            let count = if self.sees("card") { ONE } else { self.number()? };
            self.expect("card|cards")?;
            let player = if self.is_of_your_library() && !self.sees("of") {
                Select::You
            } else if self.eat("of that library") {
                self.that_player()?.select
            } else {
                self.after("of", Self::possessive).filter(|_| self.eat("library"))?.settled()?
            };
            let number = if count == ONE && !matches!(player, Select::All(_)) { Number::One } else { Number::Many };
            return Some(self.unfound(top(player, count), Noun::card(Zone::Library), number));
        }
        if self.eat("a number of cards from the top of") {
            let player = self.possessive()?.settled()?;
            let count = self.after("library equal to", Self::value)?;
            return Some(self.unfound(top(player, count), Noun::card(Zone::Library), Number::Many));
        }
        if let Some(count) = self.attempt(|p| p.amount_of("card|cards").filter(|_| p.eat("from the top|bottom of"))) {
            let end = if self.saw("top", 2) { Select::Top } else { Select::Bottom };
            let player = self.possessive()?.settled()?;
            self.expect("library")?;
            return Some(self.unfound(end(Box::new(player), Box::new(count)), Noun::card(Zone::Library), Number::Many));
        }
        require(
            !self.sees("a|an|any|exile|the") || self.sees("any number of target") || self.sees("the cards from|in"),
        )?;
        self.eat_any(&["all the? cards from|in", "the cards from|in"]);
        let (zone, owner) = self.zone()?;
        let mut filter = cards_in(zone, owner.clone());
        if let Some(second) = self.after("and", Self::zone_word) {
            filter = or([filter, cards_in(second, owner)]);
        }
        require(!(self.sees("that|other") || self.saw("in exile", 2) && self.sees("with")))?;
        Some(self.unfound(all(filter), Noun::card(zone), Number::Many))
    }

    /// Whether "the top card" can only be that of your library, which the text has just shuffled or taken cards from.
    fn is_of_your_library(&self) -> bool {
        let is_amended = self.sees("instead") && self.line_had("cards of your library . if");
        is_amended || (9..=10).any(|back| self.saw("shuffle your library , then exile|reveal the top", back))
    }
}
