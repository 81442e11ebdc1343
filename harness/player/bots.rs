//! The built-in players, which need nothing outside the game.

use judgecall_engine::{Action, Answer, Ask, Decider, Game, Halt, Question, Random, Refusal};

use super::greedy::Greedy;
use super::{Kind, random};

/// How many refused answers a bot gives to one question before it leaves the question to the game.
const TRIES: u8 = 4;

/// How many actions the `random` seats take in one step before they only pass. Given two free abilities, they would
/// activate more often than they pass, and the stack would grow for ever.
const ACTIONS_IN_A_STEP: u32 = 100;

/// A table of built-in players. A clone plays on exactly as the original does.
#[derive(Clone, Debug)]
pub(crate) struct Bots {
    /// The stream of each `random` seat.
    streams: Vec<Option<Random>>,
    /// One serves every `greedy` seat, since it remembers only what the whole table has done.
    greedy: Option<Box<Greedy>>,
    refusals: u8,
    /// The step in which a `random` seat last had priority, and how many actions those seats took in it.
    actions: (u32, u32),
}

impl Bots {
    /// The players of one game, unless a person or another program is among them.
    pub fn new(kinds: &[Kind], seed: u64) -> Option<Self> {
        kinds.iter().all(Kind::is_bot).then(|| Self::among(kinds, seed))
    }

    /// The bots of a mixed table. They must also be told of the answers that are accepted from the others.
    pub(super) fn among(kinds: &[Kind], seed: u64) -> Self {
        let stream = |(stream, kind): (u64, &Kind)| (*kind == Kind::Random).then(|| Random::new(seed, stream));
        Self {
            streams: (1..).zip(kinds).map(stream).collect(),
            greedy: kinds.contains(&Kind::Greedy).then(Box::default),
            refusals: 0,
            actions: (0, 0),
        }
    }

    /// Tells them that the game has been wound back.
    pub(super) fn forget(&mut self) {
        self.refusals = 0;
        if let Some(greedy) = &mut self.greedy {
            greedy.forget();
        }
    }
}

impl Decider for Bots {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        if is_automatic(question) || self.refusals >= TRIES {
            return Ok(Answer::Auto);
        }
        let decider = game.decider(question.player);
        Ok(match (&mut self.streams[decider.index()], &mut self.greedy) {
            (Some(stream), _) if matches!(question.ask, Ask::Priority(_)) => {
                let step = game.steps_begun();
                let taken = if self.actions.0 == step { self.actions.1 } else { 0 };
                let answer =
                    if taken < ACTIONS_IN_A_STEP { random::answer(stream, game, question) } else { Answer::Auto };
                let acts = matches!(&answer, Answer::Act(action) if *action != Action::Pass);
                self.actions = (step, taken + u32::from(acts));
                answer
            }
            (Some(stream), _) => random::answer(stream, game, question),
            // For a player whom it controls, it does as little as it can.
            (None, Some(greedy)) if self.refusals == 0 && decider == question.player => greedy.answer(game, question),
            (None, _) => Answer::Auto,
        })
    }

    /// A listed action or an automatic answer that is refused is the engine's fault, so those are not tried again.
    fn refused(&mut self, _game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        if is_automatic(question) || matches!(question.ask, Ask::Priority(_)) || self.refusals >= TRIES {
            self.refusals = 0;
            return Err(Halt::Refused(refusal));
        }
        self.refusals += 1;
        Ok(())
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.refusals = 0;
        if let (Some(greedy), false) = (&mut self.greedy, is_automatic(question)) {
            greedy.remember(game, question, answer);
        }
    }
}

/// Chance, payments and forced answers are left to the game in every seat.
pub(super) fn is_automatic(question: &Question) -> bool {
    question.forced.is_some() || question.ask.is_chance() || matches!(question.ask, Ask::Pay(_))
}
