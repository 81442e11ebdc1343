//! `shrink`, and the extracts that it starts from.

use serde_json::{Value, json};

use crate::draft::{Draft, table};
use crate::games::{with_a_game, write_spell};
use crate::project::Project;

/// A Dart kills Bob's Cub, among much else.
fn crowded() -> Draft {
    let alice = r#"life: 7, battlefield: ["5x Glade", "2x Bold Newt"], hand: ["2x Thorn Dart", "Glade"], graveyard: ["Moss Cub"]"#;
    table(alice, r#"battlefield: [(card: "Moss Cub", label: "cub"), "3x Glade"], library: ["4x Thorn Dart"]"#).actions(
        r#"PlayLand(by: "Alice", card: "Glade"), Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"]), Resolve,
        Cast(by: "Alice", card: "Thorn Dart", targets: ["@cub"]), Resolve, AdvanceTo(step: End)"#,
    )
}

/// The report on shrinking `big.ron`, and the small scenario.
fn shrunk(project: &Project, options: &str) -> (Value, String) {
    (project.json(&format!("shrink big.ron -o small.ron --force {options}")), project.read("small.ron"))
}

#[test]
fn a_scenario_that_passes_keeps_only_what_its_checks_are_owed_to() {
    let project = Project::new();
    project.write("big.ron", crowded().expect(r#"Is("@cub", (zone: Graveyard))"#).text());
    let (report, small) = shrunk(&project, "");
    assert_eq!(report["before"], json!({"players": 2, "cards": 19, "actions": 6}));
    assert_eq!(report["after"], json!({"players": 2, "cards": 3, "actions": 2}), "{small}");
    assert!(
        small.contains(r#"targets: ["Moss Cub"]"#) && !small.contains("life") && !small.contains("Newt"),
        "{small}"
    );
    project.ok("run small.ron");

    let (report, small) = shrunk(&project, "--keep 'bold newt'");
    assert!(report["after"]["cards"] == 4 && small.contains("Bold Newt"), "{small}");
    project.run("shrink big.ron --keep Nobody").exits(2).says("no card named");
}

#[test]
fn a_scenario_that_fails_keeps_its_check_and_what_led_to_it() {
    let project = Project::new();
    project.write("big.ron", crowded().expect(r#"Is("@cub", (zone: Exile)), Player("Bob", (life: 18))"#).text());
    let (report, small) = shrunk(&project, "");
    assert_eq!((&report["status"], &report["after"]["actions"]), (&json!("failed"), &json!(2)), "{small}");
    assert!(small.contains("Thorn Dart") && !small.contains("life"), "{small}");
    project.run("run small.ron").exits(1).says("expected zone: Exile");
}

#[test]
fn a_known_failure_is_still_excused() {
    let project = Project::new();
    let wrong = crowded().expect(r#"Player("Alice", (life: 7)), Player("Bob", (life: 17))"#);
    let excuse = r#"known_failure: "why not", fails_with: ["expect 2: Bob: expected life: 17, found 18"]"#;
    project.write("big.ron", wrong.fields(excuse).text()).ok("run big.ron");
    let (report, small) = shrunk(&project, "");
    assert!(report["status"] == "known-failure" && small.contains("expect 1: Bob"), "{small}");
}

#[test]
fn a_refusal_keeps_its_cause() {
    let project = Project::new();
    let refused = r#"PlayLand(by: "Alice", card: "Glade"), Illegal(Timing, PlayLand(by: "Alice", card: "Glade"))"#;
    let alice = r#"battlefield: ["Bold Newt"], hand: ["3x Glade"]"#;
    project.write("big.ron", table(alice, "").actions(refused).expect("").text());
    let (report, small) = shrunk(&project, "");
    assert!(report["after"]["cards"].as_u64() < Some(3) && small.contains("Illegal(Timing"), "{small}");
    project.ok("run small.ron");
}

#[test]
fn what_cannot_be_shrunk_is_refused() {
    let project = with_a_game();
    project.write("bad.ron", crowded().expect(r#"Is("Moss Kub", (zone: Exile))"#).text());
    project.run("shrink bad.ron").exits(2).says("bad.ron:5");
    project.run("shrink a.ronl").exits(2).says("ends in no fault");
    project.run("shrink .").exits(2).says("folder");
}

#[test]
fn a_death_in_a_game_becomes_a_small_scenario() {
    let project = Project::new();
    project.write("a.ronl", include_str!("../golden/ascend-greedy.ronl"));
    let (_, entries) = project.report("show a.ronl");
    let is_death =
        |event: &&Value| event["kind"]["Moved"]["from"] == "Battlefield" && event["kind"]["Moved"]["to"] == "Graveyard";
    let mut deaths = entries.iter().filter_map(|entry| {
        let death = entry["events"].as_array()?.iter().find(is_death)?;
        Some((&entry["entry"], death["kind"]["Moved"]["object"][1].as_str()?))
    });
    let (n, name) = deaths.next_back().unwrap();
    project.ok(&["extract", "a.ronl", "--at", &n.to_string(), "--card", &name.to_lowercase(), "-o", "big.ron"]);
    let (report, small) = shrunk(&project, "");
    let count = |part: &str| report["after"][part].as_u64().unwrap();
    assert!(count("cards") <= 8 && (1..=5).contains(&count("actions")), "{small}");
    assert!(small.contains(name) && small.contains("Happened(1, Dies("), "{small}");
    project.ok("run small.ron");
}

#[test]
fn a_fault_becomes_a_small_scenario_that_fails_with_it_until_it_is_mended() {
    let project = Project::new();
    write_spell(&project, "flood.json", "Create 999999 1/1 red Goblin creature tokens.");
    write_spell(&project, "mended.json", "Create a 1/1 red Goblin creature token.");
    let (_, report) = project.report("simulate sparks.txt sparks.txt --games 1 --keep-faults faults --data flood.json");
    let message = report[0]["fault_kinds"][0]["message"].as_str().unwrap();
    let report = project.json("shrink faults/fault-0.ronl -o small.ron --data flood.json");
    assert_eq!(report["after"], json!({"players": 2, "cards": 2, "actions": 2}), "{}", project.read("small.ron"));
    project.run("run small.ron --data flood.json").exits(1).says(message);
    project.ok("run small.ron --data mended.json");
    // The entry before the fault has a scenario too.
    let last = project.read("faults/fault-0.ronl").lines().count() - 2;
    project.ok(&format!("extract faults/fault-0.ronl --at {last} -o before.ron --data flood.json"));
    project.ok("run before.ron --data flood.json");
}

#[test]
fn a_fault_in_an_action_that_only_the_checks_try_is_shrunk_too() {
    let project = Project::new();
    let card = |name, mana_cost, type_line, text| json!({"object": "card", "name": name, "layout": "normal", "mana_cost": mana_cost, "type_line": type_line, "oracle_text": text});
    let vent = card("Test Vent", "", "Land", "{T}: Add {R}. Create 999999 1/1 red Goblin creature tokens.");
    project.write("vent.json", json!([vent, card("Test Spark", "{R}", "Instant", "You gain 1 life.")]).to_string());
    project.write("vents.txt", "6 Test Spark\n6 Test Vent\n");
    project.run("simulate vents.txt vents.txt --games 1 --check --keep-faults faults --data vent.json").exits(1);
    let report = project.json("shrink faults/fault-0.ronl -o small.ron --data vent.json");
    assert_eq!((&report["status"], &report["after"]["actions"]), (&json!("failed"), &json!(1)));
}
