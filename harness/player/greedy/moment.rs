//! When it thinks of acting. At any other priority it passes.

use judgecall_engine::{Entity, Game, PlayerId, Step};

use super::options::is_mine;

/// A stretch of the game in which an action that gained nothing is not tried again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Moment {
    /// Both main phases of its turn with this number.
    Main(u32),
    /// After blocks in a combat that it takes part in, or at the end of the turn before its own.
    Step(u32),
    /// An opponent's spell is on top of the stack, or an ability that targets something of its own.
    Response(Entity),
}

impl Moment {
    pub fn of(game: &Game, me: PlayerId) -> Option<Self> {
        if !game.is_stack_empty() {
            let top = game.stack().into_iter().next().filter(|top| !game.same_team(top.controller, me))?;
            let matters = matches!(top.id, Entity::Object(_)) || top.targets.iter().any(|it| is_mine(game, me, *it));
            return matters.then_some(Self::Response(top.id));
        }
        let (is_my_turn, step) = (game.same_team(game.active_player(), me), Self::Step(game.steps_begun()));
        match game.current_step() {
            Step::Main1 | Step::Main2 if is_my_turn => Some(Self::Main(game.turn())),
            Step::DeclareBlockers if is_my_turn || is_attacked(game, me) => Some(step),
            Step::End if !is_my_turn && is_next(game, me) => Some(step),
            _ => None,
        }
    }
}

fn is_attacked(game: &Game, me: PlayerId) -> bool {
    game.glance_at_permanents().filter_map(|it| it.attacking).any(|defender| is_mine(game, me, defender))
}

fn is_next(game: &Game, me: PlayerId) -> bool {
    let (active, seats) = (game.active_player(), game.player_count());
    let mut later = (1..seats).map(|after| PlayerId(((active.index() + after) % seats) as u8));
    let next = later.find(|it| !game.same_team(*it, active) && !game.glance_at_player(*it).lost);
    next.is_some_and(|next| game.same_team(next, me))
}
