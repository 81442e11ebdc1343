//! Another engine's game, as the scenario runner reads it. The table is asked for only when something looks at it.

use std::cell::{OnceCell, RefCell};
use std::collections::HashSet;

use judgecall_engine::{
    AbilityId, AbilityView, Action, Entity, Layout, Noted, ObjectId, ObjectView, PlayerId, PlayerView, StackView, Type,
    View, Zone,
};
use serde::de::DeserializeOwned;

use super::link::Link;
use super::message::{Now, Request, Table, Value, plain_filler};
use super::pace::Pace;
use crate::data::Catalog;
use crate::scenario::{Capability, CardSource, Cards, Face, GameState, Moment, Outline, Position};

pub(super) struct Mirror<'a> {
    pub link: RefCell<Link>,
    catalog: &'a Catalog,
    position: Position,
    /// One for each of the position's cards.
    outlines: Vec<Option<Outline>>,
    pub now: Now,
    pub pace: Pace,
    pub events: Vec<Noted>,
    table: OnceCell<Table>,
}

impl<'a> Mirror<'a> {
    pub fn new(link: Link, catalog: &'a Catalog) -> Self {
        let (position, outlines, now, pace, events, table) = Default::default();
        Self { link: RefCell::new(link), catalog, position, outlines, now, pace, events, table }
    }

    pub fn begin(&mut self, position: &Position) {
        self.outlines = position.cards.iter().map(|card| self.catalog.outline(card).ok()).collect();
        self.position.clone_from(position);
        self.pace = Pace::default();
        self.events.clear();
        self.move_to(Now::default());
    }

    pub fn move_to(&mut self, now: Now) {
        (self.now, self.table) = (now, OnceCell::new());
    }

    pub fn can(&self, capability: Capability) -> bool {
        self.link.borrow().can.has(capability)
    }

    /// The first of these players who has no seat, as a fault.
    pub fn check_seats(&self, mut players: impl Iterator<Item = PlayerId>) -> Result<(), String> {
        let seats = self.position.players.len();
        let stranger = players.find(|player| player.index() >= seats);
        stranger.map_or(Ok(()), |player| Err(format!("spoke of player {}, but there are {seats}, from 0", player.0)))
    }

    /// After a fault it is empty.
    fn table(&self) -> &Table {
        self.table.get_or_init(|| {
            let sent: Option<Table> = self.link.borrow_mut().ask(&Request::Table {});
            let table = sent.map(|table| self.completed(table)).transpose();
            table.map_err(|cause| self.link.borrow_mut().blame(&cause)).ok().flatten().unwrap_or_else(|| Table {
                players: vec![PlayerView::default(); self.position.players.len()],
                ..Table::default()
            })
        })
    }

    /// The table with its filler and the players' names, and with its objects in order.
    fn completed(&self, mut table: Table) -> Result<Table, String> {
        let seats = &self.position.players;
        if table.players.len() != seats.len() {
            return Err(format!("showed {} players, but there are {}", table.players.len(), seats.len()));
        }
        self.check_seats(table.objects.iter().flat_map(|object| [object.owner, object.controller]))?;
        let listed: HashSet<_> = table.objects.iter().map(|object| object.id).collect();
        if listed.len() < table.objects.len() {
            return Err("showed two objects with one id".to_owned());
        }
        for ((owner, player), seat) in (0..).map(PlayerId).zip(&mut table.players).zip(seats) {
            player.name = seat.name.clone().into();
            for &id in player.library.iter().filter(|id| !listed.contains(id)) {
                let card = self.position.objects.get(id.index()).map(|placed| &self.position.cards[placed.card.0]);
                if card != Some(&CardSource::Filler) {
                    return Err(format!("has object {} in a library, and not among the objects", id.0));
                }
                table.objects.push(plain_filler(id, owner));
            }
        }
        table.objects.sort_unstable_by_key(|object| object.id);
        table.gone.sort_unstable_by_key(|named| named.0);
        table.cards.sort_unstable_by_key(|(id, _)| *id);
        Ok(table)
    }

    fn find(&self, id: ObjectId) -> Option<&ObjectView> {
        let objects = &self.table().objects;
        objects.binary_search_by_key(&id, |object| object.id).ok().map(|place| &objects[place])
    }

    fn placed(&self, id: ObjectId) -> Option<&Outline> {
        self.outlines[self.position.objects.get(id.index())?.card.0].as_ref()
    }

    /// The card or token that something which the game has made seems to be.
    fn guess_card(&self, object: &ObjectView) -> Outline {
        let name = object.card.as_ref().unwrap_or(&object.name);
        let is_card = self.catalog.knows(name);
        let real = is_card.then(|| self.catalog.outline(&CardSource::Named(name.clone())).ok()).flatten();
        real.unwrap_or_else(|| Outline {
            name: name.clone(),
            layout: Layout::Normal,
            faces: vec![Face { name: name.clone(), types: object.types, keywords: object.keywords }],
        })
    }

    fn query<T: DeserializeOwned>(&self, request: &Request) -> Option<T> {
        self.link.borrow_mut().ask::<Value<T>>(request)?.value
    }

