//! The rules text of the cards on a page.

use std::collections::BTreeMap;

use judgecall_engine::FaceText;
use serde::Serialize;

use crate::data::Catalog;
use crate::log::{Log, Origin};

/// By the name of each face.
#[derive(Default, Serialize)]
pub(super) struct Texts(BTreeMap<String, String>);

impl Texts {
    /// The cards that a log's scenario made up.
    pub fn own(log: &Log) -> Self {
        let mut texts = Self::default();
        for card in &log.header.cards {
            if let Origin::Own(text) = &card.from {
                texts.add(text.name(), &text.faces);
            }
        }
        texts
    }

    /// The log's other cards, as they are printed if that is imported, and otherwise as the engine reads them.
    pub fn listed(log: &Log, catalog: &Catalog) -> Self {
        let mut texts = Self::default();
        let cards = log.header.cards.iter().filter(|card| card.from == Origin::Data && catalog.knows(&card.name));
        for entry in cards.filter_map(|card| catalog.entry(&card.name).ok()) {
            texts.add(entry.name.clone(), &catalog.faces_to_show(&entry));
        }
        texts
    }

    pub fn merged(all: impl IntoIterator<Item = Self>) -> Self {
        Self(all.into_iter().flat_map(|texts| texts.0).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn add(&mut self, name: String, faces: &[FaceText]) {
        let faces = faces.iter().filter(|face| !face.text.is_empty());
        self.0.extend(faces.clone().map(|face| (face.name.clone(), face.text.clone())));
        // A split card has both halves wherever it is not a spell.
        let whole = || faces.map(|face| face.text.as_str()).collect::<Vec<_>>().join("\n//\n");
        self.0.entry(name).or_insert_with(whole);
    }
}
