//! Resolving spells and abilities (608).

use super::events::{Arrival, How, Move};
use super::loops::Cycle;
use super::{Flow, Io};
use crate::card::{Layout, Sorts};
use crate::interface::{EventKind, Fizzle, Journal};
use crate::language::{Body, Door, On, Position, Status};
use crate::state::{Attaching, Context, Flags, Game, Note, Pick, Picks, Ref, SetAsideBy, StackItem, Thing, Use};
use crate::vocabulary::{Keyword, Subtype, Zone};

/// How a spell or ability comes to leave the stack.
#[derive(Clone, Copy, PartialEq)]
enum Resolution {
    Resolved,
    /// 603.4, 608.2b, 608.3e: its condition or its targets failed, or it could not enter.
    Failed,
}

impl Game {
    #[inline(never)]
    pub(super) fn resolve_top(&mut self, io: Io) -> Flow {
        let Some(item) = self.stack.last() else { return Ok(()) };
        io.resolving(self);
        let body = self.body_of(item);
        let (id, trigger, chain, keyword) = (item.id, item.trigger, item.chain, item.tag.keyword);
        if let (Thing::Object(spell), None) = (id, body)
            && self.chars(spell.id).is_permanent()
        {
            self.progress.resolutions += 1;
            self.touched_stack();
            self.follow_chain(chain)?;
            self.report(None, |game| EventKind::Resolved { what: game.subject(id) });
            return self.resolve_permanent(io, spell, None);
        }
        let mut cx = Context::clone(&item.context);
        // An effect may have changed who controls a spell.
        if let Thing::Object(spell) = id {
            (cx.you, cx.actor) = (self[spell.id].controller, self[spell.id].controller);
        }
        let holds = trigger.is_none_or(|trigger| self.scope(&cx).holds(&trigger.condition));
        let picks = if holds { self.legal_picks(item, body, &cx) } else { None };
        self.progress.resolutions += 1;
        self.touched_stack();
        self.follow_chain(chain)?;

        let Some(mut picks) = picks else {
            // 702.103e, 702.140b.
            if let Some(spell) = id.object().filter(|&spell| self.is_bestowed(spell) || self.is_mutating(spell)) {
                self.report(None, |game| EventKind::Resolved { what: game.subject(id) });
                return self.resolve_permanent(io, spell, None);
            }
            let why = if holds { Fizzle::NoLegalTarget } else { Fizzle::ConditionFails };
            self.report_on_stack(
                id,
                None,
                |what| EventKind::Fizzled { what, why },
                |game| match trigger {
                    Some(trigger) if !holds => game.word_failed_condition(&cx, &trigger.condition),
                    _ => game.word_illegal_targets(id, &[]),
                },
            );
            return self.leave_stack(io, id, Resolution::Failed);
        };
        self.report_on_stack(
            id,
            None,
            |what| EventKind::Resolved { what },
            |game| game.word_illegal_targets(id, &picks),
        );
        let noted = self.journal.len();
        match (id, cx.this) {
            (Thing::Object(spell), _) if self.chars(spell.id).is_permanent() => {
                return match Pick::all_targets(&picks).next() {
                    Some(Thing::Object(creature)) if self.is_mutating(spell) => self.mutate(io, spell, creature),
                    target => self.resolve_permanent(io, spell, target),
                };
            }
            // 702.131a.
            (Thing::Object(spell), _) if self.chars(spell.id).has(Keyword::Ascend) => {
                self.grant_citys_blessing(1 << cx.you.0);
                self.refresh();
            }
            (Thing::Ability(_), Some(this)) if self.progress.counts_resolutions || !self.takes_shortcuts() => {
                self.note_use(this, cx.key, Use::Resolved)
            }
            _ => {}
        }
        for pick in picks.iter_mut() {
            let Some(mode) = body.map(|body| &body.modes[usize::from(pick.mode)]) else { break };
            // A delayed or reflexive trigger with no targets of its own still knows those of its creator.
            let swap = |cx: &mut Context, pick: &mut Pick| {
                if !mode.targets.is_empty() {
                    std::mem::swap(&mut cx.pick, pick);
                }
            };
            // 400.7: what an earlier mode has moved is not the object that this one targets.
            pick.strays.clear();
            if Pick::all_targets(std::slice::from_ref(pick)).any(|target| !self.exists(target)) {
                pick.strays = pick.grouped().filter(|&(_, target)| !self.exists(target)).collect();
            }
            swap(&mut cx, pick);
            if self.has_teams() {
                self.single_out(io, &mode.effect, &mut cx)?;
            }
            self.run(io, &mode.effect, &mut cx)?;
            swap(&mut cx, pick);
        }
        if keyword == Some(Keyword::Madness) {
            self.follow_uncast_card(&cx);
        }
        if !self.progress.fresh_copies.is_empty() {
            for copy in std::mem::take(&mut self.progress.fresh_copies) {
                self.report_targets(io, copy, &[])?;
            }
        }
        if self.journal_level != Journal::Off && self.journal.len() == noted {
            self.report_idleness(body.filter(|_| id.object().is_none()), &cx);
        }
        self.leave_stack(io, id, Resolution::Resolved)
    }

    fn is_mutating(&self, spell: Ref) -> bool {
        self.casting_of(spell).is_some_and(|casting| casting.paid(Keyword::Mutate))
    }

