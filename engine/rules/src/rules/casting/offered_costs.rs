//! The optional and alternative costs that other objects give to spells, with the abilities that go with them.

use super::bases::way_of;
use super::permits::Xs;
use super::plans::Plan;
use crate::card::{Characteristics, Key};
use crate::interface::{PlayerId, Way};
use crate::language::{Ability, AbilityKind, CastingCost, CastingKind, Continuous, Rule};
use crate::query::Scope;
use crate::state::{Game, InForce, Ref};

/// One use of [`Rule::SpellsOffer`].
pub(super) struct OfferedCost {
    pub way: Way,
    pub cost: &'static CastingCost,
    pub xs: Xs,
    abilities: &'static [Ability],
    by: (Option<Ref>, Key),
}

impl Game {
    #[inline]
    pub(super) fn offered_costs(&self, player: PlayerId, card: Ref, face: &Characteristics) -> Vec<OfferedCost> {
        if !self.index.adds_ways_to_pay {
            return Vec::new();
        }
        let ghost = self.ghost_in_place(card, face);
        let offered = |in_force: &InForce| {
            let Continuous::Rule(Rule::SpellsOffer(what, abilities)) = in_force.effect else { return None };
            let Ability { keyword, kind: AbilityKind::Casting(cost) } = abilities.first()? else { return None };
            let xs = self.covered_xs(&Scope { ghost: Some(&ghost), ..self.scope_in_force(in_force) }, what, card, face);
            let by = (in_force.source, in_force.key());
            (xs != Xs::NONE).then(|| OfferedCost { way: way_of(*keyword, cost.kind), cost, xs, abilities, by })
        };
        self.index.in_force.iter().filter(|in_force| in_force.you == player).filter_map(offered).collect()
    }

    /// A face's own costs, and then those that other objects give it.
    pub(super) fn all_casting_costs(
        &self,
        player: PlayerId,
        card: Ref,
        face: &'static Characteristics,
    ) -> impl Iterator<Item = (Way, &'static CastingCost)> {
        let offered = self.offered_costs(player, card, face).into_iter().map(|it| (it.way, it.cost));
        self.casting_costs(card, face).chain(offered)
    }

    /// Those of the offered costs that a plan pays. Of several with one name, the card's own are paid first.
    pub(super) fn offered_costs_paid(&self, plan: &Plan) -> Vec<OfferedCost> {
        let mut offered = self.offered_costs(plan.object.controller, plan.card, plan.object.base);
        if !offered.is_empty() {
            let mut ways = plan.casting.ways.clone();
            let mut take = |way: Way, cost: &CastingCost| {
                let place = ways.iter().position(|&it| it == way);
                match place {
                    Some(_) if cost.kind == CastingKind::Repeatable => ways.retain(|it| *it != way),
                    Some(place) => drop(ways.remove(place)),
                    None => {}
                }
                place.is_some()
            };
            for (way, cost) in self.casting_costs(plan.card, plan.object.base) {
                take(way, cost);
            }
            offered.retain(|it| take(it.way, it.cost));
        }
        offered
    }

    /// Gives a spell the keywords whose costs were paid, unless paying has ended the effect that grants them.
    #[inline(never)]
    pub(super) fn grant_paid_keywords(&mut self, spell: Ref, paid: &[OfferedCost]) {
        for offered in paid.iter().filter(|it| matches!(it.way, Way::Keyword(_))) {
            if self.index.in_force.iter().any(|it| (it.source, it.key()) == offered.by) {
                self.endow_spell(spell, offered.abilities);
            }
        }
    }
}
