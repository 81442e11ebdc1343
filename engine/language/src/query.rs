//! The parts of the language that read the game and change nothing: things, tests and numbers.

use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use super::{On, Pattern, record};
use judgecall_model::{Color, Colors, Counter, Keyword, ManaType, Step, Subtype, Type, Way, Zone};

/// A slot that [`super::Effect::Let`] fills, numbered from 0 within one ability.
pub type Var = u8;

/// Some players, objects or abilities on the stack.
///
/// When the ability itself, its cost or its trigger event has moved an object to another zone, a selector that named
/// the old object finds the new one (400.7). Questions about it use last known information if it has left the
/// battlefield or the stack and is not on the battlefield now (608.2h). A target is not found again if it was moved under
/// another description.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Select {
    /// The object that has the ability.
    This,
    /// The ability's controller.
    You,
    /// The player who is carrying out the enclosing [`super::Effect::Each`], `May`, `Pay`, `Search` or cost.
    /// Outside those, you.
    #[default]
    Actor,
    /// The targets, still legal, of one group of this mode, counted from 0.
    Target(u8),
    Var(Var),
    /// The players who, as the actor, carried out the bound effect.
    Doers(Var),
    /// The objects that were sacrificed, discarded, exiled, tapped, revealed or returned to pay the cost.
    Paid,
    /// What [`Select::This`] is attached to: the enchanted or equipped one.
    Host,
    /// The object whose effect granted this ability.
    Granter,
    /// The thing that the nearest enclosing [`Filter::Where`] is testing. In the values of a static
    /// [`super::Change`], the object being changed.
    Candidate,
    /// The parts of the event that triggered the ability or is being replaced. See [`super::On`].
    Subject,
    Other,
    EventPlayer,
    /// Everything that matches. The filter says which zones, players or abilities to look at.
    All(Box<Filter>),
    /// Asks each time that it is evaluated. Bind it with `Let` to use the result twice. It may stand only directly
    /// in an effect, and not inside a filter, value or condition.
    Chosen(Box<Choice>),
    /// The top cards of each of these players' libraries.
    Top(Box<Select>, Box<Value>),
    Bottom(Box<Select>, Box<Value>),
    /// The subjects of the matching events of this turn, as they were.
    Earlier(Box<Pattern>),
    /// Their other parties, such as the sources that dealt damage.
    EarlierOthers(Box<Pattern>),
    /// 609.7a: what can be chosen as a source of damage. As `Is(Sources)` in a choice, it also offers objects that have
    /// left their zone but that the stack or an effect still refers to.
    Sources,
    /// The controller of each object or ability, or its owner if it has none. A player stands for themselves.
    ControllerOf(Box<Select>),
    OwnerOf(Box<Select>),
    /// All of the players, in turn order from this one.
    StartingWith(Box<Select>),
    /// 508.5: for an attacking `Subject`, or else `This`, the player that it attacks. Otherwise each defending player.
    DefendingPlayer,
    /// 805.9: of a team, the one whom the controller of the spell or ability picks as it resolves.
    ActivePlayer,
    /// 805.10c: the same, among those whose creatures are the `Subject`, or are blocked by that or by `This`.
    AttackingPlayer,
    /// The player named by [`super::Effect::Name`].
    NamedPlayer,
    /// See [`super::Effect::RememberThings`].
    Remembered,
    /// 607.2a: the cards in exile that were put there by an ability which `This` got along with this one.
    ExiledWith,
    /// The things that these spells or abilities target, each once.
    TargetsOf(Box<Select>),
    /// 607.2c: the permanents that an ability linked to this one has put there. See [`super::Entry::linked`].
    BroughtWith,
    /// 702.51c: the creatures that convoked `This`, or the spell that it was, as they last were.
    Convokers,
    /// 608.2h, 712.21e: the permanents or spells that these things were before the ability moved them, as in "each
    /// creature exiled this way". A melded permanent is one of them. Anything else is what it was in any zone.
    Formerly(Box<Select>),
    Union(Vec<Select>),
}

impl Select {
    /// Whether it is, or includes, this group of targets.
    pub fn is_group(&self, group: u8) -> bool {
        match self {
            Self::Union(all) => all.iter().any(|part| part.is_group(group)),
            _ => *self == Self::Target(group),
        }
    }

    /// Whether it is certain to name things in some other way than as this group of targets.
    pub fn is_apart_from(&self, group: u8) -> bool {
        match self {
            Self::Target(other) => *other != group,
            Self::This | Self::Host => true,
            Self::All(filter) => filter.is_apart_from(group),
            Self::Chosen(choice) => choice.from.is_apart_from(group),
            Self::Union(all) => all.iter().all(|part| part.is_apart_from(group)),
            _ => false,
        }
    }

