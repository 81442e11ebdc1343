//! Carrying out instructions (608.2c, 609).

mod choices;
mod counters;
mod designations;
mod dispatch;
mod game;
mod lasting;
mod library;
mod permanents;
mod phasing;
mod proposals;
mod repeats;
mod spells;
mod together;
mod tokens;
mod turns;

pub(crate) use tokens::is_meld_pair;

use super::choosing::Verb;
use super::events::{Batch, Proposal, ProposedEvent};
use super::{Flow, Io};
use crate::interface::{Ask, Cause, Description, PlayerId, Purpose, Quote};
use crate::language::{Condition, Cost, Effect, KeywordAction, Node, Period, Select, Var};
use crate::query::Searchable;
use crate::rules::casting::Doing;
use crate::state::{Context, Done, Doom, Game, Note, Things, Use};
use crate::vocabulary::Zone;

/// Adds an event to the batch that is being put together.
type Add<'a> = &'a mut dyn FnMut(ProposedEvent);

/// The permanents that an instruction sacrifices or returns to a hand.
fn permanents_given_up(effect: &Effect, player: PlayerId) -> Option<(&Select, Verb, Doom)> {
    match effect {
        Effect::Sacrifice(what) => Some((what, Verb::Sacrifice, Doom::ChosenBy(player))),
        Effect::Move(what @ Select::Chosen(choice), to)
            if to.zone == Zone::Hand && choice.from.domain().zones() == Zone::Battlefield.into() =>
        {
            Some((what, Verb::Move, Doom::ReturnedBy(player)))
        }
        _ => None,
    }
}

/// Whether it is done to all that fit a description, which is possible even if nothing does.
fn is_sweeping(effect: &Effect) -> bool {
    match effect {
        Effect::Together(all) => all.iter().all(is_sweeping),
        Effect::Destroy(Select::All(all), _) | Effect::Tap(Select::All(all)) | Effect::Untap(Select::All(all)) => {
            all.anchor().is_none()
        }
        _ => false,
    }
}

impl Game {
    pub(crate) fn run(&mut self, io: Io, effect: &'static Effect, cx: &mut Context) -> Flow<Done> {
        self.work(1)?;
        // 614.13: what is given up as permanents enter goes all at once, when every choice has been made.
        if cx.arrival.is_some()
            && let Some((what, verb, doom)) = permanents_given_up(effect, cx.actor)
        {
            let victims = self.objects_for(io, cx, what, verb)?;
            self.progress.doomed.extend(victims.iter().map(|&victim| (victim, doom)));
            self.track(Node::Effect(effect), || !victims.is_empty());
            return Ok(Done::objects(victims));
        }
        let mut batch = Batch::new();
        if let Some(done) = self.run_or_propose(io, effect, cx, &mut batch)? {
            return Ok(done);
        }
        let Some(held_back) = &mut cx.held_back else { return self.perform_for(io, batch, cx) };
        let done = Done::objects(batch.iter().filter_map(Proposal::mover));
        held_back.extend(batch);
        Ok(done)
    }

    /// An instruction that comes down to one batch of events makes its choices, adds them to the batch, and has no
    /// result yet. Any other is carried out.
    fn run_or_propose(
        &mut self,
        io: Io,
        effect: &'static Effect,
        cx: &mut Context,
        batch: &mut Batch,
    ) -> Flow<Option<Done>> {
        let first = batch.len();
        let result = self.dispatch(io, effect, cx, &mut |proposed| batch.push(proposed.into()));
        self.track(Node::Effect(effect), || match &result {
            Ok(Some(done)) => done.did || done.amount > 0,
            Ok(None) => batch[first..].iter().any(|proposal| self.is_possible(&proposal.event)),
            // One that ends the game has done something too.
            Err(_) => true,
        });
        result
    }

