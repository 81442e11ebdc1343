//! Several instructions, or several players' shares of one, as a single event (101.4, 608.2e, 608.2f).

use crate::language::{Continuous, Effect, Select, Var};
use crate::rules::casting::acted_on;
use crate::rules::choosing::Verb;
use crate::rules::events::{Batch, Proposal, ProposedEvent, Results, merge_damage};
use crate::rules::{Flow, Io};
use crate::state::{Context, Done, Doom, Game, Naming, Thing, Things, one};

/// A batch being put together.
#[derive(Default)]
struct Gathering {
    batch: Batch,
    /// The results of the instructions that could not wait for the batch.
    done: Done,
    /// The variables to bind, by share. Share 0 binds none.
    vars: Vec<Var>,
}

/// The choice of objects that an instruction begins with.
fn opening_choice(effect: &Effect) -> Option<(&Select, Verb)> {
    let (what, verb) = match effect {
        Effect::Sequence(all) => return opening_choice(all.first()?),
        Effect::Let(_, inner) => return opening_choice(inner),
        Effect::Move(what, to) => (what, Verb::of_move(what, to)),
        other => acted_on(other)?,
    };
    matches!(what, Select::Chosen(_)).then_some((what, verb))
}

fn is_just_a_choice(effect: &Effect) -> bool {
    match effect {
        Effect::Let(_, inner) => is_just_a_choice(inner),
        _ => matches!(effect, Effect::Pick(Select::Chosen(_))),
    }
}

/// 805.8: whether it only adds or skips a part of the actor's turn, which one effect does once for a team.
fn is_done_as_a_team(effect: &Effect) -> bool {
    match effect {
        Effect::ExtraTurn(Select::Actor) | Effect::SkipTurn(Select::Actor) => true,
        Effect::Apply(lasting, _) => matches!(&**lasting, Continuous::Replace(it) if it.on.on.is_part_of_turn()),
        Effect::Repeat(_, inner) => is_done_as_a_team(inner),
        _ => false,
    }
}

impl Game {
    pub(super) fn run_together(&mut self, io: Io, effect: &'static Effect, cx: &mut Context) -> Flow<Done> {
        let mut gathering = Gathering::default();
        self.gather(io, effect, cx, &mut gathering)?;
        if let Some(held_back) = &mut cx.held_back {
            gathering.done.merge(Done::objects(gathering.batch.iter().filter_map(Proposal::mover)));
            held_back.extend(gathering.batch);
            return Ok(gathering.done);
        }
        if let [Proposal { event: ProposedEvent::Damage { .. }, .. }, _, ..] = gathering.batch[..] {
            merge_damage(&mut gathering.batch);
        }
        let results = self.perform(io, gathering.batch, cx.this)?;
        cx.moved.extend_from_slice(&results.moved);
        for (share, &var) in (1..).zip(&gathering.vars) {
            cx.bind(var, results.done.get(share).cloned().unwrap_or_default());
        }
        gathering.done.merge(results.total());
        Ok(gathering.done)
    }

