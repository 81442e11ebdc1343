//! Our own engine behind the protocol. It holds back whatever it does not claim, and so can stand in for a lesser one.

mod showing;

use std::io::{BufRead, Write};
use std::ops::ControlFlow;

use judgecall_engine::{Answer, Ask, Journal, Noted, PlayerId, Question, Refusal};
use serde::Serialize;

use self::showing::Showing;
use super::message::{Done, Greeting, Halt, Objection, PROTOCOL, Progress, Request, Value};
use crate::error::{Error, Result};
use crate::own_engine::OwnEngine;
use crate::scenario::{Capabilities, Capability, Engine, GameState, Interruption, Players, Rejection, Reply};

/// Replies to each line until the input ends.
pub(crate) fn serve(
    mut engine: OwnEngine,
    can: Capabilities,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> Result<()> {
    let showing = Showing::new(can);
    let mut server = Server { input, output, lines: 0, showing, told: Vec::new(), given: None, took: None, left: None };
    let (mut has_game, mut saves) = (false, 0_usize);
    while let Some(request) = server.next()? {
        match request {
            Request::Hello { .. } => server.say(&Greeting {
                protocol: PROTOCOL,
                name: env!("CARGO_PKG_NAME").into(),
                version: env!("CARGO_PKG_VERSION").into(),
                capabilities: can.iter().map(|capability| capability.name().into()).collect(),
            })?,
            Request::SetUp { position, detailed } => {
                if !position.lists_its_cards() {
                    return Err(server.mistake("a `card` is no place in the position's `cards`"));
                }
                let result = engine.set_up(&position, if detailed { Journal::Detailed } else { Journal::Events });
                (has_game, saves) = (result.is_ok(), 0);
                server.showing.begin(&position, engine.catalog);
                let halt = result.err().map(|rejection| match rejection {
                    Rejection::Impossible { object, message } => Halt::Impossible { object, message },
                    Rejection::Unsupported(why) => Halt::Unsupported(why),
                });
                let now = has_game.then(|| server.showing.now(engine.state(), None));
                server.say(&Progress { now, halt, ..Progress::default() })?;
            }
            _ if !has_game => return Err(server.mistake("no position has been set up")),
            Request::Start {} => {
                let reply = engine.start(&mut server);
                server.finish(engine.state(), reply)?;
            }
            Request::Act { player, action } => {
                server.check(player)?;
                let reply = engine.act(player, &action, &mut server);
                server.finish(engine.state(), reply)?;
            }
            Request::Save {} => {
                engine.save();
                saves += 1;
                server.say(&Done {})?;
            }
            Request::Restore {} | Request::Forget {} => {
                saves = saves.checked_sub(1).ok_or_else(|| server.mistake("no game has been saved"))?;
                if matches!(request, Request::Restore {}) {
                    engine.restore()
                } else {
                    engine.forget()
                }
                server.say(&Done {})?;
            }
            request => {
                if server.look_up(engine.state(), request)?.is_some() {
                    return Err(server.mistake("no question is open"));
                }
            }
        }
    }
    Ok(())
}

struct Server<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    lines: usize,
    showing: Showing,
    /// The events of this call that have been sent.
    told: Vec<Noted>,
    /// The answer that has been sent and not yet heard of again, and what came of it if that is something else.
    given: Option<Answer>,
    took: Option<Answer>,
    /// What came in place of an answer or a `stop`. It ends the call, which then has no reply.
    left: Option<Result<Option<Request>>>,
}

