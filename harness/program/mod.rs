//! A child process that is sent lines and answers in lines, and that can never make us wait for ever.

mod family;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use self::family::Family;

/// How long a program gets to exit by itself.
const GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Child {
    command: String,
    processes: Family,
    /// Dropping it closes the program's input.
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Result<String, String>>,
    errors: JoinHandle<()>,
}

/// Why no line came.
pub(crate) enum Silence {
    Late,
    Ended(ExitStatus),
    /// It still runs, with its output closed.
    Closed,
    /// What it wrote is no line of text. The words go on from "the program".
    Garbled(String),
}

impl Child {
    /// Starts a command line in the platform's shell. Its lines may have `longest_mib`, and `overhear` gets its standard
    /// error.
    pub fn spawn(command: &str, longest_mib: u64, overhear: impl Fn(&[u8]) + Send + 'static) -> io::Result<Self> {
        let (processes, mut stdin, stdout, mut stderr) = Family::spawn(command)?;

        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(&line)));
        let (read, output) = mpsc::sync_channel(1);
        thread::spawn(move || read_lines(BufReader::new(stdout), longest_mib, &read));
        // Copied, not inherited: a process that the program leaves behind must not hold our standard error open.
        let errors = thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = stderr.read(&mut buffer) {
                overhear(&buffer[..length]);
            }
        });
        Ok(Self { command: command.into(), processes, input: Some(input), output, errors })
    }

    pub fn command(&self) -> &str {
        &self.command
    }

    /// Sends a line of JSON. If the program has gone, the next [`Self::receive`] says so.
    pub fn send(&self, message: &impl Serialize) {
        let mut line = serde_json::to_vec(message).expect("messages are plain data");
        line.push(b'\n');
        let _ = self.input.as_ref().map(|input| input.send(line));
    }

    /// The next line that is not blank.
    pub fn receive(&mut self, patience: Duration) -> Result<String, Silence> {
        match self.output.recv_timeout(patience) {
            Ok(line) => line.map_err(Silence::Garbled),
            Err(RecvTimeoutError::Timeout) => Err(Silence::Late),
            Err(RecvTimeoutError::Disconnected) => Err(self.wait_briefly().map_or(Silence::Closed, Silence::Ended)),
        }
    }

    /// Waits for the program to exit and for its last words.
    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let deadline = Instant::now() + GRACE;
        loop {
            let status = self.processes.status();
            if (status.is_some() && self.errors.is_finished()) || Instant::now() > deadline {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.input = None;
        self.wait_briefly();
    }
}

fn read_lines(mut from: impl BufRead, longest_mib: u64, to: &SyncSender<Result<String, String>>) {
    let longest = longest_mib << 20;
    loop {
        let mut line = String::new();
        let line = match from.by_ref().take(longest).read_line(&mut line) {
            Ok(0) => return,
            Ok(length) if length as u64 == longest => Err(format!("wrote a line longer than {longest_mib} MiB")),
            Ok(_) if line.trim().is_empty() => continue,
            Ok(_) => Ok(line),
            Err(error) => Err(format!("wrote a line that cannot be read: {error}")),
        };
        if to.send(line).is_err() {
            return;
        }
    }
}

/// Reads a line from a program as `what`. The error goes on from "the program".
pub(crate) fn parse_line<T: DeserializeOwned>(line: &str, what: &str) -> Result<T, String> {
    serde_json::from_str(line).map_err(|error| {
        let start: String = line.trim().chars().take(80).collect();
        let cause: String = error.to_string().chars().take(200).collect();
        format!("said {start:?}, which is not {what}: {cause}")
    })
}

/// Reads an option that says how long a program may take.
pub(crate) fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=86_400.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0.001 to 86400")
}
