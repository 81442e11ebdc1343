//! Casting spells (601), activating abilities (602), playing lands (305) and the other special actions (116).
//!
//! Each has a pure check and a procedure, and the two share every step, so that what is offered can be completed.

mod abilities;
mod announcing;
mod costs;
mod listing;
mod paying;
mod permission;
mod special;
mod spells;
mod targets;

use std::cell::OnceCell;

pub(crate) use abilities::Activation;
pub(crate) use costs::{Bill, Outlay, Price, acted_on};

use super::mana::{Reserved, Wallet};
use super::{Flow, Io};
use crate::interface::{Action, PlayerId};
use crate::language::{CostPart, Offer, Permission, Rule, Terms};
use crate::query::Scope;
use crate::state::Game;
use crate::vocabulary::{ManaCost, Zone};

/// An offer to play cards during a resolution, with the scope of the effect that makes it.
pub(crate) type Offered<'a> = Option<(&'static Offer, &'a Scope<'a>)>;

/// What is the same for all of a player's actions, and rules out most of them before the full checks are made.
pub(crate) struct Budget<'a> {
    game: &'a Game,
    player: PlayerId,
    wallet: OnceCell<Option<Wallet>>,
    is_sorcery_time: bool,
    /// Some effect changes when or for what spells can be cast.
    is_bent: bool,
}

impl<'a> Budget<'a> {
    pub fn new(game: &'a Game, player: PlayerId) -> Self {
        let bends = |(rule, _): (&Rule, _)| {
            matches!(
                rule,
                Rule::AsThoughFlash(_)
                    | Rule::CostsLess(..)
                    | Rule::MayPlay(
                        Permission { cost: Some(_), .. } | Permission { terms: Terms { any_mana: true, .. }, .. }
                    )
            )
        };
        let is_bent =
            game.index.reach.contains(Zone::Stack) || (!game.index.in_force.is_empty() && game.rules().any(bends));
        Self { game, player, wallet: OnceCell::new(), is_sorcery_time: game.is_sorcery_time(player), is_bent }
    }

    /// It is false only if the cost certainly cannot be paid.
    fn covers(&self, cost: &ManaCost) -> bool {
        let wallet = || self.wallet.get_or_init(|| self.game.wallet(self.player, &Reserved::default())).as_ref();
        self.is_bent || wallet().is_none_or(|wallet| cost.least() <= wallet.total)
    }

    fn covers_parts(&self, cost: &[CostPart]) -> bool {
        cost.iter().all(|part| if let CostPart::Mana(mana) = part { self.covers(mana) } else { true })
    }
}

impl Game {
    /// Carries out an action other than passing or conceding, without giving priority afterwards.
    pub(super) fn carry_out(
        &mut self,
        io: Io,
        player: PlayerId,
        action: &Action,
        offer: Option<(&'static Offer, &crate::state::Context)>,
    ) -> Flow {
        let refuse = |why: super::Why| why.halt(player);
        self.check_identity(action).map_err(refuse)?;
        let scope = offer.map(|(offer, context)| (offer, self.scope(context)));
        let offered = scope.as_ref().map(|(offer, scope)| (*offer, scope));
        match *action {
            Action::Cast { card, face, ref with } => {
                let plan = self.plan_cast(player, (card, face, with), offered).map_err(refuse)?;
                self.cast(io, plan)
            }
            Action::PlayLand { card, face } => {
                let permit = self.plan_land(player, card, face, offered).map_err(refuse)?;
                self.play_land(io, player, (card, face), permit)
            }
            Action::Activate { source, ability } => self.activate(io, player, source, ability),
            Action::Special { card, action } => self.take_special(io, player, card, action),
            Action::Pass | Action::Concede => Ok(()),
        }
    }
}
