//! Walking a JSON file to the cards and rulings in it, one at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::io::Read;
use std::marker::PhantomData;

use serde::de::{self, DeserializeOwned, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::{EXPECTED, Meter, Reading, mtgjson, scryfall};
use crate::data::pool::Pool;
use crate::data::record::{Record, Ruling};
use crate::error::newer_format;

/// The most distinct cards, and the most distinct rulings, in one file.
const MAX_RECORDS: usize = 250_000;
/// How many names of sets are kept from one file, and how many bytes one may have with its code.
const MAX_SET_NAMES: usize = 4_000;
const MAX_SET_NAME: usize = 120;
/// The version of subset files, which their field `judgecall_subset` gives.
pub(crate) const SUBSET_VERSION: u64 = 1;
/// Stands for the file's date until that is known, since it may come last.
pub(super) const FILE_DATE: &str = "?";

/// `named` is the date in the file's name, which counts if the file itself gives none. With neither, its texts get `new`.
pub(super) fn read(text: impl Read, meter: &Meter, named: Option<String>, new: &str) -> serde_json::Result<Reading> {
    let mut walk =
        Walk { pool: Pool::default(), kind: "", date: None, sets: BTreeSet::new(), set_names: BTreeMap::new(), meter };
    let mut json = serde_json::Deserializer::from_reader(text);
    // JSON Lines has one value after another.
    loop {
        At(Place::Top, &mut walk).deserialize(&mut json)?;
        match json.end() {
            Ok(()) => break,
            Err(error) if error.is_io() => return Err(error),
            Err(_) => {}
        }
    }
    let Walk { mut pool, kind, date, sets, set_names, .. } = walk;
    if pool.cards.is_empty() && pool.rulings.is_empty() && kind != SUBSET {
        return Err(de::Error::custom(format_args!("the file holds no cards or rulings; {EXPECTED}")));
    }
    let date = date.or(named);
    let any_rulings = !pool.rulings.is_empty();
    let stamp = |place: &mut String| {
        if place == FILE_DATE {
            date.as_deref().unwrap_or(new).clone_into(place);
        }
    };
    for record in pool.cards.values_mut() {
        stamp(&mut record.date);
        // A file with no rulings at all has left them out, and has not withdrawn them.
        record.rulings.take_if(|list| !any_rulings && list.date == FILE_DATE);
        record.rulings.iter_mut().for_each(|list| stamp(&mut list.date));
    }
    pool.waiting.values_mut().for_each(|list| stamp(&mut list.date));
    Ok(Reading { kind, date, sets, set_names, pool })
}

/// The kind of a file from `data subset`.
pub(crate) const SUBSET: &str = "subset";

struct Walk<'a> {
    pool: Pool,
    kind: &'static str,
    date: Option<String>,
    sets: BTreeSet<String>,
    set_names: BTreeMap<String, String>,
    meter: &'a Meter,
}

impl Walk<'_> {
    /// Notes that a card or ruling has been read.
    fn count<E: de::Error>(&self, held_back: usize) -> Result<(), E> {
        self.meter.since_record.set(0);
        let Pool { cards, rulings, waiting, .. } = &self.pool;
        if (cards.len() + held_back).max(rulings.len()).max(waiting.len()) > MAX_RECORDS {
            return Err(E::custom(format_args!("the file has more than the limit of {MAX_RECORDS} cards or rulings")));
        }
        Ok(())
    }

    fn name_set(&mut self, code: Option<&str>, name: Option<&str>) {
        let is_short = |(code, name): &(&str, &str)| code.len() + name.len() <= MAX_SET_NAME;
        let named = code.zip(name).filter(is_short).filter(|_| self.set_names.len() < MAX_SET_NAMES);
        self.set_names.extend(named.map(|(code, name)| (code.to_uppercase(), name.to_owned())));
    }

    fn add_scryfall<E: de::Error>(&mut self, object: scryfall::Object) -> Result<(), E> {
        self.name_set(object.set.as_deref(), object.set_name.as_deref());
        self.kind = object.add_to(&mut self.pool).map_err(E::custom)?;
        self.count(0)
    }

    fn add_subset_card(&mut self, mut record: Record) -> Result<(), String> {
        if record.text.faces.is_empty() || record.text.faces.iter().any(|face| face.name.trim().is_empty()) {
            return Err("a card has no faces, or a face has no name".to_owned());
        }
        // Dates are compared as text, so one in another form would outrank every real one.
        let dates = record.rulings.iter_mut().map(|list| &mut list.date).chain([&mut record.date]);
        for date in dates.filter(|date| !date.is_empty()) {
            *date = day(date).map_err(|error: serde_json::Error| error.to_string())?;
        }
        self.date = self.date.take().max(Some(record.date.clone()));
        self.pool.add_card(record);
        self.count::<serde_json::Error>(0).map_err(|error| error.to_string())
    }

    fn add_subset_ruling(&mut self, ruling: Ruling) -> Result<(), String> {
        _ = self.pool.add_ruling(ruling.date, ruling.text);
        self.count::<serde_json::Error>(0).map_err(|error| error.to_string())
    }

    fn top<'de, A: MapAccess<'de>>(&mut self, mut map: A) -> Result<(), A::Error> {
        #[derive(Deserialize)]
        struct Meta {
            date: Option<String>,
        }

        let mut rest = Map::new();
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                "meta" => self.date = map.next_value::<Meta>()?.date.as_deref().map(day).transpose()?,
                "data" => map.next_value_seed(At(Place::Data, self))?,
                "judgecall_subset" => match map.next_value()? {
                    SUBSET_VERSION => self.kind = SUBSET,
                    other => return Err(de::Error::custom(newer_format("the subset", other, SUBSET_VERSION))),
                },
                "cards" if self.kind == SUBSET => map.next_value_seed(Each::new(|card| self.add_subset_card(card)))?,
                "rulings" if self.kind == SUBSET => map.next_value_seed(Each::new(|it| self.add_subset_ruling(it)))?,
                _ => drop(rest.insert(key, map.next_value()?)),
            }
        }
        // A formatter that sorts keys puts these before the version.
        if let (SUBSET, Some(cards)) = (self.kind, rest.remove("cards")) {
            Each::new(|card| self.add_subset_card(card)).deserialize(cards).map_err(de::Error::custom)?;
        }
        if let (SUBSET, Some(rulings)) = (self.kind, rest.remove("rulings")) {
            Each::new(|ruling| self.add_subset_ruling(ruling)).deserialize(rulings).map_err(de::Error::custom)?;
        }
        if rest.get("object").and_then(Value::as_str).is_some_and(|kind| super::word(kind) != "list") {
            self.add_scryfall(serde_json::from_value(rest.into()).map_err(de::Error::custom)?)?;
        }
        Ok(())
    }
}

