//! Building views.

use crate::card::{Card, Held, Layout};
use crate::interface::{
    AbilityId, AbilityView, Announced, Entity, Named, ObjectId, ObjectView, PlayerId, PlayerView, StackView, TypeLine,
    View,
};
use crate::language::{Activated, Door, Mark, Status, Words};
use crate::state::{Flags, Game, Link, Nature, Note, Object, Player, Ref, Seats, StackItem, Thing, Use};
use crate::vocabulary::{Type, Zone};

impl Game {
    /// The whole table.
    pub fn view(&self) -> View {
        self.view_of(|_| true)
    }

    pub(super) fn view_of(&self, is_wanted: impl Fn(ObjectId) -> bool) -> View {
        let visible = self.object_ids().filter(|&id| self[id].zone != Some(Zone::Library) && is_wanted(id));
        let marks = self.marks();
        View {
            turn: self.turn.number,
            active: self.turn.active,
            step: self.turn.step,
            priority: self.turn.priority,
            players: (0..self.players.len() as u8).map(|seat| self.player(PlayerId(seat))).collect(),
            objects: visible.map(|id| self.marked_view(self.refer(id), &marks)).collect(),
            stack: self.stack(),
            outcome: self.outcome,
            daytime: self.daytime,
        }
    }

    /// One player. It panics if there is no such seat.
    pub fn player(&self, id: PlayerId) -> PlayerView {
        let player = self.seat(id);
        PlayerView {
            name: self.names[id.index()].clone().into(),
            life: player.life,
            counters: self.counters.on(id.into()).collect(),
            library: player.library.iter().rev().copied().collect(),
            top_seen_by: self.seers_of_top(id).to_vec(),
            pool: player.mana(),
            lands_played: player.lands_played,
            citys_blessing: player.citys_blessing,
            monarch: self.monarch == Some(id),
            initiative: self.initiative == Some(id),
            room: self.venture_of(id).map(|place| self.ventures[place].room().name.as_str().into()),
            speed: player.speed,
            completed: self.completed_dungeons(id).map(Into::into).collect(),
            lost: player.lost,
            teammates: self.team(id).filter(|member| *member != id).collect(),
            controlled_by: Some(self.decider(id)).filter(|decider| *decider != id),
        }
    }

    /// One object, in any zone. There is none for a token that is gone, or for a card that is part of a melded permanent.
    pub fn object(&self, id: ObjectId) -> Option<ObjectView> {
        self.zone_of(id).map(|_| self.object_view(self.refer(id)))
    }

