//! Statements about objects: "it is tapped", "{R} was spent to cast it".

use crate::anaphora::Note;
use crate::build::*;
use crate::nouns::{Noun, Thing};
use crate::parser::{Parser, WorksIn};
use crate::words::Number;
use crate::words::Polarity::{Affirmed, Denied};

impl Parser<'_> {
    pub fn object_statement(&mut self) -> Option<Condition> {
        if let Some(total) = self.attempt(|p| {
            let group = p.aside(Self::thing)?.settled()?;
            let stat = p.after("have total", Self::stat)?;
            p.comparison().map(|(compare, bound)| Condition::Compare(Value::Stat(stat, group), compare, bound))
        }) {
            return Some(total);
        }
        if let Some(paid) = self.attempt(|p| {
            require(p.eat("its|his|her") || (p.this()?.select == Select::This && p.eat("'s")))?;
            let way = if p.eat("additional") { Way::Additional } else { Way::Keyword(p.keyword_name()?) };
            let paid = p.expect("cost was paid").map(|()| Condition::Is(Select::This, Filter::Paid(way)))?;
            let cast_this_turn = p.eat("this turn").then(|| happened(event(enters(), THIS)));
            Some(both([paid].into_iter().chain(cast_this_turn)))
        }) {
            return Some(paid);
        }
        if let Some(entered) = self.after("one or more of them", |p| {
            let group = p.refer(|m| m.select == Some(Select::Subject)).filter(|_| p.sees("entered from"))?;
            Some(Condition::Is(Select::Subject, p.object_state(&group)?))
        }) {
            return Some(entered);
        }
        let mut statement = self.rest().iter().take_while(|token| !matches!(&*token.word, "," | "."));
        let asks_about_a_card =
            self.sees("it 's|is|was|isn't|wasn't a|an") && statement.any(|token| token.word == "card");
        let targets_a_spell = self.mentions().any(|(_, m)| m.noun.spell && matches!(m.select, Some(Select::Target(_))));
        let object = if self.sees("it was|wasn't kicked|bargained") && self.source.is_spell() && !targets_a_spell {
            self.advance(1);
            Thing::new(Select::This, self.source.noun(), Number::One)
        } else if self.sees("the top|bottom card") {
            self.thing().inspect(|top| self.mention(top.select.clone(), top.noun, top.number))?
        } else if asks_about_a_card && self.eat("it") {
            // 108.2b: a token is no card.
            self.it_that(|m| !m.noun.token)?
        } else {
            self.named_object()?
        };
        require(object.number != Number::Many)?;
        // A condition sees a permanent as it is or last was, and never the card that a face-down one hides.
        let is_face_down =
            |it: &Target| matches!(&it.filter, Filter::And(all) if all.contains(&Filter::Status(Status::FaceDown)));
        let is_hidden = object.noun.permanent && self.targets.iter().any(is_face_down);
        let has_left =
            object.select == Select::Subject && object.noun.permanent && object.noun.zone != Some(Zone::Battlefield);
        require(!((has_left || is_hidden) && asks_about_a_card && self.sees("'s|is")))?;
        let is_present = self.sees("'s|is a|an");
        let states = self.list("and", |p| p.object_state(&object))?;
        // What was to come back from exile is asked about only if it has.
        if is_present && matches!(object.select, Select::Target(_)) && self.has_blinked() {
            return Some(Condition::Exists(and([object.filter()?, ON_BATTLEFIELD].into_iter().chain(states))));
        }
        if let [Filter::Related(Relation::AttachedTo, host)] = &states[..]
            && self.saw("a creature", 2)
            && !self.sentence_had("was")
            && self.sentence_has("that creature")
        {
            let host = all(and([(**host).clone(), related(Relation::Bears, object.filter()?)]));
            self.mention_obliquely(host, Noun::permanent(Type::Creature.into()), Number::One);
        }
        if self.saw("on it", 2)
            && (self.sentence_has("that many") || self.sentence_has("that number of"))
            && let Some(Note::Counters(kind)) = self.notes.last().cloned()
            && !self.notes.iter().any(|note| matches!(note, Note::Amount(_)))
        {
            self.notes.push(Note::Amount(Value::Stat(Stat::Counters(kind), object.select.clone())));
        }
        // After "if it's a creature", a target that might have been a player is an object.
        if object.noun.player && states.iter().all(|state| matches!(state, Filter::Type(_))) {
            self.cursor.clause += 1;
            self.mention(object.select.clone(), Noun { player: false, ..object.noun }, Number::One);
        }
        Some(Condition::Is(object.settled()?, and(states)))
    }

    /// What is said of an object: "is tapped", "has flying", "was kicked".
    pub fn object_state(&mut self, object: &Thing) -> Option<Filter> {
        if self.eat("has only one target and that target is") {
            let is_single = Condition::Compare(Value::Stat(Stat::Targets, Select::Candidate), Compare::Equal, ONE);
            return Some(and([such_that(is_single), related(Relation::Targets, self.aside(Self::related_thing)?)]));
        }
        if let Some(history) = self.after("wasn't", Self::history) {
            return Some(!history);
        }
        if object.select == Select::This && self.eat("devoured a creature") {
            return Some(such_that(at_least(Value::Remembered, 1)));
        }
        if let Some(history) = self.attempt(|p| p.expect("was?").and_then(|()| p.history())) {
            return Some(history);
        }
        if let Some(polarity) = self.pick(&[("has|had", Affirmed), ("doesn't|didn't have", Denied)]) {
            return Some(polarity.of(self.trait_filter()?));
        }
        if let Some((zone, owner)) = self.after("entered from", Self::zone) {
            let arrived =
                happened(event(On::Moves { from: zone.into(), to: Zones::BATTLEFIELD }, Filter::Is(Select::Candidate)));
            let cast = self.after("or was cast from", Self::cast_origin);
            return Some(or([and([such_that(arrived), owned_by(owner)])].into_iter().chain(cast)));
        }
        if self.eat("entered under your control") && !self.sees("this") {
            return Some(such_that(Condition::Exists(and([
                object.filter()?,
                ON_BATTLEFIELD,
                controlled_by(Filter::You),
            ]))))
            .filter(|_| self.arrivals(Zone::Battlefield).is_some());
        }
        if self.eat("escaped") {
            return Some(Filter::Paid(Way::Keyword(Keyword::Escape)));
        }
        if self.sees("shares|targets") {
            return self.relative_clause();
        }
        let polarity =
            self.pick(&[("'s|is|was not", Denied), ("isn't|wasn't", Denied), ("'s|is|was|remains", Affirmed)])?;
        let filter = if self.eat("cast") {
            let way = self.first(&[
                |p| p.after("using", Self::keyword_name),
                |p| p.after("for its", Self::keyword_name).filter(|_| p.eat("cost")),
            ]);
            match way {
                Some(keyword) => and([Filter::WasCast(None), Filter::Paid(Way::Keyword(keyword))]),
                None => self.after("from", Self::cast_origin).unwrap_or(Filter::WasCast(None)),
            }
        } else if self.eat("your ring-bearer") {
            your_ring_bearer()
        } else if object.select == Select::This && self.source.is_spell() && self.eat("foretold") {
            Filter::Paid(Way::Keyword(Keyword::Foretell))
        } else if self.eat("bargained") {
            Filter::Paid(Way::Keyword(Keyword::Bargain))
        } else if polarity == Affirmed
            && object.select == Select::This
            && self.eat("in the command zone or on the battlefield")
        {
            self.found.works_in = WorksIn::BattlefieldOr(Zone::Command);
            let here = [Zone::Command, Zone::Battlefield].map(|zone| Condition::Is(Select::This, Filter::In(zone)));
            such_that(either(here))
        } else if polarity == Affirmed
            && object.select == Select::This
            && self.eat("on the battlefield or in your graveyard")
        {
            self.found.works_in = WorksIn::BattlefieldOr(Zone::Graveyard);
            such_that(either(
                [Zone::Battlefield, Zone::Graveyard].map(|zone| Condition::Is(Select::This, Filter::In(zone))),
            ))
        } else if self.eat("still on the battlefield") {
            such_that(Condition::Exists(and([object.filter()?, ON_BATTLEFIELD])))
        } else if self.eat("on the battlefield") {
            ON_BATTLEFIELD
        } else if self.eat("exiled") {
            if object.select == Select::This
                && polarity == Affirmed
                && self.found.next_var == 0
                && !self.saw("remains", 2)
            {
                self.found.works_in = WorksIn::Only(Zone::Exile);
            }
            and([Filter::In(Zone::Exile), self.attempt(Self::with_qualifier).unwrap_or_default()])
        } else if let Some((zone, owner)) = self.after("in", Self::zone) {
            if object.select == Select::This && polarity == Affirmed {
                self.found.works_in = WorksIn::Only(zone);
            }
            let here = and([Filter::In(zone), owned_by(owner)]);
            if object.select == Select::This && polarity == Affirmed && self.eat("or on the battlefield") {
                self.found.works_in = WorksIn::BattlefieldOr(zone);
                return Some(such_that(either([here, ON_BATTLEFIELD].map(|place| Condition::Is(Select::This, place)))));
            }
            and([here].into_iter().chain(self.after("with", Self::cards_above).map(such_that)))
        } else if let Some(kind) = self.after("the only", |p| p.aside(Self::description)) {
            if object.select == Select::This
                && polarity == Affirmed
                && let Some(zone) = kind.noun.zone
            {
                self.found.works_in = WorksIn::Only(zone);
            }
            and([kind.located()?, such_that(!at_least(count(kind.located()?), 2))])
        } else {
            let own = if self.sees("attached to it") { object.aliases() } else { Vec::new() };
            self.apart_from(&own, Self::relation).or_else(|| self.attempt(Self::quality))?
        };
        Some(polarity.of(filter))
    }

    /// "{R} was spent to cast it", "at least three red mana was spent to cast this spell".
    pub fn mana_spent(&mut self) -> Option<Condition> {
        if let Some(enough) = self.attempt(|p| {
            let (compare, bound) = p.attempt(Self::how_many).unwrap_or((Compare::AtLeast, ONE));
            Some(Condition::Compare(p.mana_from_sources("was spent to cast")?, compare, bound))
        }) {
            return Some(enough);
        }
        if self
            .after("the", |p| {
                p.mana_cost().filter(|cost| p.source.alternative_mana.as_ref() == Some(cost) && p.eat("cost was paid"))
            })
            .is_some()
        {
            return Some(Condition::Is(Select::This, Filter::PaidOwnAlternative));
        }
        if let Some((compare, bound)) =
            self.attempt(|p| p.how_many().filter(|_| p.eat("colors of mana were spent to cast")))
        {
            return Some(Condition::Compare(
                Value::Distinct(Aspect::ColorsSpent, self.named_object()?.settled()?),
                compare,
                bound,
            ));
        }
        if self.eat("no colored mana was spent to cast") {
            return Some(!at_least(Value::Distinct(Aspect::ColorsSpent, self.named_object()?.settled()?), 1));
        }
        if let Some((compare, bound)) =
            self.attempt(|p| p.how_many().filter(|_| p.eat("mana of the same color was spent to cast")))
        {
            let spell = self.named_object()?.settled()?;
            let amounts = Color::all().map(|color| Value::Stat(Stat::ManaSpent(Some(color.into())), spell.clone()));
            return Some(Condition::Compare(Value::Max(amounts.collect()), compare, bound));
        }
        let wanted: Vec<(Stat, Compare, Value)> = if let Some(mana) = self.mana() {
            mana.iter()
                .map(|(kind, amount)| (Stat::ManaSpent(Some(kind)), Compare::AtLeast, Value::N(amount as i32)))
                .collect()
        } else {
            let (compare, bound) = self.how_many()?;
            let stat = self.color().map_or_else(
                || Stat::ManaSpent(self.eat("colorless").then_some(ManaType::Colorless)),
                Stat::ColorSpent,
            );
            self.expect("mana").map(|()| vec![(stat, compare, bound)])?
        };
        let polarity = self.pick(&[("was spent to cast", Affirmed), ("wasn't spent to cast", Denied)])?;
        let spell = self.named_object()?.settled()?;
        let spent = |(stat, compare, bound)| Condition::Compare(Value::Stat(stat, spell.clone()), compare, bound);
        Some(polarity.of(both(wanted.into_iter().map(spent))))
    }
}
