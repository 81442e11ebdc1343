//! Card and rules files as their publishers really have them.

use serde_json::{Value, json};

use super::fixtures::*;
use crate::project::Project;

fn texts(project: &Project, name: &str) -> Vec<Value> {
    project.json(&["card", name])["faces"].as_array().unwrap().iter().map(|face| face["text"].clone()).collect()
}

fn legal_in(formats: Value, id: &str) -> Value {
    json!({ "legalities": formats, "identifiers": { "scryfallOracleId": id }, "oracle_id": id })
}

#[test]
fn of_two_cards_with_one_name_the_legal_one_stays_whole() {
    let real = with(creature("Reed Coot", "Flying", &[GENERAL]), legal_in(json!({ "legacy": "Banned" }), "real"));
    let other = with(creature("Reed Coot", "Haste", &[ART]), legal_in(json!({}), "other"));
    let other = with(other, json!({ "printings": ["FUN"] }));
    let printed = with(printing("Reed Coot", "Haste"), legal_in(json!({ "legacy": "not_legal" }), "other"));
    for files in [
        vec![atomic("2024-01-01", &[real.clone(), other.clone()])],
        vec![atomic("2025-01-01", &[other]), atomic("2024-01-01", std::slice::from_ref(&real))],
        vec![atomic("2024-01-01", &[real]), json!([printed])],
    ] {
        let project = Project::new();
        files.iter().for_each(|file| _ = project.import(file));
        let card = project.json(&["card", "Reed Coot"]);
        assert_eq!((&card["faces"][0]["text"], &card["printings"]), (&json!("Flying"), &json!(["TST"])));
        assert_eq!(card["rulings"].as_array().unwrap().iter().map(|it| &it["text"]).collect::<Vec<_>>(), [GENERAL]);
    }
}

#[test]
fn the_faces_of_two_cards_with_one_name_are_not_mixed() {
    let half = |side, name, text: &str, id: &str| {
        let fields = json!({ "text": text, "identifiers": { "scryfallOracleId": id }, "isFunny": id == "joke" });
        with(face("Salt // Pepper", "split", side, name), fields)
    };
    let project = Project::new();
    let jokes = [half("a", "Salt", "Haste", "joke"), half("b", "Pepper", "Haste", "joke")];
    let real = [half("b", "Pepper", "Reach", "real"), half("a", "Salt", "Flying", "real")];
    let lone = with(creature("Salt", "Haste", &[]), json!({ "isFunny": true }));
    project.import(atomic("2024-01-01", &[&jokes[..], &real, &[lone]].concat()));
    assert_eq!(texts(&project, "Salt"), ["Flying", "Reach"]);
}

#[test]
fn reversible_printed_and_flavor_names_find_their_card() {
    let project = Project::new();
    let side = |side| face("Mud Lark // Mud Lark", "reversible_card", side, "Mud Lark");
    let coot = with(creature("Reed Coot", "", &[]), json!({ "printedName": "Fen Coot", "flavorName": "Captain Coot" }));
    project.import(atomic("2024-01-01", &[coot, side("a"), side("b")]));
    project.import(json!([with(printing("Rock Dove", ""), json!({ "flavor_name": "Mega Dove" }))]));
    for (typed, meant) in [
        ("Fen Coot", "Reed Coot"),
        ("Captain Coot", "Reed Coot"),
        ("Reed Coot // Reed Coot", "Reed Coot"),
        ("Mud Lark // Mud Lark", "Mud Lark"),
        ("Mega Dove", "Rock Dove"),
    ] {
        assert_eq!(project.json(&["card", typed])["name"], meant, "{typed}");
    }
    project.run(&["card", "Reed Coot // Rock Dove"]).exits(2).says("unknown card");
}

