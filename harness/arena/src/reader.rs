//! Sorting the records of a log into games.

use std::collections::VecDeque;
use std::io::BufRead;

use crate::game::{Draft, Game, TooLarge};
use crate::lines::{Lines, Remarks, Trouble};
use crate::wire::{Record, Room, State};

/// Reads a log one game at a time.
pub struct Reader<R> {
    lines: Lines<R>,
    /// The match that was last announced.
    room: Room,
    draft: Option<Draft>,
    is_adrift: bool,
    complete: VecDeque<Draft>,
}

impl<R: BufRead> Reader<R> {
    /// A reader of text that is no longer compressed.
    pub fn new(input: R) -> Self {
        Self {
            lines: Lines::new(input),
            room: Room::default(),
            draft: None,
            is_adrift: false,
            complete: VecDeque::new(),
        }
    }

    /// The next game, finished or not.
    pub fn next_game(&mut self) -> Option<Result<Game, TooLarge>> {
        while self.complete.is_empty()
            && let Some(record) = self.lines.next_record()
        {
            self.take(record);
        }
        self.complete.pop_front().or_else(|| self.draft.take()).map(Draft::finish)
    }

    /// What has been noticed so far.
    pub fn remarks(&self) -> &Remarks {
        &self.lines.remarks
    }

    fn take(&mut self, record: Record) {
        if let Some(event) = record.match_game_room_state_changed_event {
            self.room = event.game_room_info;
            self.draft.iter_mut().for_each(|draft| draft.hear_of(&self.room));
        }
        for message in record.gre_to_client_event.gre_to_client_messages {
            let Some(state) = message.game_state_message else { continue };
            self.complete.extend(self.draft.take_if(|draft| draft.is_ended_by(&state)));
            if self.draft.is_none() && state.is_full() {
                let mut draft = Draft::new(&state, self.lines.number, unix_time(&record.timestamp));
                draft.hear_of(&self.room);
                (self.draft, self.is_adrift) = (Some(draft), false);
            }
            self.add(state, &message.system_seat_ids);
        }
    }

    fn add(&mut self, state: State, seats: &[u32]) {
        match &mut self.draft {
            Some(draft) => draft.add(state, seats, std::mem::take(&mut self.lines.length)),
            None if self.is_adrift => {}
            None => {
                self.is_adrift = true;
                self.lines.remarks.add(self.lines.number, Trouble::NoBeginning);
            }
        }
    }
}

/// A time in seconds. Arena gives milliseconds since 1970, or tenths of microseconds since the year 1.
fn unix_time(stamp: &serde_json::Value) -> Option<i64> {
    const YEAR_1: i64 = -62_135_596_800;
    let stamp = stamp.as_i64().or_else(|| stamp.as_str()?.parse().ok())?;
    Some(if stamp < 1 << 50 { stamp / 1000 } else { YEAR_1 + stamp / 10_000_000 })
}
