//! Snapshots, `--bless` and `review`.

use crate::draft::dart_at_bob;
use crate::project::Project;

const SNAPSHOT: &str = "snapshots/a/dart.snap";

fn blessed() -> Project {
    let project = Project::new();
    project.write("scenarios/a/dart.ron", dart_at_bob().text());
    project.run("run --bless").exits(0).says("1 snapshot written");
    project
}

fn with_a_changed_snapshot() -> Project {
    let project = blessed();
    project.write(SNAPSHOT, project.read(SNAPSHOT).replace("deals 2", "deals 3"));
    project
}

#[test]
fn a_snapshot_is_a_short_transcript() {
    let expected = "---
source: harness/testing.rs
info:
  format: 2
---
Glade: Basic Land — Forest
Thorn Dart: {G} Instant
  | Thorn Dart deals 2 damage to any target.
Moss Cub: {G} Creature — Bear 2/2

It begins in Alice's first main phase
Alice: 20 life, 20 in library
  battlefield: Glade
  hand: Thorn Dart
Bob: 20 life, 20 in library
  battlefield: Moss Cub 2/2

Alice casts Thorn Dart, targeting Bob
  Alice pays {G}, with mana from Glade
Thorn Dart resolves
  Thorn Dart deals 2 damage to Bob
  Bob loses 2 life, to 18

Alice's first main phase; Alice has priority
Alice: 20 life, 20 in library
  Glade (tapped)
  graveyard: Thorn Dart
Bob: 18 life, 20 in library
  Moss Cub 2/2
";
    assert_eq!(blessed().read(SNAPSHOT), expected);
}

#[test]
fn a_missing_snapshot_fails_and_is_proposed_except_in_ci() {
    let project = Project::new();
    project.write("scenarios/a/dart.ron", dart_at_bob().text());
    assert_eq!(project.command("run").env("CI", "true").output().unwrap().status.code(), Some(1));
    project.run("run --no-snapshots").exits(0).says("1 passed");
    assert!(!project.path("snapshots").exists());
    project.run("run").exits(1).says("the snapshot is missing");
    assert!(!project.path(SNAPSHOT).exists() && project.path("snapshots/a/dart.snap.new").exists());
    project.run("run --bless").exits(0).says("blessed");
    assert!(!project.path("snapshots/a/dart.snap.new").exists());
}

#[test]
fn a_changed_snapshot_fails_with_the_difference() {
    let output = with_a_changed_snapshot().run("run").exits(1).says("the snapshot differs");
    output.says("-   Thorn Dart deals 3 damage to Bob\n+   Thorn Dart deals 2 damage to Bob");
}

#[test]
fn blessing_never_makes_a_failed_check_pass() {
    let project = with_a_changed_snapshot();
    let before = project.read(SNAPSHOT);
    project.write("scenarios/a/dart.ron", dart_at_bob().expect(r#"Player("Bob", (life: 17))"#).text());
    project.run("run --bless").exits(1).says("expected life: 17, found 18");
    project.run_typing("review", "").exits(0).says("No snapshot has changed");
    assert_eq!(project.read(SNAPSHOT), before);
}

#[test]
fn line_ends_headers_and_letter_case_do_not_change_a_snapshot() {
    let project = blessed();
    let saved = project.read(SNAPSHOT).replace("testing.rs", "x.rs\nassertion_line: 3").replace('\n', "\r\n");
    project.write(SNAPSHOT, format!("\u{feff}{saved}\r\n"));
    project
        .write("scenarios/a/dart.ron", dart_at_bob().text().replace(r#"card: "Thorn Dart""#, r#"card: "THORN dart""#));
    project.run("run").exits(0).says("1 passed");
}

#[test]
fn a_snapshot_is_found_however_the_scenario_is_named() {
    let project = with_a_changed_snapshot();
    for path in ["scenarios/a/dart.ron", "scenarios/a/", ".", "snapshots/../scenarios/a"] {
        project.run(&format!("run {path}")).exits(1).says("the snapshot differs");
    }
    let inside = project.command("run dart.ron").current_dir(project.path("scenarios/a")).output().unwrap();
    assert!(String::from_utf8_lossy(&inside.stdout).contains("the snapshot differs"));
}

#[test]
fn other_folders_have_snapshots_only_on_request() {
    let project = Project::new();
    project.write("mine/b/dart.ron", dart_at_bob().text());
    project.run("run mine").exits(0).says("1 passed");
    project.run("run mine --snapshots kept").exits(1).says("missing");
    project.run("run mine --snapshots kept --bless").exits(0).says("blessed");
    assert!(project.path("kept/b/dart.snap").exists());
}

#[test]
fn review_changes_a_snapshot_only_when_it_is_accepted() {
    let project = with_a_changed_snapshot();
    project.run_typing("review", &"a".repeat(5000)).exits(2).says("not an answer");
    project.run_typing("review", "s\n").exits(0).says("1 skipped");
    project.run_typing("review", "what?\nr\n").exits(0).says("1 rejected");
    project.run("run").exits(1).says("differs");
    project.run_typing("review", "a\n").exits(0).says("1 accepted");
    project.run("run").exits(0).says("1 passed");
}
