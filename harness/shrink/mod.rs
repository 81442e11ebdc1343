//! Making a scenario as small as it can be while something about it stays so.
//!
//! Parts are dropped in ever smaller runs, as in delta debugging. Two things get it further than that: the first actions
//! are replaced by the position that they lead to, and a script that no longer fits its game is mended. Every smaller
//! scenario is played before it is kept, so neither has to be right.

mod essence;
mod parts;
mod tree;

use std::fmt;

use serde::Serialize;

pub(crate) use self::essence::{keeping_events, keeping_verdict};
use self::parts::{Part, is_answer, is_check};
use self::tree::Node;
use crate::data::Catalog;
use crate::extract::setup_of;
use crate::own_engine::OwnEngine;
use crate::prose::counted;
use crate::scenario::{self, Mode, Place, Problem, Status, Verdict};

/// How much may be played, in events and in bytes of scenarios. That is a few hundred times what a long game needs.
const MAX_WORK: usize = 200_000_000;

/// What an event counts for.
const WORK_FOR_AN_EVENT: usize = 20;

/// How many entries are dropped or added to make a script fit again.
const MAX_MENDS: usize = 6;

/// How many of the last positions are each tried as a start. Before those, the gaps double.
const LATEST_STARTS: usize = 8;

/// A scenario that nothing more could be dropped from.
pub(crate) struct Shrunk {
    pub text: String,
    pub before: Size,
    pub after: Size,
    /// Whether it stopped at the limit on work, so that shrinking it again may get further.
    pub gave_up: bool,
}

/// How much a scenario holds. Filler is not counted, and answers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Size {
    pub players: usize,
    pub cards: usize,
    pub actions: usize,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { players, cards, actions } = *self;
        write!(f, "{}, {} and {}", counted(players, "player"), counted(cards, "card"), counted(actions, "action"))
    }
}

/// What becomes of a scenario's checks, `Legal` and `Illegal` entries included.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Checks {
    Keep,
    /// They are dropped like anything else.
    Thin,
}

/// Says whether a smaller scenario will do, given its text and our engine's verdict on it.
pub(crate) type Keeps<'a> = dyn FnMut(&str, &Verdict) -> bool + 'a;

/// The smallest scenario found that `keeps` accepts, or else this one. It fails if this one is invalid.
pub(crate) fn shrink(text: &str, catalog: &Catalog, checks: Checks, keeps: &mut Keeps) -> Result<Shrunk, Problem> {
    let best = read_valid(text, catalog)?;
    Ok(Shrinker { best, catalog, checks, keeps, work: 0 }.run())
}

fn read_valid(text: &str, catalog: &Catalog) -> Result<Node, Problem> {
    let invalid = judge(text, catalog).problems.into_iter().find(|problem| problem.status == Status::Invalid);
    invalid.map_or_else(|| read(text, catalog), Err)
}

fn judge(text: &str, catalog: &Catalog) -> Verdict {
    scenario::judge(text, catalog, &mut OwnEngine::new(catalog), Mode::Strict)
}

/// The tree of a scenario that has been seen to be valid, and so lists no more cards than the limit.
fn read(text: &str, catalog: &Catalog) -> Result<Node, Problem> {
    let mut tree =
        Node::parse(text).ok_or_else(|| Problem::invalid("the scenario cannot be taken apart").at(Place::FILE))?;
    let own: Vec<_> =
        tree.items("cards").iter().filter_map(|card| Some(card.get("name")?.text()?.to_owned())).collect();
    tree.spell_out(&|text| catalog.knows(text) || own.iter().any(|name| name == text));
    Ok(tree)
}

struct Shrinker<'a, 'k> {
    best: Node,
    catalog: &'a Catalog,
    checks: Checks,
    keeps: &'a mut Keeps<'k>,
    work: usize,
}

/// Each scenario that is kept weighs less than the one before, so shrinking ends.
fn weight(scenario: &Node) -> (usize, usize, usize, usize) {
    let Size { players, cards, actions } = Size::of(scenario);
    (actions, players, cards, scenario.paths(&|_| true).len())
}

impl Shrinker<'_, '_> {
    fn run(mut self) -> Shrunk {
        let before = Size::of(&self.best);
        loop {
            let earlier = weight(&self.best);
            if self.checks == Checks::Thin {
                self.thin(Part::Check);
                self.thin(Part::Test);
            }
            self.start_later();
            for part in [Part::Filler, Part::Player, Part::Card, Part::Action, Part::Item, Part::Detail] {
                self.thin(part);
            }
            self.drop_labels();
            if weight(&self.best) == earlier {
                break;
            }
        }
        Shrunk { text: self.best.laid_out(), before, after: Size::of(&self.best), gave_up: self.is_spent() }
    }

