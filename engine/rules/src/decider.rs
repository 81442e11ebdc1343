//! Whoever answers a game's questions.

use crate::Game;
use crate::interface::{Answer, Halt, Question, Refusal};

/// Whoever answers for the players: a script, a bot, a person or a log.
pub trait Decider {
    /// Answers a question. An error stops the game where it is, and that game must not be played on.
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt>;

    /// Hears that the last answer was refused. After `Ok`, the same question is asked again. The default gives up,
    /// which also undoes the spell or ability being cast or activated, if there is one.
    fn refused(&mut self, _game: &Game, _question: &Question, refusal: Refusal) -> Result<(), Halt> {
        Err(Halt::Refused(refusal))
    }

    /// Hears the answer that stands, before it takes effect. It is never [`Answer::Auto`], but what the game made of
    /// that: the order of a shuffle, or the sources of a payment.
    fn accepted(&mut self, _game: &Game, _question: &Question, _answer: &Answer) {}

    /// Hears that the top of the stack is about to resolve.
    #[doc(hidden)]
    fn resolving(&mut self, _game: &Game) {}

    /// Whether to be asked the questions that have only one legal answer. If not, the game answers those itself, and
    /// [`Decider::accepted`] is not called for them. One that wants them is taken to follow a script: [`Game::act`] and
    /// [`Game::step`] then also find the payments that put no action on the list.
    fn wants_forced(&self) -> bool {
        false
    }
}
