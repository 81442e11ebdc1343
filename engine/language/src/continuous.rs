//! Continuous effects (611): changes to objects, changes to the rules, and replacements.

use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use super::{
    Ability, AbilityClass, Cached, Condition, Cost, Destination, Effect, Filter, Mark, Pattern, Period, Rider, Select,
    Spending, Value, record,
};
use judgecall_model::{Colors, Keyword, Mana, ManaCost, ManaType, Subtypes, Types};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Continuous {
    /// From a resolving spell or ability, the objects and numbers are fixed as it resolves (611.2c).
    Modify(Select, Vec<Change>),
    /// From a resolving spell or ability, its filters go on being tested, with its targets and variables bound.
    Rule(Rule),
    Replace(Replacement),
}

impl Default for Continuous {
    fn default() -> Self {
        Self::Modify(Select::This, Vec::new())
    }
}

/// A change to characteristics. Each belongs to one layer of 613.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Change {
    /// Becomes a copy, with exceptions (707.9). Not for static abilities.
    Copy(Select, Vec<Change>),
    Control(Select),
    Name(String),
    /// Only as an exception to a copy.
    NoManaCost,
    /// Only as an exception to a copy.
    StartingLoyalty(u8),
    /// Only as an exception to a copy made by an activated or triggered ability: it has that ability.
    KeepThisAbility,
    /// Only as an exception to a copy: it has the colors that it had (707.9c).
    KeepOwnColors,
    /// Only as an exception to a copy: these are made if the copy would match without them (707.9f).
    OnlyIf(Filter, Vec<Change>),
    AddTypes(Types),
    /// 205.1a: replaces the card types, keeps the supertypes, and drops the subtypes that no longer fit.
    SetTypes(Types),
    RemoveTypes(Types),
    AddSubtypes(Subtypes),
    /// Replaces the subtypes of the same families. Basic land types also take away printed abilities (305.7).
    SetSubtypes(Subtypes),
    RemoveSubtypes(Subtypes),
    /// Replaces its creature types with those of this object. Only for static abilities.
    CreatureTypesOf(Select),
    AllCreatureTypes,
    /// Adds the subtype or card type given to [`Effect::Name`].
    AddNamedType,
    SetNamedType,
    AddColors(Colors),
    SetColors(Colors),
    /// Adds the color given to [`Effect::Name`].
    AddNamedColor,
    SetNamedColor,
    /// In the ability, `This` is the object that has gained it.
    Grant(Ability),
    Lose(Keyword),
    /// It loses the activated ability whose effect this is.
    LoseThisAbility,
    /// 113.11: it loses the keyword, and nothing can give it that.
    Bar(Keyword),
    LoseAllAbilities,
    LoseAllButManaAbilities,
    /// It has the activated abilities of these objects. Only for static abilities.
    GainActivatedOf(Select),
    /// As that, for the abilities of a class. With a period, each can be activated only once in it.
    GainAbilitiesOf(AbilityClass, Select, Option<Period>),
    /// It has whichever variants of the keyword these objects have. It is the only change of its effect.
    GainVariantsOf(Keyword, Select),
    SetPower(Value),
    SetToughness(Value),
    Pump(Value, Value),
    Switch,
}

/// How long an effect from a resolving spell or ability lasts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Duration {
    #[default]
    Forever,
    EndOfTurn,
    EndOfCombat,
    /// Until the next turn of the actor begins.
    NextTurn,
    /// Until the end of the next turn of the actor.
    EndOfNextTurn,
    /// Only during the next turn of the actor.
    DuringNextTurn,
    /// Until the next end step of the actor begins.
    NextEndStep,
    /// Until the next upkeep of the actor begins.
    NextUpkeep,
    /// Through the next untap step of this one player, or of whoever then controls this one object.
    NextUntapStep(Select),
    /// 611.2b: "for as long as". It never starts if this is false, and never starts again.
    While(Condition),
    /// 116.2c: until you pay this, as a special action.
    UntilPaid(Cost),
}