    fn is_spent(&self) -> bool {
        self.work > MAX_WORK
    }

    fn play(&mut self, text: &str, engine: &mut OwnEngine, mode: Mode) -> Verdict {
        let verdict = scenario::judge(text, self.catalog, engine, mode);
        self.work += text.len() + verdict.played.as_ref().map_or(0, |(_, run)| run.events.len() * WORK_FOR_AN_EVENT);
        verdict
    }

    /// Keeps a scenario if it will do, as it is or once it is mended.
    fn offer(&mut self, mut scenario: Node) -> bool {
        for _ in 0..=MAX_MENDS {
            if self.is_spent() {
                break;
            }
            let text = scenario.flat();
            let verdict = self.play(&text, &mut OwnEngine::new(self.catalog), Mode::Strict);
            if weight(&scenario) < weight(&self.best) && (self.keeps)(&text, &verdict) {
                self.best = scenario;
                return true;
            }
            if mend(&mut scenario, &verdict).is_none() {
                break;
            }
        }
        false
    }

    /// Tries to drop all such parts, then each half of them, and so on down to each alone. The last go first.
    fn thin(&mut self, part: Part) {
        let mut paths = part.paths(&self.best);
        let mut run = paths.len();
        while run > 0 && !self.is_spent() {
            let mut end = paths.len();
            while end > 0 && !self.is_spent() {
                let start = end.saturating_sub(run);
                if self.offer(parts::dropping(&self.best, &paths[start..end])) {
                    paths = part.paths(&self.best);
                }
                end = start.min(paths.len());
            }
            run = if run == 1 { 0 } else { run.min(paths.len()).div_ceil(2) };
        }
    }

    fn drop_labels(&mut self) {
        let mut place = 0;
        while let Some(scenario) = parts::unlabelled(&self.best, place).filter(|_| !self.is_spent()) {
            place += usize::from(!self.offer(scenario));
        }
    }

    /// Replaces as many of the first actions as it can by the position that they lead to.
    fn start_later(&mut self) {
        let actions = self.best.items("actions");
        let unchecked = actions.iter().position(is_check).unwrap_or(actions.len());
        let cuts: Vec<_> = (1..=unchecked).rev().filter(|&cut| !actions.get(cut).is_some_and(is_answer)).collect();
        let (mut next, mut tried) = (0, 0);
        while let Some(&cut) = cuts.get(next).filter(|_| !self.is_spent()) {
            next += 1;
            let Some(later) = self.starting_after(cut) else { continue };
            if self.offer(later) {
                return;
            }
            tried += 1;
            next += if tried < LATEST_STARTS { 0 } else { next / 2 };
        }
    }

    fn starting_after(&mut self, cut: usize) -> Option<Node> {
        let (first, rest) = self.best.items("actions").split_at(cut);
        let (mut opening, mut later) = (self.best.clone(), self.best.clone());
        opening.children.retain(|field| ["cards", "setup", "seed"].contains(&&*field.field));
        opening.set_list("actions", first.to_vec());
        later.set_list("actions", rest.to_vec());
        let mut engine = OwnEngine::new(self.catalog);
        let verdict = self.play(&opening.flat(), &mut engine, Mode::Try);
        let (script, run) = verdict.played.as_ref().filter(|_| verdict.status == Status::Passed)?;
        let game = Some(engine.game()).filter(|game| crate::log::is_at_rest(game))?;
        let setup = setup_of(game, script, run, self.catalog);
        *later.get_mut("setup")? = read(&format!("({setup})"), self.catalog).ok()?.take("setup")?;
        Some(parts::dropping(&later, &[]))
    }
}

/// Answers the question that a script left open, or drops the entry that did not fit.
fn mend(scenario: &mut Node, verdict: &Verdict) -> Option<()> {
    let actions = &mut scenario.get_mut("actions")?.children;
    if let Some(open) = verdict.open_question() {
        let answers = Node::parse(&format!("[{}]", open.lines.first()?))?.children;
        let place = open.after_entries.min(actions.len());
        actions.splice(place..place, answers);
    } else {
        let misfit = verdict.problems.first().filter(|it| it.status == Status::Failed && !verdict.has_fitted())?;
        let entry = misfit.place()?.item_of("actions").filter(|&entry| !actions.get(entry).is_none_or(is_check))?;
        actions.remove(entry);
    }
    Some(())
}
