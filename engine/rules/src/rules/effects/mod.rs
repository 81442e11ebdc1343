//! Carrying out instructions (608.2c, 609).

mod choices;
mod lasting;
mod library;
mod permanents;
mod proposals;
mod repeats;
mod spells;
mod together;
mod tokens;

pub(crate) use tokens::is_meld_pair;

use super::choosing::Verb;
use super::events::{Batch, Proposal};
use super::{Flow, Io, need};
use crate::interface::{Ask, PlayerId, Reason, StackKind};
use crate::language::{Effect, Node, On, Select};
use crate::state::{Context, Done, Game, Happening, Note, Things, Use};
use crate::vocabulary::Step;

impl Game {
    pub(crate) fn run(&mut self, io: Io, effect: &'static Effect, cx: &mut Context) -> Flow<Done> {
        self.work(1)?;
        // 614.13: what is sacrificed as permanents enter together goes all at once, when every choice has been made.
        if let (Effect::Sacrifice(what), Some(_)) = (effect, &cx.arrival) {
            let victims = self.objects_for(io, cx, what, Verb::Sacrifice)?;
            self.progress.doomed.extend(victims.iter().map(|&victim| (victim, Some(cx.actor))));
            self.track(Node::Effect(effect), || !victims.is_empty());
            return Ok(Done::objects(victims));
        }
        let mut batch = Batch::new();
        if self.propose(io, effect, cx, &mut batch)? {
            let Some(held_back) = &mut cx.held_back else { return self.perform_for(io, batch, cx) };
            let done = Done::objects(batch.iter().filter_map(Proposal::mover));
            held_back.extend(batch);
            return Ok(done);
        }
        match effect {
            Effect::Sequence(all) => all.iter().try_fold(Done::default(), |_, effect| {
                let (known, done) = (cx.moved.len(), self.run(io, effect, cx)?);
                cx.note_strays(effect, known);
                Ok(done)
            }),
            Effect::If(condition, yes, no) => self.run(io, if self.scope(cx).holds(condition) { yes } else { no }, cx),
            Effect::Let(var, inner) => self.run(io, inner, cx).inspect(|done| cx.bind(*var, done.clone())),
            Effect::Together(_) | Effect::Divided(..) => self.run_together(io, effect, cx),
            Effect::Each(who, inner) => self.run_for_each_player(io, who, inner, cx),
            Effect::ForEach(var, over, inner) => {
                let things = self.things_to_repeat_for(io, cx, over)?;
                self.run_repeatedly(io, inner, cx, things.len(), |cx, place| {
                    cx.bind(*var, Done::things(things[place..=place].into()))
                })
            }
            Effect::Repeat(times, inner) => {
                self.run_repeatedly(io, inner, cx, self.scope(cx).amount(times) as usize, |_, _| {})
            }
            Effect::RepeatWhile(inner, condition) => {
                let mut all = self.run(io, inner, cx)?;
                while self.scope(cx).holds(condition) {
                    self.work(100)?;
                    all.merge(self.run(io, inner, cx)?);
                }
                Ok(all)
            }
            Effect::Pick(what) => self.select(io, cx, what, Verb::Other).map(Done::things),
            Effect::Compute(value) => Ok(Done::amount(self.scope(cx).value(value))),
            Effect::May(who, inner) => self.as_each(cx, who, |game, cx| {
                if !game.may(io, inner, cx)? {
                    return Ok(Done::default());
                }
                // 118.12: what counts is that the player chose to, whatever then came of it.
                Ok(Done { did: true, ..game.run(io, inner, cx)? })
            }),
            Effect::OnceEachTurn(option) => self.run_once_each_turn(io, option, cx),
            Effect::Pay(who, cost) => {
                let mut paid = false;
                self.as_each(cx, who, |game, cx| {
                    paid = paid || game.may_pay(io, cx, cost)?;
                    Ok(Done::default())
                })?;
                self.track(Node::Effect(effect), || paid);
                Ok(Done { things: if paid { cx.paid.clone() } else { Things::new() }, ..Done::did(paid) })
            }
            Effect::OneOf(who, all) => self.as_each(cx, who, |game, cx| {
                let option = game.one_of(io, all, cx)?;
                game.run(io, option, cx)
            }),
            _ => {
                let result = self.run_choice(io, effect, cx);
                // One that ends the game has done something too.
                self.track(Node::Effect(effect), || {
                    result.as_ref().ok().is_none_or(|done| done.did || done.amount > 0)
                });
                result
            }
        }
    }

    /// Asks the actor whether to do something optional.
    fn may(&self, io: Io, effect: &'static Effect, cx: &Context) -> Flow<bool> {
        let possible = need(self.scope(cx).can_do(effect, false), Reason::Choice, "that cannot be done");
        let words = Some(effect.summary()).filter(|words| !words.is_empty()).unwrap_or_else(|| "do so".into());
        self.confirm(io, cx.at(cx.actor), Ask::May(words), possible)
    }

    /// The instruction that the actor picks among those that are possible.
    fn one_of(&self, io: Io, all: &'static [Effect], cx: &Context) -> Flow<&'static Effect> {
        static NONE: Effect = Effect::Nothing;
        let open = (0..).zip(all).filter(|(_, effect)| self.scope(cx).can_do(effect, false));
        let options: Vec<_> = open.map(|(place, effect)| (place, effect.summary())).collect();
        Ok(if options.is_empty() { &NONE } else { &all[self.pick_option(io, cx.at(cx.actor), options)?] })
    }

    /// 603.2h. The option counts as taken while it is carried out, so that it does not trigger its own ability.
    fn run_once_each_turn(&mut self, io: Io, option: &'static Effect, cx: &mut Context) -> Flow<Done> {
        let Some(this) = cx.this.filter(|_| !self.has_acted_this_turn(cx)) else { return Ok(Done::default()) };
        let taken = (this, Note::Used { key: cx.key, how: Use::Action(cx.you), turn: self.turn.number });
        self.notes.push(taken.clone());
        let done = self.run(io, option, cx)?;
        if !done.did {
            self.notes.retain(|note| *note != taken);
        }
        Ok(done)
    }

    pub(super) fn has_acted_this_turn(&self, cx: &Context) -> bool {
        cx.this.is_some_and(|this| self.uses(this, cx.key, Use::Action(cx.you), true) > 0)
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
            Ok(self.scope(cx).known(over))
        } else {
            self.select(io, cx, over, Verb::Other)
        }
    }

