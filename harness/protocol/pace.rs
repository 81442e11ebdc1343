//! Telling steps and resolutions from where a game stands, for an engine that reports neither.

use judgecall_engine::{Action, Entity, EventKind, PlayerId, Step};

use super::message::{Counts, Now};

#[derive(Clone, Default)]
pub(super) struct Pace {
    pub counts: Counts,
    /// The players who have passed in succession.
    passed: Vec<PlayerId>,
    /// What was on top of the stack as the call began, and how many steps had begun.
    top: Option<Entity>,
    steps_before: u32,
}

impl Pace {
    /// Begins a call.
    pub fn act(&mut self, now: &Now, player: PlayerId, action: &Action) {
        (self.top, self.steps_before) = (now.stack.first().map(|entry| entry.id), self.counts.steps);
        if *action == Action::Pass { self.passed.push(player) } else { self.passed.clear() }
    }

    /// The turns and steps that must have begun between two moments.
    pub fn between(&mut self, then: &Now, now: &Now) -> Vec<EventKind> {
        let (mut events, mut last) = (Vec::new(), then.step);
        if now.turn != then.turn {
            events.extend((last != Step::Cleanup).then_some(EventKind::Step { step: Step::Cleanup }));
            events.push(EventKind::Turn { number: now.turn, player: now.active });
            events.push(EventKind::Step { step: Step::Untap });
            last = Step::Untap;
        }
        events.extend((now.step != last).then_some(EventKind::Step { step: now.step }));
        self.counts.steps += u32::from(!events.is_empty());
        events
    }

    /// Ends a call. 117.4: once all have passed, something has resolved or a step has begun, if only one of the same name.
    pub fn settle(&mut self, now: &Now) -> Option<EventKind> {
        let has_stepped = self.counts.steps != self.steps_before;
        let has_left = self.top.is_some_and(|top| now.stack.iter().all(|entry| entry.id != top));
        let has_come_round = now.priority.is_some_and(|player| self.passed.contains(&player));
        if self.passed.is_empty() || !(has_stepped || has_left || has_come_round) {
            return None;
        }
        self.passed.clear();
        let is_repeat = self.top.is_none() && !has_stepped;
        self.counts.resolutions += u32::from(self.top.is_some());
        self.counts.steps += u32::from(is_repeat);
        is_repeat.then_some(EventKind::Step { step: now.step })
    }
}
