//! Abilities (113).

use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use super::{
    Aspect, Cached, CastingCost, Condition, Continuous, Cost, CostPart, Effect, Filter, Memo, On, Pattern, Quantity,
    Select, Stat, Value, record,
};
use judgecall_model::{Keyword, Zones};

record! {
    /// A keyword that stands for several abilities is listed once for each.
    struct Ability {
        keyword: Option<Keyword>,
        kind: AbilityKind,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum AbilityKind {
    /// The rules read the keyword itself: deathtouch, defender, double strike, first strike, flash, flying, haste,
    /// hexproof, indestructible, lifelink, menace, reach, shroud, trample, vigilance, fear, intimidate, shadow,
    /// horsemanship, skulk, infect, wither, changeling, devoid, phasing, convoke, delve, improvise, split second,
    /// ascend, prototype, start your engines!, rebound, umbra armor and partner.
    #[default]
    Keyword,
    /// What an instant or sorcery does.
    Spell(Body),
    /// 702.148a: what it does instead if its cleave cost is paid.
    Cleaved(Body),
    Activated(Box<Activated>),
    Triggered(Box<Triggered>),
    Static(Box<Static>),
    /// Works wherever the card is cast from.
    Casting(Box<CastingCost>),
    /// The card can be cast only while this holds.
    CastOnly(Condition),
    /// If a resolving ability grants it, it can read the variables of that ability.
    Enchant(Filter),
    /// The filter tests the source, in any zone, and can read variables as that of `Enchant` can. It also serves for
    /// players, through [`super::Rule::PlayerHas`].
    Protection(Filter),
    HexproofFrom(Filter),
    Toxic(u8),
    /// 702.22c: the quality of the creatures that it can band with.
    BandsWithOther(Filter),
    /// 702.145: with daybound or nightbound as its keyword, the permanent transforms with day and night, and only so.
    Timebound,
    /// As an exception to 122.2, its counters stay on it as it moves to any zone but a hand or library.
    KeepsCounters,
    /// 103.6a: from an opening hand, it may begin the game on the battlefield.
    OpeningHand,
    /// 103.6b: its owner may reveal it from their opening hand, and this then happens.
    OpeningReveal(Effect),
    /// 702.139: the condition is asked before the game, when the starting deck is in the library and the command zone.
    Companion(Condition),
    /// 103.5b: its owner may do this whenever they could take a mulligan with it in their hand.
    BeforeMulligan(Effect),
}

record! {
    /// What goes on the stack. A body that is not modal has one mode and no `choose`.
    struct Body {
        modes: Vec<Mode>,
        choose: Option<Box<ModeChoice>>,
        /// So many of the last modes are not chosen, and always follow the others: a fused half, or spliced text.
        appended: u8,
        mana: Cached<bool>,
    }
}

impl Body {
    pub fn new(targets: Vec<Target>, effect: Effect) -> Self {
        Self { modes: vec![Mode { targets, effect, ..Mode::default() }], ..Self::default() }
    }

    /// How many of its modes are its own, and not appended.
    pub fn own_modes(&self) -> u8 {
        self.modes.len() as u8 - self.appended
    }

    /// 702.47b, 702.102d: this text and then another, which is not modal.
    #[must_use]
    pub fn followed_by(&self, other: &Self) -> Self {
        let modes = [&self.modes[..], &other.modes].concat();
        Self {
            modes,
            choose: self.choose.clone(),
            appended: self.appended + other.modes.len() as u8,
            ..Self::default()
        }
    }

    #[inline]
    fn is_untargeted(&self) -> bool {
        self.modes.iter().all(|mode| mode.targets.is_empty())
    }

