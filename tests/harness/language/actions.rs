//! Actions, and the references in them.

use crate::draft::{dart, dart_at_bob, table};

/// Stored scenarios check what was tapped and use what was not, so this order is part of the language.
#[test]
fn automatic_payment_takes_the_oldest_source_be_it_a_creature_or_a_land() {
    for (sources, tapped) in
        [(r#""Llanowar Elves", "Glade""#, "Llanowar Elves"), (r#""Glade", "Llanowar Elves""#, "Glade")]
    {
        table(&format!(r#"battlefield: [{sources}], hand: ["Moss Cub"]"#), "")
            .actions(r#"Cast(by: "Alice", card: "Moss Cub")"#)
            .expect(&format!(r#"Is("{tapped}", (tapped: true)), Count(1, (tapped: true))"#))
            .passes();
    }
}

#[test]
fn resolving_an_empty_stack_fails() {
    dart().actions("Resolve").fails("the stack is empty");
    dart_at_bob().then("ResolveAll").fails("the stack is empty");
}

#[test]
fn priority_passes_to_whoever_acts_without_resolving_anything() {
    let both = r#"battlefield: ["Glade"], hand: ["Thorn Dart"]"#;
    let casts = r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"]), Cast(by: "Bob", card: "Thorn Dart", targets: ["Alice"])"#;
    let lives = r#"Player("Alice", (life: 18)), Player("Bob", (life: 20))"#;
    table(both, both).actions(casts).then("Resolve").expect(lives).passes();
}

#[test]
fn the_game_ends_the_script() {
    let won = dart().actions(r#"Concede(by: "Bob")"#).expect(r#"Player("Bob", (lost: true))"#);
    won.passes();
    won.then("AdvanceTo(step: End)").fails("the game is over");
}

#[test]
fn advancing_stops_at_the_next_such_step() {
    let next = dart().actions(r#"AdvanceTo(step: Main1)"#);
    next.expect(r#"Turn(step: Main1, active: "Bob"), Happened(1, Draws("Bob")), Happened(0, Draws("Alice"))"#).passes();
    dart().actions(r#"AdvanceTo(step: Upkeep, of: "Alice")"#).expect(r#"Turn(step: Upkeep, active: "Alice")"#).passes();
    dart().actions("AdvanceTo(step: CombatDamage)").fails("no such combat damage step");
}

#[test]
fn consecutive_attacks_are_one_declaration() {
    table(r#"battlefield: ["Moss Cub", "Dusk Moth"]"#, r#"battlefield: ["Bog Ox"]"#)
        .actions(
            r#"Attack(by: "Alice", with: ["Moss Cub"]), Attack(by: "Alice", with: ["Dusk Moth"], at: "Bob"),
               Block(by: "Bob", blocks: [("Bog Ox", "Moss Cub")]),
               Expect([Count(2, (attacking: true)), Is("Bog Ox", (blocking: true))]), AdvanceTo(step: Main2)"#,
        )
        .expect(r#"Player("Bob", (life: 19)), Player("Alice", (graveyard: ["Moss Cub"]))"#)
        .passes();
}

#[test]
fn pay_limits_the_sources() {
    let draft = table(r#"battlefield: ["Glade", "Prism Field"], hand: ["Moss Cub"]"#, "");
    let paid = draft.actions(r#"Cast(by: "Alice", card: "Moss Cub", pay: ["Prism Field"])"#);
    paid.expect(r#"Is("Glade", (tapped: false)), Is("Prism Field", (tapped: true))"#).passes();
    draft.actions(r#"Illegal(Cost, Cast(by: "Alice", card: "Moss Cub", pay: []))"#).passes();
}

#[test]
fn an_ability_must_be_named_if_there_are_several() {
    let urn = table(r#"battlefield: ["Odd Urn"]"#, "");
    urn.actions(r#"Activate(by: "Alice", card: "Odd Urn")"#).is_invalid("several activated abilities");
    urn.actions(
        r#"Activate(by: "Alice", card: "Odd Urn", ability: 2), Expect([Stack(["ability of Odd Urn"])]), Resolve"#,
    )
    .expect(r#"Player("Alice", (life: 20, hand_size: 1))"#)
    .passes();
}

#[test]
fn a_reference_is_narrowed_to_what_is_legal_and_then_to_the_oldest() {
    let dart_at_cub = |bob: &str| {
        table(r#"battlefield: ["Glade"], hand: ["Thorn Dart"], graveyard: ["Thorn Dart", "Moss Cub"]"#, bob)
            .actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Moss Cub"]), Resolve"#)
    };
    let alike = dart_at_cub(r#"battlefield: [(card: "Moss Cub", label: "old"), "Moss Cub"]"#);
    alike.expect(r#"Is("@old", (zone: Graveyard))"#).passes();
    let unlike = dart_at_cub(r#"battlefield: [(card: "Moss Cub", tapped: true), "Moss Cub"]"#);
    assert!(unlike.is_invalid("Bob's Moss Cub 2/2 (tapped) and Bob's Moss Cub 2/2").message.contains("label"));
}

#[test]
fn a_reference_to_nothing_fails() {
    dart().actions(r#"Cast(by: "Alice", card: "Bog Ox")"#).fails(r#"nothing in the game matches "Bog Ox""#);
    dart().expect(r#"Is((zone: Library), (tapped: false))"#).fails("nothing in the game matches");
    dart().expect(r#"Is("@nobody", (tapped: true))"#).is_invalid("unknown label");
}

#[test]
fn targets_are_spread_over_their_groups() {
    let pruning = |targets: &str| {
        table(r#"battlefield: ["Glade"], hand: ["Pruning"]"#, r#"battlefield: ["3x Moss Cub"]"#)
            .actions(&format!(r#"Cast(by: "Alice", card: "Pruning", targets: [{targets}]), Resolve"#))
    };
    for (targets, tapped) in [
        (r#""-", "Bob""#, 0),
        (r#""Moss Cub", "-", "Bob""#, 1),
        (r#""Moss Cub", "Bob""#, 1),
        (r#""2x Moss Cub", "Bob""#, 2),
    ] {
        let expect = format!(r#"Count({tapped}, (name: "Moss Cub", tapped: true)), Player("Bob", (life: 21))"#);
        pruning(targets).expect(&expect).passes();
    }
    pruning(r#""3x Moss Cub", "Bob""#).fails("refused");
}
