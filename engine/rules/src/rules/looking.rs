//! Who may look at a card (400.2, 401, 402.3, 406.3, 701.20, 708.5). All that hides a card from a player asks here.

use super::events::Move;
use crate::card::{Characteristics, ReadDefinition};
use crate::interface::{Answer, Ask, Entity, ObjectId, PlayerId, Secret, StackKind};
use crate::language::{AbilityKind, Continuous, On, Position, Rule};
use crate::state::{
    Audience, Flags, Game, Happening, LastKnown, Note, Object, Ref, Seats, SetAsideBy, StackItem, Thing, Unmasked,
};
use crate::vocabulary::{Keyword, Step, Zone};

impl Game {
    /// Whether the player may look at the face of an object now.
    #[inline]
    pub fn may_look(&self, player: PlayerId, id: ObjectId) -> bool {
        self.seers(id).is_none_or(|seers| player.index() < self.players.len() && seers.has(player))
    }

    /// Who may look at an object, unless it lies face up in a public zone or is in none.
    #[inline]
    pub(crate) fn seers(&self, id: ObjectId) -> Option<Seats> {
        let object = self.objects.get(id.index())?;
        let is_top = || self.seat(object.owner).library.last() == Some(&id);
        match object.zone? {
            Zone::Library if self.sight.is_usual() && (self.index.in_force.is_empty() || !is_top()) => {
                Some(Seats::NOBODY)
            }
            Zone::Battlefield | Zone::Graveyard | Zone::Exile | Zone::Stack if !object.is(Flags::FACE_DOWN) => None,
            zone => self.find_seers(id, zone),
        }
    }

    #[inline(never)]
    fn find_seers(&self, id: ObjectId, zone: Zone) -> Option<Seats> {
        let (object, card) = (&self[id], self.refer(id));
        let shows_it = |item: &StackItem| {
            let cause = item.context.vars.last().filter(|_| item.kind == StackKind::Reflexive);
            item.context.this == Some(card)
                || item.context.paid.contains(&card.into())
                || cause.is_some_and(|done| done.is_reveal && done.things.contains(&card.into()))
        };
        let by_the_rules = match zone {
            // 602.2a, 701.20a: a card stays revealed while its ability, or what its revealing paid for or triggered,
            // is on the stack.
            Zone::Hand if self.stack.iter().any(shows_it) => self.everyone(),
            Zone::Hand if self.has_been_forecast(card) => self.everyone(),
            Zone::Hand => self.seers_of_hand(object.owner),
            Zone::Library if self.seat(object.owner).library.last() == Some(&id) && !self.is_casting_from_library() => {
                self.seers_of_top(object.owner)
            }
            Zone::Library => Seats::NOBODY,
            Zone::Outside if self.is_waiting_companion(id) => return None,
            // 723.4: a player who controls them does not see it.
            Zone::Outside => return Some(self.shown_to(card) | object.owner.into()),
            _ if !object.is(Flags::FACE_DOWN) => return None,
            Zone::Battlefield | Zone::Stack => {
                let lenses = self.rules().filter(
                    |(rule, scope)| matches!(rule, Rule::FaceDownSeen(what) if scope.matches(what, card.into())),
                );
                lenses.map(|(_, scope)| scope.you).chain([object.controller]).collect()
            }
            Zone::Exile | Zone::Graveyard | Zone::Command => {
                self.notes_on(card).filter_map(|note| self.entitled_by(note)).collect()
            }
        };
        let search = self.sight.searching.filter(|search| search.owner == object.owner && search.zones.contains(zone));
        Some(
            self.with_onlookers(
                by_the_rules | self.shown_to(card) | search.iter().map(|search| search.searcher).collect(),
            ),
        )
    }

    pub(crate) fn secret(&self, id: ObjectId) -> Option<Secret> {
        Some(Secret::new(id, self.zone_of(id)?, self.seers(id)?.to_vec()))
    }

    /// Whether not being asked would tell the player that hidden cards are the same, since the answer that is forced
    /// treats them differently.
    #[inline]
    pub(super) fn would_tell_of_likeness(&self, player: PlayerId, ask: &Ask, forced: &Answer) -> bool {
        let is_unseen = |it: &&Entity| matches!(**it, Entity::Object(id) if !self.may_look(player, id));
        let splits = |options: &[Entity], chosen: &[Entity]| {
            chosen.iter().any(|it| is_unseen(&it)) && options.iter().filter(is_unseen).any(|it| !chosen.contains(it))
        };
        self.audience == Audience::Players
            && match (ask, forced) {
                (Ask::Choose { options, .. } | Ask::Apply(options), Answer::Entities(chosen)) => {
                    splits(options, chosen)
                }
                (Ask::Targets(groups), Answer::Targets(chosen)) => {
                    groups.iter().zip(chosen).any(|(group, chosen)| splits(&group.options, chosen))
                }
                (Ask::Divide { among, .. }, Answer::Divide(given)) => {
                    let (options, chosen) = (among.iter().map(|share| share.to), given.iter().map(|(to, _)| *to));
                    splits(&Vec::from_iter(options), &Vec::from_iter(chosen))
                }
                (Ask::Order(things), _) => things.iter().any(|it| is_unseen(&it)),
                _ => false,
            }
    }

