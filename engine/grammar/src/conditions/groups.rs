//! Statements about a whole group, or about the game so far: "all lands are Islands", "two players have lost the game".

use crate::build::*;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    pub(super) fn group_statement(&mut self) -> Option<Condition> {
        self.first(&[Self::commonest_color, Self::universal, Self::tally_so_far, Self::some_member])
    }

    /// "Black is the most common color among all permanents or is tied for most common".
    fn commonest_color(&mut self) -> Option<Condition> {
        let color = self.color()?;
        let group = self.after("is the most common color among", |p| p.aside(Self::thing))?.filter()?;
        self.expect("or is tied for most common")?;
        let most = Value::Max(vec![ONE, Value::Commonest(Aspect::Colors, all(group.clone()))]);
        Some(Condition::Compare(count(and([group, Filter::Color(color)])), Compare::AtLeast, most))
    }

    /// "All nonland permanents you control are white".
    fn universal(&mut self) -> Option<Condition> {
        let group = self.after("all", Self::description)?;
        let exceptions = and([group.located()?, !self.after("are", Self::quality)?]);
        self.mention(all(group.located()?), group.noun, group.number);
        Some(!Condition::Exists(exceptions))
    }

    fn tally_so_far(&mut self) -> Option<Condition> {
        if self.line_had("airbend") && self.sees("you've done") {
            use KeywordAction::{Airbend, Earthbend, Firebend, Waterbend};
            let each = [Waterbend, Earthbend, Firebend, Airbend]
                .map(|it| happened(player_event(On::Performs(it), Filter::You)));
            return self.expect("you've done all four this turn").map(|()| both(each));
        }
        if self.attempt(|p| p.this().filter(|_| p.eat("started the turn untapped"))).is_some() {
            // Tapping and untapping take turns, so what it was follows from what it is.
            let so_far = |on| Value::Times(Box::new(event(on, THIS)));
            let is_tapped = Value::If(
                Box::new(Condition::Is(Select::This, Filter::Status(Status::Tapped))),
                Box::new(ONE),
                Box::default(),
            );
            let was_untapped =
                Condition::Compare(so_far(On::Taps), Compare::Equal, sum(vec![so_far(On::Untaps), is_tapped]));
            return Some(both([!happened(event(enters(), THIS)), was_untapped]));
        }
        let opening =
            ["this ability has been activated", "you've rolled", "you have"].into_iter().find(|it| self.eat(it));
        let (compare, bound) = self.how_many()?;
        let (ending, value) = match opening {
            Some("you've rolled") => ("dice this turn", Value::Times(Box::new(player_event(On::Rolls, Filter::You)))),
            Some("you have") => ("unspent mana", Value::Stat(Stat::Unspent(None), Select::You)),
            Some(_) if self.line_had(".") && self.line_had(":") && !self.line_had("•") => {
                ("times this turn", Value::TimesActivated)
            }
            Some(_) => return None,
            None => ("players have lost the game", Value::Losers),
        };
        self.expect(ending).map(|()| Condition::Compare(value, compare, bound))
    }

    /// "A creature has a -1/-1 counter on it", "an opponent's life total is 5 or less".
    fn some_member(&mut self) -> Option<Condition> {
        if let Some(test) = self.after("an opponent 's life total is", Self::life_of_candidate) {
            return Some(Condition::Exists(and([Filter::Opponent, such_that(test)])));
        }
        let (compare, bound) = self.how_many()?;
        let kind = self.aside(Self::description)?;
        let group = and([kind.located()?, self.after("has|have", Self::counters_on_it)?]);
        if kind.number == Number::Many {
            self.mention(all(group.clone()), kind.noun, kind.number);
        }
        Some(super::enough(group, compare, bound))
    }
}
