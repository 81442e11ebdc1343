//! Values that may be written in more than one way.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};

use super::Reference;

/// A string or a struct. Serde's `untagged` would lose the place of an error inside the struct.
#[derive(Debug)]
pub(crate) enum TextOr<T> {
    Text(String),
    Fields(Box<T>),
}

impl<'de, T: Deserialize<'de> + Default> Deserialize<'de> for TextOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de> + Default> Visitor<'de> for Either<T> {
            type Value = TextOr<T>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a name in double quotes, or fields in parentheses")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                Ok(TextOr::Text(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(map)).map(TextOr::Fields)
            }
        }

        deserializer.deserialize_any(Either(PhantomData))
    }
}

/// Which activated ability is meant.
#[derive(Debug)]
pub(crate) enum Ability {
    Keyword(String),
    Position(u64),
}

impl<'de> Deserialize<'de> for Ability {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl Visitor<'_> for Either {
            type Value = Ability;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a keyword in double quotes, or a position from 1")
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Ability, E> {
                Ok(text.parse().map_or_else(|_| Ability::Keyword(text.to_owned()), Ability::Position))
            }

            fn visit_u64<E: de::Error>(self, position: u64) -> Result<Ability, E> {
                Ok(Ability::Position(position))
            }
        }

        deserializer.deserialize_any(Either)
    }
}

/// Kinds of counter, or commanders, each with a number. A map would hide one that is given twice.
#[derive(Debug, Default)]
pub(crate) struct Amounts(pub Vec<(String, u32)>);

impl<'de> Deserialize<'de> for Amounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Pairs;

        impl<'de> Visitor<'de> for Pairs {
            type Value = Amounts;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("names with numbers, such as {\"+1/+1\": 2}")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Amounts, A::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Amounts)
            }
        }

        deserializer.deserialize_map(Pairs)
    }
}

/// Whether a creature attacks or blocks at all, or else whom.
#[derive(Debug)]
pub(crate) enum Combat {
    AtAll(bool),
    With(Vec<Reference>),
}

impl<'de> Deserialize<'de> for Combat {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Combat;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("`true`, `false`, or a name in double quotes")
            }

            fn visit_bool<E: de::Error>(self, at_all: bool) -> Result<Combat, E> {
                Ok(Combat::AtAll(at_all))
            }

            fn visit_str<E: de::Error>(self, text: &str) -> Result<Combat, E> {
                Ok(Combat::With(vec![TextOr::Text(text.to_owned())]))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Combat, A::Error> {
                Box::deserialize(MapAccessDeserializer::new(map)).map(|one| Combat::With(vec![TextOr::Fields(one)]))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Combat, A::Error> {
                Vec::deserialize(SeqAccessDeserializer::new(list)).map(Combat::With)
            }
        }

        deserializer.deserialize_any(Either)
    }
}
