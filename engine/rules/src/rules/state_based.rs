//! State-based actions (704).

use smallvec::SmallVec;

use super::asking::At;
use super::events::{Batch, How, Move, Proposal, ProposedEvent};
use super::inherent::SPEED;
use super::loops::Cycle;
use super::{Flow, Io};
use crate::card::{Has, Sorts};
use crate::interface::{Ask, Defeat, Description, EventKind, ObjectId, PlayerId, Purpose, Transition};
use crate::language::{On, Pattern, Rule};
use crate::limits;
use crate::state::{Context, Expiry, Firing, Flags, Game, Gauge, Happening, Listed, Nature, Note, Player, Ref, Things};
use crate::vocabulary::{Counter, Keyword, Subtype, Type, Zone};

impl Game {
    /// 117.5: state-based actions and triggers, over and over until there are none.
    #[inline]
    pub(super) fn settle_down(&mut self, io: Io) -> Flow<bool> {
        if !self.takes_shortcuts() {
            self.discard_index();
        }
        if self.progress.unchecked || !self.waiting.is_empty() { self.settle_in_rounds(io) } else { Ok(false) }
    }

    #[inline(never)]
    fn settle_in_rounds(&mut self, io: Io) -> Flow<bool> {
        let (mut stirred, mut rounds, mut stackings) = (false, 0, 0);
        while self.progress.unchecked || !self.waiting.is_empty() {
            self.refresh();
            if !self.progress.untold.is_empty() {
                self.tell_the_untold(io)?;
            }
            self.notice_changes();
            if std::mem::take(&mut self.progress.unchecked) {
                self.work(1)?;
                stirred |= !self.is_calm() && self.perform_state_based_actions(io)?;
                rounds += 1;
                self.watch_for_loop(Cycle::StateBasedActions, rounds)?;
            } else {
                (stirred, stackings) = (true, stackings + 1);
                self.stack_triggers(io)?;
                if stackings > limits::LOOP {
                    return Err(super::loops::endless(stackings - 1));
                }
            }
        }
        Ok(stirred)
    }

    /// 724.1c: state-based actions alone, with no trigger put on the stack.
    pub(super) fn check_state(&mut self, io: Io) -> Flow {
        self.progress.unchecked |= !self.takes_shortcuts();
        let mut rounds = 0;
        while std::mem::take(&mut self.progress.unchecked) {
            self.work(1)?;
            self.refresh();
            self.notice_changes();
            self.perform_state_based_actions(io)?;
            rounds += 1;
            self.watch_for_loop(Cycle::StateBasedActions, rounds)?;
        }
        Ok(())
    }

    /// Whether a check from scratch would find anything to do to a permanent.
    pub(crate) fn has_state_based_action(&self) -> bool {
        let (mut batch, mut loose) = (Batch::new(), Vec::new());
        self.cancel_counters(&mut batch);
        self.check_attachments(&mut batch, &mut loose);
        !batch.is_empty() || !loose.is_empty() || self.battlefield.iter().any(|&id| self.fate_of(id).is_some())
    }

    /// 704.5g, 704.5h.
    fn is_lethally_damaged(&self, id: ObjectId) -> bool {
        self.chars(id).size().1 > 0
            && (self[id].damage > 0 && self.damage_to_kill(id) == 0 || self[id].is(Flags::DEATHTOUCHED))
    }

    /// Whether it is plain at a glance that no state-based action applies.
    #[inline]
    fn is_calm(&self) -> bool {
        let is_safe =
            |player: &Player| player.life > 0 && !player.lost && !player.drew_from_nothing && player.commanders == 0;
        self.turn.is_unscathed
            && !self.index.sorts.intersects(Sorts::FRAGILE | Sorts::UNIQUE)
            && self.counters.all().is_empty()
            && self.attachments.is_empty()
            && self.progress.strays.is_empty()
            && self.ventures.is_empty()
            && self.players.iter().all(is_safe)
    }

