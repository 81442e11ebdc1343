//! Writing down how effects change objects. It watches the results of the layers, and so misses no kind of effect.

use crate::card::Traits;
use crate::interface::{Alteration, EventKind, Gloss, Journal, Named, ObjectId};
use crate::state::{Arrival, Flags, Game, Nature, Noticed, Ref};
use crate::vocabulary::Zone;

impl Game {
    /// Notes what has become of each object since the last look. It must be called at the same points with and without
    /// shortcuts, and it leaves the layers alone, so that keeping a journal changes nothing.
    #[inline(always)]
    pub(crate) fn notice_changes(&mut self) {
        if self.journal_level != Journal::Off && !self.index.stale {
            self.compare_with_noticed();
        }
    }

    #[inline(never)]
    fn compare_with_noticed(&mut self) {
        for kind in self.catch_up() {
            self.report(None, |_| kind);
        }
    }

    /// Takes the objects as they now are for known, and gives what is new about them.
    pub(crate) fn catch_up(&mut self) -> Vec<EventKind> {
        let mut known = std::mem::take(&mut self.noticed);
        known.retain(|_, it| self.is_live(it.what) && std::ptr::eq(it.base, self[it.what.id].base));
        let is_changed = |id: &ObjectId| self[*id].derived.is_some() || self[*id].blueprint.is_some();
        let mut ids: Vec<_> = self.object_ids().filter(is_changed).chain(known.keys().copied()).collect();
        ids.sort_unstable();
        ids.dedup();
        let mut news = Vec::new();
        for id in ids.into_iter().filter(|&id| self.shows_characteristics(id)) {
            let (what, base) = (self.refer(id), self[id].base);
            let (now, printed) = (self.traits_of(what), base.own_traits());
            let was = known.remove(&id).map(|noticed| noticed.traits);
            let old = was.as_ref().unwrap_or(&printed);
            if now != *old {
                let (object, mut how) = (Named(id, old.name.into()), now.since(old));
                how.size.take_if(|_| self[id].zone != Some(Zone::Battlefield));
                if how != Alteration::default() {
                    let is_restored = now == printed;
                    news.push(if is_restored {
                        EventKind::Restored { object }
                    } else {
                        EventKind::Altered { object, how }
                    });
                }
            }
            if now != printed || self[id].blueprint.is_some() {
                known.insert(id, Noticed { what, base, traits: now });
            }
        }
        self.noticed = known;
        news
    }

    /// Whether every player can see its characteristics. Those of a face-down permanent are not its card's (708.2).
    fn shows_characteristics(&self, id: ObjectId) -> bool {
        let object = &self[id];
        match object.zone {
            _ if object.nature == Nature::Emblem || object.is(Flags::PHASED_OUT) => false,
            Some(Zone::Battlefield | Zone::Stack) => true,
            // A token that has left the battlefield, or a copy that has left the stack, is about to cease to exist.
            Some(Zone::Exile) if object.nature == Nature::Copy && object.blueprint.is_none() => {
                self.seers(id).is_none()
            }
            Some(_) => !matches!(object.nature, Nature::Token | Nature::Copy) && self.seers(id).is_none(),
            None => false,
        }
    }

    fn traits_of(&self, what: Ref) -> Traits {
        let facts = self.facts(what);
        let is_copy = facts.object.blueprint.is_some() || facts.chars.name != facts.object.base.name;
        facts.chars.traits(if is_copy { self.copiable(what) } else { facts.object.base })
    }

    /// How an object differs from what is printed on its face.
    pub(crate) fn alteration_of(&self, what: Ref) -> Option<Box<Alteration>> {
        let facts = self.facts(what);
        if std::ptr::eq(facts.chars, facts.object.base) {
            return None;
        }
        let now = self.traits_of(what);
        let mut change = match facts.object.nature {
            Nature::Emblem => now.since(&Traits::default()),
            _ => now.since(&facts.object.base.own_traits()),
        };
        change.name = None;
        change.size.take_if(|_| facts.object.zone == Some(Zone::Battlefield));
        (change != Alteration::default()).then(|| Box::new(change))
    }

    /// Says how a permanent enters and, if it is a token or a copy, what it is. Only what differs from that is left to notice.
    pub(crate) fn introduce(&mut self, new: Ref, arrival: &Arrival) -> Gloss {
        let mut gloss = Gloss::from(self.wording(|names| {
            let copy = arrival.original.map(|original| format!("as a copy of {}", names.of(original.into())));
            let parts = self.parts_of(new).map(|parts| parts.map(|part| self[part].card.name()));
            let meld = parts.map(|[one, other]| format!("as the meld of {one} and {other}"));
            let attack = self.attack_of(new).map(|attack| format!("attacking {}", names.of(attack.defender)));
            [copy, meld, attack].into_iter().flatten().collect::<Vec<_>>().join(", ")
        }));
        let traits = |game: &Self| game.copiable(arrival.original.unwrap_or(new)).own_traits();
        if arrival.original.is_none() && self[new.id].nature == Nature::Token {
            gloss.token = Some(traits(self).in_full());
        }
        if self[new.id].blueprint.is_some() || arrival.reverts.is_some() {
            self.noticed.insert(new.id, Noticed { what: new, base: self[new.id].base, traits: traits(self) });
        }
        gloss
    }
}
