//! Telling apart things that have one name.

use crate::draft::{Draft, table};

/// Alice's Moss Cub and Bob's Bog Ox have died together, and Grave Toll has triggered for each.
fn two_deaths() -> Draft {
    table(r#"battlefield: ["Grave Toll", "Moss Cub"], hand: ["Cull"], pool: "{G}""#, r#"battlefield: ["Bog Ox"]"#)
        .actions(r#"Cast(by: "Alice", card: "Cull"), Resolve"#)
}

const AT_BOB: &str = r#"Target(by: "Alice", targets: ["Bob"]), Target(by: "Alice", targets: ["Bob"])"#;

#[test]
fn two_triggers_of_one_ability_go_by_their_causes() {
    let [cub, ox] = ["Moss Cub", "Bog Ox"].map(|cause| format!(r#""trigger of Grave Toll caused by {cause}""#));
    for (top, bottom) in [(&cub, &ox), (&ox, &cub)] {
        let ordered = two_deaths().then(&format!(r#"Order(by: "Alice", objects: [{top}, {bottom}]), {AT_BOB}"#));
        ordered.expect(&format!("Stack([{top}, {bottom}])")).passes();
        ordered.expect(&format!("Stack([{bottom}, {top}])")).fails("the stack: expected");
    }
}

#[test]
fn a_cause_is_refused_where_it_means_nothing() {
    let stacked = two_deaths().then(AT_BOB);
    stacked.expect(r#"Stack(["ability of Grave Toll caused by Bog Ox"])"#).is_invalid("only a trigger has a cause");
    stacked.expect(r#"Happened(0, Triggers("trigger of Grave Toll caused by Bog Ox"))"#).is_invalid("no cause");
}

#[test]
fn a_number_tells_tokens_apart_and_outlasts_one_of_them() {
    let sown = table(r#"hand: ["Sow", "Thorn Dart"], pool: "{G}{G}""#, "")
        .actions(r#"Cast(by: "Alice", card: "Sow"), Resolve"#)
        .then(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Saproling Token #1"]), Resolve"#);
    sown.expect(r#"Is("Saproling Token #2", (zone: Battlefield)), Happened(1, Dies("Saproling #1"))"#).passes();
    sown.expect(r#"Happened(1, Dies("Saproling Token #2"))"#).fails("found 0 times");
    sown.expect(r#"Is("Saproling Token #1", (zone: Battlefield))"#).fails("nothing in the game matches");
    sown.expect(r#"Is("Saproling Token #0", (zone: Battlefield))"#).is_invalid("count from 1");
}

#[test]
fn a_trigger_of_the_rules_is_the_games() {
    let crowned = table("monarch: true", "").actions("AdvanceTo(step: End)");
    crowned.expect(r#"Stack(["trigger of the game"]), Happened(1, Triggers("trigger of the game"))"#).passes();
    two_deaths().then(AT_BOB).expect(r#"Stack(["2x trigger of the game"])"#).fails("found");
}
