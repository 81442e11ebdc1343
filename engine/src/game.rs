//! The public face of a game. (Signatures only: the rules behind them are being written.)
#![allow(unused_variables, dead_code)]

use crate::*;

/// A game of Magic. Between calls, a player has priority or the game is over.
#[derive(Clone, Debug)]
pub struct Game {}

impl Game {
    /// A game in a position. Call [`Game::start`] next.
    pub fn from_setup(setup: &Setup) -> Result<Self, SetupError> {
        todo!()
    }
    /// A game before the shuffle, in which the first deck's player goes first. Call [`Game::start`] next.
    pub fn from_decks(decks: &[Deck], seed: u64) -> Result<Self, SetupError> {
        todo!()
    }
    /// Runs to the first priority: shuffles and mulligans for decks; ascend and state-based actions for a position.
    pub fn start(&mut self, decider: &mut dyn Decider) -> Result<(), Halt> {
        todo!()
    }
    /// Takes an action, and runs until a player next has priority or the game ends. When the last player passes,
    /// that resolves the top of the stack or moves on through the turn. A refused action leaves no trace.
    pub fn act(&mut self, player: PlayerId, action: &Action, decider: &mut dyn Decider) -> Result<(), Halt> {
        todo!()
    }
    /// Asks the player with priority what to do ([`Ask::Priority`]) and does it, like [`Game::act`]. It starts the game
    /// if that has not been done. `accepted` hears the action before the questions that belong to it; if the action is
    /// refused later on, the game is put back and this returns [`Halt::Refused`].
    pub fn step(&mut self, decider: &mut dyn Decider) -> Result<(), Halt> {
        todo!()
    }
    /// Steps until the game ends.
    pub fn play(&mut self, decider: &mut dyn Decider) -> Result<Outcome, Halt> {
        todo!()
    }
    /// Who has priority.
    pub fn priority(&self) -> Option<PlayerId> {
        todo!()
    }
    /// The number of the turn, from 1.
    pub fn turn(&self) -> u32 {
        todo!()
    }
    /// Whose turn it is.
    pub fn active_player(&self) -> PlayerId {
        todo!()
    }
    /// Where the turn is.
    pub fn current_step(&self) -> Step {
        todo!()
    }
    /// How many steps have begun, which tells one step from a later one of the same name.
    pub fn steps_begun(&self) -> u32 {
        todo!()
    }
    /// How many spells and abilities have begun to resolve, or left the stack for want of targets.
    pub fn resolutions(&self) -> u32 {
        todo!()
    }
    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        todo!()
    }
    /// What the player with priority can do, as in [`Ask::Priority`].
    pub fn legal_actions(&self) -> Vec<Action> {
        todo!()
    }
    /// Whether the player could take this action now, if they had priority.
    pub fn is_legal(&self, player: PlayerId, action: &Action) -> bool {
        todo!()
    }
    /// The whole table.
    pub fn view(&self) -> View {
        todo!()
    }
    /// How many players there are, those who have left included.
    pub fn player_count(&self) -> usize {
        todo!()
    }
    /// One player. It panics if there is no such seat.
    pub fn player(&self, id: PlayerId) -> PlayerView {
        todo!()
    }
    /// One object, in any zone. There is none for a token that is gone, or for a card that is part of a melded permanent.
    pub fn object(&self, id: ObjectId) -> Option<ObjectView> {
        todo!()
    }
    /// Every object that exists, in order of id.
    pub fn object_ids(&self) -> impl Iterator<Item = ObjectId> + '_ {
        std::iter::empty()
    }
    /// The zone that an object is in. It is much cheaper than [`Game::object`].
    pub fn zone_of(&self, id: ObjectId) -> Option<Zone> {
        todo!()
    }
    /// An object's current name, or the last that it had.
    pub fn name_of(&self, id: ObjectId) -> &'static str {
        todo!()
    }
    /// The card that an object is, or is a token copy of. It is also known for one that is gone or melded.
    pub fn card_of(&self, id: ObjectId) -> Option<Card> {
        todo!()
    }
    /// The melded permanent that a card is part of.
    pub fn melded_into(&self, id: ObjectId) -> Option<ObjectId> {
        todo!()
    }
    /// The stack, top first.
    pub fn stack(&self) -> Vec<StackView> {
        todo!()
    }
    /// An ability on the stack, one being activated or resolved, or a trigger that is waiting to go on the stack.
    pub fn ability(&self, id: AbilityId) -> Option<StackView> {
        todo!()
    }
    /// An object's activated abilities: the printed ones, then those of basic land types, then granted ones.
    pub fn activated_abilities(&self, id: ObjectId) -> Vec<AbilityView> {
        todo!()
    }
    /// Whether two things differ only in age, or in their place in a hand, graveyard or library.
    pub fn indistinguishable(&self, a: Entity, b: Entity) -> bool {
        todo!()
    }
    /// Sets how much goes into the journal from now on.
    pub fn set_journal(&mut self, journal: Journal) {
        todo!()
    }
    /// The events since the journal was last taken.
    pub fn journal(&self) -> &[Noted] {
        todo!()
    }
    /// Takes the events out of the journal.
    pub fn take_journal(&mut self) -> Vec<Noted> {
        todo!()
    }
    /// Whether the game holds nothing that a [`Setup`] made from its [`View`] would lack, apart from what has happened
    /// this turn: no stack, combat, lasting effect, delayed trigger, copy, restricted mana or designation.
    pub fn is_plain(&self) -> bool {
        todo!()
    }
    /// Checks that every card is in exactly one place, and that every cache equals a recomputation.
    pub fn check_invariants(&self) -> Result<(), String> {
        todo!()
    }
}

/// A game that is pulled along one answer at a time, and can be cloned at any decision.
#[derive(Clone, Debug)]
pub struct Stepper {}

impl Stepper {
    /// Runs the game to its first question that is not forced. Chance and payments are questions too.
    pub fn new(game: Game) -> Result<Self, Halt> {
        todo!()
    }
    /// The open question. There is none once the game is over.
    pub fn question(&self) -> Option<&Question> {
        todo!()
    }
    /// The game as it stands at the open question, for looking at.
    pub fn game(&self) -> &Game {
        todo!()
    }
    /// Answers the open question, and runs to the next. After an error, nothing has changed.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Halt> {
        todo!()
    }
}
