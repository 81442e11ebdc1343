//! `data import` and `data status`.

use std::io::Write;

use serde_json::{Value, json};

use super::fixtures::*;
use crate::project::Project;

fn text_of(project: &Project, name: &str) -> Value {
    project.json(&["card", name])["faces"][0]["text"].clone()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_kind_of_card_file_is_recognised_by_its_content() {
    let (card, other) = (creature("Reed Coot", "Flying", &[]), printing("Other Coot", ""));
    let set = json!({ "code": "TST", "cards": [card, card], "tokens": [{ "name": "Bird" }], "baseSetSize": 1 });
    let plain = atomic("2024-01-01", &[card]).to_string();
    let scryfall = printing("Reed Coot", "Flying");
    let utf16 = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 10] = [
        gzip(plain.as_bytes()),
        format!("\u{feff}\r\n{plain}\r\n").into(),
        utf16,
        plain.into(),
        json!({ "data": set }).to_string().into(),
        json!({ "data": { "TST": set } }).to_string().into(),
        json!([other, scryfall]).to_string().into(),
        json!({ "object": "list", "data": [scryfall] }).to_string().into(),
        scryfall.to_string().into(),
        format!("{other}\n{scryfall}\n").into(),
    ];
    for file in files {
        let project = Project::new();
        project.write("file", file);
        assert_eq!(project.json(&["card", "Reed Coot", "--data", "file"])["faces"][0]["text"], "Flying");
        project.run(&["card", "Reed Coot"]).exits(2);
        project.run(&["data", "import", "file"]).exits(0);
        assert_eq!(text_of(&project, "Reed Coot"), "Flying");
    }
}

#[test]
fn the_newest_text_wins_and_imports_add_up() {
    let project = Project::new();
    project.import(atomic("2024-01-01", &[creature("Reed Coot", "Flying", &[GENERAL])]));
    let old = with(creature("Reed Coot", "Haste", &[ART]), json!({ "printings": ["OLD"] }));
    let report = project.import(atomic("2020-01-01", &[old, heron()]));
    assert!(report["notes"][0].as_str().unwrap().contains("newer for 1 of its cards"));
    let coot = project.json(&["card", "Reed Coot"]);
    assert_eq!((&coot["faces"][0]["text"], &coot["printings"]), (&json!("Flying"), &json!(["OLD", "TST"])));

    project.import(json!([printing("Reed Coot", "Reach")]));
    let coot = project.json(&["card", "Reed Coot"]);
    assert_eq!((&coot["faces"][0]["text"], &coot["rulings"][0]["id"]), (&json!("Reach"), &json!(id(GENERAL))));
    let status = project.json(&["data", "status"]);
    assert_eq!((&status["cards"], &status["rulings"]), (&json!(2), &json!(3)));

    project.write("ancient", atomic("2001-01-01", &[creature("Reed Coot", "Defender", &[])]).to_string());
    assert_eq!(project.json(&["card", "Reed Coot", "--data", "ancient"])["faces"][0]["text"], "Defender");
}

#[test]
fn an_imported_text_replaces_a_built_in_card_only_if_it_is_newer() {
    let project = Project::new();
    let strange = [creature("Wastes", "Zorblat the quux.", &[])];
    project.import(atomic("2001-01-01", &strange));
    assert_eq!(project.json(&["card", "Wastes"])["supported"], true);
    project.import(atomic("2999-01-01", &strange));
    assert_eq!(project.json(&["card", "Wastes"])["unsupported"], json!(["Zorblat the quux."]));
}

#[test]
fn tokens_art_cards_and_other_printings_never_displace_a_card() {
    let project = Project::new();
    project.import(atomic("2024-01-01", &[creature("Reed Coot", "Flying", &[])]));
    let impostor = |fields| with(printing("Reed Coot", "Haste"), fields);
    project.import(json!([
        impostor(json!({ "layout": "token" })),
        impostor(json!({ "layout": "art_series" })),
        impostor(json!({ "type_line": "Token Creature — Bird" })),
        impostor(json!({ "lang": "de", "printed_name": "Schilfblässhuhn" })),
    ]));
    project.import(json!([impostor(json!({ "oracle_id": "another", "promo_types": ["playtest"] }))]));
    assert_eq!(text_of(&project, "schilfblasshuhn"), "Flying");
}

#[test]
fn scryfall_rulings_may_come_before_their_cards() {
    let project = Project::new();
    let ruling = |source, text| json!({ "object": "ruling", "oracle_id": "id of Reed Coot", "source": source, "published_at": "2020-02-02", "comment": text });
    project.import(json!([ruling("wotc", GENERAL), ruling("scryfall", ART)]));
    project.import(json!([printing("Reed Coot", "Flying")]));
    let rulings = &project.json(&["card", "Reed Coot"])["rulings"];
    assert_eq!((rulings.as_array().unwrap().len(), &rulings[0]["text"]), (1, &json!(GENERAL)));
}

