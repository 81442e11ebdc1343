//! The counters on all objects and players (122).

use std::ops::Range;

use crate::interface::Entity;
use crate::vocabulary::Counter;

#[derive(Clone, Debug, Default)]
pub(crate) struct Counters {
    /// Sorted by holder and kind, with no empty entry.
    piles: Vec<Pile>,
    /// There has been a counter that replaces events (122.1c, 122.1d, 122.1h).
    may_replace: bool,
}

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
        let start = self.piles.partition_point(|pile| pile.on < on);
        start..start + self.piles[start..].iter().take_while(|pile| pile.on == on).count()
    }

    pub fn all(&self) -> &[Pile] {
        &self.piles
    }

    #[inline]
    pub fn may_replace(&self) -> bool {
        self.may_replace
    }

    pub fn on(&self, on: Entity) -> impl Iterator<Item = (Counter, u32)> + '_ {
        self.piles[self.range(on)].iter().map(|pile| (pile.kind, pile.count))
    }

    #[inline]
    pub fn count(&self, on: Entity, kind: Counter) -> u32 {
        if self.piles.is_empty() {
            return 0;
        }
        self.find(on, kind).map_or(0, |place| self.piles[place].count)
    }

    fn find(&self, on: Entity, kind: Counter) -> Result<usize, usize> {
        self.piles.binary_search_by_key(&(on, kind), |pile| (pile.on, pile.kind))
    }

    pub fn add(&mut self, on: Entity, kind: Counter, count: u32, timestamp: u32) {
        self.may_replace |= [Counter::SHIELD, Counter::STUN, Counter::FINALITY].contains(&kind);
        match self.find(on, kind) {
            _ if count == 0 => {}
            Ok(place) => {
                self.piles[place] = Pile { on, kind, count: self.piles[place].count.saturating_add(count), timestamp }
            }
            Err(place) => self.piles.insert(place, Pile { on, kind, count, timestamp }),
        }
    }

    /// Removes as many as it can, and says how many.
    pub fn remove(&mut self, on: Entity, kind: Counter, count: u32) -> u32 {
        let Ok(place) = self.find(on, kind) else { return 0 };
        let removed = count.min(self.piles[place].count);
        self.piles[place].count -= removed;
        if self.piles[place].count == 0 {
            self.piles.remove(place);
        }
        removed
    }

    #[inline]
    pub fn clear(&mut self, on: Entity) {
        if !self.piles.is_empty() {
            self.piles.drain(self.range(on));
        }
    }
}
