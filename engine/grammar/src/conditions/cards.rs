//! Statements about cards in zones, and about those that an instruction has moved.

use crate::anaphora::Note;
use crate::build::*;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    pub(super) fn cards_statement(&mut self) -> Option<Condition> {
        self.first(&[
            Self::cards_above,
            Self::kindred_pair,
            Self::arrived_this_way,
            Self::shortfall,
            |p| {
                let shown = p.after("all cards", Self::participle).filter(|_| p.eat("this way are"))?;
                let kind = p.aside(Self::description)?.filter;
                Some(!Condition::Exists(and([Filter::Is(shown.select), !kind])))
            },
            |p| {
                let kind =
                    p.after("no", |p| p.aside(Self::description)).filter(|kind| kind.noun.card && !kind.placed)?;
                let done = p.after("are|were", Self::participle).filter(|it| it.noun.object && p.eat("this way"))?;
                Some(!Condition::Is(done.select, kind.filter))
            },
            |p| {
                let pair = p.after("you control neither creature", |p| p.refer(|m| m.number == Number::Many))?;
                Some(!Condition::Exists(and([pair.filter()?, your_creature()])))
            },
            Self::each_in_a_zone,
            Self::single_graveyard_statement,
            |p| {
                require(p.eat_any(&["you don't|didn't draw a card this way", "you don't|didn't draw cards this way"]))?;
                Some(!at_least(p.outcome_amount("drawn")?, 1))
            },
            |p| {
                let (compare, bound) =
                    p.after("the ring has tempted you", Self::how_many).filter(|_| p.eat("times this game"))?;
                Some(Condition::Compare(Value::Stat(Stat::Temptations, Select::You), compare, bound))
            },
            |p| {
                p.eat("you have the most life or are tied for most life")
                    .then(|| Condition::Is(Select::You, leading_in_life()))
            },
            |p| {
                let sizes = p
                    .after("you have exactly", |p| p.list("or", Self::cardinal))
                    .filter(|all| all.len() > 1 && p.eat("cards in hand"))?;
                let hand = count(cards_in(Zone::Hand, Filter::You));
                Some(either(
                    sizes.into_iter().map(|size| Condition::Compare(hand.clone(), Compare::Equal, Value::N(size))),
                ))
            },
        ])
    }

    /// "Two nonland cards that share a color were milled this way".
    fn kindred_pair(&mut self) -> Option<Condition> {
        let kind = self.after("two", |p| p.nested(p.distance_to("that share a")?, Self::description))?;
        let relation = self.pick(&[
            ("that share a color", Relation::SharesColor),
            ("that share a card type", Relation::SharesCardType),
        ])?;
        let done = self.after("are|were", Self::participle).filter(|it| it.noun.object && self.eat("this way"))?;
        let cards = and([Filter::Is(done.meant_by(&kind)), kind.filter]);
        let other = and([cards.clone(), !Filter::Is(Select::Candidate)]);
        Some(Condition::Exists(and([cards, related_to_candidate(relation, other)])))
    }

    /// "Eight or more cards were returned to your hand this way".
    fn arrived_this_way(&mut self) -> Option<Condition> {
        let (compare, bound) = self.how_many()?;
        let kind = self.aside(Self::description).filter(|kind| kind.noun.card && !kind.placed)?;
        let (cards, zone) = self.after("is|are|was|were", |p| p.moved_this_way(&kind))?;
        let cards = and([cards, kind.filter]);
        if self.sees(", return it") {
            self.cursor.clause += 1;
            self.mention(all(cards.clone()), kind.noun.moved_to(zone), Number::One);
        }
        Some(super::enough(cards, compare, bound))
    }

    /// "Fewer than two cards were discarded this way", "you put fewer than two lands onto the battlefield this way".
    fn shortfall(&mut self) -> Option<Condition> {
        let active = self.eat("you put");
        let wanted = Value::N(self.after("fewer than", Self::cardinal)?);
        let kind = self.aside(Self::description)?;
        let done = if active {
            self.expect("onto the battlefield").and(self.arrivals(Zone::Battlefield))?
        } else {
            self.after("are|were", Self::participle).filter(|it| it.noun.object)?
        };
        let number = count(and([Filter::Is(done.meant_by(&kind)), kind.filter]));
        self.expect("this way").map(|()| Condition::Compare(number, Compare::Less, wanted))
    }

    /// "An instant card and a sorcery card are in your graveyard".
    fn each_in_a_zone(&mut self) -> Option<Condition> {
        let there = self.eat("there is|are");
        let length = self.distance_to(if there { "in" } else { "are in" })?;
        let kinds = self.nested(length, |p| p.list("and", |p| p.after("a|an", Self::description)))?;
        let (zone, owner) = self.after("are? in", Self::zone).filter(|_| kinds.len() > 1)?;
        Some(both(kinds.into_iter().map(|kind| Condition::Exists(and([cards_in(zone, owner.clone()), kind.filter])))))
    }

    /// "There are ten or more cards in a single graveyard", "no cards are in that graveyard".
    fn single_graveyard_statement(&mut self) -> Option<Condition> {
        if self.eat("no cards are in that graveyard") {
            let card = self.recall(|note| match note {
                Note::Mention(it)
                    if it.noun.zone == Some(Zone::Graveyard) && matches!(it.select, Some(Select::Target(_))) =>
                {
                    it.select.clone()
                }
                _ => None,
            })?;
            return Some(!Condition::Exists(cards_in(Zone::Graveyard, Filter::Is(owner_of(card)))));
        }
        let (compare, bound) =
            self.after("there are", Self::how_many).filter(|_| self.eat("cards in a single graveyard"))?;
        let theirs = cards_in(Zone::Graveyard, Filter::Is(Select::Candidate));
        Some(Condition::Exists(and([Filter::Player, such_that(super::enough(theirs, compare, bound))])))
    }
}

/// A relation whose other side may speak of the thing being tested.
fn related_to_candidate(relation: Relation, other: Filter) -> Filter {
    such_that(Condition::Is(Select::Candidate, related(relation, other)))
}