    /// What resolves now is this far down a chain of triggers, and whatever it triggers is one further.
    #[inline]
    fn follow_chain(&mut self, chain: u32) -> Flow {
        self.progress.chain = chain;
        self.watch_for_loop(Cycle::Triggers, chain)
    }

    /// 400.7k: whatever knew the discarded card in exile finds it where madness has put it.
    fn follow_uncast_card(&mut self, madness: &Context) {
        for &(old, new) in &madness.moved {
            if self.is_live(new) && self[new.id].zone == Some(Zone::Graveyard) {
                let knows = |item: &&mut StackItem| item.context.moved.iter().any(|(_, known)| *known == old);
                self.stack.iter_mut().filter(knows).for_each(|item| item.context.moved.push((old, new)));
                let discard = self.history.iter_mut().rfind(|it| it.on == On::Discards && it.arrived == Some(old));
                discard.into_iter().for_each(|discard| discard.arrived = Some(new));
            }
        }
    }

    /// What it does and targets. An effect may have changed the text of a spell.
    #[inline]
    pub(super) fn body_of(&self, item: &StackItem) -> Option<&'static Body> {
        item.body.map(|body| item.id.object().and_then(|spell| self.chars(spell.id).spell).unwrap_or(body))
    }

    /// 608.2b: the picks without their illegal targets, or `None` if there were targets and all are illegal.
    fn legal_picks(&self, item: &StackItem, body: Option<&Body>, cx: &Context) -> Option<Picks> {
        let mut picks = Picks::new();
        item.picks.iter().for_each(|pick| picks.push(pick.clone()));
        let Some(body) = body.filter(|_| item.targets().next().is_some()) else { return Some(picks) };
        for (pick, chosen) in picks.iter_mut().zip(&item.picks) {
            let specs = &body.modes[usize::from(chosen.mode)].targets;
            self.scope(cx).drop_illegal_targets(item.id, specs, chosen, &mut pick.targets);
        }
        let is_any_legal = Pick::all_targets(&picks).next().is_some();
        is_any_legal.then_some(picks)
    }

    /// 608.3.
    fn resolve_permanent(&mut self, io: Io, spell: Ref, target: Option<Thing>) -> Flow {
        let object = self[spell.id];
        let mut arrival = Arrival::new(object.controller);
        arrival.holder = (object.holder != object.controller).then_some(object.holder);
        (arrival.face, arrival.attaching) = (object.face, target.map_or(Attaching::Unspecified, Attaching::To));
        arrival.face_down = object.is(Flags::FACE_DOWN).then_some(object.base);
        arrival.blueprint = object.blueprint.map(|place| self.blueprints[place.get() as usize - 1].clone());
        arrival.notes = self.casting_of(spell).map_or(Vec::new(), |casting| vec![Note::Cast(casting.clone())]);
        arrival.notes.extend(self.contributions_to(spell));
        if arrival.blueprint.is_some() {
            arrival.notes.extend(self.faces_of(spell).map(Note::Faces));
        }
        // 709.5d.
        if object.card.0.has_doors() {
            let door = Door::BOTH[usize::from(std::mem::take(&mut arrival.face))];
            arrival.notes.push(Note::Designated(Status::Unlocked(door)));
        }
        self.enact_one(io, Move::arriving(spell, Zone::Battlefield, How::Put, object.controller, arrival), None)?;
        // 608.3e: it could not enter.
        self.leave_stack(io, spell.into(), Resolution::Failed)
    }

    /// 608.2n.
    fn leave_stack(&mut self, io: Io, id: Thing, how: Resolution) -> Flow {
        let Thing::Object(spell) = id else {
            self.remove_ability(id);
            return Ok(());
        };
        if !self.is_live(spell) {
            return Ok(());
        }
        let (object, chars) = (self[spell.id], self.chars(spell.id));
        let mut change = Move::new(spell, Zone::Graveyard, How::Put, object.controller);
        if how == Resolution::Resolved {
            change.how = How::Resolve;
            if object.card.layout() == Layout::Adventure && object.face == 1 {
                if chars.subtypes.contains(Subtype::OMEN) {
                    // 720.3d.
                    (change.to, change.position) = (Zone::Library, Position::Shuffled);
                } else {
                    // 715.3d.
                    let notes = vec![Note::SetAside(SetAsideBy::Adventure, self.turn.number, object.controller)];
                    (change.to, change.arrival) =
                        (Zone::Exile, Some(Box::new(Arrival { notes, ..Arrival::new(object.owner) })));
                }
            }
        }
        self.progress.resolved = (how == Resolution::Resolved).then_some(spell);
        self.enact_one(io, change, None)?;
        self.progress.resolved = None;
        Ok(())
    }

    pub(crate) fn remove_ability(&mut self, id: Thing) {
        let Some(place) = self.stack.iter().rposition(|item| item.id == id) else { return };
        self.stack.remove(place);
        // That may be the end of its Saga, battle or dungeon, and a state trigger may trigger again.
        self.progress.unchecked |=
            self.index.sorts.intersects(Sorts::SAGA | Sorts::BATTLE) || !self.ventures.is_empty();
        if self.index.state_triggers {
            self.collect_state_triggers();
        }
    }
}
