//! Playing out the rest of a turn on a copy of the game.

use std::slice;

use judgecall_engine::{Answer, Ask, Decider, Game, Halt, PlayerId, Question, Refusal};

use super::worth::Appraiser;
use super::{habit, options};
use crate::player::bots::is_automatic;

/// The most times that priority is given in one trial.
const LONGEST: usize = 300;

/// The present, as a point from which options can be tried.
pub(super) struct Trial<'a> {
    root: Game,
    past: &'a [Answer],
    turn: u32,
    me: PlayerId,
    appraiser: Appraiser,
}

impl<'a> Trial<'a> {
    /// Giving the `past` answers in `root` leads to `present`.
    pub fn new(root: Game, past: &'a [Answer], present: &Game, me: PlayerId) -> Self {
        Self { root, past, turn: present.turn(), me, appraiser: Appraiser::new(present, me) }
    }

    /// How well the player stands at the end of the turn after these answers. There is no score if one is refused.
    pub fn score(&self, plan: &[&Answer]) -> Option<i64> {
        self.run(plan).0
    }

    /// The score of an action, with the best answer to the first real question that it raises, such as its targets.
    pub fn score_with_follow_up(&self, action: &Answer) -> Option<i64> {
        let (score, follow_ups) = self.run(&[action]);
        follow_ups.iter().map(|follow_up| self.score(&[action, follow_up])).fold(score, Option::max)
    }

    fn run(&self, plan: &[&Answer]) -> (Option<i64>, Vec<Answer>) {
        let (first, follow_up) = (plan.first().copied(), plan.get(1).copied());
        let mut script =
            Script { trial: self, past: self.past.iter(), first, follow_up, found: None, last: Given::Plan };
        let mut game = self.root.clone();
        // With guessed cards, the player who had priority at the root may have no choice, and would not be asked.
        if let (Some(player), Some(Answer::Act(action))) = (game.priority(), script.past.next())
            && game.act(player, action, &mut script).is_err()
        {
            return (None, script.found.unwrap_or_default());
        }
        for _ in 0..LONGEST {
            if game.outcome().is_some() || game.turn() > self.turn {
                break;
            }
            if game.step(&mut script).is_err() {
                return (None, script.found.unwrap_or_default());
            }
        }
        (Some(self.appraiser.standing(&game)), script.found.unwrap_or_default())
    }
}

/// Repeats the past, gives the planned answers, and then leaves every player to their habits.
struct Script<'a> {
    trial: &'a Trial<'a>,
    past: slice::Iter<'a, Answer>,
    first: Option<&'a Answer>,
    follow_up: Option<&'a Answer>,
    /// The options at the first question after `first` that had several.
    found: Option<Vec<Answer>>,
    last: Given,
}

/// Where the last answer came from.
#[derive(PartialEq)]
enum Given {
    Plan,
    Habit,
    RefusedHabit,
}

impl Decider for Script<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        if self.first.is_some() && is_automatic(question) {
            return Ok(Answer::Auto);
        }
        if std::mem::replace(&mut self.last, Given::Plan) == Given::RefusedHabit {
            return Ok(Answer::Auto);
        }
        if let Some(answer) = self.past.next().or_else(|| self.first.take()) {
            return Ok(answer.clone());
        }
        if self.found.is_none() && question.player == self.trial.me && !matches!(question.ask, Ask::Offer { .. }) {
            let options = options::worth_trying(game, question);
            if options.len() > 1 {
                self.found = Some(options);
                if let Some(answer) = self.follow_up {
                    return Ok(answer.clone());
                }
            }
        }
        self.last = Given::Habit;
        Habits.decide(game, question)
    }

    fn refused(&mut self, _game: &Game, _question: &Question, refusal: Refusal) -> Result<(), Halt> {
        if self.last != Given::Habit {
            return Err(Halt::Refused(refusal));
        }
        self.last = Given::RefusedHabit;
        Ok(())
    }
}

/// Answers for everyone without looking ahead. Coins and dice do not use the game's seed, which would foretell them.
pub(super) struct Habits;

impl Decider for Habits {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        Ok(match &question.ask {
            Ask::Flip => Answer::YesNo(false),
            Ask::Roll(sides) => Answer::Number(sides.div_ceil(2)),
            Ask::Random { count, options } => Answer::Entities(options.iter().copied().take(*count as usize).collect()),
            _ if is_automatic(question) => Answer::Auto,
            _ => habit::answer(game, question),
        })
    }
}
