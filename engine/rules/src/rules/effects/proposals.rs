//! The instructions that come down to one batch of events.

use crate::interface::{PlayerId, Purpose};
use crate::language::{Effect, Node, On, Position, Select, Value};
use crate::query::Scope;
use crate::rules::choosing::Verb;
use crate::rules::events::{Arrival, Batch, Deed, How, Move, Shuffle};
use crate::rules::{Flow, Io};
use crate::state::{Context, Game, Gauge, Happening, Link, Note, Ref, Thing, Things};
use crate::vocabulary::{Counter, Type, Zone};

impl Game {
    /// The objects that an instruction can act on.
    pub(super) fn objects_for(
        &mut self,
        io: Io,
        cx: &mut Context,
        what: &'static Select,
        verb: Verb,
    ) -> Flow<smallvec::SmallVec<[Ref; 2]>> {
        let things = self.select(io, cx, what, verb)?;
        let scope = self.scope(cx);
        Ok(things.into_iter().filter(|&thing| verb.allows(&scope, thing)).filter_map(Thing::object).collect())
    }

    /// Makes the instruction's choices and adds its events to the batch, if it is that kind of instruction.
    pub(super) fn propose(
        &mut self,
        io: Io,
        effect: &'static Effect,
        cx: &mut Context,
        batch: &mut Batch,
    ) -> Flow<bool> {
        let (actor, first) = (cx.actor, batch.len());
        let mut add = |deed: Deed| batch.push(deed.into());
        let bury = |what, how, by| Deed::Move(Move::new(what, Zone::Graveyard, how, by));
        match effect {
            Effect::Move(what, to) => {
                let objects = self.objects_for(io, cx, what, Verb::Move)?;
                let staying = self.left_to_their_fate(io, cx, &objects)?;
                for &object in objects.iter().filter(|&&object| !staying.contains(&object.into())) {
                    let mut change = self.move_to(io, cx, object, to)?;
                    if what.parts().contains(&Select::This) && cx.this.is_some_and(|this| this.id == object.id) {
                        change.unlink();
                    }
                    add(Deed::Move(change));
                }
                if to.position == Position::Shuffled {
                    let owners = self.scope(cx).owners_meant(what);
                    owners.into_iter().for_each(|owner| add(Deed::Shuffle(Shuffle { owner, by: actor })));
                }
            }
            Effect::Destroy(what, regenerable) => {
                self.objects_for(io, cx, what, Verb::Other)?
                    .into_iter()
                    .for_each(|what| add(Deed::Destroy { what, regenerable: *regenerable }));
            }
            Effect::Sacrifice(what) => self
                .objects_for(io, cx, what, Verb::Sacrifice)?
                .into_iter()
                .for_each(|it| add(bury(it, How::Sacrifice, actor))),
            Effect::Discard(what) => {
                self.objects_for(io, cx, what, Verb::Discard)?
                    .into_iter()
                    .for_each(|card| add(bury(card, How::Discard, self[card.id].owner)));
            }
            Effect::Mill(who, count) => {
                for (player, count) in self.amounts_for(cx, who, count) {
                    self.top(player, count as usize).for_each(|card| add(bury(card, How::Mill, player)));
                }
            }
            Effect::ExileUntilThisLeaves(what) => {
                // 610.3a, 610.3b: if it has left already, nothing moves.
                let Some(this) = cx.this.filter(|&this| self.is_live(this)) else { return Ok(true) };
                for what in self.objects_for(io, cx, what, Verb::Move)? {
                    let Some(from) = self[what.id].zone else { continue };
                    let notes = vec![Note::ExiledWith(Link::new(this, cx.grant)), Note::ExiledUntilGone(this, from)];
                    let arrival = Arrival { notes, ..Arrival::new(actor) };
                    add(Deed::Move(Move::arriving(what, Zone::Exile, How::Put, actor, arrival)));
                }
            }
            Effect::Create(count, token) => self.propose_tokens(io, cx, (count, token), &mut add)?,
            Effect::Tap(what) => self.objects_for(io, cx, what, Verb::Tap)?.into_iter().map(Deed::Tap).for_each(add),
            Effect::Untap(what) => {
                self.objects_for(io, cx, what, Verb::Untap)?.into_iter().map(Deed::Untap).for_each(add)
            }
            Effect::PutCounters(on, kind, amount) => {
                for on in self.counter_holders(io, cx, on)? {
                    add(Deed::PutCounters {
                        on,
                        kind: *kind,
                        amount: self.scope(cx).about(on).amount(amount),
                        by: actor,
                    });
                }
            }
            Effect::RemoveCounters(on, kind, amount) => {
                for on in self.select(io, cx, on, Verb::Other)? {
                    let amount = amount.as_ref().map_or(u32::MAX, |amount| self.scope(cx).about(on).amount(amount));
                    for (kind, amount) in self.counters_to_remove(io, cx, on, *kind, amount)? {
                        add(Deed::RemoveCounters { on, kind, amount });
                    }
                }
            }
            Effect::MoveCounters(from, to, kind, amount) => {
                let (from, to) =
                    (self.objects_for(io, cx, from, Verb::Other)?, self.objects_for(io, cx, to, Verb::Other)?);
                // 122.5: a counter is not removed unless it can be put on the other.
                if let ([from], [to]) = (&from[..], &to[..])
                    && from != to
                    && self.is_permanent(*from)
                    && self.is_permanent(*to)
                {
                    let amount = amount.as_ref().map_or(u32::MAX, |amount| self.scope(cx).amount(amount));
                    for (kind, amount) in self.counters_to_remove(io, cx, (*from).into(), *kind, amount)? {
                        if !self.forbids(&Happening::new(On::CountersPut(Some(kind)), actor, *to).of(amount)) {
                            add(Deed::RemoveCounters { on: (*from).into(), kind, amount });
                            add(Deed::PutCounters { on: (*to).into(), kind, amount, by: actor });
                        }
                    }
                }
            }
            Effect::CopyCounters(from, to) => {
                self.consult(|| {
                    self.scope(cx).known(from).into_iter().flat_map(|it| self.counter_gauges(it.entity(), None))
                });
                let counters: Vec<_> =
                    self.scope(cx).known(from).into_iter().flat_map(|from| self.scope(cx).counters(from)).collect();
                for on in self.counter_holders(io, cx, to)? {
                    counters.iter().for_each(|&(kind, amount)| add(Deed::PutCounters { on, kind, amount, by: actor }));
                }
            }
            Effect::Damage { source, to, amount } => {
                let recipients = self.select(io, cx, to, Verb::Other)?;
                let scope = self.scope(cx);
                for source in scope.known(source).into_iter().filter_map(Thing::object) {
                    let amount = scope.about(source).amount(amount);
                    recipients.iter().for_each(|&to| add(Deed::Damage { source, to, amount, combat: false }));
                }
            }
            Effect::Fight(first, second) => {
                let (first, second) =
                    (self.objects_for(io, cx, first, Verb::Other)?, self.objects_for(io, cx, second, Verb::Other)?);
                let is_fit =
                    |creature: &&Ref| self.is_permanent(**creature) && self.chars(creature.id).is(Type::Creature);
                // "They fight each other" names both at once. 701.14b: if either is gone, neither fights.
                let pair = if first == second && first.len() == 2 {
                    (first.first(), first.get(1))
                } else {
                    (first.first(), second.first())
                };
                if let Some((&a, &b)) = pair.0.filter(is_fit).zip(pair.1.filter(is_fit)) {
                    self.consult(|| [a, b].into_iter().flat_map(|it| [Gauge::Power(it.id), Gauge::Toughness(it.id)]));
                    let power = |source: Ref| self.chars(source.id).size().0.try_into().unwrap_or(0u32);
                    let mut hit =
                        |source, to: Ref, amount| add(Deed::Damage { source, to: to.into(), amount, combat: false });
                    if a == b {
                        // 701.14c.
                        hit(a, a, power(a).saturating_mul(2));
                    } else {
                        hit(a, b, power(a));
                        hit(b, a, power(b));
                    }
                }
            }
            Effect::GainLife(who, amount) => {
                self.amounts_for(cx, who, amount)
                    .for_each(|(player, amount)| add(Deed::GainLife { player, amount, source: cx.this }));
            }
            Effect::LoseLife(who, amount) => {
                self.amounts_for(cx, who, amount).for_each(|(player, amount)| add(Deed::LoseLife { player, amount }))
            }
            // 119.5.
            Effect::SetLife(who, total) => {
                for player in self.scope(cx).players(who) {
                    self.consult(|| Gauge::of_life(player));
                    let (old, new) = (self.seat(player).life, Scope { actor: player, ..self.scope(cx) }.value(total));
                    let amount = old.abs_diff(new);
                    add(if new > old {
                        Deed::GainLife { player, amount, source: cx.this }
                    } else {
                        Deed::LoseLife { player, amount }
                    });
                }
            }
            Effect::Lose(who) => self
                .scope(cx)
                .players(who)
                .into_iter()
                .for_each(|player| add(Deed::LoseGame { player, why: "loses to an effect" })),
            _ => return Ok(false),
        }
        self.track(Node::Effect(effect), || batch[first..].iter().any(|proposal| self.is_possible(&proposal.deed)));
        Ok(true)
    }

