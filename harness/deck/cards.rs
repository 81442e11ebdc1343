//! What the reading of a list needs to know about the cards in it.

use judgecall_engine::Type;

use super::{Entry, Problem, Section};
use crate::data::{Catalog, Meaning};
use crate::error::Result;
use crate::prose::and_list;
use crate::scenario::Identity;

#[derive(Clone, Copy)]
pub(super) struct Cards<'a>(pub &'a Catalog);

impl Cards<'_> {
    pub fn knows(self, name: &str) -> bool {
        self.0.knows(name)
    }

    pub fn is(self, name: &str, kind: Type) -> bool {
        self.identify(name).is_some_and(|card| card.types.contains(kind))
    }

    pub fn could_command(self, entry: &Entry) -> bool {
        entry.count == 1 && self.is(&entry.name, Type::Legendary) && !self.is(&entry.name, Type::Land)
    }

    pub fn has_companion(self, name: &str) -> bool {
        self.knows(name) && self.0.entry(name).is_ok_and(|card| card.outline().companion)
    }

    /// Whether it is a card that a library can hold, and so no token, dungeon, plane or Attraction.
    pub fn is_for_a_library(self, name: &str) -> bool {
        use Type::{Artifact, Battle, Creature, Enchantment, Instant, Land, Planeswalker, Sorcery};
        let Some(card) = self.identify(name) else { return self.knows(name) };
        let has_own_deck = card.subtypes.iter().any(|kind| ["Attraction", "Contraption"].contains(&&*kind.to_string()));
        let types = [Artifact, Battle, Creature, Enchantment, Instant, Land, Planeswalker, Sorcery];
        !has_own_deck && types.into_iter().any(|kind| card.types.contains(kind))
    }

    fn identify(self, name: &str) -> Option<Identity> {
        self.knows(name).then(|| self.0.identify(name).ok())?
    }

    /// Gives each known card its whole English name. The inner error is a name that may mean several cards.
    pub fn settle_names(self, entries: &mut [Entry]) -> Result<Result<(), Problem>> {
        let meanings = entries.iter().map(|entry| self.0.meanings(&entry.name)).collect::<Result<Vec<_>>>()?;
        let first = || meanings.iter().filter_map(|meanings| Some((meanings.first()?, meanings.len())));
        let foreign = first().filter(|(first, _)| !first.is_english).count();
        let is_foreign = foreign > 0 && foreign >= first().filter(|(first, all)| first.is_english && *all == 1).count();
        for (entry, mut meanings) in entries.iter_mut().zip(meanings) {
            // In an English list, an English name means nothing else.
            if !is_foreign && meanings.first().is_some_and(|first| first.is_english) {
                meanings.retain(|meaning| meaning.is_english);
            }
            let printed: Vec<_> = meanings.iter().filter(|meaning| self.is_in_set(meaning, entry)).collect();
            match (&meanings[..], &printed[..]) {
                ([only], _) => entry.name.clone_from(&only.card),
                (_, [only]) => entry.name.clone_from(&only.card),
                ([], _) => {}
                _ if entry.section == Section::LeftOut => {}
                _ => {
                    let cards = and_list(meanings.iter().map(|meaning| format!("{:?}", meaning.card)));
                    let cause = format!(
                        "{:?} is a name of {cards}: add the set, as in \"(M21)\", or write the list in English",
                        entry.name
                    );
                    return Ok(Err(Problem::at(entry.line, cause)));
                }
            }
        }
        Ok(Ok(()))
    }

    fn is_in_set(self, meaning: &Meaning, entry: &Entry) -> bool {
        entry.set.as_ref().is_some_and(|set| self.0.entry(&meaning.card).is_ok_and(|card| card.is_in(set)))
    }
}
