//! The text of a snapshot: the position, what happened, and the final state.

use judgecall_model::{CardText, Event, Named, ObjectId, PlayerId, View, Word, Zone};

use super::folding::without_loops;
use super::play::{Aside, Run};
use super::script::Script;
use crate::prose::{
    Detail, Narrator, Rank, Sentence, Story, Table, and_list, counted, printable, say, without_repeats,
};
use crate::{CardIndex, CardSource};

impl Script {
    pub(super) fn narrator(&self) -> Narrator<'_> {
        Narrator::of_players(self.position.players.iter().map(|player| player.name.as_str()))
    }

    pub(super) fn transcript(&self, run: &Run, table: &View, detail: Detail) -> String {
        let events: Vec<&Event> = run.events.iter().map(|noted| &noted.event).collect();
        let story = self.story(&events, &run.asides, detail);
        let (mut opening, end) = (Table::opening(&run.opening, |id| self.listed_card(id)), Table::new(table, &events));
        self.history_of_commanders().for_each(|line| opening.add(line));

        let mut narrator = self.narrator();
        let roster = &mut narrator.roster;
        for (id, placed) in (0..self.first_filler).map(ObjectId).zip(&self.position.objects) {
            let card = self.listed_card(id).filter(|_| placed.zone == Zone::Library);
            card.iter().for_each(|card| roster.meet_card(card, placed.owner));
        }
        roster.meet_table(&run.opening);
        roster.meet_table(table);
        roster.meet_in(events.iter().copied());
        roster.number_twins(opening.sentences().chain(story.iter().map(|(_, line)| line)).chain(end.sentences()));

        let indented = |(rank, line): &(Rank, Sentence)| {
            [if *rank == Rank::Leads { "" } else { "  " }, &printable(&narrator.say(line))].concat()
        };
        let mut lines: Vec<_> = story.iter().map(indented).collect();
        if detail == Detail::Brief {
            lines = without_loops(without_repeats(lines));
        }
        let story: String = lines.iter().flat_map(|line| [line, "\n"]).collect();
        let parts = [self.made_up_cards(), opening.text(&narrator), story, end.text(&narrator)];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// A card that the setup lists, as opposed to filler.
    fn listed_card(&self, id: ObjectId) -> Option<Named> {
        let placed = self.position.objects.get(id.index()).filter(|_| id.0 < self.first_filler)?;
        Some(Named(id, self.outline(placed.card).name.clone()))
    }

    /// What the setup says of commanders and no table shows.
    fn history_of_commanders(&self) -> impl Iterator<Item = Sentence> {
        let objects = (0..).map(ObjectId).zip(&self.position.objects);
        let casts = objects.filter(|(_, placed)| placed.commander_casts > 0).filter_map(|(id, placed)| {
            let times = counted(placed.commander_casts.into(), "time");
            Some(say![&self.listed_card(id)?, " has been cast ", times, " from the command zone"])
        });
        let damage = (0..=u8::MAX).map(PlayerId).zip(&self.position.players).flat_map(move |(player, seat)| {
            seat.commander_damage.iter().filter_map(move |&(id, amount)| {
                Some(say![player, " has been dealt ", amount, " combat damage by ", &self.listed_card(id)?])
            })
        });
        casts.chain(damage)
    }

    /// Each action is told on its own, so that nothing in one is taken to explain something in another.
    fn story(&self, events: &[&Event], asides: &[(usize, Aside)], detail: Detail) -> Vec<(Rank, Sentence)> {
        let begins_action = |(_, aside): &&(usize, Aside)| matches!(aside, Aside::Action);
        let ends = asides.iter().filter(begins_action).map(|(before, _)| *before).chain([events.len()]);
        let (mut lines, mut start) = (Vec::new(), 0);
        for (asides, end) in asides.split(|aside| begins_action(&aside)).zip(ends) {
            let mut story = Story::new(&events[start..end], detail);
            story.filler = ObjectId(self.first_filler)..ObjectId(self.position.objects.len() as u32);
            for (before, aside) in asides {
                story.tell_until(before - start);
                aside.add_to(&mut story);
            }
            story.tell_until(end - start);
            story.tell_step();
            lines.append(&mut story.finish());
            start = end;
        }
        if lines.first().is_some_and(|(rank, _)| *rank == Rank::Follows) {
            lines.insert(0, (Rank::Leads, say!["Before anyone has priority"]));
        }
        lines
    }

    /// The cards and tokens that a reader cannot look up, as the scenario gives them.
    fn made_up_cards(&self) -> String {
        let mut text = String::new();
        for (place, card) in self.position.cards.iter().enumerate() {
            match card {
                CardSource::MadeUp(card) => write_card(card, &mut text),
                CardSource::Token(words) if !self.outline(CardIndex(place)).name.starts_with(words) => {
                    let name = &self.outline(CardIndex(place)).name;
                    text.extend([&printable(name), ": ", &printable(words), "\n"]);
                }
                _ => {}
            }
        }
        text
    }
}

fn write_card(card: &CardText, text: &mut String) {
    for face in &card.faces {
        let size = if face.power.is_empty() { String::new() } else { format!("{}/{}", face.power, face.toughness) };
        let colors = and_list(face.color_indicator.iter().map(Word::name));
        let parts = [&face.mana_cost, &colors, &face.type_line, &size, &face.loyalty].map(|part| part.trim());
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        text.extend([&printable(&face.name), ": ", &printable(&parts.join(" ")), "\n"]);
        for line in face.text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            text.extend(["  | ", &printable(line), "\n"]);
        }
    }
}
