//! The `exec:COMMAND` player: another program, spoken to in lines of JSON. `docs/players.md` has the protocol.

use std::io::{self, Write};
use std::time::Duration;

use judgecall_engine::{
    Action, Answer, Ask, Event, Game, ObjectView, Outcome, PlayerId, Prompt, Question, View, Viewer,
};
use serde::Serialize;

use super::{Seat, Stop};
use crate::program::{Child, Silence, parse_line};

const PROTOCOL: u32 = 1;
/// How many illegal answers in a row end the game.
const STRIKES: u8 = 3;
/// The longest line that is read, in MiB.
const LONGEST_LINE: u64 = 1;

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Message<'a> {
    Start {
        protocol: u32,
        seat: PlayerId,
    },
    Question {
        events: &'a [Event],
        view: &'a View,
        /// The cards of libraries and of others' hands that the player may look at now.
        shown: &'a [ObjectView],
        question: &'a Question,
        /// Why the last answer to this question was refused.
        refused: Option<&'a str>,
    },
    End {
        events: &'a [Event],
        outcome: Option<Outcome>,
    },
}

pub(super) struct Program {
    child: Child,
    patience: Duration,
    events: Vec<Event>,
    refused: Option<String>,
    strikes: u8,
}

impl Program {
    /// Each answer must come within `patience`.
    pub fn start(command: &str, patience: Duration, seat: PlayerId) -> io::Result<Self> {
        let child = Child::spawn(command, LONGEST_LINE, |errors| _ = io::stderr().write_all(errors))?;
        child.send(&Message::Start { protocol: PROTOCOL, seat });
        Ok(Self { child, patience, events: Vec::new(), refused: None, strikes: 0 })
    }

    /// The error goes on from "the program".
    fn receive(&mut self) -> Result<String, String> {
        self.child.receive(self.patience).map_err(|silence| match silence {
            Silence::Late => format!(
                "gave no answer within {} s; it must flush each line, and --bot-timeout allows more time",
                self.patience.as_secs_f64()
            ),
            Silence::Ended(status) => format!("ended before the game did ({status})"),
            Silence::Closed => "closed its output before the game ended".into(),
            Silence::Garbled(cause) => cause,
        })
    }

    fn failure(&self, game: &Game, seat: PlayerId, cause: &str) -> Stop {
        Stop::Failed(format!("{}'s program `{}` {cause}", game.player(seat).name, self.child.command()))
    }
}

impl Seat for Program {
    fn hear(&mut self, events: Vec<Event>) {
        self.events.extend(events);
    }

    fn ask(&mut self, game: &Game, question: &Question, viewer: &mut Viewer) -> Result<Answer, Stop> {
        let (events, refused) = (std::mem::take(&mut self.events), self.refused.take());
        if let (Some(why), STRIKES..) = (&refused, self.strikes) {
            let cause = format!("gave {STRIKES} illegal answers in a row; the last was refused because {why}");
            return Err(self.failure(game, viewer.player(), &cause));
        }
        let Prompt { view, shown, question: asked, .. } = &viewer.prompt(game, question);
        let refused = refused.as_deref();
        self.child.send(&Message::Question { events: &events, view, shown, question: asked, refused });
        let reply = self.receive().and_then(|line| parse_reply(&line));
        let answer = reply.map_err(|cause| self.failure(game, viewer.player(), &cause))?;
        Ok(viewer.answer(game, question, answer))
    }

    fn refused(&mut self, why: &str) {
        self.strikes += 1;
        self.refused = Some(why.into());
    }

    fn accepted(&mut self, question: &Question, answer: &Answer) {
        // An action and its choices may yet come to nothing, when they are to be paid for.
        let is_open = matches!(question.ask, Ask::Priority(_) | Ask::Targets(_) | Ask::Modes { .. } | Ask::X { .. });
        if !is_open || *answer == Answer::Act(Action::Pass) {
            self.strikes = 0;
        }
    }

    fn finish(&mut self, outcome: Option<Outcome>) {
        self.child.send(&Message::End { events: &self.events, outcome });
    }
}

/// Reads a line from a program. The error goes on from "the program".
pub(crate) fn parse_reply(line: &str) -> Result<Answer, String> {
    parse_line(line, "an answer")
}
