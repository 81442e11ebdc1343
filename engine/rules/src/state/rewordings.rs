//! The texts that effects have changed in this game (612).

use std::ptr::from_ref;

use super::Game;
use crate::card::{Characteristics, Key, Swap, reworded};
use crate::language::Ability;

/// A text that has been changed in this game, kept so that each pass through the layers need not work it out again.
#[derive(Clone, Debug)]
pub(crate) struct Rewording {
    printed: &'static [Ability],
    swaps: Vec<Swap>,
    result: &'static Characteristics,
}

impl Game {
    pub(crate) fn reworded(&mut self, printed: &'static [Ability], swaps: &[Swap]) -> &'static Characteristics {
        let known = self.index.rewordings.iter().find(|it| std::ptr::eq(it.printed, printed) && it.swaps == swaps);
        known.map(|it| it.result).unwrap_or_else(|| {
            let result = reworded(printed, swaps);
            self.index.rewordings.push(Rewording { printed, swaps: swaps.to_vec(), result });
            result
        })
    }

    /// An ability whose words have changed is still the same ability, and has been used as often.
    pub(crate) fn key_as_printed(&self, key: Key) -> Key {
        let Key::Ability { address, granted, lent } = key else { return key };
        let mut pairs = self.index.rewordings.iter().flat_map(|it| it.result.printed().iter().zip(it.printed));
        let printed = pairs.find(|(changed, _)| from_ref(*changed).addr() == address);
        printed.map_or(key, |(_, printed)| Key::Ability { address: from_ref(printed).addr(), granted, lent })
    }
}
