//! The samples in `tests/frozen`, which every later release must open, and files from a later release than this.

use std::path::Path;

use judgecall::{Status, Suite};
use serde_json::json;

use crate::data::fixtures::GAIN;
use crate::project::Project;

const SCENARIO: &str = "scenarios/heron.ron";
const SNAPSHOT: &str = "snapshots/heron.snap";
const SNAPSHOT_2: &str = include_str!("../frozen/2/heron.snap");
const STORE: &str = ".home/imported.data";

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/1").join(name)).unwrap()
}

/// A folder with the samples of format 1 but a snapshot that holds today, and nothing imported.
pub fn samples() -> Project {
    let project = Project::new();
    for name in [SCENARIO, "exemptions.ron", "subset.json", "heron.ronl", "decks.ronl"] {
        project.write(name, sample(name));
    }
    project.write(SNAPSHOT, SNAPSHOT_2);
    project
}

/// The same, with the imported data in place.
pub fn samples_and_store() -> Project {
    let project = samples();
    project.write(STORE, sample("imported.data"));
    project
}

#[test]
fn a_snapshot_of_format_1_fails_with_the_upgrade_step_and_is_shown_and_rewritten() {
    let project = samples_and_store();
    project.write(SNAPSHOT, sample(SNAPSHOT));
    project.run("run").exits(1).says("has format 1, from an earlier judgecall").says("judgecall run --bless");
    project.run_typing("review", "s\n").exits(0).says("- Cast Dawn Heron").says("+ Alice casts Dawn Heron");
    assert_eq!(project.read(SNAPSHOT).as_bytes(), sample(SNAPSHOT));
    project.run("run --bless").exits(0).says("1 snapshot written");
    assert_eq!(project.read(SNAPSHOT), SNAPSHOT_2);
}

#[test]
fn the_scenario_passes_with_its_exemptions_and_the_snapshot_of_format_2() {
    let project = samples_and_store();
    project.run("run").exits(0).says("1 passed");
    project.run("check").exits(0);
    assert_eq!(project.json("coverage --card 'Dawn Heron'")["rulings"], json!({"total": 3, "covered": 1, "exempt": 2}));
}

#[test]
fn the_logs_are_shown_without_data_and_replay_with_it() {
    let project = samples();
    project.run("show heron.ronl").exits(0).says("Life: Alice 14, Bob 15");
    project.run("show decks.ronl").exits(0).says("casts Dawn Heron");
    project.run("replay heron.ronl decks.ronl --data subset.json").exits(0);
}

#[test]
fn the_logs_of_format_2_are_shown_and_replay() {
    let project = samples();
    project.write("2/keys.ronl", include_str!("../frozen/2/keys.ronl"));
    project.write("2/decks.ronl", include_str!("../frozen/2/decks.ronl"));
    project.run("show 2/keys.ronl --as Alice --at 2").exits(0).says("exile: face-down Silver Key");
    project.write("arena.ronl", include_str!("../frozen/2/arena.ronl"));
    project.run("show arena.ronl").exits(0).says("a gap").says("casts Shock");
    project.run("arena judge arena.ronl").exits(0).says("2 agree, 0 differ, 1 not judged");
    project.run("show 2/decks.ronl").exits(0).says("casts Dawn Heron");
    project.run("replay 2 --data subset.json").exits(0);
}

#[test]
fn the_subset_and_the_store_hold_the_same_card() {
    let from_subset = samples().json("card 'Héron de l’aube' --data subset.json");
    assert_eq!((&from_subset["name"], &from_subset["rulings"][0]["text"]), (&json!("Dawn Heron"), &json!(GAIN)));
    let project = samples_and_store();
    assert_eq!(project.json("card 'Héron de l’aube'"), from_subset);
    assert_eq!(project.json("rule 950.1")["text"], "A nest holds eggs.");
    project.run("data import subset.json").exits(0);
    assert_eq!(project.json("rule 950.1")["text"], "A nest holds eggs.");
}

#[test]
fn a_file_of_a_newer_format_says_so_and_is_left_alone() {
    let newer = [
        (SCENARIO, "format: 1,", "format: 2, novelty: <>,", &["run", "check"][..]),
        (SNAPSHOT, "format: 2", "format: 3", &["run", "run --bless", "review"]),
        ("heron.ronl", "format:1,", "format:9,novelty:<>,", &["show heron.ronl", "play --resume heron.ronl"]),
        ("subset.json", "subset\":1", "subset\":2", &["run --data subset.json", "data import subset.json"]),
        (STORE, "data 1", "data 2", &["run", "data status", "data import subset.json"]),
    ];
    for (file, old, new, commands) in newer {
        let project = samples_and_store();
        let text = String::from_utf8_lossy(&std::fs::read(project.path(file)).unwrap()).replacen(old, new, 1);
        project.write(file, &text);
        for command in commands {
            let version = new.trim_matches(|c: char| !c.is_ascii_digit());
            project.run(*command).exits(2).says(&format!("has format {version}, from a newer judgecall"));
            assert!(project.read(file) == text, "{command} changed {file}");
        }
        if file == SNAPSHOT {
            let suite = Suite::new(project.path("scenarios")).data(project.path("subset.json"));
            assert_eq!(suite.run()[0].status, Status::Invalid);
        }
    }
}

#[test]
fn the_baseline_and_the_lock_are_read_and_held_against_today() {
    let project = samples_and_store();
    for name in ["baseline.json", "citations.lock"] {
        project.write(name, sample(name));
    }
    project.run("run --baseline baseline.json").exits(0).says("as the baseline records");
    project.run("check").exits(0);
    project.write("citations.lock", project.read("citations.lock").replace("654b", "0000"));
    project.run("check").exits(1).says("950.1");
}
