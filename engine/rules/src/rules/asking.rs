//! Putting a question, and judging its answer.

use super::{Denied, Flow, Io, Why, decided, is_legal, need, need_count};
use crate::interface::{Answer, Ask, Bounds, Cause, Description, Entity, Halt, PlayerId, Purpose, Question, Share};
use crate::state::{Context, Game, Gather, Thing, Things, copied};

/// Who is asked, and about what.
#[derive(Clone, Copy)]
pub(crate) struct At(pub PlayerId, pub Option<Entity>);

impl Context {
    /// A question to this player about the source.
    pub(crate) fn at(&self, player: PlayerId) -> At {
        At(player, self.this.map(|this| this.id.into()))
    }
}

pub(crate) fn entities(things: &[Thing]) -> Vec<Entity> {
    things.iter().map(|thing| thing.entity()).collect()
}

/// The options that an answer names, each at most once.
pub(crate) fn among(options: &[Thing], named: &[Entity]) -> Result<Things, Why> {
    if named.len() <= 4 {
        let mut found = Things::new();
        for entity in named {
            let thing = options.iter().find(|option| option.entity() == *entity);
            let &thing = thing.ok_or(Why::from(Cause::NotAnOption).with(*entity))?;
            need(!found.contains(&thing), Why::from(Cause::NamedTwice).with(*entity))?;
            found.push(thing);
        }
        return Ok(found);
    }
    let mut sorted: Vec<_> = options.iter().map(|&thing| (thing.entity(), Some(thing))).collect();
    sorted.sort_by_key(|(entity, _)| *entity);
    let take = |entity: &Entity| match sorted.binary_search_by_key(entity, |(entity, _)| *entity) {
        Ok(place) => sorted[place].1.take().ok_or(Why::from(Cause::NamedTwice).with(*entity)),
        Err(_) => Err(Why::from(Cause::NotAnOption).with(*entity)),
    };
    named.iter().map(take).collect()
}

/// Fails unless from `min` to `max` things are chosen.
pub(super) fn need_chosen(bounds: (u32, u32), given: usize) -> Result<(), Why> {
    need_count(bounds, given, |allowed, given| Cause::NumberChosen { allowed, given })
}

impl Game {
    /// Asks until `judge` accepts an answer. It must make something of [`Answer::Auto`], and `say` turns what it made
    /// back into an answer. An answer that it cannot decide on stops the game.
    pub(crate) fn ask<T, E: Into<Denied>>(
        &self,
        io: Io,
        At(player, about): At,
        (ask, forced): (Ask, Option<Answer>),
        judge: impl Fn(&Answer) -> Result<T, E>,
        say: impl Fn(&T) -> Answer,
    ) -> Flow<T> {
        let forced = forced.filter(|answer| !self.would_tell_of_likeness(player, &ask, answer));
        self.put(io, &Question { player, about, ask, forced }, judge, say)
    }

    #[inline]
    pub(super) fn put<T, E: Into<Denied>>(
        &self,
        io: Io,
        question: &Question,
        judge: impl Fn(&Answer) -> Result<T, E>,
        say: impl Fn(&T) -> Answer,
    ) -> Flow<T> {
        // 800.4g: a player who has left decides nothing.
        if (question.forced.is_some() && !io.wants_forced()) || self.seat(question.player).lost {
            let verdict = decided(judge(question.forced.as_ref().unwrap_or(&Answer::Auto)))?;
            return verdict.map_err(|why| Halt::Refused(self.refusal(question, why)));
        }
        loop {
            let answer = io.decide(self, question)?;
            let is_auto = matches!(answer, Answer::Auto);
            match decided(judge(question.forced.as_ref().filter(|_| is_auto).unwrap_or(&answer)))? {
                Ok(verdict) => {
                    io.accepted(self, question, &say(&verdict));
                    return Ok(verdict);
                }
                Err(why) if is_auto => return Err(Halt::Refused(self.refusal(question, why))),
                Err(why) => io.refused(self, question, self.refusal(question, why))?,
            }
        }
    }

