//! Rules that go by who sits to the left or right.

use crate::build::*;
use crate::parser::Parser;

impl Parser<'_> {
    /// Teams sit together, so the nearest opponent is the one who sits beside a player who is none.
    pub(super) fn attack_direction(&mut self) -> Option<Vec<Continuous>> {
        self.expect("each player may attack only the nearest opponent in the last? chosen direction")?;
        self.expect("and planeswalkers controlled by that opponent")?;
        let opponent = related(Relation::OpponentOf, Filter::Is(Select::EventPlayer));
        let ally = and([Filter::Player, !opponent.clone()]);
        let right =
            such_that(Condition::Exists(and([ally.clone(), related(Relation::LeftOf, Filter::Is(Select::Candidate))])));
        let ban = |(word, side): (&str, Filter)| {
            let nearest = and([opponent.clone(), side]);
            let allowed = or([nearest.clone(), and([Filter::Type(Type::Planeswalker), controlled_by(nearest)])]);
            forbid(Pattern { other: !allowed, only: Condition::Named(word.into()), ..event(On::Attacks, Filter::Any) })
        };
        Some([("left", related(Relation::LeftOf, ally)), ("right", right)].map(ban).into())
    }
}
