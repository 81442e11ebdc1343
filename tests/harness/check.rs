//! `judgecall check`.

use crate::support::{Draft, Output, Project, dart, dart_at_bob, table};

const CITES_DART: &str = r#"rulings: [("Thorn Dart", "0123456789ab")]"#;

fn check(draft: &Draft) -> Output {
    let project = Project::new();
    project.write("scenarios/a.ron", draft.text());
    project.run("check")
}

#[test]
fn it_accepts_a_scenario_that_depends_on_its_card() {
    check(&dart_at_bob().fields(CITES_DART)).says(0, "1 passed");
    let moth = table(r#"battlefield: ["Dusk Moth"]"#, r#"battlefield: ["Moss Cub"]"#)
        .actions(r#"Attack(by: "Alice", with: ["Dusk Moth"]), Illegal(Forbidden, Block(by: "Bob", blocks: [("Moss Cub", "Dusk Moth")]))"#);
    check(&moth.fields(r#"rulings: [("Dusk Moth", "0123456789ab")]"#)).says(0, "1 passed");
}

#[test]
fn it_refuses_a_ruling_that_is_cited_and_not_exercised() {
    check(&dart().fields(CITES_DART).expect(r#"Player("Bob", (life: 20))"#)).says(1, "proves nothing about Thorn Dart");
}

#[test]
fn it_refuses_a_ruling_that_is_played_through_with_an_unrelated_check() {
    check(&dart_at_bob().fields(CITES_DART).expect(r#"Player("Alice", (life: 20))"#)).says(1, "proves nothing");
    let vole = table(r#"hand: ["Curious Vole"], pool: "{G}""#, "")
        .fields(r#"rulings: [("Curious Vole", "0123456789ab")]"#)
        .actions(r#"Cast(by: "Alice", card: "Curious Vole"), Resolve, Resolve, Yes(by: "Alice")"#);
    check(&vole.expect(r#"Is("Curious Vole", (zone: Battlefield))"#)).says(1, "proves nothing");
    check(&vole.expect(r#"Player("Alice", (hand_size: 1))"#)).says(0, "1 passed");
}

#[test]
fn holds_without_card_must_be_needed_and_rare() {
    let fields = format!(r#"{CITES_DART}, holds_without_card: "nothing happens""#);
    check(&dart().fields(&fields)).says(0, "1 passed");
    check(&dart_at_bob().fields(&fields)).says(1, "not needed");
    let project = Project::new();
    project.write("scenarios/a.ron", dart().fields(&fields).text());
    project.write("scenarios/b.ron", dart().fields(&fields).text());
    project.run("check").says(1, "at most one in 10");
}

#[test]
fn it_finds_orphaned_snapshots() {
    let project = Project::new();
    project.write("scenarios/a/kept.ron", dart().text());
    project.write("scenarios/b/moved.ron", dart().text());
    project.run("run --bless").says(0, "2 snapshots written");
    project.run("check").says(0, "2 passed");
    std::fs::remove_dir_all(project.path("scenarios/b")).unwrap();
    project.run("check").says(1, "moved.snap");
    project.run("check .").says(1, "orphaned");
    project.run("check scenarios/a").says(0, "1 passed");
}

#[test]
fn it_finds_unknown_citations_once_there_is_data() {
    let project = Project::new();
    project.write("scenarios/a.ron", dart_at_bob().fields(CITES_DART).text());
    project.run("check").says(0, "ruling ids were not checked");
    project.write(
        "cards.json",
        r#"{"meta": {"date": "2020-01-01"}, "data": {"Pale Elk": [{"name": "Pale Elk", "layout": "normal",
            "type": "Creature — Elk", "rulings": [{"date": "2020-01-01", "text": "It is pale."}]}]}}"#,
    );
    project.run("check --data cards.json").says(1, "unknown ruling 0123456789ab");
}