    /// Brings continuous effects and triggers up to date after an instruction that is no event, and hands its result on.
    fn take_effect(&mut self, io: Io, done: Done) -> Flow<Done> {
        self.publish(io, &mut []).map(|()| done)
    }

    fn run_sequence(&mut self, io: Io, cx: &mut Context, all: &'static [Effect]) -> Flow<Done> {
        all.iter().try_fold(Done::default(), |_, effect| {
            let (known, done) = (cx.moved.len(), self.run(io, effect, cx)?);
            cx.note_strays(effect, known);
            self.notice_changes();
            Ok(done)
        })
    }

    fn run_for_each(
        &mut self,
        io: Io,
        cx: &mut Context,
        var: Var,
        over: &'static Select,
        inner: &'static Effect,
    ) -> Flow<Done> {
        let mut things = self.things_to_repeat_for(io, cx, over)?;
        let named = if let Select::Formerly(named) = over { &**named } else { over };
        let are_targets = matches!(named, Select::Target(_));
        let is_own_order =
            inner.contains(&|it| matches!(it, Effect::Performed(KeywordAction::Explore | KeywordAction::Connive, _)));
        // 608.2f, 701.44d, 701.50c: they are taken in the turn order of their players, however they were named.
        if are_targets || is_own_order {
            things.sort_by_key(|&thing| self.controller_of(thing).map(|player| self.apnap_rank(player)));
        }
        let takes_top_cards = || {
            Node::Effect(inner)
                .descendants()
                .iter()
                .any(|it| matches!(it, Node::Select(Select::Top(..)) | Node::Effect(Effect::TopUntil(..))))
        };
        let asks_others =
            || matches!(over, Select::Var(_)) && inner.contains(&|it| matches!(it, Effect::Pay(Select::All(_), _)));
        let is_ordered = things.len() > 1 && (is_own_order || (are_targets && takes_top_cards()) || asks_others());
        let (mut all, x) = (Done::default(), cx.x);
        while let Some(&first) = things.first() {
            // An X that is chosen for one of them is not that of the next.
            cx.x = x;
            let mut next = first;
            if is_ordered && let Some(player) = self.controller_of(first) {
                let theirs: Things =
                    things.iter().copied().filter(|&it| self.controller_of(it) == Some(player)).collect();
                let chooser = if is_own_order { player } else { cx.you };
                if theirs.len() > 1 {
                    next = self.choose_one(io, cx.at(chooser), Purpose::Effect, &theirs)?.unwrap_or(first);
                }
            }
            things.remove(things.iter().position(|&it| it == next).unwrap_or(0));
            cx.bind(var, Done::things(Things::from_elem(next, 1)));
            all.merge(self.run(io, inner, cx)?);
        }
        Ok(all)
    }

    fn run_while(&mut self, io: Io, cx: &mut Context, inner: &'static Effect, condition: &Condition) -> Flow<Done> {
        let mut all = self.run(io, inner, cx)?;
        while self.scope(cx).holds(condition) {
            self.work(100)?;
            all.merge(self.run(io, inner, cx)?);
        }
        Ok(all)
    }

    fn run_optional(&mut self, io: Io, cx: &mut Context, who: &Select, inner: &'static Effect) -> Flow<Done> {
        self.as_each(cx, who, |game, cx| {
            if !game.may(io, inner, cx)? {
                return Ok(Done::default());
            }
            // 118.12: what counts is that the player chose to, whatever then came of it.
            Ok(Done { did: true, ..game.run(io, inner, cx)? })
        })
    }

    fn run_one_of(&mut self, io: Io, cx: &mut Context, who: &Select, all: &'static [Effect]) -> Flow<Done> {
        self.as_each(cx, who, |game, cx| {
            let option = game.one_of(io, all, cx)?;
            game.run(io, option, cx)
        })
    }

