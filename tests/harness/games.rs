//! The game commands, with no imported data.

use serde_json::{Value, json};

use crate::project::{Project, utf16};

/// A folder that has the small decks of the golden logs.
pub fn with_decks() -> Project {
    let project = Project::new();
    project.write("graves.txt", include_str!("../golden/decks/graves.txt"));
    project.write("stones.txt", include_str!("../golden/decks/stones.txt"));
    project.write("city.txt", include_str!("../golden/decks/city.txt"));
    project
}

/// The same, with a game in `a.ronl`.
pub fn with_a_game() -> Project {
    let project = with_decks();
    project.ok("record graves.txt stones.txt --seed 1 -o a.ronl");
    project
}

/// A card file with a made-up instant, and a deck for it in `sparks.txt`.
pub fn write_spell(project: &Project, name: &str, text: &str) {
    let card = json!({
        "object": "card", "name": "Test Spark", "layout": "normal",
        "mana_cost": "{R}", "type_line": "Instant", "oracle_text": text,
    });
    project.write(name, json!([card]).to_string()).write("sparks.txt", "6 Test Spark\n6 Mountain\n");
}

#[test]
fn one_seed_gives_the_same_bytes_and_another_parts_at_the_shuffle() {
    let project = with_decks();
    for (seed, log) in [(7, "a"), (7, "b"), (8, "c")] {
        project.ok(&format!("record unearth meld --seed {seed} -o {log}.ronl"));
    }
    assert_eq!(project.read("a.ronl"), project.read("b.ronl"));
    assert!(project.ok("diff a.ronl b.ronl").contains("the same game"));
    let (exit, report) = project.report("diff a.ronl c.ronl");
    assert_eq!((exit, &report[0]["entry"], &report[0]["differences"][0]["field"]), (1, &json!(1), &json!("library")));
    assert_eq!(project.ok("replay a.ronl c.ronl").matches("replay the same").count(), 2);
}

#[test]
fn a_log_is_not_overwritten_without_force() {
    let project = with_a_game();
    let before = project.read("a.ronl");
    let ran = project.run("record city.txt city.txt -o a.ronl");
    assert!(ran.code == 2 && ran.err.contains("--force") && project.read("a.ronl") == before, "{}", ran.err);
    project.ok("record city.txt city.txt -o a.ronl --force");
    assert!(project.read("a.ronl").contains("Plains"));
}

