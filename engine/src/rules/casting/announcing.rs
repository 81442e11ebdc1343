//! The choices made as a spell or ability goes on the stack: modes, X, targets and division (601.2b to 601.2d).

use std::cell::Cell;

use smallvec::{SmallVec, smallvec};

use super::costs::{Bill, Outlay, Price};
use crate::card::Key;
use crate::interface::{Answer, Ask, Reason, Share};
use crate::language::{Body, Mode, On, Period, Rule};
use crate::limits::Limit;
use crate::query::{Ghost, Reads, Scope};
use crate::rules::asking::{At, WRONG_KIND};
use crate::rules::{Denied, Flow, Io, Why, decided, is_legal, need};
use crate::state::{Happening, Pick, Picks, Thing, Use};

/// A spell or ability for which choices are to be made.
#[derive(Clone, Copy)]
pub(crate) struct Pitch<'a> {
    pub scope: Scope<'a>,
    pub id: Thing,
    pub body: Option<&'static Body>,
    pub ghost: Option<Ghost<'a>>,
    /// The cost, and the casting or activating that cost changes look at. A trigger has neither.
    pub price: Option<(&'a Price, Happening)>,
    pub least_x: u32,
    pub all_modes: bool,
    /// The key of the ability, for modes that can be chosen only once.
    pub key: Key,
}

pub(crate) struct Choices {
    pub picks: Picks,
    pub x: Option<u32>,
}

/// The choices that have been made already.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fixed<'a> {
    pub modes: Option<&'a [u8]>,
    pub x: Option<u32>,
}

type Modes = SmallVec<[u8; 8]>;

/// Past this, X is no longer searched for a value that makes a spell legal, or offered when it costs nothing.
const X_SEARCH: u32 = 40;

impl<'a> Pitch<'a> {
    pub fn new(scope: Scope<'a>, id: Thing, body: Option<&'static Body>) -> Self {
        Self { scope, id, body, ghost: None, price: None, least_x: 0, all_modes: false, key: (0, 0) }
    }

    pub(super) fn at(&self) -> At {
        let about = if self.id == crate::rules::PITCHED { self.scope.this.map(Thing::from) } else { Some(self.id) };
        At(self.scope.you, about.map(Thing::entity))
    }

