//! Answering the game's questions from the script, strictly.

use std::ops::ControlFlow;

use judgecall_model::{Answer, Ask, Entity, EventKind, ObjectId, PlayerId, Purpose, Question, Refusal};

use super::aside::Ruling;
use super::guide::{Use, source_of};
use super::progress::{Progress, Usage};
use super::replay::{Findings, Plan};
use super::table::Table;
use super::{Aside, Mode, OpenQuestion, Stop, Stopping};
use crate::decision::Decision;
use crate::place::Place;
use crate::prose::Rank;
use crate::script::{Entry, How, Kind, Reference, Says, Script, Trial};
use crate::{GameState, Players};

pub(super) struct Director<'s> {
    pub script: &'s Script,
    mode: Mode,
    pub plan: &'s Plan,
    pub findings: Findings,
    /// The question at which the game was stopped for want of an answer.
    pub open: Option<OpenQuestion>,
    pub labels: Vec<Option<Entity>>,
    pub progress: Progress<'s>,
    pub proved: Vec<Proved>,
    /// What there is to tell of this call, each with the number of its events that came before.
    pub asides: Vec<(usize, Aside)>,
    /// Why the game was told to stop.
    pub stop: Option<Stop>,
    /// The sources of mana that the game has picked, for want of a `pay`.
    pub picked_to_pay: Vec<ObjectId>,
    is_paying_unguided: bool,
    /// The answers that stood, when recording.
    pub heard: Vec<(Question, Answer)>,
    /// The last entry that was left unused because the choice was forced, and what was asked.
    pub passed_over: Option<(usize, String)>,
}

/// A `Legal` or `Illegal` answer that has held.
pub(super) struct Proved {
    /// Its entry, and those that were used in trying it.
    pub used: Vec<usize>,
    pub ruling: Ruling,
}

impl Entry {
    /// Whether it could answer a question. `Cast` and `PlayLand` answer an offer.
    fn could_answer(&self) -> bool {
        match &self.kind {
            Kind::Reply(_) => true,
            Kind::Play(play) => matches!(play.how, How::Cast { .. } | How::PlayLand { .. }),
            _ => false,
        }
    }

    pub(super) fn speaker_and_topic(&self) -> (Option<PlayerId>, Option<&Reference>) {
        match &self.kind {
            Kind::Reply(reply) => (reply.by, reply.about.as_ref()),
            Kind::Play(play) => (Some(play.by), play.about.as_ref()),
            _ => (None, None),
        }
    }

    pub(super) fn suits(&self, ask: &Ask) -> bool {
        match &self.kind {
            Kind::Reply(reply) => reply.says.suits(ask),
            _ => self.could_answer() && matches!(ask, Ask::Offer { .. }),
        }
    }
}

impl<'s> Director<'s> {
    pub fn new(script: &'s Script, mode: Mode, plan: &'s Plan) -> Self {
        let (labels, progress) = (script.first_labels(), Progress::default());
        Self {
            script,
            mode,
            plan,
            findings: Findings::default(),
            open: None,
            picked_to_pay: Vec::new(),
            is_paying_unguided: false,
            labels,
            progress,
            proved: Vec::new(),
            asides: Vec::new(),
            stop: None,
            heard: Vec::new(),
            passed_over: None,
        }
    }

    pub fn table<'a>(&'a self, game: &'a dyn GameState) -> Table<'a> {
        Table::new(game, self.script, &self.labels)
    }

    /// The entries that follow the running action and could answer its questions.
    pub fn window(&self) -> impl Iterator<Item = (usize, &'s Entry)> {
        let following = self.progress.next..self.script.entries.len();
        let entries = following.map(|index| (index, &self.script.entries[index]));
        let unused = |(index, _): &(usize, _)| !self.progress.ahead.iter().any(|(used, _)| used == index);
        entries.take_while(|(_, entry)| entry.could_answer()).filter(unused)
    }

    /// Whether a `Legal` or `Illegal` answer could be tried before the next priority.
    pub fn may_try_an_answer(&self) -> bool {
        self.window().any(|(_, entry)| entry.trial.is_some())
    }

