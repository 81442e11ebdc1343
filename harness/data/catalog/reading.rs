//! A card as the engine reads it, in the shape of a printed one.

use judgecall_engine::FaceText;

use super::Catalog;
use crate::data::Entry;

impl Catalog {
    /// Each face of a listed card, with our words for its text. An unsupported card has none.
    pub(crate) fn read_back(&self, entry: &Entry) -> Vec<FaceText> {
        let Ok(card) = self.card(&entry.name) else { return Vec::new() };
        // A combined back face is the second face of each card of its pair, and is listed apart from both.
        let (outline, faces) = (entry.outline(), card.read_back().into_iter());
        let faces = faces.skip(usize::from(!outline.melded_from.is_empty()));
        faces.take(outline.faces.len()).collect()
    }

    /// Its printed faces if they are imported, and otherwise how the engine reads it.
    pub(crate) fn faces_to_show(&self, entry: &Entry) -> Vec<FaceText> {
        entry.record.as_ref().map_or_else(|| self.read_back(entry), |record| record.text.faces.clone())
    }
}
