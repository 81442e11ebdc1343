use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Made-up cards. Only `Dusk Riddle` is unsupported.
fn catalog() -> Catalog {
    let face = |name: &str, types: &str, text: &str| serde_json::json!({"name": name, "layout": "normal", "type": types, "text": text, "manaCost": "{1}"});
    let half = |name: &str, side: &str| {
        let mut half = face("Ebb // Flood", "Instant", "Draw a card.");
        (half["layout"], half["faceName"], half["side"]) = ("split".into(), name.into(), side.into());
        half
    };
    let translated = |name: &str, french: &str, set: &str| {
        let mut card = face(name, "Artifact", "");
        (card["foreignData"], card["printings"]) = (serde_json::json!([{"name": french}]), serde_json::json!([set]));
        card
    };
    let cards = serde_json::json!({"data": {
        "Moor": [face("Moor", "Basic Land", "")],
        "Ivo, the Pot": [face("Ivo, the Pot", "Legendary Artifact", "")],
        "Pip, the Spoon": [face("Pip, the Spoon", "Legendary Artifact", "Companion — Bring cutlery.")],
        "1001 Cups": [face("1001 Cups", "Artifact", "")],
        "Bread": [translated("Bread", "Pain", "AAA")],
        "Pain": [translated("Pain", "Douleur", "BBB")],
        "Ache": [translated("Ache", "Douleur", "CCC")],
        "Jug": [translated("Jug", "Cruche", "AAA")],
        "Tin Cup": [face("Tin Cup", "Artifact", "")],
        "Ælfric's Café": [face("Ælfric's Café", "Artifact", "")],
        "Orla, the Kettle": [face("Orla, the Kettle", "Legendary Artifact", "")],
        "Dusk Riddle": [face("Dusk Riddle", "Sorcery", "Ponder the imponderable.")],
        "Ebb // Flood": [half("Ebb", "a"), half("Flood", "b")],
    }});
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cards.json");
    std::fs::write(&path, cards.to_string()).unwrap();
    Catalog::open_at(None, &[path]).unwrap()
}

fn parse(text: &str) -> Result<DeckList> {
    DeckList::parse(Path::new("deck"), &crate::text::with_line_feeds(text.into()), &catalog())
}

/// A list's entries, written as `4 Name; side 1 Name; commander 1 Name`, and its warnings or its error.
fn read(text: &str) -> (String, String) {
    let entry = |entry: &Entry| {
        let section = match entry.section {
            Section::Main => "",
            Section::Commander => "commander ",
            Section::Companion => "companion ",
            Section::Sideboard => "side ",
            Section::LeftOut => "out ",
        };
        format!("{section}{} {}", entry.count, entry.name)
    };
    match parse(text) {
        Ok(list) => (list.entries.iter().map(entry).collect::<Vec<_>>().join("; "), list.warnings.join("\n")),
        Err(error) => (error.to_string(), String::new()),
    }
}

/// The list is read so, or refused so, and there is no warning.
#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(read(text), (expected.to_owned(), String::new()), "{text:?}");
}

#[track_caller]
fn warned(text: &str, expected: &str, warning: &str) {
    let (entries, warnings) = read(text);
    assert!(entries == expected && warnings.contains(warning), "{text:?}: {entries}\n{warnings}");
}

#[track_caller]
fn refused(text: &str, line: usize, doubt: &str) {
    let (error, _) = read(text);
    assert!(error.starts_with(&format!("deck:{line}: ")) && error.contains(doubt), "{text:?}: {error}");
}

#[test]
fn counts_printings_and_tags_make_no_difference() {
    let lines = [
        "4 Tin Cup",
        "  4x\tTIN CUP\r\n",
        "4 X tin cup",
        "x4 Tin Cup",
        "Tin Cup x4",
        "Tin Cup\t4",
        "4,Tin Cup",
        "4;\"Tin Cup\"",
        "4 Tin Cup (ABC) 12p *F*",
        "4x Tin Cup (abc) 12 [Ramp,Commander] ^Have,#37d67a^",
        "4 [ABC:1] Tin Cup [foil]",
        "4 Tin Cup|ABC|2",
        "4 Tin Cup <promo> [ABC] (F)",
        "4 Tin Cup #Card draw",
        "4 Tin Cup+|ABC|2",
        "- 4 Tin Cup",
        "NAME:Cups\r4 [ABC:1] Tin Cup\rLAYOUT MAIN:(1,1)(NONE,false,50)|([ABC:1])",
    ];
    lines.iter().for_each(|line| check(line, "4 Tin Cup"));
    check("Tin Cup\nEbb", "1 Tin Cup; 1 Ebb // Flood");
    check("2 1001 Cups\n1001 Cups\n3 Tin Cup // Tin Cup", "2 1001 Cups; 1 1001 Cups; 3 Tin Cup");
}

