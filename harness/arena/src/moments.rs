//! Cutting a game into moments, each from one priority to the next at which something has happened.
//!
//! Arena sends a state at every choice, and does not say which of them are priorities. So a moment ends just before the
//! state in which the next action, resolution or step begins.

use std::collections::{BTreeSet, HashSet};

use judgecall_model::{
    Action, Entity, Event, EventKind, Named, ObjectId, Outcome, PlayerId, SpecialAction, Step, View, Zone,
};
use serde::{Deserialize, Serialize};

use crate::board::Board;
use crate::events::{Narrator, event};
use crate::game::Game;
use crate::naming::Cards;
use crate::wire::{Annotation, Fighting, Instance, Nature, Object, Place, Player, State};
use crate::words::{action, designation};

/// One decision, and all that follows until a player next has priority.
#[derive(Clone, Debug)]
pub struct Moment {
    /// Who decided what. The first moment of a game has none.
    pub deed: Option<(PlayerId, Deed)>,
    /// What happened. Nothing in it says who saw it.
    pub events: Vec<Event>,
    /// The table afterwards. The players have no names in it, and nothing says who may look at a card.
    pub view: View,
    /// Why the events are not all that happened, or the table not that at a priority.
    pub gap: Option<Gap>,
    /// Whether something of the past is in force that the table does not show, such as a delayed trigger.
    pub lingers: bool,
}

/// What a player has decided.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    /// An action with priority. The log does not say which of its source's abilities one is, so each is number 0.
    Act(Action),
    /// Each attacker, and what it attacks.
    Attack(Vec<(ObjectId, Entity)>),
    /// Each blocker, and what it blocks.
    Block(Vec<(ObjectId, ObjectId)>),
    /// Taking a mulligan.
    Mulligan,
    /// Keeping a hand.
    Keep,
    /// The log does not say.
    Unknown,
}

/// What is missing from a log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gap {
    /// States that Arena summarized, or that were sent while the client was away.
    Missing,
    /// The table changes in ways that only an earlier gap can account for.
    CatchesUp,
    /// The log stops, or a player leaves, in the middle of something.
    BreaksOff,
}

/// What is known of a game once it has been told.
#[derive(Debug)]
pub struct Told {
    /// The name of each card that was ever seen, in order of id.
    pub cards: Vec<(ObjectId, String)>,
    /// Arena's ids of those that the card data lacks.
    pub unknown_ids: BTreeSet<u32>,
}

impl Game {
    /// Hands over the game's moments in order. There is at least one.
    pub fn tell(&self, cards: &dyn Cards, take: &mut dyn FnMut(Moment)) -> Told {
        let mut cutter = Cutter {
            board: Board::new(self, cards),
            narrator: Narrator::default(),
            take,
            deed: None,
            events: Vec::new(),
            gap: None,
            is_first: true,
            passer: PlayerId(0),
            unfinished: HashSet::new(),
            is_paying: false,
            is_stale: false,
            last: None,
        };
        self.states.iter().for_each(|state| cutter.follow(state));
        cutter.finish();
        let Board { identities, printings, .. } = &cutter.board;
        let printed = || identities.all().filter_map(|id| Some((id, identities.printed(id)?)));
        let is_card = |(_, it): &(ObjectId, &Object)| it.nature == Nature::Card;
        let cards = printed().filter(is_card).map(|(id, card)| (id, printings.card(card.grp_id)));
        Told {
            cards: cards.filter(|(_, name)| !name.is_empty()).collect(),
            unknown_ids: printings.unknown(printed().map(|(_, card)| card)),
        }
    }
}

