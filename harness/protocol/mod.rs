//! The `Engine` trait over a pipe, from both ends. `docs/engines.md` has the protocol.

mod link;
mod message;
mod mirror;
mod pace;
mod remote;
mod serve;

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use self::link::Link;
pub(crate) use self::message::Maker;
use self::remote::Remote;
pub(crate) use self::serve::serve;
use crate::error::{Error, Result};
use crate::own_engine::OwnEngine;
use crate::scenario::{Capability, Mode, Problem, Scenario, Verdict};

/// Another program that plays scenarios, in as many processes as are in use at once.
pub(crate) struct OtherEngine {
    command: String,
    patience: Duration,
    keeps_trace: bool,
    pub maker: Maker,
    idle: Mutex<Vec<Link>>,
}

impl OtherEngine {
    /// Starts it once, so that a command which is no engine is one error and not a failure of every scenario.
    pub fn start(command: &str, patience: Duration) -> Result<Self> {
        let (link, maker) = Link::open(command, patience).map_err(|problem| {
            Error::new([std::slice::from_ref(&problem.message), &problem.notes].concat().join("\n"))
        })?;
        Ok(Self { command: command.into(), patience, keeps_trace: false, maker, idle: Mutex::new(vec![link]) })
    }

    /// Has [`Self::judge`] give the messages too.
    pub fn keep_trace(&mut self) {
        self.keeps_trace = true;
    }

    /// The verdict, and the messages if they are kept. Our own engine shows what the script takes for granted.
    pub fn judge(&self, scenario: &Scenario, ours: &mut OwnEngine) -> (Verdict, Option<String>) {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut link = match waiting.map_or_else(|| self.another(), Ok) {
            Ok(link) => link,
            Err(problem) => return (problem.into(), None),
        };
        link.begin(self.keeps_trace.then(String::new));
        let (catalog, is_strict) = (ours.catalog, link.can.has(Capability::SameQuestions));
        let mut remote = Remote::new(link, catalog);
        let verdict = match is_strict {
            true => scenario.judge(catalog, &mut remote, Mode::Strict),
            false => scenario.judge_beside(catalog, ours, &mut remote),
        };
        let mut link = remote.into_link();
        let (fault, trace) = link.end();
        if link.is_sound() {
            idle().push(link);
        }
        (fault.map_or(verdict, Verdict::from), trace)
    }

    fn another(&self) -> Result<Link, Problem> {
        Link::open(&self.command, self.patience).map(|(link, _)| link)
    }
}
