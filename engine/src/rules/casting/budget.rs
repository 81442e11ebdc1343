//! What is the same for all of a player's actions, and settles most of them without a search through their choices.

use std::cell::OnceCell;

use super::announcing::{Fixed, Pitch};
use super::costs::{Bill, Outlay};
use crate::interface::PlayerId;
use crate::language::{CostPart, On, Quantity, Rule, Target, Value};
use crate::query::Scope;
use crate::rules::mana::{Reserved, Wallet};
use crate::state::Game;
use crate::vocabulary::{ManaCost, Zone};

pub(crate) struct Budget<'a> {
    game: &'a Game,
    pub(super) player: PlayerId,
    wallet: OnceCell<Option<Wallet>>,
    pub(super) is_sorcery_time: bool,
    /// Some effect lets spells be cast sooner or for less than their text says.
    pub(super) is_bent: bool,
    /// Nothing is to be settled at a glance.
    pub(super) is_thorough: bool,
}

impl<'a> Budget<'a> {
    #[inline]
    pub fn new(game: &'a Game, player: PlayerId) -> Self {
        let (index, is_sorcery_time) = (&game.index, game.is_sorcery_time(player));
        let bends = |(rule, _): (&Rule, _)| matches!(rule, Rule::AsThoughFlash(_) | Rule::CostsLess(..));
        let is_bent = index.reach.contains(Zone::Stack)
            || index.leave.changes_costs
            || (index.bends_casting && game.rules().any(bends));
        Self { game, player, wallet: OnceCell::new(), is_sorcery_time, is_bent, is_thorough: false }
    }

    /// One that leaves every action to the full checks.
    pub(super) fn thorough(game: &'a Game, player: PlayerId) -> Self {
        Self { is_bent: true, is_thorough: true, ..Self::new(game, player) }
    }

    #[inline]
    fn wallet(&self) -> Option<&Wallet> {
        self.wallet.get_or_init(|| self.game.wallet(self.player, &Reserved::default())).as_ref()
    }

    /// It is false only if the cost certainly cannot be paid.
    #[inline]
    pub(super) fn covers(&self, cost: &ManaCost) -> bool {
        self.is_bent || self.wallet().is_none_or(|wallet| cost.least() <= wallet.total)
    }

    #[inline]
    pub(super) fn covers_parts(&self, cost: &[CostPart]) -> bool {
        cost.iter().all(|part| if let CostPart::Mana(mana) = part { self.covers(mana) } else { true })
    }

    /// Whether there is a legal way to make all the choices for a spell or ability, and to pay for it.
    #[inline]
    pub(super) fn allows(&self, pitch: &Pitch<'_>) -> bool {
        self.glance(pitch).unwrap_or_else(|| pitch.complete(Fixed::default()).is_ok())
    }

    /// With one mode, at most one target and a fixed price, the target and the payment have nothing to do with each
    /// other.
    #[inline]
    fn glance(&self, pitch: &Pitch<'_>) -> Option<bool> {
        let (scope, (price, event)) = (Scope { ghost: pitch.ghost.as_ref(), ..pitch.scope }, pitch.price.as_ref()?);
        if self.is_thorough || !pitch.is_priced_as_it_stands() || price.has_x() {
            return None;
        }
        let target = match pitch.body.map_or(&[][..], |body| &body.modes[0].targets) {
            [] => None,
            [Target { filter, count: Quantity::Exactly(Value::N(1)), divide: None, .. }] => Some(filter),
            _ => return None,
        };
        let source = scope.this?;
        let outlay = if matches!(event.on, On::Casts) { Outlay::Cast(source) } else { Outlay::Activate(source) };
        let is_only_mana = price.parts.is_empty() && !price.is_unpayable && !price.any_mana && !scope.is_helped(outlay);
        let counted = if is_only_mana { self.wallet().and_then(|wallet| wallet.pays(&price.mana)) } else { None };
        Some(
            counted.unwrap_or_else(|| scope.can_pay(&Bill::new(price, &scope, outlay)).is_ok())
                && target.is_none_or(|filter| scope.has_target(pitch.id, filter)),
        )
    }
}
