//! The text of a snapshot: each action, what it caused, and the final state.

use judgecall_model::{Event, EventKind, Step, View, Word};

use super::folding::{without_loops, without_running_totals};
use super::play::Run;
use super::script::{How, Kind, Says, Script, Trial};
use crate::prose::{self, Detail, Narrator, and_list, printable};

impl Script {
    pub(super) fn narrator(&self) -> Narrator<'_> {
        Narrator::of_players(self.position.players.iter().map(|player| player.name.as_str()))
    }

    pub(super) fn transcript(&self, run: &Run, table: &View, detail: Detail) -> String {
        let narrator = self.narrator();
        let mut text = String::with_capacity(1024);
        let starts = [(None, 0)].into_iter().chain(run.marks.iter().map(|&(entry, first)| (Some(entry), first)));
        let ends = run.marks.iter().map(|&(_, first)| first).chain([run.events.len()]);
        let mut is_drawing = false;
        for ((entry, start), end) in starts.zip(ends) {
            let is_told = |event: &&Event| {
                match event.kind {
                    EventKind::Step { step } => is_drawing = step == Step::Draw,
                    EventKind::Resolved { .. } => is_drawing = false,
                    _ => {}
                }
                detail == Detail::Full || !(is_drawing && self.draws_filler(event))
            };
            let lines = narrator.story(run.events[start..end].iter().map(|noted| &noted.event).filter(is_told), detail);
            let lines = if detail == Detail::Brief { without_loops(&lines) } else { lines };
            match entry {
                Some(entry) => text.extend([&printable(&self.heading(entry, !lines.is_empty())), "\n"]),
                None if lines.is_empty() => {}
                None => text += "Setup\n",
            }
            lines.iter().for_each(|line| text.extend(["  ", &printable(line), "\n"]));
        }
        if !text.is_empty() {
            text.push('\n');
        }
        let text = if detail == Detail::Brief { without_running_totals(&text) } else { text };
        text + &prose::table(table)
    }

    fn draws_filler(&self, event: &Event) -> bool {
        matches!(&event.kind, EventKind::Drew { object, .. } if object.0.0 >= self.first_filler && event.cause.is_none())
    }

    /// A refusal causes nothing, so one that events follow came in the course of another action, and is indented.
    fn heading(&self, index: usize, has_events: bool) -> String {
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
            Kind::Reply(reply) => format!("{} {}", reply.says.word(), self.said(&reply.says)).trim_end().to_owned(),
            Kind::Label(..) | Kind::Expect(_) => String::new(),
        };
        if entry.trial == Some(Trial::Legal) {
            let indent = if has_events || matches!(entry.kind, Kind::Reply(_)) { "  " } else { "" };
            return format!("{indent}Allowed, and not done: {heading}");
        }
        match entry.illegal() {
            Some(reason) if has_events || matches!(entry.kind, Kind::Reply(_)) => {
                format!("  Refused ({reason:?}): {heading}")
            }
            Some(reason) => format!("Refused ({reason:?}): {heading}"),
            None => heading,
        }
    }

    fn said(&self, says: &Says) -> String {
        match says {
            Says::Target(targets) => and_list(targets.iter().flatten().map(|target| self.show(target))),
            Says::Choose { objects, .. } | Says::Order(objects) => and_list(objects.iter().map(|it| self.show(it))),
            Says::Divide(among, amounts) => {
                and_list(among.iter().zip(amounts).map(|(to, amount)| format!("{amount} to {}", self.show(to))))
            }
            Says::Modes(modes) => and_list(modes.iter().map(|&mode| (u32::from(mode) + 1).to_string())),
            Says::Apply(source) => self.show(source),
            Says::Name { text, .. } => text.clone(),
            Says::Number(number) => number.to_string(),
            Says::Mana(mana) => mana.to_string(),
            _ => String::new(),
        }
    }
}
