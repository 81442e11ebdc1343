//! Statements about the game, as they follow "if", "unless" and "as long as".

mod attacks;
mod cards;
mod groups;
mod keywords;
mod objects;
mod players;

use crate::anaphora::Note;
use crate::build::*;
use crate::events::{Mood, happened_often};
use crate::nouns::Determiner;
use crate::parser::{Context, Parser};
use crate::words::Number;
use crate::words::Polarity::{Affirmed, Denied};

fn enough(filter: Filter, compare: Compare, bound: Value) -> Condition {
    match (compare, bound) {
        (Compare::AtLeast, Value::N(1)) => Condition::Exists(filter),
        (Compare::Equal, Value::N(0)) => !Condition::Exists(filter),
        (compare, bound) => Condition::Compare(count(filter), compare, bound),
    }
}

impl Parser<'_> {
    pub fn condition(&mut self) -> Option<Condition> {
        let first = self.attempt(Self::statement)?;
        match &first {
            Condition::Compare(more, Compare::Greater, less) | Condition::Compare(less, Compare::Less, more) => {
                self.notes.push(Note::Difference(sum(vec![more.clone(), negative(less.clone())])))
            }
            _ => {}
        }
        if let Some(second) = self.after(",? and if?", Self::statement) {
            return Some(both([first, second]));
        }
        Some(either([first].into_iter().chain(self.after("or if?", Self::statement))))
    }

    /// "If ...," at the start of a sentence.
    pub fn leading_condition(&mut self) -> Option<Condition> {
        self.after("if", |p| p.condition().filter(|_| p.eat(",")))
    }

    fn statement(&mut self) -> Option<Condition> {
        self.first(&[
            Self::meld_condition,
            Self::searched_condition,
            Self::keyword_statement,
            Self::cards_statement,
            Self::attack_statement,
            Self::placing_statement,
            Self::outcome_statement,
            Self::turn_statement,
            Self::history_statement,
            Self::past_of_player,
            Self::board_statement,
            |p| {
                // After "if there are three counters on this artifact", "it" is the artifact.
                p.found.named_this = false;
                let condition = p.aside(Self::existence)?;
                if p.found.named_this {
                    p.mention(Select::This, p.source.noun(), Number::One);
                }
                Some(condition)
            },
            Self::player_statement,
            Self::object_statement,
            |p| {
                let kind = p.after("a|an", |p| p.aside(Self::description))?.located()?;
                let keyword = p.after("has", Self::keyword_filter)?;
                Some(Condition::Exists(and([kind, keyword])))
            },
            Self::mana_spent,
            Self::group_statement,
            |p| {
                let value = p.attempt(Self::object_value).or_else(|| p.value())?;
                p.expect("is|was|remains")?;
                if let Some(is_odd) = p.says_rather_than("odd", "even") {
                    return Some(against_even(value, if is_odd { Compare::Greater } else { Compare::Equal }));
                }
                if let Value::Stat(stat, _) = value
                    && let Some(model) =
                        p.after("greater than", |p| p.aside(Self::this).filter(|_| p.sees("'s ,") && p.eat("'s")))
                {
                    return Some(Condition::Compare(value, Compare::Greater, Value::Stat(stat, model.select)));
                }
                if let Some(other) = p.after("different from its base power", |_| {
                    if let Value::Stat(Stat::Power, of) = &value { Some(of.clone()) } else { None }
                }) {
                    return Some(!Condition::Compare(value, Compare::Equal, Value::Stat(Stat::BasePower, other)));
                }
                let (compare, bound) = p.comparison()?;
                Some(Condition::Compare(value, compare, bound))
            },
        ])
    }

    /// "You put a land card onto the battlefield this way", "you don't put the card into your hand".
    fn placing_statement(&mut self) -> Option<Condition> {
        if self.eat("you put no cards into your hand this way") {
            return Some(!Condition::Is(self.arrivals(Zone::Hand)?.select, Filter::Any));
        }
        let polarity = self.pick(&[("you put", Affirmed), ("you don't|didn't put", Denied)])?;
        let kind = if self.eat_any(&["the|that card", "it"]) {
            None
        } else {
            Some(self.participant().filter(|it| it.at_least.is_none() && it.particular.is_none())?)
        };
        let zone = self.pick(&[("into your hand", Zone::Hand), ("onto the battlefield", Zone::Battlefield)])?;
        require(self.eat("this way") || kind.is_none())?;
        let placed = self.arrivals(zone)?.select;
        Some(polarity.of(match (kind, placed) {
            (None, Select::Var(moved)) => Condition::Did(moved),
            (kind, placed) => Condition::Is(placed, kind?.bare()),
        }))
    }

    /// "You do", "the player doesn't", "a creature card is exiled this way".
    pub fn outcome_statement(&mut self) -> Option<Condition> {
        if self.sees("a player does ,") || self.sees("no one|player does ,") {
            let polarity = if self.sees("no") { Denied } else { Affirmed };
            if let Some(Value::Var(taken)) = self.outcome_amount("offered") {
                self.advance(3);
                return Some(polarity.of(Condition::Did(taken)));
            }
        }
        if let Some(won) = self.pick(&[("you|they win the flip", Affirmed), ("you|they lose the flip", Denied)]) {
            let Value::Var(flip) = self.outcome_amount("flipped")? else { return None };
            return Some(won.of(Condition::Did(flip)));
        }

        if self.eat_any(&[
            "you don't|didn't cast it this way",
            "you don't cast that card this way",
            "it wasn't cast this way",
        ]) || self.sees("you don't cast it ,") && self.eat("you don't cast it")
        {
            let Value::Var(cast) = self.outcome_amount("cast")? else { return None };
            return Some(!Condition::Did(cast));
        }
        let answered = self.attempt(|p| {
            p.player()?;
            let done = p
                .pick(&[("do|does", Affirmed), ("pay|pays", Affirmed), ("don't|doesn't|can't", Denied)])
                .filter(|_| p.sees(",") || p.sees("or if"))?;
            Some(done.of(p.did()?))
        });
        if answered.is_some() {
            return answered;
        }
        if self.eat("you draw one or more cards this way") {
            return Some(at_least(self.outcome_amount("drawn")?, 1));
        }
        if self.eat("excess damage was dealt") {
            if self.eat("to a creature this way") {
                let is_creature = Condition::Is(self.outcome("damaged")?.select, Filter::Type(Type::Creature));
                return Some(both([is_creature, at_least(self.outcome_amount("in excess")?, 1)]));
            }
            self.attempt(|p| p.after("to", |p| p.aside(Self::named_object)));
            return Some(at_least(self.expect("this way").and_then(|()| self.outcome_amount("in excess"))?, 1));
        }
        if self
            .attempt(|p| {
                p.aside(Self::demonstrative).filter(|it| it.is_single() && p.eat("is put into a graveyard this way"))
            })
            .is_some()
        {
            return Some(Condition::Is(self.outcome("destroyed")?.select, Filter::In(Zone::Graveyard)));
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
        let active = self.after("you", |p| p.pick(&verbs)).or_else(|| {
            self.after("that|the player", |p| {
                p.pick(&[("discards", "discarded"), ("mills", "milled"), ("sacrifices", "sacrificed")])
            })
            .filter(|_| !self.notes.iter().any(|note| matches!(note, Note::Doers(_))))
        });
        let participant = self.participant()?;
        let outcome = match active {
            Some(how) => self.outcome(how)?,
            None if self.eat("dies") => self.outcome("destroyed")?,
            None => self.expect("is|was|are|were").and_then(|()| self.participle())?,
        };
        // The destroyed creature did not die if it went somewhere else.
        let in_graveyard = such_that(Condition::Is(Select::Candidate, Filter::In(Zone::Graveyard)));
        let died = if self.previous_word() == "dies" { in_graveyard } else { Filter::Any };
        self.expect("this way")?;
        require(outcome.noun.object)?;
        let things = outcome.meant_by(&participant.described);
        let found = and([Filter::Is(things.clone()), participant.bare(), died.clone()]);
        if outcome.how == "damaged"
            && self.sees(", it|they|that|tap")
            && self.targets.len() == 1
            && !self.sentence_has("would")
            && participant.at_least.is_none()
        {
            self.cursor.clause += 1;
            self.mention(things.clone(), participant.described.noun, Number::One);
        }
        Some(match participant.at_least {
            Some(least @ 2..) => at_least(count(found), least),
            _ => Condition::Is(things, and([participant.bare(), died])),
        })
    }

    fn turn_statement(&mut self) -> Option<Condition> {
        if self.eat("this is the first or second time this ability has resolved this turn") {
            return Some(!at_least(Value::TimesResolved, 3));
        }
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
        if let Some(turns) =
            self.after("it 's your", |p| p.list("or", Self::ordinal).filter(|_| p.eat("turn of the game")))
        {
            let is_turn =
                |nth| Condition::Compare(Value::Stat(Stat::Turns, Select::You), Compare::Equal, Value::N(nth));
            return Some(both([your_turn(), either(turns.into_iter().map(is_turn))]));
        }
        let polarity = self.pick(&[("it 's|is not", Denied), ("it isn't", Denied), ("it 's|is", Affirmed)])?;
        Some(polarity.of(self.period()?))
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
                let kinds = p.after("you've cast both", |p| p.list("and", |p| p.after("a|an", Self::description)))?;
                Some(both(
                    kinds
                        .into_iter()
                        .map(|kind| happened(Pattern { player: Filter::You, ..event(On::Casts, kind.filter) })),
                ))
            },
            |p| {
                let is_both = p.says_rather_than("you gained and lost life", "you gained or lost life")?;
                let changes = [On::GainsLife, On::LosesLife].map(|on| happened(player_event(on, Filter::You)));
                Some(if is_both { both(changes) } else { either(changes) })
            },
            |p| {
                let event = p.after("no", |p| {
                    p.within(Context { looking_back: true, ..p.context }, |p| p.event(Mood::Actual))
                })?;
                Some(!happened_often(event.patterns, 1)?)
            },
            |p| {
                let (compare, bound) = p.how_many()?;
                let on = On::Damage { combat: p.damage_kind()? };
                let recipient = p.after("was dealt to", Self::named_object)?.filter()?;
                Some(Condition::Compare(Value::Total(Box::new(event(on, recipient))), compare, bound))
            },
            |p| {
                let played =
                    p.pick(&[("you didn't play", Denied), ("you played", Affirmed), ("you've played", Affirmed)])?;
                p.expect("a card from exile")?;
                let from_exile =
                    [(On::Casts, Filter::WasCast(Some(Zone::Exile))), (On::PlaysLand, Filter::In(Zone::Exile))];
                let plays = from_exile
                    .map(|(on, origin)| Pattern { player: Filter::You, ..event(on, and([Filter::Card, origin])) });
                Some(played.of(either(plays.map(happened))))
            },
            |p| {
                let player = p.player().filter(|it| it.is_single() && p.eat("haven't|hasn't|didn't cast"))?.filter()?;
                let spell = p.participant().filter(|it| it.at_least.is_none())?;
                Some(!happened(Pattern { player, ..event(On::Casts, spell.bare()) }))
            },
            |p| {
                p.eat("you had");
                let polarity = if p.sees("you didn't|haven't") { Denied } else { Affirmed };
                let event = p.within(Context { looking_back: true, ..p.context }, |p| p.event(Mood::Actual))?;
                Some(polarity.of(happened_often(event.patterns, event.at_least.unwrap_or(1))?))
            },
            Self::damage_so_far,
        ])?;
        let about_this = |note: &Note| matches!(note, Note::Mention(m) if m.select == Some(Select::This));
        let kept: Vec<_> = self.notes.drain(start..).filter(about_this).collect();
        self.notes.extend(kept);
        self.expect("this turn").map(|()| condition)
    }

    /// "There are seven or more cards in your graveyard", "no creatures are on the battlefield".
    fn existence(&mut self) -> Option<Condition> {
        if let Some((zone, owner)) =
            self.attempt(|p| p.zone().filter(|(_, owner)| *owner == Filter::You && p.eat("has")))
        {
            let (compare, bound) = self.how_many().filter(|_| self.eat("cards in it"))?;
            return Some(enough(cards_in(zone, owner), compare, bound));
        }
        if let Some((compare, bound)) =
            self.after("a graveyard|library has", |p| p.how_many().filter(|_| p.eat("cards in it")))
        {
            let zone = if self.sentence_had("library") { Zone::Library } else { Zone::Graveyard };
            return Some(Condition::Exists(and([
                Filter::Player,
                such_that(enough(cards_in(zone, Filter::Is(Select::Candidate)), compare, bound)),
            ])));
        }
        if let Some((compare, bound)) = self.after("cards with", Self::how_many) {
            require(self.eat("different mana values are exiled with") && self.this()?.select == Select::This)?;
            return Some(Condition::Compare(Value::Distinct(Aspect::ManaValues, Select::ExiledWith), compare, bound));
        }
        let there = self.eat("there is|are|'s");
        let determiner = self.another();
        let (compare, bound) =
            if determiner == Determiner::Another { (Compare::AtLeast, ONE) } else { self.how_many()? };
        if there && let Some(value) = self.attempt(|p| p.counted().filter(|value| !matches!(value, Value::Count(_)))) {
            return Some(Condition::Compare(value, compare, bound));
        }
        let mut described = self.other_description(determiner)?;
        if !there {
            self.expect("is|are")?;
            let start = self.cursor.at;
            let state = self.attempt(Self::relation).or_else(|| self.adjective());
            described.narrow(state.unwrap_or_default());
            self.qualifiers(&mut described);
            require(self.cursor.at > start)?;
        }
        Some(enough(described.located()?, compare, bound))
    }

    fn board_statement(&mut self) -> Option<Condition> {
        self.expect("there is no monarch")
            .map(|()| !Condition::Exists(and([Filter::Player, Filter::Status(Status::Monarch)])))
    }

    /// "An opponent had an artifact enter the battlefield under their control this turn".
    fn past_of_player(&mut self) -> Option<Condition> {
        require(self.sentence_has("this turn"))?;
        let players = self.aside(Self::player_filter)?;
        Some(Condition::Exists(and([Filter::Player, players, self.history_of_player()?])))
    }
}
