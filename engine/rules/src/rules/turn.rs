//! The structure of the turn (500 to 514).

use super::asking::At;
use super::events::{How, Move, ProposedEvent};
use super::inherent::RADIATION;
use super::{Flow, Io};
use crate::card::Sorts;
use crate::interface::{Ask, Description, EventKind, ObjectId, PlayerId, Purpose, StackKind, Transition};
use crate::language::{Continuous, Filter, On, Rule};
use crate::state::{
    Addition, Context, Expiry, Flags, Game, Happening, InForce, Lasting, LastingEffect, Note, Origin, Reads, Ref,
    Seats, Thing, Things, Unit, Use,
};
use crate::vocabulary::{Counter, Step, Subtype, Zone};

/// 402.2.
const USUAL_HAND_SIZE: usize = 7;

type Untapping = smallvec::SmallVec<[Ref; 16]>;

/// The steps after the untap step, last first.
const WHOLE_TURN: [Step; 12] = {
    use Step::*;
    [
        Cleanup,
        End,
        Main2,
        EndCombat,
        CombatDamage,
        FirstStrikeDamage,
        DeclareBlockers,
        DeclareAttackers,
        BeginCombat,
        Main1,
        Draw,
        Upkeep,
    ]
};

impl Game {
    /// The steps of a turn after this one, last first. The first-strike damage step is decided when it comes.
    pub(crate) fn steps_after(step: Step) -> impl Iterator<Item = Step> {
        WHOLE_TURN.into_iter().take_while(move |later| *later > step)
    }

    /// Ends the step, and goes on until a step in which a player gets priority.
    pub(super) fn advance(&mut self, io: Io) -> Flow {
        self.turn.priority = None;
        loop {
            self.end_step();
            let step = match self.turn.remaining.pop() {
                Some(step) => step,
                None => self.begin_turn(io)?,
            };
            if self.begin_step(io, step)? {
                return Ok(());
            }
        }
    }

    /// 500.5: effects that last for the step end, and mana pools empty.
    #[inline(always)]
    fn end_step(&mut self) {
        for seat in 0..self.players.len() {
            if !self.players[seat].pool.is_empty() {
                self.drain_pool(seat);
            }
        }
        if self.turn.step == Step::EndCombat {
            self.end_combat();
        }
    }

    #[inline(never)]
    fn drain_pool(&mut self, seat: usize) {
        let mut pool = std::mem::take(&mut self.players[seat].pool);
        let player = PlayerId(seat as u8);
        let (step, is_last) = (self.turn.step, self.turn.remaining.is_empty());
        pool.retain_mut(|(unit, _)| {
            (unit.lasts.is_some_and(|last| step < last) && !is_last)
                || self.ruled(player, |rule| match rule {
                    Rule::KeepMana(who, kind) if kind.is_none_or(|kind| kind == unit.kind) => Some(who),
                    _ => None,
                })
                || self.saves(player, unit)
        });
        self.set_pool(player, pool);
    }

    /// Whether mana that the player would lose becomes another type instead, which it then does.
    pub(crate) fn saves(&self, player: PlayerId, unit: &mut Unit) -> bool {
        let kind = self.rules().find_map(|(rule, scope)| match rule {
            Rule::KeepManaAs(who, kind) if scope.player_matches(who, player) => Some(*kind),
            _ => None,
        });
        kind.inspect(|kind| unit.kind = *kind).is_some()
    }

    /// 511.3.
    pub(crate) fn end_combat(&mut self) {
        if !self.combat.attacks.is_empty() {
            self.clear_combat();
            // 704.5w: a battle gets no new protector while it is attacked.
            self.progress.unchecked |= self.index.sorts.contains(Sorts::BATTLE);
        }
        self.turn.additions.combat = None;
        self.expire(|_, expiry| matches!(expiry, Expiry::EndOfCombat));
    }

    #[inline]
    pub(crate) fn expire(&mut self, ends: impl Fn(&Self, Expiry) -> bool) {
        let is_due = |expiry: Expiry| ends(self, expiry);
        if self.lasting.iter().any(|it| is_due(it.expiry)) || self.delayed.iter().any(|it| is_due(it.expiry)) {
            self.remove_delayed_if(|game, delayed| ends(game, delayed.expiry));
            self.end_lasting(|game, lasting| ends(game, lasting.expiry));
            self.refresh();
        }
    }

