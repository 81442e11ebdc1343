//! The search for a way to pay. It knows nothing of the game: only needs, and supplies that can meet them.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::bounds::Prospects;
use super::stock::{Drawn, Stores};
use crate::limits::{self, Limit};
use crate::rules::Fuel;

/// The most kinds of need, such as "green" or "generic", in one payment.
pub(super) const CLASSES: usize = limits::KINDS_OF_MANA.tries as usize;

/// The harm of what cannot be done.
const NEVER: u32 = u32::MAX;

/// How many units of each class are needed.
pub(super) type Need = [u32; CLASSES];

/// Some units, each of which can meet one need of any class in `pays`.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Yield {
    pub pays: u16,
    pub amount: u32,
}

/// One way to use a source.
#[derive(Clone)]
pub(super) struct Supply {
    /// Supplies are in the order of their sources, and only one of each source can be used.
    pub source: u32,
    pub yields: Range<u16>,
    /// The needs that using it adds, by class.
    pub input: SmallVec<[(u8, u32); 2]>,
    pub harm: u32,
    pub life: u32,
    /// So much from each account of the stores.
    pub draws: SmallVec<[(u32, u32); 2]>,
}

#[derive(Clone, Default)]
pub(super) struct Problem {
    pub need: Need,
    /// The first `pooled` yields are mana in the pool, which is always used if it can be.
    pub pooled: u16,
    pub yields: SmallVec<[Yield; 16]>,
    /// The most preferred first.
    pub supplies: SmallVec<[Supply; 12]>,
    pub life: u32,
    pub stores: Stores,
    /// What the rest of the cost takes from the stores.
    pub drawn: Drawn,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Any,
    /// The least harmful solution that leaves the least preferred supplies unused.
    Best,
}

/// Which supplies are used, and so many units of which yield for which class. Supplies that cost mana are listed in
/// the reverse of the order in which they must be activated.
#[derive(Clone, Default)]
pub(super) struct Solution {
    pub used: SmallVec<[u16; 8]>,
    pub spent: SmallVec<[(u16, u8, u32); 8]>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct State {
    left: u32,
    /// The classes that are still needed, one bit each.
    open: u16,
    need: Need,
    life: u32,
    drawn: Drawn,
}

impl Clone for State {
    #[inline]
    fn clone(&self) -> Self {
        Self { drawn: if self.drawn.is_empty() { Drawn::new() } else { self.drawn.clone() }, ..*self }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Converters {
    With,
    Without,
}

/// How the search goes on once some yields are spent. It says whether to stop.
type Then<'t, 'a> = &'t mut dyn FnMut(&mut Search<'a>, &State) -> Result<bool, Limit>;

struct Search<'a> {
    problem: &'a Problem,
    goal: Goal,
    fuel: Fuel,
    /// For the first `i` supplies that cost no mana: the most units that they give, and the classes that they reach.
    reach: SmallVec<[(u32, u16); 16]>,
    /// For the same supplies: the most units that they give with no harm.
    harmless: SmallVec<[u32; 16]>,
    /// No other unit does less harm than this.
    cheapest: u32,
    solution: Solution,
    /// The least harm that each state can be paid with, from ever more supplies. A state says how much is left and not
    /// what has been used, so sources that are alike cost the search no more than a count of them would.
    least: BTreeMap<State, SmallVec<[u32; 4]>>,
    /// The harm that was too little for a state, with these sources converting.
    failed: BTreeMap<(State, Vec<u32>), u32>,
}

impl Problem {
    /// The supplies of each source.
    pub fn sources(&self) -> impl Iterator<Item = &[Supply]> {
        self.supplies.chunk_by(|a, b| a.source == b.source)
    }

    /// How many units of some yields can go to one of these classes.
    pub fn units(&self, yields: &Range<u16>, classes: u16) -> u32 {
        let yields = self.yields[yields.start.into()..yields.end.into()].iter();
        yields.filter(|it| it.pays & classes != 0).fold(0, |sum, it| sum.saturating_add(it.amount))
    }

    /// Whether either source can do just what the other can.
    fn are_twins(&self, a: &[Supply], b: &[Supply]) -> bool {
        let units = |it: &Supply| &self.yields[it.yields.start.into()..it.yields.end.into()];
        let is_same = |(a, b): (&Supply, &Supply)| {
            (&a.input, a.harm, a.life, &a.draws, units(a)) == (&b.input, b.harm, b.life, &b.draws, units(b))
        };
        a.len() == b.len() && a.iter().zip(b).all(is_same)
    }

