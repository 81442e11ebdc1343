//! Instructions about spells and abilities: countering, copying, and playing cards during a resolution.

use crate::state::{
    Casting, Context, Contribution, Done, Expiry, Flags, Game, Happening, LastingEffect, Nature, Note, Ref, StackItem,
    Thing, Things,
};
use std::sync::Arc;

use crate::card::ReadDefinition;
use crate::interface::{Action, Answer, Ask, Cause, EventKind, Halt, Question, Wording};
use crate::language::{Change, Destination, Filter, Offer, On, Select};
use crate::query::{Aiming, Ghost, Scope};
use crate::rules::casting::{Budget, Purse, Retargeting};
use crate::rules::choosing::Verb;
use crate::rules::events::{Batch, How, Move};
use crate::rules::{Denied, Flow, Io, Why, inherent, need};
use crate::vocabulary::Zone;

impl Game {
    pub(super) fn copy_spells(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        except: &'static [Change],
    ) -> Flow<Done> {
        // 707.10: a spell that has left the stack is copied as it last was.
        let originals = if matches!(what, Select::Chosen(_)) {
            self.select(io, cx, what, Verb::Other)?
        } else {
            self.scope(cx).known(what)
        };
        let mut originals = originals;
        originals.retain(|original| !self.forbids(&Happening::new(On::Copies, cx.actor, *original)));
        let copies: Things =
            originals.into_iter().filter_map(|original| self.copy_on_stack(cx, original, except)).collect();
        self.announce_copies(io, cx, copies)
    }

    /// 707.10d, 707.10e.
    pub(super) fn copy_for_each(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        targets: &'static Select,
    ) -> Flow<Done> {
        let can_be_copied = |it: &Thing| !self.forbids(&Happening::new(On::Copies, cx.actor, *it));
        let Some(original) = self.scope(cx).known(what).into_iter().find(can_be_copied) else {
            return Ok(Done::default());
        };
        let mut targets = self.select(io, cx, targets, Verb::Other)?;
        targets.retain(|target| self.could_target(original, *target));
        // What has changed the original does not change a copy, which must be able to have the target too.
        if let Some(facts) = original.object().map(|spell| self.facts(spell))
            && !std::ptr::eq(facts.chars, facts.object.base)
        {
            let mut trial = self.clone();
            let copy = trial.copy_on_stack(&Context { actor: facts.object.controller, ..cx.clone() }, original, &[]);
            trial.refresh();
            targets.retain(|target| copy.is_some_and(|copy| trial.could_target(copy, *target)));
        }
        let are_alike = self.all_alike(&targets);
        let mut copies = Things::new();
        for target in self.order(io, cx.at(cx.actor), targets, are_alike)?.into_iter().rev() {
            let picks = self.picks_aimed_at(original, target);
            let Some((picks, copy)) = picks.zip(self.copy_on_stack(cx, original, &[])) else { continue };
            self.stack_item_mut(copy).into_iter().for_each(|item| item.picks.clone_from(&picks));
            copies.push(copy);
        }
        self.announce_copies(io, cx, copies)
    }

    fn announce_copies(&mut self, io: Io, cx: &Context, copies: Things) -> Flow<Done> {
        self.work(copies.len() as u32 * 100)?;
        self.progress.fresh_copies.extend_from_slice(&copies);
        let mut events: Vec<_> = copies
            .iter()
            .filter_map(|copy| copy.object())
            .map(|copy| Happening::new(On::Copies, cx.actor, copy))
            .collect();
        self.publish(io, &mut events).map(|()| Done::things(copies))
    }

    pub(super) fn change_targets(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        how: Retargeting,
    ) -> Flow<Done> {
        let things = self.select(io, cx, what, Verb::Other)?;
        things.iter().try_for_each(|&id| self.retarget(io, cx, id, how)).map(|()| Done::things(things))
    }

    pub(super) fn copy_cards(&mut self, io: Io, cx: &mut Context, what: &'static Select) -> Flow<Done> {
        let cards = match what {
            Select::Formerly(_) | Select::Host => {
                self.scope(cx).originals(what).into_iter().filter_map(Thing::object).collect()
            }
            _ => self.objects_for(io, cx, what, Verb::Other)?,
        };
        Ok(Done::objects(cards.into_iter().map(|card| self.copy_card(cx, card)).collect::<Vec<_>>()))
    }