/// A change to the rules of the game. A `Filter` on its own says which objects or players it is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Rule {
    /// "Can't", for the kinds of event marked F.
    Forbid(Pattern),
    /// "If able", for `Attacks`, `Blocks` (each matching pair is one requirement), `DeclaredBlocker` and
    /// `BecomesBlocked`.
    Require(Pattern),
    /// Each matching `Attacks`, `DeclaredBlocker` or `Casts` has this cost too, and so does each blocker in matching `Blocks`.
    Tax(Pattern, Cost),
    /// A matching `Casts` or `Activates` costs this much more, this many times. The spell is `Subject`.
    CostsMore(Pattern, ManaCost, Value),
    CostsLess(Pattern, ManaCost, Value),
    /// It costs these symbols less, as far as it has them.
    CostsLessColored(Pattern, ManaCost),
    /// The special action costs these players so much generic mana less.
    SpecialCostsLess(Filter, #[drive(skip)] judgecall_model::SpecialAction, u8),
    /// It costs this much generic mana less, as far as that leaves at least so much mana in the cost.
    CostsLessDownTo {
        on: Pattern,
        by: Value,
        least: u8,
    },
    /// 601.2f: once everything else is worked in, generic mana is added until it costs this much mana.
    CostsAtLeast(Pattern, u8),
    /// The players may pay 2 life for each symbol of this type in any cost.
    PaysLifeFor(Filter, ManaType),
    Alternative(AlternativeCost),
    /// A matching `Casts`, `Activates` or foretelling may be done whenever an instant could be cast.
    AsThoughFlash(Pattern),
    /// No mana can be spent on a matching `Casts`.
    SpendsNoMana(Pattern),
    /// Mana of any type can be spent on a matching `Casts`.
    SpendsAnyType(Pattern),
    /// For a matching `Activates` of a keyword ability, {0} may be paid rather than the cost after the keyword.
    MayPayNothing(Pattern),
    MayPlay(Permission),
    AttacksDespiteDefender(Filter),
    AttacksAsThoughHaste(Filter),
    ActivatesAsThoughHaste(Filter),
    /// Can block this many more creatures, or any number.
    ExtraBlocks(Filter, Option<u8>),
    /// If blocked at all, it must be by at least this many creatures.
    LeastBlockers(Filter, u8),
    MostBlockers(Filter, u8),
    /// No more than this many creatures can attack each combat.
    MostAttackersInAll(u8),
    MostBlockersInAll(u8),
    /// Each of the players can block with no more than this many creatures.
    MostBlockersOf(Filter, u8),
    /// No more than this many creatures can attack each matching player or permanent in a combat.
    MostAttackers(Filter, u8),
    /// The players untap no more than this many matching permanents in their untap steps.
    MostUntaps(Filter, Filter, u8),
    CantAttackAlone(Filter),
    CantBlockAlone(Filter),
    DamageByToughness(Filter),
    NoCombatDamage(Filter),
    /// It crews Vehicles, and maybe saddles Mounts, as though its power were so much greater.
    CrewsAsStronger {
        of: Filter,
        more: u8,
        saddles: bool,
    },
    /// It crews Vehicles, and maybe saddles Mounts, by its toughness.
    CrewsByToughness {
        of: Filter,
        saddles: bool,
    },
    /// Its controller may have it assign combat damage as though it were not blocked.
    DamageAsThoughUnblocked(Filter),
    /// It does so whether or not its controller likes.
    DamagePastBlockers(Filter),
    /// 702.19c.
    TramplesOverPlaneswalkers(Filter),
    /// Its power, and not its toughness, says how much damage is lethal to it.
    LethalByPower(Filter),
    /// Matching damage has other results than it would (120.3).
    DamageResult(Pattern, DamageResult),
    /// Matching `Blocks` are judged as though this were so.
    BlocksAsThough(Pattern, Pretence),
    /// This player declares the blockers of the matching players.
    ChoosesBlocks(Select, Filter),
    /// Its controller may leave it tapped in their untap step.
    MayStayTapped(Filter),
    /// It also untaps in the untap steps of players who do not control it.
    UntapsEachUntapStep(Filter),
    /// Those of its abilities of this class that are limited to once a turn can be activated this many times a turn.
    ActivationsEachTurn(Filter, AbilityClass, u8),
    /// When the players search a library, they search only this many cards from its top.
    SearchesTop(Filter, u8),
    /// The players mill this many times as many cards as they would.
    MillsMultiple(Filter, u8),
    /// The players may look at this many more cards when they surveil.
    SurveilsMore(Filter, u8),
    /// You may look at these face-down permanents.
    FaceDownSeen(Filter),
    /// The players proliferate this many times for each time that they would.
    ProliferatesMultiple(Filter, u8),
    NoLegendRule(Filter),
    /// A triggered ability of a matching permanent triggers once more, if the event (when given) matches too.
    TriggersAgain(Filter, Option<Pattern>),
    /// Matching events trigger nothing, or with a filter none of the abilities of matching objects.
    TriggersNothing(Pattern, Option<Filter>),
    /// The players have hexproof, shroud or protection.
    PlayerHas(Filter, Ability),
    /// The first can't be the target of spells that match the second, or of abilities from sources that do.
    Untargetable(Filter, Filter),
    /// The first can be targeted by the spells and abilities of the second, some players, as though it had no hexproof.
    IgnoresHexproof(Filter, Filter),
    /// Its abilities with this keyword don't trigger.
    Silences(Filter, Keyword),
    /// Each matching spell gains the ability as it is cast, in time for that to trigger.
    SpellsGain(Filter, Ability),
    /// The spells that you cast have a further way to be paid for. The first ability offers the cost, and a spell for
    /// which it is paid keeps them all. The filter tests the card where it is, with the face being cast.
    SpellsOffer(Filter, Vec<Ability>),
    /// Creatures can be blocked as though they didn't have this kind of landwalk.
    IgnoresLandwalk(Keyword),
    /// The players don't lose the game for having 0 or less life.
    LivesWithoutLife(Filter),
    ExtraLands(Filter, u8),
    /// 706.6: the players roll one more die, and ignore the lowest roll.
    ExtraDie(Filter),
    /// For each coin the players flip two, and ignore one.
    ExtraCoin(Filter),
    /// While voting, these players have one more vote.
    ExtraVote(Filter, Ballot),
    /// Sets the players' maximum hand size, or takes it away.
    HandSize(Filter, Option<Value>),
    /// Adds to the players' maximum hand size.
    HandSizeChange(Filter, Value),
    /// The players may spend mana as though it had any color, on any cost or on this.
    SpendAsAnyColor(Filter, Option<Spending>),
    /// The players keep unspent mana of this type, or of all types, as steps and phases end.
    KeepMana(Filter, Option<ManaType>),
    /// Unspent mana that the players would lose becomes this type instead.
    KeepManaAs(Filter, ManaType),
    /// 704.5r: it can't have more than so many of these counters.
    MostCounters(Filter, judgecall_model::Counter, u8),
    /// The top card of the library of each of the first players can be seen by the second.
    TopCardSeen(Filter, Filter),
    /// The players play with their hands revealed.
    HandSeen(Filter),
    /// 406.3: the controller of `This` may look at the cards exiled with it. Only for static abilities.
    ExiledCardsSeen,
    /// These things bear a mark together. See [`super::Relation::Marked`].
    Marks(Select, Mark),
    /// Damage cannot take the players' life totals below this, unless they are below it already.
    LifeFloor(Filter, i32),
    /// 723: you make the decisions of these players.
    ControlsPlayers(Filter),
    /// 723: the selected player makes the decisions of these players.
    HandsOver(Filter, Select),
    /// While one of these players is searching their library, this is done at once with the cards found, its subject.
    TakesFinds(Filter, Box<Effect>),
}