    fn output(&self, supply: &Supply) -> (u32, u16) {
        let yields = &self.yields[supply.yields.start.into()..supply.yields.end.into()];
        yields
            .iter()
            .filter(|it| it.pays != 0)
            .fold((0, 0), |(sum, pays), it| (sum.saturating_add(it.amount), pays | it.pays))
    }

    /// How many supplies come before the source of this one.
    fn before(&self, place: usize) -> usize {
        self.supplies[..place].partition_point(|other| other.source < self.supplies[place].source)
    }

    /// Whether it could be solved if any unit met any need.
    pub fn has_enough_units(&self) -> Result<bool, Limit> {
        let yields = self.yields.iter().map(|it| Yield { pays: u16::MAX, ..*it }).collect();
        Ok(Self { yields, ..self.clone() }.solve(Goal::Any)?.is_some())
    }

    /// See [`Search::harmless`] and [`Search::cheapest`].
    fn bounds_on_harm(&self) -> (SmallVec<[u32; 16]>, u32) {
        let (mut harmless, mut cheapest, mut sum) = (SmallVec::new(), NEVER, 0u32);
        for supply in &self.supplies {
            match (supply.harm, if supply.input.is_empty() { self.output(supply).0 } else { 0 }) {
                (0, units) => sum = sum.saturating_add(units),
                (harm, units) => cheapest = cheapest.min(harm.checked_div(units).unwrap_or(NEVER)),
            }
            harmless.push(sum);
        }
        (harmless, cheapest)
    }

    pub fn solve(&self, goal: Goal) -> Result<Option<Solution>, Limit> {
        if !self.drawn.is_empty() && !self.stores.hold(&self.drawn) {
            return Ok(None);
        }
        let mut reach: SmallVec<[(u32, u16); 16]> = SmallVec::from_elem((0, 0), 1);
        let (mut before_source, mut source) = (0, u32::MAX);
        for supply in &self.supplies {
            let (so_far, classes) = reach[reach.len() - 1];
            if std::mem::replace(&mut source, supply.source) != supply.source {
                before_source = so_far;
            }
            let (amount, pays) = if supply.input.is_empty() { self.output(supply) } else { (0, 0) };
            reach.push((so_far.max(u32::saturating_add(before_source, amount)), classes | pays));
        }
        let (harmless, cheapest) = if goal == Goal::Best { self.bounds_on_harm() } else { Default::default() };
        let mut search = Search {
            problem: self,
            goal,
            fuel: Fuel::new(limits::MANA_PAYMENT),
            reach,
            harmless,
            cheapest,
            solution: Solution::default(),
            least: BTreeMap::new(),
            failed: BTreeMap::new(),
        };
        let start = State {
            open: needed(&self.need),
            need: self.need,
            left: self.need.iter().fold(0, |sum, n| sum.saturating_add(*n)),
            life: self.life,
            drawn: self.drawn.clone(),
        };
        let (mut found, mut allowed) = (None, Some(NEVER - 1));
        while let Some(harm) = allowed
            && search.convert(&start, harm)?
        {
            let solution = std::mem::take(&mut search.solution);
            allowed = solution.used.iter().map(|&used| search.harm(used.into())).sum::<u32>().checked_sub(1);
            found = Some(solution);
        }
        Ok(found)
    }
}

impl<'a> Search<'a> {
    fn harm(&self, place: usize) -> u32 {
        match self.goal {
            Goal::Any => 0,
            Goal::Best => self.problem.supplies[place].harm,
        }
    }

    fn is_converting_with(&self, source: u32) -> bool {
        let supplies = self.solution.used.iter().map(|&used| &self.problem.supplies[usize::from(used)]);
        supplies.take_while(|supply| !supply.input.is_empty()).any(|supply| supply.source == source)
    }

    /// Whether the sources that are not converting might be enough, with those that cost mana or without.
    fn might_pay(&self, state: &State, harm: u32, converters: Converters) -> bool {
        let harm = if self.goal == Goal::Any { NEVER } else { harm };
        let is_open = |it: &Supply| {
            (converters == Converters::With || it.input.is_empty()) && !self.is_converting_with(it.source)
        };
        Prospects { problem: self.problem, harm, is_open: &is_open }.might_meet(&state.need, state.left)
    }

