//! Each player's legal actions, kept from one priority to the next. Most steps of a turn change nothing.

use crate::interface::{Action, Answer, Ask, PlayerId, Question};
use crate::limits::Limit;
use crate::rules::casting::Purse;
use crate::state::{Game, News, Reads};

struct Menu {
    /// What it depends on, apart from its player's own cards and mana.
    reads: Reads,
    /// It holds while the count of steps is below this, which is the next if some condition looked at which step it is.
    expiry: u32,
    question: Question,
}

struct Seat {
    /// By whether it is the time for a sorcery.
    menus: [Menu; 2],
    purse: Purse,
}

pub(crate) struct Menus(Vec<Seat>);

impl Game {
    /// What the player is asked with priority.
    pub(crate) fn priority_question(&self, player: PlayerId) -> Result<Question, Limit> {
        let mut question = blank(player);
        self.fill_in(&mut question, &Purse::default()).map(|()| question)
    }

    #[inline(always)]
    fn fill_in(&self, question: &mut Question, purse: &Purse) -> Result<(), Limit> {
        if let Ask::Priority(actions) = &mut question.ask {
            actions.truncate(1);
            self.list_with(question.player, purse, actions)?;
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
        let menu = |player| Menu { reads: Reads::empty(), expiry: 0, question: blank(player) };
        let seat = |player| Seat { menus: [menu(player), menu(player)], purse: Purse::default() };
        Self((0..game.players.len() as u8).map(PlayerId).map(seat).collect())
    }

    /// The same as [`Game::priority_question`].
    #[inline(always)]
    pub fn of(&mut self, game: &mut Game, player: PlayerId) -> Result<&Question, Limit> {
        if !game.progress.news.reads.is_empty() {
            self.hear(std::mem::take(&mut game.progress.news));
        }
        let Seat { menus, purse } = &mut self.0[player.index()];
        let menu = &mut menus[usize::from(game.is_sorcery_time(player))];
        if menu.expiry <= game.progress.steps {
            menu.renew(game, purse)?;
        }
        Ok(&menu.question)
    }

    #[inline]
    fn hear(&mut self, news: News) {
        for (Seat { menus, purse }, player) in self.0.iter_mut().zip((0..).map(PlayerId)) {
            let is_theirs = (news.mana | news.cards).has(player);
            for menu in menus.iter_mut().filter(|menu| is_theirs || menu.reads.intersects(news.reads)) {
                menu.expiry = 0;
            }
            if news.mana.has(player) || purse.reads().intersects(news.reads) {
                purse.forget();
            }
        }
    }
}

impl Menu {
    #[inline(never)]
    fn renew(&mut self, game: &mut Game, purse: &mut Purse) -> Result<(), Limit> {
        game.progress.step_watch.reset();
        game.progress.read_watch.take();
        game.progress.is_listing = true;
        let listed = game.fill_in(&mut self.question, purse);
        game.progress.is_listing = false;
        (self.reads, self.expiry) = (game.progress.read_watch.take() | purse.reads(), u32::MAX);
        if game.progress.step_watch.is_tripped() || !game.takes_shortcuts() {
            self.expiry = if game.takes_shortcuts() { game.progress.steps + 1 } else { 0 };
            purse.forget();
        }
        listed
    }
}
