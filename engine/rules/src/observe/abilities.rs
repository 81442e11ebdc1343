//! What a view does not say of abilities.

use crate::interface::{AbilityId, Entity, ObjectId};
use crate::language::{Body, PrintedAbility};
use crate::state::{Game, Thing};

impl Game {
    /// Whether an object has any ability, be it printed, granted or that of a basic land type.
    pub fn has_abilities(&self, id: ObjectId) -> bool {
        self.zone_of(id).is_some() && self.chars(id).has_abilities()
    }

    /// The objects and players in the event that triggered an ability, what it happened to first.
    pub fn causes(&self, id: AbilityId) -> Vec<Entity> {
        let Some(item) = self.stack_item(Thing::Ability(id)) else { return Vec::new() };
        let event = &item.context.trigger_event;
        let parties = event.subjects.iter().chain(&event.others).copied().map(Thing::entity);
        parties.chain(event.player.map(Entity::from)).collect()
    }

    /// The ability on top of the stack, if it is printed on its source.
    pub fn printed_ability_on_top(&self) -> Option<PrintedAbility> {
        let item = self.stack.last().filter(|item| item.id.object().is_none())?;
        let (body, source) = (item.body?, item.context.this?);
        let find = |is_it: &dyn Fn(&Body) -> bool| self[source.id].card.stack_abilities().find(|it| is_it(it.body));
        // The second face of a prototype card has copies of the first's abilities.
        find(&|printed| std::ptr::eq(printed, body)).or_else(|| find(&|printed| printed == body))
    }
}