    fn run_payment(&mut self, io: Io, cx: &mut Context, who: &Select, cost: &'static Cost) -> Flow<Done> {
        let mut paid = false;
        self.as_each(cx, who, |game, cx| {
            paid = paid || game.may_pay(io, cx, cost)?;
            Ok(Done::default())
        })?;
        Ok(Done { things: if paid { cx.paid.clone() } else { Things::new() }, ..Done::did(paid) })
    }

    /// Asks the actor whether to do something optional.
    fn may(&self, io: Io, effect: &'static Effect, cx: &Context) -> Flow<bool> {
        let option = Quote::of(effect);
        let obstacle =
            (!self.scope(cx).can_do(effect, Doing::AsOption)).then_some(|| Cause::Impossible { option }.into());
        self.confirm_unless(io, cx.at(cx.actor), Ask::May(Description::Text(option)), obstacle)
    }

    /// The instruction that the actor picks among those that are possible.
    fn one_of(&self, io: Io, all: &'static [Effect], cx: &Context) -> Flow<&'static Effect> {
        static NONE: Effect = Effect::Nothing;
        let open = (0..).zip(all).filter(|(_, it)| is_sweeping(it) || self.scope(cx).can_do(it, Doing::AsOption));
        let options: Vec<_> = open.map(|(place, effect)| (place, Description::Text(Quote::of(effect)))).collect();
        Ok(if options.is_empty() { &NONE } else { &all[self.pick_option(io, cx.at(cx.actor), options)?] })
    }

    /// 603.2h. The option counts as taken while it is carried out, so that it does not trigger its own ability.
    fn run_once_each_turn(&mut self, io: Io, option: &'static Effect, cx: &mut Context) -> Flow<Done> {
        let Some(this) = cx.this.filter(|_| !self.has_acted_this_turn(cx)) else { return Ok(Done::default()) };
        let taken = (this, Note::Used { key: cx.key, how: Use::Action(cx.you), turn: self.turn.number });
        self.add_note(this, taken.1.clone());
        let done = self.run(io, option, cx)?;
        if !done.did {
            self.keep_notes(|_, note| *note != taken);
        }
        Ok(done)
    }

    pub(super) fn has_acted_this_turn(&self, cx: &Context) -> bool {
        cx.this.is_some_and(|this| self.uses(this, cx.key, Use::Action(cx.you), Period::Turn) > 0)
    }

    /// Does something with each of some players as the actor, one after the other.
    fn as_each(
        &mut self,
        cx: &mut Context,
        who: &Select,
        mut act: impl FnMut(&mut Self, &mut Context) -> Flow<Done>,
    ) -> Flow<Done> {
        let (outer, mut all) = (cx.actor, Done::default());
        for player in self.scope(cx).players(who) {
            cx.actor = player;
            all.merge(act(self, cx)?);
        }
        cx.actor = outer;
        Ok(all)
    }

    /// Those of a triggering event, and those that the ability has moved, count even if they have left since (608.2h).
    fn things_to_repeat_for(&mut self, io: Io, cx: &mut Context, over: &'static Select) -> Flow<Things> {
        if *over == Select::Subject || over.is_of_the_past() {
            return Ok(self.scope(cx).known(over));
        }
        let mut things = self.select(io, cx, over, Verb::Other)?;
        if let Select::All(filter) = over {
            things.extend(self.scope(cx).departed(filter));
        }
        Ok(things)
    }

    fn run_repeatedly(&mut self, io: Io, effect: &'static Effect, cx: &mut Context, times: u32) -> Flow<Done> {
        let coins = if matches!(effect, Effect::Flip | Effect::Toss) { times } else { 0 };
        let throws = (0..coins).map(|_| self.work(1).and_then(|()| self.throw(io, cx)));
        let mut throws = throws.collect::<Flow<Vec<_>>>()?.into_iter();
        let mut all = Done::default();
        for _ in 0..times {
            cx.thrown = throws.next();
            all.merge(self.run(io, effect, cx)?);
        }
        Ok(all)
    }
}
