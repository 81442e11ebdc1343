//! Every cause of a refusal, with its reason, its rule and its words.

use std::fmt;

use super::{Quote, Reason, SpecialAction, Way};
use crate::vocabulary::{Keyword, ManaCost, Step};

/// Declares [`Cause`] from a table. A line has the rule in brackets, unless what is broken is a card's own text.
macro_rules! causes {
    (|$subject:ident, $other:ident| $($reason:ident {
        $($name:ident $({ $($field:ident: $type:ty),* })? $([$rule:expr])? => $words:literal,)*
    })*) => {
        /// What exactly is wrong with an action or answer. Each is shown with its words, in which `subject` and `other`
        /// are those of the [`Grounds`](super::Grounds).
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        #[allow(missing_docs, reason = "the words explain the fields")]
        pub enum Cause {
            $($(#[doc = $words] $name $({ $($field: $type),* })?,)*)*
        }

        impl Cause {
            /// The kind of rule that is broken.
            pub fn reason(&self) -> Reason {
                match self {
                    $($(Self::$name { .. })|* => Reason::$reason,)*
                }
            }

            #[allow(unused_variables, reason = "few rules depend on the fields")]
            pub(super) fn rule(&self) -> Option<&'static str> {
                match self {
                    $($(Self::$name $({ $($field),* })? => causes!(@rule $($rule)?),)*)*
                }
            }

            pub(super) fn write(&self, f: &mut fmt::Formatter<'_>, $subject: &str, $other: &str) -> fmt::Result {
                match self {
                    $($(Self::$name $({ $($field),* })? => write!(f, $words),)*)*
                }
            }
        }
    };
    (@rule) => { None };
    (@rule $rule:expr) => { Some($rule) };
}

causes! {
    |subject, other|
    Timing {
        NoPriority ["117.1"] => "{subject} does not have priority",
        SpellTiming { now: Untimely } ["117.1a"] => "{subject} is no instant and has no flash, and {now}",
        PlottedTiming { now: Untimely } ["702.170d"] => "{subject} is plotted, and {now}",
        AbilityTiming { now: Untimely } ["602.5d"] => "that ability of {subject} has a sorcery's timing, and {now}",
        LoyaltyTiming { now: Untimely } ["606.3"] => "that is a loyalty ability of {subject}, and {now}",
        LandTiming { now: Untimely } ["305.1"] => "{subject} cannot be played while {now}",
        LandInOthersTurn ["305.3"] => "{subject} cannot be played in another player's turn",
        NoLandPlayLeft ["305.2"] => "{subject} would be one land too many this turn",
        PlotTiming { now: Untimely } ["116.2k"] => "{subject} cannot be plotted while {now}",
        CompanionTiming { now: Untimely } ["116.2g"] => "{subject} cannot be put into a hand while {now}",
        UnlockTiming { now: Untimely } ["116.2m"] => "a door of {subject} cannot be unlocked while {now}",
        ForetellTiming ["116.2h"] => "{subject} cannot be foretold in another player's turn",
        OwnTiming { condition: Quote } => "{subject} allows that only if {condition}",
        StepIsPast { step: Step } ["506.1"] => "no {step} is still to come in this turn",
        WrongTurnForCombat ["506.2"] => "it is the wrong turn for {subject} to do that",
    }
    Cost {
        NoManaCost ["118.6"] => "{subject} has no mana cost to pay",
        TooLittleMana ["118.3"] => "there is not enough mana of the right kinds for {subject}",
        ManaMissing { mana: Box<Shortfall> } ["118.3"] => "the cost for {subject} is {mana}",
        ManaStillNeeded ["601.2h"] => "the rest of the mana for {subject} could not be paid without that",
        TooLittleToPayWith ["118.3"] => "there is too little to pay the whole cost for {subject}",
        UnpayablePart { part: Quote } ["118.3"] => "the cost for {subject} includes \"{part}\", which cannot be paid",
        AlreadyTapped ["107.5"] => "{subject} is already tapped",
        AlreadyUntapped ["107.6"] => "{subject} is already untapped",
        TooNewToTap ["302.6"] => "{subject} has no haste, and its controller has not had it since their turn began",
        TooLittleLoyalty { loyalty: u32 } ["606.6"] => "{subject} has only {loyalty} loyalty",
        TooLittleLife { life: u32 } ["119.4"] => "{other} cannot pay {life} life for {subject}",
        XTooHigh { most: u32 } ["118.3"] => "the cost for {subject} cannot be paid with X above {most}",
    }
    Target {
        NoTarget ["601.2c"] => "{subject} has too few legal targets",
        NothingFits { wanted: Quote } ["601.2c"] => "{subject} has too few legal targets, each of which must be {wanted}",
        OnlyBarredTarget { barrier: Barrier } [barrier.rule()] =>
            "{subject} has too few legal targets without {other}, {barrier}",
        BarredTarget { barrier: Barrier } [barrier.rule()] => "{subject} cannot target {other}, {barrier}",
        WrongKindOfTarget { wanted: Quote } ["601.2c"] => "{subject} cannot target {other}, which is not {wanted}",
        TargetOutOfReach ["115.2"] => "{subject} cannot target {other} where that is",
        NumberOfTargets { allowed: Bounds, given: u32 } ["601.2c"] => "{subject} needs {allowed} of those targets, not {given}",
        TooManyGroupsOfTargets ["601.2c"] => "{subject} has fewer groups of targets than that",
        TargetedTwice ["115.3"] => "{subject} cannot target {other} twice with one word \"target\"",
        TargetsOfWrongPlayers ["601.2c"] => "{subject} cannot target {other} with the others, given whose they are",
        SameTargetForTwoModes ["601.2c"] => "each mode of {subject} needs a different target",
        TargetsAboveTotal ["601.2c"] => "those targets add up to more than {subject} allows",
        NewTargetsClash ["115.7d"] => "{other} would not be a legal target of {subject} with those new targets",
        TargetMustChange ["115.7a"] => "{subject} has another legal target, so its target has to change",
        TooFewModes ["700.2a"] => "too few modes of {subject} have legal targets",
        ModeWithoutTarget { mode: u32 } ["700.2a"] => "mode {mode} of {subject} has too few legal targets",
    }
    Choice {
        WrongKindOfAnswer => "the question for {subject} takes another kind of answer",
        NotAnOption => "{other} is not one of the options for {subject}",
        NamedTwice => "{other} is named twice for {subject}",
        NumberChosen { allowed: Bounds, given: u32 } => "{allowed} must be chosen for {subject}, not {given}",
        NumberOutOfRange { allowed: Bounds } => "the number for {subject} must be {allowed}",
        NegativeNumber ["107.1b"] => "a negative number cannot be chosen",
        XNotAllowed { x: u32 } => "X cannot be {x} for {subject}",
        XWithoutCost ["107.3b"] => "X is 0 for {subject}, since no cost with X in it is paid",
        Impossible { option: Quote } ["608.2d"] => "{subject} offers \"{option}\", which cannot be done",
        OptionNotOpen => "exactly one of the possible options for {subject} must be chosen",
        NoSuchMode { mode: u32 } ["700.2"] => "{subject} has no mode {mode}",
        NumberOfModes { allowed: Bounds, given: u32 } ["700.2"] => "{subject} needs {allowed} of its modes, not {given}",
        ModeChosenTwice ["700.2d"] => "a mode of {subject} is chosen twice",
        ModeNotOpen { mode: u32 } => "mode {mode} of {subject} has been chosen before, or has no legal target",
        WrongTotal => "those do not add up to what {subject} asks for",
        NotDistinct => "two of those are alike, where {subject} asks for different ones",
        NoSharedType => "those do not share a type, as {subject} asks",
        TooManyOfOneKind => "more of those are of one kind than {subject} allows",
        NotTwoPiles ["700.3a"] => "each must go into one of the two piles for {subject}",
        NoSuchName => "that is not a name of the kind that {subject} asks for",
        NoSuchCard ["201.4"] => "no known card has that name",
        BothNames ["201.4b"] => "a card with two names is named by one of them",
        SameWord => "the new word for {subject} must be another of the same kind",
        WrongMana => "{subject} cannot add that mana",
        NotApplicable ["616.1"] => "that is not the source of an effect that applies to {subject} now",
        DivisionTotal { total: u32 } => "the amounts for {subject} do not add up to {total}",
        EmptyShare ["601.2d"] => "{other} must get at least 1 from {subject}",
        NotLethal { lethal: u32 } ["702.19b"] => "{subject} must assign {lethal} to {other} before any tramples over",
        PreventsTooMuch ["615.7"] => "no more damage from {other} can be prevented than it would deal",
        TooFewCountersOn ["118.3"] => "{other} does not have that many counters",
        ModesWorthTooMuch { most: u32 } ["700.2i"] => "the modes of {subject} may be worth at most {most}",
        DeclaredTwice => "{subject} is declared twice",
        NotABand ["702.22c"] => "those cannot attack in one band",
    }
    Forbidden {
        NotPlaying ["104.5"] => "that player is not in the game",
        NoSuchObject ["400.1"] => "that object is in no zone of the game",
        PhasedOut ["702.26b"] => "{subject} is phased out",
        NoSuchAbility ["602.1"] => "{subject} has no such activated ability",
        AbilityInWrongZone ["113.6"] => "that ability of {subject} does not work where the card is",
        NotTheirAbility ["602.2"] => "{other} may not activate that ability of {subject}",
        ActivatedTooOften { most: u32 } ["602.5"] => "that ability of {subject} has reached its limit of {most}",
        LoyaltyUsed ["606.3"] => "no more loyalty abilities of {subject} can be activated this turn",
        ActivatingForbidden ["602.5"] => "that ability of {subject} cannot be activated",
        ConditionNotMet { condition: Quote } => "{subject} allows that only if {condition}",
        SplitSecond ["702.61a"] => "{other} is on the stack, and has split second",
        NoLegend ["205.4e"] => "{subject} needs a legendary creature or planeswalker",
        NoSuchFace ["601.3"] => "that face of {subject} cannot be cast",
        NoLeaveToCast ["601.3"] => "nothing lets {other} cast {subject} from where it is",
        NoSuchWay { way: Way } ["601.2b"] => "\"{way}\" is not a way in which {subject} can be cast now",
        CastingForbidden ["601.3"] => "{subject} cannot be cast",
        LandIsNotCast ["305.9"] => "{subject} is a land, which is played and not cast",
        NotALand ["305.1"] => "{subject} is not a land",
        NoLeaveToPlay ["305.1"] => "nothing lets {other} play {subject} from where it is",
        PlayingForbidden ["101.2"] => "{subject} cannot be played",
        MustCast ["608.2g"] => "{subject} has a card cast if that is possible, and it is",
        TurningForbidden ["101.2"] => "{subject} cannot be turned face up",
        NotOnOffer ["608.2g"] => "{other} is not among the cards that {subject} offers",
        NotTheirs { action: SpecialAction } [action.rule()] => "{other} does not control {subject}, so \"{action}\" is not open to them",
        NotInHand { action: SpecialAction } [action.rule()] => "{subject} must be in a hand to {action} it",
        NoSuchKeyword { action: SpecialAction } [action.rule()] => "{subject} does not have {action}",
        NotCompanion ["702.139a"] => "{subject} is not a companion that waits outside the game",
                NoEffectToEnd ["116.2c"] => "{subject} has no effect that this player may pay to end",
        NotFaceDown ["116.2b"] => "{subject} is not a face-down permanent",
        NoWayToTurnFaceUp ["702.37e"] => "nothing lets {subject} be turned face up",
        NotALockedDoor ["709.5e"] => "{subject} has no such locked door",
        BattleInCombat ["508.1a"] => "{subject} is a battle, which can neither attack nor block",
        NotTheirAttacker ["508.1a"] => "{subject} is not a creature that {other} controls",
        TappedAttacker ["508.1a"] => "{subject} is tapped, and cannot attack",
        TooNewToAttack ["302.6"] => "{subject} has no haste, and its controller has not had it since their turn began",
        Defender ["702.3b"] => "{subject} has defender",
        NotAttackable ["506.2"] => "{other} is not an opponent, an opponent's planeswalker or a battle that one protects, so {subject} cannot attack there",
        AttackForbidden ["508.1c"] => "{subject} cannot attack {other}",
        TooManyAttackers { most: u32 } ["508.1c"] => "no more than {most} can attack",
        AttacksAlone ["508.1c"] => "{subject} cannot attack alone",
        MustAttack ["508.1d"] => "{subject} has a requirement to obey, and could do so by attacking {other}",
        NotTheirBlocker ["509.1a"] => "{subject} is not a creature that {other} controls",
        TappedBlocker ["509.1a"] => "{subject} is tapped, and cannot block",
        NotAttackingThem ["509.1a"] => "{subject} cannot block {other}, which is not attacking its side",
        NothingToDeclare ["506.2"] => "{subject} has no creature that can do that",
        Evasion { keyword: Keyword } [evasion_rule(*keyword)] => "{subject} cannot block {other}, which has {keyword}",
        BlockerHasShadow ["702.28b"] => "{subject} has shadow, and {other} does not",
        ShadowIgnored ["702.28b"] => "{subject} has shadow, and blocks as though {other} did not",
        ProtectedAttacker ["702.16f"] => "{subject} cannot block {other}, which has protection from it",
        BlockForbidden ["509.1b"] => "{subject} cannot block {other}",
        BlocksTooMany { most: u32 } ["509.1a"] => "{subject} can block no more than {most} of the attackers",
        TooManyBlockers { most: u32 } ["509.1b"] => "no more than {most} can block",
        BlocksAlone ["509.1b"] => "{subject} cannot block alone",
        Menace ["702.111b"] => "{subject} has menace, so one creature cannot block it",
        NumberOfBlockers { allowed: Bounds, given: u32 } ["509.1b"] =>
            "{subject} can be blocked only by {allowed}, not by {given}",
        MustBlock ["509.1c"] => "{subject} has a requirement to obey, and could do so by blocking {other}",
        MustBeBlocked ["509.1c"] => "{subject} has to be blocked, and {other} could block it",
    }
}

/// Why it is not a time at which a player could cast a sorcery (307.1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Untimely {
    /// Another player is the active one.
    #[error("it is another player's turn")]
    OthersTurn,
    /// The turn is in another phase.
    #[error("it is not a main phase")]
    NotMainPhase,
    /// Something has yet to resolve.
    #[error("the stack is not empty")]
    StackInUse,
}

