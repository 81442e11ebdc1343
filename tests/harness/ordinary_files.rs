//! Every kind of file gives the same result however an editor or a system has saved it.

use serde_json::Value;

use crate::frozen::{samples, samples_and_store};
use crate::project::{Project, utf16};

fn as_people_save(text: &str) -> [(&'static str, Vec<u8>); 7] {
    [
        ("a byte order mark", format!("\u{feff}{text}").into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16", utf16(&text.replace('\n', "\r\n"))),
        ("blank lines", format!("\n\n{text}\n\n").into()),
        ("no last line end", text.trim_end().into()),
        ("trailing spaces", text.replace('\n', " \t\n").into()),
    ]
}

/// Saves one of the samples in every way, these further versions included.
#[track_caller]
fn makes_no_difference(file: &str, command: &str, further: fn(&str) -> Vec<String>) {
    let project = samples();
    project.write("mon deck é.txt", "4 Dawn Heron\n8x Wastes\n\nSideboard\n2 Plains\n");
    let command = format!("{command} --data subset.json");
    let (text, expected) = (project.read(file), project.ok(&command));
    let further = further(&text).into_iter().map(|version| ("a further version", version.into()));
    for (way, contents) in as_people_save(&text).into_iter().chain(further) {
        assert_eq!(project.write(file, contents).run(&command).said, expected, "{way}");
    }
}

#[test]
fn scenarios() {
    makes_no_difference("scenarios/heron.ron", "run", |text| {
        vec![
            text.replace("    ", "\t"),
            text.replace("  ", "\u{a0} "),
            text.replace("3x Salt Flat", "3 SALT flat"),
            format!("// A comment\r{text}"),
        ]
    });
}

#[test]
fn snapshots() {
    makes_no_difference("snapshots/heron.snap", "run", |_| Vec::new());
}

#[test]
fn exemptions() {
    makes_no_difference("exemptions.ron", "coverage --card 'Dawn Heron'", |text| vec![text.replace("  ", "\u{a0} ")]);
}

#[test]
fn decks() {
    makes_no_difference("mon deck é.txt", "cards --deck 'mon deck é.txt'", |text| {
        vec![text.replace("8x ", "8\t"), text.to_uppercase(), text.replace(' ', "\u{a0}")]
    });
}

#[test]
fn logs() {
    makes_no_difference("heron.ronl", "replay heron.ronl", |text| vec![text.replace('\n', "\n\n")]);
}

#[test]
fn subsets() {
    // This sorts the keys, as many formatters do.
    makes_no_difference("subset.json", "card 'Dawn Heron'", |text| {
        vec![format!("{:#}", text.parse::<Value>().unwrap())]
    });
}

#[test]
fn a_whole_project_folder_may_be_named() {
    let project = samples_and_store();
    project.write("._heron.ronl", [0, 5]).write("scenarios/._heron.ron", [0, 5]);
    project.run("run .").exits(0).says("1 scenario: 1 passed");
    assert_eq!(project.json("coverage .")["rulings"], project.json("coverage")["rulings"]);
    assert_eq!(project.report("replay .").1.len(), 2);
    project.run("data subset . -o out").exits(0);
    project.run("run snapshots").exits(2).says("no scenario (.ron file) was found in snapshots");
}

#[test]
fn windows_can_check_out_every_scenario_and_card() {
    let folders = ["scenarios", "snapshots", "engine/cards", "engine/grammar/handwritten"];
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut seen = std::collections::BTreeSet::new();
    for entry in folders.iter().flat_map(|folder| walkdir::WalkDir::new(root.join(folder))).flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let stem = name.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit());
        let is_device = ["con", "prn", "aux", "nul", "com", "lpt"].contains(&stem);
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
        assert!(is_plain && !is_device, "{}", entry.path().display());
        assert!(seen.insert(entry.path().to_string_lossy().to_lowercase()), "{}", entry.path().display());
    }
    assert!(seen.len() > 1000);
}

#[test]
fn cards_shows_how_a_deck_was_read() {
    let project = Project::new();
    let list =
        "Commander\n1 Shock\n\nCompanion\n1 Opt\n\nDeck\n9 Forest\n\nSideboard\n2 Forest\n\nMaybeboard\n3 Island";
    let ran = project.write("deck.txt", list).run("cards --deck deck.txt").exits(0);
    let headings: Vec<_> = ran.out.lines().filter(|line| line.contains(": ")).collect();
    assert_eq!(headings, ["Commanders: 1", "Companion: 1", "Library: 9", "Sideboard: 2", "Left out: 3"]);
    let rows = project.run("cards --deck deck.txt --format json").exits(0).lines();
    let fields = ["name", "count", "sideboard", "commander", "companion", "left_out"];
    let rows: Vec<_> = rows.iter().map(|row| fields.map(|field| row[field].to_string()).join(" ")).collect();
    let expected = [
        r#""Forest" 9 2 null null null"#,
        r#""Opt" 0 1 null true null"#,
        r#""Shock" 1 0 true null null"#,
        r#""Island" 0 0 null null 3"#,
    ];
    assert_eq!(rows, expected);
}
