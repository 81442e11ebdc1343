//! The grounds on which a card can be cast, each with what is paid in place of its mana cost (118.9, 601.2b).

use smallvec::SmallVec;

use super::Offered;
use super::permits::{Permit, further_cost};
use crate::card::{Characteristics, Has, ReadDefinition};
use crate::interface::{ObjectId, PlayerId, Way};
use crate::language::{AbilityKind, CastingCost, CastingKind, Continuous, CostPart, Rule};
use crate::query::Scope;
use crate::rules::inherent::{self, FaceDown};
use crate::state::{Flags, Game, Nature, Note, Ref, SetAsideBy};
use crate::vocabulary::{Keyword, Zone};

fn is_nothing(cost: &[CostPart]) -> bool {
    cost.iter().all(|part| matches!(part, CostPart::Mana(mana) if mana.is_zero()))
}

/// One ground on which a card can be cast, with what is paid in place of its mana cost.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    /// None for the mana cost itself.
    pub alternative: Option<(Way, &'static [CostPart])>,
    pub(super) permit: Permit,
    pub(super) as_sorcery: bool,
}

const FACE_DOWN: [Keyword; 3] = [Keyword::Morph, Keyword::Megamorph, Keyword::Disguise];

impl Basis {
    pub(super) const PRINTED: Self = Self { alternative: None, permit: Permit::PLAIN, as_sorcery: false };

    /// For an alternative cost with no keyword.
    fn paying(cost: &'static [CostPart], permit: Permit) -> Self {
        let way = if cost.is_empty() { Way::Free } else { Way::Alternative };
        Self { alternative: Some((way, cost)), permit, as_sorcery: false }
    }

    pub(super) fn way(&self) -> Option<Way> {
        self.alternative.map(|(way, _)| way)
    }

    /// All that names it.
    pub(super) fn ways(&self) -> impl Iterator<Item = Way> + use<> {
        self.permit.way.into_iter().chain(self.way())
    }

    pub(super) fn is_discounted(&self) -> bool {
        self.permit.terms.is_some_and(|terms| terms.discount.is_some())
    }

    pub(super) fn is_face_down(&self) -> bool {
        matches!(self.way(), Some(Way::Keyword(keyword)) if FACE_DOWN.contains(&keyword))
    }

    /// Any of the keywords for casting face down names whichever the card has.
    pub(super) fn answers_to(&self, way: Way) -> bool {
        self.ways().any(|own| own == way)
            || (way == Way::Free && matches!(self.alternative, Some((Way::Alternative, cost)) if is_nothing(cost)))
            || (self.is_face_down() && way == Way::Keyword(Keyword::Morph))
    }
}

pub(super) fn way_of(keyword: Option<Keyword>, kind: CastingKind) -> Way {
    let is_additional = matches!(kind, CastingKind::Optional | CastingKind::Repeatable);
    keyword.map_or(if is_additional { Way::Additional } else { Way::Alternative }, Way::Keyword)
}

impl Game {
    /// The cards that have been exiled to be cast later.
    pub(super) fn cards_set_aside(&self) -> SmallVec<[ObjectId; 4]> {
        let is_it = |(card, note): &&(Ref, Note)| {
            matches!(note, Note::SetAside(..) | Note::PreparedBy(_)) && self.is_live(*card)
        };
        self.notes.iter().filter(is_it).map(|(card, _)| card.id).collect()
    }

    /// The costs that a face offers or demands, with those that the card has been granted where it is.
    #[inline]
    pub(super) fn casting_costs(
        &self,
        card: Ref,
        face: &'static Characteristics,
    ) -> impl Iterator<Item = (Way, &'static CastingCost)> {
        let granted = self.chars(card.id).granted().iter().map(|held| held.ability);
        let mut has_kicker = false;
        face.printed().iter().chain(granted).filter_map(move |ability| match &ability.kind {
            AbilityKind::Casting(cost)
                if ability.keyword == Some(Keyword::Kicker) && std::mem::replace(&mut has_kicker, true) =>
            {
                Some((Way::SecondKicker, &**cost))
            }
            AbilityKind::Casting(cost) => Some((way_of(ability.keyword, cost.kind), &**cost)),
            _ => None,
        })
    }

    /// Whether a face has one of these, or the card has been granted it.
    #[inline(always)]
    pub(super) fn offers(&self, card: Ref, face: &Characteristics, has: Has) -> bool {
        (self.possible_roles(face).has | self.chars(card.id).roles.has).intersects(has)
    }

