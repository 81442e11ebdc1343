//! Counting how often the pieces of one card's definition are tried, and how often they work.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::Game;
use crate::language::Node;

/// The counts of one node. The games that a hunt plays for a card share them.
#[doc(hidden)]
pub struct Tracked {
    pub node: Node<'static>,
    tried: AtomicU32,
    worked: AtomicU32,
}

impl Tracked {
    pub fn new(node: Node<'static>) -> Self {
        Self { node, tried: AtomicU32::new(0), worked: AtomicU32::new(0) }
    }

    pub fn tried(&self) -> u32 {
        self.tried.load(Relaxed)
    }

    pub fn worked(&self) -> u32 {
        self.worked.load(Relaxed)
    }
}

impl Game {
    /// In a hunt, notes that the rules have come to a node, and whether it did anything.
    #[inline(always)]
    pub(crate) fn track(&self, node: Node<'_>, worked: impl FnOnce() -> bool) {
        if let Some(all) = &self.tracked {
            count(all, node, worked());
        }
    }

    /// Tracks a test, and hands its result on.
    #[inline(always)]
    pub(crate) fn track_test(&self, node: Node<'_>, passed: bool) -> bool {
        self.track(node, || passed);
        passed
    }
}

#[cold]
fn count(all: &[Tracked], node: Node<'_>, worked: bool) {
    for tracked in all.iter().filter(|tracked| tracked.node.is(node)) {
        tracked.tried.fetch_add(1, Relaxed);
        tracked.worked.fetch_add(worked.into(), Relaxed);
    }
}
