//! The built-in cards, and `data pin`, which writes them.

use serde_json::json;

use super::fixtures::*;
use crate::project::Project;

#[test]
fn a_deck_plays_with_no_import() {
    let project = Project::new();
    project.write("deck.txt", "20 Island\n20 storm crow\n10 Fire/Ice\n10 Delver of Secrets\n");
    project.run("record deck.txt deck.txt -o game.ronl").exits(0);
    project.run("replay game.ronl").exits(0);
}

#[test]
fn an_unsupported_card_is_known_with_no_import() {
    let project = Project::new();
    project.write("deck.txt", "56 Plains\n4 Shahrazad\n");
    project.run("record deck.txt meld -o game.ronl").exits(2).says("deck.txt:2: Shahrazad is not supported: a part of");
    project.run("cards --deck deck.txt").exits(0).says("1 of 2 cards supported");
}

#[test]
fn an_imported_text_of_any_age_stands_in_for_an_unsupported_card() {
    let project = Project::new();
    project.import(atomic("2001-01-01", &[creature("Shahrazad", "Flying", &[])]));
    assert_eq!(project.json("card Shahrazad")["supported"], true);
}

#[test]
fn a_set_is_listed_with_no_import_but_not_measured() {
    let project = Project::new();
    project.run("cards --set rix").exits(0).says("205 of 205 cards supported");
    project.import(atomic("2024-01-01", &[heron()]));
    project.run("coverage --set RIX --min 1").exits(2).says("no ruling for the set RIX");
}

#[test]
fn a_file_of_rulings_finds_the_built_in_cards() {
    let project = Project::new();
    let ruling = |card: &str, text: &str| json!({ "object": "ruling", "oracle_id": card, "source": "wotc", "published_at": "2020-02-02", "comment": text });
    let rulings = json!([
        ruling("000d5588-5a4c-434e-988d-396632ade42c", GENERAL),
        ruling("ffffffff-ffff-ffff-ffff-ffffffffffff", ART)
    ]);
    project.write("rulings.json", rulings.to_string()).write("scenarios/none.txt", "");
    let listed = |command: &str| project.json(command)["rulings"].as_array().unwrap().len();
    assert_eq!(listed("card Storm Crow --data rulings.json"), 1);
    project.run("data import rulings.json").exits(0);
    assert_eq!((listed("card Storm Crow"), listed("card Island")), (1, 0));
}

/// Sources with no pins yet, and a pool that has one card of each kind.
fn sources() -> Project {
    let project = Project::new();
    let named =
        |card, names: [&str; 2]| with(card, json!({ "foreignData": names.map(|name| json!({ "name": name })) }));
    project.import(atomic(
        "2024-01-01",
        &[
            named(heron(), ["Morgenreiher", "Vogel"]),
            named(creature("Dusk Owl", "Flying", &[]), ["Abendeule", "Vogel"]),
            creature("Odd Auk", "Zorblat.", &[]),
        ],
    ));
    project.write("engine/cards/translated.txt", "Dawn Heron\n");
    project
}

#[test]
fn pinning_writes_a_line_for_each_card_without_its_text() {
    let project = sources();
    project.run("data pin").exits(0);
    let table = project.read("engine/cards/pins/d.tsv");
    let [heron, owl] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert!(heron.starts_with("Dawn Heron\t") && heron.contains("GainLife") && !heron.contains("you gain"), "{heron}");
    assert!(owl.starts_with("Dusk Owl\t"), "{owl}");
    assert_eq!(project.read("engine/cards/pins/o.tsv"), "Odd Auk\tCreature — Bird\tUnknown\t0\tid of Odd Auk\t\tTST\n");
    assert_eq!(
        project.read("engine/cards/pins/aliases.tsv"),
        "morgenreiher\tForeign\t0\tDawn Heron\nvogel\tForeign\t0\tDawn Heron\nvogel\tForeign\t0\tDusk Owl\n"
    );
}

#[test]
fn pinning_names_the_cards_that_read_differently_and_mends_them() {
    let project = sources();
    project.run("data pin").exits(0);
    project.run("data pin --check").exits(0);
    let (path, pinned) = ("engine/cards/pins/d.tsv", project.read("engine/cards/pins/d.tsv"));
    let stale = pinned.replace("GainLife", "LoseLife");
    let ran = project.write(path, &stale).run("data pin --check").exits(1).says("d.tsv: Dawn Heron");
    assert!(!ran.said.contains("Dusk Owl") && project.read(path) == stale, "{}", ran.said);

    project.write(path, format!("<<<<<<< ours\n{stale}=======\n{pinned}>>>>>>> theirs\n")).run("data pin").exits(0);
    assert_eq!(project.read(path), pinned);
}

#[test]
fn pinning_from_a_part_of_the_data_loses_no_card() {
    let project = sources();
    project.write("engine/cards/pins/r.tsv", "Reed Coot\tCreature — Bird\n").run("data pin").exits(2).says("Reed Coot");
    assert!(project.read("engine/cards/pins/r.tsv").contains("Reed Coot"));
}

#[test]
fn a_card_is_read_back_with_or_without_its_text() {
    let project = Project::new();
    project.run("card Storm Crow").exits(0).says("The engine reads it as:\n  Flying");
    assert_eq!(project.json("card Storm Crow")["reads_as"], json!(["Flying"]));
    assert_eq!(project.json("card Shahrazad")["reads_as"], json!([]));

    project.import(atomic("2024-01-01", &[creature("Reed Coot", "When Reed Coot enters, you draw a card.", &[])]));
    let card = project.json("card 'Reed Coot'");
    assert_eq!(card["faces"][0]["text"], "When Reed Coot enters, you draw a card.");
    assert_eq!(card["reads_as"], json!(["When this creature enters, draw a card."]));
}

#[test]
fn a_combined_back_face_is_read_back_apart_from_its_pair() {
    let project = Project::new();
    let back = project.json("card 'Chittering Host'")["reads_as"].to_string();
    assert!(back.contains("Menace") && !back.contains("meld"), "{back}");
    let front = project.json("card 'Graf Rats'")["reads_as"][0].to_string();
    assert!(front.contains("Meld") && !front.contains("Menace"), "{front}");
}

#[test]
fn a_list_of_cards_is_read_back_only_if_asked() {
    let project = Project::new();
    project.write("deck.txt", "4 Storm Crow\n");
    project.run("cards --deck deck.txt --reads-as").exits(0).says("Flying");
    assert_eq!(project.json("cards --deck deck.txt --reads-as")["reads_as"], json!(["Flying"]));
    assert_eq!(project.json("cards --deck deck.txt").get("reads_as"), None);
}

#[test]
fn a_page_has_the_words_of_a_built_in_card() {
    let project = Project::new();
    project.write("deck.txt", "30 Plains\n30 Ronin Cavekeeper\n");
    project.run("record deck.txt deck.txt -o game.ronl").exits(0);
    project.run("report game.ronl -o page.html").exits(0);
    assert!(project.read("page.html").contains("Bushido (Whenever"));
}
