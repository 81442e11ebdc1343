//! 17Lands' `cards.csv`, which gives a name for each of MTG Arena's ids.

use std::collections::{BTreeMap, BTreeSet};

use super::{Reading, word};
use crate::data::pool::Pool;

/// The ids in a text, or `None` if its first line does not head such a table. An error has its line.
pub(super) fn read(text: &str) -> Option<Result<Reading, (usize, String)>> {
    let heading = text.trim_start().lines().next()?;
    let delimiter = heading.bytes().find(|byte| b",;\t".contains(byte))?;
    let mut builder = csv::ReaderBuilder::new();
    let mut table = builder.delimiter(delimiter).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes());
    let columns: Vec<_> = table.headers().ok()?.iter().map(word).collect();
    let [id, name] = ["id", "name"].map(|wanted| columns.iter().position(|column| column == wanted));
    let (id, name, mut pool) = (id?, name?, Pool::default());
    let line = |place: Option<&csv::Position>| place.map_or(1, |place| place.line() as usize);
    let added = table.records().try_for_each(|row| {
        let row = row.map_err(|error| (line(error.position()), error.to_string()))?;
        match (row.get(id).and_then(|id| id.parse().ok()), row.get(name).filter(|name| !name.is_empty())) {
            (Some(id), Some(name)) => _ = pool.arena_ids.insert(id, name.to_owned()),
            _ if row.iter().all(str::is_empty) => {}
            _ => return Err((line(row.position()), "the row lacks a number as its `id`, or a `name`".to_owned())),
        }
        Ok(())
    });
    Some(added.map(|()| Reading {
        kind: "17Lands cards",
        date: None,
        sets: BTreeSet::new(),
        set_names: BTreeMap::new(),
        pool,
    }))
}