    fn run_repeatedly(
        &mut self,
        io: Io,
        effect: &'static Effect,
        cx: &mut Context,
        times: usize,
        prepare: impl Fn(&mut Context, usize),
    ) -> Flow<Done> {
        let mut all = Done::default();
        for place in 0..times {
            prepare(cx, place);
            all.merge(self.run(io, effect, cx)?);
        }
        Ok(all)
    }

    /// Instructions about mana, the turn and the game.
    fn run_on_game(&mut self, io: Io, effect: &'static Effect, cx: &mut Context) -> Flow<Done> {
        match effect {
            Effect::AddMana(who, production) => {
                return self.as_each(cx, who, |game, cx| game.add_mana(io, cx, cx.actor, production));
            }
            Effect::Reflexive(body) => self.trigger(body, None, (StackKind::Delayed, None), cx.clone()),
            Effect::ExtraTurn(who) => {
                for player in self.scope(cx).players(who) {
                    self.turn.extra.push(player);
                    self.report_change(cx.this, player.into(), "will take an extra turn");
                }
            }
            Effect::SkipTurn(who) => {
                for player in self.scope(cx).players(who) {
                    self.turn.skipping.push(player);
                    self.report_change(cx.this, player.into(), "will skip a turn");
                }
            }
            Effect::SpeedUp => {
                self.seat_mut(cx.actor).speed += 1;
                self.report_change(cx.this, cx.actor.into(), "gains speed");
                self.publish(io, &mut [])?;
            }
            Effect::CountTemptation => {
                let count = self.seat(cx.actor).temptations.saturating_add(1);
                self.seat_mut(cx.actor).temptations = count;
                self.report_change(cx.this, cx.actor.into(), "is tempted by the Ring");
                return self.publish(io, &mut []).map(|()| Done::amount(count.into()));
            }
            Effect::ExtraCombat(with_main) => self.add_combat_phase(*with_main, cx),
            Effect::SkipCombat => while self.turn.remaining.pop().is_some_and(|step| step != Step::EndCombat) {},
            Effect::SetDaytime(daytime) => self.set_daytime(io, *daytime, cx.this)?,
            Effect::Venture(by_name) => self.venture(io, cx.at(cx.actor), *by_name, cx.this)?,
            Effect::EndTheTurn => self.end_the_turn(io, cx)?,
            Effect::Win(who) => self.win(io, &self.scope(cx).players(who))?,
            Effect::Performed(action, with) => {
                let event = Happening::by(On::Performs(*action), cx.actor);
                let subjects = with.as_ref().map(|with| self.scope(cx).known(with));
                let mut events = subjects.map_or(vec![event], |all| {
                    all.into_iter().map(|it| Happening { subject: Some(it), ..event }).collect()
                });
                self.publish(io, &mut events)?;
            }
            Effect::Nothing => return Ok(Done::default()),
            _ => return self.run_on_library(io, effect, cx),
        }
        Ok(Done::did(true))
    }

    /// 500.8: the new phases come right after this one.
    fn add_combat_phase(&mut self, with_main: bool, cx: &Context) {
        let (now, remaining) = (self.turn.step, &mut self.turn.remaining);
        let rest_of_phase = match now {
            Step::EndCombat => 0,
            _ if now.is_combat() => {
                remaining.iter().rev().position(|step| *step == Step::EndCombat).map_or(0, |place| place + 1)
            }
            _ => remaining.iter().rev().take_while(|step| now < Step::Main1 && **step < Step::Main1).count(),
        };
        let added =
            Self::steps_after(Step::Main1).filter(|step| step.is_combat() || (with_main && *step == Step::Main2));
        remaining.insert_many(remaining.len() - rest_of_phase, added);
        self.report_change(cx.this, self.turn.active.into(), "gets an extra combat phase");
    }

    /// 724.1.
    fn end_the_turn(&mut self, io: Io, cx: &mut Context) -> Flow {
        use super::events::{How, Move};
        self.report_change(cx.this, self.turn.active.into(), "has their turn ended");
        self.waiting.clear();
        self.stack.retain(|item| item.id.object().is_some());
        let spells = self.stack.iter().filter_map(|item| item.id.object());
        let batch = spells.map(|spell| Move::new(spell, crate::Zone::Exile, How::Put, cx.you).into()).collect();
        self.perform_for(io, batch, cx)?;
        self.end_combat();
        self.turn.remaining = smallvec::smallvec![Step::Cleanup];
        self.turn.is_ending = true;
        Ok(())
    }

    /// 104.2b: in effect, everyone else loses, whether or not they could.
    fn win(&mut self, io: Io, players: &[PlayerId]) -> Flow {
        let winner = players.iter().copied().find(|&player| !self.forbids(&Happening::by(On::WinsGame, player)));
        let Some(winner) = winner else { return Ok(()) };
        let losers: Vec<_> = self
            .apnap()
            .into_iter()
            .filter(|&other| other != winner)
            .map(|other| (other, "has been beaten by an effect"))
            .collect();
        self.eliminate(io, &losers)
    }
}
