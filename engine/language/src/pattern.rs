//! Patterns of events. Triggers, replacements, prohibitions and "this turn" counts all use them.

use derive_visitor::{Drive, DriveMut};
use serde::{Deserialize, Serialize};

use super::{Condition, Filter, Select, Status, record};
use judgecall_model::{Counter, ManaType, Step, Zone, Zones};

record! {
    /// An event has up to three parties and an amount. A filter other than `Any` fails on a party that is absent.
    struct Pattern {
        on: On,
        subject: Filter,
        other: Filter,
        player: Filter,
        /// Tested as the event happens, with its parties bound. This is not an intervening "if".
        only: Condition,
        /// Each such event triggers the ability, whatever [`super::Batching`] its other patterns need.
        singly: bool,
    }
}

/// A kind of event. Each line says what its subject, other, player and amount are.
///
/// Every kind can trigger abilities and be counted, unless it says otherwise. Those marked R can be replaced, and
/// those marked F can be forbidden.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Drive, DriveMut)]
pub enum On {
    /// R F. The subject changes zones; an empty set means any zone, and a new token comes from none. The subject is
    /// tested as it was if it leaves the battlefield or `from` alone is given, and as it arrives otherwise. Before the
    /// event, it is tested as it would be on the battlefield if it is entering (614.12), and as it is otherwise. The
    /// player is its controller in that same state, and the other is the source of the effect that moves it. A ban on
    /// entering from given zones looks at the card where it is.
    Moves { from: Zones, to: Zones },
    /// The subject enters, as for `Moves`, but the player is the one who puts it there. It cannot be replaced.
    PutsOntoBattlefield,
    /// R (to skip it). The step begins in the turn of the player. Either damage step counts as `CombatDamage`. A
    /// trigger may have a subject: see [`Pattern::is_step_of_host`].
    Begins(Step),
    /// R (to skip it). A turn of the player's begins, extra or not.
    BeginsTurn,
    /// R (to skip it).
    BeginsExtraTurn,
    /// F. The player casts the subject. See [`super::Triggered::is_only_on_casting`] for the other.
    #[default]
    Casts,
    /// F. The player copies a spell. The subject is the copy, or in a prohibition the original.
    Copies,
    /// F. The player activates the other, an ability of the subject.
    Activates,
    /// F. The player plays the subject, a land.
    PlaysLand,
    /// F. The subject, an object or player, becomes a target of the other, a spell or ability that the player controls.
    Targeted,
    /// F. The subject, a spell or ability, is countered by an effect of the player's. In a prohibition, the other is
    /// the source of that.
    Countered,
    /// F. The subject is declared as attacking the other, a player or planeswalker. The player is its controller.
    /// With `Batching::Once`, this is "whenever you attack".
    Attacks,
    /// F. The subject blocks the other: one event for each pair. One that enters blocking never does (509.4).
    Blocks,
    /// The subject becomes blocked by the other, even by one that enters blocking: one event for each pair (509.3d).
    BlockedBy,
    /// The subject is declared as a blocker, once however many creatures it blocks.
    DeclaredBlocker,
    /// The subject becomes blocked, once however many creatures block it. In a requirement, the other is any one of them.
    BecomesBlocked,
    /// The subject attacks and is not blocked.
    Unblocked,
    /// R. The other deals the amount of damage to the subject, an object or player. The player is the controller of
    /// the other. `Some` narrows it to combat or noncombat damage. Damage dealt at one time is several events: see
    /// [`super::Batching`].
    Damage { combat: Option<bool> },
    /// 120.10: the subject, a permanent of the player's, is dealt the amount of excess damage by all sources together.
    ExcessDamage { combat: Option<bool> },
    /// F, with the parties of `Damage`: the amount of damage is prevented. It happens once for each effect and recipient
    /// (615.13).
    Prevented { combat: Option<bool> },
    /// F only, with the parties of `Damage`: the damage is dealt to another permanent or player instead.
    Redirected,
    /// R F. The player gains the amount. The subject is the source.
    GainsLife,
    /// R F. The player loses the amount, from damage and payments too.
    LosesLife,
    /// R F. The player draws one card, the subject.
    Draws,
    /// R only. An instruction has the player draw the amount of cards, two or more (121.2a).
    DrawsSeveral,
    /// R F. The player discards the subject. In a prohibition, the other is the player whose effect has them do so.
    Discards,
    /// The player mills the subject.
    Mills,
    /// F. The player sacrifices the subject. In a prohibition, the other is the player whose effect has them do so.
    Sacrifices,
    /// R. The subject is destroyed.
    Destroyed,
    /// F. The subject regenerates. The amount tells which shield was used: see [`super::Effect::Regenerate`].
    Regenerates,
    /// The subject becomes tapped. The other is the player, if any, whom an instruction has tap it.
    Taps,
    /// R F. The subject becomes untapped. The player is its controller.
    Untaps,
    /// F only. The subject untaps in the untap step of the player, its controller.
    UntapsInUntapStep,
    /// R. The player taps the subject for the amount of mana, which includes this type if one is given (106.12).
    TappedForMana(Option<ManaType>),
    /// An ability of the subject has the player add the amount of mana, whether or not it was tapped for that.
    AddsMana,
    /// R F. The player puts the amount of counters on the subject, an object or player. Entering with them counts.
    /// There is an other only if an effect puts them, and not a cost, combat damage or a turn-based action.
    CountersPut(Option<Counter>),
    /// The amount of counters is removed from the subject.
    CountersRemoved(Option<Counter>),
    /// 714.2b: the lore counters on the subject reach this number.
    Chapter(u8),
    /// R. The player creates the amount of tokens. When it triggers, there is one event for each, the subject. When
    /// it is replaced, the amount counts those that would match as the effect describes them.
    CreatesTokens,
    /// F. The subject becomes attached to the other. A ban also keeps it from staying there.
    Attached,
    /// The subject stops being attached to the other, even by leaving the battlefield. It looks back.
    Unattached,
    /// F.
    TurnedFaceUp,
    /// F.
    PhasesIn,
    /// F only.
    PhasesOut,
    /// The player gains control of the subject, a permanent, from the other. It is not counted.
    ControlChanges,
    /// The subject, an ability of the other that the player controls, triggers. It is not counted.
    Triggers,
    /// F. The subject transforms, and is tested as it is afterwards.
    Transforms,
    /// The subject gets a designation, or the player does.
    Becomes(Status),
    /// The subject, a Class, gains the level that is the amount.
    GainsLevel,
    /// F. The player searches the library of the subject, a player. The other is the player whose effect has them do so.
    Searches,
    /// The player shuffles their library.
    Shuffles,
    /// The player flips a coin. The amount is 1 for a win and 0 for a loss.
    Flips,
    /// The player rolls a die, and the amount is the result.
    Rolls,
    /// R (for scry). The player performs a keyword action, with the subject if it has one. See [`super::Effect::Performed`].
    Performs(KeywordAction),
    /// F. The player taps the subject to pay for this keyword ability, crew or saddle, of the other.
    TapsFor(judgecall_model::Keyword),
    /// Day becomes night, or night becomes day.
    DaytimeChanges,
    /// The player moves their venture marker into this room of the subject, a dungeon.
    EntersRoom(u8),
    /// R F. The player loses the game.
    LosesGame,
    /// F only. The player wins the game.
    WinsGame,
}