    /// Pays from the pool and the plain supplies, or failing that with one more supply that costs mana.
    fn convert(&mut self, state: &State, harm: u32) -> Result<bool, Limit> {
        let problem = self.problem;
        // With few supplies, the search is quicker than the bounds.
        let is_first_try = self.solution.used.is_empty() && harm == NEVER - 1 && problem.supplies.len() < 12;
        if is_first_try || self.might_pay(state, harm, Converters::Without) {
            let (pool, end) = (0..problem.pooled, problem.supplies.len());
            let least = self.least_after(state, pool.clone(), end)?;
            if least <= harm {
                return self.spend(state, (pool, 0, 0), &mut |search, state| search.pay_from(state, least, end));
            }
        }
        let open = self.open_converters();
        if open.is_empty() || !self.might_pay(state, harm, Converters::With) {
            return Ok(false);
        }
        let mut used: Vec<u32> =
            self.solution.used.iter().map(|&it| problem.supplies[usize::from(it)].source).collect();
        used.sort_unstable();
        let key = (state.clone(), used);
        if self.failed.get(&key).is_some_and(|&failed_with| failed_with >= harm) {
            return Ok(false);
        }
        for place in open {
            if self.convert_with(state, harm, place)? {
                return Ok(true);
            }
        }
        self.failed.insert(key, harm);
        Ok(false)
    }

    fn convert_with(&mut self, state: &State, harm: u32, place: usize) -> Result<bool, Limit> {
        let supply = &self.problem.supplies[place];
        // What the plain supplies can do changes if one of them is of the same source.
        let is_lost = |other: &Supply| other.source == supply.source && other.input.is_empty();
        let outer = self.problem.supplies.iter().any(is_lost).then(|| std::mem::take(&mut self.least));
        let found = self.take(state, harm, place, |search, state, harm| {
            let mut state = state.clone();
            for &(class, count) in &supply.input {
                state.need[usize::from(class)] = state.need[usize::from(class)].saturating_add(count);
                state.left = state.left.saturating_add(count);
                state.open |= u16::from(count > 0) << class;
            }
            search.convert(&state, harm)
        });
        if let Some(outer) = outer {
            self.least = outer;
        }
        found
    }

    /// The places of the supplies that cost mana and are still unused. Of sources that are alike, the first will do.
    fn open_converters(&self) -> Vec<usize> {
        let (mut open, mut distinct, mut start) = (Vec::new(), Vec::new(), 0);
        for source in self.problem.sources() {
            let places = (start..).zip(source).filter(|(_, supply)| !supply.input.is_empty()).map(|(place, _)| place);
            if places.clone().next().is_some()
                && !self.is_converting_with(source[0].source)
                && !distinct.iter().any(|&earlier| self.problem.are_twins(earlier, source))
            {
                distinct.push(source);
                open.extend(places);
            }
            start += source.len();
        }
        open
    }

    /// Of the first `end` supplies, those that could be the last one that a payment uses.
    fn last_candidates(&self, state: &State, end: usize) -> Range<usize> {
        let classes = state.open;
        self.reach[1..=end].partition_point(|&(amount, reached)| amount < state.left || classes & !reached != 0)..end
    }

    /// No more than the harm of paying from the supplies up to this one.
    fn harm_at_least(&self, state: &State, last: usize) -> u32 {
        self.harmless.get(last).map_or(0, |&units| state.left.saturating_sub(units).saturating_mul(self.cheapest))
    }

    fn is_plain(&self, place: usize) -> bool {
        let supply = &self.problem.supplies[place];
        supply.input.is_empty() && !self.is_converting_with(supply.source)
    }

    /// The least harm of paying from the first `end` supplies.
    fn least_from(&mut self, state: &State, end: usize) -> Result<u32, Limit> {
        let candidates = self.last_candidates(state, end);
        if state.left == 0 || candidates.is_empty() {
            return Ok(if state.left == 0 { 0 } else { NEVER });
        }
        if let Some(&least) = self.least.get(state).and_then(|known| known.get(candidates.len() - 1)) {
            return Ok(least);
        }
        let mut known = self.least.remove(state).unwrap_or_default();
        let mut least = known.last().copied().unwrap_or(NEVER);
        for last in candidates.skip(known.len()) {
            if least == 0 {
                break;
            }
            if self.harm(last) < least
                && self.harm_at_least(state, last) < least
                && self.is_plain(last)
                && let Some(after) = self.using(state, last)?
            {
                let rest =
                    self.least_after(&after, self.problem.supplies[last].yields.clone(), self.problem.before(last))?;
                least = least.min(rest.saturating_add(self.harm(last)));
            }
            known.push(least);
        }
        self.least.insert(state.clone(), known);
        Ok(least)
    }

