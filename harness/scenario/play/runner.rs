//! Taking a script's actions one after another.

use judgecall_engine::{Action, Game, Halt, PlayerId, Reason};

use super::director::Director;
use super::pick::Wanted;
use super::{Mode, Move, Run, Stop, Stopping, refusal, undecided};
use crate::prose::and_list;
use crate::scenario::place::Place;
use crate::scenario::problem::Problem;
use crate::scenario::script::{Kind, Play, Reference, Says, Script};

pub(super) struct Runner<'s> {
    pub script: &'s Script,
    mode: Mode,
    pub director: Director<'s>,
    pub run: Run,
}

impl<'s> Runner<'s> {
    pub fn new(script: &'s Script, game: Game, mode: Mode) -> Self {
        let run = Run {
            game,
            events: Vec::new(),
            moves: Vec::new(),
            problems: Vec::new(),
            is_misfit: false,
            marks: Vec::new(),
        };
        Self { script, mode, director: Director::new(script, mode), run }
    }

    pub fn run(mut self) -> Run {
        let place = |runner: &Self| runner.director.place_of(runner.director.progress.speaker);
        let played = self.play_through();
        self.run.is_misfit = matches!(played, Err(Stop::Problem(_) | Stop::Refused(..)));
        self.run.problems = match played {
            Ok(()) => self.director.table(&self.run.game).failures(
                &self.script.expect,
                Place::field("expect"),
                &self.run.events,
            ),
            Err(Stop::Check(problems)) => problems.into_iter().map(|problem| problem.at(place(&self))).collect(),
            Err(Stop::Problem(problem)) => vec![problem.at(place(&self))],
            Err(Stop::Undecided(limit)) => vec![undecided(limit).at(place(&self))],
            Err(Stop::Refused(reason, why)) => vec![refusal(reason, &why).at(place(&self))],
        };
        self.run
    }

    fn play_through(&mut self) -> Stopping<()> {
        if self.mode != Mode::Still {
            self.call(None)?;
        }
        while let Some(entry) = self.script.entries.get(self.director.progress.next) {
            let progress = &mut self.director.progress;
            let index = progress.next;
            (progress.action, progress.speaker, progress.next) = (Some(index), Some(index), index + 1);
            match entry.illegal {
                _ if self.mode == Mode::Still && !matches!(entry.kind, Kind::Expect(_) | Kind::Label(..)) => {}
                Some(reason) => self.expect_refusal(index, reason)?,
                None if self.mode == Mode::Probe => self.try_or_skip(index)?,
                None => self.perform(index)?,
            }
        }
        Ok(())
    }

    /// Takes an entry on a copy of the game, which is then thrown away. Only the answers that it used stay used.
    fn rehearse(&mut self, index: usize, keep: impl FnOnce(&Stopping<()>) -> bool) -> Stopping<()> {
        let (game, mut progress) = (self.run.game.clone(), self.director.progress.clone());
        let lengths = (self.run.events.len(), self.run.moves.len(), self.run.marks.len());
        let result = self.perform(index);
        if !keep(&result) {
            progress.next = self.director.progress.next;
            (self.run.game, self.director.progress) = (game, progress);
            self.run.events.truncate(lengths.0);
            self.run.moves.truncate(lengths.1);
            self.run.marks.truncate(lengths.2);
        }
        result
    }

    fn expect_refusal(&mut self, index: usize, expected: Reason) -> Stopping<()> {
        match self.rehearse(index, |result| !matches!(result, Err(Stop::Refused(..)))) {
            Ok(()) => Err(self.script.was_allowed(index)),
            Err(Stop::Refused(reason, why)) => self.accept_refusal(index, expected, reason, &why),
            Err(stop) => Err(stop),
        }
    }

    /// Judges the refusal of an `Illegal` entry, once the game has been put back.
    fn accept_refusal(&mut self, index: usize, expected: Reason, found: Reason, why: &str) -> Stopping<()> {
        if found != expected {
            let message = format!("expected this to be refused for {expected:?}, but the reason is {found:?}: {why}");
            return Err(Stop::Check(vec![Problem::failed(message).at(Place::action(index))]));
        }
        self.run.marks.push((index, self.run.events.len()));
        Ok(())
    }