#[test]
fn names_are_matched_loosely() {
    check("1 aelfric’s cafe\n2 Ebb/Flood\n3 Ebb /// Flood", "1 Ælfric's Café; 2 Ebb // Flood; 3 Ebb // Flood");
}

#[test]
fn every_way_to_mark_a_sideboard() {
    for heading in ["Sideboard", "SIDEBOARD:", "[Sideboard]", "// Sideboard (2)", "#Side board", "2 sideboard cards"] {
        check(&format!("Deck\n4 Tin Cup\n{heading}\n\nInstants (2)\n2 Ebb"), "4 Tin Cup; side 2 Ebb // Flood");
    }
    check("SB:  2 Ebb\n4 Tin Cup", "side 2 Ebb // Flood; 4 Tin Cup");
    check("2x Ebb (abc) 1 [Sideboard{noDeck}]\n1x Tin Cup [Ideas{noDeck}]", "side 2 Ebb // Flood; out 1 Tin Cup");
    check("Companion\n1 Ebb\n\nDeck\n4 Tin Cup\nSideboard\n1 Ebb", "companion 1 Ebb // Flood; 4 Tin Cup");
}

#[test]
fn a_blank_line_starts_a_sideboard_only_after_a_whole_deck() {
    check("60 Tin Cup\n\n15 Ebb", "60 Tin Cup; side 15 Ebb // Flood");
    check("40 Tin Cup\n\n20 Tin Cup\n\n3 Ebb", "40 Tin Cup; 20 Tin Cup; side 3 Ebb // Flood");
    check("40 Tin Cup\n\n20 Ebb", "40 Tin Cup; 20 Ebb // Flood");
    check("56 Tin Cup\n\n4 Ebb", "56 Tin Cup; 4 Ebb // Flood");
    check("99 Tin Cup\n\n1 Ebb", "99 Tin Cup; 1 Ebb // Flood");
    check("60 Tin Cup\n\n8 Ebb\n\n7 Jug", "60 Tin Cup; side 8 Ebb // Flood; side 7 Jug");
    check("23 Tin Cup\n17 Moor\n\n45 Jug", "23 Tin Cup; 17 Moor; side 45 Jug");
    check("64 Tin Cup\n\n15 Moor", "64 Tin Cup; 15 Moor");
    check("40 Moor\n\n20 Jug", "40 Moor; 20 Jug");
    for doubtful in [
        "23 Tin Cup\n17 Moor\n\n60 Jug",
        "23 Tin Cup\n17 Moor\n\n20 Jug",
        "30 Jug\n29 Moor\n\n15 Ebb",
        "30 Jug\n30 Ebb\n\n15 Moor",
    ] {
        refused(doubtful, 4, "may set a sideboard apart");
    }
}

#[test]
fn headings_may_be_in_any_of_arenas_languages() {
    let languages = [
        ["Commandant", "Compagnon", "Deck", "Réserve"],
        ["Kommandeur", "Gefährte", "Deck", "Sideboard"],
        ["Comandante", "Compañero", "Mazo", "Banquillo"],
        ["Comandante", "Companheiro", "Deck", "Reserva"],
        ["Comandante", "Compagno", "Mazzo", "Sideboard"],
        ["Командир", "Спутник", "Колода", "Сайдборд"],
        ["統率者", "相棒", "デッキ", "サイドボード"],
        ["커맨더", "단짝", "덱", "사이드보드"],
    ];
    for [commander, companion, deck, side] in languages {
        check(
            &format!("{commander}\n1 Orla, the Kettle\n\n{companion}\n1 Jug\n\n{deck}\n59 Moor\n\n{side}\n3 Jug"),
            "commander 1 Orla, the Kettle; companion 1 Jug; 59 Moor; side 2 Jug",
        );
    }
}