    /// Whether an object has become a hidden card, so that its id would tell a player which one.
    pub(super) fn has_gone_out_of_sight(&self, object: Ref) -> bool {
        !self.is_live(object) && self.seers(object.id).is_some()
    }

    /// 603.2f: whether an event has taken a card from one hidden zone to another, with no player but some seeing it.
    /// A card that triggers on being drawn is revealed for that.
    pub(super) fn has_moved_unseen(&self, event: &Happening) -> bool {
        let (Some(Thing::Object(old)), Some(new)) = (event.subject, event.arrived) else { return false };
        let is_hidden = |card: Ref| self.facts(card).object.zone.is_some_and(Zone::is_hidden);
        let is_public = |card: Ref| self.players_from(self.turn.active).all(|player| self.shown_to(card).has(player));
        event.on != On::Draws && [old, new].into_iter().all(|card| is_hidden(card) && !is_public(card))
    }

    pub(crate) fn everyone(&self) -> Seats {
        (0..self.players.len() as u8).map(PlayerId).collect()
    }

    /// 402.3, 810.5.
    fn seers_of_hand(&self, owner: PlayerId) -> Seats {
        let is_shown = self.index.shows_hands
            && self.ruled(owner, |rule| if let Rule::HandSeen(whose) = rule { Some(whose) } else { None });
        if is_shown { self.everyone() } else { self.team(owner).collect() }
    }

    /// Whether an object lets its controller look at the cards exiled with it.
    fn shows_exiled_cards(&self, source: ObjectId) -> bool {
        let shows = |kind: &AbilityKind| match kind {
            AbilityKind::Static(it) => it.effect == Continuous::Rule(Rule::ExiledCardsSeen),
            _ => false,
        };
        self.chars(source).has(Keyword::Hideaway)
            || self.chars(source).abilities().any(|held| shows(&held.ability.kind))
    }

    /// 401.5: those whom an effect lets see the top card of a player's library.
    pub(crate) fn seers_of_top(&self, owner: PlayerId) -> Seats {
        let sees_top = |&viewer: &PlayerId| {
            self.rules().any(|(rule, scope)| match rule {
                Rule::TopCardSeen(whose, by) => scope.player_matches(whose, owner) && scope.player_matches(by, viewer),
                _ => false,
            })
        };
        self.with_onlookers(self.players_from(PlayerId(0)).filter(sees_top).collect())
    }

    /// 702.57b: such a card stays revealed for the rest of the upkeep.
    fn has_been_forecast(&self, card: Ref) -> bool {
        let is_of_this_turn = |note: &Note| matches!(note, Note::Used { turn, .. } if *turn == self.turn.number);
        self.turn.step == Step::Upkeep
            && self.chars(card.id).has(Keyword::Forecast)
            && self.notes_on(card).any(is_of_this_turn)
    }

    /// 401.5: the next card stays unseen until the spell has been cast.
    pub(super) fn is_casting_from_library(&self) -> bool {
        let casting = || self.casting_of(self.stack.last()?.id.object()?);
        self.progress.acting && casting().is_some_and(|casting| casting.from == Some(Zone::Library))
    }

    /// 702.75a, 702.143a: the player whom a note lets look at a card that is face down in exile.
    fn entitled_by(&self, note: &Note) -> Option<PlayerId> {
        match *note {
            Note::SetAside(SetAsideBy::Keyword(Keyword::Foretell), _, player) => Some(player),
            Note::ExiledWith(by) if self.is_live(by.source) && self.shows_exiled_cards(by.source.id) => {
                Some(self[by.source.id].controller)
            }
            _ => None,
        }
    }

    fn shown_to(&self, card: Ref) -> Seats {
        self.sight.shown.iter().filter(|(shown, _)| *shown == card).map(|(_, players)| *players).collect()
    }

