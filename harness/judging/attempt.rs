//! Playing one entry of the log once, with one choice from each list of answers that it allows.

use std::hash::{DefaultHasher, Hash, Hasher};

use judgecall_engine::{Action, Answer, Ask, Decider, EventKind, Game, Halt, Mana, ObjectId, PlayerId, Question, Step};

use super::Beat;
use super::answers::{Breadth, Clues};
use super::hindsight::Hindsight;
use super::line::Made;
use super::pairs::Pairs;
use crate::log::Choice;

/// Counts through all the ways to make a series of choices, each of which may depend on those before it.
#[derive(Default)]
pub(super) struct Odometer {
    /// Each choice, and how many there were.
    wheels: Vec<(usize, usize)>,
    turned: usize,
}

impl Odometer {
    fn pick<T>(&mut self, mut options: Vec<T>) -> Option<T> {
        if options.len() < 2 {
            return options.pop();
        }
        if self.turned == self.wheels.len() {
            self.wheels.push((0, options.len()));
        }
        self.turned += 1;
        options.into_iter().nth(self.wheels[self.turned - 1].0)
    }

    /// Goes on to the next series, if there is one.
    pub fn advance(&mut self) -> bool {
        self.wheels.truncate(std::mem::take(&mut self.turned));
        while self.wheels.pop_if(|(choice, count)| *choice + 1 == *count).is_some() {}
        self.wheels.last_mut().map(|(choice, _)| *choice += 1).is_some()
    }
}

pub(super) struct Attempt<'a> {
    pub beat: &'a Beat<'a>,
    pub hindsight: &'a Hindsight<'a>,
    pub breadth: Breadth,
    pub odometer: &'a mut Odometer,
    pub pairs: Pairs,
    /// How many objects the game had made before.
    pub objects: usize,
    pub moves: Vec<Made>,
    /// Of the answers that may matter later.
    pub hash: DefaultHasher,
    /// Whether every list of answers was complete.
    pub is_thorough: bool,
    /// Whether it has named something of which the log says nothing.
    pub has_guessed_a_name: bool,
}

/// The most steps that our engine may have where Arena has one.
const MOST_STEPS: usize = 3;

