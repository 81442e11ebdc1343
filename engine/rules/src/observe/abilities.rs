//! Telling which printed ability is on the stack, so that a sweep can report those that never were.

use crate::language::{Body, PrintedAbility};
use crate::state::Game;

impl Game {
    /// The ability on top of the stack, if it is printed on its source.
    pub fn printed_ability_on_top(&self) -> Option<PrintedAbility> {
        let item = self.stack.last().filter(|item| item.id.object().is_none())?;
        let (body, source) = (item.body?, item.context.this?);
        let find = |is_it: &dyn Fn(&Body) -> bool| self[source.id].card.stack_abilities().find(|it| is_it(it.body));
        // The second face of a prototype card has copies of the first's abilities.
        find(&|printed| std::ptr::eq(printed, body)).or_else(|| find(&|printed| printed == body))
    }
}
