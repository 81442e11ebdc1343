//! One of our games, as the scenario runner reads it.

use std::borrow::Borrow;

use judgecall_engine::{
    AbilityId, AbilityView, Action, Answer, Decider, Entity, Game, Halt, Noted, ObjectId, ObjectView, PlayerId,
    PlayerView, Question, Reason, StackView, View, Zone,
};

use crate::data::outline;
use crate::scenario::{GameState, Moment, Outline};

/// A game that is owned between calls, or lent during a question.
pub(crate) struct State<G>(pub G);

impl<G: Borrow<Game>> State<G> {
    fn game(&self) -> &Game {
        self.0.borrow()
    }
}

impl<G: Borrow<Game>> GameState for State<G> {
    fn moment(&self) -> Moment {
        let game = self.game();
        Moment {
            turn: game.turn(),
            active: game.active_player(),
            step: game.current_step(),
            priority: game.priority(),
            daytime: game.daytime(),
            outcome: game.outcome(),
            steps_begun: game.steps_begun(),
            resolutions: game.resolutions(),
        }
    }

    fn view(&self) -> View {
        self.game().view()
    }

    fn events(&self) -> &[Noted] {
        self.game().journal()
    }

    fn player(&self, id: PlayerId) -> PlayerView {
        self.game().player(id)
    }

    fn object_ids(&self) -> Vec<ObjectId> {
        self.game().object_ids().collect()
    }

    fn object(&self, id: ObjectId) -> Option<ObjectView> {
        self.game().object(id)
    }

    fn zone_of(&self, id: ObjectId) -> Option<Zone> {
        self.game().zone_of(id)
    }

    fn name_of(&self, id: ObjectId) -> &str {
        self.game().name_of(id)
    }

    fn card_of(&self, id: ObjectId) -> Option<Outline> {
        self.game().card_of(id).map(outline)
    }

    fn stack(&self) -> Vec<StackView> {
        self.game().stack()
    }

    fn ability(&self, id: AbilityId) -> Option<StackView> {
        self.game().ability(id)
    }

    fn activated_abilities(&self, id: ObjectId) -> Vec<AbilityView> {
        self.game().activated_abilities(id)
    }

    fn has_abilities(&self, id: ObjectId) -> bool {
        self.game().has_abilities(id)
    }

    fn causes(&self, id: AbilityId) -> Vec<Entity> {
        self.game().causes(id)
    }

    fn commander_tax(&self, id: ObjectId) -> u32 {
        self.game().commander_tax(id)
    }

    fn commander_damage(&self, player: PlayerId, from: ObjectId) -> u32 {
        self.game().commander_damage(player, from)
    }

    fn indistinguishable(&self, a: Entity, b: Entity) -> bool {
        self.game().indistinguishable(a, b)
    }

    fn may_be_legal(&self, player: PlayerId, action: &Action) -> bool {
        matches!(self.game().legality(player, action), Ok(()) | Err(Halt::Undecided(_)))
    }

    fn is_forbidden(&self, player: PlayerId, action: &Action) -> bool {
        let attempt = || self.game().clone().act(player, action, &mut Silent);
        !self.may_be_legal(player, action)
            && matches!(attempt(), Err(Halt::Refused(why)) if why.reason == Reason::Forbidden)
    }
}

/// Stops a game at its first question.
struct Silent;

impl Decider for Silent {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        Err(Halt::Stopped)
    }
}