/// What keeps a spell or ability from targeting something that fits its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Barrier {
    /// It would target itself.
    #[error("which is itself")]
    Itself,
    /// Shroud.
    #[error("which has shroud")]
    Shroud,
    /// Hexproof.
    #[error("which has hexproof")]
    Hexproof,
    /// Hexproof from a quality of the source.
    #[error("which has hexproof from it")]
    HexproofFrom,
    /// Protection from a quality of the source.
    #[error("which has protection from it")]
    Protection,
    /// An effect that says "can't be the target".
    #[error("which cannot be its target")]
    Effect,
}

impl Barrier {
    fn rule(self) -> &'static str {
        match self {
            Self::Itself => "115.5",
            Self::Shroud => "702.18a",
            Self::Hexproof => "702.11",
            Self::HexproofFrom => "702.11d",
            Self::Protection => "702.16b",
            Self::Effect => "101.2",
        }
    }
}

fn evasion_rule(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Flying => "702.9b",
        Keyword::Intimidate => "702.13b",
        Keyword::Shadow => "702.28b",
        Keyword::Horsemanship => "702.31b",
        Keyword::Fear => "702.36b",
        Keyword::Skulk => "702.118b",
        _ => "509.1b",
    }
}

impl SpecialAction {
    fn rule(self) -> &'static str {
        match self {
            Self::TurnFaceUp => "116.2b",
            Self::EndEffect => "116.2c",
            Self::Suspend => "116.2f",
            Self::Companion => "116.2g",
            Self::Foretell => "116.2h",
            Self::Plot => "116.2k",
            Self::UnlockLeft | Self::UnlockRight => "116.2m",
        }
    }
}

/// Mana that cannot be paid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cost}, and {missing} is missing")]
pub struct Shortfall {
    /// All the mana in the total cost.
    pub cost: ManaCost,
    /// What is left when as much as can be is paid, the colored symbols first.
    pub missing: ManaCost,
}

/// How many there may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The fewest.
    pub min: u32,
    /// The most, or `u32::MAX` for any number.
    pub max: u32,
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { min, max } if min == max => write!(f, "{min}"),
            Self { min, max: u32::MAX } => write!(f, "{min} or more"),
            Self { min: 0, max } => write!(f, "at most {max}"),
            Self { min, max } => write!(f, "{min} to {max}"),
        }
    }
}
