//! Who may play a card, from where, when and for what cost (601.3).

use smallvec::SmallVec;

use super::Offered;
use super::costs::Price;
use crate::card::{BOTH_HALVES, Characteristics, Has, Key, Layout, ReadDefinition};
use crate::interface::{Cause, Description, ObjectId, PlayerId, Quote, Reason, Way};
use crate::language::{
    AbilityKind, CastingCost, CastingKind, CostPart, Filter, Node, On, Period, Permission, Rule, Select, Stat, Terms,
    Value,
};
use crate::query::{Ghost, Scope};
use crate::rules::asking::At;
use crate::rules::inherent::FaceDown;
use crate::rules::{Denied, Flow, Io, Why, decided, inherent, is_legal, need};
use crate::state::{Casting, Flags, Game, Happening, Nature, Note, Object, Ref, SetAsideBy, Thing, Use, Ways};
use crate::vocabulary::{Keyword, ManaCost, Type, Zone};
use std::ops::Range;

/// What comes with the permission that a card is played by.
#[derive(Clone, Copy)]
pub(crate) struct Permit {
    /// The source and key of the permission, and of the alternative cost, if they can be used once each turn.
    pub once: [Option<(Ref, Key)>; 2],
    pub terms: Option<&'static Terms>,
    /// What it costs on top of an alternative cost (118.9d).
    further: &'static [CostPart],
    /// The keyword that gives it, such as retrace.
    way: Option<Way>,
    pub xs: Xs,
}

/// 601.2e: the values of X for which a permission that asks about mana value covers a spell. It has a bit for each, and
/// the last stands for all that are higher too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Xs(u32);

impl Xs {
    pub const ALL: Self = Self(u32::MAX);
    const NONE: Self = Self(0);

    pub fn contains(self, x: u32) -> bool {
        self.0 >> x.min(u32::BITS - 1) & 1 == 1
    }
}

impl Permit {
    const PLAIN: Self = Self { once: [None; 2], terms: None, further: &[], way: None, xs: Xs::ALL };
}

