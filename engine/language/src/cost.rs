//! Costs (118), and the ways of casting a spell.

use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use super::{Condition, Effect, Select, Value, record};
use judgecall_model::{ManaCost, Zone};

/// All the parts must be paid. An empty list costs nothing.
pub type Cost = Vec<CostPart>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum CostPart {
    Mana(ManaCost),
    /// The mana, this many times.
    ManaTimes(ManaCost, Value),
    /// `{X}`, where the spell or ability already has its X.
    DefinedX(Value),
    /// 701.67a: artifacts and creatures can be tapped in place of this generic mana.
    Waterbend(ManaCost),
    /// The mana cost of the card being cast.
    OwnManaCost,
    /// The mana cost of this object, with X as 0 unless it is a spell.
    ManaCostOf(Select),
    /// Takes this off the mana before it. A symbol that is not there takes nothing else off.
    Less(ManaCost),
    /// `{T}`.
    Tap,
    /// `{Q}`.
    Untap,
    Life(Value),
    /// Makes the ability a loyalty ability (606). For −X, give `Product([N(-1), X])`.
    Loyalty(Value),
    /// An instruction that must be possible in full: one of `Sacrifice`, `Discard`, `Move`, `Tap`, `Untap`, `Reveal`,
    /// `Mill`, `PutCounters`, `RemoveCounters`, `RemoveCountersAmong`, `Unattach`, `Draw`, `GainLife`, `Damage`,
    /// `Apply` and `Performed`. If a count in it is `X`, the player announces X. Where it removes all counters,
    /// [`Value::EventAmount`] is then their number.
    Do(Effect),
    /// The payer picks one that can be paid.
    OneOf(Vec<Cost>),
    /// The cost this many times, as for cumulative upkeep.
    Times(Value, Cost),
    /// The total cost is less by what the object chosen for the part before this one is worth.
    Rebate(Rebate),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Rebate {
    /// That much generic mana, as for emerge.
    ManaValue,
    /// Its colors too, as for offering.
    ManaCost,
    /// As much generic mana as its power, as for harmonize.
    Power,
    /// This much generic mana for each of the objects.
    ForEach(u8),
}

record! {
    /// A cost that a card offers or demands when it is cast. The ability's keyword is its name in `with`; without one it
    /// is [`judgecall_model::Way::Additional`] or [`judgecall_model::Way::Alternative`].
    struct CastingCost {
        kind: CastingKind,
        cost: Cost,
        /// It is offered only while this holds.
        condition: Condition,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum CastingKind {
    /// An additional cost that must be paid.
    #[default]
    Required,
    /// An additional cost that may be paid once, such as kicker. The rules know that paying entwine chooses all modes
    /// and that paying buyback returns the card.
    Optional,
    /// An additional cost that may be paid any number of times.
    Repeatable,
    /// Paid instead of the mana cost, wherever the card can be cast from.
    Alternative,
    /// Paid instead of the mana cost, and lets the owner cast the card from this zone, where alone it applies. The
    /// rules know that flashback, jump-start and aftermath exile the card afterwards, and that disturb casts the
    /// back face.
    From(Zone),
    /// Paid instead of the mana cost, and only when [`Effect::Play`] offers it by its keyword (madness, miracle).
    WhenOffered,
    /// Morph, megamorph and disguise: the card may be cast face down for {3}, and this cost turns it face up.
    FaceDown,
    /// Plot: the special action exiles the card for this cost, and it can be cast free as a sorcery on a later turn.
    Plot,
    /// Foretell: the special action costs {2}, and the card can be cast for this cost on a later turn.
    Foretell,
    /// Suspend: the special action exiles the card with this many time counters. The two triggers are separate
    /// abilities.
    Suspend(u8),
    /// The same with X time counters, where X can't be 0.
    SuspendX,
    /// 702.47a: paid to add the card's text to another spell, which is `Candidate` in the condition.
    Splice,
}
