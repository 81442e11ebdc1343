//! A game as messages, without what belongs to a capability that is not claimed.

use judgecall_engine::{
    Ask, Entity, EventKind, Named, Noted, ObjectId, ObjectView, PlayerId, PlayerView, Question, StackKind, StackView,
};

use crate::data::Catalog;
use crate::protocol::message::{Counts, Happening, Now, Table, plain_filler};
use crate::scenario::{Capabilities, Capability, CardSource, Cards, GameState, Outline, Position};

pub(super) struct Showing {
    pub can: Capabilities,
    pub seats: usize,
    /// For each object of the position, its place in `outlines`, unless it is filler.
    placed: Vec<Option<usize>>,
    outlines: Vec<Option<Outline>>,
}

impl Showing {
    pub fn new(can: Capabilities) -> Self {
        Self { can, seats: 0, placed: Vec::new(), outlines: Vec::new() }
    }

    pub fn begin(&mut self, position: &Position, catalog: &Catalog) {
        let unless_filler = |card: usize| (position.cards[card] != CardSource::Filler).then_some(card);
        self.seats = position.players.len();
        self.placed = position.objects.iter().map(|placed| unless_filler(placed.card.0)).collect();
        self.outlines = position.cards.iter().map(|card| catalog.outline(card).ok()).collect();
    }

    pub fn now(&self, game: &dyn GameState, question: Option<&Question>) -> Now {
        let (moment, stack) = (game.moment(), game.stack());
        let options = question.into_iter().flat_map(|question| match &question.ask {
            Ask::Order(options) | Ask::Apply(options) | Ask::Choose { options, .. } => &options[..],
            _ => &[],
        });
        let spoken_of = options.copied().chain(question.and_then(|question| question.about));
        let waiting = spoken_of.filter_map(|entity| match entity {
            Entity::Ability(id) if stack.iter().all(|entry| entry.id != entity) => game.ability(id),
            _ => None,
        });
        let counts = Counts { steps: moment.steps_begun, resolutions: moment.resolutions };
        Now {
            turn: moment.turn,
            active: moment.active,
            step: moment.step,
            priority: moment.priority,
            daytime: moment.daytime,
            outcome: moment.outcome,
            waiting: waiting.map(|entry| self.entry(entry)).collect(),
            stack: stack.into_iter().map(|entry| self.entry(entry)).collect(),
            counts: self.can.has(Capability::SameQuestions).then_some(counts),
        }
    }

    fn entry(&self, mut entry: StackView) -> StackView {
        if !self.can.has(Capability::TriggerKinds) && !matches!(entry.kind, StackKind::Spell | StackKind::Activated) {
            entry.kind = StackKind::Triggered(0);
        }
        entry
    }

    pub fn question(&self, question: &Question) -> Question {
        let forced = question.forced.clone().filter(|_| self.can.has(Capability::SameQuestions));
        Question { forced, ask: question.ask.clone(), ..*question }
    }

    pub fn reports(&self, event: &EventKind) -> bool {
        use EventKind::{Activated, Attacked, Blocked, Cast, PlayedLand, Step, Turn};
        let keeps_place = matches!(
            event,
            Turn { .. }
                | Step { .. }
                | Cast { .. }
                | Activated { .. }
                | PlayedLand { .. }
                | Attacked { .. }
                | Blocked { .. }
        );
        self.can.has(Capability::Events) || (keeps_place && self.can.has(Capability::SameQuestions))
    }

    pub fn happening(&self, noted: &Noted) -> Happening {
        Happening { kind: noted.event.kind.clone(), cause: noted.event.cause.clone(), object: noted.object.clone() }
    }

    pub fn table(&self, game: &dyn GameState) -> Table {
        let is_filler = |id: ObjectId| self.placed.get(id.index()) == Some(&None);
        let goes_unsaid = |object: &ObjectView| {
            is_filler(object.id)
                && *object == ObjectView { arrived: object.arrived, ..plain_filler(object.id, object.owner) }
        };
        let objects = game.object_ids().into_iter().filter_map(|id| game.object(id));
        let mut table = Table {
            players: (0..self.seats as u8).map(|seat| self.player(game.player(PlayerId(seat)))).collect(),
            objects: objects.filter(|object| !goes_unsaid(object)).map(|object| self.object(object)).collect(),
            ..Table::default()
        };
        if self.can.has(Capability::Introspection) {
            let ever = (0..).map(ObjectId).filter(|&id| !is_filler(id)).map_while(|id| Some((id, game.card_of(id)?)));
            for (id, card) in ever {
                table.gone.extend(game.zone_of(id).is_none().then(|| Named(id, game.name_of(id).to_owned().into())));
                let placed = self.placed.get(id.index()).copied().flatten().and_then(|it| self.outlines[it].as_ref());
                table.cards.extend((placed != Some(&card)).then_some((id, card)));
            }
        }
        table
    }

    fn player(&self, player: PlayerView) -> PlayerView {
        if self.can.has(Capability::Standings) {
            return player;
        }
        let PlayerView { name, life, counters, library, pool, lost, teammates, .. } = player;
        PlayerView { name, life, counters, library, pool, lost, teammates, ..PlayerView::default() }
    }

    fn object(&self, mut object: ObjectView) -> ObjectView {
        if !self.can.has(Capability::Sight) {
            object.seen_by = None;
        }
        if !self.can.has(Capability::Designations) {
            object.designations.clear();
        }
        if !self.can.has(Capability::Commanders) {
            (object.commander, object.color_identity) = Default::default();
        }
        object
    }
}
