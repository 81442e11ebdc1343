//! `data subset`.

use serde_json::Value;

use super::fixtures::*;
use crate::project::Project;

/// A pool, and a scenario that places one of its cards and only mentions another.
fn project() -> Project {
    let project = Project::new();
    let others = ["Reed Coot", "Spare Coot"].map(|name| creature(name, "Flying", &[]));
    let cards = [&[heron(), creature("Odd Auk", "Zorblat.", &[])], &others[..]].concat();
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
