//! Casting spells (601), activating abilities (602), playing lands (305) and the other special actions (116).
//!
//! Each has a pure check and a procedure, and the two share every step, so that what is offered can be completed.

mod abilities;
mod aiming;
mod announcing;
mod arranging;
mod assist;
mod bases;
mod budget;
mod costs;
mod delegating;
mod explaining;
mod feasibility;
mod glancing;
mod listing;
mod offered_costs;
mod paying;
mod permits;
mod plans;
mod pricing;
mod reductions;
mod retargeting;
mod special;
mod spells;
mod splicing;
mod target_search;
#[cfg(test)]
mod target_search_tests;
mod targeting;
mod targets;
mod variable;

pub(crate) use abilities::Activation;
pub(crate) use budget::{Budget, Purse};
pub(crate) use costs::{Bill, Outlay, Parts, Price, acted_on, choice_in};
pub(crate) use explaining::mana_missing;
pub(crate) use feasibility::Doing;
pub(crate) use retargeting::Retargeting;

use super::{At, Flow, Io};
use crate::interface::{Action, PlayerId};
use crate::language::Offer;
use crate::query::Scope;
use crate::state::{Context, Game};

/// An offer to play cards during a resolution, with the scope of the effect that makes it.
pub(crate) type Offered<'a> = Option<(&'static Offer, &'a Scope<'a>)>;

impl Game {
    /// Carries out an action other than passing or conceding, without giving priority afterwards.
    pub(super) fn carry_out(
        &mut self,
        io: Io,
        player: PlayerId,
        action: &Action,
        offer: Option<(&'static Offer, &Context)>,
    ) -> Flow {
        let at = At(player, action.object().map(Into::into));
        self.check_identity(action).map_err(|why| self.halt(at, why))?;
        self.touched_for(player);
        let scope = offer.map(|(offer, context)| (offer, self.scope(context)));
        let offered = scope.as_ref().map(|(offer, scope)| (*offer, scope));
        match *action {
            Action::Cast { card, face, ref with } => {
                let plan =
                    self.plan_cast(player, (card, face, with), offered).map_err(|denied| self.halt(at, denied))?;
                let plan = if plan.awaits_splicing() { self.choose_splices(io, &plan)? } else { plan };
                self.cast(io, &plan)
            }
            Action::PlayLand { card, face } => {
                let permit = self.plan_land(player, card, face, offered).map_err(|why| self.halt(at, why))?;
                self.play_land(io, player, (card, face), permit)
            }
            Action::Activate { source, ability } => self.activate(io, player, source, ability),
            Action::Special { card, action } => self.take_special(io, player, card, action),
            Action::Pass | Action::Concede => Ok(()),
        }
    }
}