    /// Those that it is the union of, or else itself.
    pub fn parts(&self) -> &[Self] {
        if let Self::Union(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Whether it names objects as they were, which have left their zone since.
    pub fn is_of_the_past(&self) -> bool {
        match self {
            Self::All(filter) => filter.anchor().is_some_and(Self::is_of_the_past),
            other => matches!(other, Self::Formerly(_) | Self::Convokers),
        }
    }
}

record! {
    /// A choice of objects or players that does not target.
    struct Choice {
        by: Select,
        from: Filter,
        /// If there are too few, as many as possible are chosen. A cost then cannot be paid.
        count: Quantity,
        /// That many are chosen of the cards of each owner, as in "a card from each graveyard".
        per_owner: bool,
        random: bool,
        /// A limit on the sum over what is chosen, as in crew.
        total: Option<(Stat, Compare, Value)>,
        /// If there are any, each thing chosen must match a different one, as in "a creature card and/or a land card".
        slots: Vec<Filter>,
        /// No two of the things chosen may be alike in this. It must be legal to choose none.
        distinct: Option<Aspect>,
        /// All of the things chosen must share a subtype of this card type. It must be legal to choose none.
        shared: Option<Type>,
    }
}

/// How many to choose or target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Quantity {
    Exactly(Value),
    UpTo(Value),
    /// With 0, any number.
    AtLeast(Value),
    Between(Value, Value),
}

impl Default for Quantity {
    fn default() -> Self {
        Self::Exactly(Value::N(1))
    }
}

/// A test of one player, object or ability on the stack.
///
/// No zone is implied: a creature is `And([In(Battlefield), Type(Creature)])`. Phased-out permanents never match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Filter {
    #[default]
    Any,
    And(Vec<Filter>),
    Or(Vec<Filter>),
    Not(Box<Filter>),
    Is(Select),
    /// Any player.
    Player,
    You,
    Opponent,
    /// An object in the zone. On the stack, that is a spell.
    In(Zone),
    /// An ability on the stack, or one being activated. Filters about characteristics do not look at its source.
    Ability(AbilityClass),
    /// Neither a token nor a copy of a spell or card.
    Card,
    Token,
    Type(Type),
    Subtype(Subtype),
    Color(Color),
    Keyword(Keyword),
    Named(String),
    /// Has the color, creature type, land type, card type or name given to [`super::Effect::Name`].
    AsNamed,
    /// The object's controller, or its owner if it has none, matches.
    ControlledBy(Box<Filter>),
    OwnedBy(Box<Filter>),
    Status(Status),
    /// There is something that matches, to which the candidate has this relation.
    Related(Relation, Box<Filter>),
    /// The spell, or the spell that this permanent was, was cast from this zone, or from any.
    WasCast(Option<Zone>),
    /// One of these players cast it, whoever controls it now.
    CastBy(Select),
    /// The spell, or the spell that this permanent was, had this optional or alternative cost paid.
    Paid(Way),
    /// The spell, or the spell that this permanent was, was cast when only its own text made it timely.
    CastEarly,
    /// Its mana cost is exactly this.
    ManaCost(judgecall_model::ManaCost),
    /// The spell was cast for an alternative cost that its own text gives with no keyword.
    PaidOwnAlternative,
    /// Each of its colors is in the color identity of one of these cards.
    WithinIdentityOf(Select),
    /// It has such an ability.
    Has(AbilityClass),
    HasAbilities,
    /// Its mana cost, or for an ability its activation cost, has `{X}`.
    HasX,
    Where(Box<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum AbilityClass {
    Activated,
    Triggered,
    Mana,
    Loyalty,
    /// An activated ability that is no mana ability.
    Nonmana,
    /// An activated ability with `{T}` in its cost.
    Tapping,
    Keyword(Keyword),
}

/// A status or designation of a permanent or player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Status {
    Tapped,
    FaceDown,
    Transformed,
    /// It has a back face of its own.
    DoubleFaced,
    /// 715.2a: it has an Adventure, and is not that Adventure now.
    Adventurer,
    /// 702.143: it is a foretold card in exile.
    Foretold,
    Attacking,
    Blocking,
    /// An attacker that has become blocked.
    Blocked,
    /// An attacker for which no blocker was declared.
    Unblocked,
    /// It has come under its controller's control since their last turn began (302.6).
    NewlyControlled,
    /// It has come under its controller's control since their last upkeep began.
    NewSinceLastUpkeep,
    Commander,
    /// It is one of several objects that are about to enter the battlefield together.
    Entering,
    /// 608.2n: it is a spell that has resolved, and is about to leave the stack.
    Resolved,
    // These are given by `Effect::Designate`.
    Flipped,
    Monstrous,
    Renowned,
    Solved,
    Suspected,
    Harnessed,
    Prepared,
    Unlocked(Door),
    // These are for players.
    /// They are paying a cost.
    Paying,
    /// They are searching their library.
    Searching,
    Active,
    CitysBlessing,
    Monarch,
    Initiative,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Relation {
    AttachedTo,
    /// 301.5, 303.4: the candidate could legally be attached to the other.
    CanBeAttachedTo,
    /// The candidate is a battle, and the other its protector.
    ProtectedBy,
    /// The other is attached to the candidate.
    Bears,
    Attacks,
    Blocks,
    BlockedBy,
    /// The candidate is a spell or ability that targets the other.
    Targets,
    /// 707.10d: the candidate could be every target of the other, a spell or ability.
    CouldBeTargetOf,
    /// The candidate is an ability whose source is the other.
    From,
    /// 404.2: the candidate lies above the other in one graveyard.
    Above,
    SharesName,
    SharesColor,
    SharesCreatureType,
    SharesCardType,
    SharesPermanentType,
    /// The candidate is a player who attacked the other, a player, in their own last turn.
    AttackedLastTurn,
    /// The candidate is the player whose seat is next after the other's, to their left.
    LeftOf,
    /// 102.3: the candidate is a player who is not on the team of the other, a player.
    OpponentOf,
    /// The candidate and the other, which may be the candidate itself, bear one mark of this kind.
    Marked(Mark),
    /// The candidate is a spell or ability whose cost has taken the other out of its zone.
    PaidWith,
}

/// A designation that lasts only for a time, or that ties things together.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Mark {
    Saddled,
    /// On two creatures (702.95b).
    Paired,
    /// On creatures, and the player who goaded them.
    Goaded,
    RingBearer,
    /// It adapts as though it had no +1/+1 counters.
    Adaptable,
    /// On a creature, and a card that is encoded on it (702.99b).
    Encoded,
    /// On a creature, and a card that haunts it (702.55b).
    Haunted,
    /// On the creatures of one attacking band (702.22c).
    Banded,
}

/// 709.5j: a half of a Room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Drive, DriveMut)]
pub enum Door {
    Left,
    Right,
}

impl Door {
    /// In the order of the card's faces.
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];
}

