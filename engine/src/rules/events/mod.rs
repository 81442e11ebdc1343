//! The one path for every change: propose a batch of simultaneous events, apply replacements, commit, bring continuous
//! effects up to date, and collect triggers.

mod applying;
mod builtin;
mod commit;
mod damage;
mod entering;
mod foreseeing;
mod moving;
mod replacement;

use smallvec::{SmallVec, smallvec};

pub(crate) use entering::{Arrival, starting_counters};
pub(crate) use replacement::ReplacementId;

use super::triggers::Sighting;
use super::{Flow, Io};
use crate::interface::{Halt, PlayerId};
use crate::language::{Effect, Position, Production};
use crate::state::{Context, Done, Game, Happening, Ref, Thing};
use crate::vocabulary::{Counter, Mana, Zone};

/// An event that can be replaced or forbidden.
#[derive(Clone, Debug)]
pub(crate) enum Deed {
    Move(Move),
    Destroy { what: Ref, regenerable: bool },
    Draw(PlayerId),
    Create { count: u32, mold: Box<Mold> },
    Damage { source: Ref, to: Thing, amount: u32, combat: bool },
    GainLife { player: PlayerId, amount: u32, source: Option<Ref> },
    LoseLife { player: PlayerId, amount: u32 },
    PutCounters { on: Thing, kind: Counter, amount: u32, by: PlayerId },
    RemoveCounters { on: Thing, kind: Counter, amount: u32 },
    Tap(Ref),
    Untap(Ref),
    AddMana { player: PlayerId, mana: Mana, production: Option<&'static Production>, tapped: Option<Ref> },
    LoseGame { player: PlayerId, why: &'static str },
}

#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub what: Ref,
    pub to: Zone,
    pub how: How,
    /// The player who does it.
    pub by: PlayerId,
    pub position: Position,
    pub random_order: bool,
    /// Always there for the battlefield.
    pub arrival: Option<Box<Arrival>>,
}

/// What else a zone change counts as.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum How {
    Put,
    Destroy,
    Sacrifice,
    Discard,
    Mill,
    Draw,
    Counter,
    PlayLand,
    Create,
}

/// What tokens are made from.
#[derive(Clone, Debug)]
pub(crate) struct Mold {
    pub card: crate::card::Card,
    /// The face that is up.
    pub base: &'static crate::card::Characteristics,
    pub owner: PlayerId,
    pub arrival: Arrival,
}

#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub deed: Deed,
    /// Which of several players' instructions it belongs to.
    pub share: u8,
    /// Whether it is what the instruction asked for, and so counts in its result.
    pub counts: bool,
    pub applied: Vec<ReplacementId>,
}

pub(crate) type Batch = SmallVec<[Proposal; 1]>;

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
#[derive(Default)]
struct Aftermath {
    cause: Option<Ref>,
    results: Results,
    events: SmallVec<[Happening; 2]>,
    /// The triggers that looked back in time.
    sightings: Vec<Sighting>,
    /// What replacement effects have to do afterwards.
    sequels: Vec<Sequel>,
    losers: Vec<(PlayerId, &'static str)>,
    /// Journal entries that wait for an entering permanent's characteristics.
    entered: Vec<(usize, Ref)>,
    left_battlefield: bool,
    /// A loss of the game has been replaced.
    has_spared_a_player: bool,
}

impl From<Deed> for Proposal {
    fn from(deed: Deed) -> Self {
        Self { deed, share: 0, counts: true, applied: Vec::new() }
    }
}

impl From<Move> for Proposal {
    fn from(change: Move) -> Self {
        Deed::Move(change).into()
    }
}

impl Proposal {
    fn mover(&self) -> Option<Ref> {
        if let Deed::Move(change) = &self.deed { Some(change.what) } else { None }
    }
}

impl Move {
    pub fn new(what: Ref, to: Zone, how: How, by: PlayerId) -> Self {
        let arrival = (to == Zone::Battlefield).then(|| Box::new(Arrival::new(by)));
        Self { what, to, how, by, position: Position::Top, random_order: false, arrival }
    }
}

impl Results {
    pub fn total(self) -> Done {
        self.done
            .into_iter()
            .reduce(|mut all, done| {
                all.merge(done);
                all
            })
            .unwrap_or_default()
    }
}

impl Aftermath {
    fn credit(&mut self, proposal: &Proposal, thing: Thing, amount: u32) {
        if proposal.counts {
            let done = &mut self.results.done;
            if done.len() <= proposal.share.into() {
                done.resize(usize::from(proposal.share) + 1, Done::default());
            }
            let done = &mut done[usize::from(proposal.share)];
            if done.things.last() != Some(&thing) {
                done.things.push(thing);
            }
            (done.amount, done.did) = (done.amount.saturating_add_unsigned(amount), true);
        }
    }
}

impl Game {
    /// Makes a batch of simultaneous events happen.
    pub(crate) fn perform(&mut self, io: Io, mut batch: Batch, cause: Option<Ref>) -> Flow<Results> {
        if batch.is_empty() {
            return Ok(Results::default());
        }
        let mut after = Aftermath { cause, ..Aftermath::default() };
        // The results of damage can be replaced in their turn, and are part of the same event (120.4).
        while !batch.is_empty() {
            self.work(batch.len() as u32)?;
            let earlier = self.progress.doomed.len();
            let settled = self.replace_all(io, batch, &mut after)?;
            if self.progress.doomed.len() > earlier || after.has_spared_a_player {
                self.perform_prelude(io, &settled, earlier, &mut after)?;
            }
            batch = self.commit(io, settled, &mut after)?;
        }
        self.publish_with(io, &mut after.events, after.sightings)?;
        self.describe_entered(&after.entered);
        if !after.losers.is_empty() {
            self.eliminate(io, &after.losers)?;
        }
        self.run_sequels(io, after.sequels, &after.results.moved)?;
        if after.left_battlefield {
            self.return_the_banished(io)?;
        }
        Ok(after.results)
    }

