//! Payments in which one mana ability enables or spoils another.
//!
//! The solver takes every ability as it is now. Where that will not do, the abilities that change anything are activated
//! one at a time in copies of the game, in every order, and the solver is asked for the rest.

use std::collections::{BTreeSet, VecDeque};

use super::attempts::{Attempt, Footprint};
use super::itinerary::Itinerary;
use super::market::{Market, Order, Reach};
use super::solver::Goal;
use super::{Reserved, Unattended};
use crate::limits::{self, Limit};
use crate::query::Scope;
use crate::rules::Fuel;
use crate::state::Game;

/// The game after some activations.
struct Node {
    game: Box<Game>,
    reserved: Reserved,
    legs: Vec<Itinerary>,
    /// Sorted, so that the same activations in another order are known again.
    footprints: Vec<Footprint>,
}

/// A search through the orders of activations, with the fewest first.
struct Staging {
    fuel: Fuel,
    open: VecDeque<Node>,
    seen: BTreeSet<Vec<Footprint>>,
}

impl Order<'_> {
    /// Whether activating some mana abilities could let another make mana that it cannot make now.
    pub(super) fn has_enabler(self) -> Result<bool, Limit> {
        if !self.scope.game.has_changeable_mana(self.scope.actor) {
            return Ok(false);
        }
        let mut search = Staging::new(self);
        while let Some(node) = search.open.pop_front() {
            let scope = Scope { game: &node.game, ..*self.scope };
            let market = node.market(self, &scope)?;
            for attempt in market.attempts(&search.fuel)? {
                // Which mana it makes and what pays for it make no difference to this question.
                let Some(next) = node.after(self, &attempt, attempt.for_free()) else { continue };
                if next.market(self, &Scope { game: &next.game, ..scope })?.has_more_than(&market) {
                    return Ok(true);
                }
                search.add(next);
            }
        }
        Ok(false)
    }

    /// A plan that begins with as few single activations as it can, but at least one.
    pub(super) fn plan_in_stages(self, goal: Goal) -> Result<Option<Box<Itinerary>>, Limit> {
        let mut search = Staging::new(self);
        // The cards that a leg puts into the graveyard do not count towards what the rest of the cost lacks.
        let mut doubt = self.reserved.lacking.map(|_| limits::MANA_ORDER);
        while let Some(node) = search.open.pop_front() {
            let scope = Scope { game: &node.game, ..*self.scope };
            let market = node.market(self, &scope)?;
            for attempt in market.attempts(&search.fuel)? {
                let Some(funds) = attempt.funds(&market.order)? else { continue };
                doubt = doubt.or(funds.forgoes_an_ability(&node.game).then_some(limits::MANA_ORDER));
                for mana in attempt.every_mana(&search.fuel)? {
                    let next = node.after(self, &attempt, attempt.paid_with(&funds, mana));
                    match next.and_then(|next| search.add(next)).map(|next| next.finish(self, goal)) {
                        Some(Ok(Some(plan))) => return Ok(Some(plan)),
                        Some(Err(limit)) => doubt = Some(limit),
                        Some(Ok(None)) | None => {}
                    }
                }
            }
        }
        doubt.map_or(Ok(None), Err)
    }
}

impl Staging {
    fn new(order: Order<'_>) -> Self {
        let (game, reserved) = (Box::new(order.scope.game.sketch()), order.reserved.clone());
        let start = Node { game, reserved, legs: Vec::new(), footprints: Vec::new() };
        Self { fuel: Fuel::new(limits::MANA_ORDER), open: [start].into(), seen: BTreeSet::new() }
    }

    /// There is none if the node has been seen before.
    fn add(&mut self, node: Node) -> Option<&Node> {
        self.seen.insert(node.footprints.clone()).then(|| self.open.push_back(node))?;
        self.open.back()
    }
}

impl Itinerary {
    fn converts(&self) -> bool {
        self.steps.iter().any(|step| !step.input.is_empty())
    }

    /// Whether it uses a source that has another mana ability, which might have made more.
    fn forgoes_an_ability(&self, game: &Game) -> bool {
        let mut uses = self.steps.iter().filter_map(|step| step.means.usage());
        uses.any(|it| game.chars(it.activation.source.id).activated().filter(|(_, it)| it.is_mana()).nth(1).is_some())
    }
}

impl Node {
    fn market<'a>(&'a self, order: Order<'a>, scope: &'a Scope<'a>) -> Result<Market<'a>, Limit> {
        Market::new(Order { scope, reserved: &self.reserved, ..order }, Reach::Full)
    }

    /// The plan in which the solver finds all that is left to pay.
    fn finish(&self, order: Order<'_>, goal: Goal) -> Result<Option<Box<Itinerary>>, Limit> {
        let scope = Scope { game: &self.game, ..*order.scope };
        let mut market = self.market(order, &scope)?;
        // A leg is paid for in only one way. Another might have left other types of mana, though no more of it.
        let is_in_doubt = self.legs.iter().any(Itinerary::converts) && market.problem.has_enough_units()?;
        match market.plan(goal) {
            Ok(Some(plan)) => Ok(Some(Box::new(Itinerary { opening: self.legs.clone(), ..*plan }))),
            Err(limit) if limit != limits::MANA_ORDER => Err(limit),
            _ if is_in_doubt => Err(limits::MANA_ORDER),
            // Any other order is that of another node.
            _ => Ok(None),
        }
    }

    /// There is none if the leg fails, or leaves too little for the rest of the cost.
    fn after(&self, order: Order<'_>, attempt: &Attempt, leg: Itinerary) -> Option<Self> {
        let (mut game, payer) = (Box::new(self.game.sketch()), Order { reserved: &self.reserved, ..order }.payer());
        let reserved = game.take_leg(&mut Unattended, payer, &leg).ok()?;
        let mut footprints = self.footprints.clone();
        footprints.push(attempt.footprint(&leg));
        footprints.sort();
        Some(Self { game, reserved, legs: self.legs.iter().cloned().chain([leg]).collect(), footprints })
    }
}
