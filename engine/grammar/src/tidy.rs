//! The last pass over an ability's instructions. The grammar binds every result in case a later word refers to it,
//! and this drops the bindings that nothing reads.

use super::build::*;
use super::parser::{Parser, Vars};

/// The instructions that do something, without the bindings and sequences around them.
pub fn core_of(effect: &Effect) -> Vec<&Effect> {
    match effect {
        Effect::Let(_, inner) | Effect::Each(_, inner) => core_of(inner),
        Effect::Sequence(parts) => parts.iter().flat_map(core_of).collect(),
        Effect::Pick(_) | Effect::Compute(_) | Effect::Nothing => Vec::new(),
        effect => vec![effect],
    }
}

/// 118.12, 118.3: "exile two cards" before "if you can't" is a cost, which is not paid in part.
pub fn make_all_or_nothing(effect: &mut Effect) {
    match effect {
        Effect::Let(_, inner) => make_all_or_nothing(inner),
        Effect::Move(Select::Chosen(choice), _) | Effect::Sacrifice(Select::Chosen(choice)) => {
            if let Quantity::Exactly(wanted) = &choice.count
                && *wanted != ONE
            {
                let enough = Condition::Compare(count(choice.from.clone()), Compare::AtLeast, wanted.clone());
                *effect = when(enough, std::mem::take(effect));
            }
        }
        _ => {}
    }
}

fn children(effect: &mut Effect) -> Vec<&mut Effect> {
    use Effect::*;
    match effect {
        Sequence(parts) | Together(parts) | OneOf(_, parts) => parts.iter_mut().collect(),
        Each(_, inner)
        | ForEach(_, _, inner)
        | ForEachKind(_, inner)
        | Repeat(_, inner)
        | RepeatWhile(inner, _)
        | Let(_, inner)
        | May(_, inner)
        | OnceEachTurn(inner)
        | Divided(_, inner) => vec![inner],
        If(_, then, otherwise) => vec![then, otherwise],
        Delayed { trigger, .. } => trigger.body.modes.iter_mut().map(|mode| &mut mode.effect).collect(),
        Reflexive(body) => body.modes.iter_mut().map(|mode| &mut mode.effect).collect(),
        Apply(continuous, _) => continuous_children(continuous),
        _ => Vec::new(),
    }
}

fn continuous_children(continuous: &mut Continuous) -> Vec<&mut Effect> {
    match continuous {
        Continuous::Replace(Replacement {
            with: Replace::Entering(first) | Replace::AlsoCreates(first) | Replace::CreatesInstead(first),
            then,
            ..
        }) => vec![first, then],
        Continuous::Replace(replacement) => vec![&mut replacement.then],
        _ => Vec::new(),
    }
}

/// After "may choose one of them", "the rest" are all of them if the player declines. So they are noted beforehand.
fn with_pool_outside(mut effect: Effect) -> Effect {
    if let Effect::May(_, option) = &mut effect
        && let Effect::Sequence(parts) = &mut **option
        && let [Effect::Let(_, first), _, ..] = &parts[..]
        && matches!(**first, Effect::Pick(Select::Var(_)))
    {
        let pool = parts.remove(0);
        **option = sequence(std::mem::take(parts));
        return sequence([pool, effect]);
    }
    effect
}

/// Drops what is not in `used`, and adds to `bound` each variable that is given a value.
fn prune(effect: &mut Effect, used: Vars, bound: &mut Vars) {
    children(effect).into_iter().for_each(|child| prune(child, used, bound));
    *effect = match std::mem::take(effect) {
        Effect::Let(var, inner) if used >> var & 1 == 0 => match *inner {
            Effect::Pick(_) | Effect::Compute(_) => Effect::Nothing,

            inner => inner,
        },
        Effect::Sequence(parts) => sequence(parts.into_iter().map(with_pool_outside)),
        Effect::Each(players, inner) => match *inner {
            Effect::Draw(Select::Actor, cards @ Value::N(_)) => Effect::Draw(players, cards),
            Effect::Mill(Select::Actor, cards @ Value::N(_)) => Effect::Mill(players, cards),
            Effect::GainLife(Select::Actor, life @ Value::N(_)) => Effect::GainLife(players, life),
            Effect::LoseLife(Select::Actor, life @ Value::N(_)) => Effect::LoseLife(players, life),
            inner => each(players, inner),
        },
        effect => effect,
    };
    match effect {
        Effect::If(condition, then, _) => {
            if let Effect::Apply(effect, _) = &mut **then {
                super::likewise::pass_on_variants(condition, effect)
            }
        }
        Effect::Let(var, _) | Effect::ForEach(var, ..) => *bound |= 1 << *var,
        Effect::PickWords(.., words) | Effect::Vote(words) => words.iter().for_each(|(_, var)| *bound |= 1 << *var),
        Effect::Piles { chosen, other, .. } => *bound |= 1 << *chosen | 1 << *other,
        _ => {}
    }
}

impl Parser<'_> {
    /// Tidies a whole ability's instructions. It fails if they read a variable that they never fill.
    pub fn finish(&self, mut effect: Effect) -> Option<Effect> {
        self.finish_all(vec![&mut effect]).map(|()| effect)
    }

    pub fn finish_static(&self, abilities: &mut [Static]) -> Option<()> {
        // Each ability has variables of its own.
        let with_instructions =
            abilities.iter_mut().filter_map(|ability| continuous_children(&mut ability.effect).pop());
        require(self.found.used == 0 || with_instructions.count() < 2)?;
        self.finish_all(abilities.iter_mut().flat_map(|ability| continuous_children(&mut ability.effect)).collect())
    }

    fn finish_all(&self, effects: Vec<&mut Effect>) -> Option<()> {
        let mut bound = 0;
        effects.into_iter().for_each(|effect| prune(effect, self.found.used, &mut bound));
        require(self.found.used & !bound == 0)
    }
}
