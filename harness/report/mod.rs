//! One self-contained web page for a game, two games or a suite. `web/src/types.d.ts` describes the data in it.
//!
//! It is built from logs, and so from `View` and `Event` alone.

mod coverage;
mod game;
mod html;
mod suite;
mod texts;

use serde::Serialize;

use crate::data::Catalog;
use crate::log::Log;
use game::Game;
use suite::Suite;
use texts::Texts;

/// All that a page shows.
#[derive(Serialize)]
pub(crate) struct Page {
    #[serde(flatten)]
    content: Content,
    texts: Texts,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Content {
    Game { game: Game },
    Diff { games: [Game; 2], parts: Option<usize> },
    Suite(Suite),
}

impl Page {
    pub fn of_game(title: &str, log: &Log, catalog: &Catalog) -> Self {
        Self { content: Content::Game { game: Game::new(title, log) }, texts: Texts::listed(log, catalog) }
    }

    pub fn of_two_games(games: [(&str, &Log); 2], catalog: &Catalog) -> Self {
        let texts = Texts::merged(games.map(|(_, log)| Texts::listed(log, catalog)));
        let parts = games[0].1.parts_from(games[1].1);
        Self { content: Content::Diff { games: games.map(|(title, log)| Game::new(title, log)), parts }, texts }
    }

    pub fn html(&self) -> String {
        html::page(&serde_json::to_string(self).expect("a page is plain data"))
    }
}
