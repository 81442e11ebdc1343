//! How a permanent enters the battlefield, and what it will be when it does (614.12).

use std::cell::Cell;
use std::sync::{Arc, LazyLock};

use derive_visitor::{Drive, visitor_enter_fn};
use smallvec::SmallVec;

use super::{Arrival, How, Move};
use crate::card::{Characteristics, Has, Layout, ReadDefinition, ReadFace};
use crate::interface::{Journal, ObjectId, Purpose};
use crate::language::{
    AbilityKind, Change, Continuous, Destination, Effect, Entry, Face, Filter, On, Pattern, Position, Rule, Select,
};
use crate::query::{Ghost, Scope};
use crate::rules::asking::At;
use crate::rules::choosing::Verb;
use crate::rules::inherent::FaceDown;
use crate::rules::layers::Layered;
use crate::rules::{Flow, Io, inherent};
use crate::state::{
    Attaching, Attack, Context, Expiry, Flags, Game, Happening, LastingEffect, Link, Nature, Note, Object, Reads, Ref,
    Thing, Things,
};
use crate::vocabulary::{Counter, Keyword, Step, Subtype, Type, Zone};

impl Game {
    /// The move that an instruction proposes.
    pub(crate) fn move_to(&mut self, io: Io, cx: &mut Context, what: Ref, to: &'static Destination) -> Flow<Move> {
        let mut change = Move::new(what, to.zone, How::Put, cx.actor);
        (change.position, change.random_order) = (to.position, to.random_order);
        change.in_actors_order = to.in_actors_order;
        if let Some(above) = &to.beneath {
            change.position = Position::Under(self.scope(cx).amount(above).try_into().unwrap_or(u16::MAX));
        }
        if matches!(to.zone, Zone::Battlefield | Zone::Exile) {
            let arrival = change.arrival.get_or_insert_with(|| Box::new(Arrival::new(cx.actor)));
            self.amend_arrival(io, cx, (arrival, Some(what)), &to.entry)?;
            if to.zone == Zone::Exile {
                arrival.notes.extend(self.link_for_exile(cx, to).map(Note::ExiledWith));
            }
        }
        Ok(change)
    }

    pub(crate) fn amend_arrival(
        &mut self,
        io: Io,
        cx: &mut Context,
        (arrival, what): (&mut Arrival, Option<Ref>),
        entry: &'static Entry,
    ) -> Flow {
        if let Some(host) = &entry.attached_to {
            let host = self.select(io, cx, host, Verb::Other)?.first().copied();
            arrival.attaching = host.map_or(Attaching::Impossible, Attaching::To);
        }
        let scope = Scope { candidate: what.map(Thing::from), ..self.scope(cx) };
        if let Some(controller) = &entry.controller {
            // If that player has left, so has the chance to enter.
            let named = scope.known(controller).into_iter().find_map(Thing::player);
            arrival.controller = named.unwrap_or(arrival.controller);
        }
        arrival.tapped = entry.tapped || (arrival.tapped && !entry.untapped);
        if let Some(defenders) = &entry.against {
            arrival.against = Some(scope.current(defenders).to_vec());
        }
        arrival.blocks = entry.blocking.as_ref().and_then(|it| scope.objects(it).first().copied()).or(arrival.blocks);
        match entry.in_place_of.as_ref().and_then(|other| scope.known(other).first()?.object()) {
            Some(other) => arrival.defender = self.attack_of(other).map(|it| it.defender).filter(|&it| self.exists(it)),
            None => arrival.attacking |= entry.attacking,
        }
        arrival.face |= u8::from(entry.transformed);
        if entry.face_down {
            let listed = entry.listed.as_deref().map(Face::characteristics);
            arrival.face_down = Some(listed.unwrap_or(inherent::face_down(FaceDown::Plain)));
        }
        arrival.notes.extend(entry.manifested.then_some(Note::Manifested));
        arrival.notes.extend(entry.designation.map(Note::Designated));
        arrival.notes.extend(cx.this.filter(|_| entry.linked).map(|this| Note::BroughtWith(Link::new(this, cx.grant))));
        arrival.crafted_with.extend(entry.crafted_with.iter().flat_map(|cards| scope.objects(cards)));
        entry.counters.iter().for_each(|(kind, count)| arrival.add_counters(*kind, scope.amount(count)));
        if !entry.counters.is_empty()
            && entry.controller.is_none()
            && cx.actor != arrival.controller
            && cx.actor != cx.you
        {
            arrival.counters_by = Some(cx.actor);
        }
        if !entry.changes.is_empty() {
            arrival.changes.push((&entry.changes, Arc::new(cx.clone())));
        }
        Ok(())
    }

