//! Whether two games have reached the same table. They may number their objects differently, so ids cannot tell.

use std::collections::BTreeMap;

use judgecall_model::{Entity, Named, ObjectId, ObjectView, Outcome, PlayerId, Type, View, Zone};

use crate::GameState;

/// All that a table holds for the players in these seats. It leaves out ids and ages, and what a scenario has no say
/// in: the number of the turn, who has priority, and who has looked at a card.
pub fn likeness(game: &dyn GameState, seats: &[PlayerId]) -> Vec<String> {
    parts(game, seats).into_iter().map(|(_, part)| part).collect()
}

/// The names of the objects, players and other parts in which the [`likeness`] of two tables differs.
pub fn unlikeness(one: (&dyn GameState, &[PlayerId]), other: (&dyn GameState, &[PlayerId])) -> Vec<String> {
    let (one, other) = (parts(one.0, one.1), parts(other.0, other.1));
    let mut surplus: BTreeMap<_, i32> = BTreeMap::new();
    one.iter().for_each(|part| *surplus.entry(part).or_default() += 1);
    other.iter().for_each(|part| *surplus.entry(part).or_default() -= 1);
    let mut names: Vec<_> =
        surplus.iter().filter(|(_, surplus)| **surplus != 0).map(|(part, _)| part.0.clone()).collect();
    names.dedup();
    names
}

/// Each part of a table, after its name.
fn parts(game: &dyn GameState, seats: &[PlayerId]) -> Vec<(String, String)> {
    let table = Table(game.view());
    let view = &table.0;
    let name = |object: &ObjectView| object.card.as_ref().unwrap_or(&object.name).to_string();
    let mut parts: Vec<_> = view.objects.iter().map(|object| (name(object), table.object(object, 2))).collect();
    parts.sort();
    let outcome =
        view.outcome.map(|outcome| if let Outcome::Won(winner) = outcome { table.player(winner) } else { "" });
    parts.push(("the turn".into(), format!("{:?}", (table.player(view.active), view.step, outcome))));
    for seat in seats {
        let mut player = view.players[seat.index()].clone();
        let library: Vec<_> = player.library.drain(..).map(|card| game.name_of(card)).collect();
        let top_seen_by: Vec<_> = player.top_seen_by.drain(..).map(|viewer| table.player(viewer)).collect();
        if *seat != view.active {
            player.lands_played = 0;
        }
        let controller = player.controlled_by.take().map(|controller| table.player(controller));
        parts.push((player.name.to_string(), format!("{player:?} {library:?} {top_seen_by:?} {controller:?}")));
    }
    for (depth, entry) in view.stack.iter().enumerate() {
        let targets: Vec<_> = entry.targets.iter().map(|target| table.entity(*target, 1)).collect();
        let (source, controller) = (entry.source.as_ref().map(|Named(_, name)| name), table.player(entry.controller));
        let entry = (depth, entry.kind, source, controller, &entry.modes, entry.x, &entry.with, targets);
        parts.push(("the stack".into(), format!("{entry:?}")));
    }
    parts
}

struct Table(View);

impl Table {
    fn player(&self, seat: PlayerId) -> &str {
        &self.0.players[seat.index()].name
    }

    fn entity(&self, entity: Entity, depth: u8) -> String {
        match entity {
            Entity::Player(player) => self.player(player).into(),
            Entity::Object(id) => self.0.object(id).map(|object| self.object(object, depth)).unwrap_or_default(),
            Entity::Ability(_) => "an ability".into(),
        }
    }

    /// The object, and to some depth the objects that it refers to.
    fn object(&self, object: &ObjectView, depth: u8) -> String {
        let players = [object.owner, object.controller].map(|seat| self.player(seat));
        let mut bare = object.clone();
        (bare.id, bare.arrived, bare.owner, bare.controller) = Default::default();
        bare.seen_by = None;
        bare.summoning_sick &= bare.types.contains(Type::Creature) && bare.zone == Zone::Battlefield;
        bare.counters.sort();
        bare.formerly_in.clear();
        bare.altered.iter_mut().for_each(|altered| altered.gained.sort());
        bare.parts.iter_mut().for_each(|part| part.0 = ObjectId(0));
        bare.parts.sort_by(|a, b| a.1.cmp(&b.1));
        let links = [bare.attached_to.take(), bare.attacking.take(), bare.exiled_with.take().map(Entity::Object)];
        let follow = |link: Entity| if depth > 0 { self.entity(link, depth - 1) } else { String::new() };
        let blocks: Vec<_> = bare.blocks.drain(..).map(Entity::Object).map(follow).collect();
        format!("{bare:?} {players:?} {:?} {blocks:?}", links.map(|link| link.map(follow)))
    }
}