/// A whole number. Where a negative one makes no sense, it counts as 0 (107.1b).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Value {
    N(i32),
    /// The X chosen for the spell or ability, or in the last `Pay`. In a permanent's own enters trigger or enters
    /// replacement, and in a cast trigger, the X of its spell (107.3m).
    X,
    /// The amount of a bound effect: damage dealt, life gained or lost, counters put or removed, cards drawn, a number
    /// chosen, rolled or computed. For other effects, how many things it acted on.
    Var(Var),
    /// The amount of the event that triggered the ability or is being replaced.
    EventAmount,
    Count(Select),
    /// The sum over the things selected.
    Stat(Stat, Select),
    Greatest(Stat, Select),
    Least(Stat, Select),
    /// The greatest that the value is with any one of the things as `Candidate`.
    Most(Select, Box<Value>),
    /// How many different ones there are among the things selected.
    Distinct(Aspect, Select),
    /// The most of the things selected that have one color, or else one creature type, in common.
    Commonest(Aspect, Select),
    Sum(Vec<Value>),
    Product(Vec<Value>),
    Max(Vec<Value>),
    Min(Vec<Value>),
    /// Division, rounded down.
    Quotient(Box<Value>, i32),
    /// What each of the things gets of it if it is divided evenly, rounded down.
    Share(Box<Value>, Select),
    If(Box<Condition>, Box<Value>, Box<Value>),
    /// How many matching events there have been this turn.
    Times(Box<Pattern>),
    /// The sum of the amounts of the matching events of this turn.
    Total(Box<Pattern>),
    /// How many matching events came before the triggering one this turn, or else before the spell or activation.
    TimesBefore(Box<Pattern>),
    /// How many matching events there have been since this step last began, up to any event that is being tested.
    TimesSince(Step, Box<Pattern>),
    /// How often an optional cost of `This` was paid.
    TimesPaid(Way),
    /// How much of the mana spent to cast the spell, or the spell that the permanent was, came from matching sources.
    ManaFrom(Box<Filter>, Select),
    /// How many times this ability has resolved this turn, this time included.
    TimesResolved,
    /// How many times this ability has been activated this turn.
    TimesActivated,
    /// How many players have lost the game.
    Losers,
    /// See [`super::Effect::Remember`].
    Remembered,
}

impl Default for Value {
    fn default() -> Self {
        Self::N(0)
    }
}

impl Value {
    /// Whether it is X, or simple arithmetic on X.
    pub fn has_x(&self) -> bool {
        match self {
            Self::Sum(all) | Self::Product(all) => all.iter().any(Self::has_x),
            other => matches!(other, Self::X),
        }
    }
}

