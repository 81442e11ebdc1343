//! What is settled before a spell is put on the stack or a land is played: its face, its timing and its price.

use std::ops::Range;

use super::Offered;
use super::bases::Basis;
use super::costs::{Price, choice_in};
use super::permits::Permit;
use crate::card::{BOTH_HALVES, Characteristics, Has, Layout, ReadDefinition};
use crate::interface::{Action, Cause, ObjectId, PlayerId, Reason, Way};
use crate::language::{Body, CastingKind, CostPart, Filter, On, Rule};
use crate::query::{Scope, Searchable};
use crate::rules::inherent::FaceDown;
use crate::rules::{Denied, Why, decided, inherent, is_legal, need};
use crate::state::{Casting, Flags, Game, Happening, Note, Object, Ref, SetAsideBy, Thing, Ways};
use crate::vocabulary::{Keyword, ManaCost, Type, Zone};

/// Everything that is settled before a spell is put on the stack.
#[derive(Clone)]
pub(crate) struct Plan {
    pub(super) card: Ref,
    /// The cards that are spliced onto it, in order.
    pub(super) spliced: Vec<Thing>,
    /// The spell, as it will be.
    pub(super) object: Object,
    pub(super) casting: Casting,
    pub(super) price: Price,
    pub(super) permit: Permit,
    /// Whether it may be cast now even without flash.
    pub(super) is_timely: bool,
    pub(super) as_sorcery: bool,
}

impl Plan {
    #[inline(always)]
    pub(super) fn body(&self) -> Option<&'static Body> {
        match self.object.base.spell {
            _ if self.casting.paid(Keyword::Bestow) => Some(&inherent::BESTOWED),
            _ if self.casting.paid(Keyword::Mutate) => Some(&inherent::MUTATING),
            body => body,
        }
    }
}

const FUSE: Way = Way::Keyword(Keyword::Fuse);
/// 702.146a, 702.162a: the keywords whose cost casts the back face.
const TRANSFORMING: [Keyword; 2] = [Keyword::Disturb, Keyword::MoreThanMeetsTheEye];

impl Game {
    /// 702.62c: whether timing and prohibitions would let the player put the card on the stack from their hand.
    pub(super) fn could_begin_casting(&self, player: PlayerId, card: Ref) -> Result<(), Denied> {
        let plan = self.plan_on(player, (card, 0), &Basis::PRINTED, &[], None)?;
        Ok(self.consider(&plan, |announcement| announcement.check_bans(0))??)
    }

    /// The faces of a card that can be chosen as it is played.
    #[inline]
    pub(super) fn playable_faces(&self, id: ObjectId) -> Range<u8> {
        match self[id].card.layout() {
            Layout::Split | Layout::Modal | Layout::Adventure => 0..self[id].card.0.faces.len() as u8,
            // 722.3: the card is cast as its first face, and a prepared copy is nothing but the second.
            Layout::Preparation => self[id].face..self[id].face + 1,
            _ => 0..1,
        }
    }

    /// 702.102a.
    pub(super) fn can_fuse(&self, player: PlayerId, id: ObjectId) -> bool {
        let is_in_hand = (self[id].owner, self[id].zone) == (player, Some(Zone::Hand));
        is_in_hand && self[id].card.layout() == Layout::Split && self.chars(id).has(Keyword::Fuse)
    }

