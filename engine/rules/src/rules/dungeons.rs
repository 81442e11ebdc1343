//! Venturing into dungeons (309, 701.49), and the initiative (726).

use super::asking::At;
use super::{Flow, Io, inherent};
use crate::card::{DUNGEONS, Dungeon};
use crate::interface::{Description, PlayerId, Quote, Transition};
use crate::language::{KeywordAction, On, Status, Venturing};
use crate::state::{Game, Happening, Nature, Ref, Venture};
use crate::vocabulary::Zone;

impl Game {
    /// 701.49.
    pub(super) fn venture(&mut self, io: Io, At(player, about): At, venturing: Venturing, cause: Option<Ref>) -> Flow {
        if let Some(place) = self.venture_of(player).filter(|&place| self.ventures[place].is_at_the_bottom()) {
            self.complete_dungeon(io, place)?;
        }
        let place = if let Some(place) = self.venture_of(player) {
            let venture = self.ventures[place];
            let exits = &venture.room().exits;
            let describe = |&exit: &u8| {
                let room = &venture.dungeon.rooms[usize::from(exit)];
                Description::Room(room.name.as_str().into(), Quote::of(&room.body.modes[0]))
            };
            let chosen = self.pick_option(io, At(player, about), (0..).zip(exits.iter().map(describe)).collect())?;
            self.ventures[place].room = exits[chosen];
            place
        } else {
            let by_name = venturing == Venturing::Undercity;
            let open: Vec<_> = DUNGEONS.iter().filter(|dungeon| dungeon.by_name == by_name).collect();
            let names =
                (0..).zip(open.iter().map(|dungeon| Description::Words(dungeon.name.as_str().into()))).collect();
            self.begin_dungeon(player, open[self.pick_option(io, At(player, about), names)?], 0)
        };
        let venture = self.ventures[place];
        let (room, dungeon) = (venture.room().name.as_str().into(), venture.dungeon.name.as_str().into());
        self.report_change(cause, player.into(), Transition::VenturesInto { room, dungeon });
        self.happen(io, Happening::new(On::EntersRoom(venture.room), player, venture.card))
    }

    /// Puts a dungeon into the command zone, and gives its place in [`Game::ventures`].
    pub(super) fn begin_dungeon(&mut self, player: PlayerId, dungeon: &'static Dungeon, room: u8) -> usize {
        let card = self.make_object(dungeon.card, Nature::Dungeon, player);
        self.create_in_zone(card.id, Zone::Command);
        self.ventures.push(Venture { card, dungeon, room, is_complete: false });
        self.ventures.len() - 1
    }

    /// 309.7.
    fn complete_dungeon(&mut self, io: Io, place: usize) -> Flow {
        let Venture { card, dungeon, .. } = self.ventures[place];
        let player = self[card.id].owner;
        self.remove_from_zones(&[card.id]);
        self.ventures[place].is_complete = true;
        self.report_change(None, player.into(), Transition::Completes(dungeon.name.as_str().into()));
        self.happen(io, Happening::by(On::Performs(KeywordAction::CompleteDungeon), player))
    }

    /// 704.5t. It says whether there were any.
    pub(super) fn remove_finished_dungeons(&mut self, io: Io) -> Flow<bool> {
        let is_finished = |&place: &usize| {
            let (venture, mut items) = (self.ventures[place], self.stack.iter().chain(&self.waiting));
            venture.is_at_the_bottom() && items.all(|item| item.context.this != Some(venture.card))
        };
        let ventures = self.apnap().into_iter().filter_map(|player| self.venture_of(player));
        let finished: Vec<_> = ventures.filter(is_finished).collect();
        finished.iter().try_for_each(|&place| self.complete_dungeon(io, place)).map(|()| !finished.is_empty())
    }

    /// 726.5: a player can take it while they have it.
    pub(super) fn take_initiative(&mut self, io: Io, player: PlayerId, cause: Option<Ref>) -> Flow {
        self.give_initiative(player);
        self.report_change(cause, player.into(), Transition::TakesInitiative);
        self.happen(io, Happening::new(On::Becomes(Status::Initiative), player, player))
    }

    pub(super) fn give_initiative(&mut self, player: PlayerId) {
        self.initiative = Some(player);
        self.hand_over(&*inherent::INITIATIVE, player);
    }
}
