//! The few answers to a question that are worth a trial.

use std::cmp::Reverse;

use judgecall_engine::{Action, Answer, Ask, Entity, Game, PlayerId, Question, TargetGroup, Zone};

use super::worth;

/// The most objects of each side that are tried as a target or a choice.
const WIDTH: usize = 5;

/// The answers to try, the most likely first. With fewer than two, the question is left to habit.
pub(super) fn worth_trying(game: &Game, question: &Question) -> Vec<Answer> {
    let me = question.player;
    match &question.ask {
        Ask::May(_) | Ask::MayPay(_) => vec![Answer::YesNo(true), Answer::YesNo(false)],
        Ask::Offer { actions, .. } => actions.iter().cloned().map(Answer::Act).chain([Answer::YesNo(false)]).collect(),
        Ask::Targets(groups) => targets(game, me, groups),
        Ask::Modes { min: 0 | 1, max: 1, options, .. } => options.iter().map(|it| Answer::Modes(vec![it.0])).collect(),
        Ask::Choose { min: 0 | 1, max: 1, options, .. } if !options.iter().any(|it| is_hidden(game, *it)) => {
            shortlist(game, me, options).into_iter().map(|option| Answer::Entities(vec![option])).collect()
        }
        _ => Vec::new(),
    }
}

/// The actions, less those that differ from an earlier one only in which of two like objects they use.
pub(super) fn distinct<'a>(game: &Game, actions: &'a [Action]) -> Vec<&'a Action> {
    let alike = |a: &Action, b: &Action| match (a, b) {
        (Action::Cast { card: a, face, with }, Action::Cast { card: b, face: other_face, with: other_with }) => {
            (face, with) == (other_face, other_with) && game.indistinguishable((*a).into(), (*b).into())
        }
        (Action::PlayLand { card: a, face }, Action::PlayLand { card: b, face: other_face }) => {
            face == other_face && game.indistinguishable((*a).into(), (*b).into())
        }
        (Action::Activate { source: a, ability }, Action::Activate { source: b, ability: other }) => {
            ability == other && game.indistinguishable((*a).into(), (*b).into())
        }
        _ => false,
    };
    let mut kept: Vec<&Action> = Vec::new();
    for action in actions {
        if !kept.iter().any(|earlier| alike(earlier, action)) {
            kept.push(action);
        }
    }
    kept
}

/// Each likely option leads the last group in turn. The rest of that group, and the other groups, are filled in.
fn targets(game: &Game, me: PlayerId, groups: &[TargetGroup]) -> Vec<Answer> {
    let Some((last, earlier)) = groups.split_last() else { return Vec::new() };
    let answer = |lead: Entity| {
        let side = Side::of(game, me, lead);
        let chosen = fill(game, me, last, side, vec![lead], &[]);
        let earlier = earlier.iter().map(|group| fill(game, me, group, side, Vec::new(), &chosen));
        Answer::Targets(earlier.chain([chosen.clone()]).collect())
    };
    shortlist(game, me, &last.options).into_iter().map(answer).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Mine,
    Theirs,
}

impl Side {
    fn of(game: &Game, me: PlayerId, option: Entity) -> Self {
        if is_mine(game, me, option) { Self::Mine } else { Self::Theirs }
    }
}

/// Adds the best options of one side to `chosen`, and others or `taken` ones only if the group needs them.
pub(super) fn fill(
    game: &Game,
    me: PlayerId,
    group: &TargetGroup,
    side: Side,
    mut chosen: Vec<Entity>,
    taken: &[Entity],
) -> Vec<Entity> {
    let is_second_best = |option: &Entity| (taken.contains(option), Side::of(game, me, *option) != side);
    let mut options = ranked(game, &group.options);
    options.retain(|option| !chosen.contains(option));
    options.sort_by_cached_key(is_second_best);
    for option in options {
        let limit = if is_second_best(&option) == (false, false) { group.max } else { group.min };
        if chosen.len() < limit as usize {
            chosen.push(option);
        }
    }
    chosen
}

/// Of each side, the most valuable options and the least, which is the one to give up.
fn shortlist(game: &Game, me: PlayerId, options: &[Entity]) -> Vec<Entity> {
    let mut options = ranked(game, options);
    options.dedup_by(|a, b| game.indistinguishable(*a, *b));
    let (mine, theirs): (Vec<_>, Vec<_>) = options.into_iter().partition(|option| is_mine(game, me, *option));
    let ends = |mut side: Vec<Entity>| {
        if side.len() > WIDTH {
            side.drain(WIDTH - 1..side.len() - 1);
        }
        side
    };
    [ends(theirs), ends(mine)].concat()
}

/// Players first, then objects from the most valuable down.
pub(super) fn ranked(game: &Game, options: &[Entity]) -> Vec<Entity> {
    let mut options = options.to_vec();
    options.sort_by_cached_key(|option| match option {
        Entity::Object(id) => Reverse(game.object(*id).map_or(0, |object| worth::permanent(&object))),
        _ => Reverse(i64::MAX),
    });
    options
}

pub(super) fn is_mine(game: &Game, me: PlayerId, entity: Entity) -> bool {
    match entity {
        Entity::Player(player) => game.same_team(player, me),
        Entity::Object(id) => game.object(id).is_some_and(|object| game.same_team(object.controller, me)),
        Entity::Ability(id) => game.ability(id).is_some_and(|ability| game.same_team(ability.controller, me)),
    }
}

pub(super) fn is_hidden(game: &Game, entity: Entity) -> bool {
    matches!(entity, Entity::Object(id) if game.zone_of(id).is_some_and(Zone::is_hidden))
}
