//! A `View` that follows a game or a log, and keeps its hash up to date.

use judgecall_engine::{ObjectId, View};
use twox_hash::XxHash3_64;

use super::change::{Change, encode_game, encode_object, encode_player, restock};
use super::dialect::Dialect;
use super::line::Hash;

/// A `View`, with the hash of each player and object, so that only what changes is encoded again.
#[derive(Clone, Debug, Default)]
pub(super) struct Table {
    view: View,
    players: Vec<u64>,
    /// By id, since the places in the `View` shift. It is sorted like the `View`'s objects.
    objects: Vec<(u32, u64)>,
    buffer: Vec<u8>,
}

impl Table {
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Moves on to a new `View`, and gives the change and the new hash. The `View` may leave out objects that have not
    /// changed, and `is_there` tells those from the ones that are gone.
    pub fn catch_up(&mut self, dialect: Dialect, partial: View, is_there: impl Fn(ObjectId) -> bool) -> (Change, Hash) {
        let mut change = Change::between(&self.view, &dialect.view(partial));
        if dialect.restacks() {
            change.restack = change.stack.take().map_or_else(Default::default, |new| restock(&self.view.stack, &new));
        }
        change.gone.retain(|&id| !is_there(id));
        let hash = self.apply(&change);
        (change, hash)
    }

    /// Makes a change, and gives the new hash.
    pub fn apply(&mut self, change: &Change) -> Hash {
        change.apply(&mut self.view);
        let Self { view, players, objects, buffer } = self;
        let mut hash_of = |encode: &dyn Fn(&mut Vec<u8>)| {
            buffer.clear();
            encode(buffer);
            XxHash3_64::oneshot(buffer)
        };
        players.resize(view.players.len(), 0);
        for (seat, _) in &change.players {
            players[seat.index()] = hash_of(&|out| encode_player(&view.players[seat.index()], out));
        }
        if !change.gone.is_empty() {
            objects.retain(|(id, _)| change.gone.binary_search_by_key(id, |gone| gone.0).is_err());
        }
        for object in change.objects.iter().filter_map(|(id, _)| view.object(*id)) {
            let hashed = (object.id.0, hash_of(&|out| encode_object(object, out)));
            match objects.binary_search_by_key(&hashed.0, |(id, _)| *id) {
                Ok(place) => objects[place] = hashed,
                Err(place) => objects.insert(place, hashed),
            }
        }
        let game = hash_of(&|out| encode_game(view, out));
        Hash(hash_of(&|out| {
            let parts = [game].into_iter().chain(players.iter().copied()).chain(objects.iter().map(|(_, hash)| *hash));
            parts.for_each(|part| out.extend_from_slice(&part.to_le_bytes()));
        }))
    }
}