    /// 400.6: of the permanents that one event would send to two places, those that their controller sends to the other.
    fn left_to_their_fate(&self, io: Io, cx: &Context, objects: &[Ref]) -> Flow<Things> {
        let mut chosen = Things::new();
        for player in self.players_from(self.turn.active).take_while(|_| !self.progress.doomed.is_empty()) {
            let is_torn =
                |what: &&Ref| self[what.id].controller == player && self.progress.doomed.contains(&(**what, None));
            let torn: Things = objects.iter().filter(is_torn).map(|&what| what.into()).collect();
            if !torn.is_empty() {
                chosen.extend(self.choose(io, cx.at(player), Purpose::Graveyard, &torn, (0, u32::MAX))?);
            }
        }
        Ok(chosen)
    }

    /// Each player selected, with the amount as it is for them.
    pub(super) fn amounts_for(
        &self,
        cx: &Context,
        who: &Select,
        amount: &Value,
    ) -> impl Iterator<Item = (PlayerId, u32)> + use<> {
        let scope = self.scope(cx);
        let each = scope.players(who).into_iter().map(|actor| (actor, Scope { actor, ..scope }.amount(amount)));
        each.collect::<smallvec::SmallVec<[_; 2]>>().into_iter()
    }

    /// A permanent that has gone to a graveyard gets no counters there, though a card that was exiled can.
    fn counter_holders(&mut self, io: Io, cx: &mut Context, on: &'static Select) -> Flow<Things> {
        let mut things = self.select(io, cx, on, Verb::Other)?;
        things.retain(|thing| {
            thing
                .object()
                .is_none_or(|it| matches!(self[it.id].zone, Some(Zone::Battlefield | Zone::Exile | Zone::Command)))
        });
        Ok(things)
    }

