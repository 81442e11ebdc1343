//! One self-contained web page for a game, two games, a suite or several runs of one. `web/src/types.d.ts` describes
//! the data in it.

mod coverage;
mod game;
mod html;
mod pack;
mod patch;
mod scoreboard;
mod suite;
mod texts;
mod verdicts;

use serde::Serialize;

pub(crate) use game::Game;
pub(crate) use scoreboard::Scoreboard;
pub(crate) use suite::Suite;

/// All that a page shows.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum Page<'a> {
    Game { game: Game<'a> },
    Diff { games: [Game<'a>; 2], parting: Option<Parting> },
    Suite { suite: Suite },
    Scoreboard { scoreboard: Scoreboard },
}

/// Where two games first differ.
#[derive(Serialize)]
pub(crate) struct Parting {
    entry: usize,
    note: Option<String>,
}

impl<'a> Page<'a> {
    pub fn of_two_games(games: [Game<'a>; 2]) -> Self {
        let (a, b) = (games[0].log, games[1].log);
        Self::Diff { parting: a.parts_from(b).map(|entry| Parting { entry, note: a.other_copy(b, entry) }), games }
    }
}
