//! Supertypes, card types and subtypes (205).

use std::sync::OnceLock;

use super::set::place_of;
use super::subtype_lists::{ARTIFACT, BATTLE, CREATURE, ENCHANTMENT, LAND, PLANESWALKER, SPELL};
use super::{ManaType, Set, Word, printed_by_name, stored_by_name, words};

words! {
    /// A supertype or a card type, in the order of a type line.
    #[non_exhaustive]
    pub enum Type: "card type or supertype" {
        Basic = "Basic", Legendary = "Legendary", Snow = "Snow", World = "World",
        Kindred = "Kindred", Instant = "Instant", Sorcery = "Sorcery",
        Enchantment = "Enchantment", Artifact = "Artifact", Land = "Land", Planeswalker = "Planeswalker",
        Battle = "Battle", Creature = "Creature",
    }
}

/// A set of supertypes and card types.
pub type Types = Set<Type, 2>;

impl Types {
    #[doc(hidden)]
    pub const SUPERTYPES: Self = Self::span(0, Type::Kindred as usize);
    #[doc(hidden)]
    pub const PERMANENT: Self = Self::span(Type::Enchantment as usize, Type::COUNT);

    /// 205.3d: the subtypes that an object with these card types can have.
    #[doc(hidden)]
    pub fn possible_subtypes(self) -> Subtypes {
        self.iter().fold(Subtypes::EMPTY, |subtypes, kind| subtypes | Subtypes::of(kind))
    }
}

/// A subtype of any card type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subtype(u16);

/// A set of subtypes.
pub type Subtypes = Set<Subtype, 64>;

const FAMILIES: [&[&str]; 7] = [ARTIFACT, ENCHANTMENT, LAND, PLANESWALKER, SPELL, BATTLE, CREATURE];

const fn family_start(family: usize) -> usize {
    if family == 0 { 0 } else { family_start(family - 1) + FAMILIES[family - 1].len() }
}

const NAMES: &[&str] = &{
    let mut names = [""; family_start(FAMILIES.len())];
    let (mut family, mut place) = (0, 0);
    while place < names.len() {
        if place == family_start(family + 1) {
            family += 1;
        }
        names[place] = FAMILIES[family][place - family_start(family)];
        place += 1;
    }
    names
};

/// How many subtypes of each family can be learnt from type lines. Their places follow those of the listed ones.
const SPARE: [usize; 7] = [4, 4, 4, 6, 3, 0, 24];

const fn spare_start(family: usize) -> usize {
    if family == 0 { NAMES.len() } else { spare_start(family - 1) + SPARE[family - 1] }
}

static LEARNT: [OnceLock<Box<str>>; Subtype::COUNT - NAMES.len()] = [const { OnceLock::new() }; _];

impl Subtype {
    /// Whether this release lists it. Any other was learnt from a card's type line.
    pub fn is_listed(self) -> bool {
        self.index() < NAMES.len()
    }

    /// Makes a word a subtype of a card type for the rest of the process, if it looks like one and there is room.
    #[doc(hidden)]
    pub fn learn(name: &str, kind: Type) -> Option<Self> {
        let is_word = name.len() <= 30
            && name.starts_with(|c: char| c.is_ascii_uppercase())
            && name.chars().all(|c| c.is_ascii_alphabetic() || c == '-')
            && Type::parse(name).is_none();
        let places = (NAMES.len()..Self::COUNT).map(Self::from_index);
        let mut spare = places.filter(|&place| is_word && Subtypes::of(kind).contains(place));
        spare.find(|place| LEARNT[place.index() - NAMES.len()].get_or_init(|| name.into()).eq_ignore_ascii_case(name))
    }

    #[doc(hidden)]
    pub const AURA: Self = Self::known("Aura");
    #[doc(hidden)]
    pub const EQUIPMENT: Self = Self::known("Equipment");
    #[doc(hidden)]
    pub const FORTIFICATION: Self = Self::known("Fortification");
    #[doc(hidden)]
    pub const ROLE: Self = Self::known("Role");
    #[doc(hidden)]
    pub const SAGA: Self = Self::known("Saga");
    #[doc(hidden)]
    pub const OMEN: Self = Self::known("Omen");
    #[doc(hidden)]
    pub const ROOM: Self = Self::known("Room");
    #[doc(hidden)]
    pub const SIEGE: Self = Self::known("Siege");

