//! A run of events, with the decisions between them, as lines that a person can review.

use std::ops::Range;

use judgecall_model::{Defeat, Event, EventKind, Gloss, Mana, Named, ObjectId, Step, Subject, Subtype, Word, Zone};

use super::sentence::{Sentence, between, list, own, say};
use super::{decision, event};
use crate::CardSource;
use crate::decision::{Asked, Decision, Thing};

/// How much of what happened is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// No untap steps, no steps in which nothing happens, no tapping for mana, and nothing that goes without saying.
    Brief,
    /// Every event.
    Full,
}

/// Whether a line begins something, or belongs to the last one that did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rank {
    Leads,
    Follows,
}

/// Tells events in order. Whatever else belongs between them is added as it comes.
pub(crate) struct Story<'e> {
    events: &'e [&'e Event],
    detail: Detail,
    /// The cards whose draw for the turn is not worth telling.
    pub filler: Range<ObjectId>,
    lines: Vec<(Rank, Sentence)>,
    /// How many of the events have been told or passed over.
    done: usize,
    step: Option<Step>,
    /// The beginning of a step in which nothing has been told yet.
    quiet_step: Option<&'e Event>,
    /// What is being played or is resolving, and so is not named as a cause.
    obvious: Option<Named>,
    /// The line that stands for an action until its own event comes, after those of its costs.
    heading: Option<usize>,
    /// The sources of the mana that is about to be spent.
    tapped: Vec<&'e Named>,
    /// The copies that have been made, and have not moved since.
    copies: Vec<ObjectId>,
}

/// How far to look for the event that explains another, which keeps a long story linear.
const NEARBY: usize = 64;

