//! Listing a player's legal actions.

use smallvec::{SmallVec, smallvec};

use super::permission::Basis;
use super::{Budget, Offered};
use crate::card::{Characteristics, Has, Layout, Sorts};
use crate::interface::{Action, ObjectId, PlayerId, Way};
use crate::language::CastingKind;
use crate::state::{Flags, Game, Note, Ref, Ways};
use crate::vocabulary::{Keyword, Type, Zone, Zones};

impl Game {
    /// Everything but passing, mana abilities and conceding, in the order hand, other zones, battlefield.
    pub(crate) fn list_actions(&self, player: PlayerId, actions: &mut Vec<Action>) {
        self.list_within(&Budget::new(self, player), actions);
    }

    /// The legal actions, found with none of the shortcuts that [`Game::list_actions`] takes.
    pub(crate) fn every_legal_action(&self, player: PlayerId) -> Vec<Action> {
        let mut actions = vec![Action::Pass];
        self.list_within(&Budget::thorough(self, player), &mut actions);
        actions
    }

    #[inline(never)]
    fn list_within(&self, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        let (index, player, seat) = (&self.index, budget.player, self.seat(budget.player));
        let (leave, whole) = match budget.is_thorough && !index.leave.permissions.is_empty() {
            true => (Zones::ALL, Zones::ALL),
            false => (index.leave.zones, index.leave.whole_zones),
        };
        let has_leave = |id, zone| whole.contains(zone) || index.leave.cards.contains(&id);
        let is_worth_a_look = |zone| (leave | index.ever_activates).contains(zone);
        let mut consider = |id, zone, is_playable| self.list_for(id, zone, is_playable, budget, actions);

        seat.hand.iter().for_each(|&id| consider(id, Zone::Hand, true));
        if is_worth_a_look(Zone::Graveyard) || index.ever_has.contains(Has::CASTS_ELSEWHERE) {
            for &id in &seat.graveyard {
                let is_playable = self.chars(id).roles.has.contains(Has::CASTS_ELSEWHERE)
                    || (leave.contains(Zone::Graveyard) && has_leave(id, Zone::Graveyard));
                consider(id, Zone::Graveyard, is_playable);
            }
        }
        let is_any_set_aside =
            !self.exile.is_empty() && self.notes.iter().any(|(_, note)| matches!(note, Note::SetAside(..)));
        if is_worth_a_look(Zone::Exile) || is_any_set_aside {
            for &id in &self.exile {
                consider(id, Zone::Exile, has_leave(id, Zone::Exile) || (is_any_set_aside && self.is_set_aside(id)));
            }
        }
        self.command.iter().for_each(|&id| consider(id, Zone::Command, self[id].is(Flags::COMMANDER)));
        if leave.contains(Zone::Library) || leave.contains(Zone::Graveyard) {
            for other in self.players_from(player) {
                self.top(other, 1).for_each(|card| consider(card.id, Zone::Library, has_leave(card.id, Zone::Library)));
                for &id in self.seat(other).graveyard.iter().filter(|_| other != player) {
                    consider(id, Zone::Graveyard, has_leave(id, Zone::Graveyard));
                }
            }
        }
        self.listed(Sorts::ACTIONS).for_each(|listed| consider(listed.id, Zone::Battlefield, false));
    }

    #[inline(always)]
    fn list_for(&self, id: ObjectId, zone: Zone, is_playable: bool, budget: &Budget<'_>, actions: &mut Vec<Action>) {
        let (object, roles, player) = (&self[id], &self.chars(id).roles, budget.player);
        if is_playable {
            // Nothing but its own text bears on such a card, so a glance at that can rule it out.
            let is_ordinary = !budget.is_bent && object.derived.is_none() && !object.is(Flags::FACE_DOWN);
            if !is_ordinary || object.card.0.faces.len() > 1 || self.might_be_played(object.base, zone, budget) {
                self.list_plays(player, id, None, budget, actions);
            }
        }
        if roles.activates.contains(zone) && (object.controller == player || roles.has.contains(Has::SHARED_ABILITY)) {
            self.list_activations(id, budget, actions);
        }
        if (zone == Zone::Hand && roles.has.contains(Has::SPECIAL_ACTION))
            || (zone == Zone::Battlefield && object.is(Flags::FACE_DOWN))
        {
            self.list_specials(player, id, actions);
        }
    }

