//! Instructions: what a resolving spell or ability does (608, 609, 701).

use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use super::{
    Ability, Body, Cached, CastingCost, Change, Choice, Condition, Continuous, Cost, Definition, Duration, Face,
    Filter, KeywordAction, Select, Status, Terms, Triggered, Value, Var, record,
};
use judgecall_model::{Counter, Keyword, Mana, ManaTypes, NameKind, Zone};

/// Each instruction has a result that [`Effect::Let`] can bind: the things that it acted on or made, an amount, and
/// whether it was carried out. A sequence or branch has the result of the last instruction that it ran.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Effect {
    #[default]
    Nothing,

    // Structure.
    Sequence(Vec<Effect>),
    /// One simultaneous event, as in damage to two recipients. The result is that of all together.
    Together(Vec<Effect>),
    /// Each of the players, as [`Select::Actor`] and in turn order, makes their choices, and then it all happens at
    /// once (101.4). A sequence inside is taken one instruction at a time. The result is that of all together.
    Each(Select, Box<Effect>),
    /// Runs the effect with the variable bound to each thing in turn. Inside `Together`, it is one event.
    ForEach(Var, Select, Box<Effect>),
    Repeat(Value, Box<Effect>),
    /// Runs the effect, and again for as long as the condition then holds.
    RepeatWhile(Box<Effect>, Condition),
    If(Condition, Box<Effect>, Box<Effect>),
    Let(Var, Box<Effect>),
    /// Does nothing but have this as its result.
    Pick(Select),
    Compute(Value),
    /// The player, as the actor, may do it. It is a forced no if its first instruction is impossible.
    May(Select, Box<Effect>),
    /// The player, as the actor, may pay. "Unless" is `Let(v, Pay(..))` and then `If(Not(Did(v)), ..)`. Several players
    /// are asked in turn until one pays. A cost with X asks for the number.
    Pay(Select, Cost),
    /// 603.2h: an option that does nothing if the ability's controller has already taken it this turn.
    OnceEachTurn(Box<Effect>),
    /// The player picks one of the instructions.
    OneOf(Select, Vec<Effect>),
    /// The effect once for each target of the group, as one event, with [`Value::EventAmount`] as its share and
    /// [`Select::Subject`] as that target.
    Divided(u8, Box<Effect>),

    // Choices and chance.
    /// The player names something.
    Name(Select, NameKind, NamedFor),
    /// As `Name`, for the actor and one of these card types or other words.
    NameOneOf(Vec<String>, NamedFor),
    /// `This` remembers the number, as it enters or where it is, for [`Value::Remembered`].
    Remember(Value),
    /// `This` remembers the things in the same way, for [`Select::Remembered`].
    RememberThings(Select),
    /// The actor names one or more colors, for [`Change::SetNamedColor`].
    NameColors,
    /// The actor names a kind of counter that is on one of these things.
    NameCounter(Select),
    /// Runs the effect with each kind of counter that is on these things as the named one.
    ForEachKind(Select, Box<Effect>),
    /// The player picks a number from the first value to the second.
    Number(Select, Value, Value),
    /// The first player splits the objects in two, and the second picks a pile. The variables get the chosen pile and
    /// the other.
    Piles {
        splitter: Select,
        objects: Select,
        chooser: Select,
        chosen: Var,
        other: Var,
        /// The objects are hidden, and those of the second pile are revealed before one is picked.
        #[serde(default, skip_serializing_if = "judgecall_model::is_default")]
        one_face_up: bool,
    },
    /// 701.38a: each player votes for one of the words, the actor first. Each word's variable gets its number of votes.
    Vote(Vec<(String, Var)>),
    /// Starting with the actor, each player votes for one of these. It acts on those with the most votes.
    VoteAmong(Select),
    /// One of the words is picked for each of the players in turn, by the second selector with that player as the actor.
    /// Each word's variable gets its players.
    PickWords(Select, Select, Vec<(String, Var)>),
    /// The actor flips a coin. It is carried out if they win.
    Flip,
    /// 705.2: the actor flips a coin that nobody wins. It is carried out if that comes up heads.
    Toss,
    /// The actor rolls a die with this many sides.
    Roll(u8),
    /// A number from the first to the second is picked at random, with no die.
    RandomNumber(u8, u8),

    // Objects and zones.
    /// The result is the objects as they arrive.
    Move(Select, Box<Destination>),
    /// The result is what was destroyed.
    Destroy(Select, Regeneration),
    /// The actor sacrifices those of the permanents that they control.
    Sacrifice(Select),
    /// Their owner discards the cards.
    Discard(Select),
    /// 610.3: exiles the objects until `This` leaves the battlefield.
    ExileUntilThisLeaves(Select),
    /// The actor makes this many tokens.
    Create(Value, Box<Token>),
    /// 701.42a: the cards, now in exile, enter melded if they are a meld pair.
    Meld(Select, Box<Entry>),
    /// Counters spells or abilities. A spell goes to the destination, if one is given.
    Counter(Select, Option<Box<Destination>>),
    /// The actor copies spells or abilities, with exceptions. The result is the copies.
    CopySpell(Select, Vec<Change>),
    /// 707.10d, 707.10e: the actor copies the first, a spell or ability, for each of the second that could be all of its
    /// targets. Each copy targets that one.
    CopyFor(Select, Select),
    /// The actor may choose new targets for the spells or abilities (115.7d). Put it inside `May`.
    Retarget(Select),
    /// The actor changes the one target of each, if there is another legal one (115.7a).
    ChangeTarget(Select),
    /// The actor changes one target of the first to the second, if that is legal.
    ChangeTargetTo(Select, Select),
    /// The actor changes all the targets of each to one other thing that matches, if there is a legal one.
    AimAt(Select, Filter),
    /// Makes a copy of each card in its zone, to be cast (707.12). The result is the copies.
    CopyCard(Select),
    /// 702.143d, 702.170c: the cards, which are in exile, become plotted, or foretold with this cost.
    SetAside(Select, Box<CastingCost>),
    Play(Box<Offer>),

    // Libraries and hands.
    Draw(Select, Value),
    Mill(Select, Value),
    Scry(Select, Value),
    Surveil(Select, Value),
    Shuffle(Select),
    /// The choice's player searches the library of this player. The filter says which zones. Moving and shuffling
    /// are separate.
    Search(Select, Box<Choice>, Seeking),
    Reveal(Select),
    /// The actor looks at the cards.
    Look(Select),
    /// The result is the top cards of the player's library, down to the one that makes this many matches. Nothing is
    /// revealed or moved.
    TopUntil(Select, Filter, Value),

    // Permanents.
    Tap(Select),
    Untap(Select),
    /// Also for players, and for cards outside the battlefield.
    PutCounters(Select, Counter, Value),
    /// The actor divides so many counters among the permanents.
    PutCountersAmong(Select, Counter, Value),
    /// One counter of the named kind for each.
    PutNamedCounter(Select),
    RemoveNamedCounter(Select),
    /// Removes counters of a kind, or of any kinds. With no amount, all of them.
    RemoveCounters(Select, Option<Counter>, Option<Value>),
    /// The actor removes so many counters in all, of a kind or of any kinds, from among the permanents.
    RemoveCountersAmong(Select, Option<Counter>, Value),
    /// Puts on the second as many counters of each kind as the first has, or last had.
    CopyCounters(Select, Select),
    /// 122.5: moves counters of a kind, or of any kinds, from the first onto the second. With no amount, all of them.
    /// The actor says how many come from each of several.
    MoveCounters(Select, Select, Option<Counter>, Option<Value>),
    Proliferate,
    /// Attaches the first to the second.
    Attach(Select, Select),
    Unattach(Select),

    Transform(Select),
    /// 708.2: with the characteristics that it lists, if any.
    TurnFaceDown(Select, Option<Box<Face>>),
    TurnFaceUp(Select),
    PhaseOut(Select),
    /// 610.4: they phase out until `This` leaves the battlefield, and may then phase in tapped.
    PhaseOutUntilThisLeaves {
        what: Select,
        returns_tapped: bool,
    },
    RemoveFromCombat(Select),
    /// 508.7: the actor picks anew what each attacker attacks, among the matching players and permanents.
    Reselect(Select, Filter),
    /// 509.1h: the attackers that are unblocked become blocked.
    BecomeBlocked(Select),
    /// Gives each a regeneration shield for this turn. The amount stands for the last of those.
    Regenerate(Select),
    /// Gives a designation to permanents or players that lack it.
    Designate(Select, Status),
    /// Takes a designation from the permanents that have it.
    Undesignate(Select, Status),
    SetLevel(u8),
    /// Exchanges control of two permanents or spells (701.12).
    ExchangeControl(Select, Select),

    // Damage, life and mana.
    /// Each source deals the amount to each recipient. In the amount, `Candidate` is the source.
    Damage {
        source: Select,
        to: Select,
        amount: Value,
    },
    Fight(Select, Select),
    /// In the amount of these three, `Actor` is each player in turn.
    GainLife(Select, Value),
    LoseLife(Select, Value),
    SetLife(Select, Value),
    AddMana(Select, Box<Production>),
    /// The players lose all unspent mana.
    LoseMana(Select),

    // Effects that last.
    Apply(Box<Continuous>, Duration),
    /// 612: the actor names an old and a new word of this kind (a color, a basic land type or a creature type), and the
    /// one replaces the other in the text of the objects.
    /// The new word can't be the subtype, if one is given.
    Reword(
        Select,
        NameKind,
        Duration,
        #[serde(default, skip_serializing_if = "Option::is_none")] Option<judgecall_model::Subtype>,
    ),
    /// A delayed trigger (603.7). If its body has targets, they replace those of this ability.
    Delayed {
        trigger: Box<Triggered>,
        fires: Fires,
    },
    /// A reflexive trigger (603.12) that triggers now. Put it under `If(Did(..))`.
    Reflexive(Box<Body>),
    Emblem(Select, Vec<Ability>),
    /// 701.54c: the actor gets the one emblem that has a name of its own.
    TheRing(Vec<Ability>),

    // Only inside `Replace::Entering`.
    Enter(Box<Entry>),
    EnterAsCopy(Select, Vec<Change>),
    /// 707.2: these become a part of its copiable values.
    EnterAs(Vec<Change>),
    /// It does not enter, and goes there instead.
    GoInstead(Box<Destination>),

    // The turn and the game.
    /// [`Condition::Within`] can ask about the turn.
    ExtraTurn(Select),
    /// The players skip their next turn.
    SkipTurn(Select),
    /// The actor's speed increases by 1.
    SpeedUp,
    /// The Ring has tempted the actor once more. The amount is how often in all.
    CountTemptation,
    /// [`Condition::Within`] can ask about a combat phase that it adds.
    Extra(TurnPart),
    EndTheTurn,
    /// 724.2.
    EndTheCombatPhase,
    /// 727: these cards stay in exile, and are the result.
    Restart(Select),
    /// Done in place of the beginning of combat, it skips the rest of that phase too.
    SkipCombat,
    SetDaytime(judgecall_model::Daytime),
    /// The actor ventures (701.49).
    Venture(Venturing),
    Win(Select),
    Lose(Select),
    /// Tells watching abilities that the actor has performed a keyword action, with each of these objects.
    Performed(KeywordAction, Option<Select>),
}