    fn gather(&mut self, io: Io, effect: &'static Effect, cx: &mut Context, into: &mut Gathering) -> Flow {
        self.work(1)?;
        match effect {
            Effect::Together(all) => all.iter().try_for_each(|effect| self.gather(io, effect, cx, into))?,
            Effect::If(condition, yes, no) => {
                self.gather(io, if self.scope(cx).holds(condition) { yes } else { no }, cx, into)?
            }
            Effect::ForEach(var, over, inner) => {
                let mut things = self.things_to_repeat_for(io, cx, over)?;
                if matches!(**inner, Effect::SetLife(Select::Var(whose), _) if whose == *var) {
                    things = self.one_of_each_team(io, cx, things)?;
                }
                // 101.4: where each object has its own player act, those go in turn order.
                if let Effect::Each(who @ (Select::OwnerOf(of) | Select::ControllerOf(of)), _) = &**inner
                    && **of == Select::Var(*var)
                {
                    things.sort_by_cached_key(|&thing| {
                        cx.bind(*var, Done::things(one(thing)));
                        self.scope(cx).player(who).map(|player| self.apnap_rank(player))
                    });
                }
                self.gather_repeatedly(io, inner, cx, into, things.len(), |cx, place| {
                    cx.bind(*var, Done::things(things[place..=place].into()))
                })?;
            }
            Effect::ForEachKind(on, inner) => {
                let kinds = self.scope(cx).counter_kinds(&self.scope(cx).current(on));
                self.gather_repeatedly(io, inner, cx, into, kinds.len(), |cx, place| {
                    cx.named = Some(Naming::Counter(kinds[place]))
                })?
            }
            Effect::Repeat(times, inner) => {
                self.gather_repeatedly(io, inner, cx, into, self.scope(cx).amount(times) as usize, |_, _| {})?
            }
            Effect::Each(who, inner) if !matches!(**inner, Effect::Sequence(_)) => {
                self.as_each(cx, who, |game, cx| game.gather(io, inner, cx, into).map(|()| Done::default()))?;
            }
            Effect::OneOf(who, all) => {
                self.as_each(cx, who, |game, cx| {
                    let option = game.one_of(io, all, cx)?;
                    game.gather(io, option, cx, into).map(|()| Done::default())
                })?;
            }
            Effect::Divided(group, inner) => {
                let (outer, legal) =
                    (cx.trigger_event.clone(), cx.pick.targets.get(usize::from(*group)).cloned().unwrap_or_default());
                for (_, target, amount) in
                    cx.pick.shares.clone().into_iter().filter(|(of, it, _)| of == group && legal.contains(it))
                {
                    (cx.trigger_event.subjects, cx.trigger_event.amount) =
                        (Things::from_elem(target, 1), amount.try_into().unwrap_or(i32::MAX));
                    self.gather(io, inner, cx, into)?;
                }
                cx.trigger_event = outer;
            }
            Effect::Let(var, inner) => {
                let first = into.batch.len();
                if let Some(done) = self.run_or_propose(io, inner, cx, &mut into.batch)? {
                    cx.bind(*var, done.clone());
                    into.done.merge(done);
                } else {
                    let share = into.vars.iter().position(|known| known == var).unwrap_or_else(|| {
                        into.vars.push(*var);
                        into.vars.len() - 1
                    });
                    into.batch[first..].iter_mut().for_each(|proposal| proposal.share = share as u8 + 1);
                }
            }
            _ => into.done.merge(self.run_or_propose(io, effect, cx, &mut into.batch)?.unwrap_or_default()),
        }
        Ok(())
    }

    /// What one pass has chosen to move, the next cannot choose again.
    fn gather_repeatedly(
        &mut self,
        io: Io,
        effect: &'static Effect,
        cx: &mut Context,
        into: &mut Gathering,
        times: usize,
        prepare: impl Fn(&mut Context, usize),
    ) -> Flow {
        let earlier = self.progress.doomed.len();
        for place in 0..times {
            let first = into.batch.len();
            prepare(cx, place);
            self.gather(io, effect, cx, into)?;
            let movers = into.batch[first..].iter().filter_map(Proposal::mover);
            self.progress.doomed.extend(movers.map(|what| (what, Doom::ChosenBy(cx.actor))));
        }
        self.progress.doomed.truncate(earlier);
        Ok(())
    }

    /// Each player works with a context of their own, and the results are put together afterwards.
    pub(super) fn run_for_each_player(
        &mut self,
        io: Io,
        who: &Select,
        effect: &'static Effect,
        cx: &mut Context,
    ) -> Flow<Done> {
        let mut players = self.scope(cx).players(who);
        if self.has_teams() && is_done_as_a_team(effect) {
            players.dedup_by(|one, other| self.same_team(*one, *other));
        }
        // 800.4g: a choice is still made for a player who has left.
        if players.is_empty()
            && is_just_a_choice(effect)
            && let [Thing::Player(absent)] = self.scope(cx).known(who)[..]
        {
            let outer = std::mem::replace(&mut cx.actor, absent);
            return self.run(io, effect, cx).inspect(|_| cx.actor = outer);
        }
        if let [only] = players[..] {
            let outer = std::mem::replace(&mut cx.actor, only);
            return self.run(io, effect, cx).inspect(|_| cx.actor = outer);
        }
        let mut own: Vec<Context> = players.iter().map(|&actor| Context { actor, ..cx.clone() }).collect();
        let mut all = Done::default();
        for done in self.run_side_by_side(io, effect, &mut own.iter_mut().collect::<Vec<_>>())? {
            all.merge(done);
        }
        let bound = std::cell::RefCell::new(Vec::new());
        effect.contains(&|effect| {
            bound.borrow_mut().extend(if let Effect::Let(var, _) = effect { Some(*var) } else { None });
            false
        });
        for var in bound.into_inner() {
            let mut union = Done::default();
            own.iter().filter_map(|own| own.vars.get(usize::from(var))).for_each(|done| union.merge(done.clone()));
            cx.bind(var, union);
        }
        for pair in own.iter().flat_map(|own| &own.moved) {
            if !cx.moved.contains(pair) {
                cx.moved.push(*pair);
            }
        }
        Ok(all)
    }

