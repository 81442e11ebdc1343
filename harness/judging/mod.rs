//! Holding our engine against a game that was played on Arena, turn by turn. `docs/arena.md` describes the verdicts.
//!
//! A turn is played from the game as the last turn left it, or else from a [`position`] made of Arena's table. Each entry
//! of the log is then one [`search`] for the answers with which our engine comes to the same table.

mod answers;
mod attempt;
mod compare;
mod doubts;
mod hindsight;
mod line;
mod pairs;
mod position;
mod search;
mod subsets;

use std::convert::Infallible;

use judgecall_engine::{Step, View};

use self::hindsight::Hindsight;
pub(crate) use self::line::{Line, Made};
use self::search::{Failure, Search};
use crate::data::Catalog;
use crate::log::{Choice, Entry, Gap, Log};

/// What came of one turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Agrees,
    Differs { entry: usize, how: String },
    NotJudged { why: String },
}

pub(crate) struct Judged {
    pub turn: u32,
    pub verdict: Verdict,
    /// How our engine played the turn: to its end if it agrees, and through the entry that differs if it does not.
    pub line: Option<Line>,
}

/// An entry, and Arena's table after it.
#[derive(Clone)]
struct Beat<'a> {
    entry: &'a Entry,
    view: View,
}

/// One for each turn of an imported log, in order. Any other log has none.
pub(crate) fn verdicts(log: &Log, catalog: &Catalog) -> Vec<Judged> {
    if !log.is_imported() {
        return Vec::new();
    }
    let hindsight = Hindsight::of(log, catalog);
    let search = Search::new(&hindsight, log.entries.len());
    let mut judge = Judge { hindsight: &hindsight, search, carried: Vec::new(), before: None, judged: Vec::new() };
    let (mut turn, mut entries) = (Vec::<Beat>::new(), log.entries.iter());
    let Ok(()) = log.walk(|_, view| {
        let Some(entry) = entries.next() else { return Ok(()) };
        if turn.last().is_some_and(|last| last.view.turn < view.turn) {
            judge.turn(std::mem::take(&mut turn), entry.gap);
        }
        turn.push(Beat { entry, view: view.clone() });
        Ok::<_, Infallible>(())
    });
    judge.turn(turn, None);
    judge.judged
}

/// The most turns in a row that are reported as missing.
const MOST_MISSING_TURNS: usize = 1000;

const GAP: &str = "the log has a gap";

struct Judge<'a> {
    hindsight: &'a Hindsight<'a>,
    search: Search<'a>,
    /// The ways in which our engine has agreed up to the end of the last turn.
    carried: Vec<Line>,
    /// The last entry of that turn.
    before: Option<Beat<'a>>,
    judged: Vec<Judged>,
}

impl<'a> Judge<'a> {
    /// `next` is the gap in the entry that follows these.
    fn turn(&mut self, mut beats: Vec<Beat<'a>>, next: Option<Gap>) {
        let Some(last) = beats.last().cloned() else { return };
        let turn = last.view.turn;
        let not_judged = |turn, why: &str| Judged { turn, verdict: Verdict::NotJudged { why: why.into() }, line: None };
        let missing = self.judged.last().map_or(1, |judged| judged.turn.saturating_add(1))..turn;
        self.judged.extend(missing.take(MOST_MISSING_TURNS).map(|turn| not_judged(turn, GAP)));

        let is_beyond_play = |beat: &mut Beat| {
            beat.entry.gap == Some(Gap::BreaksOff)
                || beat.entry.decision.as_ref().is_some_and(|decision| decision.answer == Choice::Concede)
        };
        while beats.pop_if(is_beyond_play).is_some() {}
        let has_gap =
            beats.iter().any(|beat| beat.entry.gap.is_some()) || (next.is_some() && last.view.step < Step::End);
        let obstacle = if has_gap { Some(GAP.into()) } else { self.hindsight.obstacle(&beats) };
        let carried = std::mem::take(&mut self.carried);
        if turn > 0 {
            let judged = obstacle.map_or_else(|| self.play(turn, &beats, carried), |why| not_judged(turn, &why));
            self.judged.push(judged);
        }
        self.before = Some(last).filter(|last| last.entry.gap.is_none() && turn > 0);
    }

    fn play(&mut self, turn: u32, beats: &[Beat], carried: Vec<Line>) -> Judged {
        let (mut carried, mut furthest) = (Some(carried), None::<Failure>);
        for start in [Start::Carried, Start::EndOfLastTurn, Start::ThisTurn] {
            let followed = match start {
                Start::Carried => match carried.take().filter(|lines| !lines.is_empty()) {
                    Some(lines) => self.search.follow(lines, beats),
                    None => continue,
                },
                Start::EndOfLastTurn => match (&self.before, beats) {
                    (Some(before), [first, rest @ ..]) => position::unchecked(before, self.hindsight)
                        .map_err(Failure::no_position)
                        .and_then(|line| self.search.enter_turn(line, first))
                        .and_then(|lines| self.search.follow(lines, rest)),
                    _ => continue,
                },
                // The reason of an earlier start says more than that something has triggered.
                Start::ThisTurn if furthest.is_some() && beats.first().is_some_and(|it| !it.view.stack.is_empty()) => {
                    continue;
                }
                Start::ThisTurn => self.start_afresh(beats),
            };
            match followed {
                Ok(lines) => {
                    let line = lines.first().cloned();
                    self.carried = lines;
                    return Judged { turn, verdict: Verdict::Agrees, line };
                }
                Err(failure) if furthest.as_ref().is_none_or(|best| best.weight() <= failure.weight()) => {
                    furthest = Some(failure);
                }
                Err(_) => {}
            }
        }
        let failure = furthest.unwrap_or_else(|| Failure::no_position(String::new()));
        Judged {
            turn,
            verdict: failure.verdict(),
            line: failure.line.filter(|_| failure.doubt.is_none()).map(|line| *line),
        }
    }

    /// Starts at the turn's first priority. A position has no first turn, in which the draw is skipped (103.8a), so that
    /// one starts after its upkeep.
    fn start_afresh(&mut self, mut beats: &[Beat]) -> Result<Vec<Line>, Failure> {
        if let [upkeep, next, ..] = beats
            && (upkeep.view.turn, upkeep.view.step, next.view.step) == (1, Step::Upkeep, Step::Main1)
        {
            beats = &beats[1..];
        }
        let [first, rest @ ..] = beats else { return Err(Failure::nothing_played()) };
        if rest.is_empty() {
            return Err(Failure::nothing_played());
        }
        let line = position::checked(first, self.hindsight).map_err(Failure::no_position)?;
        self.search.follow(vec![line], rest)
    }
}

/// Where a turn is played from, the best first.
#[derive(Clone, Copy)]
enum Start {
    /// The game as our engine has played it so far, with all that a table does not show.
    Carried,
    /// Arena's last table of the turn before. It is checked once that turn's effects have ended.
    EndOfLastTurn,
    ThisTurn,
}
