//! Mandatory loops (104.4b, 732.4).
//!
//! A long run of triggers or of state-based actions is put on trial now and then: it is played ahead on copies of the
//! game. It is a draw only if that proves that it cannot end. Otherwise it plays on, up to a limit.

mod choices;
mod proof;
mod sketch;

use super::Flow;
use crate::interface::{Halt, Outcome};
use crate::limits::{self, Limit};
use crate::state::Game;

/// What a loop is made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cycle {
    /// Abilities that trigger each other. A round begins as the top of the stack is about to resolve.
    Triggers,
    /// State-based actions that never let anyone have priority. A round begins as they are about to be checked.
    StateBasedActions,
}

impl Game {
    /// Looks at a loop that is about to go on, after so many links with no player acting.
    #[inline]
    pub(super) fn watch_for_loop(&mut self, cycle: Cycle, links: u32) -> Flow {
        if links > limits::LOOP { self.try_loop(cycle, links - 1) } else { Ok(()) }
    }

    #[cold]
    fn try_loop(&mut self, cycle: Cycle, links: u32) -> Flow {
        if self.progress.consulted.is_some() {
            return Err(Halt::Stopped);
        }
        let size = (self.battlefield.len() + self.stack.len()).max(1) as u32;
        let is_at_limit = links >= limits::LOOP_LENGTH.tries.min(limits::LOOP_WORK / size);
        let is_due = links.is_multiple_of(limits::LOOP) && (links / limits::LOOP).is_power_of_two();
        if (is_due || is_at_limit) && proof::never_ends(self, cycle) {
            return self.end_game(Outcome::Draw);
        }
        if is_at_limit { Err(endless(links)) } else { Ok(()) }
    }

    /// A player has done something of their own accord, so what is going on has not been mandatory so far.
    pub(super) fn interrupt_loops(&mut self) {
        self.progress.chain = 0;
        self.stack.iter_mut().chain(&mut self.waiting).for_each(|item| item.chain = 0);
    }
}

/// A loop has neither ended nor been shown not to.
pub(super) fn endless(links: u32) -> Halt {
    Limit { tries: links, ..limits::LOOP_LENGTH }.into()
}
