//! The search for a way to pay. It knows nothing of the game: only needs, and supplies that can meet them.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

use super::bounds::Stock;

/// The most kinds of need, such as "green" or "generic", in one payment.
pub(super) const CLASSES: usize = 16;

/// The most supplies that themselves cost mana. Any more are left unused.
pub(super) const CONVERTERS: usize = 64;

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
    /// Supplies of one source are next to each other, and only one of them can be used.
    pub source: u32,
    pub yields: Range<u16>,
    /// The needs that using it adds, by class.
    pub input: SmallVec<[(u8, u8); 4]>,
    pub harm: u32,
    pub life: u32,
    /// Resources that other sources compete for, one bit each.
    pub claims: u128,
}

#[derive(Default)]
pub(super) struct Problem {
    pub need: Need,
    /// The first `pooled` yields are mana in the pool, which is always used if it can be.
    pub pooled: u16,
    pub yields: SmallVec<[Yield; 16]>,
    /// The most preferred first.
    pub supplies: SmallVec<[Supply; 12]>,
    pub life: u32,
}

/// Which supplies are used, and so many units of which yield for which class. Supplies that cost mana are listed in
/// the reverse of the order in which they must be activated.
#[derive(Clone, Default)]
pub(super) struct Solution {
    pub used: SmallVec<[u16; 8]>,
    pub spent: SmallVec<[(u16, u8, u32); 8]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    need: Need,
    left: u32,
    life: u32,
    claims: u128,
}

/// What to go on with once some yields are spent.
#[derive(Clone, Copy)]
enum Next {
    /// The supplies before this one.
    Supplies(usize),
    /// More converters, after adding the input of this one.
    Converters(usize),
}

struct Search<'a> {
    problem: &'a Problem,
    /// For the first `i` supplies that cost no mana: the most units that they give, and the classes that they reach.
    reach: SmallVec<[(u32, u16); 16]>,
    solution: Solution,
    /// The states known to fail, each with how many supplies and how much harm it was allowed.
    failed: BTreeMap<State, (usize, u32)>,
    failed_converting: BTreeMap<(State, Vec<u32>), u32>,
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
            (&a.input, a.harm, a.life, a.claims, units(a)) == (&b.input, b.harm, b.life, b.claims, units(b))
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

    /// Any solution, or with `best` the least harmful that leaves the least preferred supplies unused.
    pub fn solve(&self, best: bool) -> Option<Solution> {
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
        let mut search = Search {
            problem: self,
            reach,
            solution: Solution::default(),
            failed: BTreeMap::new(),
            failed_converting: BTreeMap::new(),
        };
        let start = State {
            need: self.need,
            left: self.need.iter().fold(0, |sum, n| sum.saturating_add(*n)),
            life: self.life,
            claims: 0,
        };
        let (mut found, mut allowed) = (None, u32::MAX);
        while search.convert(start, allowed) {
            let harm: u32 = search.solution.used.iter().map(|&used| self.supplies[usize::from(used)].harm).sum();
            found = Some(std::mem::take(&mut search.solution));
            if harm == 0 || !best {
                break;
            }
            allowed = harm - 1;
        }
        found
    }
}