    /// 704.3: all that apply are performed as one event. It says whether any did.
    #[inline(never)]
    pub(super) fn perform_state_based_actions(&mut self, io: Io) -> Flow<bool> {
        let mut batch = Batch::new();
        let mut starting = Vec::new();
        self.find_losers(&mut batch);
        if self.players.iter().any(|player| player.lost) {
            batch.extend(self.stranded());
        }
        let is_scathed = !self.turn.is_unscathed;
        let suspects =
            if is_scathed || self.index.sorts.contains(Sorts::FRAGILE) { self.index.permanents.len() } else { 0 };
        for place in 0..suspects {
            let Listed { id, sorts, .. } = self.index.permanents[place];
            let is_hurt = || self[id].damage > 0 || self[id].is(Flags::DEATHTOUCHED);
            if sorts.contains(Sorts::FRAGILE) || (is_scathed && is_hurt()) {
                let is_mortal = || self[id].damage > 0 && !self.chars(id).has(Keyword::Indestructible);
                self.consult(|| is_mortal().then_some(Gauge::Damage(id)));
                if let Some(fate) = self.fate_of(id) {
                    self.consult(|| [Gauge::Power(id), Gauge::Toughness(id)]);
                    batch.push(fate.into());
                }
                self.remove_flags(id, Flags::DEATHTOUCHED);
                // 704.5z.
                let player = self[id].controller;
                if self.chars(id).has(Keyword::StartYourEngines) && self.seat(player).speed == 0 {
                    starting.push(player);
                }
            }
        }
        if self.index.sorts.contains(Sorts::UNIQUE) {
            let mut legends = SmallVec::<[ObjectId; 16]>::new();
            self.listed(Sorts::UNIQUE).for_each(|listed| legends.push(listed.id));
            if self.might_clash(&legends) {
                self.apply_legend_rule(io, &legends, &mut batch)?;
            }
        }
        let (mut loose, mut cancelling) = (Vec::new(), Batch::new());
        self.check_attachments(&mut batch, &mut loose);
        // Counters cancel only on the survivors, so that what dies is last known with all of its own (704.8).
        self.cancel_counters(&mut cancelling);
        if !self.counters.all().is_empty() {
            self.remove_excess_counters(&mut cancelling);
        }
        let mut acted = self.index.sorts.contains(Sorts::BATTLE) && self.replace_protectors(io, &mut batch)?;
        acted |= !batch.is_empty() || !loose.is_empty() || !cancelling.is_empty();
        acted |= !self.progress.strays.is_empty() && self.remove_what_cannot_exist();
        if acted {
            self.enact(io, &mut batch, None)?;
            self.enact(io, &mut cancelling, None)?;
            loose.iter().try_for_each(|&what| self.unattach(io, what, None))?;
        }
        for player in starting {
            if self.seat(player).speed == 0 {
                self.start_speed(player, 1);
                self.report_change(None, player.into(), Transition::GainsSpeed);
                self.publish(io, &mut [])?;
                acted = true;
            }
        }
        if !self.ventures.is_empty() {
            acted |= self.remove_finished_dungeons(io)?;
        }
        if self.players.iter().any(|player| player.commanders > 0) {
            acted |= self.recall_commanders(io)?;
        }
        self.progress.unchecked |= acted;
        Ok(acted)
    }

    pub(super) fn start_speed(&mut self, player: PlayerId, speed: u8) {
        self.seat_mut(player).speed = speed;
        self.delay(&SPEED, Context::new(None, player), Expiry::Never, Firing::EachTime);
    }

    /// 704.5a to 704.5c, and 704.6c.
    fn find_losers(&mut self, batch: &mut Batch) {
        let (poison, by_poison) =
            (self.lethal_poison(), if self.has_teams() { Defeat::TeamPoison } else { Defeat::Poison });
        for seat in 0..self.players.len() {
            let has_drawn_nothing = std::mem::take(&mut self.players[seat].drew_from_nothing);
            let (player, state) = (PlayerId(seat as u8), &self.players[seat]);
            let why = if has_drawn_nothing {
                Defeat::EmptyLibrary
            } else if state.life <= 0 && !self.lives_without_life(player) {
                Defeat::NoLife
            } else if self.counters.count(player.into(), Counter::POISON) >= poison {
                by_poison
            } else if state.commander_damage.iter().any(|(_, damage)| *damage >= 21) {
                Defeat::CommanderDamage
            } else {
                continue;
            };
            // 810.8a: a team loses only once.
            let is_the_teams = |it: &Proposal| match it.event {
                ProposedEvent::LoseGame { player: other, .. } => self.same_team(other, player),
                _ => false,
            };
            if !self.seat(player).lost
                && !batch.iter().any(is_the_teams)
                && !self.forbids(&Happening::by(On::LosesGame, player))
            {
                self.consult(|| Gauge::of_life(player));
                batch.push(ProposedEvent::LoseGame { player, why }.into());
            }
        }
    }

    fn bury(&self, id: ObjectId, how: How) -> ProposedEvent {
        ProposedEvent::Move(Move::new(self.refer(id), Zone::Graveyard, how, self[id].controller))
    }

