//! Making settled events happen.

use super::{Aftermath, Batch, How, Move, Proposal, ProposedEvent, Shuffle};
use crate::interface::EventKind;
use crate::language::{On, Rule};
use crate::rules::{Flow, Io};
use crate::state::{Flags, Game, Happening, Lapses, Nature, Ref, Thing, Unit};
use crate::vocabulary::{Counter, Keyword, Type, Zone};

impl Game {
    /// Whether the event would change anything (609.3).
    #[inline(always)]
    pub(crate) fn is_possible(&self, proposed: &ProposedEvent) -> bool {
        let in_game = |player| !self.seat(player).lost;
        match *proposed {
            ProposedEvent::Move(Move { what, to, ref arrival, .. }) => {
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
            ProposedEvent::Destroy { what, .. } => {
                self.is_permanent(what) && !self.chars(what.id).has(Keyword::Indestructible)
            }
            ProposedEvent::Create(ref creation) => creation.count() > 0 && in_game(creation.owner),
            ProposedEvent::Damage { to, amount, .. } => amount > 0 && self.can_be_damaged(to),
            ProposedEvent::GainLife { player, amount, .. } | ProposedEvent::LoseLife { player, amount } => {
                amount > 0 && in_game(player)
            }
            ProposedEvent::PutCounters { on, amount, .. } | ProposedEvent::RemoveCounters { on, amount, .. } => {
                amount > 0 && self.exists(on)
            }
            ProposedEvent::Tap(what, _) => self.is_permanent(what) && !self[what.id].is(Flags::TAPPED),
            ProposedEvent::Untap(what) => self.is_permanent(what) && self[what.id].is(Flags::TAPPED),
            ProposedEvent::AddMana { player, mana, .. } => !mana.is_empty() && in_game(player),
            ProposedEvent::Draw(player)
            | ProposedEvent::Shuffle(Shuffle { owner: player, .. })
            | ProposedEvent::LoseGame { player, .. } => in_game(player),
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
        let (mut has_moves, mut has_damage) = (false, false);
        for place in 0..batch.len() {
            if matches!(batch[place].event, ProposedEvent::Damage { to: Thing::Object(_), .. })
                && !std::mem::replace(&mut has_damage, true)
            {
                self.note_excess_damage(&batch[place..], after);
            }
            let (earlier, [proposal, ..]) = batch.split_at_mut(place) else { break };
            match proposal.event {
                ProposedEvent::Move(_) => has_moves = true,
                ProposedEvent::Draw(player) => {
                    let is_left = |card: &Ref| earlier.iter().rev().all(|other| other.mover() != Some(*card));
                    let card = self.top(player, usize::MAX).find(is_left);
                    if let Some(card) = card {
                        (proposal.event, has_moves) =
                            (ProposedEvent::Move(Move::new(card, Zone::Hand, How::Draw, player)), true);
                    } else {
                        (self.seat_mut(player).drew_from_nothing, self.progress.unchecked) = (true, true);
                    }
                }
                _ if !self.is_possible(&proposal.event) => {}
                ProposedEvent::Damage { to, .. } => {
                    self.turn.is_unscathed &= to.player().is_some();
                    self.deal_damage(proposal, after, results.get_or_insert_with(Batch::new));
                }
                ProposedEvent::PutCounters { on, kind, ref mut amount, .. } if !self.index.in_force.is_empty() => {
                    *amount = self.room_for_counters(on, kind).min(*amount);
                    if *amount > 0 {
                        self.commit_plain(proposal, after);
                    }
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
        while let Some(&shuffle) = after.rarities.as_ref().and_then(|it| it.shuffles.first()) {
            self.commit_shuffle(io, shuffle, after)?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn commit_plain(&mut self, proposal: &Proposal, after: &mut Aftermath) {
        let cause = after.cause;
        match proposal.event {
            ProposedEvent::GainLife { player, amount, source } => {
                let total = self.seat(player).life.saturating_add_unsigned(amount);
                self.set_life(player, total);
                self.report(source.or(cause), |_| EventKind::GainedLife { player, amount, total });
                after.credit(proposal, player.into(), amount);
            }
            ProposedEvent::LoseLife { player, amount } => {
                let total = self.seat(player).life.saturating_sub_unsigned(amount);
                self.set_life(player, total);
                self.progress.unchecked = true;
                self.report(cause, |_| EventKind::LostLife { player, amount, total });
                after.credit(proposal, player.into(), amount);
            }
            ProposedEvent::PutCounters { on, kind, amount, .. } => {
                self.give_counters(on, kind, amount, cause);
                after.credit(proposal, on, amount);
            }
            ProposedEvent::RemoveCounters { on, kind, amount } => {
                let amount = amount.min(self.counters.count(on.entity(), kind));
                if amount > 0 {
                    self.take_counters(on, kind, amount, after);
                    after.credit(proposal, on, amount);
                }
                return;
            }
            ProposedEvent::Tap(what, _) => {
                self.add_flags(what.id, Flags::TAPPED);
                self.recheck_attachments_of(what);
                self.report(cause, |game| EventKind::Tapped { object: game.named(what) });
                after.credit(proposal, what.into(), 1);
            }
            ProposedEvent::Untap(what) => {
                self.remove_flags(what.id, Flags::TAPPED);
                self.recheck_attachments_of(what);
                self.note_lapse(what, |_| Lapses::TAPPED);
                self.report(cause, |game| EventKind::Untapped { object: game.named(what) });
                after.credit(proposal, what.into(), 1);
            }
            ProposedEvent::AddMana { player, mana, production, tapped } => {
                let (restriction, lasts) =
                    (production.and_then(|it| it.restriction.as_ref()), production.and_then(|it| it.lasts));
                let snow = cause.is_some_and(|source| self.facts(source).chars.is(Type::Snow));
                self.touched_for(player);
                let pool = &mut self.seat_mut(player).pool;
                for (kind, amount) in mana.iter() {
                    pool.push((Unit { kind, source: cause, snow, lasts, restriction }, amount));
                }
                self.touched();
                if let Some(wanted) = &mut self.progress.wanted {
                    wanted.note_added(cause, mana);
                }
                self.report(cause, |_| EventKind::AddedMana { player, mana });
                if let (Some(source), None, true) = (cause, tapped, self.is_watched(On::AddsMana)) {
                    after.events.push(Happening {
                        mana: mana.types(),
                        ..Happening::new(On::AddsMana, player, source).of(mana.total())
                    });
                }
                after.credit(proposal, player.into(), mana.total());
            }
            ProposedEvent::Shuffle(shuffle) => after.rare().shuffles.push(shuffle),
            ProposedEvent::LoseGame { player, why } => {
                if after.rare().losers.iter().any(|(loser, _)| *loser == player) {
                    return;
                }
                after.rare().losers.push((player, why));
            }
            ProposedEvent::Move(_)
            | ProposedEvent::Destroy { .. }
            | ProposedEvent::Draw(_)
            | ProposedEvent::Create(_)
            | ProposedEvent::Damage { .. } => return,
        }
        if let Some(event) = self.foresee(&proposal.event, cause) {
            after.events.push(event);
        }
    }

    /// How many more counters of a kind something can have.
    fn room_for_counters(&self, on: Thing, kind: Counter) -> u32 {
        let caps = self.rules().filter_map(|(rule, scope)| match rule {
            Rule::MostCounters(what, of, most) if *of == kind && scope.matches(what, on) => Some(u32::from(*most)),
            _ => None,
        });
        caps.min().map_or(u32::MAX, |most| most.saturating_sub(self.counters.count(on.entity(), kind)))
    }

    pub(super) fn give_counters(&mut self, on: Thing, counter: Counter, amount: u32, cause: Option<Ref>) {
        let (now, change) = (self.tick(), amount.try_into().unwrap_or(i32::MAX));
        self.add_counters(on.entity(), counter, amount, now);
        self.report_about(on.object(), cause, |game| EventKind::Counters { on: game.subject(on), counter, change });
    }

    pub(super) fn take_counters(&mut self, on: Thing, counter: Counter, amount: u32, after: &mut Aftermath) {
        let amount = self.remove_counters(on.entity(), counter, amount);
        let change = 0i32.saturating_sub_unsigned(amount);
        self.report_about(on.object(), after.cause, |game| EventKind::Counters {
            on: game.subject(on),
            counter,
            change,
        });
        let player = self.controller_of(on).unwrap_or(self.turn.active);
        after.events.push(Happening::new(On::CountersRemoved(Some(counter)), player, on).of(amount));
    }
}
