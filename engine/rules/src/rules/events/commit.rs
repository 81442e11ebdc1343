//! Making settled events happen.

use super::{Aftermath, Batch, Deed, How, Move, Proposal, Shuffle};
use crate::interface::EventKind;
use crate::language::On;
use crate::rules::{Flow, Io};
use crate::state::{Flags, Game, Happening, Nature, Ref, Thing, Unit};
use crate::vocabulary::{Counter, Keyword, Type, Zone};

impl Game {
    /// Whether the event would change anything (609.3).
    #[inline(always)]
    pub(crate) fn is_possible(&self, deed: &Deed) -> bool {
        let in_game = |player| !self.seat(player).lost;
        match *deed {
            Deed::Move(Move { what, to, ref arrival, .. }) => {
                let object = &self[what.id];
                // 111.8: a token that has left the battlefield stays where it is.
                let is_spent = object.nature == Nature::Token && object.zone.is_some_and(|z| z != Zone::Battlefield);
                let can_arrive = match arrival.as_ref().filter(|_| to == Zone::Battlefield) {
                    Some(arrival) => in_game(arrival.controller) && self.can_enter(what.id, arrival),
                    None => true,
                };
                self.is_live(what)
                    && !object.is(Flags::PHASED_OUT)
                    && !is_spent
                    && can_arrive
                    && (object.zone != Some(to) || matches!(to, Zone::Library | Zone::Exile))
            }
            Deed::Destroy { what, .. } => self.is_permanent(what) && !self.chars(what.id).has(Keyword::Indestructible),
            Deed::Create { count, ref mold } => count > 0 && in_game(mold.owner),
            Deed::Damage { to, amount, .. } => amount > 0 && self.can_be_damaged(to),
            Deed::GainLife { player, amount, .. } | Deed::LoseLife { player, amount } => amount > 0 && in_game(player),
            Deed::PutCounters { on, amount, .. } | Deed::RemoveCounters { on, amount, .. } => {
                amount > 0 && self.exists(on)
            }
            Deed::Tap(what) => self.is_permanent(what) && !self[what.id].is(Flags::TAPPED),
            Deed::Untap(what) => self.is_permanent(what) && self[what.id].is(Flags::TAPPED),
            Deed::AddMana { player, mana, .. } => !mana.is_empty() && in_game(player),
            Deed::Draw(player) | Deed::Shuffle(Shuffle { owner: player, .. }) | Deed::LoseGame { player, .. } => {
                in_game(player)
            }
        }
    }