    /// Whose turn is due, and which extra turn it is. It adds the players who have left, and whose turns would have come first.
    fn take_next_turn(&mut self, passed_over: &mut Seats) -> (PlayerId, Option<Addition>) {
        let players = &self.players;
        while self.turn.extra.pop_if(|(player, _)| players[player.index()].lost).is_some() {}
        if let Some((player, addition)) = self.turn.extra.pop() {
            return (player, Some(addition));
        }
        let (last, seats) = (self.turn.in_order, self.players.len() as u8);
        self.turn.in_order =
            if self.turn.number == 0 { last } else { self.after(self.team(last).last().unwrap_or(last)) };
        for seat in (1..seats).map(|offset| PlayerId((last.0 + offset) % seats)) {
            if !self.seat(seat).lost {
                break;
            }
            (self.seat_mut(seat).is_passed_over, *passed_over) = (true, *passed_over | seat.into());
        }
        (self.turn.in_order, None)
    }

    /// 614.10: whether the turn is skipped, which uses up what skips it.
    fn skips_turn(&mut self, io: Io, player: PlayerId, on: On) -> Flow<bool> {
        if let Some(place) = self.turn.skipping.iter().position(|&skipper| skipper == player) {
            self.turn.skipping.remove(place);
            return Ok(true);
        }
        Ok(self.may_be_skipped(on) && !self.survives_replacement(io, &Happening::by(on, player))?)
    }

    #[inline(always)]
    fn may_be_skipped(&self, on: On) -> bool {
        self.index.replaces & on.kinds() != 0 || !self.takes_shortcuts()
    }

    #[inline(never)]
    fn begin_turn(&mut self, io: Io) -> Flow<Step> {
        let mut passed_over = Seats::NOBODY;
        let (player, addition, on) = loop {
            let (player, addition) = self.take_next_turn(&mut passed_over);
            let on = if addition.is_some() { On::BeginsExtraTurn } else { On::BeginsTurn };
            if !self.skips_turn(io, player, on)? {
                break (player, addition, on);
            }
            self.work(1)?;
            self.report_change(None, player.into(), Transition::SkipsTurn);
        };
        self.turn.additions.turn = addition;
        self.turn.additions.combats.clear();
        let number = self.turn.number + 1;
        (self.turn.number, self.turn.previous, self.turn.active) = (number, self.turn.active, player);
        self.turn.remaining = smallvec::SmallVec::from_slice(&WHOLE_TURN);
        // 103.8a, 103.8b.
        if number == 1 && (self.players.len() == 2 || self.has_teams()) {
            self.turn.remaining.retain(|step| *step != Step::Draw);
        }
        self.team(player).for_each(|player| self.seat_mut(player).turns += 1);
        self.forget_the_last_turn();
        self.report(None, |_| EventKind::Turn { number, player });
        // 800.4m: what was to last until a departed player's turn ends when that turn would have begun.
        self.expire(|game, expiry| match expiry {
            Expiry::TurnOf(whose) => game.is_active(whose) || passed_over.has(whose),
            Expiry::EndOfTurnOf(whose)
            | Expiry::Dormant(whose)
            | Expiry::EndStepOf(whose)
            | Expiry::UpkeepOf(whose) => passed_over.has(whose),
            _ => false,
        });
        self.start_expiring(player);
        // 302.6.
        self.each_permanent_of_the_active(|flags| flags.remove(Flags::NEWLY_CONTROLLED));
        self.announce_step(io, on)?;
        for player in self.team(player) {
            if self.decider(player) != player {
                self.report_change(None, player.into(), Transition::IsControlled);
            }
        }
        Ok(Step::Untap)
    }

    /// Drops the turn's history, and whatever is about objects that nothing can refer to any more.
    fn forget_the_last_turn(&mut self) {
        for player in &mut self.players {
            (player.lands_played, player.spells_last_turn, player.life_lost_last_turn) = (0, 0, 0);
        }
        if let Some(player) =
            self.history.iter().find(|event| matches!(event.on, On::Begins(_))).and_then(|it| it.player)
        {
            self.seat_mut(player).attacked_last_turn = 0;
        }
        for event in self.history.iter().filter(|event| matches!(event.on, On::Casts | On::LosesLife | On::Attacks)) {
            match (event.on, event.player.map(|player| &mut self.players[player.index()]), event.other) {
                (On::Casts, Some(player), _) => player.spells_last_turn += 1,
                (On::LosesLife, Some(player), _) => {
                    player.life_lost_last_turn = player.life_lost_last_turn.saturating_add(event.amount)
                }
                (On::Attacks, Some(player), Some(Thing::Player(defender))) => {
                    player.attacked_last_turn |= 1 << defender.0
                }
                _ => {}
            }
        }
        self.clear_history();
        let is_spent = |game: &Self, lasting: &Lasting| match lasting.effect {
            LastingEffect::Other { effect, .. } => game.has_lost_its_subject(effect, &lasting.context),
            _ => !lasting.effect.objects().iter().any(|&object| game.is_live(object)),
        };
        if self.lasting.iter().any(|lasting| is_spent(self, lasting)) {
            self.end_lasting(is_spent);
        }
        self.keep_notes(|game, (object, note)| match note {
            Note::ExiledWith(link) => game.is_live(*object) && game.still_matters(link.source),
            Note::Used { how, .. } => {
                game.is_live(*object) && !matches!(how, Use::Loyalty | Use::Resolved | Use::Action(_))
            }
            _ => game.is_live(*object) || game.still_matters(*object),
        });
        let mut past = std::mem::take(&mut self.past);
        if self.lasting.is_empty() && self.delayed.is_empty() {
            past.clear();
        }
        past.retain(|past| self.still_matters(Ref { id: past.id, stamp: past.object.stamp }));
        self.past = past;
    }