    pub(crate) fn plan_cast(
        &self,
        player: PlayerId,
        (id, face, with): (ObjectId, u8, &[Way]),
        offer: Offered<'_>,
    ) -> Result<Plan, Denied> {
        let card = self.refer(id);
        // The back face of a card that is cast transformed may be named or not.
        let may_transform = || {
            offer.is_some_and(|(offer, _)| offer.transformed)
                || TRANSFORMING.iter().any(|&it| self[id].card.0.face(0).has(it))
        };
        let face = if self[id].card.layout() == Layout::Transform && may_transform() { 0 } else { face };
        need(self.playable_faces(id).contains(&face), Cause::NoSuchFace)?;
        let is_fused = with.contains(&FUSE);
        need(!is_fused || self.can_fuse(player, id), Cause::NoSuchWay { way: FUSE })?;
        let unfused: Ways = with.iter().copied().filter(|&way| way != FUSE).collect();
        let (face, with) = (if is_fused { BOTH_HALVES } else { face }, &unfused[..]);
        let no_leave = || Why::from(Cause::NoLeaveToCast).with(player);
        need(!matches!(self[id].zone, Some(Zone::Battlefield | Zone::Stack)), no_leave())?;
        // 718.3a: whether it may be cast prototyped is judged on what it would then be.
        let is_prototyped =
            self[id].card.layout() == Layout::Prototype && with.contains(&Way::Keyword(Keyword::Prototype));
        let bases = self.bases(player, card, if is_prototyped { 1 } else { face }, offer);
        need(!bases.is_empty(), no_leave())?;
        let unanswered = |basis: &&Basis| with.iter().filter(|&&way| !basis.answers_to(way)).count();
        let named = bases.iter().min_by_key(unanswered).filter(|basis| unanswered(basis) < with.len());
        let plan = |basis: &Basis| {
            let mut extras = Ways::new();
            with.iter().filter(|&&way| !basis.answers_to(way)).for_each(|&way| extras.push(way));
            self.plan_on(player, (card, face), basis, &extras, offer)
        };
        // An alternative cost with no keyword need not be named when it is the only way to pay.
        let unnamed = bases.iter().skip(1).find(|basis| matches!(basis.way(), Some(Way::Alternative | Way::Free)));
        let is_cost = |why: Why| why.cause.reason() == Reason::Cost;
        let basis = match unnamed.filter(|_| named.is_none()) {
            Some(basis) if decided(self.can_cast(&plan(&bases[0])?))?.is_err_and(is_cost) => basis,
            _ => named.unwrap_or(&bases[0]),
        };
        // Of several that go by one name, it is the first that can be paid.
        let namesakes = || {
            bases.iter().filter(|other| {
                basis.way().is_some() && basis.ways().all(|way| other.answers_to(way)) && other.way() == basis.way()
            })
        };
        for namesake in namesakes().filter(|_| namesakes().count() > 1) {
            let plan = plan(namesake)?;
            if is_legal(self.can_cast(&plan))? {
                return Ok(plan);
            }
        }
        Ok(plan(basis)?)
    }

    #[inline(always)]
    pub(super) fn plan_on(
        &self,
        player: PlayerId,
        (card, face): (Ref, u8),
        basis: &Basis,
        extras: &[Way],
        offer: Offered<'_>,
    ) -> Result<Plan, Why> {
        let definition = self[card.id].card.0;
        let printed = definition.face(face);
        let is_prototyped =
            definition.layout == Layout::Prototype && extras.contains(&Way::Keyword(Keyword::Prototype));
        let is_transformed = matches!(basis.way(), Some(Way::Keyword(keyword)) if TRANSFORMING.contains(&keyword))
            || offer.is_some_and(|(offer, _)| offer.transformed);
        let face = if is_prototyped || is_transformed { 1 } else { face };
        let mut object = Object {
            face: if face == BOTH_HALVES { 0 } else { face },
            zone: Some(Zone::Stack),
            holder: player,
            controller: player,
            ..self[card.id]
        };
        object.flags.set(Flags::FACE_DOWN, basis.is_face_down());
        object.base = match basis.is_face_down() {
            true if basis.way() == Some(Way::Keyword(Keyword::Disguise)) => inherent::face_down(FaceDown::Disguised),
            true => inherent::face_down(FaceDown::Plain),
            false if basis.way() == Some(Way::Keyword(Keyword::Cleave)) => definition.face(face).cleaved(),
            false => definition.face(face),
        };
        need(!object.base.is(Type::Land), Cause::LandIsNotCast)?;

        let mut price = Price::default();
        match basis.alternative {
            _ if basis.is_face_down() => price.mana = ManaCost::generic(3),
            Some((_, parts)) => price.add(parts, object.base.cost),
            None => {
                (price.mana, price.is_unpayable) =
                    (object.base.cost.cloned().unwrap_or_default(), object.base.cost.is_none())
            }
        }
        price.add(basis.permit.further, None);
        if !extras.is_empty() || self.offers(card, printed, Has::ADDITIONAL_COST) {
            let mut extras = Ways::from_slice(extras);
            extras.retain(|way| !is_prototyped || *way != Way::Keyword(Keyword::Prototype));
            extras.retain(|way| *way != Way::Keyword(Keyword::Splice));
            self.add_additional_costs(player, (card, printed), basis, extras, &mut price)?;
        }
        // 903.8.
        if self[card.id].zone == Some(Zone::Command) {
            price.mana.generic = price.mana.generic.saturating_add(self.tax_on(player, card.id));
        }
        let mut ways = Ways::new();
        basis.ways().for_each(|way| ways.push(way));
        extras.iter().for_each(|&way| ways.push(way));
        if face == BOTH_HALVES {
            ways.push(FUSE);
        }
        let terms = basis.permit.terms;
        if let Some(terms) = terms {
            (price.spendable, price.discount) = (terms.mana, terms.discount.as_ref());
            price.mana.generic = price.mana.generic.saturating_add(terms.surcharge.into());
        }
        let is_own =
            |parts: &[CostPart]| self.casting_costs(card, printed).any(|(_, own)| std::ptr::eq(&own.cost[..], parts));
        let for_own_alternative = matches!(basis.alternative, Some((Way::Alternative, parts)) if is_own(parts));
        let casting = Casting {
            from: self[card.id].zone,
            by: Some(player),
            ways,
            for_own_alternative,
            exile_after: terms.is_some_and(|it| it.exile_after),
            ..Casting::default()
        };
        let is_timely = offer.is_some() || self.is_sorcery_time(player) || terms.is_some_and(|it| it.flash);
        Ok(Plan {
            card,
            spliced: Vec::new(),
            object,
            casting,
            price,
            permit: basis.permit,
            is_timely,
            as_sorcery: basis.as_sorcery,
        })
    }