    /// The same, once some yields are spent in the best way.
    fn least_after(&mut self, state: &State, yields: Range<u16>, end: usize) -> Result<u32, Limit> {
        let (mut least, spent) = (NEVER, self.solution.spent.len());
        self.spend(state, (yields, 0, 0), &mut |search, state| {
            least = least.min(search.least_from(state, end)?);
            Ok(least == 0)
        })?;
        self.solution.spent.truncate(spent);
        Ok(least)
    }

    /// Pays from the first `end` supplies, trying first to do without the last of them.
    fn pay_from(&mut self, state: &State, harm: u32, end: usize) -> Result<bool, Limit> {
        if state.left == 0 || self.least_from(state, end)? > harm {
            return Ok(state.left == 0);
        }
        for last in self.last_candidates(state, end) {
            let rest = self.problem.before(last);
            if self.is_plain(last) && self.take(state, harm, last, |it, state, harm| it.pay_from(state, harm, rest))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The state once a supply is paid for, if it can be and is of any use.
    fn using(&self, state: &State, place: usize) -> Result<Option<State>, Limit> {
        self.fuel.burn()?;
        let supply = &self.problem.supplies[place];
        if self.problem.output(supply).1 & state.open == 0 || supply.life > state.life {
            return Ok(None);
        }
        let mut after = State { life: state.life - supply.life, ..state.clone() };
        supply.draws.iter().for_each(|&(account, amount)| after.drawn[account as usize] += amount);
        Ok((supply.draws.is_empty() || self.problem.stores.hold(&after.drawn)).then_some(after))
    }

    /// Adds a supply to the solution, if `rest` can then finish it with the harm that is still allowed.
    fn take(
        &mut self,
        state: &State,
        harm: u32,
        place: usize,
        rest: impl Fn(&mut Self, &State, u32) -> Result<bool, Limit>,
    ) -> Result<bool, Limit> {
        let (Some(harm), Some(after)) = (harm.checked_sub(self.harm(place)), self.using(state, place)?) else {
            return Ok(false);
        };
        self.solution.used.push(place as u16);
        let yields = self.problem.supplies[place].yields.clone();
        let found = self.spend(&after, (yields, 0, 0), &mut |search, state| rest(search, state, harm))?;
        if !found {
            self.solution.used.pop();
        }
        Ok(found)
    }

    /// Spends the yields in every way that could matter. Of the first, `taken` units are gone, on classes up to `class`.
    fn spend(
        &mut self,
        state: &State,
        (yields, taken, class): (Range<u16>, u32, usize),
        then: Then<'_, 'a>,
    ) -> Result<bool, Limit> {
        let Some(place) = yields.clone().next() else { return then(self, state) };
        let unit = self.problem.yields[usize::from(place)];
        let open = unit.pays & state.open & (u16::MAX << class);
        if open == 0 || taken == unit.amount {
            return self.spend(state, (place + 1..yields.end, 0, 0), then);
        }
        let (class, others) = (open.trailing_zeros() as usize, open & (open - 1));
        let most = state.need[class].min(unit.amount - taken);
        // What the later classes cannot take is better spent here than wasted.
        let (mut elsewhere, mut later) = (0u32, others);
        while later != 0 {
            (elsewhere, later) =
                (elsewhere.saturating_add(state.need[later.trailing_zeros() as usize]), later & (later - 1));
        }
        let least = most.min((unit.amount - taken).saturating_sub(elsewhere));
        let mut after = state.clone();
        for count in (least..=most).rev() {
            self.fuel.burn()?;
            (after.need[class], after.left) = (state.need[class] - count, state.left - count);
            after.open = state.open & !(u16::from(after.need[class] == 0) << class);
            self.solution.spent.push((place, class as u8, count));
            let rest =
                if others == 0 { (place + 1..yields.end, 0, 0) } else { (yields.clone(), taken + count, class + 1) };
            if self.spend(&after, rest, then)? {
                return Ok(true);
            }
            self.solution.spent.pop();
        }
        Ok(false)
    }
}

fn needed(need: &Need) -> u16 {
    need.iter().enumerate().fold(0, |classes, (class, &count)| classes | u16::from(count > 0) << class)
}
