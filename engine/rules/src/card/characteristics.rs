//! An object's characteristics (109.3), as printed or as the layers leave them.

use std::num::NonZeroU32;
use std::sync::LazyLock;

use easy_ext::ext;
use smallvec::SmallVec;

use super::{Has, Layout, Roles, Sorts};
use crate::language::{
    Ability, AbilityKind, Activated, Body, Card, CastingCost, CastingKind, Change, Continuous, CostPart, Definition,
    Door, Effect, Face, Filter, Memo, Palette, Production, Select, Target, Triggered, Value,
};
use crate::limits;
use crate::reference::Ref;
use crate::vocabulary::{
    Color, Colors, Keyword, Keywords, ManaCost, ManaType, ManaTypes, Subtype, Subtypes, Type, Types, Word,
};

#[derive(Debug, Default)]
pub(crate) struct Characteristics {
    pub name: &'static str,
    pub cost: Option<&'static ManaCost>,
    /// With X as 0.
    pub mana_value: u32,
    pub colors: Colors,
    pub types: Types,
    pub subtypes: Subtypes,
    pub keywords: Keywords,
    pub power: Option<i32>,
    pub toughness: Option<i32>,
    /// What the power was before anything added to it or switched it, once something has.
    pub base_power: Option<i32>,
    /// The keywords that it cannot have.
    pub barred: Keywords,
    pub loyalty: Option<i32>,
    pub defense: Option<i32>,
    /// The card that they are printed on. Its other half or prepare spell is copied with them (709.5b, 722.2b).
    pub card: Option<Card>,
    /// What it does or targets as a spell.
    pub spell: Option<&'static Body>,
    pub roles: Roles,
    /// What [`Characteristics::sorts`] was before anything changed these.
    pub printed_sorts: Sorts,
    /// When it got its text by becoming a copy, or 0 if it has had that from the start.
    pub copied_at: u32,
    /// On a printed face, a place for what its mana abilities are always good for.
    pub mana_memo: Option<&'static Memo>,
    printed: &'static [Ability],
    /// The printed abilities that an effect has removed, one bit each.
    lost: u64,
    /// 305.6: the mana that its basic land types let it tap for.
    land_mana: ManaTypes,
    granted: SmallVec<[Held; 1]>,
}

/// An ability as an object has it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Held {
    pub ability: &'static Ability,
    pub grant: Option<Grant>,
}

/// Where an ability came from that an effect has granted, or has given by making the object a copy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Grant {
    pub by: Option<Ref>,
    /// The timestamp of the granting effect, which also tells two grants of one ability apart.
    pub timestamp: u32,
    /// 602.5c: the [`Ref::stamp`] of the object whose own ability it is, if it was acquired from one.
    pub lent: Option<NonZeroU32>,
    /// The color that the granting effect named, as for protection from a color of one's choice.
    pub color: Option<Color>,
}

/// Tells an ability or effect from the others of one object. It is never stored or ordered by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Key {
    /// A spell, or a trigger of the game's own.
    None,
    /// Its address, and what its [`Grant`] says.
    Ability { address: usize, granted: u32, lent: Option<NonZeroU32> },
    /// The timestamp of what a resolved spell or ability has left behind.
    Lasting(u32),
    /// A replacement effect that the rules supply, by its number among those.
    Builtin(u8),
}

impl Held {
    /// Tells this ability from the object's others for as long as it has it.
    pub fn key(self) -> Key {
        let Grant { timestamp, lent, .. } = self.grant.unwrap_or_default();
        Key::Ability { address: std::ptr::from_ref(self.ability).addr(), granted: timestamp, lent }
    }
}

