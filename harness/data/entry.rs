//! One card as the catalog lists it, from whichever source has the best text.

use judgecall_engine::builtin::{Builtin, Outline};
use judgecall_engine::{Card, CardText, Unsupported};

use super::compiled;
use super::record::Record;
use super::standing::Standing;
use crate::error::{Error, Result};

/// What is known about one card. It has a record, or is built in, or both.
#[derive(Clone)]
pub(crate) struct Entry {
    /// The whole English name.
    pub name: String,
    pub record: Option<Record>,
    /// The built-in card, if that is the one to play with.
    builtin: Option<&'static Builtin>,
}

impl Entry {
    /// A `--data` file comes first. Of an imported and a built-in card the newer wins, or on a tie the imported one.
    pub(super) fn choose(
        extra: Option<Record>,
        imported: Option<Record>,
        builtin: Option<&'static Builtin>,
    ) -> Option<Self> {
        let date =
            imported.as_ref().filter(|record| record.standing() != Standing::Joke).map(|record| record.date.as_str());
        let builtin = builtin.filter(|builtin| extra.is_none() && date < Some(builtin.date));
        let record = match (extra, imported) {
            (Some(extra), Some(mut imported)) if extra.is_same_card(&imported) => {
                imported.date.clear();
                imported.rulings.take_if(|_| extra.rulings.is_some());
                imported.absorb(extra);
                Some(imported)
            }
            (Some(extra), Some(imported)) if imported.legal == Some(true) && extra.standing() < Standing::Unknown => {
                Some(imported)
            }
            (extra, imported) => extra.or(imported),
        };
        let name = record.as_ref().map(Record::name).or_else(|| Some(builtin?.name.to_owned()))?;
        Some(Self { name, record, builtin })
    }

    /// The text to play with. A built-in card has none.
    pub fn text(&self) -> Option<&CardText> {
        self.record.as_ref().filter(|_| self.builtin.is_none()).map(|record| &record.text)
    }

    pub fn ruling_ids(&self) -> &[String] {
        self.record.as_ref().map_or(&[], Record::ruling_ids)
    }

    /// Whether it is known to be printed in the set with this code.
    pub fn is_in(&self, set: &str) -> bool {
        self.record.as_ref().is_some_and(|card| card.printings.contains(set))
    }

    pub fn outline(&self) -> Outline {
        match (self.builtin, &self.record) {
            (Some(builtin), _) => builtin.outline().clone(),
            (None, record) => record.as_ref().map(Record::outline).unwrap_or_default(),
        }
    }

    pub(super) fn compile(&self) -> Result<Card, Unsupported> {
        match (self.builtin, self.text()) {
            (Some(builtin), _) => builtin.card(),
            (None, text) => compiled::card(text.unwrap_or(&CardText::default())),
        }
    }
}

/// Set codes as people type them, in the form in which they are stored.
pub(crate) fn set_codes(typed: &[String]) -> Vec<String> {
    typed.iter().flat_map(|codes| codes.split(',')).map(|code| code.trim().to_uppercase()).collect()
}

/// The cards that are printed in any of these sets, or all of them if no set is given.
pub(crate) fn in_sets(mut entries: Vec<Entry>, sets: &[String]) -> Result<Vec<Entry>> {
    let sets = set_codes(sets);
    if let Some(set) = sets.iter().find(|set| !entries.iter().any(|entry| entry.is_in(set))) {
        return Err(Error::new(format_args!(
            "none of these cards is known to be in the set {set:?}; check the code, or add the set with `data import`"
        )));
    }
    entries.retain(|entry| sets.is_empty() || sets.iter().any(|set| entry.is_in(set)));
    Ok(entries)
}