    /// 704.5f to 704.5i, 704.5m, 704.5s and 704.5v.
    #[inline(never)]
    fn fate_of(&self, id: ObjectId) -> Option<ProposedEvent> {
        let chars = self.chars(id);
        let is_gone = (chars.is(Type::Creature) && chars.size().1 <= 0)
            || (chars.is(Type::Planeswalker) && self.counters.count(id.into(), Counter::LOYALTY) == 0)
            || (chars.is(Type::Battle) && self.is_defeated(id))
            || (self.needs_a_host(id) && !self.is_rightly_attached(id));
        if is_gone {
            Some(self.bury(id, How::Put))
        } else if self.possible_roles(chars).has.contains(Has::CHAPTERS) && self.is_finished_saga(id) {
            Some(self.bury(id, How::Sacrifice))
        } else {
            let dies = chars.is(Type::Creature) && self.is_lethally_damaged(id) && !chars.has(Keyword::Indestructible);
            dies.then(|| ProposedEvent::Destroy { what: self.refer(id), regenerable: true, by_effect: false })
        }
    }

    /// 702.103f: a bestowed Aura does not.
    #[inline]
    fn needs_a_host(&self, id: ObjectId) -> bool {
        self.chars(id).subtypes.contains(Subtype::AURA) && !self.is_bestowed(self.refer(id))
    }

    /// 704.5p: a creature with reconfigure can become attached, but no creature can stay so.
    fn is_rightly_attached(&self, id: ObjectId) -> bool {
        !self.chars(id).is(Type::Creature)
            && self
                .host(id)
                .is_some_and(|host| self.scope_of(None, self[id].controller).can_attach(self.refer(id), host))
    }

    fn is_finished_saga(&self, id: ObjectId) -> bool {
        let chapter = |pattern: &Pattern| {
            if let On::Chapter(n) = pattern.on { Some(u32::from(n)) } else { None }
        };
        let last = self.chars(id).triggered().flat_map(|(_, _, trigger)| &trigger.on).filter_map(chapter).max();
        let is_being_told = self.stack.iter().chain(&self.waiting).any(|item| {
            item.context.this == Some(self.refer(id))
                && item.trigger.is_some_and(|t| t.on.iter().any(|on| chapter(on).is_some()))
        });
        self.chars(id).subtypes.contains(Subtype::SAGA)
            && !is_being_told
            && last.is_some_and(|last| self.counters.count(id.into(), Counter::LORE) >= last)
    }

    /// Whether any of these legends and worlds could have to go because of another.
    fn might_clash(&self, permanents: &[ObjectId]) -> bool {
        let are_namesakes = |a: ObjectId, b: ObjectId| {
            self[a].controller == self[b].controller && self.chars(a).name == self.chars(b).name
        };
        permanents.iter().enumerate().skip(1).any(|(place, &id)| {
            // Sorting is quicker than looking at each of many pairs.
            place > 16 || self.chars(id).is(Type::World) || permanents[..place].iter().any(|&it| are_namesakes(it, id))
        })
    }

    /// 704.5j, 704.5k.
    #[inline(never)]
    fn apply_legend_rule(&self, io: Io, permanents: &[ObjectId], batch: &mut Batch) -> Flow {
        let worlds: Vec<_> = permanents.iter().copied().filter(|&id| self.chars(id).is(Type::World)).collect();
        let since = |id: ObjectId| {
            let together = |note: &Note| if let Note::EnteredTogether(time) = note { Some(time + 1) } else { None };
            self.notes_on(self.refer(id)).find_map(together).unwrap_or(self[id].stamp)
        };
        let older = worlds.iter().filter(|&&id| worlds.iter().any(|&other| other != id && since(other) >= since(id)));
        batch.extend(older.map(|&id| self.bury(id, How::Put).into()));

        let is_exempt =
            |id| self.ruled(self.refer(id), |rule| if let Rule::NoLegendRule(of) = rule { Some(of) } else { None });
        let is_subject =
            |&id: &ObjectId| self.chars(id).is(Type::Legendary) && !self.chars(id).name.is_empty() && !is_exempt(id);
        let key = |id: &ObjectId| (self.apnap_rank(self[*id].controller), self.chars(*id).name);
        let mut legends: Vec<_> = permanents.iter().copied().filter(is_subject).collect();
        legends.sort_by_key(key);
        for namesakes in legends.chunk_by(|a, b| key(a) == key(b)).filter(|namesakes| namesakes.len() > 1) {
            let options: Things = namesakes.iter().map(|&id| self.refer(id).into()).collect();
            let kept = self.choose_one(io, At(self[namesakes[0]].controller, None), Purpose::Keep, &options)?;
            let others = namesakes.iter().filter(|&&id| Some(self.refer(id).into()) != kept);
            for &id in others {
                batch.retain(|other| match &other.event {
                    ProposedEvent::Destroy { what, .. } | ProposedEvent::Move(Move { what, .. }) => what.id != id,
                    _ => true,
                });
                batch.push(self.bury(id, How::Put).into());
            }
        }
        Ok(())
    }

