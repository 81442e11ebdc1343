//! The text of a snapshot: each action, what it caused, and the final state.

use judgecall_engine::{Event, EventKind, Word};

use super::play::Run;
use super::script::{How, Kind, Script};
use crate::prose::{self, Detail, Narrator};

impl Script {
    pub(super) fn narrator(&self) -> Narrator<'_> {
        Narrator::of_players(self.setup.players.iter().map(|player| player.name.as_str()))
    }

    pub(super) fn transcript(&self, run: &Run, detail: Detail) -> String {
        let narrator = self.narrator();
        let mut text = String::with_capacity(1024);
        let starts = [(None, 0)].into_iter().chain(run.marks.iter().map(|&(entry, first)| (Some(entry), first)));
        let ends = run.marks.iter().map(|&(_, first)| first).chain([run.events.len()]);
        for ((entry, start), end) in starts.zip(ends) {
            let events = run.events[start..end].iter().map(|noted| &noted.event);
            let lines =
                narrator.story(events.filter(|event| detail == Detail::Full || !self.is_routine_draw(event)), detail);
            match entry {
                Some(entry) => text.extend([&self.heading(entry), "\n"]),
                None if lines.is_empty() => {}
                None => text += "Setup\n",
            }
            lines.iter().for_each(|line| text.extend(["  ", line, "\n"]));
        }
        if !text.is_empty() {
            text.push('\n');
        }
        text + &prose::table(&run.game.view(), None)
    }

    /// Whether it is the draw of a turn, and brings only filler.
    fn is_routine_draw(&self, event: &Event) -> bool {
        matches!(&event.kind, EventKind::Drew { object, .. } if object.0.0 >= self.first_filler && event.cause.is_none())
    }

    fn heading(&self, index: usize) -> String {
        let entry = &self.entries[index];
        let heading = match &entry.kind {
            Kind::Play(play) => {
                let verb = match play.how {
                    How::Cast { .. } => "Cast",
                    How::Activate(_) => "Activate",
                    How::PlayLand { .. } => "Play",
                    How::Special(action) => &format!("Special ({})", action.name()),
                };
                [verb, " ", &self.show(&play.card)].concat()
            }
            Kind::Attack(_) => "Attack".to_owned(),
            Kind::Block(_) => "Block".to_owned(),
            Kind::Resolve => "Resolve".to_owned(),
            Kind::ResolveAll => "Resolve all".to_owned(),
            Kind::AdvanceTo(step, None) => format!("Advance to the {}", step.name()),
            Kind::AdvanceTo(step, Some(of)) => format!("Advance to {}'s {}", self.player_name(*of), step.name()),
            Kind::Concede(_) => "Concede".to_owned(),
            Kind::Reply(reply) => reply.says.word().to_owned(),
            Kind::Label(..) | Kind::Expect(_) => String::new(),
        };
        match entry.illegal {
            Some(reason) if matches!(entry.kind, Kind::Reply(_)) => format!("  Refused ({reason:?}): {heading}"),
            Some(reason) => format!("Refused ({reason:?}): {heading}"),
            None => heading,
        }
    }
}
