//! One process of another engine. After its first fault nothing more is sent, and the scenario gets that fault.

use std::fmt::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use judgecall_engine::{Counter, Keyword, Name, Subtype, Type, Word};
use serde::de::DeserializeOwned;

use super::message::{Greeting, Maker, PROTOCOL, Request, Words};
use crate::program::{Child, Silence, parse_line};
use crate::scenario::{Capabilities, Capability, Problem, Status};
use crate::terminal::{printable, printable_lines};

/// The longest line that is read, in MiB.
const LONGEST_LINE: u64 = 64;
/// How much of the program's standard error is kept, in bytes.
const LAST_BYTES: usize = 4000;
/// How many lines of that a fault shows.
const LAST_LINES: usize = 12;
/// The least time that a program gets to start in, since it may have all the cards to load.
const TO_START: Duration = Duration::from_secs(60);

pub(super) struct Link {
    child: Child,
    pub can: Capabilities,
    errors: Arc<Mutex<Vec<u8>>>,
    /// The time that the program gets for a scenario, and how much of it is left.
    patience: Duration,
    left: Duration,
    trace: Option<String>,
    fault: Option<Problem>,
    is_sound: bool,
}

impl Link {
    pub fn open(command: &str, patience: Duration) -> Result<(Self, Maker), Problem> {
        let errors = Arc::new(Mutex::new(Vec::new()));
        let kept = Arc::clone(&errors);
        let child = Child::spawn(command, LONGEST_LINE, move |bytes| {
            let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
            kept.extend(bytes);
            let surplus = kept.len().saturating_sub(LAST_BYTES);
            kept.drain(..surplus);
        });
        let child = child.map_err(|error| Problem::failed(format!("cannot start `{command}`: {error}")))?;
        let (can, left) = (Capabilities::NONE, patience.max(TO_START));
        let mut link = Self { child, can, errors, patience: left, left, trace: None, fault: None, is_sound: true };
        match link.greet().filter(|_| link.is_sound) {
            Some(maker) => Ok((Self { patience, ..link }, maker)),
            None => Err(link.end().0.expect("a greeting is missed only for a fault")),
        }
    }

    fn greet(&mut self) -> Option<Maker> {
        fn all<W: Word>() -> Vec<Name> {
            W::all().map(|word| word.name().into()).collect()
        }
        let (types, subtypes, keywords) = (all::<Type>(), all::<Subtype>(), all::<Keyword>());
        let words = Words { types, subtypes, keywords, counters: Counter::names().map(Name::from).collect() };
        let Greeting { protocol, name, version, capabilities } =
            self.ask(&Request::Hello { protocol: PROTOCOL, words })?;
        if protocol != PROTOCOL {
            self.blame(&format!("speaks protocol {protocol}, and this judgecall speaks {PROTOCOL}"));
        }
        // A later release may know more of them.
        let known = capabilities.iter().filter_map(|name| Capability::parse(name));
        self.can = known.fold(Capabilities::NONE, Capabilities::with);
        Some(Maker { name, version })
    }

    /// Begins a scenario, whose messages go to the trace if there is one.
    pub fn begin(&mut self, trace: Option<String>) {
        (self.left, self.trace) = (self.patience, trace);
    }

    /// Ends a scenario, and gives its fault and its trace.
    pub fn end(&mut self) -> (Option<Problem>, Option<String>) {
        let errors = std::mem::take(&mut *self.errors.lock().unwrap_or_else(PoisonError::into_inner));
        let errors = String::from_utf8_lossy(&errors);
        let lines: Vec<_> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
        let last = &lines[if self.is_sound { lines.len() } else { lines.len().saturating_sub(LAST_LINES) }..];
        let with_last = |fault| last.iter().fold(fault, |it: Problem, line| it.note(format!("stderr: {line}")));
        lines.iter().for_each(|line| self.note('!', line));
        (self.fault.take().map(with_last), self.trace.take())
    }

    /// Whether it can be given another scenario.
    pub fn is_sound(&self) -> bool {
        self.is_sound
    }

    /// The reply, unless there is a fault.
    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Option<T> {
        let line = self.exchange(request)?;
        parse_line(&line, "the reply that is due").map_err(|cause| self.blame(&cause)).ok()
    }

    fn exchange(&mut self, request: &Request) -> Option<String> {
        if self.fault.is_some() {
            return None;
        }
        if self.trace.is_some() {
            self.note('>', &serde_json::to_string(request).unwrap_or_default());
        }
        let sent = Instant::now();
        self.child.send(request);
        let line = if self.left.is_zero() { Err(Silence::Late) } else { self.child.receive(self.left) };
        self.left = self.left.saturating_sub(sent.elapsed());
        let cause = match line {
            Ok(line) => {
                self.note('<', line.trim_end());
                return Some(line);
            }
            Err(Silence::Late) => format!(
                "took more than {} s; it must flush each line, and --engine-timeout allows more time",
                self.patience.as_secs_f64()
            ),
            Err(Silence::Ended(status)) => format!("ended ({status})"),
            Err(Silence::Closed) => "closed its output".to_owned(),
            Err(Silence::Garbled(cause)) => cause,
        };
        self.blame(&cause);
        None
    }

    fn note(&mut self, mark: char, line: &str) {
        if let Some(trace) = &mut self.trace {
            let _ = writeln!(trace, "{mark} {}", printable_lines(line));
        }
    }

    /// Fails the scenario, and has the process replaced. The cause goes on from "the engine".
    pub fn blame(&mut self, cause: &str) {
        let message = format!("the engine `{}` {cause}", printable(self.child.command()));
        self.is_sound = false;
        self.fault.get_or_insert_with(|| Problem::failed(message));
    }

    /// Leaves the scenario without a verdict.
    pub fn give_up(&mut self, why: &str) {
        self.fault.get_or_insert_with(|| Problem::new(Status::Unsupported, why));
    }
}
