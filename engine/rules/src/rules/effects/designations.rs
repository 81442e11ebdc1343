//! Designations: the monarch, the city's blessing, being monstrous and their like.

use crate::interface::{PlayerId, Transition};
use crate::language::{Door, Filter, KeywordAction, On, Select, Status, Triggered};
use crate::rules::choosing::Verb;
use crate::rules::{Flow, Io, inherent};
use crate::state::{Context, Done, Expiry, Firing, Game, Happening, LastingEffect, Note, Ref, Thing};
use std::sync::Arc;

fn coronation(player: PlayerId) -> Happening {
    Happening::new(On::Becomes(Status::Monarch), player, player)
}

impl Game {
    pub(super) fn designate(&mut self, io: Io, cx: &mut Context, what: &'static Select, status: Status) -> Flow<Done> {
        let mut things = self.select(io, cx, what, Verb::Other)?;
        let has_it = |thing: Thing| self.scope(cx).matches(&Filter::Status(status), thing);
        things.retain(|thing| status == Status::Initiative || !has_it(*thing));
        things.retain(|thing| thing.object().is_none_or(|object| self.can_be_designated(object, status)));
        for &thing in &things {
            let how = match (thing, status) {
                (Thing::Player(player), Status::Monarch) => {
                    self.become_monarch(io, player, cx.this)?;
                    continue;
                }
                (Thing::Player(player), Status::Initiative) => {
                    self.take_initiative(io, player, cx.this)?;
                    continue;
                }
                (Thing::Player(player), Status::CitysBlessing) => {
                    self.set_citys_blessing(player);
                    Transition::GetsCitysBlessing
                }
                (Thing::Object(object), Status::Flipped) => {
                    self.report_change(cx.this, thing, Transition::Flips);
                    self.flip_permanent(object);
                    self.publish(io, &mut [])?;
                    continue;
                }
                (Thing::Object(object), _) => {
                    self.designate_permanent(io, object, status, cx)?;
                    continue;
                }
                _ => continue,
            };
            self.report_change(cx.this, thing, how);
            let event = Happening::new(On::Becomes(status), self.controller_of(thing).unwrap_or(cx.you), thing);
            self.happen(io, event.of(cx.x.unwrap_or(1)))?;
        }
        Ok(Done::things(things))
    }

    pub(crate) fn can_be_designated(&self, object: Ref, status: Status) -> bool {
        let is_fit = match status {
            Status::Prepared => self.preparation_card_of(object).is_some(),
            Status::Unlocked(_) => self.chars(object.id).room().is_some(),
            _ => true,
        };
        let becomes = Happening::new(On::Becomes(status), self[object.id].controller, object);
        self.is_permanent(object) && is_fit && !self.is_designated(object, status) && !self.forbids(&becomes)
    }

    pub(crate) fn designate_permanent(&mut self, io: Io, permanent: Ref, status: Status, cx: &Context) -> Flow {
        self.add_note(permanent, Note::Designated(status));
        self.take_up_designation(permanent, status, cx.this);
        let player = self[permanent.id].controller;
        let mut events = vec![Happening::new(On::Becomes(status), player, permanent).of(cx.x.unwrap_or(1))];
        // 709.5i.
        if matches!(status, Status::Unlocked(_)) && Door::BOTH.iter().all(|&door| self.is_unlocked(permanent, door)) {
            events.push(Happening::new(On::Performs(KeywordAction::FullyUnlock), cx.actor, permanent));
        }
        self.publish(io, &mut events)
    }

    /// What comes with a designation that a permanent has just got.
    pub(crate) fn take_up_designation(&mut self, permanent: Ref, status: Status, cause: Option<Ref>) {
        let how = match status {
            Status::Monstrous => Transition::BecomesMonstrous,
            Status::Solved => Transition::BecomesSolved,
            Status::Suspected => Transition::BecomesSuspected,
            Status::Harnessed => Transition::BecomesHarnessed,
            Status::Prepared => Transition::BecomesPrepared,
            Status::Unlocked(Door::Left) => Transition::HasLeftDoorUnlocked,
            Status::Unlocked(Door::Right) => Transition::HasRightDoorUnlocked,
            _ => Transition::BecomesRenowned,
        };
        self.report_change(cause, permanent.into(), how);
        match status {
            Status::Prepared => self.copy_prepare_spell(permanent),
            Status::Suspected => {
                let context = Arc::new(Context::new(None, self[permanent.id].controller));
                self.begin_changes(&context, &[permanent], &*inherent::SUSPECTED, Expiry::Never);
            }
            _ => {}
        }
    }

    pub(super) fn undesignate(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        status: Status,
    ) -> Flow<Done> {
        let mut permanents = self.objects_for(io, cx, what, Verb::Other)?;
        permanents.retain(|permanent| self.is_designated(*permanent, status));
        permanents.iter().for_each(|&permanent| self.drop_designation(permanent, status, cx.this));
        self.take_effect(io, Done::objects(permanents))
    }

    pub(crate) fn drop_designation(&mut self, permanent: Ref, status: Status, cause: Option<Ref>) {
        let how = match status {
            Status::Suspected => Transition::StopsBeingSuspected,
            Status::Prepared => Transition::BecomesUnprepared,
            Status::Unlocked(Door::Left) => Transition::HasLeftDoorLocked,
            _ => Transition::HasRightDoorLocked,
        };
        self.report_change(cause, permanent.into(), how);
        self.remove_note(permanent, &Note::Designated(status));
        match status {
            Status::Prepared => self.abandon_prepared_copy(permanent),
            Status::Suspected => self.remove_lasting_if(|_, lasting| {
                matches!(&lasting.effect, LastingEffect::Modify { objects, changes, .. }
                    if *objects == [permanent] && std::ptr::eq(*changes, &*inherent::SUSPECTED))
            }),
            _ => {}
        }
    }

    pub(crate) fn become_monarch(&mut self, io: Io, player: PlayerId, cause: Option<Ref>) -> Flow {
        let event = coronation(player);
        if self.forbids(&event) {
            return Ok(());
        }
        self.set_monarch(player);
        self.report_change(cause, player.into(), Transition::BecomesMonarch);
        self.happen(io, event)
    }

    /// 725.4: the monarch has left the game.
    pub(crate) fn pass_on_the_crown(&mut self, io: Io) -> Flow {
        match self.apnap().into_iter().find(|&player| !self.forbids(&coronation(player))) {
            Some(heir) => self.become_monarch(io, heir, None),
            None => {
                self.monarch = None;
                Ok(())
            }
        }
    }

    pub(crate) fn set_monarch(&mut self, player: PlayerId) {
        self.monarch = Some(player);
        self.hand_over(&*inherent::MONARCH, player);
    }

    /// 725.2, 726.2: the triggers of a title have no source, and go with it.
    pub(crate) fn hand_over(&mut self, triggers: &'static [Triggered], player: PlayerId) {
        self.remove_delayed_if(|_, delayed| triggers.iter().any(|own| std::ptr::eq(own, delayed.trigger)));
        for trigger in triggers {
            self.delay(trigger, Context::new(None, player), Expiry::Never, Firing::EachTime);
        }
    }
}
