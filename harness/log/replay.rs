//! Playing a log's answers through today's engine, and finding where the two first disagree.

use judgecall_engine::{
    Answer, Ask, Card, Event, EventKind, Game, Halt, Named, PlayerId, Question, Secrecy, Shortcuts, View,
};

use super::dialect::Dialect;
use super::line::{Ending, Entry, Hash};
use super::scribe::{AfterPause, Played, Scribe, Source, names_in};
use super::{Asked, Choice, Damage, Decision, Log, Thing};
use crate::referee::Referee;

/// The first entry at which today's game is not the logged one. The result counts as the entry after the last.
#[derive(Clone, Debug)]
pub(crate) struct Divergence {
    pub entry: usize,
    pub cause: Cause,
}

#[derive(Clone, Debug)]
pub(crate) enum Cause {
    /// The log is not as it was recorded.
    Damaged(Damage),
    /// The game asks something else.
    Question { by: PlayerId, asked: Asked, about: Option<Thing> },
    /// The answer names something that has another name today.
    Renamed { recorded: Thing, today: Thing },
    /// The answer is not legal today.
    Refused(String),
    /// The answer has other effects: today's entry, and the table after it.
    Effects(Box<(Entry, View)>),
    /// The game ends otherwise, or goes on where the log ends.
    Ending(Option<Ending>),
    /// The log ends in a fault, and it has happened again.
    SameFault(Ending),
}

/// Gives the answers of a log, and compares the entries that come back.
pub(super) struct Follower<'a> {
    log: &'a Log,
    /// How many entries have come back.
    pub done: usize,
    pub divergence: Option<Divergence>,
    /// Whether to go on past a divergence, for as long as the answers fit.
    persistent: bool,
}

impl<'a> Follower<'a> {
    pub fn new(log: &'a Log) -> Self {
        Self { log, done: 0, divergence: None, persistent: false }
    }

    fn diverge(&mut self, cause: Cause) -> Halt {
        self.divergence.get_or_insert(Divergence { entry: self.done, cause });
        Halt::Stopped
    }

    /// The decision that begins entry `n`.
    fn decision(&self, n: usize) -> Option<&'a Decision> {
        match (self.log.entries.get(n), &self.log.ending) {
            (Some(entry), _) => entry.decision.as_ref(),
            (None, Some(Ending::Fault { after, .. })) if n == self.log.entries.len() => after.as_ref(),
            (None, _) => None,
        }
    }

    fn until(&self) -> Option<(Asked, u32)> {
        self.log.entries.get(self.done)?.until
    }

    fn compare(&mut self, today: &Entry, view: &View) -> Result<(), Halt> {
        let same = self.log.entries.get(self.done).is_none_or(|recorded| recorded.same_as(today));
        let halt = (!same).then(|| self.diverge(Cause::Effects(Box::new((today.clone(), view.clone())))));
        self.done += 1;
        halt.filter(|_| !self.persistent).map_or(Ok(()), Err)
    }

    /// Compares how the game came to rest with how the log ends.
    pub fn conclude(&mut self, played: &Played) {
        let complete = self.done >= self.log.entries.len();
        let cause = match (played, &self.log.ending) {
            (Played::Ended(today @ Ending::Fault { .. }), Some(Ending::Fault { .. })) if complete => {
                Cause::SameFault(today.clone())
            }
            (Played::Refused(rejected), Some(Ending::Fault { .. })) if complete => Cause::SameFault(rejected.fault()),
            (Played::Refused(rejected), _) => Cause::Refused(rejected.refusal.message.clone()),
            (Played::Ended(fault @ Ending::Fault { .. }), _) => Cause::Ending(Some(fault.clone())),
            // A later release may have another turn limit.
            (_, None | Some(Ending::Fault { .. } | Ending::TurnLimit(_))) if complete => return,
            (Played::Ended(today), Some(recorded)) if complete && today == recorded => return,
            (Played::Ended(today), _) => Cause::Ending(Some(today.clone())),
            (Played::Stopped, _) => Cause::Ending(None),
        };
        self.diverge(cause);
    }
}

impl Source for Follower<'_> {
    fn entry(&mut self, _: &Game, entry: Entry, view: &View) -> Result<(), Halt> {
        self.compare(&entry, view)
    }

    fn answer(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        let recorded = self.decision(self.done).ok_or(Halt::Stopped)?;
        let Decision { by, asked, about, .. } = Decision::new(&names_in(game), question, &Answer::Auto);
        if (by, asked, &about) != (recorded.by, recorded.asked, &recorded.about) {
            return Err(self.diverge(Cause::Question { by, asked, about }));
        }
        let answer = recorded.answer.answer();
        let today = Choice::new(&names_in(game), &answer);
        if today != recorded.answer {
            let renamed = recorded.answer.things().into_iter().zip(today.things()).find(|(then, now)| then != now);
            let (recorded, today) = renamed.expect("the two differ only in names");
            return Err(self.diverge(Cause::Renamed { recorded, today }));
        }
        // The action that led to a fault may be one that should never have been offered, and no longer is.
        if let (Answer::Act(action), Ask::Priority(offered)) = (&answer, &question.ask)
            && self.done == self.log.entries.len()
            && !offered.contains(action)
            && !game.is_legal(by, action)
        {
            return Err(Halt::Stopped);
        }
        Ok(answer)
    }

    fn stops_at(&mut self, question: &Question, skipped: u32) -> bool {
        self.until() == Some((Asked::of(&question.ask), skipped))
    }

    fn pause(&mut self, passes: u32) -> Option<AfterPause> {
        (self.until() == Some((Asked::Priority, passes))).then(|| match self.decision(self.done + 1) {
            Some(Decision { by, answer: Choice::Concede, .. }) => AfterPause::Concede(*by),
            None if self.log.ending == Some(Ending::ScenarioOver) => AfterPause::ScenarioOver,
            _ => AfterPause::GoOn,
        })
    }
}

