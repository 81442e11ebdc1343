//! A scenario that has been validated: its cards are found, and every word in it is known.

mod binder;
mod cards;
mod check;
mod entry;
mod export;
mod pattern;
mod position;
mod reference;

use judgecall_model::{Entity, Name, ObjectId, PlayerId};

pub(super) use binder::{Doubt, token_meant};
pub use cards::with_abilities;
pub(super) use check::{Check, Happening, PlayerTest, Tally};
pub use entry::ANSWERS;
pub(super) use entry::{Ability, Attack, Block, Entry, How, Kind, Pay, Play, Reply, Says, Trial};
pub(super) use pattern::{Designation, Flag, Pattern, Stat, Test, variants_of};
pub(super) use reference::{AbilityKind, Reference};

use self::binder::Binder;
use super::place::Place;
use super::problem::{Problem, Result};
use super::syntax::Scenario;
use crate::{Capability, CardIndex, Cards, Engine, Outline, Position};

/// A scenario that is ready to play.
#[derive(Debug)]
pub struct Script {
    /// Where it starts.
    pub position: Position,
    /// The English name of the card or token in each entry of `rulings`.
    pub cited: Vec<Name>,
    /// One for each of the position's cards.
    outlines: Vec<Outline>,
    /// The objects from this id to the end of the setup are filler.
    pub(super) first_filler: u32,
    /// Each label, and what the setup gives it to.
    pub(super) labels: Vec<(String, Option<Entity>)>,
    pub(super) entries: Vec<Entry>,
    pub(super) expect: Vec<Check>,
    pub(super) doubts: Vec<Doubt>,
    /// What it needs of an engine, each with the first place that does.
    pub(super) needs: Vec<(Capability, Place)>,
}

impl Script {
    /// Validates a scenario. Its cards come first, so an unsupported one is reported before any misspelt word.
    /// The engine is used only to match the references within the setup.
    pub fn new(scenario: &Scenario, cards: &dyn Cards, engine: &mut dyn Engine) -> Result<Self> {
        if scenario.title.trim().is_empty() {
            return Err(
                Problem::invalid("the field `title` is missing, or the title is empty").at(Place::field("title"))
            );
        }
        let script = Self::bind(scenario, cards, engine)?;
        if script.checks().next().is_none() && script.entries.iter().all(|entry| entry.trial.is_none()) {
            let problem = Problem::invalid("the scenario checks nothing, so it cannot fail").at(Place::field("expect"));
            return Err(
                problem.help("add a check to `expect`, or a `Legal` or `Illegal` entry; `judgecall try` needs none")
            );
        }
        Ok(script)
    }

    /// The same for one that is only tried, and so needs no title and no check.
    pub(super) fn bind(scenario: &Scenario, cards: &dyn Cards, engine: &mut dyn Engine) -> Result<Self> {
        let mut binder = Binder::new(scenario, cards)?;
        binder.position(scenario, engine)?;
        binder.citations(scenario)?;
        for (index, entry) in scenario.actions.iter().enumerate() {
            let entry = binder.within(Place::action(index), |binder| binder.entry(entry))?;
            binder.script.entries.push(entry);
        }
        Ok(Self { expect: binder.checks(&scenario.expect, Place::field("expect"))?, ..binder.script })
    }

    /// Every card that the setup places or takes an emblem from, filler aside. Tokens are included.
    pub fn placed(&self) -> impl Iterator<Item = CardIndex> {
        let placed = self.position.objects.iter().take(self.first_filler as usize);
        let placed = placed.flat_map(|object| [Some(object.card), object.melded_with]).flatten();
        placed.chain(self.position.players.iter().flat_map(|player| player.emblems.iter().copied()))
    }

    /// The name and faces of one of the position's cards.
    pub fn outline(&self, card: CardIndex) -> &Outline {
        &self.outlines[card.0]
    }

    /// The labels that the setup gives, each with its object.
    pub fn labelled(&self) -> impl Iterator<Item = (ObjectId, &str)> {
        self.labels.iter().filter_map(|(label, entity)| match entity {
            Some(Entity::Object(id)) => Some((*id, label.as_str())),
            _ => None,
        })
    }

    pub(super) fn player_name(&self, player: PlayerId) -> &str {
        &self.position.players[player.index()].name
    }

    pub(super) fn checks(&self) -> impl Iterator<Item = &Check> {
        let midway = self.entries.iter().filter_map(|entry| match &entry.kind {
            Kind::Expect(checks) => Some(checks),
            _ => None,
        });
        midway.flatten().chain(&self.expect)
    }
}
