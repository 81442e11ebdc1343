//! Dependency between effects in one layer (613.8), found by trying each.

use std::cell::Cell;

use super::{Applying, Ids, Layer, Pass, Source, lent_by};
use crate::card::Key;
use crate::interface::PlayerId;
use crate::language::Change;
use crate::rules::layers::change::Layered;
use crate::state::{Game, Reads};

impl Game {
    /// The place in the queue of the first effect that waits for no other. Those in a loop do not wait for each other.
    #[inline]
    pub(super) fn first_independent(&mut self, pass: &Pass, queue: &[usize], layer: Layer) -> usize {
        let effect = |place: usize| &pass.effects[queue[place]];
        match effect(0).origin {
            _ if queue.len() == 1 => 0,
            Source::Static { .. } => self.first_by_trial(pass, queue, layer),
            _ if layer == Layer::Type => self.giver_of_missing_type(pass, queue).unwrap_or(0),
            _ => 0,
        }
    }

    /// 205.3d: an effect that only adds subtypes waits for one that gives its object the card type for them.
    fn giver_of_missing_type(&self, pass: &Pass, queue: &[usize]) -> Option<usize> {
        let first = &pass.effects[queue[0]];
        let [Change::AddSubtypes(added)] = first.changes else { return None };
        let mut unfit = self.would_affect(pass, first).0;
        unfit.retain(|id| !self.chars(*id).types.possible_subtypes().intersects(*added));
        let gives_it = |change: &Change| matches!(change, Change::AddTypes(types) | Change::SetTypes(types) if types.possible_subtypes().intersects(*added));
        queue.iter().map(|&place| &pass.effects[place]).position(|other| {
            other.changes.iter().any(gives_it) && self.would_affect(pass, other).0.iter().any(|id| unfit.contains(id))
        })
    }

    fn first_by_trial(&mut self, pass: &Pass, queue: &[usize], layer: Layer) -> usize {
        let first_waits_for = self.dependencies(pass, queue, 0, layer);
        if first_waits_for.is_empty() {
            return 0;
        }
        let mut waits_for = vec![first_waits_for];
        waits_for.extend((1..queue.len()).map(|place| self.dependencies(pass, queue, place, layer)));
        let leads_to = |from: usize, to: usize| {
            let (mut seen, mut open) = (vec![false; queue.len()], vec![from]);
            while let Some(place) = open.pop() {
                open.extend(waits_for[place].iter().filter(|&&next| !std::mem::replace(&mut seen[next], true)));
            }
            seen[to]
        };
        (0..queue.len()).find(|&place| waits_for[place].iter().all(|&other| leads_to(other, place))).unwrap_or(0)
    }

    /// The places in the queue of the effects that would change whether this one exists, what it applies to or does.
    fn dependencies(&mut self, pass: &Pass, queue: &[usize], place: usize, layer: Layer) -> Vec<usize> {
        let effect = &pass.effects[queue[place]];
        if !matches!(effect.origin, Source::Static { .. }) || effect.affected.is_some() {
            return Vec::new();
        }
        let can_end_it =
            |other: &Applying| other.changes.iter().any(|c| c.layer() == layer && c.can_remove_abilities());
        let (before, reads) = self.signature(pass, effect, layer);
        let is_sensitive = layer == Layer::Control || reads.intersects(layer.writes()) || !self.takes_shortcuts();
        let depends_on = |&other: &usize| {
            let other = &pass.effects[queue[other]];
            if std::ptr::eq(other, effect) || other.defining != effect.defining || !(is_sensitive || can_end_it(other))
            {
                return false;
            }
            let saved = (self.index.derived.clone(), self.objects.clone());
            let affected = Some(self.would_affect(pass, other).0);
            self.apply_effect(&Applying { affected, ..other.clone() }, layer, &Cell::default());
            let differs = self.signature(pass, effect, layer).0 != before;
            (self.index.derived, self.objects) = saved;
            differs
        };
        (0..queue.len()).filter(depends_on).collect()
    }

    fn signature(&self, pass: &Pass, effect: &Applying, layer: Layer) -> ((Ids, Option<PlayerId>, Vec<Key>), Reads) {
        let (affected, mut reads, _) = self.would_affect(pass, effect);
        let mut lent = Vec::new();
        for change in effect.changes {
            if let (Change::GainActivatedOf(_) | Change::GainVariantsOf(..), Source::Static { of, held, .. }) =
                (change, effect.origin)
            {
                lent.extend(lent_by(&self.scope_held(of, held), change).into_iter().map(|(_, held)| held.key()));
                reads |= Reads::ABILITIES;
            }
        }
        let you = match effect.origin {
            Source::Static { of, .. } if layer == Layer::Control => Some(self[of.id].controller),
            _ => None,
        };
        ((affected, you, lent), reads)
    }
}
