//! What the hunt for cards that do nothing needs of a game.

use std::sync::Arc;

use crate::interface::{Action, ObjectId, PlayerId};
use crate::state::{Game, Tracked};

impl Game {
    /// Counts from now on how often these nodes are tried, and how often they work.
    #[doc(hidden)]
    pub fn set_tracked(&mut self, nodes: Arc<[Tracked]>) {
        self.tracked = Some(nodes);
    }

    /// Whether there is nothing on the stack.
    #[doc(hidden)]
    pub fn is_stack_empty(&self) -> bool {
        self.stack.is_empty()
    }

    /// The mana abilities of an object that the player could activate, which [`Game::legal_actions`] leaves out.
    #[doc(hidden)]
    pub fn mana_actions(&self, player: PlayerId, source: ObjectId) -> impl Iterator<Item = Action> {
        let abilities = (0..).zip(self.chars(source).activated()).filter(|(_, (_, ability))| ability.is_mana());
        let actions = abilities.map(move |(ability, _)| Action::Activate { source, ability });
        actions.filter(move |action| self.is_legal(player, action))
    }
}
