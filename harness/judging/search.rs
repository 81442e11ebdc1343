//! Following entries with every line of play that agrees with them.
//!
//! The log does not give every answer, and what an answer did may show only later, as with a spell's mode. So all the
//! lines that agree so far go on together. A difference is an entry that none of them survives, and it counts only if
//! nothing was left untried and nothing was missing from the position.

use std::hash::{DefaultHasher, Hasher};

use judgecall_engine::{Event, EventKind, Halt, ObjectId, View};

use super::answers::Breadth;
use super::attempt::{Attempt, Odometer, folded};
use super::compare::{Comparison, Mismatch};
use super::doubts::doubt;
use super::hindsight::Hindsight;
use super::line::Line;
use super::{Beat, Verdict};
use crate::log::Choice;
use crate::panics;

/// The most lines that go on together.
const MOST_LINES: usize = 32;
/// The most plays of one entry at one breadth.
const MOST_PLAYS: usize = 400;
/// The most plays of a game, which grows by `PLAYS_FOR_EACH` for each entry.
const PLAYS_OF_A_GAME: usize = 3000;
const PLAYS_FOR_EACH: usize = 10;
/// How many mismatches are told.
const TOLD: usize = 3;

const UNTRIED: &str = "there were too many possible answers to try";

/// Why a turn does not agree.
pub(super) struct Failure {
    /// The entry that no line survives, if the turn could be started.
    entry: Option<usize>,
    how: String,
    /// Why it may be no difference.
    pub doubt: Option<String>,
    /// The line that comes nearest, through that entry.
    pub line: Option<Box<Line>>,
}

impl Failure {
    pub fn no_position(why: String) -> Self {
        Self::unstarted(format!("the position cannot be rebuilt: {why}"))
    }

    pub fn nothing_played() -> Self {
        Self::unstarted("the game ends before anything is played".into())
    }

    fn unstarted(why: String) -> Self {
        Self { entry: None, how: String::new(), doubt: Some(why), line: None }
    }

    /// Of two starts, the one that gets further tells more.
    pub fn weight(&self) -> (Option<usize>, bool) {
        (self.entry, self.doubt.is_none())
    }

    pub fn verdict(&self) -> Verdict {
        match (self.entry, &self.doubt) {
            (Some(entry), None) => Verdict::Differs { entry, how: self.how.clone() },
            (Some(entry), Some(doubt)) => Verdict::NotJudged { why: format!("{doubt} (entry {entry}: {})", self.how) },
            (None, doubt) => Verdict::NotJudged { why: doubt.clone().unwrap_or_default() },
        }
    }
}

pub(super) struct Search<'a> {
    hindsight: &'a Hindsight<'a>,
    /// How many more plays the game may take.
    fuel: usize,
    /// Whether a line may have been lost since the stack was last empty.
    has_lost_lines: bool,
}

/// One play of an entry.
pub(super) struct Play {
    pub line: Line,
    pub table: View,
    pub events: Vec<Event>,
    /// A refusal is one mismatch.
    pub mismatches: Vec<Mismatch>,
    pub halt: Option<Halt>,
}

impl Play {
    /// The less, the nearer to Arena.
    fn distance(&self) -> (bool, usize, usize) {
        (self.halt.is_some(), self.mismatches.iter().filter(|it| !it.is_minor).count(), self.mismatches.len())
    }
}

impl<'a> Search<'a> {
    pub fn new(hindsight: &'a Hindsight<'a>, entries: usize) -> Self {
        Self { hindsight, fuel: PLAYS_OF_A_GAME + PLAYS_FOR_EACH * entries, has_lost_lines: false }
    }

    pub fn follow(&mut self, lines: Vec<Line>, beats: &[Beat]) -> Result<Vec<Line>, Failure> {
        let mut lines = beats.iter().try_fold(lines, |lines, beat| self.entry(&lines, beat))?;
        if beats.last().is_some_and(|last| !last.entry.lingers) {
            lines.iter_mut().for_each(|line| line.lacks.effects = false);
        }
        Ok(lines)
    }

    /// Plays the first entry of a turn from a position that has not been checked, and so checks it.
    pub fn enter_turn(&mut self, mut line: Line, first: &Beat) -> Result<Vec<Line>, Failure> {
        // What has lasted only until the end of the turn is missed by nothing after it, but a delayed trigger may be.
        line.lacks.effects = first.entry.lingers;
        self.entry(&[line], first).map_err(|failure| Failure::no_position(failure.how))
    }

