//! As much of a card as a search reads.

use judgecall_engine::builtin::Builtin;
use judgecall_engine::{CardText, FaceText};
use serde::Deserialize;

use super::record::{Record, RulingList};

/// A [`Record`] without its foreign names and printings, which are most of the time that parsing one takes.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Gist {
    pub text: CardText,
    pub rank: Option<u32>,
    pub rulings: Option<RulingList>,
}

impl Gist {
    pub(super) fn of_record(record: &Record) -> Self {
        Self { text: record.text.clone(), rank: record.rank, rulings: record.rulings.clone() }
    }

    /// It has only names and type lines.
    pub(super) fn of_builtin(card: Builtin) -> Self {
        let mut gist = Self { rank: card.rank(), ..Self::default() };
        for (name, type_line) in card.outline().faces {
            let mut face = FaceText::default();
            (face.name, face.type_line) = (name, type_line);
            gist.text.faces.push(face);
        }
        gist
    }

    pub fn printed(&self) -> String {
        printed(&self.text)
    }
}

/// A card as a few lines: for each face its name and cost, its type line and size, and its text.
pub(crate) fn printed(card: &CardText) -> String {
    let mut lines = String::with_capacity(card.faces.iter().map(|face| face.text.len() + 100).sum());
    for FaceText { name, mana_cost, type_line, text, power, toughness, loyalty, .. } in &card.faces {
        let parts = [("\n", name), (" ", mana_cost), ("\n", type_line), (" ", power), ("/", toughness), (" ", loyalty)];
        for (gap, part) in parts.into_iter().chain([("\n", text)]).filter(|(_, part)| !part.is_empty()) {
            lines.extend([if lines.is_empty() { "" } else { gap }, part]);
        }
    }
    lines
}
