//! The few answers to a question that are worth a trial.

use std::cmp::Reverse;

use judgecall_engine::{Action, Answer, Ask, Entity, Game, PlayerId, Question, TargetGroup, Zone};

use super::{best_of, worth};

/// The most objects of each side that are tried as a target or a choice.
const WIDTH: usize = 4;

/// The answers to try, in families of which one is likely to be better throughout, such as the targets of each side.
#[derive(Clone, Debug, Default)]
pub(super) struct Options(Vec<Vec<Answer>>);

impl Options {
    fn new(families: impl IntoIterator<Item = Vec<Answer>>) -> Self {
        Self(families.into_iter().filter(|family| !family.is_empty()).collect())
    }

    /// If not, the question is left to habit.
    pub fn is_a_choice(&self) -> bool {
        self.0.iter().map(Vec::len).sum::<usize>() > 1
    }

    pub fn first(&self) -> Option<&Answer> {
        self.0.first()?.first()
    }

    pub fn into_all(self) -> impl Iterator<Item = Answer> {
        self.0.into_iter().flatten()
    }

    /// Given the gain of the very first, it tries the first of each family, and then the families that began best.
    pub fn best(self, first: Option<i64>, gain_of: impl Fn(&Answer) -> Option<i64>) -> Option<(i64, Answer)> {
        let leads: Vec<_> =
            [first].into_iter().chain(self.0.iter().skip(1).map(|family| gain_of(&family[0]))).collect();
        let best_lead = leads.iter().copied().max()?;
        let families = self.0.into_iter().zip(leads).filter(|(_, lead)| lead.is_none() || *lead == best_lead);
        best_of(families.flat_map(|(family, lead)| (0..).zip(family).map(move |it| (it, lead))).filter_map(
            |((place, answer), lead)| {
                let gain = if place == 0 { lead } else { gain_of(&answer) }?;
                Some((gain, (gain, answer)))
            },
        ))
    }
}

pub(super) fn worth_trying(game: &Game, question: &Question) -> Options {
    let me = question.player;
    match &question.ask {
        Ask::May(_) | Ask::MayPay(_) => Options::new([vec![Answer::YesNo(true), Answer::YesNo(false)]]),
        Ask::Offer { actions, .. } => {
            Options::new([actions.iter().cloned().map(Answer::Act).chain([Answer::YesNo(false)]).collect()])
        }
        Ask::Targets(groups) => targets(game, me, groups),
        Ask::Modes { min: 0 | 1, max: 1, options, .. } => {
            Options::new([options.iter().map(|it| Answer::Modes(vec![it.0])).collect()])
        }
        Ask::Choose { min: 0 | 1, max: 1, options, .. } if !options.iter().any(|it| is_hidden(game, *it)) => {
            shortlist(game, me, options, |option| Answer::Entities(vec![option]))
        }
        _ => Options::default(),
    }
}

/// The actions but passing, less those that differ from an earlier one only in which of two like objects they use.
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
    for action in actions.iter().filter(|action| **action != Action::Pass) {
        if !kept.iter().any(|earlier| alike(earlier, action)) {
            kept.push(action);
        }
    }
    kept
}

/// Each likely option leads the last group in turn. The rest of that group, and the other groups, are filled in.
fn targets(game: &Game, me: PlayerId, groups: &[TargetGroup]) -> Options {
    let Some((last, earlier)) = groups.split_last() else { return Options::default() };
    let answer = |lead: Entity| {
        let side = Side::of(game, me, lead);
        let chosen = fill(game, me, last, side, vec![lead], &[]);
        let earlier = earlier.iter().map(|group| fill(game, me, group, side, Vec::new(), &chosen));
        Answer::Targets(earlier.chain([chosen.clone()]).collect())
    };
    shortlist(game, me, &last.options, answer)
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
    if chosen.len() >= group.max as usize {
        return chosen;
    }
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
fn shortlist(game: &Game, me: PlayerId, options: &[Entity], answer: impl Fn(Entity) -> Answer) -> Options {
    let mut options = ranked(game, options);
    options.dedup_by(|a, b| game.indistinguishable(*a, *b));
    let (mine, theirs): (Vec<_>, Vec<_>) = options.into_iter().partition(|option| is_mine(game, me, *option));
    let ends = |mut side: Vec<Entity>| {
        if side.len() > WIDTH {
            side.drain(WIDTH - 1..side.len() - 1);
        }
        side.into_iter().map(&answer).collect()
    };
    Options::new([ends(theirs), ends(mine)])
}

/// Players first, then objects from the most valuable down.
pub(super) fn ranked(game: &Game, options: &[Entity]) -> Vec<Entity> {
    let mut options = options.to_vec();
    options.sort_by_cached_key(|option| match option {
        Entity::Object(id) => Reverse(game.glance(*id).map_or(0, |object| worth::permanent(&object))),
        _ => Reverse(i64::MAX),
    });
    options
}

pub(super) fn is_mine(game: &Game, me: PlayerId, entity: Entity) -> bool {
    match entity {
        Entity::Player(player) => game.same_team(player, me),
        Entity::Object(id) => game.glance_at_controller(id).is_some_and(|controller| game.same_team(controller, me)),
        Entity::Ability(id) => game.ability(id).is_some_and(|ability| game.same_team(ability.controller, me)),
    }
}

pub(super) fn is_hidden(game: &Game, entity: Entity) -> bool {
    matches!(entity, Entity::Object(id) if game.zone_of(id).is_some_and(Zone::is_hidden))
}
