//! Taking a script's actions one after another.

use judgecall_model::{Action, PlayerId, Reason};

use super::aside::Ruling;
use super::director::{Director, Proved};
use super::guide::{Guide, Means, Played};
use super::loose::unsupported;
use super::pick::Wanted;
use super::progress::Progress;
use super::replay::Plan;
use super::{Aside, Mode, Move, Objection, Run, Stop, Stopping, refusal};
use crate::place::Place;
use crate::problem::Problem;
use crate::prose::{Rank, and_list};
use crate::script::{How, Kind, Play, Reference, Says, Script, Trial};
use crate::{Engine, Interruption, Moment, Status};

pub(super) struct Runner<'s> {
    pub script: &'s Script,
    pub engine: &'s mut dyn Engine,
    mode: Mode,
    pub director: Director<'s>,
    pub run: Run,
}

impl<'s> Runner<'s> {
    pub fn new(script: &'s Script, engine: &'s mut dyn Engine, mode: Mode, plan: &'s Plan) -> Self {
        Self { script, engine, mode, director: Director::new(script, mode, plan), run: Run::default() }
    }

    pub fn moment(&self) -> Moment {
        self.engine.state().moment()
    }

    pub fn run(mut self) -> Run {
        let place = |runner: &Self| runner.director.place_of(runner.director.progress.speaker);
        self.run.opening = self.engine.state().view();
        let played = self.play_through();
        self.run.is_misfit = matches!(played, Err(Stop::Problem(_) | Stop::Refused(..)));
        self.run.problems = match played {
            Ok(()) => self.director.table(self.engine.state()).failures(
                &self.script.expect,
                Place::field("expect"),
                &self.run.events,
            ),
            Err(Stop::Check(problems)) => problems.into_iter().map(|problem| problem.at(place(&self))).collect(),
            Err(Stop::Problem(problem) | Stop::NoVerdict(problem)) => vec![problem.at(place(&self))],
            Err(Stop::Refused(objection, why)) => vec![refusal(objection.reason, &why).at(place(&self))],
        };
        if self.run.is_misfit {
            self.run.problems =
                std::mem::take(&mut self.run.problems).into_iter().map(|it| self.blame_payment(it)).collect();
        }
        self.director.findings.guide.picked_to_pay = self.director.picked_to_pay;
        Run { open: self.director.open, findings: self.director.findings, ..self.run }
    }

    /// Points out a permanent that a problem speaks of, if it is tapped because the game paid with it.
    fn blame_payment(&self, problem: Problem) -> Problem {
        let mut sources = self.director.picked_to_pay.iter().filter_map(|&id| self.engine.state().object(id));
        match sources.find(|it| it.tapped && !it.name.is_empty() && problem.message.contains(&*it.name)) {
            Some(source) => problem.note(format!(
                "{} was tapped for mana, since payment takes the oldest sources; give `pay`, or list it after the others",
                source.name
            )),
            None => problem,
        }
    }

    fn play_through(&mut self) -> Stopping<()> {
        if self.mode != Mode::Still {
            self.call(None)?;
        }
        while let Some(entry) = self.script.entries.get(self.director.progress.next) {
            let index = self.director.progress.advance();
            self.director.progress.turn = self.moment().turn;
            let is_answer = |guide: &&Guide| matches!(entry.kind, Kind::Reply(_)) || guide.use_of(index).is_some();
            if let Some(guide) = self.director.plan.guide.as_deref().filter(is_answer) {
                self.director.pass_over(guide, index)?;
                continue;
            }
            match entry.trial {
                _ if self.mode == Mode::Still && !matches!(entry.kind, Kind::Expect(_) | Kind::Label(..)) => {}
                Some(trial) => self.try_action(index, trial)?,
                None if self.mode == Mode::Probe => self.try_or_skip(index)?,
                None => self.perform(index)?,
            }
            self.take_stock(index);
        }
        Ok(())
    }

