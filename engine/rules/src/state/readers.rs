//! Who has read what as the index was worked out, which tells how far a change reaches.

use super::{Flags, Game, News, Reads, Ref};
use crate::card::{Has, Held};
use crate::interface::ObjectId;
use crate::language::{Change, Select, Static};
use crate::vocabulary::{Keyword, Zone};

/// With more objects than this to work out again, it is as quick to do them all.
const MOST_UNSETTLED: usize = 24;

#[derive(Clone, Debug, Default)]
pub(crate) struct Readers {
    /// What any object's characteristics may depend on.
    pub of_all: Reads,
    /// What only decides whether an effect applies to the very object of which it is read.
    pub of_each: Reads,
    /// What only the characteristics of one object depend on.
    pub of_objects: Vec<(ObjectId, Reads)>,
    /// What the rules in force and the durations of effects depend on.
    pub of_rules: Reads,
    /// Some effect depends on another, or has been granted, so that no object can be worked out alone.
    pub are_entangled: bool,
}

/// A static ability that is changing whatever fits its selector.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BroadEffect {
    pub of: Ref,
    pub held: Held,
    pub ability: &'static Static,
    pub select: &'static Select,
    pub changes: &'static [Change],
    pub layers: u8,
    pub timestamp: u32,
}

impl Game {
    /// Notes a change after which everything has to be worked out again.
    #[inline]
    pub(super) fn changed(&mut self) {
        (self.index.stale, self.index.is_patchable) = (true, false);
        (self.progress.unchecked, self.progress.news) = (true, News::ALL);
    }

    #[inline]
    fn begin_patch(&mut self) {
        self.index.is_patchable |= !std::mem::replace(&mut self.index.stale, true);
        self.progress.unchecked = true;
        self.progress.news.reads |= Reads::STATE;
    }

    /// Has one object's characteristics worked out again.
    pub(super) fn unsettle(&mut self, id: ObjectId) {
        self.begin_patch();
        match &mut self.index.unsettled {
            known if known.contains(&id) => {}
            known if known.len() == MOST_UNSETTLED => self.changed(),
            known => known.push(id),
        }
    }

    /// The same for what an object is attached to.
    pub(super) fn unsettle_host_of(&mut self, id: ObjectId) {
        if let Some(host) = self.host(id).and_then(|host| host.object()).filter(|&host| self.is_live(host)) {
            self.unsettle(host.id);
        }
    }

    /// Has the rules in force and the triggers listed again.
    pub(super) fn unsettle_rules(&mut self) {
        self.begin_patch();
        self.index.are_rules_stale = true;
    }

    /// Notes a change that has no kind of its own.
    #[inline]
    pub(crate) fn touched(&mut self) {
        self.touched_in(Reads::STATE);
    }

    /// Notes a change that only matters to what has read this.
    #[inline(always)]
    pub(crate) fn touched_in(&mut self, what: Reads) {
        let what = what | Reads::STATE;
        self.progress.news.reads |= what;
        if self.index.reads.intersects(what) {
            if self.index.readers.of_each.intersects(what) { self.changed() } else { self.stir(what) }
        }
    }

    /// The same for a change to one object.
    #[inline(always)]
    pub(super) fn touched_on(&mut self, id: ObjectId, what: Reads) {
        let what = what | Reads::STATE;
        self.progress.news.reads |= what;
        if self.index.reads.intersects(what) {
            self.stir_on(id, what);
        }
    }

    #[inline(never)]
    fn stir_on(&mut self, id: ObjectId, what: Reads) {
        if self.index.readers.of_each.intersects(what) {
            self.unsettle(id);
        }
        self.stir(what);
    }

    /// Unsettles whatever has read this of other objects than itself.
    #[inline(never)]
    fn stir(&mut self, what: Reads) {
        if self.index.readers.of_all.intersects(what) {
            return self.changed();
        }
        if self.index.readers.of_rules.intersects(what) {
            self.unsettle_rules();
        }
        for place in 0..self.index.readers.of_objects.len() {
            let (id, reads) = self.index.readers.of_objects[place];
            if reads.intersects(what) {
                self.unsettle(id);
            }
        }
    }

    /// Takes in that an object with a bearing on continuous effects is about to leave a zone, or has come there.
    #[inline(never)]
    pub(super) fn take_in_move(&mut self, id: ObjectId, zone: Zone) {
        let (object, chars) = (self[id], self.chars(id));
        let has = if chars.roles.statics.contains(zone) { chars.roles.has } else { Has::empty() };
        if self.index.readers.are_entangled || has.contains(Has::BROAD_MODIFIER) || !self.is_self_contained(id) {
            return self.changed();
        }
        let bears_rules = has.contains(Has::RULE) || !chars.is_listed_as(object.base) || chars.has(Keyword::Ascend);
        let (mut what, mut news) = (Reads::finding_in(zone, chars), self.progress.news);
        news.of_object(&object, chars, zone);
        (self.progress.news, self.progress.unchecked) = (news, true);
        if bears_rules {
            self.unsettle_rules();
        }
        if object.is_altered() || object.is(Flags::FACE_DOWN) || has.contains(Has::MODIFIER) {
            self.unsettle(id);
        }
        if self.is_in_an_attachment(id) {
            self.unsettle_host_of(id);
            what |= Reads::ATTACHMENTS;
        }
        self.touched_on(id, what);
    }

    /// Sums up what the index has read.
    pub(crate) fn sum_up_reads(&mut self) {
        let Readers { of_all, of_each, of_rules, of_objects, .. } = &self.index.readers;
        self.index.reads = of_objects.iter().fold(*of_all | *of_each | *of_rules, |all, (_, reads)| all | *reads);
    }
}
