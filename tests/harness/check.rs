//! `judgecall check`.

use crate::draft::{Draft, dart, dart_at_bob, table};
use crate::project::{Project, Ran};

const CITES_DART: &str = r#"rulings: [("Thorn Dart", "0123456789ab")]"#;

fn check(draft: &Draft) -> Ran {
    let project = Project::new();
    project.write("scenarios/a.ron", draft.text());
    project.run("check")
}

#[test]
fn it_accepts_a_scenario_that_depends_on_its_card() {
    check(&dart_at_bob().fields(CITES_DART)).exits(0).says("1 passed");
    let moth = table(r#"battlefield: ["Dusk Moth"]"#, r#"battlefield: ["Moss Cub"]"#)
        .actions(r#"Attack(by: "Alice", with: ["Dusk Moth"]), Illegal(Forbidden, Block(by: "Bob", blocks: [("Moss Cub", "Dusk Moth")]))"#);
    check(&moth.fields(r#"rulings: [("Dusk Moth", "0123456789ab")]"#)).exits(0).says("1 passed");
}

#[test]
fn it_refuses_a_ruling_that_is_cited_and_not_exercised() {
    check(&dart().fields(CITES_DART).expect(r#"Player("Bob", (life: 20))"#))
        .exits(1)
        .says("proves nothing about Thorn Dart");
}

#[test]
fn it_refuses_a_ruling_that_is_played_through_with_an_unrelated_check() {
    check(&dart_at_bob().fields(CITES_DART).expect(r#"Player("Alice", (life: 20))"#)).exits(1).says("proves nothing");
    let vole = table(r#"hand: ["Curious Vole"], pool: "{G}""#, "")
        .fields(r#"rulings: [("Curious Vole", "0123456789ab")]"#)
        .actions(r#"Cast(by: "Alice", card: "Curious Vole"), Resolve, Resolve, Yes(by: "Alice")"#);
    check(&vole.expect(r#"Is("Curious Vole", (zone: Battlefield))"#)).exits(1).says("proves nothing");
    check(&vole.expect(r#"Player("Alice", (hand_size: 1))"#)).exits(0).says("1 passed");
}

#[test]
fn holds_without_card_must_be_needed_and_rare() {
    let fields = format!(r#"{CITES_DART}, holds_without_card: "nothing happens""#);
    check(&dart().fields(&fields)).exits(0).says("1 passed");
    check(&dart_at_bob().fields(&fields)).exits(1).says("not needed");
    let project = Project::new();
    project.write("scenarios/a.ron", dart().fields(&fields).text());
    project.write("scenarios/b.ron", dart().fields(&fields).text());
    project.run("check").exits(1).says("at most one in 10");
}

#[test]
fn it_finds_orphaned_snapshots() {
    let project = Project::new();
    project.write("scenarios/a/kept.ron", dart().text());
    project.write("scenarios/b/moved.ron", dart().text());
    project.run("run --bless").exits(0).says("2 snapshots written");
    project.run("check").exits(0).says("2 passed");
    std::fs::remove_dir_all(project.path("scenarios/b")).unwrap();
    project.run("check").exits(1).says("moved.snap");
    project.run("check .").exits(1).says("orphaned");
    project.run("check scenarios/a").exits(0).says("1 passed");
}

#[test]
fn it_finds_unknown_citations_once_there_is_data() {
    let project = Project::new();
    project.write("scenarios/a.ron", dart_at_bob().fields(CITES_DART).text());
    project.run("check").exits(0).says("ruling ids were not checked");
    project.write(
        "cards.json",
        r#"{"meta": {"date": "2020-01-01"}, "data": {"Pale Elk": [{"name": "Pale Elk", "layout": "normal",
            "type": "Creature — Elk", "rulings": [{"date": "2020-01-01", "text": "It is pale."}]}]}}"#,
    );
    project.run("check --data cards.json").exits(1).says("unknown ruling 0123456789ab");
}
