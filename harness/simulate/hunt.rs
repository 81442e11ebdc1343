//! The hunt for cards that compile and then do nothing: short games staged for each card, until all of it has worked.

use std::collections::BTreeMap;

use judgecall_engine::hunt::{Extras, Finding, Quarry};
use judgecall_engine::{Card, Halt, Random};
use rayon::prelude::*;
use serde::Serialize;
use twox_hash::XxHash3_64;

use super::actors::Actors;
use crate::{panics, referee};

/// What to hunt with.
pub(crate) struct Hunt<'a> {
    /// The real cards that turn up in the games, beside the made-up ones.
    pub company: &'a [Card],
    /// The most games for one card.
    pub games: u64,
    pub seed: u64,
}

/// What a hunt has found. It does not depend on the order in which the cards were taken.
#[derive(Default, Serialize)]
pub(crate) struct Bag {
    pub cards: u64,
    pub games: u64,
    pub shapes: BTreeMap<String, Shape>,
    pub flagged: Vec<Finding>,
    pub faults: Vec<StagedFault>,
}

/// The parts of one shape, over all cards.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Shape {
    pub parts: u64,
    pub worked: u64,
}

/// The first fault in the games of a card.
#[derive(Serialize)]
pub(crate) struct StagedFault {
    pub card: &'static str,
    pub message: String,
}

impl Hunt<'_> {
    /// Hunts each card, and calls `hunted` after each.
    pub fn run(&self, cards: &[Card], hunted: impl Fn() + Sync) -> Bag {
        let extras = Extras::default();
        let hunt = |mut bag, card: &Card| {
            self.hunt(*card, &extras, &mut bag);
            hunted();
            bag
        };
        cards.par_iter().fold(Bag::default, hunt).reduce(Bag::default, Bag::merge)
    }

    fn hunt(&self, card: Card, extras: &Extras, bag: &mut Bag) {
        let (quarry, mut fault) = (Quarry::new(card), None);
        let seed = XxHash3_64::oneshot_with_seed(self.seed, card.name().as_bytes());
        for number in (0..self.games).take_while(|_| !quarry.is_cleared()) {
            let mut random = Random::new(seed, number);
            let played = panics::catch(|| {
                let staged = quarry.stage(extras, self.company, &mut random);
                let mut game = staged.map_err(|error| Halt::Exhausted(error.to_string().into()))?;
                Actors::new(card, &game, random).play(&mut game, || quarry.is_cleared())
            });
            bag.games += 1;
            fault = fault.or(match played {
                Ok(played) => played.err().map(|halt| referee::describe(&halt)),
                Err(panic) => Some(panics::describe(&panic)),
            });
        }
        bag.cards += 1;
        quarry.shapes().for_each(|(name, worked)| bag.count(name, Shape { parts: 1, worked: worked.into() }));
        bag.flagged.extend(quarry.findings());
        bag.faults.extend(fault.map(|message| StagedFault { card: card.name(), message }));
    }
}

impl Bag {
    fn count(&mut self, name: String, more: Shape) {
        let shape = self.shapes.entry(name).or_default();
        shape.parts += more.parts;
        shape.worked += more.worked;
    }

    fn merge(mut self, other: Self) -> Self {
        self.cards += other.cards;
        self.games += other.games;
        other.shapes.into_iter().for_each(|(name, shape)| self.count(name, shape));
        self.flagged.extend(other.flagged);
        self.faults.extend(other.faults);
        self
    }

    /// The parts of all shapes together.
    pub fn total(&self) -> Shape {
        let sum = |count: fn(&Shape) -> u64| self.shapes.values().map(count).sum();
        Shape { parts: sum(|shape| shape.parts), worked: sum(|shape| shape.worked) }
    }

    /// Puts first the shapes that work least often on any card, since those are the best leads.
    pub fn rank(&mut self) {
        let share = |shape: Shape| (shape.worked + 1) * 1000 / (shape.parts + 2);
        self.flagged.sort_by_cached_key(|it| (share(self.shapes[&it.shape]), it.shape.clone()));
    }
}
