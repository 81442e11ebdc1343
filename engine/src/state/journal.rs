//! Writing events down for those outside the engine.

use super::{Game, Ref, Thing};
use crate::interface::{Event, EventKind, Journal, Named, Noted, Subject};

impl Game {
    /// Notes an event, if a journal is kept. The cause is the source of whatever made it happen.
    #[inline]
    pub(crate) fn report(&mut self, cause: Option<Ref>, kind: impl FnOnce(&Self) -> EventKind) {
        self.report_about(None, cause, kind);
    }

    /// Notes an event together with the present state of the object that it is about.
    #[inline]
    pub(crate) fn report_about(
        &mut self,
        about: Option<Ref>,
        cause: Option<Ref>,
        kind: impl FnOnce(&Self) -> EventKind,
    ) {
        if self.journal_level != Journal::Off {
            self.write(about, cause, kind(self));
        }
    }

    fn write(&mut self, about: Option<Ref>, cause: Option<Ref>, kind: EventKind) {
        let event = Event { kind, cause: cause.map(|cause| self.named(cause)) };
        let object = about.filter(|_| self.journal_level == Journal::Detailed);
        self.journal.push(Noted { event, object: object.map(|object| Box::new(self.object_view(object))) });
    }

    /// Notes a change that has no kind of event of its own.
    pub(crate) fn report_change(&mut self, cause: Option<Ref>, thing: Thing, how: &'static str) {
        self.report(cause, |game| EventKind::Changed { subject: game.subject(thing), how: how.into() });
    }

    pub(crate) fn named(&self, object: Ref) -> Named {
        let facts = self.facts(object);
        let is_emblem = facts.object.nature == super::Nature::Emblem;
        Named(object.id, if is_emblem { facts.object.card.name() } else { facts.chars.name }.into())
    }

    pub(crate) fn subject(&self, thing: Thing) -> Subject {
        match thing {
            Thing::Player(player) => Subject::Player(player),
            Thing::Object(object) => Subject::Object(self.named(object)),
            Thing::Ability(_) => {
                Subject::Ability(self.stack_item(thing).and_then(|item| item.context.this).map(|this| self.named(this)))
            }
        }
    }

    pub(crate) fn subjects(&self, things: impl Iterator<Item = Thing>) -> Vec<Subject> {
        things.map(|thing| self.subject(thing)).collect()
    }
}
