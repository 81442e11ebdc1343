//! A log as the viewer reads it: for each entry, what changed on the table and what happened in words.

use std::collections::BTreeMap;
use std::convert::Infallible;

use judgecall_engine::{ObjectView, PlayerId, PlayerView, View, Word};
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::texts::Texts;
use crate::log::{Entry, Line, Log, Reporter, Start};
use crate::prose::Detail;

#[derive(Serialize)]
pub(super) struct Game {
    title: String,
    frames: Vec<Frame>,
    notes: Vec<String>,
    #[serde(skip_serializing_if = "Texts::is_empty")]
    texts: Texts,
}

#[derive(Serialize)]
struct Frame {
    /// A JSON merge patch (RFC 7386) from the table before.
    #[serde(skip_serializing_if = "Map::is_empty")]
    change: Map<String, Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<String>,
    /// The lines as each seat saw them, where that is different.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    seen: BTreeMap<u8, Vec<String>>,
}

impl Game {
    pub fn new(title: &str, log: &Log) -> Self {
        let reporter = |viewer| Reporter::new(log, viewer, Detail::Brief);
        let mut all_seeing = reporter(None);
        let mut seats: Vec<_> =
            (0..=u8::MAX).zip(&log.header.players).map(|(seat, _)| (seat, reporter(Some(PlayerId(seat))))).collect();
        let (mut frames, mut before) = (Vec::new(), View::default());
        let Ok(()) = log.walk(|entry, view| {
            let lines = tell(log, &mut all_seeing, entry, view);
            let seen = seats.iter_mut().map(|(seat, reporter)| (*seat, tell(log, reporter, entry, view)));
            let seen = seen.filter(|(_, seen)| *seen != lines).collect();
            let view = &*log.header.marked(view);
            let old = if frames.is_empty() { Map::new() } else { table(&before, view) };
            frames.push(Frame { change: merge_patch(&old, table(view, &before)), lines, seen });
            before.clone_from(view);
            Ok::<_, Infallible>(())
        });

        let mut notes = vec![log.ending_words(log.ending.as_ref())];
        notes.extend(matches!(log.header.start, Start::Decks(_)).then(|| format!("seed {}", log.header.seed)));
        notes.extend(log.damage.iter().map(|damage| format!("{damage}; from there on the log cannot be trusted")));
        Self { title: title.into(), frames, notes, texts: Texts::own(log) }
    }
}

/// The events of an entry or, if there is nothing else to tell, its decision.
fn tell(log: &Log, reporter: &mut Reporter, entry: &Entry, view: &View) -> Vec<String> {
    let told = reporter.entry(entry, view);
    if told.lines.is_empty() {
        return told.decision.map(|decision| log.decision(&decision)).into_iter().collect();
    }
    told.lines.into_iter().map(|(Line::Heading(line) | Line::Text(line))| line).collect()
}

/// The table as the page holds it, less the objects that are the same in `other`.
fn table(view: &View, other: &View) -> Map<String, Value> {
    let player = |(seat, player): (usize, &PlayerView)| {
        let mut fields = json!(player);
        fields["library"] = player.library.len().into();
        (seat.to_string(), fields)
    };
    let changed = view.objects.iter().filter(|object| other.object(object.id) != Some(object));
    let fields = [
        ("turn", json!(view.turn)),
        ("active", json!(view.active)),
        ("step", json!(view.step.name())),
        ("priority", json!(view.priority)),
        ("stack", json!(view.stack)),
        ("players", view.players.iter().enumerate().map(player).collect()),
        ("objects", changed.map(|object| (object.id.0.to_string(), with_back(object))).collect()),
    ];
    fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect()
}

/// An object and, if it is hidden from anybody, what they see of it.
fn with_back(object: &ObjectView) -> Value {
    let mut fields = json!(object);
    if object.seen_by.is_some() {
        fields["back"] = json!(object.back());
    }
    fields
}

fn merge_patch(old: &Map<String, Value>, new: Map<String, Value>) -> Map<String, Value> {
    let mut patch: Map<_, _> =
        old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null)).collect();
    for (key, value) in new {
        match (old.get(&key), value) {
            (Some(was), value) if *was == value => None,
            (Some(Value::Object(was)), Value::Object(value)) => patch.insert(key, merge_patch(was, value).into()),
            (_, value) => patch.insert(key, value),
        };
    }
    patch
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_patch_holds_only_what_changed() {
        let object = |value: Value| value.as_object().unwrap().clone();
        let old = object(json!({"same": 1, "gone": 2, "inner": {"same": [1], "to": {"Player": 1}}}));
        let new = object(json!({"same": 1, "new": {}, "inner": {"same": [1], "to": {"Object": 4}}}));
        let expected = json!({"gone": null, "new": {}, "inner": {"to": {"Player": null, "Object": 4}}});
        assert_eq!(merge_patch(&old, new), object(expected));
    }
}
