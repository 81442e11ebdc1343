//! Where something is or was: "in your graveyard", "from among them", "cast from exile".

use super::{Description, Noun};
use crate::anaphora::Outcome;
use crate::build::*;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    /// "In your graveyard", "from among them", "exiled this way".
    pub fn place(&mut self, described: &mut Description) -> Option<()> {
        if described.noun.card && !described.placed && self.eat("that aren't on the battlefield") {
            described.narrow(!ON_BATTLEFIELD);
            described.placed = true;
            return Some(());
        }
        if self.eat("on the battlefield") || self.sentence_had("exile|return") && self.eat("from the battlefield") {
            return require(described.implied == Some(Zone::Battlefield));
        }
        let in_graveyard = |p: &mut Self| {
            let (_, owner) = p.zone().filter(|(zone, _)| *zone == Zone::Graveyard && p.eat("this way"))?;
            let moved = p.arrivals(Zone::Graveyard)?;
            // A trigger that waits speaks of the cards as they were milled, wherever they have gone since.
            let is_later = moved.how == "milled" && p.source.is_spell() && p.sentence_had("whenever");
            let arrived = Filter::Is(if is_later { Select::Formerly(Box::new(moved.select)) } else { moved.select });
            if described.noun.card {
                return Some(and([arrived, cards_in(Zone::Graveyard, owner)]));
            }
            let there = all(and([arrived, Filter::In(Zone::Graveyard), owned_by(owner)]));
            Some(Filter::Is(Select::Formerly(Box::new(there))))
        };
        let (filter, zone) = if self.eat("that died this way") {
            let there = all(and([Filter::Is(self.outcomes("destroyed")?.select), Filter::In(Zone::Graveyard)]));
            described.implied = None;
            (Filter::Is(Select::Formerly(Box::new(there))), Some(Zone::Graveyard))
        } else if !self.saw("is|are|was|were", 1)
            && let Some(filter) = self.after("put into", in_graveyard)
        {
            described.implied = None;
            (filter, Some(Zone::Graveyard))
        } else if !self.saw("is|are|was|were", 1)
            && let Some((cards, zone)) = self.attempt(|p| p.moved_this_way(described))
        {
            described.implied = None;
            (cards, Some(zone))
        } else if let Some(outcome) = self.attempt(Self::this_way) {
            let things = outcome.meant_by(described);
            described.implied = None;
            (Filter::Is(things), outcome.noun.zone)
        } else if described.filter.conjuncts().contains(&Filter::Status(Status::Commander))
            && self.eat("from the command zone")
        {
            (described.implied, described.noun.permanent) = (None, false);
            (Filter::In(Zone::Command), Some(Zone::Command))
        } else if described.placed || described.implied.is_some() {
            return None;
        } else if self.eat_any(&[
            "from among them",
            "from among those cards",
            "among them",
            "from among the|those revealed|milled|exiled cards",
            "from among the? cards revealed|milled|exiled this way",
        ]) {
            match self.rest_of_pool() {
                Some((filter, noun)) => require(self.names_pool(noun)).map(|()| (filter, noun.zone))?,
                None => (cards_in(Zone::Hand, is(self.outcome("shown")?.select)), Some(Zone::Hand)),
            }
        } else if let Some(cards) = self.attempt(Self::among_cards) {
            (cards.filter, cards.noun.zone)
        } else if described.noun.card && self.eat("that isn't on the battlefield") {
            (!ON_BATTLEFIELD, None)
        } else if self.sees("total in all graveyards") {
            self.advance(4);
            (Filter::In(Zone::Graveyard), Some(Zone::Graveyard))
        } else if self.saw("you have no", 5) && self.eat("in hand") {
            (and([Filter::In(Zone::Hand), owned_by(Filter::You)]), Some(Zone::Hand))
        } else if self.eat("from|in it") {
            let hand = self.outcome("shown")?;
            (cards_in(Zone::Hand, is(hand.select)), Some(Zone::Hand))
        } else if self.eat("exiled with") || self.eat("that was|were exiled with") {
            let is_this = self.sees("it") && self.found.named_this && self.eat("it")
                || self.aside(Self::named_object)?.select == Select::This;
            require(is_this && !self.context.is_quoted())?;
            (Filter::Is(Select::ExiledWith), Some(Zone::Exile))
        } else {
            require(self.eat("in|from") || self.sees("outside the game"))?;
            described.owner |= self.sees("a|an player|opponent");
            described.per_owner = self.sees("each");
            let places = self.zones()?;
            let zone = if let [(zone, _)] = places[..] { Some(zone) } else { None };
            let filters = places.into_iter().map(|(zone, owner)| match owner {
                Filter::Player => Filter::In(zone),
                owner => and([Filter::In(zone), owned_by(owner)]),
            });
            (or(filters), zone)
        };
        described.filter = and([filter, std::mem::take(&mut described.filter)]);
        described.placed = true;
        described.noun = zone.map_or(described.noun, |zone| described.noun.moved_to(zone));
        Some(())
    }

    /// Whether the words just read can mean the cards being sorted out, and not some that were taken from them.
    pub fn names_pool(&mut self, pool: Noun) -> bool {
        let said = |p: &mut Self, how| (2..=3).any(|back| p.saw(how, back));
        (!said(self, "exiled") || pool.zone == Some(Zone::Exile))
            && (!said(self, "milled") || pool.zone == Some(Zone::Graveyard))
    }

    fn this_way(&mut self) -> Option<Outcome> {
        require(self.sentence_has("this way"))?;
        let theirs = self.context.other_actor && self.eat("they");

        self.eat("that was|were");
        let reached = self.found.reached.take();
        let outcome = self.participle().filter(|outcome| outcome.noun.object || theirs)?;
        // What several players did in an earlier sentence is one group.
        require(!(theirs && self.context.several_actors && self.found.reached.is_some()))?;
        self.found.reached = self.found.reached.max(reached);
        self.expect("this way").map(|()| outcome)
    }

    /// A zone, and the players whose it may be.
    pub fn zone(&mut self) -> Option<(Zone, Filter)> {
        if let Some(zone) = self.pick(&[
            ("exile", Zone::Exile),
            ("the command zone", Zone::Command),
            ("outside the game", Zone::Outside),
        ]) {
            return Some((zone, Filter::Player));
        }
        let owner = if self.sees("all hands")
            || self.sees("a|all|any|each graveyard|graveyards|library|libraries")
            || self.sees("graveyards|libraries")
        {
            self.eat("a|all|any|each");
            Filter::Player
        } else {
            self.possessive_filter()?
        };
        Some((self.zone_word()?, owner))
    }

    /// One zone or several. In "your hand or graveyard", both are yours.
    pub fn zones(&mut self) -> Option<Vec<(Zone, Filter)>> {
        let first = self.zone()?;
        let shared = |p: &mut Self| p.zone_word().map(|zone| (zone, first.1.clone()));
        let rest = self
            .rest_of_list("or|and/or", |p| shared(p).or_else(|| p.after("from?", Self::zone)))
            .or_else(|| self.rest_of_list("and", |p| shared(p).or_else(|| p.after("in", Self::zone))));
        Some([first].into_iter().chain(rest.into_iter().flatten()).collect())
    }

    pub fn zone_word(&mut self) -> Option<Zone> {
        self.pick(&[
            ("graveyard|graveyards", Zone::Graveyard),
            ("hand|hands", Zone::Hand),
            ("library|libraries", Zone::Library),
        ])
    }

    /// "From your graveyard" or "cast from exile", of a spell.
    pub fn casting_qualifier(&mut self) -> Option<Filter> {
        self.expect("cast? from")?;
        self.cast_origin()
    }

    /// The zone after "cast from".
    pub fn cast_origin(&mut self) -> Option<Filter> {
        let elsewhere = self.eat("anywhere other than");
        let origins = self.aside(Self::zones)?.into_iter().map(|(zone, owner)| {
            and([Filter::WasCast(Some(zone)), if owner == Filter::Player { Filter::Any } else { owned_by(owner) }])
        });
        Some(if elsewhere { and([Filter::WasCast(None), !or(origins)]) } else { or(origins) })
    }

    /// "From among cards exiled with this creature".
    pub fn among_cards(&mut self) -> Option<Description> {
        require(
            self.eat("from among the?")
                && !self.sees("other")
                && self.sentence_has("exiled|exile|graveyard|graveyards"),
        )?;
        self.aside(Self::description).filter(|cards| cards.placed && cards.noun.card && cards.number == Number::Many)
    }

    /// "Returned to your hand this way", "you put into your hand this way": what has arrived there, and that zone.
    pub fn moved_this_way(&mut self, described: &Description) -> Option<(Filter, Zone)> {
        let shuffled = self.sees("shuffled");
        self.expect("you? put|returned|shuffled to|into")?;
        let (zone, owner) = if self.eat("its|their owner|owners 's") {
            (self.zone_word()?, Filter::Player)
        } else {
            self.aside(Self::zone)?
        };
        self.expect("this way")?;
        let how = if shuffled { Some("shuffled") } else { (zone == Zone::Exile).then_some("exiled") };
        let moved = match how {
            Some(how) => self.outcomes(how)?,
            None => self.arrivals(zone)?,
        };
        let owner = if owner == Filter::Player { Filter::Any } else { owned_by(owner) };
        let there = and([Filter::Is(moved.select), Filter::In(zone), owner]);
        Some((if described.noun.card { there } else { Filter::Is(Select::Formerly(Box::new(all(there)))) }, zone))
    }
}
