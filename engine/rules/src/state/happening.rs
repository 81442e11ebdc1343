//! Events as patterns see them.

use super::{Ref, Thing, TriggerEvent, copied};
use crate::interface::{ObjectId, PlayerId};
use crate::language::{Ability, AbilityClass, AbilityKind, CostPart, On};
use crate::vocabulary::{Keyword, ManaTypes};

/// Something that has happened or is about to. [`On`] says what its parties are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Happening {
    /// With every detail filled in.
    pub on: On,
    pub subject: Option<Thing>,
    pub other: Option<Thing>,
    pub player: Option<PlayerId>,
    /// For a zone change, the player who makes it.
    pub mover: Option<PlayerId>,
    pub amount: i32,
    /// The new object, if the subject has changed zones.
    pub arrived: Option<Ref>,
    /// A further card of a merged or melded permanent: it arrives, but nothing more has left (712.21, 730.3).
    pub only_arrives: bool,
    pub mana: ManaTypes,
    /// How many of the turn's events came before it. For one that has not happened, all of them did.
    pub after: u32,
    /// What kind of ability is involved, since it may not be on the stack to be looked at.
    pub tag: AbilityTag,
}

/// Some events that happen together.
pub(crate) type Events = smallvec::SmallVec<[Happening; 16]>;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct AbilityTag {
    pub activated: bool,
    pub mana: bool,
    pub loyalty: bool,
    pub taps: bool,
    /// Its cost has `{X}`.
    pub has_x: bool,
    pub keyword: Option<Keyword>,
}

impl AbilityTag {
    /// That of an activated or triggered ability.
    pub fn of(ability: &Ability) -> Option<Self> {
        let keyword = ability.keyword;
        match &ability.kind {
            AbilityKind::Activated(it) => {
                let has_x = it.cost.iter().any(|part| matches!(part, CostPart::Mana(mana) if mana.x > 0));
                Some(Self {
                    activated: true,
                    mana: it.is_mana(),
                    loyalty: it.is_loyalty(),
                    taps: it.taps(),
                    has_x,
                    keyword,
                })
            }
            AbilityKind::Triggered(it) => Some(Self { mana: it.is_mana(), keyword, ..Self::default() }),
            _ => None,
        }
    }

    pub fn is(self, class: AbilityClass) -> bool {
        match class {
            AbilityClass::Activated => self.activated,
            AbilityClass::Triggered => !self.activated,
            AbilityClass::Mana => self.mana,
            AbilityClass::Nonmana => self.activated && !self.mana,
            AbilityClass::Loyalty => self.loyalty,
            AbilityClass::Tapping => self.taps,
            AbilityClass::Keyword(Keyword::Cycling) if self.keyword == Some(Keyword::Typecycling) => true,
            AbilityClass::Keyword(keyword) => self.keyword == Some(keyword),
        }
    }
}

impl Happening {
    /// Something that a player does.
    #[inline]
    pub fn by(on: On, player: PlayerId) -> Self {
        Self {
            on,
            subject: None,
            other: None,
            player: Some(player),
            mover: None,
            amount: 1,
            arrived: None,
            only_arrives: false,
            mana: ManaTypes::EMPTY,
            after: u32::MAX,
            tag: AbilityTag::default(),
        }
    }

    #[inline]
    pub fn new(on: On, player: PlayerId, subject: impl Into<Thing>) -> Self {
        Self { subject: Some(subject.into()), ..Self::by(on, player) }
    }

    #[inline]
    pub fn with(self, other: impl Into<Thing>) -> Self {
        Self { other: Some(other.into()), ..self }
    }

    #[inline]
    pub fn of(self, amount: u32) -> Self {
        Self { amount: amount.try_into().unwrap_or(i32::MAX), ..self }
    }

    /// Whether the card or token is its subject, as it was or as it has arrived.
    pub fn is_about(&self, id: ObjectId) -> bool {
        [self.subject.and_then(Thing::object), self.arrived].iter().flatten().any(|object| object.id == id)
    }

    /// Its parties, for an ability to keep.
    pub fn trigger_event(&self) -> TriggerEvent {
        TriggerEvent {
            subjects: copied(self.subject.as_slice()),
            others: copied(self.other.as_slice()),
            player: self.player,
            amount: self.amount,
            mana: self.mana,
            after: self.after,
        }
    }
}
