//! People and programs at the table.

use crate::project::{Project, Ran};

fn play(project: &Project, log: &str, typed: &str) -> Ran {
    project.run_typing(&format!("play ascend unearth --seed 1 -o {log}"), typed)
}

#[test]
fn a_person_plays_a_whole_game_through_standard_input() {
    let project = Project::new();
    let ran = play(&project, "game.ronl", &"1\n".repeat(2000));
    assert_eq!((ran.code, &*ran.err), (0, ""));
    for told in ["Alice plays ", "Alice casts ", "attacks Bob", "Bob draws a hidden card", " won.\n"] {
        assert!(ran.out.contains(told), "{told:?} is missing from:\n{}", ran.out);
    }
    assert!(ran.out.lines().filter(|line| line.contains("Bob draws")).all(|line| line.contains("a hidden card")));
    assert_eq!(project.run(&["replay", "game.ronl"]).code, 0);
}

#[test]
fn a_card_has_a_text_with_no_import() {
    let ran = play(&Project::new(), "game.ronl", "card Ronin Cavekeeper\nquit\n");
    assert!(ran.out.contains("Creature — Human Samurai 4/3\nBushido (Whenever"), "{}", ran.out);
}

#[test]
fn undo_takes_back_an_action_or_a_pass() {
    let project = Project::new();
    play(&project, "plain.ronl", "n\nquit\n");
    for (log, input) in [("land.ronl", "n\n1\nundo\nquit\n"), ("pass.ronl", "n\n\nundo\nquit\n")] {
        assert_eq!(play(&project, log, input).code, 0);
        assert_eq!(project.read(log), project.read("plain.ronl"), "{input:?}");
    }
    play(&project, "kept.ronl", "n\n1\nquit\n");
    assert_ne!(project.read("kept.ronl"), project.read("plain.ronl"));
}

#[test]
fn a_mistake_is_explained_and_an_unfinished_game_resumes() {
    let project = Project::new();
    let ran = play(&project, "game.ronl", "n\n99\n1\n");
    assert!(ran.out.contains("\"99\" is not a number from 1 to"), "{}", ran.out);
    assert!(ran.out.contains("judgecall play --resume game.ronl"), "{}", ran.out);
    let before = project.read("game.ronl");
    let ran = project.run_typing("play --resume game.ronl", "concede\n");
    assert!(ran.out.ends_with("Bob won.\n"), "{}", ran.out);
    assert!(project.read("game.ronl").starts_with(&before));
}

#[cfg(unix)]
mod programs {
    use super::*;

    /// Keeps what it is sent, and leaves every question to the game.
    const IDLE: &str =
        r#"tee sent.jsonl | while read -r line; do case "$line" in *'"type":"question"'*) echo '"Auto"';; esac; done"#;

    fn record(project: &Project, command: &str, timeout: &str) -> Ran {
        let players = shlex::try_quote(&format!("exec:{command},greedy")).unwrap().into_owned();
        project.run(&format!("record meld unearth --seed 2 -o game.ronl --players {players} --bot-timeout {timeout}"))
    }

    #[test]
    fn a_program_sees_only_what_its_player_may() {
        let project = Project::new();
        assert_eq!(record(&project, IDLE, "600").code, 0);
        let sent: Vec<serde_json::Value> =
            project.read("sent.jsonl").lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(sent[0], serde_json::json!({"type": "start", "protocol": 1, "seat": 0}));
        assert_eq!(sent.last().unwrap()["outcome"], serde_json::json!({"Won": 1}));
        let objects = sent.iter().filter_map(|message| message["view"]["objects"].as_array()).flatten();
        let (theirs, own): (Vec<_>, Vec<_>) =
            objects.filter(|it| it["zone"] == "Hand").partition(|it| it["owner"] == 1);
        assert!(!theirs.is_empty() && theirs.iter().all(|card| card["name"].is_null() && card["id"] == u32::MAX));
        assert!(!own.is_empty() && own.iter().all(|card| card["name"].is_string()));
        assert!(own.iter().all(|card| card["id"].as_u64() >= Some(100_000)), "an id is a place in a deck list");
    }

    #[test]
    fn a_failing_program_leaves_an_error_and_a_log_that_resumes() {
        let failures = [
            ("exit 3", "600", "ended before the game did (exit status: 3)"),
            ("cat > /dev/null; true", "0.05", "gave no answer within 0.05 s"),
            ("yes hello", "600", "said \"hello\", which is not an answer"),
            (r#"yes '{"Number": 1}'"#, "600", "gave 3 illegal answers in a row"),
            ("head -c 2000000 /dev/zero", "600", "wrote a line longer than 1 MiB"),
        ];
        for (command, timeout, cause) in failures {
            let project = Project::new();
            let ran = record(&project, command, timeout);
            assert!(ran.code == 2 && ran.err.contains(cause), "{command}: {}", ran.err);
            let resumed = project.run(&["play", "--resume", "game.ronl", "--players", "random,random"]);
            assert!(resumed.out.ends_with(" won.\n"), "{command}: {}", resumed.err);
        }
    }

    #[test]
    #[ignore = "needs python3; .ci/run runs it"]
    fn the_example_bot_plays_a_whole_game() {
        let project = Project::new();
        let ran = record(&project, concat!("python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/bot.py'"), "600");
        assert_eq!(ran.code, 0, "{}", ran.err);
        let story = project.run(&["show", "game.ronl"]).out;
        assert!(story.contains("Alice casts ") && story.contains("attacks Bob"), "{story}");
    }
}
