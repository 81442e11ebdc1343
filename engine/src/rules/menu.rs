//! Each player's legal actions, kept from one priority to the next. Most steps of a turn change nothing.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::interface::{Action, Answer, Ask, PlayerId, Question};
use crate::state::Game;

/// Everything that the legal actions depend on: a count of changes, and what changes without being counted.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    /// These only go up, so their sum will do.
    counts: u32,
    stack: usize,
    is_sorcery_time: bool,
}

struct Menu {
    moment: Option<Moment>,
    /// The count of steps, if some condition looked at which step it is.
    step: Option<u32>,
    question: Question,
}

/// By seat.
pub(crate) struct Menus(Vec<Menu>);

/// Set whenever a query looks at the step. It is atomic only so that a game can be shared between threads.
#[derive(Debug, Default)]
pub(crate) struct StepWatch(AtomicBool);

impl StepWatch {
    pub fn trip(&self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Clone for StepWatch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Game {
    /// What the player is asked with priority.
    pub(crate) fn priority_question(&self, player: PlayerId) -> Question {
        let mut question = blank(player);
        self.fill_in(&mut question);
        question
    }

    #[inline(never)]
    fn fill_in(&self, question: &mut Question) {
        if let Ask::Priority(actions) = &mut question.ask {
            actions.truncate(1);
            self.list_actions(question.player, actions);
            if question.forced.is_some() != (actions.len() == 1) {
                question.forced = (actions.len() == 1).then_some(Answer::Act(Action::Pass));
            }
        }
    }
}

fn blank(player: PlayerId) -> Question {
    Question { player, about: None, ask: Ask::Priority(vec![Action::Pass]), forced: None }
}

impl Menus {
    pub fn new(game: &Game) -> Self {
        let menu = |seat| Menu { moment: None, step: None, question: blank(PlayerId(seat)) };
        Self((0..game.players.len() as u8).map(menu).collect())
    }

    /// The same as [`Game::priority_question`].
    #[inline(always)]
    pub fn of(&mut self, game: &Game, player: PlayerId) -> &Question {
        let (menu, progress) = (&mut self.0[player.index()], &game.progress);
        let moment = Some(Moment {
            counts: progress.changes + game.turn.number + progress.resolutions,
            stack: game.stack.len(),
            is_sorcery_time: game.is_sorcery_time(player),
        });
        if menu.moment != moment || menu.step.is_some_and(|step| step != progress.steps) {
            progress.step_watch.0.store(false, Ordering::Relaxed);
            game.fill_in(&mut menu.question);
            (menu.moment, menu.step) =
                (moment, progress.step_watch.0.load(Ordering::Relaxed).then_some(progress.steps));
        }
        &menu.question
    }
}
