//! Proving that a loop never ends.
//!
//! From the state in which a round begins, the round is played in every way that the players and chance allow. Each way
//! must lead to the beginning of another round. If that state is new, it is played from in its turn. If it repeats a
//! known one, it need not be: it may have more of some things, as long as no round ever depends on how much there is of
//! those. When no new state is left, every round is followed by another.

use std::collections::BTreeSet;

use super::Cycle;
use super::choices::EveryWay;
use super::sketch::{Artist, Sketch};
use crate::interface::{Journal, ObjectId};
use crate::language::On;
use crate::limits;
use crate::state::{Consulted, Game, Gauge, Happening, Thing};

struct Trial {
    cycle: Cycle,
    consulted: Consulted,
    /// What the repeats have had more of.
    grown: BTreeSet<Gauge>,
    /// For each kind of token that has been left out of a sketch, some that were there all along.
    twins: BTreeSet<Vec<ObjectId>>,
    steps_left: u32,
}

pub(super) fn never_ends(game: &Game, cycle: Cycle) -> bool {
    let (consulted, grown) = (Consulted::default(), [Gauge::Resolutions].into());
    Trial { cycle, consulted, grown, twins: BTreeSet::new(), steps_left: limits::LOOP_TRIAL_STEPS }
        .prove(game)
        .is_some()
}

impl Trial {
    fn prove(mut self, game: &Game) -> Option<()> {
        let mut start = game.clone();
        (start.journal, start.journal_level) = (Vec::new(), Journal::Off);
        start.progress.work = 0;
        let mut artist = Artist::new(game, self.cycle);
        // The start itself is not kept for comparing, since its objects may have a past that the loop did not give them.
        let (mut open, mut known) = (vec![start], Vec::<Sketch>::new());
        while let Some(before) = open.pop() {
            let mut way = EveryWay::new(self.cycle);
            loop {
                if let Some(after) = self.play_round(&before, &mut way) {
                    let mut sketch = artist.sketch(&after);
                    self.twins.append(&mut sketch.twins);
                    if let Some(growth) = known.iter().find_map(|earlier| sketch.growth_since(earlier)) {
                        self.grown.extend(growth);
                    } else {
                        known.push(sketch);
                        open.push(after);
                    }
                } else if !way.is_illegal {
                    return None;
                }
                if known.len() > limits::LOOP_TRIAL_STATES || self.has_growth_mattered() {
                    return None;
                }
                if !way.advance() {
                    break;
                }
            }
        }
        Some(())
    }

    /// It takes two tokens that stand idle to show that more of them would: one alone has no twin to notice.
    fn has_growth_mattered(&self) -> bool {
        let consulted = self.consulted.all();
        let idle = |twins: &[ObjectId]| twins.iter().filter(|&&id| !consulted.contains(&Gauge::Twins(id))).count();
        !self.grown.is_disjoint(&consulted) || self.twins.iter().any(|twins| idle(twins) < 2)
    }

    /// The game as the next round begins, if one does.
    fn play_round(&mut self, before: &Game, way: &mut EveryWay) -> Option<Game> {
        let mut game = before.clone();
        game.progress.consulted = Some(self.consulted.clone());
        game.interrupt_loops();
        // What continuous effects depend on is noted as they are worked out.
        game.discard_index();
        game.refresh();
        let ability = |game: &Game| game.stack.last().map(|item| item.body.map(std::ptr::from_ref));
        loop {
            self.steps_left = self.steps_left.checked_sub(1)?;
            if self.cycle == Cycle::StateBasedActions {
                game.perform_state_based_actions(way).ok().filter(|&acted| acted)?;
                break;
            }
            game.move_on(way).ok()?;
            // The rest of the stack can be left out of account only as long as it is never reached.
            if game.stack.len() < before.stack.len() {
                return None;
            }
            if ability(&game) == ability(before) {
                break;
            }
        }
        let playing = |game: &Game| game.apnap().len();
        if playing(&game) < playing(before) || game.progress.steps != before.progress.steps {
            return None;
        }
        self.grown.extend((game.stack.len() != before.stack.len()).then_some(Gauge::Stack));
        self.review(before, &game)?;
        game.progress.consulted = None;
        Some(game)
    }

    /// Takes in the events of a round.
    fn review(&mut self, before: &Game, after: &Game) -> Option<()> {
        let events = &after.history[before.history.len()..];
        let is_unveiling = |event: &Happening| match event.on {
            On::Moves { from, to } => from.iter().any(|it| it.is_hidden()) && to.iter().any(|it| !it.is_hidden()),
            _ => false,
        };
        if self.cycle == Cycle::StateBasedActions && events.iter().any(is_unveiling) {
            return None;
        }
        let consulted = &mut self.consulted.lock().gauges;
        for event in events {
            self.grown.extend(Gauge::of_events(event.on.kinds()));
            let parties = [event.subject, event.other].into_iter().flatten().filter_map(Thing::object);
            consulted.extend(parties.map(|party| Gauge::Twins(party.id)));
            if let (On::CountersRemoved(Some(kind)), Some(from)) = (event.on, event.subject) {
                consulted.insert(Gauge::Counters(from.entity(), kind));
            }
        }
        // A life total that keeps falling makes no difference only if it is never above 0.
        for player in before.apnap() {
            let gains = events.iter().filter(|event| {
                event.on == On::GainsLife && event.player.is_some_and(|it| before.same_team(it, player))
            });
            if gains.fold(before.seat(player).life, |life, gain| life.saturating_add(gain.amount)) > 0 {
                consulted.insert(Gauge::Debt(player));
            }
        }
        Some(())
    }
}
