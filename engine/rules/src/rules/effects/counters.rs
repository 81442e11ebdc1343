//! Instructions about counters (122).

use super::Add;
use crate::interface::{Cause, Description, Purpose};
use crate::language::{Effect, Filter, KeywordAction, On, Rule, Select, Stat, Value};
use crate::rules::choosing::Verb;
use crate::rules::events::ProposedEvent;
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Game, Happening, Naming, Thing, Things};
use crate::vocabulary::{Counter, Zone};
use judgecall_model::PlayerId;

impl Game {
    pub(super) fn propose_putting_counters(
        &mut self,
        io: Io,
        cx: &mut Context,
        (on, kind, amount): (&'static Select, Counter, &Value),
        add: Add,
    ) -> Flow {
        let actor = cx.actor;
        for on in self.counter_holders(io, cx, on, Verb::Mark(kind))? {
            add(ProposedEvent::PutCounters { on, kind, amount: self.scope(cx).about(on).amount(amount), by: actor });
        }
        Ok(())
    }

    pub(super) fn propose_removing_counters(
        &mut self,
        io: Io,
        cx: &mut Context,
        (on, kind, amount): (&'static Select, Option<Counter>, Option<&Value>),
        add: Add,
    ) -> Flow {
        for on in self.select(io, cx, on, Verb::Other)? {
            let amount = amount.map_or(u32::MAX, |amount| self.scope(cx).about(on).amount(amount));
            for (kind, amount) in self.counters_to_remove(io, cx, on, kind, amount)? {
                add(ProposedEvent::RemoveCounters { on, kind, amount });
            }
        }
        Ok(())
    }

    /// Removes as many counters as there are. For "if you do" and "if you can't", only the full number counts.
    pub(super) fn remove_counters_in_full(
        &mut self,
        io: Io,
        cx: &mut Context,
        removal: &'static Effect,
        count: &Value,
    ) -> Flow<Done> {
        let wanted = self.scope(cx).value(count);
        self.run(io, removal, cx).map(|done| Done { did: done.did && done.amount >= wanted, ..done })
    }

    pub(super) fn propose_removing_among(
        &mut self,
        io: Io,
        cx: &Context,
        (among, kind, amount): (&Select, Option<Counter>, &Value),
        add: Add,
    ) -> Flow {
        let scope = self.scope(cx);
        let held = scope.current(among).into_iter().map(|on| (on, scope.stat(Stat::Counters(kind), on).unsigned_abs()));
        for (on, amount) in
            self.divide_within(io, cx.at(cx.actor), scope.amount(amount), held, Cause::TooFewCountersOn)?
        {
            for (kind, amount) in self.counters_to_remove(io, cx, on, kind, amount)? {
                add(ProposedEvent::RemoveCounters { on, kind, amount });
            }
        }
        Ok(())
    }

    pub(super) fn propose_moving_counters(
        &mut self,
        io: Io,
        cx: &mut Context,
        ([from, to], kind, amount): ([&'static Select; 2], Option<Counter>, Option<&Value>),
        add: Add,
    ) -> Flow {
        let actor = cx.actor;
        let (from, to) = (self.objects_for(io, cx, from, Verb::Other)?, self.objects_for(io, cx, to, Verb::Other)?);
        // 122.5: a counter is not removed unless it can be put on the other.
        let Some(&to) = to.first().filter(|it| to.len() == 1 && self.is_permanent(**it)) else { return Ok(()) };
        let (scope, mut moved) = (self.scope(cx), std::collections::BTreeMap::new());
        let sources = from.into_iter().filter(|&it| it != to && self.is_permanent(it)).map(Thing::from);
        let held = sources.map(|on| (on, scope.stat(Stat::Counters(kind), on).unsigned_abs()));
        let amount = amount.map_or(u32::MAX, |amount| scope.amount(amount));
        for (on, amount) in self.divide_within(io, cx.at(actor), amount, held, Cause::TooFewCountersOn)? {
            for (kind, amount) in self.counters_to_remove(io, cx, on, kind, amount)? {
                if !self.forbids(&Happening::new(On::CountersPut(Some(kind)), actor, to).of(amount)) {
                    add(ProposedEvent::RemoveCounters { on, kind, amount });
                    moved.entry(kind).and_modify(|sum: &mut u32| *sum = sum.saturating_add(amount)).or_insert(amount);
                }
            }
        }
        for (kind, amount) in moved {
            add(ProposedEvent::PutCounters { on: to.into(), kind, amount, by: actor });
        }
        Ok(())
    }

    pub(super) fn propose_copying_counters(
        &mut self,
        io: Io,
        cx: &mut Context,
        (from, to): (&Select, &'static Select),
        add: Add,
    ) -> Flow {
        let actor = cx.actor;
        self.consult(|| self.scope(cx).known(from).into_iter().flat_map(|it| self.counter_gauges(it.entity(), None)));
        let counters: Vec<_> =
            self.scope(cx).known(from).into_iter().flat_map(|from| self.scope(cx).counters(from)).collect();
        for on in self.counter_holders(io, cx, to, Verb::Other)? {
            counters.iter().for_each(|&(kind, amount)| add(ProposedEvent::PutCounters { on, kind, amount, by: actor }));
        }
        Ok(())
    }

    /// A permanent that has gone to a graveyard gets no counters there, though a card that was exiled can.
    fn counter_holders(&mut self, io: Io, cx: &mut Context, on: &'static Select, verb: Verb) -> Flow<Things> {
        let mut things = self.select(io, cx, on, verb)?;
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
                open.map(|(place, (kind, _))| (place, Description::RemoveCounter(*kind))).collect(),
            )?;
            piles[place].1 -= 1;
            taken.push((piles[place].0, 1));
        }
        Ok(taken)
    }

    /// 701.34a.
    pub(super) fn proliferate(&mut self, io: Io, cx: &mut Context) -> Flow<Done> {
        let times = self.multiple_for(cx.actor, |rule| match rule {
            Rule::ProliferatesMultiple(who, times) => Some((who, *times)),
            _ => None,
        });
        (0..times).try_fold(Done::default(), |_, _| self.proliferate_once(io, cx))
    }

    /// The product of the factors of those rules of one kind that are for the player.
    pub(super) fn multiple_for(&self, player: PlayerId, pick: fn(&Rule) -> Option<(&Filter, u8)>) -> u32 {
        let factors =
            self.rules().filter_map(|(rule, scope)| pick(rule).filter(|(who, _)| scope.player_matches(who, player)));
        factors.fold(1, |product, (_, factor)| product.saturating_mul(factor.into()))
    }

    fn proliferate_once(&mut self, io: Io, cx: &mut Context) -> Flow<Done> {
        let by = cx.actor;
        let holders = self.counters.all().iter().filter_map(|pile| self.thing(pile.on));
        let mut options: Things =
            holders.filter(|&on| self.exists(on) && on.object().is_none_or(|it| self.is_permanent(it))).collect();
        options.dedup();
        let chosen = self.choose(io, cx.at(by), Purpose::Effect, &options, (0, u32::MAX))?;
        // 701.34b: a team gets one poison counter at most.
        let has_shared = |on: Thing| {
            let mut earlier = chosen.iter().take_while(|it| **it != on).filter_map(|it| it.player());
            on.player().is_some_and(|player| earlier.any(|other| self.same_team(other, player)))
        };
        let more = |on: Thing| {
            self.counters
                .on(on.entity())
                .filter(move |(kind, _)| *kind != Counter::POISON || !has_shared(on))
                .map(move |(kind, _)| ProposedEvent::PutCounters { on, kind, amount: 1, by }.into())
        };
        let done = self.perform_for(io, chosen.iter().copied().flat_map(more).collect(), cx)?;
        self.happen(io, Happening::by(On::Performs(KeywordAction::Proliferate), by)).map(|()| done)
    }

    pub(super) fn propose_putting_among(
        &mut self,
        io: Io,
        cx: &mut Context,
        (among, kind, amount): (&'static Select, Counter, &Value),
        add: Add,
    ) -> Flow {
        let (holders, total) = (self.counter_holders(io, cx, among, Verb::Mark(kind))?, self.scope(cx).amount(amount));
        let at = cx.at(cx.actor);
        let shares = if matches!(among, Select::Chosen(_)) && (2..=total as usize).contains(&holders.len()) {
            holders.iter().copied().zip(self.distribute(io, at, &holders, total)?).collect()
        } else {
            self.divide_within(io, at, total, holders.into_iter().map(|on| (on, total)), Cause::TooFewCountersOn)?
        };
        for (on, amount) in shares {
            add(ProposedEvent::PutCounters { on, kind, amount, by: cx.actor });
        }
        Ok(())
    }

    pub(super) fn propose_putting_named(&mut self, io: Io, cx: &mut Context, on: &'static Select, add: Add) -> Flow {
        let Some(Naming::Counter(kind)) = cx.named else { return Ok(()) };
        self.propose_putting_counters(io, cx, (on, kind, &Value::N(1)), add)
    }

    pub(super) fn propose_removing_named(&mut self, io: Io, cx: &mut Context, on: &'static Select, add: Add) -> Flow {
        let Some(Naming::Counter(kind)) = cx.named else { return Ok(()) };
        self.propose_removing_counters(io, cx, (on, Some(kind), Some(&Value::N(1))), add)
    }
}