record! {
    /// Leave to play cards from another zone than the hand, or for another cost.
    struct Permission {
        who: Filter,
        /// Tests the card where it is, with the characteristics of the face being played.
        what: Filter,
        /// "Play" and not only "cast".
        lands: bool,
        /// An alternative cost that comes with the permission. Empty is "without paying its mana cost". In it,
        /// `This` is the spell.
        cost: Option<Cost>,
        once_each_turn: bool,
        /// It ends once it has been used so often. Not for static abilities.
        most: Option<u8>,
        terms: Terms,
        /// What comes of using it. For a land, that is done just before it enters.
        rider: Option<Box<Rider>>,
    }
}

record! {
    /// 118.9: a cost that may be paid rather than the mana cost of other spells. It gives no leave to cast them.
    struct AlternativeCost {
        who: Filter,
        /// Tests the card where it is, with the characteristics of the face being cast.
        what: Filter,
        /// Empty is "without paying its mana cost". In it, `This` is the spell.
        cost: Cost,
        once_each_turn: bool,
    }
}

record! {
    /// What comes with casting a spell by a permission or an offer.
    struct Terms {
        mana: Spendable,
        /// It is exiled if it would be put into a graveyard from the stack.
        exile_after: bool,
        /// It costs this much more generic mana.
        surcharge: u8,
        /// It costs this much less, this many times.
        discount: Option<(ManaCost, Value)>,
        /// It may be cast as though it had flash.
        flash: bool,
    }
}

