//! Validating and playing a scenario, and what comes of it.

use judgecall_model::{EventKind, Name};

use crate::problem::{Problem, Result, Status};
use crate::prose::Detail;
use crate::{Capability, Cards, Engine, GameState, Mode, OpenQuestion, Place, Run, Scenario, Script, panics};

/// How a scenario came out, its snapshot aside.
#[derive(Debug)]
pub struct Verdict {
    /// How it came out.
    pub status: Status,
    /// It is empty exactly if the scenario passed.
    pub problems: Vec<Problem>,
    /// The script and its run, if it got that far.
    pub played: Option<(Script, Run)>,
}

impl From<Problem> for Verdict {
    fn from(problem: Problem) -> Self {
        Self { status: problem.status, problems: vec![problem], played: None }
    }
}

/// Parses and plays a scenario's text.
pub fn judge(source: &str, cards: &dyn Cards, engine: &mut dyn Engine, mode: Mode) -> Verdict {
    Scenario::parse(source).map_or_else(Verdict::from, |scenario| scenario.judge(cards, engine, mode))
}

impl Scenario {
    /// Validates and plays the scenario, and leaves the engine where it stopped. A panic on the way is its failure.
    pub fn judge(&self, cards: &dyn Cards, engine: &mut dyn Engine, mode: Mode) -> Verdict {
        let played = panics::catch(|| self.play(cards, engine, mode).unwrap_or_else(Verdict::from));
        let mut verdict = played.unwrap_or_else(|panic| Problem::failed(panics::describe(&panic)).into());
        if mode != Mode::Try {
            self.excuse(&mut verdict);
        }
        verdict
    }

    /// Plays the actions and keeps their moves, for a game that is to go on from there. It needs no title and no check,
    /// and one that does not hold is no error.
    pub fn stage(&self, cards: &dyn Cards, engine: &mut dyn Engine) -> Result<(Script, Run)> {
        let script = Script::bind(self, cards, engine)?;
        let run = panics::catch(|| script.play(engine, Mode::Record));
        let run = run.map_err(|panic| Problem::failed(panics::describe(&panic)))??;
        match run.problems.iter().find(|problem| run.is_misfit || problem.status != Status::Failed) {
            Some(problem) => Err(problem.clone()),
            None => Ok((script, run)),
        }
    }

    /// The same for an engine that lacks [`Capability::SameQuestions`]. The script is first played through a reference
    /// engine, which has it, to learn what the script takes for granted. `known_failure` is about that one alone.
    pub fn judge_beside(&self, cards: &dyn Cards, reference: &mut dyn Engine, engine: &mut dyn Engine) -> Verdict {
        let played = panics::catch(|| self.play_beside(cards, reference, engine).unwrap_or_else(Verdict::from));
        played.unwrap_or_else(|panic| Problem::failed(panics::describe(&panic)).into())
    }

    fn play_beside(&self, cards: &dyn Cards, reference: &mut dyn Engine, engine: &mut dyn Engine) -> Result<Verdict> {
        let mut verdict = self.play(cards, reference, Mode::Guide)?;
        // A script that fits no engine's questions must not pass on the strength of loose matching.
        let is_misfit = |(_, run): &mut (Script, Run)| run.is_misfit && self.known_failure.is_none();
        let Some((mut script, ours)) = verdict.played.take_if(|it| verdict.status != Status::Invalid && !is_misfit(it))
        else {
            let note = |problem: Problem| problem.note("this is judgecall's own engine; the other was not asked");
            return Ok(Verdict { problems: verdict.problems.into_iter().map(note).collect(), ..verdict });
        };
        let mut run = script.play_beside(ours, reference, engine).map_err(|problem| match problem.status {
            Status::Invalid => Problem::new(Status::Unsupported, &problem.message).at(Place::field("setup")),
            _ => problem,
        })?;
        let problems = std::mem::take(&mut run.problems);
        let status = problems.first().map_or(Status::Passed, |first| first.status);
        Ok(Verdict { status, problems, played: Some((script, run)) })
    }

    fn play(&self, cards: &dyn Cards, engine: &mut dyn Engine, mode: Mode) -> Result<Verdict> {
        let script =
            if mode == Mode::Try { Script::bind(self, cards, engine) } else { Script::new(self, cards, engine) }?;
        let mut run = script.play(engine, mode)?;
        let (game, mut problems) = (engine.state(), std::mem::take(&mut run.problems));
        // A game that was stopped halfway through something may not bear looking at.
        run.table = panics::catch(|| game.view()).ok();
        // A run that stops early may not have got to the token that it cites.
        let is_due = |name: &Name| problems.is_empty() || !name.ends_with(" Token");
        let is_cut_short = problems.iter().any(|problem| problem.status == Status::Unsupported)
            || (mode == Mode::Try && run.open.is_some());
        let unseen = script.doubts.iter().find(|doubt| is_due(&doubt.name) && !run.has_seen(&doubt.name, game));
        if let Some(doubt) = unseen.filter(|_| !is_cut_short) {
            problems = vec![if engine.capabilities().has(Capability::Events) {
                doubt.problem(&script, game, cards)
            } else {
                Problem::lacking(&format!("report events, to tell whether anything was named {:?}", doubt.name))
                    .at(doubt.place)
            }];
        }
        let is_invalid = problems.iter().any(|problem| problem.status == Status::Invalid);
        let status =
            if is_invalid { Status::Invalid } else { problems.first().map_or(Status::Passed, |first| first.status) };
        Ok(Verdict { status, problems, played: Some((script, run)) })
    }
}

impl Run {
    /// Whether anything in the game has had this name.
    fn has_seen(&self, name: &str, game: &dyn GameState) -> bool {
        let bore_it = |kind: &EventKind| match kind {
            EventKind::Moved { object, .. } | EventKind::Triggered { source: Some(object), .. } => object.1 == name,
            _ => false,
        };
        self.events.iter().any(|noted| bore_it(&noted.event.kind))
            || game.object_ids().into_iter().any(|id| game.name_of(id) == name)
    }
}

impl Verdict {
    /// The position, what happened, and then the table. A snapshot is the brief one.
    pub fn transcript(&self, detail: Detail) -> Option<String> {
        let (script, run) = self.played.as_ref()?;
        Some(script.transcript(run, run.table.as_ref()?, detail))
    }

    /// The question at which it stopped for want of an answer.
    pub fn open_question(&self) -> Option<&OpenQuestion> {
        self.played.as_ref()?.1.open.as_ref()
    }

    /// Whether the game goes on, with something still to resolve.
    pub fn leaves_a_stack(&self) -> bool {
        let table = self.played.as_ref().and_then(|(_, run)| run.table.as_ref());
        table.is_some_and(|table| table.outcome.is_none() && !table.stack.is_empty())
    }

    /// The last few things that happened, in words.
    pub fn last_events(&self, count: usize) -> Vec<String> {
        let Some((script, run)) = &self.played else { return Vec::new() };
        let mut lines = script.narrator().story(run.events.iter().map(|noted| &noted.event), Detail::Brief);
        lines.split_off(lines.len().saturating_sub(count))
    }
}
