//! Answering a run of questions in every way there is, one way at a time.

use crate::Decider;
use crate::interface::{Answer, Ask, Halt, Question, Refusal};
use crate::state::Game;

use super::Cycle;

/// It stops the game at a question whose answers it cannot list.
pub(super) struct EveryWay {
    cycle: Cycle,
    /// For each pick of this way, the number that it takes and the highest that it could.
    picks: Vec<(u32, u32)>,
    made: usize,
    /// The rules have refused an answer, so this way is none.
    pub is_illegal: bool,
}

impl EveryWay {
    pub fn new(cycle: Cycle) -> Self {
        Self { cycle, picks: Vec::new(), made: 0, is_illegal: false }
    }

    /// Gets ready to answer in the next way, if one is left.
    pub fn advance(&mut self) -> bool {
        (self.made, self.is_illegal) = (0, false);
        while self.picks.pop_if(|(taken, last)| taken >= last).is_some() {}
        self.picks.last_mut().map(|(taken, _)| *taken += 1).is_some()
    }

    fn between(&mut self, least: u32, most: u32) -> u32 {
        if self.made == self.picks.len() {
            self.picks.push((least, most));
        }
        self.made += 1;
        self.picks[self.made - 1].0
    }

    /// From `least` to `most` of the options, in some order.
    fn some<T: Clone>(&mut self, options: &[T], least: u32, most: u32) -> Vec<T> {
        let (mut rest, all) = (options.to_vec(), options.len() as u32);
        let count = self.between(least.min(all), most.min(all));
        (0..count).map(|taken| rest.remove(self.between(0, all - taken - 1) as usize)).collect()
    }
}

impl Decider for EveryWay {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        Ok(match &question.ask {
            // 732.5, 732.6: nobody can be made to pay or play anything to end a loop. If one does, it is interrupted.
            Ask::MayPay(_) | Ask::Offer { .. } => Answer::YesNo(false),
            Ask::May(_) | Ask::Flip => Answer::YesNo(self.between(0, 1) == 1),
            Ask::Targets(groups) => {
                Answer::Targets(groups.iter().map(|group| self.some(&group.options, group.min, group.max)).collect())
            }
            Ask::Modes { min, max, repeat: false, options } => {
                let mut modes: Vec<_> =
                    self.some(options, (*min).into(), (*max).into()).iter().map(|it| it.0).collect();
                modes.sort_unstable();
                Answer::Modes(modes)
            }
            Ask::Choose { min, max, options, .. } => Answer::Entities(self.some(options, *min, *max)),
            Ask::Random { count, options } => Answer::Entities(self.some(options, *count, *count)),
            Ask::Order(all) => Answer::Entities(self.some(all, u32::MAX, u32::MAX)),
            Ask::Apply(sources) => Answer::Entities(self.some(sources, 1, 1)),
            Ask::Mana(options) => Answer::Mana(self.some(options, 1, 1)[0]),
            Ask::Number { min, max } => Answer::Number(self.between(*min, *max)),
            Ask::Roll(sides) => Answer::Number(self.between(1, *sides)),
            // Nothing resolves between state-based actions, so it does not matter which hidden card is where.
            Ask::Shuffle if self.cycle == Cycle::StateBasedActions || game.seat(question.player).library.len() < 2 => {
                Answer::Auto
            }
            _ => return Err(Halt::Stopped),
        })
    }

    fn refused(&mut self, _: &Game, _: &Question, _: Refusal) -> Result<(), Halt> {
        self.is_illegal = true;
        Err(Halt::Stopped)
    }
}
