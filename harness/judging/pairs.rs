//! Which of our engine's objects is which of the log's.

use std::collections::BTreeMap;

use judgecall_engine::{Entity, EventKind, Game, Named, ObjectId, PlayerId, Subject};

use super::Beat;
use super::hindsight::Hindsight;

#[derive(Clone, Default)]
pub(super) struct Pairs {
    /// By the log's first id.
    ours: BTreeMap<ObjectId, ObjectId>,
    /// By our id.
    theirs: Vec<Option<ObjectId>>,
}

impl Pairs {
    pub fn insert(&mut self, theirs: ObjectId, ours: ObjectId) {
        self.theirs.resize(self.theirs.len().max(ours.index() + 1), None);
        self.theirs[ours.index()] = Some(theirs);
        self.ours.insert(theirs, ours);
    }

    pub fn ours(&self, theirs: ObjectId, hindsight: &Hindsight) -> Option<ObjectId> {
        self.by_first_id(hindsight.first_id(theirs))
    }

    pub fn by_first_id(&self, theirs: ObjectId) -> Option<ObjectId> {
        self.ours.get(&theirs).copied()
    }

    pub fn theirs(&self, ours: ObjectId) -> Option<ObjectId> {
        self.theirs.get(ours.index()).copied().flatten()
    }

    /// A player or an object. The abilities of the two games have nothing in common.
    pub fn entity(&self, theirs: Entity, hindsight: &Hindsight) -> Option<Entity> {
        match theirs {
            Entity::Player(_) => Some(theirs),
            Entity::Object(id) => self.ours(id, hindsight).map(Entity::Object),
            Entity::Ability(_) => None,
        }
    }

    /// Pairs the tokens, copies and emblems that the game has made since it had `known` objects with those of the entry.
    /// Namesakes go together first, in the order of their making.
    pub fn add_newcomers(&mut self, game: &Game, known: usize, beat: &Beat, hindsight: &Hindsight) {
        let made = (known as u32..).map(ObjectId).take_while(|id| game.card_of(*id).is_some());
        let made: Vec<_> = made.filter(|id| self.theirs(*id).is_none()).collect();
        if made.is_empty() {
            return;
        }
        let told = beat.entry.events.iter().filter_map(|event| match &event.kind {
            EventKind::Moved { object: Named(id, name), player, from: None, .. }
            | EventKind::Copied { what: Subject::Object(Named(id, name)), player } => Some((*id, &**name, *player)),
            _ => None,
        });
        let listed = beat.view.objects.iter().filter(|it| it.token || it.copy || it.emblem);
        let theirs: Vec<(ObjectId, &str, PlayerId)> =
            told.chain(listed.map(|it| (it.id, &*it.name, it.owner))).collect();
        for needs_name in [true, false] {
            for &ours in &made {
                let owner = game.object(ours).map(|object| object.owner);
                let fits = |(id, name, player): &&(ObjectId, &str, PlayerId)| {
                    self.ours(*id, hindsight).is_none()
                        && owner.is_none_or(|owner| owner == *player)
                        && beat.view.object(*id).is_some() == owner.is_some()
                        && (!needs_name || *name == game.name_of(ours))
                };
                if let (None, Some((id, ..))) = (self.theirs(ours), theirs.iter().find(fits)) {
                    self.insert(*id, ours);
                }
            }
        }
    }
}