impl<'e> Story<'e> {
    pub fn new(events: &'e [&'e Event], detail: Detail) -> Self {
        let (filler, lines, tapped) = (Range::default(), Vec::new(), Vec::new());
        Self {
            events,
            detail,
            filler,
            lines,
            done: 0,
            step: None,
            quiet_step: None,
            obvious: None,
            heading: None,
            tapped,
            copies: Vec::new(),
        }
    }

    /// Tells the events that come before this place.
    pub fn tell_until(&mut self, end: usize) {
        while self.done < end.min(self.events.len()) {
            self.done += 1;
            self.tell(self.events[self.done - 1]);
        }
    }

    pub fn add(&mut self, rank: Rank, sentence: Sentence) {
        self.tell_step();
        self.lines.push((rank, self.dated(sentence)));
    }

    fn dated(&self, sentence: Sentence) -> Sentence {
        Sentence { copies: self.copies.clone(), ..sentence }
    }

    /// Tells which step it is, if that has not been said.
    pub fn tell_step(&mut self) {
        self.lines.extend(self.quiet_step.take().map(|step| (Rank::Leads, event::sentence(step))));
    }

    /// Begins an action with a card. The sentence stands if no event tells of the action.
    pub fn begin_action(&mut self, card: &Named, sentence: Sentence) {
        self.add(Rank::Leads, sentence);
        (self.obvious, self.heading) = (Some(card.clone()), Some(self.lines.len() - 1));
    }

    /// Tells a free decision, if the events do not.
    pub fn add_decision(&mut self, made: &Decision) {
        if self.detail == Detail::Full || (made.is_news() && !self.is_repeated(made)) {
            self.add(Rank::Follows, say![decision::sentence(made), decision::asker(made, self.obvious.as_ref())]);
        }
    }

    /// Tells a decision that had only one legal answer, if the lack of others matters.
    pub fn add_forced(&mut self, made: &Decision) {
        if let Some(sentence) = decision::forced(made).filter(|_| !self.is_repeated(made)) {
            self.add(Rank::Follows, say![sentence, decision::asker(made, self.obvious.as_ref())]);
        }
    }

    /// Whether the next event says which word or player was chosen.
    fn is_repeated(&self, made: &Decision) -> bool {
        let next = self.events.get(self.done).map(|event| &event.kind);
        let names_it = |what: String| match made.asked {
            Asked::Modes => made.words.ends_with(&what),
            _ => matches!(made.answer.things()[..], [Thing::Player(_)]),
        };
        matches!(next, Some(EventKind::Chose { what, .. }) if names_it(what.to_string()))
    }

    pub fn finish(mut self) -> Vec<(Rank, Sentence)> {
        self.tell_until(self.events.len());
        self.lines
    }

    fn before(&self) -> impl Iterator<Item = &'e Event> + use<'e> {
        self.events[..self.done - 1].iter().rev().take(NEARBY).copied()
    }

    fn after(&self) -> &'e [&'e Event] {
        &self.events[self.done..]
    }

    fn tell(&mut self, event: &'e Event) {
        match &event.kind {
            EventKind::Turn { .. } => self.quiet_step = None,
            EventKind::Step { step } => (self.step, self.obvious) = (Some(*step), None),
            EventKind::Resolved { what: Subject::Object(source) | Subject::Ability(Some(source)) } => {
                (self.step, self.obvious) = (None, Some(source.clone()));
            }
            EventKind::Copied { what: Subject::Object(copy), .. } => self.copies.push(copy.0),
            EventKind::Moved { object, to, .. } if *to != Zone::Stack => self.copies.retain(|copy| *copy != object.0),
            _ => {}
        }
        let sentence = match self.detail {
            Detail::Full => Some(say![event::sentence(event), event::cause(event, None)]),
            Detail::Brief => self.in_brief(event).map(|told| say![told, event::cause(event, self.obvious.as_ref())]),
        };
        let Some(sentence) = sentence else { return };
        match (&event.kind, self.heading) {
            (EventKind::Cast { .. } | EventKind::Activated { .. } | EventKind::PlayedLand { .. }, Some(heading)) => {
                (self.lines[heading].1, self.heading) = (self.dated(sentence), None);
            }
            (kind, _) => self.add(rank(kind), sentence),
        }
    }

    /// An event without its cause, unless it is not worth telling.
    fn in_brief(&mut self, event: &'e Event) -> Option<Sentence> {
        let is_left_out = match &event.kind {
            EventKind::Step { .. } => {
                self.quiet_step = Some(event);
                true
            }
            EventKind::Untapped { .. } => self.step == Some(Step::Untap),
            EventKind::Drew { object, .. } => {
                self.step == Some(Step::Draw) && event.cause.is_none() && self.filler.contains(&object.0)
            }
            EventKind::Tapped { object } => taps_to_pay_or_attack(object, event, self.after()),
            EventKind::AddedMana { mana, .. } if is_spent_at_once(*mana, self.after()) => {
                self.tapped.extend(event.cause.iter().filter(|source| !is_basic_land(source)));
                true
            }
            EventKind::SpentMana { player, .. } => {
                let sources = list(self.tapped.drain(..).map(|source| own(*player, source)), "");
                return Some(say![event::sentence(event), between(", with mana from ", sources, "")]);
            }
            EventKind::Destroyed { object } if self.dies_next(object) => {
                let fate = if event.cause.is_some() { " is destroyed and dies" } else { " dies of the damage" };
                return Some(say![object, fate]);
            }
            EventKind::Sacrificed { object, .. } if self.dies_next(object) => {
                return Some(say![event::sentence(event), ", which dies"]);
            }
            EventKind::Moved { object, to, tapped: false, .. } => self.goes_without_saying(object, *to, event),
            EventKind::Arranged { .. } => is_shuffled_at_once(self.after()),
            EventKind::Altered { object, how } => {
                let mut rest = how.clone();
                rest.gained.retain(|ability| !self.has_just_been_given(object, ability));
                rest == Default::default()
            }
            _ => false,
        };
        (!is_left_out).then(|| event::sentence(event))
    }

    fn dies_next(&self, creature: &Named) -> bool {
        let moves = self.after().iter().find(|event| !matches!(event.kind, EventKind::Revealed { .. }));
        moves.is_some_and(|event| {
            matches!(&event.kind, EventKind::Moved { object, .. } if object.0 == creature.0)
                && gloss_says(event, |gloss| gloss.dies)
        })
    }

    /// Whether an effect of this resolution has said that it gives the object the ability.
    fn has_just_been_given(&self, given: &Named, ability: &str) -> bool {
        let begins_something = |event: &&Event| rank(&event.kind) == Rank::Leads;
        self.before().take_while(|event| !begins_something(event)).any(|event| {
            matches!(&event.kind, EventKind::EffectBegan { objects } if objects.iter().any(|it| it.0 == given.0))
                && gloss_says(event, |gloss| gloss.wording.text.contains(ability))
        })
    }

    /// Whether the last word about the object already says that it goes there.
    fn goes_without_saying(&self, moved: &Named, to: Zone, event: &Event) -> bool {
        let is_said = |earlier: &Event| match &earlier.kind {
            EventKind::PlayedLand { object, .. } if object.0 == moved.0 => {
                Some(to == Zone::Battlefield && event.gloss.is_none())
            }
            EventKind::Discarded { object, .. }
            | EventKind::Sacrificed { object, .. }
            | EventKind::Destroyed { object }
            | EventKind::Countered { what: Subject::Object(object) }
            | EventKind::Resolved { what: Subject::Object(object) }
                if object.0 == moved.0 =>
            {
                Some(to == Zone::Graveyard)
            }
            EventKind::Moved { object, .. } if object.0 == moved.0 => Some(false),
            _ => None,
        };
        self.before().find_map(is_said) == Some(true)
    }
}

