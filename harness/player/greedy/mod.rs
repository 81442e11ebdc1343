//! The `greedy` player. It tries its options on copies of the game, and takes those that gain.
//!
//! It knows no card by name or text. It thinks about a game in which what it may not see is guessed ([`guess`]).

mod combat;
mod guess;
mod habit;
mod moment;
mod options;
mod trial;
mod worth;

use std::cell::LazyCell;
use std::cmp::Reverse;

use judgecall_engine::{Action, Answer, Ask, Game, Journal, ObjectId, PlayerId, Question, Zone};

use guess::guessed;
use moment::Moment;
use trial::{Choice, Trial};

/// The most actions in one step, which ends a loop that keeps on paying.
const ACTIONS_IN_A_STEP: u32 = 30;
/// The most mulligans that it takes.
const MULLIGANS: usize = 2;

/// What the `greedy` seats of a table remember.
#[derive(Clone, Debug, Default)]
pub(super) struct Greedy {
    way_back: Option<WayBack>,
    duds: Vec<Dud>,
    /// The choice that made its latest action gain most.
    intended: Option<(PlayerId, Choice)>,
    /// The step in which it last acted, and how often.
    acted: (u32, u32),
    /// A player for each mulligan taken.
    mulligans: Vec<PlayerId>,
}

/// What it takes to return to the present in a copy: a game cannot be played on from the middle of an action.
#[derive(Clone, Debug)]
struct WayBack {
    /// The game at an earlier priority.
    root: Game,
    /// What was done with that priority. Everyone has passed since.
    action: Action,
    /// The other choices since then.
    answers: Vec<Answer>,
}

/// An action that gained nothing. It is left alone for as long as its player's moment lasts.
#[derive(Clone, Debug)]
struct Dud {
    player: PlayerId,
    moment: Moment,
    action: Action,
}

impl Greedy {
    /// The game has been wound back. Until the next priority, it goes by habit.
    pub fn forget(&mut self) {
        (self.way_back, self.intended) = (None, None);
        self.duds.clear();
    }

    /// Hears any player's choice, before it is carried out.
    pub fn remember(&mut self, game: &Game, question: &Question, answer: &Answer) {
        if !matches!(question.ask, Ask::Priority(_)) {
            self.way_back.iter_mut().for_each(|way| way.answers.push(answer.clone()));
            return;
        }
        let action = if let Answer::Act(action) = answer { action } else { &Action::Pass };
        let is_near = |way: &WayBack| way.root.turn() == game.turn() && way.action == Action::Pass;
        if *action != Action::Pass || !self.way_back.as_ref().is_some_and(is_near) {
            let mut root = game.clone();
            root.set_journal(Journal::Off);
            self.way_back = Some(WayBack { root, action: action.clone(), answers: Vec::new() });
        }
    }

    pub fn answer(&mut self, game: &Game, question: &Question) -> Answer {
        let me = question.player;
        match &question.ask {
            Ask::Priority(actions) => Answer::Act(self.action(game, me, actions)),
            Ask::Mulligan => {
                let taken = self.mulligans.iter().filter(|player| **player == me).count();
                let again = taken < MULLIGANS && habit::is_unplayable(game, me);
                self.mulligans.extend(again.then_some(me));
                Answer::YesNo(again)
            }
            Ask::Attackers(_) | Ask::Blockers(_) => habit::answer(game, question),
            ask => match self.intended.take_if(|(player, choice)| *player == me && choice.ask == *ask) {
                Some((_, choice)) => choice.answer,
                None => self.considered(&guessed(game, game, me), question),
            },
        }
    }

    fn considered(&self, game: &Game, question: &Question) -> Answer {
        let (me, options) = (question.player, options::worth_trying(game, question));
        let way_back = self.way_back.as_ref().filter(|_| options.is_a_choice());
        let best = way_back.and_then(|way| {
            Trial::new(guessed(&way.root, game, me), game, me).best_answer(&way.action, &way.answers, options)
        });
        best.unwrap_or_else(|| habit::answer(game, question))
    }

    fn action(&mut self, game: &Game, me: PlayerId, actions: &[Action]) -> Action {
        if self.acted.0 != game.steps_begun() {
            self.acted = (game.steps_begun(), 0);
        }
        let Some(moment) = Moment::of(game, me).filter(|_| self.acted.1 < ACTIONS_IN_A_STEP) else {
            return Action::Pass;
        };
        let actions = options::distinct(game, actions);
        let action = land(game, me, &actions).or_else(|| self.good_action(game, me, moment, actions));
        self.acted.1 += u32::from(action.is_some());
        action.unwrap_or(Action::Pass)
    }

    /// The first action that gains anything, from the dearest spell down. Each is tried once in a moment.
    fn good_action(&mut self, game: &Game, me: PlayerId, moment: Moment, mut actions: Vec<&Action>) -> Option<Action> {
        self.duds.retain(|dud| dud.player != me || dud.moment == moment || moment == Moment::Lull);
        actions.retain(|action| !self.duds.iter().any(|dud| dud.player == me && dud.action == **action));
        let price = |action: &&Action| match action {
            Action::Cast { card, with, .. } => game.glance(*card).map(|card| (card.mana_value, with.len())),
            _ => None,
        };
        actions.sort_by_key(|action| Reverse(price(action)));
        let trial = LazyCell::new(|| Trial::new(guessed(game, game, me), game, me));
        for action in actions {
            // A spell that changes nothing on the table, such as one that draws a card, is still worth casting.
            let eagerness = i64::from(matches!(action, Action::Cast { .. }));
            if let Some((_, choice)) = trial.gain_of(action).filter(|(gain, _)| gain + eagerness > 0) {
                self.intended = choice.map(|choice| (me, choice));
                return Some(action.clone());
            }
            self.duds.push(Dud { player: me, moment, action: action.clone() });
        }
        None
    }
}

/// The land that lets it do most now, and then the one of which it has fewest.
fn land(game: &Game, me: PlayerId, actions: &[&Action]) -> Option<Action> {
    let lands: Vec<_> = actions.iter().copied().filter(|action| matches!(action, Action::PlayLand { .. })).collect();
    if lands.len() < 2 {
        return lands.first().copied().cloned();
    }
    let game = &guessed(game, game, me);
    let mine: Vec<_> = game.glance_at_permanents().filter(|it| it.controller == me).map(|it| it.name).collect();
    let copies = |card: ObjectId| mine.iter().filter(|name| **name == game.name_of(card)).count();
    best_of(lands.into_iter().filter_map(|action| {
        let Action::PlayLand { card, face } = action else { return None };
        let mut after = game.clone();
        after.act_for_good(action, &mut trial::Habits).ok()?;
        let is_in_sight = |card: &ObjectId| game.zone_of(*card) != Some(Zone::Library);
        let spells =
            after.legal_actions().into_iter().filter(|a| matches!(a, Action::Cast { card, .. } if is_in_sight(card)));
        Some(((*face == 0, spells.count(), Reverse(copies(*card))), action.clone()))
    }))
}

/// The first of those with the highest score.
fn best_of<S: Ord, T>(scored: impl Iterator<Item = (S, T)>) -> Option<T> {
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, best)| best)
}
