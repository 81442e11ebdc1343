//! A summary of an object's abilities, by which the rules skip the objects that have nothing to say.

use easy_ext::ext;

use bitflags::bitflags;

use crate::language::{
    Ability, AbilityKind, CastingKind, Change, Continuous, CostPart, Filter, Kinds, On, Rule, Select, Static,
    Triggered, or_battlefield,
};
use crate::vocabulary::{ManaTypes, Type, Zone, Zones};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Roles {
    /// The kinds of event that its triggered abilities watch.
    pub triggers: Watched,
    /// Where it has static abilities, other than those about casting or moving itself.
    pub statics: Zones,
    /// Where it has triggered abilities.
    pub watches: Zones,
    /// Where it has activated abilities that are not mana abilities.
    pub activates: Zones,
    /// The mana of its abilities that are just "{T}: Add one mana of these types".
    pub taps_for: ManaTypes,
    pub has: Has,
}

/// Kinds of event that triggers watch.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Watched {
    pub all: Kinds,
    /// Those that can be about something other than the object that has the ability.
    pub of_others: Kinds,
    /// Those that are looked at before they happen (603.10).
    pub beforehand: Kinds,
}

impl Watched {
    pub fn add(&mut self, other: Self) {
        self.all |= other.all;
        self.of_others |= other.of_others;
        self.beforehand |= other.beforehand;
    }
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Has: u32 {
        /// A mana ability that `taps_for` does not describe.
        const OTHER_MANA = 1;
        const STATE_TRIGGER = 1 << 1;
        /// A replacement effect for its own zone changes.
        const OWN_REPLACEMENT = 1 << 2;
        /// A rule about its own casting, or a cost that it offers or demands.
        const OWN_CASTING = 1 << 3;
        /// A way to be cast from somewhere else than the hand.
        const CASTS_ELSEWHERE = 1 << 4;
        const SPECIAL_ACTION = 1 << 5;
        /// Protection, or hexproof from something.
        const PROTECTION = 1 << 6;
        /// An ability that other players may activate.
        const SHARED_ABILITY = 1 << 7;
        /// The chapter abilities of a Saga.
        const CHAPTERS = 1 << 8;
        /// A rule that may let it be cast as though it had flash.
        const OWN_TIMING = 1 << 9;
        /// A rule that may make it cost less.
        const OWN_DISCOUNT = 1 << 11;
        /// Any rule about its own casting.
        const OWN_RULE = 1 << 12;
        const OPTIONAL_COST = 1 << 13;
        /// A mana ability that works outside the battlefield.
        const MANA_ELSEWHERE = 1 << 10;
        /// A static ability that changes a rule or replaces an event, other than its own casting or moving.
        const RULE = 1 << 20;
        /// A static ability that changes characteristics.
        const MODIFIER = 1 << 21;
        /// An additional cost, optional or not.
        const ADDITIONAL_COST = 1 << 22;
        /// Any other cost for casting it.
        const ALTERNATIVE_COST = 1 << 23;
        /// Daybound or nightbound.
        const TIMEBOUND = 1 << 24;
        const KEEPS_COUNTERS = 1 << 30;
        /// It can be spliced onto other spells.
        const SPLICE = 1 << 14;
        /// A mana ability with no {T} in its cost.
        const TAPLESS_MANA = 1 << 15;
        /// Another activated ability with none.
        const TAPLESS_ACTION = 1 << 19;
        /// An ability that adds mana and is no activated mana ability.
        const INCIDENTAL_MANA = 1 << 16;
        /// A cost that it offers or demands when it is cast from the hand.
        const COST_IN_HAND = 1 << 17;
        /// A static ability that changes more than its size while it is a spell.
        const CHANGES_AS_SPELL = 1 << 18;
        /// One that may thereby let it be cast as an instant can.
        const QUICKENS_AS_SPELL = 1 << 29;
        /// An enchant ability that asks about more than what its host is and whose.
        const FUSSY_ENCHANT = 1 << 28;
        /// A [`Has::MODIFIER`] that may change other objects than itself and what it is attached to.
        const BROAD_MODIFIER = 1 << 31;
    }
}