/// What a cost asks for besides the mana cost, if it is paid in addition to that and not in its place.
fn further_cost(cost: &'static [CostPart]) -> Option<&'static [CostPart]> {
    cost.strip_prefix(&[CostPart::OwnManaCost])
}

fn is_nothing(cost: &[CostPart]) -> bool {
    cost.iter().all(|part| matches!(part, CostPart::Mana(mana) if mana.is_zero()))
}

/// One ground on which a card can be cast, with what is paid in place of its mana cost.
#[derive(Clone, Copy)]
pub(super) struct Basis {
    /// None for the mana cost itself.
    pub alternative: Option<(Way, &'static [CostPart])>,
    permit: Permit,
    as_sorcery: bool,
}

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
    pub(super) fn body(&self) -> Option<&'static crate::language::Body> {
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
const FACE_DOWN: [Keyword; 3] = [Keyword::Morph, Keyword::Megamorph, Keyword::Disguise];

impl Basis {
    const PRINTED: Self = Self { alternative: None, permit: Permit::PLAIN, as_sorcery: false };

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

    pub(super) fn is_face_down(&self) -> bool {
        matches!(self.way(), Some(Way::Keyword(keyword)) if FACE_DOWN.contains(&keyword))
    }

    /// Any of the keywords for casting face down names whichever the card has.
    fn answers_to(&self, way: Way) -> bool {
        self.ways().any(|own| own == way)
            || (way == Way::Free && matches!(self.alternative, Some((Way::Alternative, cost)) if is_nothing(cost)))
            || (self.is_face_down() && way == Way::Keyword(Keyword::Morph))
    }
}

fn way_of(keyword: Option<Keyword>, kind: CastingKind) -> Way {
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

    /// The permissions in force that cover this face of the card.
    #[inline(never)]
    fn permissions(
        &self,
        player: PlayerId,
        card: Ref,
        face: &Characteristics,
    ) -> SmallVec<[(&'static Permission, Permit); 1]> {
        let mut found = SmallVec::new();
        for in_force in &self.index.permissions.in_force {
            let crate::language::Continuous::Rule(Rule::MayPlay(permission)) = in_force.effect else { continue };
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
            found.sort_by_key(|(_, permit): &(_, Permit)| (permit.xs != Xs::ALL, permit.once[0].is_some()));
        }
        found
    }

    fn covered_xs(&self, scope: &Scope<'_>, what: &'static Filter, card: Ref, face: &Characteristics) -> Xs {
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

    /// Asks which permission is used up, where several that differ only in what they cover would do.
    pub(super) fn choose_permit(&self, io: Io, plan: &Plan) -> Flow<Permit> {
        let (player, [Some(planned), of_cost]) = (plan.object.controller, plan.permit.once) else {
            return Ok(plan.permit);
        };
        let all = self.permissions(player, plan.card, plan.object.base);
        let Some(&(model, _)) = all.iter().find(|(_, permit)| permit.once[0] == Some(planned)) else {
            return Ok(plan.permit);
        };
        let mut rivals = Vec::<(&'static Permission, _)>::new();
        for &(it, Permit { once: [once, _], .. }) in &all {
            let is_alike = once.is_some() && it.cost == model.cost && it.terms == model.terms;
            if is_alike && rivals.iter().all(|(known, _)| known.what != it.what) {
                rivals.push((it, once));
            }
        }
        if rivals.len() < 2 {
            return Ok(plan.permit);
        }
        let options = (0..).zip(rivals.iter().map(|&(it, _)| Description::Text(Quote::of(&it.what))));
        let chosen = self.pick_option(io, At(player, Some(plan.card.id.into())), options.collect())?;
        Ok(Permit { once: [rivals[chosen].1, of_cost], ..plan.permit })
    }

    fn is_spent(&self, once: Option<(Ref, Key)>) -> bool {
        once.is_some_and(|(source, key)| self.uses(source, key, Use::Started, Period::Turn) > 0)
    }

    /// 118.9: the alternative costs that other objects offer for a face which this permit lets the player cast. Those that
    /// can be used again come first.
    fn granted_bases(&self, player: PlayerId, card: Ref, face: &Characteristics, permit: Permit) -> Vec<Basis> {
        let ghost = self.ghost_in_place(card, face);
        let offered = self.index.in_force.iter().filter_map(|in_force| {
            let crate::language::Continuous::Rule(Rule::Alternative(offer)) = in_force.effect else { return None };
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

    /// The permission that costs least among those that leave the choice of an alternative cost open.
    fn open_permit(&self, player: PlayerId, card: Ref, face: &Characteristics) -> Option<Permit> {
        let open = self.permissions(player, card, face).into_iter().filter_map(|(permission, permit)| {
            Some(Permit { further: permission.cost.as_deref().map_or(Some(&[][..]), further_cost)?, ..permit })
        });
        open.min_by_key(|permit| !permit.further.is_empty())
    }

    /// Whether an effect has taken a printed cost from the card where it is. That stops one that lets it be cast from
    /// there, while the others work on the stack.
    fn has_lost(&self, card: Ref, cost: &CastingCost) -> bool {
        let has_it = |chars: &Characteristics| {
            chars.abilities().any(|held| matches!(&held.ability.kind, AbilityKind::Casting(own) if **own == *cost))
        };
        self[card.id].derived.is_some() && has_it(self[card.id].base) && !has_it(self.chars(card.id))
    }

    pub(super) fn ghost_in_place<'a>(&'a self, card: Ref, chars: &'a Characteristics) -> Ghost<'a> {
        Ghost { what: card, object: &self[card.id], chars, casting: None, x: 0, picks: &[] }
    }

    fn is_offered(
        &self,
        card: Ref,
        face: &Characteristics,
        (offer, scope): (&crate::language::Offer, &Scope<'_>),
    ) -> bool {
        let (object, ghost) = (&self[card.id], self.ghost_in_place(card, face));
        let has_back = object.card.layout() == Layout::Transform && object.nature == Nature::Card;
        (has_back || !offer.transformed) && Scope { ghost: Some(&ghost), ..*scope }.matches(&offer.filter, card.into())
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
            Some((offer, _)) => plain = offer.keyword.is_none().then_some(of_offer),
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
                CastingKind::WhenOffered => (
                    on_its_own(offer.is_some_and(|(offer, _)| offer.keyword.map(Way::Keyword) == Some(way))),
                    &cost.cost[..],
                ),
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

    /// 702.103d: a permission or an offer is judged on the Aura that it would be.
    fn bestowing_permit(
        &self,
        player: PlayerId,
        card: Ref,
        face: &Characteristics,
        offer: Offered<'_>,
    ) -> Option<Permit> {
        let (object, mut aura) = (&self[card.id], face.clone());
        aura.types.remove(Type::Creature);
        aura.subtypes = crate::Subtype::AURA.into();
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
        let terms = basis.permit.terms.cloned().unwrap_or_default();
        (price.spendable, price.mana.generic) = (terms.mana, price.mana.generic.saturating_add(terms.surcharge.into()));
        let is_own =
            |parts: &[CostPart]| self.casting_costs(card, printed).any(|(_, own)| std::ptr::eq(&own.cost[..], parts));
        let for_own_alternative = matches!(basis.alternative, Some((Way::Alternative, parts)) if is_own(parts));
        let casting = Casting {
            from: self[card.id].zone,
            by: Some(player),
            ways,
            for_own_alternative,
            exile_after: terms.exile_after,
            ..Casting::default()
        };
        let is_timely = offer.is_some() || self.is_sorcery_time(player);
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
        for (way, cost) in self.casting_costs(card, printed).filter(|_| !basis.is_face_down()) {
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
        self.need_unbanned(&Happening::new(On::PlaysLand, player, card), Cause::PlayingForbidden)?;
        Ok(permit)
    }
}
