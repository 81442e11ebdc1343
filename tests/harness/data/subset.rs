//! `data subset` and `data pin`, which both gather the cards that something uses.

use serde_json::{Value, json};

use super::fixtures::*;
use crate::project::Project;

/// A pool, and a scenario that places one of its cards and only mentions another.
fn project() -> Project {
    let project = Project::new();
    let land = json!({ "name": "Wastes", "layout": "normal", "type": "Basic Land", "text": "{T}: Add {C}." });
    let heron = with(heron(), json!({ "foreignData": [{ "name": "Morgenreiher" }, { "name": "Spare Coot" }] }));
    let others = ["Reed Coot", "Spare Coot"].map(|name| creature(name, "Flying", &[]));
    let cards = [&[land, heron, creature("Odd Auk", "Zorblat.", &[])], &others[..]].concat();
    project.import(atomic("2024-01-01", &cards));
    let text = scenario(&citing(GAIN), 23).replace("expect: [", r#"expect: [Count(0, (name: "Odd Auk")), "#);
    project.write("scenarios/life.ron", text);
    project
}

fn names(project: &Project, file: &str) -> Vec<Value> {
    let subset: Value = serde_json::from_str(&project.read(file)).unwrap();
    subset["cards"].as_array().unwrap().iter().map(|card| card["text"]["faces"][0]["name"].clone()).collect()
}

#[test]
fn a_subset_gives_the_same_results_as_the_whole_import() {
    let project = project();
    let run = ["run", "--no-snapshots", "--format", "json"];
    let whole = project.run(&run).exits(0).said;
    project.run(&["data", "subset", "-o", "cards.json"]).exits(0);
    assert_eq!(names(&project, "cards.json"), ["Dawn Heron", "Odd Auk"]);
    project.run(&["data", "subset", "-o", "cards.json"]).exits(2).says("--force");

    std::fs::remove_dir_all(project.path(".home")).unwrap();
    project.run(&run).exits(2);
    assert_eq!(project.run(&[&run[..], &["--data", "cards.json"]].concat()).said, whole);
    assert_eq!(project.json(&["card", "Dawn Heron", "--data", "cards.json"])["rulings"][0]["text"], GAIN);
}

#[test]
fn a_subset_has_the_cards_of_decks_and_logs() {
    let project = project();
    project.write("decks/coots.txt", "20 Reed Coot\nSideboard\n1 Odd Auk\n");
    project.run(&["data", "subset", "decks", "-o", "deck.json"]).exits(0);
    assert_eq!(names(&project, "deck.json"), ["Odd Auk", "Reed Coot"]);

    project.run(&["record", "decks/coots.txt", "decks/coots.txt", "-o", "game.ronl"]).exits(0);
    project.run(&["data", "subset", "game.ronl", "-o", "log.json"]).exits(0);
    assert_eq!(names(&project, "log.json"), ["Reed Coot"]);
    std::fs::remove_dir_all(project.path(".home")).unwrap();
    project.run(&["replay", "game.ronl", "--data", "log.json"]).exits(0);
}

#[test]
fn pinning_writes_exactly_the_cards_in_use_without_their_text() {
    let project = project();
    project.write("engine/decks/coots.txt", "4 Reed Coot\n");
    project.write("engine/cards/dawn-heron.ron", "no longer RON").write("engine/cards/spare-coot.ron", "()");
    project.run(&["data", "pin", "--check"]).exits(1).says("stale").says("unused").says("missing");
    assert_eq!(project.read("engine/cards/dawn-heron.ron"), "no longer RON");

    project.run(&["data", "pin"]).exits(0);
    project.run(&["data", "pin", "--check"]).exits(0);
    let mut files: Vec<_> =
        project.path("engine/cards").read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(files, ["dawn-heron.ron", "odd-auk.ron", "reed-coot.ron", "wastes.ron"]);
    let heron = project.read("engine/cards/dawn-heron.ron");
    assert!(heron.contains("morgenreiher") && heron.contains("2024-01-01") && heron.contains("definition"));
    assert!(!heron.contains("spare coot") && !heron.contains("you gain"), "{heron}");
    assert!(!project.read("engine/cards/odd-auk.ron").contains("definition"));

    project.write("scenarios/unknown.ron", scenario("", 23).replace("Dawn Heron", "Dusk Owl"));
    project.run(&["data", "pin"]).exits(2).says("Dusk Owl");
}
