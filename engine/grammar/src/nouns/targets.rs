//! Targets (115).

use super::things::number_of;
use super::{Description, Noun, Thing};
use crate::build::*;
use crate::lexer::Token;
use crate::parser::{Parser, SourceOfX};
use crate::words::Number;

/// 115.4
fn any_target() -> Description {
    let kinds = [Type::Creature, Type::Planeswalker, Type::Battle];
    let filter = or([Filter::Player, and([ON_BATTLEFIELD, or(kinds.map(Filter::Type))])]);
    let noun = Noun::permanent(kinds.into_iter().collect()).or(Noun::player());
    Description { filter, noun, placed: true, ..Description::default() }
}

impl Parser<'_> {
    pub fn target(&mut self) -> Option<Thing> {
        require(!self.context.is_static() && self.targets.len() < 16)?;
        let phrase = self.rest();
        let (used, read_event) = (self.found.used, self.found.read_event);
        (self.found.used, self.found.read_payment) = (0, false);
        let any = self.sees("any other? target") && self.eat("any");
        let count = if any || self.sees("another") {
            None
        } else {
            self.attempt(|p| p.quantity().filter(|_| !p.previous_word().starts_with('a')))
        };
        let count = count.unwrap_or_default();
        let other = self.eat_any(&["another", "other", "a second|third"]);
        let mut described = if self.eat("targets") || (any && self.eat("target")) {
            any_target()
        } else {
            self.expect("target")?;
            let described = self.attempt(Self::target_description);
            described.or_else(|| (other && !self.could_read(Self::description)).then(any_target))?
        };
        if any {
            described.narrow(self.after("that", Self::relative_clause).unwrap_or_default());
            if let Some(spared) = self.after("other than", |p| p.aside(Self::demonstrative)?.filter()) {
                described.narrow(!spared);
            }
        }
        if other {
            described.narrow(self.other_than(described.noun)?);
        }
        let kinship = self.pick(&[
            ("that share a card type", Relation::SharesCardType),
            ("that share a creature type", Relation::SharesCreatureType),
        ]);
        if kinship.is_some() {
            self.qualifiers(&mut described);
        }
        self.shared_place(&mut described);
        let distinct = self.unlike(&mut described);
        let most_in_all = self.total_limit(&mut described);
        let whose = self.single_graveyard(&mut described);
        let by = self.attempt(Self::chooser);
        let random = by.is_none() && self.eat("chosen at random");
        let is_theirs = by.is_some() && self.saw("an opponent 's choice", 4) && self.eat("they control");
        if is_theirs {
            described.narrow(controlled_by(Filter::Opponent));
        }
        if by.is_some() || self.sentence_has("of an opponent 's choice") && self.eat("of your choice") {
            self.qualifiers(&mut described);
        }
        let whose = whose.or(is_theirs.then_some(Whose::Chooser));
        // Several players can take turns only at single targets that do not depend on one another.
        if by.is_some() || random || self.targets.iter().any(|it| it.by.is_some() || it.random) {
            let is_single = count == Quantity::default() && self.targets.iter().all(|it| it.count == count);
            require(is_single && !other && !self.line_has("•") && !self.sentence_had("•"))?;
        }
        // Targets are chosen before any variable has a value.
        let uses_x = phrase[..phrase.len() - self.rest().len()].iter().any(|token| token.word == "x");
        // 601.5: nor is it known what will pay the cost.
        require(
            self.found.used & !self.found.settled == 0
                && !self.found.read_payment
                && !(uses_x && self.found.x == SourceOfX::Payment),
        )?;
        (self.found.used, self.found.read_event) = (used | self.found.used, read_event);
        let (select, number) = (Select::Target(self.targets.len() as u8), number_of(&count));
        if let Some(relation) = kinship {
            // The second of the two is described by the first.
            require(
                count == Quantity::Exactly(Value::N(2))
                    && whose.is_none()
                    && distinct.is_none()
                    && most_in_all.is_none(),
            )?;
            let (first, filter) = (Filter::Is(select.clone()), described.located()?);
            let filters = [filter.clone(), and([filter, !first.clone(), related(relation, first)])];
            self.targets.extend(filters.map(|filter| Target { filter, ..Target::default() }));
            let both = Select::Union(vec![select, Select::Target((self.targets.len() - 1) as u8)]);
            return Some(self.introduce(both, &described, number));
        }
        if self.source.overloads {
            return require(count == Quantity::default()).and_then(|()| self.target_or_each(&described));
        }
        self.targets.push(Target {
            most_in_all,
            filter: described.located()?,
            count,
            divide: None,
            whose,
            distinct,
            by,
            random,
        });
        Some(self.introduce(select, &described, number))
    }

    /// 601.7: "of an opponent's choice", "of their choice".
    fn chooser(&mut self) -> Option<Select> {
        if self.eat("of an opponent 's choice") {
            return Some(all(Filter::Opponent));
        }
        self.after("of", |p| p.aside(Self::possessive))
            .filter(|it| it.is_single() && !matches!(it.select, Select::You | Select::Actor) && self.eat("choice"))
            .map(|it| it.select)
    }

    /// 702.96a: one target, or everything that fits if the overload cost was paid.
    fn target_or_each(&mut self, described: &Description) -> Option<Thing> {
        // What is said of "its" controller or size would differ for each of them.
        let rest = self.rest();
        let is_own = |at: usize| {
            rest[at].word == "that" && rest.get(at + 1).is_none_or(|next| next.word != "'s")
                || rest[at].word == "its" && rest.get(at + 1).is_none_or(|next| next.word != "owner")
        };
        require(
            self.targets.is_empty()
                && !self.context.is_quoted()
                && !(0..rest.len()).any(is_own)
                && !described.noun.player,
        )?;
        let is_regeneration = |at: usize| rest.get(at + 2).is_some_and(|token| token.word == "regenerated");
        let differs = |at: usize| matches!(&*rest[at].word, "if" | "unless" | "deals" | "fights" | "can't" | "prevent");
        require((0..rest.len()).all(|at| !differs(at) || is_regeneration(at)))?;
        let (filter, overloaded) = (described.located()?, was_paid(Keyword::Overload));
        let count = Quantity::Exactly(Value::If(Box::new(overloaded.clone()), Box::default(), Box::new(ONE)));
        self.targets.push(Target { filter: filter.clone(), count, ..Target::default() });
        let either = self.pinned(Select::Union(vec![Select::Target(0), all(and([filter, such_that(overloaded)]))]))?;
        Some(self.introduce(either, described, Number::One))
    }

    /// "With different names", and any qualifiers after that.
    fn unlike(&mut self, described: &mut Description) -> Option<Aspect> {
        let aspect =
            self.pick(&[("with different names", Aspect::Names), ("with different mana values", Aspect::ManaValues)])?;
        self.qualifiers(described);
        Some(aspect)
    }

    /// "With total power 4 or less", and any qualifiers after it.
    pub fn total_limit(&mut self, described: &mut Description) -> Option<(Stat, Value)> {
        let (stat, (_, most)) =
            self.after("with total", |p| p.stat().zip(p.comparison()).filter(|(_, (is, _))| *is == Compare::AtMost))?;
        self.qualifiers(described);
        Some((stat, most))
    }

    /// In "target artifact card and target creature card from your graveyard", the place is that of both.
    pub(super) fn shared_place(&mut self, described: &mut Description) {
        let rest = self.rest();
        let in_list = |token: &&Token| !matches!(&*token.word, "from" | "." | "then" | "onto" | "into");
        let length = rest.iter().take_while(in_list).count();
        let is_listed = self.sees("and|, and? up|target|a|an|all") && length > 0 && rest[length - 1].word == "card";
        if is_listed && described.located().is_none() {
            self.ahead(length, |p| {
                p.attempt(|p| require(p.sees("from your graveyard")).and_then(|()| p.place(described)))
            });
        }
    }

    fn single_graveyard(&mut self, described: &mut Description) -> Option<Whose> {
        if described.located().is_none() && self.eat("from|in a single graveyard") {
            described.narrow(Filter::In(Zone::Graveyard));
            (described.placed, described.noun) = (true, described.noun.moved_to(Zone::Graveyard));
            return Some(Whose::OnePlayer);
        }
        let one_owner =
            described.owner && described.number != Number::One && described.noun.zone == Some(Zone::Graveyard);
        if self.eat("controlled by the same opponent") {
            described.narrow(controlled_by(Filter::Opponent));
            return Some(Whose::OnePlayer);
        }
        self.pick(&[
            ("controlled by the same player", Whose::OnePlayer),
            ("controlled by different players", Whose::DifferentPlayers),
        ])
        .or(one_owner.then_some(Whose::OnePlayer))
    }

    /// Objects, players or abilities, or any of several of those.
    pub fn target_description(&mut self) -> Option<Description> {
        let one = |p: &mut Self| {
            p.first(&[Self::player_description, Self::ability_description, Self::description])
                .filter(|it| !it.per_owner)
        };
        let mixed = self.attempt(|p| {
            let parts = p.list("or|and/or", one)?;
            let differ = parts.iter().any(|part| part.noun.player || part.implied.is_none());
            let noun = parts.iter().map(|part| part.noun).reduce(Noun::or).filter(|_| differ && parts.len() > 1)?;
            let filter = or(parts.iter().map(Description::located).collect::<Option<Vec<_>>>()?);
            Some(Description { filter, noun, placed: true, ..Description::default() })
        });
        mixed.or_else(|| one(self))
    }

    /// "Activated or triggered ability", "spell or ability an opponent controls".
    pub fn ability_description(&mut self) -> Option<Description> {
        let [activated, triggered] = [AbilityClass::Activated, AbilityClass::Triggered].map(Filter::Ability);
        let filter = self.pick(&[
            ("spell or ability", or([Filter::In(Zone::Stack), activated.clone(), triggered.clone()])),
            ("spells and/or abilities", or([Filter::In(Zone::Stack), activated.clone(), triggered.clone()])),
            ("activated or triggered ability", or([activated.clone(), triggered.clone()])),
            ("activated ability", activated),
            ("triggered ability", triggered),
            ("loyalty ability", Filter::Ability(AbilityClass::Loyalty)),
        ])?;
        let noun = Noun::object().moved_to(Zone::Stack);
        let number = if self.saw("abilities", 1) { Number::Many } else { Number::One };
        let mut described = Description { filter, noun, number, placed: true, ..Description::default() };
        self.qualifiers(&mut described);
        let others = if self.sees("from another") { !THIS } else { Filter::Any };
        if let Some(source) = self.after("from|of a|an|another", Self::description) {
            described.narrow(related(Relation::From, and([source.filter, others])));
        }
        Some(described)
    }
}