/// What can refer to something that a player has named.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum NamedFor {
    ThisAbility,
    /// 607.2d: `This` remembers it for its other abilities too.
    LinkedAbilities,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Regeneration {
    Allowed,
    Forbidden,
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Seeking {
    /// Cards with a stated quality, which the player may fail to find (701.23b).
    Quality,
    /// Simply so many cards, which the player must find (701.23d).
    Quantity,
}

/// How often a delayed trigger can trigger (603.7b).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Fires {
    Once,
    OnceWithin(Duration),
    EachTimeWithin(Duration),
    /// Each time for the rest of the game. It is not set up again for a player who has it from a card of this name.
    EachTimeUnlessWaiting,
}

/// Where a player who is in no dungeon ventures.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Venturing {
    /// Into their choice of those that need not be named.
    AnyDungeon,
    Undercity,
}

/// What is added to the turn (500.8 to 500.10). It comes right after this phase, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum TurnPart {
    CombatPhase,
    CombatAndMainPhase,
    BeginningPhase,
    /// A beginning phase whose other steps are skipped.
    UpkeepAlone,
    /// It comes right after this step.
    Step(judgecall_model::Step),
}

impl Effect {
    /// Whether this instruction, or one inside it, passes the test.
    pub fn contains<'a>(&'a self, test: &impl Fn(&'a Self) -> bool) -> bool {
        test(self) || self.parts().into_iter().any(|part| part.contains(test))
    }
}

