//! Another program, behind the trait that scenarios are played through.

use std::ops::ControlFlow;

use judgecall_engine::{
    Action, Answer, Cause, Event, EventKind, Journal, Noted, PlayerId, Question, Reason, Refusal, Secrecy,
};

use super::link::Link;
use super::message::{Done, Halt, Happening, Now, Objection, Progress, Request};
use super::mirror::Mirror;
use super::pace::Pace;
use crate::data::Catalog;
use crate::scenario::{Capabilities, Capability, Engine, GameState, Interruption, Players, Position, Rejection, Reply};

/// What a call ends with after a fault, which then takes the place of the verdict.
const LOST: &str = "the engine is lost";

pub(super) struct Remote<'a> {
    game: Mirror<'a>,
    /// The requests that have led to the game, for an engine that cannot roll back.
    history: Vec<Request>,
    saved: Vec<Saved>,
}

struct Saved {
    now: Now,
    pace: Pace,
    requests: usize,
}

impl<'a> Remote<'a> {
    pub fn new(link: Link, catalog: &'a Catalog) -> Self {
        Self { game: Mirror::new(link, catalog), history: Vec::new(), saved: Vec::new() }
    }

    pub fn into_link(self) -> Link {
        self.game.link.into_inner()
    }

    fn send(&mut self, request: Request) -> Option<Progress> {
        let progress: Progress = self.game.link.get_mut().ask(&request)?;
        if !self.game.can(Capability::RollingBack) {
            self.history.push(request);
        }
        self.check(&progress).map_err(|cause| self.game.link.get_mut().blame(&cause)).ok()?;
        Some(progress)
    }

    fn check(&self, progress: &Progress) -> Result<(), String> {
        let Some(now) = &progress.now else {
            return progress.halt.as_ref().map(drop).ok_or_else(|| "replied with neither `now` nor `halt`".to_owned());
        };
        let controllers = now.stack.iter().chain(&now.waiting).map(|entry| entry.controller);
        let asked = progress.question.as_ref().map(|question| question.player);
        self.game.check_seats(controllers.chain([now.active]).chain(now.priority).chain(asked))
    }

    /// Takes in where the game has got to, and gives what it has stopped at.
    fn follow(&mut self, progress: Progress) -> (Option<Question>, Option<Halt>) {
        let (infers_steps, game) = (self.infers_steps(), &mut self.game);
        let now = progress.now.unwrap_or_else(|| game.now.clone());
        if infers_steps {
            game.events.extend(game.pace.between(&game.now, &now).into_iter().map(inferred));
        } else {
            game.pace.between(&game.now, &now);
            game.events.truncate(game.events.len().saturating_sub(progress.undone.unwrap_or(0)));
            game.events.extend(progress.events.into_iter().map(noted));
        }
        game.move_to(now);
        (progress.question, progress.halt)
    }

    fn infers_steps(&self) -> bool {
        !self.game.can(Capability::Events) && !self.game.can(Capability::SameQuestions)
    }

    fn call(&mut self, request: Request, player: PlayerId, players: &mut dyn Players) -> Reply {
        let result = self.converse(request, player, players).unwrap_or_else(|| Err(Interruption::Failed(LOST.into())));
        Reply { events: std::mem::take(&mut self.game.events), result }
    }

    /// Puts the engine's questions to the players, up to the next priority. It gives nothing after a fault.
    fn converse(
        &mut self,
        mut request: Request,
        player: PlayerId,
        players: &mut dyn Players,
    ) -> Option<Result<(), Interruption>> {
        let mut last: Option<(Question, Answer)> = None;
        loop {
            let mut progress = self.send(request)?;
            if let Some((question, answer)) = last {
                if let Some(Halt::Refused(objection)) = progress.halt {
                    // Only a probe would answer again, and those are not played through another engine.
                    let _ = players.refused(&self.game, &question, refusal(question.player, objection));
                    return self.stop(player);
                }
                players.accepted(&self.game, &question, &progress.took.take().unwrap_or(answer));
            }
            let question = match self.follow(progress) {
                (_, Some(halt)) => return Some(Err(interruption(player, halt))),
                (Some(question), None) => question,
                (None, None) => return self.settle().map(Ok),
            };
            let ControlFlow::Continue(answer) = players.answer(&self.game, &question) else { return self.stop(player) };
            (request, last) = (Request::Answer { answer: answer.clone() }, Some((question, answer)));
        }
    }

    fn settle(&mut self) -> Option<()> {
        let (infers_steps, game) = (self.infers_steps(), &mut self.game);
        if game.now.priority.is_none() && game.now.outcome.is_none() {
            game.link.get_mut().blame("stopped with no question, no priority and no outcome");
            return None;
        }
        game.events.extend(game.pace.settle(&game.now).filter(|_| infers_steps).map(inferred));
        Some(())
    }

