//! Narrowing a reference to the one thing that it means.

use judgecall_model::{Entity, PlayerId, Zone};

use super::table::{Fit, Table};
use crate::problem::{Problem, Result};
use crate::script::{AbilityKind, Reference, token_meant};

/// What a reference is being used for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wanted<'a> {
    /// What the game offers. It may hold things that are in no zone, such as waiting triggers.
    pub offered: &'a [Entity],
    /// What is legal, where the game offers no list.
    pub legal: Option<&'a dyn Fn(Entity) -> bool>,
    /// Where the thing would be and whose, which decides among matches when none is legal.
    pub home: Zone,
    pub whose: Option<PlayerId>,
    /// Whether an offered ability may go by the name of its source.
    pub by_source: bool,
    /// Whether offered filler may be named, for want of any other match.
    pub filler: bool,
    /// What may be taken again, but only if nothing else is legal.
    pub avoid: &'a [Entity],
}

impl<'a> Wanted<'a> {
    pub fn among(offered: &'a [Entity]) -> Self {
        Self { offered, ..Self::default() }
    }

    pub fn when(legal: &'a dyn Fn(Entity) -> bool) -> Self {
        Self { legal: Some(legal), ..Self::default() }
    }

    pub fn anything() -> Self {
        Self::when(&|_| true)
    }

    fn allows(&self, entity: Entity) -> bool {
        self.legal.map_or_else(|| self.offered.contains(&entity), |legal| legal(entity))
    }
}

/// Whether the order of a list matters.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum List {
    Ordered,
    Unordered,
}

