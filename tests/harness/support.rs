//! Writing small scenarios, and running them through the library or the command.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use judgecall::{Report, Status, Suite};
use tempfile::TempDir;

/// A scenario under construction. Its actions are on line 4 and its checks on line 5.
#[derive(Clone, Default)]
pub struct Draft {
    alice: String,
    bob: String,
    actions: String,
    expect: String,
    fields: String,
}

/// A scenario in which Alice and Bob have these fields.
pub fn table(alice: &str, bob: &str) -> Draft {
    Draft { alice: alice.into(), bob: bob.into(), expect: "Turn(active: \"Alice\")".into(), ..Draft::default() }
}

/// Alice can pay for a Thorn Dart, and Bob has a Moss Cub.
pub fn dart() -> Draft {
    table(r#"battlefield: ["Glade"], hand: ["Thorn Dart"]"#, r#"battlefield: ["Moss Cub"]"#)
}

/// A scenario that passes, in which the Dart hits Bob.
pub fn dart_at_bob() -> Draft {
    dart()
        .actions(r#"Cast(by: "Alice", card: "Thorn Dart", targets: ["Bob"]), Resolve"#)
        .expect(r#"Player("Bob", (life: 18))"#)
}

impl Draft {
    pub fn actions(&self, actions: &str) -> Self {
        Self { actions: actions.replace('\n', " "), ..self.clone() }
    }

    /// Adds to the actions.
    pub fn then(&self, more: &str) -> Self {
        self.actions(&format!("{}, {more}", self.actions))
    }

    pub fn expect(&self, expect: &str) -> Self {
        Self { expect: expect.into(), ..self.clone() }
    }

    /// Sets further fields of the scenario.
    pub fn fields(&self, fields: &str) -> Self {
        Self { fields: format!("{fields},"), ..self.clone() }
    }

    pub fn text(&self) -> String {
        let Self { alice, bob, actions, expect, fields } = self;
        let setup = format!(r#"(players: [(name: "Alice", {alice}), (name: "Bob", {bob})])"#);
        let cards = include_str!("cards.ron");
        format!(
            "Scenario(\ntitle: \"A test\", {fields}\nsetup: {setup},\nactions: [{actions}],\nexpect: [{expect}],\ncards: {cards})"
        )
    }

    #[track_caller]
    pub fn passes(&self) {
        self.ends(Status::Passed, "");
    }

    #[track_caller]
    pub fn fails(&self, message: &str) -> Report {
        self.ends(Status::Failed, message)
    }

    #[track_caller]
    pub fn is_invalid(&self, message: &str) -> Report {
        self.ends(Status::Invalid, message)
    }

    #[track_caller]
    pub fn ends(&self, status: Status, message: &str) -> Report {
        let report = report(self.text());
        assert!(
            report.status == status && report.message.contains(message),
            "wanted {status}, {message:?}; got {report}"
        );
        report
    }
}

pub fn report(file: impl AsRef<[u8]>) -> Report {
    Suite::new(Project::new().write("a.ron", file)).run().remove(0)
}

/// An empty folder to run the command in.
pub struct Project(TempDir);

pub struct Output {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.path(name)).ok()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judgecall"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.env("JUDGECALL_HOME", self.path(".home")).env_remove("CI").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.run_typing(arguments, "")
    }

    pub fn run_typing(&self, arguments: &str, typed: &str) -> Output {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Output { code: output.status.code().unwrap(), out, err }
    }
}

impl Output {
    /// Asserts the exit code, and that the text is on standard output or standard error.
    #[track_caller]
    pub fn says(self, code: i32, text: &str) -> Self {
        let Self { out, err, .. } = &self;
        let holds = self.code == code && (out.contains(text) || err.contains(text));
        assert!(holds, "wanted exit {code} and {text:?}; got exit {}\n{out}{err}", self.code);
        self
    }

    pub fn json(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
