//! Where in a scenario's text something stands. Finding it means reading the text again, so only reports do.

use std::fmt;
use std::ops::Range;

use ron::value::RawValue;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::parse::options;

/// The way down to a part of a scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    keys: [Key; 5],
    depth: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Key {
    Field(&'static str),
    Item(usize),
    Bytes(u32, u32),
}

/// Such as `expect 2`, counted from 1.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |key: &Key| match key {
            Key::Field(name) => (*name).to_owned(),
            Key::Item(index) => (index + 1).to_string(),
            Key::Bytes(start, _) => format!("byte {start}"),
        };
        f.write_str(&self.keys[..usize::from(self.depth)].iter().map(word).collect::<Vec<_>>().join(" "))
    }
}

impl Place {
    /// The scenario as a whole.
    pub const FILE: Self = Self { keys: [Key::Item(0); 5], depth: 0 };

    /// A field of the scenario.
    pub fn field(name: &'static str) -> Self {
        Self::FILE.inner(name)
    }

    pub(super) fn action(index: usize) -> Self {
        Self::field("actions").item(index)
    }

    pub(super) fn bytes(start: usize, end: usize) -> Self {
        Self::FILE.then(Key::Bytes(start as u32, end as u32))
    }

    /// A field of what is here.
    pub(super) fn inner(self, name: &'static str) -> Self {
        self.then(Key::Field(name))
    }

    /// An item of the list, or an argument of the entry, that is here.
    pub fn item(self, index: usize) -> Self {
        self.then(Key::Item(index))
    }

    /// Which item of this field of the scenario it is, or lies within.
    pub fn item_of(self, field: &str) -> Option<usize> {
        match self.keys[..usize::from(self.depth)] {
            [Key::Field(name), Key::Item(index), ..] if name == field => Some(index),
            _ => None,
        }
    }

    fn then(mut self, key: Key) -> Self {
        if let Some(free) = self.keys.get_mut(usize::from(self.depth)) {
            *free = key;
            self.depth += 1;
        }
        self
    }

    /// The text that stands exactly here, if any does.
    pub(super) fn text(self, source: &str) -> Option<&str> {
        self.keys[..self.depth.into()].iter().try_fold(source, |text, key| child(text, *key))
    }

    /// The bytes of this place or, failing that, of the nearest one around it.
    pub fn span(self, source: &str) -> Range<usize> {
        if let Key::Bytes(start, end) = self.keys[0] {
            return start as usize..end as usize;
        }
        let mut text = source;
        for key in &self.keys[..self.depth.into()] {
            let Some(inner) = child(text, *key) else { break };
            text = inner;
        }
        let start = text.as_ptr() as usize - source.as_ptr() as usize;
        start..start + text.len()
    }
}

fn child(text: &str, key: Key) -> Option<&str> {
    Some(options().from_str_seed(text, key).ok()??.trim().get_ron())
}

impl<'de> DeserializeSeed<'de> for Key {
    type Value = Option<&'de RawValue>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Key {
    type Value = Option<&'de RawValue>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("fields or a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let items = std::iter::from_fn(|| list.next_element().transpose()).collect::<Result<Vec<_>, _>>()?;
        Ok(if let Key::Item(index) = self { items.get(index).copied() } else { None })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let mut found = None;
        while let Some((name, value)) = fields.next_entry::<String, _>()? {
            if matches!(self, Key::Field(wanted) if wanted == name) {
                found = Some(value);
            }
        }
        Ok(found)
    }
}