    /// 118.9: the alternative costs that other objects offer for a face which this permit lets the player cast. Those that
    /// can be used again come first.
    fn granted_bases(&self, player: PlayerId, card: Ref, face: &Characteristics, permit: Permit) -> Vec<Basis> {
        let ghost = self.ghost_in_place(card, face);
        let offered = self.index.in_force.iter().filter_map(|in_force| {
            let Continuous::Rule(Rule::Alternative(offer)) = in_force.effect else { return None };
            let scope = Scope { ghost: Some(&ghost), ..self.scope_in_force(in_force) };
            let once = in_force.source.filter(|_| offer.once_each_turn).map(|source| (source, in_force.key()));
            let applies = scope.player_matches(&offer.who, player) && scope.matches(&offer.what, card.into());
            let permit = Permit { once: [permit.once[0], once], ..permit };
            (applies && !self.is_spent(once)).then(|| Basis::paying(&offer.cost, permit))
        });
        let mut bases: Vec<_> = offered.collect();
        bases.sort_by_key(|basis| basis.permit.once[1].is_some());
        bases
    }

    /// Whether an effect has taken a printed cost from the card where it is. That stops one that lets it be cast from
    /// there, while the others work on the stack.
    fn has_lost(&self, card: Ref, cost: &CastingCost) -> bool {
        let has_it = |chars: &Characteristics| {
            chars.abilities().any(|held| matches!(&held.ability.kind, AbilityKind::Casting(own) if **own == *cost))
        };
        self[card.id].derived.is_some() && has_it(self[card.id].base) && !has_it(self.chars(card.id))
    }

    #[inline(always)]
    pub(super) fn bases(&self, player: PlayerId, card: Ref, face: u8, offer: Offered<'_>) -> SmallVec<[Basis; 2]> {
        let (object, printed) = (&self[card.id], self[card.id].card.0.face(face));
        let is_just_in_hand = offer.is_none()
            && (object.owner, object.zone) == (player, Some(Zone::Hand))
            && !self.index.permissions.zones.contains(Zone::Hand)
            && !self.index.on_spells.discounted.has(player)
            && !(self.offers(card, printed, Has::ALTERNATIVE_COST) && self.offers(card, printed, Has::COST_IN_HAND));
        if is_just_in_hand {
            SmallVec::from_buf_and_len([Basis::PRINTED; 2], 1)
        } else {
            self.find_bases(player, card, face, offer)
        }
    }

