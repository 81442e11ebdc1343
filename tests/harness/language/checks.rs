//! Every check can hold, can fail, and is refused where it could not fail.

use judgecall::Status;

use crate::draft::{Draft, dart, dart_at_bob, table};

fn position() -> Draft {
    table(
        r#"life: 7, poison: 2, counters: {"energy": 3}, pool: "{G}{C}", citys_blessing: true, monarch: true,
           battlefield: [(card: "Dusk Moth", label: "moth", tapped: true, damage: 1, counters: {"+1/+1": 1}, owner: "Bob"),
               (card: "Bark Skin", attached_to: "@moth"), (token: "Treasure"), (copy_of: "Bog Ox"), "2 Glade"],
           hand: ["2x Sow", "Cull"], graveyard: ["Forage"], exile: ["Moss Cub"], library: ["Two Roads", "Odd Urn"],
           command: [(card: "Old Émile", commander: true)]"#,
        "filler: 0",
    )
}

/// Tries each field with its right value, and with a wrong one.
fn each_holds_and_fails(check: impl Fn(&str) -> String, fields: &[(&str, &str, &str)]) {
    for (field, right, wrong) in fields {
        position().expect(&check(&format!("{field}: {right}"))).passes();
        position().expect(&check(&format!("{field}: {wrong}"))).fails("found");
    }
}

