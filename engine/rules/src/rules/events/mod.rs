//! The one path for every change: propose a batch of simultaneous events, apply replacements, commit, bring continuous
//! effects up to date, and collect triggers.

mod applying;
mod builtin;
mod commit;
mod creating;
mod damage;
mod entering;
mod exiling;
mod foreseeing;
mod instructing;
mod merging;
mod moving;
mod replacement;
mod shields;
mod tapping;

use smallvec::{SmallVec, smallvec};

pub(crate) use entering::starting_counters;
pub(crate) use merging::merge_damage;

pub(super) use crate::state::{Arrival, Batch, How, Move, Proposal, ProposedEvent, Shuffle, TokenDefinition};

use super::triggers::Sighting;
use super::{Flow, Io};
use crate::card::Key;
use crate::interface::{Defeat, Exhaustion, Halt, PlayerId};
use crate::language::{Effect, Node, Select};
use crate::limits;
use crate::state::{Context, Done, Doom, Events, Game, Happening, Ref, ReplacementId, Thing};
use crate::vocabulary::Zone;

/// What came of a batch.
#[derive(Default)]
pub(crate) struct Results {
    /// By share.
    pub done: SmallVec<[Done; 1]>,
    pub moved: SmallVec<[(Ref, Ref); 1]>,
}

