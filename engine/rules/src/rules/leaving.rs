//! Winning, losing, and leaving a game that goes on (104, 800.4).

use super::events::{How, Move};
use super::{Flow, Io};
use crate::card::ReadDefinition;
use crate::interface::{Defeat, EventKind, Halt, Journal, Named, ObjectId, Outcome, PlayerId};
use crate::language::On;
use crate::state::{Flags, Game, Happening, Note, Proposal, Ref, SetAsideBy};
use crate::vocabulary::{Keyword, Zone};

impl Game {
    /// Ends the game, and unwinds whatever was going on.
    pub(crate) fn end_game(&mut self, outcome: Outcome) -> Flow {
        (self.outcome, self.turn.priority) = (Some(outcome), None);
        self.refresh();
        if self.journal_level != Journal::Off {
            self.reveal_face_down(&self.object_ids().collect::<Vec<_>>());
        }
        self.report(None, |_| EventKind::GameOver { outcome });
        Err(Halt::Over)
    }

    /// The players lose at the same time. If that ends the game, the table stays as it is.
    pub(crate) fn eliminate(&mut self, io: Io, losers: &[(PlayerId, Defeat)]) -> Flow {
        for &(player, why) in losers {
            self.seat_mut(player).lost = true;
            self.report(None, |_| EventKind::Lost { player, why });
        }
        // 810.8a.
        for player in self.apnap() {
            if self.team(player).any(|member| self.seat(member).lost) {
                self.seat_mut(player).lost = true;
                self.report(None, |_| EventKind::Lost { player, why: Defeat::Teammate });
            }
        }
        match self.teams()[..] {
            [] => return self.end_game(Outcome::Draw),
            [winner] if self.has_teams() => return self.end_game(Outcome::TeamWon(winner)),
            [winner] => return self.end_game(Outcome::Won(winner)),
            _ => {}
        }
        self.remove_belongings(io)?;
        if self.monarch.is_some_and(|monarch| self.seat(monarch).lost) {
            self.pass_on_the_crown(io)?;
        }
        // 726.4.
        if self.initiative.is_some_and(|holder| self.seat(holder).lost) {
            self.take_initiative(io, self.apnap()[0], None)?;
        }
        Ok(())
    }

    /// 708.9, 702.143f: those of these objects that are face-down permanents or spells, or foretold.
    fn reveal_face_down(&mut self, objects: &[ObjectId]) {
        for &id in objects {
            let is_foretold = |note: &Note| matches!(note, Note::SetAside(SetAsideBy::Keyword(Keyword::Foretell), ..));
            let is_in_play = matches!(self[id].zone, Some(Zone::Battlefield | Zone::Stack));
            if is_in_play || self.notes_on(self.refer(id)).any(is_foretold) {
                self.report_hidden_faces(self.refer(id));
            }
        }
    }

    /// 708.9: reveals an object if it is face down, or else those of its components that are.
    pub(super) fn report_hidden_faces(&mut self, what: Ref) {
        let mut cards: Vec<_> = self.components_of(what).iter().map(|component| component.id).collect();
        if cards.is_empty() {
            cards.extend(self[what.id].is(Flags::FACE_DOWN).then_some(what.id));
        } else {
            cards.retain(|&id| self.lies_face_down(id));
        }
        for id in cards {
            let (player, object) = (self[id].owner, Named(id, self[id].card.0.at_rest().name.into()));
            self.report_about(Some(what).filter(|it| it.id == id), None, |_| EventKind::Revealed { player, object });
        }
    }

    /// 800.4a: what they own leaves the game, their abilities cease to exist, and what they still control is exiled.
    fn remove_belongings(&mut self, io: Io) -> Flow {
        let has_left = |game: &Self, player: PlayerId| game.seat(player).lost;
        let owned: Vec<ObjectId> = self.object_ids().filter(|&id| has_left(self, self[id].owner)).collect();
        self.reveal_face_down(&owned);
        let staying = self.apnap();
        for (_, seers) in &mut self.sight.shown {
            *seers = staying.iter().copied().filter(|&player| seers.has(player)).collect();
        }
        // 603.6c: a permanent that leaves the game with its owner has left the battlefield.
        let leaves = On::Moves { from: Zone::Battlefield.into(), to: Default::default() };
        let permanents = owned.iter().filter(|&&id| self[id].on_battlefield());
        let mut events: Vec<_> =
            permanents.map(|&id| Happening::new(leaves, self[id].controller, self.refer(id))).collect();
        let mut sightings = Vec::new();
        self.look_back(&events, 0, &mut sightings);
        self.remove_from_zones(&owned);
        self.sweep_battlefield();
        let mut stack = std::mem::take(&mut self.stack);
        stack.retain(|item| item.id.object().is_some() || !has_left(self, item.context.you));
        self.stack = stack;
        self.publish_with(io, &mut events, sightings)?;
        let batch = self.stranded().collect();
        self.perform(io, batch, None)?;
        self.end_temporary_exiles(io)
    }

    /// 800.4a, 800.4c: the exiling of whatever a player who has left would control.
    pub(super) fn stranded(&self) -> impl Iterator<Item = Proposal> {
        let spells = self.stack.iter().filter_map(|item| Some(item.id.object()?.id));
        let all = self.battlefield.iter().copied().chain(spells);
        let mut stranded: Vec<_> = all.filter(|&id| self.seat(self[id].controller).lost).collect();
        stranded.sort_unstable();
        stranded.into_iter().map(|id| Move::new(self.refer(id), Zone::Exile, How::Put, self[id].owner).into())
    }
}
