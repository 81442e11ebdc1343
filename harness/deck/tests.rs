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
    let cards = serde_json::json!({"data": {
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

/// Compares a list with its entries, written as `4 Name; side 1 Name; commander 1 Name`, or with its error.
#[track_caller]
fn check(text: &str, expected: &str) {
    let entry = |entry: &Entry| match entry.section {
        Section::Main => format!("{} {}", entry.count, entry.name),
        Section::Commander => format!("commander {} {}", entry.count, entry.name),
        _ => format!("side {} {}", entry.count, entry.name),
    };
    let found = parse(text).map(|list| list.entries.iter().map(entry).collect::<Vec<_>>().join("; "));
    assert_eq!(found.unwrap_or_else(|error| error.to_string()), expected, "{text:?}");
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
        "My best deck\r\r4 Tin Cup\r",
    ];
    lines.iter().for_each(|line| check(line, "4 Tin Cup"));
    check("Tin Cup\nEbb", "1 Tin Cup; 1 Ebb // Flood");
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
    check("2x Ebb (abc) 1 [Sideboard{noDeck}]\n1x Tin Cup [Ideas{noDeck}]", "side 2 Ebb // Flood");
    check("Companion\n1 Ebb\n\nDeck\n4 Tin Cup\nSideboard\n1 Ebb", "4 Tin Cup; side 1 Ebb // Flood");
}

#[test]
fn a_blank_line_starts_a_sideboard_only_after_a_whole_deck() {
    check("60 Tin Cup\n\n15 Ebb", "60 Tin Cup; side 15 Ebb // Flood");
    check("40 Tin Cup\n\n20 Tin Cup\n\n3 Ebb", "40 Tin Cup; 20 Tin Cup; side 3 Ebb // Flood");
    check("40 Tin Cup\n\n20 Ebb", "40 Tin Cup; 20 Ebb // Flood");
    check("56 Tin Cup\n\n4 Ebb", "56 Tin Cup; 4 Ebb // Flood");
    check("99 Tin Cup\n\n1 Ebb", "99 Tin Cup; 1 Ebb // Flood");
    check("60 Tin Cup\n\n// Late additions\n4 Ebb", "60 Tin Cup; 4 Ebb // Flood");
}

#[test]
fn every_way_to_mark_a_commander() {
    let first = [
        "Commander\n1 Orla, the Kettle\n\n99 Tin Cup",
        "[COMMANDER]\n1 Orla, the Kettle\n[ARTIFACTS]\n99 Tin Cup\n[MAYBEBOARD]\n1 Ebb",
        "COMMANDER: 1 Orla, the Kettle\n99 Tin Cup\n\nDisplay Commander\n1 Orla, the Kettle",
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
           <zone name="side"><card number="2" name="Ebb"/></zone>
           <zone name="tokens"><card number="1" name="Soldier"/></zone></cockatrice_deck>"#,
        "section,count,name\nnonlands,4,\"Ælfric's Café\"\nsideboard,2,Ebb\nmaybeboard,1,Tin Cup",
        "Cups\n;;\nCard Name;QUANTITY;Sideboarded\r\nÆlfric's Café; 4,0 ;No\r\n;;\r\nEbb;2;Yes\r\n",
        "name,count,notes,board\rÆlfric's Café,4,\"two\rlines\"\rEbb,2,,side\r",
        "Qty\tName\tBoard\n4\tÆlfric's Café\tmain\n0\tTin Cup\tmain\n2\tEbb\tside",
    ];
    lists.iter().for_each(|text| check(text, "4 Ælfric's Café; side 2 Ebb // Flood"));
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
    check("// Nothing yet", "deck: the deck has no cards: write lines such as \"4 Forest\"");
}

#[test]
fn every_card_that_cannot_be_played_is_listed() {
    let list = parse("1 Tin Cupp\n2 Dusk Riddle\nTea Pot\n1 Dusk Riddle\nSideboard\n1 Saucer").unwrap();
    let error = list.to_deck(&catalog(), "Alice").unwrap_err().to_string();
    let [typo, unsupported, uncounted] = error.lines().collect::<Vec<_>>()[..] else { panic!("{error}") };
    assert!(typo.starts_with("deck:1: unknown card \"Tin Cupp\"; did you mean \"Tin Cup\"?"), "{typo}");
    assert!(unsupported.starts_with("deck:2: Dusk Riddle is not supported"), "{unsupported}");
    assert!(uncounted.starts_with("deck:3: unknown card \"Tea Pot\""), "{uncounted}");
    assert!(list.require_known(&catalog()).unwrap_err().to_string().contains("deck:6: unknown card \"Saucer\""));
}

#[test]
fn any_text_is_read_or_refused() {
    let catalog = catalog();
    let pieces = "(Tin Cup|Sideboard|Commander|name,count|<card |</|[0-9]{1,3}|[]\\[x×é():#*|\"<>=,;/ \t\r\n]){0,24}";
    let config =
        ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) };
    proptest!(config, |(text in pieces)| {
        if let Ok(list) = DeckList::parse(Path::new("deck"), &text, &catalog) {
            prop_assert!(list.entries.iter().all(|entry| entry.count > 0 && entry.section != Section::Companion));
        }
    });
}

#[test]
fn the_built_in_decks_need_no_imported_data() {
    for (name, _) in BUILT_IN_DECKS {
        let catalog = Catalog::builtin();
        let deck = DeckList::read(Path::new(name), &catalog).and_then(|list| list.to_deck(&catalog, "Alice"));
        assert_eq!(deck.unwrap().cards.len(), 60, "{name}");
    }
}

#[test]
#[ignore = "needs the reference data; .ci/run runs it"]
fn the_reference_decks_have_the_right_counts() {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let catalog = Catalog::open_at(None, &[data.join("AtomicCards.json.gz")]).unwrap();
    let expected: Vec<_> = include_str!("reference-counts.txt").lines().skip(1).collect();
    assert_eq!(expected.len(), 60);
    for line in expected {
        let file = line.split(' ').next().unwrap();
        let list = DeckList::read(&data.join("decks").join(file), &catalog).unwrap();
        list.require_known(&catalog).unwrap();
        let count = |section| list.entries.iter().filter(|it| it.section == section).map(|it| it.count).sum::<u32>();
        let [main, commanders, sideboard] = [Section::Main, Section::Commander, Section::Sideboard].map(count);
        assert_eq!(format!("{file} {main} {commanders} {sideboard}"), line);
    }
}
