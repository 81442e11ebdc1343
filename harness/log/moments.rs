//! A log cut into moments, each within one step of one turn.
//!
//! An entry runs on through every forced pass, so it can hold a whole combat or several turns, and it has only the table
//! at its end. The tables in between come from playing the log again, for as long as today's engine plays it the same.
//! Where it does not, and where nobody gets priority, they are [sketched](super::sketch) from the events.

use std::mem;

use judgecall_engine::{Answer, Event, EventKind, Game, Halt, Question, Seen, Shortcuts, Step, View, Zone};

use super::change::Change;
use super::dialect::{Dialect, FORMAT};
use super::replay::Follower;
use super::scribe::{AfterPause, Scribe, Source};
use super::table::Table;
use super::{Decision, Entry, Log, sketch};
use crate::data::Catalog;
use crate::referee::Referee;

/// How often an entry is cut within its steps. A loop can put thousands of resolutions into one.
const MOST_CUTS: usize = 500;

/// A part of an entry.
pub(crate) struct Moment<'a> {
    /// The entry, with the events of this part alone. Only the first part has the decision and the gap.
    pub entry: Entry,
    /// The table after it.
    pub view: &'a View,
    pub footing: Footing,
}

impl Moment<'_> {
    /// Whether there is nothing to tell of it but steps.
    pub fn is_quiet(&self) -> bool {
        !is_news(&self.entry) && !self.entry.events.iter().any(happens)
    }
}

/// Where the table of a moment comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Footing {
    /// The log, which has it for the last part of each entry.
    Logged,
    Replayed,
    Sketched,
}

impl Log {
    /// Calls `visit` with each moment, in order.
    pub fn walk_moments(&self, catalog: &Catalog, visit: &mut dyn FnMut(Moment)) {
        let cutter = Cutter { log: self, visit, done: 0, logged: View::default(), replayed: View::default() };
        let mut replay = Replay {
            follower: Follower::new(self),
            cutter,
            table: Table::default(),
            seen: Seen::default(),
            stops: Vec::new(),
            looked_at: 0,
        };
        if let Ok(game) = self.header.find_cards(catalog).and_then(|cards| self.header.game(&cards, Shortcuts::On)) {
            Scribe::new(&self.header, Dialect::of(self.header.format), Referee::default(), &mut replay).play(&game);
        }
        for entry in &self.entries[replay.cutter.done..] {
            replay.cutter.cut(&entry.events, None);
        }
    }
}

/// The first priority after something has happened.
struct Stop {
    /// How many of its entry's events come before it.
    events: usize,
    /// From the table at the stop before.
    change: Change,
}

fn happens(event: &Event) -> bool {
    !matches!(event.kind, EventKind::Step { .. })
}

fn is_news(entry: &Entry) -> bool {
    entry.gap.is_some() || entry.decision.as_ref().is_some_and(Decision::is_news)
}

struct Cutter<'a> {
    log: &'a Log,
    visit: &'a mut dyn FnMut(Moment),
    /// How many entries have been cut.
    done: usize,
    /// The table after those.
    logged: View,
    /// The table at the last stop.
    replayed: View,
}

