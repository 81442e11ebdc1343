//! Committing zone changes (400.6, 400.7).

use smallvec::SmallVec;

use super::{Aftermath, Arrival, How, Move, Proposal, ProposedEvent, Shuffle};
use crate::card::ReadDefinition;
use crate::interface::{EventKind, Gloss, Journal, Named, ObjectId, PlayerId, Subject};
use crate::language::{Node, On, Position, Stat, Value};
use crate::rules::asking::At;
use crate::rules::{Flow, Io, inherent};
use crate::state::{Flags, Game, Happening, Nature, Note, Object, Ref, Thing, Things};
use crate::vocabulary::{Type, Zone};

/// A card that has been put into a library, whose place among the others is still to be settled.
struct Shelved {
    card: Ref,
    position: Position,
    random_order: bool,
    arranger: PlayerId,
    shuffler: PlayerId,
}

impl Game {
    #[inline(never)]
    pub(super) fn commit_moves(&mut self, io: Io, batch: &[Proposal], after: &mut Aftermath) -> Flow {
        let is_within_library = |game: &Self, m: &Move| m.to == Zone::Library && game[m.what.id].zone == Some(m.to);

        // Everything leaves at once, so all of it is remembered and seen before anything has gone (603.10a).
        let first = after.events.len();
        let mut moves: SmallVec<[_; 8]> = SmallVec::new();
        for proposal in batch {
            let (ProposedEvent::Move(change), start) = (&proposal.event, after.events.len()) else { continue };
            // What a replacement effect destroys may be destroyed by the event itself too.
            let is_repeat = || batch.iter().any(|other| other.counts && other.mover() == Some(change.what));
            if self.is_live(change.what) && !self.is_stillborn(change) && (proposal.counts || !is_repeat()) {
                if !is_within_library(self, change) {
                    self.remember(change.what.id);
                    self.announce_move(change, after);
                }
                // A card in a hand needs no showing.
                let seers = if change.to == Zone::Hand { None } else { self.seers_on_arrival(change) };
                moves.push((proposal, change, start..after.events.len(), seers));
            }
        }
        self.look_back(&after.events, first, &mut after.sightings);

        let (mut shelved, time) = (Vec::new(), self.progress.clock);
        let moved_before = after.moved.len();
        for &(proposal, change, ref span, seers) in &moves {
            let (old, from) = (change.what, self[change.what.id].zone);
            if !self.is_live(old) {
                continue;
            }
            let is_rearranged = is_within_library(self, change);
            let is_undone = matches!(change.how, How::Destroy | How::Sacrifice | How::Counter);
            let may_have_pieces = self[old.id].nature == Nature::Melded || self[old.id].derived.is_some();
            let order = if may_have_pieces && change.to == Zone::Exile {
                self.order_pieces(io, change, after.cause)?.into_vec()
            } else {
                Vec::new()
            };
            self.delist(old.id);
            let (new, further) = if is_rearranged { (old, Vec::new()) } else { self.relocate(change, &order, after) };
            after.events[span.clone()].iter_mut().for_each(|event| event.arrived = Some(new));
            for &card in &further {
                let on = On::Moves { from: from.into_iter().collect(), to: self[card.id].zone.into_iter().collect() };
                after.events.push(Happening {
                    on,
                    arrived: Some(card),
                    only_arrives: true,
                    ..after.events[span.end - 1]
                });
            }
            for place in 0..=further.len() {
                let new = if place == 0 { new } else { further[place - 1] };
                self.enlist(new.id);
                if let Some(seers) = seers {
                    self.show(new, seers);
                }
                if change.to == Zone::Library && self[new.id].zone == Some(Zone::Library) {
                    let arranger = if is_rearranged || change.in_actors_order { change.by } else { self[new.id].owner };
                    let (position, random_order) = (change.position, change.random_order);
                    let shuffler = if proposal.applied.is_empty() { change.by } else { self[new.id].owner };
                    shelved.push(Shelved { card: new, position, random_order, arranger, shuffler });
                }
                if moves.len() > 1 && change.to == Zone::Battlefield && self[new.id].base.is(Type::World) {
                    self.note_on_arrival(new, [Note::EnteredTogether(time)]);
                }
                if !is_rearranged {
                    after.moved.push((old, new));
                }
                if change.how == How::Discard && change.to.is_hidden() && !change.is_revealed {
                    // 701.9c: a card has been discarded, and nothing is known of it.
                    let unknown = self.likeness_of(new, inherent::blank());
                    after.credit(proposal, unknown.into(), 1);
                } else if !is_undone {
                    // 712.21e: the cards of a merged or melded permanent were one object that moved.
                    after.credit(proposal, new.into(), u32::from(place == 0));
                }
            }
            if is_undone {
                after.credit(proposal, old.into(), 1);
            }
            after.left_battlefield |= from == Some(Zone::Battlefield);
        }
        if after.left_battlefield {
            self.sweep_battlefield();
        }
        if self.progress.orders_graveyards {
            self.order_graveyards(io, &after.moved[moved_before..], after.cause)?;
        }
        if shelved.is_empty() { Ok(()) } else { self.shelve(io, shelved, after) }
    }

