//! `Legal`.

use crate::draft::{dart, table};

#[test]
fn it_holds_around_a_legal_action_and_leaves_the_game_as_it_was() {
    let untouched = r#"Is("Thorn Dart", (zone: Hand)), Is("Glade", (tapped: false)), Happened(0, Cast("Alice"))"#;
    for targets in [r#", targets: ["Bob"]"#, ""] {
        dart().actions(&format!(r#"Legal(Cast(by: "Alice", card: "Thorn Dart"{targets}))"#)).expect(untouched).passes();
    }
    dart().actions(r#"Legal(Cast(by: "Alice", card: "Thorn Dart"))"#).expect("").passes();
}

#[test]
fn it_fails_around_an_action_that_is_refused_at_any_point() {
    let cast = |rest: &str| dart().actions(&format!(r#"Legal(Cast(by: "Alice", card: "Thorn Dart", {rest}))"#));
    cast(r#"targets: ["Glade"]"#).fails("expected this to be legal, but it is refused (Target)");
    cast("pay: []").fails("refused (Cost)");
    cast("x: 2").fails("nothing asked for the `x`");
    cast(r#"targets: ["Bog Ox"]"#).fails("nothing in the game matches");
}

#[test]
fn an_answer_is_tried_and_then_asked_for_again() {
    let trying = |target: &str| {
        dart().actions(&format!(
            r#"Cast(by: "Alice", card: "Thorn Dart"), Legal(Target(by: "Alice", targets: ["{target}"]))"#
        ))
    };
    let then_bob = r#"Target(by: "Alice", targets: ["Bob"]), Resolve"#;
    trying("Moss Cub").then(then_bob).expect(r#"Player("Bob", (life: 18)), Is("Moss Cub", (damage: 0))"#).passes();
    trying("Glade").then(then_bob).fails("refused (Target)");
    trying("Moss Cub").fails("a question has no answer");
    dart().actions(r#"Legal(Yes(by: "Alice"))"#).fails("nothing asked for");
}

#[test]
fn what_follows_from_it_needs_no_answer() {
    table(r#"battlefield: ["Grave Toll", "Grave Gift", "Moss Cub", "Bog Ox", "Hungry Pit"]"#, "")
        .actions(r#"Legal(Activate(by: "Alice", card: "Hungry Pit"))"#)
        .expect("Stack([]), Count(5, ())")
        .passes();
}

#[test]
fn a_declaration_is_tried_and_the_turn_goes_back() {
    let board = table(r#"battlefield: ["Bog Ox", "Dusk Moth"]"#, r#"battlefield: ["Moss Cub"]"#);
    board.actions(r#"Legal(Attack(by: "Alice", with: ["Bog Ox"]))"#).expect("Turn(step: Main1)").passes();
    let blocking = |attacker: &str| {
        board
            .actions(r#"Attack(by: "Alice", with: ["Bog Ox", "Dusk Moth"])"#)
            .then(&format!(r#"Legal(Block(by: "Bob", blocks: [("Moss Cub", "{attacker}")]))"#))
    };
    blocking("Bog Ox").expect("Turn(step: DeclareAttackers), Count(0, (blocking: true))").passes();
    blocking("Dusk Moth").fails("refused (Forbidden)");
    board.actions(r#"Legal(Attack(by: "Bob", with: ["Moss Cub"]))"#).fails("refused (Timing)");
}

#[test]
fn a_declaration_that_the_game_ends_before_is_not_legal() {
    table(r#"battlefield: ["Glade", "Bog Ox"], hand: ["Thorn Dart"]"#, "life: 2")
        .actions(
            r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"]), Legal(Attack(by: "Alice", with: ["Bog Ox"]))"#,
        )
        .fails("refused (Timing)");
}

#[test]
fn an_offer_can_be_tried_and_then_declined() {
    table(r#"hand: ["Tumbling Elk"], library: ["Thorn Dart"], pool: "{G}{G}""#, "")
        .actions(r#"Cast(by: "Alice", card: "Tumbling Elk"), Resolve"#)
        .then(r#"Legal(Cast(by: "Alice", card: "Thorn Dart")), No(by: "Alice")"#)
        .expect(r#"Stack(["Tumbling Elk"]), Is("Thorn Dart", (zone: Library))"#)
        .passes();
}

#[test]
fn it_needs_something_that_a_player_does() {
    dart().actions("Legal(Resolve)").is_invalid("`Legal` needs something that a player does");
    dart().actions(r#"Legal(Illegal(Cost, Yes(by: "Alice")))"#).is_invalid("cannot stand inside");
}
