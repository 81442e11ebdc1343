//! Finding out what a mana ability makes by activating it in a copy of the game, where its text does not tell.

use super::production::{Lots, Ways};
use super::uses::{AsManaAbility, Use};
use super::{Harm, Reserved};
use crate::Decider;
use crate::interface::{Answer, Ask, Halt, PlayerId, Question, Refusal};
use crate::limits::Limit;
use crate::query::Scope;
use crate::rules::casting::Activation;
use crate::rules::{Flow, Fuel, Io};
use crate::state::{Game, Nature, Thing, Things};
use crate::vocabulary::{Type, Zone};

/// Leaves every question to the game.
pub(crate) struct Unattended;

impl Decider for Unattended {
    fn decide(&mut self, _: &Game, _: &Question) -> Result<Answer, Halt> {
        Ok(Answer::Auto)
    }
}

/// The answers to a question that could make for different mana, least first. There are none if it cannot matter.
fn answers_to(question: &Question, payer: PlayerId) -> Box<dyn Iterator<Item = Answer> + '_> {
    match &question.ask {
        _ if question.player != payer || question.forced.is_some() => Box::new(std::iter::empty()),
        Ask::Number { min, max } => Box::new((*min..=*max).map(Answer::Number)),
        Ask::May(_) => Box::new([false, true].map(Answer::YesNo).into_iter()),
        Ask::Modes { options, .. } => Box::new(options.iter().map(|(mode, _)| Answer::Modes(vec![*mode]))),
        Ask::Choose { min, max, options, .. } => Box::new((*min as usize..=*max as usize).flat_map(move |size| {
            let sets = if size == 1 { options.len() } else { 1 };
            (0..sets).map(move |first| Answer::Entities(options[first..first + size].to_vec()))
        })),
        _ => Box::new(std::iter::empty()),
    }
}

/// Gives the answers that a use has settled on, as part of the payment, and hands on every other question.
pub(super) struct Prompter<'a> {
    answers: &'a [Answer],
    payer: PlayerId,
    has_answered: bool,
    others: Io<'a>,
}

impl<'a> Prompter<'a> {
    pub fn new(usage: &'a Use, others: Io<'a>) -> Self {
        Self { answers: &usage.answers, payer: usage.activation.player, has_answered: false, others }
    }
}

impl Decider for Prompter<'_> {
    fn decide(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.has_answered = !self.answers.is_empty() && answers_to(question, self.payer).next().is_some();
        if !self.has_answered {
            return self.others.decide(game, question);
        }
        let answer = self.answers[0].clone();
        self.answers = &self.answers[1..];
        Ok(answer)
    }

    fn refused(&mut self, game: &Game, question: &Question, refusal: Refusal) -> Result<(), Halt> {
        if self.has_answered { Err(Halt::Refused(refusal)) } else { self.others.refused(game, question, refusal) }
    }

    fn accepted(&mut self, game: &Game, question: &Question, answer: &Answer) {
        if !self.has_answered {
            self.others.accepted(game, question, answer);
        }
    }

    fn wants_forced(&self) -> bool {
        self.others.wants_forced()
    }
}

/// Stops at the first question that could make for different mana, and keeps it.
struct Scout(PlayerId, Option<Question>);

impl Decider for Scout {
    fn decide(&mut self, _: &Game, question: &Question) -> Result<Answer, Halt> {
        if answers_to(question, self.0).next().is_none() {
            return Ok(Answer::Auto);
        }
        self.1 = Some(question.clone());
        Err(Halt::Stopped)
    }
}

/// What comes of a use.
#[derive(Clone)]
pub(super) struct Outcome {
    pub ways: Ways,
    /// The harm of its instructions.
    pub harm: u32,
    /// How many cards it puts into its player's graveyard.
    pub buried: u32,
    /// How many of those are what the rest of the cost lacks.
    pub fitting: u32,
    /// What those are worth to it.
    pub worth: u32,
}

impl Outcome {
    /// What the text of an ability says that it would do now.
    pub fn foreseen(game: &Game, usage: &Use) -> Self {
        let scope = Scope { x: usage.x.unwrap_or(0), ..usage.activation.scope(game) };
        let (Activation { ability, source, .. }, outline) = (usage.activation, usage.activation.ability.outline());
        let foresee = || game.foresee_mana(&usage.activation, &scope, std::slice::from_ref(usage.effect()));
        let is_printed =
            outline.printed.is_some() && ability.body.modes.len() == 1 && !(outline.taps && game.is_mana_modified());
        let (ways, harm) = if is_printed && game.takes_shortcuts() {
            let (ways, harm) = outline.ways.get_or_init(foresee);
            (ways.made_by(source, game.chars(source.id).is(Type::Snow)), *harm)
        } else {
            foresee()
        };
        Self { ways, harm, buried: 0, fitting: 0, worth: 0 }
    }

    fn is_like(&self, other: &Self) -> bool {
        let mana = |it: &Self| -> Vec<Vec<_>> {
            let sizes = |lots: &Lots| lots.iter().map(|lot| (lot.types, lot.amount)).collect();
            it.ways.listed.iter().map(sizes).collect()
        };
        let cards = |it: &Self| (it.buried, it.fitting, it.worth);
        (cards(self), mana(self)) == (cards(other), mana(other))
    }
}

