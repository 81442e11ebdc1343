//! The states of one game, in order and without what was undone.

use std::collections::BTreeSet;
use std::fmt;

use judgecall_model::{Defeat, Outcome, PlayerId, limits};

use crate::wire::{GameInfo, Room, Score, State, suffix};

/// The most that the records of one game may take in the log, in MiB.
const MAX_MIB: usize = 64;
/// The most objects on all the tables of a game together.
const MAX_SIGHTINGS: usize = 10_000_000;

/// A game of a log.
pub struct Game {
    /// The line at which it begins.
    pub line: usize,
    /// When it began, in seconds since 1970.
    pub time: Option<i64>,
    /// Arena's id of its match, and its number there.
    pub key: (String, usize),
    /// The screen name in each seat, which is empty if the log does not give it.
    pub screen_names: Vec<String>,
    /// Whose log it is.
    pub own_seat: Option<PlayerId>,
    /// How it ended, if the log says.
    pub outcome: Option<Outcome>,
    /// Why the loser lost, if they gave up or ran out of time.
    pub(crate) forfeit: Option<Defeat>,
    /// Arena's number for each seat.
    pub(crate) seats: Vec<u32>,
    pub(crate) states: Vec<State>,
}

/// A game that is past the limits on size, with the line at which it begins.
#[derive(Debug)]
pub struct TooLarge(pub usize);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "this game is past the limit of {MAX_MIB} MiB, {MAX_SIGHTINGS} objects over all its states, ")?;
        write!(f, "or {} players", limits::PLAYERS)
    }
}

/// A game whose states are still arriving.
pub(crate) struct Draft {
    line: usize,
    time: Option<i64>,
    key: (String, usize),
    names: Vec<(u32, String)>,
    own_seat: Option<u32>,
    /// The winning team, or 0, and the reason.
    score: Option<(u32, String)>,
    states: Vec<State>,
    bytes: usize,
}

impl Draft {
    pub fn new(first: &State, line: usize, time: Option<i64>) -> Self {
        let key = first.game_info.as_ref().map(|info| (info.match_id.clone(), info.game_number)).unwrap_or_default();
        Self { line, time, key, names: Vec::new(), own_seat: None, score: None, states: Vec::new(), bytes: 0 }
    }

    /// Whether the state belongs to another game.
    pub fn is_ended_by(&self, state: &State) -> bool {
        let Some(GameInfo { match_id, game_number, .. }) = &state.game_info else { return false };
        let starts_again = state.is_full() && !state.is_undo() && state.game_state_id <= 1 && self.states.len() > 1;
        *match_id != self.key.0 || ![0, self.key.1].contains(game_number) || starts_again
    }

    pub fn hear_of(&mut self, room: &Room) {
        let config = &room.game_room_config;
        if config.match_id == self.key.0 {
            self.names.extend(config.reserved_players.iter().map(|it| (it.system_seat_id, it.player_name.clone())));
            self.note_scores(&room.final_match_result.result_list);
        }
    }

    /// The scores of a match add up, game by game.
    fn note_scores(&mut self, scores: &[Score]) {
        let mut games = scores.iter().filter(|score| suffix(&score.scope) == "Game");
        if let Some(score) = self.key.1.checked_sub(1).and_then(|earlier| games.nth(earlier)) {
            self.score.get_or_insert_with(|| (score.winning_team_id, suffix(&score.reason).to_owned()));
        }
    }

    pub fn add(&mut self, mut state: State, seats: &[u32], bytes: usize) {
        if let [seat] = seats {
            self.own_seat.get_or_insert(*seat);
        }
        state.game_info.iter().for_each(|info| self.note_scores(&info.results));
        state.zones.retain(|zone| zone.place.0.is_some());
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes <= MAX_MIB << 20 {
            self.states.push(state);
        }
    }

    pub fn finish(self) -> Result<Game, TooLarge> {
        let states = in_order(self.states);
        let players = || states.iter().flat_map(|state| &state.players);
        let seats: Vec<u32> =
            players().map(|player| player.system_seat_number).collect::<BTreeSet<_>>().into_iter().collect();
        if self.bytes > MAX_MIB << 20 || seats.len() > limits::PLAYERS || sightings(&states) > MAX_SIGHTINGS {
            return Err(TooLarge(self.line));
        }
        let seat = |number| seats.iter().position(|seat| *seat == number).map(|place| PlayerId(place as u8));
        let outcome = self.score.as_ref().map(|(team, _)| {
            let winner = players().find(|player| player.team_id == *team && *team != 0);
            winner.and_then(|winner| seat(winner.system_seat_number)).map_or(Outcome::Draw, Outcome::Won)
        });
        let name = |seat: &u32| self.names.iter().find(|(own, _)| own == seat).map(|(_, name)| name.clone());
        Ok(Game {
            line: self.line,
            time: self.time,
            key: self.key,
            screen_names: seats.iter().map(|seat| name(seat).unwrap_or_default()).collect(),
            own_seat: self.own_seat.and_then(seat),
            outcome,
            forfeit: self.score.filter(|(_, reason)| reason != "Game").map(|_| Defeat::Concession),
            seats,
            states,
        })
    }
}

impl Game {
    /// The player in one of Arena's seats.
    pub(crate) fn player(&self, seat: u32) -> Option<PlayerId> {
        self.seats.iter().position(|known| *known == seat).map(|place| PlayerId(place as u8))
    }
}

fn in_order(mut states: Vec<State>) -> Vec<State> {
    states.sort_by_key(|state| state.game_state_id);
    let mut kept: Vec<State> = Vec::with_capacity(states.len());
    for mut state in states {
        let is_repeated = kept.last().is_some_and(|last| last.game_state_id == state.game_state_id);
        if let (true, Some(back_to)) = (state.is_undo(), state.prev_game_state_id) {
            while kept.pop_if(|last| last.game_state_id > back_to).is_some() {}
        }
        if state.is_full() && (is_repeated || state.is_undo()) {
            state.annotations.clear();
        }
        if state.is_full() || !is_repeated {
            kept.push(state);
        }
    }
    kept
}

/// No less than the work of making a table of every state.
fn sightings(states: &[State]) -> usize {
    let (mut sizes, mut size, mut facts, mut total) = (std::collections::HashMap::new(), 0, 0usize, 0usize);
    for state in states {
        for zone in &state.zones {
            let listed = 1 + zone.object_instance_ids.len();
            size = size + listed - sizes.insert(zone.zone_id, listed).unwrap_or(0);
        }
        facts = if state.is_full() { 0 } else { facts } + state.persistent_annotations.len();
        facts = facts.saturating_sub(state.diff_deleted_persistent_annotation_ids.len());
        total = total.saturating_add(size + facts / 8);
    }
    total
}