    /// Leaves a question open. Only an engine that asks as ours does is told, since it may yet say that it was undecided.
    fn stop(&mut self, player: PlayerId) -> Option<Result<(), Interruption>> {
        let progress = if self.game.can(Capability::SameQuestions) { Some(self.send(Request::Stop {})?) } else { None };
        let halt = progress.and_then(|progress| self.follow(progress).1);
        Some(Err(halt.map_or(Interruption::Stopped, |halt| interruption(player, halt))))
    }

    /// Sends one of the requests of rolling back, if the engine takes them.
    fn roll(&mut self, request: &Request) {
        if self.game.can(Capability::RollingBack) {
            self.game.link.get_mut().ask::<Done>(request);
        }
    }

    /// Brings an engine that cannot roll back to a saved game, by all that led to it.
    fn play_again(&mut self, saved: &Saved) {
        self.history.truncate(saved.requests);
        let link = self.game.link.get_mut();
        let replies = self.history.iter().map_while(|request| link.ask::<Progress>(request));
        if replies.last().is_some_and(|progress| progress.now.as_ref() != Some(&saved.now)) {
            link.give_up("the engine cannot roll a game back, and did not play it the same way again");
        }
    }
}

impl Engine for Remote<'_> {
    fn capabilities(&self) -> Capabilities {
        self.game.link.borrow().can.with(Capability::RollingBack)
    }

    fn set_up(&mut self, position: &Position, journal: Journal) -> Result<(), Rejection> {
        self.history.clear();
        self.saved.clear();
        self.game.begin(position);
        let request = Request::SetUp { position: Box::new(position.clone()), detailed: journal == Journal::Detailed };
        let progress = self.send(request).ok_or_else(|| Rejection::Unsupported(LOST.into()))?;
        let cause = match progress.halt {
            None => {
                self.game.move_to(progress.now.unwrap_or_default());
                return Ok(());
            }
            Some(Halt::Impossible { object, message }) => return Err(Rejection::Impossible { object, message }),
            Some(Halt::Unsupported(why) | Halt::Undecided(why)) => return Err(Rejection::Unsupported(why)),
            Some(Halt::Failed(why)) => format!("failed to set up the position: {why}"),
            Some(_) => "refused a position, which can only be `impossible` or `unsupported`".to_owned(),
        };
        self.game.link.get_mut().blame(&cause);
        Err(Rejection::Unsupported(LOST.into()))
    }

    fn start(&mut self, players: &mut dyn Players) -> Reply {
        self.call(Request::Start {}, self.game.now.active, players)
    }

    fn act(&mut self, player: PlayerId, action: &Action, players: &mut dyn Players) -> Reply {
        self.game.pace.act(&self.game.now, player, action);
        self.call(Request::Act { player, action: action.clone() }, player, players)
    }

    fn state(&self) -> &dyn GameState {
        &self.game
    }

    fn save(&mut self) {
        self.saved.push(Saved {
            now: self.game.now.clone(),
            pace: self.game.pace.clone(),
            requests: self.history.len(),
        });
        self.roll(&Request::Save {});
    }

    fn restore(&mut self) {
        let Some(saved) = self.saved.pop() else { return };
        self.roll(&Request::Restore {});
        self.play_again(&saved);
        self.game.pace = saved.pace;
        self.game.move_to(saved.now);
    }

    fn forget(&mut self) {
        self.saved.pop();
        self.roll(&Request::Forget {});
    }
}

fn noted(Happening { kind, cause, object }: Happening) -> Noted {
    Noted { event: Event { kind, cause, secrecy: Secrecy::default(), gloss: None }, object }
}

fn inferred(kind: EventKind) -> Noted {
    noted(Happening { kind, cause: None, object: None })
}

/// The runner reads only the reason and the message, so any grounds will do.
fn refusal(player: PlayerId, Objection { reason, message }: Objection) -> Refusal {
    let grounds = Box::new(Cause::WrongKindOfAnswer.into());
    Refusal { player, reason: reason.unwrap_or(Reason::Forbidden), grounds, message }
}

fn interruption(player: PlayerId, halt: Halt) -> Interruption {
    match halt {
        Halt::Refused(objection) | Halt::Cancelled(objection) => Interruption::Refused(refusal(player, objection)),
        Halt::Unsupported(why) => Interruption::Unsupported(why),
        Halt::Undecided(why) => Interruption::Undecided(why),
        Halt::Failed(message) | Halt::Impossible { message, .. } => Interruption::Failed(message),
        Halt::Stopped => Interruption::Stopped,
    }
}