#[test]
fn show_tells_the_game_and_hides_what_a_player_cannot_see() {
    let project = with_a_game();
    let report = project.ok("show a.ronl");
    assert!(report.contains("Turn 1: Alice (Alice 20, Bob 20)") && report.contains("Result: "), "{report}");
    // Before the first land is played, Alice has seen none of Bob's cards.
    let his = ["Forest", "Llanowar", "Argothian", "Blitz", "Excavation"];
    for command in
        ["show a.ronl --turn 1", "show a.ronl --turn 1 --format json", "show a.ronl -v", "show a.ronl --format json"]
    {
        let end = if command.contains("--turn") { "Result: " } else { "Turn 1: " };
        let tells = |text: String| his.iter().any(|card| text.split(end).next().unwrap().contains(card));
        assert!(tells(project.ok(command)), "{command}");
        assert!(!tells(project.ok(&format!("{command} --as alice"))), "{command}");
    }
    for (arguments, cause) in
        [("--as Eve", "Alice and Bob"), ("--at 9999", "the last is"), ("--turn 999", "ends in turn")]
    {
        let ran = project.run(&format!("show a.ronl {arguments}"));
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn an_edited_log_is_reported_and_replay_writes_it_anew() {
    let project = with_a_game();
    let text = project.read("a.ronl");
    let n = text.lines().position(|line| line.contains("life:1")).unwrap();
    project.write("edited.ronl", text.replacen("life:1", "life:5", 1));
    let (exit, report) = project.report("replay edited.ronl -o new.ronl");
    assert_eq!((exit, &report[0]["status"], &report[0]["entry"]), (1, &json!("damaged"), &json!(n)));
    assert_eq!(project.read("new.ronl"), text);
    let (exit, report) = project.report("diff edited.ronl new.ronl");
    assert_eq!((exit, &report[0]["entry"], &report[0]["differences"][0]["field"]), (1, &json!(n), &json!("life")));
    let shown = project.run("show edited.ronl");
    assert!(shown.code == 1 && shown.err.contains(&format!("entry {n} was edited")), "{}", shown.err);
}

#[test]
fn one_bad_log_does_not_stop_the_others() {
    let project = with_a_game();
    let text = project.read("a.ronl");
    project.write("cut.ronl", &text[..text.len() / 2]);
    project.write("utf16.ronl", utf16(&text));
    let (exit, reports) = project.report("replay city.txt cut.ronl utf16.ronl");
    let statuses: Vec<_> = reports.iter().map(|report| report["status"].as_str().unwrap()).collect();
    assert_eq!((exit, statuses), (2, vec!["invalid", "same", "same"]));
    assert!(project.ok("show cut.ronl").contains("unfinished"));
}

#[test]
fn a_changed_card_is_told_from_a_changed_engine_and_show_needs_no_data() {
    let project = with_decks();
    for damage in [2, 3] {
        write_spell(&project, &format!("{damage}.json"), &format!("Test Spark deals {damage} damage to any target."));
    }
    project.ok("record sparks.txt sparks.txt --players random -o a.ronl --data 2.json");
    project.ok("replay a.ronl --data 2.json");
    let ran = project.run("replay a.ronl --data 3.json");
    assert!(ran.code == 1 && ran.out.contains("has changed since the recording: Test Spark"), "{}", ran.out);
    assert!(ran.out.contains("deals 2 damage") && ran.out.contains("deals 3 damage"), "{}", ran.out);
    let ran = project.run("replay a.ronl");
    assert!(ran.code == 2 && ran.err.contains("Test Spark"), "{}", ran.err);
    assert!(project.ok("show a.ronl").contains("casts Test Spark"));
}

#[test]
fn extracted_scenarios_pass_and_check_the_logs_life_totals() {
    let project = with_decks();
    let (_, recorded) = project.report("record graves.txt city.txt --seed 2 --players random,greedy -o a.ronl");
    let last = recorded[0]["entries"].as_u64().unwrap();
    for n in (1..last).step_by(7).chain([last]) {
        let (_, made) = project.report(&format!("extract a.ronl --at {n} -o moments/{n}.ron"));
        if made[0]["exact"] == true {
            let (_, shown) = project.report(&format!("show a.ronl --at {n}"));
            let life = shown[0]["view"]["players"][0]["life"].as_i64().unwrap_or(0);
            assert!(project.read(&format!("moments/{n}.ron")).contains(&format!("Player(\"Alice\", (life: {life},")));
        }
    }
    project.ok("run moments --record logs");
    project.ok("replay logs");
}

#[test]
fn an_extract_stops_before_attackers_and_blockers_are_declared() {
    let project = with_a_game();
    let log = project.read("a.ronl");
    for (asked, step) in [("asked:Attackers", "DeclareAttackers"), ("asked:Blockers", "DeclareBlockers")] {
        // Line numbers from 0 are entry numbers.
        let before = log.lines().position(|line| line.contains(asked)).unwrap() - 1;
        let (_, made) = project.report(&format!("extract a.ronl --at {before} -o {step}.ron"));
        assert_eq!((&made[0]["exact"], &made[0]["through"]), (&json!(true), &json!(before)));
        assert!(project.read(&format!("{step}.ron")).contains(&format!("Turn(step: {step},")));
    }
}

#[test]
fn free_abilities_do_not_stall_random_players() {
    let project = with_decks();
    let card = json!({
        "object": "card", "name": "Test Well", "layout": "normal", "mana_cost": "", "type_line": "Land",
        "oracle_text": "{0}: Untap this land.\n{0}: Tap this land.\n{0}: Untap this land.",
    });
    project.write("cards.json", json!([card]).to_string());
    project.write("wells.txt", "7 Test Well\n");
    let (exit, report) = project.report("simulate wells.txt wells.txt --games 3 --data cards.json");
    assert_eq!((exit, &report[0]["faults"]), (0, &json!(0)));
    assert!(report[0]["decisions"].as_u64().unwrap() > 100);
}

#[test]
fn the_digest_depends_on_the_games_alone() {
    let project = with_decks();
    let simulate = |more: &str| {
        let (exit, mut report) = project.report(&format!("simulate graves.txt stones.txt --games 12 {more}"));
        assert_eq!(exit, 0, "{report:?}");
        report[0]["seconds"].take();
        report.remove(0)
    };
    let digest = |report: &Value| u64::from_str_radix(report["digest"].as_str().unwrap(), 16).unwrap();
    let whole = simulate("--jobs 1");
    assert_eq!(whole, simulate("--jobs 3"));
    assert_eq!(whole, simulate("--check"));
    assert_ne!(digest(&whole), digest(&simulate("--seed 1")));
    let shards = [1, 2, 3, 4, 5].map(|shard| simulate(&format!("--shard {shard}/5")));
    assert_eq!(shards.iter().map(digest).fold(0, u64::wrapping_add), digest(&whole));
    assert_eq!(shards.iter().map(|shard| shard["games"].as_u64().unwrap()).sum::<u64>(), 12);
}

#[test]
fn simulate_plays_the_game_that_record_does() {
    let project = with_decks();
    let (_, recorded) = project.report("record city.txt stones.txt graves.txt --seed 5 --players random -o a.ronl");
    let (_, simulated) = project.report("simulate city.txt stones.txt graves.txt --seed 5 --games 1");
    let winner = recorded[0]["result"]["Won"].as_u64().unwrap() as usize;
    assert_eq!((&simulated[0]["turns"], &simulated[0]["wins"][winner]), (&recorded[0]["turns"], &json!(1)));
}

#[test]
fn a_sweep_reports_the_cards_that_it_never_played() {
    let (exit, report) = Project::new().report("simulate --random-decks --set RIX --games 1");
    let (cards, unused) = (report[0]["cards"].as_u64().unwrap(), report[0]["unused"].as_array().unwrap().len() as u64);
    assert!(exit == 0 && 0 < unused && unused < cards, "{report:?}");
}

#[test]
fn a_sweep_gives_up_a_game_whose_tokens_keep_doubling() {
    let card = json!({
        "object": "card", "name": "Tin Seed", "layout": "normal", "set": "tin", "mana_cost": "{0}", "type_line": "Artifact",
        "oracle_text": "At the beginning of each upkeep, create a token that's a copy of this artifact.",
    });
    let project = Project::new();
    project.write("seed.json", json!([card]).to_string());
    let (exit, report) = project.report("simulate --random-decks --set TIN --games 1 --data seed.json");
    assert_eq!((exit, &report[0]["turn_limit"], &report[0]["draws"]), (0, &json!(1), &json!(1)));
}

#[test]
fn a_sweep_reports_the_abilities_that_never_fired() {
    let project = Project::new();
    let text =
        "When this artifact enters, you gain 2 life.\nWhenever you gain life, if you have 9000 or more life, scry 1.";
    let card = json!({
        "object": "card", "name": "Tin Idol", "layout": "normal", "set": "tin",
        "mana_cost": "{0}", "type_line": "Artifact", "oracle_text": text,
    });
    project.write("idol.json", json!([card]).to_string());
    let (exit, report) = project.report("simulate --random-decks --set TIN --games 2 --data idol.json");
    assert_eq!((exit, &report[0]["unused"], &report[0]["abilities"]), (0, &json!([]), &json!(2)));
    assert_eq!(report[0]["unfired"], json!([{"card": "Tin Idol", "ability": "triggered: scry 1"}]));
}

#[test]
fn a_hunt_flags_only_the_parts_that_cannot_work() {
    let project = Project::new();
    let card = |name: &str, text: &str| {
        json!({
            "object": "card", "name": name, "layout": "normal", "set": "tin",
            "mana_cost": "{1}{B}", "type_line": "Artifact", "oracle_text": text,
        })
    };
    let cards = json!([
        card("Tin Drum", "Whenever you scry, if you control three or more Goblins, destroy target Wall."),
        // It has left the battlefield by the time that it would be tapped.
        card("Tin Ghost", "Sacrifice this artifact: You gain 2 life. Tap this artifact."),
        card("Tin Seal", "{1}: You get an emblem with \"{2}: You gain 1 life.\""),
        card("Tin Lure", "Whenever a nonblue blue creature dies, draw a card."),
    ]);
    project.write("tin.json", cards.to_string());
    let (exit, report) = project.report("simulate --random-decks --hunt --set TIN --data tin.json");
    assert_eq!((exit, &report[0]["cards"], &report[0]["faults"]), (0, &json!(4), &json!([])));
    let flagged = report[0]["flagged"].as_array().unwrap();
    let mut found: Vec<_> =
        flagged.iter().map(|it| (it["card"].as_str().unwrap(), it["shape"].as_str().unwrap())).collect();
    found.sort_unstable();
    assert_eq!(found, [("Tin Ghost", "instruction: Tap This"), ("Tin Lure", "trigger: Moves")]);
    assert!(flagged.iter().all(|it| it["tried"].as_u64().unwrap() > 0), "{flagged:?}");

    let (_, alone) = project.report("simulate --random-decks --hunt --set TIN --card 'Tin Drum' --data tin.json");
    assert_eq!((&alone[0]["cards"], &alone[0]["worked"]), (&json!(1), &alone[0]["parts"]));
    assert!(alone[0]["games"].as_u64().unwrap() < 50, "it stops once all has worked: {alone:?}");
}

#[test]
fn a_fault_in_a_payment_replays_as_that_fault_with_or_without_the_checks() {
    let project = Project::new();
    let card = |name, mana_cost, type_line, text| json!({"object": "card", "name": name, "layout": "normal", "mana_cost": mana_cost, "type_line": type_line, "oracle_text": text});
    let vent = card("Test Vent", "", "Land", "{T}: Add {R}. Create 999999 1/1 red Goblin creature tokens.");
    project.write("vent.json", json!([vent, card("Test Spark", "{R}", "Instant", "You gain 1 life.")]).to_string());
    project.write("vents.txt", "6 Test Spark\n6 Test Vent\n");
    for (folder, options) in [("plain", ""), ("checked", "--check")] {
        let simulate =
            format!("simulate vents.txt vents.txt --games 4 --keep-faults {folder} --data vent.json {options}");
        assert_eq!(project.report(&simulate).1[0]["faults"], 4);
        let (_, replays) = project.report(&format!("replay {folder} --data vent.json"));
        assert_eq!(replays.iter().map(|replay| &replay["status"]).collect::<Vec<_>>(), ["fault"; 4], "{replays:?}");
    }
}

#[test]
fn each_fault_leaves_a_log_that_reproduces_it() {
    let project = with_decks();
    write_spell(&project, "flood.json", "Create 999999 1/1 red Goblin creature tokens.");
    let (exit, report) =
        project.report("simulate sparks.txt sparks.txt --games 3 --keep-faults faults --data flood.json");
    assert_eq!((exit, &report[0]["faults"], &report[0]["fault_kinds"][0]["count"]), (1, &json!(3), &json!(3)));
    let message = report[0]["fault_kinds"][0]["message"].as_str().unwrap();
    let (exit, replays) = project.report("replay faults --data flood.json");
    assert_eq!((exit, replays.len()), (1, 3));
    for replay in replays {
        assert!(replay["status"] == "fault" && replay["message"].as_str().unwrap().ends_with(message), "{replay}");
    }
}

#[test]
fn an_extract_says_tallies_designations_tokens_and_faces_in_its_setup() {
    let alice = r#"battlefield: ["Bold Newt", (card: "Weeding Class", level: 2), (card: "Moss Cub", renowned: true),
        (token: "1/1 green Frog creature with reach", text: "{T}: You gain 2 life."), "Glade"],
        command: [(card: "Old Émile", commander: true, commander_tax: 2)], hand: ["Thorn Dart"]"#;
    let staged = crate::draft::table(alice, r#"commander_damage: {"Old Émile": 5}"#)
        .actions(r#"AdvanceTo(step: End), Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"])"#);
    let project = Project::new();
    project.write("a.ron", staged.text()).ok("run a.ron --record logs");
    project.ok("extract logs/a.ronl --at 1 -o cut.ron");
    let cut = project.read("cut.ron");
    let forms = ["commander_tax: 2", r#"{"Old Émile": 5}"#, "level: 2", "renowned: true", "You gain 2 life", "back: ("];
    assert!(forms.iter().all(|form| cut.contains(form)), "{cut}");
    project.ok("run cut.ron");
}
