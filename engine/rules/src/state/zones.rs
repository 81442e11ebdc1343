//! The lists of what is in each zone (400).

use super::{Flags, Game, Nature, Ref, Thing};
use crate::card::{Has, ReadDefinition};
use crate::interface::{ObjectId, PlayerId};
use crate::language::AbilityKind;
use crate::vocabulary::{Keyword, Zone};

impl Game {
    /// The list that a zone keeps for an owner. The stack keeps its own.
    #[inline]
    fn list_mut(&mut self, zone: Zone, owner: PlayerId) -> Option<&mut Vec<ObjectId>> {
        Some(match zone {
            Zone::Library => &mut self.seat_mut(owner).library,
            Zone::Hand => &mut self.seat_mut(owner).hand,
            Zone::Graveyard => &mut self.seat_mut(owner).graveyard,
            Zone::Battlefield => &mut self.battlefield.0,
            Zone::Exile => &mut self.exile,
            Zone::Command => &mut self.command,
            Zone::Outside => &mut self.outside,
            Zone::Stack => return None,
        })
    }

    /// Calls `visit` on each object in a zone until it returns true, and says whether it did. A library goes from the top.
    #[inline]
    pub(crate) fn any_in(&self, zone: Zone, mut visit: impl FnMut(ObjectId) -> bool) -> bool {
        let mut any = |list: &[ObjectId]| list.iter().any(|&id| visit(id));
        match zone {
            Zone::Battlefield => any(&self.battlefield),
            Zone::Exile => any(&self.exile),
            Zone::Command => any(&self.command),
            Zone::Outside => any(&self.outside),
            Zone::Hand => self.players.iter().any(|player| any(&player.hand)),
            Zone::Graveyard => self.players.iter().any(|player| any(&player.graveyard)),
            Zone::Library => self.players.iter().any(|player| player.library.iter().rev().any(|&id| any(&[id]))),
            Zone::Stack => self.stack.iter().filter_map(|item| item.id.object()).any(|spell| any(&[spell.id])),
        }
    }

    /// Takes an object out of its zone and makes it a new object in none, with nothing left of what it was (400.7).
    /// The battlefield's list is only marked: call [`Game::sweep_battlefield`] after a batch.
    pub(crate) fn take_from_zone(&mut self, id: ObjectId) -> Ref {
        let (old, was) = (self.refer(id), self[id]);
        match was.zone {
            Some(Zone::Stack) if self.stack.len() == 1 && self.waiting.is_empty() && !self.has_epic(old.into()) => {
                self.stack.clear();
                let mut departed = std::mem::take(&mut self.departed);
                departed.retain(|item| self.has_epic(item.id));
                self.departed = departed;
            }
            Some(Zone::Stack) => {
                let place = self.stack.iter().rposition(|item| item.id == old.into());
                self.departed.extend(place.map(|place| self.stack.remove(place)));
            }
            Some(Zone::Battlefield) if was.is(Flags::PHASED_OUT) => self.phased_out.0.retain(|&other| other != id),
            None | Some(Zone::Battlefield) => {}
            Some(zone) => {
                let list = self.list_mut(zone, was.owner).expect("every zone but the stack has a list");
                if list.pop_if(|last| *last == id).is_none()
                    && let Some(place) = list.iter().rposition(|&other| other == id)
                {
                    list.remove(place);
                }
            }
        }
        if !self.index.ever_has.contains(Has::KEEPS_COUNTERS) || !self.keeps_counters(id) {
            self.counters.0.clear(id.into());
        }
        // A copy that it had prepared goes with it (722.3c).
        self.progress.unchecked |= !self.progress.strays.is_empty();
        if !self.attachments.is_empty() {
            self.attachments.0.retain(|(attached, _)| *attached != id);
            // An Aura may enchant a card outside the battlefield, of whose leaving the index takes no notice.
            self.progress.unchecked |=
                was.zone == Some(Zone::Graveyard) && self.attached_to(old.into()).next().is_some();
        }
        let stamp = self.tick();
        let object = self.object_mut(id);
        (object.stamp, object.timestamp, object.damage, object.zone) = (stamp, stamp, 0, None);
        (object.holder, object.controller, object.derived) = (was.owner, was.owner, None);
        object.flags &= Flags::COMMANDER;
        // A token or copy has no card to go back to being.
        if was.nature == Nature::Card {
            let is_at_rest =
                was.face == 0 && !was.is(Flags::FACE_DOWN) && !matches!(was.zone, None | Some(Zone::Stack));
            let base = if is_at_rest { was.base } else { was.card.0.at_rest() };
            (object.base, object.face, object.blueprint) = (base, 0, None);
        }
        Ref { id, stamp }
    }

    /// Puts an object that is in no zone into one. In a library, it goes under `depth` cards.
    #[inline(always)]
    pub(crate) fn put_in_zone(&mut self, id: ObjectId, zone: Zone, depth: usize) {
        self.object_mut(id).zone = Some(zone);
        if self.index.ever_has.contains(Has::KEEPS_COUNTERS) && self.counters.on(id.into()).next().is_some() {
            if matches!(zone, Zone::Hand | Zone::Library) {
                self.counters.0.clear(id.into());
            }
            self.changed();
        }
        if matches!(self[id].nature, Nature::Token | Nature::Copy) && !matches!(zone, Zone::Battlefield | Zone::Stack) {
            self.progress.strays.push(id);
            self.progress.unchecked = true;
        }
        if let Some(list) = self.list_mut(zone, self[id].owner) {
            match zone {
                Zone::Library if depth > 0 => list.insert(list.len().saturating_sub(depth), id),
                _ => list.push(id),
            }
        }
    }

    pub(crate) fn sweep_battlefield(&mut self) {
        let objects = &self.objects;
        self.battlefield.0.retain(|id| objects[id.index()].on_battlefield());
    }

    /// The top cards of a library, top first.
    pub(crate) fn top(&self, player: PlayerId, count: usize) -> impl Iterator<Item = Ref> + '_ {
        // 111.7: a token that is briefly there is no card.
        self.seat(player)
            .library
            .iter()
            .rev()
            .filter(|&&id| self[id].nature == Nature::Card)
            .take(count)
            .map(|&id| self.refer(id))
    }

    /// 614.13c: the top cards, other than those that are entering the battlefield.
    pub(crate) fn top_at_rest(&self, player: PlayerId, count: usize) -> impl Iterator<Item = Ref> + '_ {
        self.top(player, usize::MAX).filter(|card| !self.progress.entering.contains(card)).take(count)
    }

    pub(crate) fn permanents_of(&self, player: PlayerId) -> impl Iterator<Item = ObjectId> + '_ {
        self.battlefield.iter().copied().filter(move |&id| self[id].controller == player)
    }

    /// 702.50a: such a spell is copied for the rest of the game, as it last was on the stack.
    fn has_epic(&self, spell: Thing) -> bool {
        spell.object().is_some_and(|spell| self.facts(spell).chars.has(Keyword::Epic))
    }

    #[cold]
    fn keeps_counters(&self, id: ObjectId) -> bool {
        self.chars(id).abilities().any(|held| held.ability.kind == AbilityKind::KeepsCounters)
    }

    /// Moves a card to the top of its graveyard.
    pub(crate) fn raise_in_graveyard(&mut self, id: ObjectId) {
        let graveyard = &mut self.seat_mut(self[id].owner).graveyard;
        graveyard.retain(|other| *other != id);
        graveyard.push(id);
        self.changed();
    }
}
