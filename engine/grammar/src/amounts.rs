//! Numbers that the text states or says how to work out.

use super::anaphora::Note;
use super::build::*;
use super::parser::{Parser, unquoted};
use super::words::{Number, cardinal};

impl Parser<'_> {
    /// "A", "three", "X", "that many" or "twice X".
    pub fn number(&mut self) -> Option<Value> {
        if self.eat("a|an") {
            return Some(ONE);
        }
        if self.eat_any(&["that many|much", "that number|amount of"]) {
            let amount = self.that_amount()?;
            return Some(self.plus_or_minus(amount));
        }
        if let Some(value) = self.after("twice", Self::number) {
            return Some(times(Value::N(2), value));
        }
        if self.sees("half x|that") {
            let whole = self.after("half", Self::number)?;
            return self.halved(whole);
        }
        if self.eat("x") {
            let x = self.x()?;
            return Some(if self.sees("minus one") || self.sees("plus") { self.plus_or_minus(x) } else { x });
        }
        let number = self.cardinal()? * if self.eat("hundred") { 100 } else { 1 };
        let multiple = self.after("times", |p| p.sees("x|that").then(|| p.number()).flatten());
        Some(times(Value::N(number), multiple.unwrap_or(ONE)))
    }

    /// Adds a following "plus 1" or "minus 1", if there is one.
    pub fn plus_or_minus(&mut self, amount: Value) -> Value {
        let change = self.attempt(|p| Some(Value::N(p.pick(&[("plus", 1), ("minus", -1)])? * p.cardinal()?)));
        sum([amount].into_iter().chain(change).collect())
    }

    /// "Twice", "three times" or "for each ...", and otherwise once.
    pub fn repetitions(&mut self) -> Value {
        let stated =
            self.first(&[|p| p.eat("twice").then_some(Value::N(2)), |p| p.number().filter(|_| p.eat("times"))]);
        self.for_each(stated.unwrap_or(ONE))
    }

    /// What X stands for here.
    pub fn x(&mut self) -> Option<Value> {
        let defined = self.notes.iter().rev().find_map(|note| match note {
            Note::X(value, vars) => Some((value.clone(), *vars)),
            _ => None,
        });
        let Some((value, vars)) = defined else { return self.found.has_x().then_some(Value::X) };
        self.found.before_x.get_or_insert(self.found.next_var);
        self.found.used |= vars;
        Some(value)
    }

    /// Reads what may end a clause and settle its numbers: ", rounded up" and ", where X is ...".
    pub fn x_definition(&mut self) {
        if self.notes[self.cursor.sentence.min(self.notes.len())..].iter().any(|note| matches!(note, Note::Halved)) {
            self.eat(", rounded up|down");
        }
        self.after(", where x is", |p| {
            let used = std::mem::take(&mut p.found.used);
            p.found.read_actor = false;
            let value = p.value()?;
            // The number of targets, and an amount that is divided among them, are settled then anyway.
            if p.sentence_had("distribute|divided|targets")
                || p.targets
                    .last()
                    .is_some_and(|it| matches!(it.count, Quantity::UpTo(ref most) if *most == value || most.has_x()))
            {
                p.eat_any(&["as you cast this spell", "as you activate this ability"]);
            }
            p.notes.push(Note::Definition(value, p.found.used));
            p.found.used |= used;
            Some(())
        });
    }

    /// Reads a sentence that may end by defining X. The definition can refer to what the sentence names, so the
    /// sentence is read twice: once to reach the definition, and once with it.
    pub fn defining_x<T>(&mut self, rule: impl Fn(&mut Self) -> Option<T>) -> Option<T> {
        if !self.sentence_has(", where x is") {
            return rule(self);
        }
        // An X that is used again later keeps the value that it had (608.2h), so it goes into a variable.
        let rest = self.rest();
        let uses = unquoted(rest).filter(|&at| rest[at].word.split(['/', '+', '-', '{', '}']).any(|part| part == "x"));
        let kept = if uses.count() > 2 && !self.context.is_static() { Some(self.new_var()?) } else { None };
        self.found.before_x = None;
        let start = self.checkpoint();
        self.notes.extend([Note::X(Value::X, 0), Note::Spent]);
        rule(self)?;
        let (value, vars) = self.notes[start.notes..].iter().find_map(|note| match note {
            Note::Definition(value, vars) => Some((value.clone(), *vars)),
            _ => None,
        })?;
        // One variable cannot hold a different X for each player.
        require(kept.is_none() || !self.found.read_actor)?;
        // X cannot depend on the result of the instruction that uses it.
        require((vars & !self.found.each_vars).unbounded_shr(self.found.before_x?.into()) == 0)?;
        self.restore(start);
        self.notes.extend(match kept {
            Some(var) => {
                [Note::X(Value::Var(var), vars | 1 << var), Note::Binding(var, Box::new(Effect::Compute(value)))]
            }
            None => [Note::X(value, vars), Note::Spent],
        });
        let result = rule(self)?;
        require(kept.is_none() || self.found.x_bound == kept).map(|()| result)
    }

    /// Takes the instruction that works out X, if the instruction just read is the first to need it.
    pub fn x_binding(&mut self) -> Option<Effect> {
        let place = self.notes.iter().rposition(|note| matches!(note, Note::X(..)))? + 1;
        let Some(Note::Binding(var, effect)) = self.notes.get(place).cloned() else { return None };
        require(!self.context.several_actors && self.is_read(var) && self.found.x_bound != Some(var))?;
        self.found.x_bound = Some(var);
        Some(bind(var, *effect))
    }

    pub fn stat(&mut self) -> Option<Stat> {
        self.pick(&[
            ("power", Stat::Power),
            ("toughness", Stat::Toughness),
            ("mana value|values", Stat::ManaValue),
            ("converted mana cost", Stat::ManaValue),
            ("loyalty", Stat::Loyalty),
        ])
    }

    /// Any expression for a number.
    pub fn value(&mut self) -> Option<Value> {
        self.aside(|p| {
            let mut terms = vec![p.attempt(Self::term_value)?];
            while let Some(term) =
                p.first(&[|p| p.after("plus", Self::term_value), |p| p.after("minus", Self::term_value).map(negative)])
            {
                terms.push(term);
            }
            Some(sum(terms))
        })
    }

    fn term_value(&mut self) -> Option<Value> {
        self.first(&[
            |p| Some(times(Value::N(2), p.after("twice|double", Self::term_value)?)),
            |p| Some(times(Value::N(p.cardinal()?), p.after("times", Self::term_value)?)),
            |p| p.after("half", Self::term_value).and_then(|whole| p.halved(whole)),
            |p| require(p.sentence_has(", whichever is greater")).and_then(|()| p.further_value()),
            |p| p.after("the total? number of", Self::counted),
            |p| {
                let stat = p.after("the", Self::stat).filter(|_| p.eat("of the creature that died"))?;
                Some(Value::Stat(stat, p.refer(|m| m.select == Some(Select::Subject))?.select))
            },
            Self::further_value,
            Self::amount_of_event,
            Self::most_of_one_player,
            Self::aggregate,
            Self::player_value,
            Self::object_value,
            |p| p.number().filter(|_| !matches!(p.previous_word(), "a" | "an")),
        ])
    }

    /// Reads ", rounded up" or ", rounded down", or looks ahead to the words that say which.
    pub fn halved(&mut self, whole: Value) -> Option<Value> {
        let up = self.says_rather_than(",? rounded up", ",? rounded down").or_else(|| {
            let words = if self.sentence_has("rounded") { "rounded" } else { "round up|down each time" };
            let distance = self.distance_to(words)?;
            self.notes.push(Note::Halved);
            self.ahead(distance + 1, |p| p.says_rather_than("up", "down"))
        })?;
        Some(Value::Quotient(Box::new(if up { sum(vec![whole, ONE]) } else { whole }), 2))
    }

    fn amount_of_event(&mut self) -> Option<Value> {
        if let Some(this) = self.after("the last noted life total for", Self::this) {
            return (this.select == Select::This).then_some(Value::Remembered);
        }
        if self.source.remembers_number && self.eat_any(&["the last? chosen number", "that number"]) {
            return Some(Value::Remembered);
        }
        if self.line_began("whenever you roll") && self.eat("the result|roll") {
            self.found.read_event = true;
            return Some(Value::EventAmount);
        }
        if !self.sees("the number of") && self.eat_any(&["the result|number", "that number", "the chosen number"]) {
            return self.outcome_amount("numbered");
        }
        if self.eat("that excess damage") || !self.sees("the excess damage") && self.eat("the excess") {
            let is_of_event = self.sentence_had("whenever") && self.sentence_had("noncombat");
            return if is_of_event { self.that_amount() } else { self.outcome_amount("in excess") };
        }
        let is_of_trigger = |p: &Self| {
            p.notes.iter().any(|it| matches!(it, Note::Amount(Value::EventAmount)))
                && !p.notes.iter().any(|it| matches!(it, Note::Damage(..)))
        };
        if self.sees("the damage dealt .") && is_of_trigger(self) && self.eat("the damage dealt") {
            self.found.read_event = true;
            return Some(Value::EventAmount);
        }
        if self.eat("the difference") {
            return self.recall(|note| if let Note::Difference(value) = note { Some(value.clone()) } else { None });
        }
        if self.eat_any(&[
            "that damage",
            "the amount of damage it dealt to that player",
            "the amount of damage this creature dealt to that player",
        ]) || self.sees("the damage .") && self.eat("the damage")
            || self.sentence_had("whenever")
                && self.sentence_had("deals")
                && self.sees("the amount of damage dealt .")
                && self.eat("the amount of damage dealt")
            || self.line_had("gain")
                && !self.sees("the amount of life you gained this")
                && self.eat("the amount of life you gained")
        {
            return self.that_amount();
        }
        self.expect("the total? amount? of?")?;
        if let Some(how) = self.pick(&[("life lost this way", "lost"), ("damage dealt this way", "damaged")]) {
            return self.outcome_amount(how);
        }
        if self.eat("excess damage dealt") {
            self.attempt(|p| p.after("to", |p| p.aside(Self::named_object)));
            return self.expect("this way").and_then(|()| self.outcome_amount("in excess"));
        }
        if self.eat("damage prevented this way") {
            return self.outcome("prevented").map(|_| Value::EventAmount);
        }
        if let Some(mana) = self.attempt(|p| p.mana_from_sources("spent to cast")) {
            return Some(mana);
        }
        if self.eat("mana spent to cast") {
            return Some(Value::Stat(Stat::ManaSpent(None), self.named_object()?.settled()?));
        }
        if self.eat("damage those creatures dealt to that player") {
            return self.that_amount().filter(|amount| *amount == Value::EventAmount);
        }
        if let Some(combat) = self.attempt(|p| p.damage_kind().filter(|_| p.eat("already? dealt to"))) {
            return self.damage_this_turn(combat);
        }
        self.life_this_turn()
    }

    /// What follows "damage dealt to": "you so far this turn by artifacts".
    pub fn damage_this_turn(&mut self, combat: Option<bool>) -> Option<Value> {
        let recipients = self.related_thing().filter(|_| self.eat("so? far? this turn"))?;
        let other = self
            .after("by", |p| require(!p.sees("other|another")).and_then(|()| p.testing(Self::related_thing)))
            .unwrap_or_default();
        Some(Value::Total(Box::new(Pattern { other, ..event(On::Damage { combat }, recipients) })))
    }

    /// "Life your opponents have lost this turn".
    pub fn life_this_turn(&mut self) -> Option<Value> {
        self.expect("life")?;
        if let Some(on) = self.pick(&[("lost by", On::LosesLife), ("gained by", On::GainsLife)]) {
            let player = self.player_filter().filter(|_| self.eat("this turn"))?;
            return Some(Value::Total(Box::new(player_event(on, player))));
        }
        let player = if self.eat("you've") { Filter::You } else { self.player_filter()? };
        let on =
            self.pick(&[("have|has? gained this turn", On::GainsLife), ("have|has? lost this turn", On::LosesLife)])?;
        Some(Value::Total(Box::new(player_event(on, player))))
    }

    /// "The greatest power among creatures you control", "the total power of ...".
    fn aggregate(&mut self) -> Option<Value> {
        type Make = fn(Stat, Select) -> Value;
        let make = self.pick::<Make>(&[
            ("the greatest|highest", Value::Greatest),
            ("the least|lowest", Value::Least),
            ("the total?", Value::Stat),
        ])?;
        if self.saw("greatest", 1) && self.eat("power and/or toughness among") {
            let things = self.thing()?.settled()?;
            return Some(Value::Max([Stat::Power, Stat::Toughness].map(|stat| make(stat, things.clone())).into()));
        }
        if self.eat("life total among all? players") {
            return Some(make(Stat::Life, all(Filter::Player)));
        }
        let stat = self.stat()?;
        self.expect("among|of")?;
        if self.eat("a commander you own on the battlefield or in the command zone") && self.sentence_had("greatest") {
            return Some(make(stat, all(and([your_commander(), or([ON_BATTLEFIELD, Filter::In(Zone::Command)])]))));
        }
        if self.sentence_had("greatest") && self.eat("a commander they own on the battlefield or in the command zone") {
            let theirs = owned_by(self.that_player()?.filter()?);
            return Some(make(
                stat,
                all(and([Filter::Status(Status::Commander), theirs, or([ON_BATTLEFIELD, Filter::In(Zone::Command)])])),
            ));
        }
        if self.eat("your commanders") {
            return Some(make(stat, all(your_commander())));
        }
        if let Some(spells) = self.attempt(Self::spells_cast_so_far) {
            return Some(make(stat, spells));
        }
        let first = self.thing()?.settled()?;
        let second = self.after("and", |p| p.thing().filter(|it| it.noun.card && p.at_sentence_end())?.settled());
        Some(make(stat, union([first].into_iter().chain(second).collect())))
    }

    fn player_value(&mut self) -> Option<Value> {
        let player = self.possessive().filter(|player| player.is_single())?.select;
        if self.eat("devotion to") {
            let permanents = all(and([ON_BATTLEFIELD, controlled_by(is(player))]));
            let is_named = self.source.names_one_thing && self.eat_any(&["that color", "the chosen color"]);
            return Some(Value::Stat(
                if is_named { Stat::NamedSymbols } else { Stat::Symbols(self.colors()?) },
                permanents,
            ));
        }
        let stat = self.pick(&[
            ("life total", Stat::Life),
            ("starting life total", Stat::StartingLife),
            ("speed", Stat::Speed),
        ])?;
        Some(Value::Stat(stat, player))
    }

    /// "Its power", "that spell's mana value".
    pub fn object_value(&mut self) -> Option<Value> {
        let object = if self.eat("his|her") {
            Select::This
        } else if self.eat("its") {
            let sized = self.sees("power|toughness");
            self.it_that(|m| !sized || m.noun.may_be(Type::Creature) || m.select != Some(Select::This))?.select
        } else if self.sentence_had("each") && self.saw("deal damage equal to", 4) && self.eat("their") {
            Select::Candidate
        } else if self.eat("their total") {
            self.refer(|m| m.noun.object && m.number == Number::Many)?.select
        } else {
            let is_card = self.sees("that card");
            let is_size_of_exiled = self.sees("the exiled card 's power|toughness");
            let object = self.named_object()?;
            let has_left =
                self.saw("creature", 1) && matches!(object.noun.zone, Some(Zone::Exile | Zone::Hand | Zone::Library));
            match self.expect("'s").and(object.settled())? {
                // 608.2h: it is the card that was targeted, and not the permanent that this may have become.
                target @ Select::Target(_) if is_card => Select::Formerly(Box::new(target)),
                Select::Paid if is_size_of_exiled => Select::Formerly(Box::new(Select::Paid)),
                moved @ Select::Var(_) if has_left => Select::Formerly(Box::new(moved)),
                other => other,
            }
        };
        Some(Value::Stat(self.stat()?, object))
    }

    /// An amount of some unit: "two cards", "a card for each ...", "cards equal to ...".
    pub fn amount_of(&mut self, unit: &str) -> Option<Value> {
        if let Some(value) = self.attempt(|p| {
            p.eat_any(&["a number of", "an amount of"]);
            p.expect(unit).and_then(|()| p.after("equal to", Self::value))
        }) {
            return Some(value);
        }
        let number = if self.eat("another") { ONE } else { self.number()? };
        self.eat("additional|more");
        self.expect(unit)?;
        let stated = self.for_each(number);
        let more = self.after("plus", |p| p.cardinal().filter(|_| p.eat(unit)).zip(p.after("for each", Self::counted)));
        Some(sum([stated].into_iter().chain(more.map(|(each, count)| times(Value::N(each), count))).collect()))
    }

    /// How a number is compared: "3 or less", "less than its power", "X".
    pub fn comparison(&mut self) -> Option<(Compare, Value)> {
        let worded = self.pick(&[
            ("less than or equal to", Compare::AtMost),
            ("equal to or less than", Compare::AtMost),
            ("greater than or equal to", Compare::AtLeast),
            ("equal to or greater than", Compare::AtLeast),
            ("less than", Compare::Less),
            ("greater than", Compare::Greater),
            ("equal to", Compare::Equal),
            ("at least", Compare::AtLeast),
            ("exactly", Compare::Equal),
        ]);
        if let Some(compare) = worded {
            // A whole number compares with an exact half as it does with that half rounded the right way.
            if compare != Compare::Equal
                && !self.sentence_has("rounded")
                && let Some(whole) = self.after("half", Self::value)
            {
                let up = matches!(compare, Compare::Less | Compare::AtLeast).then_some(ONE);
                return Some((compare, Value::Quotient(Box::new(sum([whole].into_iter().chain(up).collect())), 2)));
            }
            return Some((compare, self.value()?));
        }
        require(!self.sees("a|an"))?;
        let bound = self.number()?;
        let compare = self.pick(&[("or less|fewer", Compare::AtMost), ("or greater|more", Compare::AtLeast)]);
        Some((compare.unwrap_or(Compare::Equal), bound))
    }

    /// How many of something there must be: "a", "no", "three or more", "exactly one". A bare number is a least one.
    pub fn how_many(&mut self) -> Option<(Compare, Value)> {
        if self.eat("no") && !self.sees("more than") {
            if self.saw("are no", 2) {
                self.eat("more");
            }
            return Some((Compare::Equal, Value::N(0)));
        }
        if self.previous_word() == "no" && self.eat("more than") {
            return Some((Compare::AtMost, self.number()?));
        }
        let worded = self.pick(&[
            ("exactly", Compare::Equal),
            ("at least", Compare::AtLeast),
            ("fewer|less than", Compare::Less),
            ("more than", Compare::Greater),
        ]);
        let bound = if self.eat("any") { ONE } else { self.number()? };
        let suffix = || self.pick(&[("or fewer|less", Compare::AtMost), ("or more", Compare::AtLeast)]);
        Some((worded.or_else(suffix).unwrap_or(Compare::AtLeast), bound))
    }

    /// "2/2".
    pub fn fixed_size(&mut self) -> Option<(i32, i32)> {
        self.take(|word| word.split_once('/').and_then(|(power, toughness)| cardinal(power).zip(cardinal(toughness))))
    }

    /// "2/2" or "X/X".
    pub fn size(&mut self) -> Option<(Value, Value)> {
        self.power_and_toughness(Self::size_number)
    }

    /// "+1/-1" or "+X/+0".
    pub fn size_change(&mut self) -> Option<(Value, Value)> {
        self.power_and_toughness(|p, text| {
            let value = p.size_number(text.strip_prefix(['+', '-'])?)?;
            // 107.1b: a negative X counts as 0 in "+X/+X".
            let may_be_negative = !matches!(value, Value::N(_) | Value::X | Value::Count(_));
            let value = if may_be_negative { Value::Max(vec![Value::N(0), value]) } else { value };
            Some(if text.starts_with('-') { negative(value) } else { value })
        })
    }

    fn size_number(&mut self, text: &str) -> Option<Value> {
        if text == "x" { self.x() } else { cardinal(text).map(Value::N) }
    }

    fn power_and_toughness(&mut self, part: fn(&mut Self, &str) -> Option<Value>) -> Option<(Value, Value)> {
        let (power, toughness) = self.word().split_once('/')?;
        let size = (part(self, power)?, part(self, toughness)?);
        self.advance(1);
        Some(size)
    }

    /// "Other spells you've cast this turn", "permanents you've sacrificed this turn".
    pub fn spells_cast_so_far(&mut self) -> Option<Select> {
        if let Some(kind) = self.attempt(|p| p.description().filter(|_| p.eat("you've sacrificed this turn"))) {
            return Some(Select::Earlier(Box::new(Pattern {
                player: Filter::You,
                ..event(On::Sacrifices, kind.filter)
            })));
        }
        let others = if self.eat("other") { !THIS } else { Filter::Any };
        let kind =
            self.description().filter(|it| it.implied == Some(Zone::Stack) && self.eat("you've cast this turn"))?;
        Some(Select::Earlier(Box::new(Pattern { player: Filter::You, ..event(On::Casts, and([kind.filter, others])) })))
    }

    /// "The greatest number of artifacts an opponent controls", "the greatest number of cards a player discarded this way".
    fn most_of_one_player(&mut self) -> Option<Value> {
        self.expect("the greatest number of")?;
        let length = self.distance_to("a|an player|opponent")?;
        let kind = self.nested(length, Self::description)?;
        let players = self.pick(&[("a player", Filter::Player), ("an opponent", Filter::Opponent)])?;
        if kind.filter == Filter::Card && self.eat("has drawn this turn") {
            let drawn = Value::Times(Box::new(player_event(On::Draws, Filter::Is(Select::Candidate))));
            return Some(Value::Most(all(players), Box::new(drawn)));
        }
        let theirs = if self.eat("discarded this way") {
            self.share_of_candidate("discarded", kind.filter)?
        } else {
            self.expect("controls")
                .and(kind.located())
                .map(|kind| and([kind, controlled_by(Filter::Is(Select::Candidate))]))?
        };
        Some(Value::Most(all(players), Box::new(count(theirs))))
    }

    /// "Mana from a Treasure was spent to cast it", with the given words before the spell.
    pub fn mana_from_sources(&mut self, spent: &str) -> Option<Value> {
        let snow = self.eat("{s}").then_some(Filter::Type(Type::Snow));
        let sources = snow.or_else(|| Some(self.after("mana from", |p| p.aside(Self::participant))?.located()));
        let sources = sources.filter(|_| self.eat(spent))?;
        let spell =
            if self.source.is_spell() && self.eat("it") { Select::This } else { self.named_object()?.settled()? };
        Some(Value::ManaFrom(Box::new(sources), spell))
    }

    /// "The difference between its power and toughness", "the amount of {E} you have", "2 or its power, whichever is greater".
    fn further_value(&mut self) -> Option<Value> {
        if let Some(mana) = self.after("the amount of", Self::unspent_mana) {
            return Some(mana);
        }
        if self.eat("the highest life total among your opponents") {
            return Some(Value::Greatest(Stat::Life, all(Filter::Opponent)));
        }
        if let Some(kind) = self.after("the greatest number of", |p| {
            p.description().filter(|_| p.eat("that have a creature type in common"))
        }) {
            return Some(Value::Commonest(Aspect::CreatureTypes, all(kind.located()?)));
        }
        if self
            .after("the life paid as", |p| require((p.eat("it") || p.this().is_some()) && p.eat("entered")))
            .is_some()
        {
            return Some(Value::Remembered);
        }
        if self.eat("the difference between those players 's life totals") {
            let players = self.refer(|m| m.noun.player && m.number == Number::Many)?.select;
            return Some(sum(vec![
                Value::Greatest(Stat::Life, players.clone()),
                negative(Value::Least(Stat::Life, players)),
            ]));
        }
        if self.eat("the amount of {e} you have") {
            return Some(counters_on(Select::You, Counter::parse("energy")?));
        }
        if self.eat_any(&[
            "the amount of {e} paid this way",
            "the amount of life paid this way",
            "the amount of {e} paid",
        ]) {
            return self.outcome("paid").map(|_| Value::X);
        }
        if self.eat("the number of times this ability has resolved this turn") {
            return Some(Value::TimesResolved);
        }
        if self.eat("the difference between") {
            let first = self.value()?;
            let second = match &first {
                Value::Stat(Stat::Power, of) if self.eat("and its? toughness") => {
                    Value::Stat(Stat::Toughness, of.clone())
                }
                _ => self.after("and", Self::value)?,
            };
            let over = sum(vec![first, negative(second)]);
            return Some(Value::Max(vec![over.clone(), negative(over)]));
        }
        require(self.sentence_has(", whichever is greater"))?;
        let least = self
            .after("the number of", Self::counted)
            .or_else(|| self.cardinal().map(Value::N))
            .or_else(|| self.amount_of_event())?;
        let other = self.after("or", Self::value).filter(|_| self.eat(", whichever is greater"))?;
        Some(Value::Max(vec![least, other]))
    }

    /// "A third of", "a tenth of", as the number that it divides by.
    pub fn fraction(&mut self) -> Option<i32> {
        self.after("a", |p| p.ordinal().filter(|parts| *parts > 2 && p.eat("of")))
    }
}
