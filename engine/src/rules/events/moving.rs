//! Committing zone changes (400.6, 400.7).

use smallvec::{SmallVec, smallvec};

use super::{Aftermath, Batch, Deed, How, Move, Proposal};
use crate::interface::{EventKind, Journal, ObjectId, PlayerId};
use crate::language::{On, Position, Rule};
use crate::query::Scope;
use crate::rules::asking::At;
use crate::rules::{Flow, Io};
use crate::state::{Flags, Game, Happening, LastingEffect, Nature, Note, Ref, Thing, Things};
use crate::vocabulary::Zone;

/// A card that has been put into a library, whose place among the others is still to be settled.
struct Shelved {
    card: Ref,
    position: Position,
    random_order: bool,
    arranger: PlayerId,
}

impl Game {
    pub(super) fn commit_moves(&mut self, io: Io, mut batch: Batch, after: &mut Aftermath) -> Flow {
        batch.retain(|proposal| matches!(&proposal.deed, Deed::Move(change) if self.is_live(change.what) && !self.is_stillborn(change)));
        let moves =
            || batch.iter().filter_map(|p| if let Deed::Move(change) = &p.deed { Some((p, change)) } else { None });
        let is_within_library = |game: &Self, m: &Move| m.to == Zone::Library && game[m.what.id].zone == Some(m.to);

        // Everything leaves at once, so all of it is remembered and seen before anything has gone (603.10a).
        let first = after.events.len();
        let mut spans: SmallVec<[_; 4]> = SmallVec::new();
        for (proposal, change) in moves() {
            let start = after.events.len();
            if !is_within_library(self, change) {
                self.remember(change.what.id);
                self.announce_move(proposal, change, after);
            }
            spans.push(start..after.events.len());
        }
        self.look_back(&after.events, first, &mut after.sightings);

        let mut shelved = Vec::new();
        for ((proposal, change), span) in moves().zip(spans) {
            let (old, from) = (change.what, self[change.what.id].zone);
            if !self.is_live(old) {
                continue;
            }
            let is_rearranged = is_within_library(self, change);
            let arrived = if is_rearranged { smallvec![old] } else { self.relocate(change, after) };
            for (place, &new) in arrived.iter().enumerate() {
                if change.to == Zone::Library {
                    let arranger = if is_rearranged { change.by } else { self[new.id].owner };
                    shelved.push(Shelved {
                        card: new,
                        position: change.position,
                        random_order: change.random_order,
                        arranger,
                    });
                }
                if place == 0 {
                    after.events[span.clone()].iter_mut().for_each(|event| event.arrived = Some(new));
                } else {
                    after.events.push(Happening {
                        arrived: Some(new),
                        only_arrives: true,
                        ..after.events[span.end - 1]
                    });
                }
                if !is_rearranged {
                    after.results.moved.push((old, new));
                }
                if !matches!(change.how, How::Destroy | How::Sacrifice | How::Counter) {
                    after.credit(proposal, new.into(), 1);
                }
            }
            if matches!(change.how, How::Destroy | How::Sacrifice | How::Counter) {
                after.credit(proposal, old.into(), 1);
            }
            after.left_battlefield |= from == Some(Zone::Battlefield);
        }
        if after.left_battlefield {
            self.sweep_battlefield();
        }
        self.changed();
        if shelved.is_empty() { Ok(()) } else { self.shelve(io, shelved, after.cause) }
    }

    /// A melded permanent that is kept from entering is not made at all, and its cards stay where they are.
    fn is_stillborn(&self, change: &Move) -> bool {
        let object = &self[change.what.id];
        object.nature == Nature::Melded && object.zone.is_none() && change.to != Zone::Battlefield
    }

