//! Shuffles, coins, dice and choices at random.
//!
//! The generator is always drawn on, whether or not the answer then overrides it, so that a replayed game leaves it in
//! the same state as the original did.

use super::asking::{At, among, entities, need_chosen};
use super::{Flow, Io, Why};
use crate::interface::{Answer, Ask, Cause, Description, Entity, EventKind, PlayerId};
use crate::language::{On, Rule};
use crate::query::Scope;
use crate::state::{Context, Game, Happening, Ref, Things, Throw};

impl Game {
    /// Picks some of the options at random, in a random order.
    pub(crate) fn at_random(&mut self, io: Io, at: At, options: Things, count: u32) -> Flow<Things> {
        let count = count.min(options.len() as u32);
        let mut drawn = options.clone();
        self.random.shuffle(&mut drawn);
        drawn.truncate(count as usize);
        self.ask_for_luck(io, at, options, drawn)
    }

    /// Lets a script or a log put other options in place of those that were drawn.
    pub(crate) fn ask_for_luck(&self, io: Io, at: At, options: Things, drawn: Things) -> Flow<Things> {
        let count = drawn.len() as u32;
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(drawn.clone()),
            Answer::Entities(named) => {
                need_chosen((count, count), named.len())?;
                among(&options, named)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let forced = (count == 0 || self.all_alike(&options)).then(|| Answer::Entities(entities(&drawn)));
        let ask = Ask::Random { count, options: entities(&options) };
        self.ask(io, at, (ask, forced), judge, |picked| Answer::Entities(entities(picked)))
    }

    pub(crate) fn shuffle(&mut self, io: Io, player: PlayerId, cause: Option<Ref>) -> Flow {
        self.randomize(io, player, cause)?;
        self.happen(io, Happening::by(On::Shuffles, player))
    }

    /// Puts a library in a random order.
    pub(crate) fn randomize(&mut self, io: Io, player: PlayerId, cause: Option<Ref>) -> Flow {
        let mut order = self.seat(player).library.clone();
        self.random.shuffle(&mut order);
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(order.clone()),
            Answer::Entities(named) => {
                let cards: Things = order.iter().map(|&id| self.refer(id).into()).collect();
                let top = among(&cards, named)?;
                let rest = order.iter().copied().filter(|&id| !named.contains(&id.into()));
                Ok(rest.chain(top.iter().rev().filter_map(|card| card.object()).map(|card| card.id)).collect())
            }
            _ => Err(Why::from(Cause::WrongKindOfAnswer)),
        };
        let say = |order: &Vec<_>| Answer::Entities(order.iter().rev().copied().map(Entity::Object).collect());
        let at = At(player, cause.map(|cause| cause.id.into()));
        let shuffled = self.ask(io, at, (Ask::Shuffle, None), judge, say)?;
        self.renew_revealed_cards(player);
        self.seat_mut(player).library = shuffled;
        self.lose_sight_of_library(player);
        self.report(cause, |_| EventKind::Shuffled { player });
        self.publish(io, &mut [])
    }

    /// 705.2.
    pub(crate) fn flip(&mut self, io: Io, cx: &mut Context) -> Flow<bool> {
        let (player, won) = (cx.actor, self.toss(io, cx, ["won", "lost"])?);
        self.report(cx.this, |_| EventKind::Flipped { player, won });
        self.happen(io, Happening::by(On::Flips, player).of(won.into())).map(|()| won)
    }

    /// Which way a coin falls. The player's words for that tell two flips apart, of which one is to be ignored.
    pub(crate) fn toss(&mut self, io: Io, cx: &mut Context, sides: [&str; 2]) -> Flow<bool> {
        if let Throw::Alike(side) = cx.thrown.take().map_or_else(|| self.throw(io, cx), Ok)? {
            return Ok(side);
        }
        let options = (0..).zip(sides.map(|side| Description::Words(format!("keep a flip that is {side}").into())));
        Ok(self.pick_option(io, cx.at(cx.actor), options.collect())? == 0)
    }

    /// Coins that are flipped at the same time are all thrown before anyone says which to ignore.
    pub(crate) fn throw(&mut self, io: Io, cx: &Context) -> Flow<Throw> {
        let is_theirs = |(rule, scope): &(&Rule, Scope<'_>)| match rule {
            Rule::ExtraCoin(who) => scope.player_matches(who, cx.actor),
            _ => false,
        };
        let coins = 2u32.saturating_pow(self.rules().filter(is_theirs).count() as u32);
        let (first, mut is_split) = (self.toss_one(io, cx)?, false);
        for _ in 1..coins {
            self.work(1)?;
            is_split |= self.toss_one(io, cx)? != first;
        }
        Ok(if is_split { Throw::Split } else { Throw::Alike(first) })
    }

    fn toss_one(&mut self, io: Io, cx: &Context) -> Flow<bool> {
        let luck = self.random.below(2) == 1;
        let judge = |answer: &Answer| match *answer {
            Answer::Auto => Ok(luck),
            Answer::YesNo(won) => Ok(won),
            _ => Err(Cause::WrongKindOfAnswer),
        };
        self.ask(io, cx.at(cx.actor), (Ask::Flip, None), judge, |&won| Answer::YesNo(won))
    }

    /// 706.6: how many more dice the player rolls, and how many of the lowest rolls they ignore.
    fn extra_dice(&self, player: PlayerId) -> usize {
        self.rules()
            .filter(|(rule, scope)| matches!(rule, Rule::ExtraDie(who) if scope.player_matches(who, player)))
            .count()
    }

    /// 706.1.
    pub(crate) fn roll(&mut self, io: Io, cx: &Context, sides: u32) -> Flow<u32> {
        let (player, mut result) = (cx.actor, 0);
        for _ in 0..=self.extra_dice(player) {
            let luck = self.random.below(sides) + 1;
            result = result.max(self.number(io, cx.at(player), Ask::Roll(sides), (1, sides), luck)?);
        }
        self.report(cx.this, |_| EventKind::Rolled { player, sides, result });
        self.happen(io, Happening::by(On::Rolls, player).of(result)).map(|()| result)
    }
}