    /// Whether an object is still there, or a lasting effect or delayed trigger knows of it.
    #[inline(never)]
    fn still_matters(&self, object: Ref) -> bool {
        let mut contexts = self.lasting.iter().map(|it| &it.context).chain(self.delayed.iter().map(|it| &it.context));
        self.is_live(object) || contexts.any(|context| context.mentions(object.into()))
    }

    fn has_lost_its_subject(&self, effect: &Continuous, context: &Context) -> bool {
        let subject: &Filter = match effect {
            Continuous::Replace(replacement) => &replacement.on.subject,
            Continuous::Rule(Rule::Forbid(pattern) | Rule::Require(pattern)) => &pattern.subject,
            Continuous::Rule(Rule::MayPlay(permission)) => &permission.what,
            _ => return false,
        };
        let is_gone = |select| {
            let mut things = self.scope(context).traced(select).into_iter();
            things.all(|thing| thing.object().is_some_and(|object| !self.is_live(object)))
        };
        use crate::language::Select::{Target, This, Var};
        subject.anchor().is_some_and(|select| matches!(select, This | Target(_) | Var(_)) && is_gone(select))
    }

    /// Begins a step and performs its turn-based actions. It says whether players get priority in it.
    #[inline(always)]
    fn begin_step(&mut self, io: Io, step: Step) -> Flow<bool> {
        let (player, is_fighting) = (self.turn.active, !self.combat.attacks.is_empty());
        let is_skipped = match step {
            // 508.8, 510.4.
            Step::DeclareBlockers | Step::CombatDamage => !is_fighting,
            Step::FirstStrikeDamage => !is_fighting || !self.mark_first_strikers(),
            _ => false,
        };
        let on = On::Begins(if step == Step::FirstStrikeDamage { Step::CombatDamage } else { step });
        if is_skipped || (self.may_be_skipped(on) && !self.survives_replacement(io, &Happening::by(on, player))?) {
            return Ok(false);
        }
        self.turn.step = step;
        let progress = &mut self.progress;
        (progress.steps, progress.work, progress.chain) = (progress.steps + 1, 0, 0);
        self.report(None, |_| EventKind::Step { step });
        self.gloss(|game| game.word_step(step));
        if !self.progress.after_skipping.is_empty() {
            self.follow_up_on_skips(io)?;
        }
        match step {
            Step::Upkeep => {
                self.expire(|game, expiry| matches!(expiry, Expiry::UpkeepOf(whose) if game.is_active(whose)));
                self.each_permanent_of_the_active(|flags| {
                    flags.set(Flags::NEW_SINCE_UPKEEP, flags.contains(Flags::AWAITS_UPKEEP));
                    flags.remove(Flags::AWAITS_UPKEEP);
                })
            }
            Step::BeginCombat => {
                let (additions, place) = (&mut self.turn.additions, self.turn.remaining.len());
                additions.combat =
                    additions.combats.iter().rfind(|(at, _)| *at == place).map(|(_, addition)| *addition);
            }
            Step::End => {
                self.expire(|game, expiry| matches!(expiry, Expiry::EndStepOf(whose) if game.is_active(whose)))
            }
            _ => {}
        }
        self.announce_step(io, on)?;
        match step {
            Step::Untap => return self.untap_step(io).map(|()| false),
            Step::Draw => {
                self.team(player).try_for_each(|player| self.enact_one(io, ProposedEvent::Draw(player), None))?
            }
            Step::Main1 => {
                if self.index.sorts.contains(Sorts::SAGA) {
                    self.add_lore(io)?;
                }
                for player in self.team(player) {
                    if self.counters.count(player.into(), Counter::RAD) > 0 {
                        let radiation = &*RADIATION;
                        self.trigger(
                            &radiation.body,
                            Some(radiation),
                            (StackKind::Delayed, None),
                            Context::new(None, player),
                        );
                    }
                }
            }
            Step::DeclareAttackers => self.declare_attackers(io)?,
            Step::DeclareBlockers => self.declare_blockers(io)?,
            Step::FirstStrikeDamage | Step::CombatDamage => self.deal_combat_damage(io)?,
            Step::Cleanup => return self.cleanup_step(io),
            _ => {}
        }
        Ok(true)
    }