impl Cutter<'_> {
    /// Cuts the next entry, which has these events. It has stops if it was replayed.
    fn cut(&mut self, events: &[Event], stops: Option<Vec<Stop>>) {
        let Self { log, visit, done, logged, replayed } = self;
        let entry = &log.entries[mem::replace(done, *done + 1)];
        let mut sketched = if events.is_empty() { View::default() } else { logged.clone() };
        entry.change.apply(logged);
        // A gap can hide the beginning of a turn.
        if !events.iter().any(|event| matches!(event.kind, EventKind::Turn { .. })) {
            (sketched.turn, sketched.active) = (logged.turn, logged.active);
        }
        let (mut decision, mut gap, mut start) = (entry.decision.clone(), entry.gap, 0);
        let mut part = |end: usize, view: &View, footing| {
            let (decision, events) = (decision.take(), events[mem::replace(&mut start, end)..end].to_vec());
            let entry = Entry { decision, events, gap: gap.take(), change: Change::default(), ..*entry };
            visit(Moment { entry, view, footing });
        };
        let mut spare_cuts = if stops.is_some() { 0 } else { MOST_CUTS };
        let mut stops = stops.into_iter().flatten().peekable();
        let mut has_news = is_news(entry);
        for (place, event) in events.iter().enumerate() {
            if let Some(stop) = stops.next_if(|stop| stop.events == place) {
                stop.change.apply(replayed);
                sketched.clone_from(replayed);
                if mem::take(&mut has_news) {
                    part(place, replayed, Footing::Replayed);
                }
            }
            let ends_a_part = match event.kind {
                EventKind::Turn { .. } => true,
                EventKind::Step { step } => step != Step::Untap,
                EventKind::Resolved { .. } | EventKind::Fizzled { .. } => spare_cuts > 0,
                _ => false,
            };
            if ends_a_part && mem::take(&mut has_news) {
                spare_cuts = spare_cuts.saturating_sub(1);
                // An upkeep that begins with no event finds the table as the untap step left it.
                let is_untapped = sketched.step == Step::Untap && event.kind == EventKind::Step { step: Step::Upkeep };
                if let Some(stop) = stops.next_if(|stop| is_untapped && stop.events == place + 1) {
                    stop.change.apply(replayed);
                    sketched = View { step: Step::Untap, priority: None, ..replayed.clone() };
                    part(place, &sketched, Footing::Replayed);
                } else {
                    part(place, &sketched, Footing::Sketched);
                }
            }
            // The opening of a game between decks begins with no table at all.
            if sketched.players.is_empty() {
                sketched.players.clone_from(&logged.players);
            }
            sketch::apply(&mut sketched, event, logged);
            has_news |= happens(event);
        }
        stops.for_each(|stop| stop.change.apply(replayed));
        part(events.len(), logged, Footing::Logged);
    }
}

/// Follows the log, and hands each entry that comes out the same to the cutter.
struct Replay<'a> {
    follower: Follower<'a>,
    cutter: Cutter<'a>,
    table: Table,
    seen: Seen,
    /// Those of the open entry.
    stops: Vec<Stop>,
    /// How many of its events had happened at the last priority.
    looked_at: usize,
}

impl Source for Replay<'_> {
    fn entry(&mut self, game: &Game, entry: Entry, view: &View) -> Result<(), Halt> {
        let log = self.cutter.log;
        if self.cutter.done == log.damage.as_ref().map_or(log.entries.len(), |damage| damage.entry) {
            return Err(Halt::Stopped);
        }
        let events = entry.events.clone();
        self.follower.entry(game, entry, view)?;
        self.cutter.cut(&events, Some(mem::take(&mut self.stops)));
        self.looked_at = 0;
        if self.cutter.done == log.entries.len() { Err(Halt::Stopped) } else { Ok(()) }
    }

    fn at_priority(&mut self, game: &Game, events: &[Event]) {
        let log = self.cutter.log;
        let is_due = events.iter().skip(mem::replace(&mut self.looked_at, events.len())).any(happens)
            || (self.stops.is_empty() && log.entries.get(self.cutter.done).is_some_and(is_news));
        if is_due && self.stops.len() < MOST_CUTS {
            let partial = Dialect::of(log.header.format).view(game.view_since(&mut self.seen));
            let is_there = |id| game.zone_of(id).is_some_and(|zone| zone != Zone::Library);
            let (change, _) = self.table.catch_up(Dialect::of(FORMAT), partial, is_there);
            self.stops.push(Stop { events: events.len(), change });
        }
    }

    fn answer(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.follower.answer(game, question)
    }

    fn stops_at(&mut self, question: &Question, skipped: u32) -> bool {
        self.follower.stops_at(question, skipped)
    }

    fn pause(&mut self, passes: u32) -> Option<AfterPause> {
        self.follower.pause(passes)
    }
}
