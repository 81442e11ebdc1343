//! Statements about the game, as they follow "if", "unless" and "as long as".

use super::build::*;
use super::nouns::Thing;
use super::parser::Parser;
use super::words::{Number, card_type};

fn enough(filter: Filter, (compare, bound): (Compare, Value)) -> Condition {
    match (compare, bound) {
        (Compare::AtLeast, Value::N(1)) => Condition::Exists(filter),
        (Compare::Equal, Value::N(0)) => !Condition::Exists(filter),
        (compare, bound) => Condition::Compare(count(filter), compare, bound),
    }
}

fn affirmed_if(affirmed: bool, condition: Condition) -> Condition {
    if affirmed { condition } else { !condition }
}

impl Parser<'_> {
    pub fn condition(&mut self) -> Option<Condition> {
        let first = self.attempt(Self::statement)?;
        if let Some(second) = self.after(",? and if?", Self::statement) {
            return Some(both([first, second]));
        }
        Some(either([first].into_iter().chain(self.after("or if?", Self::statement))))
    }

    fn statement(&mut self) -> Option<Condition> {
        self.first(&[
            Self::meld_condition,
            Self::searched_condition,
            Self::outcome_statement,
            Self::turn_statement,
            Self::history_statement,
            |p| {
                // After "if there are three counters on this artifact", "it" is the artifact.
                p.scope.named_this = false;
                let condition = p.aside(Self::existence)?;
                if p.scope.named_this {
                    p.mention(Select::This, p.source.noun(), Number::One);
                }
                Some(condition)
            },
            Self::player_statement,
            Self::object_statement,
            Self::mana_spent,
            |p| {
                let value = p.attempt(Self::object_value).or_else(|| p.value())?;
                p.expect("is|was")?;
                let (compare, bound) = p.comparison()?;
                Some(Condition::Compare(value, compare, bound))
            },
        ])
    }

    /// "You do", "the player doesn't", "a creature card is exiled this way".
    fn outcome_statement(&mut self) -> Option<Condition> {
        if let Some(won) = self.pick(&[("you win the flip", true), ("you lose the flip", false)]) {
            let Value::Var(flip) = self.outcome_amount("flipped")? else { return None };
            return Some(affirmed_if(won, Condition::Did(flip)));
        }
        if self.eat("you don't put the|that card into your hand") {
            let Value::Var(moved) = self.outcome_amount("put")? else { return None };
            return Some(!Condition::Did(moved));
        }
        let answered = self.attempt(|p| {
            p.player()?;
            let done = p.pick(&[("do|does", true), ("don't|doesn't|can't", false)]).filter(|_| p.sees(","))?;
            Some(affirmed_if(done, p.did()?))
        });
        if answered.is_some() {
            return answered;
        }
        require(self.sentence_has("this way"))?;
        let verbs = [
            ("discard|discarded", "discarded"),
            ("exile|exiled", "exiled"),
            ("sacrifice|sacrificed", "sacrificed"),
            ("mill|milled", "milled"),
            ("reveal|revealed", "revealed"),
            ("return|returned", "returned"),
        ];
        let active = self.after("you", |p| p.pick(&verbs));
        let party = self.party()?;
        let outcome = match active {
            Some(how) => self.outcome(how)?,
            None if self.eat("dies") => self.outcome("destroyed")?,
            None => self.expect("is|was|are|were").and_then(|()| self.participle())?,
        };
        // The destroyed creature did not die if it went somewhere else.
        let died = if self.previous_word() == "dies" { Filter::In(Zone::Graveyard) } else { Filter::Any };
        self.expect("this way")?;
        require(outcome.noun.object)?;
        let found = and([Filter::Is(outcome.select.clone()), party.bare(), died.clone()]);
        Some(match party.at_least {
            Some(least @ 2..) => at_least(count(found), least),
            _ => Condition::Is(outcome.select, and([party.bare(), died])),
        })
    }

    fn turn_statement(&mut self) -> Option<Condition> {
        if let Some(nth) = self.after("this is the", Self::ordinal) {
            self.expect("time this ability has resolved this turn")?;
            return Some(Condition::Compare(Value::TimesResolved, Compare::Equal, Value::N(nth)));
        }
        if let Some(nth) = self.after("it 's the", |p| p.ordinal().filter(|_| p.eat("time"))) {
            return Some(Condition::Compare(Value::TimesResolved, Compare::Equal, Value::N(nth)));
        }
        let last_turn = |least| {
            let spells = Value::Stat(Stat::SpellsLastTurn, Select::Candidate);
            Condition::Exists(and([Filter::Player, such_that(at_least(spells, least))]))
        };
        if self.eat("no spells were cast last turn") {
            return Some(!last_turn(1));
        }
        if let Some(least) = self.after("a player cast", |p| p.cardinal().filter(|_| p.eat("or more spells last turn")))
        {
            return Some(last_turn(least));
        }
        let affirmed = self.pick(&[("it 's|is not", false), ("it isn't", false), ("it 's|is", true)])?;
        Some(affirmed_if(affirmed, self.period()?))
    }

    /// "A creature died this turn", "you've cast two or more spells this turn".
    fn history_statement(&mut self) -> Option<Condition> {
        require(self.sentence_has("this turn"))?;
        let start = self.notes.len();
        let condition = self.first(&[
            |p| {
                let player = if p.eat("you've") { Filter::You } else { p.player_filter()? };
                let on = p.pick(&[("has|have? gained", On::GainsLife), ("has|have? lost", On::LosesLife)])?;
                let (compare, bound) = p.how_many().filter(|_| p.eat("life"))?;
                let total = Value::Total(Box::new(player_event(on, Filter::Is(Select::Candidate))));
                Some(Condition::Exists(and([player, such_that(Condition::Compare(total, compare, bound))])))
            },
            |p| {
                let played = p.pick(&[("you didn't play", false), ("you played", true), ("you've played", true)])?;
                p.expect("a card from exile")?;
                let from_exile =
                    [(On::Casts, Filter::WasCast(Some(Zone::Exile))), (On::PlaysLand, Filter::In(Zone::Exile))];
                let plays = from_exile
                    .map(|(on, origin)| Pattern { player: Filter::You, ..event(on, and([Filter::Card, origin])) });
                Some(affirmed_if(played, either(plays.map(happened))))
            },
            |p| {
                p.expect("you haven't|didn't cast")?;
                let spell = p.party().filter(|party| party.at_least.is_none())?;
                Some(!happened(Pattern { player: Filter::You, ..event(On::Casts, spell.bare()) }))
            },
            |p| {
                p.eat("you had");
                let negated = p.sees("you didn't|haven't");
                p.scope.looking_back = true;
                let event = p.event(false)?;
                p.scope.looking_back = false;
                let least = event.at_least.unwrap_or(1);
                // "An opponent cast two spells" would have to count for each opponent apart.
                require(
                    least == 1 || event.patterns.iter().all(|one| matches!(one.player, Filter::You | Filter::Any)),
                )?;
                Some(affirmed_if(
                    !negated,
                    at_least(sum(event.patterns.into_iter().map(|one| Value::Times(Box::new(one))).collect()), least),
                ))
            },
        ])?;
        let about_this = |note: &super::anaphora::Note| matches!(note, super::anaphora::Note::Mention(m) if m.select == Some(Select::This));
        let kept: Vec<_> = self.notes.drain(start..).filter(about_this).collect();
        self.notes.extend(kept);
        self.expect("this turn").map(|()| condition)
    }

    /// "There are seven or more cards in your graveyard", "no creatures are on the battlefield".
    fn existence(&mut self) -> Option<Condition> {
        if let Some((zone, owner)) =
            self.attempt(|p| p.zone().filter(|(_, owner)| *owner == Filter::You && p.eat("has")))
        {
            let wanted = self.how_many().filter(|_| self.eat("cards in it"))?;
            return Some(enough(cards_in(zone, owner), wanted));
        }
        if let Some((compare, bound)) = self.after("cards with", Self::how_many) {
            require(self.eat("different mana values are exiled with") && self.this()?.select == Select::This)?;
            return Some(Condition::Compare(Value::Distinct(Aspect::ManaValues, Select::ExiledWith), compare, bound));
        }
        let there = self.eat("there is|are|'s");
        let other = self.eat("another");
        let (compare, bound) = if other { (Compare::AtLeast, ONE) } else { self.how_many()? };
        if there && let Some(value) = self.attempt(|p| p.counted().filter(|value| !matches!(value, Value::Count(_)))) {
            return Some(Condition::Compare(value, compare, bound));
        }
        let mut described = self.other_description(other, false)?;
        if !there {
            self.expect("is|are")?;
            let start = self.scope.at;
            described.narrow(self.adjective().unwrap_or_default());
            self.qualifiers(&mut described);
            require(self.scope.at > start)?;
        }
        Some(enough(described.located()?, (compare, bound)))
    }

    fn player_statement(&mut self) -> Option<Condition> {
        if self.sees("you're") {
            return self.player_state(&Thing::player(Select::You));
        }
        let states = |p: &mut Self, player: &Thing| {
            let mut states = p.list("and", |p| p.player_state(player))?;
            if states.len() == 1
                && let Some(other) = p.after("or", |p| p.player_state(player))
            {
                return Some(either([states.pop()?, other]));
            }
            Some(both(states))
        };
        let candidate = Thing::player(Select::Candidate);
        let some = [
            ("an|any opponent", (Filter::Opponent, true)),
            ("a|any player", (Filter::Player, true)),
            ("no opponent", (Filter::Opponent, false)),
            ("no player", (Filter::Player, false)),
        ];
        if let Some((players, affirmed)) = self.pick(&some) {
            let state = self.testing(|p| states(p, &candidate))?;
            self.mention(None, candidate.noun, Number::One);
            return Some(affirmed_if(affirmed, Condition::Exists(and([players, such_that(state)]))));
        }
        if let Some(players) = self.pick(&[("each opponent", Filter::Opponent), ("each player", Filter::Player)]) {
            return Some(!Condition::Exists(and([players, such_that(!self.testing(|p| states(p, &candidate))?)])));
        }
        let start = self.notes.len();
        let player = self.player()?;
        self.close_each(start);
        states(self, &player)
    }

    /// What is said of a player: "controls an Island", "has no cards in hand".
    pub fn player_state(&mut self, player: &Thing) -> Option<Condition> {
        let select = player.select.clone();
        if select == Select::You
            && let Some((compare, bound)) = self.after("have", |p| p.how_many().filter(|_| p.eat("opponents")))
        {
            return Some(Condition::Compare(count(Filter::Opponent), compare, bound));
        }
        let affirmed = !self.eat("don't|doesn't");
        if self.eat("control|controls") {
            return Some(affirmed_if(affirmed, self.controls(&select)?));
        }
        require(player.is_single())?;
        if affirmed && select == Select::You && self.eat("cast") {
            let spell = self.named_object()?.settled()?;
            let origin = self.after("from", Self::cast_origin).unwrap_or(Filter::WasCast(None));
            let timing = self.source.is_spell().then(|| self.after("during", Self::period)).flatten();
            return Some(both([Condition::Is(spell, origin)].into_iter().chain(timing)));
        }
        if affirmed && self.eat("is|are|you're the monarch") {
            return Some(Condition::Is(select, Filter::Status(Status::Monarch)));
        }
        if affirmed && self.eat("lost life last turn") {
            return Some(at_least(Value::Stat(Stat::LifeLostLastTurn, select), 1));
        }
        if affirmed
            && select == Select::Candidate
            && let Some(spell) = self.after("has cast a|an", Self::description)
        {
            require(spell.implied == Some(Zone::Stack) && self.eat("this turn"))?;
            return Some(happened(Pattern { player: is(select), ..event(On::Casts, spell.filter) }));
        }
        if affirmed && self.eat("is poisoned") {
            return Some(at_least(counters_on(select, Counter::POISON), 1));
        }
        self.expect("have|has")?;
        if self.eat("the city 's blessing") {
            return Some(affirmed_if(affirmed, Condition::Is(select, Filter::Status(Status::CitysBlessing))));
        }
        let more = self.attempt(|p| {
            p.pick(&[("more", Compare::Greater), ("less|fewer", Compare::Less)]).filter(|_| !p.sees("than"))
        });
        let stated = if more.is_none() { Some(self.how_many()?) } else { None };
        let measure: Box<dyn Fn(Select) -> Value> = if self.eat("life") {
            Box::new(|player| Value::Stat(Stat::Life, player))
        } else if let Some(kind) = self.counter_kind() {
            Box::new(move |player| counters_on(player, kind))
        } else {
            self.expect("card|cards in your|their?")?;
            let zone = self.zone_word()?;
            Box::new(move |player| count(cards_in(zone, is(player))))
        };
        let state = match (more, stated) {
            (Some(compare), _) => self.compared_with_player(compare, &select, measure)?,
            (None, stated) => stated.map(|(compare, bound)| Condition::Compare(measure(select), compare, bound))?,
        };
        Some(affirmed_if(affirmed, state))
    }

    /// The end of "more lands than you".
    fn compared_with_player(
        &mut self,
        compare: Compare,
        select: &Select,
        measure: impl Fn(Select) -> Value,
    ) -> Option<Condition> {
        self.expect("than")?;
        let versus = |other| Condition::Compare(measure(select.clone()), compare, measure(other));
        if *select != Select::Candidate
            && let Some(every) = self.pick(&[("each opponent", true), ("an opponent", false)])
        {
            let test = affirmed_if(!every, versus(Select::Candidate));
            return Some(affirmed_if(!every, Condition::Exists(and([Filter::Opponent, such_that(test)]))));
        }
        let other = self.player().filter(Thing::is_single)?;
        self.eat("do|does");
        Some(versus(other.select))
    }

    fn controls(&mut self, player: &Select) -> Option<Condition> {
        let theirs = |filter: Filter, player: Select| and([filter, controlled_by(is(player))]);
        if let Some(object) = self.attempt(Self::named_object) {
            return Some(Condition::Is(object.settled()?, theirs(ON_BATTLEFIELD, player.clone())));
        }
        if !self.sees("more|fewer than")
            && let Some(compare) = self.pick(&[("more", Compare::Greater), ("fewer", Compare::Less)])
        {
            let kind = self.description()?.located()?;
            return self.compared_with_player(compare, player, |player| count(theirs(kind.clone(), player)));
        }
        let one = |p: &mut Self| {
            let other = p.eat("another");
            let wanted = if other {
                (Compare::AtLeast, ONE)
            } else if p.eat("your") {
                require(p.sees("commander")).map(|()| (Compare::AtLeast, ONE))?
            } else {
                p.how_many()?
            };
            let owned = if p.previous_word() == "your" { owned_by(Filter::You) } else { Filter::Any };
            let kind = theirs(and([p.aside(|p| p.other_description(other, false))?.located()?, owned]), player.clone());
            require(!p.sees_predicate())?;
            Some(match p.pick(&[("with different names", Aspect::Names), ("with different powers", Aspect::Powers)]) {
                Some(aspect) => Condition::Compare(Value::Distinct(aspect, all(kind)), wanted.0, wanted.1),
                None => enough(kind, wanted),
            })
        };
        let each_named = |p: &mut Self| {
            let kind = p.take(card_type).filter(|(_, number)| *number == Number::Many && p.eat("named"))?.0;
            let names = p.card_name(&["and"])?;
            let (first, second) = names.split_once(" and ")?;
            let named = |name: &str| {
                Condition::Exists(theirs(
                    and([ON_BATTLEFIELD, Filter::Type(kind), Filter::Named(name.into())]),
                    player.clone(),
                ))
            };
            Some(both([named(first), named(second)]))
        };
        if let Some(total) = self.attempt(each_named).or_else(|| self.attempt(|p| p.total_of(player))) {
            return Some(total);
        }
        let alternatives = self.attempt(|p| p.list("or", one).filter(|list| list.len() > 1));
        alternatives.map(either).or_else(|| self.list("and", one).map(both))
    }

    /// "Creatures with total power 8 or greater".
    fn total_of(&mut self, player: &Select) -> Option<Condition> {
        let kind = and([self.description()?.located()?, controlled_by(is(player.clone()))]);
        let stat = self.after("with total", Self::stat)?;
        let (compare, bound) = self.comparison()?;
        Some(Condition::Compare(Value::Stat(stat, all(kind)), compare, bound))
    }

    fn object_statement(&mut self) -> Option<Condition> {
        if let Some(total) = self.attempt(|p| {
            let group = p.aside(Self::thing)?.settled()?;
            let stat = p.after("have total", Self::stat)?;
            p.comparison().map(|(compare, bound)| Condition::Compare(Value::Stat(stat, group), compare, bound))
        }) {
            return Some(total);
        }
        if let Some(paid) = self.attempt(|p| {
            require(p.eat("its") || (p.this()?.select == Select::This && p.eat("'s")))?;
            let way = if p.eat("additional") { Way::Additional } else { Way::Keyword(p.keyword_name()?) };
            p.expect("cost was paid").map(|()| Condition::Is(Select::This, Filter::Paid(way)))
        }) {
            return Some(paid);
        }
        let object = if self.sees("it was|wasn't kicked|bargained") && self.source.is_spell() {
            self.advance(1);
            Thing::new(Select::This, self.source.noun(), Number::One)
        } else if self.sees("the top card") {
            self.thing().inspect(|top| self.mention(top.select.clone(), top.noun, top.number))?
        } else {
            self.named_object()?
        };
        require(object.number != Number::Many)?;
        let states = self.list("and", |p| p.object_state(&object))?;
        Some(Condition::Is(object.settled()?, and(states)))
    }

    /// What is said of an object: "is tapped", "has flying", "was kicked".
    fn object_state(&mut self, object: &Thing) -> Option<Filter> {
        if let Some(history) = self.attempt(|p| p.expect("was?").and_then(|()| p.history())) {
            return Some(history);
        }
        if let Some(has) = self.pick(&[("has|had", true), ("doesn't|didn't have", false)]) {
            let filter = self.trait_filter()?;
            return Some(if has { filter } else { !filter });
        }
        if self.eat("escaped") {
            return Some(Filter::Paid(Way::Keyword(Keyword::Escape)));
        }
        if self.sees("shares|targets") {
            return self.relative_clause();
        }
        let affirmed = self.pick(&[("'s|is|was not", false), ("isn't|wasn't", false), ("'s|is|was|remains", true)])?;
        let filter = if self.eat("cast") {
            self.after("from", Self::cast_origin).unwrap_or(Filter::WasCast(None))
        } else if self.eat("bargained") {
            Filter::Paid(Way::Keyword(Keyword::Bargain))
        } else if self.eat("on the battlefield") {
            ON_BATTLEFIELD
        } else if self.eat("exiled") {
            if object.select == Select::This && affirmed && self.scope.next_var == 0 && !self.rest_follows("remains", 2)
            {
                self.scope.own_zone = Some(Zone::Exile);
            }
            Filter::In(Zone::Exile)
        } else if let Some((zone, owner)) = self.after("in", Self::zone) {
            if object.select == Select::This && affirmed {
                self.scope.own_zone = Some(zone);
            }
            and([Filter::In(zone), owned_by(owner)])
        } else {
            self.first(&[Self::relation, Self::quality])?
        };
        Some(if affirmed { filter } else { !filter })
    }

    /// "{R} was spent to cast it", "at least three red mana was spent to cast this spell".
    fn mana_spent(&mut self) -> Option<Condition> {
        if let Some((compare, bound)) =
            self.attempt(|p| p.how_many().filter(|_| p.eat("colors of mana were spent to cast")))
        {
            return Some(Condition::Compare(
                Value::Distinct(Aspect::ColorsSpent, self.named_object()?.settled()?),
                compare,
                bound,
            ));
        }
        let wanted: Vec<(Option<ManaType>, Compare, Value)> = if let Some(mana) = self.mana() {
            mana.iter().map(|(kind, amount)| (Some(kind), Compare::AtLeast, Value::N(amount as i32))).collect()
        } else {
            let (compare, bound) = self.how_many()?;
            let kind = self.color().map(ManaType::from);
            self.expect("mana").map(|()| vec![(kind, compare, bound)])?
        };
        let affirmed = self.pick(&[("was spent to cast", true), ("wasn't spent to cast", false)])?;
        let spell = self.named_object()?.settled()?;
        let spent = |(kind, compare, bound)| {
            Condition::Compare(Value::Stat(Stat::ManaSpent(kind), spell.clone()), compare, bound)
        };
        Some(affirmed_if(affirmed, both(wanted.into_iter().map(spent))))
    }
}
