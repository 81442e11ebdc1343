//! Made-up cards, rulings and rules, in the shapes that their publishers use.

use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

pub const GAIN: &str = "The life arrives only once the triggered ability has resolved.";
pub const ART: &str = "The feathers in the picture have no effect on play.";
pub const GENERAL: &str = "Flying matters only when blockers are declared.";

/// A ruling's id, worked out as the scenario format defines it.
pub fn id(ruling: &str) -> String {
    let kept: String = ruling.to_lowercase().chars().filter(|c| c.is_ascii_alphanumeric() || *c == '+').collect();
    format!("{:x}", Sha256::digest(kept))[..12].to_owned()
}

/// An object with some fields added or replaced.
pub fn with(mut object: Value, fields: Value) -> Value {
    object.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    object
}

/// An MTGJSON creature of the set TST.
pub fn creature(name: &str, text: &str, rulings: &[&str]) -> Value {
    json!({
        "name": name, "layout": "normal", "manaCost": "{1}{W}", "type": "Creature — Bird", "text": text,
        "power": "1", "toughness": "2", "printings": ["TST"],
        "identifiers": { "scryfallOracleId": format!("id of {name}") },
        "rulings": rulings.iter().map(|text| json!({ "date": "2020-02-02", "text": text })).collect::<Vec<_>>(),
    })
}

pub fn heron() -> Value {
    creature("Dawn Heron", "Flying\nWhen this creature enters, you gain 3 life.", &[GAIN, ART, GENERAL])
}

/// One face of an MTGJSON card that has two.
pub fn face(whole: &str, layout: &str, side: &str, name: &str) -> Value {
    with(creature(whole, "", &[]), json!({ "layout": layout, "side": side, "faceName": name }))
}

pub fn atomic(date: &str, faces: &[Value]) -> Value {
    let mut data = Map::new();
    for face in faces {
        let card = data.entry(face["name"].as_str().unwrap()).or_insert(json!([]));
        card.as_array_mut().unwrap().push(face.clone());
    }
    json!({ "meta": { "date": date }, "data": data })
}

/// A Scryfall printing of a creature in the set SCR.
pub fn printing(name: &str, text: &str) -> Value {
    json!({
        "object": "card", "oracle_id": format!("id of {name}"), "name": name, "lang": "en", "layout": "normal",
        "mana_cost": "{1}{W}", "type_line": "Creature — Bird", "oracle_text": text, "power": "1", "toughness": "2",
        "set": "scr", "set_type": "expansion",
    })
}

pub fn rules(date: &str, body: &[&str]) -> String {
    let head = format!("\u{feff}Comprehensive Rules\r\nThese rules are effective as of {date}.");
    let contents = ["9. Birds", "950. Nests", "Glossary", "Credits", "9. Birds", "950. Nests"];
    [&[head.as_str()], &contents[..], body, &["Glossary", "Egg", "950.9. A word."]].concat().join("\r\n\r\n")
}

/// A scenario in which the heron is cast, and Alice then has this much life. It passes with 23.
pub fn scenario(citations: &str, life: u32) -> String {
    format!(
        r#"Scenario(
    title: "The heron gives life",
    {citations}
    setup: (players: [(name: "Alice", pool: "{{W}}{{W}}", hand: ["Dawn Heron"]), (name: "Bob")]),
    actions: [Cast(by: "Alice", card: "Dawn Heron"), ResolveAll],
    expect: [Player("Alice", (life: {life}))],
)"#
    )
}

pub fn citing(ruling: &str) -> String {
    format!(r#"rulings: [("dawn heron", "{}")],"#, id(ruling))
}