impl Table<'_> {
    /// The one thing that a reference means. If nothing that matches is legal, it is the likeliest of the rest.
    pub fn pick(&self, reference: &Reference, wanted: &Wanted) -> Result<Entity> {
        Ok(self.pick_several(reference, wanted, &[], 1, List::Ordered)?[0])
    }

    /// A different thing for each reference, as far as there are enough.
    pub(super) fn pick_all(&self, references: &[Reference], wanted: &Wanted, list: List) -> Result<Vec<Entity>> {
        let mut picked = vec![None; references.len()];
        let mut taken = Vec::with_capacity(references.len());
        // Names go last, so that they leave the more exact references what those ask for.
        let mut turns: Vec<usize> = (0..references.len()).collect();
        turns.sort_by_key(|&place| match references[place] {
            Reference::Label(_) | Reference::Nth(..) | Reference::Caused { .. } => 0,
            Reference::Name(_) | Reference::Ability(AbilityKind::Triggered, _) => 2,
            _ => 1,
        });
        for place in turns {
            if picked[place].is_some() {
                continue;
            }
            let same: Vec<_> =
                (place..references.len()).filter(|&other| references[other] == references[place]).collect();
            let found = self.pick_several(&references[place], wanted, &taken, same.len(), list)?;
            for (&place, &entity) in same.iter().zip(found.iter().cycle()) {
                picked[place] = Some(entity);
            }
            taken.extend(found);
        }
        Ok(picked.into_iter().flatten().collect())
    }

    /// From one to `count` things, the best matches first and among those the oldest.
    fn pick_several(
        &self,
        reference: &Reference,
        wanted: &Wanted,
        taken: &[Entity],
        count: usize,
        list: List,
    ) -> Result<Vec<Entity>> {
        let candidates = self.candidates(reference, wanted);
        match candidates[..] {
            [] => return Err(self.no_match(reference)),
            [(only, _)] => return Ok(vec![only]),
            _ => {}
        }
        let rank = |(entity, fit): (Entity, Fit)| {
            let (view, legal) = (self.view(entity).unwrap_or_default(), wanted.allows(entity));
            let is_foreign = wanted.whose.is_some_and(|player| player != view.controller);
            let unlikely = (!legal).then_some((view.zone == Zone::Library, view.zone != wanted.home, is_foreign));
            let rank = (
                taken.contains(&entity),
                unlikely,
                wanted.avoid.contains(&entity),
                self.is_filler(entity),
                fit,
                view.copy,
            );
            (rank, view.arrived, entity)
        };
        let mut ranked: Vec<_> = candidates.into_iter().map(rank).collect();
        ranked.sort_unstable();
        let mut picked = Vec::new();
        for equals in ranked.chunk_by(|a, b| a.0 == b.0) {
            let (needed, ((is_taken, unlikely, ..), _, oldest)) = (count - picked.len(), equals[0]);
            let entities = equals.iter().map(|ranked| ranked.2);
            let all_are_meant = list == List::Unordered && equals.len() <= needed;
            if !is_taken
                && unlikely.is_none()
                && !all_are_meant
                && !entities.clone().all(|other| self.alike(oldest, other))
            {
                return Err(self.ambiguous(reference, entities));
            }
            picked.extend(entities.take(needed));
            if picked.len() == count {
                break;
            }
        }
        Ok(picked)
    }

    /// Whether it makes no difference which of two things is taken.
    pub(super) fn alike(&self, a: Entity, b: Entity) -> bool {
        let origin = |entity| match entity {
            Entity::Ability(id) => {
                self.game.ability(id).map(|ability| (ability.source, ability.kind, ability.controller))
            }
            _ => None,
        };
        // Two triggers of one ability count as one, unless a reference goes by their causes.
        a == b || self.game.indistinguishable(a, b) || origin(a).is_some_and(|first| Some(first) == origin(b))
    }

    fn candidates(&self, reference: &Reference, wanted: &Wanted) -> Vec<(Entity, Fit)> {
        let game = self.game;
        let fit = |entity| Some((entity, self.fit(reference, entity)?));
        let stack = || game.stack().into_iter().map(|entry| entry.id).filter(|id| matches!(id, Entity::Ability(_)));
        let mut found: Vec<_> = match reference {
            Reference::Player(player) => vec![((*player).into(), Fit::Exact)],
            Reference::Label(label) => {
                let exists = |entity: &Entity| matches!(entity, Entity::Player(_)) || self.view(*entity).is_some();
                self.labelled(*label).filter(exists).map(|entity| (entity, Fit::Exact)).into_iter().collect()
            }
            Reference::Nth(name, place) => {
                let found = self.namesakes(name).nth(*place as usize - 1).filter(|&id| game.zone_of(id).is_some());
                found.map(|id| (id.into(), Fit::Exact)).into_iter().collect()
            }
            Reference::Ability(..) | Reference::Caused { .. } => stack().filter_map(fit).collect(),
            _ => game
                .object_ids()
                .into_iter()
                .map(Entity::from)
                .filter(|entity| !self.is_filler(*entity))
                .filter_map(fit)
                .collect(),
        };
        if matches!(reference, Reference::Pattern(pattern) if pattern.zone() == Some(Zone::Stack)) {
            found.extend(stack().filter_map(fit));
        }
        let listed = found.len();
        for &entity in wanted.offered {
            let is_unlisted = match entity {
                Entity::Object(id) => game.zone_of(id).is_none() || (wanted.filler && self.is_filler(entity)),
                Entity::Ability(_) => true,
                Entity::Player(_) => false,
            };
            let by_source = || match entity {
                Entity::Ability(id) if wanted.by_source => {
                    Some((entity, self.fit_source(reference, &game.ability(id)?)?))
                }
                _ => None,
            };
            if is_unlisted && !found[..listed].iter().any(|(known, _)| *known == entity) {
                found.extend(fit(entity).or_else(by_source));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    fn no_match(&self, reference: &Reference) -> Problem {
        let shown = self.script.show(reference);
        let problem = Problem::failed(match reference {
            Reference::Label(_) => format!("{shown} no longer exists"),
            Reference::Pattern(_) => format!("nothing in the game matches {shown}"),
            _ => format!("nothing in the game matches {shown:?}"),
        });
        match reference {
            Reference::Ability(..) | Reference::Caused { .. } | Reference::Copy(_) => {
                problem.note(format!("the stack is {}", self.describe_stack()))
            }
            _ => match reference.name().and_then(|name| token_meant(name, self.game)) {
                Some(name) => problem.help(format!("did you mean {name:?}?")),
                None => problem,
            },
        }
        .on(shown)
    }

    fn ambiguous(&self, reference: &Reference, matches: impl Iterator<Item = Entity>) -> Problem {
        let shown = self.script.show(reference);
        let message = format!("{shown:?} is ambiguous: it matches {}", self.describe_all(matches));
        let help = match reference {
            Reference::Ability(..) | Reference::Caused { .. } => {
                "say which ability with \"trigger 1 of …\", or label its source and write \"trigger of @label\""
            }
            _ => "give the one that you mean a label, and refer to it as \"@label\"",
        };
        Problem::invalid(message).on(shown).help(help)
    }

    /// Whether each reference matches a different one of the things, and none is left over. An ability also
    /// goes by its source.
    pub(super) fn covers(&self, references: &[Reference], things: &[Entity]) -> bool {
        let fits = |reference: &Reference, thing: Entity| match thing {
            _ if self.fit(reference, thing).is_some() => true,
            Entity::Ability(id) => self.game.ability(id).is_some_and(|a| self.fit_source(reference, &a).is_some()),
            _ => false,
        };
        let mut holders = vec![None; things.len()];
        let edge = |reference: usize, thing: usize| fits(&references[reference], things[thing]);
        references.len() == things.len()
            && (0..references.len()).all(|next| assign(next, &edge, &mut holders, &mut vec![false; things.len()]))
    }
}

/// Finds a thing for a reference, moving others along if need be: one step of bipartite matching.
fn assign(
    reference: usize,
    fits: &dyn Fn(usize, usize) -> bool,
    holders: &mut [Option<usize>],
    seen: &mut [bool],
) -> bool {
    let free = (0..holders.len()).find(|&thing| holders[thing].is_none() && fits(reference, thing));
    let found = free.or_else(|| {
        // Claiming them all before going deeper keeps the recursion shallow among many equal cards.
        let held: Vec<_> = (0..holders.len()).filter(|&thing| !seen[thing] && fits(reference, thing)).collect();
        held.iter().for_each(|&thing| seen[thing] = true);
        held.into_iter().find(|&thing| holders[thing].is_some_and(|holder| assign(holder, fits, holders, seen)))
    });
    found.inspect(|&thing| holders[thing] = Some(reference)).is_some()
}