    /// 704.5n, 704.5p and 704.5y.
    fn check_attachments(&self, batch: &mut Batch, loose: &mut Vec<Ref>) {
        let is_role = |id: ObjectId| self.chars(id).subtypes.contains(Subtype::ROLE);
        for &(id, host) in self.attachments.iter().filter(|(id, _)| self[*id].on_battlefield()) {
            let is_newer_role = |other: ObjectId| {
                is_role(other)
                    && self[other].controller == self[id].controller
                    && self[other].timestamp > self[id].timestamp
            };
            if !self.needs_a_host(id) && !self.is_rightly_attached(id) {
                loose.push(self.refer(id));
            } else if is_role(id) && self.attached_to(host).any(is_newer_role) {
                batch.push(self.bury(id, How::Put).into());
            }
        }
    }

    /// 704.5d, 704.5e.
    fn remove_what_cannot_exist(&mut self) -> bool {
        let mut strays = std::mem::take(&mut self.progress.strays);
        strays.retain(|&id| match self[id].nature {
            Nature::Token => self[id].zone.is_some_and(|zone| zone != Zone::Battlefield),
            _ => self[id].zone.is_some_and(|zone| zone != Zone::Stack),
        });
        // 722.3c.
        self.progress.strays = strays.extract_if(.., |id| self.preparer_of(self.refer(*id)).is_some()).collect();
        strays.iter().rev().for_each(|&id| self.cease_to_exist(id));
        !strays.is_empty()
    }

    /// 704.5q.
    #[inline]
    fn cancel_counters(&self, batch: &mut Batch) {
        for pile in self.counters.all().iter().filter(|pile| pile.kind == Counter::MINUS_ONE) {
            let amount = pile.count.min(self.counters.count(pile.on, Counter::PLUS_ONE));
            let permanent = self.thing(pile.on).filter(|on| on.object().is_some_and(|on| self.is_permanent(on)));
            if let Some(on) = permanent.filter(|_| amount > 0) {
                batch.extend(
                    [Counter::PLUS_ONE, Counter::MINUS_ONE]
                        .map(|kind| ProposedEvent::RemoveCounters { on, kind, amount }.into()),
                );
            }
        }
    }

    /// 903.9a.
    #[inline(never)]
    fn recall_commanders(&mut self, io: Io) -> Flow<bool> {
        let is_away = |id: &ObjectId| {
            matches!(self[*id].zone, Some(Zone::Graveyard | Zone::Exile))
                && !self.notes_on(self.refer(*id)).any(|it| *it == Note::CommanderStays)
        };
        if !self.commanders.iter().any(is_away) {
            return Ok(false);
        }
        let mut batch = Batch::new();
        for player in self.apnap() {
            let cards = self.seat(player).graveyard.iter().chain(&self.exile).map(|&id| self.refer(id));
            let is_due = |card: &Ref| {
                self[card.id].is(Flags::COMMANDER)
                    && self[card.id].owner == player
                    && !self.notes_on(*card).any(|n| *n == Note::CommanderStays)
            };
            for card in cards.filter(is_due).collect::<Vec<_>>() {
                self.add_note(card, Note::CommanderStays);
                if self.confirm(io, At(player, Some(card.id.into())), Ask::May(Description::ToCommandZone))? {
                    batch.push(Move::new(card, Zone::Command, How::Put, player).into());
                }
            }
        }
        self.perform(io, batch, None).map(|results| !results.moved.is_empty())
    }

    /// 701.3d.
    pub(crate) fn unattach(&mut self, io: Io, what: Ref, cause: Option<Ref>) -> Flow {
        let Some(host) = self.host(what.id) else { return Ok(()) };
        let (mut events, mut sightings) =
            ([Happening::new(On::Unattached, self[what.id].controller, what).with(host)], Vec::new());
        self.look_back(&events, 0, &mut sightings);
        self.clear_host(what.id);
        self.report(cause, |game| EventKind::Attached { object: game.named(what), to: None });
        self.publish_with(io, &mut events, sightings)
    }

    /// 810.8a: it is enough that one of a team does.
    fn lives_without_life(&self, player: PlayerId) -> bool {
        let mut team = self.players_from(player).filter(|&it| self.same_team(it, player));
        team.any(|it| self.ruled(it, |rule| if let Rule::LivesWithoutLife(who) = rule { Some(who) } else { None }))
    }

    /// 704.5r.
    fn remove_excess_counters(&self, batch: &mut Batch) {
        for (rule, scope) in self.rules() {
            let Rule::MostCounters(what, kind, most) = rule else { continue };
            for on in scope.all(what) {
                let amount = self.counters.count(on.entity(), *kind).saturating_sub((*most).into());
                batch.extend((amount > 0).then(|| ProposedEvent::RemoveCounters { on, kind: *kind, amount }.into()));
            }
        }
    }
}