#[test]
fn each_field_of_a_pattern_holds_and_fails() {
    each_holds_and_fails(
        |field| format!(r#"Is("@moth", ({field}))"#),
        &[
            ("name", r#""dusk moth""#, r#""Moss Cub""#),
            ("zone", "Battlefield", "Hand"),
            ("controller", r#""Alice""#, r#""Bob""#),
            ("owner", r#""Bob""#, r#""Alice""#),
            ("token", "false", "true"),
            ("tapped", "true", "false"),
            ("attacking", "false", "true"),
            ("blocking", "false", "true"),
            ("power", "3", "1"),
            ("toughness", "5", "3"),
            ("mana_value", "1", "0"),
            ("colors", r#""g""#, r#""""#),
            ("color_identity", r#""G""#, r#""GW""#),
            ("types", r#"["Creature", "insect"]"#, r#"["Creature", "Bear"]"#),
            ("not_types", r#"["Legendary", "Bear"]"#, r#"["Land", "Insect"]"#),
            ("has", r#"["Flying"]"#, r#"["flying", "haste"]"#),
            ("lacks", r#"["haste"]"#, r#"["haste", "flying"]"#),
            ("counters", r#"{"+1/+1": 1, "charge": 0}"#, r#"{"+1/+1": 0}"#),
            ("damage", "1", "0"),
            ("face_down", "false", "true"),
            ("phased_out", "false", "true"),
            ("attached", "false", "true"),
            ("has_abilities", "true", "false"),
            ("seen_by", r#"["bob", "Alice"]"#, r#"["Alice"]"#),
            ("commander", "false", "true"),
            ("commander_tax", "0", "2"),
            ("level", "1", "2"),
        ],
    );
    each_holds_and_fails(
        |field| format!(r#"Is("Bark Skin", ({field}))"#),
        &[("attached_to", r#""Dusk Moth""#, r#""Bog Ox""#), ("attached", "true", "false")],
    );
    each_holds_and_fails(|field| format!(r#"Is("Cull", ({field}))"#), &[("seen_by", r#"["Alice"]"#, "[]")]);
    each_holds_and_fails(|field| format!(r#"Is("Odd Urn", ({field}))"#), &[("seen_by", "[]", r#"["Alice"]"#)]);
    each_holds_and_fails(|field| format!(r#"Is("Moss Cub", ({field}))"#), &[("has_abilities", "false", "true")]);
    each_holds_and_fails(|field| format!(r#"Is("Glade", ({field}))"#), &[("has_abilities", "true", "false")]);
}

#[test]
fn a_pattern_says_whom_a_creature_attacks_or_blocks() {
    let combat = table(r#"battlefield: ["Bog Ox", "Moss Cub"]"#, r#"battlefield: ["Dusk Moth"]"#).actions(
        r#"Attack(by: "Alice", with: ["Bog Ox", "Moss Cub"]), Block(by: "Bob", blocks: [("Dusk Moth", "Bog Ox")])"#,
    );
    combat
        .expect(r#"Count(2, (attacking: "Bob")), Count(1, (blocking: "Bog Ox")), Count(1, (blocking: (power: 5)))"#)
        .passes();
    combat.expect(r#"Is("Bog Ox", (attacking: "Alice"))"#).fails(r#"expected attacking: "Alice", found Bob"#);
    combat.expect(r#"Is("Dusk Moth", (attacking: "Bob"))"#).fails("found nothing");
    combat.expect(r#"Is("Dusk Moth", (blocking: "Moss Cub"))"#).fails("found Alice's Bog Ox");
    combat.expect(r#"Is("Dusk Moth", (blocking: ["Bog Ox", "Moss Cub"]))"#).fails("found Alice's Bog Ox");
    combat.expect(r#"Is("Bog Ox", (attacking: ["Alice", "Bob"]))"#).is_invalid("attacks one player or permanent");
}

#[test]
fn a_designation_from_an_effect_is_seen() {
    let taunt = table(r#"hand: ["Taunt"], pool: "{G}""#, r#"battlefield: ["Moss Cub"]"#)
        .actions(r#"Cast(by: "Alice", card: "Taunt"), Resolve"#);
    taunt.expect(r#"Is("Moss Cub", (goaded: true, saddled: false, paired: false, ring_bearer: false))"#).passes();
    taunt.expect(r#"Is("Moss Cub", (goaded: false))"#).fails("expected goaded: false, found true");
}

#[test]
fn each_field_of_a_player_holds_and_fails() {
    each_holds_and_fails(
        |field| format!(r#"Player("alice", ({field}))"#),
        &[
            ("life", "7", "20"),
            ("poison", "2", "0"),
            ("counters", r#"{"energy": 3}"#, r#"{"energy": 2}"#),
            ("hand", r#"[(types: ["Sorcery"]), "2x Sow"]"#, r#"["Cull", "Sow"]"#),
            ("graveyard", r#"["Forage"]"#, "[]"),
            ("exile", r#"["Moss Cub"]"#, r#"["2x Moss Cub"]"#),
            ("hand_size", "3", "2"),
            ("library_size", "22", "2"),
            ("library_top", r#"["Two Roads", "Odd Urn"]"#, r#"["Odd Urn", "Two Roads"]"#),
            ("library_bottom", r#"["2x Wastes"]"#, r#"["Odd Urn", "Wastes"]"#),
            ("commander_damage", r#"{"Old Émile": 0}"#, r#"{"Old Émile": 1}"#),
            ("pool", r#""{C}{G}""#, r#""{G}""#),
            ("citys_blessing", "true", "false"),
            ("monarch", "true", "false"),
            ("lost", "false", "true"),
        ],
    );
}

#[test]
fn count_looks_at_the_battlefield_unless_told_otherwise() {
    position().expect(r#"Count(6, ()), Count(2, (token: true)), Count(1, (name: "Treasure Token"))"#).passes();
    position()
        .expect(r#"Count(0, (name: "Sow")), Count(2, (name: "Sow", zone: Hand)), Count(1, (zone: Command))"#)
        .passes();
    position().expect(r#"Count(0, (name: "Treasure"))"#).fails("expected 0, found 1: Alice's Treasure Token");
}

#[test]
fn the_stack_and_the_turn_are_checked_whole() {
    let cast = dart().actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"])"#);
    cast.expect(r#"Stack(["Thorn Dart"]), Count(1, (zone: Stack)), Turn(step: Main1, active: "Alice")"#).passes();
    cast.expect("Stack([])").fails("expected [], found [Thorn Dart]");
    cast.expect(r#"Stack(["trigger of Thorn Dart"])"#).fails("found [Thorn Dart]");
    cast.expect(r#"Turn(step: Main2, active: "Bob")"#).fails("expected step: Main2, found Main1; expected active: Bob");
}

#[test]
fn happened_counts_exactly() {
    let kill = dart().actions(
        r#"Label("cub", (name: "Moss Cub")), Cast(by: "Alice", card: "Thorn Dart", targets: ["@cub"]), Resolve"#,
    );
    let events = [r#"Dies("Moss Cub")"#, r#"Leaves("@cub")"#, r#"Cast("Thorn Dart")"#, "Damaged((power: 2))"];
    for event in events {
        kill.expect(&format!("Happened(1, {event})")).passes();
        kill.expect(&format!("Happened(0, {event})")).fails("expected 0 times, found 1 time");
    }
    kill.expect(r#"Happened(0, Enters("Moss Cub")), Happened(0, Damaged("Bob")), Happened(0, Sacrifices("@cub"))"#)
        .passes();
}

#[test]
fn every_failed_check_is_reported_with_its_line() {
    let report =
        dart_at_bob().expect("Player(\"Bob\", (life: 17)),\nStack([]),\nIs(\"Glade\", (tapped: false))").fails("");
    assert_eq!(report.line, Some(5));
    assert_eq!(
        report.message,
        "line 5: Bob: expected life: 17, found 18\nline 7: Glade: expected tapped: false, found true"
    );
}

#[test]
fn a_check_can_fail_midway() {
    let report = dart_at_bob().then(r#"Expect([Player("Bob", (life: 20))])"#).fails("expected life: 20, found 18");
    assert_eq!(report.line, Some(4));
}

#[test]
fn a_misspelt_word_is_an_error_with_a_suggestion() {
    for (check, suggestion) in [
        (r#"Is("Moss Cub", (lacks: ["flyng"]))"#, r#""flying""#),
        (r#"Is("Moss Cub", (not_types: ["Artefact"]))"#, r#""Artifact""#),
        (r#"Is("Moss Cub", (counters: {"loyality": 0}))"#, r#""loyalty""#),
        (r#"Is("Moss Cub", (taped: false))"#, "`tapped`"),
        (r#"Is("Mos Cub", (tapped: false))"#, r#""Moss Cub""#),
        (r#"Count(0, (name: "Moss Cob"))"#, r#""Moss Cub""#),
        (r#"Count(0, (name: "Tresure Token"))"#, r#""Treasure Token""#),
        (r#"Count(0, (zone: Graveyrd))"#, "`Graveyard`"),
        (r#"Player("Alise", (life: 20))"#, r#""Alice""#),
    ] {
        assert_eq!(dart().expect(check).is_invalid(&format!("did you mean {suggestion}?")).line, Some(5));
    }
    table(r#"hand: ["Thorn Drat"]"#, "").is_invalid(r#"did you mean "Thorn Dart"?"#);
}

#[test]
fn a_token_that_goes_by_another_name_is_suggested() {
    let role = table(r#"battlefield: ["Moss Cub", (token: "Virtuous Role", attached_to: "Moss Cub")]"#, "");
    role.expect(r#"Is("Virtuous", (token: true))"#).passes();
    role.expect(r#"Is("Virtuous Token", (token: true))"#).fails(r#"did you mean "Virtuous"?"#);
    role.expect(r#"Is("Virtuous Role", (token: true))"#).is_invalid(r#"did you mean "Virtuous"?"#);
    role.expect(r#"Count(0, (name: "Virtuous Token"))"#).is_invalid(r#"did you mean "Virtuous"?"#);
    for (written, meant) in [
        (r#""Virtuous Token""#, r#"`(token: "Virtuous Role")`"#),
        (r#"(token: "Young Hero")"#, r#"`(token: "Young Hero Role")`"#),
        (r#""Tresure Token""#, r#""Treasure""#),
    ] {
        table(&format!("battlefield: [{written}]"), "").is_invalid(&format!("did you mean {meant}?"));
    }
}

#[test]
fn a_check_that_cannot_fail_is_an_error() {
    let empty =
        [r#"Is("Moss Cub", ())"#, r#"Is("Moss Cub", (has: []))"#, r#"Player("Bob", (library_top: []))"#, "Turn()", ""];
    for check in empty.into_iter().chain([r#"Happened(0, Dies("Bog Ox"))"#]) {
        dart().expect(check).is_invalid("cannot fail");
    }
    dart().actions("Expect([])").is_invalid("cannot fail");
    dart().expect(r#"Is("Moss Cub", (counters: {"time": 1, "Time": 0}))"#).is_invalid("given twice");
}

#[test]
fn an_unsupported_card_is_reported_before_misspelt_words() {
    let draft = table(r#"battlefield: [(card: "Glade", counters: {"wibble": 1})], hand: ["Riddle"]"#, "");
    draft.expect(r#"Is("Glade", (has: ["humming"]))"#).ends(Status::Unsupported, "Hum until the moon answers.");
}

#[test]
fn a_turn_check_tells_who_has_priority() {
    let cast = table("", r#"battlefield: ["Glade"], hand: ["Thorn Dart"]"#)
        .actions(r#"Cast(by: "Bob", card: "Thorn Dart", targets: ["Alice"])"#);
    cast.expect(r#"Turn(active: "Alice", priority: "Bob")"#).passes();
    cast.expect(r#"Turn(priority: "Alice")"#).fails("expected priority: Alice, found Bob");
    cast.then("Resolve").expect(r#"Turn(priority: "Alice")"#).passes();
    cast.then(r#"Concede(by: "Alice")"#).expect(r#"Turn(priority: "Bob")"#).fails("found nobody");
    cast.expect(r#"Turn(priority: "Carol")"#).is_invalid("Carol");
}

#[test]
fn a_known_failure_must_fail() {
    let excused = dart_at_bob().fields(r#"known_failure: "darts bounce""#);
    excused.expect(r#"Player("Bob", (life: 1))"#).ends(Status::KnownFailure, "darts bounce");
    excused.fails("but it passes");
    excused.expect(r#"Player("Bob", ())"#).is_invalid("cannot fail");
}

#[test]
fn a_citation_must_be_well_formed_and_take_part() {
    dart().fields(r#"rulings: [("moss cub", "0123456789ab")], rules: ["702.2c"]"#).passes();
    dart().fields(r#"rulings: [("Bog Ox", "0123456789ab")]"#).is_invalid("takes no part");
    dart().fields(r#"rulings: [("Moss Cub", "123")]"#).is_invalid("12 hex digits");
    dart().fields(r#"rules: ["trample"]"#).is_invalid("not a rule number");
    let sown =
        table(r#"battlefield: ["Glade"], hand: ["Sow"]"#, "").fields(r#"rulings: [("Saproling", "0123456789ab")]"#);
    sown.is_invalid("takes no part");
    sown.actions(r#"Cast(by: "Alice", card: "Sow"), Resolve"#).passes();
}

#[test]
fn a_win_is_told_from_a_draw() {
    let over = crate::draft::dart().actions(r#"Concede(by: "Bob")"#);
    over.expect(r#"Player("Alice", (won: true, drew: false)), Player("Bob", (won: false))"#).passes();
    over.expect(r#"Player("Alice", (drew: true))"#).fails("expected drew: true, found false");
}
