//! Working out a few objects again, where no other can come out differently.

use super::{Applying, Ids, Pass, Source, Statics};
use crate::card::{Characteristics, Has, Sorts};
use crate::interface::ObjectId;
use crate::state::{BroadEffect, Game, Reads};
use crate::vocabulary::Zone;

/// What effects have changed of some characteristics.
fn departure(now: &Characteristics, from: &Characteristics) -> Reads {
    let mut changed = Reads::empty();
    changed
        .set(Reads::SIZE, (now.power, now.toughness, now.base_power) != (from.power, from.toughness, from.base_power));
    changed.set(Reads::ABILITIES, now.has_other_abilities_than(from));
    changed.set(Reads::COLORS, now.colors != from.colors);
    changed.set(Reads::TYPES | Reads::BATTLEFIELD, now.types != from.types || now.subtypes != from.subtypes);
    changed
}

impl Game {
    /// Takes the unsettled objects through the layers, and those that depend on them. It says what may have changed
    /// about them, and fails if that is not enough.
    #[inline]
    pub(crate) fn patch_layers(&mut self) -> Option<Reads> {
        let may_patch = !self.index.readers.are_entangled && self.progress.consulted.is_none();
        (std::mem::take(&mut self.index.is_patchable) && may_patch).then_some(())?;
        let mut ids = std::mem::take(&mut self.index.unsettled);
        // The first `reviewed` have been looked at as they are now, and the first `settled` have been worked out.
        let (mut written, mut reviewed, mut settled) = (Reads::empty(), 0, 0);
        loop {
            while let Some(&id) = ids.get(reviewed) {
                let news = self.review_layers_of(id)? - written;
                (written, reviewed) = (written | news, reviewed + 1);
                if self.index.reads.intersects(news) {
                    self.add_readers_of(news, &mut ids)?;
                }
            }
            if settled == ids.len() {
                break;
            }
            self.pass_over(&ids)?;
            (reviewed, settled) = (0, ids.len());
        }
        ids.iter().for_each(|&id| self.relist(id));
        self.index.are_rules_stale |= self.index.readers.of_rules.intersects(written);
        self.progress.news.reads |= written;

        Some(written)
    }

    fn add_readers_of(&self, written: Reads, ids: &mut Ids) -> Option<()> {
        for &(id, reads) in &self.index.readers.of_objects {
            if reads.intersects(written) && !ids.contains(&id) {
                ids.push(id);
            }
        }
        (!self.index.readers.of_all.intersects(written)).then_some(())
    }

    /// Takes in what the layers have made of an object, before or after it is worked out, and says what they have changed.
    #[inline]
    fn review_layers_of(&mut self, id: ObjectId) -> Option<Reads> {
        self.is_self_contained(id).then_some(())?;
        let (object, chars) = (&self[id], self.chars(id));
        let Some(zone) = object.zone.filter(|_| object.derived.is_some()) else { return Some(Reads::empty()) };
        let changed = departure(chars, object.base);
        if changed != Reads::SIZE {
            let (mut news, is_listed_anew) = (self.progress.news, !chars.is_listed_as(object.base));
            news.of_object(object, chars, zone);
            self.progress.news = news;
            self.index.are_rules_stale |= is_listed_anew;
        }
        Some(changed)
    }

    /// A pass through the layers with only the effects that could apply to some objects.
    fn pass_over(&mut self, ids: &[ObjectId]) -> Option<()> {
        let mut pass = Pass { among: Some(ids), ..Pass::default() };
        self.reset_layers_of(ids);
        self.gather_lasting(&mut pass);
        let modifies = |id: ObjectId, zone| {
            let roles = &self.chars(id).roles;
            roles.has.contains(Has::MODIFIER) && roles.statics.contains(zone)
        };
        for &id in ids {
            if let Some(zone) = self[id].zone.filter(|&zone| modifies(id, zone)) {
                self.gather_statics_of(id, zone, &mut pass, Statics::OnItself);
            }
            for attached in self.attached_to(self.refer(id).into()) {
                self.is_self_contained(attached).then_some(())?;
                if modifies(attached, Zone::Battlefield) {
                    self.gather_statics_of(attached, Zone::Battlefield, &mut pass, Statics::OnHost);
                }
            }
        }

        for &BroadEffect { of, held, ability, select, changes, layers, timestamp } in &self.index.broad_effects {
            let (origin, defining) = (Source::Static { of, held, ability, select }, ability.defining);
            pass.effects.push(Applying { origin, changes, layers, timestamp, defining, subject: None, affected: None });
        }
        self.apply_gathered(&mut pass);
        (!pass.is_entangled).then_some(())
    }

    /// Brings an object's place in the lists up to date.
    fn relist(&mut self, id: ObjectId) {
        let object = self[id];
        if object.derived.is_some() {
            let roles = self.chars(id).roles;
            self.index.expect(&roles);
        }
        if object.zone != Some(Zone::Battlefield) {
            self.index.has_altered_cards |= object.derived.is_some() && !self.has_only_its_own_abilities(id);
            return;
        }
        let listed = self.listing_of(id);
        let Some(entry) = self.index.permanents.iter_mut().rfind(|it| it.id == id) else { return };
        let sorts = std::mem::replace(entry, listed).sorts | listed.sorts;
        self.index.sorts |= listed.sorts;
        match self.index.actors.iter().position(|actor| actor.id == id) {
            _ if !sorts.contains(Sorts::ACTIONS) => {}
            Some(place) if listed.sorts.contains(Sorts::ACTIONS) => self.index.actors[place] = self.actor(id),
            _ => self.list_actors(),
        }
    }
}
