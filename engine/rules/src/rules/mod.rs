//! The rules, as straight-line code that asks a [`Decider`] whenever a player or chance must decide.

mod asking;
mod battles;
mod casting;
mod chance;
mod choosing;
mod combat;
mod controlling;
mod daytime;
mod dungeons;
mod effects;
mod events;
mod following;
mod inherent;
mod journal;
mod layers;
mod leaving;
mod looking;
mod loops;
mod mana;
mod menu;
mod merging;
mod naming;
mod noticing;
mod opening;
mod outside;
mod preparing;
mod priority;
mod refusing;
mod resolving;
mod restarting;
mod rooms;
mod search;
mod setup;
mod state_based;
mod teams;
mod triggers;
mod turn;
mod wording;

pub(crate) use asking::At;
pub(crate) use menu::Menus;
pub(crate) use refusing::Why;
use refusing::{counted, need, need_count};
pub(crate) use search::{Denied, Fuel, Search, decided, is_legal};

use crate::interface::{Exhaustion, Halt};
use crate::state::Game;
use crate::{Decider, limits};

/// Whoever answers the game's questions.
pub(crate) type Io<'a> = &'a mut dyn Decider;

/// The result of anything that may ask a question or end the game.
pub(crate) type Flow<T = ()> = Result<T, Halt>;

impl Game {
    /// Draws on the step budget.
    #[inline]
    fn work(&mut self, amount: u32) -> Flow {
        self.progress.work = self.progress.work.saturating_add(amount);
        if self.progress.work > limits::STEP_BUDGET { Err(self.out_of_budget()) } else { Ok(()) }
    }

    #[cold]
    fn out_of_budget(&self) -> Halt {
        if self.progress.chain > limits::LOOP {
            return loops::endless(self.progress.chain);
        }
        let source = self.stack.last().and_then(|item| item.context.this);
        Halt::Exhausted(source.map_or(Exhaustion::Step, |this| Exhaustion::StepFor(self.named(this).1)))
    }
}