static LAND_ABILITIES: LazyLock<Vec<Ability>> = LazyLock::new(|| {
    let tap_for = |kind: ManaType| {
        let mana = Production { palette: Palette::Types(kind.into()), amount: Value::N(1), ..Production::default() };
        let body = Body::new(Vec::new(), Effect::AddMana(Select::You, Box::new(mana)));
        let activated = Activated { cost: vec![CostPart::Tap], body, ..Activated::default() };
        Ability { keyword: None, kind: AbilityKind::Activated(Box::new(activated)) }
    };
    ManaType::all().map(tap_for).collect()
});

#[ext(OfLand)]
pub(crate) impl Ability {
    /// 305.6.
    fn comes_with_a_land_type(&self) -> bool {
        LAND_ABILITIES.as_ptr_range().contains(&std::ptr::from_ref(self))
    }
}

impl Clone for Characteristics {
    #[inline]
    fn clone(&self) -> Self {
        Self { granted: if self.granted.is_empty() { SmallVec::new() } else { self.granted[..].into() }, ..*self }
    }
}

impl Characteristics {
    #[inline]
    pub fn is(&self, kind: Type) -> bool {
        self.types.contains(kind)
    }

    #[inline]
    pub fn has(&self, keyword: Keyword) -> bool {
        self.keywords.contains(keyword)
    }

    pub fn is_permanent(&self) -> bool {
        self.types.intersects(Types::PERMANENT)
    }

    #[inline(always)]
    pub fn is_paid_for_with_objects(&self) -> bool {
        self.has(Keyword::Convoke) || self.has(Keyword::Delve) || self.has(Keyword::Improvise)
    }

    pub fn makes_mana(&self) -> bool {
        !self.roles.taps_for.is_empty() || self.roles.has.contains(Has::OTHER_MANA)
    }

    /// 208.3: only a creature has power and toughness on the battlefield, whatever is printed.
    pub fn size(&self) -> (i32, i32) {
        (self.power.unwrap_or(0), self.toughness.unwrap_or(0))
    }