    fn entry(&mut self, lines: &[Line], beat: &Beat) -> Result<Vec<Line>, Failure> {
        let (mut nearest, mut is_thorough) = (None::<Play>, true);
        for breadth in [Breadth::Likely, Breadth::All] {
            let (mut agreeing, mut plays) = (Vec::<Play>::new(), 0);
            is_thorough = true;
            for line in lines {
                let mut odometer = Odometer::default();
                loop {
                    // The first play of an entry is free, so that a game without choices is always judged.
                    if plays >= MOST_PLAYS || (self.fuel == 0 && plays > 0) || agreeing.len() == MOST_LINES {
                        is_thorough = false;
                        break;
                    }
                    (plays, self.fuel) = (plays + 1, self.fuel.saturating_sub(1));
                    match self.play(line, beat, breadth, &mut odometer, &mut is_thorough) {
                        None => {}
                        Some(play) if play.mismatches.is_empty() => {
                            let is_same = |it: &Play| it.line.unseen == play.line.unseen && it.table == play.table;
                            agreeing.extend((!agreeing.iter().any(is_same)).then_some(play));
                        }
                        Some(play) if nearest.as_ref().is_some_and(|it| it.distance() <= play.distance()) => {}
                        play => nearest = play,
                    }
                    if !odometer.advance() {
                        break;
                    }
                }
            }
            if !agreeing.is_empty() {
                self.has_lost_lines = !beat.view.stack.is_empty() && (self.has_lost_lines || !is_thorough);
                return Ok(agreeing.into_iter().map(|play| play.line).collect());
            }
        }
        let is_thorough = is_thorough && !std::mem::take(&mut self.has_lost_lines);
        let entry = Some(beat.entry.n);
        let Some(nearest) = nearest else {
            let is_unknown = beat.entry.decision.as_ref().is_some_and(|decision| decision.answer == Choice::Auto);
            let doubt = if is_unknown { "the log does not say what a player does" } else { UNTRIED };
            return Err(Failure { entry, how: "nothing fits".into(), doubt: Some(doubt.into()), line: None });
        };
        let doubt = doubt(&nearest, beat, self.hindsight).or_else(|| (!is_thorough).then(|| UNTRIED.into()));
        let mut mismatches: Vec<_> = nearest.mismatches.iter().collect();
        mismatches.sort_by_key(|mismatch| mismatch.is_minor);
        let how = mismatches.iter().take(TOLD).map(|it| it.words.as_str()).collect::<Vec<_>>().join("; ");
        let excess = nearest.mismatches.iter().find_map(|mismatch| mismatch.excess);
        Err(Failure {
            entry,
            how,
            doubt,
            line: Some(Box::new(Line { excess, events: nearest.events, ..nearest.line })),
        })
    }

    fn play(
        &self,
        from: &Line,
        beat: &Beat,
        breadth: Breadth,
        odometer: &mut Odometer,
        is_thorough: &mut bool,
    ) -> Option<Play> {
        let (mut line, hindsight) = (from.clone(), self.hindsight);
        let mut attempt = Attempt {
            beat,
            hindsight,
            breadth,
            odometer,
            pairs: std::mem::take(&mut line.pairs),
            objects: line.objects,
            moves: Vec::new(),
            hash: DefaultHasher::new(),
            is_thorough: true,
            has_guessed_a_name: false,
        };
        let played = panics::catch(|| attempt.play(&mut line.game));
        *is_thorough &= attempt.is_thorough;
        line.lacks.choices |= attempt.has_guessed_a_name;
        line.pairs = attempt.pairs;
        attempt.moves.into_iter().for_each(|made| line.push(made));
        let failed = |line, words, halt| {
            let mismatches = vec![Mismatch::new(words)];
            Some(Play { line, table: View::default(), events: Vec::new(), mismatches, halt: Some(halt) })
        };
        match played {
            Ok(Ok(())) => {}
            Ok(Err(Halt::Stopped)) => return None,
            Ok(Err(Halt::Refused(refusal))) => {
                return failed(line, format!("what Arena allows is refused here: {refusal}"), Halt::Refused(refusal));
            }
            Ok(Err(halt)) => return failed(line, halt.to_string(), halt),
            Err(panic) => return failed(line, panics::describe(&panic), Halt::Stopped),
        }

        let events: Vec<_> = line.game.take_journal().into_iter().map(|noted| noted.event).collect();
        let mut table = line.game.view();
        let comparison = Comparison { beat, hindsight, pairs: &line.pairs, ours: &table };
        let mut mismatches = comparison.tables();
        mismatches.extend(comparison.events(&events));
        table.objects.iter_mut().for_each(|object| object.arrived = 0);
        line.objects += (line.objects as u32..).take_while(|id| line.game.card_of(ObjectId(*id)).is_some()).count();
        let lasts = |event: &&Event| matches!(event.kind, EventKind::EffectBegan { .. } | EventKind::Delayed { .. });
        let effects = events.iter().filter(lasts).fold(line.unseen.1, |all, it| folded(all, format!("{it:?}")));
        line.unseen = (
            if table.stack.is_empty() { 0 } else { folded(line.unseen.0, attempt.hash.finish()) },
            if line.game.is_plain() { 0 } else { effects },
        );
        Some(Play { line, table, events, mismatches, halt: None })
    }
}