impl Server<'_> {
    fn mistake(&self, cause: impl std::fmt::Display) -> Error {
        Error::new(format_args!("line {} of the input: {cause}", self.lines))
    }

    fn check(&self, player: PlayerId) -> Result<()> {
        if player.index() < self.showing.seats { Ok(()) } else { Err(self.mistake("there is no such player")) }
    }

    fn next(&mut self) -> Result<Option<Request>> {
        if let Some(left) = self.left.take() {
            return left;
        }
        let mut line = String::new();
        while line.trim().is_empty() {
            self.lines += 1;
            if self.input.read_line(&mut line).map_err(|error| self.mistake(error))? == 0 {
                return Ok(None);
            }
        }
        serde_json::from_str(&line).map(Some).map_err(|error| self.mistake(format_args!("not a request: {error}")))
    }

    fn say(&mut self, reply: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(reply)?;
        line.push(b'\n');
        self.output.write_all(&line)?;
        Ok(self.output.flush()?)
    }

    fn tell(&mut self, value: impl Serialize) -> Result<()> {
        self.say(&Value { value: Some(value) })
    }

    /// Replies to a request that only looks at the game, and gives any other back.
    fn look_up(&mut self, game: &dyn GameState, request: Request) -> Result<Option<Request>> {
        match request {
            Request::Table {} => self.say(&self.showing.table(game)),
            Request::Abilities { object } => self.tell(game.activated_abilities(object)),
            Request::HasAbilities { object } => self.tell(game.has_abilities(object)),
            Request::Causes { ability } => self.tell(game.causes(ability)),
            Request::CommanderTax { object } => self.tell(game.commander_tax(object)),
            Request::CommanderDamage { player, object } => {
                self.check(player).and_then(|()| self.tell(game.commander_damage(player, object)))
            }
            Request::Alike { one, other } => self.tell(game.indistinguishable(one, other)),
            Request::Legal { player, action } => {
                self.check(player).and_then(|()| self.tell(game.may_be_legal(player, &action)))
            }
            Request::Forbidden { player, action } => {
                self.check(player).and_then(|()| self.tell(game.is_forbidden(player, &action)))
            }
            other => return Ok(Some(other)),
        }?;
        Ok(None)
    }

    /// Where the game stands, with what has happened since the last reply.
    fn progress(&mut self, game: &dyn GameState, events: &[Noted], question: Option<&Question>) -> Progress {
        let events: Vec<_> = events.iter().filter(|noted| self.showing.reports(&noted.event.kind)).collect();
        let is_kept = |place: &usize| events.get(*place) == Some(&&self.told[*place]);
        let kept = (0..self.told.len()).rfind(is_kept).map_or(0, |place| place + 1);
        let undone = Some(self.told.len() - kept).filter(|undone| *undone > 0);
        self.told.truncate(kept);
        self.told.extend(events[kept..].iter().copied().cloned());
        Progress {
            now: Some(self.showing.now(game, question)),
            question: question.map(|question| self.showing.question(question)),
            halt: None,
            took: self.took.take(),
            undone,
            events: events[kept..].iter().map(|noted| self.showing.happening(noted)).collect(),
        }
    }

    fn objection(&self, refusal: Refusal) -> Objection {
        Objection {
            reason: self.showing.can.has(Capability::Reasons).then_some(refusal.reason),
            message: refusal.message,
        }
    }

    /// Replies, and waits for the answer to the question that is then open.
    fn wait(&mut self, game: &dyn GameState, reply: &Progress) -> ControlFlow<(), Answer> {
        let mut next_move = || {
            self.say(reply)?;
            while let Some(request) = self.next()? {
                if let Some(other) = self.look_up(game, request)? {
                    return Ok(Some(other));
                }
            }
            Ok(None)
        };
        match next_move() {
            Ok(Some(Request::Answer { answer })) => return ControlFlow::Continue(answer),
            Ok(Some(Request::Stop {})) => {}
            other => self.left = Some(other),
        }
        ControlFlow::Break(())
    }

    fn finish(&mut self, game: &dyn GameState, reply: Reply) -> Result<()> {
        let progress = self.progress(game, &reply.events, None);
        let halt = reply.result.err().map(|interruption| match interruption {
            Interruption::Refused(refusal) => Halt::Cancelled(self.objection(refusal)),
            Interruption::Stopped => Halt::Stopped,
            Interruption::Undecided(why) => Halt::Undecided(why),
            Interruption::Unsupported(why) => Halt::Unsupported(why),
            Interruption::Failed(why) => Halt::Failed(why),
        });
        self.told.clear();
        self.given = None;
        if self.left.is_some() { Ok(()) } else { self.say(&Progress { halt, ..progress }) }
    }

    /// The answer to a question that a lesser engine would not ask.
    fn unasked(&self, question: &Question) -> Option<Answer> {
        let can = self.showing.can;
        match &question.ask {
            Ask::Pay(_) if !can.has(Capability::Payments) => Some(Answer::Auto),
            ask if ask.is_chance() && !can.has(Capability::Chance) => Some(Answer::Auto),
            Ask::Attackers(_) | Ask::Blockers(_) | Ask::Pay(_) => None,
            _ => question.forced.clone().filter(|_| !can.has(Capability::SameQuestions)),
        }
    }
}

impl Players for Server<'_> {
    fn answer(&mut self, game: &dyn GameState, question: &Question) -> ControlFlow<(), Answer> {
        if let Some(answer) = self.unasked(question) {
            return ControlFlow::Continue(answer);
        }
        let progress = self.progress(game, game.events(), Some(question));
        let answer = self.wait(game, &progress)?;
        self.given = Some(answer.clone());
        ControlFlow::Continue(answer)
    }

    fn refused(&mut self, game: &dyn GameState, _: &Question, refusal: Refusal) -> ControlFlow<()> {
        let reply = Progress { halt: Some(Halt::Refused(self.objection(refusal))), ..Progress::default() };
        if self.wait(game, &reply).is_continue() {
            self.left = Some(Err(self.mistake("a refusal has closed the question")));
        }
        ControlFlow::Break(())
    }

    fn accepted(&mut self, _: &dyn GameState, _: &Question, answer: &Answer) {
        if self.given.take().is_some_and(|given| given != *answer) {
            self.took = Some(answer.clone());
        }
    }
}