    /// Who may look at an object once it has moved, if it goes to a hand, to a library or face down to exile.
    #[inline]
    pub(super) fn seers_on_arrival(&self, change: &Move) -> Option<Seats> {
        let card = change.what;
        match change.to {
            Zone::Hand => Some(self.with_onlookers(self.seers_of_hand(self[card.id].owner))),
            Zone::Library if change.position == Position::Shuffled => Some(Seats::NOBODY),
            // It has yet to be put in its place.
            Zone::Library => Some(self.seers(card.id).unwrap_or_else(|| self.everyone())),
            // 406.3: whoever was told to look at it may go on looking.
            Zone::Exile => change.arrival.as_ref().filter(|arrival| arrival.face_down.is_some()).map(|arrival| {
                self.shown_to(card) | arrival.notes.iter().filter_map(|note| self.entitled_by(note)).collect()
            }),
            Zone::Battlefield | Zone::Stack | Zone::Graveyard | Zone::Command | Zone::Outside => None,
        }
    }

    /// 701.20a, 701.20e: the players see a card until the effect is over.
    pub(super) fn show(&mut self, card: Ref, to: Seats) {
        if to != Seats::NOBODY {
            self.sight.shown.push((card, to));
        }
    }

    /// 708.12: keeps what a face-down permanent is underneath, for the spell or ability that reveals it.
    pub(super) fn unmask(&mut self, permanent: Ref, by: Option<Ref>) {
        let card = self.likeness_of(permanent, self[permanent.id].card.0.at_rest());
        self.sight.unmasked.push(Unmasked { by, permanent, card });
    }

    /// A reference to no object, whose reads give this one with other characteristics.
    pub(super) fn likeness_of(&mut self, original: Ref, base: &'static Characteristics) -> Ref {
        let (id, stamp) = (original.id, self.tick());
        let flags = self[id].flags - Flags::FACE_DOWN;
        let object = Object { base, flags, stamp, derived: None, blueprint: None, ..self[id] };
        self.past.push(LastKnown { id, object, detail: None });
        Ref { id, stamp }
    }

    /// 406.3: a player who gains a permanent with hideaway may look at its card from then on.
    pub(super) fn show_what_is_hidden_away(&mut self, permanent: ObjectId) {
        let source = self.refer(permanent);
        let linked = self.notes.iter().filter(|(_, note)| matches!(note, Note::ExiledWith(by) if by.source == source));
        let seen: Vec<_> = linked.filter_map(|(card, note)| Some((*card, self.entitled_by(note)?.into()))).collect();
        self.sight.shown.extend(seen);
    }

    /// 401.4, 701.20d: cards have been put in an order that no player but the arranger, if there is one, knows.
    pub(super) fn lose_sight_of(&mut self, cards: &[Ref], arranger: Option<PlayerId>) {
        for (_, players) in self.sight.shown.iter_mut().filter(|(card, _)| cards.contains(card)) {
            *players = arranger.into_iter().filter(|arranger| players.has(*arranger)).collect();
        }
    }

    /// 401.6, 701.20d: the revealed cards of a library that is shuffled become new objects.
    pub(super) fn renew_revealed_cards(&mut self, owner: PlayerId) {
        let shown = self.sight.shown.iter().map(|(card, _)| *card);
        let is_revealed = |card: &Ref| {
            (self[card.id].zone, self[card.id].owner) == (Some(Zone::Library), owner)
                && !self.sight.found.contains(card)
                && self.seers(card.id).is_some_and(|seers| self.players_from(owner).all(|it| seers.has(it)))
        };
        for card in shown.chain(self.top(owner, 1)).filter(is_revealed).collect::<Vec<_>>() {
            if self.is_live(card) {
                self.renew(card.id);
            }
        }
    }

    /// 701.20d, 701.24b.
    pub(super) fn lose_sight_of_library(&mut self, owner: PlayerId) {
        self.sight.searched.retain(|search| search.owner != owner);
        let (objects, found) = (&self.objects, &self.sight.found);
        self.sight.shown.retain(|(card, _)| {
            let object = &objects[card.id.index()];
            (object.zone, object.owner) != (Some(Zone::Library), owner) || found.contains(card)
        });
    }

    /// Ends what was shown for a while. A card that is face down in exile stays in sight (406.3).
    #[inline]
    pub(super) fn stop_showing(&mut self) {
        self.sight.found.clear();
        self.sight.searched.clear();
        self.sight.unmasked.clear();
        if self.sight.shown.is_empty() {
            return;
        }
        let objects = &self.objects;
        self.sight.shown.retain(|(card, _)| {
            let object = &objects[card.id.index()];
            object.stamp == card.stamp && object.zone == Some(Zone::Exile) && object.is(Flags::FACE_DOWN)
        });
    }
}