#[test]
fn a_heading_that_is_not_known_changes_nothing_silently() {
    refused("Aanvoerder\n1 Orla, the Kettle\n\nDeck\n59 Moor", 2, "may be a commander");
    refused("60 Moor\n\nZijbord\n15 Jug", 3, "may be in the library or not");
    refused("60 Moor\nZijbord:\n15 Jug", 2, "may be in the library or not");
    warned("60 Moor\n\n// Late additions\n4 Jug", "60 Moor; 4 Jug", "deck:3: \"// Late additions\"");
    warned("Ramp\n36 Jug\n\nMana\n24 Moor", "36 Jug; 24 Moor", "a title or a group: \"Ramp\" and \"Mana\"");
    warned("Aanvoerder\n1 Orla, the Kettle\n\nDeck\n99 Moor", "commander 1 Orla, the Kettle; 99 Moor", "Aanvoerder");
}

#[test]
fn groups_may_stand_anywhere_and_have_any_name() {
    warned(
        "24 Moor\n//Maybeboard\n1 Ebb\n//Ramp\n36 Jug",
        "24 Moor; out 1 Ebb // Flood; 36 Jug",
        "which they complete",
    );
    warned("Sideboard\n15 Jug\n\n60 Moor", "side 15 Jug; 60 Moor", "which they complete");
    refused("24 Moor\n//Sideboard\n1 Ebb\n//Ramp\n30 Jug", 4, "may be in the library or in the sideboard");
    check("60 Moor\nSideboard\n1 Tin Cup\n// against aggro\n3 Jug", "60 Moor; side 1 Tin Cup; side 3 Jug");
    check("45 Moor\nSideboard\nLands\n15 Moor", "45 Moor; side 15 Moor");
    check("//Commander\n1 Orla, the Kettle\n//Ramp\n9 Jug", "commander 1 Orla, the Kettle; 9 Jug");
    check("24 Moor\n//Dungeon\n4 Jug\n[Planes]\n1 Far Meadow", "24 Moor; 4 Jug; out 1 Far Meadow");
    check(
        "// 9 Maindeck\n9 Moor\n\n// 2 Tokens\n// 1 Creature\n1 Jug\n\n// 1 Artifact\n1 Clue",
        "9 Moor; out 1 Jug; out 1 Clue",
    );
    warned("56 Moor\n//Tokens\n4 Jug", "56 Moor; 4 Jug", "which they complete");
    refused("50 Moor\n//Tokens\n4 Jug", 2, "may be in the library or outside the deck");
}

#[test]
fn a_title_is_no_card() {
    for title in ["My best deck", "Ebb", "8 Cups", "4c Cups", "Deck: Jug", "Orla, the Kettle"] {
        warned(&format!("{title}\n\n60 Moor\n\n15 Jug"), "60 Moor; side 15 Jug", "title");
    }
    warned("Jug\n59 Moor", "1 Jug; 59 Moor", "taken as a card");
    refused("Jug\n\n50 Moor", 1, "may be a card or a title");
}

#[test]
fn the_lists_language_or_a_set_tells_what_a_name_means() {
    check("1 Pain\n1 Jug", "1 Pain; 1 Jug");
    check("1 Pain (AAA) 7\n1 Cruche\n1 Douleur (ccc)", "1 Bread; 1 Jug; 1 Ache");
    refused("1 Pain\n1 Cruche", 1, "a name of \"Pain\" and \"Bread\"");
    refused("1 Jug\n1 Douleur", 2, "a name of \"Ache\" and \"Pain\"");
}

#[test]
fn commanders_are_found_beside_a_sideboard_or_a_companion() {
    check("99 Moor\n\nSIDEBOARD:\n2 Jug\n\n1 Orla, the Kettle", "99 Moor; side 2 Jug; commander 1 Orla, the Kettle");
    check("SB: 1 Orla, the Kettle\n99 Moor", "commander 1 Orla, the Kettle; 99 Moor");
    check(
        "99 Moor\n\n1 Pip, the Spoon\n1 Ivo, the Pot",
        "99 Moor; companion 1 Pip, the Spoon; commander 1 Ivo, the Pot",
    );
    let partners = "commander 1 Orla, the Kettle; commander 1 Ivo, the Pot; 98 Moor";
    check("1 Orla, the Kettle\n1 Ivo, the Pot\n\n98 Moor", partners);
    check("Commander\n1 Orla, the Kettle\n\n1 Ivo, the Pot\n\nDeck\n98 Moor", partners);
    check(
        "Board,Qty,Name,Commander\nmain,1,\"Orla, the Kettle\",True\nmain,1,\"Ivo, the Pot\",True\nmain,98,Moor,",
        partners,
    );
    refused("1 Orla, the Kettle\n\n98 Moor\n\n1 Ivo, the Pot", 1, "both stand apart");
    check("Commander\nOrla the Ketle\n\nDeck\n99 Moor", "commander 1 Orla the Ketle; 99 Moor");
    refused("Commander\n1 Orla, the Kettle\n99 Moor", 2, "100 cards are marked as commanders");
    warned("1 Orla, the Kettle\n1 Jug\n98 Moor", "1 Orla, the Kettle; 1 Jug; 98 Moor", "mark no commander");
}