    /// It is false only if the face's own text rules it out, by its timing or its mana.
    #[inline(always)]
    fn might_be_played(&self, face: &Characteristics, zone: Zone, budget: &Budget<'_>) -> bool {
        let sorts = face.printed_sorts;
        match face.cost {
            _ if !budget.is_sorcery_time && !sorts.contains(Sorts::QUICK) => false,
            None if face.is(Type::Land) && sorts.contains(Sorts::ONE_PRICE) => self.has_land_drop(budget.player),
            // A card in exile may have been plotted, whatever its text says.
            Some(cost) if sorts.contains(Sorts::ONE_PRICE) && zone != Zone::Exile => budget.covers(cost),
            _ => true,
        }
    }

    /// Lists every legal way to play a card.
    #[inline(never)]
    pub(crate) fn list_plays(
        &self,
        player: PlayerId,
        id: ObjectId,
        offer: Offered<'_>,
        budget: &Budget<'_>,
        actions: &mut Vec<Action>,
    ) {
        let (object, card) = (&self[id], self.refer(id));
        let is_ordinary = offer.is_none() && !budget.is_bent && object.derived.is_none();
        for face in 0..self.playable_faces(id) {
            let chars = object.card.0.face(face);
            if chars.is(Type::Land) {
                if self.plan_land(player, id, face, offer).is_ok() {
                    actions.push(Action::PlayLand { card: id, face });
                }
                // A land can be cast only face down.
                if !self.offers(card, chars, Has::ALTERNATIVE_COST) {
                    continue;
                }
            }
            let is_priced_as_printed = is_ordinary && !chars.printed_sorts.contains(Sorts::CHEAPER);
            self.list_casts((card, face, false), offer, (budget, is_priced_as_printed), actions);
            if object.card.layout() == Layout::Prototype {
                self.list_casts((card, face, true), offer, (budget, false), actions);
            }
        }
    }

    #[inline]
    fn list_casts(
        &self,
        (card, face, is_prototyped): (Ref, u8, bool),
        offer: Offered<'_>,
        (budget, is_priced_as_printed): (&Budget<'_>, bool),
        actions: &mut Vec<Action>,
    ) {
        let (chars, player) = (self[card.id].card.0.face(face), budget.player);
        let bases = self.bases(player, card, face.max(is_prototyped.into()), offer);
        for (place, basis) in bases.iter().enumerate() {
            let is_covered = !is_priced_as_printed
                || match basis.alternative {
                    Some((_, parts)) => basis.is_face_down() || budget.covers_parts(parts),
                    None => chars.cost.is_some_and(|cost| budget.covers(cost)),
                };
            if !is_covered || bases[..place].iter().any(|earlier| earlier.way() == basis.way()) {
                continue;
            }
            let mut try_with = |extras: &[Way]| {
                if let Ok(plan) = &self.plan_on(player, (card, face), basis, extras, offer.is_some())
                    && matches!(self.consider(plan, |pitch| budget.allows(pitch)), Ok(true))
                {
                    actions.push(Action::Cast { card: card.id, face, with: plan.casting.ways.to_vec() });
                }
            };
            if is_prototyped || self.offers(card, chars, Has::OPTIONAL_COST) {
                self.optional_costs(card, chars, basis, is_prototyped).iter().for_each(|extras| try_with(extras));
            } else {
                try_with(&[]);
            }
        }
    }

    /// The combinations of optional costs to offer. One that can be paid many times is offered up to three times.
    fn optional_costs(
        &self,
        card: Ref,
        chars: &'static Characteristics,
        basis: &Basis,
        is_prototyped: bool,
    ) -> SmallVec<[Ways; 2]> {
        let mut combinations: SmallVec<[Ways; 2]> =
            smallvec![is_prototyped.then_some(Way::Keyword(Keyword::Prototype)).into_iter().collect()];

        let optional = self.casting_costs(card, chars).filter_map(|(way, cost)| match cost.kind {
            CastingKind::Optional => Some((way, 1)),
            CastingKind::Repeatable => Some((way, 3)),
            _ => None,
        });
        for (way, most) in optional.filter(|_| !basis.is_face_down()) {
            for (place, times) in (0..combinations.len()).flat_map(|place| (1..=most).map(move |times| (place, times)))
            {
                let more = combinations[place].iter().copied().chain(std::iter::repeat_n(way, times)).collect();
                if !combinations.contains(&more) {
                    combinations.push(more);
                }
            }
        }
        combinations
    }
}