    fn run_sequels(&mut self, io: Io, sequels: Vec<Sequel>, moved: &[(Ref, Ref)]) -> Flow {
        for (effect, mut context, applied) in sequels {
            context.moved.extend_from_slice(moved);
            self.nested(applied, |game| game.run(io, effect, &mut context))?;
        }
        Ok(())
    }

    /// What must see the game as it is before a batch: sacrifices made as permanents enter, and whatever happens in
    /// place of losing the game while state-based actions are also taking permanents away (704.3).
    fn perform_prelude(&mut self, io: Io, batch: &Batch, earlier: usize, after: &mut Aftermath) -> Flow {
        let victims = self
            .progress
            .doomed
            .drain(earlier..)
            .filter_map(|(victim, by)| Some(Move::new(victim, Zone::Graveyard, How::Sacrifice, by?).into()));
        let (victims, eater) = (victims.collect(), batch.iter().find_map(Proposal::mover));
        self.perform(io, victims, eater)?;
        if std::mem::take(&mut after.has_spared_a_player) {
            self.progress.doomed.extend(batch.iter().filter_map(Proposal::mover).map(|what| (what, None)));
            self.run_sequels(io, std::mem::take(&mut after.sequels), &[])?;
            self.progress.doomed.truncate(earlier);
        }
        Ok(())
    }

    pub(crate) fn perform_one(&mut self, io: Io, deed: impl Into<Proposal>, cause: Option<Ref>) -> Flow<Results> {
        self.perform(io, smallvec![deed.into()], cause)
    }

    /// Performs a batch for a spell or ability, which can then find the objects that it moved.
    pub(crate) fn perform_for(&mut self, io: Io, batch: Batch, cx: &mut Context) -> Flow<Done> {
        let results = self.perform(io, batch, cx.this)?;
        cx.moved.extend_from_slice(&results.moved);
        Ok(results.total())
    }

    /// Tells the game of something that has been done and cannot be replaced.
    #[inline]
    pub(crate) fn happen(&mut self, io: Io, event: Happening) -> Flow {
        self.publish(io, &mut [event])
    }

    pub(crate) fn publish(&mut self, io: Io, events: &mut [Happening]) -> Flow {
        self.publish_with(io, events, Vec::new())
    }

    pub(super) fn publish_with(&mut self, io: Io, events: &mut [Happening], sightings: Vec<Sighting>) -> Flow {
        for event in events.iter_mut() {
            event.after = self.history.len() as u32;
            self.history.push(*event);
        }
        self.touched();
        self.refresh();
        self.collect_triggers(io, events, sightings)
    }

    /// Runs a replacement effect's own instructions, to which the effects already applied do not apply again (614.5).
    fn nested<T>(&mut self, applied: Vec<ReplacementId>, run: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        if self.progress.nesting >= crate::limits::NESTING {
            return Err(Halt::Exhausted(format!("replacement effects nest more than {} deep", crate::limits::NESTING)));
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