    /// Notes what an action has left to pay with, or compares that with the guide.
    fn take_stock(&mut self, index: usize) {
        let means = || Means::of(self.engine.state(), self.script.position.players.len());
        if self.mode == Mode::Guide {
            let means = means();
            self.director.findings.guide.means.push((index, means));
        } else if let Some(guide) = &self.director.plan.guide {
            let means = means();
            let casts =
                matches!(&self.script.entries[index].kind, Kind::Play(play) if matches!(play.how, How::Cast { .. }));
            if guide.was_paid_otherwise(index, &means) || (casts && guide.was_spent_otherwise(index, &means)) {
                self.director.doubt("the engine paid with other mana than the script takes for granted");
            }
        }
    }

    /// Has the engine save the game, and gives what must be put back along with it.
    fn save(&mut self) -> Progress<'s> {
        self.engine.save();
        self.director.progress.clone()
    }

    fn restore(&mut self, progress: Progress<'s>) {
        self.engine.restore();
        self.director.progress = progress;
    }

    /// Takes an entry, and puts the game back unless `keep` says so. Only the answers that it used stay used.
    fn rehearse(&mut self, index: usize, keep: impl FnOnce(&Stopping<()>) -> bool) -> Stopping<()> {
        let progress = self.save();
        let lengths = (self.run.events.len(), self.run.moves.len(), self.run.asides.len());
        let result = self.perform(index);
        if keep(&result) {
            self.engine.forget();
        } else {
            self.restore(Progress { next: self.director.progress.next, ..progress });
            self.run.events.truncate(lengths.0);
            self.run.moves.truncate(lengths.1);
            self.run.unfinished = None;
            self.run.asides.truncate(lengths.2);
        }
        result
    }

    fn try_action(&mut self, index: usize, trial: Trial) -> Stopping<()> {
        let result = self.rehearse(index, |result| !trial.is_settled_by(result));
        let ruling = self.judge_trial(index, trial, result)?;
        let told = self.director.table(self.engine.state()).trial(index, &ruling);
        self.note(Aside::Trial(Rank::Leads, told, ruling.objection()));
        Ok(())
    }

    /// Judges what came of a `Legal` or `Illegal` entry, once the game has been put back.
    fn judge_trial(&self, index: usize, trial: Trial, result: Stopping<()>) -> Stopping<Ruling> {
        let message = match (trial, result) {
            (Trial::Legal, Err(Stop::Refused(Objection { reason: found, .. }, why))) => {
                format!("expected this to be legal, but it is refused ({found:?}): {why}")
            }
            (Trial::Illegal(expected), Err(Stop::Refused(Objection { reason: found, .. }, why)))
                if found != expected =>
            {
                format!("expected this to be refused for {expected:?}, but the reason is {found:?}: {why}")
            }
            (Trial::Illegal(_), Ok(())) => return Err(self.script.was_allowed(index)),
            (Trial::Legal, Ok(())) => return Ok(Ruling::Allowed),
            (Trial::Illegal(_), Err(Stop::Refused(objection, why))) => return Ok(Ruling::Refused(objection, why)),
            (_, Err(stop)) => return Err(stop),
        };
        Err(Stop::Check(vec![Problem::failed(message).at(Place::action(index))]))
    }

    fn note(&mut self, aside: Aside) {
        self.run.asides.push((self.run.events.len(), aside));
    }

    fn try_or_skip(&mut self, index: usize) -> Stopping<()> {
        match self.rehearse(index, Result::is_ok) {
            Err(Stop::Problem(_) | Stop::Refused(..)) => Ok(()),
            result => result,
        }
    }

    fn perform(&mut self, index: usize) -> Stopping<()> {
        let kind = &self.script.entries[index].kind;
        let table = self.director.table(self.engine.state());
        match kind {
            Kind::Expect(checks) => {
                let failures = table.failures(checks, Place::action(index).item(0), &self.run.events);
                return if failures.is_empty() { Ok(()) } else { Err(Stop::Check(failures)) };
            }
            Kind::Label(label, what) => {
                self.director.labels[*label] = Some(table.pick(what, &Wanted::anything())?);
                return Ok(());
            }
            Kind::Reply(reply) => return Err(self.unasked(index, &reply.says).into()),
            _ if self.moment().outcome.is_some() => {
                return Err(Problem::failed("the game is over, so no further action can be taken").into());
            }
            _ => self.note(Aside::Action),
        }
        match kind {
            Kind::Play(play) => self.play(index, play),
            Kind::Attack(_) | Kind::Block(_) => self.declare(index),
            Kind::Resolve => self.resolve(),
            Kind::ResolveAll => self.resolve_all(),
            Kind::AdvanceTo(step, of) => self.advance_to(*step, *of),
            Kind::Concede(player) => self.call(Some((*player, Action::Concede))),
            Kind::Expect(_) | Kind::Label(..) | Kind::Reply(_) => Ok(()),
        }
    }

    fn unasked(&self, index: usize, says: &Says) -> Problem {
        let problem = Problem::failed(format!("nothing asked for this `{}` answer", says.word()));
        match &self.director.passed_over {
            Some((entry, question)) if *entry == index => {
                problem.note(format!("{question}, but that has only one legal answer, and it is not this one"))
            }
            _ => problem.help("an answer follows the action during which it is asked; remove it or move it there"),
        }
    }

    fn play(&mut self, index: usize, play: &'s Play) -> Stopping<()> {
        self.give_priority(play.by)?;
        let table = self.director.table(self.engine.state());
        if self.script.entries[index].trial.is_some() {
            // The refusal may come before these are looked at, and a reference to nothing must not go unnoticed.
            for reference in targets(&play.answers).chain(play.pay.iter().flat_map(|pay| &pay.sources)) {
                table.pick(reference, &Wanted::default())?;
            }
        }
        let action = match self.director.plan.guide.as_ref().and_then(|guide| guide.play_of(index)) {
            Some(ours) => table.action_like(ours, play),
            None => table.action(play, None),
        }?;
        self.run.asides.extend(table.beginning(play.by, &action).map(|aside| (self.run.events.len(), aside)));
        if self.mode == Mode::Guide {
            self.director.findings.guide.plays.push(Played::new(index, &action, self.engine.state()));
        }
        self.director.progress.begin(index, play, 0)?;
        self.call(Some((play.by, action))).map_err(|stop| match stop {
            Stop::Refused(objection, why) if objection.reason == Reason::Target => {
                Stop::Refused(objection, self.with_untried_targets(why))
            }
            stop => stop,
        })
    }

    /// Completes a refusal that came before the action's own targets were asked for, with those that it does not name.
    fn with_untried_targets(&self, why: String) -> String {
        let table = self.director.table(self.engine.state());
        let untried =
            self.director.progress.playing.iter().flat_map(|playing| targets(playing.answers.iter().copied()));
        let found = untried.filter_map(|reference| table.pick(reference, &Wanted::default()).ok());
        let names: Vec<_> = found.map(|target| table.name(target)).filter(|name| !why.contains(name)).collect();
        if names.is_empty() { why } else { format!("{why}, so it cannot target {}", and_list(names)) }
    }

    /// Starts the game or takes an action, up to the next priority. Each time a `Legal` or `Illegal` answer on the
    /// way has been tried, the game is put back and the call is made again without it.
    pub fn call(&mut self, action: Option<(PlayerId, Action)>) -> Stopping<()> {
        self.director.progress.speaker = self.director.progress.action;
        let (mut events, result) = loop {
            let before = self.director.may_try_an_answer().then(|| self.save());
            self.director.heard.clear();
            self.director.asides.clear();
            let reply = match &action {
                Some((player, action)) => self.engine.act(*player, action, &mut self.director),
                None => self.engine.start(&mut self.director),
            };
            let result = if self.director.has_sampled() {
                self.director.progress.trials.clear();
                Err(Stop::Check(Vec::new()))
            } else {
                self.explain(reply.result)
            };
            let trial = self.director.progress.trials.pop();
            let Some(progress) = before else { break (reply.events, result) };
            let expected = trial.and_then(|(entry, _)| self.script.entries[entry].trial);
            match trial.zip(expected) {
                Some(((entry, first), expected)) if expected.is_settled_by(&result) => {
                    let result = result.and_then(|()| Ok(self.director.progress.end_play()?));
                    let used = self.director.progress.used.split_off(first);
                    self.restore(progress);
                    let ruling = self.judge_trial(entry, expected, result)?;
                    self.director.proved.push(Proved { used, ruling });
                }
                _ => {
                    self.engine.forget();
                    let allowed = || trial.map_or(Ok(()), |(entry, _)| Err(self.script.was_allowed(entry)));
                    break (reply.events, result.and_then(|()| allowed()));
                }
            }
        };
        self.director.proved.clear();
        let earlier = self.run.events.len();
        self.run.asides.extend(self.director.asides.drain(..).map(|(before, aside)| (earlier + before, aside)));
        self.run.events.append(&mut events);
        if self.mode == Mode::Record {
            self.run.unfinished = Some(Move { action, answers: std::mem::take(&mut self.director.heard) });
        }
        result?;
        self.run.moves.extend(self.run.unfinished.take());
        self.settle()
    }

    /// Closes a call. An engine that asks in its own way may leave out a question, but not one that is on trial.
    fn settle(&mut self) -> Stopping<()> {
        let director = &mut self.director;
        let Some(guide) = director.plan.guide.as_deref() else {
            return director
                .progress
                .settle()
                .or_else(|it| if self.mode == Mode::Probe { Ok(()) } else { Err(it.into()) });
        };
        let playing = director.progress.playing.as_ref().map(|playing| playing.entry);
        match (director.progress.settle_loosely(), playing) {
            (Err(unasked), _) if director.is_on_trial() => return Err(Stop::NoVerdict(unsupported(&unasked.message))),
            (Err(_), Some(entry)) => director.miss_tie_break(guide, entry),
            _ => {}
        }
        Ok(())
    }

    /// Why a call did not finish, from what the director and the engine say.
    fn explain(&mut self, result: Result<(), Interruption>) -> Stopping<()> {
        let stop = self.director.stop.take();
        let failed = |message: &str| Problem::failed(message).at(self.director.place_of(None)).into();
        Err(match (stop, result) {
            (Some(stop @ Stop::Refused(..)), _) => stop,
            // A question may be without an answer only because the engine could not tell that it has none.
            (_, Err(Interruption::Undecided(message))) => Stop::NoVerdict(
                Problem::new(Status::Undecided, message)
                    .help("this says nothing of whether it is legal; try a position with fewer objects that differ"),
            ),
            (_, Err(Interruption::Unsupported(message))) => Stop::NoVerdict(Problem::new(Status::Unsupported, message)),
            (Some(stop), _) => stop,
            (None, Err(Interruption::Refused(refusal))) => refusal.into(),
            (None, Err(Interruption::Stopped)) => failed("the game was stopped before it finished"),
            (None, Err(Interruption::Failed(message))) => failed(&message),
            (None, Ok(())) => return Ok(()),
        })
    }
}

impl Trial {
    /// Whether the game is to be put back after this. If not, the scenario fails, and shows how far the game got.
    fn is_settled_by(self, result: &Stopping<()>) -> bool {
        matches!((self, result), (_, Err(Stop::Refused(..))) | (Self::Legal, Ok(())))
    }
}

fn targets<'a>(answers: impl IntoIterator<Item = &'a Says>) -> impl Iterator<Item = &'a Reference> {
    answers
        .into_iter()
        .filter_map(|says| if let Says::Target(all) = says { Some(all) } else { None })
        .flatten()
        .flatten()
}
