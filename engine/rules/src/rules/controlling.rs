//! Controlling another player (723).

use super::asking::At;
use super::{Flow, Io};
use crate::interface::{PlayerId, Purpose};
use crate::language::Rule;
use crate::state::{Context, Game, Seats, Thing, Things};

impl Game {
    /// Lets an effect take what a search has found. The searcher picks which, if several would.
    pub(super) fn take_finds(&mut self, io: Io, found: &Things) -> Flow {
        let Some(search) = self.sight.searching.filter(|search| search.is_of_own_library() && !found.is_empty()) else {
            return Ok(());
        };
        let takers: Vec<_> = self
            .rules()
            .filter_map(|(rule, scope)| match rule {
                Rule::TakesFinds(who, effect) if scope.player_matches(who, search.searcher) => {
                    Some((scope.this?, scope.you, &**effect))
                }
                _ => None,
            })
            .collect();
        if takers.is_empty() {
            return Ok(());
        }
        let sources: Things = takers.iter().map(|(source, ..)| Thing::from(*source)).collect();
        let picked = self.choose_one(io, At(search.searcher, None), Purpose::Effect, &sources)?;
        let Some(&(source, you, effect)) = takers.iter().find(|(source, ..)| picked == Some((*source).into())) else {
            return Ok(());
        };
        let mut cx = Context::new(Some(source), you);
        cx.trigger_event.subjects.clone_from(found);
        self.run(io, effect, &mut cx).map(drop)
    }

    /// 723.4: these players, and those who see whatever they see in the game.
    #[inline]
    pub(super) fn with_onlookers(&self, seers: Seats) -> Seats {
        if !self.index.controls_players {
            return seers;
        }
        let seats = (0..self.players.len() as u8).map(PlayerId);
        seers | seats.filter(|&seer| seers.has(seer)).map(|seer| self.decider(seer)).collect()
    }
}
