//! What CI services, editors and terminals need of our output and our files.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use crate::project::Project;

fn scenario(title: &str, player: &str, life: u32) -> String {
    format!(
        r#"Scenario(
    title: {title:?},
    setup: (players: [(name: {player:?}, battlefield: ["Mountain"], hand: ["Shock"]), (name: "Bob")]),
    actions: [Cast(by: {player:?}, card: "Shock", targets: [{player:?}]), Resolve],
    expect: [Player({player:?}, (life: {life}))],
)"#
    )
}

fn passing() -> String {
    scenario("A shock", "Alice", 18)
}

fn failing() -> String {
    scenario("A shock", "Alice", 17)
}

#[test]
fn an_annotations_message_and_a_junit_case_name_the_file() {
    let project = Project::new();
    project.write("a.ron", failing());
    project.run("run a.ron --format github").exits(1).says("::a.ron:5: Alice: expected life: 17");
    project.run("run a.ron --format junit").exits(1).says(r#" file="a.ron" line="5""#);
}

#[test]
fn a_line_break_in_a_title_or_name_starts_no_line() {
    let project = Project::new();
    let (title, name) = ("A shock\nforged title", "Alice\nforged name");
    project.write("scenarios/a.ron", scenario(title, name, 18)).write("b.ron", scenario(title, name, 17));
    let commands = [
        "run --trace --record logs",
        "review",
        "run b.ron",
        "run b.ron --format github",
        "show logs/a.ronl",
        "show logs/a.ronl --at 1",
    ];
    for command in commands {
        let ran = project.run(command);
        let all = ran.out + &ran.err;
        assert!(all.contains("\\nforged"), "{command}: {all}");
        assert!(!all.lines().any(|line| line.trim_start().starts_with("forged")), "{command}: {all}");
    }
}

#[test]
fn a_waiting_transcript_or_a_draft_does_not_outlive_the_next_run() {
    let project = Project::new();
    project.write("scenarios/fails.ron", passing()).write("scenarios/old/goes.ron", passing());
    project.write("scenarios/waits.ron", passing()).run("run").exits(1);
    let stale = ["snapshots/fails.snap.new", "snapshots/old/goes.snap.new", "snapshots/.tmp-judgecall-a1"];
    project.write(stale[2], "half").write("snapshots/theirs.snap.new", "---\nsource: src/lib.rs\n---\n");
    assert!(stale.iter().all(|file| project.path(file).exists()));

    project.write("scenarios/fails.ron", failing());
    std::fs::remove_dir_all(project.path("scenarios/old")).unwrap();
    project.run("run").exits(1);
    assert!(stale.iter().all(|file| !project.path(file).exists()));
    assert!(["snapshots/waits.snap.new", "snapshots/theirs.snap.new"].iter().all(|file| project.path(file).exists()));

    project.write("out/.tmp-judgecall-a1", "half").run("record meld meld -o out/game.ronl").exits(0);
    assert_eq!(std::fs::read_dir(project.path("out")).unwrap().count(), 1);
}

#[test]
fn watch_sees_folders_that_are_moved_or_replaced() {
    let project = Project::new();
    project.write("s/a.ron", passing()).write("more/b.ron", passing()).write("next/c.ron", failing());
    let mut child = project.command("run s --watch").spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let out = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    std::thread::spawn(move || out.into_iter().try_for_each(|line| sender.send(line)));
    let sees = |summary: &str| {
        std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok()).any(|line| line == summary)
    };
    let rename = |from, to| std::fs::rename(project.path(from), project.path(to)).is_ok();
    let steps = [
        sees("1 scenario: 1 passed"),
        rename("more", "s/more") && sees("2 scenarios: 2 passed"),
        rename("s/more", "more") && sees("1 scenario: 1 passed"),
        rename("s", "old") && rename("next", "s") && sees("1 scenario: 0 passed, 1 failed"),
        project.write("s/c.ron", passing()).path("s").exists() && sees("1 scenario: 1 passed"),
    ];
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(steps, [true; 5]);
}

#[cfg(unix)]
#[test]
fn a_bot_that_times_out_is_ended_with_its_children() {
    let project = Project::new();
    assert!(std::process::Command::new("mkfifo").arg(project.path("alive")).status().unwrap().success());
    // The pipe ends when the last process that holds it has gone.
    let (sender, ended) = std::sync::mpsc::channel();
    let pipe = project.path("alive");
    std::thread::spawn(move || sender.send(std::fs::read(pipe).is_ok()));
    let bot = "exec:sleep 300 > alive & wait,greedy";
    project.run(&["record", "meld", "meld", "-o", "a.ronl", "--bot-timeout", "0.2", "--players", bot]).exits(2);
    assert_eq!(ended.recv_timeout(Duration::from_secs(60)), Ok(true));
}

#[test]
fn an_old_log_stays_until_the_new_game_has_begun() {
    let project = Project::new();
    project.write("game.ronl", "old");
    let ran = project.run(&["record", "meld", "meld", "-o", "game.ronl", "--force", "--players", "greedy,exec:exit 3"]);
    assert!(ran.code == 2 && !ran.err.contains("is kept"), "{}", ran.err);
    assert_eq!(project.read("game.ronl"), "old");
    project.run_typing("play meld meld --seed 1 -o game.ronl --force", "n\nquit\n").exits(0);
    project.run("replay game.ronl").exits(0);
}