#[test]
fn every_way_to_mark_a_commander() {
    let first = [
        "Commander\n1 Orla, the Kettle\n\n99 Tin Cup",
        "[COMMANDER]\n1 Orla, the Kettle\n[ARTIFACTS]\n99 Tin Cup\n[MAYBEBOARD]",
        "COMMANDER: 1 Orla, the Kettle\n99 Tin Cup",
        "1x Orla, the Kettle (abc) 1 [Commander{top}]\n99 Tin Cup",
        "1 Orla, the Kettle *CMDR*\n99 Tin Cup",
        "1 Orla, the Kettle\n\n99 Tin Cup",
    ];
    first.iter().for_each(|text| check(text, "commander 1 Orla, the Kettle; 99 Tin Cup"));
    for between in ["\n", "// Commander\n", "Sideboard\n"] {
        check(&format!("99 Tin Cup\n{between}1 Orla, the Kettle"), "99 Tin Cup; commander 1 Orla, the Kettle");
    }
}

#[test]
fn the_formats_of_other_programs_agree() {
    let lists = [
        "About\nName Cups\n\nDeck\n4 Ælfric's Café (ABC) 1\n\nSideboard\n2 Ebb",
        "[metadata]\nName=Cups\nDeck Type=constructed\n[Avatar]\n\n[Main]\n4 Ælfric's Café|ABC\n[Sideboard]\n2 Ebb\n[Planes]",
        r#"<?xml version="1.0"?><Deck><Cards Quantity="4" Sideboard="false" Name="&#198;lfric&apos;s Café"/>
           <Cards Quantity="2" Sideboard="True" Name="Ebb/Flood"></Cards></Deck>"#,
        r#"<cockatrice_deck><zone name="main"><card number="4" name="Ælfric's Café"/></zone>
           <zone name="side"><card number="2" name="Ebb"/></zone></cockatrice_deck>"#,
        r#"<deck><section name="Main"><card qty="4" id="1">Ælfric&apos;s Café</card></section>
           <section name="Sideboard"><card qty="2">Ebb</card></section><section name="Planes/Schemes"/></deck>"#,
        r#"{"meta": {}, "data": {"commander": null, "mainBoard": [{"count": 4, "name": "Ælfric's Café"}], "sideBoard":
           [{"count": 2, "name": "Ebb // Flood", "side": "a"}, {"count": 2, "name": "Ebb // Flood", "side": "b"}]}}"#,
        "section,count,name\nnonlands,4,\"Ælfric's Café\"\nsideboard,2,Ebb",
        "Cups\n;;\nCard Name;QUANTITY;Sideboarded\r\nÆlfric's Café; 4,0 ;No\r\n;;\r\nEbb;2;Yes\r\n",
        "name,count,notes,board\rÆlfric's Café,4,\"two\rlines\"\rEbb,2,,side\r",
        "Qty\tName\tBoard\n4\tÆlfric's Café\tmain\n0\tTin Cup\tmain\n2\tEbb\tside",
    ];
    lists.iter().for_each(|text| check(text, "4 Ælfric's Café; side 2 Ebb // Flood"));
}

#[test]
fn what_is_beside_the_deck_is_left_out() {
    let lists = [
        "4 Moor\n\nDisplay Commander\n1 Jug",
        "section,count,name\nlands,4,Moor\nmaybeboard,1,Jug",
        "Board,Qty,Name\nmain,4,Moor\nacquire,1,Jug",
        r#"<deck><card number="4" name="Moor"/><zone name="tokens"><card number="1" name="Jug"/></zone></deck>"#,
    ];
    lists.iter().for_each(|text| check(text, "4 Moor; out 1 Jug"));
    check("Category,Qty,Name\nTokens,4,Jug\nTokens,1,Clue", "4 Jug; out 1 Clue");
    refused("Board,Qty,Name\nmain,4,Moor\ntrade,1,Jug", 3, "is not a board");
}

