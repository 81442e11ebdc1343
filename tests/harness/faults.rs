//! A full disk or a kill in the middle of a write loses nothing.
//!
//! A limit on the size of files brings about both at an exact byte: the write past it raises a signal, which kills the
//! program unless it is ignored, and otherwise fails as it does on a full disk.

use std::fs;

use crate::data::fixtures::{atomic, creature};
use crate::frozen::samples_and_store;
use crate::games::{with_a_game, with_decks};
use crate::project::{KILLED, Project};

#[derive(Clone, Copy)]
enum Fault {
    FullDisk,
    Kill,
}

const FAULTS: [Fault; 2] = [Fault::FullDisk, Fault::Kill];

/// Runs a command that meets the fault after writing so many blocks of 512 bytes to a file.
#[track_caller]
fn interrupt(project: &Project, fault: Fault, blocks: u32, arguments: &str) {
    let limit = format!("ulimit -c 0 && ulimit -f {blocks}");
    match fault {
        Fault::FullDisk => {
            project.run_after(&format!("trap '' XFSZ && {limit}"), arguments).exits(2).says("cannot write")
        }
        Fault::Kill => project.run_after(&limit, arguments).exits(KILLED),
    };
}

#[test]
fn an_interrupted_import_keeps_the_old_data() {
    let cards: Vec<_> = (0..50).map(|number| creature(&format!("Coot {number}"), "", &[])).collect();
    for fault in FAULTS {
        let project = samples_and_store();
        let store = || fs::read(project.path(".home/imported.data")).unwrap();
        let before = store();
        project.write("new.json", atomic("2025-01-01", &cards).to_string());
        interrupt(&project, fault, 4, "data import new.json");
        assert!(store() == before);
        project.ok("data import new.json");
        assert_eq!(project.json("data status")["cards"], 51);
    }
}

#[test]
fn an_interrupted_blessing_keeps_the_old_snapshot() {
    for fault in FAULTS {
        let project = samples_and_store();
        let right = project.read("snapshots/heron.snap");
        let stale = right.replace("Bob", "Rob");
        project.write("snapshots/heron.snap", &stale);
        interrupt(&project, fault, 1, "run --bless");
        assert_eq!(project.read("snapshots/heron.snap"), stale);
        project.ok("run --bless");
        project.ok("check");
        assert_eq!(project.read("snapshots/heron.snap"), right);
    }
}

#[test]
fn an_interrupted_recording_keeps_its_entries_and_resumes() {
    let whole = with_a_game().read("a.ronl");
    for fault in FAULTS {
        let project = with_decks();
        interrupt(&project, fault, 16, "record graves.txt stones.txt --seed 1 -o a.ronl");
        let cut = project.read("a.ronl");
        assert!(cut.lines().count() > 3 && cut.len() < whole.len() && whole.starts_with(&cut));
        project.run("replay a.ronl").exits(0).says("unfinished");

        interrupt(&project, fault, 4, "play --resume a.ronl --players greedy,greedy");
        assert!(project.read("a.ronl") == cut);
        project.run("play --resume a.ronl --players greedy,greedy").exits(0).says(" won.");
        assert!(project.read("a.ronl").starts_with(cut.rsplit_once('\n').unwrap().0));
    }
}

#[test]
fn an_interrupted_overwrite_keeps_the_old_file() {
    let project = with_a_game();
    let commands = ["record city.txt city.txt", "replay a.ronl", "report a.ronl", "extract a.ronl --at 30"];
    for (fault, command) in FAULTS.into_iter().flat_map(|fault| commands.map(|command| (fault, command))) {
        project.write("old", "precious");
        interrupt(&project, fault, 1, &format!("{command} -o old --force"));
        assert_eq!(project.read("old"), "precious", "{command}");
    }
}
