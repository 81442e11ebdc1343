//! One try at a scenario: from one start, with so much care.

use judgecall_engine::{Game, PlayerId};

use super::cards::Cards;
use super::names::Names;
use super::script::{self, Scripted};
use super::setup::SetupWriter;
use super::text::quoted;
use super::{Care, seated};
use crate::log::Move;
use crate::own_engine::{OwnEngine, State};
use crate::scenario::{self, Engine, Mode, Verdict, unlikeness};

/// Writes the items of `expect` for what a script leads to, given the players who are in the scenario.
pub(super) type Checks<'a> = &'a dyn Fn(&Scripted, &[PlayerId], &mut Names) -> Vec<String>;

pub(super) struct Draft<'a> {
    cards: &'a Cards<'a>,
    pub start: &'a Game,
    setup: String,
    pub scripted: Scripted,
    checks: Vec<String>,
    /// What its table is known to differ in from the game's.
    pub differs: Vec<String>,
    /// Whether it has lost a check that holds in the game.
    pub is_weakened: bool,
}

impl<'a> Draft<'a> {
    pub fn new(cards: &'a Cards<'a>, start: &'a Game, moves: &[Move], care: Care, checks: Checks) -> Self {
        let mut names = Names::new(start, care);
        let write = |names: &mut Names| {
            let mut writer = SetupWriter::new(start, names, cards, care);
            let (setup, differs) = (writer.write(), writer.unsaid);
            let scripted = script::write(start, moves, names, care);
            let checks = checks(&scripted, &seated(start), names);
            Self { cards, start, setup, scripted, checks, differs, is_weakened: false }
        };
        write(&mut names);
        names.settle(start);
        write(&mut names)
    }

    pub fn actions(&self) -> usize {
        self.scripted.lines.len()
    }

    pub fn text(&self, title: &str) -> String {
        let mut text = format!("Scenario(\n    title: {},\n{}{}", quoted(title), self.cards.made_up(), self.setup);
        if self.actions() > 0 {
            let lines: String = self.scripted.lines.iter().map(|action| format!("        {action},\n")).collect();
            text.extend(["    actions: [\n", &lines, "    ],\n"]);
        }
        text + "    expect: [\n" + &self.checks.concat() + "    ],\n)\n"
    }

    pub fn judge(&self, engine: &mut OwnEngine) -> Verdict {
        scenario::judge(&self.text("A draft"), self.cards.catalog, engine, Mode::Strict)
    }

    /// Plays it, drops the checks that its own table does not meet, and notes how that differs from the game's. It
    /// fails if the script does not fit, or no check is left.
    pub fn verify(mut self) -> Result<Self, String> {
        let mut engine = OwnEngine::new(self.cards.catalog);
        let verdict = self.judge(&mut engine);
        let check = |problem: &scenario::Problem| problem.place()?.item_of("expect").filter(|_| verdict.has_fitted());
        let failing = verdict.problems.iter().map(|problem| check(problem).ok_or_else(|| problem.message.clone()));
        let failing = failing.collect::<Result<Vec<_>, _>>()?;
        let all = (0..).map(PlayerId).take(engine.game().player_count()).collect::<Vec<_>>();
        self.differs.extend(unlikeness((engine.state(), &all), (&State(&self.scripted.game), &seated(self.start))));
        self.differs.sort();
        self.differs.dedup();
        if failing.is_empty() {
            return Ok(self);
        }
        let mut places = 0..;
        self.checks.retain(|_| places.next().is_some_and(|place| !failing.contains(&place)));
        self.is_weakened = true;
        self.judge(&mut engine).problems.first().map_or(Ok(()), |problem| Err(problem.message.clone())).map(|()| self)
    }
}
