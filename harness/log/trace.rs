//! A log as the engine plays it: action by action, with the passes that the log leaves out.

use std::ops::RangeInclusive;

use judgecall_engine::{Action, Answer, Ask, Card, Game, Halt, PlayerId, Question, Shortcuts, Step, View};

use super::dialect::Dialect;
use super::replay::Follower;
use super::scribe::{AfterPause, Played, Scribe, Source};
use super::{Asked, Entry, Log};
use crate::referee::Referee;

/// For so many decisions before the part that is wanted, every start is kept. Earlier, only each turn's first is.
const NEAR: usize = 60;

/// The game up to the first priority at or after the end of an entry or, if the log has none, up to its last.
pub(crate) struct Trace {
    pub moves: Vec<Move>,
    /// The game there, for looking at.
    pub game: Game,
    /// The last entry whose decision is in it. It is a later one if the entry ends with a question open.
    pub through: usize,
    /// Whether the table is the one that the log has after the entry.
    pub exact: bool,
    /// Whether it stops short of the log's next decision, by declaring no attackers or no blockers.
    pub held_back: bool,
    /// The move that comes next, if the log ends before that does.
    pub unfinished: Option<Move>,
}

/// One action, and the answers to the questions that were not forced until a player next had priority.
#[derive(Clone)]
pub(crate) struct Move {
    /// The game before it, if that [is at rest](is_at_rest) and worth starting from.
    pub before: Option<Box<Game>>,
    pub by: PlayerId,
    pub action: Action,
    pub answers: Vec<Answer>,
    /// Whether the answers to forced questions are among those, as where one of them is refused.
    pub has_forced: bool,
    /// How many of the log's decisions come before it.
    pub decisions_before: usize,
}

/// What to do where an entry ends as attackers or blockers are to be declared.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Declaring {
    /// Declare none, which as a rule leaves the table as the entry has it.
    Nothing,
    AsLogged,
}

/// Whether a scenario can begin here: nothing is on the stack or in combat, and the turn's player is in the game.
pub(crate) fn is_at_rest(game: &Game) -> bool {
    let step = game.current_step();
    let is_quiet = !(Step::DeclareAttackers..=Step::EndCombat).contains(&step) && step != Step::Cleanup;
    game.outcome().is_none()
        && game.is_stack_empty()
        && (is_quiet || game.is_plain())
        && !game.player(game.active_player()).lost
}

impl Log {
    /// Plays the log as far as the last of these entries, with today's version of its cards.
    pub fn trace(&self, cards: &[Card], entries: RangeInclusive<usize>, declaring: Declaring) -> Result<Trace, String> {
        let mut tracer = Tracer {
            follower: Follower::new(self),
            near: entries.start().saturating_sub(NEAR),
            n: *entries.end(),
            moves: Vec::new(),
            decisions: 0,
            latest: None,
            end: None,
            last_turn: 0,
            declaring,
            held_back: false,
        };
        let scribe = Scribe::new(&self.header, Dialect::of(self.header.format), Referee::default(), &mut tracer);
        let played = scribe.play(&self.header.game(cards, Shortcuts::On)?);
        let Tracer { follower, mut moves, decisions, latest, end, held_back, .. } = tracer;
        if let Some(divergence) = follower.divergence {
            return Err(format!("the game plays otherwise today from entry {}; `replay` says how", divergence.entry));
        }
        if let Some((game, exact)) = end {
            return Ok(Trace { moves, game, through: decisions, exact, held_back, unfinished: None });
        }
        if let Played::Refused(rejected) = played
            && follower.done < self.entries.len()
        {
            return Err(format!("an answer is refused today: {}", rejected.refusal));
        }
        let (last, game) = moves.pop().zip(latest).ok_or("the log ends before any player has priority")?;
        Ok(Trace { moves, game, through: last.decisions_before, exact: false, held_back, unfinished: Some(last) })
    }
}

struct Tracer<'a> {
    follower: Follower<'a>,
    /// The decision from which every start is kept.
    near: usize,
    n: usize,
    moves: Vec<Move>,
    decisions: usize,
    /// The game before the last of the moves.
    latest: Option<Game>,
    end: Option<(Game, bool)>,
    /// The last turn in which a game was kept.
    last_turn: u32,
    declaring: Declaring,
    held_back: bool,
}

impl Source for Tracer<'_> {
    fn entry(&mut self, game: &Game, entry: Entry, view: &View) -> Result<(), Halt> {
        let (n, at_priority) = (entry.n, entry.until.is_some_and(|(asked, _)| asked == Asked::Priority));
        self.follower.entry(game, entry, view)?;
        if n >= self.n && (view.outcome.is_some() || at_priority) {
            // At a priority, the move that was about to be made is not part of it.
            self.moves.pop_if(|_| view.outcome.is_none());
            self.end = Some((game.clone(), n == self.n));
            return Err(Halt::Stopped);
        }
        Ok(())
    }

    fn before_action(&mut self, game: &Game) -> Result<(), Halt> {
        if self.follower.done > self.n {
            self.end = Some((game.clone(), false));
            return Err(Halt::Stopped);
        }
        // Of the forced passes and the early moves, only the first of a turn is worth starting from.
        if let Some(last) = self.moves.last_mut()
            && let Some(turn) = last.before.as_ref().map(|game| game.turn())
        {
            if (last.decisions_before == self.decisions || self.decisions < self.near) && turn == self.last_turn {
                last.before = None;
            }
            self.last_turn = turn;
        }
        let (before, by) = (is_at_rest(game).then(|| Box::new(game.clone())), game.priority().unwrap_or_default());
        self.latest = Some(game.clone());
        self.moves.push(Move {
            before,
            by,
            action: Action::Pass,
            answers: Vec::new(),
            has_forced: false,
            decisions_before: self.decisions,
        });
        Ok(())
    }

    fn answer(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        if self.follower.done > self.n && matches!(question.ask, Ask::Priority(_)) {
            self.moves.pop();
            self.end = Some((game.clone(), true));
            return Err(Halt::Stopped);
        }
        let nobody = match question.ask {
            Ask::Attackers(_) => Some(Answer::Attack(Vec::new())),
            Ask::Blockers(_) => Some(Answer::Block(Vec::new())),
            _ => None,
        };
        if self.declaring == Declaring::Nothing
            && self.follower.done == self.n + 1
            && let (Some(nobody), Some(last)) = (nobody, self.moves.last_mut())
        {
            last.answers.extend(question.forced.is_none().then_some(nobody));
            (self.end, self.held_back) = (Some((game.clone(), true)), true);
            return Err(Halt::Stopped);
        }
        let answer = self.follower.answer(game, question)?;
        self.decisions += 1;
        match (self.moves.last_mut(), &answer) {
            (Some(last), Answer::Act(action)) if matches!(question.ask, Ask::Priority(_)) => {
                last.action = action.clone()
            }
            (Some(last), _) if question.forced.is_none() => last.answers.push(answer.clone()),
            _ => {}
        }
        Ok(answer)
    }

    fn stops_at(&mut self, question: &Question, skipped: u32) -> bool {
        self.follower.stops_at(question, skipped)
    }

    fn pause(&mut self, passes: u32) -> Option<AfterPause> {
        let pause = self.follower.pause(passes);
        if let (Some(AfterPause::Concede(by)), Some(last), true) =
            (&pause, self.moves.last_mut(), self.follower.done < self.n)
        {
            (last.by, last.action) = (*by, Action::Concede);
            self.decisions += 1;
        }
        pause
    }
}
