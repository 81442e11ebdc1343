//! `check` after an upgrade of the rules.

use super::fixtures::*;
use crate::project::Project;

const OLD: [&str; 4] = [
    "950.1. A nest holds eggs. See rule 950.3.",
    "950.2. A bird that leaves its nest comes back at the next end step.",
    "950.3. Feathers are counted before beaks are.",
    "950.4. An egg hatches when the third counter is put on it.",
];
const NEW: [&str; 5] = [
    "950.1. A nest holds eggs. See rule 950.4.",
    "950.2. A bird that leaves its nest comes back at the next upkeep step.",
    "950.3. Swans may swim.",
    "950.4. Feathers are counted before beaks are.",
    "950.5. An egg hatches when the fourth counter is put on it.",
];
const CITED: &str = r#"rules: ["950.1", "950.2", "950.3", "950.4"],"#;

fn project() -> Project {
    let project = Project::new();
    project.write("scenarios/a.ron", scenario(CITED, 23).replace('\n', "\r\n"));
    project.write("old", rules("May 1, 2024", &OLD)).write("new", rules("June 19, 2025", &NEW));
    project.import(atomic("2024-01-01", &[heron()]));
    project
}

#[test]
fn a_changed_citation_is_reported_until_it_is_dealt_with() {
    let project = project();
    project.run("data import old new").exits(0);
    project.run("data import new").exits(0);
    std::fs::rename(project.path("scenarios/a.ron"), project.path("scenarios/b.ron")).unwrap();
    let ran = project.run("check").exits(1).says("rule 950.2 was reworded").says("next [-end-] {+upkeep+} step");
    assert!(!ran.says("rule 950.3 was renumbered, and is now 950.4").out.contains("rule 950.1"));

    for _ in 0..2 {
        let ran = project.run("check --renumber").exits(1).says("rule 950.5 was reworded").says("[-third-]");
        assert!(!ran.out.contains("renumbered"), "{}", ran.out);
        let cited = r#"rules: ["950.1", "950.2", "950.4", "950.5"],"#;
        assert_eq!(project.read("scenarios/b.ron"), scenario(cited, 23).replace('\n', "\r\n"));
    }
    project.run("check --accept").exits(0).says("accepted the new text of 950.2");
    project.run("check").exits(0);
}

#[test]
fn an_edited_citation_is_dealt_with_and_a_new_scenario_is_not_suspect() {
    let project = project();
    project.write("scenarios/a.ron", scenario(r#"rules: ["950.3"],"#, 23)).run("data import old new").exits(0);
    project.run("check --accept").exits(1).says("is now 950.4");
    project.write("scenarios/a.ron", scenario(r#"rules: ["950.4"],"#, 23));
    project.write("scenarios/b.ron", scenario(r#"rules: ["950.3"],"#, 23).replace("gives life", "heals"));
    project.run("check").exits(0);
}

#[test]
fn the_lock_tells_a_machine_that_never_saw_the_old_edition() {
    let project = project();
    project.run("check --accept --data old").exits(0);
    assert!(!project.read("citations.lock").contains("nest"));
    project.run("check --data new").exits(1).says("rule 950.2 was reworded").says("is now 950.4");
    project.write("citations.lock", "nonsense").run("check").exits(2).says("citations.lock:1: expected a hash");
}

#[test]
fn a_dry_run_or_a_data_file_reports_the_changes_and_stores_nothing() {
    let fresh = Project::new();
    fresh.write("old", rules("May 1, 2024", &OLD)).run("data import --dry-run old").exits(0).says("Would import");
    assert!(!fresh.path(".home/imported.data").exists());

    let project = project();
    project.run("data import old").exits(0);
    let before = std::fs::read(project.path(".home/imported.data")).unwrap();
    project.run("data import --dry-run new").exits(0).says("rule 950.3 was renumbered");
    project.run("check --data new").exits(1).says("is now 950.4");
    assert!(std::fs::read(project.path(".home/imported.data")).unwrap() == before);
    project.run("check").exits(0);
}
