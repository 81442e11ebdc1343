//! What a run of games adds up to. Nothing in it depends on the order in which they were played.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Serialize;

use super::usage::Usage;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub games: u64,
    /// By seat.
    pub wins: Vec<u64>,
    /// The games that nobody won, those given up at the turn limit included.
    pub draws: u64,
    pub turn_limit: u64,
    pub turns: u64,
    pub decisions: u64,
    /// The sum of the games' digests, so that those of shards add up too.
    pub digest: u64,
    /// It is kept only in a sweep.
    pub usage: Usage,
    /// By their message without its numbers.
    faults: BTreeMap<String, Fault>,
}

/// One kind of fault, and the first game that had it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(crate) struct Fault {
    /// From 1.
    pub game: u64,
    pub seed: u64,
    pub message: String,
    pub log: Option<PathBuf>,
    /// How many games had it.
    pub count: u64,
}

impl Tally {
    pub(super) fn new(seats: usize) -> Self {
        Self { wins: vec![0; seats], ..Self::default() }
    }

    /// Each kind of fault, in the order of the games.
    pub fn faults(&self) -> Vec<&Fault> {
        let mut faults: Vec<_> = self.faults.values().collect();
        faults.sort_by_key(|fault| fault.game);
        faults
    }

    pub(super) fn add_digest(&mut self, digest: u64) {
        self.digest = self.digest.wrapping_add(digest);
    }

    pub(super) fn add_fault(&mut self, fault: Fault) {
        // The place of a panic tells one from another, so its numbers stay.
        let (words, place) = fault.message.rsplit_once(" (at ").unwrap_or((&fault.message, ""));
        let kind = words.replace(|c: char| c.is_ascii_digit(), "") + place;
        let first = self.faults.entry(kind).or_insert(Fault { count: 0, ..fault.clone() });
        let count = first.count + fault.count;
        if fault.game < first.game {
            *first = fault;
        }
        first.count = count;
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.wins.iter_mut().zip(other.wins).for_each(|(wins, more)| *wins += more);
        self.draws += other.draws;
        self.turn_limit += other.turn_limit;
        self.turns += other.turns;
        self.decisions += other.decisions;
        self.add_digest(other.digest);
        self.usage.merge(other.usage);
        other.faults.into_values().for_each(|fault| self.add_fault(fault));
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_faults(faults: &[(u64, &str)]) -> Tally {
        let mut tally = Tally::new(2);
        for (game, message) in faults {
            tally.add_fault(Fault { game: *game, seed: 0, message: (*message).into(), log: None, count: 1 });
        }
        tally
    }

    #[test]
    fn faults_of_one_kind_are_counted_under_the_first_game_in_any_order() {
        let one = with_faults(&[(9, "object 3 is lost"), (4, "index 1 (at a.rs:10)")]);
        let other = with_faults(&[(2, "object 17 is lost"), (5, "index 1 (at a.rs:20)")]);
        let merged = one.clone().merge(other.clone());
        assert_eq!(merged, other.merge(one));
        let found: Vec<_> = merged.faults().iter().map(|fault| (fault.game, fault.count)).collect();
        assert_eq!(found, [(2, 2), (4, 1), (5, 1)]);
    }
}