    /// Adds the costs that a face demands, and those of its optional costs that are named.
    #[inline(never)]
    fn add_additional_costs(
        &self,
        player: PlayerId,
        (card, printed): (Ref, &'static Characteristics),
        basis: &Basis,
        mut unmatched: Ways,
        price: &mut Price,
    ) -> Result<(), Why> {
        for (way, cost) in self.all_casting_costs(player, card, printed).filter(|_| !basis.is_face_down()) {
            let wanted = unmatched.iter().filter(|&&extra| extra == way).count();
            let times = match cost.kind {
                CastingKind::Required => 1,
                CastingKind::Optional => wanted.min(1),
                CastingKind::Repeatable => wanted,
                _ => 0,
            };
            for _ in (0..times).filter(|_| self.scope_of(Some(card), player).holds(&cost.condition)) {
                price.add(&cost.cost, None);
                if let Some(place) =
                    unmatched.iter().position(|&extra| extra == way && cost.kind != CastingKind::Required)
                {
                    unmatched.remove(place);
                }
            }
        }
        unmatched.first().map_or(Ok(()), |&way| Err(Cause::NoSuchWay { way }.into()))
    }

    /// 305.2.
    #[inline(always)]
    pub(super) fn has_land_drop(&self, player: PlayerId) -> bool {
        let extra = || {
            self.rules().map(|(rule, scope)| match rule {
                Rule::ExtraLands(who, more) if scope.player_matches(who, player) => u32::from(*more),
                _ => 0,
            })
        };
        self.seat(player).lands_played == 0 || self.seat(player).lands_played <= extra().sum()
    }

    /// 305.1 to 305.3.
    pub(crate) fn plan_land(
        &self,
        player: PlayerId,
        id: ObjectId,
        face: u8,
        offer: Offered<'_>,
    ) -> Result<Permit, Why> {
        let card = self.refer(id);
        need(self.playable_faces(id).contains(&face) && self[id].card.0.face(face).is(Type::Land), Cause::NotALand)?;
        let chars = self[id].card.0.face(face);
        let is_at_hand = (self[id].owner, self[id].zone) == (player, Some(Zone::Hand))
            || self
                .notes_on(card)
                .any(|note| matches!(note, Note::SetAside(SetAsideBy::Adventure, _, whose) if *whose == player));
        let permit = match offer {
            Some(offered) => (offered.0.lands && self.is_offered(card, chars, offered)).then_some(Permit::PLAIN),
            None if is_at_hand => Some(Permit::PLAIN),
            None if self[id].zone == Some(Zone::Battlefield) => None,
            None => self
                .permissions(player, card, chars)
                .into_iter()
                .find(|(permission, _)| permission.lands)
                .map(|(_, permit)| permit),
        };
        let permit = permit.ok_or(Why::from(Cause::NoLeaveToPlay).with(player))?;
        need(self.is_active(player), Cause::LandInOthersTurn)?;
        if offer.is_none() && !self.is_sorcery_time(player) && !self.chars(id).has(Keyword::Flash) {
            return Err(Cause::LandTiming { now: self.untimely(player) }.into());
        }
        need(self.has_land_drop(player), Cause::NoLandPlayLeft)?;
        if self.index.forbids & On::PlaysLand.kinds() != 0 {
            let ghost = self.ghost_in_place(card, chars);
            let scope = Scope { ghost: Some(&ghost), ..self.scope_of(None, player) };
            scope.need_unbanned(&Happening::new(On::PlaysLand, player, card), Cause::PlayingForbidden)?;
        }
        Ok(permit)
    }

    /// 118.8c: whether a casting demands cards of a stated quality from a hand or library.
    pub(crate) fn needs_hidden_cards(&self, action: &Action) -> bool {
        let Action::Cast { card, face, .. } = *action else { return false };
        let costs = self.casting_costs(self.refer(card), self[card].card.0.face(face));
        let parts = costs.filter(|(_, it)| it.kind == CastingKind::Required).flat_map(|(_, it)| &it.cost);
        parts.filter_map(choice_in).any(|(_, choice, _)| {
            let is_quality = |test: &Filter| !matches!(test, Filter::In(_) | Filter::Card | Filter::OwnedBy(_));
            choice.from.domain().zones().iter().any(Zone::is_hidden) && choice.from.conjuncts().iter().any(is_quality)
        })
    }
}
