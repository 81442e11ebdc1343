//! The `greedy` player. It tries each option on a copy of the game, plays out the turn, and keeps the best.
//!
//! It knows no card by name or text. It thinks about a game in which what it may not see is guessed ([`guess`]).

mod combat;
mod guess;
mod habit;
mod options;
mod trial;
mod worth;

use judgecall_engine::{Action, Answer, Ask, Game, Journal, ObjectId, PlayerId, Question, Step, Zone};

use guess::guessed;
use trial::Trial;

/// The most actions in one step, which ends a loop that keeps on paying.
const ACTIONS_IN_A_STEP: u32 = 30;
/// The most mulligans that it takes.
const MULLIGANS: usize = 2;

/// What it takes to return to the present in a copy: a game cannot be played on from the middle of an action.
#[derive(Clone, Debug, Default)]
pub(super) struct Greedy {
    /// The game when a player last chose what to do with priority.
    root: Option<Game>,
    /// The choices since then.
    answers: Vec<Answer>,
    /// The step in which it last acted, and how often.
    acted: (u32, u32),
    /// A player for each mulligan taken.
    mulligans: Vec<PlayerId>,
}

impl Greedy {
    /// Hears a question to any player.
    pub fn overhear(&mut self, game: &Game, question: &Question) {
        if matches!(question.ask, Ask::Priority(_)) && question.forced.is_none() {
            self.root.insert(game.clone()).set_journal(Journal::Off);
            self.answers.clear();
        }
    }

    /// Until the next priority, it goes by habit.
    pub fn forget(&mut self) {
        self.root = None;
    }

    /// Hears any player's choice.
    pub fn remember(&mut self, answer: &Answer) {
        self.answers.push(answer.clone());
    }

    pub fn answer(&mut self, game: &Game, question: &Question) -> Answer {
        if let Ask::Priority(actions) = &question.ask {
            return Answer::Act(self.action(game, question.player, actions));
        }
        if question.ask == Ask::Mulligan {
            let taken = self.mulligans.iter().filter(|player| **player == question.player).count();
            let again = taken < MULLIGANS && habit::is_unplayable(game, question.player);
            self.mulligans.extend(again.then_some(question.player));
            return Answer::YesNo(again);
        }
        let game = &guessed(game, game, question.player);
        let options = options::worth_trying(game, question);
        let best = (options.len() > 1).then(|| self.trial(game, question.player)).flatten().and_then(|trial| {
            best_of(options.into_iter().filter_map(|option| Some((trial.score(&[&option])?, option))))
        });
        best.unwrap_or_else(|| habit::answer(game, question))
    }

    fn action(&mut self, game: &Game, me: PlayerId, actions: &[Action]) -> Action {
        if self.acted.0 != game.steps_begun() {
            self.acted = (game.steps_begun(), 0);
        }
        if self.acted.1 >= ACTIONS_IN_A_STEP || !is_moment_to_act(game, me) {
            return Action::Pass;
        }
        let game = &guessed(game, game, me);
        let action = land(game, me, actions).or_else(|| self.best_action(game, me, actions)).unwrap_or(Action::Pass);
        self.acted.1 += u32::from(action != Action::Pass);
        action
    }

    fn best_action(&self, game: &Game, me: PlayerId, actions: &[Action]) -> Option<Action> {
        let trial = self.trial(game, me)?;
        best_of(options::distinct(game, actions).into_iter().filter_map(|action| {
            // A spell that changes nothing on the table, such as one that draws a card, is still worth casting.
            let eagerness = i64::from(matches!(action, Action::Cast { .. }));
            Some((trial.score_with_follow_up(&Answer::Act(action.clone()))? + eagerness, action.clone()))
        }))
    }

    fn trial(&self, game: &Game, me: PlayerId) -> Option<Trial<'_>> {
        Some(Trial::new(guessed(self.root.as_ref()?, game, me), &self.answers, game, me))
    }
}

/// An opponent's spell or ability, blocks, its own main phases, and the end of another player's turn.
fn is_moment_to_act(game: &Game, me: PlayerId) -> bool {
    match (game.stack().first(), game.current_step()) {
        (Some(top), _) => !game.same_team(top.controller, me),
        (None, Step::DeclareBlockers) => true,
        (None, step) if game.same_team(game.active_player(), me) => step.is_main(),
        (None, step) => step == Step::End,
    }
}

/// The land that lets it do most now, and then the one of which it has fewest.
fn land(game: &Game, me: PlayerId, actions: &[Action]) -> Option<Action> {
    let copies = |card: ObjectId| {
        let alike =
            |id: &ObjectId| game.zone_of(*id) == Some(Zone::Battlefield) && game.name_of(*id) == game.name_of(card);
        game.object_ids().filter(alike).filter_map(|id| game.object(id)).filter(|land| land.controller == me).count()
    };
    best_of(options::distinct(game, actions).into_iter().filter_map(|action| {
        let Action::PlayLand { card, face } = action else { return None };
        let mut after = game.clone();
        after.act(me, action, &mut trial::Habits).ok()?;
        let is_in_sight = |card: &ObjectId| game.zone_of(*card) != Some(Zone::Library);
        let spells =
            after.legal_actions().into_iter().filter(|a| matches!(a, Action::Cast { card, .. } if is_in_sight(card)));
        Some(((*face == 0, spells.count(), std::cmp::Reverse(copies(*card))), action.clone()))
    }))
}

/// The first of those with the highest score.
fn best_of<S: Ord, T>(scored: impl Iterator<Item = (S, T)>) -> Option<T> {
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, best)| best)
}