    /// The next entry, passing over those that are about something else.
    fn candidate(&self, game: &dyn GameState, question: &Question) -> Option<(usize, &'s Entry)> {
        if let Some(guide) = self.plan.guide.as_deref() {
            return self.likeliest(guide, game, question);
        }
        let table = self.table(game);
        for (index, entry) in self.window() {
            let (by, about) = entry.speaker_and_topic();
            let fits = entry.suits(&question.ask) && by.is_none_or(|by| by == question.player);
            let is_elsewhere = about.zip(question.about).is_some_and(|(about, topic)| !table.concerns(about, topic));
            if fits && !is_elsewhere {
                return Some((index, entry));
            }
            let is_stray = self.mode == Mode::Probe && matches!(entry.kind, Kind::Reply(_));
            if !is_elsewhere && !is_stray && (about.is_none() || question.about.is_some()) {
                break;
            }
        }
        None
    }

    fn respond(&mut self, game: &dyn GameState, question: &Question) -> Stopping<Answer> {
        let playing = self.progress.playing.as_mut().filter(|playing| playing.is_under_way(game, question));
        let is_playing = playing.as_ref().map(|playing| playing.entry);
        let playing = playing.filter(|playing| playing.play.by == question.player);
        let table = Table::new(game, self.script, &self.labels);
        match (&question.ask, playing) {
            (Ask::Attackers(_) | Ask::Blockers(_), _) => return self.declare(game, question),
            (Ask::Pay(_), playing) => {
                let pay = self.progress.pay.take().or(playing.and_then(|playing| playing.play.pay.as_ref()));
                self.is_paying_unguided = pay.is_none();
                return Ok(pay.map_or(Ok(Answer::Auto), |pay| table.payment(pay, question.player))?);
            }
            (ask, Some(playing)) => {
                if let Some(place) = playing.answers.iter().position(|says| says.suits(ask)) {
                    self.progress.speaker = Some(playing.entry);
                    if self.mode == Mode::Guide {
                        self.findings.guide.note_tie(playing.entry, question);
                    }
                    return table.answer(playing.answers.remove(place), question);
                }
            }
            _ => {}
        }
        // An `Illegal` answer has until the script's next word to be refused. A spell's own questions don't count.
        let on_trial = self.entry_on_trial(game);
        // A `Legal` entry is played out to the next priority, in whatever way the game finds.
        let is_played_out = on_trial.is_some_and(|entry| self.script.entries[entry].trial == Some(Trial::Legal));
        let on_trial = on_trial.filter(|entry| Some(*entry) != is_playing);
        if on_trial.is_none()
            && let Some(answer) = self.scripted(game, question)?
        {
            return Ok(answer);
        }
        match (&question.forced, &question.ask, on_trial) {
            (Some(forced), ..) => Ok(self.leave_out(game, question, forced.clone())),
            (_, Ask::Shuffle | Ask::Choose { purpose: Purpose::Band, .. }, _) => Ok(Answer::Auto),
            // A random order is a shuffle by another name.
            (_, Ask::Random { count, options }, _) if *count as usize == options.len() => Ok(Answer::Auto),
            _ if is_played_out => Ok(Answer::Auto),
            (.., Some(entry)) => Err(self.script.was_allowed(entry)),
            _ if self.mode == Mode::Probe => Ok(Answer::Auto),
            _ => match self.plan.guide.as_deref() {
                Some(guide) => self.improvise(guide, game, question),
                None => self.open_order(game, question).ok_or_else(|| self.unanswered(game, question).into()),
            },
        }
    }

    fn entry_on_trial(&self, game: &dyn GameState) -> Option<usize> {
        self.progress.trials.last().map(|(entry, _)| *entry).or_else(|| self.action_on_trial(game))
    }

    /// The running action, if it is only being tried and is not an attack or block that is still to be declared.
    fn action_on_trial(&self, game: &dyn GameState) -> Option<usize> {
        let declares = |kind: &EventKind| matches!(kind, EventKind::Attacked { .. } | EventKind::Blocked { .. });
        self.progress.action.filter(|&action| match &self.script.entries[action] {
            Entry { trial: None, .. } => false,
            Entry { kind: Kind::Attack(_) | Kind::Block(_), .. } => {
                game.events().iter().any(|noted| declares(&noted.event.kind))
            }
            _ => true,
        })
    }

