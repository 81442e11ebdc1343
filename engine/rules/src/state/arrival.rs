//! How an object is to arrive in a zone, as instructions and replacement effects have shaped that (614.1c, 614.1d).

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Context, Expiry, Note, Ref, Thing};
use crate::card::Characteristics;
use crate::interface::PlayerId;
use crate::language::{Change, Destination};
use crate::vocabulary::Counter;

/// Everything about how an object arrives in a zone. Outside the battlefield, only counters, notes and being face
/// down matter.
#[derive(Clone, Debug)]
pub(crate) struct Arrival {
    pub controller: PlayerId,
    /// 110.2b: its controller by default, if an effect has given its spell to another player.
    pub holder: Option<PlayerId>,
    pub tapped: bool,
    pub attacking: bool,
    pub defender: Option<Thing>,
    /// See [`crate::language::Entry::against`].
    pub against: Option<Vec<Thing>>,
    /// The attacker that it blocks.
    pub blocks: Option<Ref>,
    pub face: u8,
    /// What it is if it is face down.
    pub face_down: Option<&'static Characteristics>,
    /// What it is a copy of.
    pub blueprint: Option<Arc<Characteristics>>,
    /// The object that it copies.
    pub original: Option<Ref>,
    /// When it stops being that copy, and what it is a copy of afterwards.
    pub reverts: Option<(Expiry, Option<Arc<Characteristics>>)>,
    pub counters: SmallVec<[(Counter, u32); 1]>,
    /// Who puts them on it, if not its controller (122.6a).
    pub counters_by: Option<PlayerId>,
    /// Whether a planeswalker's, battle's or Saga's own counters have been added.
    pub has_starting_counters: bool,
    pub attaching: Attaching,
    /// Where a replacement effect has just decided that it goes instead.
    pub diverted: Option<&'static Destination>,
    pub notes: Vec<Note>,
    /// See [`crate::language::Entry::crafted_with`].
    pub crafted_with: Vec<Ref>,
    /// 607.2b: an ability of its own has moved cards as it enters, to which its other abilities may be linked.
    pub has_moved_cards: bool,
    pub changes: Vec<(&'static [Change], Arc<Context>)>,
    /// 614.12: what it will be, for a replacement effect that compares other objects with it.
    pub foreseen: Option<Arc<Characteristics>>,
}

/// What a permanent is to be attached to as it enters.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Attaching {
    /// Nothing says, so an Aura's controller chooses (303.4f).
    Unspecified,
    To(Thing),
    /// What it was to be attached to is gone, or will not have it.
    Impossible,
}

impl Attaching {
    pub fn host(self) -> Option<Thing> {
        if let Self::To(host) = self { Some(host) } else { None }
    }
}

impl Arrival {
    pub fn new(controller: PlayerId) -> Self {
        Self {
            controller,
            holder: None,
            tapped: false,
            attacking: false,
            defender: None,
            against: None,
            reverts: None,
            blocks: None,
            face: 0,
            face_down: None,
            blueprint: None,
            original: None,
            counters: SmallVec::new(),
            counters_by: None,
            has_starting_counters: false,
            attaching: Attaching::Unspecified,
            diverted: None,
            notes: Vec::new(),
            crafted_with: Vec::new(),
            has_moved_cards: false,
            changes: Vec::new(),
            foreseen: None,
        }
    }

    pub fn add_counters(&mut self, kind: Counter, count: u32) {
        match self.counters.iter_mut().find(|(had, _)| *had == kind) {
            Some((_, had)) => *had = had.saturating_add(count),
            None if count > 0 => self.counters.push((kind, count)),
            None => {}
        }
    }
}