/// The rehearsals of one ability, for a payment that is read in `scope`.
pub(super) struct Rehearsal<'a> {
    pub scope: &'a Scope<'a>,
    pub reserved: &'a Reserved,
    pub fuel: Fuel,
    /// Each use that differs from the others in what comes of it.
    pub found: Vec<(Use, Outcome)>,
}

impl Rehearsal<'_> {
    /// Tries a use with each number of objects that it can be given, each sort of object, and each answer.
    pub fn explore(&mut self, usage: &Use) -> Result<(), Limit> {
        let (game, start) = (self.scope.game, self.found.len());
        let [fodder] = &usage.fodder[..] else { return self.answer(usage.clone()) };
        if fodder.count == 1 {
            for (place, &option) in fodder.options.iter().enumerate() {
                let twin = fodder.options[..place].iter().copied().find(|&earlier| game.alike(earlier, option));
                match twin {
                    Some(twin) => {
                        self.found[start..].iter_mut().for_each(|(usage, _)| usage.fodder[0].admit(twin, option))
                    }
                    None => self.answer_with(usage, option, start)?,
                }
            }
        }
        for count in fodder.count..=fodder.most {
            if count != 1 || fodder.count != 1 {
                let mut usage = usage.clone();
                usage.harm += (count - fodder.count) * Harm::LOSS;
                usage.fodder[0].count = count;
                self.answer(usage)?;
            }
        }
        Ok(())
    }

    /// Tries a use with one object, which joins the options of any use found since `start` that comes to the same.
    fn answer_with(&mut self, usage: &Use, option: Thing, start: usize) -> Result<(), Limit> {
        let (mut usage, known) = (usage.clone(), self.found.len());
        usage.fodder[0].narrow_to(&[option]);
        self.answer(usage)?;
        for (usage, outcome) in self.found.split_off(known) {
            let is_same = |it: &&mut (Use, Outcome)| it.0.answers == usage.answers && it.1.is_like(&outcome);
            match self.found[start..].iter_mut().find(is_same) {
                Some((same, _)) => same.fodder[0].options.push(option),
                None => self.found.push((usage, outcome)),
            }
        }
        Ok(())
    }

    fn answer(&mut self, usage: Use) -> Result<(), Limit> {
        self.fuel.burn()?;
        let mut scout = Scout(usage.activation.player, None);
        if let Ok(outcome) = self.play(&usage, &mut scout) {
            self.found.push((usage, outcome));
            return Ok(());
        }
        let answers = scout.1.iter().flat_map(|question| answers_to(question, scout.0));
        (0..).zip(answers).try_for_each(|(place, answer)| {
            let answers = usage.answers.iter().cloned().chain([answer]).collect();
            self.answer(Use { answers, harm: usage.harm + place * Harm::NUISANCE, ..usage.clone() })
        })
    }

    fn play(&self, usage: &Use, scout: &mut Scout) -> Flow<Outcome> {
        let (game, io) = (self.scope.game, &mut Prompter::new(usage, scout));
        let (mut trial, mut cx, (opening, rest)) = (game.sketch(), usage.context(), usage.instructions());
        let mut picks: Vec<Things> = Vec::new();
        for fodder in &usage.fodder {
            let free = fodder.options.iter().filter(|option| picks.iter().all(|picked| !picked.contains(option)));
            picks.push(free.copied().take(fodder.count as usize).collect());
        }
        trial.pay_parts(io, &mut cx, &usage.parts, picks)?;
        opening.iter().try_for_each(|effect| trial.run(io, effect, &mut cx).map(drop))?;

        let (ways, harm) = trial.foresee_mana(&usage.activation, &trial.scope(&cx), rest);
        let (buried, after) =
            (trial.buried_since(cx.actor, game.progress.clock), Scope { game: &trial, ..*self.scope });
        let worth_of = |&card: &Thing| {
            let (choice, _) = self.reserved.lacking?;
            let is_hidden = card.object().is_some_and(|it| game[it.id].zone == Some(Zone::Library));
            let is_known = choice.total.is_none() || !is_hidden || game.is_under_way();
            (is_known && after.matches(&choice.from, card)).then(|| after.worth(choice, card))
        };
        let worths: Vec<u32> = buried.iter().filter_map(worth_of).filter(|&worth| worth > 0).collect();
        let (buried, fitting) = (buried.len() as u32, worths.len() as u32);
        Ok(Outcome { ways, harm, buried, fitting, worth: worths.iter().sum() })
    }
}

impl Game {
    /// The cards that have come into a player's graveyard since this time.
    pub(super) fn buried_since(&self, player: PlayerId, time: u32) -> Things {
        let cards = self.seat(player).graveyard.iter().filter(|&&id| self[id].nature == Nature::Card);
        cards.map(|&id| self.refer(id)).filter(|card| card.stamp > time).map(Thing::from).collect()
    }
}