impl Filter {
    fn is_apart_from(&self, group: u8) -> bool {
        match self {
            Self::And(all) | Self::Or(all) => all.iter().all(|part| part.is_apart_from(group)),
            Self::Is(select) => select.is_apart_from(group),
            _ => true,
        }
    }

    /// Whether it describes things by X, as "with mana value X" does.
    pub fn has_x(&self) -> bool {
        match self {
            Self::And(all) | Self::Or(all) => all.iter().any(Self::has_x),
            Self::Not(inner) => inner.has_x(),
            Self::Where(test) => matches!(&**test, Condition::Compare(left, _, right) if left.has_x() || right.has_x()),
            _ => false,
        }
    }
}

impl Condition {
    /// Whether it is only about where the turn is and whose it is.
    pub fn is_about_timing(&self) -> bool {
        match self {
            Self::Not(inner) => inner.is_about_timing(),
            Self::And(all) | Self::Or(all) => all.iter().all(Self::is_about_timing),
            Self::Compare(Value::Times(pattern), ..) => matches!(pattern.on, On::Begins(_)),
            other => matches!(other, Self::During(..) | Self::Is(_, Filter::Status(Status::Active))),
        }
    }
}

/// A number that an object or player has.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Stat {
    Power,
    Toughness,
    ManaValue,
    /// 306.5: that of a planeswalker, which is the printed number unless it is on the battlefield.
    Loyalty,
    /// Counters of one kind, or of all kinds, on an object or player.
    Counters(Option<Counter>),
    /// The mana symbols of these colors in its mana cost, as for devotion.
    Symbols(Colors),
    /// The mana of this type, or of all types, that was spent to cast it.
    ManaSpent(Option<ManaType>),
    /// The same, where the text has a color word and not a symbol.
    ColorSpent(Color),
    /// The mana symbols in its mana cost of the color given to [`super::Effect::Name`].
    NamedSymbols,
    /// 208.4b: its power before any effect or counter adds to it or switches it.
    BasePower,
    /// 120.4a: the most damage that it can be dealt with none in excess, deathtouch aside.
    LethalDamage,
    /// When it came into its zone. It serves only to tell which of several came last.
    Arrival,
    /// A Class's level.
    Level,
    /// How many times a permanent has mutated.
    Mutations,
    /// The X that was chosen for a spell.
    X,
    /// How many targets a spell or ability has.
    Targets,
    Life,
    StartingLife,
    /// A player's unspent mana of this type, or of all types.
    Unspent(Option<ManaType>),
    SpellsLastTurn,
    LifeLostLastTurn,
    /// Its power, as it counts for crewing or for saddling.
    CrewPower,
    SaddlePower,
    Speed,
    /// How often the Ring has tempted a player.
    Temptations,
    /// How many differently named dungeons a player has completed.
    Dungeons,
    /// How often a commander, or all of a player's, has been cast from the command zone.
    CommanderCasts,
    /// How many turns a player has begun.
    Turns,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Aspect {
    Colors,
    CardTypes,
    PermanentTypes,
    /// The pairs of colors of those that have exactly two.
    ColorPairs,
    /// The colors of their color identities.
    IdentityColors,
    BasicLandTypes,
    CreatureTypes,
    CounterKinds,
    Names,
    Powers,
    ManaValues,
    /// Colors of the mana spent to cast them.
    ColorsSpent,
    /// 700.8: the roles of a party that they can fill, one each.
    PartyRoles,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Compare {
    Less,
    AtMost,
    Equal,
    AtLeast,
    Greater,
}

impl Compare {
    pub fn holds(self, left: i32, right: i32) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}

/// A statement about the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Condition {
    #[default]
    Always,
    Not(Box<Condition>),
    And(Vec<Condition>),
    Or(Vec<Condition>),
    Compare(Value, Compare, Value),
    Prime(Value),
    /// For [`super::On::Triggers`]: the ability has triggered on a matching event.
    CausedBy(Box<Pattern>),
    /// Something matches.
    Exists(Filter),
    /// At least one of the things selected matches.
    Is(Select, Filter),
    /// The bound effect was carried out: the option was taken, the cost paid, the flip won, or it acted on something.
    Did(Var),
    /// The turn is at a step from the first to the second, both included.
    During(Step, Step),
    /// The extra turn or combat phase that the bound effect added is under way.
    Within(Var),
    /// This word was given to [`super::Effect::NameOneOf`].
    Named(String),
    /// The event added mana of the color given to [`super::Effect::Name`].
    AddedNamedColor,
    /// It is day, it is night, or it is neither.
    Daytime(Option<judgecall_model::Daytime>),
    /// No effect forbids this kind of event for any of these players.
    Allowed(On, Select),
}
