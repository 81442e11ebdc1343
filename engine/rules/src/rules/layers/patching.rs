//! Putting new counters and effects on top of the layers' results, where nothing else can come out differently for them.

use std::cell::Cell;

use super::{Applying, Ids, Layer, Source};
use crate::interface::ObjectId;
use crate::language::{AbilityKind, Change};
use crate::state::{Expiry, Game, LastingEffect, Patch, Reads};
use crate::vocabulary::{Counter, Keyword};

/// Sums of sizes saturate, so the order in which larger ones are added can matter.
const MODEST: u32 = 1 << 16;

impl Game {
    /// It says whether that has brought the index up to date.
    pub(super) fn apply_patches(&mut self) -> bool {
        let is_simple =
            !self.index.volatile && !self.index.reads.contains(Reads::SIZE) && self.progress.consulted.is_none();
        is_simple
            && (0..self.index.patches.len()).all(|place| match self.index.patches[place] {
                Patch::Counters(id, kind, count) => self.patch_counters(id, kind, count),
                Patch::Effect(place) => self.patch_effect(place),
            })
    }

    fn patch_counters(&mut self, id: ObjectId, kind: Counter, count: u32) -> bool {
        let is_unread = !self.index.reads.contains(Reads::COUNTERS);
        let Some((power, toughness)) = kind.size().filter(|_| is_unread && (1..MODEST).contains(&count)) else {
            return false;
        };
        let count = count.cast_signed();
        self.derive(id).pump(power.saturating_mul(count), toughness.saturating_mul(count));
        self.relist(id)
    }

    fn patch_effect(&mut self, place: usize) -> bool {
        let lasting = &self.lasting[place];
        let LastingEffect::Modify { objects, changes, .. } = &lasting.effect else { return false };
        let only_adds = |change: &Change| match change {
            Change::Grant(it) => {
                matches!(it.kind, AbilityKind::Keyword)
                    && it.keyword != Some(Keyword::Ascend)
                    && !self.index.reads.contains(Reads::ABILITIES)
            }
            _ => matches!(change, Change::Pump(..)),
        };
        if matches!(lasting.expiry, Expiry::While(_) | Expiry::Dormant(_))
            || !changes.iter().all(only_adds)
            || !objects.iter().all(|&object| self.is_permanent(object))
        {
            return false;
        }
        let ids: Ids = objects.iter().map(|object| object.id).collect();
        let effect = Applying {
            affected: Some(ids.clone()),
            ..Applying::new(Source::Lasting(place), changes, lasting.timestamp)
        };
        for layer in [Layer::Ability, Layer::ChangeSize] {
            self.apply_effect(&effect, layer, &Cell::default(), &mut Default::default());
        }
        ids.len() <= 16 && ids.iter().all(|&id| self.relist(id))
    }

    /// Takes in the new characteristics of a permanent, unless it is not listed or is very large.
    fn relist(&mut self, id: ObjectId) -> bool {
        let (sorts, (power, toughness)) = (self.sorts_of(id), self.chars(id).size());
        let Some(listed) = self.index.permanents.iter_mut().rfind(|listed| listed.id == id) else { return false };
        listed.sorts = sorts;
        self.index.sorts |= sorts;
        power.unsigned_abs().max(toughness.unsigned_abs()) < MODEST
    }
}
