//! Each player's legal actions, kept from one priority to the next. Most steps of a turn change nothing.

use crate::interface::{Action, Answer, Ask, PlayerId, Question};
use crate::limits::Limit;
use crate::state::{Game, Progress};

struct Menu {
    /// The [`Game::moment`] that it was made at.
    moment: u64,
    /// The count of steps up to which it holds. That is its own if some condition looked at which step it is.
    until_step: u32,
    question: Question,
}

/// By seat, and then by whether it is the time for a sorcery.
pub(crate) struct Menus(Vec<Menu>);

impl Game {
    /// Stands for everything but the step that a player's legal actions depend on. The counts only go up.
    #[inline(always)]
    fn moment(&self) -> u64 {
        let Progress { changes, resolutions, abilities, .. } = self.progress;
        u64::from(changes + resolutions + abilities + self.turn.number)
    }

    /// What the player is asked with priority.
    pub(crate) fn priority_question(&self, player: PlayerId) -> Result<Question, Limit> {
        let mut question = blank(player);
        self.fill_in(&mut question).map(|()| question)
    }

    #[inline(never)]
    fn fill_in(&self, question: &mut Question) -> Result<(), Limit> {
        if let Ask::Priority(actions) = &mut question.ask {
            actions.truncate(1);
            self.list_actions(question.player, actions)?;
            match (&question.forced, actions.len()) {
                (None, 1) => question.forced = Some(Answer::Act(Action::Pass)),
                (Some(_), 2..) => question.forced = None,
                _ => {}
            }
        }
        Ok(())
    }
}

fn blank(player: PlayerId) -> Question {
    Question { player, about: None, ask: Ask::Priority(vec![Action::Pass]), forced: None }
}

impl Menus {
    pub fn new(game: &Game) -> Self {
        let menu = |seat| Menu { moment: u64::MAX, until_step: 0, question: blank(PlayerId(seat / 2)) };
        Self((0..2 * game.players.len() as u8).map(menu).collect())
    }

    /// The same as [`Game::priority_question`].
    #[inline(always)]
    pub fn of(&mut self, game: &Game, player: PlayerId) -> Result<&Question, Limit> {
        let menu = &mut self.0[2 * player.index() + usize::from(game.is_sorcery_time(player))];
        let (moment, progress) = (game.moment(), &game.progress);
        if menu.moment != moment || menu.until_step < progress.steps || !game.takes_shortcuts() {
            progress.step_watch.reset();
            game.fill_in(&mut menu.question)?;
            let looked_at_step = progress.step_watch.is_tripped();
            (menu.moment, menu.until_step) = (moment, if looked_at_step { progress.steps } else { u32::MAX });
        }
        Ok(&menu.question)
    }
}
