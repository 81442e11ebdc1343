//! Who protects a battle (310.8), and when one is put away (310.7).

use super::events::{Batch, How, Move};
use super::{At, Flow, Io};
use crate::card::{Characteristics, Sorts};
use crate::interface::{Chosen, EventKind, ObjectId, PlayerId, Purpose};
use crate::state::{Game, Note, Ref, Thing, Things};
use crate::vocabulary::{Counter, Subtype, Zone};

impl Game {
    /// 310.8a, 310.11a: those who can protect a player's battle.
    pub(super) fn possible_protectors(&self, battle: &Characteristics, controller: PlayerId) -> Things {
        let is_siege = battle.subtypes.contains(Subtype::SIEGE);
        let is_possible =
            |&player: &PlayerId| if is_siege { !self.same_team(player, controller) } else { player == controller };
        self.players_from(controller).filter(is_possible).map(Thing::from).collect()
    }

    /// Has its controller choose among those, if there are any.
    pub(super) fn choose_protector(&mut self, io: Io, at: At, battle: Ref, options: &[Thing]) -> Flow<Option<Note>> {
        let chosen = self.choose_one(io, at, Purpose::Protector, options)?.and_then(Thing::player);
        if let Some(protector) = chosen {
            self.report(Some(battle), |game| EventKind::Chose {
                player: at.0,
                what: Chosen::Player(game.names[protector.index()].clone().into()),
            });
        }
        Ok(chosen.map(Note::Protector))
    }

    /// 704.5v.
    pub(super) fn is_defeated(&self, battle: ObjectId) -> bool {
        let mut abilities = self.stack.iter().chain(&self.waiting).filter(|item| !item.tag.activated);
        self.counters.count(battle.into(), Counter::DEFENSE) == 0
            && abilities.all(|item| item.context.this != Some(self.refer(battle)))
    }

    /// 704.5w, 704.5x. It says whether any battle got a new protector.
    pub(super) fn replace_protectors(&mut self, io: Io, batch: &mut Batch) -> Flow<bool> {
        let mut acted = false;
        for battle in self.listed(Sorts::BATTLE).map(|listed| self.refer(listed.id)).collect::<Vec<_>>() {
            let controller = self[battle.id].controller;
            let options = self.possible_protectors(self.chars(battle.id), controller);
            let is_protected = self.protector_of(battle).is_some_and(|player| options.contains(&player.into()));
            if is_protected || self.attacks().any(|attack| attack.defender == battle.into()) {
                continue;
            }
            match self.choose_protector(io, At(controller, Some(battle.id.into())), battle, &options)? {
                Some(protector) => self.add_note(battle, protector),
                None => batch.push(Move::new(battle, Zone::Graveyard, How::Put, controller).into()),
            }
            acted = true;
        }
        Ok(acted)
    }

    /// 506.4, 506.4c: those that attacked a permanent which is removed from combat go on attacking, but not that.
    pub(super) fn stop_attacks_on(&mut self, attacked: Ref) {
        for attack in self.combat.attacks.iter_mut().filter(|attack| attack.defender == attacked.into()) {
            attack.defender = Ref { stamp: 0, ..attacked }.into();
        }
    }
}
