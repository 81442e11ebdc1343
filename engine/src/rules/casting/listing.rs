//! Listing the legal ways to play a card.

use super::permission::Basis;
use super::{Budget, Offered};
use crate::card::{Characteristics, Has, Layout};
use crate::interface::{Action, ObjectId, PlayerId, Way};
use crate::language::CastingKind;
use crate::state::{Game, Ref, Ways};
use crate::vocabulary::{Keyword, Type, Zone};
use smallvec::{SmallVec, smallvec};

impl Game {
    /// Lists every legal way to play a card.
    #[inline]
    pub(crate) fn list_plays(
        &self,
        player: PlayerId,
        id: ObjectId,
        offer: Offered<'_>,
        budget: &Budget<'_>,
        actions: &mut Vec<Action>,
    ) {
        let object = &self[id];
        let is_timely = offer.is_some() || budget.is_sorcery_time;
        // Nothing but its own text bears on such a card, so a glance at that can rule it out.
        let is_ordinary = offer.is_none() && !budget.is_bent && object.derived.is_none();
        for face in 0..self.playable_faces(id) {
            let chars = object.card.0.face(face);
            if is_timely && chars.is(Type::Land) && self.plan_land(player, id, face, offer).is_ok() {
                actions.push(Action::PlayLand { card: id, face });
            }
            let is_quick =
                chars.is(Type::Instant) || chars.has(Keyword::Flash) || chars.roles.has.contains(Has::OWN_TIMING);
            let is_priced_as_printed = is_ordinary
                && !chars.roles.has.contains(Has::OWN_DISCOUNT)
                && !chars.is_paid_for_with_objects()
                && !chars.has(Keyword::Prototype);
            let has_other_costs = chars.roles.has.contains(Has::OWN_CASTING) || object.zone == Some(Zone::Exile);
            let is_out = (is_ordinary && !is_timely && !is_quick)
                || (is_priced_as_printed && !has_other_costs && chars.cost.is_none_or(|cost| !budget.covers(cost)));
            if !is_out {
                self.list_casts(
                    player,
                    (self.refer(id), face, false),
                    offer,
                    is_priced_as_printed.then_some(budget),
                    actions,
                );
                if object.card.layout() == Layout::Prototype {
                    self.list_casts(player, (self.refer(id), face, true), offer, None, actions);
                }
            }
        }
    }

    fn list_casts(
        &self,
        player: PlayerId,
        (card, face, is_prototyped): (Ref, u8, bool),
        offer: Offered<'_>,
        budget: Option<&Budget<'_>>,
        actions: &mut Vec<Action>,
    ) {
        let (chars, bases) =
            (self[card.id].card.0.face(face), self.bases(player, card, face.max(is_prototyped.into()), offer));
        for (place, basis) in bases.iter().enumerate() {
            let is_covered = budget.is_none_or(|budget| match basis.alternative {
                Some((_, parts)) => budget.covers_parts(parts),
                None => chars.cost.is_some_and(|cost| budget.covers(cost)),
            });
            if !is_covered || bases[..place].iter().any(|earlier| earlier.way() == basis.way()) {
                continue;
            }
            let mut try_with = |extras: &[Way]| {
                if let Ok(plan) = &self.plan_on(player, (card, face), basis, extras, offer.is_some())
                    && self.can_cast(plan).is_ok()
                {
                    actions.push(Action::Cast { card: card.id, face, with: plan.casting.ways.to_vec() });
                }
            };
            if (chars.roles.has | self.chars(card.id).roles.has).contains(Has::OPTIONAL_COST) || is_prototyped {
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

        let optional = self.casting_costs(card, chars).into_iter().filter_map(|(way, cost)| match cost.kind {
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
