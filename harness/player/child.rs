//! A child process that is sent lines and answers in lines, and that can never make us wait for ever.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::ExitStatus;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::family::Family;

/// The longest line that is read, in bytes.
const LONGEST_LINE: u64 = 1 << 20;
/// How long a program gets to exit by itself.
const GRACE: Duration = Duration::from_secs(1);

pub(super) struct Child {
    command: String,
    processes: Family,
    /// Dropping it closes the program's input.
    input: Option<Sender<Vec<u8>>>,
    output: Receiver<Result<String, String>>,
    errors: JoinHandle<()>,
    patience: Duration,
}

impl Child {
    /// Starts a command line in the platform's shell. Each answer must come within `patience`.
    pub fn spawn(command: &str, patience: Duration) -> io::Result<Self> {
        let (processes, mut stdin, stdout, mut stderr) = Family::spawn(command)?;

        let (input, to_write) = mpsc::channel::<Vec<u8>>();
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(&line)));
        let (read, output) = mpsc::sync_channel(1);
        thread::spawn(move || read_lines(BufReader::new(stdout), &read));
        // Copied, not inherited: a process that the program leaves behind must not hold our standard error open.
        let errors = thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = stderr.read(&mut buffer) {
                let _ = io::stderr().write_all(&buffer[..length]);
            }
        });
        Ok(Self { command: command.into(), processes, input: Some(input), output, errors, patience })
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

    /// The next line that is not blank. The error goes on from "the program".
    pub fn receive(&mut self) -> Result<String, String> {
        match self.output.recv_timeout(self.patience) {
            Ok(line) => line,
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "gave no answer within {} s; it must flush each line, and --bot-timeout allows more time",
                self.patience.as_secs_f64()
            )),
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait_briefly() {
                Some(status) => format!("ended before the game did ({status})"),
                None => "closed its output before the game ended".into(),
            }),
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

fn read_lines(mut from: impl BufRead, to: &SyncSender<Result<String, String>>) {
    loop {
        let mut line = String::new();
        let line = match from.by_ref().take(LONGEST_LINE).read_line(&mut line) {
            Ok(0) => return,
            Ok(length) if length as u64 == LONGEST_LINE => Err("wrote a line longer than 1 MiB".into()),
            Ok(_) if line.trim().is_empty() => continue,
            Ok(_) => Ok(line),
            Err(error) => Err(format!("wrote a line that cannot be read: {error}")),
        };
        if to.send(line).is_err() {
            return;
        }
    }
}
