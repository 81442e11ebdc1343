//! Answering an engine that asks in another order, asks what the reference does not, or leaves questions out.
//!
//! None of that is a fault. So wherever it may be the cause of a failure, the director notes a doubt, and the scenario
//! gets no verdict.

use std::mem::discriminant;

use judgecall_model::{Answer, Ask, Entity, Question};

use super::director::Director;
use super::guide::{Guide, Use, When, source_of};
use super::progress::Usage;
use super::table::Table;
use super::{Stop, Stopping};
use crate::problem::Problem;
use crate::script::{Entry, Kind, Reply, Says};
use crate::{GameState, Status};

/// How far an engine has strayed from the script.
#[derive(Debug, Default)]
pub(super) struct Strayed {
    /// The questions with several answers that the script has none for, in words.
    pub improvised: Vec<String>,
    /// Whether one of those may have been the question for one of the script's answers.
    pub may_be_mismatched: bool,
    /// Whether the latest answer was not the script's.
    pub is_improvising: bool,
    /// Whether such an answer was refused, so that the play shows nothing.
    pub is_void: bool,
    /// The entries that nothing asked for, and that the reference needed.
    pub unasked: Vec<usize>,
    /// Why a failure would say nothing about the engine's rules.
    pub doubt: Option<String>,
}

pub(super) fn unsupported(message: impl Into<String>) -> Problem {
    Problem::new(Status::Unsupported, message)
}

impl<'s> Director<'s> {
    pub fn now(&self, game: &dyn GameState) -> When {
        let (now, action) = (game.moment(), self.progress.action);
        When { action, turns: action.map_or(0, |_| now.turn.saturating_sub(self.progress.turn)), step: now.step }
    }

    pub fn doubt(&mut self, why: impl Into<String>) {
        self.findings.strayed.doubt.get_or_insert_with(|| why.into());
    }

    /// The unused answers of the running action. A `Cast` that the reference took for an action ends them.
    fn loose_window(&self, guide: &'s Guide) -> impl Iterator<Item = (usize, &'s Entry)> {
        self.window()
            .take_while(|(index, entry)| matches!(entry.kind, Kind::Reply(_)) || guide.use_of(*index).is_some())
    }

    /// The entry of the right player and kind whose question in the reference was most like this one.
    pub fn likeliest(&self, guide: &'s Guide, game: &dyn GameState, question: &Question) -> Option<(usize, &'s Entry)> {
        let (table, now, source) = (self.table(game), self.now(game), source_of(game, question));
        let rank = |(index, entry): (usize, &'s Entry)| {
            let used = guide.use_of(index);
            let is_elsewhere = used.and_then(|it| it.source).zip(source).is_some_and(|(ours, theirs)| ours != theirs);
            let is_on_offer = entry.trial.is_some() || table.is_on_offer(entry, question);
            let is_the_same = || !is_elsewhere && used.is_none_or(|it| it.when == now && it.is_shaped_like(question));
            let is_due = used.is_none_or(|it| it.when <= now);
            // The engine may have left out the question that this was for.
            let is_left_over = used.is_some_and(|it| it.was_forced && !it.is_shaped_like(question));
            let rank = (!is_on_offer, used.is_some_and(|it| it.when != now), is_elsewhere, is_left_over, index);
            (is_due && (is_on_offer || is_the_same())).then_some((rank, entry))
        };
        let fits = |(_, entry): &(usize, &Entry)| {
            entry.suits(&question.ask) && entry.speaker_and_topic().0.is_none_or(|by| by == question.player)
        };
        let ranked = self.loose_window(guide).filter(fits).filter_map(rank);
        ranked.min_by_key(|(rank, _)| *rank).map(|((.., index), entry)| (index, entry))
    }

    /// An answer that the script does not give. Where there are several, each is taken in some play.
    pub fn improvise(&mut self, guide: &'s Guide, game: &dyn GameState, question: &Question) -> Stopping<Answer> {
        if let Some(meant) = self.decline(guide, game, question).or_else(|| self.assent(guide, game, question)) {
            return Ok(meant);
        }
        let table = self.table(game);
        let (mut candidates, asked) = (table.candidate_answers(question), table.question(question));
        let way = self.plan.forks.get(self.findings.forks.len()).copied().unwrap_or(0);
        if way >= candidates.len() {
            return Err(Stop::NoVerdict(unsupported(format!("the script has no answer to this question: {asked}"))));
        }
        self.findings.forks.push(candidates.len());
        let strayed = &mut self.findings.strayed;
        strayed.improvised.push(asked);
        strayed.may_be_mismatched |=
            self.script.entries.iter().any(|entry| matches!(entry.kind, Kind::Reply(_)) && entry.suits(&question.ask));
        strayed.is_improvising = true;
        Ok(candidates.swap_remove(way))
    }

    /// Takes a `No` for a choice of nothing, since an engine may ask "which, if any?" in place of "whether?".
    fn decline(&mut self, guide: &'s Guide, game: &dyn GameState, question: &Question) -> Option<Answer> {
        let Ask::Choose { min: 0, .. } = question.ask else { return None };
        let (now, source) = (self.now(game), source_of(game, question));
        let (index, _) = self.loose_window(guide).find(|(index, entry)| {
            matches!(&entry.kind, Kind::Reply(reply) if matches!(reply.says, Says::No) && reply.by == Some(question.player))
                && entry.trial.is_none()
                && guide.use_of(*index).is_some_and(|it| it.when == now && it.source == source)
        })?;
        self.progress.take(index, Usage::Needed);
        Some(Answer::Entities(Vec::new()))
    }