    /// Runs one instruction for several players, and returns the result of each.
    fn run_side_by_side(&mut self, io: Io, effect: &'static Effect, each: &mut [&mut Context]) -> Flow<Vec<Done>> {
        let mut results = vec![Done::default(); each.len()];
        match effect {
            Effect::Sequence(all) => {
                for effect in all {
                    results = self.run_side_by_side(io, effect, each)?;
                }
            }
            Effect::Let(var, inner) => {
                results = self.run_side_by_side(io, inner, each)?;
                each.iter_mut().zip(&results).for_each(|(cx, done)| cx.bind(*var, done.clone()));
            }
            Effect::If(condition, yes, no) => {
                let holds: Vec<bool> = each.iter().map(|cx| self.scope(cx).holds(condition)).collect();
                self.run_for_some(io, yes, each, |place| holds[place], &mut results)?;
                self.run_for_some(io, no, each, |place| !holds[place], &mut results)?;
            }
            Effect::May(Select::Actor, inner) => {
                let mut willing = Vec::new();
                for cx in each.iter_mut() {
                    let is_willing = self.may(io, inner, cx)?;
                    // 101.4b: the next player knows what this one has picked.
                    if is_willing && let Some((what, verb)) = opening_choice(inner) {
                        cx.picked = Some(self.select(io, cx, what, verb)?);
                    }
                    willing.push(is_willing);
                }
                self.run_for_some(io, inner, each, |place| willing[place], &mut results)?;
                results.iter_mut().zip(willing).for_each(|(done, willing)| done.did = willing);
            }
            Effect::Flip | Effect::Toss => {
                for cx in each.iter_mut() {
                    cx.thrown = Some(self.throw(io, cx)?);
                }
                for (cx, result) in each.iter_mut().zip(&mut results) {
                    *result = self.run(io, effect, cx)?;
                }
            }
            Effect::Pay(Select::Actor, _) => {
                let mut batch = Batch::new();
                for (cx, result) in each.iter_mut().zip(&mut results) {
                    let pledged = |proposal: &Proposal| match proposal.event {
                        ProposedEvent::LoseLife { player, amount } if self.same_team(player, cx.actor) => amount,
                        _ => 0,
                    };
                    self.progress.pledged_life = batch.iter().map(pledged).fold(0, u32::saturating_add);
                    cx.held_back = Some(Box::default());
                    *result = self.run(io, effect, cx)?;
                    self.progress.pledged_life = 0;
                    batch.extend(cx.held_back.take().into_iter().flat_map(|theirs| *theirs));
                }
                let outer = std::mem::replace(&mut self.progress.paying, true);
                self.perform_side_by_side(io, batch, each)?;
                self.progress.paying = outer;
            }
            _ => {
                let mut batch = Batch::new();
                for (share, cx) in each.iter_mut().enumerate() {
                    let first = batch.len();
                    let effect =
                        if let Effect::OneOf(Select::Actor, all) = effect { self.one_of(io, all, cx)? } else { effect };
                    results[share] = self.run_or_propose(io, effect, cx, &mut batch)?.unwrap_or_default();
                    batch[first..].iter_mut().for_each(|proposal| proposal.share = share as u8);
                }
                let performed = self.perform_side_by_side(io, batch, each)?;
                results.iter_mut().zip(performed.done).for_each(|(result, done)| result.merge(done));
            }
        }
        Ok(results)
    }

    fn perform_side_by_side(&mut self, io: Io, batch: Batch, each: &mut [&mut Context]) -> Flow<Results> {
        let performed = self.perform(io, batch, each.first().and_then(|cx| cx.this))?;
        each.iter_mut().for_each(|cx| cx.moved.extend_from_slice(&performed.moved));
        Ok(performed)
    }

    fn run_for_some(
        &mut self,
        io: Io,
        effect: &'static Effect,
        each: &mut [&mut Context],
        is_included: impl Fn(usize) -> bool,
        results: &mut [Done],
    ) -> Flow {
        let mut some: Vec<&mut Context> =
            each.iter_mut().enumerate().filter(|(place, _)| is_included(*place)).map(|(_, cx)| &mut **cx).collect();
        let places = results.iter_mut().enumerate().filter(|(place, _)| is_included(*place));
        places.zip(self.run_side_by_side(io, effect, &mut some)?).for_each(|((_, result), done)| *result = done);
        Ok(())
    }
}
