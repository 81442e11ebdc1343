//! Revealing a card as it is drawn, with the triggered abilities that are linked to that (603.11, 607.2h).

use super::build::*;
use super::parser::{Parser, Setting};
use super::words::Number;

impl Parser<'_> {
    /// "Reveal the first card you draw each turn. Whenever you reveal a land card this way, ...".
    pub fn first_draw(&mut self) -> Option<Triggered> {
        let is_optional = self.eat("you may");
        self.expect("reveal the first card you draw")?;
        let period = self.pick(&[("each turn", Condition::Always), ("on each of your turns", your_turn())])?;
        require(self.eat("as you draw it") == is_optional)?;
        self.end_sentence()?;
        self.context.setting = Setting::AbilityResolving;
        let (var, card) = self.variable()?;
        let reveal = Effect::Reveal(Select::Subject);
        let mut steps = vec![bind(var, if is_optional { may(Select::You, reveal) } else { reveal })];
        while self.eat("whenever you reveal a|an") {
            let kind = self.nested(self.distance_to("this way ,")?, Self::description).filter(|kind| kind.noun.card)?;
            self.expect("this way ,")?;
            self.cursor.clause += 1;
            self.mention(card.clone(), kind.noun.moved_to(Zone::Hand), Number::One);
            let effect = self.clauses()?;
            self.end_sentence()?;
            let body = Body::new(std::mem::take(&mut self.targets), effect);
            steps.push(when(Condition::Is(card.clone(), kind.filter), Effect::Reflexive(Box::new(body))));
        }
        let draws = player_event(On::Draws, Filter::You);
        let only = both([!at_least(Value::TimesBefore(Box::new(draws.clone())), 1), period]);
        Some(Triggered { at_once: true, ..trigger(Pattern { only, ..draws }, self.finish(sequence(steps))?) })
    }
}
