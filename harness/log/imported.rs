//! The log of a game that was played on MTG Arena.

use std::collections::BTreeSet;

use judgecall_arena::{Cards, Deed, Game, Gap, Moment};
use judgecall_engine::{Answer, Entity, Name, ObjectId, PlayerId, Variant, View};
use serde::{Deserialize, Serialize};

use super::dialect::{Dialect, FORMAT};
use super::line::{Ending, Entry, Hash, Header, Seat, is_default};
use super::table::Table;
use super::{Asked, Choice, Decision, Log, Start, unmarked};

/// What is known of the start of a game on Arena.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Imported {
    /// The player whose log it was.
    #[serde(skip_serializing_if = "is_default")]
    pub seat: Option<PlayerId>,
    /// Every card that the game ever shows, in order of id.
    pub cards: Vec<(ObjectId, String)>,
}

/// What the players are called.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Naming {
    BySeat,
    ByScreenName,
}

/// Why a command that plays a whole log cannot play this one.
pub(super) const NOT_REPLAYED: &str =
    "a game from Arena cannot be played again as a whole; `arena judge` plays its turns";

impl Log {
    /// The log of a game, and Arena's ids of its cards that the data lacks.
    pub fn of_arena(game: &Game, cards: &dyn Cards, naming: Naming) -> (Self, BTreeSet<u32>) {
        let names = &game.screen_names;
        let is_usable = |name: &String| !name.is_empty() && names.iter().filter(|other| *other == name).count() == 1;
        let seat = |(number, name): (usize, &String)| {
            let is_shown = naming == Naming::ByScreenName && is_usable(name);
            Seat { name: if is_shown { name.clone() } else { format!("Player {number}") }, kind: "arena".into() }
        };
        let players: Vec<_> = (1..).zip(names).map(seat).collect();
        let (mut table, mut entries) = (Table::default(), Vec::new());
        let told = game.tell(cards, &mut |moment| entries.push(entry(entries.len(), moment, &players, &mut table)));
        let header = Header {
            format: FORMAT,
            program: env!("CARGO_PKG_VERSION").into(),
            seed: 0,
            players,
            variant: Variant::FreeForAll,
            cards: Vec::new(),
            start: Start::Arena(Imported { seat: game.own_seat, cards: told.cards }),
            opening: None,
        };
        let log = Self { header, entries, ending: game.outcome.map(Ending::from), damage: None, torn: false };
        (log, told.unknown_ids)
    }

    /// Whether the game was played on Arena.
    pub fn is_imported(&self) -> bool {
        matches!(self.header.start, Start::Arena(_))
    }

    /// The cards that an imported game shows.
    pub fn seen_cards(&self) -> &[(ObjectId, String)] {
        if let Start::Arena(imported) = &self.header.start { &imported.cards } else { &[] }
    }
}

fn entry(n: usize, moment: Moment, players: &[Seat], table: &mut Table) -> Entry {
    let Moment { deed, events, mut view, gap, lingers } = moment;
    view.players.iter_mut().zip(players).for_each(|(player, seat)| player.name = seat.name.clone().into());
    unmarked::mark_table(&mut view);
    for unknown in view.objects.iter_mut().filter(|it| it.name.is_empty() && it.card.is_none() && it.seen_by.is_some())
    {
        unknown.seen_by = Some(Vec::new());
    }
    let decision = deed.map(|(by, deed)| decision(by, deed, [table.view(), &view]));
    let mut entry = Entry { n, decision, events, until: None, gap, lingers, change: Default::default(), hash: Hash(0) };
    entry.events = unmarked::marked_events(&entry, &view);
    (entry.change, entry.hash) = table.catch_up(Dialect::of(FORMAT), view, |_| false);
    entry
}

fn decision(by: PlayerId, deed: Deed, tables: [&View; 2]) -> Decision {
    let (asked, answer) = match deed {
        Deed::Act(action) => (Asked::Priority, Answer::Act(action)),
        Deed::Attack(attacks) => (Asked::Attackers, Answer::Attack(attacks)),
        Deed::Block(blocks) => (Asked::Blockers, Answer::Block(blocks)),
        Deed::Mulligan => (Asked::Mulligan, Answer::YesNo(true)),
        Deed::Keep => (Asked::Mulligan, Answer::YesNo(false)),
        Deed::Unknown => (Asked::Priority, Answer::Auto),
    };
    let name = |entity| match entity {
        Entity::Object(id) => {
            tables.iter().find_map(|table| table.object(id)).map(|it| it.name.clone()).unwrap_or_default()
        }
        Entity::Player(_) | Entity::Ability(_) => Name::default(),
    };
    Decision { by, asked, about: None, answer: Choice::new(&name, &answer), words: String::new() }
}

/// The line that tells of a gap.
pub(super) fn gap_words(gap: Gap) -> &'static str {
    match gap {
        Gap::Missing => "(a gap: Arena's log lacks some of what happens here)",
        Gap::CatchesUp => "(the table catches up with what happened in an earlier gap)",
        Gap::BreaksOff => "(Arena's log breaks off in the middle of what follows)",
    }
}