    /// 122.6: a ban on putting counters on a permanent covers those that it would enter with. So does its own (113.6i).
    pub(crate) fn can_enter_with(&self, what: Ref, arrival: &Arrival, kind: Counter) -> bool {
        let (object, chars) = self.look_ahead(what.id, arrival);
        let ghost = Ghost::new(what, &object, &chars);
        let putting = Happening::new(On::CountersPut(Some(kind)), arrival.controller, what);
        let scope = Scope { ghost: Some(&ghost), ..self.scope_of(Some(what), arrival.controller) };
        !scope.forbids(&putting) && !scope.would_ban_itself(what, &putting)
    }

    /// Its copiable values as it arrives.
    pub(crate) fn arriving_as<'a>(&self, id: ObjectId, arrival: &'a Arrival) -> &'a Characteristics {
        arrival.face_down.or(arrival.blueprint.as_deref()).unwrap_or_else(|| self.face_on_arrival(id, arrival))
    }

    #[inline]
    fn face_on_arrival(&self, id: ObjectId, arrival: &Arrival) -> &'static Characteristics {
        let object = &self[id];
        if object.card.0.faces.len() == 1 && !object.is(Flags::FACE_DOWN) {
            return object.base;
        }
        let has_face = (object.nature == Nature::Card || (object.has_two_faces() && arrival.blueprint.is_none()))
            && usize::from(arrival.face) < object.card.0.faces.len();
        let is_half = object.card.layout() == Layout::Split;
        if has_face || is_half { object.card.0.as_permanent(arrival.face) } else { object.base }
    }

    /// 400.4a, 712.14a: an instant or sorcery cannot enter, and only a double-faced card can enter transformed.
    pub(super) fn can_enter(&self, id: ObjectId, arrival: &Arrival) -> bool {
        let object = &self[id];
        let has_back = matches!(object.card.layout(), Layout::Transform | Layout::Modal | Layout::Prototype);
        // 712.13a: a copy that was made with exceptions has the values of its back face in a note.
        let has_spell_back =
            |note: &Note| matches!(note, Note::Faces(place) if !self.blueprints[place + 1].is_permanent());
        self.arriving_as(id, arrival).is_permanent()
            && (arrival.face == 0
                || ((has_back || object.nature != Nature::Card) && !arrival.notes.iter().any(has_spell_back)))
    }

    /// Whether some static ability gives permanents replacement effects for their own entering.
    pub(super) fn grants_replacements(&self) -> bool {
        let is_own = |change: &Change| match change {
            Change::Grant(ability) => matches!(&ability.kind, AbilityKind::Static(s) if s.is_own()),
            _ => false,
        };
        let mut abilities = self.battlefield.iter().flat_map(|&id| self.chars(id).abilities());
        self.index.sway.on_entering
            && abilities.any(|held| match &held.ability.kind {
                AbilityKind::Static(fixed) => {
                    matches!(&fixed.effect, Continuous::Modify(_, all) if all.iter().any(is_own))
                }
                _ => false,
            })
    }

    /// 614.12: the permanent as it would be, under its own static abilities and the effects that already exist.
    pub(crate) fn look_ahead(&self, id: ObjectId, arrival: &Arrival) -> (Object, Characteristics) {
        match self.glance_ahead(id, arrival) {
            Some((object, chars, unsure)) if unsure.is_empty() => (object, chars.clone()),
            _ => self.try_entering(id, arrival),
        }
    }

    /// What `judge` makes of the permanent as it would be. It has to report to the probe what it reads of that.
    pub(super) fn judge_ahead<T>(
        &self,
        what: Ref,
        arrival: &Arrival,
        judge: impl Fn(&Ghost<'_>, Option<&Cell<Reads>>) -> T,
    ) -> T {
        let judge = |object: &Object, chars: &Characteristics, probe| judge(&Ghost::new(what, object, chars), probe);
        let reads = Cell::new(Reads::empty());
        if let Some((object, chars, unsure)) = self.glance_ahead(what.id, arrival) {
            let judged = judge(&object, chars, Some(&reads).filter(|_| !unsure.is_empty()));
            if !reads.get().intersects(unsure) {
                return judged;
            }
        }
        let (object, chars) = self.try_entering(what.id, arrival);
        judge(&object, &chars, None)
    }

    /// The permanent as it would be with no effect on it, and what effects might change about that.
    fn glance_ahead<'a>(&self, id: ObjectId, arrival: &'a Arrival) -> Option<(Object, &'a Characteristics, Reads)> {
        let (chars, mut sway) = (self.arriving_as(id, arrival), self.index.sway);
        for held in chars.abilities().take_while(|_| chars.roles.has.contains(Has::MODIFIER)) {
            if let AbilityKind::Static(fixed) = &held.ability.kind
                && let Continuous::Modify(select, changes) = &fixed.effect
                && !matches!(select, Select::Host)
            {
                changes.iter().for_each(|change| change.add_to(&mut sway));
            }
        }
        let is_unusual =
            arrival.blueprint.is_some() || self[id].card.layout() == Layout::Flip || chars.room().is_some();
        if sway.on_entering
            || !arrival.changes.is_empty()
            || (self[id].zone == Some(Zone::Stack) && self[id].derived.is_some())
            || (is_unusual && !(self.index.reach.is_empty() && chars.roles.statics.is_empty()))
        {
            return None;
        }
        let (controller, mut flags) = (arrival.controller, self[id].flags & Flags::COMMANDER);
        flags.set(Flags::FACE_DOWN, arrival.face_down.is_some());
        flags.set(Flags::TAPPED, arrival.tapped);
        let (zone, face) = (Some(Zone::Battlefield), arrival.face);
        let base = arrival.face_down.unwrap_or_else(|| self.face_on_arrival(id, arrival));
        Some((Object { zone, controller, flags, face, base, ..self[id] }, chars, sway.writes))
    }

    /// Puts the permanent onto the battlefield in a copy of the game.
    #[inline(never)]
    fn try_entering(&self, id: ObjectId, arrival: &Arrival) -> (Object, Characteristics) {
        let is_spell = self[id].zone == Some(Zone::Stack);
        let mut trial = self.sketch();
        let old = trial.refer(id);
        trial.delist(id);
        trial.take_from_zone(id);
        trial.land(old, &Arrival { counters: SmallVec::new(), ..arrival.clone() });
        if is_spell {
            trial.follow_to_battlefield(old, trial.refer(id));
        }
        trial.count_newest_as_entering();
        if trial.patch_layers().is_none() {
            trial.apply_layers();
        }
        (trial[id], trial.chars(id).clone())
    }

    /// Looks ahead for a way of entering that relates other objects to the permanent, as amplify does.
    pub(super) fn foresee_for(&self, effect: &Effect, cx: &mut Context) {
        let mut relates = false;
        effect.drive(&mut visitor_enter_fn(|filter: &Filter| {
            relates |= matches!(filter, Filter::Related(_, other) if matches!(**other, Filter::Is(Select::This)));
        }));
        if let (Some(this), Some(arrival)) = (cx.this, &mut cx.arrival) {
            arrival.foreseen = relates.then(|| Arc::new(self.look_ahead(this.id, arrival).1));
        }
    }

    /// A copy to try things on, which keeps no journal.
    pub(crate) fn sketch(&self) -> Self {
        // Nobody hears what is read in the copy.
        self.note_read(Reads::STATE);
        let mut trial = self.clone();
        (trial.journal, trial.journal_level) = (Vec::new(), Journal::Off);
        trial
    }

    /// 306.5b, 310.4b, 714.3a: adds the counters that it enters with by being what it is, and says whether there were any.
    pub(super) fn add_starting_counters(&self, change: &mut Move) -> bool {
        let Some(arrival) =
            change.arrival.as_mut().filter(|a| change.to == Zone::Battlefield && !a.has_starting_counters)
        else {
            return false;
        };
        arrival.has_starting_counters = true;
        let chars = self.arriving_as(change.what.id, arrival);
        let counters = starting_counters(chars).filter(|_| !chars.has(Keyword::ReadAhead));
        counters.inspect(|&(kind, count)| arrival.add_counters(kind, count)).is_some()
    }

    /// Makes the last choices for a permanent that is entering, and says whether it can.
    pub(super) fn finish_arrival(&mut self, io: Io, change: &mut Move) -> Flow<bool> {
        self.add_starting_counters(change);
        let (what, Some(arrival)) = (change.what, change.arrival.as_mut()) else { return Ok(true) };
        if !arrival.counters.is_empty()
            && (self.index.forbids & On::CountersPut(None).kinds() != 0
                || self.arriving_as(what.id, arrival).own_bans(On::CountersPut(None)).next().is_some())
        {
            let mut counters = std::mem::take(&mut arrival.counters);
            counters.retain(|(kind, _)| self.can_enter_with(what, arrival, *kind));
            arrival.counters = counters;
        }
        let at = At(arrival.controller, Some(what.id.into()));
        // 611.2e: the effect that puts it there may make it an Aura.
        let is_aura = match arrival.changes[..] {
            [] => self.arriving_as(what.id, arrival).subtypes.contains(Subtype::AURA),
            _ => self.look_ahead(what.id, arrival).1.subtypes.contains(Subtype::AURA),
        };
        if is_aura || arrival.attaching != Attaching::Unspecified {
            // What it can be attached to depends on its types and colors.
            let (object, chars) = match self.glance_ahead(what.id, arrival) {
                Some((object, chars, unsure)) if !unsure.intersects(Reads::TYPES | Reads::COLORS) => {
                    (object, chars.clone())
                }
                _ => self.try_entering(what.id, arrival),
            };
            let ghost = Ghost::new(what, &object, &chars);
            let scope = Scope { ghost: Some(&ghost), ..self.scope_of(Some(what), arrival.controller) };
            let fits = |host: &Thing| scope.can_attach(what, *host);
            let host = match arrival.attaching {
                Attaching::To(host) => Some(host).filter(fits),
                Attaching::Impossible => None,
                // 303.4f.
                Attaching::Unspecified => {
                    let options: Things = scope.all(&Filter::Any).into_iter().filter(fits).collect();
                    self.choose_one(io, at, Purpose::Entering, &options)?
                }
            };
            arrival.attaching = host.map_or(Attaching::Impossible, Attaching::To);
            // 303.4g, 303.4i: with nothing to enchant it stays where it is, and a spell goes to the graveyard.
            if is_aura && host.is_none() {
                let is_spell = self[what.id].zone == Some(Zone::Stack);
                *change = Move::new(what, Zone::Graveyard, How::Put, change.by);
                return Ok(is_spell);
            }
        }
        // 310.8a.
        if self.arriving_as(what.id, arrival).is(Type::Battle) {
            let options = self.possible_protectors(self.arriving_as(what.id, arrival), arrival.controller);
            arrival.notes.extend(self.choose_protector(io, at, what, &options)?);
        }
        // 509.4a.
        let controller = arrival.controller;
        arrival.blocks.take_if(|it| {
            !self.attacks().any(|attack| attack.attacker == *it && self.same_team(attack.defending_player, controller))
        });
        // 508.4.
        if arrival.attacking && self.is_active(arrival.controller) && self.turn.step.is_combat() {
            let mut defenders = self.defenders();
            defenders.retain(|it| arrival.against.as_ref().is_none_or(|allowed| allowed.contains(it)));
            arrival.defender = self.choose_one(io, at, Purpose::Entering, &defenders)?;
        }
        Ok(true)
    }

    /// What comes with a permanent's way of entering, and lasts for a time or is remembered from its spell.
    fn begin_effects_of_arrival(&mut self, old: Ref, arrival: &Arrival) {
        static SENT_AGAINST: LazyLock<Continuous> = LazyLock::new(|| {
            let (subject, other) = (Filter::Is(Select::This), Filter::Is(Select::Actor));
            Continuous::Rule(Rule::Require(Pattern { on: On::Attacks, subject, other, ..Pattern::default() }))
        });
        let new = self.refer(old.id);
        let context = |actor| Arc::new(Context { actor, ..Context::new(Some(new), arrival.controller) });
        if let (Some((expiry, _)), Some(values)) = (&arrival.reverts, &arrival.blueprint) {
            let copy = LastingEffect::Copy { objects: vec![new], values: values.clone() };
            self.add_lasting(copy, &context(arrival.controller), *expiry);
        }
        if let Some(&[Thing::Player(player)]) = arrival.against.as_deref().filter(|_| !arrival.attacking) {
            self.add_lasting(
                LastingEffect::Other { effect: &SENT_AGAINST, left: 0 },
                &context(player),
                Expiry::EndOfTurn,
            );
        }
        // 702.174b: the gift goes to the player who was chosen for the spell.
        if arrival.notes.iter().any(|note| matches!(note, Note::Cast(casting) if casting.paid(Keyword::Gift))) {
            let chosen = self.notes_on(old).find(|note| matches!(note, Note::Named(_))).cloned();
            self.note_on_arrival(new, chosen);
        }
    }

    fn join_attack(&mut self, new: Ref, defender: Thing, arrival: &Arrival) {
        let defending_player = self.defender_of(defender).unwrap_or(arrival.controller);
        self.combat.attacks.push(Attack { attacker: new, defender, defending_player });
        let is_late = self.turn.step > Step::DeclareAttackers;
        self.add_flags(new.id, if is_late { Flags::ATTACKING | Flags::UNBLOCKED } else { Flags::ATTACKING });
    }

    /// 506.3a: what is not printed as a creature enters attacking only if effects make it one, with the counters that it
    /// has arrived with.
    pub(super) fn attack_if_animated(&mut self, new: Ref, arrival: &Arrival) {
        let Some(defender) = arrival.defender.filter(|_| !self[new.id].is(Flags::ATTACKING)) else { return };
        if self.will_be_a_creature(new) {
            self.join_attack(new, defender, arrival);
        }
    }

    /// Whether a permanent that has just arrived is a creature once effects apply to it.
    pub(super) fn will_be_a_creature(&self, new: Ref) -> bool {
        let mut trial = self.sketch();
        trial.apply_layers();
        trial.chars(new.id).is(Type::Creature)
    }

    /// Puts an object that is in no zone onto the battlefield. `old` is what it was before.
    pub(crate) fn land(&mut self, old: Ref, arrival: &Arrival) {
        let (id, new) = (old.id, self.refer(old.id));
        let base = arrival.face_down.unwrap_or_else(|| self.face_on_arrival(id, arrival));
        let object = self.unplaced(id);
        (object.base, object.face) = (base, arrival.face);
        (object.holder, object.controller) = (arrival.holder.unwrap_or(arrival.controller), arrival.controller);
        object.flags |= Flags::NEW;
        object.flags.set(Flags::TAPPED, arrival.tapped);
        object.flags.set(Flags::FACE_DOWN, arrival.face_down.is_some());
        // 608.3f: a copy of a permanent spell becomes a token.
        if object.nature == Nature::Copy {
            object.nature = Nature::Token;
        }
        let faces =
            arrival.notes.iter().find_map(|note| if let Note::Faces(place) = note { Some(*place) } else { None });
        if let Some(place) = faces.filter(|_| arrival.face > 0) {
            self.set_blueprint(id, self.blueprints[place + 1].clone());
        } else if let Some(blueprint) = arrival.reverts.as_ref().map_or(&arrival.blueprint, |(_, beneath)| beneath) {
            self.set_blueprint(id, blueprint.clone());
        }
        self.begin_effects_of_arrival(old, arrival);
        self.put_in_zone(id, Zone::Battlefield, 0);
        if let Some(host) = arrival.attaching.host() {
            self.set_host(id, host);
        }
        self.note_on_arrival(new, arrival.notes.iter().cloned());
        for &card in &arrival.crafted_with {
            self.add_note(card, Note::ExiledWith(self.link_of_text(new)));
        }
        if let Some(defender) = arrival.defender.filter(|_| self.chars(id).is(Type::Creature)) {
            self.join_attack(new, defender, arrival);
        }
        for (changes, context) in &arrival.changes {
            let mut context = Context::clone(context);
            context.moved.push((old, new));
            self.begin_changes(&Arc::new(context), &[new], changes, Expiry::Never);
        }
    }
}

pub(crate) fn starting_counters(chars: &Characteristics) -> Option<(Counter, u32)> {
    match (chars.loyalty, chars.defense) {
        (Some(loyalty), _) if chars.is(Type::Planeswalker) => Some((Counter::LOYALTY, loyalty.try_into().unwrap_or(0))),
        (_, Some(defense)) if chars.is(Type::Battle) => Some((Counter::DEFENSE, defense.try_into().unwrap_or(0))),
        _ => chars.subtypes.contains(Subtype::SAGA).then_some((Counter::LORE, 1)),
    }
}