record! {
    struct Destination {
        zone: Zone,
        /// In a library. Their owner orders several cards, or the actor if the cards are in that library already.
        position: Position,
        /// It goes under this many cards, whatever `position` says.
        beneath: Option<Value>,
        random_order: bool,
        /// The actor orders several cards, whoever owns them.
        in_actors_order: bool,
        /// As a replacement's destination: the card is revealed on its way.
        revealed: bool,
        /// Only its counters and `face_down` matter outside the battlefield.
        entry: Entry,
    }
}

impl From<Zone> for Destination {
    fn from(zone: Zone) -> Self {
        Self { zone, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Position {
    #[default]
    Top,
    Bottom,
    /// With this many cards above it.
    Under(u16),
    /// The library is shuffled afterwards.
    Shuffled,
}

record! {
    /// How a permanent enters.
    struct Entry {
        /// The actor, if none is given. In it, `Candidate` is the object: "its owner" is `OwnerOf(Candidate)`.
        controller: Option<Select>,
        tapped: bool,
        /// It undoes an earlier effect that would have it enter tapped.
        untapped: bool,
        attacking: bool,
        /// With `attacking`: it attacks what this creature attacks or last attacked, and there is no choice (702.49c).
        in_place_of: Option<Select>,
        /// With `attacking`, it attacks one of these. Without, it has to attack this player this turn if able.
        against: Option<Select>,
        /// 509.4: it enters blocking this attacker, if that is attacking its controller.
        blocking: Option<Select>,
        transformed: bool,
        /// As a 2/2, unless it has `listed` characteristics. In exile it is just hidden.
        face_down: bool,
        /// 708.2: all that it is while it stays face down.
        listed: Option<Box<Face>>,
        /// 701.40b, 701.58b: it can be turned face up for its mana cost if it is a creature card.
        manifested: bool,
        designation: Option<Status>,
        /// 702.167c: these cards count as exiled with it.
        crafted_with: Option<Select>,
        /// [`Select::BroughtWith`] finds it.
        linked: bool,
        counters: Vec<(Counter, Value)>,
        attached_to: Option<Select>,
        /// Changes that apply from the moment that it enters, for as long as it stays.
        changes: Vec<Change>,
    }
}

record! {
    struct Token {
        /// Ignored if it is a copy.
        face: Face,
        /// The other face of a double-faced token.
        back: Option<Box<Face>>,
        /// That many tokens are made for each object.
        copy_of: Option<Select>,
        /// Part of its copiable values, with numbers fixed as it is made: exceptions to a copy, or a size of X/X.
        except: Vec<Change>,
        entry: Entry,
        /// A rule gives it its color, which is then no word of the text (612.2).
        implied_color: bool,
        made: Cached<Definition>,
    }
}

record! {
    /// An offer to the actor to play cards during the resolution (608.2g). It needs no `May`. The result is the
    /// cards that were played.
    struct Offer {
        cards: Select,
        /// Tests each card with the characteristics of the face being played.
        filter: Filter,
        /// How many at most. With none, any number.
        most: Option<u8>,
        /// `most` holds for the cards of each owner separately.
        per_owner: bool,
        lands: bool,
        /// Without paying its mana cost.
        free: bool,
        /// "If able": the actor cannot decline while there is a way to do it.
        required: bool,
        /// Unless it is empty, it has to be paid rather than the mana cost. In it, `This` is the spell.
        cost: Cost,
        /// 712.11a: with its back face up.
        transformed: bool,
        /// For the cost of its [`super::CastingKind::WhenOffered`] ability with this keyword.
        keyword: Option<Keyword>,
        terms: Terms,
    }
}

record! {
    /// The mana that an effect adds.
    struct Production {
        palette: Palette,
        /// How many times the palette is used.
        amount: Value,
        /// Each time may be a different pick ("in any combination").
        mixed: bool,
        restriction: Option<Restriction>,
        /// It is not lost as steps and phases end, until this one does.
        lasts: Option<judgecall_model::Step>,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Palette {
    /// One of these.
    OneOf(Vec<Mana>),
    /// One mana of one of these types.
    Types(ManaTypes),
    /// One mana of the color given to [`Effect::Name`].
    Named,
    /// One mana of a color that one of the objects has.
    ColorOf(Select),
    /// One mana of each color that any of the objects has.
    EachColorOf(Select),
    /// The mana of the object's mana cost (106.8 to 106.11).
    CostOf(Select),
    /// One mana of a type that a matching permanent could produce (106.7).
    CouldProduce(Filter, AnyMana),
    /// One mana of a type that the triggering event produced.
    Produced,
    /// One mana of a color in the color identity of the player's commanders.
    CommanderIdentity,
    /// Whatever one of these allows.
    Either(Vec<Palette>),
}

/// "Any color" or "any type", which includes colorless.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum AnyMana {
    Color,
    Type,
}

impl Palette {
    /// Whether it can come out in more than one way.
    pub fn has_choice(&self) -> bool {
        match self {
            Self::OneOf(all) => all.len() > 1,
            Self::Types(types) => types.len() > 1,
            Self::Named | Self::EachColorOf(_) => false,
            Self::CostOf(_)
            | Self::ColorOf(_)
            | Self::CouldProduce(..)
            | Self::Produced
            | Self::CommanderIdentity
            | Self::Either(_) => true,
        }
    }
}

impl Default for Palette {
    fn default() -> Self {
        Self::Types(ManaTypes::COLORS)
    }
}

/// 106.6: what mana may be spent on, and what comes of that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Restriction {
    Only(Vec<Spending>),
    Never(Spending),
    /// The rider, with any limit that there is besides.
    Carries(Box<Rider>, Option<Box<Restriction>>),
}

record! {
    /// For each mana that is spent on a matching spell, or for each that a permission is used for, the effect runs with
    /// the spell as `Subject` and variable 0.
    struct Rider {
        spell: Filter,
        effect: Effect,
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum Spending {
    Cast(Filter),
    /// An ability of a matching source.
    Activate(Filter),
    CostWithX,
    Special(#[drive(skip)] judgecall_model::SpecialAction),
}
