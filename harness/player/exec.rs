//! The `exec:COMMAND` player: another program, spoken to in lines of JSON. `docs/players.md` has the protocol.

use judgecall_engine::{
    Action, Answer, Ask, Event, Game, ObjectView, Outcome, PlayerId, Prompt, Question, View, Viewer,
};
use serde::Serialize;

use super::child::Child;
use super::{Seat, Stop};

const PROTOCOL: u32 = 1;
/// How many illegal answers in a row end the game.
const STRIKES: u8 = 3;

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
    events: Vec<Event>,
    refused: Option<String>,
    strikes: u8,
}

impl Program {
    pub fn new(child: Child, seat: PlayerId) -> Self {
        child.send(&Message::Start { protocol: PROTOCOL, seat });
        Self { child, events: Vec::new(), refused: None, strikes: 0 }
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
        let reply = self.child.receive().and_then(|line| parse_reply(&line));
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
    serde_json::from_str(line).map_err(|error| {
        let start: String = line.trim().chars().take(80).collect();
        let cause: String = error.to_string().chars().take(200).collect();
        format!("said {start:?}, which is not an answer: {cause}")
    })
}
