//! What a card could come to do, whichever face it is played with. Most of the rules' searches stop at a look at this.

use crate::language::{
    AbilityKind, CastingKind, Condition, CostPart, Definition, Filter, Node, On, Pattern, Relation, Select, Value,
};
use easy_ext::ext;

use super::{Characteristics, Has, ReadDefinition, Roles, or_battlefield};

use crate::vocabulary::{Keyword, ManaCost, Type, Zone};

/// When something may be done (117.1a).
#[derive(Clone, Copy, PartialEq)]
enum Timing {
    Instant,
    Sorcery,
}

/// The least mana that it takes to do anything with a card, by its own text: at any time, and when a sorcery could be
/// cast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ByTiming([u8; 2]);

#[derive(Clone, Copy, Debug)]
pub(crate) struct LeastMana {
    pub in_hand: ByTiming,
    pub in_graveyard: ByTiming,
    pub on_battlefield: ByTiming,
    /// It may be possible to cast it when a sorcery cannot be, for whatever price.
    pub is_quick: bool,
}

#[derive(Debug)]
pub(crate) struct Prospects {
    /// See [`ReadDefinition::at_rest`].
    pub at_rest: &'static Characteristics,
    pub least_mana: LeastMana,
    /// Those of all its faces together.
    pub roles: Roles,
    /// Whether it asks where the mana for a spell came from.
    pub traces_mana: bool,
    /// It asks about the order of a graveyard.
    pub orders_graveyards: bool,
    /// Whether it asks how often an ability has resolved.
    pub counts_resolutions: bool,
    /// Whether it asks what has been given counters this turn.
    pub recalls_counters: bool,
}

impl ByTiming {
    const NEVER: u8 = u8::MAX;
    pub const FREE: Self = Self([0; 2]);

    #[inline]
    pub fn mana(self, is_sorcery_time: bool) -> Option<u32> {
        Some(self.0[usize::from(is_sorcery_time)]).filter(|&least| least != Self::NEVER).map(u32::from)
    }

    #[inline]
    pub fn is_ever(self) -> bool {
        self.0[Timing::Sorcery as usize] != Self::NEVER
    }

    fn lower(&mut self, mana: u32, timing: Timing) {
        for least in &mut self.0[timing as usize..] {
            *least = mana.min((Self::NEVER - 1).into()).min((*least).into()) as u8;
        }
    }
}

fn mana_in(cost: &[CostPart]) -> u32 {
    let mana = cost.iter().map(|part| if let CostPart::Mana(mana) = part { mana.least() } else { 0 });
    mana.fold(0, u32::saturating_add)
}

impl LeastMana {
    fn add(&mut self, face: &Characteristics) {
        let is_quick = face.is(Type::Instant)
            || face.has(Keyword::Flash)
            || face.roles.has.intersects(Has::OWN_TIMING | Has::QUICKENS_AS_SPELL);
        self.is_quick |= is_quick;
        let timing = if is_quick { Timing::Instant } else { Timing::Sorcery };
        let price = |mana: u32| if face.may_cost_less() { 0 } else { mana };
        // With no mana cost, it takes an effect that leaves nothing of that to pay.
        let mana = face.cost.map_or(if face.is(Type::Land) { 0 } else { u32::MAX }, ManaCost::least);
        self.in_hand.lower(price(mana), timing);
        if face.room().is_some() {
            self.on_battlefield.lower(0, Timing::Sorcery);
        }
        for held in face.abilities() {
            match &held.ability.kind {
                AbilityKind::Activated(ability) if !ability.is_mana() => {
                    let mana = if ability.discount.is_some() { 0 } else { mana_in(&ability.cost) };
                    for (zone, least) in [
                        (Zone::Hand, &mut self.in_hand),
                        (Zone::Graveyard, &mut self.in_graveyard),
                        (Zone::Battlefield, &mut self.on_battlefield),
                    ] {
                        if or_battlefield(ability.zones).contains(zone) {
                            least.lower(mana, if ability.sorcery_speed { Timing::Sorcery } else { Timing::Instant });
                        }
                    }
                }
                AbilityKind::Casting(casting) => {
                    let mana = price(mana_in(&casting.cost));
                    match casting.kind {
                        CastingKind::Required | CastingKind::Optional | CastingKind::Repeatable => {}
                        CastingKind::WhenOffered | CastingKind::Splice => {}
                        CastingKind::From(Zone::Graveyard) => self.in_graveyard.lower(mana, timing),
                        CastingKind::Alternative => self.in_hand.lower(mana, timing),
                        CastingKind::Plot => self.in_hand.lower(mana, Timing::Sorcery),
                        _ => self.in_hand.lower(0, Timing::Instant),
                    }
                }
                _ => {}
            }
        }
    }
}

impl Characteristics {
    /// Whether its own text can make it take less mana than the cost that it is cast for.
    #[inline]
    pub fn may_cost_less(&self) -> bool {
        self.roles.has.contains(Has::OWN_DISCOUNT) || self.is_paid_for_with_objects() || self.has(Keyword::Prototype)
    }
}

/// The earlier events that a piece of a card asks about.
fn recalled(node: Node<'_>) -> Option<&Pattern> {
    match node {
        Node::Value(Value::Times(it) | Value::Total(it) | Value::TimesBefore(it) | Value::TimesSince(_, it))
        | Node::Select(Select::Earlier(it) | Select::EarlierOthers(it))
        | Node::Condition(Condition::CausedBy(it)) => Some(it),
        _ => None,
    }
}

#[ext(HasProspects)]
pub(crate) impl Definition {
    #[inline]
    fn prospects(&'static self) -> &'static Prospects {
        self.prospects.get_or_init(|| {
            let never = ByTiming([ByTiming::NEVER; 2]);
            let (mut least_mana, mut roles) = (
                LeastMana { in_hand: never, in_graveyard: never, on_battlefield: never, is_quick: false },
                Roles::default(),
            );
            for face in (0..self.faces.len() as u8).map(|face| self.face(face)) {
                least_mana.add(face);
                face.abilities().for_each(|held| roles.add(held.ability));
            }
            // Disturb pays the front's cost for the back, which may be quicker or cheaper.
            if self.faces.len() > 1 && roles.has.contains(Has::CASTS_ELSEWHERE) {
                least_mana.in_graveyard.lower(0, Timing::Instant);
            }
            let mut prospects = Prospects {
                at_rest: self.at_rest(),
                least_mana,
                roles,
                traces_mana: false,
                counts_resolutions: false,
                recalls_counters: false,
                orders_graveyards: false,
            };
            for ability in self.faces.iter().flat_map(|face| &face.abilities) {
                Node::Ability(ability).visit(&mut |node| {
                    prospects.traces_mana |= matches!(node, Node::Value(Value::ManaFrom(..)));
                    prospects.counts_resolutions |= matches!(node, Node::Value(Value::TimesResolved));
                    prospects.recalls_counters |= recalled(node).is_some_and(|it| matches!(it.on, On::CountersPut(_)));
                    prospects.orders_graveyards |= matches!(node, Node::Filter(Filter::Related(Relation::Above, _)));
                });
            }
            prospects
        })
    }
}