    /// Whether it could add mana.
    #[inline]
    pub fn adds_mana(&self) -> bool {
        let adds = |mode: &Mode| mode.effect.contains(&|effect| matches!(effect, Effect::AddMana(..)));
        **self.mana.cell.get_or_init(|| Box::new(self.modes.iter().any(adds)))
    }
}

record! {
    struct ModeChoice {
        count: Quantity,
        /// The same mode may be chosen more than once.
        repeat: bool,
        /// Only modes that this object's ability has not had chosen before, in the game or in this turn.
        fresh: Option<Period>,
        /// 702.120a: an additional cost for each mode beyond the first.
        escalation: Cost,
        /// 700.2i: the most that the modes may be worth together.
        most_worth: Option<u8>,
        /// 700.2e: an opponent of the controller's choice picks the modes.
        by_opponent: bool,
        /// No two modes may have the same target.
        targets_differ: bool,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Period {
    Turn,
    /// For as long as it is the same object.
    Ever,
}

record! {
    struct Mode {
        /// One group for each use of the word "target".
        targets: Vec<Target>,
        effect: Effect,
        /// An additional cost for choosing this mode.
        cost: Cost,
        /// Its pawprints.
        worth: u8,
    }
}

record! {
    struct Target {
        /// It may refer to earlier groups, as "another target" does.
        filter: Filter,
        count: Quantity,
        /// An amount divided among these targets as they are chosen (601.2d). See [`Effect::Divided`].
        divide: Option<Value>,
        whose: Option<Whose>,
        /// The most that they may add up to.
        most_in_all: Option<(Stat, Value)>,
        /// No two of them may be alike in this.
        distinct: Option<Aspect>,
        /// The one target is chosen at random.
        random: bool,
        /// 601.7: the player who chooses the one target, if that is not the controller. Of several, the controller picks one.
        by: Option<Select>,
    }
}

/// What a group of targets asks of their controllers, or of their owners if they have none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Whose {
    /// "From a single graveyard".
    OnePlayer,
    /// "Controlled by different players".
    DifferentPlayers,
    /// "For each opponent, up to one target that player controls": each has to stay with its player.
    EachPlayer,
    /// The same without "up to": one for each player who has a legal target.
    EveryPlayer,
    /// "Of an opponent's choice they control": it has to stay with the player who chose it.
    Chooser,
}

record! {
    /// It is a mana ability if it has no target, is no loyalty ability and could add mana (605.1a).
    struct Activated {
        cost: Cost,
        body: Body,
        /// Where it can be activated. Empty means the battlefield.
        zones: Zones,
        sorcery_speed: bool,
        /// A mana ability that cannot be activated in the middle of paying for something (602.5e).
        instant_speed: bool,
        condition: Condition,
        /// At most this many times in the period.
        limit: Option<(u8, Period)>,
        /// Who may activate it, if not its controller alone. The filter is read from the controller's side.
        by: Option<Filter>,
        /// It costs this much less to activate, this many times.
        discount: Option<(judgecall_model::ManaCost, Value)>,
        /// "X can't be 0" is 1.
        least_x: u8,
        outline: Memo,
    }
}

record! {
    struct Triggered {
        /// Any one of these triggers it. With none, it is a state trigger (603.8) that watches `state`.
        on: Vec<Pattern>,
        state: Option<Condition>,
        /// The intervening "if" (603.4).
        condition: Condition,
        body: Body,
        /// Where it works. Empty means the battlefield. A trigger on `This` being cast, discarded, cycled, milled or
        /// moved works wherever that takes the card, whatever is given here.
        zones: Zones,
        batching: Batching,
        once_each_turn: bool,
        /// It has an [`Effect::OnceEachTurn`], and does not trigger once that has been done.
        acts_once_each_turn: bool,
        /// It stands for a static ability that gives a choice as the event happens, as exert and miracle do. Its
        /// instructions are carried out on the spot, and nothing goes on the stack.
        at_once: bool,
    }
}

/// How simultaneous events count. Merged events have all their parties, and the sum of their amounts; an event with no
/// amount of its own has 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Batching {
    /// Each triggers it.
    #[default]
    Each,
    /// "One or more": once for all.
    Once,
    /// Once for each subject, as in "is dealt damage" and "one or more creatures deal damage to a player".
    PerSubject,
    /// Once for each other, as in "deals damage" with no recipient named.
    PerOther,
    /// 603.2c: once for each player, as in "a player mills one or more cards".
    PerPlayer,
    /// Each triggers it once for each unit of its amount, as in "a counter is put on".
    PerUnit,
}

record! {
    struct Static {
        effect: Continuous,
        /// "As long as".
        condition: Condition,
        /// Where it works. Empty means the battlefield. Whatever is given here, a replacement whose subject is exactly
        /// `Is(This)` works as the object enters, and a rule about casting `Is(This)` works as it is cast.
        zones: Zones,
        /// 604.3: a characteristic-defining ability, which works everywhere and applies first.
        defining: bool,
    }
}

impl Activated {
    /// Whether its effect asks how often it has been activated.
    pub fn counts_activations(&self) -> bool {
        let asks = |it: &Effect| matches!(it, Effect::If(Condition::Compare(Value::TimesActivated, ..), ..));
        matches!(&self.body.modes[0].effect, Effect::Sequence(all) if all.iter().any(asks))
    }

    #[inline]
    pub fn is_loyalty(&self) -> bool {
        self.cost.iter().any(|part| matches!(part, CostPart::Loyalty(_)))
    }

    #[inline]
    pub fn is_mana(&self) -> bool {
        self.body.adds_mana() && self.body.is_untargeted() && !self.is_loyalty()
    }

    #[inline]
    pub fn taps(&self) -> bool {
        self.cost.iter().any(|part| matches!(part, CostPart::Tap))
    }
}

impl Triggered {
    /// 708.11, 712.20: whether it happens as its permanent is turned face up or transforms, and as which.
    pub fn part_of_turning(&self) -> Option<On> {
        let [on] = &self.on[..] else { return None };
        (self.at_once && matches!(on.on, On::TurnedFaceUp | On::Transforms) && on.is_about_this()).then_some(on.on)
    }

    /// Whether nothing but casting triggers it. [`super::Select::Other`] is then what the spell targeted as it was cast.
    pub fn is_only_on_casting(&self) -> bool {
        matches!(&self.on[..], [Pattern { on: On::Casts, .. }])
    }

    /// 605.1b.
    #[inline]
    pub fn is_mana(&self) -> bool {
        self.on.iter().any(|pattern| matches!(pattern.on, On::TappedForMana(_) | On::AddsMana))
            && self.body.adds_mana()
            && self.body.is_untargeted()
    }
}
