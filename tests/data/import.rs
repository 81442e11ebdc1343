//! `data import` and `data status`.

use std::io::Write;

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::sandbox::Sandbox;

fn text_of(sandbox: &Sandbox, name: &str) -> Value {
    sandbox.json(&["card", name])["faces"][0]["text"].clone()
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
        let sandbox = Sandbox::new();
        sandbox.write("file", file);
        assert_eq!(sandbox.json(&["card", "Reed Coot", "--data", "file"])["faces"][0]["text"], "Flying");
        sandbox.run(&["card", "Reed Coot"]).exits(2);
        sandbox.run(&["data", "import", "file"]).exits(0);
        assert_eq!(text_of(&sandbox, "Reed Coot"), "Flying");
    }
}

#[test]
fn the_newest_text_wins_and_imports_add_up() {
    let sandbox = Sandbox::new();
    sandbox.import(atomic("2024-01-01", &[creature("Reed Coot", "Flying", &[GENERAL])]));
    let old = with(creature("Reed Coot", "Haste", &[ART]), json!({ "printings": ["OLD"] }));
    let report = sandbox.import(atomic("2020-01-01", &[old, heron()]));
    assert!(report["notes"][0].as_str().unwrap().contains("newer for 1 of its cards"));
    let coot = sandbox.json(&["card", "Reed Coot"]);
    assert_eq!((&coot["faces"][0]["text"], &coot["printings"]), (&json!("Flying"), &json!(["OLD", "TST"])));

    sandbox.import(json!([printing("Reed Coot", "Reach")]));
    let coot = sandbox.json(&["card", "Reed Coot"]);
    assert_eq!((&coot["faces"][0]["text"], &coot["rulings"][0]["id"]), (&json!("Reach"), &json!(id(GENERAL))));
    let status = sandbox.json(&["data", "status"]);
    assert_eq!((&status["cards"], &status["rulings"]), (&json!(2), &json!(3)));

    sandbox.write("ancient", atomic("2001-01-01", &[creature("Reed Coot", "Defender", &[])]).to_string());
    assert_eq!(sandbox.json(&["card", "Reed Coot", "--data", "ancient"])["faces"][0]["text"], "Defender");
}

#[test]
fn an_imported_text_replaces_a_built_in_card_only_if_it_is_newer() {
    let sandbox = Sandbox::new();
    let strange = [creature("Wastes", "Zorblat the quux.", &[])];
    sandbox.import(atomic("2001-01-01", &strange));
    assert_eq!(sandbox.json(&["card", "Wastes"])["supported"], true);
    sandbox.import(atomic("2999-01-01", &strange));
    assert_eq!(sandbox.json(&["card", "Wastes"])["unsupported"], json!(["Zorblat the quux."]));
}

#[test]
fn tokens_art_cards_and_other_printings_never_displace_a_card() {
    let sandbox = Sandbox::new();
    sandbox.import(atomic("2024-01-01", &[creature("Reed Coot", "Flying", &[])]));
    let impostor = |fields| with(printing("Reed Coot", "Haste"), fields);
    sandbox.import(json!([
        impostor(json!({ "layout": "token" })),
        impostor(json!({ "layout": "art_series" })),
        impostor(json!({ "type_line": "Token Creature — Bird" })),
        impostor(json!({ "lang": "de", "printed_name": "Schilfblässhuhn" })),
    ]));
    sandbox.import(json!([impostor(json!({ "oracle_id": "another", "promo_types": ["playtest"] }))]));
    assert_eq!(text_of(&sandbox, "schilfblasshuhn"), "Flying");
}

#[test]
fn scryfall_rulings_may_come_before_their_cards() {
    let sandbox = Sandbox::new();
    let ruling = |source, text| json!({ "object": "ruling", "oracle_id": "id of Reed Coot", "source": source, "published_at": "2020-02-02", "comment": text });
    sandbox.import(json!([ruling("wotc", GENERAL), ruling("scryfall", ART)]));
    sandbox.import(json!([printing("Reed Coot", "Flying")]));
    let rulings = &sandbox.json(&["card", "Reed Coot"])["rulings"];
    assert_eq!((rulings.as_array().unwrap().len(), &rulings[0]["text"]), (1, &json!(GENERAL)));
}

#[test]
fn a_failed_import_names_the_cause_and_changes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.import(atomic("2024-01-01", &[heron()]));
    let good = atomic("2025-01-01", &[creature("Reed Coot", "", &[])]).to_string();
    let (zipped, rules) = (gzip(good.as_bytes()), rules("May 1, 2024", &["950.1. A nest holds eggs."]));
    let before = std::fs::read(sandbox.path("home/imported.data")).unwrap();
    let bad: [(Vec<u8>, &str); 12] = [
        (vec![], "bad: the file is empty"),
        ("4 Forest\n".into(), "bad: this is not a data file"),
        (vec![0, 159, 146, 150], "bad: this is not a data file"),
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
        sandbox.write("good", &good).write("bad", contents);
        sandbox.run(&["data", "import", "good", "bad"]).exits(2).says(cause);
        assert!(std::fs::read(sandbox.path("home/imported.data")).unwrap() == before, "{cause}");
    }
}