    fn try_or_skip(&mut self, index: usize) -> Stopping<()> {
        match self.rehearse(index, Result::is_ok) {
            Err(Stop::Problem(_) | Stop::Refused(..)) => Ok(()),
            result => result,
        }
    }

    fn perform(&mut self, index: usize) -> Stopping<()> {
        let kind = &self.script.entries[index].kind;
        let table = self.director.table(&self.run.game);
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
            _ if self.run.game.outcome().is_some() => {
                return Err(Problem::failed("the game is over, so no further action can be taken").into());
            }
            _ => self.run.marks.push((index, self.run.events.len())),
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
        let table = self.director.table(&self.run.game);
        if self.script.entries[index].illegal.is_some() {
            // The refusal may come before these are looked at, and a reference to nothing must not go unnoticed.
            for reference in targets(&play.answers).chain(play.pay.iter().flat_map(|pay| &pay.sources)) {
                table.pick(reference, &Wanted::default())?;
            }
        }
        let action = table.action(play, None)?;
        self.director.progress.begin(index, play, 0)?;
        self.call(Some((play.by, action))).map_err(|stop| match stop {
            Stop::Refused(Reason::Target, why) => Stop::Refused(Reason::Target, why + &self.untried_targets()),
            stop => stop,
        })
    }

    /// The end of a refusal that came before the action's own targets were asked for.
    fn untried_targets(&self) -> String {
        let table = self.director.table(&self.run.game);
        let untried =
            self.director.progress.playing.iter().flat_map(|playing| targets(playing.answers.iter().copied()));
        let found = untried.filter_map(|reference| table.pick(reference, &Wanted::default()).ok());
        let names: Vec<_> = found.map(|target| table.name(target)).collect();
        if names.is_empty() { String::new() } else { format!(", so it cannot target {}", and_list(names)) }
    }

    /// Starts the game or takes an action, up to the next priority. Each time an `Illegal` answer on the way is
    /// refused, the game is put back and the call is made again without it.
    pub fn call(&mut self, action: Option<(PlayerId, Action)>) -> Stopping<()> {
        self.director.progress.speaker = self.director.progress.action;
        let result = loop {
            let before =
                self.director.may_try_illegal().then(|| (self.run.game.clone(), self.director.progress.clone()));
            self.director.heard.clear();
            let result = match &action {
                Some((player, action)) => self.run.game.act(*player, action, &mut self.director),
                None => self.run.game.start(&mut self.director),
            };
            let result = match (self.director.stop.take(), result) {
                (Some(stop @ Stop::Refused(..)), _) => Err(stop),
                // A question may be without an answer only because the engine could not tell that it has none.
                (_, Err(Halt::Undecided(limit))) => Err(Stop::Undecided(limit)),
                (Some(stop), _) => Err(stop),
                (None, Err(Halt::Refused(refusal))) => Err(Stop::Refused(refusal.reason, refusal.message)),
                (None, Err(halt)) => Err(Problem::failed(halt.to_string()).at(self.director.place_of(None)).into()),
                (None, Ok(())) => Ok(()),
            };
            let (Some((entry, first)), Some((game, progress))) = (self.director.progress.trials.pop(), before) else {
                break result;
            };
            match (result, self.script.entries[entry].illegal) {
                (Err(Stop::Refused(reason, why)), Some(expected)) => {
                    self.director.proved.push(self.director.progress.used.split_off(first));
                    (self.run.game, self.director.progress) = (game, progress);
                    self.accept_refusal(entry, expected, reason, &why)?;
                }
                (Err(stop), _) => break Err(stop),
                (Ok(()), _) => break Err(self.script.was_allowed(entry)),
            }
        };
        self.director.proved.clear();
        if !self.run.game.journal().is_empty() {
            self.run.events.append(&mut self.run.game.take_journal());
        }
        result?;
        if self.mode == Mode::Record {
            self.run.moves.push(Move { action, answers: std::mem::take(&mut self.director.heard) });
        }
        self.director
            .progress
            .settle()
            .or_else(|problem| if self.mode == Mode::Probe { Ok(()) } else { Err(problem.into()) })
    }
}

fn targets<'a>(answers: impl IntoIterator<Item = &'a Says>) -> impl Iterator<Item = &'a Reference> {
    answers
        .into_iter()
        .filter_map(|says| if let Says::Target(all) = says { Some(all) } else { None })
        .flatten()
        .flatten()
}
