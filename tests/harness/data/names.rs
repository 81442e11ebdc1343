//! Which card a name means.

use serde_json::json;

use super::fixtures::*;
use crate::project::Project;

#[test]
fn a_name_matches_however_it_is_typed() {
    let project = Project::new();
    let foreign = |whole, face| json!({ "foreignData": [{ "language": "German", "name": whole, "faceName": face }] });
    project.import(atomic(
        "2024-01-01",
        &[
            creature("Aelfwin's Möwe", "", &[]),
            with(face("Salt // Pepper", "split", "a", "Salt"), foreign("Salz // Pfeffer", "Salz")),
            with(face("Salt // Pepper", "split", "b", "Pepper"), foreign("Salz // Pfeffer", "Pfeffer")),
            face("Moon // Salt", "transform", "a", "Moon"),
            face("Moon // Salt", "transform", "b", "Salt"),
            creature("Pepper", "", &[]),
            with(creature("Ant", "", &[]), json!({ "foreignData": [{ "name": "Moon" }, { "name": "Wastes" }] })),
        ],
    ));
    for (typed, meant) in [
        ("ÆLFWIN’S  mowe", "Aelfwin's Möwe"),
        ("salt/pepper", "Salt // Pepper"),
        ("Salz / Pfeffer", "Salt // Pepper"),
        ("pfeffer", "Salt // Pepper"),
        ("Salt", "Salt // Pepper"),
        ("Pepper", "Pepper"),
        ("Moon", "Moon // Salt"),
        ("Wastes", "Wastes"),
    ] {
        assert_eq!(project.json(&["card", typed])["name"], meant, "{typed}");
    }
    project.run(&["card", "Aelfwins Mowe"]).exits(2).says("did you mean \"Aelfwin's Möwe\"?");
}

#[test]
fn a_meld_card_has_the_combined_back_face_and_that_is_listed_too() {
    let project = Project::new();
    let front = |name: &str| face(&format!("{name} // Whole Flock"), "meld", "a", name);
    let back = |text| with(face("Whole Flock", "meld", "b", "Whole Flock"), json!({ "text": text, "manaCost": "" }));
    project.import(atomic("2024-01-01", &[front("Left Wing"), front("Right Wing"), back("Flying")]));
    assert_eq!(project.json(&["card", "Left Wing // Whole Flock"])["faces"][1]["text"], "Flying");
    let listed = || {
        let cards = project.run(&["cards", "--set", "tst", "--format", "json"]).exits(0).lines();
        cards.iter().map(|card| json!([card["name"], card["supported"]])).collect::<Vec<_>>()
    };
    assert_eq!(listed(), ["Left Wing", "Right Wing", "Whole Flock"].map(|name| json!([name, true])));
    project.import(atomic("2025-01-01", &[back("Zorblat.")]));
    assert_eq!(listed(), ["Left Wing", "Right Wing", "Whole Flock"].map(|name| json!([name, false])));
}

#[test]
fn a_card_of_an_unknown_layout_or_with_a_face_missing_is_unsupported() {
    let project = Project::new();
    let host = with(creature("Plain Coot", "", &[]), json!({ "layout": "host" }));
    project.import(atomic("2024-01-01", &[host, face("Moon // Sun", "transform", "a", "Moon")]));
    for name in ["Plain Coot", "Moon"] {
        assert_eq!(project.json(&["card", name])["supported"], false);
    }
}
