//! The rules text of the cards in a game.

use std::collections::{BTreeMap, BTreeSet};

use judgecall_engine::{FaceText, Name};
use serde::Serialize;

use crate::data::Catalog;
use crate::log::{Log, Origin};

/// By the name of each face.
#[derive(Default, Serialize)]
pub(super) struct Texts(BTreeMap<String, String>);

impl Texts {
    /// The cards of these names: as the log's scenario made them up, as they are printed if that is imported, or else
    /// as the engine reads them. The log's other cards are left out, since their texts would tell what is in the decks.
    pub fn of(names: &BTreeSet<Name>, log: &Log, catalog: &Catalog) -> Self {
        let mut texts = Self::default();
        for entry in names.iter().filter(|name| catalog.knows(name)).filter_map(|name| catalog.entry(name).ok()) {
            texts.add(entry.name.clone(), &catalog.faces_to_show(&entry));
        }
        for card in &log.header.cards {
            if let Origin::Own(text) = &card.from
                && (names.contains(&*card.name) || text.faces.iter().any(|face| names.contains(&*face.name)))
            {
                texts.add(text.name(), &text.faces);
            }
        }
        texts
    }

    fn add(&mut self, name: String, faces: &[FaceText]) {
        let faces = faces.iter().filter(|face| !face.text.is_empty());
        // A split card has both halves wherever it is not a spell.
        self.0.insert(name, faces.clone().map(|face| face.text.as_str()).collect::<Vec<_>>().join("\n//\n"));
        self.0.extend(faces.map(|face| (face.name.clone(), face.text.clone())));
    }
}
