//! Files as people save them, and files that are not scenarios.

use judgecall::Status;

use crate::draft::{dart, dart_at_bob, report, table};
use crate::project::utf16;

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = dart_at_bob().expect(r#"Player("Bob", (life: 3))"#).text();
    for variant in [format!("\u{feff}{text}").into_bytes(), text.replace('\n', "\r\n").into_bytes(), utf16(&text)] {
        assert_eq!(report(variant).message, "line 5: Bob: expected life: 3, found 18");
    }
}

#[test]
fn zones_steps_and_reasons_take_any_letter_case() {
    dart_at_bob()
        .then(r#"Illegal(forbidden, Cast(by: "Alice", card: "Thorn Dart")), AdvanceTo(step: MAIN2)"#)
        .expect(r#"Turn(step: main2), Is("Thorn Dart", (zone: graveyard))"#)
        .passes();
}

#[test]
fn a_broken_file_gets_its_line_and_cause() {
    let text = dart_at_bob().text();
    for (file, line, cause) in [
        (String::new(), 1, "empty"),
        (text.replace("Resolve", "Resolv"), 4, "did you mean `Resolve`?"),
        (text.replace("Resolve],", "Resolve]"), 4, "expected a comma"),
        (text.replace("A test\"", "A test"), 2, "not closed"),
        ("Scenario(\ntitle: \"A te".into(), 2, "ends inside quotes"),
        (text.replace("\"A test\"", "“A test”"), 2, "straight double quotes"),
        (text.replace("expect:", "title: \"Again\", expect:"), 5, "`title` is given twice"),
        (text.replace("by: \"Alice\", ", ""), 4, "`by` is missing"),
        (text.replace("title:", "format: 2, novelty: [], title:"), 2, "from a newer judgecall"),
        (text.replace("life: 18", "hand: 2"), 5, "`hand_size`"),
        (text.replace("life: 18", "counters: 1"), 5, r#"`counters: {"+1/+1": 1}`"#),
        (text.replace("Resolve]", "Expect(Stack([]))]"), 4, "`Expect([…])`"),
        (text.replace("Resolve]", "AdvanceTo(step: Upkep)]"), 4, "did you mean `Upkeep`?"),
        (format!("#![enable(unwrap_newtypes)]\n{text}"), 1, "no RON extension"),
    ] {
        let report = report(file);
        assert!(report.status == Status::Invalid && report.message.contains(cause), "{cause}: {report}");
        assert_eq!(report.line, Some(line), "{report}");
    }
}

#[test]
fn every_truncation_is_invalid() {
    let text = dart_at_bob().text();
    for (end, _) in text.char_indices().take(400).step_by(7) {
        assert_eq!(report(&text[..end]).status, Status::Invalid);
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    table(r#"hand: ["99999999999x Glade"]"#, "").is_invalid("limit");
    let name = "a".repeat(3_000);
    table(&format!("hand: [{name:?}]"), "").is_invalid("longer than the limit");
    dart().expect(&format!("Is({name:?}, (tapped: true))")).is_invalid("longer than the limit");
    table("filler: 4000000000", "").is_invalid("limit");
    dart().actions(&"Illegal(Cost, ".repeat(50_000)).is_invalid("nested past the limit");
    dart().expect(&format!("Count(0, {}", "(attached_to: ".repeat(50_000))).is_invalid("nested past the limit");
    assert!(report(" ".repeat(3 << 20)).message.contains("larger than the limit"));
}

#[test]
fn an_impossible_setup_is_invalid() {
    table(r#"hand: [(card: "Glade", token: "Clue")]"#, "").is_invalid("exactly one of");
    table(r#"hand: [(card: "Glade", label: "a"), (card: "Sow", label: "a")]"#, "").is_invalid("already in use");
    table(r#"battlefield: [(card: "Bark Skin", attached_to: "Moss Cub")]"#, "")
        .is_invalid("nothing in the game matches");
    table(r#"pool: "{2}""#, "").is_invalid("not a type of mana");
    assert!(report(dart().text().replace("\"Bob\"", "\"alice\"")).message.contains("two players are named"));
}
