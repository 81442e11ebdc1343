//! What a written replacement or prevention effect does to an event.

use super::builtin::Builtin;
use super::replacement::replaced_mana;
use super::{Aftermath, Arrival, How, Move, Proposal, ProposedEvent, Shuffle};
use crate::interface::{Ask, Description, EventKind, Named};
use crate::language::{Effect, On, Position, Replace, Replacement, Select};
use crate::query::Scope;
use crate::rules::choosing::Verb;
use crate::rules::{Flow, Io};
use crate::state::{Context, Game, Happening, InForce, Origin, Ref, Thing};

impl Game {
    pub(super) fn apply_replacement(
        &mut self,
        io: Io,
        proposal: &mut Proposal,
        after: &mut Aftermath,
        (replacement, origin, event): (&'static Replacement, &InForce, Happening),
    ) -> Flow<bool> {
        let mut cx = self.replacement_context(origin, &event);
        if replacement.optional && !self.confirm(io, cx.at(cx.you), Ask::May(Description::ApplyReplacement))? {
            return Ok(true);
        }
        let subject = self.affected(&proposal.event);
        let mut goes_on = true;
        match (&replacement.with, &mut proposal.event) {
            (Replace::PreventAll | Replace::Prevent(_) | Replace::Shield(_), _) => {
                let most = match &replacement.with {
                    Replace::Prevent(amount) => self.scope(&cx).amount(amount),
                    Replace::Shield(_) => self.shield_left(origin).copied().unwrap_or(0),
                    _ => u32::MAX,
                };
                let prevented = self.prevent(&mut proposal.event, most, origin.source);
                if !replacement.counts_unprevented {
                    cx.trigger_event.amount = prevented.try_into().unwrap_or(i32::MAX);
                }
                if matches!(replacement.with, Replace::Shield(_)) {
                    self.wear_shield(origin, most - prevented);
                }
            }
            (Replace::Regenerate, _) => {
                goes_on = self.apply_builtin(io, proposal, after, Builtin::Regeneration(None))?
            }
            (Replace::RedirectNext(_, other), _) => {
                let recipient = self.new_recipient(&cx, other);
                after.rare().redirected.extend(recipient.and_then(|it| self.split_off(proposal, origin, it)));
            }
            (Replace::Entering(effect), ProposedEvent::Move(change)) => {
                cx.arrival = change.arrival.take();
                self.foresee_for(effect, &mut cx);
                let earlier = self.progress.entering.len();
                // 614.13a, 614.13c.
                self.progress.entering.push(change.what);
                let (since, copied) =
                    (self.progress.clock, cx.arrival.as_ref().and_then(|it| it.original.and(it.blueprint.clone())));
                self.nested(Vec::new(), |game| game.run(io, effect, &mut cx))?;
                self.progress.entering.truncate(earlier);
                let is_copy_anew = |old: &std::sync::Arc<_>| {
                    cx.arrival
                        .as_ref()
                        .and_then(|it| it.blueprint.as_ref())
                        .is_some_and(|new| !std::sync::Arc::ptr_eq(old, new))
                };
                if copied.as_ref().is_some_and(is_copy_anew)
                    && effect.contains(&|it| matches!(it, Effect::EnterAsCopy(..) | Effect::Apply(..)))
                {
                    self.drop_riders_of_copy(change.what, since, after);
                }
                change.arrival = cx.arrival.take();
                if let Some(arrival) = &mut change.arrival {
                    arrival.has_moved_cards |= cx.this == Some(change.what) && !cx.moved.is_empty();
                }
                if let Some(elsewhere) = change.arrival.as_ref().and_then(|arrival| arrival.diverted) {
                    *change =
                        Move { how: change.how, by: change.by, ..self.move_to(io, &mut cx, change.what, elsewhere)? };
                    proposal.counts = false;
                }
            }
            (
                Replace::Controller(who @ Select::Chosen(_)),
                ProposedEvent::Move(Move { arrival: Some(arrival), .. }),
            ) => {
                let chosen = self.select(io, &mut cx, who, Verb::Other)?;
                arrival.controller = chosen.first().and_then(|it| it.player()).unwrap_or(arrival.controller);
            }
            (Replace::GoesToUnless(price, _), _)
                if self.nested(Vec::new(), |game| game.run(io, price, &mut cx))?.did => {}
            (with, proposed) => {
                self.report(origin.source, |game| EventKind::Replaced { subject: game.subject(subject) });
                self.gloss(|game| {
                    game.wording(|names| match with {
                        Replace::Redirect(to) if game.new_recipient(&cx, to).is_none() => {
                            "it does nothing, since what it would redirect the damage to can't be dealt any".into()
                        }
                        _ => game.word_later(&cx, names, replacement, None),
                    })
                });
                let is_bounce = matches!(proposed, ProposedEvent::Move(change) if self.is_bounce(change));
                goes_on = self.rewrite(io, replacement, proposed, &mut cx)?;
                // 701.24c: a later effect may still send the card elsewhere.
                if let ProposedEvent::Move(Move { what, position: Position::Shuffled, .. }) = *proposed {
                    let owner = self[what.id].owner;
                    after.rare().shuffles.push(Shuffle { owner, by: owner });
                }
                proposal.counts &= is_bounce
                    || !matches!(
                        (with, &*proposed),
                        (
                            Replace::GoesTo(_) | Replace::GoesToUnless(..),
                            ProposedEvent::Move(Move { how: How::Put | How::Counter, .. })
                        )
                    );
            }
        }
        match (&replacement.with, &origin.origin) {
            _ if !replacement.once => {}
            (_, &Origin::Lasting(_, timestamp))
                if matches!(replacement.with, Replace::Entering(_)) || matches!(event.on, On::Damage { .. }) =>
            {
                after.rare().used_up.push(timestamp)
            }
            _ => self.wear_shield(origin, 0),
        }
        if !matches!(replacement.then, Effect::Nothing) {
            after.has_spared_a_player |= matches!(proposal.event, ProposedEvent::LoseGame { .. });
            let sequel = (&replacement.then, cx, proposal.applied.clone());
            if replacement.for_all_sources { after.merge_sequel(sequel) } else { after.rare().sequels.push(sequel) }
        }
        Ok(goes_on)
    }

    /// Changes the event as the effect says, and tells whether anything is left of it.
    fn rewrite(
        &mut self,
        io: Io,
        replacement: &'static Replacement,
        proposed: &mut ProposedEvent,
        cx: &mut Context,
    ) -> Flow<bool> {
        let (scope, with, on) = (self.scope(cx), &replacement.with, replacement.on.on);
        let is_for_cards = self.sees_merged_cards(&scope, replacement, proposed);
        match (with, proposed) {
            (Replace::Nothing, _) => return Ok(false),
            (_, ProposedEvent::AddMana { mana, .. }) => *mana = replaced_mana(with, *mana, &scope),
            (Replace::Controller(who), ProposedEvent::Move(Move { arrival: Some(arrival), .. })) => {
                arrival.controller = scope.player(who).unwrap_or(arrival.controller);
            }
            (_, ProposedEvent::Create(creation)) => self.replace_tokens(io, cx, replacement, creation)?,
            (Replace::GoesTo(destination) | Replace::GoesToUnless(_, destination), ProposedEvent::Move(change)) => {
                if destination.revealed {
                    let (what, player) = (change.what, self[change.what.id].controller);
                    let object = Named(what.id, self[what.id].card.name().into());
                    self.report_about(Some(what), cx.this, |_| EventKind::Revealed { player, object });
                }
                let (how, by, token_goes_to) = (change.how, change.by, is_for_cards.then_some(change.to));
                let is_revealed = destination.revealed;
                *change =
                    Move { how, by, token_goes_to, is_revealed, ..self.move_to(io, cx, change.what, destination)? };
                if cx.this == Some(change.what) {
                    change.unlink();
                }
            }
            (Replace::Amount(new), ProposedEvent::Move(Move { arrival: Some(arrival), .. })) => {
                let Arrival { counters, .. } = &mut **arrival;
                let is_meant = |kind| on == On::CountersPut(None) || on == On::CountersPut(Some(kind));
                for (_, count) in counters.iter_mut().filter(|(kind, _)| is_meant(*kind)) {
                    let event = Happening::by(on, cx.you).of(*count);
                    *count = Scope { event: Some(&event), ..scope }.amount(new);
                }
                counters.retain(|(_, count)| *count > 0);
            }
            (
                Replace::Amount(new),
                ProposedEvent::Damage { amount, .. }
                | ProposedEvent::GainLife { amount, .. }
                | ProposedEvent::LoseLife { amount, .. }
                | ProposedEvent::PutCounters { amount, .. },
            ) => *amount = scope.amount(new),
            (Replace::Redirect(other), ProposedEvent::Damage { to, .. }) => {
                *to = self.new_recipient(cx, other).unwrap_or(*to);
            }
            _ => {}
        }
        Ok(true)
    }

    /// 614.9: a redirection does nothing if the new recipient can no longer be dealt damage.
    fn new_recipient(&self, cx: &Context, to: &Select) -> Option<Thing> {
        self.scope(cx).current(to).into_iter().find(|&it| self.can_be_damaged(it))
    }

    pub(super) fn replacement_context(&self, origin: &InForce, event: &Happening) -> Context {
        let mut cx = match &origin.origin {
            Origin::Static(held) => Context { grant: held.grant, ..Context::new(origin.source, origin.you) },
            Origin::Lasting(context, _) => Context::clone(context),
        };
        cx.trigger_event = event.trigger_event();
        // 107.3m.
        if let Some(this) = origin.source.filter(|&this| event.subject == Some(this.into()) && cx.x.is_none()) {
            cx.x = self.casting_of(this).and_then(|casting| casting.x);
            // 702.190b.
            cx.paid = self.stack_item(this.into()).map(|spell| spell.context.paid.clone()).unwrap_or_default();
        }
        cx
    }

    /// Leaves so much of a shield. With nothing left the effect ends, even for the rest of this batch.
    pub(super) fn wear_shield(&mut self, origin: &InForce, left: u32) {
        if let Some(shield) = self.shield_left(origin) {
            *shield = left;
        }
        if let (0, &Origin::Lasting(_, timestamp)) = (left, &origin.origin) {
            self.end_effect(timestamp);
        }
    }

    /// 707.9e, 707.9g: what came with an earlier copy effect does not happen once a later one has applied.
    fn drop_riders_of_copy(&mut self, entering: Ref, since: u32, after: &mut Aftermath) {
        let is_own = |cx: &Context| cx.this == Some(entering) && cx.trigger_event.subjects[..] == [entering.into()];
        after.rare().sequels.retain(|(_, cx, _)| !is_own(cx));
        self.end_lasting(|_, it| it.timestamp <= since && it.context.arrival.is_some() && is_own(&it.context));
        self.refresh();
    }
}
