//! A prevention shield against several sources at once (615.7).

use super::replacement::{Applicable, Candidate};
use super::{Aftermath, Batch, Proposal, ProposedEvent};
use crate::interface::{Cause, EventKind, Share};
use crate::language::{Continuous, Replace, Replacement};
use crate::rules::asking::At;
use crate::rules::{Flow, Io, Why};
use crate::state::{Game, InForce, Thing};

/// Damage that a shield could prevent.
#[derive(Clone, Copy)]
struct Threat {
    source: Thing,
    to: Thing,
    amount: u32,
}

fn is_shield(replacement: &Replacement) -> bool {
    replacement.with.capacity().is_some()
}

impl Proposal {
    /// Sets the amount of damage, and returns what it was.
    fn replace_damage(&mut self, new: impl FnOnce(u32) -> u32) -> u32 {
        let ProposedEvent::Damage { amount, .. } = &mut self.event else { return 0 };
        std::mem::replace(amount, new(*amount))
    }
}

impl Game {
    /// Takes the damage of a batch through its replacements side by side, if there is a shield. Damage that comes to a
    /// shield waits for the rest, so that the shield's player knows all that it could prevent.
    pub(super) fn share_shields(&mut self, io: Io, batch: &mut Batch, after: &mut Aftermath) -> Flow {
        let shields = |it: &InForce| matches!(it.effect, Continuous::Replace(replacement) if is_shield(replacement));
        if !self.index.in_force.iter().any(shields) {
            return Ok(());
        }
        let mut moving: Vec<_> =
            (0..batch.len()).filter(|&it| matches!(batch[it].event, ProposedEvent::Damage { .. })).collect();
        let mut waiting = Vec::<(usize, Candidate)>::new();
        loop {
            for place in moving.drain(..) {
                waiting.extend(self.come_to_shield(io, &mut batch[place], after)?.map(|shield| (place, shield)));
            }
            let Some((first, Candidate { id, effect: Applicable::Written(effect, origin, _) })) = waiting.first()
            else {
                return Ok(());
            };
            let (id, strength) = (*id, self.shield_left(origin).copied().unwrap_or(0));
            let with = &effect.with;
            let at = At(self.affected_player(&batch[*first].event), id.0.map(|source| source.id.into()));
            let met: Vec<_> = waiting.extract_if(.., |(_, shield)| shield.id == id).collect();
            let threats: Vec<_> = met.iter().filter_map(|(place, _)| self.threat(&batch[*place].event, with)).collect();
            for ((place, shield), share) in met.into_iter().zip(self.share_out(io, at, strength, &threats)?) {
                // The shield gets to see only its share.
                let whole = batch[place].replace_damage(|_| share);
                self.apply_candidate(io, &mut batch[place], after, shield)?;
                batch[place].replace_damage(|left| left + whole - share);
                moving.push(place);
            }
        }
    }

    /// Applies effects to some damage until the next one is a shield, which it returns.
    fn come_to_shield(&mut self, io: Io, damage: &mut Proposal, after: &mut Aftermath) -> Flow<Option<Candidate>> {
        while self.is_possible(&damage.event) {
            let Some(mut candidates) = self.candidates(damage, after.cause).filter(|all| !all.is_empty()) else {
                break;
            };
            let chosen = candidates.swap_remove(self.choose_replacement(io, damage, &candidates)?);
            if matches!(chosen.effect, Applicable::Written(replacement, ..) if is_shield(replacement)) {
                return Ok(Some(chosen));
            }
            if !self.apply_candidate(io, damage, after, chosen)? {
                damage.replace_damage(|_| 0);
            }
        }
        Ok(None)
    }

    fn threat(&self, proposed: &ProposedEvent, with: &Replace) -> Option<Threat> {
        let &ProposedEvent::Damage { source, to, amount, .. } = proposed else { return None };
        let is_met = matches!(with, Replace::RedirectNext(..)) || self.can_be_prevented(proposed);
        Some(Threat { source: source.into(), to, amount: if is_met { amount } else { 0 } })
    }

    /// How much of each threat is prevented: first by recipient, and then by source.
    fn share_out(&self, io: Io, at: At, strength: u32, threats: &[Threat]) -> Flow<Vec<u32>> {
        let mut shares = vec![0; threats.len()];
        for (to, strength) in
            self.divide_within(io, at, strength, threats.iter().map(|it| (it.to, it.amount)), Cause::PreventsTooMuch)?
        {
            let sources = threats.iter().filter(|it| it.to == to).map(|it| (it.source, it.amount));
            for (source, mut strength) in self.divide_within(io, at, strength, sources, Cause::PreventsTooMuch)? {
                for (share, threat) in
                    shares.iter_mut().zip(threats).filter(|(_, it)| (it.to, it.source) == (to, source))
                {
                    *share = threat.amount.min(strength);
                    strength -= *share;
                }
            }
        }
        Ok(shares)
    }

    /// Divides as much of an amount as can be used among some things, each with the most that it can take.
    pub(crate) fn divide_within(
        &self,
        io: Io,
        at: At,
        strength: u32,
        damage: impl Iterator<Item = (Thing, u32)>,
        too_much: Cause,
    ) -> Flow<Vec<(Thing, u32)>> {
        let (mut things, mut most) = (Vec::new(), Vec::<u32>::new());
        for (thing, amount) in damage.filter(|(_, amount)| *amount > 0) {
            if let Some(place) = things.iter().position(|&known| known == thing) {
                most[place] = most[place].saturating_add(amount);
            } else {
                things.push(thing);
                most.push(amount);
            }
        }
        let mut left = strength;
        let take = |&most: &u32| {
            let taken = most.min(left);
            left -= taken;
            taken
        };
        let mut amounts: Vec<_> = most.iter().map(take).collect();
        if things.len() > 1 && strength > 0 && amounts != most {
            let shares = things.iter().map(|thing| Share { to: thing.entity(), min: 0, lethal: None }).collect();
            let is_forced = strength == 1 && self.all_alike(&things) && most.iter().all(|&it| it == most[0]);
            amounts = self.divide(io, at, (shares, amounts, is_forced), |amounts| {
                let excess = (0..most.len()).find(|&place| amounts[place] > most[place]);
                excess.map_or(Ok(()), |place| Err(Why::from(too_much.clone()).with(things[place].entity())))
            })?;
        }
        Ok(things.into_iter().zip(amounts).collect())
    }

    /// 614.9: splits off as much of some damage as a redirection has left, which goes on as an event of its own.
    pub(super) fn split_off(&mut self, damage: &mut Proposal, origin: &InForce, recipient: Thing) -> Option<Proposal> {
        let left = self.shield_left(origin).copied()?;
        let ProposedEvent::Damage { to, amount, .. } = damage.event else { return None };
        let share = left.min(amount);
        self.wear_shield(origin, left - share);
        if share == 0 || to == recipient {
            return None;
        }
        let mut part = damage.clone();
        damage.replace_damage(|whole| whole - share);
        if let ProposedEvent::Damage { to, amount, .. } = &mut part.event {
            (*to, *amount) = (recipient, share);
        }
        self.report(origin.source, |game| EventKind::Replaced { subject: game.subject(to) });
        Some(part)
    }
}