    /// A melded permanent that is kept from entering is not made at all, and its cards stay where they are.
    fn is_stillborn(&self, change: &Move) -> bool {
        let object = &self[change.what.id];
        object.nature == Nature::Melded && object.zone.is_none() && change.to != Zone::Battlefield
    }

    /// Notes the events that a move consists of, with the zone change itself last.
    #[inline(always)]
    fn announce_move(&mut self, change: &Move, after: &mut Aftermath) {
        let (what, cause) = (change.what, after.cause);
        if self.journal_level != Journal::Off {
            let first = self.journal.len();
            self.report_move(change, cause);
            self.report_arrival(first, what.id, change.to, self.seers_on_arrival(change));
        }
        if let Some(on) = change.how.counts_as() {
            after.events.push(Happening { other: cause.map(Thing::from), ..Happening::new(on, change.by, what) });
        }
        if let Some(host) = self.host(what.id) {
            after.events.push(Happening::new(On::Unattached, self[what.id].controller, what).with(host));
        }
        after.events.push(self.foresee_move(change, cause));
    }

    /// An entering permanent's own entry in the journal comes later, once it has arrived.
    #[inline(never)]
    fn report_move(&mut self, change: &Move, cause: Option<Ref>) {
        let (what, player, to) = (change.what, change.by, change.token_goes_to.unwrap_or(change.to));
        let Object { zone: from, controller, card, flags, .. } = self[what.id];
        let (object, unmasked) = (self.named(what), Named(what.id, card.0.at_rest().name.into()));
        // 401.5: a library whose top card is revealed shows each card that is drawn from it.
        if change.how == How::Draw && self.seers_of_top(player).has(self.after(player)) {
            self.report_about(Some(what), None, |_| EventKind::Revealed { player, object: object.clone() });
        }
        let kind = match (change.how, object.clone()) {
            (How::Destroy, object) => Some(EventKind::Destroyed { object }),
            (How::Sacrifice, object) => Some(EventKind::Sacrificed { player, object }),
            (How::Discard, object) => Some(EventKind::Discarded { player, object }),
            (How::Draw, object) => Some(EventKind::Drew { player, object }),
            (How::Counter, object) => Some(EventKind::Countered { what: Subject::Object(object) }),
            _ => None,
        };
        if let Some(kind) = kind {
            self.report_about(Some(what), cause, |_| kind);
        }
        let is_face_down = flags.contains(Flags::FACE_DOWN);
        if from != Some(Zone::Exile) && to != Zone::Battlefield {
            self.report_hidden_faces(what);
        }
        if change.how != How::Draw && to != Zone::Battlefield {
            let object = if is_face_down && from == Some(Zone::Exile) && !to.is_hidden() { unmasked } else { object };
            self.report_about(Some(what), cause, |_| EventKind::Moved {
                object,
                player: controller,
                from,
                to,
                tapped: false,
            });
            let mut gloss = Gloss::from(self.word_exile(change));
            gloss.dies =
                (from, to) == (Some(Zone::Battlefield), Zone::Graveyard) && self.chars(what.id).is(Type::Creature);
            self.set_gloss(gloss);
        }
    }

    /// Moves one object, and returns what it has become, with any further cards that it was made of (712.21, 730.3).
    #[inline(always)]
    fn relocate(&mut self, change: &Move, order: &[Thing], after: &mut Aftermath) -> (Ref, Vec<Ref>) {
        let (old, was) = (change.what, &self[change.what.id]);
        let from = was.zone;
        // The layers give every merged permanent its characteristics.
        let may_have_pieces = was.nature == Nature::Melded || was.derived.is_some();
        if may_have_pieces && from == Some(Zone::Battlefield) && !self.pieces_of(old).is_empty() {
            let mut cards = self.take_apart(change, order);
            return (cards.remove(0), cards);
        }
        let new = self.take_from_zone(old.id);
        match (change.to, &change.arrival) {
            (Zone::Battlefield, Some(arrival)) => self.enter(old, from, arrival, after),
            _ => drop(self.deposit(new, change)),
        }
        (new, Vec::new())
    }

