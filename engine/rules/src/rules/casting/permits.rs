//! The permissions by which a player may play a card (601.3).

use smallvec::SmallVec;

use super::Offered;
use super::plans::Plan;
use crate::card::{Characteristics, Key, Layout};
use crate::interface::{Description, PlayerId, Quote, Way};
use crate::language::{
    Continuous, CostPart, Filter, Node, Offer, Period, Permission, Rule, Select, Stat, Terms, Value,
};
use crate::query::{Ghost, Scope};
use crate::rules::asking::At;
use crate::rules::{Flow, Io};
use crate::state::{Context, Flags, Game, InForce, Nature, Ref, Use};
use crate::vocabulary::{Subtype, Type, Zone};

/// What comes with the permission that a card is played by.
#[derive(Clone, Copy)]
pub(crate) struct Permit {
    /// The source and key of the permission, and of the alternative cost, if they can be used once each turn.
    pub once: [Option<(Ref, Key)>; 2],
    pub terms: Option<&'static Terms>,
    /// What it costs on top of an alternative cost (118.9d).
    pub(super) further: &'static [CostPart],
    /// The keyword that gives it, such as retrace.
    pub(super) way: Option<Way>,
    pub xs: Xs,
}

/// 601.2e: the values of X for which a permission that asks about mana value covers a spell. It has a bit for each, and
/// the last stands for all that are higher too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Xs(u32);

impl Xs {
    pub const ALL: Self = Self(u32::MAX);
    pub(super) const NONE: Self = Self(0);

    pub(super) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub fn contains(self, x: u32) -> bool {
        self.0 >> x.min(u32::BITS - 1) & 1 == 1
    }
}

impl Permit {
    pub(super) const PLAIN: Self = Self { once: [None; 2], terms: None, further: &[], way: None, xs: Xs::ALL };

    fn is_by(&self, permission: &Permission) -> bool {
        self.terms.is_some_and(|terms| std::ptr::eq(terms, &permission.terms))
    }
}

