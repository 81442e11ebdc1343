//! Our own engine, behind the trait that scenarios are played through.

#[cfg(test)]
mod pasting_tests;
mod position;
mod state;
#[cfg(test)]
mod tests;

use judgecall_engine::{
    Action, Answer, Audience, Card, Decider, Game, Halt, Journal, PlayerId, Question, Refusal, Shortcuts,
};

pub(crate) use self::position::setup;
pub(crate) use self::state::State;
use crate::data::Catalog;
use crate::scenario::{Capabilities, Engine, GameState, Interruption, Players, Position, Rejection, Reply};

const NO_GAME: &str = "a position is set up first";

/// Plays with the cards of a catalog.
pub(crate) struct OwnEngine<'a> {
    pub catalog: &'a Catalog,
    pub shortcuts: Shortcuts,
    /// Cards, each with the one that is played in its place.
    stand_ins: Vec<(Card, Card)>,
    game: Option<State<Game>>,
    saved: Vec<Game>,
}

impl<'a> OwnEngine<'a> {
    pub fn new(catalog: &'a Catalog) -> Self {
        Self { catalog, shortcuts: Shortcuts::On, stand_ins: Vec::new(), game: None, saved: Vec::new() }
    }

    pub fn with_shortcuts(self, shortcuts: Shortcuts) -> Self {
        Self { shortcuts, ..self }
    }

    /// An engine to which these cards have no abilities, for finding out whether a scenario depends on them.
    pub fn without_abilities_of(self, cards: &[Card]) -> Self {
        Self { stand_ins: cards.iter().map(|card| (*card, card.without_abilities())).collect(), ..self }
    }

    /// The game where the last call left it. It panics if no position has been set up.
    pub fn game(&self) -> &Game {
        &self.game.as_ref().expect(NO_GAME).0
    }

    fn call(&mut self, call: impl FnOnce(&mut Game) -> Result<(), Halt>) -> Reply {
        let State(game) = self.game.as_mut().expect(NO_GAME);
        let result = call(game).map_err(|halt| match halt {
            Halt::Refused(refusal) => Interruption::Refused(refusal),
            Halt::Stopped => Interruption::Stopped,
            Halt::Undecided(_) => Interruption::Undecided(halt.to_string()),
            _ => Interruption::Failed(halt.to_string()),
        });
        Reply { events: game.take_journal(), result }
    }
}

impl Engine for OwnEngine<'_> {
    fn capabilities(&self) -> Capabilities {
        Capabilities::ALL
    }

    fn set_up(&mut self, position: &Position, journal: Journal) -> Result<(), Rejection> {
        let mut cards = self.catalog.cards_of(position).map_err(|error| Rejection::Unsupported(error.to_string()))?;
        for card in &mut cards {
            *card = self.stand_ins.iter().find(|(real, _)| real == card).map_or(*card, |(_, stand_in)| *stand_in);
        }
        let mut game = Game::from_setup(&setup(position, &cards))
            .map_err(|error| Rejection::Impossible { object: error.object, message: error.message })?;
        game.set_shortcuts(self.shortcuts);
        game.set_audience(Audience::Judge);
        game.set_journal(journal);
        self.game = Some(State(game));
        self.saved.clear();
        Ok(())
    }

    fn start(&mut self, players: &mut dyn Players) -> Reply {
        self.call(|game| game.start(&mut Asking(players)))
    }

    fn act(&mut self, player: PlayerId, action: &Action, players: &mut dyn Players) -> Reply {
        self.call(|game| game.act(player, action, &mut Asking(players)))
    }

    fn state(&self) -> &dyn GameState {
        self.game.as_ref().expect(NO_GAME)
    }

    fn save(&mut self) {
        self.saved.push(self.game().clone());
    }

    fn restore(&mut self) {
        self.game = self.saved.pop().map(State);
    }

    fn forget(&mut self) {
        self.saved.pop();
    }
}

/// Hands the game's questions on to the runner.
struct Asking<'a>(&'a mut dyn Players);

impl Decider for Asking<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.0.answer(&State(game), question).continue_value().ok_or(Halt::Stopped)
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        self.0.refused(&State(game), question, refusal).continue_value().ok_or(Halt::Stopped)
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        self.0.accepted(&State(game), question, answer);
    }

    fn wants_forced(&self) -> bool {
        true
    }
}