    pub(super) fn mode(&self, mode: u8) -> Option<&'static Mode> {
        self.body.and_then(|body| body.modes.get(usize::from(mode)))
    }

    /// Reads the game as it would be with these choices made.
    pub(super) fn imagining<R>(&self, x: u32, picks: &[Pick], read: impl FnOnce(&Scope<'_>) -> R) -> R {
        let ghost = self.ghost.map(|ghost| Ghost { x, picks, ..ghost });
        let x = if self.price.is_some() { x } else { self.scope.x };
        let targets = picks.first().map_or(self.scope.targets, |pick| &pick.targets);
        read(&Scope { ghost: ghost.as_ref(), x, targets, ..self.scope })
    }

    fn has_rules(&self) -> bool {
        Scope { ghost: self.ghost.as_ref(), ..self.scope }.has_rules()
    }

    fn has_x(&self) -> bool {
        self.price.is_some_and(|(price, _)| price.has_x())
    }

    /// 601.2f: the total cost.
    pub fn bill(&self, choices: &Choices, outlay: Outlay) -> Bill {
        self.imagining(choices.x.unwrap_or(0), &choices.picks, |scope| self.total(scope, &choices.picks, outlay))
    }

    fn total(&self, scope: &Scope<'_>, picks: &[Pick], outlay: Outlay) -> Bill {
        let Some((price, event)) = self.price else { return Bill::new(&Price::default(), scope, outlay) };
        let mut bill = Bill::new(price, scope, outlay);
        for mode in picks.iter().filter_map(|pick| self.mode(pick.mode)).filter(|mode| !mode.cost.is_empty()) {
            bill.add(&mode.cost, scope);
        }
        if let Some(choice) = self.body.and_then(|body| body.choose.as_ref()) {
            picks.iter().skip(1).for_each(|_| bill.add(&choice.escalation, scope));
        }
        for is_increase in [true, false].into_iter().filter(|_| scope.has_rules()) {
            for (rule, scope) in scope.rules() {
                let (on, mana, times) = match rule {
                    Rule::CostsMore(on, mana, times) if is_increase => (on, mana, times),
                    Rule::CostsLess(on, mana, times) if !is_increase => (on, mana, times),
                    _ => continue,
                };
                let times =
                    if scope.sees(on, &event) { Scope { event: Some(&event), ..scope }.amount(times) } else { 0 };
                bill.change(mana, times, is_increase);
            }
        }
        if let Some((mana, times)) = price.discount {
            bill.change(mana, scope.amount(times), false);
        }
        bill
    }

    /// Whether it can be paid for with these choices, and whether that had anything to do with the targets.
    fn affords(&self, x: u32, picks: &[Pick]) -> (Result<(), Denied>, bool) {
        let Some((_, event)) = self.price else { return (Ok(()), false) };
        let source = self.scope.this.expect("whatever has a cost has a source");
        let outlay = if event.on == On::Casts { Outlay::Cast(source) } else { Outlay::Activate(source) };
        let reads = Cell::new(Reads::empty());
        let result = self.imagining(x, picks, |scope| {
            let bill = self.total(&Scope { probe: Some(&reads), ..*scope }, picks, outlay);
            scope.can_pay(&bill)
        });
        (result.map_err(Denied::from), reads.get().contains(Reads::TARGETS))
    }

    /// Whether the targets can change what it costs.
    pub(super) fn is_priced_by_targets(&self, x: u32, picks: &[Pick]) -> bool {
        if !self.has_rules()
            && self.price.is_some_and(|(price, _)| price.parts.is_empty() && price.discount.is_none())
            && picks.len() == 1
        {
            return false;
        }
        let reads = Cell::new(Reads::empty());
        self.imagining(x, picks, |scope| self.total(&Scope { probe: Some(&reads), ..*scope }, picks, Outlay::Other));
        reads.get().contains(Reads::TARGETS)
    }

    pub(super) fn affords_targets(&self, x: u32, picks: &[Pick]) -> Result<(), Denied> {
        self.affords(x, picks).0
    }

    /// The first legal way to make the remaining choices, or why there is none.
    pub fn complete(&self, fixed: Fixed<'_>) -> Result<Choices, Denied> {
        let with_x = |modes: &[u8]| {
            let first = self.attempt(modes, fixed.x.unwrap_or(self.least_x));
            match first {
                // A higher X may bring a target into range, or take a spell out of a ban.
                Err(Denied::Illegal(Why(reason, _))) if reason != Reason::Cost && self.has_x() && fixed.x.is_none() => {
                    let mut higher = (self.least_x + 1..=X_SEARCH).map(|x| self.attempt(modes, x));
                    higher.find(|result| !matches!(result, Err(Denied::Illegal(_)))).unwrap_or(first)
                }
                _ => first,
            }
        };
        match (fixed.modes, self.body) {
            (Some(modes), _) => with_x(modes),
            (None, Some(Body { choose: Some(_), .. })) => {
                let mut result = Err(Why(Reason::Target, "too few of its modes have legal targets").into());
                self.any_modes(&mut Modes::new(), &self.open_modes()?, &mut |modes| {
                    result = with_x(modes);
                    !matches!(result, Err(Denied::Illegal(_)))
                });
                result
            }
            (None, _) => with_x(&[0]),
        }
    }

    fn attempt(&self, modes: &[u8], x: u32) -> Result<Choices, Denied> {
        if let Some((_, event)) =
            self.price.as_ref().filter(|(_, event)| matches!(event.on, On::Casts) && self.has_rules())
        {
            need(
                !self.imagining(x, &[], |scope| scope.forbids(event)),
                Reason::Forbidden,
                "an effect forbids casting it",
            )?;
        }
        let mut picks = Picks::new();
        modes.iter().for_each(|&mode| picks.push(Pick::new(mode)));
        let mut result = Err(Why(Reason::Target, "it has no legal target"));
        self.any_targets(x, &mut picks, &mut |picks| {
            let (affordable, depends_on_targets) = self.affords(x, picks);
            result = decided(affordable)?;
            Ok(result.is_ok() || !depends_on_targets)
        })
        .found()?;
        result?;
        Ok(Choices { picks, x: self.has_x().then_some(x) })
    }

    /// How many modes are to be chosen, and whether they can repeat.
    fn mode_count(&self) -> (usize, usize, bool) {
        let Some((body, choose)) = self.body.and_then(|body| Some((body, body.choose.as_ref()?))) else {
            return (1, 1, false);
        };
        let (min, max) = self.imagining(0, &[], |scope| scope.bounds(&choose.count));
        let most = if choose.repeat { usize::from(u8::MAX) } else { body.modes.len() };
        if self.all_modes {
            (most, most, false)
        } else {
            ((min as usize).min(most), (max as usize).min(most), choose.repeat)
        }
    }

    /// 700.2a: the modes that have legal targets, for some X.
    fn open_modes(&self) -> Result<Modes, Limit> {
        let Some(body) = self.body else { return Ok(Modes::new()) };
        let fresh = body.choose.as_ref().and_then(|choose| choose.fresh).zip(self.scope.this);
        let is_used = |mode| {
            fresh.is_some_and(|(period, this)| {
                self.scope.game.uses(this, self.key, Use::Mode(mode), period == Period::Turn) > 0
            })
        };
        let mut open = Modes::new();
        for mode in (0..body.modes.len() as u8).filter(|&mode| !is_used(mode)) {
            for x in self.least_x..=if self.has_x() { X_SEARCH } else { self.least_x } {
                if self.any_targets(x, &mut [Pick::new(mode)], &mut |_| Ok(true)).found()?.is_some() {
                    open.push(mode);
                    break;
                }
            }
        }
        Ok(open)
    }

    /// Visits each choice of the fewest modes, until `visit` returns true.
    fn any_modes(&self, chosen: &mut Modes, open: &[u8], visit: &mut dyn FnMut(&[u8]) -> bool) -> bool {
        let (min, _, repeat) = self.mode_count();
        if chosen.len() >= min {
            return visit(chosen);
        }
        (0..open.len()).any(|place| {
            chosen.push(open[place]);
            let found = self.any_modes(chosen, &open[place + usize::from(!repeat)..], visit);
            chosen.pop();
            found
        })
    }

    /// Asks for every choice. An answer that would leave no way to finish is refused.
    pub fn announce(&self, io: Io) -> Flow<Choices> {
        // A script is told of the first rule that it breaks (601.2), so it may make choices for what cannot be paid.
        let doom = if io.wants_forced() { decided(self.complete(Fixed::default()))?.err() } else { None };
        if let Some(why) = doom.filter(|why| why.0 != Reason::Cost) {
            return Err(why.halt(self.scope.you));
        }
        let pitch = if doom.is_some() { Self { price: None, ..*self } } else { *self };
        let modes = pitch.announce_modes(io, doom.is_some())?;
        let x = self.announce_x(io, &modes, doom)?;
        let pitch = Self { scope: Scope { x: x.unwrap_or(self.scope.x), ..self.scope }, ..pitch };
        let mut picks = pitch.announce_targets(io, &modes, x.unwrap_or(0), doom.is_some())?;
        if let Some(why) = doom {
            return Err(why.halt(self.scope.you));
        }
        self.announce_division(io, x.unwrap_or(0), &mut picks)?;
        Ok(Choices { picks, x })
    }

    fn announce_modes(&self, io: Io, is_doomed: bool) -> Flow<Modes> {
        let Some(body) = self.body.filter(|body| body.choose.is_some()) else { return Ok(smallvec![0]) };
        let (open, (min, max, repeat)) = (self.open_modes()?, self.mode_count());
        let first: Modes = self
            .complete(Fixed::default())
            .map_err(|why| why.halt(self.scope.you))?
            .picks
            .iter()
            .map(|pick| pick.mode)
            .collect();
        let judge = |answer: &Answer| {
            let mut modes: Modes = match answer {
                Answer::Auto => return Ok(first.clone()),
                Answer::Modes(modes) => modes[..].into(),
                _ => return Err(WRONG_KIND.into()),
            };
            modes.sort_unstable();
            need(
                modes.iter().all(|&mode| usize::from(mode) < body.modes.len()),
                Reason::Choice,
                "there is no such mode",
            )?;
            need((min..=max).contains(&modes.len()), Reason::Choice, "that is not the number of modes to choose")?;
            need(repeat || modes.windows(2).all(|pair| pair[0] != pair[1]), Reason::Choice, "a mode is chosen twice")?;
            let is_fresh = body.choose.as_ref().is_some_and(|choose| choose.fresh.is_some());
            let reason = if is_fresh { Reason::Choice } else { Reason::Target };
            need(
                modes.iter().all(|mode| open.contains(mode)),
                reason,
                "that mode has no legal target, or has been used",
            )?;
            self.complete(Fixed { modes: Some(&modes), x: None }).map(|_| modes)
        };
        let is_forced = is_doomed
            || (open.len() == min && (!repeat || min <= 1) && (min == max || !repeat))
            || (repeat && open.len() == 1 && min == max);
        let options = open.iter().map(|&mode| (mode, body.modes[usize::from(mode)].effect.summary())).collect();
        let ask =
            Ask::Modes { min: min as u8, max: if repeat { max } else { max.min(open.len()) } as u8, repeat, options };
        let forced = is_forced.then(|| Answer::Modes(first.to_vec()));
        self.scope.game.ask(io, self.at(), (ask, forced), judge, |modes| Answer::Modes(modes.to_vec()))
    }

    fn announce_x(&self, io: Io, modes: &[u8], doom: Option<Why>) -> Flow<Option<u32>> {
        // 107.3b: if the mana cost with X in it is not paid, X is 0.
        let is_printed =
            self.ghost.is_some_and(|ghost| ghost.casting.is_some() && ghost.chars.cost.is_some_and(|cost| cost.x > 0));
        if !self.has_x() && !is_printed {
            return Ok(None);
        }
        let works = |x| self.complete(Fixed { modes: Some(modes), x: Some(x) }).map(drop);
        let first = decided(self.complete(Fixed { modes: Some(modes), x: None }))?;
        let least = first.ok().and_then(|choices| choices.x).unwrap_or(self.least_x);
        let picks: Picks = modes.iter().map(|&mode| Pick::new(mode)).collect();
        let most = if self.has_x() && doom.is_none() {
            highest(least, |x| is_legal(self.affords(x, &picks).0))?
        } else {
            least
        };
        let judge = |answer: &Answer| match *answer {
            Answer::Auto => Ok(least),
            Answer::Number(x) if x < self.least_x || (x > 0 && !self.has_x()) => {
                Err(Why(Reason::Choice, "X cannot have that value").into())
            }
            Answer::Number(x) if doom.is_some() => Ok(x),
            Answer::Number(x) if x > most => Err(Why(Reason::Cost, "that X cannot be paid").into()),
            Answer::Number(x) => works(x).map(|()| x),
            _ => Err(WRONG_KIND.into()),
        };
        let question = (Ask::X { min: least, max: most }, (least == most).then_some(Answer::Number(least)));
        self.scope.game.ask(io, self.at(), question, judge, |&x| Answer::Number(x)).map(Some)
    }

    /// 601.2d.
    fn announce_division(&self, io: Io, x: u32, picks: &mut [Pick]) -> Flow {
        for pick in picks {
            for (group, spec) in (0..).zip(self.mode(pick.mode).into_iter().flat_map(|mode| &mode.targets)) {
                let targets = &pick.targets[usize::from(group)];
                let Some(amount) = spec.divide.as_ref().filter(|_| !targets.is_empty()) else { continue };
                let total = self.imagining(x, &[], |scope| scope.amount(amount));
                let mut even = vec![1; targets.len()];
                even[0] = total.saturating_sub(targets.len() as u32 - 1);
                let is_forced = targets.len() == 1 || even[0] == 1;
                let shares = targets
                    .iter()
                    .map(|target| Share { to: target.entity(), min: 1.min(total), lethal: None })
                    .collect();
                let amounts = self.scope.game.divide(io, self.at(), (shares, even, is_forced), |_| Ok(()))?;
                pick.shares.extend(targets.iter().zip(amounts).map(|(&target, amount)| (group, target, amount)));
            }
        }
        Ok(())
    }
}

/// The highest number that passes a test which `least` passes and which stays failed once it fails.
pub(crate) fn highest(least: u32, passes: impl Fn(u32) -> Result<bool, Limit>) -> Result<u32, Limit> {
    const CEILING: u32 = 1 << 24;
    let (mut low, mut high) = (least, least + 1);
    while high < CEILING && passes(high)? {
        (low, high) = (high, high * 2);
    }
    if high >= CEILING {
        return Ok(least.max(X_SEARCH));
    }
    while high - low > 1 {
        let middle = low.midpoint(high);
        (low, high) = if passes(middle)? { (middle, high) } else { (low, middle) };
    }
    Ok(low)
}
