//! What the cost of a mana ability means for automatic payment.

use super::sources::MOST_REPEATS;
use super::{Claim, Draw, Harm, Reserved, Stock};
use crate::language::{Activated, CostPart, Effect, Select, Value};
use crate::query::Scope;
use crate::rules::casting::{Bill, acted_on};
use crate::rules::choosing::Verb;
use crate::state::{Thing, Things};

/// What the parts of a mana ability's cost come to.
pub(super) struct Terms {
    pub harm: u32,
    pub most_uses: u32,
    /// The groups of objects that could each pay for one use.
    pub fodder: Option<(Vec<Things>, Claim)>,
    pub shared: Option<Draw>,
}

impl Activated {
    /// Whether it is a mana ability that works during a payment, and whose mana does not depend on what is paid for it.
    pub(super) fn is_automatic(&self) -> bool {
        let has_choice = |part: &CostPart| matches!(part, CostPart::Do(effect) if matches!(acted_on(effect), Some((Select::Chosen(_), _))));
        let varies = |effect: &Effect| matches!(effect, Effect::AddMana(_, it) if !matches!(it.amount, Value::N(_)));
        let depends_on_cost = self.cost.iter().any(has_choice) && self.body.modes[0].effect.contains(&varies);
        self.is_mana() && !self.instant_speed && !self.sorcery_speed && !depends_on_cost
    }
}

impl Terms {
    /// There are none for a cost that only a player can weigh, such as one with two choices in it.
    pub(super) fn of(scope: &Scope<'_>, bill: &Bill, taken: &Reserved) -> Option<Self> {
        let mut terms = Self { harm: 0, most_uses: u32::MAX, fodder: None, shared: None };
        for draw in &taken.draws[bill.reserved.draws.len()..] {
            terms.most_uses = terms.most_uses.min(draw.available / draw.amount.max(1));
            // Other sources draw on a player's counters and library too.
            if !matches!(draw.stock, Stock::Counters(crate::Entity::Object(_), _))
                && terms.shared.replace(*draw).is_some()
            {
                return None;
            }
        }
        for part in &bill.parts {
            let effect = match part {
                CostPart::Tap | CostPart::Life(_) => continue,
                CostPart::Do(effect) => effect,
                CostPart::Untap => {
                    terms.most_uses = 1;
                    continue;
                }
                _ => return None,
            };
            let (what, verb) = acted_on(effect).map_or((None, Verb::Other), |(what, verb)| (Some(what), verb));
            let harm = if Claim::of(verb) == Some(Claim::Take) { Harm::LOSS } else { Harm::NUISANCE };
            match (what, effect) {
                (Some(Select::Chosen(choice)), _) => {
                    let size = scope.bounds(&choice.count).0 as usize;
                    if terms.fodder.is_some() || choice.random || choice.total.is_some() || size == 0 {
                        return None;
                    }
                    let mut options = scope.cost_options(effect, choice, verb, taken);
                    options.sort_by_key(|thing| {
                        thing.object().map(|it| (Some(it) == scope.this, scope.game.chars(it.id).makes_mana()))
                    });
                    let groups =
                        options.chunks_exact(size).take(MOST_REPEATS as usize).map(<Things as From<&[Thing]>>::from);
                    (terms.fodder, terms.harm) =
                        (Some((groups.collect(), Claim::of(verb)?)), terms.harm + harm * size as u32);
                    continue;
                }
                (_, Effect::RemoveCounters(_, _, Some(_)) | Effect::Mill(..)) => {}
                // Emptying a hand or the like is never done without being asked for.
                (Some(Select::All(_)), _) => return None,
                _ => terms.most_uses = 1,
            }
            terms.harm += harm;
        }
        (terms.fodder.is_none() || terms.shared.is_none()).then_some(terms)
    }
}

impl Draw {
    /// The part of the stock that the use with this number takes. Each unit has an id that no object has, so that it
    /// can be claimed like one.
    pub(super) fn units(self, number: u32) -> impl Iterator<Item = crate::ObjectId> {
        let (amount, offset) = (self.amount.min(MOST_REPEATS), u32::from(self.stock == Stock::Library));
        (number * amount..(number + 1) * amount).map(move |unit| crate::ObjectId(u32::MAX - 2 * unit - offset))
    }
}
