//! What a setup can say beyond where the cards are.

use crate::draft::{Draft, report, table};

fn alice_has(card: &str) -> Draft {
    table(&format!("battlefield: [{card}]"), "")
}

#[test]
fn a_commander_costs_its_tax() {
    let casting = |lands: u32| {
        let commander = r#"command: [(card: "Old Émile", commander: true, commander_tax: 2)]"#;
        table(&format!(r#"{commander}, battlefield: ["{lands}x Glade"]"#), "")
            .actions(r#"Cast(by: "Alice", card: "Old Émile")"#)
            .expect(r#"Is("Old Émile", (commander_tax: 4))"#)
    };
    casting(3).passes();
    casting(2).fails("(Cost)");
    alice_has(r#"(card: "Old Émile", commander: true, commander_tax: 3)"#).is_invalid("an even number");
    alice_has(r#"(card: "Old Émile", commander_tax: 2)"#).is_invalid("is no commander");
}

#[test]
fn commander_damage_goes_on_from_what_the_setup_gives() {
    let hit = |damage: &str| {
        let commander = r#"battlefield: [(card: "Old Émile", commander: true, label: "old"), "Moss Cub"]"#;
        table(commander, &format!("commander_damage: {damage}"))
            .actions(r#"Attack(by: "Alice", with: ["Old Émile"]), AdvanceTo(step: Main2)"#)
            .expect(r#"Player("Bob", (lost: true, commander_damage: {"@old": 21}))"#)
    };
    hit(r#"{"Old Émile": 20}"#).passes();
    hit(r#"{"@old": 19}"#).fails("expected commander_damage from @old: 21, found 20");
    hit(r#"{"Moss Cub": 19}"#).is_invalid("is not a commander");
    hit(r#"{"Alice": 19}"#).is_invalid("not by its player");
    hit(r#"{"@old": 1, "Old Émile": 2}"#).is_invalid("is given twice");
    hit("20").is_invalid("each commander with its damage");
}

#[test]
fn a_permanent_has_the_designations_and_level_that_it_is_given() {
    for designation in ["monstrous", "renowned", "solved"] {
        let check = format!(r#"Is("Moss Cub", ({designation}: true))"#);
        alice_has(&format!(r#"(card: "Moss Cub", {designation}: true)"#)).expect(&check).passes();
        alice_has(r#""Moss Cub""#).expect(&check).fails("found false");
    }
    let class = |level: u8| {
        alice_has(&format!(r#""Moss Cub", (card: "Weeding Class", level: {level})"#))
            .expect(r#"Is("Moss Cub", (power: 3)), Is("Weeding Class", (level: 2))"#)
    };
    class(2).passes();
    class(1).fails("expected level: 2, found 1");
    alice_has(r#"(card: "Moss Cub", goaded: true)"#).is_invalid("bring it about in `actions`");
    class(0).is_invalid("levels count from 1");
    alice_has(r#"(card: "Moss Cub", level: 2)"#).is_invalid("is no Class");
    table(r#"hand: [(card: "Moss Cub", monstrous: true)]"#, "").is_invalid("only on the battlefield");
}

#[test]
fn a_token_has_the_abilities_in_its_text_or_its_description() {
    for token in [
        r#"token: "1/1 green Frog creature", text: "Reach (It can block flyers.)\nVigilance\n{T}: You gain 2 life.""#,
        r#"token: "1/1 green Frog creature with reach", text: "{T}: You gain 2 life.""#,
        r#"token: "1/1 green Frog creature token with reach and \"{T}: You gain 2 life.\"""#,
    ] {
        alice_has(&format!("({token})"))
            .actions(r#"Activate(by: "Alice", card: "Frog Token"), Resolve"#)
            .expect(r#"Player("Alice", (life: 22)), Is("Frog Token", (has: ["reach"]))"#)
            .passes();
    }
    alice_has(r#"(token: "1/1 green Frog creature", text: "Hum.")"#).ends(judgecall::Status::Unsupported, "Hum");
    alice_has(r#"(card: "Moss Cub", text: "Reach")"#).is_invalid("only a `token` can have a `text`");
}

#[test]
fn a_made_up_card_goes_by_either_face() {
    let is_bold = r#"Is("Shy Newt // Bold Newt", (name: "bold newt", colors: "R", power: 3))"#;
    alice_has(r#""Bold Newt""#).expect(is_bold).passes();
    alice_has(r#"(card: "Shy Newt", face: "Bold Newt")"#).expect(is_bold).passes();
    alice_has(r#""Shy Newt""#).expect(is_bold).fails("found 1");
    table(r#"hand: ["Dew // Frost"], pool: "{G}""#, "")
        .actions(r#"Cast(by: "Alice", card: "Frost"), Resolve"#)
        .expect(r#"Player("Bob", (life: 19)), Player("Alice", (life: 20, graveyard: ["Dew // Frost"]))"#)
        .passes();
}

#[test]
fn a_second_face_that_makes_no_card_is_invalid() {
    for (fields, message) in [
        ("layout: Modal", "`layout` needs a second face"),
        (r#"back: (name: "A", type_line: "Land")"#, "is defined twice"),
        (r#"back: (name: "B")"#, "needs a `name` and a `type_line`"),
        (r#"back: (name: "B", type_line: "Instant", mana_cost: "{G}")"#, "needs a `layout`"),
        (r#"back: (name: "B", type_line: "Land", layout: Modal)"#, "belong to the front face"),
    ] {
        let report = report(format!(
            r#"Scenario(title: "A", cards: [(name: "A", type_line: "Land", {fields})], setup: (players: []))"#
        ));
        assert!(report.status == judgecall::Status::Invalid && report.message.contains(message), "{report}");
    }
}
