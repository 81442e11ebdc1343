//! A solution in the game's own terms: what to do, in which order, and which mana to spend.

use smallvec::SmallVec;

use super::market::{Class, Market, Means};
use super::production::Lot;
use super::solver::Solution;
use super::{Demand, Harm, Wanted};
use crate::interface::Payment;
use crate::limits;
use crate::rules::Fuel;
use crate::rules::mana::uses::AsManaAbility;
use crate::state::{Game, Gather, Ref, Unit};
use crate::vocabulary::{Mana, ManaType};

/// One supply of a solution, ready to be used.
#[derive(Clone)]
pub(super) struct Step {
    pub means: Means,
    /// The mana that it is to make.
    pub wanted: Wanted,
    /// Its own mana cost, by class.
    pub input: SmallVec<[(u8, u32); 2]>,
    stage: Stage,
}

/// Things are tapped before anything is used up, since what they make may depend on it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    Tapping,
    /// It taps other objects, where it matters that they have not been given up yet.
    TappingOthers,
    UsingUp,
    /// It costs mana, which the earlier stages make.
    Converting,
    Last,
    /// Convoke and its kin, where it matters that they follow all mana abilities (601.2g).
    Helping,
}

/// So much of some mana to spend, on the cost of a mana ability with this class or else on the bill.
pub(super) type Units = SmallVec<[(Unit, Option<u8>, u32); 6]>;

#[derive(Clone, Default)]
pub(super) struct Itinerary {
    /// Legs that come first, each a single activation with what pays for it. The steps are for the game after them.
    pub opening: Vec<Itinerary>,
    pub steps: SmallVec<[Step; 4]>,
    pub units: Units,
}

impl Market<'_> {
    pub(super) fn itinerary(&self, solution: &Solution) -> Itinerary {
        let game = self.order.scope.game;
        let mut units = Units::new();
        let mut made: SmallVec<[(u16, ManaType, u32); 8]> = SmallVec::new();
        for &(place, class, count) in solution.spent.iter().filter(|(.., count)| *count > 0) {
            let (Some(lot), of) = (self.lots[usize::from(place)], self.classes[usize::from(class)]) else { continue };
            let kind = self.types_for(&lot, of).iter().next().unwrap_or(lot.unit.kind);
            units.push((Unit { kind, ..lot.unit }, matches!(of, Class::Input(..)).then_some(class), count));
            made.push((place, kind, count));
        }
        let mut steps: SmallVec<[Step; 4]> = solution.used.iter().rev().map(|&used| self.step(used, &made)).gather();
        if steps.iter().any(Step::is_help) && steps.iter().any(|it| it.follows_tapping() && it.is_sensitive(game)) {
            steps.iter_mut().filter(|step| step.is_help()).for_each(|step| step.stage = Stage::Helping);
        }
        for place in 0..steps.len() {
            if steps[place].stage == Stage::UsingUp && steps[..place].iter().any(|it| steps[place].could_miss_after(it))
            {
                steps[place].stage = Stage::TappingOthers;
            }
        }
        steps.sort_by_key(|step| step.stage);
        steps.extend(self.delving_of_new_cards(solution));
        Itinerary { opening: Vec::new(), steps, units }
    }

    fn step(&self, used: u16, made: &[(u16, ManaType, u32)]) -> Step {
        let (supply, means) = (&self.problem.supplies[usize::from(used)], &self.means[usize::from(used)]);
        let mut shares = SmallVec::<[(Lot, Mana); 2]>::new();
        for (place, lot) in supply.yields.clone().filter_map(|place| Some((place, self.lots[usize::from(place)]?))) {
            let spent = made.iter().filter(|(of, ..)| *of == place);
            let spent = spent.fold(Mana::NONE, |sum, &(_, kind, count)| sum.plus(Mana::of(kind, count)));
            let spare = lot.types.iter().next().map_or(Mana::NONE, |kind| Mana::of(kind, lot.amount - spent.total()));
            shares.push((lot, spent.plus(spare)));
        }
        let wanted = dealt_in_order(&shares);
        let stage = match means {
            Means::Ability(_) if !supply.input.is_empty() => Stage::Converting,
            Means::Ability(usage) if usage.comes_last => Stage::Last,
            Means::Ability(usage)
                if !usage.activation.ability.outline().has_routine_cost || supply.harm >= Harm::LOSS =>
            {
                Stage::UsingUp
            }
            _ => Stage::Tapping,
        };
        Step { means: means.clone(), wanted, input: supply.input.iter().copied().gather(), stage }
    }

    /// The step that exiles the cards which mana abilities put into the graveyard, if the solution counts on any.
    fn delving_of_new_cards(&self, solution: &Solution) -> Option<Step> {
        let abilities =
            solution.used.iter().map(|&it| usize::from(it)).filter(|&it| matches!(self.means[it], Means::Ability(_)));
        let is_new_card = |place: u16| {
            self.lots[usize::from(place)].is_none()
                && abilities.clone().any(|used| self.problem.supplies[used].yields.contains(&place))
        };
        let delved =
            solution.spent.iter().filter(|it| is_new_card(it.0) && self.classes[usize::from(it.1)] != Class::Card);
        let count = delved.map(|(.., count)| count).sum();
        let means = Means::DelveNew { count, since: self.order.scope.game.progress.clock };
        (count > 0).then(|| Step { means, wanted: Wanted::default(), input: SmallVec::new(), stage: Stage::Helping })
    }
}