impl Search<'_> {
    fn is_converting_with(&self, source: u32) -> bool {
        let supplies = self.solution.used.iter().map(|&used| &self.problem.supplies[usize::from(used)]);
        supplies.take_while(|supply| !supply.input.is_empty()).any(|supply| supply.source == source)
    }

    /// Whether the sources that are not converting might be enough, with those that cost mana or without.
    fn might_pay(&self, state: &State, harm: u32, with_converters: bool) -> bool {
        let is_open = |it: &Supply| (with_converters || it.input.is_empty()) && !self.is_converting_with(it.source);
        Stock { problem: self.problem, harm, is_open: &is_open }.might_meet(&state.need, state.left)
    }

    /// Pays from the pool and the plain supplies, or failing that with one more supply that costs mana.
    fn convert(&mut self, state: State, harm: u32) -> bool {
        let problem = self.problem;
        let is_first_try = self.solution.used.is_empty() && harm == u32::MAX;
        if (is_first_try || self.might_pay(&state, harm, false))
            && self.spend(state, harm, (0..problem.pooled, 0, 0), Next::Supplies(problem.supplies.len()))
        {
            return true;
        }
        let open = self.open_converters();
        if open.is_empty() || !self.might_pay(&state, harm, true) {
            return false;
        }
        let mut used: Vec<u32> =
            self.solution.used.iter().map(|&it| problem.supplies[usize::from(it)].source).collect();
        used.sort_unstable();
        let key = (state, used);
        if self.failed_converting.get(&key).is_some_and(|&failed_with| failed_with >= harm) {
            return false;
        }
        // Failures of the plain supplies depend on which sources are taken up as converters.
        let outer = std::mem::take(&mut self.failed);
        let found = open.into_iter().any(|place| {
            self.failed.clear();
            self.take(state, harm, place, Next::Converters(place))
        });
        self.failed = outer;
        if !found {
            self.failed_converting.insert(key, harm);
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
        open.truncate(CONVERTERS);
        open
    }

    /// Pays from the first `end` supplies, trying first to do without the last of them.
    fn pay_from(&mut self, state: State, harm: u32, end: usize) -> bool {
        if state.left == 0 {
            return true;
        }
        let (problem, classes) = (self.problem, needed(&state));
        let is_enough = |&(amount, reached): &(u32, u16)| amount >= state.left && classes & !reached == 0;
        let Some(mut least) = self.reach[..=end].iter().position(is_enough) else { return false };
        if let Some(&(tried, _)) = self.failed.get(&state).filter(|(_, allowed)| *allowed >= harm) {
            least = least.max(tried + 1);
        }
        for last in least - 1..end {
            let supply = &problem.supplies[last];
            let rest = problem.supplies[..last]
                .iter()
                .rposition(|other| other.source != supply.source)
                .map_or(0, |place| place + 1);
            if supply.input.is_empty()
                && !self.is_converting_with(supply.source)
                && self.take(state, harm, last, Next::Supplies(rest))
            {
                return true;
            }
        }
        if least <= end {
            self.failed.insert(state, (end, harm));
        }
        false
    }

    fn take(&mut self, mut state: State, harm: u32, place: usize, next: Next) -> bool {
        let supply = &self.problem.supplies[place];
        let is_useful = self.problem.output(supply).1 & needed(&state) != 0;
        if !is_useful || supply.harm > harm || supply.life > state.life || supply.claims & state.claims != 0 {
            return false;
        }
        (state.life, state.claims) = (state.life - supply.life, state.claims | supply.claims);
        self.solution.used.push(place as u16);
        let found = self.spend(state, harm - supply.harm, (supply.yields.clone(), 0, 0), next);
        if !found {
            self.solution.used.pop();
        }
        found
    }

    /// Spends the yields in every way that could matter. Of the first, `taken` units are gone, on classes up to `class`.
    fn spend(
        &mut self,
        mut state: State,
        harm: u32,
        (yields, taken, class): (Range<u16>, u32, usize),
        next: Next,
    ) -> bool {
        let Some(place) = yields.clone().next() else {
            return match next {
                Next::Supplies(end) => self.pay_from(state, harm, end),
                Next::Converters(converter) => {
                    for &(class, count) in &self.problem.supplies[converter].input {
                        state.need[usize::from(class)] += u32::from(count);
                        state.left = state.left.saturating_add(count.into());
                    }
                    self.convert(state, harm)
                }
            };
        };
        let unit = self.problem.yields[usize::from(place)];
        let open = unit.pays & needed(&state) & (u16::MAX << class);
        if open == 0 || taken == unit.amount {
            return self.spend(state, harm, (place + 1..yields.end, 0, 0), next);
        }
        let (class, others) = (open.trailing_zeros() as usize, open & (open - 1));
        let most = state.need[class].min(unit.amount - taken);
        // What the later classes cannot take is better spent here than wasted.
        let elsewhere = (0..CLASSES)
            .filter(|other| others >> other & 1 == 1)
            .fold(0u32, |sum, other| sum.saturating_add(state.need[other]));
        let least = most.min((unit.amount - taken).saturating_sub(elsewhere));
        (least..=most).rev().any(|count| {
            let mut after = state;
            (after.need[class], after.left) = (state.need[class] - count, state.left - count);
            self.solution.spent.push((place, class as u8, count));
            let rest =
                if others == 0 { (place + 1..yields.end, 0, 0) } else { (yields.clone(), taken + count, class + 1) };
            let found = self.spend(after, harm, rest, next);
            if !found {
                self.solution.spent.pop();
            }
            found
        })
    }
}

/// The classes that are still needed, one bit each.
fn needed(state: &State) -> u16 {
    state.need.iter().enumerate().fold(0, |classes, (class, &count)| classes | u16::from(count > 0) << class)
}
