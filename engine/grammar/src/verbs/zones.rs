//! Verbs that move objects: destroy, exile, sacrifice, discard, return, put, meld.

use crate::anaphora::{Mention, Note};
use crate::build::*;
use crate::lexer::lex;
use crate::nouns::{Description, Noun, Thing};
use crate::parser::{Parser, WorksIn};
use crate::words::{Number, card_type};

impl Parser<'_> {
    pub(super) fn destroy(&mut self) -> Option<Effect> {
        let victims = self.permanents()?;
        let others = (matches!(victims.select, Select::All(_)) && self.sees("or all"))
            .then(|| self.after("or", Self::permanents))
            .flatten();
        let unstoppable = self.eat_any(&[
            ". it|they can't be regenerated",
            ". that creature can't be regenerated",
            ". those creatures can't be regenerated",
            ". a creature destroyed this way can't be regenerated",
            ". creatures destroyed this way can't be regenerated",
            ". the creature can't be regenerated",
            "and it can't be regenerated",
        ]) || (self.sees("if|unless") || self.sees(", where"))
            && self
                .next_sentence(|p| {
                    require(p.eat_any(&[
                        "a creature destroyed this way can't be regenerated",
                        "it|they can't be regenerated",
                    ]))
                })
                .is_some();
        let regeneration = if unstoppable { Regeneration::Forbidden } else { Regeneration::Allowed };
        if let Some(others) = others {
            // A ban on regenerating may be about the creatures alone.
            require(victims.noun.types == others.noun.types)?;
            let options = [victims.select, others.select].map(|select| Effect::Destroy(select, regeneration));
            let either = Effect::OneOf(self.actor(), options.into());
            return self.record("destroyed", victims.noun.moved_to(Zone::Graveyard), either).map(|(_, effect)| effect);
        }
        self.act("destroyed", &victims, Some(Zone::Graveyard), |select| Effect::Destroy(select, regeneration))
    }

    /// Objects to be moved, with the zone that the text says a named one is in.
    fn moved_things(&mut self) -> Option<Thing> {
        let mut thing = self.things().filter(|thing| !thing.noun.player)?;
        self.origin(&mut thing);
        Some(thing)
    }

    fn origin(&mut self, thing: &mut Thing) {
        if thing.noun.zone == Some(Zone::Command) && thing.is_choice() {
            self.eat("from the command zone");
        } else if matches!(thing.select, Select::This | Select::Subject | Select::Var(_) | Select::Host)
            && let Some((zone, _)) = self.after("from", |p| {
                p.aside(Self::zone).filter(|(zone, _)| thing.select == Select::This || thing.noun.zone == Some(*zone))
            })
        {
            thing.origin = Some(zone);
            if thing.select == Select::This && !self.has_moved_this() {
                self.found.works_in = WorksIn::Only(zone);
            }
        }
    }

    /// 113.6m: whether the cost or the trigger has put this object where the effect finds it.
    pub(super) fn has_moved_this(&self) -> bool {
        let moved = |m: &Mention| m.noun.zone.is_some_and(|zone| zone != Zone::Battlefield && zone != Zone::Stack);
        self.mentions().any(|(_, mention)| mention.select == Some(Select::This) && moved(mention))
    }

    pub(super) fn exile(&mut self) -> Option<Effect> {
        let mut thing = self.moved_things()?;
        self.one_for_each(&mut thing);
        if self.eat("until") {
            if self.sees("an opponent") {
                return self.exile_until_event(&thing);
            }
            let is_this = self.sees("it") && !thing.is_single() && self.found.named_this && self.eat("it")
                || self.aside(Self::this)?.select == Select::This;
            require(is_this && self.eat("leaves the battlefield"))?;
            return self.act("exiled", &thing, Some(Zone::Exile), Effect::ExileUntilThisLeaves);
        }
        let face_down = self.eat("face down");
        if let Select::Top(_, cards) = &mut thing.select
            && face_down
        {
            **cards = self.for_each((**cards).clone());
        }
        let counters = self.after("with", Self::entry_counters).unwrap_or_default();
        let destination =
            Destination { entry: Entry { counters, face_down, ..Entry::default() }, ..Zone::Exile.into() };
        // Where this card itself is, the ability's own zone says.
        let origin = thing.origin.filter(|_| thing.select != Select::This);
        let exile =
            self.act("exiled", &thing, Some(Zone::Exile), |select| move_to(found_in(select, origin), destination))?;
        // 406.3: whoever has looked at it may go on looking.
        let looks = face_down
            && !self.line_has("play|cast")
            && self
                .first_after(&[". you may look at it|them", ". you may look at that|those card|cards"], |p| {
                    p.expect("for as long as it|they remain|remains exiled")
                })
                .is_some();
        if !looks {
            return Some(exile);
        }
        Some(sequence([exile, each(Select::You, Effect::Look(self.outcome("exiled")?.select))]))
    }

    pub(super) fn sacrifice(&mut self) -> Option<Effect> {
        let theirs = controlled_by(is(self.actor()));
        if let Some(part) = self.attempt(|p| p.part_to_give_up(&theirs)) {
            return self.act("sacrificed", &part, Some(Zone::Graveyard), Effect::Sacrifice);
        }
        if let Some(kind) = self.after("half the", Self::description) {
            let from = and([kind.located()?, theirs]);
            self.eat("of their|your choice");
            let half = chosen(self.actor(), from.clone(), Quantity::Exactly(self.halved(count(from))?));
            let thing = self.unfound(half, kind.noun, Number::Many);
            return self.act("sacrificed", &thing, Some(Zone::Graveyard), Effect::Sacrifice);
        }
        let things = self.list("and", |p| {
            let choice = p.attempt(|p| p.choice_among(|kind| Some(and([kind.located()?, theirs.clone()]))));
            choice.or_else(|| p.thing()).filter(|thing| !thing.noun.player && !p.sees_predicate())
        })?;
        let mut thing = self.join(things)?;
        self.one_for_each(&mut thing);
        self.act("sacrificed", &thing, Some(Zone::Graveyard), Effect::Sacrifice)
    }

    pub(super) fn discard(&mut self) -> Option<Effect> {
        let hand = cards_in(Zone::Hand, is(self.actor()));
        let in_hand = |kind: &Description| {
            require(kind.noun.card && kind.implied.is_none())?;
            Some(and([hand.clone(), if kind.filter == Filter::Card { Filter::Any } else { kind.filter.clone() }]))
        };
        let thing = if let Some(count) = self.attempt(|p| {
            p.amount_of("card|cards").filter(|count| !matches!(count, Value::N(_)) && !p.sees("at random"))
        }) {
            self.unfound(
                chosen(self.actor(), hand.clone(), Quantity::Exactly(count)),
                Noun::card(Zone::Hand),
                Number::Many,
            )
        } else if let Some(choice) = self.attempt(|p| p.choice_among(in_hand)) {
            choice
        } else if let Some(kind) = self.after("all", Self::description) {
            self.unfound(all(in_hand(&kind)?), kind.noun, Number::Many)
        } else {
            self.eat("all the cards in");
            self.thing().filter(|thing| !thing.noun.player)?
        };
        if thing.select == Select::This {
            self.found.works_in = WorksIn::Only(Zone::Hand);
        }
        self.act("discarded", &thing, Some(Zone::Graveyard), Effect::Discard)
    }

    pub(super) fn return_to(&mut self) -> Option<Effect> {
        // "Return to the battlefield all ...".
        if let Some(destination) = self.attempt(Self::destination) {
            let thing = self.moved_things()?;
            return self.send("returned", &thing, destination);
        }
        self.moves("returned")
    }

    pub(super) fn put(&mut self) -> Option<Effect> {
        if let Some(destination) = self.attempt(|p| require(p.sees("onto")).and_then(|()| p.destination())) {
            let thing = self.moved_things()?;
            return self.send("put", &thing, destination);
        }
        self.moves("put")
    }

    /// "One into your hand and the rest on the bottom of your library".
    fn moves(&mut self, how: &'static str) -> Option<Effect> {
        let moves = self.list("and", |p| {
            let mut thing = p.moved_things()?;
            if p.eat("back in any order") {
                require(thing.noun.zone == Some(Zone::Library))?;
                return p.send(how, &thing, in_library(Position::Top));
            }
            if let Some(effect) = p.attempt(|p| p.top_or_bottom(&thing)) {
                return Some(effect);
            }
            let to_owner =
                p.sees("to its owner 's hand") && thing.is_single() && !p.mentions().any(|(_, m)| m.noun.player);
            let mut destination = p.destination()?;
            p.one_for_each(&mut thing);
            if let Some(Select::Chosen(host)) = &mut destination.entry.attached_to {
                // 608.2d: only what it could be attached to can be chosen.
                let fits = related(Relation::CanBeAttachedTo, Filter::Is(Select::Candidate));
                require(thing.is_single())?;
                host.from = and([host.from.clone(), such_that(Condition::Is(thing.clone().settled()?, fits))]);
            }
            let own_zone = |p: &mut Self| p.zone_word().filter(|zone| *zone != Zone::Library).map(Destination::from);
            if let Some(other) = p.after("or", Self::destination).or_else(|| p.after("or", own_zone)) {
                require(thing.is_single() && !thing.is_choice())?;
                if destination.zone != other.zone {
                    let options = |card: Select| {
                        Effect::OneOf(Select::Actor, [destination, other].map(|to| move_to(card.clone(), to)).into())
                    };
                    return p
                        .act(how, &thing, None, options)
                        .filter(|_| p.sentence_has("shuffle") || p.rest().len() < 2);
                }
                return Some(Effect::OneOf(
                    p.actor(),
                    [destination, other].map(|to| move_to(thing.select.clone(), to)).into(),
                ));
            }
            if to_owner
                && (matches!(thing.select, Select::Target(_)) && p.sees(",|. then? that player")
                    || matches!(thing.select, Select::Var(_)) && p.sees("unless that player"))
            {
                p.mention(owner_of(thing.select.clone()), Noun::player(), Number::One);
            }
            p.origin(&mut thing);
            if destination.entry.face_down {
                destination.entry.listed = p
                    .first_after(&[". it 's|is a|an", ". they're", ". they are"], Self::face_down_values)
                    .map(Box::new);
                require(!p.sees(". it 's|is") && !p.sees(". they're|they") && !p.sees("if"))?;
            } else if destination.zone == Zone::Battlefield {
                destination
                    .entry
                    .counters
                    .extend(p.after(". each of them enters with", Self::entry_counters).into_iter().flatten());
                destination.entry.changes = p.after(".", Self::what_it_enters_as).unwrap_or_default();
                let conditional = |p: &mut Self| p.aside(Self::leading_condition).zip(p.what_it_enters_as());
                if p.sees(". if x")
                    && let Some((condition, changes)) = p.after(".", conditional)
                {
                    let changed =
                        Destination { entry: Entry { changes, ..destination.entry.clone() }, ..destination.clone() };
                    let either =
                        |cards: Select| branch(condition, move_to(cards.clone(), changed), move_to(cards, destination));
                    return p.act(how, &thing, Some(Zone::Battlefield), either);
                }
            }
            let rider = p.attempt(|p| p.entering_rider(&thing).filter(|_| destination.zone == Zone::Battlefield));
            Some(sequence(rider.into_iter().chain([p.send(how, &thing, destination)?])))
        });
        moves.map(sequence)
    }

    /// "If a creature enters this way, it enters with ...": a replacement that is set up before the move (614.12).
    fn entering_rider(&mut self, thing: &Thing) -> Option<Effect> {
        let kind = self.after(". if a|an", Self::description).filter(|_| matches!(thing.select, Select::Target(_)))?;
        let counters = self.after("enters this way , it enters with", Self::entry_counters)?;
        let on = Pattern { other: THIS, ..event(enters(), and([thing.filter()?, kind.filter])) };
        require(self.source.is_spell())?;
        Some(apply(replace(on, Replace::Entering(enter(Entry { counters, ..Entry::default() }))), Duration::EndOfTurn))
    }

    /// 611.2e: "That creature is a black Zombie" holds as it enters.
    fn what_it_enters_as(&mut self) -> Option<Vec<Change>> {
        require(
            self.sees("they're")
                || self.eat_any(&["they", "those creatures|permanents"]) && self.sees("are|have")
                || self.eat_any(&["it|he|she", "that creature|permanent"]) && self.sees("is|'s|has"),
        )?;
        require(!self.sentence_has("copy|choice"))?;
        let mut changes = self.changes()?;
        while self.sees("and is|are|has|have") {
            changes.extend(self.after("and", Self::changes)?);
        }
        self.at_sentence_end().then_some(changes)
    }

    fn top_or_bottom(&mut self, thing: &Thing) -> Option<Effect> {
        self.expect("on")?;
        self.eat("your|their choice of");
        self.expect("the top or bottom of")?;
        require(self.owners_zone()? == Zone::Library && thing.is_single() && !thing.is_choice())?;
        let options = [Position::Top, Position::Bottom].map(|end| move_to(thing.select.clone(), in_library(end)));
        Some(Effect::OneOf(self.actor(), options.into()))
    }

    pub(super) fn send(&mut self, how: &'static str, thing: &Thing, destination: Destination) -> Option<Effect> {
        let zone = destination.zone;
        let how = if how == "put" && zone == Zone::Battlefield { "put onto the battlefield" } else { how };
        // A permanent whose ability this is may have gone to another player's graveyard.
        let is_if_yours =
            thing.select == Select::This && self.sentence_had("dies") && self.line_had("from your graveyard");
        let found = |select| match found_in(select, thing.origin) {
            Select::All(there) if is_if_yours => all(and([*there, owned_by(Filter::You)])),
            found => found,
        };
        self.act(how, thing, Some(zone), |select| move_to(found(select), destination))
    }

    /// A hand, graveyard or library. A card goes to its owner's, whichever the text names (400.3).
    pub fn owners_zone(&mut self) -> Option<Zone> {
        require(self.eat_any(&[
            "its|their|his|her owner|owners 's",
            "your|their",
            "that|the player 's",
            "his or her",
        ]))?;
        self.zone_word()
    }

    pub fn destination(&mut self) -> Option<Destination> {
        if self.eat("to|into the command zone") {
            return Some(Zone::Command.into());
        }
        // "Return that card under your control" can mean only the battlefield.
        if self.eat("to|onto the battlefield") || self.sees("under your control") && self.saw("return that card", 3) {
            let entry = Entry { linked: self.source.follows_cards, ..self.entry()? };
            return Some(Destination { entry, ..Zone::Battlefield.into() });
        }
        let mut destination =
            if let Some(end) = self.pick(&[("back? on top", Position::Top), ("on the bottom", Position::Bottom)]) {
                if self.eat("of") && !self.eat_any(&["that library", "the library"]) {
                    require(self.owners_zone()? == Zone::Library)?;
                }
                in_library(end)
            } else {
                if let Some(nth) =
                    self.attempt(|p| p.ordinal().filter(|_| p.eat("from the top") && p.sentence_had("shuffle")))
                {
                    return Some(in_library(Position::Under((nth - 1) as u16)));
                }
                self.expect("to|into")?;
                match self.owners_zone()? {
                    Zone::Library if self.eat("just beneath the top") => {
                        let beneath = self.number().filter(|_| self.eat("cards of that library"));
                        return Some(Destination { beneath: Some(beneath?), ..Zone::Library.into() });
                    }
                    Zone::Library => {
                        in_library(Position::Under((self.ordinal().filter(|_| self.eat("from the top"))? - 1) as u16))
                    }
                    zone => return Some(zone.into()),
                }
            };
        let is_anothers = self.saw("their library", 2) || self.saw("that player 's library", 4);
        destination.in_actors_order = is_anothers && !self.context.other_actor && self.sees("in any order");
        destination.random_order = !self.eat("in any order") && self.eat("in a random order");
        Some(destination)
    }

    /// How a permanent enters: "tapped and attacking", "under your control", "with a +1/+1 counter on it".
    pub fn entry(&mut self) -> Option<Entry> {
        let mut entry = Entry::default();
        loop {
            let joined = usize::from(entry != Entry::default() && self.sees("and tapped|attacking|transformed|with"));
            self.advance(joined);
            if !entry.tapped && self.eat("tapped") {
                entry.tapped = true;
            } else if !entry.attacking && self.eat("attacking") {
                entry.attacking = true;
                entry.against = self.attempt(Self::named_defender);
            } else if !entry.face_down && self.eat("face down") {
                entry.face_down = true;
            } else if !entry.transformed && self.eat("transformed|converted") {
                entry.transformed = true;
            } else if entry.controller.is_none()
                && self.sentence_had("each")
                && self.eat("under the control of that card 's owner")
            {
                entry.controller = Some(owner_of(Select::Candidate));
            } else if entry.controller.is_none() && self.eat("under") {
                let owner = self.eat("its|their|his|her owner|owners 's");
                let player = if owner {
                    owner_of(Select::Candidate)
                } else {
                    self.possessive().filter(Thing::is_single)?.select
                };
                entry.controller = self.expect("control").map(|()| Some(player))?;
            } else if self.sentence_had("aura") && self.eat("attached to it") {
                entry.attached_to =
                    Some(self.aside(|p| p.it_that(|m| !m.noun.subtypes.contains(Subtype::AURA)))?.settled()?);
            } else if self.sees("face up .") {
                self.advance(2);
            } else if let Some(host) = self.after("attached to", |p| p.aside(Self::named_object)) {
                entry.attached_to = Some(host.settled()?);
            } else if let Some(host) = self.after("attached to", |p| p.aside(Self::player).filter(Thing::is_single)) {
                entry.attached_to = Some(host.select);
            } else if !self.context.is_static()
                && let Some(host) = self.after("attached to", |p| {
                    p.aside(|p| p.choice_among(|kind| kind.located()))
                        .filter(|it| it.is_single() && p.at_sentence_end())
                })
            {
                entry.attached_to = Some(host.select);
            } else if self.cursor.read_ahead.take_if(|at| *at == self.cursor.at).is_some() {
                self.after("from", |p| p.aside(Self::zones))?;
            } else if let Some(counters) = self.after("with", Self::entry_counters) {
                entry.counters.extend(counters);
            } else {
                return require(joined == 0).map(|()| entry);
            }
        }
    }

    /// "That player or a planeswalker they control", after "attacking".
    pub fn named_defender(&mut self) -> Option<Select> {
        self.expect("that player|opponent")?;
        let player = match self.that_player().filter(Thing::is_single)?.select {
            // The attacker is the last player to be named, but is not the one attacked.
            Select::Actor => self.sentence_had("attacks").then_some(Select::Other)?,
            player => player,
        };
        Some(if self.eat("or a planeswalker they control") { with_planeswalkers(player) } else { player })
    }

    /// "Two +1/+1 counters on it", with any "for each" or "equal to".
    pub fn entry_counters(&mut self) -> Option<Vec<(Counter, Value)>> {
        if let Some(kind) = self.after("a number of additional?", Self::counter_kind) {
            self.expect("on it|them|him|her equal to")?;
            return Some(vec![(kind, self.value()?)]);
        }
        let counters = self.list("and", Self::some_counters)?;
        self.expect("on it|them|him|her")?;
        let factor = self.for_each(ONE);
        let mut counters: Vec<_> =
            counters.into_iter().map(|(kind, amount)| (kind, times(amount, factor.clone()))).collect();
        counters.extend(self.after("and|plus", Self::entry_counters).into_iter().flatten());
        Some(counters)
    }

    /// 701.42a: the whole of the instruction that melds, once its condition has been read.
    pub fn meld(&mut self) -> Option<Effect> {
        self.expect("exile them , then meld them into")?;
        let back = lex(self.source.melds_into.as_ref()?);
        require(self.rest().iter().map(|token| &token.word).take(back.len()).eq(back.iter().map(|token| &token.word)))?;
        self.advance(back.len());
        let partner = self.recall(|note| if let Note::Partner(filter) = note { Some(filter.clone()) } else { None })?;
        let entry = self.after(". it enters the? battlefield?", Self::entry).unwrap_or_default();
        let (other, pair) = (self.new_var()?, self.new_var()?);
        let both = Select::Union(vec![Select::This, Select::Var(self.read(other))]);
        Some(sequence([
            bind(other, Effect::Pick(chosen(Select::You, partner, Quantity::default()))),
            bind(pair, move_to(both, Zone::Exile)),
            Effect::Meld(Select::Var(self.read(pair)), Box::new(entry)),
        ]))
    }

    /// "You both own and control this creature and a creature named ...", which says what "them" is in melding.
    pub fn meld_condition(&mut self) -> Option<Condition> {
        let leading = self.eat("you both own and control");
        require(self.this()?.select == Select::This && self.eat("and a|an"))?;
        let kind = self.take(card_type)?.0;
        self.expect("named")?;
        let name = self.card_name(&["and"])?;
        let mut state = and([ON_BATTLEFIELD, owned_by(Filter::You), controlled_by(Filter::You)]);
        if !leading {
            state = and([state, self.after("are", Self::adjective)?]);
            self.expect(", and you both own and control them")?;
        }
        let partner = and([state.clone(), Filter::Type(kind), Filter::Named(name), !THIS]);
        self.notes.push(Note::Partner(partner.clone()));
        Some(both([Condition::Is(Select::This, state), Condition::Exists(partner)]))
    }

    /// Takes a "for each" that says how many are chosen, as in "a land for each Gate".
    pub(super) fn one_for_each(&mut self, thing: &mut Thing) {
        if let Select::Chosen(choice) = &mut thing.select
            && choice.count == Quantity::default()
            && let Some(count) = self.after("for each", Self::counted)
        {
            // "You may put a card there for each" is an option each time.
            let is_option = self.sentence_had("may") && self.sentence_had("put|return");
            (choice.count, thing.number) =
                (if is_option { Quantity::UpTo(count) } else { Quantity::Exactly(count) }, Number::Many);
        }
    }

    /// 610.3: the permanents come back right after the event, and nothing goes on the stack.
    fn exile_until_event(&mut self, thing: &Thing) -> Option<Effect> {
        let on = self.aside(Self::trigger_event).filter(|_| thing.noun.zone == Some(Zone::Battlefield))?.patterns;
        let (var, exiled) = self.variable()?;
        let entry = Entry { controller: Some(owner_of(Select::Candidate)), ..Entry::default() };
        let body = Body::new(Vec::new(), move_to(exiled, Destination { entry, ..Zone::Battlefield.into() }));
        // 610.3a, 610.3b: if the event has come already, nothing moves.
        let none_since = |it: &Pattern| {
            Condition::Compare(
                Value::Times(Box::new(it.clone())),
                Compare::Equal,
                Value::TimesBefore(Box::new(it.clone())),
            )
        };
        let is_to_come = both(on.iter().map(none_since));
        let back = Triggered { on, body, at_once: true, ..Triggered::default() };
        let exile = self.act("exiled", thing, Some(Zone::Exile), |select| move_to(select, Zone::Exile))?;
        Some(when(is_to_come, sequence([bind(var, exile), next_time(back)])))
    }

    /// "A tenth of the creatures they control", "all but three lands", "all lands they control except for three".
    fn part_to_give_up(&mut self, theirs: &Filter) -> Option<Thing> {
        let parts = self.attempt(|p| p.fraction().filter(|_| p.eat("the")));
        let kept = if parts.is_none() { self.expect("all").map(|()| self.after("but", Self::number))? } else { None };
        let kind = self.description()?;
        let from = and([kind.located()?, theirs.clone()]);
        self.eat("of their|your choice");
        let whole = count(from.clone());
        let lost = match parts {
            Some(parts) => self.expect(", rounded up").map(|()| part_rounded_up(whole, parts))?,
            None => {
                sum(vec![whole, negative(kept.or_else(|| self.after("except for", Self::cardinal).map(Value::N))?)])
            }
        };
        Some(self.unfound(chosen(self.actor(), from, Quantity::Exactly(lost)), kind.noun, Number::Many))
    }
}
