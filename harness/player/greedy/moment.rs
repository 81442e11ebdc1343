//! When it thinks of acting. At any other priority it passes.

use judgecall_engine::{Entity, Game, PlayerId, Step};

use super::options::is_mine;

/// With no more life than this, any harm to a player is worth a new thought.
const LOW_LIFE: i32 = 5;

/// A stretch of the game in which an action that gained nothing is not tried again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Moment {
    /// Both main phases of its turn with this number.
    Main(u32),
    /// After blocks in a combat of its own or against it, in which creatures fight or much life is at stake.
    Fight(u32),
    /// An opponent's spell or ability that targets something of its own is on top of the stack.
    Threat(Entity),
    /// Any other such combat or spell, or the end of the turn before its own. It goes on from the moment before.
    Lull,
}

impl Moment {
    pub fn of(game: &Game, me: PlayerId) -> Option<Self> {
        if !game.is_stack_empty() {
            let top = game.stack().into_iter().next().filter(|top| !game.same_team(top.controller, me))?;
            let is_threat = top.targets.iter().any(|it| is_in_danger(game, me, *it));
            return if is_threat {
                Some(Self::Threat(top.id))
            } else {
                matches!(top.id, Entity::Object(_)).then_some(Self::Lull)
            };
        }
        let is_my_turn = game.same_team(game.active_player(), me);
        match game.current_step() {
            Step::Main1 | Step::Main2 if is_my_turn => Some(Self::Main(game.turn())),
            Step::DeclareBlockers => Self::after_blocks(game, me),
            Step::End if !is_my_turn && is_next(game, me) => Some(Self::Lull),
            _ => None,
        }
    }

    fn after_blocks(game: &Game, me: PlayerId) -> Option<Self> {
        let (mut is_party, mut is_tense) = (game.same_team(game.active_player(), me), false);
        for creature in game.glance_at_permanents() {
            is_party |= creature.attacking.is_some_and(|defender| is_mine(game, me, defender));
            is_tense |= creature.blocking || creature.attacking.is_some_and(|defender| is_low(game, defender));
        }
        is_party.then(|| if is_tense { Self::Fight(game.steps_begun()) } else { Self::Lull })
    }
}

fn is_low(game: &Game, entity: Entity) -> bool {
    matches!(entity, Entity::Player(player) if game.glance_at_player(player).life <= LOW_LIFE)
}

fn is_in_danger(game: &Game, me: PlayerId, target: Entity) -> bool {
    is_mine(game, me, target) && (!matches!(target, Entity::Player(_)) || is_low(game, target))
}

fn is_next(game: &Game, me: PlayerId) -> bool {
    let (active, seats) = (game.active_player(), game.player_count());
    let mut later = (1..seats).map(|after| PlayerId(((active.index() + after) % seats) as u8));
    let next = later.find(|it| !game.same_team(*it, active) && !game.glance_at_player(*it).lost);
    next.is_some_and(|next| game.same_team(next, me))
}
