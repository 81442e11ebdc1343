//! Designations: the monarch, the city's blessing, being monstrous and their like.

use crate::interface::{PlayerId, Transition};
use crate::language::{Filter, On, Select, Status, Triggered};
use crate::rules::choosing::Verb;
use crate::rules::{Flow, Io, inherent};
use crate::state::{Context, Done, Expiry, Firing, Game, Happening, Note, Ref, Thing};

impl Game {
    pub(super) fn designate(&mut self, io: Io, cx: &mut Context, what: &'static Select, status: Status) -> Flow<Done> {
        let mut things = self.select(io, cx, what, Verb::Other)?;
        let has_it = |thing: Thing| self.scope(cx).matches(&Filter::Status(status), thing);
        things.retain(|thing| status == Status::Initiative || !has_it(*thing));
        things.retain(|thing| thing.object().is_none_or(|object| self.is_permanent(object)));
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
                    self.add_note(object, Note::Designated(status));
                    match status {
                        Status::Monstrous => Transition::BecomesMonstrous,
                        Status::Solved => Transition::BecomesSolved,
                        _ => Transition::BecomesRenowned,
                    }
                }
                _ => continue,
            };
            self.report_change(cx.this, thing, how);
            let event = Happening::new(On::Becomes(status), self.controller_of(thing).unwrap_or(cx.you), thing);
            self.happen(io, event.of(cx.x.unwrap_or(1)))?;
        }
        Ok(Done::things(things))
    }

    pub(crate) fn become_monarch(&mut self, io: Io, player: PlayerId, cause: Option<Ref>) -> Flow {
        self.set_monarch(player);
        self.report_change(cause, player.into(), Transition::BecomesMonarch);
        self.happen(io, Happening::new(On::Becomes(Status::Monarch), player, player))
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
