//! Reading the lists of a change. Their ids must rise and stay within a game's limits, which bounds their length.

use std::fmt;
use std::marker::PhantomData;

use judgecall_engine::{ObjectId, PlayerId, limits};
use serde::de::{Deserialize, Deserializer, Error, SeqAccess, Visitor};

pub(super) fn players<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<(PlayerId, T)>, D::Error> {
    let index = |id: &PlayerId| id.index();
    from.deserialize_seq(Ordered { what: "players", limit: limits::PLAYERS, index, items: PhantomData })
}

pub(super) fn objects<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Vec<(ObjectId, T)>, D::Error> {
    let index = |id: &ObjectId| id.0 as usize;
    from.deserialize_seq(Ordered { what: "objects", limit: limits::OBJECTS, index, items: PhantomData })
}

struct Ordered<Id, T> {
    what: &'static str,
    limit: usize,
    index: fn(&Id) -> usize,
    items: PhantomData<T>,
}

impl<'de, Id: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for Ordered<Id, T> {
    type Value = Vec<(Id, T)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {}", self.what)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let Self { what, limit, index, .. } = self;
        let mut items: Self::Value = Vec::new();
        while let Some((id, item)) = list.next_element()? {
            if index(&id) >= limit {
                return Err(A::Error::custom(format_args!("a game has at most {limit} {what}")));
            }
            if items.last().is_some_and(|(last, _)| index(last) >= index(&id)) {
                return Err(A::Error::custom(format_args!("the {what} of a change are not in order")));
            }
            items.push((id, item));
        }
        items.shrink_to_fit();
        Ok(items)
    }
}