    /// What the runner can do without.
    fn hint(&self, request: &Request) -> Option<bool> {
        self.can(Capability::Introspection).then(|| self.query(request))?
    }

    /// What no verdict can be given without.
    fn fact<T: DeserializeOwned + Default>(&self, request: &Request, what: &str) -> T {
        self.query(request).unwrap_or_else(|| {
            self.link.borrow_mut().give_up(&format!("the engine cannot tell {what}"));
            T::default()
        })
    }

    /// Whether the table shows no difference between two objects.
    fn look_alike(&self, a: ObjectId, b: ObjectId) -> bool {
        let plain = |id| {
            let object = self.find(id)?;
            let summoning_sick = object.summoning_sick && object.types.contains(Type::Creature);
            Some(ObjectView { id: ObjectId(0), arrived: 0, summoning_sick, ..object.clone() })
        };
        let is_tied = |id: ObjectId| {
            let it = Some(Entity::Object(id));
            let objects = &self.table().objects;
            objects.iter().any(|other| other.attached_to == it || other.attacking == it || other.blocks.contains(&id))
                || self.now.stack.iter().any(|entry| entry.targets.contains(&id.into()))
        };
        plain(a).is_some_and(|it| Some(it) == plain(b)) && is_tied(a) == is_tied(b)
    }
}

impl GameState for Mirror<'_> {
    fn moment(&self) -> Moment {
        let Now { turn, active, step, priority, daytime, outcome, counts, .. } = self.now;
        let counts = counts.unwrap_or(self.pace.counts);
        Moment {
            turn,
            active,
            step,
            priority,
            daytime,
            outcome,
            steps_begun: counts.steps,
            resolutions: counts.resolutions,
        }
    }

    fn view(&self) -> View {
        let (Now { turn, active, step, priority, daytime, outcome, .. }, table) = (&self.now, self.table());
        View {
            turn: *turn,
            active: *active,
            step: *step,
            priority: *priority,
            players: table.players.clone(),
            objects: table.objects.iter().filter(|object| object.zone != Zone::Library).cloned().collect(),
            stack: self.stack(),
            outcome: *outcome,
            daytime: *daytime,
        }
    }

    fn events(&self) -> &[Noted] {
        &self.events
    }

    fn player(&self, id: PlayerId) -> PlayerView {
        self.table().players[id.index()].clone()
    }

    fn object_ids(&self) -> Vec<ObjectId> {
        self.table().objects.iter().map(|object| object.id).collect()
    }

    fn object(&self, id: ObjectId) -> Option<ObjectView> {
        self.find(id).cloned()
    }

    fn zone_of(&self, id: ObjectId) -> Option<Zone> {
        self.find(id).map(|object| object.zone)
    }

    fn name_of(&self, id: ObjectId) -> &str {
        let gone = &self.table().gone;
        let last = || gone.binary_search_by_key(&id, |named| named.0).ok().map(|place| &gone[place].1);
        let name = self.find(id).map(|object| &object.name).or_else(last);
        name.or_else(|| self.placed(id).map(|card| &card.name)).map_or("", |name| name)
    }

    fn card_of(&self, id: ObjectId) -> Option<Outline> {
        let cards = &self.table().cards;
        let told = cards.binary_search_by_key(&id, |(id, _)| *id).ok().map(|place| &cards[place].1);
        told.or_else(|| self.placed(id)).cloned().or_else(|| self.find(id).map(|object| self.guess_card(object)))
    }

    fn stack(&self) -> Vec<StackView> {
        self.now.stack.clone()
    }

    fn ability(&self, id: AbilityId) -> Option<StackView> {
        self.now.stack.iter().chain(&self.now.waiting).find(|entry| entry.id == Entity::Ability(id)).cloned()
    }

    fn activated_abilities(&self, object: ObjectId) -> Vec<AbilityView> {
        self.fact(&Request::Abilities { object }, "which activated abilities an object has")
    }

    fn has_abilities(&self, object: ObjectId) -> bool {
        self.fact(&Request::HasAbilities { object }, "whether an object has abilities")
    }

    fn causes(&self, ability: AbilityId) -> Vec<Entity> {
        if self.can(Capability::Causes) {
            self.fact(&Request::Causes { ability }, "a trigger's cause")
        } else {
            Vec::new()
        }
    }

    fn commander_tax(&self, object: ObjectId) -> u32 {
        self.fact(&Request::CommanderTax { object }, "a commander's tax")
    }

    fn commander_damage(&self, player: PlayerId, object: ObjectId) -> u32 {
        self.fact(&Request::CommanderDamage { player, object }, "a commander's damage")
    }

    fn indistinguishable(&self, one: Entity, other: Entity) -> bool {
        self.hint(&Request::Alike { one, other }).unwrap_or_else(|| match (one, other) {
            (Entity::Object(a), Entity::Object(b)) => self.look_alike(a, b),
            _ => one == other,
        })
    }

    fn may_be_legal(&self, player: PlayerId, action: &Action) -> bool {
        self.hint(&Request::Legal { player, action: action.clone() }).unwrap_or(true)
    }

    fn is_forbidden(&self, player: PlayerId, action: &Action) -> bool {
        self.hint(&Request::Forbidden { player, action: action.clone() }).unwrap_or(false)
    }
}
