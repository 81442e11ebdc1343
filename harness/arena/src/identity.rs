//! What the whole of a game tells of each of Arena's instances: which object it is, and what comes of it.

use std::collections::{HashMap, HashSet};

use judgecall_model::{AbilityId, Entity, ObjectId, Zone};

use crate::game::Game;
use crate::wire::{Instance, Nature, Object, Place};
use crate::words::{FACE_DOWN, action};

#[derive(Default)]
pub(crate) struct Identities<'g> {
    /// A card keeps its id through every move, and gets a new one when it is shuffled.
    ids: HashMap<Instance, ObjectId>,
    /// By id, the description that is nearest to the printed card.
    printed: Vec<Option<&'g Object>>,
    /// The source of each ability.
    sources: HashMap<Instance, Instance>,
    /// The card that each facet belongs to.
    parents: HashMap<Instance, Instance>,
    /// The type of the action that is completed with an instance.
    actions: HashMap<Instance, u32>,
    /// The cards that come in from outside the game.
    pub brought_in: HashSet<ObjectId>,
    /// A printing for each number of a name.
    pub titles: HashMap<i64, u32>,
}

impl<'g> Identities<'g> {
    pub fn of(game: &'g Game) -> Self {
        let mut this = Self::default();
        let (mut origins, mut left_out) = (HashMap::new(), HashSet::new());
        for state in &game.states {
            for event in &state.annotations {
                match event.kind() {
                    "ObjectIdChanged" => {
                        let old = event.number("orig_id");
                        origins.insert(event.number("new_id"), origins.get(&old).copied().unwrap_or(old));
                    }
                    "AbilityInstanceCreated" => _ = this.sources.insert(event.subject(), event.affector_id),
                    "UserActionTaken" => _ = this.actions.insert(event.subject(), event.number("actionType")),
                    _ => {}
                }
            }
            for object in &state.game_objects {
                match object.nature {
                    Nature::Ability => _ = this.sources.entry(object.instance_id).or_insert(object.parent_id),
                    Nature::Facet => _ = this.parents.insert(object.instance_id, object.parent_id),
                    Nature::TriggerHolder | Nature::Revealed => _ = left_out.insert(object.instance_id),
                    Nature::Card | Nature::Token | Nature::Emblem => {}
                }
            }
        }
        left_out.extend(this.sources.keys().chain(this.parents.keys()).chain(&game.seats));
        this.number(game, &origins, &left_out);
        this.describe(game);
        this
    }

    /// Numbers the objects in the order in which they are first met.
    fn number(&mut self, game: &Game, origins: &HashMap<Instance, Instance>, left_out: &HashSet<Instance>) {
        for state in &game.states {
            let brings = ["ZoneTransfer", "TokenCreated", "ObjectIdChanged"];
            let moved = state.annotations.iter().filter(|event| brings.contains(&event.kind()));
            let targets = state.persistent_annotations.iter().filter(|fact| fact.is("TargetSpec"));
            let named = moved.chain(targets).flat_map(|annotation| &annotation.affected_ids);
            let listed = state.zones.iter().flat_map(|zone| &zone.object_instance_ids);
            for &instance in named.chain(listed).filter(|instance| !left_out.contains(instance)) {
                let next = ObjectId(self.printed.len() as u32);
                let id = *self.ids.entry(origins.get(&instance).copied().unwrap_or(instance)).or_insert(next);
                self.ids.insert(instance, id);
                if id == next {
                    self.printed.push(None);
                }
            }
        }
    }

    fn describe(&mut self, game: &'g Game) {
        let zones = game.states.iter().flat_map(|state| &state.zones);
        let places: HashMap<u32, Option<Place>> = zones.map(|zone| (zone.zone_id, zone.place.0)).collect();
        let is_in = |id: u32, zone: Zone| places.get(&id) == Some(&Some(Place::In(zone)));
        let likeness = |object: &Object| {
            let is_at_rest = [Zone::Library, Zone::Hand, Zone::Graveyard, Zone::Exile, Zone::Command, Zone::Outside];
            let is_at_rest = is_at_rest.into_iter().any(|zone| is_in(object.zone_id, zone));
            (![0, FACE_DOWN].contains(&object.grp_id), !object.is_facedown, is_at_rest)
        };
        for state in &game.states {
            for object in &state.game_objects {
                self.titles.entry(object.name).or_insert(object.grp_id);
                let Some(id) = self.ids.get(&object.instance_id) else { continue };
                let best = &mut self.printed[id.index()];
                if best.is_none_or(|best| likeness(best) < likeness(object)) {
                    *best = Some(object);
                }
            }
            let from_outside = state.events("ZoneTransfer").filter(|it| is_in(it.number("zone_src"), Zone::Outside));
            self.brought_in.extend(from_outside.filter_map(|transfer| self.ids.get(&transfer.subject())));
        }
    }

    /// The object that an instance is.
    pub fn id(&self, instance: Instance) -> Option<ObjectId> {
        self.ids.get(&instance).copied()
    }

    /// The card, token or emblem that an instance is, is a part of, or is an ability of.
    pub fn bearer(&self, instance: Instance) -> Instance {
        let source = self.sources.get(&instance).copied().unwrap_or(instance);
        let source = self.sources.get(&source).copied().unwrap_or(source);
        self.parents.get(&source).copied().unwrap_or(source)
    }

    pub fn is_ability(&self, instance: Instance) -> bool {
        self.sources.contains_key(&instance)
    }

    pub fn entity(&self, game: &Game, instance: Instance) -> Option<Entity> {
        let ability = self.is_ability(instance).then_some(Entity::Ability(AbilityId(instance)));
        game.player(instance).map(Entity::Player).or(ability).or(self.id(self.bearer(instance)).map(Entity::Object))
    }

    pub fn action(&self, instance: Instance) -> Option<u32> {
        self.actions.get(&instance).copied()
    }

    /// Whether it is an ability that no player has activated.
    pub fn is_trigger(&self, instance: Instance) -> bool {
        self.is_ability(instance) && self.action(instance).is_none()
    }

    /// Whether it is an ability that only helps to pay for something.
    pub fn is_payment(&self, instance: Instance) -> bool {
        matches!(self.action(instance), Some(action::MAKE_MANA | action::PAY))
    }

    /// The best description of an object that the game ever gives.
    pub fn printed(&self, id: ObjectId) -> Option<&'g Object> {
        self.printed.get(id.index()).copied().flatten()
    }

    pub fn all(&self) -> impl Iterator<Item = ObjectId> + use<> {
        (0..self.printed.len() as u32).map(ObjectId)
    }
}