#[test]
fn a_failed_import_names_the_cause_and_changes_nothing() {
    let project = Project::new();
    project.import(atomic("2024-01-01", &[heron()]));
    let good = atomic("2025-01-01", &[creature("Reed Coot", "", &[])]).to_string();
    let (zipped, rules) = (gzip(good.as_bytes()), rules("May 1, 2024", &["950.1. A nest holds eggs."]));
    let before = std::fs::read(project.path(".home/imported.data")).unwrap();
    let bad: [(Vec<u8>, &str); 12] = [
        (vec![], "bad: the file is empty"),
        ("4 Forest\n".into(), "bad: this is not a data file"),
        (vec![0, 159, 146, 150], "bad:1: this is not UTF-8"),
        ("{}".into(), "holds no cards or rulings"),
        ("[\n{\"name\": \"x\"}]".into(), "bad:2:"),
        (good[..good.len() / 2].into(), "cut short"),
        (zipped[..zipped.len() - 6].into(), "bad"),
        (rules[..rules.rfind("Glossary").unwrap()].into(), "cut short"),
        (format!("{{\"a\":{}", "[".repeat(100_000)).into(), "recursion limit"),
        (vec![b'x'; 17 << 20], "limit of 16 MiB"),
        (good.replace("2025-01-01", "soon").into(), "the date \"soon\""),
        ("{\"judgecall_subset\": 2}".into(), "from a newer judgecall"),
    ];
    for (contents, cause) in bad {
        project.write("good", &good).write("bad", contents);
        project.run(&["data", "import", "good", "bad"]).exits(2).says(cause);
        assert!(std::fs::read(project.path(".home/imported.data")).unwrap() == before, "{cause}");
    }
}

#[test]
fn a_store_that_cannot_be_written_keeps_what_it_had() {
    let project = Project::new();
    project.import(atomic("2024-01-01", &[creature("Reed Coot", "Flying", &[])]));
    project.write("new", atomic("2025-01-01", &[creature("Reed Coot", "Haste", &[])]).to_string());
    project.write(".home/import.draft/in the way", "");
    project.run(&["data", "import", "new"]).exits(2).says("nothing was imported");
    assert_eq!(text_of(&project, "Reed Coot"), "Flying");

    // This is what a killed import leaves behind.
    std::fs::remove_dir_all(project.path(".home/import.draft")).unwrap();
    project.write(".home/import.draft", "judgecall data 1\n{\"te");
    assert_eq!(text_of(&project, "Reed Coot"), "Flying");
    project.run(&["data", "import", "new"]).exits(0);
    assert_eq!(text_of(&project, "Reed Coot"), "Haste");
}

#[test]
fn imports_at_the_same_time_all_arrive() {
    let project = Project::new();
    let start = |file: &str| {
        let cards: Vec<_> = (0..200).map(|number| creature(&format!("{file} {number}"), "", &[])).collect();
        project.write(file, atomic("2024-01-01", &cards).to_string());
        project.command(&["data", "import", file]).stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    for mut import in ["a", "b", "c", "d"].map(start) {
        assert!(import.wait().unwrap().success());
    }
    assert_eq!(project.json(&["data", "status"])["cards"], 800);
}

#[test]
fn a_newer_or_damaged_store_says_so() {
    let project = Project::new();
    let frozen = include_bytes!("../../frozen/1/imported.data");
    project.write(".home/imported.data", &frozen[..frozen.len() - 3]);
    project.run(&["cards"]).exits(2).says("damaged").says("import again");
    project.write(".home/imported.data", format!("judgecall data 2\n{:40}", ""));
    project.run(&["data", "status"]).exits(2).says("from a newer judgecall");
}

fn fates(report: &Value) -> Vec<Value> {
    let changes = report["changes"].as_array().unwrap().iter();
    changes.map(|change| json!([change["cited"], change["change"], change["successor"]])).collect()
}

#[test]
fn cited_rules_that_changed_are_reported_with_their_successors() {
    let project = Project::new();
    project.write("scenarios/a.ron", scenario(r#"rules: ["950.1", "950.2", "950.3", "950.4", "950.5a"],"#, 23));
    let old = [
        "950.1. A nest holds eggs.",
        "950.2. A bird that leaves its nest comes back at the next end step.",
        "950.3. Feathers are counted before beaks are.",
        "950.4. An egg hatches when the third counter is put on it.",
        "950.5a Cuckoos ignore all of this.",
    ];
    assert!(fates(&project.import(rules("May 1, 2024", &old))).is_empty());
    let new = [
        "950.1. A nest holds eggs.",
        "950.2. A bird that leaves its nest comes back at the next upkeep step.",
        "950.3. Swans may swim.",
        "950.4. Feathers are counted before beaks are.",
        "950.5. An egg hatches when the fourth counter is put on it.",
    ];
    let expected = [
        json!(["950.2", "reworded", "950.2"]),
        json!(["950.3", "renumbered", "950.4"]),
        json!(["950.4", "renumbered", "950.5"]),
        json!(["950.5a", "withdrawn", null]),
    ];
    assert_eq!(fates(&project.import(rules("June 19, 2025", &new))), expected);
    assert!(fates(&project.import(rules("May 1, 2024", &old))).is_empty());
    assert_eq!(project.json(&["data", "status"])["rules_date"], "2025-06-19");
}

#[test]
fn cited_rulings_that_changed_are_reported_with_their_successors() {
    let project = Project::new();
    for (file, ruling) in [("scenarios/a.ron", GAIN), ("scenarios/b.ron", ART), ("scenarios/c.ron", GENERAL)] {
        project.write(file, scenario(&citing(ruling), 23));
    }
    assert!(fates(&project.import(atomic("2024-01-01", &[heron()]))).is_empty());
    let reworded = GAIN.replace("once", "after");
    project.write("new", atomic("2025-01-01", &[creature("Dawn Heron", "", &[GENERAL, &reworded])]).to_string());
    let ran = project.run(&["data", "import", "new"]).exits(0);
    ran.says("again: 2")
        .says(&format!("ruling {} of Dawn Heron was reworded; likely successor: {}", id(GAIN), id(&reworded)))
        .says(&format!("ruling {} of Dawn Heron was withdrawn", id(ART)))
        .says("b.ron");
}
