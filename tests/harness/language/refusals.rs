//! `Illegal`.

use walkdir::WalkDir;

use crate::draft::{dart, table};

const AT_BOB: &str = r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"])"#;
const AT_A_LAND: &str = r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Glade"])"#;

#[test]
fn it_fails_around_a_legal_action_or_with_the_wrong_reason() {
    dart().actions(&format!("Illegal(Target, {AT_A_LAND})")).expect("").passes();
    dart().actions(&format!("Illegal(Target, {AT_BOB})")).fails("refused for Target, but it is legal");
    dart().actions(&format!("Illegal(Cost, {AT_A_LAND})")).fails("refused for Cost, but the reason is Target");
}

#[test]
fn it_fails_around_a_legal_answer_or_with_the_wrong_reason() {
    let answering = |reason: &str, target: &str| {
        dart()
            .actions(r#"Cast(by: "Alice", card: "Thorn Dart")"#)
            .then(&format!(r#"Illegal({reason}, Target(by: "Alice", targets: ["{target}"]))"#))
            .then(r#"Target(by: "Alice", targets: ["Bob"]), Resolve"#)
            .expect(r#"Player("Bob", (life: 18)), Happened(1, Cast("Thorn Dart"))"#)
    };
    answering("Target", "Glade").passes();
    answering("Target", "Moss Cub").fails("but it is legal");
    answering("Timing", "Glade").fails("but the reason is Target");
}

#[test]
fn it_fails_around_an_answer_that_nothing_asks_for() {
    dart().actions(r#"Illegal(Choice, Yes(by: "Alice"))"#).fails("nothing asked for");
}

#[test]
fn it_fails_around_a_reference_to_nothing() {
    let too_early = |target: &str| {
        table("", r#"hand: ["Thorn Hail"], pool: "{G}""#)
            .actions(&format!(r#"Illegal(Timing, Cast(by: "Bob", card: "Thorn Hail", x: 0, targets: ["{target}"]))"#))
    };
    too_early("Alice").passes();
    too_early("Bog Ox").fails("nothing in the game matches");
}

#[test]
fn it_leaves_the_game_as_it_was() {
    table(r#"battlefield: [(card: "Moss Cub", summoning_sick: true), "Glade"], hand: ["2x Glade"]"#, "")
        .actions(
            r#"Illegal(Forbidden, Attack(by: "Alice", with: ["Moss Cub"])), Illegal(Timing, Attack(by: "Bob", with: [])),
               PlayLand(by: "Alice", card: "Glade"), Illegal(Timing, PlayLand(by: "Alice", card: "Glade"))"#,
        )
        .expect(r#"Turn(step: Main1), Player("Alice", (hand_size: 1))"#)
        .passes();
}

#[test]
fn several_answers_can_be_refused_before_one_stands() {
    table(r#"battlefield: ["Bog Ox", "Dusk Moth"]"#, r#"battlefield: ["Moss Cub"]"#)
        .actions(
            r#"Attack(by: "Alice", with: ["Bog Ox", "Dusk Moth"]),
               Illegal(Forbidden, Block(by: "Bob", blocks: [("Moss Cub", "Dusk Moth")])),
               Block(by: "Bob", blocks: [("Moss Cub", "Bog Ox")]), AdvanceTo(step: Main2),
               Illegal(Choice, Divide(by: "Alice", amounts: [("Bob", 5)])),
               Illegal(Choice, Divide(by: "Alice", amounts: [("Moss Cub", 2), ("Bob", 4)])),
               Divide(by: "Alice", amounts: [("Moss Cub", 2), ("Bob", 3)])"#,
        )
        .expect(r#"Player("Bob", (life: 16))"#)
        .passes();
}

#[test]
fn an_x_that_cannot_be_paid_is_a_cost() {
    table(r#"hand: ["Thorn Hail"], battlefield: ["3x Glade"]"#, "")
        .actions(r#"Illegal(Cost, Cast(by: "Alice", card: "Thorn Hail", x: 3, targets: ["Bob"]))"#)
        .then(r#"Cast(by: "Alice", card: "Thorn Hail", x: 2, targets: ["Bob"]), Resolve"#)
        .expect(r#"Player("Bob", (life: 18))"#)
        .passes();
}

#[test]
fn it_needs_something_that_a_player_does() {
    dart().actions("Illegal(Timing, Resolve)").is_invalid("something that a player does");
}

#[test]
fn a_refused_answer_for_a_trigger_does_not_refuse_the_action() {
    table(r#"battlefield: ["Grave Toll", "Moss Cub", "Hungry Pit"]"#, "")
        .actions(r#"Illegal(Target, Activate(by: "Alice", card: "Hungry Pit")), Target(by: "Alice", targets: ["Hungry Pit"])"#)
        .fails("but it is legal");
}

#[test]
fn an_unexpected_refusal_names_the_target_and_offers_illegal() {
    let skin = table(r#"battlefield: ["Glade"], hand: ["Bark Skin"]"#, "")
        .actions(r#"Cast(by: "Alice", card: "Bark Skin", targets: ["Glade"])"#);
    skin.fails("cannot target Glade");
    skin.fails("write `Illegal(Target, …)`");
    dart().actions(AT_A_LAND).fails("write `Illegal(Target, …)`");
}

/// A refusal's own words are in lower case, so a capital marks a name.
fn names_a_rule_or_a_card(cause: &str) -> bool {
    cause.split(' ').any(|word| {
        let section = word.strip_prefix('(').and_then(|rule| rule.split_once('.')).map(|(section, _)| section);
        let name = word.trim_end_matches(',');
        section.is_some_and(|section| section.parse::<u16>().is_ok())
            || (name.starts_with(char::is_uppercase) && !["X", "Alice", "Bob", "Carol", "Dave"].contains(&name))
    })
}

#[test]
fn every_refusal_in_the_suite_names_a_rule_or_a_card() {
    assert!(!names_a_rule_or_a_card("X cannot be 2 for Alice (or for this)"));
    let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/snapshots")).into_iter().map(Result::unwrap);
    let mut refusals = 0;
    for file in files.filter(|file| file.path().extension().is_some_and(|extension| extension == "snap")) {
        let snapshot = std::fs::read_to_string(file.path()).unwrap();
        for line in snapshot.lines().filter(|line| line.trim_start().starts_with("Refused (")) {
            let cause = line.rsplit_once(" — ").map_or("", |(_, cause)| cause);
            assert!(names_a_rule_or_a_card(cause), "{}: {line}", file.path().display());
            refusals += 1;
        }
    }
    assert!(refusals > 500, "only {refusals} refusals were found");
}
