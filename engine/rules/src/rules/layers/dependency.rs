//! Dependency between effects in one layer (613.8), found by trying each.

use std::cell::Cell;

use super::{Applying, Ids, Layer, Pass, Source, lent_by};
use crate::card::Key;
use crate::interface::PlayerId;
use crate::language::Change;
use crate::rules::layers::change::Layered;
use crate::state::{Game, Reads};

/// 613.8a: whether an effect is gone, what it applies to, for whom, and what it lends. One that applies to nothing yet
/// can still be ended, and must not be kept for objects that come later.
type Signature = (bool, Ids, Option<PlayerId>, Vec<Key>);

impl Game {
    /// Whether any other effect of a layer might change an effect that has read this.
    #[inline]
    pub(super) fn is_sensitive(&self, reads: Reads, layer: Layer) -> bool {
        layer == Layer::Control || reads.intersects(layer.writes()) || !self.takes_shortcuts()
    }

    /// What an effect applies to if it begins now, or has begun.
    fn affected_by(&self, pass: &Pass, effect: &Applying) -> Ids {
        self.outlook(pass, effect, None).map(|it| it.affected).or_else(|| effect.affected.clone()).unwrap_or_default()
    }

    /// 205.3d: an effect that only adds subtypes waits for one that gives its object the card type for them.
    pub(super) fn giver_of_missing_type(&self, pass: &Pass, queue: &[usize]) -> Option<usize> {
        let first = &pass.effects[queue[0]];
        let [Change::AddSubtypes(added)] = first.changes else { return None };
        let mut unfit = self.affected_by(pass, first);
        unfit.retain(|id| !self.chars(*id).types.possible_subtypes().intersects(*added));
        let gives_it = |change: &Change| match change {
            Change::AddTypes(types) | Change::SetTypes(types) => types.possible_subtypes().intersects(*added),
            _ => false,
        };
        queue.iter().map(|&place| &pass.effects[place]).position(|other| {
            other.changes.iter().any(gives_it) && self.affected_by(pass, other).iter().any(|id| unfit.contains(id))
        })
    }

    /// The place in the queue of the first effect that waits for no other. Those in a loop do not wait for each other.
    pub(super) fn first_independent(&mut self, pass: &Pass, queue: &[usize], layer: Layer) -> usize {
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
        let (Source::Static { of, held, .. }, None) = (effect.origin, &effect.affected) else { return Vec::new() };
        let (before, reads) = self.signature(pass, effect, layer);
        let can_end = |change: &Change| match change {
            Change::Lose(_) | Change::Bar(_) => held.ability.keyword.is_some(),
            _ => change.can_remove_abilities(),
        };
        let depends_on = |&other: &usize| {
            let other = &pass.effects[queue[other]];
            let writes = other.changes.iter().filter(|it| it.layer() == layer).map(Change::writes).collect();
            let is_sensitive = self.is_sensitive(reads & writes, layer);
            let can_end_it = other.changes.iter().any(|change| change.layer() == layer && can_end(change));
            if std::ptr::eq(other, effect) || other.defining != effect.defining || !(is_sensitive || can_end_it) {
                return false;
            }
            let ids = self.affected_by(pass, other);
            let other = Applying { affected: Some(ids.clone()), ..*other };
            let apply = |game: &mut Self| game.apply_effect(&other, layer, &Cell::default(), &mut Default::default());
            (is_sensitive || ids.contains(&of.id))
                && self.with_layers_changed(&ids, apply, |game| game.signature(pass, effect, layer).0 != before)
        };
        (0..queue.len()).filter(depends_on).collect()
    }

    fn signature(&self, pass: &Pass, effect: &Applying, layer: Layer) -> (Signature, Reads) {
        let outlook = self.outlook(pass, effect, None).map(|it| (it.is_lost, it.affected, it.reads));
        let (is_lost, affected, reads) = outlook.unwrap_or_default();
        let mut lent = Vec::new();
        for change in effect.changes {
            if change.lenders().is_some()
                && let Source::Static { of, held, .. } = effect.origin
            {
                lent.extend(lent_by(&self.scope_held(of, held), change).into_iter().map(|(_, held)| held.key()));
            }
        }
        let you = match effect.origin {
            Source::Static { of, .. } if layer == Layer::Control => Some(self[of.id].controller),
            _ => None,
        };
        ((is_lost, affected, you, lent), reads)
    }
}