    /// An object's current name, or the last that it had.
    pub fn name_of(&self, id: ObjectId) -> &'static str {
        if id.index() < self.objects.len() { self.chars(id).name } else { "" }
    }

    /// The card that an object is, or is a token copy of. It is also known for one that is gone or melded.
    pub fn card_of(&self, id: ObjectId) -> Option<Card> {
        self.objects.get(id.index()).map(|object| object.card)
    }

    /// The melded or merged permanent that a card is part of, unless that has the card's own id.
    pub fn melded_into(&self, id: ObjectId) -> Option<ObjectId> {
        let mut permanents = self.battlefield.iter().chain(&self.phased_out).copied();
        permanents.find(|&whole| whole != id && self.pieces_of(self.refer(whole)).contains(&id))
    }

    /// The stack, top first.
    pub fn stack(&self) -> Vec<StackView> {
        self.stack.iter().rev().map(|item| self.stack_view(item)).collect()
    }

    /// An ability on the stack, one being activated or resolved, or a trigger that is waiting to go on the stack.
    pub fn ability(&self, id: AbilityId) -> Option<StackView> {
        self.stack_item(Thing::Ability(id)).map(|item| self.stack_view(item))
    }

    /// An object's activated abilities: the printed ones, then those of basic land types, then granted ones.
    pub fn activated_abilities(&self, id: ObjectId) -> Vec<AbilityView> {
        let abilities = self.zone_of(id).into_iter().flat_map(|_| self.chars(id).activated());
        let view = |(held, ability): (Held, &Activated)| {
            let effects: Vec<String> = ability.body.modes.iter().map(|mode| mode.words()).collect();
            let summary = format!("{}: {}", ability.cost.words(), effects.join(" or "));
            AbilityView { keyword: held.ability.keyword, mana: ability.is_mana(), summary }
        };
        abilities.map(view).collect()
    }

    /// Whether two things differ only in age, or in their place in a hand, graveyard or library.
    pub fn indistinguishable(&self, a: Entity, b: Entity) -> bool {
        self.thing(a).zip(self.thing(b)).is_some_and(|(a, b)| self.alike(a, b))
    }

    fn stack_view(&self, item: &StackItem) -> StackView {
        let (spell, Announced { modes, x }) = (item.id.object(), item.announced());
        StackView {
            id: item.id.entity(),
            kind: item.kind,
            source: item.context.this.map(|this| self.named(this)),
            controller: spell.map_or(item.context.you, |spell| self[spell.id].controller),
            keyword: item.tag.keyword,
            modes,
            targets: item.targets().map(Thing::entity).collect(),
            x,
            with: spell
                .and_then(|spell| self.casting_of(spell))
                .map(|casting| casting.ways.to_vec())
                .unwrap_or_default(),
        }
    }

    /// An object as it is, or as it last was.
    pub(crate) fn object_view(&self, what: Ref) -> ObjectView {
        self.marked_view(what, &self.marks())
    }

    fn marked_view(&self, what: Ref, marks: &[(Ref, Mark)]) -> ObjectView {
        let facts = self.facts(what);
        let (object, chars, scope) = (facts.object, facts.chars, self.scope_of(None, self.turn.active));
        let is_permanent = object.zone == Some(Zone::Battlefield);
        let has_size = chars.is(Type::Creature) || !is_permanent;
        let TypeLine { types, subtypes, all_creature_types } = chars.type_line();
        let is_mere_copy =
            object.nature == Nature::Token && (object.blueprint.is_some() || object.card.layout() == Layout::Meld);
        let is_own_name = object.card.name() == chars.name;
        let mut view = ObjectView {
            id: what.id,
            name: chars.name.into(),
            card: (!is_own_name && object.nature != Nature::Melded && !is_mere_copy).then(|| object.card.name().into()),
            zone: object.zone.unwrap_or_default(),
            arrived: object.stamp,
            owner: object.owner,
            controller: object.controller,
            token: object.nature == Nature::Token,
            copy: object.nature == Nature::Copy,
            emblem: object.nature == Nature::Emblem,
            commander: object.is(Flags::COMMANDER),
            face: object.face,
            mana_cost: chars.cost.cloned(),
            mana_value: scope.mana_value(what),
            colors: chars.colors,
            color_identity: object.card.color_identity(),
            types,
            subtypes,
            all_creature_types,
            keywords: chars.keywords,
            power: chars.power.or(chars.is(Type::Creature).then_some(0)).filter(|_| has_size),
            toughness: chars.toughness.or(chars.is(Type::Creature).then_some(0)).filter(|_| has_size),
            tapped: object.is(Flags::TAPPED),
            summoning_sick: object.is(Flags::NEWLY_CONTROLLED),
            face_down: object.is(Flags::FACE_DOWN),
            phased_out: object.is(Flags::PHASED_OUT),
            damage: object.damage,
            counters: scope.counters(what.into()).into_vec(),
            attached_to: if facts.live { self.host(what.id) } else { facts.detail.and_then(|it| it.host) }
                .map(Thing::entity),
            blocking: object.is(Flags::BLOCKING),
            seen_by: self.seers(what.id).filter(|_| facts.live).map(Seats::to_vec),
            altered: self.alteration_of(what),
            ..ObjectView::default()
        };
        if facts.live && object.is(Flags::FACE_DOWN) {
            let is_former = |it: Ref| it.id == what.id && it != what;
            let names_it =
                |item: &&StackItem| item.targets().filter_map(Thing::object).chain(item.context.this).any(is_former);
            view.formerly_in = self.stack.iter().rev().filter(names_it).map(|item| item.id.entity()).collect();
        }
        if object.is(Flags::IN_COMBAT) {
            view.attacking =
                self.attack_of(what).filter(|_| object.is(Flags::ATTACKING)).map(|attack| attack.defender.entity());
            view.blocks =
                self.blocks().filter(|(blocker, _)| *blocker == what).map(|(_, attacker)| attacker.id).collect();
        }
        self.namings_of(what, self.progress.clock)
            .for_each(|naming| view.chosen.insert(0, self.naming_text(&naming).into()));
        for (_, mark) in marks.iter().filter(|(bearer, _)| *bearer == what && self.is_permanent(what)) {
            if view.designations.iter().all(|known| known != mark.name()) {
                view.designations.push(mark.name().into());
            }
        }
        if facts.live && self.is_waiting_companion(what.id) {
            view.designations.push("companion".into());
        }
        view.chosen.extend(self.protector_of(what).map(|player| self.names[player.index()].clone().into()));
        // 730.2e: a card that lies face down under a face-up one stays hidden.
        let is_hidden = |piece| !object.is(Flags::FACE_DOWN) && facts.live && self.lies_face_down(piece);
        let pieces = self.pieces_of(what);
        if !pieces.is_empty() && is_hidden(what.id) {
            (view.card, view.color_identity) = Default::default();
        }
        for piece in pieces {
            let card = Some(self[piece].card).filter(|_| !is_hidden(piece));
            view.parts.push(Named(piece, card.map_or("", Card::name).into()));
            view.color_identity |= card.map(Card::color_identity).unwrap_or_default();
        }
        let is_of_its_text = |link: Link| link.acquired == 0 || link == self.link_of_text(link.source);
        let is_in_play = |it: Ref| self.is_live(it) && self[it.id].zone == Some(Zone::Battlefield);
        for note in self.notes_on(what) {
            match note {
                Note::Designated(Status::Suspected) => view.designations.insert(0, "suspected".into()),
                Note::Designated(Status::Harnessed) => view.designations.insert(0, "harnessed".into()),
                Note::Designated(Status::Prepared) => view.designations.insert(0, "prepared".into()),
                Note::Designated(Status::Unlocked(Door::Left)) => {
                    view.designations.insert(0, "left door unlocked".into())
                }
                Note::Designated(Status::Unlocked(Door::Right)) => {
                    view.designations.insert(0, "right door unlocked".into())
                }
                Note::Designated(Status::Monstrous) => view.designations.insert(0, "monstrous".into()),
                Note::Designated(Status::Renowned) => view.designations.insert(0, "renowned".into()),
                Note::Designated(Status::Solved) => view.designations.insert(0, "solved".into()),
                Note::Level(level) if !view.designations.iter().any(|it| it.starts_with("level")) => {
                    view.designations.insert(0, format!("level {level}").into())
                }
                Note::ExiledWith(link) if is_in_play(link.source) && is_of_its_text(*link) => {
                    view.exiled_with = Some(link.source.id)
                }
                Note::ExiledUntilGone(by, _) if is_in_play(*by) => view.exiled_with = Some(by.id),
                _ => {}
            }
        }
        view
    }

    /// Whether the game holds nothing that a [`crate::Setup`] would lack, apart from what has happened this turn: no
    /// stack, combat, lasting effect, delayed trigger, copy or restricted mana.
    pub fn is_plain(&self) -> bool {
        let is_sayable = |(object, note): &(Ref, Note)| match note {
            _ if !self.is_live(*object) => true,
            Note::Cast(casting) => casting.ways.is_empty(),
            Note::Named(_)
            | Note::ExiledWith(_)
            | Note::ExiledUntilGone(..)
            | Note::Parts(_)
            | Note::Protector(_)
            | Note::CommanderStays
            | Note::Designated(Status::Monstrous | Status::Renowned | Status::Solved)
            | Note::Level(_)
            | Note::PaidBy(..)
            | Note::EnteredTogether(_)
            | Note::Manifested => true,
            Note::Used { how, turn, .. } => {
                *how == Use::Resolved || (*turn < self.turn.number && !matches!(how, Use::Mode(_)))
            }
            Note::Merged(_)
            | Note::PreparedBy(_)
            | Note::BroughtWith(_)
            | Note::Copied(_)
            | Note::Faces(_)
            | Note::SetAside(..)
            | Note::ForetoldFor(_)
            | Note::Designated(_)
            | Note::Things(_)
            | Note::PhasedOutUntilGone { .. }
            | Note::Number(_) => false,
        };
        let is_ordinary = |player: &Player| {
            player.pool.iter().all(|(unit, _)| unit.restriction.is_none() && !unit.snow && unit.lasts.is_none())
                && player.temptations == 0
        };
        // 708.2: a setup can say only that a permanent is face down, which gives it no subtypes.
        let has_listed_values = |it: &Object| it.is(Flags::FACE_DOWN) && !it.base.subtypes.is_empty();
        self.stack.is_empty()
            && self.combat.attacks.is_empty()
            && self.lasting.is_empty()
            && self.delayed.iter().all(|delayed| delayed.context.this.is_none())
            && self.phased_out.is_empty()
            && self.ventures.is_empty()
            && self.turn.extra.is_empty()
            && self.turn.additions.turn.is_none()
            && self.turn.skipping.is_empty()
            && self.turn.remaining.iter().copied().eq(Self::steps_after(self.turn.step))
            && self.battlefield.iter().all(|&id| self[id].blueprint.is_none() && !has_listed_values(&self[id]))
            && self.notes.iter().all(is_sayable)
            && self.players.iter().all(is_ordinary)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Game").field(&self.view()).finish()
    }
}
