//! Two logs side by side, turn by turn. Once they have parted, their entries no longer line up, but their turns do.

use judgecall_engine::{Event, EventKind, ObjectId, View};
use serde::Serialize;

use super::Log;
use super::dialect::Dialect;
use crate::prose::{self, Detail};

/// How a turn of one game compares with that of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Likeness {
    Same,
    /// The same, but for which copies of its cards are used.
    OtherCopies,
    /// The same happens, but the tables differ.
    OtherTable,
    Differs,
    OnlyA,
    OnlyB,
}

#[derive(Serialize)]
pub(crate) struct TurnPair {
    /// It is 0 for what comes before the first.
    pub turn: u32,
    pub status: Likeness,
    /// The entry in which it begins, in each log that has it.
    pub entries: [Option<usize>; 2],
    /// If they differ, what happens in each: briefly, unless that would not show it.
    pub a: Vec<String>,
    pub b: Vec<String>,
}

#[derive(Default)]
struct Turn {
    number: u32,
    entry: usize,
    brief: Vec<String>,
    full: Vec<String>,
    /// The cards that its events name.
    cards: Vec<ObjectId>,
    /// The table at its last decision.
    table: Vec<String>,
}

impl Log {
    /// Each turn of either log.
    pub fn turns_beside(&self, other: &Self) -> Vec<TurnPair> {
        let dialect = Dialect::of(self.header.format.min(other.header.format));
        let (mut ours, mut theirs) = (self.by_turn(dialect).into_iter(), other.by_turn(dialect).into_iter());
        let pair = || {
            let (one, other) = (ours.next(), theirs.next());
            let entries = [&one, &other].map(|turn| turn.as_ref().map(|turn| turn.entry));
            let turn = one.as_ref().or(other.as_ref())?.number;
            let (status, a, b) = match (one, other) {
                (Some(a), Some(b)) if a.brief != b.brief => (Likeness::Differs, a.brief, b.brief),
                (Some(a), Some(b)) if a.full != b.full => (Likeness::Differs, a.full, b.full),
                (Some(a), Some(b)) if a.table != b.table => (Likeness::OtherTable, Vec::new(), Vec::new()),
                (Some(a), Some(b)) if a.cards != b.cards => (Likeness::OtherCopies, Vec::new(), Vec::new()),
                (Some(_), Some(_)) => (Likeness::Same, Vec::new(), Vec::new()),
                (Some(_), None) => (Likeness::OnlyA, Vec::new(), Vec::new()),
                (None, _) => (Likeness::OnlyB, Vec::new(), Vec::new()),
            };
            Some(TurnPair { turn, status, entries, a, b })
        };
        std::iter::from_fn(pair).collect()
    }

    fn by_turn(&self, dialect: Dialect) -> Vec<Turn> {
        let (narrator, mut view, mut turns) = (self.narrator(), View::default(), Vec::new());
        let mut turn = Turn { number: self.view_after(0).turn.min(1), ..Turn::default() };
        let begins_a_turn = |event: &Event| matches!(event.kind, EventKind::Turn { .. });
        for entry in &self.entries {
            if let Some(decision) = &entry.decision {
                turn.brief.extend(decision.is_news().then(|| narrator.decision(decision)));
                turn.full.push(narrator.decision(decision));
            }
            if entry.events.iter().any(begins_a_turn) {
                turn.table = self.without_ids(&dialect.view(view.clone()));
            }
            let mut events: Vec<_> = entry.events.iter().filter_map(|event| dialect.event(event)).collect();
            for events in events.chunk_by_mut(|_, next| !begins_a_turn(next)) {
                if let EventKind::Turn { number, .. } = events[0].kind {
                    turns.push(std::mem::replace(&mut turn, Turn { number, entry: entry.n, ..Turn::default() }));
                }
                turn.brief.extend(narrator.story(&*events, Detail::Brief));
                turn.full.extend(narrator.story(&*events, Detail::Full));
                let named = events.iter_mut().flat_map(Event::mentions).map(|(_, named)| named.0);
                turn.cards.extend(named.filter(|id| self.card(*id).is_some()));
            }
            entry.change.apply(&mut view);
        }
        turn.table = self.without_ids(&dialect.view(view));
        turns.push(turn);
        turns
    }

    /// A table in words that are the same whichever copy of a card is where.
    fn without_ids(&self, view: &View) -> Vec<String> {
        let objects =
            view.objects.iter().map(|it| format!("{:?} {}", (it.zone, it.controller), prose::object(view, it)));
        let players = view.players.iter().map(|player| {
            let mut player = player.clone();
            let library: Vec<_> = player.library.drain(..).map(|id| self.card(id)).collect();
            format!("{player:?} {library:?}")
        });
        let mut lines: Vec<_> = objects.chain(players).collect();
        lines.sort();
        lines
    }
}