    /// Whether the question has nothing to choose from, while the player's next plain answer names something. What is
    /// tried before that answer is meant for the same, later question.
    fn awaits_a_real_choice(&self, question: &Question) -> bool {
        let names_something = |(_, entry): (usize, &Entry)| {
            matches!(&entry.kind, Kind::Reply(reply) if reply.by.is_none_or(|by| by == question.player)
                && matches!(&reply.says, Says::Choose { objects, .. } if !objects.is_empty()))
        };
        matches!(&question.ask, Ask::Choose { options, .. } if options.is_empty())
            && self.window().find(|(_, entry)| entry.trial.is_none()).is_some_and(names_something)
    }

    /// The answer that the next entry gives, unless it is for a later question.
    fn scripted(&mut self, game: &dyn GameState, question: &Question) -> Stopping<Option<Answer>> {
        let (index, entry) = loop {
            let Some((index, entry)) = self.candidate(game, question) else { return Ok(None) };
            if entry.trial.is_some() && self.awaits_a_real_choice(question) {
                return Ok(None);
            }
            let Some(proved) = self.proved.iter().find(|proved| proved.used[0] == index) else { break (index, entry) };
            let told = self.table(game).trial(index, &proved.ruling);
            self.asides.push((game.events().len(), Aside::Trial(Rank::Follows, told, proved.ruling.objection())));
            proved.used.iter().for_each(|&entry| self.progress.take(entry, Usage::Needed));
        };
        let table = Table::new(game, self.script, &self.labels);
        let (answer, is_offered) = match (&entry.kind, &question.ask) {
            (Kind::Play(play), Ask::Offer { cards, actions }) => {
                let is_offered = cards.iter().any(|&card| table.fit(&play.card, card.into()).is_some());
                (table.action(play, Some((cards, actions))).map(Answer::Act), is_offered)
            }
            (Kind::Reply(reply), _) => (table.answer(&reply.says, question), true),
            _ => return Ok(None),
        };
        if let Some(forced) = &question.forced {
            let agrees = answer.as_ref().is_ok_and(|answer| table.same_answer(answer, forced));
            if !(agrees || (entry.trial.is_some() && is_offered)) {
                self.passed_over = Some((index, table.question(question)));
                return Ok(None);
            }
        } else if !is_offered && entry.trial.is_none() {
            return Ok(None);
        }
        if entry.trial.is_some() {
            self.progress.trials.push((index, self.progress.used.len()));
        }
        let is_optional = question.forced.is_some() && entry.trial.is_none();
        if self.mode == Mode::Guide {
            let (when, source, ask) = (self.now(game), source_of(game, question), question.ask.clone());
            self.findings.guide.uses.push(Use { entry: index, when, source, ask, was_forced: is_optional });
            self.findings.guide.note_tie(index, question);
        }
        self.progress.take(index, if is_optional { Usage::Optional } else { Usage::Needed });
        let ready = match &entry.kind {
            Kind::Reply(reply) => {
                self.progress.pay = match &reply.says {
                    Says::Yes(pay) => pay.as_ref(),
                    // The rest of a cost is settled before its mana is paid.
                    Says::Choose { .. } | Says::Modes(_) | Says::Number(_) => self.progress.pay,
                    _ => None,
                };
                table.check_options(&reply.says, question)
            }
            Kind::Play(play) => self.progress.begin(index, play, game.events().len()),
            _ => Ok(()),
        };
        if self.mode != Mode::Probe {
            ready?;
        } else if let (Err(problem), Kind::Reply(_)) = (ready, &entry.kind) {
            return Err(Stop::Check(vec![problem]));
        }
        answer.map(Some)
    }

    /// Declares attackers or blockers from the waiting entries. With none, nobody attacks or blocks.
    fn declare(&mut self, game: &dyn GameState, question: &Question) -> Stopping<Answer> {
        let (mut attacks, mut blocks, script) = (Vec::new(), Vec::new(), self.script);
        let Progress { declarations, speaker, pay, .. } = &mut self.progress;
        declarations.retain(|&index| {
            let limit = match (&script.entries[index].kind, &question.ask) {
                (Kind::Attack(attack), Ask::Attackers(_)) if script.position.same_team(attack.by, question.player) => {
                    attacks.push(attack);
                    &attack.pay
                }
                (Kind::Block(block), Ask::Blockers(_)) if script.position.same_team(block.by, question.player) => {
                    blocks.push(block);
                    &block.pay
                }
                _ => return true,
            };
            (*speaker, *pay) = (Some(index), limit.as_ref().or(*pay));
            false
        });
        if attacks.is_empty() && blocks.is_empty() {
            self.progress.speaker = None;
            let now = self.now(game);
            if let Some(forced) = &question.forced {
                self.findings.guide.forced_declarations.extend((self.mode == Mode::Guide).then_some(now));
                return Ok(forced.clone());
            }
            if self.plan.guide.as_ref().is_some_and(|guide| guide.forced_declarations.contains(&now)) {
                return Ok(Answer::Auto);
            }
            if self.entry_on_trial(game).is_some_and(|entry| script.entries[entry].trial == Some(Trial::Legal)) {
                return Ok(Answer::Auto);
            }
        }
        match &question.ask {
            Ask::Attackers(options) => self.table(game).attack(&attacks, options),
            Ask::Blockers(options) => self.table(game).block(&blocks, options),
            _ => Ok(Answer::Auto),
        }
    }

