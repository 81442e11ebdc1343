//! People and programs at the table, driven through the real command.

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// An empty folder with no imported data.
struct Room(TempDir);

struct Ran {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Room {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn run(&self, args: &[&str], input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judgecall"));
        command.args(args).current_dir(self.0.path()).env("JUDGECALL_HOME", self.0.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The game may end before the input does.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn play(&self, log: &str, input: &str) -> Ran {
        self.run(&["play", "ascend", "unearth", "--seed", "1", "-o", log], input)
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_person_plays_a_whole_game_through_standard_input() {
    let room = Room::new();
    let ran = room.play("game.ronl", &"1\n".repeat(2000));
    assert_eq!((ran.code, &*ran.err), (Some(0), ""));
    for told in ["Alice plays ", "Alice casts ", "attacks Bob", "Bob draws a hidden card", " won.\n"] {
        assert!(ran.out.contains(told), "{told:?} is missing from:\n{}", ran.out);
    }
    assert!(ran.out.lines().filter(|line| line.contains("Bob draws")).all(|line| line.contains("a hidden card")));
    assert_eq!(room.run(&["replay", "game.ronl"], "").code, Some(0));
}

#[test]
fn undo_takes_back_an_action_or_a_pass() {
    let room = Room::new();
    room.play("plain.ronl", "n\nquit\n");
    for (log, input) in [("land.ronl", "n\n1\nundo\nquit\n"), ("pass.ronl", "n\n\nundo\nquit\n")] {
        assert_eq!(room.play(log, input).code, Some(0));
        assert_eq!(room.read(log), room.read("plain.ronl"), "{input:?}");
    }
    room.play("kept.ronl", "n\n1\nquit\n");
    assert_ne!(room.read("kept.ronl"), room.read("plain.ronl"));
}

#[test]
fn a_mistake_is_explained_and_an_unfinished_game_resumes() {
    let room = Room::new();
    let ran = room.play("game.ronl", "n\n99\n1\n");
    assert!(ran.out.contains("\"99\" is not a number from 1 to"), "{}", ran.out);
    assert!(ran.out.contains("judgecall play --resume game.ronl"), "{}", ran.out);
    let before = room.read("game.ronl");
    let ran = room.run(&["play", "--resume", "game.ronl"], "concede\n");
    assert!(ran.out.ends_with("Bob won.\n"), "{}", ran.out);
    assert!(room.read("game.ronl").starts_with(&before));
}

#[cfg(unix)]
mod programs {
    use super::*;

    /// Keeps what it is sent, and leaves every question to the game.
    const IDLE: &str =
        r#"tee sent.jsonl | while read -r line; do case "$line" in *'"type":"question"'*) echo '"Auto"';; esac; done"#;

    fn record(room: &Room, command: &str, timeout: &str) -> Ran {
        let players = format!("exec:{command},greedy");
        room.run(
            &[
                "record",
                "meld",
                "unearth",
                "--seed",
                "2",
                "-o",
                "game.ronl",
                "--players",
                &players,
                "--bot-timeout",
                timeout,
            ],
            "",
        )
    }

    #[test]
    fn a_program_sees_only_what_its_player_may() {
        let room = Room::new();
        assert_eq!(record(&room, IDLE, "600").code, Some(0));
        let sent: Vec<serde_json::Value> = room.read("sent.jsonl").lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(sent[0], serde_json::json!({"type": "start", "protocol": 1, "seat": 0}));
        assert_eq!(sent.last().unwrap()["outcome"], serde_json::json!({"Won": 1}));
        let objects = sent.iter().filter_map(|message| message["view"]["objects"].as_array()).flatten();
        let (theirs, own): (Vec<_>, Vec<_>) =
            objects.filter(|it| it["zone"] == "Hand").partition(|it| it["owner"] == 1);
        assert!(!theirs.is_empty() && theirs.iter().all(|card| card["name"].is_null() && card["id"] == u32::MAX));
        assert!(!own.is_empty() && own.iter().all(|card| card["name"].is_string()));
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
            let room = Room::new();
            let ran = record(&room, command, timeout);
            assert!(ran.code == Some(2) && ran.err.contains(cause), "{command}: {}", ran.err);
            let resumed = room.run(&["play", "--resume", "game.ronl", "--players", "random,random"], "");
            assert!(resumed.out.ends_with(" won.\n"), "{command}: {}", resumed.err);
        }
    }

    #[test]
    #[ignore = "needs python3; .ci/run runs it"]
    fn the_example_bot_plays_a_whole_game() {
        let room = Room::new();
        let ran = record(&room, concat!("python3 '", env!("CARGO_MANIFEST_DIR"), "/examples/bot.py'"), "600");
        assert_eq!(ran.code, Some(0), "{}", ran.err);
        let story = room.run(&["show", "game.ronl"], "").out;
        assert!(story.contains("Alice casts ") && story.contains("attacks Bob"), "{story}");
    }
}
