//! Watches over a whole game: it enforces the limits on length and, if asked to, checks the engine at each decision.

use judgecall_engine::{Action, Answer, Ask, Decider, Game, Halt, Journal, Question, View};

/// A game that is not over after this many turns is given up.
pub(crate) const TURN_LIMIT: u32 = 1_000;

/// A game that takes more decisions than this is taken to be stuck, which is a fault.
const DECISION_LIMIT: u64 = 200_000;

/// A decider tells it of each question that is not forced, and of each answer that stands. Faults come back as
/// [`Halt::Exhausted`], and the turn limit as [`Halt::Stopped`].
#[derive(Default)]
pub(crate) struct Referee {
    checks: bool,
    decisions: u64,
    out_of_turns: bool,
    /// A clone from the last priority, and the answers since.
    twin: Option<(Box<Game>, Vec<Answer>)>,
}

impl Referee {
    pub fn new(checks: bool) -> Self {
        Self { checks, ..Self::default() }
    }

    /// Whether it has stopped the game at the turn limit.
    pub fn out_of_turns(&self) -> bool {
        self.out_of_turns
    }

    #[inline]
    pub fn question(&mut self, game: &Game, question: &Question) -> Result<(), Halt> {
        if game.turn() > TURN_LIMIT {
            self.out_of_turns = true;
            return Err(Halt::Stopped);
        }
        if self.decisions >= DECISION_LIMIT {
            return Err(Halt::Exhausted(format!("the game has taken more than {DECISION_LIMIT} decisions").into()));
        }
        if self.checks { self.check(game, question).map_err(|fault| Halt::Exhausted(fault.into())) } else { Ok(()) }
    }

    #[inline]
    pub fn accepted(&mut self, question: &Question, answer: &Answer) {
        // A refused answer does not count, since a log does not hold it.
        self.decisions += 1;
        if let Some((_, answers)) = &mut self.twin {
            // The clone has its own generator, which must agree. A payment is repeated the way that a log stores it.
            answers.push(if question.ask.is_chance() { Answer::Auto } else { answer.clone() });
        }
    }

    /// Makes the checks on a game that is over.
    pub fn finish(&mut self, game: &Game) -> Result<(), Halt> {
        if !self.checks {
            return Ok(());
        }
        invariants(game).and_then(|()| self.check_twin(game, None)).map_err(|fault| Halt::Exhausted(fault.into()))
    }

    fn check(&mut self, game: &Game, question: &Question) -> Result<(), String> {
        invariants(game)?;
        let Ask::Priority(actions) = &question.ask else { return Ok(()) };
        self.check_twin(game, Some(question))?;
        let mut twin = game.clone();
        twin.set_journal(Journal::Off);
        for action in actions.iter().filter(|action| **action != Action::Pass) {
            twin.clone().act(question.player, action, &mut Unhurried).map_err(|halt| {
                let card = match action {
                    Action::Cast { card, .. } | Action::PlayLand { card, .. } | Action::Special { card, .. } => *card,
                    Action::Activate { source, .. } => *source,
                    _ => return format!("{action:?} is offered but cannot be completed: {halt}"),
                };
                format!("{action:?} of {} is offered but cannot be completed: {halt}", game.name_of(card))
            })?;
        }
        self.twin = Some((Box::new(twin), Vec::new()));
        Ok(())
    }

    /// Plays the clone on with the same answers, to where the game is now.
    fn check_twin(&mut self, game: &Game, question: Option<&Question>) -> Result<(), String> {
        let Some((mut twin, answers)) = self.twin.take() else { return Ok(()) };
        let mut echo = Echo { answers: answers.into_iter(), reached: None };
        let reached = match (twin.play(&mut echo), echo.reached) {
            (Ok(_), _) => (twin.view(), None),
            (Err(_), Some((view, question))) => (view, Some(question)),
            (Err(halt), None) => return Err(format!("a clone of the game does not take the same answers: {halt}")),
        };
        if reached.0 != game.view() || reached.1.as_ref() != question {
            return Err("a clone of the game plays on differently with the same answers".into());
        }
        Ok(())
    }
}

fn invariants(game: &Game) -> Result<(), String> {
    game.check_invariants().map_err(|broken| format!("an invariant is broken: {broken}"))
}

/// The fault that a halt stands for, in words.
pub(crate) fn describe(halt: &Halt) -> String {
    match halt {
        Halt::Exhausted(cause) => cause.to_string(),
        Halt::Refused(refusal) => format!("the engine refused what it had offered: {refusal}"),
        other => other.to_string(),
    }
}

/// Leaves every answer to the game.
struct Unhurried;

impl Decider for Unhurried {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        Ok(Answer::Auto)
    }
}

/// Gives a list of answers, and notes where the game is when they run out.
struct Echo {
    answers: std::vec::IntoIter<Answer>,
    reached: Option<(View, Question)>,
}

impl Decider for Echo {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.answers.next().ok_or_else(|| {
            self.reached = Some((game.view(), question.clone()));
            Halt::Stopped
        })
    }
}
