//! Playing an option out on a copy of the game.

use std::cell::OnceCell;
use std::slice;

use judgecall_engine::{Action, Answer, Ask, Decider, Game, Halt, PlayerId, Question, Refusal, Step};

use super::options::{self, Options};
use super::worth::Appraiser;
use super::{best_of, habit};
use crate::player::bots::is_automatic;

/// The most times that priority is passed on the way to a [`Horizon`].
const LONGEST: usize = 300;

/// The answer to one question.
#[derive(Clone, Debug)]
pub(super) struct Choice {
    pub ask: Ask,
    pub answer: Answer,
}

/// How far an option is played before it is judged.
#[derive(Clone, Copy)]
enum Horizon {
    /// The stack is empty, and blocked creatures have fought.
    Settled,
    /// For an option that leaves an effect behind, which may be worth nothing by then.
    NextTurn,
}

/// The present, as a point from which options can be tried.
pub(super) struct Trial {
    root: Game,
    turn: u32,
    effects: usize,
    me: PlayerId,
    appraiser: Appraiser,
    /// How the player stands at each horizon if they only pass.
    idle: [OnceCell<Option<i64>>; 2],
}

impl Trial {
    /// `root` is the `present` game, or the same at an earlier priority.
    pub fn new(root: Game, present: &Game, me: PlayerId) -> Self {
        let (turn, effects, appraiser) = (present.turn(), present.effects_left_behind(), Appraiser::new(present, me));
        Self { root, turn, effects, me, appraiser, idle: Default::default() }
    }

    /// What an action gains over passing, with the best answer to the first real question that it raises, such as its
    /// targets. There is no gain if it is refused.
    pub fn gain_of(&self, action: &Action) -> Option<(i64, Option<Choice>)> {
        let mut script = Script::new(self.me, &[], Plan::Explore);
        let first = self.settled(action, &mut script).and_then(|game| self.gain_in(game));
        let Some((ask, options)) = script.found else { return Some((first?, None)) };
        let gain_with = |answer: &Answer| {
            self.gain_in(self.settled(action, &mut Script::new(self.me, &[], Plan::FollowUp(answer)))?)
        };
        let (gain, answer) = options.best(first, gain_with)?;
        Some((gain, Some(Choice { ask, answer })))
    }

    /// The best answer to the question that the action and the `past` answers lead to.
    pub fn best_answer(&self, action: &Action, past: &[Answer], options: Options) -> Option<Answer> {
        let play = |answer: &Answer| self.settled(action, &mut Script::new(self.me, past, Plan::Next(answer)));
        let games: Vec<_> = options.into_all().filter_map(|answer| Some((play(&answer)?, answer))).collect();
        let horizon = self.horizon_for(games.iter().map(|(game, _)| game));
        best_of(games.into_iter().filter_map(|(game, answer)| Some((self.standing(game, horizon)?, answer))))
    }

    fn gain_in(&self, game: Game) -> Option<i64> {
        let horizon = self.horizon_for([&game].into_iter());
        let idle = self.idle[horizon as usize].get_or_init(|| self.standing(self.root.clone(), horizon));
        Some(self.standing(game, horizon)? - (*idle)?)
    }

    fn horizon_for<'a>(&self, mut games: impl Iterator<Item = &'a Game>) -> Horizon {
        if games.any(|game| game.effects_left_behind() > self.effects) { Horizon::NextTurn } else { Horizon::Settled }
    }

    fn settled(&self, action: &Action, script: &mut Script) -> Option<Game> {
        let mut game = self.root.clone();
        game.act_for_good(action, script).ok()?;
        self.pass_until(&mut game, Horizon::Settled, script)?;
        Some(game)
    }

    fn standing(&self, mut game: Game, horizon: Horizon) -> Option<i64> {
        self.pass_until(&mut game, horizon, &mut Script::new(self.me, &[], Plan::Done))?;
        Some(self.appraiser.standing(&game))
    }

    fn pass_until(&self, game: &mut Game, horizon: Horizon, script: &mut Script) -> Option<()> {
        for _ in 0..LONGEST {
            let is_fighting = matches!(game.current_step(), Step::DeclareBlockers | Step::FirstStrikeDamage);
            let is_settled = game.is_stack_empty() && !is_fighting && !matches!(script.plan, Plan::Next(_));
            if game.outcome().is_some() || game.turn() > self.turn || matches!(horizon, Horizon::Settled if is_settled)
            {
                break;
            }
            game.act_for_good(&Action::Pass, script).ok()?;
        }
        Some(())
    }
}

/// Repeats the past, gives the planned answer, and then leaves every player to their habits.
struct Script<'a> {
    me: PlayerId,
    past: slice::Iter<'a, Answer>,
    plan: Plan<'a>,
    /// The question that [`Plan::Explore`] came to.
    found: Option<(Ask, Options)>,
    last: Given,
}

#[derive(Clone, Copy)]
enum Plan<'a> {
    /// This, at the question that follows the past.
    Next(&'a Answer),
    /// The first option, at the player's first question that has several.
    Explore,
    /// This, at that same question.
    FollowUp(&'a Answer),
    Done,
}

/// Where the last answer came from.
#[derive(PartialEq)]
enum Given {
    Plan,
    Habit,
    RefusedHabit,
}

impl<'a> Script<'a> {
    fn new(me: PlayerId, past: &'a [Answer], plan: Plan<'a>) -> Self {
        Self { me, past: past.iter(), plan, found: None, last: Given::Plan }
    }

    fn planned(&mut self, game: &Game, question: &Question) -> Option<Answer> {
        let is_mine = question.player == self.me && !matches!(question.ask, Ask::Offer { .. });
        let choice = || is_mine.then(|| options::worth_trying(game, question)).filter(Options::is_a_choice);
        let answer = match self.plan {
            Plan::Next(answer) => answer.clone(),
            Plan::Explore => self.found.insert((question.ask.clone(), choice()?)).1.first()?.clone(),
            Plan::FollowUp(answer) => choice().map(|_| answer.clone())?,
            Plan::Done => return None,
        };
        self.plan = Plan::Done;
        Some(answer)
    }
}

impl Decider for Script<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        if std::mem::replace(&mut self.last, Given::Plan) == Given::RefusedHabit {
            return Ok(Answer::Auto);
        }
        if is_automatic(question) {
            // Up to the present, chance must fall as it did.
            return if matches!(self.plan, Plan::Next(_)) { Ok(Answer::Auto) } else { Habits.decide(game, question) };
        }
        if let Some(answer) = self.past.next().cloned().or_else(|| self.planned(game, question)) {
            return Ok(answer);
        }
        self.last = Given::Habit;
        Habits.decide(game, question)
    }

    fn refused(&mut self, _game: &Game, _question: &Question, refusal: Refusal) -> Result<(), Halt> {
        if self.last != Given::Habit {
            return Err(Halt::Refused(refusal));
        }
        self.last = Given::RefusedHabit;
        Ok(())
    }
}

/// Answers for everyone without looking ahead. Coins and dice do not use the game's seed, which would foretell them.
pub(super) struct Habits;

impl Decider for Habits {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        Ok(match &question.ask {
            Ask::Flip => Answer::YesNo(false),
            Ask::Roll(sides) => Answer::Number(sides.div_ceil(2)),
            Ask::Random { count, options } => Answer::Entities(options.iter().copied().take(*count as usize).collect()),
            _ if is_automatic(question) => Answer::Auto,
            _ => habit::answer(game, question),
        })
    }
}
