//! The moves of a game as a scenario's `actions`.

use judgecall_engine::{Action, Event, Game, Halt, Journal, PlayerId, Step};

use super::Care;
use super::answers::{Call, Scripter};
use super::names::Names;
use crate::log::Move;
use crate::panics;

/// Some moves, played and written down.
pub(super) struct Scripted {
    /// One for each action and answer.
    pub lines: Vec<String>,
    /// The game afterwards.
    pub game: Game,
    pub events: Vec<Event>,
    /// What the engine said, if it failed in the last of the lines.
    pub fault: Option<String>,
}

/// An action and the answers that follow it.
struct Item {
    head: Head,
    answers: Vec<Call>,
}

enum Head {
    /// Written out among the answers: a cast, an activation, a land, a declaration and so on.
    Other,
    Resolve,
    ResolveAll,
    /// Every step that it has reached, with the turn's number and player, and the turn in which it began.
    Advance {
        reached: Vec<(Step, u32, PlayerId)>,
        from_turn: u32,
    },
}

/// Plays the moves from `start`.
pub(super) fn write(start: &Game, moves: &[Move], names: &mut Names, care: Care) -> Scripted {
    let (mut game, mut items, mut fault) = (start.clone(), Vec::new(), None);
    game.set_journal(Journal::Events);
    game.take_journal();
    for made @ Move { by, action, .. } in moves {
        let (stack, steps, turn) = (game.stack().len(), game.steps_begun(), game.turn());
        let resolutions = game.resolutions();
        let mut scripter = Scripter::new(names, made, care);
        scripter.act(&game, *by, action);
        fault = match panics::catch(|| game.act(*by, action, &mut scripter)) {
            Ok(Ok(())) => None,
            Ok(Err(Halt::Refused(refusal))) => Some(refusal.message),
            Ok(Err(Halt::Exhausted(cause))) => Some(cause.to_string()),
            Ok(Err(halt)) => Some(halt.to_string()),
            Err(panic) => Some(panic),
        };
        let answers = scripter.calls;
        if *action != Action::Pass {
            items.push(Item { head: Head::Other, answers });
        } else if stack > 0 && (fault.is_some() || game.resolutions() > resolutions) {
            resolve(&mut items, answers, game.is_stack_empty());
        } else if answers.first().is_some_and(Call::is_declaration) {
            // A declaration moves on by itself within the turn.
            items.pop_if(|last| {
                last.answers.is_empty() && matches!(last.head, Head::Advance { from_turn, .. } if from_turn == turn)
            });
            items.push(Item { head: Head::Other, answers });
        } else if fault.is_some() {
            // The step in which it failed may never have begun, so this goes by one that is sure to come.
            let reached = vec![(Step::Upkeep, turn, *by)];
            items.push(Item { head: Head::Advance { reached, from_turn: turn }, answers });
        } else if game.steps_begun() > steps {
            advance(&mut items, answers, turn, (game.current_step(), game.turn(), game.active_player()));
        }
        if fault.is_some() {
            break;
        }
    }
    let mut lines = Vec::new();
    for Item { head, answers } in items {
        lines.extend(match head {
            Head::Other => None,
            Head::Resolve => Some("Resolve".into()),
            Head::ResolveAll => Some("ResolveAll".into()),
            Head::Advance { reached, from_turn } => reached.last().map(|(step, turn, active)| {
                let of =
                    if *turn == from_turn { String::new() } else { format!(", of: {}", names.player(&game, *active)) };
                format!("AdvanceTo(step: {step:?}{of})")
            }),
        });
        lines.extend(answers.iter().map(Call::to_string));
    }
    let events = game.take_journal().into_iter().map(|noted| noted.event).collect();
    Scripted { lines, game, events, fault }
}

/// Resolutions in a row that empty the stack are one action.
fn resolve(items: &mut Vec<Item>, mut answers: Vec<Call>, empties: bool) {
    let mut head = Head::Resolve;
    while let Some(earlier) = items.pop_if(|last| empties && matches!(last.head, Head::Resolve)) {
        answers.splice(..0, earlier.answers);
        head = Head::ResolveAll;
    }
    items.push(Item { head, answers });
}

/// Steps in a row are one action, as long as it does not pass the step that it is to stop at.
fn advance(items: &mut Vec<Item>, answers: Vec<Call>, from_turn: u32, to: (Step, u32, PlayerId)) {
    match items.last_mut() {
        Some(Item { head: Head::Advance { reached, .. }, answers: earlier })
            if !reached.iter().any(|(step, _, active)| (*step, *active) == (to.0, to.2)) =>
        {
            reached.push(to);
            earlier.extend(answers);
        }
        _ => items.push(Item { head: Head::Advance { reached: vec![to], from_turn }, answers }),
    }
}
