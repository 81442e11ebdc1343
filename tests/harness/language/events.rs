//! The events of `Happened` that take more than a name.

use crate::draft::{Draft, dart_at_bob, table};

#[track_caller]
fn counts(game: &Draft, events: &[(u32, &str)]) {
    for (count, event) in events {
        game.expect(&format!("Happened({count}, {event})")).passes();
        game.expect(&format!("Happened({}, {event})", count + 1)).fails(&format!("found {count} time"));
    }
}

#[test]
fn a_loss_of_life_and_a_shuffle_go_by_the_player() {
    counts(&dart_at_bob(), &[(1, r#"LosesLife("Bob")"#), (0, r#"LosesLife("Alice")"#), (0, r#"Shuffles("Bob")"#)]);
    let forage = table(r#"hand: ["Forage"], library: ["Glade"], pool: "{G}""#, "")
        .actions(r#"Cast(by: "Alice", card: "Forage"), Resolve, Choose(by: "Alice", objects: ["Glade"])"#);
    counts(&forage, &[(1, r#"Shuffles("Alice")"#), (0, r#"Shuffles("Bob")"#)]);
    forage.expect(r#"Happened(0, Shuffles("Glade"))"#).is_invalid("`Shuffles` must name a player");
}

#[test]
fn casting_and_drawing_are_changes_of_zones_too() {
    let draw = table(r#"hand: ["Two Roads"], library: ["Bog Ox"], pool: "{G}""#, "")
        .actions(r#"Cast(by: "Alice", card: "Two Roads", modes: [1]), Resolve"#);
    counts(
        &draw,
        &[
            (2, r#"Moves(card: "Two Roads")"#),
            (1, r#"Moves(card: "Two Roads", from: Hand)"#),
            (1, r#"Moves(card: "Two Roads", from: stack, to: Graveyard)"#),
            (0, r#"Moves(card: "Two Roads", from: Hand, to: Graveyard)"#),
            (1, "Moves(card: (power: 5), from: Library, to: Hand)"),
        ],
    );
    draw.expect(r#"Happened(0, Moves("Bog Ox"))"#).is_invalid("write it like `Moves(card:");
    draw.expect(r#"Happened(0, Moves(card: "Alice"))"#).is_invalid("`Moves` must name an object");
    draw.expect("Happened(0, Moves(card: (has_abilities: true)))").is_invalid("does not record `has_abilities: true`");
}

#[test]
fn counters_go_by_their_kind_and_number() {
    let ballista = table(r#"hand: ["Walking Ballista"], battlefield: ["4x Glade"]"#, "")
        .actions(r#"Cast(by: "Alice", card: "Walking Ballista", x: 2), Resolve"#)
        .then(r#"Activate(by: "Alice", card: "Walking Ballista", ability: 2, targets: ["Bob"])"#);
    counts(
        &ballista,
        &[
            (1, r#"CountersPut(on: "Walking Ballista")"#),
            (1, r#"CountersPut(on: (types: ["Artifact"]), kind: "+1/+1", amount: 2)"#),
            (0, r#"CountersPut(on: "Walking Ballista", amount: 1)"#),
            (0, r#"CountersPut(on: "Walking Ballista", kind: "charge")"#),
            (0, r#"CountersPut(on: "Alice")"#),
            (1, r#"CountersRemoved(from: (types: ["Artifact"]), amount: 1)"#),
            (0, r#"CountersRemoved(from: "Walking Ballista", amount: 2)"#),
        ],
    );
    ballista.expect(r#"Happened(0, CountersPut(on: "Alice", amount: 0))"#).is_invalid("no event is of 0 counters");
    ballista.expect(r#"Happened(0, CountersPut(on: "Alice", kind: "chrage"))"#).is_invalid("did you mean");
}
