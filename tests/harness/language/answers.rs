//! Scripts are strict about answers.

use crate::draft::{Draft, dart, dart_at_bob, table};

fn casting(card: &str, alice: &str) -> Draft {
    table(&format!(r#"hand: ["{card}"], pool: "{{G}}{{G}}{{G}}", {alice}"#), r#"battlefield: ["Moss Cub"]"#)
        .actions(&format!(r#"Cast(by: "Alice", card: "{card}")"#))
}

fn vole() -> Draft {
    casting("Curious Vole", "").then("ResolveAll")
}

/// A creature dies, and Alice has two different triggers that target.
fn two_triggers() -> Draft {
    casting("Cull", r#"battlefield: ["Grave Toll", "Grave Gift"]"#).then("Resolve")
}

const ORDER: &str = r#"Order(by: "Alice", objects: ["trigger of Grave Toll", "trigger 1 of Grave Gift"])"#;

#[test]
fn a_missing_unused_or_misattributed_answer_fails() {
    vole().then(r#"Yes(by: "Alice")"#).expect(r#"Player("Alice", (hand_size: 1))"#).passes();
    vole().then(r#"No(by: "Alice")"#).expect(r#"Player("Alice", (hand_size: 0))"#).passes();
    vole().fails("a question has no answer: Alice is asked whether");
    vole().then(r#"Yes(by: "Bob")"#).fails("the wrong player answers");
    vole().then(r#"Number(by: "Alice", number: 1)"#).fails("the next entry is `Number`");
    vole().then(r#"Yes(by: "Alice"), Yes(by: "Alice")"#).fails("nothing asked for this `Yes`");
    vole().then(r#"Expect([Stack([])]), Yes(by: "Alice")"#).fails("a question has no answer");
    vole().then(r#"Yes(by: "Alice", about: "Moss Cub")"#).fails("about something else");
}

#[test]
fn the_suggested_line_can_be_pasted_in() {
    let cubs = r#"battlefield: ["Moss Cub", (card: "Moss Cub", tapped: true)]"#;
    let drafts = [
        vole(),
        two_triggers(),
        casting("Thorn Hail", ""),
        casting("Two Roads", ""),
        casting("Pruning", cubs),
        casting("Cull", cubs).then("Resolve"),
        casting("Forage", r#"library: ["Glade"]"#).then("Resolve"),
        casting("Tumbling Elk", r#"library: ["Dusk Moth"]"#).then("Resolve"),
        table(r#"battlefield: ["Prism Field"]"#, "").actions(r#"Activate(by: "Alice", card: "Prism Field")"#),
    ];
    for mut draft in drafts {
        let mut report = draft.fails("answer it with a line such as");
        for _ in 0..3 {
            let Some(line) = report.message.lines().last().and_then(|line| line.strip_suffix(',')) else { break };
            draft = draft.then(line);
            report = crate::draft::report(draft.text());
        }
        draft.passes();
    }
}

#[test]
fn an_actions_own_answers_must_be_asked_for() {
    let cub = table(r#"hand: ["Moss Cub"], pool: "{G}""#, "");
    for (field, value) in [("targets", r#"["Bob"]"#), ("modes", "[1]"), ("x", "2")] {
        cub.actions(&format!(r#"Cast(by: "Alice", card: "Moss Cub", {field}: {value})"#))
            .fails(&format!("nothing asked for the `{field}`"));
    }
    dart_at_bob()
        .actions(r#"Cast(by: "Alice", card: "Thorn Dart"), Target(by: "Alice", targets: ["Bob"]), Resolve"#)
        .passes();
}

#[test]
fn a_forced_answer_may_be_given_or_left_out() {
    let cull = casting("Cull", "").then("Resolve").expect(r#"Happened(1, Sacrifices("Moss Cub"))"#);
    cull.passes();
    cull.then(r#"Choose(by: "Bob", objects: ["Moss Cub"], options: ["Moss Cub"])"#).passes();
    cull.then(r#"Choose(by: "Bob", objects: ["Moss Cub"], options: ["2x Moss Cub"])"#).fails("the options differ");
    cull.then(r#"Choose(by: "Bob", objects: [])"#).fails("only one legal answer");
}

#[test]
fn a_label_picks_among_indistinguishable_objects() {
    table(r#"battlefield: ["old emile", (card: "OLD ÉMILE", label: "young")]"#, "")
        .actions(r#"Choose(by: "Alice", objects: ["@young"])"#)
        .expect(r#"Is("@young", (zone: Battlefield)), Count(1, ())"#)
        .passes();
}

#[test]
fn about_reorders_answers_of_one_moment() {
    let toll = r#"Target(by: "Alice", targets: ["Bob"], about: "Grave Toll")"#;
    let gift = r#"Target(by: "Alice", targets: ["Alice"], about: "trigger of Grave Gift")"#;
    for [first, second] in [[toll, gift], [gift, toll]] {
        (two_triggers().then(ORDER).then(first).then(second))
            .then(r#"Expect([Stack(["trigger of Grave Toll", "trigger of Grave Gift"])]), ResolveAll"#)
            .expect(r#"Player("Alice", (life: 22)), Player("Bob", (life: 19)), Happened(1, GainsLife("Alice"))"#)
            .passes();
    }
}

#[test]
fn about_does_not_reorder_answers_across_resolutions() {
    let both = table(r#"hand: ["Two Roads", "Curious Vole"], pool: "{G}{G}", battlefield: ["Grave Toll"]"#, "")
        .actions(r#"Cast(by: "Alice", card: "Curious Vole"), ResolveAll"#);
    both.then(r#"Target(by: "Alice", targets: ["Bob"], about: "Grave Toll"), Yes(by: "Alice", about: "Curious Vole")"#)
        .fails("needed before the ones above it");
}

#[test]
fn a_search_takes_options_and_a_shuffle_takes_a_top() {
    let search = casting("Forage", r#"library: ["Sow", "Glade", "Cull"]"#).then("Resolve");
    let found = search.then(r#"Choose(by: "Alice", objects: ["Glade"], options: ["Glade"])"#);
    found.expect(r#"Player("Alice", (hand: ["Glade"]))"#).passes();
    found
        .then(r#"Shuffle(by: "Alice", top: ["Cull", "Sow"])"#)
        .expect(r#"Player("Alice", (library_top: ["Cull", "Sow"]))"#)
        .passes();
    search
        .then(r#"Choose(by: "Alice", objects: [(types: ["Land"], not_types: ["Forest"])])"#)
        .fails("nothing in the game matches");
}

#[test]
fn an_offer_is_answered_by_a_cast_or_a_no() {
    let offer = casting("Tumbling Elk", r#"library: ["Thorn Dart"]"#).then("Resolve");
    let cast = r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"])"#;
    offer.then(cast).expect(r#"Stack(["Thorn Dart", "Tumbling Elk"])"#).passes();
    offer.then(r#"No(by: "Alice")"#).expect(r#"Stack(["Tumbling Elk"])"#).passes();
    let refused = offer.then(r#"Illegal(Target, Cast(by: "Alice", card: "Thorn Dart", targets: ["Tumbling Elk"]))"#);
    refused.then(cast).expect(r#"Happened(1, Cast("Thorn Dart"))"#).passes();
    offer.then(&format!("Illegal(Target, {cast})")).then(r#"No(by: "Alice")"#).fails("but it is legal");
}

#[test]
fn an_illegal_answer_fails_with_the_options() {
    let report =
        dart().actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Glade"])"#).fails("refused this (Target)");
    assert!(report.message.contains("Bob's Moss Cub"), "{report}");
}
