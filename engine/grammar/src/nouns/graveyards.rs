//! The order of a graveyard (404.2): "the top creature card of your graveyard", "with a creature card directly above it".

use super::Thing;
use crate::build::*;
use crate::parser::{Parser, WorksIn};
use crate::words::Number;

const CANDIDATE: Filter = Filter::Is(Select::Candidate);

fn above(cards: Filter, other: Filter) -> Filter {
    and([cards, related(Relation::Above, other)])
}

impl Parser<'_> {
    /// "The top two cards of your graveyard", "the bottom card of target player's graveyard".
    pub(super) fn end_of_graveyard(&mut self) -> Option<Thing> {
        let (is_asked_about, is_top) = (self.saw("if", 1), self.says_rather_than("the top", "the bottom")?);
        let number = self.cardinal().unwrap_or(1);
        let kind = self.description().filter(|kind| kind.noun.card && kind.located().is_none())?;
        let owner = self.after("of", Self::possessive).filter(|it| it.is_single() && self.eat("graveyard"))?;
        let cards = and([Filter::In(Zone::Graveyard), owned_by(owner.filter()?), kind.filter]);
        let higher = related(Relation::Above, CANDIDATE);
        let nearer = and([cards.clone(), if is_top { higher } else { and([!higher, !CANDIDATE]) }]);
        let meant = and([cards, such_that(!at_least(count(nearer), number))]);
        let noun = kind.noun.moved_to(Zone::Graveyard);
        if is_asked_about {
            return (number == 1).then(|| Thing::new(all(meant), noun, Number::One));
        }
        // As a choice with no freedom, it cannot be paid for with too few cards.
        let select = chosen(self.actor(), meant, Quantity::Exactly(Value::N(number)));
        Some(self.unfound(select, noun, if number == 1 { Number::One } else { Number::Many }))
    }

    /// "Three or more creature cards above it", "a creature card directly above it", said of this card.
    pub fn cards_above(&mut self) -> Option<Condition> {
        let (compare, bound) = self.how_many()?;
        let kind = self.aside(Self::description).filter(|kind| kind.noun.card && kind.located().is_none())?;
        let directly = self.says_rather_than("is|are? directly above", "is|are? above")?;
        require(self.aside(Self::named_object)?.select == Select::This)?;
        self.found.works_in = WorksIn::Only(Zone::Graveyard);
        let pile = || cards_in(Zone::Graveyard, Filter::You);
        let depth = |card| count(above(pile(), card));
        let is_next = Condition::Compare(sum(vec![depth(CANDIDATE), ONE]), Compare::Equal, depth(THIS));
        let cards = and([above(pile(), THIS), kind.filter].into_iter().chain(directly.then(|| such_that(is_next))));
        Some(Condition::Compare(count(cards), compare, bound))
    }
}
