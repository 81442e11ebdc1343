//! What holds for all the damage that is dealt at one time, and not for each part of it (120.4, 120.10, 615.13).

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::{Aftermath, Batch, Proposal, ProposedEvent};

use crate::language::On;
use crate::state::{Game, Happening, Ref, ReplacementId, Thing};
use crate::vocabulary::{Counter, Keyword, Type};

/// What effects have done to the damage of a batch.
#[derive(Default)]
pub(super) struct Meddling {
    /// What each effect has prevented, by recipient.
    prevented: Vec<(ReplacementId, Happening)>,
    /// Of several like redirections, the one that has been picked for the damage of a source.
    pub redirections: Vec<(Ref, ReplacementId)>,
}

impl Meddling {
    /// Winds it up, once every effect has been applied.
    #[cold]
    pub fn settle(self, batch: &mut Batch, after: &mut Aftermath) {
        after.events.extend(self.prevented.into_iter().map(|(_, event)| event));
        merge_damage(batch);
    }

    pub fn note_prevention(&mut self, by: ReplacementId, event: Happening) {
        match self.prevented.iter_mut().find(|(id, known)| *id == by && known.subject == event.subject) {
            Some((_, known)) => known.amount = known.amount.saturating_add(event.amount),
            None => self.prevented.push((by, event)),
        }
    }
}

/// Makes one event of all that one source deals to one recipient.
pub(crate) fn merge_damage(batch: &mut Batch) {
    let mut first = BTreeMap::new();
    for proposal in std::mem::take(batch) {
        if let ProposedEvent::Damage { source, to, amount: more, combat } = proposal.event {
            let place = *first.entry((Thing::from(source), to, combat, proposal.share)).or_insert(batch.len());
            if let Some(Proposal { event: ProposedEvent::Damage { amount, .. }, .. }) = batch.get_mut(place) {
                *amount = amount.saturating_add(more);
                continue;
            }
        }
        batch.push(proposal);
    }
}

impl Game {
    /// 120.10: adds an event for each permanent that is about to be dealt more than lethal damage.
    pub(super) fn note_excess_damage(&self, batch: &[Proposal], after: &mut Aftermath) {
        let mut hits = SmallVec::<[(Ref, Ref, u32, bool); 8]>::new();
        for proposal in batch {
            if let ProposedEvent::Damage { source, to: Thing::Object(to), amount, combat } = proposal.event {
                hits.push((to, source, amount, combat));
            }
        }
        hits.sort_unstable_by_key(|(to, ..)| to.id);
        for hits in hits.chunk_by(|a, b| a.0 == b.0) {
            let (what, _, _, combat) = hits[0];
            let (chars, total) = (self.chars(what.id), hits.iter().map(|hit| hit.2).fold(0, u32::saturating_add));
            let mut lethal = u32::MAX;
            if chars.is(Type::Creature) {
                lethal = self.damage_to_kill(what.id);
                if hits.iter().any(|hit| self.facts(hit.1).chars.has(Keyword::Deathtouch)) {
                    lethal = lethal.min(1);
                }
            }
            for (kind, counter) in [(Type::Planeswalker, Counter::LOYALTY), (Type::Battle, Counter::DEFENSE)] {
                if chars.is(kind) {
                    lethal = lethal.min(self.counters.count(what.id.into(), counter));
                }
            }
            if total > lethal {
                let on = On::ExcessDamage { combat: Some(combat) };
                after.events.push(Happening::new(on, self[what.id].controller, what).of(total - lethal));
            }
        }
    }
}