/// A replacement effect's own instructions, and the effects that have applied so far.
type Sequel = (&'static Effect, Context, Vec<ReplacementId>);

/// What a batch has gathered so far.
struct Aftermath {
    cause: Option<Ref>,
    /// The results by share, if anybody will read them.
    done: Option<SmallVec<[Done; 1]>>,
    moved: SmallVec<[(Ref, Ref); 8]>,
    events: Events,
    /// The triggers that looked back in time.
    sightings: Vec<Sighting>,
    rarities: Option<Box<Rarities>>,
    left_battlefield: bool,
    /// A loss of the game has been replaced.
    has_spared_a_player: bool,
}

/// What few batches have.
#[derive(Default)]
struct Rarities {
    /// What replacement effects have to do afterwards.
    sequels: Vec<Sequel>,
    losers: Vec<(PlayerId, Defeat)>,
    /// Damage that has been split off, and is yet to join the batch.
    redirected: Vec<Proposal>,
    /// What has been done to the damage of the batch, if anything has.
    meddling: Option<Box<merging::Meddling>>,
    /// The libraries that are still to be shuffled.
    shuffles: Vec<Shuffle>,
    /// Journal entries that wait for an entering permanent's characteristics.
    entered: Vec<(usize, Ref)>,
    /// The effects for the next time that things enter or damage is dealt, which hold for the whole batch.
    used_up: Vec<u32>,
}

fn total(shares: &mut [Done]) -> Done {
    let mut shares = shares.iter_mut().map(std::mem::take);
    let mut all = shares.next().unwrap_or_default();
    shares.for_each(|done| all.merge(done));
    all
}

impl Results {
    pub fn total(mut self) -> Done {
        total(&mut self.done)
    }
}

impl Aftermath {
    #[inline(always)]
    fn new(cause: Option<Ref>) -> Self {
        Self {
            cause,
            done: None,
            moved: SmallVec::new(),
            events: SmallVec::new(),
            sightings: Vec::new(),
            rarities: None,
            left_battlefield: false,
            has_spared_a_player: false,
        }
    }

    #[inline(always)]
    fn with_results(cause: Option<Ref>) -> Self {
        Self { done: Some(SmallVec::new()), ..Self::new(cause) }
    }

    fn rare(&mut self) -> &mut Rarities {
        self.rarities.get_or_insert_default()
    }

    /// Adds a sequel that happens once for all the damage that one recipient is dealt at a time.
    fn merge_sequel(&mut self, (effect, context, applied): Sequel) {
        // A shield that a spell or ability has set up acts once for all that it guards, unless it asks which that was.
        let is_shared = applied.last().is_some_and(|id| matches!(id.1, Key::Lasting(_)))
            && !Node::Effect(effect).descendants().iter().any(|it| matches!(it, Node::Select(Select::Subject)));
        let is_same = |(other, theirs, by): &&mut Sequel| {
            std::ptr::eq(*other, effect)
                && (theirs.this, by.last()) == (context.this, applied.last())
                && (is_shared || theirs.trigger_event.subjects == context.trigger_event.subjects)
        };
        let sequels = &mut self.rare().sequels;
        match sequels.iter_mut().find(is_same) {
            Some((_, Context { trigger_event, .. }, _)) => {
                trigger_event.amount = trigger_event.amount.saturating_add(context.trigger_event.amount);
            }
            None => sequels.push((effect, context, applied)),
        }
    }

    #[inline]
    fn credit(&mut self, proposal: &Proposal, thing: Thing, amount: u32) {
        if let Some(shares) = self.done.as_mut().filter(|_| proposal.counts) {
            credit(shares, proposal.share.into(), thing, amount);
        }
    }
}

fn credit(shares: &mut SmallVec<[Done; 1]>, share: usize, thing: Thing, amount: u32) {
    while shares.len() <= share {
        shares.push(Done::default());
    }
    let done = &mut shares[share];
    if done.things.last() != Some(&thing) {
        done.things.push(thing);
    }
    (done.amount, done.did) = (done.amount.saturating_add_unsigned(amount), true);
}

impl Game {
    /// Makes a batch of simultaneous events happen, and uses it up.
    #[inline]
    pub(crate) fn enact(&mut self, io: Io, batch: &mut Batch, cause: Option<Ref>) -> Flow {
        if batch.is_empty() { Ok(()) } else { self.enact_some(io, batch, cause) }
    }

    #[inline(never)]
    fn enact_some(&mut self, io: Io, batch: &mut Batch, cause: Option<Ref>) -> Flow {
        self.carry_through(io, batch, &mut Aftermath::new(cause))
    }

    #[inline]
    pub(crate) fn enact_one(&mut self, io: Io, proposed: impl Into<Proposal>, cause: Option<Ref>) -> Flow {
        let mut batch = Batch::new();
        batch.push(proposed.into());
        self.enact_some(io, &mut batch, cause)
    }

    /// Enacts a batch, and tells what came of it.
    pub(crate) fn perform(&mut self, io: Io, mut batch: Batch, cause: Option<Ref>) -> Flow<Results> {
        let mut after = Aftermath::with_results(cause);
        if !batch.is_empty() {
            self.carry_through(io, &mut batch, &mut after)?;
        }
        Ok(Results { done: after.done.unwrap_or_default(), moved: after.moved[..].into() })
    }

    /// Performs a batch for a spell or ability, which can then find the objects that it moved.
    pub(crate) fn perform_for(&mut self, io: Io, mut batch: Batch, cx: &mut Context) -> Flow<Done> {
        let mut after = Aftermath::with_results(cx.this);
        if !batch.is_empty() {
            self.carry_through(io, &mut batch, &mut after)?;
        }
        after.moved.iter().for_each(|&pair| cx.moved.push(pair));
        Ok(total(after.done.as_deref_mut().unwrap_or_default()))
    }

    #[inline(never)]
    fn carry_through(&mut self, io: Io, batch: &mut Batch, after: &mut Aftermath) -> Flow {
        self.work(batch.len() as u32)?;
        let earlier = self.progress.doomed.len();
        self.replace_all(io, batch, after)?;
        if let Some(rarities) = &mut after.rarities {
            rarities.used_up.drain(..).for_each(|timestamp| self.end_effect(timestamp));
            if let Some(meddling) = rarities.meddling.take() {
                meddling.settle(batch, after);
            }
        }

        if self.progress.doomed.len() > earlier || after.has_spared_a_player {
            self.perform_prelude(io, batch, earlier, after)?;
        }
        let mut results = None;
        self.commit(io, batch, &mut results, after)?;
        // The results of damage can be replaced in their turn, and are part of the same event (120.4).
        if let Some(results) = results.as_mut().filter(|results| !results.is_empty()) {
            return self.carry_through(io, results, after);
        }
        self.publish_seen(io, &mut after.events, &mut after.sightings)?;
        if let Some(rarities) = after.rarities.take() {
            self.describe_entered(&rarities.entered);
            if !rarities.losers.is_empty() {
                self.eliminate(io, &rarities.losers)?;
            }
            self.run_sequels(io, rarities.sequels, &after.moved)?;
        }
        if after.left_battlefield { self.end_temporary_exiles(io) } else { Ok(()) }
    }

    #[inline(never)]
    fn run_sequels(&mut self, io: Io, sequels: Vec<Sequel>, moved: &[(Ref, Ref)]) -> Flow {
        for (effect, mut context, applied) in sequels {
            context.moved.extend_from_slice(moved);
            self.nested(applied, |game| game.run(io, effect, &mut context))?;
        }
        Ok(())
    }

    /// What must see the game as it is before a batch: what is given up as permanents enter, and whatever happens in
    /// place of losing the game while state-based actions are also taking permanents away (704.3).
    #[inline(never)]
    fn perform_prelude(&mut self, io: Io, batch: &Batch, earlier: usize, after: &mut Aftermath) -> Flow {
        let victims = self.progress.doomed.drain(earlier..).filter_map(|(victim, doom)| match doom {
            Doom::ChosenBy(by) => Some(Move::new(victim, Zone::Graveyard, How::Sacrifice, by).into()),
            Doom::ReturnedBy(by) => Some(Move::new(victim, Zone::Hand, How::Put, by).into()),
            Doom::StateBasedAction => None,
        });
        let (victims, eater) = (victims.collect(), batch.iter().find_map(Proposal::mover));
        self.perform(io, victims, eater)?;
        if std::mem::take(&mut after.has_spared_a_player) {
            self.progress
                .doomed
                .extend(batch.iter().filter_map(Proposal::mover).map(|what| (what, Doom::StateBasedAction)));
            let losing = self.progress.losing.len();
            self.progress.losing.extend(batch.iter().filter_map(|proposal| match proposal.event {
                ProposedEvent::LoseGame { player, .. } => Some(player),
                _ => None,
            }));
            self.run_sequels(io, std::mem::take(&mut after.rare().sequels), &[])?;
            self.progress.losing.truncate(losing);
            self.progress.doomed.truncate(earlier);
        }
        Ok(())
    }

    pub(crate) fn perform_one(&mut self, io: Io, proposed: impl Into<Proposal>, cause: Option<Ref>) -> Flow<Results> {
        self.perform(io, smallvec![proposed.into()], cause)
    }

    /// Tells the game of something that has been done and cannot be replaced.
    #[inline]
    pub(crate) fn happen(&mut self, io: Io, event: Happening) -> Flow {
        self.publish(io, &mut [event])
    }

    #[inline]
    pub(crate) fn publish(&mut self, io: Io, events: &mut [Happening]) -> Flow {
        self.publish_with(io, events, Vec::new())
    }

    #[inline]
    pub(super) fn publish_with(&mut self, io: Io, events: &mut [Happening], mut sightings: Vec<Sighting>) -> Flow {
        self.publish_seen(io, events, &mut sightings)
    }

    /// It leaves `sightings` empty.
    #[inline(never)]
    fn publish_seen(&mut self, io: Io, events: &mut [Happening], sightings: &mut Vec<Sighting>) -> Flow {
        let kinds = self.add_to_history(events);
        self.refresh();
        self.witness(events, kinds);
        self.collect_triggers(io, events, kinds, sightings)?;
        if self.progress.untold.is_empty() { Ok(()) } else { self.tell_the_untold(io) }
    }

    /// Keeps an event until it can be published.
    pub(crate) fn tell_later(&mut self, event: Happening) {
        self.progress.untold.push(event);
        self.progress.unchecked = true;
    }

    #[cold]
    pub(crate) fn tell_the_untold(&mut self, io: Io) -> Flow {
        self.work(1)?;
        let mut events = std::mem::take(&mut self.progress.untold);
        self.publish(io, &mut events)
    }

    /// Runs a replacement effect's own instructions, to which the effects already applied do not apply again (614.5).
    fn nested<T>(&mut self, applied: Vec<ReplacementId>, run: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.progress.nesting >= limits::NESTING {
            return Err(Halt::Exhausted(Exhaustion::Nesting));
        }
        let outer = self.progress.replacing.len();
        self.progress.replacing.extend(applied);
        self.progress.nesting += 1;
        let result = run(self);
        self.progress.nesting -= 1;
        self.progress.replacing.truncate(outer);
        result
    }
}
