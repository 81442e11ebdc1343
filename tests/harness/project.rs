//! A folder to run the program in, with imported data of its own.

use std::fs;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

/// A line that is split as a shell would, or a list.
pub trait Arguments {
    fn words(&self) -> Vec<String>;
}

impl Arguments for str {
    fn words(&self) -> Vec<String> {
        shlex::split(self).unwrap()
    }
}

impl Arguments for String {
    fn words(&self) -> Vec<String> {
        self.as_str().words()
    }
}

impl<const N: usize> Arguments for [&str; N] {
    fn words(&self) -> Vec<String> {
        self.map(str::to_owned).into()
    }
}

impl<T: ToString> Arguments for Vec<T> {
    fn words(&self) -> Vec<String> {
        self.iter().map(T::to_string).collect()
    }
}

/// It starts empty. Its path has a space and an accent, as people's paths do. Its built-in suite is three folders of ours.
pub struct Project(tempfile::TempDir);

impl Project {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("a café ").tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &(impl Arguments + ?Sized)) -> Command {
        let mut command = self.launch(env!("CARGO_BIN_EXE_judgecall"));
        command.args(arguments.words());
        command
    }

    fn launch(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.env("JUDGECALL_HOME", self.path(".home")).env_remove("CI").env_remove("CLICOLOR_FORCE");
        command.env("JUDGECALL_TEST_FOLDERS", "rulings/ascend rulings/meld rulings/unearth");
        command
    }

    pub fn run(&self, arguments: &(impl Arguments + ?Sized)) -> Ran {
        self.command(arguments).output().unwrap().into()
    }

    pub fn run_typing(&self, arguments: &(impl Arguments + ?Sized), typed: &str) -> Ran {
        let mut input = tempfile::tempfile().unwrap();
        input.write_all(typed.as_bytes()).and_then(|()| input.rewind()).unwrap();
        self.command(arguments).stdin(input).output().unwrap().into()
    }

    /// Runs the program from a shell, after a command such as `ulimit`.
    #[cfg(unix)]
    pub fn run_after(&self, command: &str, arguments: &str) -> Ran {
        let script = format!("{command} && exec \"$0\" {arguments}");
        self.launch("sh").args(["-c", &script, env!("CARGO_BIN_EXE_judgecall")]).output().unwrap().into()
    }

    /// Runs a command that must succeed, and gives its standard output.
    #[track_caller]
    pub fn ok(&self, arguments: &(impl Arguments + ?Sized)) -> String {
        self.run(arguments).exits(0).out
    }

    /// The exit code, and each line of the JSON report.
    #[track_caller]
    pub fn report(&self, arguments: &(impl Arguments + ?Sized)) -> (i32, Vec<Value>) {
        let ran = self.run(&[arguments.words(), "--format json".words()].concat());
        assert!(!ran.out.is_empty(), "{}", ran.err);
        (ran.code, ran.lines())
    }

    /// Runs a command that must succeed, and gives the first line of its JSON report.
    #[track_caller]
    pub fn json(&self, arguments: &(impl Arguments + ?Sized)) -> Value {
        let (code, mut lines) = self.report(arguments);
        assert_eq!(code, 0, "{lines:?}");
        lines.remove(0)
    }

    /// Imports a file with these contents, and gives the report.
    #[track_caller]
    pub fn import(&self, contents: impl ToString) -> Value {
        self.write("download", contents.to_string()).json("data import download")
    }
}

/// The code of a run that a signal ended.
pub const KILLED: i32 = -1;

pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
    /// Standard output, then standard error.
    pub said: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { code: output.status.code().unwrap_or(KILLED), said: format!("{out}{err}"), out, err }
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

    /// Standard output, as lines of JSON.
    pub fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The text as Windows saves "Unicode".
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