/// What a cost asks for besides the mana cost, if it is paid in addition to that and not in its place.
pub(super) fn further_cost(cost: &'static [CostPart]) -> Option<&'static [CostPart]> {
    cost.strip_prefix(&[CostPart::OwnManaCost])
}

impl Game {
    /// The permissions in force that cover this face of the card.
    #[inline(never)]
    pub(super) fn permissions(
        &self,
        player: PlayerId,
        card: Ref,
        face: &Characteristics,
    ) -> SmallVec<[(&'static Permission, Permit); 1]> {
        let mut found = SmallVec::new();
        for in_force in &self.index.permissions.in_force {
            let Continuous::Rule(Rule::MayPlay(permission)) = in_force.effect else { continue };
            let ghost = self.ghost_in_place(card, face);
            let scope = Scope { ghost: Some(&ghost), ..self.scope_in_force(in_force) };
            let once = in_force.source.filter(|_| permission.once_each_turn).map(|source| (source, in_force.key()));
            if scope.player_matches(&permission.who, player)
                && !self.is_spent(once)
                && let xs = self.covered_xs(&scope, &permission.what, card, face)
                && xs != Xs::NONE
                && (self[card.id].zone != Some(Zone::Outside) || self.can_be_fetched(card.id))
            {
                found.push((
                    permission,
                    Permit { once: [once, None], terms: Some(&permission.terms), xs, ..Permit::PLAIN },
                ));
            }
        }
        // One that can be used again is used first.
        if found.len() > 1 {
            found.sort_by_key(|(it, permit): &(&Permission, Permit)| {
                (permit.xs != Xs::ALL, !it.terms.flash, permit.once[0].is_some() || it.most.is_some())
            });
        }
        found
    }

    pub(super) fn covered_xs(&self, scope: &Scope<'_>, what: &'static Filter, card: Ref, face: &Characteristics) -> Xs {
        let symbols = face.cost.map_or(0, |cost| cost.x);
        let reads_mana_value =
            |node: &Node<'_>| matches!(node, Node::Value(Value::Stat(Stat::ManaValue, Select::Candidate)));
        if symbols == 0 || !Node::Filter(what).descendants().iter().any(reads_mana_value) {
            return if scope.matches(what, card.into()) { Xs::ALL } else { Xs::NONE };
        }
        let is_covered = |x: &u32| {
            let mut spell = face.clone();
            spell.mana_value += x * symbols;
            Scope { ghost: Some(&self.ghost_in_place(card, &spell)), ..*scope }.matches(what, card.into())
        };
        Xs((0..u32::BITS).filter(is_covered).map(|x| 1 << x).sum())
    }

    /// Asks which permission is used, where several would do that differ only in what they cover and what comes of them.
    pub(super) fn choose_permit(&self, io: Io, plan: &Plan) -> Flow<Permit> {
        if plan.permit.terms.is_none() || self.index.permissions.in_force.len() < 2 {
            return Ok(plan.permit);
        }
        let (player, [planned, of_cost]) = (plan.object.controller, plan.permit.once);
        let all = self.permissions(player, plan.card, plan.object.base);
        let Some(&(model, _)) = all.iter().find(|(it, permit)| plan.permit.is_by(it) && permit.once[0] == planned)
        else {
            return Ok(plan.permit);
        };
        let mut rivals = Vec::<(&'static Permission, Permit)>::new();
        for &(it, permit) in all.iter().filter(|(it, _)| it.cost == model.cost && it.terms == model.terms) {
            let are_limited = planned.is_some() && permit.once[0].is_some();
            let differs = |known: &Permission| known.rider != it.rider || (are_limited && known.what != it.what);
            if rivals.iter().all(|(known, _)| differs(known)) {
                rivals.push((it, permit));
            }
        }
        if rivals.len() < 2 {
            return Ok(plan.permit);
        }
        let options = (0..).zip(rivals.iter().map(|&(it, _)| Description::Text(Quote::of(&it.what))));
        let (_, chosen) = rivals[self.pick_option(io, At(player, Some(plan.card.id.into())), options.collect())?];
        Ok(Permit { once: [chosen.once[0], of_cost], terms: chosen.terms, ..plan.permit })
    }

    /// The permission behind a permit, if more comes of its use than a note. It is asked before the card moves.
    pub(super) fn giver_of(&self, permit: &Permit, card: Ref, face: &Characteristics) -> Option<InForce> {
        permit.terms?;
        let is_it = |in_force: &&InForce| {
            let Continuous::Rule(Rule::MayPlay(it)) = in_force.effect else { return false };
            let ghost = self.ghost_in_place(card, face);
            let scope = Scope { ghost: Some(&ghost), ..self.scope_in_force(in_force) };
            (it.most.is_some() || it.rider.is_some())
                && permit.is_by(it)
                && permit.once[0].is_none_or(|once| in_force.source.map(|by| (by, in_force.key())) == Some(once))
                && self.covered_xs(&scope, &it.what, card, face) != Xs::NONE
        };
        self.index.permissions.in_force.iter().find(is_it).cloned()
    }

    /// Counts a use of a permission, and does what comes of it.
    #[inline(never)]
    pub(super) fn follow_up(&mut self, io: Io, giver: &InForce, played: Ref) -> Flow {
        let Continuous::Rule(Rule::MayPlay(permission)) = giver.effect else { return Ok(()) };
        if let (Some(_), Key::Lasting(timestamp), Some(left)) = (permission.most, giver.key(), self.shield_left(giver))
        {
            *left = left.saturating_sub(1);
            if *left == 0 {
                self.end_effect(timestamp);
                self.refresh();
            }
        }
        let context = Context::new(giver.source, giver.you);
        permission.rider.as_ref().map_or(Ok(()), |rider| self.apply_rider(io, rider, context, played, 1))
    }

    pub(super) fn is_spent(&self, once: Option<(Ref, Key)>) -> bool {
        once.is_some_and(|(source, key)| self.uses(source, key, Use::Started, Period::Turn) > 0)
    }

    /// The permission that costs least among those that leave the choice of an alternative cost open.
    pub(super) fn open_permit(&self, player: PlayerId, card: Ref, face: &Characteristics) -> Option<Permit> {
        let open = self.permissions(player, card, face).into_iter().filter_map(|(permission, permit)| {
            Some(Permit { further: permission.cost.as_deref().map_or(Some(&[][..]), further_cost)?, ..permit })
        });
        open.min_by_key(|permit| !permit.further.is_empty())
    }

    pub(super) fn ghost_in_place<'a>(&'a self, card: Ref, chars: &'a Characteristics) -> Ghost<'a> {
        Ghost::new(card, &self[card.id], chars)
    }

    pub(super) fn is_offered(&self, card: Ref, face: &Characteristics, (offer, scope): (&Offer, &Scope<'_>)) -> bool {
        let (object, ghost) = (&self[card.id], self.ghost_in_place(card, face));
        let has_back = object.card.layout() == Layout::Transform && object.nature == Nature::Card;
        (has_back || !offer.transformed) && Scope { ghost: Some(&ghost), ..*scope }.matches(&offer.filter, card.into())
    }

    /// 702.103d: a permission or an offer is judged on the Aura that it would be.
    pub(super) fn bestowing_permit(
        &self,
        player: PlayerId,
        card: Ref,
        face: &Characteristics,
        offer: Offered<'_>,
    ) -> Option<Permit> {
        let (object, mut aura) = (&self[card.id], face.clone());
        aura.types.remove(Type::Creature);
        aura.subtypes = Subtype::AURA.into();
        let is_at_hand =
            object.zone == Some(Zone::Hand) || (object.zone == Some(Zone::Command) && object.is(Flags::COMMANDER));
        match offer {
            Some(offered @ (offer, _)) => {
                (!offer.free && offer.keyword.is_none() && self.is_offered(card, &aura, offered))
                    .then_some(Permit { terms: Some(&offer.terms), ..Permit::PLAIN })
            }
            None if is_at_hand && object.owner == player => Some(Permit::PLAIN),
            None => self.open_permit(player, card, &aura),
        }
    }
}
