//! Static abilities that skip a turn, a step or a draw (614.10).

use crate::build::*;
use crate::nouns::Noun;
use crate::parser::Parser;
use crate::words::Number;

impl Parser<'_> {
    fn skippable_step(&mut self) -> Option<On> {
        let step = self.pick(&[("untap", Step::Untap), ("upkeep", Step::Upkeep), ("draw", Step::Draw)])?;
        require(self.eat("step|steps") || step == Step::Upkeep).map(|()| On::Begins(step))
    }

    /// "Skip your draw step", "Players skip their untap steps".
    pub(super) fn always_skipped(&mut self) -> Option<Pattern> {
        require(self.context.is_static())?;
        let player = if self.eat("skip your") {
            Filter::You
        } else {
            self.player_filter().filter(|_| self.eat("skip|skips their"))?
        };
        Some(player_event(self.skippable_step()?, player))
    }

    /// "A player would begin an extra turn", "you would begin your draw step".
    pub(super) fn beginning(&mut self) -> Option<Pattern> {
        let player = self.player_filter().filter(|_| self.eat("would begin"))?;
        let turn = self.pick(&[("an extra turn", On::BeginsExtraTurn), ("your|their turn", On::BeginsTurn)]);
        let on = turn.or_else(|| self.after("your|their", Self::skippable_step))?;
        self.mention(Select::EventPlayer, Noun::player(), Number::One);
        Some(player_event(on, player))
    }

    /// "That player skips that turn instead", with whatever else then happens.
    pub(super) fn skipped_instead(&mut self, on: On) -> Option<Effect> {
        let is_optional = self.saw("may", 1);
        require(self.eat_any(&["that player skips that", "skip that"]))?;
        self.expect(match on {
            On::Draws => "draw",
            On::Begins(_) => "step",
            On::BeginsTurn | On::BeginsExtraTurn => "turn",
            _ => return None,
        })?;
        let then = self.after("and", Self::clauses);
        require(self.sentence_had("instead") || self.eat("instead"))?;
        let reward = (is_optional && then.is_none()).then(|| self.after(". if you do ,", Self::clauses)).flatten();
        Some(then.or(reward).unwrap_or_default())
    }
}