    #[inline(never)]
    fn find_bases(&self, player: PlayerId, card: Ref, face: u8, offer: Offered<'_>) -> SmallVec<[Basis; 2]> {
        let (object, chars) = (&self[card.id], self[card.id].card.0.face(face));
        let (is_owner, zone) = (object.owner == player, object.zone);
        let instead = |way, cost| Basis { alternative: Some((way, cost)), ..Basis::PRINTED };
        let mut bases = SmallVec::new();
        let set_aside = |note: &Note| match *note {
            Note::SetAside(by, turn, whose) if whose == player => Some((by, turn)),
            _ => None,
        };
        let set_aside = if zone == Some(Zone::Exile) { self.notes_on(card).find_map(set_aside) } else { None };
        let set_aside =
            set_aside.filter(|&(by, turn)| offer.is_none() && (by == SetAsideBy::Adventure || turn < self.turn.number));
        // The permission to cast it for its mana cost, which any alternative cost of its own can then replace.
        let mut plain = None;
        let of_offer = Permit { terms: offer.map(|(offer, _)| &offer.terms), ..Permit::PLAIN };
        match offer {
            Some(offered) if !self.is_offered(card, chars, offered) => {}
            Some((offer, _)) if offer.free => bases.push(Basis { permit: of_offer, ..instead(Way::Free, &[]) }),
            Some((offer, _)) if !offer.cost.is_empty() => bases.push(Basis::paying(&offer.cost, of_offer)),
            Some((offer, scope)) if let Some(keyword) = offer.keyword => {
                // The card may have lost the keyword since it triggered.
                let earlier = scope.context.trigger_event.subjects.iter().filter_map(|it| it.object());
                let mut states = [chars, self.chars(card.id)].into_iter().chain(earlier.map(|it| self.facts(it).chars));
                let cost = states.find_map(|chars| chars.cost_on_offer(keyword, scope.grant));
                bases.extend(cost.map(|it| instead(Way::Keyword(keyword), &it.cost[..])));
            }
            Some(_) => plain = Some(of_offer),
            None => {
                let is_commander = zone == Some(Zone::Command) && object.is(Flags::COMMANDER);
                let is_back_from_adventure = face == 0 && matches!(set_aside, Some((SetAsideBy::Adventure, _)));
                let is_prepared = object.nature == Nature::Copy
                    && self.preparer_of(card).is_some_and(|preparer| self[preparer.id].controller == player);
                plain =
                    ((is_owner && (zone == Some(Zone::Hand) || is_commander)) || is_back_from_adventure || is_prepared)
                        .then_some(of_offer);
                let is_covered = zone.is_some_and(|zone| self.index.permissions.zones.contains(zone));
                for &(permission, permit) in is_covered.then(|| self.permissions(player, card, chars)).iter().flatten()
                {
                    match &permission.cost {
                        None => plain = plain.or(Some(permit)),
                        Some(cost) => bases.push(Basis::paying(cost, permit)),
                    }
                }
                if matches!(set_aside, Some((SetAsideBy::Keyword(Keyword::Plot), _))) {
                    bases.push(Basis { as_sorcery: true, ..instead(Way::Keyword(Keyword::Plot), &[]) });
                }
            }
        }
        let costs = || self.casting_costs(card, chars);
        let is_open = |cost: &CastingCost| self.scope_of(Some(card), player).holds(&cost.condition);
        // A permission with a further cost goes by "alternative", unless a cost of the card's own needs that name.
        let dearer = || offer.is_none().then(|| self.open_permit(player, card, chars)).flatten();
        if plain.is_none()
            && costs().any(|(way, cost)| (way, cost.kind) == (Way::Alternative, CastingKind::Alternative))
            && let Some(permit) = dearer()
        {
            bases.retain(|basis: &mut Basis| basis.alternative.is_none_or(|(_, cost)| further_cost(cost).is_none()));
            plain = Some(permit);
        }
        if let Some(permit) = plain {
            bases.insert(0, Basis { permit, ..Basis::PRINTED });
        }
        // 702.81a, 702.127a, 702.133a: these keywords are permissions, where flashback and the like are alternative costs.
        let mut by_keyword = SmallVec::<[Permit; 1]>::new();
        let is_usable_from =
            |from, cost| is_owner && offer.is_none() && zone == Some(from) && !self.has_lost(card, cost);
        for (way, cost) in costs() {
            if let (CastingKind::From(from), Way::Keyword(Keyword::Retrace | Keyword::JumpStart | Keyword::Aftermath)) =
                (cost.kind, way)
                && is_usable_from(from, cost)
            {
                by_keyword.extend(further_cost(&cost.cost).map(|further| Permit {
                    further,
                    way: Some(way),
                    ..Permit::PLAIN
                }));
            }
        }
        for (way, cost) in costs() {
            let on_its_own = |is_usable: bool| is_usable.then_some(Permit::PLAIN);
            let (permit, parts) = match cost.kind {
                CastingKind::Alternative if way == Way::Keyword(Keyword::Bestow) => {
                    (self.bestowing_permit(player, card, chars, offer), &cost.cost[..])
                }
                CastingKind::Alternative => (plain.or_else(dearer), &cost.cost[..]),
                // 601.3e: a permission is judged on the spell that it would be.
                CastingKind::FaceDown if offer.is_none() && !matches!(zone, Some(Zone::Hand | Zone::Command)) => {
                    (self.open_permit(player, card, inherent::face_down(FaceDown::Plain)), &[][..])
                }
                CastingKind::FaceDown => (plain, &[][..]),
                CastingKind::From(from) => (on_its_own(is_usable_from(from, cost)), &cost.cost[..]),
                CastingKind::Foretell => {
                    (on_its_own(matches!(set_aside, Some((SetAsideBy::Keyword(Keyword::Foretell), _)))), &cost.cost[..])
                }
                _ => continue,
            };
            // A second cost of one keyword, such as a granted flashback, is told from the first as "alternative".
            let has_namesake = |it: &Basis| it.alternative.is_some_and(|(named, other)| named == way && other != parts);
            let second = (way != Way::Alternative && bases.iter().any(has_namesake)).then_some(Way::Alternative);
            let permit = permit.filter(|_| is_open(cost)).map(|it| Permit { way: it.way.or(second), ..it });
            bases.extend(permit.map(|permit| Basis { permit, ..instead(way, parts) }));
        }
        let mut add = |basis: Basis| {
            let second = bases.iter().any(|it| it.way() == basis.way()).then_some(Way::Alternative);
            bases.push(Basis { permit: Permit { way: basis.permit.way.or(second), ..basis.permit }, ..basis });
        };
        if matches!(set_aside, Some((SetAsideBy::Keyword(Keyword::Foretell), _))) {
            let given = |note: &Note| if let Note::ForetoldFor(cost) = note { Some(*cost) } else { None };
            self.notes_on(card).filter_map(given).for_each(|cost| add(instead(Way::Keyword(Keyword::Foretell), cost)));
        }
        for offered in self.offered_costs(player, card, chars) {
            if offered.cost.kind == CastingKind::Alternative
                && is_open(offered.cost)
                && let Some(permit) = plain.or_else(dearer)
            {
                let permit = Permit { xs: permit.xs.and(offered.xs), ..permit };
                add(Basis { permit, ..instead(offered.way, &offered.cost.cost) });
            }
        }
        if self.index.on_spells.discounted.has(player) {
            for permit in plain.or_else(dearer).into_iter().chain(by_keyword.iter().copied()) {
                bases.extend(self.granted_bases(player, card, chars, permit));
            }
        }
        for permit in by_keyword {
            let own = costs().filter(|(_, cost)| cost.kind == CastingKind::Alternative && is_open(cost));
            bases.extend(own.map(|(way, cost)| Basis { permit, ..instead(way, &cost.cost) }));
        }
        bases
    }
}
