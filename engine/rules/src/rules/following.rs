//! The effects that follow an object to its next zone, as exceptions to 400.7.

use std::sync::Arc;

use crate::interface::Way;
use crate::language::{Ability, AbilityKind, Change, Continuous, On, Rule};
use crate::state::{Casting, Context, Game, Lasting, LastingEffect, Ref};

impl Lasting {
    fn is_permission(&self) -> bool {
        matches!(self.effect, LastingEffect::Other { effect: Continuous::Rule(Rule::MayPlay(_)), .. })
    }

    /// From now on it applies to the new object, and finds that where it named the old.
    fn follow(&mut self, old: Ref, new: Ref) {
        Arc::make_mut(&mut self.context).moved.push((old, new));
        if let LastingEffect::Modify { objects, .. } | LastingEffect::Reword { objects, .. } = &mut self.effect {
            objects.iter_mut().filter(|object| **object == old).for_each(|object| *object = new);
        }
    }
}

/// Whether it is an ability by which a card was cast in this way.
fn allowed(ability: &Ability, casting: &Casting) -> bool {
    match &ability.kind {
        AbilityKind::Casting(_) => casting.ways.contains(&ability.keyword.map_or(Way::Alternative, Way::Keyword)),
        AbilityKind::Static(fixed) => matches!(fixed.effect, Continuous::Rule(Rule::MayPlay(_))),
        _ => false,
    }
}

/// Whether two effects come from one resolution of a spell or ability.
fn are_parts_of_one(a: &Context, b: &Context) -> bool {
    (a.this, a.key, a.since) == (b.this, b.key, b.since)
}

impl Game {
    /// What let a card be cast goes on with the spell.
    #[inline(never)]
    pub(super) fn follow_to_stack(&mut self, card: Ref, spell: Ref, casting: &Casting) {
        let follows = |lasting: &Lasting| match &lasting.effect {
            // 400.7g.
            LastingEffect::Modify { objects, changes, .. } => {
                objects.contains(&card)
                    && changes.iter().any(|change| matches!(change, Change::Grant(it) if allowed(it, casting)))
            }
            // 400.7h. The permission itself is used up.
            LastingEffect::Other { .. } => {
                let permits =
                    |other: &Lasting| other.is_permission() && are_parts_of_one(&other.context, &lasting.context);
                !lasting.is_permission() && lasting.context.mentions(card.into()) && self.lasting.iter().any(permits)
            }
            LastingEffect::Merge { .. }
            | LastingEffect::Copy { .. }
            | LastingEffect::Reword { .. }
            | LastingEffect::Regeneration(_) => false,
        };
        let followers: Vec<usize> = (0..self.lasting.len()).filter(|&place| follows(&self.lasting[place])).collect();
        self.hand_on(followers, card, spell);
    }

    /// What changed a permanent spell, and what it exiled, goes on with the permanent.
    pub(super) fn follow_to_battlefield(&mut self, spell: Ref, permanent: Ref) {
        let follows = |lasting: &Lasting| match &lasting.effect {
            // 400.7a.
            LastingEffect::Modify { objects, .. } | LastingEffect::Reword { objects, .. } => objects.contains(&spell),
            // 400.7c.
            LastingEffect::Other { effect: Continuous::Replace(replacement), .. } => {
                matches!(replacement.on.on, On::Damage { .. }) && lasting.context.mentions(spell.into())
            }
            LastingEffect::Merge { .. }
            | LastingEffect::Other { .. }
            | LastingEffect::Copy { .. }
            | LastingEffect::Regeneration(_) => false,
        };
        let followers: Vec<usize> = (0..self.lasting.len()).filter(|&place| follows(&self.lasting[place])).collect();
        self.hand_on(followers, spell, permanent);
        self.hand_on_exiled_cards(spell, permanent);
    }

    fn hand_on(&mut self, followers: Vec<usize>, old: Ref, new: Ref) {
        for place in followers {
            self.lasting_mut(place).follow(old, new);
        }
    }
}
