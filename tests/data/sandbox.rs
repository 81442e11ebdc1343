//! A folder to run the program in, with imported data of its own.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

pub struct Sandbox(tempfile::TempDir);

pub struct Ran {
    pub code: i32,
    /// Standard output, then standard error.
    pub said: String,
    stdout: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("data é ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_judgecall"));
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("JUDGECALL_HOME", self.path("home")).env("NO_COLOR", "1").env_remove("CI");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        self.run_typing(arguments, "")
    }

    pub fn run_typing(&self, arguments: &[&str], typed: &str) -> Ran {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(typed.as_bytes()).and_then(|()| input.rewind()).unwrap();
        let output = self.command(arguments).stdin(input).output().unwrap();
        let stdout = String::from_utf8(output.stdout).unwrap();
        let said = stdout.clone() + &String::from_utf8(output.stderr).unwrap();
        Ran { code: output.status.code().unwrap(), said, stdout }
    }

    /// Runs a command that must succeed, and gives the first line of its JSON.
    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        self.run(&[arguments, &["--format", "json"]].concat()).exits(0).lines().remove(0)
    }

    /// Imports a file with these contents, and gives the report.
    #[track_caller]
    pub fn import(&self, contents: impl ToString) -> Value {
        self.write("download", contents.to_string()).json(&["data", "import", "download"])
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.said);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.said.contains(text), "{text:?} is not in:\n{}", self.said);
        self
    }

    pub fn lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
