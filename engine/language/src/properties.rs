//! What can be told of a face or an ability without a game.

use judgecall_model::{Keyword, Keywords, Layout, ManaTypes, Subtypes, Type, Types, Zone, Zones};

use crate::{
    Ability, Activated, Change, Choice, Condition, Continuous, CostPart, Definition, Effect, Face, Filter, Mark, On,
    Palette, Production, Replace, Rule, Select, Static, Value,
};

impl Definition {
    /// 709.5: whether it is a split card with a shared type line.
    #[inline]
    pub fn has_doors(&self) -> bool {
        self.layout == Layout::Split && self.faces[0].types.intersects(Types::PERMANENT)
    }

    /// Its faces, without the one that only repeats a prototype card's first.
    pub fn printed_faces(&self) -> &[Face] {
        if self.layout == Layout::Prototype { &self.faces[..1] } else { &self.faces }
    }
}

impl Face {
    pub fn keywords(&self) -> Keywords {
        self.abilities.iter().flat_map(Ability::keywords).collect()
    }

    /// Those of its type line, and with changeling every creature type (702.73a).
    pub fn all_subtypes(&self) -> Subtypes {
        let is_changeling = self.keywords().contains(Keyword::Changeling);
        let subtypes = if is_changeling { self.subtypes | Subtypes::of(Type::Creature) } else { self.subtypes };
        subtypes & self.types.possible_subtypes()
    }
}

impl Change {
    /// The objects whose abilities it gives.
    #[inline]
    pub fn lenders(&self) -> Option<&Select> {
        match self {
            Self::GainActivatedOf(of) | Self::GainAbilitiesOf(_, of, _) | Self::GainVariantsOf(_, of) => Some(of),
            _ => None,
        }
    }
}

impl Ability {
    /// Whether it is a keyword that has a part in paying for its spell.
    pub fn helps_to_pay(&self) -> bool {
        matches!(self.keyword, Some(Keyword::Affinity | Keyword::Convoke | Keyword::Delve | Keyword::Improvise))
    }

    /// Its keyword, and the one of which that is a variant.
    #[inline]
    pub fn keywords(&self) -> impl Iterator<Item = Keyword> {
        self.keyword.into_iter().flat_map(|keyword| [keyword, keyword.family()])
    }
}

/// Where an ability works, given the zones that it lists.
#[inline]
pub fn or_battlefield(zones: Zones) -> Zones {
    if zones.is_empty() { Zones::BATTLEFIELD } else { zones }
}

impl Static {
    /// The rules look for such an ability on the object that is moving or being cast, wherever it is.
    #[inline]
    pub fn is_own(&self) -> bool {
        match &self.effect {
            Continuous::Replace(replacement) => {
                matches!(replacement.on.on, On::Moves { .. } | On::Discards) && replacement.on.is_about_this()
            }
            Continuous::Rule(
                Rule::SpendsNoMana(on)
                | Rule::CostsMore(on, ..)
                | Rule::CostsLess(on, ..)
                | Rule::AsThoughFlash(on)
                | Rule::Forbid(on),
            ) => on.on == On::Casts && on.is_about_this(),
            _ => false,
        }
    }

    #[inline]
    pub fn works_in(&self) -> Zones {
        match &self.effect {
            _ if self.defining => Zones::ALL | Zone::Outside.into(),
            Continuous::Rule(Rule::Forbid(on)) if matches!(on.on, On::Countered | On::Copies) && on.is_about_this() => {
                Zone::Stack.into()
            }
            _ => or_battlefield(self.zones),
        }
    }
}

impl Activated {
    /// The types, if this is just "{T}: Add one mana of these types".
    pub fn taps_for(&self) -> Option<ManaTypes> {
        let ([CostPart::Tap], [mode]) = (&self.cost[..], &self.body.modes[..]) else { return None };
        let Effect::AddMana(Select::You | Select::Actor, production) = &mode.effect else { return None };
        let Production { palette, amount: Value::N(1), restriction: None, lasts: None, .. } = &**production else {
            return None;
        };
        let unlimited = self.zones.is_empty()
            && !self.sorcery_speed
            && !self.instant_speed
            && self.limit.is_none()
            && self.by.is_none()
            && matches!(self.condition, Condition::Always);
        match palette {
            _ if !unlimited || !mode.targets.is_empty() => None,
            Palette::Types(types) => Some(*types),
            Palette::OneOf(all) if all.iter().all(|mana| mana.total() == 1) => {
                Some(all.iter().fold(ManaTypes::EMPTY, |types, mana| types | mana.types()))
            }
            _ => None,
        }
    }
}

impl Replace {
    /// How much damage it lasts for, if it is used up bit by bit.
    pub fn capacity(&self) -> Option<&Value> {
        if let Self::Shield(size) | Self::RedirectNext(size, _) = self { Some(size) } else { None }
    }
}

impl Mark {
    pub fn name(self) -> &'static str {
        match self {
            Self::Saddled => "saddled",
            Self::Paired => "paired",
            Self::Goaded => "goaded",
            Self::RingBearer => "Ring-bearer",
            Self::Adaptable => "adaptable",
            Self::Encoded => "encoded",
            Self::Haunted => "haunted",
            Self::Banded => "banded",
        }
    }
}

impl Filter {
    /// The tests that must all hold.
    #[inline(always)]
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::And(all) = self { all } else { std::slice::from_ref(self) }
    }

    /// The selector that everything matching must come from, if there is one.
    #[inline]
    pub fn anchor(&self) -> Option<&Select> {
        match self {
            Self::Is(select) => Some(select),
            Self::And(all) => all.iter().find_map(Self::anchor),
            _ => None,
        }
    }
}

impl Choice {
    /// Whether any so many of its options will do.
    #[inline]
    pub fn is_by_count(&self) -> bool {
        self.total.is_none() && self.slots.is_empty() && self.distinct.is_none() && self.shared.is_none()
    }
}
