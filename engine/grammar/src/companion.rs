//! What a companion asks of a starting deck (702.139).

use crate::build::*;
use crate::parser::Parser;

/// 702.139b: before the game, a deck is in the library and the command zone.
fn in_deck(kind: Filter) -> Filter {
    and([or([Filter::In(Zone::Library), Filter::In(Zone::Command)]), owned_by(Filter::You), kind])
}

fn every(kind: Filter, test: Filter) -> Condition {
    !Condition::Exists(in_deck(and([kind, !test])))
}

impl Parser<'_> {
    pub fn companion(&mut self) -> Option<Vec<Ability>> {
        self.expect("companion —")?;
        let condition = self.first(&[Self::demand_on_each_card, Self::demand_on_the_deck])?;
        require(self.eat(".") && self.at_end())?;
        Some(vec![Ability { keyword: Some(Keyword::Companion), kind: AbilityKind::Companion(condition) }])
    }

    fn kind_of_card(&mut self) -> Option<Filter> {
        self.description().filter(|kind| kind.noun.card && !kind.placed).map(|kind| kind.filter)
    }

    fn demand_on_each_card(&mut self) -> Option<Condition> {
        let kind = self.after("each", Self::kind_of_card).filter(|_| self.eat("in your starting deck"))?;
        if self.eat("shares a card type") {
            let types = (Types::PERMANENT | Type::Instant.into() | Type::Sorcery.into() | Type::Kindred.into())
                .iter()
                .map(|shared| every(kind.clone(), Filter::Type(shared)));
            return Some(either(types));
        }
        if self.eat("has a different name") {
            let cards = all(in_deck(kind));
            return Some(Condition::Compare(
                Value::Distinct(Aspect::Names, cards.clone()),
                Compare::Equal,
                Value::Count(cards),
            ));
        }
        let test = self.after("has", Self::trait_filter).or_else(|| self.after("is a|an", Self::kind_of_card))?;
        Some(every(kind, test))
    }

    fn demand_on_the_deck(&mut self) -> Option<Condition> {
        self.expect("your starting deck contains")?;
        if self.eat("only") {
            return Some(every(Filter::Card, or(self.list("and", Self::kind_of_card)?)));
        }
        let more =
            self.after("at least", Self::small_number).filter(|_| self.eat("cards more than the minimum deck size"))?;
        // 100.2a, 903.5a.
        let is_commander_deck = Condition::Exists(in_deck(Filter::Status(Status::Commander)));
        let [commander, constructed] = [100, 60].map(|least| Box::new(Value::N(least + i32::from(more))));
        let size = Value::If(Box::new(is_commander_deck), commander, constructed);
        Some(Condition::Compare(count(in_deck(Filter::Card)), Compare::AtLeast, size))
    }
}
