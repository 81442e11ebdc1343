//! Checks, and the refusal of those that cannot fail.

use judgecall_model::{Counter, Daytime, Mana, PlayerId, Step, Zone};
use serde::Serialize;

use super::binder::{self, Binder};
use super::{Pattern, Reference, Test};
use crate::place::Place;
use crate::problem::{Problem, Result};
use crate::{Capability, CardSource, syntax};

#[derive(Debug, Serialize)]
pub(crate) enum Check {
    Is(Reference, Pattern),
    /// The pattern always has a zone.
    Count(u32, Pattern),
    Player(PlayerId, Vec<PlayerTest>),
    Stack(Vec<Reference>),
    Turn {
        step: Option<Step>,
        active: Option<PlayerId>,
        priority: Option<PlayerId>,
        daytime: Option<Daytime>,
    },
    Happened(u32, Happening, Reference),
}

#[derive(Debug, Serialize)]
pub(crate) enum PlayerTest {
    Life(i32),
    Counters(Counter, u32),
    /// All of the player's cards there, in any order.
    Holds(Zone, Vec<Reference>),
    HandSize(usize),
    LibrarySize(usize),
    LibraryTop(Vec<Reference>),
    /// The bottom card last.
    LibraryBottom(Vec<Reference>),
    CommanderDamage(Reference, u32),
    Pool(Mana),
    CitysBlessing(bool),
    Monarch(bool),
    ControlledBy(PlayerId),
    Initiative(bool),
    /// Empty for a player who is in no dungeon.
    Room(String),
    DungeonsCompleted(usize),
    Speed(u8),
    Lost(bool),
    Won(bool),
    /// The game has ended in a draw.
    Drew(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Happening {
    Dies,
    Enters,
    Leaves,
    Cast,
    Triggers,
    Sacrifices,
    Discards,
    Reveals,
    Draws,
    GainsLife,
    LosesLife,
    Shuffles,
    Damaged,
    Moves { from: Option<Zone>, to: Option<Zone> },
    CountersPut(Tally),
    CountersRemoved(Tally),
}

/// The counters that are put on or removed at one time. What is not given can be anything.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Tally {
    pub kind: Option<Counter>,
    pub amount: Option<u32>,
}

impl Tally {
    fn new(kind: Option<&str>, amount: Option<u32>) -> Result<Self> {
        if amount == Some(0) {
            let problem = Problem::invalid("no event is of 0 counters").on("amount");
            return Err(problem.help("leave `amount` out, and write `Happened(0, …)`"));
        }
        Ok(Self { kind: kind.map(binder::counter).transpose()?, amount })
    }
}

impl Happening {
    fn word(self) -> String {
        format!("{self:?}").chars().take_while(char::is_ascii_alphabetic).collect()
    }

    /// The event as an author would write it, given what it is about.
    pub fn show(self, about: &str) -> String {
        let tally = |Tally { kind, amount }| {
            [kind.map(|kind| format!("kind: \"{kind}\"")), amount.map(|amount| format!("amount: {amount}"))]
        };
        let (field, rest) = match self {
            Self::Moves { from, to } => {
                ("card", [from.map(|zone| format!("from: {zone:?}")), to.map(|zone| format!("to: {zone:?}"))])
            }
            Self::CountersPut(counters) => ("on", tally(counters)),
            Self::CountersRemoved(counters) => ("from", tally(counters)),
            _ => return format!("{self:?}({about})"),
        };
        let fields: Vec<_> = [format!("{field}: {about}")].into_iter().chain(rest.into_iter().flatten()).collect();
        format!("{}({})", self.word(), fields.join(", "))
    }
}

fn cannot_fail(what: &str) -> Problem {
    Problem::invalid(format!("this check cannot fail: {what}"))
}

impl Binder<'_> {
    pub(super) fn checks(&mut self, written: &[syntax::Check], list: Place) -> Result<Vec<Check>> {
        let numbered = written.iter().enumerate();
        numbered.map(|(index, check)| self.within(list.item(index), |binder| binder.check(check))).collect()
    }

    fn check(&mut self, written: &syntax::Check) -> Result<Check> {
        Ok(match written {
            syntax::Check::Is(reference, pattern) => match (self.reference(reference)?, self.pattern(pattern)?) {
                (Reference::Player(_), _) => {
                    return Err(Problem::invalid("`Is` is for objects").help("check a player with `Player`"));
                }
                (_, pattern) if pattern.0.is_empty() => return Err(cannot_fail("its pattern is empty")),
                (reference, pattern) => Check::Is(reference, pattern),
            },
            syntax::Check::Count(count, pattern) => {
                let mut pattern = self.pattern(pattern)?;
                if pattern.zone().is_none() {
                    pattern.0.insert(0, Test::Zone(Zone::Battlefield));
                }
                Check::Count(*count, pattern)
            }
            syntax::Check::Player(name, pattern) => Check::Player(self.player(name)?, self.player_tests(pattern)?),
            syntax::Check::Stack(references) => Check::Stack(self.references(references)?),
            syntax::Check::Turn { step: None, active: None, priority: None, daytime: None } => {
                return Err(cannot_fail("it has no `step`, `active`, `priority` or `daytime`"));
            }
            syntax::Check::Turn { step, active, priority, daytime } => Check::Turn {
                step: *step,
                active: self.optional_player(active.as_ref())?,
                priority: self.optional_player(priority.as_ref())?,
                daytime: *daytime,
            },
            syntax::Check::Happened(count, event) => self.happened(*count, event)?,
        })
    }