/// Follows a log, and keeps today's entries.
struct Retelling<'a> {
    follower: Follower<'a>,
    entries: Vec<Entry>,
}

impl Source for Retelling<'_> {
    fn entry(&mut self, _: &Game, entry: Entry, view: &View) -> Result<(), Halt> {
        self.follower.compare(&entry, view)?;
        self.entries.push(entry);
        Ok(())
    }

    fn answer(&mut self, game: &Game, question: &Question) -> Result<Answer, Halt> {
        self.follower.answer(game, question)
    }

    fn stops_at(&mut self, question: &Question, skipped: u32) -> bool {
        self.follower.stops_at(question, skipped)
    }

    fn pause(&mut self, passes: u32) -> Option<AfterPause> {
        self.follower.pause(passes)
    }
}

impl Entry {
    /// Whether both have the same decision, events and table.
    pub fn same_as(&self, other: &Self) -> bool {
        self.same_decision(other) && self.hash == other.hash && self.facts().eq(other.facts())
    }

    /// Its events without what is only for people, which a later release may word or time otherwise.
    fn facts(&self) -> impl Iterator<Item = (&EventKind, &Option<Named>, &Secrecy)> {
        let is_fact = |event: &&Event| !matches!(event.kind, EventKind::Altered { .. } | EventKind::Restored { .. });
        self.events.iter().filter(is_fact).map(|event| (&event.kind, &event.cause, &event.secrecy))
    }

    pub(super) fn same_decision(&self, other: &Self) -> bool {
        match (&self.decision, &other.decision) {
            (Some(one), Some(other)) => one.same_as(other),
            (one, other) => one == other,
        }
    }
}

impl Log {
    /// Plays the answers through today's engine, with today's version of each of the header's cards. It fails if the
    /// game cannot even be set up.
    pub fn replay(&self, cards: &[Card], shortcuts: Shortcuts) -> Result<Option<Divergence>, String> {
        self.replay_in(Dialect::of(self.header.format), cards, shortcuts)
    }

    pub(super) fn replay_in(
        &self,
        dialect: Dialect,
        cards: &[Card],
        shortcuts: Shortcuts,
    ) -> Result<Option<Divergence>, String> {
        let mut follower = Follower::new(self);
        let played = self.play_into(dialect, cards, shortcuts, &mut follower)?;
        follower.conclude(&played);
        let divergence = match follower.divergence {
            again @ Some(Divergence { cause: Cause::SameFault(_), .. }) => again,
            other => self.rerun_fault(dialect, &self.header.game(cards, shortcuts)?).or(other),
        };
        Ok(match (divergence, &self.damage) {
            (Some(earlier), Some(damage)) if earlier.entry < damage.entry => Some(earlier),
            (_, Some(damage)) => Some(Divergence { entry: damage.entry, cause: Cause::Damaged(damage.clone()) }),
            (divergence, None) => divergence,
        })
    }

    /// Today's version of the game, for as long as the recorded answers fit it. It keeps the log's format, so that the
    /// two can be compared.
    pub fn retell(&self, cards: &[Card], shortcuts: Shortcuts) -> Result<Self, String> {
        let mut source =
            Retelling { follower: Follower { persistent: true, ..Follower::new(self) }, entries: Vec::new() };
        let played = self.play_into(Dialect::of(self.header.format), cards, shortcuts, &mut source)?;
        let mut header = self.header.clone();
        header.program = env!("CARGO_PKG_VERSION").into();
        header.cards.iter_mut().zip(cards).for_each(|(used, card)| used.fingerprint = Hash(card.fingerprint()));
        let mut ending = if let Played::Ended(ending) = played { Some(ending) } else { None };
        if let Some(Divergence { cause: Cause::SameFault(fault), .. }) =
            self.rerun_fault(Dialect::of(self.header.format), &self.header.game(cards, shortcuts)?)
        {
            (source.entries, ending) = (self.entries.clone(), Some(fault));
        }
        Ok(Self { header, entries: source.entries, ending, damage: None, torn: false })
    }

    fn play_into(
        &self,
        dialect: Dialect,
        cards: &[Card],
        shortcuts: Shortcuts,
        source: &mut dyn Source,
    ) -> Result<Played, String> {
        Ok(Scribe::new(&self.header, dialect, Referee::default(), source).play(&self.header.game(cards, shortcuts)?))
    }

    /// The cards whose text is not what the game was played with.
    pub fn changed_cards(&self, cards: &[Card]) -> Vec<&str> {
        let changed =
            self.header.cards.iter().zip(cards).filter(|(used, card)| used.fingerprint.0 != card.fingerprint());
        changed.map(|(used, _)| used.name.as_str()).collect()
    }
}
