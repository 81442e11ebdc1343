//! What can be chosen as a source of damage (609.7a).

use crate::language::{Continuous, Node, Select};
use crate::state::{Context, Flags, Game, LastingEffect, Ref, Thing, Things};
use crate::vocabulary::Zone;

impl Game {
    /// Each card or token is there once, as the object that it is now if that can be chosen.
    pub(super) fn damage_sources(&self) -> Things {
        let mut found: Vec<Ref> = self.battlefield.iter().map(|&id| self.refer(id)).collect();
        found.extend(self.stack.iter().filter_map(|item| item.id.object()));
        let contexts = self.stack.iter().map(|item| &*item.context).chain(self.delayed.iter().map(|it| &*it.context));
        for context in contexts {
            found.extend(
                context.this.into_iter().chain(context.trigger_event.subjects.iter().filter_map(|it| it.object())),
            );
        }
        let is_public = |it: &Ref| self.facts(*it).object.zone.is_some_and(|zone| !zone.is_hidden());
        found.extend(self.referred_to().into_iter().filter_map(Thing::object).filter(is_public));
        let is_commanding = |id: &_| self[*id].zone == Some(Zone::Command) && !self[*id].is(Flags::FACE_DOWN);
        found.extend(self.object_ids().filter(is_commanding).map(|id| self.refer(id)));
        let mut sources = Things::new();
        for source in found {
            if sources.iter().all(|known| known.entity() != source.id.into()) {
                sources.push(source.into());
            }
        }
        sources
    }

    /// What the stack, the delayed triggers and the replacement effects that are waiting speak of.
    fn referred_to(&self) -> Vec<Thing> {
        let mut things: Vec<Thing> = self.stack.iter().flat_map(|item| item.targets()).collect();
        let mut read = |text: Node<'static>, context: &Context| {
            text.visit(&mut |node| {
                if let Node::Select(
                    it @ (Select::This | Select::Target(_) | Select::Var(_) | Select::Paid | Select::Other),
                ) = node
                {
                    things.extend(self.scope(context).known(it));
                }
            })
        };
        for item in &self.stack {
            let modes =
                item.body.into_iter().flat_map(|body| item.picks.iter().map(|it| &body.modes[usize::from(it.mode)]));
            modes.for_each(|mode| read(Node::Effect(&mode.effect), &item.context));
        }
        self.delayed.iter().for_each(|it| read(Node::Triggered(it.trigger), &it.context));
        for lasting in &self.lasting {
            if let LastingEffect::Other { effect: Continuous::Replace(replacement), .. } = lasting.effect {
                read(Node::Replacement(replacement), &lasting.context);
            }
        }
        things
    }
}