#[test]
fn a_foreign_name_of_several_cards_is_an_error_that_names_them() {
    let project = Project::new();
    let bird = |name| with(creature(name, "", &[]), json!({ "foreignData": [{ "name": "Vogel" }] }));
    project.import(atomic("2024-01-01", &[bird("Reed Coot")]));
    assert_eq!(project.json("card Vogel")["name"], "Reed Coot");
    project.write("more", atomic("2024-01-01", &[bird("Rock Dove")]).to_string());
    project.run("card Vogel --data more").exits(2).says(r#"a name of "Reed Coot" and "Rock Dove""#);
    project.run("data import more").exits(0);
    project.run("card Vogel").exits(2).says(r#"a name of "Reed Coot" and "Rock Dove""#);
}

#[test]
fn rulings_find_their_cards_across_imports_and_data_files_and_a_blank_one_is_none() {
    let ruling =
        |text| json!({ "object": "ruling", "oracle_id": "id of Reed Coot", "source": "wotc", "comment": text });
    let (rulings, cards) = (json!([ruling(" "), ruling(GENERAL), ruling("")]), json!([printing("Reed Coot", "")]));
    for (imported, given) in [(&rulings, &cards), (&cards, &rulings)] {
        let project = Project::new();
        project.import(imported);
        project.write("given", given.to_string());
        let found = &project.json("card 'Reed Coot' --data given")["rulings"];
        assert_eq!((found.as_array().unwrap().len(), &found[0]["text"]), (1, &json!(GENERAL)));
    }
}

#[test]
fn an_undated_or_older_file_says_what_it_displaces() {
    let project = Project::new();
    project.import(atomic("2024-01-01", &[creature("Reed Coot", "Flying", &[])]));
    let old = json!([printing("Reed Coot", "Haste")]).to_string();
    project.write("cards-20200102100221.json", &old).write("cards.json", &old);
    project
        .run("card 'Reed Coot' --data cards-20200102100221.json")
        .exits(0)
        .says("an older text than the one imported");
    project.run("data import cards-20200102100221.json").exits(0).says("2020-01-02").says("is newer");
    assert_eq!(texts(&project, "Reed Coot"), ["Flying"]);
    project.run("data import cards.json").exits(0).says("replaces the imported text of 1 card (Reed Coot)");
    assert_eq!(project.import(json!([printing("Reed Coot", "Haste")]))["notes"], json!([]));
    assert!(project.import(json!([printing("Wastes", "")]))["notes"].to_string().contains("built-in text of 1 card"));
}

#[test]
fn every_edition_gets_its_date_and_an_undated_one_displaces_none() {
    let project = Project::new();
    let dated = |line: &str, text: &str| rules("", &[text]).replace("effective as of ", line);
    project.import(dated("current as of\u{a0}October 1,2008", "950.1. Old."));
    assert_eq!(project.json("data status")["rules_date"], "2008-10-01");
    assert!(project.import(dated("of no date", "950.1. Unknown."))["notes"].to_string().contains("gives no date"));
    assert_eq!(project.json("rule 950.1")["text"], "Old.");
    project.import(dated("effective as of 4 Sep 2009", "950.1. New."));
    assert_eq!(project.json("data status")["rules_date"], "2009-09-04");
}

#[test]
fn an_editions_slips_lose_no_rule() {
    let project = Project::new();
    let body = [
        "950.1. One.\u{2028}950.1a. A stop too many.",
        "950.2.No space.",
        "950.3 No stop, and wrapped before rule\r\n950.4 and so on.",
        "950.4. Four.\r100 eggs are no rule.",
        "950.4. Four again.",
    ];
    project.import(rules("May 1, 2024", &body));
    let rules = project.run("rule 950 --format json").exits(0).lines();
    let expected = [
        "Nests",
        "One.",
        "A stop too many.",
        "No space.",
        "No stop, and wrapped before rule\n950.4 and so on.",
        "Four.\n100 eggs are no rule.\nFour again.",
    ];
    assert_eq!(rules.iter().map(|rule| &rule["text"]).collect::<Vec<_>>(), expected);
}

#[test]
fn another_encoding_or_an_archive_is_refused_by_name() {
    let project = Project::new();
    let windows = |text: &str| text.bytes().map(|byte| if byte == b'@' { 0x92 } else { byte }).collect::<Vec<_>>();
    let edition = rules("May 1, 2024", &["950.1. A bird@s nest."]);
    let files = [
        (windows(&edition), "its encoding is another"),
        (windows(&edition[3..]), "its encoding is another"),
        (windows(&json!([printing("Coot@s Nest", "")]).to_string()), "its encoding is another"),
        (edition[3..].bytes().flat_map(|byte| [byte, 0]).collect(), "its encoding is another"),
        (b"PK\x03\x04rest".to_vec(), "zip archive"),
        (b"\xfd7zXZ\0rest".to_vec(), "xz; unpack it"),
        (b"BZh9rest".to_vec(), "bzip2; unpack it"),
    ];
    for (contents, cause) in files {
        project.write("file", contents).run("data import file").exits(2).says(cause);
    }
}

#[test]
fn a_line_that_is_no_card_is_not_skipped_and_letter_case_hides_none() {
    let project = Project::new();
    let coot = with(printing("Reed Coot", "Flying"), json!({ "object": "Card", "layout": " NORMAL" }));
    project.import(format!("{coot}\n{}\n", printing("Rock Dove", "")));
    assert_eq!(project.json("card 'Reed Coot'")["supported"], true);
    project.write("file", format!("{coot}\n{}\n", json!({ "object": "error" })));
    project.run("data import file").exits(2).says("not a card or a ruling");
}
