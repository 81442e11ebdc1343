//! What an object was like as it entered, attacked, dealt damage, was cast, took a target or got counters,
//! for effects that look back on the turn (608.2i).

use std::sync::Arc;

use super::{Game, Happening, Object, Ref, Thing};
use crate::card::Characteristics;
use crate::language::{Kinds, On};
use crate::vocabulary::Zones;

#[derive(Clone, Debug)]
pub(crate) struct Witness {
    /// The event's place in [`Game::history`].
    event: u32,
    pub what: Ref,
    pub object: Object,
    /// Absent where it was just as printed.
    altered: Option<Arc<Characteristics>>,
}

impl Witness {
    pub fn chars(&self) -> &Characteristics {
        self.altered.as_deref().unwrap_or(self.object.base)
    }
}

impl Game {
    /// Records the objects that play the chief part in events that have just happened, once continuous effects apply to them.
    #[inline]
    pub(crate) fn witness(&mut self, events: &[Happening], kinds: Kinds) {
        let entering = On::Moves { from: Zones::EMPTY, to: Zones::BATTLEFIELD };
        let witnessed = [entering, On::Attacks, On::Casts, On::Damage { combat: None }, On::Targeted];
        let counters_count = self.progress.recalls_counters || !self.takes_shortcuts();
        let mut witnessed = witnessed.into_iter().chain(counters_count.then_some(On::CountersPut(None)));
        if witnessed.all(|on| on.kinds() & kinds == 0) {
            return;
        }
        for event in events {
            let party = match event.on {
                On::Moves { to, .. } if to == Zones::BATTLEFIELD => event.arrived,
                On::Attacks | On::Casts => event.subject.and_then(Thing::object),
                On::CountersPut(_) if counters_count => event.subject.and_then(Thing::object),
                // Last known information does not change, so a source that has left needs no record.
                On::Damage { .. } | On::Targeted => event.other.and_then(Thing::object).filter(|&it| self.is_live(it)),
                _ => None,
            };
            let Some(what) = party else { continue };
            let facts = self.facts(what);
            let altered = (!std::ptr::eq(facts.chars, facts.object.base)).then(|| Arc::new(facts.chars.clone()));
            self.witnessed.push(Witness { event: event.after, what, object: *facts.object, altered });
        }
    }

    pub(crate) fn witness_of(&self, event: &Happening) -> Option<&Witness> {
        let place = self.witnessed.binary_search_by_key(&event.after, |witness| witness.event).ok()?;
        Some(&self.witnessed[place])
    }
}