    fn player_tests(&mut self, written: &syntax::PlayerPattern) -> Result<Vec<PlayerTest>> {
        let mut tests = Vec::new();
        tests.extend(written.life.map(PlayerTest::Life));
        let counters = binder::counters(&written.counters)?.into_iter();
        let counters = counters.chain(written.poison.map(|count| (Counter::POISON, count)));
        tests.extend(counters.map(|(kind, count)| PlayerTest::Counters(kind, count)));
        for (zone, cards) in
            [(Zone::Hand, &written.hand), (Zone::Graveyard, &written.graveyard), (Zone::Exile, &written.exile)]
        {
            if let Some(cards) = cards {
                tests.push(PlayerTest::Holds(zone, self.references(cards)?));
            }
        }
        tests.extend(written.hand_size.map(PlayerTest::HandSize));
        tests.extend(written.library_size.map(PlayerTest::LibrarySize));
        if !written.library_top.is_empty() {
            tests.push(PlayerTest::LibraryTop(self.references(&written.library_top)?));
        }
        if !written.library_bottom.is_empty() {
            tests.push(PlayerTest::LibraryBottom(self.references(&written.library_bottom)?));
        }
        let damage = self.commander_damage(&written.commander_damage)?;
        tests.extend(damage.into_iter().map(|(from, damage)| PlayerTest::CommanderDamage(from, damage)));
        tests.extend(written.pool.as_deref().map(binder::mana).transpose()?.map(PlayerTest::Pool));
        let before_standings = tests.len();
        tests.extend(written.citys_blessing.map(PlayerTest::CitysBlessing));
        tests.extend(written.monarch.map(PlayerTest::Monarch));
        tests.extend(self.optional_player(written.controlled_by.as_ref())?.map(PlayerTest::ControlledBy));
        tests.extend(written.initiative.map(PlayerTest::Initiative));
        tests.extend(written.speed.map(PlayerTest::Speed));
        tests.extend(written.room.clone().map(PlayerTest::Room));
        tests.extend(written.dungeons_completed.map(PlayerTest::DungeonsCompleted));
        if tests.len() > before_standings {
            self.need(Capability::Standings);
        }
        tests.extend(written.lost.map(PlayerTest::Lost));
        tests.extend(written.won.map(PlayerTest::Won));
        tests.extend(written.drew.map(PlayerTest::Drew));
        if tests.is_empty() { Err(cannot_fail("its pattern is empty")) } else { Ok(tests) }
    }

    fn happened(&mut self, count: u32, event: &syntax::Event) -> Result<Check> {
        use Happening::*;
        use syntax::Event;
        let (happening, written) = match event {
            Event::Dies(written) => (Dies, written),
            Event::Enters(written) => (Enters, written),
            Event::Leaves(written) => (Leaves, written),
            Event::Cast(written) => (Cast, written),
            Event::Triggers(written) => (Triggers, written),
            Event::Sacrifices(written) => (Sacrifices, written),
            Event::Discards(written) => (Discards, written),
            Event::Reveals(written) => (Reveals, written),
            Event::Draws(written) => (Draws, written),
            Event::GainsLife(written) => (GainsLife, written),
            Event::LosesLife(written) => (LosesLife, written),
            Event::Shuffles(written) => (Shuffles, written),
            Event::Damaged(written) => (Damaged, written),
            Event::Moves { card, from, to } => (Moves { from: *from, to: *to }, card),
            Event::CountersPut { on, kind, amount } => (CountersPut(Tally::new(kind.as_deref(), *amount)?), on),
            Event::CountersRemoved { from, kind, amount } => {
                (CountersRemoved(Tally::new(kind.as_deref(), *amount)?), from)
            }
        };
        self.need(Capability::Events);
        let reference = self.reference(written)?;
        let misfit = match (happening, &reference) {
            (Dies | Enters | Leaves | Triggers | Moves { .. }, Reference::Player(_)) => Some("an object"),
            (_, Reference::Caused { .. }) => Some("no cause, which is known only while a trigger is on the stack"),
            (_, Reference::Player(_)) | (Triggers, _) => None,
            (Draws | GainsLife | LosesLife | Shuffles, _) => Some("a player"),
            (_, Reference::Ability(..)) => Some("an object"),
            _ => None,
        };
        if let Some(needed) = misfit {
            return Err(Problem::invalid(format!("`{}` must name {needed}", happening.word())));
        }
        let is_only_of_now = |test: &&Test| matches!(test, Test::HasAbilities(_) | Test::CommanderTax(_));
        if let Reference::Pattern(pattern) = &reference
            && let Some(test) = pattern.0.iter().find(is_only_of_now)
        {
            let message = format!("an event does not record `{}`", self.script.show_test(test));
            return Err(Problem::invalid(message).help("check it with `Expect([…])` among the actions"));
        }
        // That no such token was made can be the very thing to show, and filler is in every scenario.
        let is_exempt = |name: &str| name.ends_with(" Token") || name == CardSource::FILLER || name.contains(" // ");
        if let Some(name) = reference.name().filter(|name| !is_exempt(name)) {
            self.doubt(name, "is not in the scenario, so this check cannot fail");
        }
        Ok(Check::Happened(count, happening, reference))
    }
}