/// Which mana can pay for the symbols of a cost (609.4b).
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Spendable {
    #[default]
    AsPrinted,
    AsAnyColor,
    AsAnyType,
    /// Only what stands in for mana can.
    NoMana,
}

record! {
    /// A replacement or prevention effect (614, 615).
    struct Replacement {
        on: Pattern,
        with: Replace,
        /// Its controller is asked whether to use it. For a permanent's own way of entering, put `May` inside
        /// [`Replace::Entering`] instead.
        optional: bool,
        /// "The next time": it ends once used, which covers all damage that is dealt at one time. Not for static abilities.
        once: bool,
        /// Done right after the modified event. For prevention, the amount is the damage prevented.
        then: Effect,
        /// "If damage would be dealt to": `then` is done once for all that a recipient would be dealt at one time.
        for_all_sources: bool,
        /// 615.12: to `then`, the event's amount is all of the damage, and not just what was prevented.
        counts_unprevented: bool,
        reads_amount: Cached<bool>,
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Replace {
    /// The event does not happen; `then` happens instead.
    #[default]
    Nothing,
    /// For a move to the battlefield. The effect runs before the permanent enters, and may use [`Effect::Enter`],
    /// [`Effect::EnterAsCopy`], [`Effect::GoInstead`] and [`Effect::Name`].
    Entering(Effect),
    /// For a move: it goes there instead.
    GoesTo(Box<Destination>),
    /// For a move: the instruction runs first, and if it is not carried out, the object goes there instead.
    GoesToUnless(Effect, Box<Destination>),
    /// 616.1b: the permanent enters, or the tokens are created, under this player's control instead.
    Controller(Select),
    /// A new amount, in terms of [`Value::EventAmount`]: damage, life, counters, tokens or mana.
    Amount(Value),
    /// For tokens: those that the effect describes are created along with them, and enter in the same way.
    AlsoCreates(Effect),
    /// For tokens: those that the effect describes are created in place of the ones that match.
    CreatesInstead(Effect),
    /// For mana: this instead of any other type and amount.
    Produces(Mana),
    /// For mana: the same amount, of this type.
    ProducesType(ManaType),
    PreventAll,
    /// Prevents this much of each event.
    Prevent(Value),
    /// 615.7: prevents the next so much damage, and is used up. Not for static abilities.
    Shield(Value),
    /// The damage is dealt to this one permanent or player instead.
    Redirect(Select),
    /// The next so much damage is dealt to this one instead, which uses it up. Not for static abilities.
    RedirectNext(Value, Select),
    /// 701.19b: the permanent regenerates, if it can, instead of being destroyed.
    Regenerate,
}

/// Whether a vote has to be cast.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Ballot {
    Required,
    Optional,
}

/// What an effect makes of damage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum DamageResult {
    /// It is dealt as though its source had this keyword, wither or infect.
    AsWith(Keyword),
    NoLossOfLife,
}

/// What is supposed when a block is judged (609.4).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Pretence {
    BlockerIsUntapped,
    /// Reach or shadow.
    BlockerHas(Keyword),
    /// Shadow.
    AttackerLacks(Keyword),
}
