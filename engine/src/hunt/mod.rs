//! The hunt for cards that compile and then do nothing: games staged for one card, which count the parts of it that work.
//!
//! What is public here is for the `judgecall` package alone, and may change in any release.

mod extras;
mod parts;
mod props;
mod staging;

use std::sync::Arc;

pub use extras::{CREATURE_TYPES, Extras};
pub use parts::Finding;

use crate::{Card, Random, SetupError};
use judgecall_language::{Ability, Node};
use judgecall_rules::{Game, Tracked};
use parts::Part;

/// A card that is being hunted, with what has been seen of it so far.
pub struct Quarry {
    card: Card,
    parts: Vec<Part>,
    /// One for each part.
    tracked: Arc<[Tracked]>,
}

/// The abilities of a card, each with its face. The second face of a prototype card only repeats the first.
fn abilities(card: Card) -> impl Iterator<Item = (u8, &'static Ability)> {
    (0..)
        .zip(card.0.printed_faces())
        .flat_map(|(place, face)| face.abilities.iter().map(move |ability| (place, ability)))
}

impl Quarry {
    /// A card of which nothing has been seen.
    pub fn new(card: Card) -> Self {
        let parts = Part::all_of(card);
        Self { card, tracked: parts.iter().map(|part| Tracked::new(part.node)).collect(), parts }
    }

    /// Whether every part has worked.
    pub fn is_cleared(&self) -> bool {
        self.parts.iter().zip(&*self.tracked).all(|(part, tracked)| part.has_worked(tracked))
    }

    /// The parts that have never worked, other than those that depend on such a one.
    fn idle(&self) -> impl Iterator<Item = (&Part, &Tracked)> {
        let has_worked = |place: &usize| self.parts[*place].has_worked(&self.tracked[*place]);
        let all = self.parts.iter().zip(&*self.tracked);
        all.filter(move |(part, tracked)| !part.has_worked(tracked) && part.needs.iter().all(has_worked))
    }

    /// Describes each part that has never worked, other than those that depend on such a one.
    pub fn findings(&self) -> Vec<Finding> {
        self.idle().map(|(part, tracked)| part.finding(self.card, tracked.tried())).collect()
    }

    /// The [`Finding::shape`] of each part, and whether it has worked.
    pub fn shapes(&self) -> impl Iterator<Item = (String, bool)> {
        self.parts.iter().zip(&*self.tracked).map(|(part, tracked)| (part.shape(), part.has_worked(tracked)))
    }

    /// A game in which one of the idle parts might work, with a few cards of the company in it. The card is the first
    /// player's.
    pub fn stage(&self, extras: &Extras, company: &[Card], random: &mut Random) -> Result<Game, SetupError> {
        let idle: Vec<&Part> = self.idle().map(|(part, _)| part).collect();
        let focus = idle.get(random.below(idle.len() as u32) as usize);
        // An ability may need another to have done its work first.
        let is_staged = |(_, ability): &(u8, &Ability)| {
            focus.is_some_and(|part| std::ptr::eq(part.ability, *ability)) || random.below(2) == 0
        };
        let staged = abilities(self.card).filter(is_staged);
        let mentions: Vec<_> = staged.flat_map(|(_, ability)| Node::Ability(ability).descendants()).collect();
        let face = focus.map_or(0, |part| part.face);
        let mut game = Game::from_setup(&staging::position((self.card, face), &mentions, (extras, company), random))?;
        game.set_tracked(self.tracked.clone());
        Ok(game)
    }
}
