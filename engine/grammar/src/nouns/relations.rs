//! What an object has to do with others: "attached to it", "blocking this creature", "that targets you".

use super::qualifiers::measured_against;
use crate::build::*;
use crate::parser::Parser;
use crate::words::Polarity::{Affirmed, Denied};

impl Parser<'_> {
    /// The other side of a relation: something particular, or anything of a kind.
    pub fn related_thing(&mut self) -> Option<Filter> {
        if self.sees("one of those") {
            return self.after("one of", Self::demonstrative)?.filter();
        }
        if self.saw("with", 1) && self.eat("your commander") {
            return Some(your_commander());
        }
        // A relation holds if there is any such thing, so it cannot say "two or more".
        let any = |p: &mut Self| p.aside(Self::participant).filter(|it| it.at_least.is_none_or(|least| least == 1));
        self.attempt(|p| p.named_object()?.filter()).or_else(|| Some(self.attempt(any)?.described.anywhere()))
    }

    pub fn relation(&mut self) -> Option<Filter> {
        if self.eat("blocking or blocked by") {
            let other = self.related_thing()?;
            return Some(or([related(Relation::Blocks, other.clone()), related(Relation::BlockedBy, other)]));
        }
        if self.eat("attacking alone") {
            let attacking = Filter::Status(Status::Attacking);
            return Some(and([attacking.clone(), such_that(!at_least(count(and([creature(), attacking])), 2))]));
        }
        if let Some((compare, bound)) = self.after("enchanted by", |p| {
            require(!p.sees("a|an")).and_then(|()| p.how_many()).filter(|_| p.eat("aura|auras"))
        }) {
            let auras = and([
                ON_BATTLEFIELD,
                Filter::Subtype(Subtype::AURA),
                related(Relation::AttachedTo, Filter::Is(Select::Candidate)),
            ]);
            return Some(such_that(Condition::Compare(count(auras), compare, bound)));
        }
        if let Some(aura) = self.after("enchanted by", |p| p.aside(Self::related_thing)) {
            return Some(related(Relation::Bears, aura));
        }
        if self.sees("this creature is blocking") {
            self.advance(4);
            return Some(related(Relation::BlockedBy, THIS));
        }
        if self.eat("attacking the same player or planeswalker") {
            let foe = such_that(Condition::Is(
                self.aside(|p| p.refer(|m| m.select == Some(Select::This)))?.select,
                related(Relation::Attacks, Filter::Is(Select::Candidate)),
            ));
            return Some(related(Relation::Attacks, and([foe, !Filter::Type(Type::Battle)])));
        }
        if self.eat("attacking") {
            return Some(related(Relation::Attacks, self.defender_filter()?));
        }
        if let Some(member) = self.after("banded with", |p| p.aside(Self::named_object)?.filter()) {
            // 702.22f
            let attacking = Filter::Status(Status::Attacking);
            let fellow = related(Relation::Marked(Mark::Banded), and([member.clone(), attacking.clone()]));
            return Some(and([attacking, fellow, !member]));
        }
        if self.eat("it 's blocking") {
            return Some(related(Relation::BlockedBy, self.aside(|p| p.it())?.filter()?));
        }
        let relation = self.pick(&[
            ("attached to", Relation::AttachedTo),
            ("blocking", Relation::Blocks),
            ("blocked by", Relation::BlockedBy),
        ])?;
        Some(related(relation, self.aside(Self::related_thing)?))
    }

    /// "You", "you or a planeswalker you control", "one of your opponents".
    pub fn defender_filter(&mut self) -> Option<Filter> {
        let defenders = self.list("or|and/or", |p| p.aside(Self::participant))?;
        Some(or(defenders.iter().map(|it| it.described.anywhere())))
    }

    pub fn relative_clause(&mut self) -> Option<Filter> {
        if let Some(polarity) =
            self.pick(&[("'s|is|are not", Denied), ("isn't|aren't", Denied), ("'s|is|are", Affirmed)])
        {
            let filter = self.first(&[
                Self::relation,
                |p| p.expect("one or more colors").map(|()| has_some(Aspect::Colors)),
                |p| {
                    let number = Value::N(p.after("exactly", Self::cardinal).filter(|_| p.eat("color|colors"))?);
                    Some(such_that(Condition::Compare(
                        Value::Distinct(Aspect::Colors, Select::Candidate),
                        Compare::Equal,
                        number,
                    )))
                },
                Self::named_qualifier,
                Self::quality,
            ])?;
            return Some(polarity.of(filter));
        }
        if let Some(boarding) = self.attempt(Self::boarded) {
            return Some(such_that(happened(Pattern { subject: Filter::Is(Select::Candidate), ..boarding })));
        }
        if self.sees("was|were attached to it") {
            return self.after("was|were", Self::relation);
        }
        if self.sees("has|have been dealt") {
            return self.after("has|have been", Self::history);
        }
        if self.eat("fought this turn") {
            return Some(such_that(happened(event(On::Performs(KeywordAction::Fight), Filter::Is(Select::Candidate)))));
        }
        if self.eat("each? has|have") {
            return self.trait_filter();
        }
        if self.eat("doesn't|don't have") {
            return Some(!self.trait_filter()?);
        }
        if self.eat("convoked") {
            let is_this = self.eat("it") && !self.context.is_quoted() || self.aside(Self::this).is_some();
            return is_this.then_some(Filter::Is(Select::Convokers));
        }
        if self.sentence_had("cast|casts")
            && let Some(kind) = self.after("targets only a single", |p| p.aside(Self::description)?.located())
        {
            // One permanent may be the target several times.
            let is_aimed_at = Condition::Is(Select::Subject, related(Relation::Targets, Filter::Is(Select::Candidate)));
            let is_single = Condition::Compare(count(and([kind.clone(), such_that(is_aimed_at)])), Compare::Equal, ONE);
            return Some(and([!related(Relation::Targets, !kind), such_that(is_single)]));
        }
        if let Some(kind) = self.after("targets only a single?", |p| p.aside(Self::target_description)?.located()) {
            let is_single = Condition::Compare(Value::Count(targets_of(Select::Candidate)), Compare::Equal, ONE);
            return Some(and([!related(Relation::Targets, !kind), such_that(is_single)]));
        }
        if let Some(players) = self.attempt(|p| p.aside(Self::player_filter).filter(|_| p.eat("control|controls"))) {
            return Some(controlled_by(players));
        }
        if self.eat("targets|target") {
            let only = self.eat("only");
            let targets = or(self.list("or", Self::related_thing)?);
            require(!only || targets == THIS)?;
            let others = if only { !related(Relation::Targets, !THIS) } else { Filter::Any };
            return Some(and([related(Relation::Targets, targets), others]));
        }
        if let Some(model) = self.after("shares a color or mana value with", |p| p.aside(Self::named_object)?.settled())
        {
            let is_as_dear = measured_against(Stat::ManaValue, Compare::Equal, model.clone());
            return Some(or([related(Relation::SharesColor, is(model)), is_as_dear]));
        }
        if self.eat_any(&["shares|share a", "shares|share at least one"]) {
            let relation = self.pick(&[
                ("color with", Relation::SharesColor),
                ("creature type with", Relation::SharesCreatureType),
                ("card type with", Relation::SharesCardType),
                ("permanent type with", Relation::SharesPermanentType),
            ])?;
            let with_each = self.sees("each");
            let others = self.aside(Self::related_thing)?;
            if with_each {
                let others = Filter::Is(Select::Formerly(Box::new(others.anchor()?.clone())));
                let strangers = and([others, !related(relation, Filter::Is(Select::Candidate))]);
                return Some(such_that(!Condition::Exists(strangers)));
            }
            return Some(and([
                related(relation, others),
                self.after("and has", Self::trait_filter).unwrap_or_default(),
            ]));
        }
        if self.sees("wasn't cast .") && self.eat("wasn't cast") {
            return Some(!Filter::WasCast(None));
        }
        if let Some(akin) =
            self.after("doesn't share a creature type with", |p| p.list("or", |p| p.aside(Self::related_thing)))
        {
            return Some(!related(Relation::SharesCreatureType, or(akin)));
        }
        if self.eat("wasn't cast from its owner 's hand") {
            let by_owner = Condition::Is(controller_of(Select::Candidate), Filter::Is(owner_of(Select::Candidate)));
            return Some(!and([Filter::WasCast(Some(Zone::Hand)), such_that(by_owner)]));
        }
        self.eat("was|were");
        self.history()
    }
}
