//! `judgecall try`.

use serde_json::{Value, json};

use crate::draft::{Draft, dart, dart_at_bob, table};
use crate::project::{Project, Ran};

fn tried(draft: &Draft) -> Ran {
    Project::new().write("a.ron", draft.text()).run("try a.ron")
}

fn question(draft: &Draft) -> Value {
    Project::new().write("a.ron", draft.text()).json("try a.ron")["question"].clone()
}

#[test]
fn it_tells_a_scenario_that_has_no_title_and_no_check() {
    let project = Project::new();
    project.write("a.ron", dart_at_bob().expect("").text().replace(r#"title: "A test","#, ""));
    let told = project.ok("try a.ron");
    assert!(told.contains("Thorn Dart deals 2 damage to Bob") && told.contains("Bob: 18 life"), "{told}");
    let report = project.json("try a.ron");
    assert_eq!(
        [&report["status"], &report["story"], &report["question"]],
        [&json!("finished"), &json!(told), &json!(null)]
    );
    project.run("run a.ron").exits(2).says("`title` is missing");
}

#[test]
fn its_story_is_that_of_the_snapshot_and_it_writes_nothing() {
    let project = Project::new();
    let told = project.write("scenarios/a.ron", dart_at_bob().text()).ok("try scenarios/a.ron");
    assert!(!project.path("snapshots").exists());
    project.ok("run --bless");
    assert!(project.read("snapshots/a.snap").trim_end().ends_with(told.trim_end()));
}

#[test]
fn it_stops_at_a_question_with_a_line_for_each_option() {
    let cast = dart().actions(r#"Cast(by: "Alice", card: "Thorn Dart"), Resolve"#);
    tried(&cast).exits(0).says("Alice is asked to choose targets").says("after entry 1 (line 4)");
    let mut lines: Vec<String> = serde_json::from_value(question(&cast)["lines"].clone()).unwrap();
    lines.sort();
    assert_eq!(lines, ["Alice", "Bob", "Moss Cub"].map(|it| format!(r#"Target(by: "Alice", targets: ["{it}"])"#)));
}

#[test]
fn it_offers_only_what_the_game_accepts() {
    let trampling = table(r#"battlefield: ["Bog Ox"]"#, r#"battlefield: ["Moss Cub"]"#).actions(
        r#"Attack(by: "Alice", with: ["Bog Ox"]), Block(by: "Bob", blocks: [("Moss Cub", "Bog Ox")]), AdvanceTo(step: End)"#,
    );
    let lines = question(&trampling)["lines"].clone();
    assert!(
        lines.to_string().contains(r#"(\"Moss Cub\", 5)"#) && !lines.to_string().contains(r#"(\"Bob\", 5)"#),
        "{lines}"
    );
}

#[test]
fn it_offers_only_what_the_given_sources_can_then_pay_for() {
    let alice = r#"battlefield: ["4x Island", "Llanowar Elves", "Ornithopter", "Mountain"], hand: ["Wretched Gryff"]"#;
    let cast = r#"Cast(by: "Alice", card: "Wretched Gryff", with: ["emerge"], pay: ["4x Island", "Llanowar Elves"])"#;
    let lines = &question(&table(alice, "").actions(cast))["lines"];
    assert_eq!(*lines, json!([r#"Choose(by: "Alice", objects: ["Llanowar Elves"])"#]));
}

#[test]
fn a_line_brings_along_a_forced_answer_that_would_use_it_up() {
    let twins = table(r#"battlefield: ["Old Émile"], hand: ["Clone"], pool: "{U}{U}{U}{U}""#, "")
        .actions(r#"Cast(by: "Alice", card: "Clone"), Resolve, Yes(by: "Alice")"#);
    let asked = question(&twins);
    // What to copy was no choice, and has the same answer as keeping the original.
    twins.then(asked["lines"][0].as_str().unwrap()).expect(r#"Player("Alice", (graveyard: ["Clone"]))"#).passes();
    twins.then(asked["lines"][1].as_str().unwrap()).expect(r#"Player("Alice", (graveyard: ["Old Émile"]))"#).passes();
}

#[test]
fn a_declaration_that_is_owed_goes_before_the_action_that_passed_it() {
    let goaded = table(r#"hand: ["Taunt"], pool: "{G}""#, r#"battlefield: ["Moss Cub", "Bog Ox"]"#)
        .actions(r#"Cast(by: "Alice", card: "Taunt", targets: ["Moss Cub"]), Resolve"#);
    let onwards = r#"AdvanceTo(step: End, of: "Bob")"#;
    let asked = question(&goaded.then(onwards));
    assert_eq!(asked["after_entries"], 2);
    goaded.then(asked["lines"][0].as_str().unwrap()).then(onwards).expect(r#"Player("Alice", (life: 18))"#).passes();
}

#[test]
fn a_refusal_or_a_failed_check_comes_after_the_story_and_exits_with_1() {
    tried(&dart_at_bob().expect(r#"Player("Bob", (life: 1))"#)).exits(1).says("Bob: 18 life").says("expected life: 1");
    let refused = dart().actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Glade"])"#);
    tried(&refused).exits(1).says("the game refused this");
    tried(&table(r#"hand: ["Riddle"]"#, "")).exits(1).says("is not supported");
}

#[test]
fn bad_input_exits_with_2() {
    tried(&dart().actions("Resolv")).exits(2).says("a.ron:4").says("did you mean `Resolve`?");
    let project = Project::new();
    project.run("try none.ron").exits(2).says("none.ron");
    project.run("try .").exits(2).says("is a folder");
    let (code, lines) = project.write("a.ron", "Scenario(").report("try a.ron");
    assert_eq!((code, &lines[0]["status"], &lines[0]["story"]), (2, &json!("invalid"), &json!(null)));
}

#[test]
fn an_order_is_offered_plainly_and_once_with_the_causes() {
    let deaths = table(
        r#"battlefield: ["Grave Toll", "Grave Gift", "Moss Cub"], hand: ["Cull"], pool: "{G}""#,
        r#"battlefield: ["Bog Ox"]"#,
    );
    let asked = question(&deaths.actions(r#"Cast(by: "Alice", card: "Cull"), Resolve"#));
    let lines: Vec<String> = serde_json::from_value(asked["lines"].clone()).unwrap();
    assert_eq!(lines[0], r#"Order(by: "Alice", objects: ["2x trigger of Grave Toll", "2x trigger of Grave Gift"])"#);
    assert!(lines.len() == 3 && lines[2].contains("trigger of Grave Gift caused by Bog Ox"), "{lines:?}");
}

#[test]
fn a_creature_that_was_tapped_to_pay_is_pointed_out() {
    let attack = |pay: &str| {
        table(r#"battlefield: ["Llanowar Elves", "Glade"], hand: ["Moss Cub"]"#, "").actions(&format!(
            r#"Cast(by: "Alice", card: "Moss Cub", {pay}), Resolve, Attack(by: "Alice", with: ["Llanowar Elves"])"#
        ))
    };
    tried(&attack("")).exits(1).says("Llanowar Elves was tapped for mana");
    tried(&attack(r#"pay: ["Glade"]"#)).exits(0);
    assert!(!tried(&attack(r#"pay: ["Llanowar Elves"]"#)).exits(1).said.contains("was tapped for mana"));
}