    /// The printed abilities, then those of basic land types, then the granted ones.
    #[inline]
    pub fn abilities(&self) -> impl Iterator<Item = Held> + '_ {
        let (mut printed, mut lost) = (self.printed.iter(), self.lost);
        let (mut of_land, mut granted) = (self.land_mana.iter(), self.granted.iter());
        let copied = (self.copied_at != 0).then_some(Grant { timestamp: self.copied_at, ..Grant::default() });
        std::iter::from_fn(move || {
            for ability in printed.by_ref() {
                let is_kept = lost & 1 == 0;
                lost >>= 1;
                if is_kept {
                    return Some(Held { ability, grant: copied });
                }
            }
            match of_land.next() {
                Some(kind) => Some(Held { ability: &LAND_ABILITIES[kind.index()], grant: None }),
                None => granted.next().copied(),
            }
        })
    }

    /// All of its printed abilities, lost or not.
    pub fn printed(&self) -> &'static [Ability] {
        self.printed
    }

    /// Whether it has no ability that the other lacks, apart from those of land types.
    #[inline]
    pub fn adds_nothing_to(&self, other: &Self) -> bool {
        std::ptr::eq(self.printed, other.printed)
            && self.granted.iter().all(|held| matches!(held.ability.kind, AbilityKind::Keyword))
            && (self.has(Keyword::Flash) == other.has(Keyword::Flash))
    }

    #[inline]
    fn keeps_text_of(&self, other: &Self) -> bool {
        std::ptr::eq(self.printed, other.printed) && self.lost == other.lost
    }

    /// Whether it has the same activated abilities as a printed face.
    #[inline]
    pub fn activates_as(&self, face: &Self) -> bool {
        let is_activated = |held: &Held| matches!(held.ability.kind, AbilityKind::Activated(_));
        self.keeps_text_of(face) && self.land_mana == face.land_mana && !self.granted.iter().any(is_activated)
    }

    /// Whether it has the same rules and triggers as a printed face.
    pub fn is_listed_as(&self, face: &Self) -> bool {
        let is_listed = |held: &Held| {
            matches!(held.ability.kind, AbilityKind::Static(_) | AbilityKind::Triggered(_) | AbilityKind::Timebound)
        };
        self.keeps_text_of(face)
            && !self.granted.iter().any(is_listed)
            && self.has(Keyword::Ascend) == face.has(Keyword::Ascend)
    }

    /// Whether its static abilities that change characteristics are just those in the other's text.
    pub fn modifies_as(&self, other: &Self) -> bool {
        !(self.roles.has | other.roles.has).contains(Has::MODIFIER)
            || (self.keeps_text_of(other) && !self.is_granted_a_modifier())
    }

    pub fn is_granted_a_modifier(&self) -> bool {
        self.granted.iter().any(
            |held| matches!(&held.ability.kind, AbilityKind::Static(it) if matches!(it.effect, Continuous::Modify(..))),
        )
    }

    /// Whether an effect may have given it abilities that the other lacks, or taken any away.
    pub fn has_other_abilities_than(&self, other: &Self) -> bool {
        !self.keeps_text_of(other) || !self.granted.is_empty() || self.keywords != other.keywords
    }

    pub fn granted(&self) -> &[Held] {
        &self.granted
    }

    /// The cost that came with a keyword's trigger, which offers to cast the card for it (702.35a, 702.94a).
    pub fn cost_on_offer(&self, keyword: Keyword, grant: Option<Grant>) -> Option<&'static CastingCost> {
        let mut linked = self.abilities().filter(|held| held.grant == grant && held.ability.keyword == Some(keyword));
        linked.find_map(|held| match &held.ability.kind {
            AbilityKind::Casting(cost) if cost.kind == CastingKind::WhenOffered => Some(&**cost),
            _ => None,
        })
    }

    pub fn activated(&self) -> impl Iterator<Item = (Held, &'static Activated)> + '_ {
        self.abilities().filter_map(|held| match &held.ability.kind {
            AbilityKind::Activated(activated) => Some((held, &**activated)),
            _ => None,
        })
    }

    /// Its triggered abilities, each with its place among them from 1.
    pub fn triggered(&self) -> impl Iterator<Item = (u16, Held, &'static Triggered)> + '_ {
        let triggered = self.abilities().filter_map(|held| match &held.ability.kind {
            AbilityKind::Triggered(trigger) => Some((held, &**trigger)),
            _ => None,
        });
        (1..).zip(triggered).map(|(place, (held, trigger))| (place, held, trigger))
    }

    pub fn grant(&mut self, held: Held) {
        self.granted.push(held);
        self.note(held.ability);
    }

    pub fn lose(&mut self, keyword: Keyword) {
        let goes = |had: Keyword| {
            had == keyword
                || had.family() == keyword
                || matches!(
                    (had, keyword),
                    (Keyword::HexproofFrom, Keyword::Hexproof) | (Keyword::BandsWithOther, Keyword::Banding)
                )
        };
        let has_variant = match keyword {
            Keyword::Hexproof => self.has(Keyword::HexproofFrom),
            Keyword::Banding => self.has(Keyword::BandsWithOther),
            _ => false,
        };
        if !self.has(keyword) && !has_variant {
            return;
        }
        self.lose_where(|ability| ability.keyword.is_some_and(goes));
        self.keywords = self.keywords.iter().filter(|&had| !goes(had)).collect();
    }

    pub fn lose_where(&mut self, goes: impl Fn(&Ability) -> bool) {
        for (place, ability) in self.printed.iter().enumerate().take(limits::ABILITIES) {
            self.lost |= u64::from(goes(ability)) << place;
        }
        self.granted.retain(|held| !goes(held.ability));
        self.recount_roles();
    }

    /// Replaces its abilities with reworded versions. Those that it has been granted so far are the exceptions of a
    /// copy effect, and so part of its text (707.9a).
    pub fn change_text(&mut self, mut reword: impl FnMut(&'static [Ability]) -> &'static Self) {
        let text = reword(self.printed);
        (self.printed, self.spell, self.keywords) = (text.printed, text.spell.or(self.spell), Keywords::EMPTY);
        for held in &mut self.granted {
            held.ability = &reword(std::slice::from_ref(held.ability)).printed[0];
        }
        self.abilities().collect::<Vec<_>>().into_iter().for_each(|held| self.note(held.ability));
        self.settle_types();
    }

    /// The Room whose doors are among these values.
    #[inline]
    pub fn room(&self) -> Option<Card> {
        self.card.filter(|card| card.0.has_doors())
    }

    /// 709.5: leaves a Room only the names, mana costs and text of its unlocked doors.
    pub fn show_doors(&mut self, room: Card, is_unlocked: impl Fn(Door) -> bool) {
        let (whole, in_left) = (room.0.both_halves(), room.0.faces[0].abilities.len());
        let left = 1u64.unbounded_shl(in_left as u32).wrapping_sub(1);
        let (shown, lost) = match Door::BOTH.map(is_unlocked) {
            [true, true] => (whole, 0),
            [true, false] => (room.0.face(0), !left),
            [false, true] => (room.0.face(1), left),
            [false, false] => (&Self::default(), u64::MAX),
        };
        (self.name, self.cost, self.mana_value, self.colors) = (shown.name, shown.cost, shown.mana_value, shown.colors);
        (self.printed, self.lost) = (whole.printed, lost);
        self.keywords = self.abilities().flat_map(|held| held.ability.keywords()).collect();
        self.recount_roles();
    }

    /// 702.140e: gives it the abilities of something that lies under it.
    pub fn add_abilities_of(&mut self, other: &Self) {
        other.abilities().for_each(|held| self.grant(held));
        self.apply_defining_keywords();
    }

    /// Changeling and devoid define a characteristic before anything else in their layers can (613.3).
    fn apply_defining_keywords(&mut self) {
        if self.has(Keyword::Changeling) {
            self.subtypes |= Subtypes::of(Type::Creature);
        }
        if self.has(Keyword::Devoid) {
            self.colors = Colors::EMPTY;
        }
        self.settle_types();
    }

    pub fn lose_all_abilities(&mut self) {
        (self.printed, self.lost, self.land_mana) = (&[], 0, ManaTypes::EMPTY);
        self.granted.clear();
        (self.keywords, self.roles) = (Keywords::EMPTY, Roles::default());
    }

    /// Drops the subtypes that no longer fit the card types (205.3d), and updates the mana of basic land types.
    pub fn settle_types(&mut self) {
        self.subtypes = self.subtypes & self.types.possible_subtypes();
        let basics = Subtype::BASIC_LANDS.into_iter().filter(|(subtype, _)| self.subtypes.contains(*subtype));
        let land_mana = basics.map(|(_, mana)| mana).collect();
        if (std::mem::replace(&mut self.land_mana, land_mana) - land_mana).is_empty() {
            self.roles.taps_for |= land_mana;
        } else {
            self.recount_roles();
        }
    }

    /// Whether an observer could tell no difference.
    pub fn same_as(&self, other: &Self) -> bool {
        let plain = |c: &Self| (c.name, c.cost, c.mana_value, c.colors, c.types, c.keywords, c.power, c.toughness);
        let ability = |held: Held| held.ability;
        std::ptr::eq(self, other)
            || (plain(self) == plain(other)
                && self.subtypes == other.subtypes
                && self.abilities().map(ability).eq(other.abilities().map(ability)))
    }

    fn note(&mut self, ability: &'static Ability) {
        if let Some(keyword) = ability.keyword {
            self.keywords.insert(keyword);
            self.keywords.insert(keyword.family());
        }
        if !matches!(ability.kind, AbilityKind::Keyword) {
            self.roles.add(ability);
        }
    }

    fn recount_roles(&mut self) {
        let mut roles = Roles::default();
        self.abilities().for_each(|held| roles.add(held.ability));
        self.roles = roles;
    }
}

#[ext(ReadFace)]
pub(crate) impl Face {
    #[inline(always)]
    fn characteristics(&'static self) -> &'static Characteristics {
        self.printed.get_or_init(|| read(self, None))
    }
}

#[cold]
fn read(face: &'static Face, card: Option<Card>) -> Characteristics {
    let mut printed = Characteristics {
        name: &face.name,
        cost: face.cost.as_ref(),
        mana_value: face.cost.as_ref().map_or(0, ManaCost::mana_value),
        colors: face.colors,
        types: face.types,
        subtypes: face.all_subtypes(),
        power: face.power,
        toughness: face.toughness,
        loyalty: face.loyalty,
        defense: face.defense,
        card,
        printed: &face.abilities,
        ..Characteristics::default()
    };
    for ability in &face.abilities {
        printed.note(ability);
        match &ability.kind {
            AbilityKind::Spell(body) => {
                printed.spell = Some(printed.spell.map_or(body, |first| Box::leak(Box::new(first.followed_by(body)))));
            }
            // 604.3: like changeling, it holds for a face that is only being considered, which the layers do not see.
            AbilityKind::Static(fixed)
                if fixed.defining
                    && matches!(&fixed.effect, Continuous::Modify(_, all) if all.contains(&Change::AllCreatureTypes)) =>
            {
                printed.subtypes |= Subtypes::of(Type::Creature);
            }
            // 303.4a, 702.5c: an Aura spell targets what it will enchant, by all of its enchant abilities.
            AbilityKind::Enchant(filter) => {
                let earlier = printed.spell.and_then(|body| body.modes[0].targets.first());
                let filter = earlier.map_or(filter.clone(), |it| Filter::And(vec![it.filter.clone(), filter.clone()]));
                let target = Target { filter, ..Target::default() };
                printed.spell = Some(Box::leak(Box::new(Body::new(vec![target], Effect::Nothing))));
            }
            _ => {}
        }
    }
    printed.apply_defining_keywords();
    printed.printed_sorts = printed.sorts();
    printed.mana_memo = printed.roles.has.contains(Has::OTHER_MANA).then(|| &*Box::leak(Box::default()));
    printed
}

/// Stands for a face where a split card is cast fused (702.102b).
pub(crate) const BOTH_HALVES: u8 = 2;

#[ext(ReadDefinition)]
pub(crate) impl Definition {
    /// One of its faces, or for [`BOTH_HALVES`] of a split card the two together.
    #[inline(always)]
    fn face(&'static self, face: u8) -> &'static Characteristics {
        match self.faces.get(usize::from(face)) {
            Some(face) => face.printed.get_or_init(|| read(face, Some(Card(self)))),
            None => self.both_halves(),
        }
    }

    /// What it is on the battlefield with this face up. A Room has both halves there, locked or not (709.5).
    #[inline]
    fn as_permanent(&'static self, face: u8) -> &'static Characteristics {
        if self.layout == Layout::Split { self.both_halves() } else { self.face(face) }
    }

    /// What the card is outside the stack and the battlefield: its front, or both halves together (709.4).
    #[inline(always)]
    fn at_rest(&'static self) -> &'static Characteristics {
        if self.layout == Layout::Split { self.both_halves() } else { self.face(0) }
    }

    fn both_halves(&'static self) -> &'static Characteristics {
        self.whole.get_or_init(|| {
            let mut whole = Face { name: self.name.clone(), ..Face::default() };
            for half in &self.faces {
                half.cost.iter().for_each(|cost| whole.cost.get_or_insert_default().add(cost));
                whole.colors |= half.colors;
                whole.types |= half.types;
                whole.subtypes |= half.subtypes;
                whole.abilities.extend_from_slice(&half.abilities);
            }
            read(Box::leak(Box::new(whole)), Some(Card(self)))
        })
    }
}