impl Attempt<'_> {
    fn clues<'a>(&'a self, game: &'a Game) -> Clues<'a> {
        Clues { beat: self.beat, hindsight: self.hindsight, pairs: &self.pairs, game, breadth: self.breadth }
    }

    /// `Halt::Stopped` means that these choices are plainly not Arena's.
    pub fn play(&mut self, game: &mut Game) -> Result<(), Halt> {
        let decision = self.beat.entry.decision.as_ref().ok_or(Halt::Stopped)?;
        match (&decision.answer, decision.answer.answer()) {
            (Choice::Pass | Choice::Attack(_) | Choice::Block(_), _) => self.pass_on(game)?,
            (_, Answer::Act(action)) => self.take(game, decision.by, action)?,
            _ => return Err(Halt::Stopped),
        }
        self.pairs.add_newcomers(game, self.objects, self.beat, self.hindsight);
        Ok(())
    }

    fn act(&mut self, game: &mut Game, by: PlayerId, action: Action) -> Result<(), Halt> {
        action.hash(&mut self.hash);
        self.moves.push(Made { entry: self.beat.entry.n, by, action: action.clone(), answers: Vec::new() });
        game.act(by, &action, self)
    }

    fn pass(&mut self, game: &mut Game) -> Result<(), Halt> {
        self.act(game, game.priority().ok_or(Halt::Over)?, Action::Pass)
    }

    /// Everyone passes until something resolves, or until the step is Arena's.
    fn pass_on(&mut self, game: &mut Game) -> Result<(), Halt> {
        for _ in 0..MOST_STEPS {
            let (resolutions, steps) = (game.resolutions(), game.steps_begun());
            while (game.resolutions(), game.steps_begun()) == (resolutions, steps) && game.outcome().is_none() {
                self.pass(game)?;
            }
            // Arena leaves out steps of combat in which there is nothing left to do.
            let is_idle = game.current_step() < self.beat.view.step
                && (Step::DeclareBlockers..=Step::CombatDamage).contains(&game.current_step());
            if !(is_idle && game.is_stack_empty() && game.resolutions() == resolutions && game.outcome().is_none()) {
                break;
            }
        }
        Ok(())
    }

    fn take(&mut self, game: &mut Game, by: PlayerId, action: Action) -> Result<(), Halt> {
        if game.priority() != Some(by) {
            self.pass(game)?;
        }
        let is_activation = |event: &judgecall_engine::Event| matches!(event.kind, EventKind::Activated { .. });
        if let (Action::Activate { source, .. }, false) = (&action, self.beat.entry.events.iter().any(is_activation)) {
            let source = self.clues(game).id(*source);
            return self.make_mana(game, by, Some(source));
        }
        // A payment that is left to our engine may use its sources otherwise than the player did.
        if self.breadth == Breadth::All && self.odometer.pick(vec![false, true]) == Some(true) {
            self.make_mana(game, by, None)?;
        }
        let actions = self.clues(game).actions(action);
        let action = self.odometer.pick(actions).ok_or(Halt::Stopped)?;
        self.act(game, by, action)
    }

    /// Activates a mana ability of each source of the entry's mana.
    fn make_mana(&mut self, game: &mut Game, by: PlayerId, first: Option<ObjectId>) -> Result<(), Halt> {
        let added: Vec<_> = self.clues(game).mana().filter(|(player, ..)| *player == by).collect();
        let mut sources = Vec::from_iter(first);
        for (_, source, _) in &added {
            if !sources.contains(source) && game.object(*source).is_some() {
                sources.push(*source);
            }
        }
        for source in sources {
            let abilities = game.object(source).map(|_| game.mana_actions(by, source).collect()).unwrap_or_default();
            // Mana also comes of triggers, and the first source must have an ability.
            let forced = (Some(source) == first).then_some(Action::Activate { source, ability: 0 });
            let Some(action) = self.odometer.pick(abilities).or(forced) else { continue };
            let before = game.player(by).pool;
            self.act(game, by, action)?;
            let made = game.player(by).pool.minus(before);
            let told = added.iter().filter(|(_, own, _)| *own == source).fold(Mana::NONE, |all, it| all.plus(it.2));
            if !told.is_empty() && !made.is_empty() && !told.types().intersects(made.types()) {
                return Err(Halt::Stopped);
            }
        }
        Ok(())
    }
}

impl Decider for Attempt<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.pairs.add_newcomers(game, self.objects, self.beat, self.hindsight);
        let options = self.clues(game).options(question);
        self.is_thorough &= options.are_all;
        self.has_guessed_a_name |= !options.are_all && matches!(question.ask, Ask::Name(_));
        let answer = self.odometer.pick(options.answers).ok_or(Halt::Stopped)?;
        if !matches!(question.ask, Ask::Pay(_) | Ask::Mana(_) | Ask::Apply(_)) {
            answer.hash(&mut self.hash);
        }
        self.moves
            .last_mut()
            .into_iter()
            .for_each(|last| last.answers.push((answer.clone(), question.forced.is_some())));
        Ok(answer)
    }

    fn accepted(&mut self, _: &Game, _: &Question, answer: &Answer) {
        if let Some((given, _)) = self.moves.last_mut().and_then(|last| last.answers.last_mut()) {
            given.clone_from(answer);
        }
    }

    /// Of several equal objects, the game would take another than Arena's.
    fn wants_forced(&self) -> bool {
        true
    }
}

/// Folds more into a hash.
pub(super) fn folded(hash: u64, more: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    (hash, more).hash(&mut hasher);
    hasher.finish()
}