    /// Where the kind is not given and there is a choice, the actor picks one counter at a time.
    fn counters_to_remove(
        &self,
        io: Io,
        cx: &Context,
        on: Thing,
        kind: Option<Counter>,
        amount: u32,
    ) -> Flow<Vec<(Counter, u32)>> {
        let mut piles: Vec<(Counter, u32)> =
            self.counters.on(on.entity()).filter(|(had, _)| kind.is_none_or(|kind| kind == *had)).collect();
        if piles.len() <= 1 || piles.iter().fold(0u32, |sum, (_, count)| sum.saturating_add(*count)) <= amount {
            return Ok(piles.into_iter().map(|(kind, count)| (kind, count.min(amount))).collect());
        }
        let mut taken = Vec::new();
        for _ in 0..amount {
            let open = (0..).zip(&piles).filter(|(_, (_, left))| *left > 0);
            let place = self.pick_option(
                io,
                cx.at(cx.actor),
                open.map(|(place, (kind, _))| (place, format!("remove a {kind} counter"))).collect(),
            )?;
            piles[place].1 -= 1;
            taken.push((piles[place].0, 1));
        }
        Ok(taken)
    }

    /// 701.34a.
    pub(super) fn proliferate(&mut self, io: Io, cx: &mut Context) -> Flow<crate::state::Done> {
        let by = cx.actor;
        let holders = self.counters.all().iter().filter_map(|pile| self.thing(pile.on));
        let mut options: Things =
            holders.filter(|&on| self.exists(on) && on.object().is_none_or(|it| self.is_permanent(it))).collect();
        options.dedup();
        let chosen = self.choose(io, cx.at(by), Purpose::Effect, &options, (0, u32::MAX))?;
        let more = |on: Thing| {
            self.counters.on(on.entity()).map(move |(kind, _)| Deed::PutCounters { on, kind, amount: 1, by }.into())
        };
        let done = self.perform_for(io, chosen.into_iter().flat_map(more).collect(), cx)?;
        self.happen(io, Happening::by(On::Performs(crate::language::KeywordAction::Proliferate), by)).map(|()| done)
    }
}