/// The mana of each lot. Where several could make each other's, the earlier ones get the earlier types, so that a payment
/// reads the same whichever way the solver came to it.
fn dealt_in_order(shares: &[(Lot, Mana)]) -> Wanted {
    let mut wanted = Wanted::default();
    for (place, (lot, _)) in shares.iter().enumerate() {
        let is_twin = |(other, _): &&(Lot, Mana)| other.types == lot.types && other.unit.spends_like(&lot.unit);
        let all = shares.iter().filter(is_twin).fold(Mana::NONE, |sum, (_, mana)| sum.plus(*mana));
        let mut dealt = shares[..place].iter().filter(is_twin).fold(0u32, |sum, (it, _)| sum.saturating_add(it.amount));
        let mut owed = lot.amount;
        for (kind, amount) in all.iter() {
            let taken = amount.saturating_sub(dealt).min(owed);
            (dealt, owed) = (dealt.saturating_sub(amount), owed - taken);
            wanted = wanted.plus(lot.unit.source, Mana::of(kind, taken));
        }
    }
    wanted
}

impl Game {
    /// Reorders steps within their stages so that none has to give up the source of a later one, and enough objects
    /// are left for others. It says whether it found a way.
    pub(super) fn put_in_order(&self, steps: &mut [Step], others: &[Demand]) -> bool {
        let chooses = |step: &Step| step.means.usage().is_some_and(|usage| !usage.fodder.is_empty());
        !steps.iter().any(chooses) || self.order_first(steps, steps.len(), others, &Fuel::new(limits::MANA_ORDER))
    }

    /// The same for so many of the first steps, starting with the one that is to come last.
    fn order_first(&self, steps: &mut [Step], count: usize, others: &[Demand], fuel: &Fuel) -> bool {
        let suffices = |unordered| Demand::can_all_be_met(&[&self.demands_of(steps, unordered), others].concat());
        if suffices(0) {
            return true;
        }
        if count == 0 || fuel.burn().is_err() || !suffices(count) {
            return false;
        }
        // Each step that costs mana is paid for by those before it.
        let (last, stage) = (count - 1, steps[count - 1].stage);
        let first = if stage == Stage::Converting { last } else { steps.partition_point(|step| step.stage < stage) };
        (first..count).rev().any(|place| {
            if steps[place + 1..count].iter().any(|tried| tried.means.is_use_of(&steps[place].means)) {
                return false;
            }
            steps[place..count].rotate_left(1);
            let is_found = self.order_first(steps, last, others, fuel);
            if !is_found {
                steps[place..count].rotate_right(1);
            }
            is_found
        })
    }
}

