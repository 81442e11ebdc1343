//! Another player's paying a part of a spell's cost (702.132).

use super::announcing::highest;
use super::costs::{Bill, Price};
use crate::interface::{Ask, PlayerId, Purpose};
use crate::limits::Limit;
use crate::query::Scope;
use crate::rules::{Flow, Io, is_legal};
use crate::state::{Context, Game, Thing, Things};
use crate::vocabulary::{Mana, ManaCost};

impl Bill {
    /// So much of its generic mana, as a bill of its own.
    fn share(&self, scope: &Scope<'_>, generic: u32) -> Self {
        Self::new(&Price { mana: ManaCost::generic(generic), ..Price::default() }, scope, self.outlay)
    }

    fn less(&self, generic: u32) -> Self {
        let mut rest = self.clone();
        rest.mana.generic -= generic;
        rest
    }
}

impl Scope<'_> {
    /// The most of a bill that another player could pay.
    fn most_help(&self, bill: &Bill, helper: PlayerId) -> Result<u32, Limit> {
        let theirs = Scope { you: helper, actor: helper, ..*self };
        highest(0, |share| Ok(share <= bill.mana.generic && is_legal(theirs.can_pay(&bill.share(&theirs, share)))?))
    }

    /// What is left of a bill with the most help that there is. Nobody has to give any, so only a script counts on it.
    pub(super) fn with_most_help(&self, bill: &Bill) -> Result<Bill, Limit> {
        let mut helpers = self.game.players_from(self.you).skip(1).filter(|_| self.game.progress.is_scripted);
        let most = helpers.try_fold(0, |most, helper| self.most_help(bill, helper).map(|share| share.max(most)))?;
        Ok(bill.less(most))
    }
}

impl Game {
    /// Has a player of the caster's choice pay as much as they like. It gives what they spent, and what is left to pay.
    #[inline(never)]
    pub(super) fn assist(&mut self, io: Io, cx: &Context, bill: &Bill) -> Flow<(Mana, Bill)> {
        let (scope, mut helpers) = (self.scope(cx), Things::new());
        let is_enough = |share: u32| is_legal(scope.can_pay(&bill.less(share)));
        for player in self.players_from(cx.you).skip(1).filter(|_| bill.mana.generic > 0) {
            helpers.extend(is_enough(scope.most_help(bill, player)?)?.then_some(player.into()));
        }
        let Some(helper) = self.choose_one(io, cx.at(cx.you), Purpose::Cost, &helpers)?.and_then(Thing::player) else {
            return Ok((Mana::NONE, bill.clone()));
        };
        let max = scope.most_help(bill, helper)?;
        let min = if is_enough(0)? { 0 } else { 1 + highest(0, |share| Ok(share < max && !is_enough(share)?))? };
        let share = self.number(io, cx.at(helper), Ask::Number { min, max }, (min, max), min)?;
        let mut theirs = Context::new(cx.this, helper);
        let part = bill.share(&self.scope(&theirs), share);
        Ok((self.pay(io, &mut theirs, &part)?, bill.less(share)))
    }
}
