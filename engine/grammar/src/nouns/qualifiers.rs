//! What follows a noun and narrows it: "you control", "with flying", "that attacked this turn".

use super::{Description, Thing};
use crate::anaphora::Note;
use crate::build::*;
use crate::keywords::with_variants;
use crate::parser::{Parser, Setting};
use crate::words::Number;

/// An even mana value with `Equal`, and an odd one with `Greater`.
pub fn parity(compare: Compare) -> Filter {
    parity_of(Stat::ManaValue, compare)
}

fn parity_of(stat: Stat, compare: Compare) -> Filter {
    such_that(against_even(Value::Stat(stat, Select::Candidate), compare))
}

/// A model that is not there, such as a card that was never revealed, is no measure for anything.
pub(super) fn measured_against(stat: Stat, compare: Compare, model: Select) -> Filter {
    let measure = Condition::Compare(Value::Stat(stat, Select::Candidate), compare, Value::Stat(stat, model.clone()));
    such_that(both([Condition::Is(model, Filter::Any), measure]))
}

impl Parser<'_> {
    pub fn qualifiers(&mut self, described: &mut Description) {
        loop {
            let noun = described.noun;
            if self.attempt(|p| p.possession(described)).or_else(|| self.attempt(|p| p.place(described))).is_some() {
                continue;
            }
            // 122.2: a card there has no counters, so they are those that it is to be moved with.
            if noun.zone == Some(Zone::Graveyard)
                && described.placed
                && self.could_read(|p| p.after("with", Self::counters_on_it))
            {
                return;
            }
            if let Some(filter) = self.attempt(|p| p.superlative(described)) {
                described.narrow(filter);
                continue;
            }
            if self.eat("with the most votes or tied for most votes") {
                let winners = self.outcome("voted").map_or(!Filter::Any, |winners| Filter::Is(winners.select));
                described.narrow(winners);
                described.placed |= described.implied.is_none();
                continue;
            }
            let filter = self.first(&[
                Self::with_qualifier,
                Self::named_qualifier,
                Self::left_out,
                |p| p.after("each", Self::with_qualifier),
                Self::relation,
                |p| p.after("whose controller was", Self::history).map(controlled_by),
                Self::further_qualifier,
                Self::same_controller,
                Self::long_controlled,
                |p| p.expect("that").and_then(|()| p.relative_clause()),
                // In "if a creature entered this turn", the verb is the clause's own.
                |p| require(!p.context.looking_back).and_then(|()| p.history()),
            ]);
            let spell = |p: &mut Self| p.casting_qualifier().filter(|_| noun.spell && !p.context.playing);
            let Some(filter) = filter.or_else(|| self.attempt(spell)) else { return };
            described.narrow(filter);
        }
    }

    /// "You control", "an opponent owns", "you don't control".
    fn possession(&mut self, described: &mut Description) -> Option<()> {
        if self.eat("you both? own and control") {
            described.narrow(and([owned_by(Filter::You), controlled_by(Filter::You)]));
            return Some(());
        }

        let indefinite = self.sees("a|an");
        let player = self.player_filter()?;
        if self.context.setting == Setting::Entering && self.eat("already") {
            // 614.12: what is entering is not there yet.
            require(self.sees("control"))?;
        }
        if self.eat("protects|protect") {
            described.narrow(related(Relation::ProtectedBy, player));
            return Some(());
        }
        let negated = self.eat("don't|doesn't") || (self.sentence_has("would") && self.eat("didn't"));
        if self.eat("own or control") {
            described.narrow(or([owned_by(player.clone()), controlled_by(player)]));
            return require(!negated && !indefinite);
        }
        if self.eat("neither own nor control") {
            described.narrow(!or([owned_by(player.clone()), controlled_by(player)]));
            return require(!indefinite);
        }
        // The past tense goes with an event, which sees the object as it was.
        let is_past = [
            "controlled left|died",
            "controlled was put",
            "controlled that died",
            "controlled that was|were destroyed",
        ]
        .iter()
        .any(|it| self.sees(it));
        let owns = self.says_rather_than("own|owns", if is_past { "controlled" } else { "control|controls" })?;
        let indefinite = indefinite
            || player == Filter::Is(Select::Host) && self.sentence_has("that player") && self.sentence_had("whenever");
        let filter = if owns { owned_by(player) } else { controlled_by(player) };
        described.narrow(if negated { !filter } else { filter });
        if owns && self.eat("but don't control") {
            described.narrow(!controlled_by(Filter::You));
        }
        if self.eat("but don't own") {
            described.narrow(!owned_by(Filter::You));
        }
        described.owner |= indefinite && owns;
        described.controller |= indefinite && !owns;
        Some(())
    }

    pub(super) fn named_qualifier(&mut self) -> Option<Filter> {
        if self.eat_any(&[
            "of the chosen type|color",
            "of the chosen creature|card|land type",
            "with the chosen name",
            "of that type|color",
            "with that name",
        ]) {
            return self.source.names_one_thing.then_some(Filter::AsNamed);
        }
        if let Some(parity) = self.after("with a?", Self::parity_of_mana_value) {
            return Some(parity);
        }
        if self.eat("without") {
            return self.parity_of_mana_value().map(|parity| {
                and([such_that(either(["odd", "even"].map(|it| Condition::Named(it.into())))), !parity])
            });
        }
        if self.after("of", Self::named_by_choice).is_some() {
            // The name is given as the instruction is carried out, which is too late for a target or a cost.
            self.read(self.found.next_var - 1);
            return Some(Filter::AsNamed);
        }
        if let Some(kinds) = self
            .first_after(&["other than", "except for"], |p| p.description().filter(|kinds| kinds.number != Number::One))
        {
            return Some(!kinds.filter);
        }
        if self.eat("other than") || self.sentence_had("all") && self.eat("except for") {
            // Targets are chosen before the cost is paid, but it is known what that will tap.
            let host = self
                .after("the creature tapped this way", |p| p.aside(|p| p.refer(|m| m.select == Some(Select::Host))));
            let other = host.or_else(|| self.aside(Self::named_object))?.filter()?;

            let second = self.after("or", |p| p.aside(Self::this)).or_else(|| {
                self.after("and", |p| require(p.sees("the chosen")).and_then(|()| p.aside(Self::named_object)))
            });
            let second = second.map(|it| !is(it.select));
            return Some(and([!other].into_iter().chain(second)));
        }
        let negated = self.eat("not");
        self.expect("named")?;
        let named = self.attempt(|p| p.card_name(&[])).map(Filter::Named).or_else(|| {
            // A name that has "or" in it has a single word on one side.
            let names = self.card_name(&["or"])?;
            let (first, second) = names.split_once(" or ").filter(|(a, b)| a.contains(' ') && b.contains(' '))?;
            Some(or([first, second].map(|name| Filter::Named(name.into()))))
        })?;
        Some(if negated { !named } else { named })
    }

    /// "With flying", "without flying", "with power 2 or less", "with a +1/+1 counter on it".
    pub fn with_qualifier(&mut self) -> Option<Filter> {
        if self.eat("without mana abilities") {
            return Some(!Filter::Has(AbilityClass::Mana));
        }
        if self.eat("without") {
            return Some(
                !self
                    .first(&[Self::counters_on_it, Self::x_in_cost, |p| p.list("or", Self::keyword_filter).map(or)])?,
            );
        }
        self.expect("with")?;
        self.trait_filter()
    }

    /// What follows "with" or "has".
    pub fn trait_filter(&mut self) -> Option<Filter> {
        self.first(&[
            Self::counters_on_it,
            Self::measure,
            |p| p.eat("no abilities").then(|| !Filter::HasAbilities),
            |p| p.eat("an adventure").then_some(Filter::Status(Status::Adventurer)),
            |p| (p.eat("the chosen name") && p.source.names_one_thing).then_some(Filter::AsNamed),
            |p| {
                p.eat("one or more targets")
                    .then(|| such_that(at_least(Value::Stat(Stat::Targets, Select::Candidate), 1)))
                    .filter(|_| !p.line_has("that many"))
            },
            |p| {
                p.attempt(|p| {
                    p.expect("a|an?").and_then(|()| p.keyword_filter()).filter(|_| p.eat("ability|abilities"))
                })
            },
            |p| p.list("or|and/or", Self::keyword_filter).map(or),
            |p| {
                require(p.sees("a|an|another"))?;
                p.related_thing().filter(|_| p.eat("attached to it")).map(|it| related(Relation::Bears, it))
            },
            |p| Some(or(p.after("mana cost", |p| p.list("or", Self::mana_cost))?.into_iter().map(Filter::ManaCost))),
            |p| p.expect("a basic land type").map(|()| has_some(Aspect::BasicLandTypes)),
            |p| {
                p.pick(&[
                    ("a mana ability", AbilityClass::Mana),
                    ("an activated ability with {t} in its cost", AbilityClass::Tapping),
                    ("an activated ability that isn't a mana ability", AbilityClass::Nonmana),
                    ("activated abilities that aren't mana abilities", AbilityClass::Nonmana),
                    ("an activated ability", AbilityClass::Activated),
                    ("activated abilities", AbilityClass::Activated),
                ])
                .map(Filter::Has)
            },
            Self::x_in_cost,
            |p| {
                let is_odd = p.says_rather_than("an? odd mana value|values", "an? even mana value|values")?;
                Some(parity(if is_odd { Compare::Greater } else { Compare::Equal }))
            },
            |p| {
                if p.sees("the same name and put") {
                    p.advance(3);
                    let model =
                        p.aside(|p| p.refer(|m| matches!(m.select, Some(Select::Target(_))) && m.noun.object))?;
                    return Some(related(Relation::SharesName, model.filter()?));
                }
                p.expect("the same name as")?;
                if !p.sees("another") {
                    return Some(related(Relation::SharesName, p.related_thing()?));
                }
                // It is another than the thing described, which has the same name as itself, and may well be the source.
                let tests = p.related_thing()?.conjuncts().to_vec();
                let tests = tests.into_iter().filter(|test| *test != !Filter::Is(Select::This));
                let other = and(tests.chain([!Filter::Is(Select::Candidate)]));
                Some(such_that(Condition::Is(Select::Candidate, related(Relation::SharesName, other))))
            },
            |p| {
                let stat = p.after("the same", Self::stat)?;
                let model = if p.sees(".") {
                    p.aside(|p| p.refer(|m| m.select == Some(Select::Subject)))
                } else {
                    p.after("as", |p| p.aside(Self::named_object))
                };
                let model = model.filter(Thing::is_single)?.settled()?;
                Some(measured_against(stat, Compare::Equal, model))
            },
            |p| {
                let compare = p.pick(&[
                    ("equal or lesser", Compare::AtMost),
                    ("lesser", Compare::Less),
                    ("greater", Compare::Greater),
                ])?;
                let stat = p.stat()?;
                if p.eat("than the creature that died") {
                    return Some(measured_against(
                        stat,
                        compare,
                        p.aside(|p| p.refer(|m| m.select == Some(Select::Subject)))?.select,
                    ));
                }
                require(!p.sees("than"))?;
                let model = p.aside(|p| p.refer(|m| m.noun.object && !m.noun.player && m.number == Number::One))?;
                Some(measured_against(stat, compare, model.select))
            },
            |p| {
                p.expect("a single target")?;
                let targets = Value::Stat(Stat::Targets, Select::Candidate);
                Some(such_that(Condition::Compare(targets, Compare::Equal, ONE)))
            },
            |p| {
                let greatest = p.says_rather_than("the greatest|highest", "the least|lowest")?;
                let stat = p.stat()?;
                p.expect("among")?;
                let group = p.aside(Self::description)?.located()?;
                let among = all(group.clone());
                let extreme = if greatest { Value::Greatest(stat, among) } else { Value::Least(stat, among) };
                Some(and([
                    group,
                    such_that(Condition::Compare(Value::Stat(stat, Select::Candidate), Compare::Equal, extreme)),
                ]))
            },
            |p| {
                let stats = p.list("or", Self::stat)?;
                let (compare, bound) = p.attempt(Self::own_stat_comparison).or_else(|| p.testing(Self::comparison))?;
                let test = |stat| Condition::Compare(Value::Stat(stat, Select::Candidate), compare, bound.clone());
                Some(such_that(either(stats.into_iter().map(test))))
            },
        ])
    }

    /// The end of "with toughness greater than its power".
    fn own_stat_comparison(&mut self) -> Option<(Compare, Value)> {
        require(matches!(self.previous_word(), "power" | "toughness"))?;
        let own = self.previous_word();
        let compare =
            self.pick(&[("greater than its|their", Compare::Greater), ("equal to its|their", Compare::Equal)])?;
        require(self.word() != own)?;
        if own == "power" && self.eat("base power") {
            return Some((compare, Value::Stat(Stat::BasePower, Select::Candidate)));
        }
        Some((compare, Value::Stat(self.stat()?, Select::Candidate)))
    }

    pub fn counters_on_it(&mut self) -> Option<Filter> {
        if let Some(compare) =
            self.pick(&[("an odd number of", Compare::Greater), ("an even number of", Compare::Equal)])
        {
            let kind = self.any_counter_kind().filter(|_| self.eat("on it|them|him|her"))?;
            return Some(parity_of(Stat::Counters(kind), compare));
        }
        let (compare, bound) = self.attempt(Self::how_many).unwrap_or((Compare::AtLeast, ONE));
        let kind = self.any_counter_kind()?;
        self.expect("on it|them|him|her")?;
        self.notes.push(Note::Counters(kind));
        Some(such_that(Condition::Compare(Value::Stat(Stat::Counters(kind), Select::Candidate), compare, bound)))
    }

    pub fn keyword_filter(&mut self) -> Option<Filter> {
        if self.eat("landwalk") {
            return Some(or(with_variants(Keyword::Landwalk).map(Filter::Keyword)));
        }
        let keyword = self.keyword_name().filter(|keyword| *keyword != Keyword::Landwalk)?;
        Some(or(with_variants(keyword).map(Filter::Keyword)))
    }

    fn x_in_cost(&mut self) -> Option<Filter> {
        self.eat_any(&["{x} in its|their mana cost|costs", "a mana cost that contains {x}"]).then_some(Filter::HasX)
    }

    /// "Not chosen this way", "that weren't put onto the battlefield".
    pub fn left_out(&mut self) -> Option<Filter> {
        require(self.eat_any(&["not", "that weren't|wasn't"]))?;
        let outcome = self.participle().filter(|outcome| outcome.noun.object)?;
        require(self.eat("this way") || self.previous_word() == "battlefield").map(|()| !Filter::Is(outcome.select))
    }

    /// "Owned by another player", "enchanted by an Aura you control", "whose controller controls an Island".
    fn further_qualifier(&mut self) -> Option<Filter> {
        if self.source.follows_tokens && !self.context.is_quoted() && self.eat("created with") {
            return (self.aside(Self::named_object)?.select == Select::This).then_some(Filter::Is(Select::BroughtWith));
        }
        if let Some(host) = self.after("that could enchant", |p| p.aside(Self::named_object)) {
            return Some(related(Relation::CanBeAttachedTo, host.filter()?));
        }
        if let Some(kind) = self.after("other than a|an", |p| p.nested(p.distance_to("card")? + 1, Self::description)) {
            return require(kind.noun.card && !self.sees("name")).map(|()| !kind.filter);
        }
        if let Some(others) = self.after("that doesn't|don't", |p| {
            require(p.sees("share") && p.sentence_has("with a|an")).and_then(|()| p.relative_clause())
        }) {
            return Some(!others);
        }
        if self.eat("that you cycled or? discarded this turn") {
            return Some(such_that(happened(Pattern {
                player: Filter::You,
                ..event(On::Discards, Filter::Is(Select::Candidate))
            })));
        }
        if let Some(owner) = self.after("owned by", Self::player_filter) {
            return Some(owned_by(owner));
        }
        if self.eat("whose power and toughness aren't equal") {
            let [power, toughness] = [Stat::Power, Stat::Toughness].map(|stat| Value::Stat(stat, Select::Candidate));
            return Some(such_that(!Condition::Compare(power, Compare::Equal, toughness)));
        }
        let state =
            self.after("whose controller", |p| p.aside(|p| p.player_state(&Thing::player(Select::Candidate))))?;
        Some(controlled_by(such_that(state)))
    }

    /// "Base power 1", "mana value 2 or 3", "total power and toughness 5 or less", "that spell's mana value".
    fn measure(&mut self) -> Option<Filter> {
        let own = |stat| Value::Stat(stat, Select::Candidate);
        if let Some(model) = self.attempt(|p| p.aside(Self::demonstrative).filter(|it| it.is_single() && p.eat("'s"))) {
            return Some(measured_against(self.stat()?, Compare::Equal, model.select));
        }
        if let Some((stat, compare, model)) = self.attempt(|p| {
            let (stat, compare) =
                (p.stat()?, p.pick(&[("less than", Compare::Less), ("greater than", Compare::Greater)])?);
            let model = p.aside(Self::this).filter(|_| p.eat("'s") && p.sees("from|,|."))?;
            Some((stat, compare, model.select))
        }) {
            return Some(measured_against(stat, compare, model));
        }
        if self.eat("greater power or toughness than") {
            let model = self.aside(Self::this)?.select;
            return Some(or(
                [Stat::Power, Stat::Toughness].map(|stat| measured_against(stat, Compare::Greater, model.clone()))
            ));
        }
        if self.eat("power of the chosen quality") {
            let is_even = against_even(own(Stat::Power), Compare::Equal);
            let is_named = |word: &str| Condition::Named(word.into());
            return Some(such_that(either([
                both([is_named("odd"), !is_even.clone()]),
                both([is_named("even"), is_even]),
            ])));
        }
        if let Some(value) = self.pick(&[
            ("base power", own(Stat::BasePower)),
            ("total power and toughness", sum(vec![own(Stat::Power), own(Stat::Toughness)])),
        ]) {
            let (compare, bound) = self.testing(Self::comparison)?;
            return Some(such_that(Condition::Compare(value, compare, bound)));
        }
        let stat = self.stat()?;
        let numbers = self.list("or", Self::cardinal).filter(|all| all.len() > 1)?;
        Some(such_that(either(
            numbers.into_iter().map(|it| Condition::Compare(own(stat), Compare::Equal, Value::N(it))),
        )))
    }

    pub fn parity_of_mana_value(&mut self) -> Option<Filter> {
        require(self.eat_any(&["mana value of the chosen quality", "mana value of that quality"]))?;
        let is_odd = parity(Compare::Greater);
        let is_named = |word: &str| such_that(Condition::Named(word.into()));
        Some(or([and([is_named("odd"), is_odd.clone()]), and([is_named("even"), !is_odd])]))
    }
}
