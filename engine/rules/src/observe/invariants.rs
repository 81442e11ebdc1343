//! Checks of the engine's own consistency, for hunting faults.

use crate::interface::ObjectId;
use crate::state::{Flags, Game, Nature};
use crate::vocabulary::{Word, Zone};

impl Game {
    /// Checks that every card is in exactly one place, and that every cache equals a recomputation.
    pub fn check_invariants(&self) -> Result<(), String> {
        self.check_places()?;
        // In the middle of an event, the caches may be known to be stale.
        if self.outcome.is_some() || !self.progress.started || (self.index.stale && self.turn.priority.is_none()) {
            return Ok(());
        }
        self.check_caches()
    }

    fn check_places(&self) -> Result<(), String> {
        let mut places = vec![0; self.objects.len()];
        let mut misfiled = None;
        let mut count = |id: ObjectId, zone: Option<Zone>| {
            places[id.index()] += 1;
            misfiled = misfiled.or((self[id].zone != zone).then_some(id));
            false
        };
        for zone in Zone::all() {
            self.any_in(zone, |id| count(id, Some(zone)));
        }
        for &id in &self.phased_out {
            count(id, Some(Zone::Battlefield));
        }
        let permanents = self.battlefield.iter().chain(&self.phased_out);
        for part in permanents.flat_map(|&id| self.pieces_of(self.refer(id)).into_iter().filter(move |&it| it != id)) {
            count(part, None);
        }
        if let Some(id) = misfiled {
            return Err(format!("{} is listed in a zone that it is not in", self.name_of(id)));
        }
        for ((object, &places), id) in self.objects.iter().zip(&places).zip((0..).map(ObjectId)) {
            let must_exist = object.zone.is_some() || (object.nature == Nature::Card && !self.seat(object.owner).lost);
            if places > 1 || (places == 0 && must_exist) {
                return Err(format!("{} is in {places} places", self.name_of(id)));
            }
            if object.is(Flags::PHASED_OUT) != self.phased_out.contains(&id) {
                return Err(format!("{} is only partly phased out", self.name_of(id)));
            }
        }
        Ok(())
    }

    fn check_caches(&self) -> Result<(), String> {
        let mut fresh = self.sketch();
        fresh.discard_index();
        fresh.index.stolen = true;
        fresh.refresh();
        let differs =
            |&id: &ObjectId| !self.chars(id).same_as(fresh.chars(id)) || self[id].controller != fresh[id].controller;
        if let Some(id) = self.object_ids().find(differs) {
            return Err(format!("the characteristics of {} are stale", self.name_of(id)));
        }
        let keys = |game: &Self| {
            let effects = game.index.in_force.iter().chain(&game.index.permissions.in_force);
            effects.map(|effect| (effect.source, effect.key())).collect::<Vec<_>>()
        };
        if keys(self) != keys(&fresh)
            || self.index.permanents != fresh.index.permanents
            || self.index.watchers != fresh.index.watchers
            || fresh.index.watched.all & !self.index.watched.all != 0
        {
            return Err("the index of rules, replacements and triggers is stale".into());
        }
        let Some(player) = self.turn.priority.filter(|_| !self.progress.acting) else { return Ok(()) };
        if self.every_legal_action(player).is_ok_and(|actions| actions != self.legal_actions()) {
            return Err("the list of legal actions differs from what checking each action in full gives".into());
        }
        if fresh.has_state_based_action() {
            return Err("a player has priority while a state-based action is due".into());
        }
        Ok(())
    }
}
