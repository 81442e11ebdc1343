//! What can be attached to what.

use super::Scope;
use crate::language::{AbilityKind, On};
use crate::state::{Happening, Ref, Thing};
use crate::vocabulary::{Keyword, Subtype, Type};

impl Scope<'_> {
    /// Whether an Aura, Equipment or Fortification can be attached to this (303.4, 301.5, 301.6).
    pub(crate) fn can_attach(&self, what: Ref, host: Thing) -> bool {
        let facts = self.facts(what);
        let chars = facts.chars;
        let is_a = |kind| host.object().is_some_and(|h| self.game.is_permanent(h) && self.facts(h).chars.is(kind));
        let fits = if chars.subtypes.contains(Subtype::AURA) {
            let scope = Scope { ghost: self.ghost, ..self.game.scope_of(Some(what), facts.object.controller) };
            let mut limits = chars.abilities().filter_map(|held| match &held.ability.kind {
                AbilityKind::Enchant(filter) => Some(scope.as_granted(held).matches(filter, host)),
                _ => None,
            });
            limits.next().is_some_and(|first| first && limits.all(|fits| fits))
        } else {
            (chars.subtypes.contains(Subtype::EQUIPMENT) && is_a(Type::Creature))
                || (chars.subtypes.contains(Subtype::FORTIFICATION) && is_a(Type::Land))
        };
        let can_be_attached = (!chars.is(Type::Creature) || chars.has(Keyword::Reconfigure)) && !chars.is(Type::Battle);
        let attaching = || Happening::new(On::Attached, facts.object.controller, what).with(host);
        fits && can_be_attached
            && host != what.into()
            && self.game.exists(host)
            && !self.protects(host, what)
            && !(self.game.index.forbids & On::Attached.kinds() != 0 && self.forbids(&attaching()))
            && (self.game.is_permanent(what) || !self.would_ban_itself(what, &attaching()))
    }
}