impl Itinerary {
    pub fn spend(&mut self, unit: Unit, amount: u32) {
        match self.units.last_mut() {
            _ if amount == 0 => {}
            Some((last, _, count)) if last.spends_like(&unit) => *count += amount,
            _ => self.units.push((unit, None, amount)),
        }
    }

    pub fn payment(&self) -> Payment {
        let mut payment = Payment { sources: Vec::with_capacity(self.steps.len()), ..Payment::default() };
        for step in self.opening.iter().flat_map(|leg| &leg.steps).chain(&self.steps) {
            match &step.means {
                Means::TapFor(id) | Means::Tap(id) | Means::Delve(id) => payment.sources.push(*id),
                Means::Ability(usage) => payment.sources.push(usage.activation.source.id),
                Means::Life => payment.life += 2,
                Means::DelveNew { .. } | Means::Generic | Means::Unknown(_) => {}
            }
        }
        payment
    }

    /// The last step that an earlier one, or its own cost, might spoil.
    pub fn weak_step(&self, game: &Game) -> Option<&Step> {
        let first_loss = self.steps.iter().position(Step::gives_up_something).unwrap_or(self.steps.len());
        self.steps[first_loss..].iter().rfind(|step| step.is_sensitive(game)).or_else(|| {
            // Even tapping can change an amount, as by dealing damage.
            let does_more = |step: &Step| matches!(step.means, Means::Ability(_) | Means::Life);
            self.steps[self.steps.iter().position(does_more)? + 1..].iter().rfind(|step| step.varies())
        })
    }

    /// Of the sources that are only tapped, moves those whose amount varies to the front.
    pub fn count_first(&mut self) {
        self.steps.sort_by_key(|step| step.follows_tapping() || !step.varies());
    }
}

impl Step {
    pub fn tapping(source: Ref, wanted: Wanted) -> Self {
        Self { means: Means::TapFor(source.id), wanted, input: SmallVec::new(), stage: Stage::Tapping }
    }

    /// A step that follows all the others of its plan.
    pub fn last(means: Means, wanted: Wanted, input: SmallVec<[(u8, u32); 2]>) -> Self {
        Self { means, wanted, input, stage: Stage::Last }
    }

    pub fn is_help(&self) -> bool {
        matches!(self.means, Means::Tap(_) | Means::Delve(_))
    }

    pub fn is_sensitive(&self, game: &Game) -> bool {
        matches!(&self.means, Means::Ability(usage) if usage.is_sensitive(game))
    }

    fn varies(&self) -> bool {
        matches!(&self.means, Means::Ability(usage) if usage.activation.ability.outline().varies)
    }

    pub fn follows_tapping(&self) -> bool {
        self.stage > Stage::Tapping
    }

    pub fn gives_up_something(&self) -> bool {
        match &self.means {
            Means::Ability(usage) => {
                self.stage == Stage::UsingUp || !usage.activation.ability.outline().has_routine_cost
            }
            _ => false,
        }
    }

    /// Whether another step could give up an object that this one would only tap.
    fn could_miss_after(&self, other: &Self) -> bool {
        let Means::Ability(usage) = &self.means else { return false };
        let mut to_tap = usage.fodder.iter().filter(|it| !it.takes()).flat_map(|it| &it.options);
        other.means.usage().is_some_and(|other| to_tap.any(|&it| other.could_give_up(it)))
    }

    pub fn source(&self, game: &Game) -> Option<Ref> {
        match &self.means {
            Means::Ability(usage) => Some(usage.activation.source),
            Means::TapFor(id) => Some(game.refer(*id)),
            _ => None,
        }
    }
}
