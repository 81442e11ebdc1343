//! Bringing continuous effects up to date, and what is checked continuously along with them.

use std::cell::Cell;

use crate::interface::{EventKind, ObjectId, PlayerId, Transition};
use crate::language::On;
use crate::query::{Scope, Tense};
use crate::state::{Context, Expiry, Flags, Game, Happening, Lapses, News, Reads, Ref};
use crate::vocabulary::{Keyword, Type};

impl Game {
    #[inline]
    pub(crate) fn refresh(&mut self) {
        if self.index.stale {
            self.recompute();
        }
    }

    #[inline(never)]
    fn recompute(&mut self) {
        if let Some(written) = self.patch_layers() {
            self.index.stale = false;
            if !self.index.are_rules_stale {
                self.sum_up_reads();
            } else if self.list_rules() {
                self.touched_in(Reads::RULES);
            }
            if written.contains(Reads::TYPES) && !self.combat.attacks.is_empty() {
                self.remove_noncreatures_from_combat();
            }
        } else {
            self.work_out_everything();
        }
        self.refresh();
    }

    #[inline(never)]
    fn work_out_everything(&mut self) {
        // Whoever is not listed here is controlled by their holder.
        let mut stolen: Vec<(ObjectId, PlayerId)> = Vec::new();
        if self.index.stolen {
            let ids = self.controlled_objects().filter(|&id| self[id].controller != self[id].holder);
            stolen.extend(ids.map(|id| (id, self[id].controller)));
        }
        while self.index.stale {
            self.apply_layers();
            self.list_permanents();
            self.index.unsettled.clear();
            (self.index.stale, self.index.is_patchable, self.progress.news) = (false, false, News::ALL);
            self.list_rules();
        }
        if self.index.stolen || !stolen.is_empty() {
            self.notice_new_controllers(&stolen);
        }
        if !self.combat.attacks.is_empty() {
            self.remove_noncreatures_from_combat();
        }
    }

    /// Does what follows on the layers, and says whether there are other rules in force than before.
    fn list_rules(&mut self) -> bool {
        let reads = Cell::new(Reads::empty());
        self.index.are_rules_stale = false;
        let (ascending, are_others) = self.index_abilities(&reads);
        self.end_conditional_effects(&reads);
        // Ascend counts every permanent.
        self.index.readers.of_rules =
            reads.get().beyond_size() | if ascending == 0 { Reads::empty() } else { Reads::PERMANENTS };
        self.sum_up_reads();
        if !self.takes_shortcuts() {
            self.index.rule_nothing_out();
        }
        self.grant_citys_blessing(ascending);
        are_others
    }

    /// Permanents and spells (109.4).
    fn controlled_objects(&self) -> impl Iterator<Item = ObjectId> {
        let spells = self.stack.iter().filter_map(|item| item.id.object()).filter(|&spell| self.is_live(spell));
        self.battlefield.iter().copied().chain(spells.map(|spell| spell.id))
    }

    fn notice_new_controllers(&mut self, stolen: &[(ObjectId, PlayerId)]) {
        let was = |id: ObjectId| stolen.iter().find(|(it, _)| *it == id).map_or(self[id].holder, |(_, was)| *was);
        let changes =
            self.controlled_objects().map(|id| (id, was(id))).filter(|&(id, before)| self[id].controller != before);
        for (id, before) in changes.collect::<Vec<_>>() {
            if self.is_permanent(self.refer(id)) {
                self.change_hands(id, before);
            }
            self.report(None, |game| EventKind::ControlChanged {
                object: game.named(game.refer(id)),
                player: game[id].controller,
            });
        }
    }

    /// 302.6, 506.4.
    fn change_hands(&mut self, id: ObjectId, before: PlayerId) {
        self.add_flags(id, Flags::NEW);
        self.note_lapse(self.refer(id), |it| if it.you == before { Lapses::CONTROLLED } else { Lapses::empty() });
        self.take_out_of_combat(id);
        self.show_what_is_hidden_away(id);
        self.stop_attacks_on(self.refer(id));
        if self.is_watched(On::ControlChanges) {
            let event = Happening::new(On::ControlChanges, self[id].controller, self.refer(id));
            self.tell_later(event.with(before));
        }
    }

    /// 506.4.
    fn remove_noncreatures_from_combat(&mut self) {
        for place in 0..self.combat.attacks.len() {
            let is_unfit = |it: &Ref| {
                self.is_permanent(*it)
                    && !self.chars(it.id).is(Type::Planeswalker)
                    && !self.chars(it.id).is(Type::Battle)
            };
            if let Some(attacked) = self.combat.attacks[place].defender.object().filter(is_unfit) {
                self.stop_attacks_on(attacked);
            }
        }
        for place in 0..self.battlefield.len() {
            let id = self.battlefield[place];
            if self[id].is(Flags::IN_COMBAT) && (!self.chars(id).is(Type::Creature) || self.chars(id).is(Type::Battle))
            {
                self.take_out_of_combat(id);
            }
        }
    }

    /// 611.2b: ends the effects that last "for as long as" something that no longer holds.
    fn end_conditional_effects(&mut self, reads: &Cell<Reads>) {
        let expiries = self.lasting.iter().map(|it| it.expiry).chain(self.delayed.iter().map(|it| it.expiry));
        if !{ expiries }.any(|expiry| matches!(expiry, Expiry::While(_))) {
            return;
        }
        let has_ended = |expiry, context: &Context| match expiry {
            Expiry::While(condition) => {
                // Looking at its own source is not noted by a query.
                let is_far = |this| self.is_live(this) && !self.is_permanent(this);
                let is_near = context.moved.is_empty() && !context.this.is_some_and(is_far);
                reads.set(reads.get() | if is_near { Reads::PERMANENTS } else { Reads::ANYWHERE });
                !Scope { probe: Some(reads), tense: Tense::Strict, ..self.scope(context) }.holds(condition)
            }
            _ => false,
        };
        let lasting = self.lasting.iter().filter(|it| has_ended(it.expiry, &it.context)).map(|it| it.timestamp);
        let delayed = self.delayed.iter().filter(|it| has_ended(it.expiry, &it.context)).map(|it| it.timestamp);
        let ended: Vec<u32> = lasting.chain(delayed).collect();
        ended.into_iter().for_each(|timestamp| self.end_effect(timestamp));
    }

    /// 702.131b: ascend is checked continuously, so this runs after every batch of events and before that batch's
    /// triggers are collected.
    pub(crate) fn grant_citys_blessing(&mut self, ascending: u32) {
        for player in (0..u32::BITS - ascending.leading_zeros()).filter(|seat| ascending >> seat & 1 == 1) {
            let player = PlayerId(player as u8);
            if !self.seat(player).citys_blessing && self.permanents_of(player).count() >= 10 {
                self.set_citys_blessing(player);
                let source = self.permanents_of(player).find(|&id| self.chars(id).has(Keyword::Ascend));
                let cause = source.map(|id| self.refer(id)).or(self.stack.last().and_then(|item| item.id.object()));
                self.report_change(cause, player.into(), Transition::GetsCitysBlessing);
            }
        }
    }
}
