//! A run of events as lines that a person can review.

use judgecall_model::{Event, EventKind, Mana, Named, Step, Subject, Zone};

use super::Narrator;

/// How much of what happened is told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// No untap steps, no steps in which nothing happens, no tapping for mana, and no move that goes without saying.
    Brief,
    /// Every event.
    Full,
}

impl Narrator<'_> {
    /// One line for each event worth telling. A cause follows in brackets, unless it is what is resolving.
    pub fn story<'e>(&self, events: impl IntoIterator<Item = &'e Event>, detail: Detail) -> Vec<String> {
        if detail == Detail::Full {
            return events.into_iter().map(|event| self.event(event)).collect();
        }
        let events: Vec<&Event> = events.into_iter().collect();
        let mut lines = Vec::new();
        let (mut untold_step, mut untapping, mut resolving) = (None, false, None);
        for (place, event) in events.iter().enumerate() {
            let (before, after) = (&events[..place], &events[place + 1..]);
            match &event.kind {
                EventKind::Step { step } => {
                    (untold_step, untapping, resolving) = (Some(*event), *step == Step::Untap, None);
                    continue;
                }
                EventKind::Turn { .. } => untold_step = None,
                EventKind::Resolved { what: Subject::Object(source) | Subject::Ability(Some(source)) } => {
                    resolving = Some(source);
                }
                EventKind::Untapped { .. } if untapping => continue,
                EventKind::Tapped { object } if taps_to_pay_or_attack(object, event, after) => continue,
                EventKind::AddedMana { mana, .. } if is_spent_at_once(*mana, after) => continue,
                EventKind::Moved { object, to, tapped: false, .. } if goes_without_saying(object, *to, before) => {
                    continue;
                }
                EventKind::Arranged { .. } if is_shuffled_at_once(after) => continue,
                _ => {}
            }
            lines.extend(untold_step.take().map(|step| self.event(step)));
            lines.push(self.event_within(event, resolving));
        }
        lines
            .chunk_by_mut(|a, b| a == b)
            .map(|run| match run {
                [line] => std::mem::take(line),
                _ => format!("{} ({} times)", run[0], run.len()),
            })
            .collect()
    }
}

/// How far to look for the event that explains another, which keeps a long story linear.
const NEARBY: usize = 64;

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
    let is_routine = |event: &&&Event| matches!(event.kind, EventKind::Tapped { .. } | EventKind::AddedMana { .. });
    let next = after.iter().take(NEARBY).find(|event| !is_routine(event));
    mana.total() == 1 && next.is_some_and(|event| matches!(event.kind, EventKind::SpentMana { .. }))
}

/// Where a card is put in a library does not matter if a shuffle follows.
fn is_shuffled_at_once(after: &[&Event]) -> bool {
    let next = after.iter().take(4 * NEARBY).find(|event| !matches!(event.kind, EventKind::Arranged { .. }));
    next.is_some_and(|event| matches!(event.kind, EventKind::Shuffled { .. }))
}

/// Whether the last word about the object already says that it goes there.
fn goes_without_saying(moved: &Named, to: Zone, before: &[&Event]) -> bool {
    let destination = |event: &&Event| match &event.kind {
        EventKind::PlayedLand { object, .. } if object.0 == moved.0 => Some(Some(Zone::Battlefield)),
        EventKind::Discarded { object, .. }
        | EventKind::Sacrificed { object, .. }
        | EventKind::Destroyed { object }
        | EventKind::Countered { what: Subject::Object(object) }
        | EventKind::Resolved { what: Subject::Object(object) }
            if object.0 == moved.0 =>
        {
            Some(Some(Zone::Graveyard))
        }
        EventKind::Moved { object, .. } if object.0 == moved.0 => Some(None),
        _ => None,
    };
    before.iter().rev().take(NEARBY).find_map(destination) == Some(Some(to))
}