    /// 701.6.
    pub(super) fn counter(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        to: Option<&'static Destination>,
    ) -> Flow<Done> {
        let (mut batch, mut abilities) = (Batch::new(), Things::new());
        for thing in self.select(io, cx, what, Verb::Other)? {
            let event = Happening { other: cx.this.map(Thing::from), ..Happening::new(On::Countered, cx.actor, thing) };
            match thing {
                _ if self.stack_item(thing).is_none() || self.forbids(&event) => {}
                Thing::Object(spell) => {
                    let change = match to {
                        Some(to) => self.move_to(io, cx, spell, to)?,
                        None => Move::new(spell, Zone::Graveyard, How::Counter, cx.actor),
                    };
                    batch.push(Move { how: How::Counter, ..change }.into());
                }
                _ => {
                    self.report_on_stack(
                        thing,
                        cx.this,
                        |what| EventKind::Countered { what },
                        |game| game.quote_ability(thing),
                    );
                    self.departed.extend(self.stack_item(thing).cloned());
                    self.remove_ability(thing);
                    abilities.push(thing);
                }
            }
        }
        let mut done = self.perform_for(io, batch, cx)?;
        done.merge(Done::things(abilities));
        Ok(done)
    }

    /// 707.10: the copy has the original's choices, but nothing was spent on it and it was not cast.
    fn copy_on_stack(&mut self, cx: &Context, original: Thing, except: &'static [Change]) -> Option<Thing> {
        let player = cx.actor;
        let departed = || self.departed.iter().rev().find(|item| item.id == original);
        let mut copy = StackItem { chain: self.progress.chain, ..self.stack_item(original).or_else(departed)?.clone() };
        (copy.context.you, copy.context.actor) = (player, player);
        if let Thing::Object(spell) = original {
            let (was, values) = (*self.facts(spell).object, self.copiable(spell).except(except, &self.scope(cx)));
            let new = self.make_object(was.card, Nature::Copy, player);
            let object = self.unplaced(new.id);
            (object.base, object.face, object.flags) = (was.base, was.face, was.flags & Flags::FACE_DOWN);
            if !except.is_empty() || was.blueprint.is_some() {
                self.set_blueprint(new.id, Arc::new(values));
                let faces = self.copy_both_faces(cx, spell, except);
                self.note_on_arrival(new, faces);
            }
            self.create_in_zone(new.id, Zone::Stack);
            let choices = self.casting_of(spell).map(|casting| Casting {
                ways: casting.ways.clone(),
                x: casting.x,
                for_own_alternative: casting.for_own_alternative,
                ..Casting::default()
            });
            self.note_on_arrival(new, choices.map(Note::Cast));

            let convokers =
                self.contributions_to(spell).filter(|note| matches!(note, Note::PaidBy(Contribution::Convoke, _)));
            let convokers: Vec<_> = convokers.collect();
            self.note_on_arrival(new, convokers);
            (copy.id, copy.context.this) = (new.into(), Some(new));
        } else {
            copy.id = self.next_ability();
        }
        let id = copy.id;
        self.push_copy(copy);
        self.report_on_stack(id, cx.this, |what| EventKind::Copied { player, what }, |_| Wording::default());
        Some(id)
    }

    /// 707.12.
    fn copy_card(&mut self, cx: &Context, card: Ref) -> Ref {
        let (player, original) = (cx.actor, self[card.id]);
        let copy = self.make_object(original.card, Nature::Copy, player);
        let zone = original.zone.filter(|zone| self.is_live(card) && matches!(zone, Zone::Graveyard | Zone::Hand));
        self.create_in_zone(copy.id, zone.unwrap_or(Zone::Exile));
        self.refresh();
        self.report(cx.this, |game| EventKind::Copied { player, what: game.subject(copy.into()) });
        copy
    }

    /// 608.2g.
    pub(super) fn make_offer(&mut self, io: Io, cx: &mut Context, offer: &'static Offer) -> Flow<Done> {
        let player = cx.actor;
        let mut cards = self.cards_on_offer(cx, offer);
        let mut played = Things::new();
        while !cards.is_empty() {
            let Some(action) = self.choose_from_offer(io, cx, offer, &cards)? else { break };
            self.interrupt_loops();
            let (Action::Cast { card, .. } | Action::PlayLand { card, .. }) = action else { break };
            let (old, before) = (self.refer(card), io.wants_forced().then(|| self.clone()));
            match (self.carry_out(io, player, &action, Some((offer, cx))), before) {
                // A script may try what turns out to be illegal, and is then made the same offer again.
                (Err(Halt::Refused(refusal)), Some(before)) => {
                    *self = before;
                    io.refused(self, &self.offer_question(cx, offer, &cards)?, refusal)?;
                    continue;
                }
                (result, _) => result?,
            }
            cx.moved.push((old, self.refer(card)));
            played.push(self.refer(card).into());
            let has_room = |card: &Ref| {
                let counts = |it: &Ref| !offer.per_owner || self[it.id].owner == self[card.id].owner;
                let count = played.iter().filter_map(|it| it.object()).filter(counts).count();
                offer.most.is_none_or(|most| count < most.into())
            };
            cards.retain(|card| self.is_live(*card) && has_room(card));
        }
        Ok(Done::things(played))
    }

