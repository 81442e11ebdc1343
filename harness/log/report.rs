//! A log as a match report, entry by entry.

use judgecall_arena::Gap;
use judgecall_engine::{Event, EventKind, PlayerId, View};

use super::imported::gap_words;
use super::{Decision, Ending, Entry, Log, Witness};
use crate::prose::{Detail, Narrator};

/// Tells the entries of a log, which it must be given in order.
pub(crate) struct Reporter<'a> {
    log: &'a Log,
    witness: Option<Witness>,
    detail: Detail,
    /// The beginning of a step in which nothing has been told yet.
    quiet_step: Option<Event>,
    /// An entry can span several turns, so the totals for their headings are followed through the events.
    lives: Vec<i32>,
    /// A gap that has not been told yet.
    gap: Option<Gap>,
}

/// One entry, as far as the viewer may know it.
pub(crate) struct Told {
    /// The log's own number for it. Where it joins several entries, that is the last one's.
    pub n: usize,
    pub decision: Option<Decision>,
    pub events: Vec<Event>,
    pub lines: Vec<Line>,
}

pub(crate) enum Line {
    /// The beginning of a turn.
    Heading(String),
    Text(String),
}

impl<'a> Reporter<'a> {
    /// With no viewer, nothing is hidden.
    pub fn new(log: &'a Log, viewer: Option<PlayerId>, detail: Detail) -> Self {
        let witness = viewer.map(|viewer| Witness::new(&log.header, viewer));
        Self { log, witness, detail, quiet_step: None, lives: Vec::new(), gap: None }
    }

    pub fn viewer(&self) -> Option<PlayerId> {
        self.witness.as_ref().map(|witness| witness.viewer.player())
    }

    /// What the viewer sees of the table after the last entry told.
    pub fn view(&self, view: View) -> View {
        self.witness.as_ref().map(|witness| witness.view(&view)).unwrap_or(view)
    }

    /// How the log ends. The decision before a fault is told only as far as the viewer may know it.
    pub fn ending(&self) -> Option<Ending> {
        let mut ending = self.log.ending.clone();
        if let (Some(Ending::Fault { after, .. }), Some(witness)) = (&mut ending, &self.witness) {
            *after = after.as_ref().and_then(|decision| witness.decision(decision));
        }
        ending
    }

    pub fn detail(&self) -> Detail {
        self.detail
    }

    /// Tells the whole log, an entry at a time, each with the table after it. To a viewer, a decision that they do not
    /// know of begins no entry, since it would tell that another player had a choice.
    pub fn walk<E>(&mut self, mut visit: impl FnMut(Told, &View) -> Result<(), E>) -> Result<(), E> {
        let (log, mut decision, mut events) = (self.log, None, Vec::new());
        let mut following = log.entries.iter().skip(1);
        log.walk(|entry, view| {
            decision = decision.take().or_else(|| self.decision(entry));
            events.extend(self.events(entry, view));
            if self.witness.is_some() && following.next().is_some_and(|next| self.decision(next).is_none()) {
                return Ok(());
            }
            visit(self.narrate(entry.n, decision.take(), std::mem::take(&mut events), view), view)
        })
    }

    /// Tells one of the log's own entries, given the table after it.
    pub fn entry(&mut self, entry: &Entry, view: &View) -> Told {
        let (decision, events) = (self.decision(entry), self.events(entry, view));
        self.narrate(entry.n, decision, events, view)
    }

    fn decision(&self, entry: &Entry) -> Option<Decision> {
        let decision = entry.decision.as_ref()?;
        self.witness.as_ref().map_or_else(|| Some(decision.clone()), |witness| witness.decision(decision))
    }

    fn events(&mut self, entry: &Entry, view: &View) -> Vec<Event> {
        self.gap = self.gap.or(entry.gap);
        self.witness.as_mut().map_or_else(|| entry.events.clone(), |witness| witness.events(entry, view))
    }

    fn narrate(&mut self, n: usize, decision: Option<Decision>, events: Vec<Event>, view: &View) -> Told {
        let seen = self.witness.as_ref().map(|witness| witness.view(view));
        let (narrator, mut lines) = (Narrator::new(seen.as_ref().unwrap_or(view)), Vec::new());
        if let Some(decision) = decision.as_ref().filter(|decision| self.detail == Detail::Full || decision.is_news()) {
            lines.extend(self.quiet_step.take().map(|step| Line::Text(narrator.event(&step))));
            lines.push(Line::Text(narrator.decision(decision)));
        }
        lines.extend(self.gap.take().map(|gap| Line::Text(gap_words(gap).into())));
        for turn in events.chunk_by(|_, next| !matches!(next.kind, EventKind::Turn { .. })) {
            self.tell(&narrator, turn, &mut lines);
        }
        self.lives = view.players.iter().map(|player| player.life).collect();
        Told { n, decision, events, lines }
    }

    /// Tells events of which only the first can begin a turn.
    fn tell(&mut self, narrator: &Narrator, mut events: &[Event], lines: &mut Vec<Line>) {
        if let [Event { kind: EventKind::Turn { number, player }, .. }, rest @ ..] = events {
            let lives =
                self.log.header.players.iter().zip(&self.lives).map(|(seat, life)| format!("{} {life}", seat.name));
            let lives = lives.collect::<Vec<_>>().join(", ");
            lines.push(Line::Heading(format!("Turn {number}: {} ({lives})", self.log.player(*player))));
            (events, self.quiet_step) = (rest, None);
        }
        let events: Vec<&Event> = self.quiet_step.iter().chain(events).collect();
        lines.extend(narrator.story(events.iter().copied(), self.detail).into_iter().map(Line::Text));
        for event in &events {
            if let EventKind::GainedLife { player, total, .. } | EventKind::LostLife { player, total, .. } = event.kind
            {
                let (variant, seats) = (self.log.header.variant, self.lives.len());
                let lives = (0..).map(PlayerId).zip(&mut self.lives);
                lives.filter(|(seat, _)| variant.same_team(seats, *seat, player)).for_each(|(_, life)| *life = total);
            }
        }
        let last_step = events.iter().rposition(|event| matches!(event.kind, EventKind::Step { .. }));
        let quiet = last_step.filter(|step| narrator.story(events[*step..].iter().copied(), self.detail).is_empty());
        self.quiet_step = quiet.map(|step| events[step].clone());
    }
}