struct Cutter<'a, 'g> {
    board: Board<'g>,
    narrator: Narrator,
    take: &'a mut dyn FnMut(Moment),
    /// The parts of the moment that is open.
    deed: Option<(PlayerId, Deed)>,
    events: Vec<Event>,
    gap: Option<Gap>,
    is_first: bool,
    /// Who had priority as it began.
    passer: PlayerId,
    /// The spells and abilities that are being cast, activated or given targets.
    unfinished: HashSet<Instance>,
    /// Whether mana has been paid for an action that is not complete.
    is_paying: bool,
    /// Whether states have been missed since the last that gave the whole table.
    is_stale: bool,
    /// The number of the last state.
    last: Option<u32>,
}

impl<'g> Cutter<'_, 'g> {
    fn follow(&mut self, state: &'g State) {
        let gap = self.gap_before(state);
        if gap == Some(Gap::Missing) {
            if !self.is_settled() {
                self.gap = gap;
            }
            self.forget_what_is_open();
        }
        if self.last.is_some() && (gap == Some(Gap::Missing) || self.begins_something(state)) {
            self.cut(None);
        }
        self.gap = self.gap.or(gap);
        self.is_stale = !state.is_full() && (self.is_stale || gap.is_some());
        self.last = Some(state.game_state_id);
        let was_resolving = self.narrator.resolving.is_some()
            || state.events("ResolutionStart").any(|start| !self.board.identities.is_payment(start.subject()));
        let events = self.narrator.follow(&mut self.board, state);
        self.events.extend(events);
        for annotation in &state.annotations {
            self.keep_track(annotation);
            if annotation.kind() == "UserActionTaken" && !was_resolving && self.board.turn > 0 {
                self.note_action(state, annotation);
            }
        }
        if self.narrator.resolving.is_some_and(|it| self.board.stack().all(|listed| listed != it)) {
            self.narrator.resolving = None;
        }
    }

    fn gap_before(&self, state: &State) -> Option<Gap> {
        let Some(last) = self.last else { return (state.game_state_id > 1).then_some(Gap::Missing) };
        let follows = match state.prev_game_state_id {
            _ if state.is_full() && !state.is_undo() => state.game_state_id <= last.saturating_add(1),
            Some(previous) => previous == last,
            None => state.game_state_id == last.saturating_add(1),
        };
        let is_news = || self.is_stale && self.board.turn > 0 && self.board.is_surprised_by(state);
        if follows { is_news().then_some(Gap::CatchesUp) } else { Some(Gap::Missing) }
    }

    fn forget_what_is_open(&mut self) {
        self.unfinished.clear();
        (self.is_paying, self.narrator.resolving) = (false, None);
    }

    fn is_busy(&self) -> bool {
        self.narrator.resolving.is_some() || self.is_paying || !self.unfinished.is_empty()
    }

    /// Whether the table is certainly one at which a player has priority.
    fn is_settled(&self) -> bool {
        let is_picked = |instance| {
            let object = self.board.objects.get(&instance);
            object.is_some_and(|it| it.attack_state == Fighting::Picked || it.block_state == Fighting::Picked)
        };
        let is_unfinished_step = match self.events.last().map(|event| &event.kind) {
            Some(EventKind::Step { step }) => {
                [Step::DeclareAttackers, Step::DeclareBlockers, Step::FirstStrikeDamage, Step::CombatDamage]
                    .contains(step)
            }
            _ => false,
        };
        !self.is_busy()
            && !is_unfinished_step
            && (self.board.turn == 0 || !matches!(self.board.step, Step::Untap | Step::Cleanup))
            && self.board.listed(Place::Pending).next().is_none()
            && !self.board.listed(Place::In(Zone::Battlefield)).any(is_picked)
    }

    fn begins_something(&mut self, state: &State) -> bool {
        let (board, identities) = (&self.board, &self.board.identities);
        let moves_on = state.events("PhaseOrStepModified").next().is_some()
            || state.turn_info.as_ref().is_some_and(|info| info.turn_number > board.turn);
        if board.turn == 0 {
            let has_redrawn = |player: &Player| {
                let before = board.game.player(player.system_seat_number).and_then(|seat| board.players.get(&seat));
                before.is_some_and(|before| before.mulligan_count < player.mulligan_count)
            };
            return moves_on || state.players.iter().any(has_redrawn);
        }
        if moves_on {
            // 502.4, 514.3: as a rule nobody gets priority in these.
            let has_had_none = matches!(board.step, Step::Untap | Step::Cleanup)
                && self.events.iter().any(|event| matches!(event.kind, EventKind::Step { .. }));
            self.forget_what_is_open();
            return !has_had_none;
        }
        let top = board.stack().next().filter(|top| !self.narrator.resolved.contains(top));
        let begins = |annotation: &Annotation| match annotation.kind() {
            "ResolutionStart" | "UserActionTaken" | "ManaPaid" => true,
            "AbilityInstanceCreated" => !identities.is_trigger(annotation.subject()),
            "ZoneTransfer" => {
                matches!(annotation.text("category"), "CastSpell" | "PlayLand")
                    || top.is_some_and(|top| board.is_work_of_trigger(annotation, top))
            }
            "ChoiceResult" => board.is_about_to_be_played(annotation.affector_id),
            "AbilityInstanceDeleted" | "ObjectIdChanged" => top == Some(annotation.subject()),
            _ => false,
        };
        !self.is_busy() && state.annotations.iter().any(begins)
    }

    fn keep_track(&mut self, annotation: &Annotation) {
        let (subject, identities) = (annotation.subject(), &self.board.identities);
        match annotation.kind() {
            "ZoneTransfer" if matches!(annotation.text("category"), "CastSpell" | "PlayLand") => {
                self.unfinished.insert(subject);
            }
            "AbilityInstanceCreated" if !identities.is_trigger(subject) => _ = self.unfinished.insert(subject),
            "ChoiceResult" if self.board.is_about_to_be_played(annotation.affector_id) => {
                self.unfinished.insert(annotation.affector_id);
            }
            "PlayerSelectingTargets" => _ = self.unfinished.insert(subject),
            "PlayerSubmittedTargets" if identities.action(subject).is_none() => _ = self.unfinished.remove(&subject),
            "AbilityInstanceDeleted" => _ = self.unfinished.remove(&subject),
            "ManaPaid" => self.is_paying = !identities.is_payment(subject) && identities.action(subject).is_some(),
            "ResolutionComplete" if !identities.is_payment(subject) => self.is_paying = false,
            "UserActionTaken" => {
                self.unfinished.remove(&subject);
                self.is_paying &= identities.is_payment(subject);
            }
            _ => {}
        }
    }

    /// A moment's deed is its action or, if it has no other, its first mana ability.
    fn note_action(&mut self, state: &State, taken: &Annotation) {
        let (instance, board) = (taken.subject(), &self.board);
        let (Some(by), Some(Named(card, _))) = (board.game.player(taken.affector_id), board.named(instance)) else {
            return;
        };
        let face = board.title(instance).face;
        let is_land = || self.events.iter().any(|event| matches!(event.kind, EventKind::PlayedLand { .. }));
        let action = match taken.number("actionType") {
            action::PAY => return,
            action::MAKE_MANA if self.deed.is_some() || self.is_attacking_or_blocking() => return,
            action::MAKE_MANA | action::ACTIVATE => Action::Activate { source: card, ability: 0 },
            action::TURN_FACE_UP => Action::Special { card, action: SpecialAction::TurnFaceUp },
            kind if kind != action::SPECIAL && self.narrator.played_from.contains_key(&instance) => {
                Action::Cast { card, face, with: board.ways(instance) }
            }
            _ if is_land() => Action::PlayLand { card, face },
            _ => match self.special_action(state) {
                Some(action) => Action::Special { card, action },
                None => {
                    self.deed = Some((by, Deed::Unknown));
                    return;
                }
            },
        };
        self.deed = Some((by, Deed::Act(action)));
    }

    fn is_attacking_or_blocking(&self) -> bool {
        self.events.iter().any(|event| matches!(event.kind, EventKind::Attacked { .. } | EventKind::Blocked { .. }))
    }

    /// Arena does not name a special action, so it is told by what comes of it.
    fn special_action(&self, state: &State) -> Option<SpecialAction> {
        state.annotations.iter().find_map(|it| match (it.kind(), it.number("DesignationType")) {
            ("GainDesignation", designation::PLOTTED) => Some(SpecialAction::Plot),
            ("GainDesignation", designation::LEFT_DOOR) => Some(SpecialAction::UnlockLeft),
            ("GainDesignation", designation::RIGHT_DOOR) => Some(SpecialAction::UnlockRight),
            ("ZoneTransfer", _) => match it.text("category") {
                "Foretell" => Some(SpecialAction::Foretell),
                "Suspend" => Some(SpecialAction::Suspend),
                _ => {
                    (self.board.zone(it.number("zone_src")) == Some(Zone::Outside)).then_some(SpecialAction::Companion)
                }
            },
            _ => None,
        })
    }

    /// What was decided in a moment that has no action.
    fn deed_of_events(&self) -> (PlayerId, Deed) {
        let (mut attacks, mut blocks, active) = (Vec::new(), Vec::new(), self.board.active);
        for event in &self.events {
            match &event.kind {
                EventKind::Mulligan { player } => return (*player, Deed::Mulligan),
                EventKind::Turn { number: 1, player } => return (*player, Deed::Keep),
                EventKind::Attacked { object, defender } => attacks.extend(defender.entity().map(|at| (object.0, at))),
                EventKind::Blocked { object, attacker } => blocks.push((object.0, attacker.0)),
                _ => {}
            }
        }
        match (self.gap, attacks.is_empty(), blocks.is_empty()) {
            (Some(Gap::Missing | Gap::BreaksOff), ..) => (self.passer, Deed::Unknown),
            (_, false, _) => (active, Deed::Attack(attacks)),
            (_, _, false) => (PlayerId(u8::from(active.0 == 0)), Deed::Block(blocks)),
            _ => (self.passer, Deed::Act(Action::Pass)),
        }
    }

    fn cut(&mut self, outcome: Option<Outcome>) {
        let deed = self.deed.take().unwrap_or_else(|| self.deed_of_events());
        let mut view = self.board.view();
        if let Some(outcome) = outcome {
            (view.outcome, view.priority) = (Some(outcome), None);
            let seats = (0..).map(PlayerId).zip(&mut view.players);
            seats.for_each(|(seat, player)| player.lost = matches!(outcome, Outcome::Won(winner) if winner != seat));
            self.events.push(event(EventKind::GameOver { outcome }, None));
        }
        let deed = (!std::mem::take(&mut self.is_first)).then_some(deed);
        let (events, lingers) = (std::mem::take(&mut self.events), self.board.has_something_lingering());
        (self.take)(Moment { deed, events, view, gap: self.gap.take(), lingers });
        self.passer = self.board.priority.unwrap_or(self.board.active);
    }

    fn finish(&mut self) {
        let game = self.board.game;
        let is_told = self.events.iter().any(|event| matches!(event.kind, EventKind::Lost { .. }));
        if is_told && game.outcome.is_some() {
            return self.cut(game.outcome);
        }
        if !self.is_settled() || is_told {
            self.gap.get_or_insert(Gap::BreaksOff);
        }
        self.cut(None);
        let Some(outcome) = game.outcome else { return };
        let loser = (0..game.seats.len() as u8).map(PlayerId).find(|seat| outcome != Outcome::Won(*seat));
        match (outcome, loser.zip(game.forfeit)) {
            (Outcome::Won(_), Some((player, why))) => {
                self.deed = Some((player, Deed::Act(Action::Concede)));
                self.events.push(event(EventKind::Lost { player, why }, None));
            }
            _ => self.gap = Some(Gap::BreaksOff),
        }
        self.cut(Some(outcome));
    }
}
