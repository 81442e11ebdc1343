//! The replacement and prevention effects that keywords, counters and the rules themselves create.

use super::replacement::{Applicable, Candidate};
use super::{Aftermath, How, Move, Proposal, ProposedEvent};
use crate::card::Key;
use crate::interface::{Ask, Description, EventKind, Transition};
use crate::language::On;
use crate::rules::asking::At;
use crate::rules::{Flow, Io, inherent};
use crate::state::{Context, Flags, Game, Happening, LastingEffect, Nature, Ref, ReplacementId, Thing};
use crate::vocabulary::{Counter, Keyword, Zone};

#[derive(Clone, Copy)]
pub(super) enum Builtin {
    /// 701.19a, with the timestamp of the shield if it is one.
    Regeneration(Option<u32>),
    /// 702.89a.
    UmbraArmor(Ref),
    /// 702.16e.
    Protection,
    /// 122.1c, 122.1d: a counter is removed instead.
    Counter(Counter),
    /// 122.1h, and flashback and its kin (702.34a).
    Exile,
    /// 702.27a.
    Buyback,
    /// 702.88a.
    Rebound,
    /// 903.9b.
    Commander,
    /// 702.150a, with the number of loyalty counters that it takes off.
    Compleated(u32),
}

impl Game {
    /// Whether [`Game::builtins`] could find anything.
    #[inline(always)]
    pub(super) fn may_have_builtins(&self, proposed: &ProposedEvent) -> bool {
        let has_counters = self.counters.may_replace();
        match *proposed {
            ProposedEvent::Destroy { .. } => true,
            ProposedEvent::Damage { to, .. } => has_counters || self.may_be_shielded(to),
            ProposedEvent::Untap(_) => has_counters,
            ProposedEvent::Draw(player) => self.seat(player).commanders > 0,
            ProposedEvent::Move(Move { what, .. }) => {
                has_counters || self[what.id].zone == Some(Zone::Stack) || self[what.id].is(Flags::COMMANDER)
            }
            _ => false,
        }
    }

    /// Whether a player will be asked which of them applies, or whether one does.
    #[inline]
    pub(super) fn builtins_need_a_choice(&self, proposed: &ProposedEvent) -> bool {
        self.may_have_builtins(proposed)
            && matches!(
                self.builtins(proposed)[..],
                [Candidate { effect: Applicable::Builtin(Builtin::Commander), .. }] | [_, _, ..]
            )
    }

    #[inline(never)]
    pub(super) fn builtins(&self, proposed: &ProposedEvent) -> Vec<Candidate> {
        let mut found = Vec::new();
        let mut add = |source: Option<Ref>, key, builtin| {
            found.push(Candidate { id: ReplacementId(source, key), effect: Applicable::Builtin(builtin) });
        };
        let bears = |what: Ref, kind| self.counters.count(what.id.into(), kind) > 0;
        match *proposed {
            ProposedEvent::Destroy { what, .. } => {
                for lasting in &self.lasting {
                    if matches!(lasting.effect, LastingEffect::Regeneration(of) if of == what)
                        && self.can_regenerate(proposed)
                    {
                        add(
                            lasting.context.this,
                            Key::Lasting(lasting.timestamp),
                            Builtin::Regeneration(Some(lasting.timestamp)),
                        );
                    }
                }
                for aura in self.attached_to(what.into()).filter(|&aura| self.chars(aura).has(Keyword::UmbraArmor)) {
                    add(Some(self.refer(aura)), Key::Builtin(1), Builtin::UmbraArmor(self.refer(aura)));
                }
                if bears(what, Counter::SHIELD) && matches!(proposed, ProposedEvent::Destroy { by_effect: true, .. }) {
                    add(Some(what), Key::Builtin(2), Builtin::Counter(Counter::SHIELD));
                }
            }
            ProposedEvent::Damage { source, to, .. } => {
                if self.scope_of(None, self.turn.active).protects(to, source) {
                    add(to.object(), Key::Builtin(3), Builtin::Protection);
                }
                if to.object().is_some_and(|what| bears(what, Counter::SHIELD)) {
                    add(to.object(), Key::Builtin(2), Builtin::Counter(Counter::SHIELD));
                }
            }
            ProposedEvent::Untap(what) if bears(what, Counter::STUN) => {
                add(Some(what), Key::Builtin(2), Builtin::Counter(Counter::STUN))
            }
            ProposedEvent::Draw(player)
                if let Some(card) = self.top(player, 1).find(|card| self[card.id].is(Flags::COMMANDER)) =>
            {
                add(Some(card), Key::Builtin(5), Builtin::Commander)
            }
            ProposedEvent::Move(Move { what, to, how, ref arrival, .. }) => {
                if let Some(arrival) = arrival
                    && to == Zone::Battlefield
                    && self.arriving_as(what.id, arrival).has(Keyword::Compleated)
                    && let Some(casting) = self.casting_of(what).filter(|casting| casting.paid_with_life > 0)
                {
                    add(Some(what), Key::Builtin(6), Builtin::Compleated(2 * u32::from(casting.paid_with_life)));
                }
                let object = &self[what.id];
                if (how, to, object.nature) == (How::Resolve, Zone::Graveyard, Nature::Card)
                    && let Some(casting) = self.casting_of(what)
                {
                    if casting.paid(Keyword::Buyback) {
                        add(Some(what), Key::Builtin(20), Builtin::Buyback);
                    }
                    let is_from_hand = casting.from == Some(Zone::Hand) && object.controller == object.owner;
                    if is_from_hand && self.chars(what.id).has(Keyword::Rebound) {
                        add(Some(what), Key::Builtin(21), Builtin::Rebound);
                    }
                }
                let is_exiled = match self[what.id].zone {
                    Some(Zone::Battlefield) => to == Zone::Graveyard && bears(what, Counter::FINALITY),
                    Some(Zone::Stack) if to != Zone::Exile => self.casting_of(what).is_some_and(|casting| {
                        [Keyword::Flashback, Keyword::JumpStart, Keyword::Harmonize]
                            .into_iter()
                            .any(|k| casting.paid(k))
                            || (casting.from == Some(Zone::Graveyard) && self.chars(what.id).has(Keyword::Aftermath))
                            || (casting.exile_after && to == Zone::Graveyard)
                    }),
                    _ => false,
                };
                if is_exiled {
                    add(Some(what), Key::Builtin(4), Builtin::Exile);
                }
                if to.is_hidden() && self[what.id].is(Flags::COMMANDER) && self[what.id].zone != Some(to) {
                    add(Some(what), Key::Builtin(5), Builtin::Commander);
                }
            }
            _ => {}
        }
        found
    }