    /// 712.21b, 730.3b: whoever exiles a permanent of several cards orders them, the latest first. They are asked only
    /// if the source of the effect could tell.
    #[inline(never)]
    fn order_pieces(&self, io: Io, change: &Move, cause: Option<Ref>) -> Flow<Things> {
        let pieces: Things = self.pieces_of(change.what).into_iter().map(|id| self.refer(id).into()).collect();
        let Some(source) = cause.filter(|_| pieces.len() > 1) else { return Ok(Things::new()) };
        let reads_order = |node: Node<'_>| matches!(node, Node::Value(Value::Stat(Stat::Arrival, _)));
        let mut nodes = self.facts(source).chars.abilities().flat_map(|held| Node::Ability(held.ability).descendants());
        if !nodes.any(reads_order) {
            return Ok(Things::new());
        }
        let are_alike = self.all_alike(&pieces);
        self.order(io, At(change.by, Some(source.id.into())), pieces, are_alike)
    }

    /// Moves each card of a merged or melded permanent.
    #[inline(never)]
    fn take_apart(&mut self, change: &Move, order: &[Thing]) -> Vec<Ref> {
        let (mut pieces, from) = (self.pieces_of(change.what), Some(Zone::Battlefield));
        pieces.sort_by_key(|&id| std::cmp::Reverse(order.iter().position(|piece| piece.entity() == id.into())));
        self.unmerge(change.what);
        self.take_from_zone(change.what.id);
        let deposit = |piece| {
            let card = self.take_from_zone(piece);
            let player = self[piece].owner;
            let report = |game: &mut Self, to| {
                game.report(None, |game| EventKind::Moved {
                    object: game.named(card),
                    player,
                    from,
                    to,
                    tapped: false,
                });
            };
            if change.recalls_commander && self[piece].is(Flags::COMMANDER) {
                report(self, Zone::Command);
                return self.deposit(card, &Move::new(card, Zone::Command, How::Put, player));
            }
            match change.token_goes_to {
                Some(to) if self[piece].nature == Nature::Token => {
                    return self.deposit(card, &Move::new(card, to, How::Put, change.by));
                }
                Some(_) => report(self, change.to),
                None => {}
            }
            self.deposit(card, change)
        };
        pieces.into_iter().map(deposit).collect()
    }

    /// Puts a card that is in no zone where a move takes it, which is not the battlefield.
    #[inline(always)]
    fn deposit(&mut self, card: Ref, change: &Move) -> Ref {
        self.put_in_zone(card.id, change.to, 0);
        if let Some(arrival) = &change.arrival {
            self.note_on_arrival(card, arrival.notes.iter().cloned());
            self.index.has_set_aside |= arrival.notes.iter().any(|note| matches!(note, Note::SetAside(..)));
            arrival.counters.iter().for_each(|&(kind, count)| self.give_counters(card.into(), kind, count, None));
            if arrival.face_down.is_some() {
                self.hide(card.id);
            }
        }
        card
    }

    /// Puts an object that is in no zone onto the battlefield, with all that happens as it arrives.
    fn enter(&mut self, old: Ref, from: Option<Zone>, arrival: &Arrival, after: &mut Aftermath) {
        let (new, player) = (self.refer(old.id), arrival.controller);
        self.land(old, arrival);
        // The cards of a melded permanent are in no zone of their own.
        if self[new.id].nature == Nature::Melded {
            for part in self.parts_of(new).into_iter().flatten() {
                after.moved.push((self.refer(part), new));
                self.remove_from_zones(&[part]);
            }
        }
        if from == Some(Zone::Stack) {
            self.follow_to_battlefield(old, new);
        } else if arrival.has_moved_cards {
            self.hand_on_exiled_cards(old, new);
        }
        if self.journal_level != Journal::Off {
            after.rare().entered.push((self.journal.len(), new));
            let (to, tapped) = (Zone::Battlefield, self[new.id].is(Flags::TAPPED));
            self.report(after.cause, |game| EventKind::Moved { object: game.named(new), player, from, to, tapped });
            let gloss = self.introduce(new, arrival);
            self.set_gloss(gloss);
        }
        for &(kind, count) in &arrival.counters {
            self.give_counters(new.into(), kind, count, None);
            after.events.push(
                Happening::new(On::CountersPut(Some(kind)), arrival.counters_by.unwrap_or(player), new).of(count),
            );
        }
        self.attack_if_animated(new, arrival);
        for note in &arrival.notes {
            if let Note::Designated(status) = *note {
                self.take_up_designation(new, status, after.cause);
                after.events.push(Happening::new(On::Becomes(status), player, new));
            }
        }
        // 509.4: the attacker becomes blocked, though nothing was declared as a blocker.
        let blocked = arrival.blocks.filter(|_| self.will_be_a_creature(new));
        for attacker in blocked.map(|attacker| self.band_of(attacker)).unwrap_or_default() {
            if !self[attacker.id].is(Flags::BLOCKED) {
                after.events.push(Happening::new(On::BecomesBlocked, self[attacker.id].controller, attacker));
            }
            after.events.push(Happening::new(On::BlockedBy, self[attacker.id].controller, attacker).with(new));
            self.set_flags(attacker.id, (self[attacker.id].flags | Flags::BLOCKED) - Flags::UNBLOCKED);
            self.add_flags(new.id, Flags::BLOCKING);
            self.combat.blocks.push((new, attacker));
            self.report(None, |game| EventKind::Blocked { object: game.named(new), attacker: game.named(attacker) });
        }
        if let Some(host) = arrival.attaching.host() {
            self.report(None, |game| EventKind::Attached { object: game.named(new), to: Some(game.subject(host)) });
            after.events.push(Happening::new(On::Attached, player, new).with(host));
        }
    }

