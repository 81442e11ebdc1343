//! Splicing cards onto a spell (702.47). The action says that some are, and which is asked next.

use super::plans::Plan;
use crate::interface::{Cause, Purpose, Way};
use crate::language::{Body, CastingCost, CastingKind, Effect, Select};
use crate::query::Scope;
use crate::rules::{At, Denied, Flow, Io, is_legal};
use crate::state::{Context, Done, Game, Ref, Thing, Things};
use crate::vocabulary::Keyword;

impl Plan {
    #[inline]
    pub(super) fn awaits_splicing(&self) -> bool {
        self.casting.paid(Keyword::Splice) && self.spliced.is_empty()
    }
}

impl Game {
    /// What a card in hand costs and adds, if it can be spliced onto this spell.
    fn splice_of(&self, plan: &Plan, card: Ref) -> Option<(&'static CastingCost, &'static Body)> {
        let (ghost, chars) = (self.ghost_in_place(plan.card, plan.object.base), self[card.id].base);
        let scope = Scope { ghost: Some(&ghost), ..self.scope_of(Some(card), plan.object.controller) }.about(plan.card);
        let mut costs = self.casting_costs(card, chars).map(|(_, cost)| cost);
        costs
            .find(|cost| cost.kind == CastingKind::Splice && card != plan.card && scope.holds(&cost.condition))
            .zip(chars.spell)
    }

    fn with_splices(&self, plan: &Plan, cards: &[Thing]) -> Plan {
        let mut spliced = Plan { spliced: cards.to_vec(), ..plan.clone() };
        for (cost, text) in cards.iter().filter_map(|card| self.splice_of(plan, card.object()?)) {
            spliced.price.add(&cost.cost, None);
            spliced.object.base = spliced.object.base.spliced_with(text);
        }
        spliced
    }

    /// The cards that can be spliced onto the spell, and the first with which it can be cast (702.47b).
    pub(super) fn splices(&self, plan: &Plan) -> Result<(Things, Thing), Denied> {
        let hand = self.seat(plan.object.controller).hand.iter().map(|&id| self.refer(id));
        let cards: Things = hand.filter(|&card| self.splice_of(plan, card).is_some()).map(Thing::from).collect();
        let check = |card: Thing| self.can_cast(&self.with_splices(plan, &[card]));
        for &card in &cards {
            if is_legal(check(card))? {
                return Ok((cards, card));
            }
        }
        let first = *cards.first().ok_or(Cause::NoSuchWay { way: Way::Keyword(Keyword::Splice) })?;
        check(first).map(|()| (cards, first))
    }

    pub(super) fn choose_splices(&self, io: Io, plan: &Plan) -> Flow<Plan> {
        let player = plan.object.controller;
        let (options, first) =
            self.splices(plan).map_err(|denied| self.halt(At(player, Some(plan.card.id.into())), denied))?;
        let (at, question) = (At(player, Some(plan.card.id.into())), (Purpose::Splice, &options[..], (1, u32::MAX)));
        let test = |cards: &[Thing]| self.can_cast(&self.with_splices(plan, cards));
        Ok(self.with_splices(plan, &self.choose_where(io, at, question, Things::from_elem(first, 1), test)?))
    }

    pub(super) fn reveal_splices(&mut self, io: Io, plan: &Plan, spell: Ref) -> Flow {
        static REVEAL: Effect = Effect::Reveal(Select::Var(0));
        let mut cx = Context::new(Some(spell), plan.object.controller);
        cx.bind(0, Done::things(plan.spliced[..].into()));
        self.run(io, &REVEAL, &mut cx).map(drop)
    }
}
