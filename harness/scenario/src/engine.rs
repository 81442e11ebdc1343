//! All that the runner knows of an engine.

use std::ops::ControlFlow;

use judgecall_model::{
    AbilityId, AbilityView, Action, Answer, Daytime, Entity, Journal, Noted, ObjectId, ObjectView, Outcome, PlayerId,
    PlayerView, Question, Refusal, StackView, Step, View, Zone,
};

use crate::{Capabilities, Outline, Position};

/// A rules engine, which holds one game at a time.
///
/// A call runs from one priority to the next, and puts the questions on the way to the [`Players`]. The engine does
/// the asking so that one whose rules are straight-line code never has to suspend or replay them.
pub trait Engine {
    /// What it can do beyond the least.
    fn capabilities(&self) -> Capabilities;

    /// Replaces the game, and anything saved, with one that has yet to start. Every call below needs a game.
    fn set_up(&mut self, position: &Position, journal: Journal) -> Result<(), Rejection>;

    /// Runs to the first priority.
    fn start(&mut self, players: &mut dyn Players) -> Reply;

    /// Takes an action, and runs until a player next has priority or the game ends.
    fn act(&mut self, player: PlayerId, action: &Action, players: &mut dyn Players) -> Reply;

    /// The game where the last call left it.
    fn state(&self) -> &dyn GameState;

    /// Remembers the game, at a priority or before its start. Saves nest, and each ends with a `restore` or a `forget`.
    /// None of the three is called without [`Capability::RollingBack`](crate::Capability::RollingBack).
    fn save(&mut self);

    /// Goes back to the latest save, and forgets it.
    fn restore(&mut self);

    /// Forgets the latest save.
    fn forget(&mut self);
}

/// Why a position gives no game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    /// The rules do not allow it.
    Impossible {
        /// The object at fault, if one is.
        object: Option<ObjectId>,
        /// The cause, in plain words.
        message: String,
    },
    /// The engine lacks a card or something else in it, as the words say.
    Unsupported(String),
}

/// What came of a call.
#[derive(Debug)]
pub struct Reply {
    /// What happened, as far as it got.
    pub events: Vec<Noted>,
    /// Whether it got to a priority or to the end of the game. If not, the game is only looked at, or restored.
    pub result: Result<(), Interruption>,
}

/// Why a call did not finish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The action is illegal.
    Refused(Refusal),
    /// The [`Players`] told it to stop.
    Stopped,
    /// It could not tell what the rules allow, as the words say.
    Undecided(String),
    /// It came to something that it lacks, as the words say.
    Unsupported(String),
    /// It could not go on for another cause, which fails the scenario.
    Failed(String),
}

/// The runner, as an engine sees it during a call. After a `Break`, the call ends with [`Interruption::Stopped`].
pub trait Players {
    /// Answers a question. Those with only one legal answer are asked too.
    fn answer(&mut self, game: &dyn GameState, question: &Question) -> ControlFlow<(), Answer>;

    /// Hears that the last answer was refused. After `Continue`, the question is asked again.
    fn refused(&mut self, game: &dyn GameState, question: &Question, refusal: Refusal) -> ControlFlow<()>;

    /// Hears the answer that stands. For [`Answer::Auto`], that is what the engine made of it.
    fn accepted(&mut self, game: &dyn GameState, question: &Question, answer: &Answer);
}

/// A game as it stands, read a piece at a time, so that a question costs only what its answer looks at.
pub trait GameState {
    /// Where the game has got to.
    fn moment(&self) -> Moment;

    /// The whole table, for snapshots and messages.
    fn view(&self) -> View;

    /// The events of the call that is under way.
    fn events(&self) -> &[Noted];

    /// One of the position's players.
    fn player(&self, id: PlayerId) -> PlayerView;

    /// Every object that is in a zone, libraries included, in order of id.
    fn object_ids(&self) -> Vec<ObjectId>;

    /// An object, if it is in a zone.
    fn object(&self, id: ObjectId) -> Option<ObjectView>;

    /// The zone of [`GameState::object`].
    fn zone_of(&self, id: ObjectId) -> Option<Zone>;

    /// An object's current name, or the last that it had.
    fn name_of(&self, id: ObjectId) -> &str;

    /// The card or token that an object is, or was.
    fn card_of(&self, id: ObjectId) -> Option<Outline>;

    /// The stack, top first.
    fn stack(&self) -> Vec<StackView>;

    /// An ability on the stack, one being activated or resolved, or a trigger that is waiting to go on the stack.
    fn ability(&self, id: AbilityId) -> Option<StackView>;

    /// An object's activated abilities, in the order in which [`Action::Activate`] counts them.
    fn activated_abilities(&self, id: ObjectId) -> Vec<AbilityView>;

    /// Whether an object has any ability. Only with [`Capability::Abilities`](crate::Capability::Abilities).
    fn has_abilities(&self, id: ObjectId) -> bool;

    /// The objects and players in the event that triggered an ability, what it happened to first. Without
    /// [`Capability::Causes`](crate::Capability::Causes) there are none.
    fn causes(&self, id: AbilityId) -> Vec<Entity>;

    /// The additional generic mana that casting a commander from the command zone would cost (903.8). Like the next,
    /// only with [`Capability::Commanders`](crate::Capability::Commanders).
    fn commander_tax(&self, id: ObjectId) -> u32;

    /// The combat damage that a commander has dealt to a player in this game (903.10a).
    fn commander_damage(&self, player: PlayerId, from: ObjectId) -> u32;

    /// Whether two things differ only in age, or in their place in a hand, graveyard or library.
    fn indistinguishable(&self, a: Entity, b: Entity) -> bool;

    /// Whether a player with priority could take an action. One that is undecided counts, so that a reference never
    /// falls to another object for that reason.
    fn may_be_legal(&self, player: PlayerId, action: &Action) -> bool;

    /// Whether the rules rule an action out, whatever its cost and targets: an ability in the wrong zone, above all.
    fn is_forbidden(&self, player: PlayerId, action: &Action) -> bool;
}

/// Where a game has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moment {
    /// The turn, from 1.
    pub turn: u32,
    /// Whose turn it is.
    pub active: PlayerId,
    /// Where the turn is.
    pub step: Step,
    /// Who has priority, if anyone does.
    pub priority: Option<PlayerId>,
    /// Day or night, once it is either.
    pub daytime: Option<Daytime>,
    /// How the game ended, if it has.
    pub outcome: Option<Outcome>,
    /// How many steps have begun, which tells one step from a later one of the same name.
    pub steps_begun: u32,
    /// How many spells and abilities have begun to resolve, or left the stack for want of targets.
    pub resolutions: u32,
}