/// Keyword actions that abilities watch for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Drive, DriveMut)]
pub enum KeywordAction {
    // The rules report these by themselves. Cycling is reported when an ability with that keyword is activated.
    Scry,
    /// Putting the amount of cards, one or more, on the bottom while scrying.
    ScryToBottom,
    Surveil,
    Proliferate,
    Cycle,
    CompleteDungeon,
    Crime,
    Mutate,
    FullyUnlock,
    Fight,
    Waterbend,
    Foretell,
    // The expansions of these report them.
    /// The player is also the subject if they have won.
    Clash,
    Crew,
    Explore,
    Adapt,
    Connive,
    Investigate,
    Exploit,
    Exert,
    Evolve,
    Airbend,
    Earthbend,
    Firebend,
    Temptation,
    /// The triggering of the ability that increases speed.
    Acceleration,
}

/// A set of kinds of event, by which triggers, replacements and prohibitions are indexed.
pub type Kinds = u64;

impl On {
    /// The kinds of event that this can match.
    #[inline(always)]
    pub fn kinds(self) -> Kinds {
        let place = match self {
            Self::Moves { to, .. } if to == Zones::BATTLEFIELD => 0,
            Self::PutsOntoBattlefield => 0,
            Self::Moves { from, .. } if from == Zones::BATTLEFIELD => 47,
            Self::Moves { from, to } => {
                let may_be_battlefield =
                    |zones: Zones| u64::from(zones.is_empty() || zones.contains(Zone::Battlefield));
                return may_be_battlefield(to) | 1 << 1 | may_be_battlefield(from) << 47;
            }
            Self::Casts => 2,
            Self::Copies => 3,
            Self::Activates => 4,
            Self::PlaysLand => 5,
            Self::Targeted => 6,
            Self::Countered => 7,
            Self::Attacks => 8,
            Self::Blocks => 9,
            Self::DeclaredBlocker => 10,
            Self::BecomesBlocked | Self::BlockedBy => 11,
            Self::Unblocked => 12,
            Self::Damage { .. } => 13,
            Self::Prevented { .. } | Self::ExcessDamage { .. } | Self::Redirected => 14,
            Self::GainsLife => 15,
            Self::LosesLife => 16,
            Self::Draws | Self::DrawsSeveral => 17,
            Self::Discards => 18,
            Self::Mills => 19,
            Self::Sacrifices => 20,
            Self::Destroyed => 21,
            Self::Regenerates => 22,
            Self::Taps => 23,
            Self::Untaps => 24,
            Self::UntapsInUntapStep => 25,
            Self::TappedForMana(_) | Self::AddsMana => 26,
            Self::CountersPut(_) | Self::Chapter(_) => 27,
            Self::CountersRemoved(_) => 28,
            Self::CreatesTokens => 29,
            Self::Attached | Self::Unattached => 30,
            Self::TurnedFaceUp => 31,
            Self::PhasesIn | Self::PhasesOut | Self::ControlChanges => 45,
            Self::Triggers => 46,
            Self::Transforms => 32,
            Self::Becomes(_) | Self::GainsLevel => 33,
            Self::Searches | Self::Shuffles => 34,
            Self::Flips | Self::Rolls => 35,
            Self::Performs(_) | Self::TapsFor(_) => 36,
            Self::LosesGame | Self::WinsGame => 37,
            Self::DaytimeChanges | Self::EntersRoom(_) => 38,
            Self::BeginsTurn | Self::BeginsExtraTurn => 48,
            Self::Begins(step) => 48 + step as u32,
        };
        1 << place
    }