    /// Says whether the event still happens.
    pub(super) fn apply_builtin(
        &mut self,
        io: Io,
        proposal: &mut Proposal,
        after: &mut Aftermath,
        builtin: Builtin,
    ) -> Flow<bool> {
        let source = proposal.applied.last().and_then(|id| id.0);
        match (builtin, &mut proposal.event) {
            (Builtin::Regeneration(shield), &mut ProposedEvent::Destroy { what, .. }) => {
                shield.into_iter().for_each(|shield| self.end_effect(shield));
                after
                    .events
                    .push(Happening::new(On::Regenerates, self[what.id].controller, what).of(shield.unwrap_or(0)));
                self.report_change(source, what.into(), Transition::Regenerates);
                self.heal(what);
                self.take_out_of_combat(what.id);
                proposal.event = ProposedEvent::Tap(what, None);
            }
            (Builtin::UmbraArmor(aura), &mut ProposedEvent::Destroy { what, .. }) => {
                self.report(source, |game| EventKind::Replaced { subject: game.subject(what.into()) });
                self.gloss(|game| game.wording(|_| Keyword::UmbraArmor.to_string()));
                self.heal(what);
                proposal.event = ProposedEvent::Destroy { what: aura, regenerable: true, by_effect: true };
            }
            (Builtin::Protection, proposed) => {
                self.prevent(proposed, u32::MAX, source);
                return Ok(true);
            }
            (Builtin::Counter(_), proposed @ ProposedEvent::Damage { .. }) => {
                self.prevent(proposed, u32::MAX, source);
                let context = Context::new(source, self.affected_player(proposed));
                after.merge_sequel((&inherent::SHED_SHIELD, context, Vec::new()));
                return Ok(true);
            }
            (Builtin::Counter(kind), &mut (ProposedEvent::Destroy { what, .. } | ProposedEvent::Untap(what))) => {
                proposal.event = ProposedEvent::RemoveCounters { on: Thing::from(what), kind, amount: 1 };
            }
            (Builtin::Exile, ProposedEvent::Move(change)) => {
                *change = Move::new(change.what, Zone::Exile, change.how, change.by);
                return Ok(true);
            }
            (Builtin::Buyback, ProposedEvent::Move(change)) => {
                change.to = Zone::Hand;
                return Ok(true);
            }
            (Builtin::Rebound, ProposedEvent::Move(change)) => {
                change.to = Zone::Exile;
                after.rare().sequels.push((&inherent::REBOUND, Context::new(source, change.by), Vec::new()));
                return Ok(true);
            }
            (Builtin::Compleated(fewer), ProposedEvent::Move(Move { arrival: Some(arrival), .. })) => {
                for (_, count) in arrival.counters.iter_mut().filter(|(kind, _)| *kind == Counter::LOYALTY) {
                    *count = count.saturating_sub(fewer);
                }
                arrival.counters.retain(|(_, count)| *count > 0);
                return Ok(true);
            }
            (Builtin::Commander, proposed) => {
                let Some(card) = source else { return Ok(true) };
                let at = At(self[card.id].owner, Some(card.id.into()));
                if !self.confirm(io, at, Ask::May(Description::ToCommandZone))? {
                    return Ok(true);
                }
                match proposed {
                    ProposedEvent::Move(change) if !self.pieces_of(card).is_empty() => {
                        change.recalls_commander = true;
                        return Ok(true);
                    }
                    ProposedEvent::Move(change) if self.is_bounce(change) => {
                        *change = Move::new(card, Zone::Command, How::Put, at.0);
                        return Ok(true);
                    }
                    _ => *proposed = ProposedEvent::Move(Move::new(card, Zone::Command, How::Put, at.0)),
                }
            }
            _ => {}
        }
        proposal.counts = false;
        Ok(true)
    }

    /// Whether it returns a permanent to a hand. That has still been returned if it ends up in another zone.
    pub(super) fn is_bounce(&self, change: &Move) -> bool {
        change.to == Zone::Hand && self.is_permanent(change.what)
    }

    /// 701.19c.
    pub(super) fn can_regenerate(&self, proposed: &ProposedEvent) -> bool {
        match *proposed {
            ProposedEvent::Destroy { what, regenerable: true, .. } => {
                !self.forbids(&Happening::new(On::Regenerates, self[what.id].controller, what))
            }
            _ => false,
        }
    }

    fn heal(&mut self, what: Ref) {
        self.set_damage(what.id, 0);
        self.remove_flags(what.id, Flags::DEATHTOUCHED);
    }
}