    /// The place of an entry. What happens before the first action belongs to the setup.
    pub fn place_of(&self, entry: Option<usize>) -> Place {
        entry.or(self.progress.action).map_or(Place::field("setup"), Place::action)
    }

    /// Whether a refusal now is the verdict on a `Legal` or `Illegal` entry.
    pub fn is_on_trial(&self) -> bool {
        let is_tried = |action: usize| self.script.entries[action].trial.is_some();
        !self.progress.trials.is_empty() || self.progress.action.is_some_and(is_tried)
    }
}

impl Table<'_> {
    /// Whether an answer's `about` names the topic of a question. An ability and its source count as one.
    fn concerns(&self, about: &Reference, topic: Entity) -> bool {
        self.fit(about, topic).is_some()
            || match (about, topic) {
                (_, Entity::Ability(id)) => self.game.ability(id).is_some_and(|a| self.fit_source(about, &a).is_some()),
                (Reference::Ability(_, source), _) => self.fit(source, topic).is_some(),
                _ => false,
            }
    }
}

impl Players for Director<'_> {
    fn answer(&mut self, game: &dyn GameState, question: &Question) -> ControlFlow<(), Answer> {
        if let Some(sample) = self.count_question(&question.ask) {
            return sample;
        }
        self.findings.strayed.is_improvising = false;
        let completed = self.plan.guide.is_some().then(|| self.table(game).with_forced(question));
        match self.respond(game, completed.as_ref().unwrap_or(question)) {
            Ok(answer) => ControlFlow::Continue(answer),
            Err(Stop::Problem(_) | Stop::Refused(..)) if self.mode == Mode::Probe && !self.is_on_trial() => {
                ControlFlow::Continue(Answer::Auto)
            }
            Err(stop) => {
                self.stop = Some(stop);
                ControlFlow::Break(())
            }
        }
    }

    fn refused(&mut self, game: &dyn GameState, question: &Question, refusal: Refusal) -> ControlFlow<()> {
        if self.has_sampled() {
            self.findings.accepted = None;
            return ControlFlow::Break(());
        }
        self.findings.strayed.is_void |= self.findings.strayed.is_improvising && !self.is_on_trial();
        let speaker = self.progress.speaker;
        self.stop = Some(if self.is_on_trial() && speaker.is_some() {
            refusal.into()
        } else if self.mode == Mode::Probe && self.progress.speaker.take().is_some() {
            return ControlFlow::Continue(());
        } else {
            match speaker {
                Some(_) => self.advise(super::refusal(refusal.reason, &refusal.message), game, question),
                None => self.undeclared(game, question, &refusal),
            }
            .into()
        });
        ControlFlow::Break(())
    }

    fn accepted(&mut self, game: &dyn GameState, question: &Question, answer: &Answer) {
        if let (Answer::Pay(payment), true) = (answer, self.is_paying_unguided) {
            self.picked_to_pay.extend(&payment.sources);
        }
        if self.has_sampled() {
            self.findings.accepted.get_or_insert_with(|| answer.clone());
        }
        if !matches!(question.ask, Ask::Pay(_) | Ask::Shuffle) {
            let table = self.table(game);
            let decision = Decision::new(&|entity| table.name_in_story(entity), question, answer);
            let aside = if question.forced.is_some() { Aside::Forced(decision) } else { Aside::Decision(decision) };
            self.asides.push((game.events().len(), aside));
        }
        if self.mode == Mode::Record {
            self.heard.push((question.clone(), answer.clone()));
        }
    }
}
