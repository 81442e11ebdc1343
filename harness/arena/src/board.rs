//! Arena's own table, which follows the states of a game.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use judgecall_model::{Name, Named, ObjectId, PlayerId, Step, Subject, Zone};

use crate::game::Game;
use crate::identity::Identities;
use crate::naming::{Cards, Printings, Title};
use crate::wire::{Annotation, Instance, Nature, Object, Pile, Place, Player, State};
use crate::words::{action, designation};

pub(crate) struct Board<'g> {
    pub game: &'g Game,
    pub identities: Identities<'g>,
    pub printings: Printings,
    pub turn: u32,
    pub step: Step,
    pub active: PlayerId,
    pub priority: Option<PlayerId>,
    /// By seat.
    pub players: BTreeMap<PlayerId, &'g Player>,
    pub zones: BTreeMap<u32, &'g Pile>,
    /// The last description of every instance, those that are gone included.
    pub objects: HashMap<Instance, &'g Object>,
    pub facts: BTreeMap<u32, &'g Annotation>,
    /// When each instance was first listed in a zone.
    pub arrivals: HashMap<Instance, u32>,
    /// What has been named for each permanent.
    pub chosen: HashMap<ObjectId, Vec<Name>>,
    /// The lands played this turn, by seat.
    pub lands: BTreeMap<PlayerId, u32>,
    /// The delayed triggered abilities that are waiting.
    holders: BTreeSet<Instance>,
    /// The continuous effects that a spell or ability has made as it resolved.
    pub one_shot_effects: HashSet<u32>,
}

impl<'g> Board<'g> {
    pub fn new(game: &'g Game, cards: &dyn Cards) -> Self {
        Self {
            game,
            identities: Identities::of(game),
            printings: Printings::of(game, cards),
            turn: 0,
            step: Step::Untap,
            active: PlayerId(0),
            priority: None,
            players: BTreeMap::new(),
            zones: BTreeMap::new(),
            objects: HashMap::new(),
            facts: BTreeMap::new(),
            arrivals: HashMap::new(),
            chosen: HashMap::new(),
            lands: BTreeMap::new(),
            holders: BTreeSet::new(),
            one_shot_effects: HashSet::new(),
        }
    }

    pub fn apply(&mut self, state: &'g State) {
        if state.is_full() {
            self.zones.clear();
            self.facts.clear();
            self.holders.clear();
        }
        if let Some(info) = &state.turn_info {
            if info.turn_number > self.turn {
                self.turn = info.turn_number;
                self.lands.clear();
            }
            self.step = if info.turn_number == self.turn { info.step() } else { self.step };
            self.active = self.game.player(info.active_player).unwrap_or(self.active);
            self.priority = self.game.player(info.priority_player);
        }
        let seated = |player: &'g Player| Some((self.game.player(player.system_seat_number)?, player));
        self.players.extend(state.players.iter().filter_map(seated));
        for zone in &state.zones {
            self.zones.insert(zone.zone_id, zone);
            let mut oldest_first: Vec<_> = zone.object_instance_ids.clone();
            oldest_first.sort_unstable();
            for instance in oldest_first.into_iter().filter(|_| zone.place.0 != Some(Place::In(Zone::Library))) {
                let next = self.arrivals.len() as u32 + 1;
                self.arrivals.entry(instance).or_insert(next);
            }
        }
        for object in &state.game_objects {
            self.objects.insert(object.instance_id, object);
            self.holders.extend((object.nature == Nature::TriggerHolder).then_some(object.instance_id));
        }
        state.diff_deleted_instance_ids.iter().for_each(|instance| _ = self.holders.remove(instance));
        state.diff_deleted_persistent_annotation_ids.iter().for_each(|id| _ = self.facts.remove(id));
        self.facts.extend(state.persistent_annotations.iter().map(|fact| (fact.id, fact)));
    }

    /// What is listed in a place, top first.
    pub fn listed(&self, place: Place) -> impl Iterator<Item = Instance> {
        let zones = self.zones.values().filter(move |zone| zone.place.0 == Some(place));
        zones.flat_map(|zone| &zone.object_instance_ids).copied()
    }

    pub fn stack(&self) -> impl Iterator<Item = Instance> {
        self.listed(Place::In(Zone::Stack))
    }

    pub fn library_size(&self, seat: u32) -> usize {
        let is_it = |zone: &&&Pile| zone.owner_seat_id == seat && zone.place.0 == Some(Place::In(Zone::Library));
        self.zones.values().find(is_it).map_or(0, |library| library.object_instance_ids.len())
    }

    /// Whether a move is made by this triggered ability. Some, such as cascade, begin their work before Arena says that
    /// they resolve.
    pub fn is_work_of_trigger(&self, transfer: &Annotation, trigger: Instance) -> bool {
        transfer.affector_id == trigger && self.identities.is_trigger(trigger)
    }

    /// Whether it is a land for which something is chosen before it is in any zone.
    pub fn is_about_to_be_played(&self, instance: Instance) -> bool {
        !self.arrivals.contains_key(&instance)
            && self.identities.action(instance).is_some_and(|it| action::PLAY_LAND.contains(&it))
    }

    pub fn zone(&self, id: u32) -> Option<Zone> {
        match self.zones.get(&id)?.place.0? {
            Place::In(zone) => Some(zone),
            Place::PhasedOut | Place::Pending => None,
        }
    }