    /// Whether it is the beginning of a turn or a step, which a team shares (805.4).
    #[inline]
    pub fn is_part_of_turn(self) -> bool {
        matches!(self, Self::Begins(_) | Self::BeginsTurn | Self::BeginsExtraTurn)
    }

    /// 603.10: whether a trigger on this looks at the game as it was just before the event.
    #[inline]
    pub fn looks_back(self) -> bool {
        match self {
            Self::Moves { from, to } => {
                !to.contains(Zone::Battlefield)
                    && (from.contains(Zone::Battlefield) || (!from.is_empty() && to.iter().all(Zone::is_hidden)))
            }
            Self::Sacrifices | Self::Destroyed | Self::Countered | Self::Unattached => true,
            _ => false,
        }
    }
}

impl Pattern {
    /// Whether it is a step of the player who controls the host. The host at that moment is then the trigger's subject.
    pub fn is_step_of_host(&self) -> bool {
        matches!(self.on, On::Begins(_))
            && matches!(&self.player, Filter::Is(Select::ControllerOf(of)) if **of == Select::Host)
    }

    /// Whether the subject can only be the object that has the ability.
    pub fn is_about_this(&self) -> bool {
        let is_this = |filter: &Filter| matches!(filter, Filter::Is(Select::This));
        is_this(&self.subject) || matches!(&self.subject, Filter::And(all) if all.iter().any(is_this))
    }
}