fn has_rebate(cost: &[CostPart]) -> bool {
    cost.iter().any(|part| match part {
        CostPart::OneOf(sides) => sides.iter().any(|side| has_rebate(side)),
        other => matches!(other, CostPart::Rebate(_) | CostPart::Less(_)),
    })
}

fn is_for_the_hand(kind: CastingKind) -> bool {
    use CastingKind::*;
    match kind {
        Required | Optional | Repeatable | Alternative | FaceDown => true,
        From(zone) => zone != Zone::Graveyard,
        WhenOffered | Plot | Foretell | Suspend(_) | SuspendX | Splice => false,
    }
}

pub(crate) fn changes_a_spell(fixed: &Static) -> bool {
    let is_size = |change: &Change| matches!(change, Change::SetPower(_) | Change::SetToughness(_));
    matches!(&fixed.effect, Continuous::Modify(_, changes) if !changes.iter().all(is_size))
        && fixed.works_in().contains(Zone::Stack)
}

fn may_quicken(fixed: &Static) -> bool {
    let quickens = |change: &Change| match change {
        Change::AddTypes(types) | Change::SetTypes(types) => types.contains(Type::Instant),
        Change::Grant(ability) => !matches!(ability.kind, AbilityKind::Enchant(_)),
        _ => false,
    };
    matches!(&fixed.effect, Continuous::Modify(_, changes) if changes.iter().any(quickens))
}

/// Whether a filter asks of an object only what it is and whose.
pub(crate) fn is_about_nature(filter: &Filter) -> bool {
    use Filter::*;
    match filter {
        And(all) | Or(all) => all.iter().all(is_about_nature),
        Not(inner) => is_about_nature(inner),
        ControlledBy(who) | OwnedBy(who) => matches!(**who, You | Opponent),
        Any | In(_) | Card | Token | Type(_) | Subtype(_) | Color(_) | Keyword(_) | Named(_) | AsNamed => true,
        _ => matches!(filter, Is(Select::This) | Player | You | Opponent),
    }
}

#[ext(Watches)]
pub(crate) impl Triggered {
    fn watched(&self) -> Watched {
        let mut watched = Watched::default();
        for pattern in &self.on {
            let all = pattern.on.kinds();
            let (of_others, beforehand) = (!pattern.is_about_this(), pattern.on.looks_back());
            watched.add(Watched {
                all,
                of_others: all * u64::from(of_others),
                beforehand: all * u64::from(beforehand),
            });
        }
        watched
    }
}

