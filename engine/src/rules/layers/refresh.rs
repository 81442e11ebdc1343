//! Bringing continuous effects up to date, and what is checked continuously along with them.

use std::cell::Cell;

use crate::card::Has;
use crate::interface::{EventKind, ObjectId, PlayerId};
use crate::language::{AbilityKind, Continuous, Rule};
use crate::query::{Reads, Scope, Tense};
use crate::state::{Expiry, Flags, Game, InForce, LastingEffect, Origin};
use crate::vocabulary::{Keyword, Type};

impl Game {
    #[inline]
    pub(crate) fn refresh(&mut self) {
        if self.index.stale {
            self.recompute();
        }
    }

    fn recompute(&mut self) {
        // Whoever is not listed here is controlled by their holder.
        let stolen = self.battlefield.iter().filter(|&&id| self[id].controller != self[id].holder);
        let stolen: Vec<(ObjectId, PlayerId)> =
            if self.index.stolen { stolen.map(|&id| (id, self[id].controller)).collect() } else { Vec::new() };
        while std::mem::take(&mut self.index.stale) {
            let reads = Cell::new(self.apply_layers());
            let ascending = self.rebuild_index(&reads);
            self.end_conditional_effects(&reads);
            self.index.volatile = reads.get().contains(Reads::STATE);
            self.grant_citys_blessing(ascending);
        }
        let was = |id: ObjectId| stolen.iter().find(|(it, _)| *it == id).map_or(self[id].holder, |(_, was)| *was);
        let suspects = if self.index.stolen || !stolen.is_empty() { &self.battlefield[..] } else { &[] };
        for id in suspects.iter().copied().filter(|&id| self[id].controller != was(id)).collect::<Vec<_>>() {
            // 302.6, 506.4.
            self[id].flags = (self[id].flags | Flags::NEW) - Flags::IN_COMBAT;
            self.report(None, |game| EventKind::ControlChanged {
                object: game.named(game.refer(id)),
                player: game[id].controller,
            });
            self.touched();
        }
        if !self.combat.attacks.is_empty() {
            self.remove_noncreatures_from_combat();
        }
        self.refresh();
    }

    /// 506.4.
    fn remove_noncreatures_from_combat(&mut self) {
        for place in 0..self.battlefield.len() {
            let id = self.battlefield[place];
            if self[id].is(Flags::IN_COMBAT) && !self.chars(id).is(Type::Creature) {
                self[id].flags -= Flags::IN_COMBAT;
                self.touched();
            }
        }
    }

    /// Lists the rules, replacements and triggers that work now. It returns the controllers of permanents with ascend,
    /// one bit each.
    fn rebuild_index(&mut self, reads: &Cell<Reads>) -> u32 {
        let (mut in_force, mut watchers) =
            (std::mem::take(&mut self.index.in_force), std::mem::take(&mut self.index.watchers));
        in_force.clear();
        watchers.clear();
        let (mut watched, mut state_triggers, mut ascending) = (0, false, 0);
        self.each_active(|id, zone, chars| {
            if chars.roles.watches.contains(zone) {
                watchers.push(id);
                watched |= chars.roles.triggers;
                state_triggers |= chars.roles.has.contains(Has::STATE_TRIGGER);
            }
            if chars.has(Keyword::Ascend) && self[id].on_battlefield() {
                ascending |= 1 << self[id].controller.0;
            }
            if !chars.roles.statics.contains(zone) {
                return;
            }
            for held in chars.abilities() {
                let AbilityKind::Static(fixed) = &held.ability.kind else { continue };
                let scope = Scope { probe: Some(reads), ..self.scope_held(self.refer(id), held) };
                let is_rule = !matches!(fixed.effect, Continuous::Modify(..)) && !fixed.is_own();
                if is_rule && fixed.works_in().contains(zone) && scope.holds(&fixed.condition) {
                    let origin = Origin::Static(held);
                    in_force.push(InForce { effect: &fixed.effect, source: scope.this, you: scope.you, origin });
                }
            }
        });
        for lasting in &self.lasting {
            if let LastingEffect::Other { effect, .. } = lasting.effect
                && !matches!(lasting.expiry, Expiry::Dormant(_))
            {
                let origin = Origin::Lasting(lasting.context.clone(), lasting.timestamp);
                in_force.push(InForce { effect, source: lasting.context.this, you: lasting.context.you, origin });
            }
        }
        let index = &mut self.index;
        (index.forbids, index.replaces) = (0, 0);
        for effect in &in_force {
            match effect.effect {
                Continuous::Rule(Rule::Forbid(pattern)) => index.forbids |= pattern.on.kinds(),
                Continuous::Replace(replacement) => index.replaces |= replacement.on.on.kinds(),
                _ => {}
            }
        }
        let delayed = self.delayed.iter().flat_map(|delayed| &delayed.trigger.on);
        index.watched = delayed.fold(watched, |kinds, pattern| kinds | pattern.on.kinds());
        (index.in_force, index.watchers, index.state_triggers) = (in_force, watchers, state_triggers);
        ascending
    }

    /// 611.2b: ends the effects that last "for as long as" something that no longer holds.
    fn end_conditional_effects(&mut self, reads: &Cell<Reads>) {
        let has_ended = |expiry, context| match expiry {
            Expiry::While(condition) => {
                !Scope { probe: Some(reads), tense: Tense::Strict, ..self.scope(context) }.holds(condition)
            }
            _ => false,
        };
        let lasting = self.lasting.iter().filter(|it| has_ended(it.expiry, &it.context)).map(|it| it.timestamp);
        let delayed = self.delayed.iter().filter(|it| has_ended(it.expiry, &it.context)).map(|it| it.timestamp);
        let ended: Vec<u32> = lasting.chain(delayed).collect();
        if !ended.is_empty() {
            self.lasting.retain(|lasting| !ended.contains(&lasting.timestamp));
            self.delayed.retain(|delayed| !ended.contains(&delayed.timestamp));
            self.changed();
        }
    }

    /// 702.131b: ascend is checked continuously, so this runs after every batch of events and before that batch's
    /// triggers are collected.
    pub(crate) fn grant_citys_blessing(&mut self, ascending: u32) {
        for player in (0..u32::BITS - ascending.leading_zeros()).filter(|seat| ascending >> seat & 1 == 1) {
            let player = PlayerId(player as u8);
            if !self.seat(player).citys_blessing && self.permanents_of(player).count() >= 10 {
                self.seat_mut(player).citys_blessing = true;
                let source = self.permanents_of(player).find(|&id| self.chars(id).has(Keyword::Ascend));
                let cause = source.map(|id| self.refer(id)).or(self.stack.last().and_then(|item| item.id.object()));
                self.report_change(cause, player.into(), "gets the city's blessing");
                self.changed();
            }
        }
    }
}