/// The day at the start of a date or time.
fn day<E: de::Error>(text: &str) -> Result<String, E> {
    let day = text.split(['T', ' ']).next().unwrap_or_default().parse::<chrono::NaiveDate>();
    day.map(|day| day.to_string()).map_err(|_| E::custom(format_args!("the date {text:?} is not like 2026-01-31")))
}

/// Where in a file a value stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// Scryfall's list or one object of it, MTGJSON's envelope, or a subset.
    Top,
    /// Under `data`: a page of a Scryfall list, or MTGJSON's cards by name, set, or sets by code.
    Data,
    /// Under that: the faces of a card, the cards of a set, a set, or some other fact about a set.
    Member,
}

struct At<'a, 'm>(Place, &'a mut Walk<'m>);

impl<'de> DeserializeSeed<'de> for At<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

/// Passes over values that hold nothing.
macro_rules! pass_over {
    ($($visit:ident($($type:ty)?))*) => {
        $(fn $visit<E: de::Error>(self $(, _: $type)?) -> Result<(), E> {
            if self.0 == Place::Member { Ok(()) } else { Err(E::custom(EXPECTED)) }
        })*
    };
}

impl<'de> Visitor<'de> for At<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("card data")
    }

    pass_over! { visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str) }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let Self(place, walk) = self;
        if place == Place::Member {
            let mut faces = Vec::new();
            while let Some(face) = list.next_element()? {
                faces.push(face);
                walk.count(faces.len())?;
            }
            mtgjson::add(faces, &mut walk.pool).map_err(de::Error::custom)
        } else {
            while let Some(object) = list.next_element()? {
                walk.add_scryfall(object)?;
            }
            Ok(())
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        /// The fields of a set that are neither its cards nor plain values.
        const NOT_CARDS: [&str; 6] = ["booster", "decks", "languages", "sealedProduct", "tokens", "translations"];

        let Self(place, walk) = self;
        if place == Place::Top {
            return walk.top(map);
        }
        walk.kind = "MTGJSON";
        let (mut code, mut name, mut has_cards) = (None, Value::Null, false);
        while let Some(key) = map.next_key::<String>()? {
            has_cards |= key == "cards";
            if key == "code" {
                code = map.next_value::<Value>()?.as_str().map(str::to_uppercase);
            } else if key == "name" {
                name = map.next_value()?;
            } else if key == "cards" || (place == Place::Data && !NOT_CARDS.contains(&key.as_str())) {
                map.next_value_seed(At(Place::Member, walk))?;
            } else {
                map.next_value::<IgnoredAny>()?;
            }
        }
        walk.name_set(code.as_deref(), name.as_str());
        walk.sets.extend(code.filter(|_| has_cards));
        Ok(())
    }
}

/// Hands each element of a list to a function.
struct Each<T, F>(F, PhantomData<T>);

impl<T, F: FnMut(T) -> Result<(), String>> Each<T, F> {
    fn new(take: F) -> Self {
        Self(take, PhantomData)
    }
}

impl<'de, T: DeserializeOwned, F: FnMut(T) -> Result<(), String>> DeserializeSeed<'de> for Each<T, F> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de, T: DeserializeOwned, F: FnMut(T) -> Result<(), String>> Visitor<'de> for Each<T, F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<(), A::Error> {
        while let Some(element) = list.next_element()? {
            self.0(element).map_err(de::Error::custom)?;
        }
        Ok(())
    }
}
