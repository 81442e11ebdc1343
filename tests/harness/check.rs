//! `judgecall check`.

use crate::data::fixtures::rules;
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
fn a_scenario_that_cites_only_rules_must_depend_on_its_cards() {
    let cited = dart_at_bob().fields(r#"rules: ["120.3a"]"#);
    check(&cited).exits(0).says("1 passed");
    let careless = cited.expect(r#"Is("Thorn Dart", (zone: Graveyard))"#);
    check(&careless).exits(1).says("every check holds without the abilities of Thorn Dart");
    check(&careless.fields(r#"rules: ["120.3a"], holds_without_card: "why""#)).exits(0);
    check(&cited.fields(r#"rules: ["120.3a"], holds_without_card: "why""#)).exits(1).says("not needed");
    // Where a sorcery or instant goes has nothing to do with its abilities.
    check(&careless.fields(r#"rules: ["304.2"]"#)).exits(0);
}

#[test]
fn a_rule_about_a_keyword_is_tried_against_the_cards_that_have_it() {
    let project = Project::new();
    project.import(rules("May 1, 2024", &["702.9. Flying", "702.9b Up."]));
    let moth = table(r#"battlefield: ["Dusk Moth", "Glade"], hand: ["Thorn Dart"]"#, r#"battlefield: ["Moss Cub"]"#)
        .fields(r#"rules: ["702.9b"]"#)
        .actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"]), Resolve, Attack(by: "Alice", with: ["Dusk Moth"])"#)
        .expect(r#"Player("Bob", (life: 18))"#);
    project.write("scenarios/a.ron", moth.text()).run("check").exits(1).says("proves nothing about flying");
    let blocked = moth.then(r#"Illegal(Forbidden, Block(by: "Bob", blocks: [("Moss Cub", "Dusk Moth")]))"#);
    project.write("scenarios/a.ron", blocked.text()).run("check").exits(0);
}

#[test]
fn with_no_abilities_in_it_a_scenario_must_do_more_than_read_its_setup() {
    let plain = table(r#"battlefield: ["Moss Cub", "Prism Field"]"#, "life: 7").fields(r#"rules: ["120.3a"]"#);
    let attack = plain.actions(r#"Attack(by: "Alice", with: ["Moss Cub"]), AdvanceTo(step: Main2)"#);
    check(&attack.expect(r#"Player("Bob", (life: 5))"#)).exits(0);
    check(&attack.expect(r#"Is("Moss Cub", (power: 2))"#)).exits(1).says("every check holds in the setup");
    check(&plain.expect(r#"Player("Bob", (life: 7))"#)).exits(1).says("every check holds in the setup");
    check(&plain.expect(r#"Is("Moss Cub", (colors: "G"))"#)).exits(0);
    check(&plain.actions(r#"Illegal(Timing, Attack(by: "Bob", with: []))"#)).exits(0);
    let poisoned = table("", "poison: 10").fields(r#"rules: ["704.5c"]"#);
    check(&poisoned.expect(r#"Player("Bob", (lost: true))"#)).exits(0);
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