#[test]
fn a_broken_list_is_refused_at_its_line() {
    let bad_count = "is not a number of cards: write a whole number up to 10000";
    check("1 Ebb\n99999999999 Tin Cup", &format!("deck:2: \"99999999999\" {bad_count}"));
    check("-1 Tin Cup", &format!("deck:1: \"-1\" {bad_count}"));
    check("name,count\n\nEbb,1.5", &format!("deck:3: \"1.5\" {bad_count}"));
    check("count,name,note\n1,Ebb,\"oops\n2,Tin Cup,", "deck:2: a quote here or above has no partner");
    check("9000 Ebb\n9000 Tin Cup", "deck:2: a deck may have at most 10000 cards");
    check(&"1 Ebb\n".repeat(60_000), "deck:50001: the list has more than the limit of 50000 lines");
    check(&format!("1 Ebb\n1 {}", "b".repeat(20_000)), "deck:2: the line is longer than the limit of 10000 bytes");
    check("1 Ebb\n4", "deck:2: this line names no card");
    check("name,set\nEbb,abc", "deck:1: the header has no column of counts: call it \"count\" or \"quantity\"");
    check("<Deck>\n<Cards Name='Ebb' Quantity='1'/>", "deck:2: the XML ends early: the file has been cut short");
    check("<Deck>\n\n<Cards Name='Ebb'/></Deck>", "deck:3: this card has no quantity");
    check("{\"mainBoard\": [\n{\"name\": \"Ebb\"}]}", "deck:2: missing field `count`");
    refused("{\"boards\": {}}", 1, "no MTGJSON deck");
    check("// Nothing yet", "deck: the deck has no cards: write lines such as \"4 Forest\"");
}

#[test]
fn every_card_that_cannot_be_played_is_listed() {
    let list = parse("1 Tin Cupp\n2 Dusk Riddle\nTea Pot\n1 Dusk Riddle\nSideboard\n1 Saucer").unwrap();
    let error = list.to_deck(&catalog(), "Alice", Unplayable::Refused).unwrap_err().to_string();
    let [typo, unsupported, uncounted] = error.lines().collect::<Vec<_>>()[..] else { panic!("{error}") };
    assert!(typo.starts_with("deck:1: unknown card \"Tin Cupp\"; did you mean \"Tin Cup\"?"), "{typo}");
    assert!(unsupported.starts_with("deck:2: Dusk Riddle is not supported"), "{unsupported}");
    assert!(uncounted.starts_with("deck:3: unknown card \"Tea Pot\""), "{uncounted}");
    assert!(list.require_known(&catalog()).unwrap_err().to_string().contains("deck:6: unknown card \"Saucer\""));
}

#[test]
fn any_text_is_read_or_refused() {
    let catalog = catalog();
    let pieces = "(Tin Cup|Orla, the Kettle|Tokens|Deck|Sideboard|Commander|name,count|<card |</|[0-9]{1,3}|[]\\[x×é():#*|\"<>=,;/ \t\r\n]){0,24}";
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) };
    proptest!(config, |(text in pieces)| {
        if let Ok(list) = DeckList::parse(Path::new("deck"), &text, &catalog) {
            prop_assert!(list.entries.iter().all(|entry| entry.count > 0));
        }
    });
}

#[test]
fn the_built_in_decks_need_no_imported_data() {
    for (name, _) in BUILT_IN_DECKS {
        let catalog = Catalog::builtin();
        let deck = DeckList::read(Path::new(name), &catalog)
            .and_then(|list| list.to_deck(&catalog, "Alice", Unplayable::Refused));
        assert_eq!(deck.unwrap().cards.len(), 60, "{name}");
    }
}

#[test]
#[ignore = "needs the reference data; .ci/run runs it"]
fn the_reference_decks_have_the_right_counts() {
    let data = std::env::var_os("JUDGECALL_REFERENCE_DATA").unwrap_or("../shared/data".into());
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join(data);
    let catalog = Catalog::open_at(None, &[data.join("AtomicCards.json.gz")]).unwrap();
    let expected: Vec<_> = include_str!("reference-counts.txt").lines().skip(1).collect();
    assert_eq!(expected.len(), 60);
    for line in expected {
        let file = line.split(' ').next().unwrap();
        let list = DeckList::read(&data.join("decks").join(file), &catalog).unwrap();
        list.require_known(&catalog).unwrap();
        let count = |section| count(&list.entries, section);
        let [main, commanders, sideboard] = [Section::Main, Section::Commander, Section::Sideboard].map(count);
        assert_eq!(format!("{file} {main} {commanders} {sideboard}"), line);
    }
}