#[test]
fn a_store_that_cannot_be_written_keeps_what_it_had() {
    let sandbox = Sandbox::new();
    sandbox.import(atomic("2024-01-01", &[creature("Reed Coot", "Flying", &[])]));
    sandbox.write("new", atomic("2025-01-01", &[creature("Reed Coot", "Haste", &[])]).to_string());
    sandbox.write("home/import.draft/in the way", "");
    sandbox.run(&["data", "import", "new"]).exits(2).says("nothing was imported");
    assert_eq!(text_of(&sandbox, "Reed Coot"), "Flying");

    // This is what a killed import leaves behind.
    std::fs::remove_dir_all(sandbox.path("home/import.draft")).unwrap();
    sandbox.write("home/import.draft", "judgecall data 1\n{\"te");
    assert_eq!(text_of(&sandbox, "Reed Coot"), "Flying");
    sandbox.run(&["data", "import", "new"]).exits(0);
    assert_eq!(text_of(&sandbox, "Reed Coot"), "Haste");
}

#[test]
fn imports_at_the_same_time_all_arrive() {
    let sandbox = Sandbox::new();
    let start = |file: &str| {
        let cards: Vec<_> = (0..200).map(|number| creature(&format!("{file} {number}"), "", &[])).collect();
        sandbox.write(file, atomic("2024-01-01", &cards).to_string());
        sandbox.command(&["data", "import", file]).stdout(std::process::Stdio::null()).spawn().unwrap()
    };
    for mut import in ["a", "b", "c", "d"].map(start) {
        assert!(import.wait().unwrap().success());
    }
    assert_eq!(sandbox.json(&["data", "status"])["cards"], 800);
}

#[test]
fn a_newer_or_damaged_store_says_so() {
    let sandbox = Sandbox::new();
    let frozen = include_bytes!("frozen/imported.data");
    sandbox.write("home/imported.data", &frozen[..frozen.len() - 3]);
    sandbox.run(&["cards"]).exits(2).says("damaged").says("import again");
    sandbox.write("home/imported.data", format!("judgecall data 2\n{:40}", ""));
    sandbox.run(&["data", "status"]).exits(2).says("from a newer judgecall");
}

#[test]
fn files_of_the_first_release_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("subset.json", include_bytes!("frozen/subset.json"));
    let from_subset = sandbox.json(&["card", "Héron de l’aube", "--data", "subset.json"]);
    assert_eq!((&from_subset["name"], &from_subset["rulings"][0]["text"]), (&json!("Dawn Heron"), &json!(GAIN)));
    sandbox.write("home/imported.data", include_bytes!("frozen/imported.data"));
    assert_eq!(sandbox.json(&["card", "Héron de l’aube"]), from_subset);
    assert_eq!(sandbox.json(&["rule", "950.1"])["text"], "A nest holds eggs.");
}

fn fates(report: &Value) -> Vec<Value> {
    let changes = report["changes"].as_array().unwrap().iter();
    changes.map(|change| json!([change["cited"], change["change"], change["successor"]])).collect()
}

#[test]
fn cited_rules_that_changed_are_reported_with_their_successors() {
    let sandbox = Sandbox::new();
    sandbox.write("scenarios/a.ron", scenario(r#"rules: ["950.1", "950.2", "950.3", "950.4", "950.5a"],"#, 23));
    let old = [
        "950.1. A nest holds eggs.",
        "950.2. A bird that leaves its nest comes back at the next end step.",
        "950.3. Feathers are counted before beaks are.",
        "950.4. An egg hatches when the third counter is put on it.",
        "950.5a Cuckoos ignore all of this.",
    ];
    assert!(fates(&sandbox.import(rules("May 1, 2024", &old))).is_empty());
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
    assert_eq!(fates(&sandbox.import(rules("June 19, 2025", &new))), expected);
    assert!(fates(&sandbox.import(rules("May 1, 2024", &old))).is_empty());
    assert_eq!(sandbox.json(&["data", "status"])["rules_date"], "2025-06-19");
}

#[test]
fn cited_rulings_that_changed_are_reported_with_their_successors() {
    let sandbox = Sandbox::new();
    for (file, ruling) in [("scenarios/a.ron", GAIN), ("scenarios/b.ron", ART), ("scenarios/c.ron", GENERAL)] {
        sandbox.write(file, scenario(&citing(ruling), 23));
    }
    assert!(fates(&sandbox.import(atomic("2024-01-01", &[heron()]))).is_empty());
    let reworded = GAIN.replace("once", "after");
    sandbox.write("new", atomic("2025-01-01", &[creature("Dawn Heron", "", &[GENERAL, &reworded])]).to_string());
    let ran = sandbox.run(&["data", "import", "new"]).exits(0);
    ran.says("again: 2")
        .says(&format!("ruling {} of Dawn Heron was reworded; likely successor: {}", id(GAIN), id(&reworded)))
        .says(&format!("ruling {} of Dawn Heron was withdrawn", id(ART)))
        .says("b.ron");
}