impl Roles {
    pub fn add(&mut self, ability: &Ability) {
        if matches!(&ability.kind, AbilityKind::Activated(activated) if activated.by.is_some()) {
            self.has |= Has::SHARED_ABILITY;
        }
        self.has |= match &ability.kind {
            AbilityKind::Activated(it) if it.is_mana() && !it.taps() => Has::TAPLESS_MANA,
            AbilityKind::Activated(it) if it.body.adds_mana() && !it.is_mana() => Has::INCIDENTAL_MANA,
            AbilityKind::Triggered(it) if it.body.adds_mana() => Has::INCIDENTAL_MANA,
            AbilityKind::Casting(it) if is_for_the_hand(it.kind) => Has::COST_IN_HAND,
            AbilityKind::Static(it) if changes_a_spell(it) && may_quicken(it) => {
                Has::CHANGES_AS_SPELL | Has::QUICKENS_AS_SPELL
            }
            AbilityKind::Static(it) if changes_a_spell(it) => Has::CHANGES_AS_SPELL,
            AbilityKind::Enchant(host) if !is_about_nature(host) => Has::FUSSY_ENCHANT,
            _ => Has::empty(),
        };
        match &ability.kind {
            AbilityKind::Activated(activated) if activated.is_mana() => match activated.taps_for() {
                Some(types) => self.taps_for |= types,
                None if or_battlefield(activated.zones) == Zones::BATTLEFIELD => self.has |= Has::OTHER_MANA,
                None => self.has |= Has::OTHER_MANA | Has::MANA_ELSEWHERE,
            },
            AbilityKind::Activated(activated) => {
                self.activates |= or_battlefield(activated.zones);
                self.has |= if activated.taps() { Has::empty() } else { Has::TAPLESS_ACTION };
            }
            AbilityKind::Triggered(triggered) => {
                self.watches |= or_battlefield(triggered.zones);
                self.triggers.add(triggered.watched());
                if triggered.on.iter().any(|pattern| matches!(pattern.on, On::Chapter(_))) {
                    self.has |= Has::CHAPTERS;
                }
                if triggered.state.is_some() {
                    self.has |= Has::STATE_TRIGGER;
                }
            }
            AbilityKind::Static(fixed) if !fixed.is_own() => {
                self.statics |= fixed.works_in();
                self.has |= match fixed.effect {
                    Continuous::Modify(Select::This | Select::Host, _) => Has::MODIFIER,
                    Continuous::Modify(..) => Has::MODIFIER | Has::BROAD_MODIFIER,
                    _ => Has::RULE,
                };
            }
            AbilityKind::Static(fixed) if matches!(fixed.effect, Continuous::Replace(_)) => {
                self.has |= Has::OWN_REPLACEMENT;
            }
            AbilityKind::Static(fixed) if matches!(fixed.effect, Continuous::Rule(Rule::AsThoughFlash(_))) => {
                self.has |= Has::OWN_CASTING | Has::OWN_RULE | Has::OWN_TIMING;
            }
            AbilityKind::Static(fixed) if matches!(fixed.effect, Continuous::Rule(Rule::CostsLess(..))) => {
                self.has |= Has::OWN_CASTING | Has::OWN_RULE | Has::OWN_DISCOUNT;
            }
            AbilityKind::Static(_) | AbilityKind::CastOnly(_) => self.has |= Has::OWN_CASTING | Has::OWN_RULE,
            AbilityKind::Casting(casting) if casting.kind == CastingKind::Splice => self.has |= Has::SPLICE,
            AbilityKind::Casting(casting) => {
                self.has |= Has::OWN_CASTING
                    | match casting.kind {
                        CastingKind::From(_) => Has::CASTS_ELSEWHERE,
                        CastingKind::Optional | CastingKind::Repeatable => Has::OPTIONAL_COST,
                        CastingKind::Plot | CastingKind::Foretell | CastingKind::Suspend(_) | CastingKind::SuspendX => {
                            Has::SPECIAL_ACTION
                        }
                        _ => Has::empty(),
                    };
                if has_rebate(&casting.cost) {
                    self.has |= Has::OWN_DISCOUNT;
                }
                let is_additional =
                    matches!(casting.kind, CastingKind::Required | CastingKind::Optional | CastingKind::Repeatable);
                self.has |= if is_additional { Has::ADDITIONAL_COST } else { Has::ALTERNATIVE_COST };
            }
            AbilityKind::Protection(_) | AbilityKind::HexproofFrom(_) => self.has |= Has::PROTECTION,
            AbilityKind::KeepsCounters => self.has |= Has::KEEPS_COUNTERS,
            // It watches the state of the game, as a state trigger does.
            AbilityKind::Timebound => {
                self.watches |= Zones::BATTLEFIELD;
                self.has |= Has::TIMEBOUND | Has::STATE_TRIGGER;
            }
            AbilityKind::Keyword
            | AbilityKind::Spell(_)
            | AbilityKind::Enchant(_)
            | AbilityKind::Cleaved(_)
            | AbilityKind::BandsWithOther(_)
            | AbilityKind::Toxic(_)
            | AbilityKind::OpeningHand
            | AbilityKind::Companion(_)
            | AbilityKind::BeforeMulligan(_)
            | AbilityKind::OpeningReveal(_) => {}
        }
    }

    /// Whether it has a static or triggered ability that works outside the battlefield.
    #[inline]
    pub fn roams(&self) -> bool {
        !((self.statics | self.watches) - Zones::BATTLEFIELD).is_empty()
    }
}