    pub fn facts_of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'g Annotation> + 'a {
        self.facts.values().copied().filter(move |fact| fact.is(kind))
    }

    /// How an instance was last described or, if it never was, how hindsight knows its card.
    pub fn described(&self, instance: Instance) -> Option<&'g Object> {
        self.objects.get(&instance).copied().or_else(|| self.identities.printed(self.identities.id(instance)?))
    }

    pub fn title(&self, instance: Instance) -> Title {
        let printed = self.identities.id(instance).and_then(|id| self.identities.printed(id));
        let Some((now, printed)) = self.described(instance).zip(printed) else { return Title::default() };
        let is_left = self.identities.action(instance).is_some_and(|it| action::CAST_LEFT.contains(&it));
        self.printings.title(now, printed, u8::from(!is_left))
    }

    /// The object that an instance is, or whose ability it is.
    pub fn named(&self, instance: Instance) -> Option<Named> {
        let bearer = self.identities.bearer(instance);
        Some(Named(self.identities.id(bearer)?, self.title(bearer).name))
    }

    pub fn subject(&self, instance: Instance) -> Option<Subject> {
        match self.game.player(instance) {
            Some(player) => Some(Subject::Player(player)),
            None if self.identities.is_ability(instance) => Some(Subject::Ability(self.named(instance))),
            None => self.named(instance).map(Subject::Object),
        }
    }

    pub fn controller(&self, instance: Instance) -> Option<PlayerId> {
        let object = self.objects.get(&instance).or_else(|| self.objects.get(&self.identities.bearer(instance)))?;
        self.game.player(object.controller_seat_id)
    }

    /// The targets of a spell or ability. What a delayed ability refers to is given in the same way, and is none.
    pub fn targets(&self, instance: Instance) -> Vec<Instance> {
        let of = |kind| self.facts_of_kind(kind).filter(move |fact| fact.affector_id == instance);
        let mut groups: Vec<_> = of("TargetSpec").collect();
        groups.sort_by_key(|group| group.number("index"));
        let referred: Vec<_> = of("DelayedTriggerAffectees").flat_map(|fact| &fact.affected_ids).collect();
        groups.iter().flat_map(|group| &group.affected_ids).filter(|it| !referred.contains(it)).copied().collect()
    }

    pub fn x(&self, instance: Instance) -> Option<u32> {
        let mut options = self.facts_of_kind("CastingTimeOption");
        options.find(|it| it.subject() == instance && it.number("type") == 2).map(|option| option.number("value"))
    }

    /// Whether something of the past is still in force that the table does not show.
    pub fn has_something_lingering(&self) -> bool {
        let permanents: HashSet<_> = self.listed(Place::In(Zone::Battlefield)).collect();
        let shown = [designation::COMMANDER, designation::COMPANION, designation::SPEED];
        let lingers = |fact: &&Annotation| {
            let is_of_a_permanent = permanents.contains(&fact.affector_id);
            let is_of_a_spell = self.identities.entity(self.game, fact.affector_id).is_some() && !is_of_a_permanent;
            (fact.is("LayeredEffect") && self.one_shot_effects.contains(&fact.number("effect_id")))
                || (is_of_a_spell
                    && ["Qualification", "ReplacementEffect", "MiscContinuousEffect"].contains(&fact.kind()))
                || (is_of_a_permanent && fact.is("CastingTimeOption"))
                || (fact.is("Designation") && !shown.contains(&fact.number("DesignationType")))
        };
        !self.holders.is_empty() || self.facts.values().any(lingers)
    }

    /// Whether a state has changes that none of its events accounts for.
    pub fn is_surprised_by(&self, state: &State) -> bool {
        let renumbered = state.events("ObjectIdChanged").map(|event| event.number("new_id"));
        let is_about = |event: &&Annotation| event.kind() != "ShouldntPlay";
        let affected = state.annotations.iter().filter(is_about).flat_map(|event| &event.affected_ids).copied();
        let explained: HashSet<Instance> = affected.chain(renumbered).collect();
        let is_shuffled = state.events("Shuffle").next().is_some();
        let has_other_cards = |zone: &Pile| {
            let listed = |zone: &Pile| zone.object_instance_ids.iter().copied().collect::<HashSet<_>>();
            let old = self.zones.get(&zone.zone_id).map(|old| listed(old)).unwrap_or_default();
            !(is_shuffled && zone.place.0 == Some(Place::In(Zone::Library)))
                && old.symmetric_difference(&listed(zone)).any(|instance| !explained.contains(instance))
        };
        let has_other_life = |player: &Player| {
            let changes = state.events("ModifiedLife").filter(|event| event.subject() == player.system_seat_number);
            let change: i64 = changes.map(|event| i64::from(event.signed("life"))).sum();
            let old = self.game.player(player.system_seat_number).and_then(|seat| self.players.get(&seat));
            old.is_some_and(|old| i64::from(old.life_total) + change != i64::from(player.life_total))
        };
        let is_tapped_otherwise = |object: &Object| {
            let old = self.objects.get(&object.instance_id);
            self.zone(object.zone_id) == Some(Zone::Battlefield)
                && !explained.contains(&object.instance_id)
                && old.is_none_or(|old| old.is_tapped != object.is_tapped)
        };
        state.zones.iter().any(has_other_cards)
            || state.players.iter().any(has_other_life)
            || state.game_objects.iter().any(is_tapped_otherwise)
    }
}
