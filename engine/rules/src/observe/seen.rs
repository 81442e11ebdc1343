//! Following a game without building the whole view each time.

use crate::interface::{Entity, ObjectId, PlayerId, View};
use crate::state::{Flags, Game, Nature, Note, Object, Seats};
use crate::vocabulary::Zone;

/// What has been seen of one game so far. See [`Game::view_since`].
#[derive(Clone, Debug, Default)]
pub struct Seen(Vec<Option<Look>>);

/// All that the view of an object depends on, if it is as printed and nothing else is known of it.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Look {
    timestamps: (u32, u32),
    damage: u32,
    flags: Flags,
    controller: PlayerId,
    nature: Nature,
    face: u8,
    seers: Option<Seats>,
}

impl Look {
    fn of(game: &Game, id: ObjectId) -> Option<Self> {
        let (object, seers) = (&game[id], game.seers(id));
        let Object { stamp, timestamp, damage, flags, controller, nature, face, .. } = *object;
        let is_plain = object.derived.is_none()
            && object.blueprint.is_none()
            && !object.is(Flags::IN_COMBAT)
            && !object.is(Flags::FACE_DOWN)
            && object.zone != Some(Zone::Stack);
        is_plain.then_some(Self { timestamps: (stamp, timestamp), damage, flags, controller, nature, face, seers })
    }
}

impl Game {
    /// Like [`Game::view`], but much cheaper, because it leaves out most of the objects that are just as they were at
    /// the last call with the same `seen`. [`Game::zone_of`] tells those from the ones that are gone.
    pub fn view_since(&self, seen: &mut Seen) -> View {
        let mut looks: Vec<Option<Look>> =
            (0..self.objects.len() as u32).map(|id| Look::of(self, ObjectId(id))).collect();
        let counted = self.counters.all().iter().filter_map(|pile| match pile.on {
            Entity::Object(id) => Some(id),
            _ => None,
        });
        let noted =
            self.notes.iter().filter(|(_, note)| !matches!(note, Note::Cast(_) | Note::PaidBy(..) | Note::Used { .. }));
        for id in counted.chain(self.attachments.iter().map(|(id, _)| *id)).chain(noted.map(|(object, _)| object.id)) {
            looks[id.index()] = None;
        }
        self.marks().into_iter().for_each(|(bearer, _)| looks[bearer.id.index()] = None);
        let is_known = |id: ObjectId| looks[id.index()].is_some() && seen.0.get(id.index()) == looks.get(id.index());
        let view = self.view_of(|id| !is_known(id) || !self.takes_shortcuts());
        seen.0 = looks;
        view
    }
}