    /// 406.3b: a face-down card in exile is described by its face, to a player who may look at that.
    fn cards_on_offer(&self, cx: &Context, offer: &Offer) -> Vec<Ref> {
        let mut cards = self.scope(cx).objects(&offer.cards).into_vec();
        let is_unseen = |card: &Ref| self[card.id].zone == Some(Zone::Exile) && !self.may_look(cx.actor, card.id);
        cards.retain(|card| offer.filter == Filter::Any || !is_unseen(card));
        let Select::All(filter) = &offer.cards else { return cards };
        for &id in self.exile.iter().filter(|&&id| self[id].is(Flags::FACE_DOWN) && self.may_look(cx.actor, id)) {
            let (what, chars) = (self.refer(id), self[id].card.0.at_rest());
            let ghost = Ghost::new(what, &self[id], chars);
            match (Scope { ghost: Some(&ghost), ..self.scope(cx) }).matches(filter, what.into()) {
                true if cards.contains(&what) => {}
                true => cards.push(what),
                false => cards.retain(|card| *card != what),
            }
        }
        cards
    }

    fn offer_question(&self, cx: &Context, offer: &'static Offer, cards: &[Ref]) -> Flow<Question> {
        let (player, scope, mut actions) = (cx.actor, self.scope(cx), Vec::new());
        let purse = Purse::default();
        let budget = Budget::new(self, player, &purse);
        for card in cards {
            self.list_plays(player, card.id, Some((offer, &scope)), &budget, &mut actions);
        }
        budget.all_decided()?;
        let forced = actions.is_empty().then_some(Answer::YesNo(false));
        Ok(Question {
            player,
            about: cx.at(player).1,
            ask: Ask::Offer { cards: cards.iter().map(|card| card.id).collect(), actions },
            forced,
        })
    }

    /// A copy of the game in which no ability can be activated.
    fn without_activations(&self) -> Self {
        let (mut trial, context) = (self.sketch(), Arc::new(Context::new(None, self.turn.active)));
        trial.add_lasting(LastingEffect::Other { effect: &inherent::NO_ACTIVATIONS, left: 0 }, &context, Expiry::Never);
        trial.refresh();
        trial
    }

    fn choose_from_offer(&self, io: Io, cx: &Context, offer: &'static Offer, cards: &[Ref]) -> Flow<Option<Action>> {
        let (player, scope) = (cx.actor, self.scope(cx));
        let offered = Some((offer, &scope));
        let check = |action: &Action| {
            let (Action::Cast { card, .. } | Action::PlayLand { card, .. }) = *action else {
                return Err(Cause::WrongKindOfAnswer.into());
            };
            need(cards.iter().any(|offered| offered.id == card), Why::from(Cause::NotOnOffer).with(card))?;
            let checked = match *action {
                Action::Cast { face, ref with, .. } => {
                    self.plan_cast(player, (card, face, with), offered).and_then(|plan| self.can_cast(&plan))
                }
                Action::PlayLand { face, .. } => {
                    self.plan_land(player, card, face, offered).map(drop).map_err(Denied::from)
                }
                _ => Ok(()),
            };
            checked.map_err(|denied| self.explain_action(player, action, offered, denied))
        };
        let question = self.offer_question(cx, offer, cards)?;
        // 118.8c: nobody has to pay an additional cost with cards whose qualities are hidden.
        let is_due = |action: &&Action| offer.required && !self.needs_hidden_cards(action);
        let due_in =
            |ask: &Ask| if let Ask::Offer { actions, .. } = ask { actions.iter().find(is_due).cloned() } else { None };
        let due = due_in(&question.ask);
        // 118.3c: nor does anybody have to activate a mana ability.
        let is_bound =
            due.is_some() && due_in(&self.without_activations().offer_question(cx, offer, cards)?.ask).is_some();
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(due.clone()),
            Answer::YesNo(false) => Ok(need(!is_bound, Cause::MustCast).map(|()| None)?),
            Answer::Act(action) => check(action).map(|()| Some(action.clone())),
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        self.ask(io, cx.at(player), (question.ask, question.forced), judge, |action| {
            action.clone().map_or(Answer::YesNo(false), Answer::Act)
        })
    }
}
