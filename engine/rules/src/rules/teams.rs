//! What a team does as one in Two-Headed Giant (805, 810).

use super::asking::At;
use super::{Flow, Io};
use crate::SetupError;
use crate::interface::{PlayerId, Purpose};
use crate::language::{Effect, Node, Select};
use crate::state::{Context, Game, Thing, Things};
use crate::vocabulary::Variant;

impl Game {
    /// Seats the teams, and sets the life that a player starts with (103.4, 810.11, 903.7).
    pub(super) fn set_variant(&mut self, variant: Variant, commanders: usize) -> Result<(), SetupError> {
        self.variant = variant;
        if self.has_teams() && (self.players.len() < 4 || self.players.len() % 2 == 1) {
            return Err(SetupError {
                object: None,
                message: "Two-Headed Giant takes two equal teams, so 4 or 6 players".into(),
            });
        }
        let life = if self.has_teams() { 15 * i32::from(self.team_size()) } else { 20 };
        self.starting_life = if commanders > 0 { 2 * life } else { life };
        Ok(())
    }

    /// 805.5: who has priority after this player passes, unless all have. A team's players all pass before the other's.
    pub(super) fn next_in_team_order(&self, player: PlayerId) -> Option<PlayerId> {
        let first = self.turn.first_to_pass;
        let mates = self.team(first).filter(|&mate| mate != first);
        let others = self.players_from(first).filter(|&other| !self.same_team(other, first));
        [first].into_iter().chain(mates).chain(others).skip_while(|&it| it != player).nth(1)
    }

    /// 805.9, 805.10c: settles which player an instruction means by "the active player" or "the attacking player".
    pub(super) fn single_out(&self, io: Io, effect: &'static Effect, cx: &mut Context) -> Flow {
        let meant = Node::Effect(effect).descendants().into_iter().find_map(|node| match node {
            Node::Select(select @ (Select::ActivePlayer | Select::AttackingPlayer)) => Some(select),
            _ => None,
        });
        if let Some(select) = meant {
            let options = self.scope(cx).current(select);
            cx.singled_out = self.choose_one(io, cx.at(cx.you), Purpose::Effect, &options)?.and_then(Thing::player);
        }
        Ok(())
    }

    /// 810.9d: of the players whose life totals are to be set, each team picks one.
    pub(super) fn one_of_each_team(&self, io: Io, cx: &Context, players: Things) -> Flow<Things> {
        if !self.has_teams() {
            return Ok(players);
        }
        let mut picked = Things::new();
        for primary in self.teams() {
            let members: Things = self.team(primary).map(Thing::from).filter(|it| players.contains(it)).collect();
            picked.extend(match members[..] {
                [] | [_] => members.first().copied(),
                _ => self.choose_one(io, At(primary, cx.this.map(|this| this.id.into())), Purpose::Effect, &members)?,
            });
        }
        Ok(picked)
    }
}
