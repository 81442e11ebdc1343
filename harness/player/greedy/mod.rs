//! The `greedy` player. It tries its options on copies of the game, and takes the one that gains most.
//!
//! It knows no card by name or text. It thinks about a game in which what it may not see is guessed ([`guess`]).

mod combat;
mod guess;
mod habit;
mod moment;
mod options;
mod trial;
mod worth;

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
    /// What each action gained when it was last tried, for as long as its player's moment lasts.
    ratings: Vec<Rating>,
    /// The choice that made its latest action the best.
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

#[derive(Clone, Debug)]
struct Rating {
    player: PlayerId,
    moment: Moment,
    action: Action,
    gain: i64,
}

impl Greedy {
    /// The game has been wound back. Until the next priority, it goes by habit.
    pub fn forget(&mut self) {
        (self.way_back, self.intended) = (None, None);
        self.ratings.clear();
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
        let action = land(game, me, &actions).or_else(|| self.best_action(game, me, moment, &actions));
        self.acted.1 += u32::from(action.is_some());
        action.unwrap_or(Action::Pass)
    }

    /// Each action is tried once in a moment. After that only the best is tried again, to see that it still is.
    fn best_action(&mut self, game: &Game, me: PlayerId, moment: Moment, actions: &[&Action]) -> Option<Action> {
        self.ratings.retain(|rating| rating.player != me || rating.moment == moment);
        let mut trial = None;
        let mut tried: Vec<(&Action, Option<Choice>)> = Vec::new();
        loop {
            let rated = |action: &Action| self.ratings.iter().position(|it| it.player == me && it.action == *action);
            let gain = |action: &Action| rated(action).map_or(i64::MAX, |place| self.ratings[place].gain);
            let action = best_of(actions.iter().map(|action| (gain(action), *action)).filter(|(gain, _)| *gain > 0))?;
            if let Some(place) = tried.iter().position(|(earlier, _)| *earlier == action) {
                self.intended = tried.swap_remove(place).1.map(|choice| (me, choice));
                return Some(action.clone());
            }
            let trial = trial.get_or_insert_with(|| Trial::new(guessed(game, game, me), game, me));
            // A spell that changes nothing on the table, such as one that draws a card, is still worth casting.
            let eagerness = i64::from(matches!(action, Action::Cast { .. }));
            let (gain, choice) = trial.gain_of(action).map_or((0, None), |(gain, choice)| (gain + eagerness, choice));
            match rated(action) {
                Some(place) => self.ratings[place].gain = gain,
                None => self.ratings.push(Rating { player: me, moment, action: action.clone(), gain }),
            }
            tried.push((action, choice));
        }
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
