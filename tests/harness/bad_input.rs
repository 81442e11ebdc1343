//! Every command refuses every kind of bad file with exit 2 and the file's name, within 2 GB of memory.

use std::fs::{self, File};

use crate::frozen::samples_and_store;
use crate::project::{Project, Ran};

/// The size of a file that ends in a hole. On Unix that takes no room on the disk.
const HUGE: u64 = if cfg!(unix) { 3 << 30 } else { 200 << 20 };

/// A kind of file, and the commands that read it.
struct Input {
    file: &'static str,
    /// The start of a good file, and what opens a level of nesting there.
    nesting: (&'static str, &'static str),
    commands: &'static [&'static str],
}

/// Writes each bad version of the file, and runs each command on it.
fn refuses(project: &Project, Input { file, nesting: (start, level), commands }: Input) {
    let good = fs::read(project.path(file)).unwrap();
    let versions = [
        ("empty", Vec::new(), 0),
        ("truncated", good[..(good.len() / 2).min(200)].to_vec(), 0),
        ("binary", (0..5000_u32).map(|n| (n.wrapping_mul(2_654_435_761) >> 13) as u8).collect(), 0),
        ("nested", [start, &level.repeat(100_000)].concat().into(), 0),
        ("one long word", [start, &"a".repeat(50_000)].concat().into(), 0),
        ("huge", good, HUGE),
    ];
    let mut wrong = Vec::new();
    for (kind, contents, length) in versions {
        project.write(file, contents);
        if length > 0 {
            File::options().write(true).open(project.path(file)).unwrap().set_len(length).unwrap();
        }
        for command in commands {
            let Ran { code, said, .. } = run_capped(project, command);
            let name = file.rsplit('/').next().unwrap();
            if code != 2 || !said.contains(name) || said.len() > 10_000 {
                wrong.push(format!("{kind} {file}, `{command}`: exit {code}\n{said:.500}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

fn run_capped(project: &Project, command: &str) -> Ran {
    #[cfg(target_os = "linux")]
    return project.run_after("ulimit -v 2000000", command);
    #[cfg(not(target_os = "linux"))]
    return project.run(command);
}

#[test]
fn bad_scenarios() {
    let commands = &[
        "run",
        "run --format json",
        "run --list",
        "check",
        "review",
        "coverage",
        "report -o out --force",
        "data subset -o out --force",
        "card Plains --scenarios scenarios/heron.ron",
    ];
    let nesting = ("Scenario(actions: [", "Illegal(Cost, ");
    refuses(&samples_and_store(), Input { file: "scenarios/heron.ron", nesting, commands });
}

#[test]
fn bad_exemptions() {
    refuses(&samples_and_store(), Input { file: "exemptions.ron", nesting: ("", "["), commands: &["coverage"] });
}

#[test]
fn bad_decks() {
    let commands = &[
        "record deck.txt meld -o out --force",
        "play deck.txt meld -o out --force",
        "simulate deck.txt meld --games 1",
        "cards --deck deck.txt",
        "data subset deck.txt -o out --force",
    ];
    let project = Project::new();
    project.write("deck.txt", "20 Mountain\n");
    refuses(&project, Input { file: "deck.txt", nesting: ("<Deck>", "<a>"), commands });
}

#[test]
fn bad_logs() {
    let commands = &[
        "replay decks.ronl",
        "show decks.ronl",
        "diff heron.ronl decks.ronl",
        "extract decks.ronl --at 1",
        "play --resume decks.ronl",
        "report decks.ronl -o out --force",
        "report --diff heron.ronl decks.ronl -o out --force",
        "data subset decks.ronl -o out --force",
    ];
    let nesting = ("Header(format:1,start:Position((objects:[(attached_to:", "Some(");
    refuses(&samples_and_store(), Input { file: "decks.ronl", nesting, commands });
}

#[test]
fn bad_card_files() {
    let commands = &["data import subset.json", "run --data subset.json", "card Plains --data subset.json"];
    refuses(&samples_and_store(), Input { file: "subset.json", nesting: ("", "{\"a\":["), commands });
}

#[test]
fn bad_imported_data() {
    let commands = &["data status", "data import subset.json", "cards", "rule 950.1", "new Plains", "run"];
    let nesting = ("judgecall data 1\n", "[");
    refuses(&samples_and_store(), Input { file: ".home/imported.data", nesting, commands });
}

/// Any text can be a stale snapshot, so only what is not text is refused.
#[test]
fn bad_snapshots() {
    let (project, file) = (samples_and_store(), "snapshots/heron.snap");
    project.write(file, "").run("run").exits(1).says("the snapshot differs");
    let ran = project.write(file, "a\n".repeat(100_000)).run("run").exits(1).says("the stored snapshot goes on");
    assert!(ran.out.lines().count() < 10_000);
    project.write(file, [0xff, 0]).run("run").exits(2).says("heron.snap:1: this is not UTF-8");
    File::create(project.path(file)).unwrap().set_len(HUGE).unwrap();
    run_capped(&project, "run").exits(2).says("larger than the limit");
    run_capped(&project, "run --bless").exits(0).says("1 snapshot written");
}

#[test]
fn a_date_in_a_subset_must_be_one_that_sorts() {
    let project = samples_and_store();
    project.write("subset.json", project.read("subset.json").replace("2024-01-01", "31/01/2024"));
    project.run("data import subset.json").exits(2).says("is not like 2026-01-31");
}
