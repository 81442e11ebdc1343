//! What a game consists of. Nothing here asks a question or applies a rule.

mod arrival;
mod changing;
mod context;
mod counters;
mod gauge;
mod happening;
mod index;
mod lasting;
mod layered;
mod merged;
mod news;
mod notes;
mod noticed;
mod object;
mod player;
mod proposal;
mod read_only;
mod readers;
mod reads;
mod rewordings;
mod shortcuts;
mod sight;
mod stack;
mod teams;
mod tracker;
mod venture;
mod wanted;
mod witness;
mod zones;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use arrival::{Arrival, Attaching};
pub(crate) use context::{Context, Done, Lapses, Naming, Throw, TriggerEvent};
pub(crate) use counters::Counters;
pub(crate) use gauge::{Consulted, Gauge};
pub(crate) use happening::{AbilityTag, Events, Happening};
pub(crate) use index::{Actor, Bending, InForce, Index, Listed, Origin, Permissions, Sway};
pub(crate) use lasting::{Delayed, Expiry, Firing, Lasting, LastingEffect};
pub(crate) use merged::Component;
pub(crate) use news::News;
pub(crate) use notes::{Casting, Contribution, Link, Note, SetAsideBy, Use, Ways, is_kicker};
pub(crate) use noticed::Noticed;
pub(crate) use object::{Facts, Flags, Gather, LastKnown, Nature, Object, Thing, Things, copied, one};
pub(crate) use player::{Player, Unit};
pub(crate) use proposal::{
    Batch, Creation, How, Move, Proposal, ProposedEvent, ReplacementId, Shuffle, TokenDefinition,
};
pub(crate) use read_only::ReadOnly;
pub(crate) use readers::{BroadEffect, Readers};
pub(crate) use reads::{ReadWatch, Reads, StepWatch};
pub(crate) use rewordings::Rewording;
pub use shortcuts::Shortcuts;
pub use sight::Audience;
pub(crate) use sight::{Searched, Searching, Seats, Sight, Unmasked};
pub(crate) use stack::{PROPOSED_ABILITY, Pick, Picks, StackItem};
pub use tracker::Tracked;
pub(crate) use venture::Venture;
pub(crate) use wanted::Wanted;

pub(crate) use crate::reference::Ref;

use crate::Random;
use crate::card::Characteristics;
use crate::interface::{Journal, Noted, ObjectId, Outcome, PlayerId};
use crate::language::Effect;
use crate::vocabulary::{Daytime, Step, Variant};

/// A game of Magic. Between calls, a player has priority or the game is over.
///
/// Everything is in here, the random generator included, so a clone plays on identically.
#[derive(Clone)]
pub struct Game {
    pub(crate) players: Vec<Player>,
    pub(crate) names: Arc<[String]>,
    /// By [`ObjectId`].
    pub(crate) objects: ReadOnly<Vec<Object>>,
    /// Oldest first, without the permanents that are phased out.
    pub(crate) battlefield: ReadOnly<Vec<ObjectId>>,
    pub(crate) phased_out: ReadOnly<Vec<ObjectId>>,
    pub(crate) exile: Vec<ObjectId>,
    pub(crate) command: Vec<ObjectId>,
    /// Every object that has been a commander, or the permanent that one is part of.
    pub(crate) commanders: smallvec::SmallVec<[ObjectId; 4]>,
    /// The sideboards (400.11a).
    pub(crate) outside: Vec<ObjectId>,
    /// Bottom first. What is resolving stays here until it is done.
    pub(crate) stack: Vec<StackItem>,
    /// The spells that have left the stack while something that might copy them is still on it.
    pub(crate) departed: Vec<StackItem>,
    /// Triggers that are not on the stack yet.
    pub(crate) waiting: Vec<StackItem>,

    pub(crate) counters: ReadOnly<Counters>,
    pub(crate) attachments: ReadOnly<Vec<(ObjectId, Thing)>>,
    pub(crate) notes: ReadOnly<Vec<(Ref, Note)>>,
    /// The copiable values of the objects that entered as copies.
    pub(crate) blueprints: Vec<Arc<Characteristics>>,
    /// Last known information (608.2h).
    pub(crate) past: Vec<LastKnown>,
    pub(crate) lasting: ReadOnly<Vec<Lasting>>,
    pub(crate) delayed: ReadOnly<Vec<Delayed>>,
    /// This turn's events.
    pub(crate) history: Vec<Happening>,
    /// In the order of their events.
    pub(crate) witnessed: Vec<witness::Witness>,
    pub(crate) index: Index,
    pub(crate) sight: Sight,
    pub(crate) audience: Audience,
    pub(crate) shortcuts: Shortcuts,

    pub(crate) turn: Turn,
    pub(crate) combat: Combat,
    pub(crate) progress: Progress,
    pub(crate) monarch: Option<PlayerId>,
    pub(crate) initiative: Option<PlayerId>,
    /// Every dungeon that has been entered, in order.
    pub(crate) ventures: Vec<Venture>,
    pub(crate) daytime: Option<Daytime>,
    pub(crate) starting_life: i32,
    pub(crate) variant: Variant,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) random: Random,
    pub(crate) journal: Vec<Noted>,
    pub(crate) journal_level: Journal,
    pub(crate) noticed: BTreeMap<ObjectId, Noticed>,
    /// In a hunt, the parts of the hunted card.
    pub(crate) tracked: Option<Arc<[Tracked]>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Turn {
    pub number: u32,
    pub active: PlayerId,
    /// Whose the turn before this one was.
    pub previous: PlayerId,
    pub step: Step,
    /// The steps still to come, last first.
    pub remaining: smallvec::SmallVec<[Step; 16]>,
    /// 500.7: extra turns, the next one last.
    pub extra: Vec<(PlayerId, Addition)>,
    pub additions: Additions,
    /// 614.10: each player, once for every turn that they have yet to skip.
    pub skipping: Vec<PlayerId>,
    /// Whose the last turn was that was not an extra one.
    pub in_order: PlayerId,
    pub priority: Option<PlayerId>,
    /// 724, 727.4: an effect has ended the turn, the combat phase or the game, and nobody gets priority in this step.
    pub is_ending: bool,
    /// All have passed in succession when priority would come back to this player.
    pub first_to_pass: PlayerId,
    /// No permanent has damage marked on it.
    pub is_unscathed: bool,
}