    /// 614.10b.
    #[cold]
    fn follow_up_on_skips(&mut self, io: Io) -> Flow {
        let due = std::mem::take(&mut self.progress.after_skipping);
        due.into_iter().try_for_each(|(effect, mut cx)| self.run(io, effect, &mut cx).map(drop))
    }

    /// Publishes the beginning of a step, which to most games changes nothing.
    #[inline(always)]
    fn announce_step(&mut self, io: Io, on: On) -> Flow {
        let (index, player) = (&self.index, self.turn.active);
        let is_read = index.reads.intersects(Reads::STATE | Reads::of_events(on.kinds()));
        if index.stale || is_read || index.state_triggers || index.watched.all & on.kinds() != 0 {
            return self.happen(io, Happening::by(on, player));
        }
        self.history.push(Happening::by(on, player));
        Ok(())
    }

    /// 502.
    #[inline(never)]
    fn untap_step(&mut self, io: Io) -> Flow {
        if self.index.sorts.contains(Sorts::PHASING) || !self.phased_out.is_empty() {
            self.phase_for_untap_step(io)?;
        }
        if self.daytime.is_some() {
            self.let_time_pass(io)?;
        }
        let is_about_untapping =
            |it: &InForce| matches!(it.effect, Continuous::Rule(Rule::MayStayTapped(_) | Rule::UntapsEachUntapStep(_)));
        let is_ruled = self.index.forbids & On::UntapsInUntapStep.kinds() != 0
            || self.index.in_force.iter().any(is_about_untapping);
        let mut untapping = Untapping::new();
        for &id in self.battlefield.iter().filter(|&&id| self[id].is(Flags::TAPPED)) {
            let (what, object) = (self.refer(id), &self[id]);
            let is_theirs = self.is_active(object.controller);
            let untaps = match is_theirs {
                _ if !is_ruled => is_theirs,
                true => self.untaps_for_its_controller(io, what)?,
                false => {
                    self.ruled(what, |rule| if let Rule::UntapsEachUntapStep(of) = rule { Some(of) } else { None })
                }
            };
            if untaps {
                untapping.push(what);
            }
        }
        self.team(self.turn.active).try_for_each(|player| self.limit_untapping(io, player, &mut untapping))?;
        self.turn_all(io, &untapping, ProposedEvent::Untap)?;
        self.expire(|game, expiry| match expiry {
            Expiry::UntapStepOf(of) => game.controller_of(of).is_some_and(|it| game.is_active(it)),
            _ => false,
        });
        Ok(())
    }

    /// 502.3: where only so many permanents of a kind may untap, the active player picks them.
    fn limit_untapping(&self, io: Io, player: PlayerId, untapping: &mut Untapping) -> Flow {
        for (rule, scope) in self.rules() {
            let Rule::MostUntaps(who, what, most) = rule else { continue };
            let is_limited = |&it: &Thing| self.controller_of(it) == Some(player) && scope.matches(what, it);
            let limited: Things = untapping.iter().map(|&what| what.into()).filter(is_limited).collect();
            if scope.player_matches(who, player) && limited.len() > usize::from(*most) {
                let at = At(player, scope.this.map(|this| this.id.into()));
                let chosen = self.choose(io, at, Purpose::Effect, &limited, ((*most).into(), (*most).into()))?;
                untapping.retain(|what| !limited.contains(&(*what).into()) || chosen.contains(&(*what).into()));
            }
        }
        Ok(())
    }

    fn untaps_for_its_controller(&self, io: Io, what: Ref) -> Flow<bool> {
        let player = self[what.id].controller;
        if self.forbids(&Happening::new(On::UntapsInUntapStep, player, what)) {
            return Ok(false);
        }
        let may_stay = self.ruled(what, |rule| if let Rule::MayStayTapped(of) = rule { Some(of) } else { None });
        Ok(!may_stay || !self.confirm(io, At(player, Some(what.id.into())), Ask::May(Description::StayTapped))?)
    }