    /// The other way round: an engine may ask "whether?" before, or in place of, a "which, if any?".
    fn assent(&mut self, guide: &'s Guide, game: &dyn GameState, question: &Question) -> Option<Answer> {
        let (Ask::May(_), Some(source)) = (&question.ask, source_of(game, question)) else { return None };
        let now = self.now(game);
        let (index, entry) = self.loose_window(guide).find(|(index, entry)| {
            entry.speaker_and_topic().0 == Some(question.player)
                && guide.use_of(*index).is_some_and(|it| it.when == now && it.source == Some(source))
        })?;
        let wants = match (&guide.use_of(index)?.ask, &entry.kind) {
            (Ask::Choose { min: 0, .. }, Kind::Reply(Reply { says: Says::Choose { objects, options: None }, .. })) => {
                !objects.is_empty()
            }
            (Ask::Offer { .. }, Kind::Play(_)) => true,
            _ => return None,
        };
        if !wants && entry.trial.is_none() {
            self.progress.take(index, Usage::Needed);
        }
        self.doubt("the engine asks whether to do something where the script says what to do it with");
        Some(Answer::YesNo(wants))
    }

    /// Notes that the engine has not asked for something that an entry says.
    pub fn miss_tie_break(&mut self, guide: &Guide, entry: usize) {
        if guide.tie_breaks.contains(&entry) {
            self.doubt("the engine picks by itself among things that are alike, and the script says which");
        }
    }

    /// Goes past an answer that nothing asked for, unless the scenario tests something by it.
    pub fn pass_over(&mut self, guide: &Guide, index: usize) -> Stopping<()> {
        let entry = &self.script.entries[index];
        let Kind::Reply(reply) = &entry.kind else {
            return Err(Stop::NoVerdict(unsupported("the engine did not offer to play this during a resolution")));
        };
        if entry.trial.is_some() {
            return Err(Stop::NoVerdict(unsupported("the engine did not ask the question that this tests")));
        }
        self.miss_tie_break(guide, index);
        if guide.use_of(index).is_some_and(|it| it.was_forced) && !entry.checks_options() {
            return Ok(());
        }
        self.findings.strayed.unasked.push(index);
        if matches!(reply.says, Says::Order(_) | Says::Apply(_) | Says::Mana(_)) {
            self.doubt(format!("the engine makes the choice of `{}` by itself", reply.says.word()));
        }
        Ok(())
    }
}

impl Entry {
    pub(super) fn checks_options(&self) -> bool {
        matches!(&self.kind, Kind::Reply(reply) if matches!(reply.says, Says::Choose { options: Some(_), .. }))
    }
}

impl Use {
    /// Whether a question is of the same kind, and takes as many things.
    fn is_shaped_like(&self, question: &Question) -> bool {
        match (&self.ask, &question.ask) {
            (Ask::Choose { purpose, min, max, .. }, Ask::Choose { purpose: other, min: least, max: most, .. }) => {
                (purpose, min, max) == (other, least, most)
            }
            (Ask::Order(_) | Ask::Apply(_), _) => false,
            (ours, theirs) => discriminant(ours) == discriminant(theirs),
        }
    }
}

impl Table<'_> {
    /// The question, with the answer that is forced if its options leave only one.
    pub(super) fn with_forced(&self, question: &Question) -> Question {
        let only = || {
            let candidates = self.has_few_answers(&question.ask).then(|| self.candidate_answers(question))?;
            <[Answer; 1]>::try_from(candidates).ok().map(|[only]| only)
        };
        Question { forced: question.forced.clone().or_else(only), ..question.clone() }
    }

    /// Whether a single candidate would mean that there is no other answer. The candidates are not every combination.
    fn has_few_answers(&self, ask: &Ask) -> bool {
        let are_few = |options: &[Entity], min: u32, max: u32| {
            max <= 1 || min as usize >= options.len() || options.iter().all(|&other| self.alike(options[0], other))
        };
        match ask {
            Ask::Choose { min, max, options, .. } => are_few(options, *min, *max),
            Ask::Targets(groups) => groups.iter().all(|group| are_few(&group.options, group.min, group.max)),
            Ask::Modes { min, max, .. } => min == max,
            Ask::Name(_) => false,
            _ => true,
        }
    }

    /// Whether all that an entry names is among a question's options, and is as many as it takes.
    fn is_on_offer(&self, entry: &Entry, question: &Question) -> bool {
        let Kind::Reply(reply) = &entry.kind else { return true };
        let Ok(answer) = self.answer(&reply.says, question) else { return false };
        let fits = |picked: &[Entity], options: &[Entity], min: usize, max: usize| {
            (min..=max).contains(&picked.len()) && picked.iter().all(|it| options.contains(it))
        };
        match (&answer, &question.ask) {
            (Answer::Entities(picked), Ask::Choose { min, max, options, .. }) => {
                fits(picked, options, *min as usize, *max as usize)
            }
            (Answer::Entities(picked), Ask::Order(all)) => fits(picked, all, all.len(), all.len()),
            (Answer::Entities(picked), Ask::Apply(options)) => fits(picked, options, 1, 1),
            (Answer::Targets(picked), Ask::Targets(groups)) => (picked.iter().zip(groups))
                .all(|(picked, group)| fits(picked, &group.options, group.min as usize, group.max as usize)),
            _ => true,
        }
    }
}