    /// 406.3a: a card that is exiled face down has no characteristics.
    pub(crate) fn hide(&mut self, id: ObjectId) {
        self.set_face_down(id, inherent::blank());
    }

    /// 401.4: settles the order of the cards that went to one place in one library.
    fn shelve(&mut self, io: Io, mut shelved: Vec<Shelved>, after: &mut Aftermath) -> Flow {
        let cause = after.cause;
        self.refresh();
        // 701.24g: what goes to a given place is there after the shuffle.
        shelved.sort_by_key(|it| it.position != Position::Shuffled);
        while let Some(&Shelved { card, position, random_order, arranger, shuffler }) = shelved.first() {
            let owner = self[card.id].owner;
            let together = |other: &mut Shelved| self[other.card.id].owner == owner && other.position == position;
            let cards: Things = shelved.extract_if(.., together).map(|other| other.card.into()).collect();
            if position == Position::Shuffled {
                self.commit_shuffle(io, Shuffle { owner, by: shuffler }, after)?;
                continue;
            }
            let at = At(arranger, cause.map(|cause| cause.id.into()));
            let cards = match random_order && cards.len() > 1 {
                true => self.at_random(io, at, cards, u32::MAX)?,
                false => self.order(io, at, cards.clone(), self.all_alike(&cards))?,
            };
            let cards: Vec<Ref> = cards.into_iter().filter_map(Thing::object).collect();
            if cards.len() > 1 {
                self.lose_sight_of(&cards, (!random_order).then_some(arranger));
            }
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

    /// 701.24f: one event shuffles a library once, but that counts once for each effect that does it.
    pub(super) fn commit_shuffle(&mut self, io: Io, Shuffle { owner, by }: Shuffle, after: &mut Aftermath) -> Flow {
        let times = after.rare().shuffles.extract_if(.., |shuffle| shuffle.owner == owner).count();
        // A player whose library somebody else shuffles has not shuffled it.
        if by != owner {
            return self.randomize(io, owner, after.cause);
        }
        self.shuffle(io, owner, after.cause)?;
        (1..times).try_for_each(|_| self.happen(io, Happening::by(On::Shuffles, owner)))
    }

    /// Completes the journal's entries for permanents that have entered, now that effects apply to them.
    pub(super) fn describe_entered(&mut self, entered: &[(usize, Ref)]) {
        for &(place, object) in entered.iter().filter(|_| self.journal_level == Journal::Detailed) {
            self.journal[place].object = Some(Box::new(self.object_view(object)));
        }
    }

    /// 404.3: each owner arranges the cards that have just come into their graveyard together.
    #[cold]
    fn order_graveyards(&mut self, io: Io, moved: &[(Ref, Ref)], cause: Option<Ref>) -> Flow {
        for owner in self.apnap() {
            let is_theirs = |card: &Ref| {
                let object = &self[card.id];
                (object.zone, object.owner, object.nature) == (Some(Zone::Graveyard), owner, Nature::Card)
            };
            let cards: Things = moved.iter().rev().map(|&(_, new)| new).filter(is_theirs).map(Thing::from).collect();
            if cards.len() > 1 {
                self.refresh();
                let cards =
                    self.order(io, At(owner, cause.map(|it| it.id.into())), cards.clone(), self.all_alike(&cards))?;
                cards.iter().rev().filter_map(|card| card.object()).for_each(|card| self.raise_in_graveyard(card.id));
            }
        }
        Ok(())
    }
}