    /// A question of yes or no.
    pub(crate) fn confirm(&self, io: Io, at: At, ask: Ask) -> Flow<bool> {
        self.confirm_unless(io, at, ask, None::<fn() -> Why>)
    }

    /// The same where yes may be impossible. `obstacle` then says why.
    pub(crate) fn confirm_unless(&self, io: Io, at: At, ask: Ask, obstacle: Option<impl Fn() -> Why>) -> Flow<bool> {
        let judge = |answer: &Answer| match answer {
            Answer::YesNo(true) => obstacle.as_ref().map_or(Ok(true), |why| Err(why())),
            Answer::YesNo(false) | Answer::Auto => Ok(false),
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        self.ask(io, at, (ask, obstacle.is_some().then_some(Answer::YesNo(false))), judge, |&yes| Answer::YesNo(yes))
    }

    /// Chooses from `min` to `max` of the options, or as many as there are.
    pub(crate) fn choose(
        &self,
        io: Io,
        at: At,
        purpose: Purpose,
        options: &[Thing],
        count: (u32, u32),
    ) -> Flow<Things> {
        let least = options.iter().copied().take(count.0 as usize).gather();
        self.choose_where(io, at, (purpose, options, count), least, |_| Ok(()))
    }

    /// A choice with a further test, which `fallback` passes.
    pub(crate) fn choose_where(
        &self,
        io: Io,
        at: At,
        (purpose, options, (min, max)): (Purpose, &[Thing], (u32, u32)),
        fallback: Things,
        test: impl Fn(&[Thing]) -> Result<(), Denied>,
    ) -> Flow<Things> {
        let offered = options.len() as u32;
        let (min, max) = (min.min(offered), max.min(offered));
        let is_forced = (min == max && (min == 0 || min == offered || self.all_alike(options)))
            || (fallback.len() as u32 > min && self.only_choice(options, (min, max), &fallback, &test))
            || (min == 1 && max == 1 && self.only_choice(options, (min, max), &fallback, &test));
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(copied(&fallback)),
            Answer::Entities(named) => {
                let chosen = among(options, named)?;
                need_chosen((min, max), chosen.len())?;
                test(&chosen).map(|()| chosen)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let ask = Ask::Choose { purpose, min, max, options: entities(options) };
        let forced = is_forced.then(|| Answer::Entities(entities(&fallback)));
        self.ask(io, at, (ask, forced), judge, |chosen| Answer::Entities(entities(chosen)))
    }

    /// Whether a test leaves only one way to choose, as far as that is cheap to tell.
    fn only_choice(
        &self,
        options: &[Thing],
        (min, max): (u32, u32),
        fallback: &[Thing],
        test: &impl Fn(&[Thing]) -> Result<(), Denied>,
    ) -> bool {
        let fails = |chosen: &[Thing]| is_legal(test(chosen)) == Ok(false);
        if max == 1 {
            return options.iter().all(|&other| self.alike(fallback[0], other) || fails(&[other]));
        }
        let without = |skip: Thing| options.iter().copied().filter(|&other| other != skip).collect::<Things>();
        fallback.len() == options.len() && min < max && options.iter().all(|&skip| fails(&without(skip)))
    }

    pub(crate) fn choose_one(&self, io: Io, at: At, purpose: Purpose, options: &[Thing]) -> Flow<Option<Thing>> {
        Ok(self.choose(io, at, purpose, options, (1, 1))?.first().copied())
    }

    /// Puts things in order, top first.
    pub(crate) fn order(&self, io: Io, at: At, things: Things, alike: bool) -> Flow<Things> {
        if things.len() < 2 {
            return Ok(things);
        }
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(things.clone()),
            Answer::Entities(named) => {
                let ordered = among(&things, named)?;
                need_chosen((things.len() as u32, things.len() as u32), ordered.len()).map(|()| ordered)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let question = (Ask::Order(entities(&things)), alike.then(|| Answer::Entities(entities(&things))));
        self.ask(io, at, question, judge, |ordered| Answer::Entities(entities(ordered)))
    }

    /// Picks one of the options, each given with its number.
    pub(crate) fn pick_option(&self, io: Io, at: At, options: Vec<(u8, Description)>) -> Flow<usize> {
        let allowed: Vec<u8> = options.iter().map(|(number, _)| *number).collect();
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(allowed[0]),
            Answer::Modes(modes) => match modes[..] {
                [one] if allowed.contains(&one) => Ok(one),
                _ => Err(Cause::OptionNotOpen),
            },
            _ => Err(Cause::WrongKindOfAnswer),
        };
        let forced = (allowed.len() == 1).then(|| Answer::Modes(allowed.clone()));
        let ask = Ask::Modes { min: 1, max: 1, repeat: false, options };
        self.ask(io, at, (ask, forced), judge, |&one| Answer::Modes(vec![one])).map(usize::from)
    }

    /// A number in a range, `auto` if it is left to the game.
    pub(crate) fn number(&self, io: Io, at: At, ask: Ask, (min, max): (u32, u32), auto: u32) -> Flow<u32> {
        let is_x = matches!(ask, Ask::X { .. });
        let judge = |answer: &Answer| match *answer {
            Answer::Auto => Ok(auto),
            Answer::Number(number) if (min..=max).contains(&number) => Ok(number),
            Answer::Number(number) if is_x && number > max => Err(Cause::XTooHigh { most: max }),
            Answer::Number(_) => Err(Cause::NumberOutOfRange { allowed: Bounds { min, max } }),
            _ => Err(Cause::WrongKindOfAnswer),
        };
        self.ask(io, at, (ask, (min == max).then_some(Answer::Number(min))), judge, |&number| Answer::Number(number))
    }

    /// 601.2d, 608.2d: divides an amount so that each of the things gets some. There has to be one of them.
    pub(crate) fn distribute(&self, io: Io, at: At, things: &[Thing], total: u32) -> Flow<Vec<u32>> {
        let mut least = vec![1; things.len()];
        least[0] = total.saturating_sub(things.len() as u32 - 1);
        let is_forced = things.len() == 1 || least[0] == 1;
        let shares = things.iter().map(|it| Share { to: it.entity(), min: 1.min(total), lethal: None }).collect();
        self.divide(io, at, (shares, least, is_forced), |_| Ok(()))
    }

    /// Divides an amount. The result has one entry for each share, and `fallback` passes the test.
    pub(crate) fn divide(
        &self,
        io: Io,
        at: At,
        (shares, fallback, is_forced): (Vec<Share>, Vec<u32>, bool),
        test: impl Fn(&[u32]) -> Result<(), Why>,
    ) -> Flow<Vec<u32>> {
        let total: u32 = fallback.iter().sum();
        let say = |amounts: &Vec<u32>| {
            let given = shares.iter().zip(amounts).filter(|(_, amount)| **amount > 0);
            Answer::Divide(given.map(|(share, &amount)| (share.to, amount)).collect())
        };
        let judge = |answer: &Answer| match answer {
            Answer::Auto => Ok(fallback.clone()),
            Answer::Divide(given) => {
                let mut amounts = vec![0u32; shares.len()];
                for &(to, amount) in given {
                    let place = shares.iter().position(|share| share.to == to);
                    let place = place.ok_or(Why::from(Cause::NotAnOption).with(to))?;
                    amounts[place] = amounts[place].saturating_add(amount);
                }
                let sum: u64 = amounts.iter().copied().map(u64::from).sum();
                need(sum == total.into(), Cause::DivisionTotal { total })?;
                for (share, &amount) in shares.iter().zip(&amounts) {
                    need(amount >= share.min, Why::from(Cause::EmptyShare).with(share.to))?;
                }
                test(&amounts).map(|()| amounts)
            }
            _ => Err(Cause::WrongKindOfAnswer.into()),
        };
        let question = (Ask::Divide { total, among: shares.clone() }, is_forced.then(|| say(&fallback)));
        self.ask(io, at, question, judge, say)
    }
}