    /// Notes the events that a move consists of, with the zone change itself last.
    fn announce_move(&mut self, proposal: &Proposal, change: &Move, after: &mut Aftermath) {
        let (what, player, cause) = (change.what, change.by, after.cause);
        let (from, controller) = (self[what.id].zone, self[what.id].controller);
        // 401.5: a library whose top card is revealed shows each card that is drawn from it.
        let shows_all = |(rule, scope): (&Rule, Scope<'_>)| matches!(rule, Rule::TopCardSeen(whose, by) if scope.player_matches(whose, player) && scope.player_matches(by, self.after(player)));
        if change.how == How::Draw && self.journal_level != Journal::Off && self.rules().any(shows_all) {
            self.report_about(Some(what), None, |game| EventKind::Revealed { player, object: game.named(what) });
        }
        let mut also = |game: &mut Self, on: On, kind: Option<&dyn Fn(crate::Named) -> EventKind>| {
            after.events.push(Happening { other: cause.map(Thing::from), ..Happening::new(on, player, what) });
            if let Some(kind) = kind {
                game.report_about(Some(what), cause, |game| kind(game.named(what)));
            }
        };
        match change.how {
            How::Destroy => also(self, On::Destroyed, Some(&|object| EventKind::Destroyed { object })),
            How::Sacrifice => also(self, On::Sacrifices, Some(&|object| EventKind::Sacrificed { player, object })),
            How::Discard => also(self, On::Discards, Some(&|object| EventKind::Discarded { player, object })),
            How::Draw => also(self, On::Draws, Some(&|object| EventKind::Drew { player, object })),
            How::Counter => {
                also(self, On::Countered, Some(&|o| EventKind::Countered { what: crate::Subject::Object(o) }))
            }
            How::Mill => also(self, On::Mills, None),
            How::PlayLand => also(self, On::PlaysLand, None),
            How::Create => also(self, On::CreatesTokens, None),
            How::Put => {}
        }
        // 708.9.
        if self[what.id].is(Flags::FACE_DOWN) && from != Some(Zone::Exile) && change.to != Zone::Battlefield {
            let object = crate::Named(what.id, self[what.id].card.0.at_rest().name.into());
            let player = self[what.id].owner;
            self.report_about(Some(what), None, |_| EventKind::Revealed { player, object });
        }
        if let Some(host) = self.host(what.id) {
            after.events.push(Happening::new(On::Unattached, controller, what).with(host));
        }
        if change.how != How::Draw && change.to != Zone::Battlefield {
            let (to, is_hidden) = (change.to, from == Some(Zone::Exile) && self[what.id].is(Flags::FACE_DOWN));
            let name = (is_hidden && !to.is_hidden())
                .then(|| crate::Named(what.id, self[what.id].card.0.at_rest().name.into()));
            self.report_about(Some(what), cause, |game| EventKind::Moved {
                object: name.unwrap_or_else(|| game.named(what)),
                player: controller,
                from,
                to,
            });
        }
        after.events.extend(self.foresee(&proposal.deed, cause));
    }

    /// Moves one object, and returns what it has become.
    fn relocate(&mut self, change: &Move, after: &mut Aftermath) -> SmallVec<[Ref; 2]> {
        let (old, from) = (change.what, self[change.what.id].zone);
        let is_melded = self[old.id].nature == Nature::Melded;
        let parts = if is_melded { self.parts_of(old) } else { None };
        let new = self.uproot(old.id);
        if let (Zone::Battlefield, Some(arrival)) = (change.to, &change.arrival) {
            self.land(old, arrival);
            // The cards of a melded permanent are in no zone of their own.
            for part in self.parts_of(new).filter(|_| is_melded).into_iter().flatten() {
                self.remember(part);
                after.results.moved.push((self.refer(part), new));
                self.uproot(part);
            }
            if from == Some(Zone::Stack) {
                self.carry_over(old, new);
            }
            if self.journal_level != Journal::Off {
                after.entered.push((self.journal.len(), new));
                let (player, to) = (arrival.controller, Zone::Battlefield);
                self.report(after.cause, |game| EventKind::Moved { object: game.named(new), player, from, to });
            }
            for &(kind, count) in &arrival.counters {
                self.give_counters(new.into(), kind, count, None);
                after.events.push(Happening::new(On::CountersPut(Some(kind)), arrival.controller, new).of(count));
            }
            // 509.4: the attacker becomes blocked, though nothing was declared as a blocker.
            if let Some(attacker) = arrival.blocks {
                if !self[attacker.id].is(Flags::BLOCKED) {
                    after.events.push(Happening::new(On::BecomesBlocked, self[attacker.id].controller, attacker));
                }
                after.events.push(Happening::new(On::Blocks, arrival.controller, new).with(attacker));
                self[attacker.id].flags = (self[attacker.id].flags | Flags::BLOCKED) - Flags::UNBLOCKED;
                self[new.id].flags |= Flags::BLOCKING;
                self.combat.blocks.push((new, attacker));
                self.report(None, |game| EventKind::Blocked {
                    object: game.named(new),
                    attacker: game.named(attacker),
                });
            }
            if let Some(host) = arrival.host.flatten() {
                self.report(None, |game| EventKind::Attached { object: game.named(new), to: Some(game.subject(host)) });
                after.events.push(Happening::new(On::Attached, arrival.controller, new).with(host));
            }
            return smallvec![new];
        }
        // 712.21: one permanent leaves, and two cards arrive.
        let cards: SmallVec<[ObjectId; 2]> = parts.map_or(smallvec![old.id], SmallVec::from);
        let arrived = cards.into_iter().map(|id| {
            let new = if id == old.id { new } else { self.uproot(id) };
            self.plant(id, change.to, 0);
            if let Some(arrival) = &change.arrival {
                self.notes.extend(arrival.notes.iter().map(|note| (new, note.clone())));
                arrival.counters.iter().for_each(|&(kind, count)| self.give_counters(new.into(), kind, count, None));
                if arrival.face_down.is_some() {
                    self.hide(id);
                }
            }
            new
        });
        arrived.collect()
    }

    /// 406.3a: a card that is exiled face down has no characteristics.
    pub(crate) fn hide(&mut self, id: ObjectId) {
        (self[id].base, self[id].flags) = (crate::rules::inherent::blank(), self[id].flags | Flags::FACE_DOWN);
    }

    /// 400.7a, 400.7d: what changed a permanent spell, and what it exiled, goes on with the permanent.
    fn carry_over(&mut self, spell: Ref, permanent: Ref) {
        for lasting in &mut self.lasting {
            // 400.7c.
            if let LastingEffect::Other { effect: crate::language::Continuous::Replace(replacement), .. } =
                lasting.effect
                && matches!(replacement.on.on, On::Damage { .. })
                && lasting.context.mentions(spell.into())
            {
                std::sync::Arc::make_mut(&mut lasting.context).moved.push((spell, permanent));
            }
            if let LastingEffect::Modify { objects, .. } | LastingEffect::Reword { objects, .. } = &mut lasting.effect {
                objects.iter_mut().filter(|object| **object == spell).for_each(|object| *object = permanent);
            }
        }
        for (_, note) in self.notes.iter_mut().filter(|(_, note)| *note == Note::ExiledWith(spell)) {
            *note = Note::ExiledWith(permanent);
        }
    }

    /// 401.4: settles the order of the cards that went to one place in one library.
    fn shelve(&mut self, io: Io, mut shelved: Vec<Shelved>, cause: Option<Ref>) -> Flow {
        self.refresh();
        while let Some(&Shelved { card, position, random_order, arranger }) = shelved.first() {
            let owner = self[card.id].owner;
            let together = |other: &mut Shelved| self[other.card.id].owner == owner && other.position == position;
            let cards: Things = shelved.extract_if(.., together).map(|other| other.card.into()).collect();
            if position == Position::Shuffled {
                self.shuffle(io, owner, cause)?;
                continue;
            }
            let at = At(arranger, cause.map(|cause| cause.id.into()));
            let cards = match random_order && cards.len() > 1 {
                true => self.at_random(io, at, cards, u32::MAX)?,
                false => self.order(io, at, cards.clone(), self.all_alike(&cards))?,
            };
            let cards: Vec<Ref> = cards.into_iter().filter_map(Thing::object).collect();
            let library = &mut self.seat_mut(owner).library;
            library.retain(|id| !cards.iter().any(|card| card.id == *id));
            let depth = match position {
                Position::Bottom => library.len(),
                Position::Under(above) => library.len().min(above.into()),
                Position::Top | Position::Shuffled => 0,
            };
            let place = library.len() - depth;
            library.splice(place..place, cards.iter().rev().map(|card| card.id));
            for (card, depth) in cards.into_iter().zip(depth as u32..) {
                self.report(cause, |game| EventKind::Arranged { player: arranger, object: game.named(card), depth });
            }
        }
        Ok(())
    }

    /// Completes the journal's entries for permanents that have entered, now that effects apply to them.
    pub(super) fn describe_entered(&mut self, entered: &[(usize, Ref)]) {
        for &(place, object) in entered.iter().filter(|_| self.journal_level == Journal::Detailed) {
            self.journal[place].object = Some(Box::new(self.object_view(object)));
        }
    }

    /// 610.3: returns the cards that were exiled until a permanent left, now that it has.
    pub(crate) fn return_the_banished(&mut self, io: Io) -> Flow {
        let is_due = |(_, note): &(Ref, Note)| matches!(note, Note::ExiledUntilGone(by) if !self.is_live(*by));
        let due: Vec<(Ref, Note)> = self.notes.iter().filter(|entry| is_due(entry)).cloned().collect();
        let Some((_, Note::ExiledUntilGone(cause))) = due.first() else { return Ok(()) };
        self.notes.retain(|entry| !due.contains(entry));
        let back = |(card, _): &(Ref, Note)| Move::new(*card, Zone::Battlefield, How::Put, self[card.id].owner).into();
        self.perform(io, due.iter().map(back).collect(), Some(*cause)).map(drop)
    }
}
