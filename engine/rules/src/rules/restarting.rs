//! Restarting the game (727).

use super::{Flow, Io};
use crate::interface::{Halt, Transition};
use crate::language::Select;
use crate::state::{Context, Done, Flags, Game, Nature, Progress, Ref};
use crate::vocabulary::Zone;

impl Game {
    /// Plays a new game up to its first turn, which begins once the effect is over (727.4). Every card keeps its id.
    pub(super) fn restart(&mut self, io: Io, cx: &Context, exempt: &Select) -> Flow<Done> {
        let exempt = self.scope(cx).objects(exempt);
        self.report_change(cx.this, cx.you.into(), Transition::RestartsGame);
        let blank = Self::empty(self.names.to_vec(), self.objects.len(), 0);
        let old = std::mem::replace(self, blank.map_err(|error| Halt::Exhausted(error.to_string().into()))?);
        self.take_cards_from(&old, &exempt);
        self.carry_on_from(old);
        // 727.1a.
        let first = self.primary(cx.you);
        (self.turn.active, self.turn.in_order, self.turn.is_ending) = (first, first, true);
        self.discard_index();
        self.refresh();
        self.open(io)?;
        Ok(Done::objects(exempt.iter().map(|card| self.refer(card.id))))
    }

    /// 727.2, 727.5.
    fn take_cards_from(&mut self, old: &Self, exempt: &[Ref]) {
        self.progress.clock = old.progress.clock;
        for was in &old.objects {
            let id = self.make_object(was.card, was.nature, was.owner).id;
            if was.nature != Nature::Card || old.seat(was.owner).lost {
                continue;
            }
            if was.is(Flags::COMMANDER) {
                self.make_commander(id);
            }
            let zone = match was.zone {
                _ if exempt.contains(&old.refer(id)) => Zone::Exile,
                _ if was.is(Flags::COMMANDER) => Zone::Command,
                Some(Zone::Outside) => Zone::Outside,
                _ => Zone::Library,
            };
            self.put_in_zone(id, zone, 0);
        }
    }

    /// Keeps the players, and what is not part of the game itself.
    fn carry_on_from(&mut self, old: Self) {
        for (player, was) in self.players.iter_mut().zip(&old.players) {
            (player.life, player.lost) = (old.starting_life, was.lost);
        }
        let Progress { abilities, steps, resolutions, is_scripted, .. } = old.progress;
        let Progress { clock, traces_mana, counts_resolutions, recalls_counters, orders_graveyards, .. } =
            self.progress;
        self.progress = Progress {
            started: true,
            clock,
            abilities,
            steps,
            resolutions,
            traces_mana,
            counts_resolutions,
            recalls_counters,
            orders_graveyards,
            is_scripted,
            ..Progress::default()
        };
        (self.variant, self.audience) = (old.variant, old.audience);
        (self.starting_life, self.random, self.shortcuts) = (old.starting_life, old.random, old.shortcuts);
        (self.journal, self.journal_level, self.tracked) = (old.journal, old.journal_level, old.tracked);
    }
}
