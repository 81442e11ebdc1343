//! The value of X in a cost (107.3a, 601.2b).

use crate::language::{CostPart, Effect, Stat, Value};
use std::collections::BTreeSet;

use super::announcing::{Announcement, Fixed, highest, let_stand, unless_illegal};
use crate::interface::{Answer, Ask, Cause, ObjectId, Reason};
use crate::limits::{self, Limit};
use crate::rules::{Denied, Flow, Fuel, Io, decided, is_legal, need};
use crate::state::{Pick, Reads};
use crate::vocabulary::Zone;

impl Announcement<'_> {
    pub(super) fn has_x(&self) -> bool {
        self.price.is_some_and(|(price, _)| price.has_x())
    }

    pub(super) fn has_printed_x(&self) -> bool {
        self.ghost.is_some_and(|ghost| ghost.casting.is_some() && ghost.chars.cost.is_some_and(|cost| cost.x > 0))
    }

    /// Whether an X may be payable though a lower one is not: it describes what is given up, or a target sets the price.
    fn is_priced_unevenly(&self, modes: &[u8]) -> bool {
        self.price.is_some_and(|(price, _)| price.describes_by_x())
            || self.counters_to_remove() > 0
            || self.is_priced_by_targets(self.least_x, &Pick::untargeted(modes))
    }

    /// The values of X above the least that can matter, in order: all up to the highest that can be paid, and from
    /// there those by which some object can be described.
    pub(super) fn higher_xs(&self, modes: &[u8]) -> Result<impl DoubleEndedIterator<Item = u32> + use<>, Limit> {
        let (picks, scope) = (Pick::untargeted(modes), &self.scope);
        let most = highest(self.least_x, |x| is_legal(self.affords(x, &picks)))?;
        scope.read(Reads::STATE);
        // Copies of a card that lie in a library as printed have the same numbers.
        let (game, mut last) = (scope.game, None);
        let is_news = |&id: &ObjectId| {
            let printed = (game[id].zone == Some(Zone::Library) && !game[id].is_altered())
                .then(|| std::ptr::from_ref(game[id].base));
            std::mem::replace(&mut last, printed) != printed || printed.is_none()
        };
        let objects = game.object_ids().filter(is_news).map(|id| game.refer(id).into());
        let mut stats: Vec<_> = objects
            .flat_map(|it| [Stat::ManaValue, Stat::Power, Stat::Toughness].map(|stat| scope.stat(stat, it)))
            .filter(|&stat| i64::from(stat) >= most.into())
            .collect();
        stats.dedup();
        // "Less than X" takes one more.
        let values = stats.into_iter().filter_map(|stat| u32::try_from(stat).ok()).flat_map(|value| [value, value + 1]);
        let values = values.chain(1..=self.counters_to_remove());
        Ok((self.least_x + 1..=most).chain(values.filter(|&x| x > most).collect::<BTreeSet<_>>()))
    }

    /// What an attempt gives for the least X with which it is legal. If there is none, why the least of all is not.
    pub(super) fn find_x<T>(&self, modes: &[u8], attempt: impl Fn(u32) -> Result<T, Denied>) -> Result<T, Denied> {
        let why = match decided(attempt(self.least_x))? {
            Ok(found) => return Ok(found),
            Err(why) => why,
        };
        // A higher X may bring a target or a card to pay with into range, or take a spell out of a ban.
        if self.has_x() && (why.cause.reason() != Reason::Cost || self.is_priced_unevenly(modes)) {
            let fuel = Fuel::new(limits::X);
            for x in self.higher_xs(modes)? {
                fuel.burn()?;
                if let Ok(found) = decided(attempt(x))? {
                    return Ok(found);
                }
            }
        }
        Err(why.into())
    }

    /// The highest X to offer, given one that is legal.
    fn highest_x(&self, modes: &[u8], least: u32) -> Result<u32, Limit> {
        let picks = Pick::untargeted(modes);
        let most = highest(least, |x| is_legal(self.affords(x, &picks)))?;
        if !self.is_priced_unevenly(modes) {
            return Ok(most);
        }
        let works = |x| is_legal(self.complete(Fixed { modes: Some(modes), x: Some(x) }));
        for x in self.higher_xs(modes)?.rev().take_while(|&x| x > most) {
            if works(x)? {
                return highest(x, works);
            }
        }
        highest(most, works)
    }

    pub(super) fn announce_x(&self, io: Io, modes: &[u8], is_doomed: bool) -> Flow<Option<u32>> {
        // 107.3b: if no cost with X in it is paid, X is 0.
        if !self.has_x() && !self.has_printed_x() {
            return Ok(None);
        }
        let with = |x| self.complete(Fixed { modes: Some(modes), x }).map(|choices| choices.x.unwrap_or(self.least_x));
        let first = unless_illegal(with(None)).unwrap_or(Ok(self.least_x));
        let min = first.unwrap_or(self.least_x);
        let most = if self.has_x() && !is_doomed { self.highest_x(modes, min) } else { Ok(min) };
        let max = most.unwrap_or(min);
        let judge = |answer: &Answer| match *answer {
            Answer::Number(x) => {
                need(x >= self.least_x, Cause::XNotAllowed { x })?;
                need(x == 0 || self.has_x(), Cause::XWithoutCost)?;
                if !is_doomed && let Err(why) = let_stand(with(Some(x))) {
                    return Err(match most {
                        Ok(most) if x > most && why.cause.reason() != Reason::Cost => Cause::XTooHigh { most }.into(),
                        _ => self.explain(Fixed { modes: Some(modes), x: Some(x) }, why).into(),
                    });
                }
                Ok(x)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let first = if self.has_x() { most.and(first) } else { Ok(min) };
        let is_forced = min == max && first.is_ok();
        let question = (Ask::X { min, max }, is_forced.then_some(Answer::Number(min)));
        self.ask(io, question, first, judge, |&x| Answer::Number(x)).map(Some)
    }

    /// How many counters X can stand for, where removing more of them may take more off the cost.
    fn counters_to_remove(&self) -> u32 {
        let most = |part: &&CostPart| match part {
            CostPart::Do(Effect::RemoveCountersAmong(holders, kind, Value::X)) => {
                self.scope.counters_among(holders, *kind)
            }
            _ => 0,
        };
        self.price.map_or(0, |(price, _)| price.parts.iter().map(most).sum())
    }
}
