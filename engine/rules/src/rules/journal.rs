//! Writing events down for those outside the engine.

use crate::interface::{
    Event, EventKind, Gloss, Journal, Named, Noted, ObjectId, Secrecy, Secret, Subject, Transition, Wording,
};
use crate::state::{Game, Nature, Ref, Seats, Thing};
use crate::vocabulary::Zone;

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

    /// Adds to the event that has just been noted what a reader needs besides.
    #[inline]
    pub(crate) fn gloss<G: Into<Gloss>>(&mut self, gloss: impl FnOnce(&Self) -> G) {
        if self.journal_level != Journal::Off {
            self.set_gloss(gloss(self).into());
        }
    }

    pub(crate) fn set_gloss(&mut self, gloss: Gloss) {
        if let Some(last) = self.journal.last_mut().filter(|_| gloss != Gloss::default()) {
            last.event.gloss = Some(Box::new(gloss));
        }
    }

    /// Notes an event about a spell or ability on the stack, and what there is to say about it.
    #[inline]
    pub(crate) fn report_on_stack(
        &mut self,
        id: Thing,
        cause: Option<Ref>,
        kind: impl FnOnce(Subject) -> EventKind,
        remark: impl FnOnce(&Self) -> Wording,
    ) {
        self.report(cause, |game| kind(game.subject(id)));
        self.gloss(|game| {
            let (mut gloss, remark) =
                (game.stack_item(id).map(|it| game.gloss_of(it)).unwrap_or_default(), remark(game));
            if !remark.text.is_empty() {
                gloss.wording = remark;
            }
            gloss
        });
    }

    fn write(&mut self, about: Option<Ref>, cause: Option<Ref>, kind: EventKind) {
        let mut event =
            Event { kind, cause: cause.map(|cause| self.named(cause)), secrecy: Secrecy::default(), gloss: None };
        event.secrecy = self.secrecy_of(&mut event, cause);
        let object = about.filter(|_| self.journal_level == Journal::Detailed);
        self.journal.push(Noted { event, object: object.map(|object| Box::new(self.object_view(object))) });
    }

    fn secrecy_of(&self, event: &mut Event, cause: Option<Ref>) -> Secrecy {
        let mut objects: Vec<_> = event.mentions().iter().filter_map(|(_, object)| self.secret(object.0)).collect();
        objects.sort_by_key(|secret| secret.object);
        objects.dedup();
        // These are noted while the card is still where it was hidden.
        if let EventKind::Revealed { object, .. } | EventKind::PlayedLand { object, .. } = &event.kind {
            let shown = objects.iter_mut().filter(|secret| secret.object == object.0);
            shown.for_each(|secret| secret.seen_by = self.everyone().to_vec());
        }
        let cause = cause.is_some_and(|cause| self.is_live(cause) && self.seers(cause.id).is_some());
        Secrecy { objects, cause, arrival: None }
    }

    /// Completes the entries from `first` on, which tell of an object that is about to move to a zone. It is named to
    /// whoever sees it on either side. With no `seers`, it arrives in the open.
    pub(crate) fn report_arrival(&mut self, first: usize, id: ObjectId, to: Zone, seers: Option<Seats>) {
        for Noted { event, .. } in &mut self.journal[first..] {
            event.secrecy.objects.retain(|secret| secret.object != id || seers.is_some());
            for secret in event.secrecy.objects.iter_mut().filter(|secret| secret.object == id) {
                secret.seen_by =
                    secret.seen_by.iter().copied().map(Seats::from).chain(seers).collect::<Seats>().to_vec();
            }
        }
        if let Some(last) = self.journal[first..].last_mut() {
            last.event.secrecy.arrival = seers.map(|seers| Secret::new(id, to, seers.to_vec()));
        }
    }

    /// Notes a change that has no kind of event of its own.
    pub(crate) fn report_change(&mut self, cause: Option<Ref>, thing: Thing, how: Transition) {
        self.report(cause, |game| EventKind::Changed { subject: game.subject(thing), how });
    }

    pub(crate) fn named(&self, object: Ref) -> Named {
        let facts = self.facts(object);
        // A Room whose doors are locked has no name, but is no secret.
        let is_nameless =
            facts.object.nature == Nature::Emblem || (facts.chars.name.is_empty() && facts.chars.room().is_some());
        Named(object.id, if is_nameless { facts.object.card.name() } else { facts.chars.name }.into())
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
