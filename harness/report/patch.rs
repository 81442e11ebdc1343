//! The change from one table to the next, as a JSON merge patch (RFC 7386) to the table that the page holds.

use std::collections::BTreeSet;

use judgecall_engine::{Name, ObjectView, PlayerView, StackView, View, Word};
use serde_json::{Map, Value, json};

/// Adds the names of the objects that changed to `names`.
pub(super) fn between(before: Option<&View>, view: &View, names: &mut BTreeSet<Name>) -> Map<String, Value> {
    let (old, nothing) = (before.map(|before| table(before, view)), View::default());
    let before = before.unwrap_or(&nothing);
    names.extend(changed_objects(view, before).flat_map(|it| it.card.iter().chain([&it.name])).cloned());
    merge_patch(&old.unwrap_or_default(), table(view, before))
}

fn changed_objects<'a>(view: &'a View, other: &'a View) -> impl Iterator<Item = &'a ObjectView> {
    view.objects.iter().filter(|object| other.object(object.id) != Some(object))
}

/// The table as the page holds it, less the players, objects and entries of the stack that are the same in `other`.
fn table(view: &View, other: &View) -> Map<String, Value> {
    let players = view.players.iter().enumerate().filter(|(seat, player)| other.players.get(*seat) != Some(player));
    let is_changed = |(height, entry): &(usize, &StackView)| other.stack.iter().nth_back(*height) != Some(entry);
    let stack = view.stack.iter().rev().enumerate().filter(is_changed);
    let fields = [
        ("turn", json!(view.turn)),
        ("active", json!(view.active)),
        ("step", json!(view.step.name())),
        ("priority", json!(view.priority)),
        ("daytime", json!(view.daytime)),
        ("stack", stack.map(|(height, entry)| (height.to_string(), json!(entry))).collect()),
        ("players", players.map(|(seat, it)| (seat.to_string(), player(it))).collect()),
        ("objects", changed_objects(view, other).map(|it| (it.id.0.to_string(), object(it))).collect()),
    ];
    fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(key, value)| (key.into(), value)).collect()
}

fn player(player: &PlayerView) -> Value {
    let mut fields = json!(PlayerView { library: Vec::new(), ..player.clone() });
    fields["library"] = player.library.len().into();
    fields
}

/// An object and, if it is hidden from anybody, what they see of it.
fn object(object: &ObjectView) -> Value {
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
