//! One way in which our engine has played a game so far.

use std::collections::HashMap;
use std::rc::Rc;

use judgecall_engine::{Action, Answer, CardText, Entity, Event, Game, ObjectId, PlayerId};

use super::pairs::Pairs;

#[derive(Clone)]
pub(crate) struct Line {
    pub(super) game: Game,
    pub(super) pairs: Pairs,
    /// How many objects the game has made.
    pub(super) objects: usize,
    /// The hash of the answers since the stack was last empty, and that of the effects that may still last. Two lines with
    /// the same table and the same hashes are taken for one.
    pub(super) unseen: (u64, u64),
    /// What its position may have lacked.
    pub(super) lacks: Lacks,
    /// If it ends in a difference of damage or life: whose that is, and how much more of it there is on Arena.
    pub excess: Option<(Entity, i64)>,
    /// If it ends in a difference: what happens in that entry.
    pub events: Vec<Event>,
    pub(super) origin: Rc<Origin>,
    pub(super) last: Option<Rc<Link>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Lacks {
    /// Effects and delayed triggers of earlier turns.
    pub effects: bool,
    /// What was named for a permanent.
    pub choices: bool,
    /// The earlier turns themselves.
    pub history: bool,
}

/// The position that a line starts from.
pub(super) struct Origin {
    pub game: Game,
    pub entry: usize,
    pub stand_ins: Vec<CardText>,
    /// For each id that a shuffle has given, the first id of that card.
    pub first_ids: Rc<HashMap<ObjectId, ObjectId>>,
}

pub(super) struct Link {
    made: Made,
    earlier: Option<Rc<Link>>,
}

/// An action, and all the answers until a player next had priority.
#[derive(Clone)]
pub(crate) struct Made {
    /// The entry of the log that it belongs to.
    pub entry: usize,
    pub by: PlayerId,
    pub action: Action,
    /// Each with whether it was the only one.
    pub answers: Vec<(Answer, bool)>,
}

impl Line {
    pub(super) fn push(&mut self, made: Made) {
        self.last = Some(Rc::new(Link { made, earlier: self.last.take() }));
    }

    /// The game that it starts from, and the entry after which that stands.
    pub fn start(&self) -> (&Game, usize) {
        (&self.origin.game, self.origin.entry)
    }

    /// The cards without text that stand for those which our engine lacks.
    pub fn stand_ins(&self) -> &[CardText] {
        &self.origin.stand_ins
    }

    /// Our id for an object of the log.
    pub fn id(&self, theirs: ObjectId) -> Option<ObjectId> {
        self.pairs.by_first_id(self.origin.first_ids.get(&theirs).copied().unwrap_or(theirs))
    }

    /// The moves from its start, in order.
    pub fn moves(&self) -> Vec<&Made> {
        let links = std::iter::successors(self.last.as_deref(), |link| link.earlier.as_deref());
        let mut moves: Vec<_> = links.map(|link| &link.made).collect();
        moves.reverse();
        moves
    }
}
