//! `judgecall run`: selection, formats and exit codes.

use std::io::{BufRead, BufReader};

use quick_xml::events::Event;
use serde_json::json;

use crate::draft::{dart_at_bob, table};
use crate::frozen::samples_and_store;
use crate::project::{Project, Ran};

/// One scenario of each status, in this order: passed, failed, invalid, unsupported, known failure.
fn mixed() -> Project {
    let project = Project::new();
    let wrong = dart_at_bob().expect(r#"Player("Bob", (life: 17))"#);
    project.write("s/a.ron", dart_at_bob().fields(r#"rules: ["120.3a"], tags: ["burn"]"#).text());
    project.write("s/b.ron", wrong.fields(r#"rulings: [("Thorn Dart", "0123456789ab")], rules: ["120.30"]"#).text());
    project.write("s/c.ron", "Scenario(");
    project.write("s/d.ron", table(r#"hand: ["Riddle"]"#, "").text());
    project.write("s/e.ron", wrong.fields(r#"known_failure: "not yet""#).text());
    project
}

#[test]
fn the_exit_code_follows_the_worst_status() {
    let project = mixed();
    for (file, code) in [("a", 0), ("b", 1), ("c", 2), ("d", 1), ("e", 0), ("nowhere", 2)] {
        project.run(&format!("run s/{file}.ron")).exits(code).says("1 scenario");
    }
    project
        .run("run s s/a.ron")
        .exits(2)
        .says("5 scenarios: 1 passed, 1 failed, 1 invalid, 1 unsupported, 1 known to fail");
    project.run("run s --tag none").exits(2).says("no scenario was selected");
    project.run("run s --fail-fast").exits(1).says("2 scenarios");
}

#[test]
fn a_failure_shows_its_line_the_last_events_and_the_ruling() {
    let output = mixed()
        .run("run s/b.ron")
        .exits(1)
        .says("b.ron:5:10")
        .exits(1)
        .says(r#"5 | expect: [Player("Bob", (life: 17))],"#);
    output.says("Thorn Dart deals 2 damage to Bob").exits(1).says("ruling 0123456789ab on Thorn Dart");
}

#[test]
fn json_has_a_line_for_each_scenario_whatever_the_jobs() {
    let project = mixed();
    let lines = project.run("run s --format json --jobs 1").lines();
    assert_eq!(lines, project.run("run s --format json --jobs 4").lines());
    let failed = json!({
        "scenario": std::path::Path::new("s").join("b.ron"), "status": "failed", "title": "A test", "line": 5,
        "message": "line 5: Bob: expected life: 17, found 18", "rulings": ["0123456789ab"], "rules": ["120.30"],
    });
    assert_eq!(lines[1], failed);
    assert_eq!(
        lines[5],
        json!({"summary": {"passed": 1, "failed": 1, "invalid": 1, "unsupported": 1, "undecided": 0, "known-failure": 1}})
    );
}

#[test]
fn junit_parses_and_has_one_case_for_each_scenario() {
    let project = mixed();
    project
        .write("s/f.ron", dart_at_bob().expect("Stack([\"Glade\"])").text().replace("A test", "</testcase>]]>&\\u{1}"));
    let xml = project.run("run s --format junit").out;
    let mut reader = quick_xml::Reader::from_str(&xml);
    let mut tags = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) | Event::Empty(tag) => tags.push(String::from_utf8_lossy(tag.name().0).into_owned()),
            Event::Eof => break,
            _ => {}
        }
    }
    let count = |name| tags.iter().filter(|tag| *tag == name).count();
    assert_eq!(["testcase", "failure", "error", "skipped"].map(count), [6, 2, 2, 1]);
}

#[test]
fn users_text_stays_text() {
    let project = Project::new();
    let title = "100%\\n::error::forged\\u{1b}[2J";
    project.write("a,b.ron", dart_at_bob().expect("Stack([\"Glade\"])").text().replace("A test", title));
    let annotations = project
        .run("run a,b.ron --format github")
        .exits(1)
        .says("::error file=a%2Cb.ron,line=5,title=failed%3A 100%25%0A");
    assert_eq!(annotations.out.lines().count(), 2);
    assert!(!project.run("run a,b.ron --trace --color always").out.contains("\u{1b}[2J"));
}

#[test]
fn options_select_scenarios() {
    let project = mixed();
    let selections = [
        ("--tag BURN", "a"),
        ("--rule 120.3", "a"),
        ("--rule 120", "ab"),
        ("--card riddle", "d"),
        ("--filter E.RON", "e"),
        ("--filter 0123456789ab", "b"),
    ];
    for (options, expected) in selections {
        let listed = project.run(&format!("run s --list {options}")).out;
        assert_eq!(listed.lines().map(|path| &path[2..3]).collect::<String>(), expected, "{options}");
    }
}

#[test]
fn shards_partition_the_suite_and_keep_their_scenarios() {
    let project = Project::new();
    let add = |numbers: std::ops::Range<u32>| {
        numbers.for_each(|n| _ = project.write(&format!("s/{n}.ron"), dart_at_bob().text()))
    };
    let list = |options: &str| {
        project.run(&format!("run s --list{options}")).out.lines().map(str::to_owned).collect::<Vec<_>>()
    };
    add(10..30);
    let shards = [" --shard 1/3", " --shard 2/3", " --shard 3/3"].map(list);
    let mut all = shards.concat();
    all.sort();
    assert!(shards.iter().all(|shard| !shard.is_empty()) && all == list(""));
    add(0..5);
    let grown = list(" --shard 2/3");
    assert!(shards[1].iter().all(|path| grown.contains(path)));
    project.run("run s --shard 4/3").exits(2).says("I from 1 to N");
}

#[test]
fn a_trace_tells_every_event() {
    mixed().run("run s/a.ron --trace").exits(0).says("Glade becomes tapped");
}

#[test]
fn watch_runs_again_after_a_change() {
    let project = mixed();
    let mut child = project.command("run s/b.ron --watch").spawn().unwrap();
    let (sender, summaries) = std::sync::mpsc::channel();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || {
        lines.filter(|line| line.starts_with("1 scenario")).try_for_each(|line| sender.send(line))
    });
    let next = || summaries.recv_timeout(std::time::Duration::from_secs(60)).unwrap_or_default();
    let first = next();
    std::fs::rename(project.path("s/a.ron"), project.path("s/b.ron")).unwrap();
    let second = next();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([first, second], ["1 scenario: 0 passed, 1 failed", "1 scenario: 1 passed"]);
}

#[test]
fn a_closed_pipe_is_quiet_and_leaves_the_exit_code() {
    let project = samples_and_store();
    project.write("edited.ronl", project.read("heron.ronl").replace("Entry(n:2,", "Entry(n:9,"));
    for (command, code) in [
        ("run", 0),
        ("run --watch", 0),
        ("show decks.ronl", 0),
        ("play meld meld", 0),
        ("diff heron.ronl decks.ronl", 1),
        ("replay heron.ronl edited.ronl", 1),
        ("run nowhere.ron", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let ran = Ran::from(project.command(command).stdout(closed).output().unwrap());
        assert_eq!((ran.code, &*ran.err), (code, ""), "{command}");
    }
}

#[test]
fn completions_name_the_commands() {
    Project::new().run("completions bash").exits(0).says("--no-snapshots");
}