    /// 305.6: the basic land types, and the mana that each taps for.
    #[doc(hidden)]
    pub const BASIC_LANDS: [(Self, ManaType); 5] = [
        (Self::known("Plains"), ManaType::White),
        (Self::known("Island"), ManaType::Blue),
        (Self::known("Swamp"), ManaType::Black),
        (Self::known("Mountain"), ManaType::Red),
        (Self::known("Forest"), ManaType::Green),
    ];

    /// A subtype that the rules refer to, for use in a constant.
    #[doc(hidden)]
    pub const fn known(name: &str) -> Self {
        Self(place_of(NAMES, name) as u16)
    }
}

impl Subtypes {
    const FAMILIES: [Self; 7] = {
        let (mut sets, mut family) = ([Self::EMPTY; 7], 0);
        while family < sets.len() {
            sets[family] = Self::span(family_start(family), family_start(family + 1));
            let mut place = spare_start(family);
            while place < spare_start(family + 1) {
                sets[family] = sets[family].with_index(place);
                place += 1;
            }
            family += 1;
        }
        sets
    };

    #[doc(hidden)]
    pub const BASIC_LANDS: Self = {
        let (mut set, mut i) = (Self::EMPTY, 0);
        while i < Subtype::BASIC_LANDS.len() {
            set = set.with_index(Subtype::BASIC_LANDS[i].0.0 as usize);
            i += 1;
        }
        set
    };

    /// All the subtypes that belong to a card type.
    pub fn of(kind: Type) -> Self {
        match kind {
            Type::Artifact => Self::FAMILIES[0],
            Type::Enchantment => Self::FAMILIES[1],
            Type::Land => Self::FAMILIES[2],
            Type::Planeswalker => Self::FAMILIES[3],
            Type::Instant | Type::Sorcery => Self::FAMILIES[4],
            Type::Battle => Self::FAMILIES[5],
            Type::Creature | Type::Kindred => Self::FAMILIES[6],
            Type::Basic | Type::Legendary | Type::Snow | Type::World => Self::EMPTY,
        }
    }

    /// Those of them that this release lists, which are the same in every process.
    #[doc(hidden)]
    pub fn listed(self) -> Self {
        self & const { Self::span(0, NAMES.len()) }
    }

    /// These, and all the rest of any family whose listed subtypes are all among them.
    #[doc(hidden)]
    pub fn with_unlisted(self) -> Self {
        let is_whole = |family: &Self| (family.listed() - self).is_empty();
        Self::FAMILIES.into_iter().filter(is_whole).fold(self, |all, family| all | family)
    }

    /// Every subtype of each family that one of these belongs to.
    #[doc(hidden)]
    pub fn whole_families(self) -> Self {
        Self::FAMILIES.into_iter().filter(|family| family.intersects(self)).fold(Self::EMPTY, |all, f| all | f)
    }
}

impl Word for Subtype {
    const WHAT: &'static str = "subtype";
    const COUNT: usize = spare_start(SPARE.len());

    fn index(self) -> usize {
        self.0.into()
    }

    fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    fn name(self) -> &'static str {
        match self.index().checked_sub(NAMES.len()) {
            None => NAMES[self.index()],
            Some(place) => LEARNT[place].get().map_or("", |name| name),
        }
    }

    fn exists(self) -> bool {
        !self.name().is_empty()
    }

    fn named(name: &str) -> Option<Self> {
        let learnt = LEARNT.iter().map(|name| name.get().map_or("", |name| name));
        let place = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let later =
            || Some(NAMES.len() + { learnt }.position(|known| !known.is_empty() && known.eq_ignore_ascii_case(name))?);
        place.or_else(later).map(Self::from_index)
    }
}

impl std::fmt::Debug for Subtype {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

printed_by_name!(Subtype);
stored_by_name!(Subtype);