    /// Commits a batch, and adds what follows from it as part of the same event to `results`.
    #[inline(always)]
    pub(super) fn commit(
        &mut self,
        io: Io,
        batch: &mut [Proposal],
        results: &mut Option<Batch>,
        after: &mut Aftermath,
    ) -> Flow {
        let mut has_moves = false;
        for place in 0..batch.len() {
            let (earlier, [proposal, ..]) = batch.split_at_mut(place) else { break };
            match proposal.deed {
                Deed::Move(_) => has_moves = true,
                Deed::Draw(player) => {
                    let is_left = |card: &Ref| earlier.iter().rev().all(|other| other.mover() != Some(*card));
                    let card = self.top(player, usize::MAX).find(is_left);
                    if let Some(card) = card {
                        (proposal.deed, has_moves) = (Deed::Move(Move::new(card, Zone::Hand, How::Draw, player)), true);
                    } else {
                        (self.seat_mut(player).drew_from_nothing, self.progress.unchecked) = (true, true);
                    }
                }
                _ if !self.is_possible(&proposal.deed) => {}
                Deed::Damage { to, .. } => {
                    self.turn.is_unscathed &= to.player().is_some();
                    self.deal_damage(proposal, after, results.get_or_insert_with(Batch::new));
                }
                _ => self.commit_plain(proposal, after),
            }
        }
        if let Some(results) = results {
            self.keep_life_floors(results);
        }
        if has_moves {
            self.commit_moves(io, batch, after)?;
        }
        while let Some(&shuffle) = after.shuffles.first() {
            self.commit_shuffle(io, shuffle, after)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn commit_plain(&mut self, proposal: &Proposal, after: &mut Aftermath) {
        let cause = after.cause;
        match proposal.deed {
            Deed::GainLife { player, amount, source } => {
                let total = self.seat(player).life.saturating_add_unsigned(amount);
                self.seat_mut(player).life = total;
                self.report(source.or(cause), |_| EventKind::GainedLife { player, amount, total });
                after.credit(proposal, player.into(), amount);
            }
            Deed::LoseLife { player, amount } => {
                let total = self.seat(player).life.saturating_sub_unsigned(amount);
                (self.seat_mut(player).life, self.progress.unchecked) = (total, true);
                self.report(cause, |_| EventKind::LostLife { player, amount, total });
                after.credit(proposal, player.into(), amount);
            }
            Deed::PutCounters { on, kind, amount, .. } => {
                self.give_counters(on, kind, amount, cause);
                after.credit(proposal, on, amount);
            }
            Deed::RemoveCounters { on, kind, amount } => {
                let amount = amount.min(self.counters.count(on.entity(), kind));
                if amount > 0 {
                    self.take_counters(on, kind, amount, after);
                    after.credit(proposal, on, amount);
                }
                return;
            }
            Deed::Tap(what) => {
                self[what.id].flags |= Flags::TAPPED;
                self.report(cause, |game| EventKind::Tapped { object: game.named(what) });
                after.credit(proposal, what.into(), 1);
            }
            Deed::Untap(what) => {
                self[what.id].flags -= Flags::TAPPED;
                self.report(cause, |game| EventKind::Untapped { object: game.named(what) });
                after.credit(proposal, what.into(), 1);
            }
            Deed::AddMana { player, mana, production, .. } => {
                let (restriction, lasts) =
                    (production.and_then(|it| it.restriction.as_ref()), production.and_then(|it| it.lasts));
                let snow = cause.is_some_and(|source| self.facts(source).chars.is(Type::Snow));
                let pool = &mut self.seat_mut(player).pool;
                for (kind, amount) in mana.iter() {
                    pool.push((Unit { kind, source: cause, snow, lasts, restriction }, amount));
                }
                if let Some(wanted) = &mut self.progress.wanted {
                    *wanted = wanted.minus(mana);
                }
                self.report(cause, |_| EventKind::AddedMana { player, mana });
                after.credit(proposal, player.into(), mana.total());
            }
            Deed::Shuffle(shuffle) => after.shuffles.push(shuffle),
            Deed::LoseGame { player, why } => {
                if after.losers.iter().any(|(loser, _)| *loser == player) {
                    return;
                }
                after.losers.push((player, why));
            }
            Deed::Move(_) | Deed::Destroy { .. } | Deed::Draw(_) | Deed::Create { .. } | Deed::Damage { .. } => return,
        }
        if let Some(event) = self.foresee(&proposal.deed, cause) {
            after.events.push(event);
        }
    }

    pub(super) fn give_counters(&mut self, on: Thing, counter: Counter, amount: u32, cause: Option<Ref>) {
        let (now, change) = (self.tick(), amount.try_into().unwrap_or(i32::MAX));
        self.counters.add(on.entity(), counter, amount, now);
        self.changed();
        self.report(cause, |game| EventKind::Counters { on: game.subject(on), counter, change });
    }

    pub(super) fn take_counters(&mut self, on: Thing, counter: Counter, amount: u32, after: &mut Aftermath) {
        let amount = self.counters.remove(on.entity(), counter, amount);
        self.changed();
        let change = 0i32.saturating_sub_unsigned(amount);
        self.report(after.cause, |game| EventKind::Counters { on: game.subject(on), counter, change });
        let player = self.controller_of(on).unwrap_or(self.turn.active);
        after.events.push(Happening::new(On::CountersRemoved(Some(counter)), player, on).of(amount));
    }
}
