//! Each player's legal actions, kept from one priority to the next. Most steps of a turn change nothing.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::interface::{Action, PlayerId};
use crate::state::Game;

/// Everything that the legal actions depend on: a count of changes, and what changes without being counted.
#[derive(Clone, Copy, PartialEq)]
struct Moment {
    changes: u32,
    turn: u32,
    resolutions: u32,
    stack: usize,
    is_sorcery_time: bool,
}

#[derive(Default)]
struct Menu {
    moment: Option<Moment>,
    /// The count of steps, if some condition looked at which step it is.
    step: Option<u32>,
    actions: Vec<Action>,
}

/// By seat.
#[derive(Default)]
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

impl Menus {
    /// The player's legal actions, with passing first.
    #[inline]
    pub fn of(&mut self, game: &Game, player: PlayerId) -> &[Action] {
        if self.0.len() <= player.index() {
            self.0.resize_with(game.players.len(), Menu::default);
        }
        let (menu, progress) = (&mut self.0[player.index()], &game.progress);
        let moment = Some(Moment {
            changes: progress.changes,
            turn: game.turn.number,
            resolutions: progress.resolutions,
            stack: game.stack.len(),
            is_sorcery_time: game.is_sorcery_time(player),
        });
        if menu.moment != moment || menu.step.is_some_and(|step| step != progress.steps) {
            progress.step_watch.0.store(false, Ordering::Relaxed);
            menu.actions.clear();
            menu.actions.push(Action::Pass);
            game.list_actions(player, &mut menu.actions);
            (menu.moment, menu.step) =
                (moment, progress.step_watch.0.load(Ordering::Relaxed).then_some(progress.steps));
        }
        &menu.actions
    }
}
