//! `cards`, `card`, `rule` and `new`.

use serde_json::json;

use super::fixtures::*;
use crate::project::Project;

fn project() -> Project {
    let project = Project::new();
    let odd =
        |name, text, rank: u32| with(creature(name, text, &[]), json!({ "edhrecRank": rank, "printings": ["ODD"] }));
    let cards = [
        heron(),
        odd("Rare Auk", "Flying\nZorblat.", 20_000),
        odd("Rare Rail", "Zorblat.", 30_000),
        odd("Common Gull", "Quux.\u{1b}[2J", 1),
    ];
    project.import(atomic("2024-01-01", &cards));
    project
}

#[test]
fn cards_lists_each_line_that_is_not_understood() {
    let project = project();
    let cards = project.run(&["cards", "--set", "odd", "--set", "TST", "--format", "json"]).exits(0).lines();
    assert_eq!(cards[1], json!({ "name": "Dawn Heron", "supported": true, "unsupported": [] }));
    assert_eq!(cards[2], json!({ "name": "Rare Auk", "supported": false, "unsupported": ["Zorblat."] }));
    let ran = project.run(&["cards", "--set", "odd,tst", "--unsupported"]).exits(0).says("1 of 4 cards supported");
    assert!(!ran.said.contains("Heron") && !ran.said.contains('\u{1b}'), "{}", ran.said);
    project.run(&["cards", "--set", "NONE"]).exits(2).says("\"NONE\"");
}

#[test]
fn blockers_are_weighted_by_play() {
    let blockers = project().run(&["cards", "--set", "ODD", "--blockers", "--format", "json"]).exits(0).lines();
    let ranked: Vec<_> = blockers.iter().map(|blocker| json!([blocker["cards"], blocker["examples"]])).collect();
    assert_eq!(ranked, [json!([1, ["Common Gull"]]), json!([2, ["Rare Auk", "Rare Rail"]])]);
}

#[test]
fn cards_counts_the_copies_in_a_deck() {
    let project = project();
    project.write("deck.txt", "3 dawn heron\n1 Dawn Heron\n\nSideboard\n2 Dawn Heron\n1 Rare Auk\n");
    let cards = project.run(&["cards", "--deck", "deck.txt", "--format", "json"]).exits(0).lines();
    let counts: Vec<_> = cards.iter().map(|card| json!([card["name"], card["count"], card["sideboard"]])).collect();
    assert_eq!(counts, [json!(["Dawn Heron", 4, 2]), json!(["Rare Auk", 0, 1])]);
    project.write("deck.txt", "4 Rare Auk\n4 Dawn Herron\n");
    project.run(&["cards", "--deck", "deck.txt"]).exits(2).says("deck.txt:2").says("did you mean \"Dawn Heron\"");
}

#[test]
fn card_and_rule_name_the_scenarios_that_cite_them() {
    let project = project();
    project.import(rules(
        "May 1, 2024",
        &["950.1. Eggs", "950.1a Eggs are round.\r\nExample: A ball.", "950.10. Or not."],
    ));
    project.write("scenarios/life.ron", scenario(&(citing(GAIN) + r#"rules: ["950.1a"],"#), 23));
    let rulings = &project.json(&["card", "dawn", "heron"])["rulings"];
    assert_eq!((&rulings[0]["id"], &rulings[1]["scenarios"]), (&json!(id(GAIN)), &json!([])));
    assert_eq!(rulings[0]["scenarios"], json!(["scenarios/life.ron"]));

    let rules = project.run(&["rule", "950.1.", "--format", "json"]).exits(0).lines();
    let cited =
        json!({ "number": "950.1a", "text": "Eggs are round.\nExample: A ball.", "scenarios": ["scenarios/life.ron"] });
    assert_eq!(rules[1..], [cited]);
    project.run(&["rule", "950.9"]).exits(2).says("no rule \"950.9\"");
}

#[test]
fn a_new_scenario_fails_until_it_is_finished() {
    let project = project();
    let file = format!("dawn-heron-{}.ron", id(GAIN));
    project.run(&["new", "dawn heron", &id(GAIN)[..6]]).exits(0).says(&file).says(GAIN);
    assert_eq!(project.run(&["run", &file, "--format", "json"]).exits(1).lines()[0]["status"], "failed");

    let finished = project.read(&file).replace(r#"Count(99, (controller: "Bob"))"#, r#"Player("Alice", (life: 23))"#);
    project.write(&file, &finished).run(&["run", &file]).exits(0);
    project.run(&["new", "Dawn Heron", "1"]).exits(2).says("--force");
    assert_eq!(project.read(&file), finished);
    project.run(&["new", "Dawn Heron", "0123456789ab"]).exits(2).says("has no ruling");
}

#[test]
fn new_takes_the_first_ruling_without_a_scenario() {
    let project = project();
    project.write("scenarios/life.ron", scenario(&citing(GAIN), 23)).run(&["new", "Dawn Heron"]).exits(0);
    assert!(project.read(&format!("scenarios/dawn-heron-{}.ron", id(ART))).contains(&id(ART)));
}

#[test]
fn new_starts_from_a_token_with_a_general_ruling() {
    let project = project();
    let report = project.json(&["new", "treasure", &id(GENERAL), "-o", "a.ron"]);
    assert_eq!(report, serde_json::json!({"scenario": "a.ron", "card": "Treasure", "ruling": id(GENERAL)}));
    assert!(project.read("a.ron").contains(r#"(token: "Treasure")"#));
    project.run(&["run", "a.ron"]).exits(1);
}

#[test]
fn new_gives_a_spell_something_to_target() {
    let project = Project::new();
    for card in ["Giant Growth", "Lava Spike", "Disenchant", "Cloudshift"] {
        project.run(&["new", card, "-o", "a.ron", "--force"]).exits(0);
        project.run(&["run", "a.ron"]).exits(1).says("Count(99");
    }
    project.run(&["new", "Cancel", "-o", "a.ron", "--force"]).exits(0);
    assert!(project.read("a.ron").contains("needs more than this"));
}
