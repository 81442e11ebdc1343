//! Playing a game: the pull way, one answer at a time.

use crate::Decider;
use crate::interface::{Answer, Halt, Question};
use crate::state::Game;

/// A game that is pulled along one answer at a time, and can be cloned at any decision.
///
/// It keeps the game as it was at the last priority, and the answers since. Each new answer runs the rules again from
/// there, until they ask something that has not been answered.
#[derive(Clone, Debug)]
pub struct Stepper {
    checkpoint: Game,
    answers: Vec<Answer>,
    /// The open question, and the game as it stands there.
    open: Option<(Question, Game)>,
}

struct Replayer<'a> {
    answers: std::slice::Iter<'a, Answer>,
    open: Option<(Question, Game)>,
}

impl Decider for Replayer<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.answers.next().cloned().ok_or_else(|| {
            self.open = Some((question.clone(), game.clone()));
            Halt::Stopped
        })
    }
}

impl Stepper {
    /// Runs the game to its first question that is not forced. Chance and payments are questions too.
    pub fn new(game: Game) -> Result<Self, Halt> {
        Self::run(game, Vec::new())
    }

    fn run(mut checkpoint: Game, mut answers: Vec<Answer>) -> Result<Self, Halt> {
        while checkpoint.outcome().is_none() {
            let (mut game, mut replayer) = (checkpoint.clone(), Replayer { answers: answers.iter(), open: None });
            match game.step(&mut replayer) {
                Ok(()) => (checkpoint, answers) = (game, replayer.answers.cloned().collect()),
                Err(Halt::Stopped) => {
                    let open = replayer.open;
                    return Ok(Self { checkpoint, answers, open });
                }
                Err(halt) => return Err(halt),
            }
        }
        Ok(Self { checkpoint, answers, open: None })
    }

    /// The open question. There is none once the game is over.
    pub fn question(&self) -> Option<&Question> {
        self.open.as_ref().map(|(question, _)| question)
    }

    /// The game as it stands at the open question, for looking at.
    pub fn game(&self) -> &Game {
        self.open.as_ref().map_or(&self.checkpoint, |(_, game)| game)
    }

    /// Answers the open question, and runs to the next. After an error, nothing has changed.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Halt> {
        self.question().ok_or(Halt::Over)?;
        *self = Self::run(self.checkpoint.clone(), self.answers.iter().cloned().chain([answer]).collect())?;
        Ok(())
    }
}
