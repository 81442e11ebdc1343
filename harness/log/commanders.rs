//! Commander tax and commander damage (903.8, 903.10a), which a table does not hold.

use judgecall_engine::{EventKind, Game, ObjectId, PlayerId, Subject, Transition, View, Zone};
use serde::Serialize;

use super::{Entry, Header, Log};
use crate::prose::{and_list, printable};

/// What a game remembers of one commander.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Commander {
    #[serde(skip)]
    pub id: ObjectId,
    pub name: String,
    pub owner: PlayerId,
    /// The additional mana that it costs from the command zone.
    pub tax: u32,
    /// The combat damage that it has dealt, by seat.
    pub damage: Vec<u32>,
}

/// All the commanders of a game.
#[derive(Debug)]
pub(crate) struct Commanders {
    all: Vec<Commander>,
    /// The melded and merged permanents of the last table, each with a card in it.
    parts: Vec<(ObjectId, ObjectId)>,
}

impl Commanders {
    /// As a log begins.
    pub fn new(header: &Header) -> Self {
        Self { all: header.start.commanders(), parts: Vec::new() }
    }

    /// As a game that is being played has them.
    pub fn of_game(game: &Game) -> Self {
        let seats = || (0..).map(PlayerId).take(game.player_count());
        let objects = game.object_ids().filter_map(|id| game.object(id)).filter(|object| object.commander);
        let all = objects.map(|object| Commander {
            id: object.id,
            name: object.card.as_ref().unwrap_or(&object.name).to_string(),
            owner: object.owner,
            tax: game.commander_tax(object.id),
            damage: seats().map(|seat| game.commander_damage(seat, object.id)).collect(),
        });
        Self { all: all.collect(), parts: Vec::new() }
    }

    /// Takes in the next entry of a log, given the table after it.
    pub fn follow(&mut self, entry: &Entry, view: &View) {
        if self.all.is_empty() {
            return;
        }
        let wholes = view.objects.iter().filter(|object| object.commander);
        let parts: Vec<_> = wholes.flat_map(|whole| whole.parts.iter().map(|part| (whole.id, part.0))).collect();
        let before = std::mem::replace(&mut self.parts, parts);
        for event in &entry.events {
            for commander in &mut self.all {
                let own = commander.id;
                let is_it = |id| id == own || before.iter().chain(&self.parts).any(|pair| *pair == (id, own));
                match &event.kind {
                    EventKind::Cast { player, object, from: Zone::Command, .. }
                        if (object.0, *player) == (own, commander.owner) =>
                    {
                        commander.tax = commander.tax.saturating_add(2);
                    }
                    EventKind::Damage { source, to: Subject::Player(seat), amount, combat: true }
                        if is_it(source.0) =>
                    {
                        commander
                            .damage
                            .get_mut(seat.index())
                            .into_iter()
                            .for_each(|sum| *sum = sum.saturating_add(*amount));
                    }
                    EventKind::Changed { how: Transition::RestartsGame, .. } => {
                        commander.tax = 0;
                        commander.damage.fill(0);
                    }
                    _ => {}
                }
            }
        }
    }

    pub fn list(&self) -> &[Commander] {
        &self.all
    }

    /// The lines that go under a table, for the players who are still in the game.
    pub fn text(&self, view: &View) -> String {
        let line = |commander: &Commander| {
            let owner = view.players.get(commander.owner.index()).filter(|owner| !owner.lost)?;
            let dealt = view.players.iter().zip(&commander.damage).filter(|(_, damage)| **damage > 0);
            let dealt = and_list(dealt.map(|(player, damage)| format!("{damage} to {}", player.name)));
            let dealt = if dealt.is_empty() { dealt } else { format!(", has dealt {dealt}") };
            let line = format!("  {}'s {}: tax {}{dealt}", owner.name, commander.name, commander.tax);
            Some(format!("{}\n", printable(&line)))
        };
        let lines: String = self.list().iter().filter_map(line).collect();
        if lines.is_empty() { lines } else { format!("Commanders:\n{lines}") }
    }
}

impl Log {
    /// The commanders after entry `n`.
    pub fn commanders_after(&self, n: usize) -> Commanders {
        let (mut commanders, mut view) = (Commanders::new(&self.header), View::default());
        for entry in self.entries.iter().take(n.saturating_add(1)) {
            entry.change.apply(&mut view);
            commanders.follow(entry, &view);
        }
        commanders
    }
}
