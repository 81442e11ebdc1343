//! A `known_failure` excuses one failure, and no other.

use crate::draft::{Draft, dart_at_bob};
use crate::project::Project;

const EXCUSE: &str = r#"known_failure: "darts bounce""#;

fn expecting(life: u32) -> Draft {
    dart_at_bob().fields(EXCUSE).expect(&format!(r#"Player("Bob", (life: {life}))"#))
}

/// It stops before its checks, since there is nothing left to resolve.
fn misfit() -> Draft {
    expecting(18).then("Resolve")
}

#[test]
fn the_snapshot_keeps_the_failure() {
    let project = Project::new();
    project.write("scenarios/a.ron", expecting(1).text());
    project.run("run").exits(1).says("nothing records which failure");
    project.run("run --bless").exits(0).says("1 known to fail; 1 snapshot written");
    assert!(project.read("snapshots/a.snap").contains("expect 1: Bob: expected life: 1, found 18"));
    let commands = ["run", "run --no-snapshots", "check"];
    commands.iter().for_each(|command| drop(project.run(*command).exits(0)));
    for other in [expecting(2), misfit()] {
        project.write("scenarios/a.ron", other.text());
        commands.iter().for_each(|command| drop(project.run(*command).exits(1).says("fails in another way")));
    }
    project.run("run --bless").exits(0);
    commands.iter().for_each(|command| drop(project.run(*command).exits(0)));
}

#[test]
fn fails_with_needs_no_snapshot() {
    let tied = format!(r#"{EXCUSE}, fails_with: ["expect 1: Bob: expected life: 1, found 18"]"#);
    let project = Project::new();
    project.write("scenarios/a.ron", expecting(1).fields(&tied).text()).run("run").exits(0).says("1 known to fail");
    expecting(2).fields(&tied).fails(r#"fails_with: ["expect 1: Bob: expected life: 2, found 18"]"#);
    misfit().fields(&tied).fails("fails in another way");
    expecting(18).fields(&tied).fails("but it passes");
    expecting(1).fields(r#"fails_with: ["anything"]"#).is_invalid("needs a `known_failure`");
}

#[test]
fn with_no_record_it_excuses_one_wrong_check_and_check_asks_for_a_record() {
    let project = Project::new();
    project.write("a.ron", expecting(1).text()).run("run a.ron").exits(0).says("1 known to fail");
    project.run("check a.ron").exits(1).says("nothing records which failure");
    misfit().fails("nothing records which failure");
    expecting(1).expect(r#"Player("Bob", (life: 1)), Player("Alice", (life: 1))"#).fails("nothing records");
}
