//! The `exec:COMMAND` player: another program, spoken to in lines of JSON. `docs/players.md` has the protocol.

use judgecall_engine::{
    Action, Answer, Ask, Entity, Event, Game, ObjectId, ObjectView, Outcome, PlayerId, Question, View,
};
use serde::Serialize;

use super::child::Child;
use super::{Seat, Stop};
use crate::hidden::{HIDDEN, hide_face, hide_view};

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
        /// The cards that the player is shown for this question, and that the view hides.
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
    fn hear(&mut self, _view: &View, events: &[Event]) {
        self.events.extend_from_slice(events);
    }

    fn ask(&mut self, game: &Game, question: &Question) -> Result<Answer, Stop> {
        let (events, refused) = (std::mem::take(&mut self.events), self.refused.take());
        if let (Some(why), STRIKES..) = (&refused, self.strikes) {
            let cause = format!("gave {STRIKES} illegal answers in a row; the last was refused because {why}");
            return Err(self.failure(game, question.player, &cause));
        }
        let view = hide_view(&game.view(), question.player);
        let shown = shown(game, &view, question);
        let refused = refused.as_deref();
        self.child.send(&Message::Question { events: &events, view: &view, shown: &shown, question, refused });
        let reply = self.child.receive().and_then(|line| parse_reply(&line));
        reply.map_err(|cause| self.failure(game, question.player, &cause))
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

/// The options of a question that lie in a library or in another's hand, and the top cards that the player may see.
fn shown(game: &Game, view: &View, question: &Question) -> Vec<ObjectView> {
    let object = |entity: &Entity| if let Entity::Object(id) = entity { Some(*id) } else { None };
    let mut ids: Vec<ObjectId> = match &question.ask {
        Ask::Choose { options, .. } | Ask::Order(options) | Ask::Piles(options) => {
            options.iter().filter_map(object).collect()
        }
        Ask::Offer { cards, .. } => cards.clone(),
        _ => Vec::new(),
    };
    ids.extend(view.players.iter().filter_map(|player| player.library.first()).filter(|id| **id != HIDDEN));
    let mut cards: Vec<_> =
        ids.into_iter().filter(|id| view.object(*id).is_none()).filter_map(|id| game.object(id)).collect();
    cards.iter_mut().for_each(|card| hide_face(card, question.player));
    cards
}
