//! Triggers that a script gives no `Order`.

use crate::draft::{Draft, table};

/// Alice has cast a creature beside these permanents, and it has entered.
fn entered(permanents: &str) -> Draft {
    table(&format!(r#"battlefield: [{permanents}], hand: ["Moss Cub"], pool: "{{G}}""#), "")
        .actions(r#"Cast(by: "Alice", card: "Moss Cub"), Resolve"#)
}

/// An enchantment token that does this whenever a creature enters.
fn shrine(name: &str, effect: &str) -> String {
    format!(r#"(token: "enchantment named {name}", text: "Whenever a creature enters, {effect}.")"#)
}

fn shrines(effects: &[&str]) -> Draft {
    let each = ["Ash", "Birch", "Cedar", "Dogwood", "Elm", "Fir"].iter().zip(effects);
    entered(&each.map(|(name, effect)| shrine(name, effect)).collect::<Vec<_>>().join(", "))
}

const ASKED: &str = "a question has no answer: Alice is asked for an order";

#[test]
fn none_is_needed_where_every_order_comes_to_the_same() {
    let both = shrines(&["you gain 1 life", "each opponent loses 1 life"]);
    both.then("ResolveAll").expect(r#"Player("Alice", (life: 21)), Player("Bob", (life: 19))"#).passes();
    both.then("ResolveAll").expect(r#"Player("Alice", (life: 22))"#).fails("expected life: 22, found 21");
    let given = r#"Order(by: "Alice", objects: ["trigger of Ash", "trigger of Birch"]), ResolveAll"#;
    both.then(given).passes();
    both.then(&given.replace("Alice", "Bob")).fails("the wrong player answers");
}

#[test]
fn one_is_needed_where_the_table_could_differ_even_if_no_check_looks() {
    shrines(&["you gain 1 life", "your life total becomes 10"]).then("ResolveAll").fails(ASKED);
    shrines(&["you gain 1 life", "draw a card", "your life total becomes 10"]).then("ResolveAll").fails(ASKED);
}

#[test]
fn one_is_needed_where_the_script_looks_or_ends_between_them() {
    let both = shrines(&["you gain 1 life", "each opponent loses 1 life"]);
    both.fails(ASKED);
    for life in [20, 21] {
        both.then(&format!(r#"Resolve, Expect([Player("Alice", (life: {life}))]), ResolveAll"#)).fails(ASKED);
    }
}

#[test]
fn one_is_needed_where_there_are_too_many_orders_to_try() {
    let gains = ["1", "2", "3", "4", "5", "6"].map(|amount| format!("you gain {amount} life"));
    let gains = gains.each_ref().map(String::as_str);
    shrines(&gains[..4]).then("ResolveAll").expect(r#"Player("Alice", (life: 30))"#).passes();
    shrines(&gains).then("ResolveAll").fails(ASKED);
}
