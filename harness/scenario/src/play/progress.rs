//! Which of a script's entries have been used.

use judgecall_model::{Answer, Entity, EventKind, Question, StackKind};

use crate::GameState;
use crate::place::Place;
use crate::problem::{Problem, Result};
use crate::script::{Pay, Play, Says};

/// How far the script has got. Putting a game back means putting this back too.
#[derive(Clone, Default)]
pub(super) struct Progress<'s> {
    /// The first entry that has not been used.
    pub next: usize,
    /// The action that is running.
    pub action: Option<usize>,
    /// The turn in which it began.
    pub turn: u32,
    /// The answers that the script has left out, which are kept only while lines are being offered.
    pub unspoken: Vec<Unspoken>,
    /// The entry that spoke last, which a refusal is laid to.
    pub speaker: Option<usize>,
    /// The `Attack` or `Block` entries that are waiting for their question.
    pub declarations: Vec<usize>,
    /// `Legal` and `Illegal` answers that have been given and not yet judged, each with its place in `used`.
    pub trials: Vec<(usize, usize)>,
    /// The entries used since the last priority.
    pub used: Vec<usize>,
    /// Those of them that `about` took out of turn, and whether for a forced choice.
    pub ahead: Vec<(usize, Usage)>,
    pub playing: Option<Playing<'s>>,
    /// What limits the next payment.
    pub pay: Option<&'s Pay>,
}

/// An answer that was left out, and whose question would use up an entry meant for a later one.
#[derive(Clone)]
pub(super) struct Unspoken {
    /// The first entry that had not been used then.
    pub before: usize,
    pub answer: Answer,
    pub line: String,
    /// Whether it would use up any entry of its kind. A forced answer takes only one that agrees with it.
    pub takes_any: bool,
}

/// A spell or ability that is being played, with the answers of its own that have not been asked for yet.
#[derive(Clone)]
pub(super) struct Playing<'s> {
    pub entry: usize,
    pub play: &'s Play,
    pub answers: Vec<&'s Says>,
    /// The length of the journal when it began.
    since: usize,
    /// Whether it is the running action, and not a reply to an offer, which may well come from a trigger.
    entry_is_action: bool,
}

impl Playing<'_> {
    pub fn is_under_way(&self, game: &dyn GameState, question: &Question) -> bool {
        let is_trigger = match question.about {
            Some(Entity::Ability(id)) => game.ability(id).is_some_and(|ability| ability.kind != StackKind::Activated),
            _ => false,
        };
        let ends = |kind: &EventKind| {
            matches!(kind, EventKind::Cast { .. } | EventKind::Activated { .. } | EventKind::PlayedLand { .. })
        };
        let has_ended = game.events().iter().skip(self.since).any(|noted| ends(&noted.event.kind));
        !(has_ended || (is_trigger && self.entry_is_action))
    }
}

/// Whether a script could have left an answer out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Usage {
    Needed,
    /// Its question had only one legal answer.
    Optional,
}

impl<'s> Progress<'s> {
    /// Begins the next entry that has not been used out of turn, and gives its place.
    pub fn advance(&mut self) -> usize {
        let index = self.next;
        (self.action, self.speaker, self.next) = (Some(index), Some(index), index + 1);
        self.catch_up();
        index
    }

    fn catch_up(&mut self) {
        while let Some(place) = self.ahead.iter().position(|(entry, _)| *entry == self.next) {
            self.ahead.swap_remove(place);
            self.next += 1;
        }
    }

    /// Uses an entry up.
    pub fn take(&mut self, entry: usize, usage: Usage) {
        self.used.push(entry);
        self.speaker = Some(entry);
        self.ahead.push((entry, usage));
        self.catch_up();
    }

    /// Readies a play's own answers. Those of the play before it must all have been asked for.
    pub fn begin(&mut self, entry: usize, play: &'s Play, since: usize) -> Result<()> {
        let earlier = self.end_play();
        let entry_is_action = self.action == Some(entry);
        self.playing = Some(Playing { entry, play, answers: play.answers.iter().collect(), since, entry_is_action });
        earlier
    }

    /// Ends the play that is under way, whose own answers must all have been asked for.
    pub fn end_play(&mut self) -> Result<()> {
        let Some(Playing { entry, answers, .. }) = self.playing.take() else { return Ok(()) };
        let unasked = answers.into_iter().find_map(|says| match says {
            Says::Target(targets) if targets.iter().any(Option::is_some) => Some("targets"),
            Says::Modes(modes) if !modes.is_empty() => Some("modes"),
            Says::Number(_) => Some("x"),
            _ => None,
        });
        unasked.map_or(Ok(()), |field| {
            let problem = Problem::failed(format!("nothing asked for the `{field}` of this action"));
            let help = "a trigger's choices, and those made during a resolution, are answers of their own";
            Err(problem.at(Place::action(entry)).on(format!("{field}:")).help(help))
        })
    }

    /// Closes the time from one priority to the next, which is as far as `about` may reorder answers.
    pub fn settle(&mut self) -> Result<()> {
        let early = self.ahead.iter().find(|(_, usage)| *usage == Usage::Needed).map(|(entry, _)| *entry);
        self.ahead.clear();
        self.settle_loosely()?;
        early.map_or(Ok(()), |entry| {
            let problem = Problem::failed("this answer was needed before the ones above it").at(Place::action(entry));
            Err(problem.help("`about` reorders only the answers to questions that arise at the same moment"))
        })
    }

    /// The same where answers are matched loosely: those taken out of turn stay used, and none is needed. The error
    /// tells of a play's own answer that nothing asked for.
    pub fn settle_loosely(&mut self) -> Result<()> {
        self.used.clear();
        self.pay = None;
        self.end_play()
    }
}
