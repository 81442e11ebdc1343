//! Finding a moment of a game, comparing games, and playing on from one.

use serde_json::{Value, json};

use crate::draft::{Draft, dart, table};
use crate::games::{with_a_game, with_decks, write_spell};
use crate::project::Project;

/// Records a scenario's actions as `NAME.ronl`.
fn record(project: &Project, name: &str, draft: &Draft) {
    project.write(&format!("{name}.ron"), draft.text()).ok(&format!("run {name}.ron --record . --force"));
}

fn entries(project: &Project, arguments: &str) -> Vec<u64> {
    project.report(arguments).1.iter().filter_map(|line| line["entry"].as_u64()).collect()
}

#[test]
fn show_tells_only_a_cards_entries_or_a_range() {
    let project = with_a_game();
    let (_, all) = project.report("show a.ronl");
    let tells = |line: &&Value| line["text"].to_string().contains("Llanowar Elves");
    let told: Vec<_> = all.iter().filter(tells).filter_map(|line| line["entry"].as_u64()).collect();
    assert!(told.len() > 2 && told.len() < all.len() / 2, "{told:?}");
    assert_eq!(entries(&project, "show a.ronl --card 'llanowar elves'"), told);
    assert_eq!(entries(&project, &format!("show a.ronl --card llanowar --from {}", told[1])), told[1..]);
    assert_eq!(entries(&project, "show a.ronl --from 7 --to 9"), [7, 8, 9]);
    let last = told.last().unwrap();
    let text = project.ok(&format!("show a.ronl --card llanowar --from {last}"));
    assert!(text.contains("\nTurn ") && !text.contains("Turn 1:") && text.ends_with("1 entry is told\n"), "{text}");

    project.run("show a.ronl --card 'Lanowar Elves'").exits(2).says("did you mean \"Llanowar Elves\"");
    project.run("show a.ronl --from 9 --to 7").exits(2).says("is after");
    project.run("extract a.ronl --at 9 --card Nobody").exits(2).says("nothing in this game");
}

