//! Arena's table as a `View`.

use std::collections::HashMap;

use judgecall_model::{
    Entity, Keyword, Mana, ManaCost, ManaType, ObjectId, ObjectView, PlayerId, PlayerView, StackKind, StackView, Type,
    View, Way, Zone,
};

use crate::board::Board;
use crate::wire::{Annotation, Fighting, Instance, Nature, Object, Pile, Place, SubtypeName};
use crate::words::{self, UNKNOWN_COUNTERS, designation};

impl Board<'_> {
    /// The players have no names in it, and nothing says who may look at a card.
    pub fn view(&self) -> View {
        let mut view = View {
            turn: self.turn,
            active: self.active,
            step: self.step,
            priority: self.priority,
            players: (0..self.game.seats.len() as u8).map(|seat| self.player_view(PlayerId(seat))).collect(),
            stack: self.stack().filter_map(|instance| self.stack_view(instance)).collect(),
            ..View::default()
        };
        let mut shown = Vec::new();
        for pile in self.zones.values() {
            let ids = pile.object_instance_ids.iter().filter_map(|&it| Some((self.identities.id(it)?, it)));
            match (pile.place.0, self.game.player(pile.owner_seat_id)) {
                (Some(Place::In(Zone::Library)), Some(owner)) => {
                    view.players[owner.index()].library = ids.map(|(id, _)| id).collect();
                }
                (Some(Place::In(Zone::Outside)), _) => {
                    shown.extend(ids.filter(|(id, _)| self.identities.brought_in.contains(id)).map(|it| (it, *pile)));
                }
                (Some(Place::In(Zone::Library) | Place::Pending) | None, _) => {}
                _ => shown.extend(ids.map(|it| (it, *pile))),
            }
        }
        shown.sort_by_key(|((id, instance), _)| (*id, std::cmp::Reverse(*instance)));
        shown.dedup_by_key(|((id, _), _)| *id);
        view.objects = shown.iter().map(|&((id, instance), pile)| self.object_view(id, instance, pile)).collect();
        let places = shown.iter().enumerate().map(|(place, ((_, instance), _))| (*instance, place)).collect();
        self.facts.values().for_each(|fact| self.mark(&mut view, &places, fact));
        view
    }

    fn player_view(&self, seat: PlayerId) -> PlayerView {
        let player = self.players.get(&seat);
        let units = player.iter().flat_map(|player| &player.mana_pool);
        let units = units.map(|unit| Mana::of(unit.color.0.unwrap_or(ManaType::Colorless), unit.count));
        PlayerView {
            life: player.map_or(0, |player| player.life_total),
            pool: units.fold(Mana::NONE, Mana::plus),
            lands_played: self.lands.get(&seat).copied().unwrap_or(0),
            ..PlayerView::default()
        }
    }

    fn entity(&self, instance: Instance) -> Option<Entity> {
        self.identities.entity(self.game, instance)
    }

    fn stack_view(&self, instance: Instance) -> Option<StackView> {
        let kind = match (self.identities.is_ability(instance), self.identities.is_trigger(instance)) {
            (false, _) => StackKind::Spell,
            (_, false) => StackKind::Activated,
            (_, true) => StackKind::Triggered(1),
        };
        Some(StackView {
            id: self.entity(instance)?,
            kind,
            source: self.named(instance),
            controller: self.controller(instance).unwrap_or(self.active),
            keyword: None,
            modes: Vec::new(),
            targets: self.targets(instance).into_iter().filter_map(|target| self.entity(target)).collect(),
            x: self.x(instance),
            with: self.ways(instance),
        })
    }

    /// How a spell is cast, as far as Arena's kinds of option tell.
    pub fn ways(&self, instance: Instance) -> Vec<Way> {
        let options = self.facts_of_kind("CastingTimeOption").filter(|option| option.subject() == instance);
        let way = |option: &Annotation| match option.number("type") {
            3 => Some(Way::Keyword(Keyword::Kicker)),
            5 => Some(Way::Additional),
            13 if option.number("alternateCostGrpId") != 0 => Some(Way::Alternative),
            17 => Some(Way::Keyword(Keyword::Bargain)),
            _ => None,
        };
        options.filter_map(way).collect()
    }

    fn object_view(&self, id: ObjectId, instance: Instance, pile: &Pile) -> ObjectView {
        let (title, described) = (self.title(instance), self.described(instance));
        let owner = self.game.player(pile.owner_seat_id).or_else(|| self.game.player(described?.owner_seat_id));
        let owner = owner.unwrap_or(self.active);
        let mut view = ObjectView {
            id,
            name: title.name,
            card: title.card,
            face: title.face,
            mana_value: title.mana_cost.as_ref().map_or(0, ManaCost::mana_value),
            mana_cost: title.mana_cost,
            zone: if let Some(Place::In(zone)) = pile.place.0 { zone } else { Zone::Battlefield },
            phased_out: pile.place.0 == Some(Place::PhasedOut),
            arrived: self.arrivals.get(&instance).copied().unwrap_or(0),
            owner,
            controller: owner,
            ..ObjectView::default()
        };
        described.into_iter().for_each(|object| add_characteristics(&mut view, object));
        if let Some(object) = self.objects.get(&instance) {
            view.face_down = object.is_facedown;
            if matches!(view.zone, Zone::Battlefield | Zone::Stack) {
                view.controller = self.game.player(object.controller_seat_id).unwrap_or(owner);
            }
            if view.zone == Zone::Battlefield {
                self.add_status(&mut view, object);
            }
        }
        view
    }

    fn add_status(&self, view: &mut ObjectView, object: &Object) {
        (view.tapped, view.summoning_sick) = (object.is_tapped, object.has_summoning_sickness);
        view.damage = object.damage;
        view.chosen = self.chosen.get(&view.id).cloned().unwrap_or_default();
        if object.attack_state == Fighting::Yes {
            view.attacking = self.entity(object.attack_info.target_id);
        }
        if object.block_state == Fighting::Yes {
            view.blocking = true;
            view.blocks = object.block_info.attacker_ids.iter().filter_map(|it| self.identities.id(*it)).collect();
        }
        if !view.types.contains(Type::Creature) {
            (view.power, view.toughness) = (None, None);
        }
    }

    /// Adds what a persistent annotation says. `places` has those of the instances among the table's objects.
    fn mark(&self, view: &mut View, places: &HashMap<Instance, usize>, fact: &Annotation) {
        let player = self.game.player(fact.subject());
        let place = places.get(&fact.subject()).copied();
        if fact.is("Counter") && fact.number("count") > 0 {
            let (kind, count) = (fact.number("counter_type"), fact.number("count"));
            match (words::counter(kind), player, place) {
                (Some(kind), Some(player), _) => view.players[player.index()].counters.push((kind, count)),
                (Some(kind), _, Some(place)) => view.objects[place].counters.push((kind, count)),
                (None, _, Some(place)) => {
                    view.objects[place].designations.push(format!("{UNKNOWN_COUNTERS} {kind}: {count}").into());
                }
                _ => {}
            }
            return;
        }
        match (fact.kind(), fact.number("DesignationType"), player, place) {
            ("Attachment", ..) => {
                if let Some(&place) = places.get(&fact.affector_id) {
                    view.objects[place].attached_to = self.entity(fact.subject());
                }
            }
            ("DisplayCardUnderCard", _, _, Some(place)) if view.objects[place].zone == Zone::Exile => {
                let source = places.get(&self.identities.bearer(fact.affector_id)).map(|place| &view.objects[*place]);
                view.objects[place].exiled_with = source.filter(|it| it.zone == Zone::Battlefield).map(|it| it.id);
            }
            ("ClassLevel", _, _, Some(place)) => {
                let designations = &mut view.objects[place].designations;
                designations.retain(|designation| !designation.starts_with("level"));
                designations.push(format!("level {}", fact.number("Level")).into());
            }
            ("Designation", designation::SPEED, Some(player), _) => {
                view.players[player.index()].speed = fact.number("value").min(4) as u8;
            }
            ("Designation", designation::COMMANDER, Some(player), _) => {
                let is_it = |id| self.identities.printed(id).is_some_and(|card| card.grp_id == fact.number("grpid"));
                let cards = view.objects.iter_mut().filter(|it| it.owner == player && !it.token && is_it(it.id));
                cards.for_each(|card| card.commander = true);
            }
            ("Designation", kind, _, Some(place)) => view.objects[place].designations.extend(match kind {
                designation::PLOTTED => Some("plotted".into()),
                designation::LEFT_DOOR => Some("left door unlocked".into()),
                designation::RIGHT_DOOR => Some("right door unlocked".into()),
                _ => None,
            }),
            _ => {}
        }
    }
}

fn add_characteristics(view: &mut ObjectView, object: &Object) {
    (view.token, view.emblem) = (object.nature == Nature::Token, object.nature == Nature::Emblem);
    view.copy = object.is_copy && !view.token;
    view.colors = object.color.iter().filter_map(|color| color.0).collect();
    view.types = object.super_types.iter().chain(&object.card_types).filter_map(|kind| kind.0).collect();
    for subtype in &object.subtypes {
        match subtype {
            SubtypeName::One(subtype) => view.subtypes.insert(*subtype),
            SubtypeName::EveryCreatureType => view.all_creature_types = true,
            SubtypeName::Unknown => {}
        }
    }
    let has = |id: &u32| object.abilities.contains(id) || object.unique_abilities.iter().any(|it| it.grp_id == *id);
    view.keywords = words::KEYWORDS.iter().filter(|(id, _)| has(id)).map(|(_, keyword)| *keyword).collect();
    let is_creature = view.types.contains(Type::Creature);
    view.power = object.power.as_ref().map(|power| power.value).or(is_creature.then_some(0));
    view.toughness = object.toughness.as_ref().map(|toughness| toughness.value).or(is_creature.then_some(0));
}