    /// 502.1.
    fn phase_for_untap_step(&mut self, io: Io) -> Flow {
        let out: Vec<_> = self.listed_for_team(self.turn.active, Sorts::PHASING).collect();
        if out.is_empty() && self.phased_out.is_empty() {
            return Ok(());
        }
        // 702.26n: what phased out under a player who has left comes back once their turn would have begun.
        let returns = |id: &&ObjectId| {
            (self.is_active(self[**id].controller) || self.seat(self[**id].controller).is_passed_over)
                && !self[**id].is(Flags::INDIRECTLY)
                && !self.notes_on(self.refer(**id)).any(|note| matches!(note, Note::PhasedOutUntilGone { .. }))
        };
        let back: Vec<_> = self.phased_out.iter().filter(returns).copied().collect();
        self.phase_out(&out, None);
        back.into_iter().for_each(|id| self.phase_in(id));
        self.publish(io, &mut [])
    }

    /// 714.3c.
    #[inline(never)]
    fn add_lore(&mut self, io: Io) -> Flow {
        let sagas = self
            .listed_for_team(self.turn.active, Sorts::SAGA)
            .filter(|&id| self.chars(id).subtypes.contains(Subtype::SAGA));
        let add = |id| {
            let by = self[id].controller;
            ProposedEvent::PutCounters { on: self.refer(id).into(), kind: Counter::LORE, amount: 1, by }.into()
        };
        self.enact(io, &mut sagas.map(add).collect(), None)
    }

    /// 514. It says whether players get priority, in which case another cleanup step follows.
    #[inline(never)]
    fn cleanup_step(&mut self, io: Io) -> Flow<bool> {
        self.team(self.turn.active).try_for_each(|player| self.discard_to_hand_size(io, player))?;
        if !std::mem::replace(&mut self.turn.is_unscathed, true) || !self.takes_shortcuts() {
            self.remove_all_damage();
        }
        self.expire(|_, expiry| matches!(expiry, Expiry::EndOfTurn | Expiry::EndOfCombat));
        if self.index.state_triggers {
            self.keep_time(io)?;
            self.collect_state_triggers();
        }
        let stirred = self.settle_down(io)?;
        if stirred {
            self.turn.remaining.push(Step::Cleanup);
        }
        Ok(stirred)
    }

    /// 514.1.
    #[inline(always)]
    fn discard_to_hand_size(&mut self, io: Io, player: PlayerId) -> Flow {
        let hand = &self.seat(player).hand;
        if hand.len() <= USUAL_HAND_SIZE && self.index.in_force.is_empty() {
            return Ok(());
        }
        let excess = self.maximum_hand_size(player).map_or(0, |most| hand.len().saturating_sub(most)) as u32;
        if excess > 0 {
            let options: Things = hand.iter().map(|&id| self.refer(id).into()).collect();
            let chosen = self.choose(io, At(player, None), Purpose::Discard, &options, (excess, excess))?;
            let discard = |card| Move::new(card, Zone::Graveyard, How::Discard, player).into();
            self.enact(io, &mut chosen.into_iter().filter_map(Thing::object).map(discard).collect(), None)?;
        }
        Ok(())
    }

    /// 402.2.
    fn maximum_hand_size(&self, player: PlayerId) -> Option<usize> {
        let mut most = Some(USUAL_HAND_SIZE as i32);
        let is_about_hands =
            |it: &&InForce| matches!(it.effect, Continuous::Rule(Rule::HandSize(..) | Rule::HandSizeChange(..)));
        let mut effects: Vec<_> = self.index.in_force.iter().filter(is_about_hands).collect();
        // 613.11.
        effects.sort_by_key(|it| match &it.origin {
            Origin::Lasting(_, timestamp) => *timestamp,
            Origin::Static(held) => it
                .source
                .map_or(0, |source| self[source.id].timestamp)
                .max(held.grant.map_or(0, |grant| grant.timestamp)),
        });
        for effect in effects {
            let (Continuous::Rule(rule), scope) = (effect.effect, self.scope_in_force(effect)) else { continue };
            match rule {
                Rule::HandSize(who, size) if scope.player_matches(who, player) => {
                    most = size.as_ref().map(|size| scope.value(size))
                }
                Rule::HandSizeChange(who, by) if scope.player_matches(who, player) => {
                    most = most.map(|most| most.saturating_add(scope.value(by)));
                }
                _ => {}
            }
        }
        most.map(|most| most.try_into().unwrap_or(0))
    }
}
