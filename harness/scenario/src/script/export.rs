//! A script as plain data, for runners other than this one. Its schema is `harness/cli/export.schema.json`, so a change
//! to a type that it holds is a change to that format.

use judgecall_model::Entity;
use serde::Serialize;

use super::{Check, Entry, Script};
use crate::Position;

#[derive(Serialize)]
struct Exported<'a> {
    needs: Vec<&'static str>,
    position: &'a Position,
    first_filler: u32,
    labels: &'a [(String, Option<Entity>)],
    actions: &'a [Entry],
    expect: &'a [Check],
}

impl Script {
    /// All that it takes to play it, with every name and reference resolved.
    pub fn exported(&self) -> impl Serialize {
        Exported {
            needs: self.needs.iter().map(|(capability, _)| capability.name()).collect(),
            position: &self.position,
            first_filler: self.first_filler,
            labels: &self.labels,
            actions: &self.entries,
            expect: &self.expect,
        }
    }
}
