//! Permanents that are made of several cards or tokens: merged (730) and melded (712.4).
//!
//! A merged permanent is the object that it was before, and so has the id of that one component. The others are in no
//! zone meanwhile.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Flags, Game, LastingEffect, Nature, Note, Ref};
use crate::card::Characteristics;
use crate::interface::ObjectId;

/// One card or token of a merged permanent, as it was when it became that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Component {
    pub id: ObjectId,
    pub nature: Nature,
    pub is_commander: bool,
    /// When it merged, which tells its abilities from like ones of another. It is 0 for the permanent's own.
    pub since: u32,
}

impl Game {
    /// The components of a merged permanent, the topmost first. Any other has none.
    pub(crate) fn components_of(&self, permanent: Ref) -> &[Component] {
        fn components(note: &Note) -> Option<&[Component]> {
            if let Note::Merged(components) = note { Some(components) } else { None }
        }
        self.notes_on(permanent).find_map(components).unwrap_or_default()
    }

    /// The cards and tokens that a merged or melded permanent is made of. Any other has none.
    pub(crate) fn pieces_of(&self, permanent: Ref) -> SmallVec<[ObjectId; 2]> {
        let melded = self.parts_of(permanent);
        let mut pieces: SmallVec<_> = self.components_of(permanent).iter().map(|component| component.id).collect();
        if let Some(parts) = melded {
            let place = pieces.iter().position(|&id| id == permanent.id);
            pieces.retain(|id| *id != permanent.id);
            pieces.insert_from_slice(place.unwrap_or(0), &parts);
        }
        pieces
    }

    /// Whether a component lies face down, which one under a face-up card can do (730.2e).
    pub(crate) fn lies_face_down(&self, component: ObjectId) -> bool {
        self[component].base.card.is_none()
    }

    /// 730.2a, 702.140e: works out the values of the merge at this place among the lasting effects.
    pub(crate) fn update_merge(&mut self, place: usize, permanent: Ref) {
        let copied = self.lasting[..place].iter().rev().find_map(|lasting| match &lasting.effect {
            LastingEffect::Copy { objects, values } if objects.contains(&permanent) => Some(&**values),
            _ => None,
        });
        let values_of = |&Component { id, since, .. }: &Component| {
            let entered_as = self[id].blueprint.map(|place| &*self.blueprints[place.get() as usize - 1]);
            let copy = copied.filter(|_| id == permanent.id).or(entered_as).filter(|_| !self.lies_face_down(id));
            let mut values: Characteristics = copy.unwrap_or(self[id].base).clone();
            values.copied_at = values.copied_at.max(since);
            values
        };
        let merged = self.components_of(permanent).iter().map(values_of).reduce(|mut top, under| {
            top.add_abilities_of(&under);
            top
        });
        if let (Some(merged), LastingEffect::Merge { values, .. }) = (merged, &mut self.lasting.0[place].effect) {
            *values = Arc::new(merged);
        }
    }

    /// Makes a merged permanent that is about to leave just its own component again.
    pub(crate) fn unmerge(&mut self, permanent: Ref) {
        if let Some(&own) = self.components_of(permanent).iter().find(|component| component.id == permanent.id) {
            let object = &mut self.objects.0[own.id.index()];
            object.nature = own.nature;
            object.flags.set(Flags::COMMANDER, own.is_commander);
        }
    }

    /// 730.2d, 730.2e: a merged permanent is a token, or face down, only if its new topmost component is.
    pub(crate) fn cover_with(&mut self, id: ObjectId, nature: Nature) {
        let object = &mut self.objects.0[id.index()];
        (object.nature, object.flags) = (nature, object.flags - Flags::FACE_DOWN);
        self.changed();
    }
}