fn rank(kind: &EventKind) -> Rank {
    match kind {
        EventKind::Turn { .. }
        | EventKind::Step { .. }
        | EventKind::Resolved { .. }
        | EventKind::Fizzled { .. }
        | EventKind::Lost { why: Defeat::Concession, .. } => Rank::Leads,
        _ => Rank::Follows,
    }
}

fn gloss_says(event: &Event, test: impl FnOnce(&Gloss) -> bool) -> bool {
    event.gloss.as_deref().is_some_and(test)
}

/// The mana itself says which of these it came from.
fn is_basic_land(Named(_, name): &Named) -> bool {
    name == CardSource::FILLER || Subtype::BASIC_LANDS.iter().any(|(kind, _)| kind.name() == name)
}

fn taps_to_pay_or_attack(object: &Named, tap: &Event, after: &[&Event]) -> bool {
    let is_object = |other: &Named| other.0 == object.0;
    tap.cause.as_ref().is_none_or(is_object)
        && after.iter().take(NEARBY).any(|event| match &event.kind {
            EventKind::AddedMana { .. } => event.cause.as_ref().is_some_and(is_object),
            EventKind::Attacked { object, .. } => is_object(object),
            _ => false,
        })
}

/// One mana that is made on the way to a payment is told by that payment.
fn is_spent_at_once(mana: Mana, after: &[&Event]) -> bool {
    let is_routine = |event: &&&Event| {
        use EventKind::{AddedMana, Moved, Sacrificed, Tapped};
        matches!(event.kind, Tapped { .. } | AddedMana { .. } | Sacrificed { .. } | Moved { to: Zone::Graveyard, .. })
    };
    let next = after.iter().take(NEARBY).find(|event| !is_routine(event));
    mana.total() == 1 && next.is_some_and(|event| matches!(event.kind, EventKind::SpentMana { .. }))
}

/// Where a card is put in a library does not matter if a shuffle follows.
fn is_shuffled_at_once(after: &[&Event]) -> bool {
    let next = after.iter().take(4 * NEARBY).find(|event| !matches!(event.kind, EventKind::Arranged { .. }));
    next.is_some_and(|event| matches!(event.kind, EventKind::Shuffled { .. }))
}
