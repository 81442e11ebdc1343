//! The counters on all objects and players (122).

use std::ops::Range;

use crate::interface::Entity;
use crate::vocabulary::Counter;

/// Sorted by holder and kind, with no empty entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Counters(Vec<Pile>, MayReplace);

/// There has been a counter that replaces events (122.1c, 122.1d, 122.1h).
type MayReplace = bool;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pile {
    pub on: Entity,
    pub kind: Counter,
    pub count: u32,
    /// 613.7c: when the last of them was put.
    pub timestamp: u32,
}

impl Counters {
    fn range(&self, on: Entity) -> Range<usize> {
        let start = self.0.partition_point(|pile| pile.on < on);
        start..start + self.0[start..].iter().take_while(|pile| pile.on == on).count()
    }

    pub fn all(&self) -> &[Pile] {
        &self.0
    }

    #[inline]
    pub fn may_replace(&self) -> bool {
        self.1
    }

    pub fn on(&self, on: Entity) -> impl Iterator<Item = (Counter, u32)> + '_ {
        self.0[self.range(on)].iter().map(|pile| (pile.kind, pile.count))
    }

    #[inline]
    pub fn count(&self, on: Entity, kind: Counter) -> u32 {
        if self.0.is_empty() {
            return 0;
        }
        self.find(on, kind).map_or(0, |place| self.0[place].count)
    }

    fn find(&self, on: Entity, kind: Counter) -> Result<usize, usize> {
        self.0.binary_search_by_key(&(on, kind), |pile| (pile.on, pile.kind))
    }

    pub fn add(&mut self, on: Entity, kind: Counter, count: u32, timestamp: u32) {
        self.1 |= [Counter::SHIELD, Counter::STUN, Counter::FINALITY].contains(&kind);
        match self.find(on, kind) {
            _ if count == 0 => {}
            Ok(place) => self.0[place] = Pile { on, kind, count: self.0[place].count.saturating_add(count), timestamp },
            Err(place) => self.0.insert(place, Pile { on, kind, count, timestamp }),
        }
    }

    /// Removes as many as it can, and says how many.
    pub fn remove(&mut self, on: Entity, kind: Counter, count: u32) -> u32 {
        let Ok(place) = self.find(on, kind) else { return 0 };
        let removed = count.min(self.0[place].count);
        self.0[place].count -= removed;
        if self.0[place].count == 0 {
            self.0.remove(place);
        }
        removed
    }

    #[inline]
    pub fn clear(&mut self, on: Entity) {
        if !self.0.is_empty() {
            self.0.drain(self.range(on));
        }
    }
}
