//! What follows "the number of" or "for each".

use super::anaphora::Note;
use super::build::*;
use super::nouns::Determiner;
use super::parser::{Parser, Setting, SourceOfX};
use crate::nouns::Thing;

/// 608.2i: a count of what "entered under your control this turn" takes in those that have left since.
fn as_entries(count: &Value) -> Option<Value> {
    let Value::Count(Select::All(filter)) = count else { return None };
    let entry = |subject| Pattern { player: Filter::You, ..event(enters(), subject) };
    let has_entered = such_that(happened(entry(Filter::Is(Select::Candidate))));
    require(filter.conjuncts().contains(&has_entered))?;
    let kind = filter.conjuncts().iter().filter(|test| **test != has_entered && **test != ON_BATTLEFIELD);
    Some(Value::Times(Box::new(entry(and(kind.cloned())))))
}

impl Parser<'_> {
    /// What follows "the number of" or "for each".
    pub fn counted(&mut self) -> Option<Value> {
        let one = |p: &mut Self| {
            p.first(&[Self::counted_counters, Self::counted_kinds, Self::counted_events, Self::counted_things])
                .map(|count| as_entries(&count).unwrap_or(count))
        };
        self.aside(|p| {
            let first = one(p)?;
            let second = p.after("and for? each", one);
            Some(sum([first].into_iter().chain(second).collect()))
        })
    }

    fn counted_counters(&mut self) -> Option<Value> {
        let kind = self.any_counter_kind()?;
        let stat = Stat::Counters(kind);
        if self.eat("removed this way") || self.sees("removed ,") && self.eat("removed") {
            if self.found.x == SourceOfX::CountersRemoved
                || self.found.x == SourceOfX::Announced && self.sentence_had("remove") && self.sentence_had(":")
            {
                let is_as_removed = kind.is_none_or(|kind| self.line_had(&format!("{kind} counter|counters from")));
                return is_as_removed.then_some(Value::X);
            }
            if let Some(removed) =
                self.recall(|note| if let Note::RemovedAll(kind) = note { Some(*kind) } else { None })
            {
                return (kind.is_none() || kind == removed).then_some(Value::EventAmount);
            }
            return self.outcome_amount("removed");
        }
        if let Some(put) = self.attempt(|p| p.counters_put_by_you(kind)) {
            return Some(Value::Total(Box::new(put)));
        }
        let holder = match self.after("on|among", Self::thing) {
            None if self.eat("it had on it") => self.it()?,
            Some(object) => object,
            None if self.eat("among players") => Thing::player(all(Filter::Player)),
            None => self.player().filter(|_| self.eat("have|has"))?,
        };
        self.notes.push(Note::Counters(kind));
        Some(Value::Stat(stat, holder.settled()?))
    }

    fn counted_kinds(&mut self) -> Option<Value> {
        if let Some(votes) = self.attempt(|p| p.votes().filter(|_| p.eat("vote|votes"))) {
            return Some(Value::Var(votes));
        }
        // This counts the creatures that have left the battlefield since, too.
        if let Some(boarding) = self.after("creature|creatures that", Self::boarded) {
            return Some(Value::Count(Select::Earlier(Box::new(boarding))));
        }
        if self.eat("creature|creatures in your party") {
            return Some(party());
        }
        if self.context.is_static() && self.source.is_spell() && self.eat("target beyond the first") {
            return Some(Value::Max(vec![
                Value::N(0),
                sum(vec![Value::Stat(Stat::Targets, Select::This), Value::N(-1)]),
            ]));
        }
        if self.context.is_static() && !self.source.is_spell() && self.saw("to cast for each", 4) {
            let targets = targets_of(Select::Subject);
            if self.sees("target .") && self.eat("target") {
                return Some(Value::Count(targets));
            }
            if let Some(kind) = self.attempt(|p| p.description()?.located().filter(|_| p.eat("it targets"))) {
                return Some(count(and([Filter::Is(targets), kind])));
            }
        }
        if self.eat("differently named dungeon|dungeons you've completed") {
            return Some(Value::Stat(Stat::Dungeons, Select::You));
        }
        if self.eat("time|times you've cast your|a commander from the command zone this game") {
            return Some(Value::Stat(Stat::CommanderCasts, Select::You));
        }
        if self.eat("time|times it 's been cast from the command zone this game") {
            return Some(Value::Stat(Stat::CommanderCasts, self.it()?.select));
        }
        if self.eat("unlocked door|doors among") {
            let rooms = self.description()?.located()?;
            let unlocked = |door| count(and([rooms.clone(), Filter::Status(Status::Unlocked(door))]));
            return Some(sum(Door::BOTH.map(unlocked).into()));
        }
        if (self.sentence_has("kicked") || self.sentence_has("mutated")) && self.eat("time|times") {
            require(
                self.sees("it was kicked") && !self.context.is_quoted() && self.found.named_this && self.eat("it")
                    || self.named_object()?.select == Select::This,
            )?;
            if self.eat("has mutated") {
                return Some(Value::Stat(Stat::Mutations, Select::This));
            }
            self.expect("was kicked")?;
            return Some(Value::TimesPaid(Way::Keyword(Keyword::Kicker)));
        }
        if let Some(mana) = self.attempt(|p| p.mana().filter(|_| p.eat("spent to cast"))) {
            let (kind, amount) = mana.iter().next().filter(|_| mana.iter().count() == 1)?;
            let spent = Value::Stat(Stat::ManaSpent(Some(kind)), self.named_object()?.settled()?);
            return Some(Value::Quotient(Box::new(spent), amount as i32));
        }
        if let Some(mana) = self.attempt(|p| p.mana_from_sources("that? was? spent to cast")) {
            return Some(mana);
        }
        if self.eat("mana spent to cast") {
            return Some(Value::Stat(Stat::ManaSpent(None), self.named_object()?.settled()?));
        }
        if self.eat("{e} paid this way") {
            return self.outcome("paid").map(|_| Value::X);
        }
        if self.eat("coin|coins that comes|come|came up heads") {
            return self.outcome_amount("tossed");
        }
        if self.eat("flip|flips you won|win") {
            return self.outcome_amount("won");
        }
        if let Some(object) = self.after("colors", |p| p.demonstrative().filter(|_| p.eat("is|was"))) {
            return Some(Value::Distinct(Aspect::Colors, object.settled()?));
        }
        if self.eat("player|players who has|have lost the game") {
            return Some(Value::Losers);
        }
        if let Some(kind) = self.attempt(Self::unspent_mana) {
            return Some(kind);
        }
        if self.eat("of its creature types") {
            let types = Value::Distinct(Aspect::CreatureTypes, self.it()?.select);
            return Some(Value::Min(vec![types, Value::N(self.after(", to a maximum of", Self::cardinal)?)]));
        }
        if self.eat("of its colors") || self.eat("colors it is") {
            return Some(Value::Distinct(Aspect::Colors, self.it()?.select));
        }
        if let Some(object) = self.after("of", |p| p.named_object().filter(|_| p.eat("'s colors"))) {
            return Some(Value::Distinct(Aspect::Colors, object.settled()?));
        }
        if let Some(color) = self.attempt(|p| {
            p.color().filter(|_| !p.sees("mana symbol|symbols in the mana") && p.eat("mana symbol|symbols in"))
        }) {
            let objects = if self.eat("its") { self.it() } else { self.named_object().filter(|_| self.eat("'s")) };
            let objects = objects.filter(|_| self.eat("mana cost|costs"))?;
            return Some(Value::Stat(Stat::Symbols(color.into()), objects.settled()?));
        }
        if let Some(color) =
            self.attempt(|p| p.color().filter(|_| p.eat("mana symbol|symbols in the mana cost|costs of")))
        {
            return Some(Value::Stat(Stat::Symbols(color.into()), self.thing()?.settled()?));
        }
        let aspect = self.pick(&[
            ("basic land type|types among", Aspect::BasicLandTypes),
            ("card type|types among", Aspect::CardTypes),
            ("color|colors among", Aspect::Colors),
            ("different color pairs among", Aspect::ColorPairs),
            ("kind|kinds of counter on", Aspect::CounterKinds),
            ("different kinds of counters among", Aspect::CounterKinds),
            ("permanent type|types among", Aspect::PermanentTypes),
            ("color|colors of mana spent to cast", Aspect::ColorsSpent),
            ("different power|powers among", Aspect::Powers),
            ("different? mana value|values among", Aspect::ManaValues),
            ("differently named", Aspect::Names),
        ])?;
        let things = self.attempt(Self::spells_cast_so_far).or_else(|| self.thing()?.settled())?;
        Some(Value::Distinct(aspect, things))
    }

    /// "Creature that died this turn", "spell you've cast this turn", "1 life lost this way".
    fn counted_events(&mut self) -> Option<Value> {
        if self.line_had("whenever one or more nonland cards are milled") && self.eat("nonland cards milled this way") {
            return self.that_amount();
        }
        if self.eat("cards in the hand of the opponent with the most cards in hand") {
            return Some(Value::Most(
                all(Filter::Opponent),
                Box::new(count(cards_in(Zone::Hand, Filter::Is(Select::Candidate)))),
            ));
        }
        if self.line_had("whenever you scry") && self.eat("card|cards looked at while scrying this way") {
            self.found.read_event = true;
            return Some(Value::EventAmount);
        }
        if let Some(kind) =
            self.attempt(|p| p.description().filter(|it| it.noun.card && p.eat("exiled from their hand this way")))
        {
            let cards = and([Filter::Is(self.outcomes("exiled")?.select), kind.filter]);
            return Some(Value::Times(Box::new(event(
                On::Moves { from: Zone::Hand.into(), to: Zone::Exile.into() },
                cards,
            ))));
        }
        if let Some(most) = self.after("card fewer than", Self::cardinal) {
            let hand = self.after("in", Self::zone).map(|(zone, owner)| cards_in(zone, owner))?;
            return Some(Value::Max(vec![Value::N(0), sum(vec![Value::N(most), negative(count(hand))])]));
        }
        if self.eat("1 damage prevented this way") {
            return self.outcome("prevented").map(|_| Value::EventAmount);
        }
        if let Some(combat) = self.after("1", |p| p.damage_kind().filter(|_| p.eat("dealt to"))) {
            if self.sentence_had("whenever") && self.sees("them .") && self.eat("them") {
                return self.that_amount().filter(|it| *it == Value::EventAmount);
            }
            return self.damage_this_turn(combat);
        }
        if self.eat("creature|creatures it devoured") {
            return self.it_that(|m| m.select == Some(Select::This)).map(|_| Value::Remembered);
        }
        // 121.6c: draws that replace these count too, though nothing can be done to their cards.
        if self.eat("card|cards drawn this way") {
            return self.outcome_amount("drawn");
        }
        if self.sentence_has("this turn")
            && let Some(total) = self.after("1", Self::life_this_turn)
        {
            return Some(total);
        }
        if self.eat("1 life you? gained|lost") || self.sentence_had("whenever") && self.eat("1 life they gained") {
            let how = self.previous_word();
            return if self.eat("this way") { self.outcome_amount(how) } else { self.that_amount() };
        }
        if self.eat("creature|creatures you attacked with this turn") {
            return Some(Value::Count(Select::Earlier(Box::new(player_event(On::Attacks, Filter::You)))));
        }
        if self.eat("time|times") {
            let attacker = self.named_object().filter(|_| self.eat("has attacked this turn"))?;
            return Some(Value::Times(Box::new(event(On::Attacks, attacker.filter()?))));
        }
        let other = self.eat("other");
        let described = self.description_after(Determiner::Each)?;
        let subject = described.filter.clone();
        if !other && let Some(combat) = self.after("you controlled that dealt", Self::damage_kind) {
            let recipient = self.after("to", Self::participant).map_or(Filter::Any, |it| it.located());
            let dealt = Pattern { other: subject, player: Filter::You, ..event(On::Damage { combat }, recipient) };
            return self.expect("this turn").map(|()| Value::Count(Select::EarlierOthers(Box::new(dealt))));
        }
        let pattern = if self.eat("you had enter the? battlefield? under your control") {
            Pattern { player: Filter::You, ..event(enters(), subject) }
        } else if self.eat("that died") {
            let player = if self.eat("under your control") { Filter::You } else { Filter::Any };
            Pattern { player, ..event(dies(), subject) }
        } else if described.implied == Some(Zone::Battlefield) && self.eat("that was|were exiled under") {
            let player = self.possessive_filter().filter(|_| self.eat("control"))?;
            Pattern { player, ..event(On::Moves { from: Zones::BATTLEFIELD, to: Zone::Exile.into() }, subject) }
        } else if let Some(moved) = self.attempt(|p| p.earlier_move(described)) {
            moved
        } else {
            let player = if self.eat("you've") {
                Filter::You
            } else if self.eat("they've") {
                self.that_player()?.filter()?
            } else {
                self.attempt(Self::player_filter).unwrap_or_default()
            };
            self.eat("has|have");
            let on = self.pick(&[
                ("cast", On::Casts),
                ("drawn", On::Draws),
                ("discarded", On::Discards),
                // 702.29d: to cycle a card is to discard it.
                ("cycled or discarded", On::Discards),
                ("created", On::CreatesTokens),
                ("sacrificed", On::Sacrifices),
            ])?;
            require(on != On::CreatesTokens || subject == Filter::Token)?;
            Pattern { player, ..event(on, subject) }
        };
        if pattern.on == On::Casts && self.eat("before it this turn") {
            return self.it_that(|m| m.select == Some(Select::Subject)).map(|_| Value::TimesBefore(Box::new(pattern)));
        }
        require(
            !other
                || pattern.on == On::Casts
                    && (self.context.is_static()
                        || self.source.is_spell()
                        || self.context.setting == Setting::Entering),
        )?;
        self.expect("this turn")?;
        // A spell is not yet cast while its cost is worked out, so every one so far is another.
        let others = (other && !self.context.is_static()).then(|| !THIS);
        let origin = (pattern.on == On::Casts).then(|| self.after("from", Self::cast_origin)).flatten();
        let subject = and([pattern.subject.clone()].into_iter().chain(others).chain(origin));
        let times = Value::Times(Box::new(Pattern { subject, ..pattern }));
        let is_beyond = self.eat("other than the first");
        Some(if is_beyond { Value::Max(vec![Value::N(0), sum(vec![times, Value::N(-1)])]) } else { times })
    }

    fn counted_things(&mut self) -> Option<Value> {
        if self.sees("of your opponents who") {
            self.advance(1);
        }
        if self.sees("your opponents with|who") {
            self.advance(1);
        }
        if self.eat("opponent|opponents you have") {
            return Some(count(Filter::Opponent));
        }
        if let Some(group) = self.after("of", Self::named_object) {
            return Some(Value::Count(group.settled()?));
        }
        let described = self.first(&[Self::player_description, |p| p.other_description(Determiner::Each)])?;
        let total = count(described.located()?);
        Some(if self.eat("beyond the first") {
            Value::Max(vec![Value::N(0), sum(vec![total, Value::N(-1)])])
        } else {
            total
        })
    }

    /// Multiplies by a following "for each ...", if there is one.
    pub fn for_each(&mut self, value: Value) -> Value {
        times(value, self.after("for each", Self::counted).unwrap_or(ONE))
    }

    /// "Unspent green mana you have".
    pub fn unspent_mana(&mut self) -> Option<Value> {
        let kind = self.expect("unspent").map(|()| self.color().map(ManaType::from))?;
        self.expect("mana you have").map(|()| Value::Stat(Stat::Unspent(kind), Select::You))
    }

    /// "You've put on creatures under your control this turn", after some counters.
    fn counters_put_by_you(&mut self, kind: Option<Counter>) -> Option<Pattern> {
        let holders = self.after("you've put on", Self::description)?.located()?;
        let yours = if self.eat("under your control") { controlled_by(Filter::You) } else { Filter::Any };
        self.expect("this turn")
            .map(|()| Pattern { player: Filter::You, ..event(On::CountersPut(kind), and([holders, yours])) })
    }
}