#[test]
fn a_card_does_not_give_away_a_hidden_draw() {
    let project = Project::new();
    record(&project, "a", &table("", r#"library: ["Cull"]"#).actions("AdvanceTo(step: Draw)").expect("Stack([])"));
    assert_eq!(entries(&project, "show a.ronl --card Cull --as Bob").len(), 1);
    assert_eq!(entries(&project, "show a.ronl --card Cull --as Alice").len(), 0);
}

#[test]
fn the_table_has_commander_damage_and_tax() {
    let project = Project::new();
    let alice = r#"battlefield: ["9x Prism Field", (card: "Bog Ox", commander: true, counters: {"+1/+1": 5})],
        command: [(card: "Old Émile", commander: true, commander_tax: 2)]"#;
    let actions =
        r#"Cast(by: "Alice", card: "Old Émile"), Resolve, Attack(by: "Alice", with: ["Bog Ox"]), AdvanceTo(step: End)"#;
    record(&project, "a", &table(alice, r#"commander_damage: {"Bog Ox": 3}"#).actions(actions));
    let before = project.ok("show a.ronl --at 0");
    assert!(before.ends_with("Alice's Bog Ox: tax 0, has dealt 3 to Bob\n  Alice's Old Émile: tax 2\n"), "{before}");
    let last = entries(&project, "show a.ronl").len() - 1;
    let after = project.json(&format!("show a.ronl --at {last}"));
    let dealt = 20 - after["view"]["players"][1]["life"].as_u64().unwrap();
    assert_eq!(
        (&after["commanders"][0]["damage"], &after["commanders"][1]["tax"]),
        (&json!([0, 3 + dealt]), &json!(4))
    );
    project.run_typing("play --from a.ron --at 0", "quit\n").says("Alice's Bog Ox: tax 0, has dealt 3 to Bob");
}

#[test]
fn diff_names_another_copy_and_goes_on_turn_by_turn() {
    let project = Project::new();
    let alice = r#"battlefield: ["Glade"], hand: [(card: "Glade", label: "one"), (card: "Glade", label: "other"), "Thorn Dart"]"#;
    let game = |land: &str, target: &str| {
        let dart = format!(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["{target}"]), Resolve"#);
        let actions = format!(r#"PlayLand(by: "Alice", card: "{land}"), AdvanceTo(step: Main1), {dart}"#);
        table(alice, "").actions(&actions).then("AdvanceTo(step: Main1)")
    };
    record(&project, "a", &game("@one", "Bob"));
    record(&project, "b", &game("@other", "Alice").then("AdvanceTo(step: Main1), AdvanceTo(step: Main1)"));
    record(&project, "c", &game("@one", "Alice"));
    let ran = project.run("diff a.ronl b.ronl --all").exits(1);
    let ran = ran.says("Alice only uses another copy of the same card: Glade").says("Turn 1: the same but for other");
    ran.says("- Alice casts Thorn Dart, targeting Bob").says("Turns 4 to 5: only in the second log").says("5 turns: ");

    let (_, report) = project.report("diff a.ronl c.ronl --all");
    let statuses: Vec<_> = report[0]["turns"].as_array().unwrap().iter().map(|turn| &turn["status"]).collect();
    assert_eq!(statuses, ["same", "differs", "other_table"]);
    assert_eq!((&report[0]["another_copy"], &report[0]["summary"]["differs"]), (&Value::Null, &json!(1)));
}

#[test]
fn a_namesake_in_another_state_is_not_just_another_copy() {
    let project = Project::new();
    let cubs = r#"battlefield: [(card: "Moss Cub", label: "one"), (card: "Moss Cub", label: "other", tapped: true)]"#;
    for label in ["one", "other"] {
        let dart = format!(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["@{label}"])"#);
        record(&project, label, &table(r#"battlefield: ["Glade"], hand: ["Thorn Dart"]"#, cubs).actions(&dart));
    }
    let (exit, report) = project.report("diff one.ronl other.ronl");
    assert_eq!((exit, &report[0]["another_copy"]), (1, &Value::Null));
}

#[test]
fn a_game_branches_at_any_entry_and_its_log_stays() {
    let project = with_a_game();
    let before = project.read("a.ronl");
    project.run("play --resume a.ronl --at 20 --players random,random -o b.ronl").exits(0).says(" won.");
    let (_, report) = project.report("diff a.ronl b.ronl");
    assert!(report[0]["entry"].as_u64().unwrap() > 20 && project.read("a.ronl") == before, "{report:?}");
    project.ok("replay b.ronl");

    project.run("play --resume a.ronl --at 20 -o mine.ronl").exits(0).says("Alice (human), Bob (greedy)");
    project.run_typing("play --resume mine.ronl", "quit\n").exits(0).says("Alice (human)");
    project.run("play --resume a.ronl --at 20 -o b.ronl").exits(2).says("--force");
    project.run("play --resume a.ronl -o c.ronl").exits(2).says("it is over");
    project.run("play --resume a.ronl --at 9999").exits(2).says("the last is");
}

#[test]
fn a_game_goes_on_from_a_scenario_that_checks_nothing() {
    let project = Project::new();
    let staged = dart().actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"])"#).expect("");
    project.write("a.ron", staged.text());
    project.run("play --from a.ron --players greedy,greedy -o a.ronl").exits(0).says("Bob won.");
    assert!(project.ok("show a.ronl").contains("Thorn Dart deals 2 damage to Bob"));
    project.ok("replay a.ronl");
    project.write("b.ron", staged.then("Resolve, Resolve").text());
    project.run("play --from b.ron").exits(2).says("nothing to resolve");
    project.run("play --from a.ronl").exits(2).says("--resume");
}

#[test]
fn record_plays_a_sweeps_game_and_simulate_keeps_it() {
    let project = Project::new();
    let sweep = "--random-decks --set RIX --seats 3 --seed 4";
    project.ok(&format!("record {sweep} -o a.ronl"));
    let [mut plain, mut kept] =
        ["", "--keep-logs logs"].map(|more| project.json(&format!("simulate {sweep} --games 1 {more}")));
    assert!(project.read("logs/game-4.ronl") == project.read("a.ronl"));
    (plain["seconds"], kept["seconds"]) = Default::default();
    assert_eq!(plain, kept);
}

#[test]
fn replay_gives_a_total() {
    let project = with_decks();
    project.ok("simulate graves.txt stones.txt --games 3 --keep-logs logs");
    project.write("logs/edited.ronl", project.read("logs/game-0.ronl").replacen("life:1", "life:5", 1));
    project.run("replay logs --jobs 2").exits(1).says("4 logs with ").says(" entries: 3 same, 1 damaged\n");
}

#[cfg(unix)]
#[test]
fn simulate_seats_other_programs() {
    let project = with_decks();
    project
        .write("idle.sh", r#"while read -r line; do case $line in *'"type":"question"'*) echo '"Auto"';; esac; done"#);
    let report = project.json("simulate graves.txt stones.txt --games 2 --players 'exec:sh idle.sh,greedy'");
    assert_eq!((&report["wins"], &report["faults"]), (&json!([0, 2]), &json!(0)));
    project.run("simulate graves.txt stones.txt --games 1 --players exec:true").exits(2).says("game 1 (seed 0): ");
    project.run("simulate graves.txt stones.txt --players human").exits(2).says("no person");
}

#[test]
fn blanks_stand_in_only_on_request_and_are_named() {
    let project = with_decks();
    write_spell(&project, "odd.json", "Ponder the nature of goats.");
    let decks = "sparks.txt graves.txt --data odd.json";
    project.run(&format!("record {decks} -o a.ronl")).exits(2).says("--stand-in");
    for command in ["record -o a.ronl", "simulate --games 2", "play"] {
        project.run(&format!("{command} {decks} --stand-in")).exits(0).says("Blanks stand in for: Test Spark\n");
    }
    // The log needs no data for them.
    project.ok("replay a.ronl");
    project.run("show a.ronl").says("Blanks stand in for: Test Spark\n").says("draws Test Spark (stand-in)");
    project.ok("extract a.ronl --at 9 -o a.ron");
    project
        .write("typo.txt", "9 Mountian\n")
        .run("record typo.txt graves.txt --stand-in -o b.ronl")
        .exits(2)
        .says("unknown");
}