/// Tells an extra turn or combat phase from every other of the game.
pub(crate) type Addition = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Additions {
    pub latest: Addition,
    /// This turn, if it is an extra one.
    pub turn: Option<Addition>,
    /// This combat phase, if it is an extra one.
    pub combat: Option<Addition>,
    /// This turn's extra combat phases, each with the place in [`Turn::remaining`] at which it begins.
    pub combats: Vec<(usize, Addition)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Combat {
    /// An entry counts only while its creature is there and has [`Flags::ATTACKING`].
    pub attacks: Vec<Attack>,
    /// Blocker and attacker.
    pub blocks: Vec<(Ref, Ref)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Attack {
    pub attacker: Ref,
    pub defender: Thing,
    pub defending_player: PlayerId,
}

/// Counts and marks that keep the rules moving, and stop them when they go round in circles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress {
    pub started: bool,
    /// Some card of the game asks where the mana for a spell came from.
    pub traces_mana: bool,
    /// Some effect has begun that a player may pay to end.
    pub may_end_effects: bool,
    /// What has happened where nothing could be published. It is told right after the next events, or before priority.
    pub untold: Vec<Happening>,
    /// See [`crate::language::Status::Resolved`].
    pub resolved: Option<Ref>,
    /// Some card asks about the order of a graveyard, so that owners are asked for it (404.3).
    pub orders_graveyards: bool,
    /// Some card asks how often an ability has resolved.
    pub counts_resolutions: bool,
    /// Some card asks what has been given counters this turn.
    pub recalls_counters: bool,
    /// The last timestamp given out (613.7).
    pub clock: u32,
    pub abilities: u32,
    pub steps: u32,
    pub news: News,
    /// A list of actions is being made that will be kept, so `read_watch` has to hear of everything.
    pub is_listing: bool,
    pub read_watch: ReadWatch,
    pub step_watch: StepWatch,
    pub resolutions: u32,
    /// Whether anything has changed since state-based actions were last checked.
    pub unchecked: bool,
    /// The tokens and copies that have been put where they cannot stay.
    pub strays: Vec<ObjectId>,
    /// Copies of spells and abilities whose targets may still be changed before they count as targeted (707.10c).
    pub fresh_copies: Vec<Thing>,
    /// The work done in this step, against [`crate::limits::STEP_BUDGET`].
    pub work: u32,
    /// The objects that are about to move as part of the event that is being worked out.
    pub doomed: Vec<(Ref, Doom)>,
    /// The players who are about to lose the game as part of it.
    pub losing: Vec<PlayerId>,
    /// The objects that are about to enter the battlefield, where several do so together or one comes from a library.
    pub entering: Vec<Ref>,
    /// The player with priority is in the middle of an action.
    pub acting: bool,
    /// A script names the actions, which need not be on the list. So a payment looks further before it is refused.
    pub is_scripted: bool,
    /// What is happening is the payment of a cost, and not an effect.
    pub paying: bool,
    /// 810.9b: the life that the teammates of the player who is deciding have agreed to pay at the same time.
    pub pledged_life: u32,
    /// 614.10b: what is to be done first in the next step that is not skipped.
    pub after_skipping: Vec<(&'static Effect, Context)>,
    /// How deeply replacement effects are nested right now.
    pub nesting: u32,
    /// How many triggers in a row, each caused by the one before and with no player acting, have led to this moment.
    pub chain: u32,
    /// Only in a copy of the game on which a loop is being tried.
    pub consulted: Option<Consulted>,
    /// The replacement effects whose own instructions are being carried out, and which cannot apply again (614.5).
    pub replacing: Vec<ReplacementId>,
    /// During an automatic payment, the mana that the ability being activated is to make.
    pub wanted: Option<Wanted>,
}

/// Why an object is about to move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Doom {
    /// The player has chosen it, so it cannot be chosen again (614.13a).
    ChosenBy(PlayerId),
    /// The same, where it is to be returned to its owner's hand.
    ReturnedBy(PlayerId),
    /// 704.3: it goes along with the loss of the game that is being replaced.
    StateBasedAction,
}

impl Game {
    pub(crate) fn tick(&mut self) -> u32 {
        self.progress.clock += 1;
        self.progress.clock
    }

    /// The attacks that still count.
    pub(crate) fn attacks(&self) -> impl Iterator<Item = Attack> + '_ {
        self.combat.attacks.iter().copied().filter(|attack| self.flagged(attack.attacker, Flags::ATTACKING))
    }

    pub(crate) fn attack_of(&self, attacker: Ref) -> Option<Attack> {
        self.combat.attacks.iter().rev().copied().find(|attack| attack.attacker == attacker)
    }

    /// The blocks in which both creatures are still in combat.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = (Ref, Ref)> + '_ {
        let counts = |(blocker, attacker): &(Ref, Ref)| {
            self.flagged(*blocker, Flags::BLOCKING) && self.flagged(*attacker, Flags::ATTACKING)
        };
        self.combat.blocks.iter().copied().filter(counts)
    }
}
