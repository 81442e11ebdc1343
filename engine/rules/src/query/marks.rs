//! What ties things to each other: marks that they bear together, and what was paid for a spell or ability.

use super::{Scope, Tense};
use crate::language::{Continuous, Filter, Mark, Rule, Select};
use crate::state::{Contribution, Game, LastingEffect, Note, Origin, Reads, Ref, StackItem, Thing, Things};

impl<'a> Scope<'a> {
    /// Everything that bears a mark of this kind along with the thing, the thing included.
    pub(super) fn marked_with(&self, thing: Thing, mark: Mark) -> Things {
        self.read(Reads::RULES | Reads::PERMANENTS);
        let mut all = Things::new();
        self.game.each_marking(
            |kind| kind == mark,
            |bearers, _, scope| {
                let is_named =
                    |part: &Select| matches!(part, Select::This | Select::Target(_) | Select::Var(_) | Select::Subject);
                let is_stranger = || scope.this.map(Thing::from) != Some(thing) && !scope.context.mentions(thing);
                let may_bear = |part: &Select| matches!(part, Select::All(_)) || scope.is_among(part, thing);
                if (bearers.parts().iter().all(is_named) && is_stranger())
                    || (scope.context.moved.is_empty() && !bearers.parts().iter().any(may_bear))
                {
                    return;
                }
                // 608.2h: what has left is known as it last was.
                let group = if self.game.exists(thing) { scope.current(bearers) } else { scope.named(bearers) };
                if group.contains(&thing) {
                    all.extend(group);
                }
            },
        );
        all
    }

    /// A spell or ability as it is on the stack, or a spell as it last was there.
    pub fn last_on_stack(&self, thing: Thing) -> Option<&'a StackItem> {
        self.game.stack_item(thing).or_else(|| self.game.departed.iter().rev().find(|item| item.id == thing))
    }

    /// See [`crate::language::Value::ManaFrom`].
    pub(super) fn mana_from(&self, sources: &Filter, spell: &Select) -> u32 {
        let past = Scope { tense: Tense::Past, ..*self };
        let notes = self.known(spell).into_iter().filter_map(Thing::object).flat_map(|spell| self.game.notes_on(spell));
        let amount = |note: &Note| match *note {
            Note::PaidBy(Contribution::Mana(amount), source) if past.matches(sources, source.into()) => amount,
            _ => 0,
        };
        notes.map(amount).sum()
    }

    /// See [`Select::Convokers`].
    pub(super) fn convokers(&self) -> Things {
        let convoker =
            |note: &Note| if let Note::PaidBy(Contribution::Convoke, it) = *note { Some(it.into()) } else { None };
        self.this.into_iter().flat_map(|this| self.game.notes_on(this)).filter_map(convoker).collect()
    }

    /// The objects that left their zones to pay for a spell or ability, as they were.
    pub(super) fn taken_by(&self, thing: Thing) -> impl Iterator<Item = Thing> + use<'a> {
        self.read(Reads::STATE);
        self.last_on_stack(thing).into_iter().flat_map(|item| &item.context.moved).map(|(old, _)| (*old).into())
    }
}

impl Game {
    /// The effects that give marks. The layers ask before the index of rules is rebuilt, so only those of static
    /// abilities come from it.
    #[inline(always)]
    fn each_marking(&self, is_wanted: impl Fn(Mark) -> bool, mut visit: impl FnMut(&'static Select, Mark, &Scope<'_>)) {
        for lasting in &self.lasting {
            if let LastingEffect::Other { effect: Continuous::Rule(Rule::Marks(bearers, mark)), .. } = lasting.effect
                && is_wanted(*mark)
            {
                visit(bearers, *mark, &self.scope(&lasting.context));
            }
        }
        for it in self.index.in_force.iter().filter(|it| matches!(it.origin, Origin::Static(_))) {
            if let Continuous::Rule(Rule::Marks(bearers, mark)) = it.effect
                && is_wanted(*mark)
            {
                visit(bearers, *mark, &self.scope_in_force(it));
            }
        }
    }

    /// Every object that bears a mark now.
    pub(crate) fn marks(&self) -> Vec<(Ref, Mark)> {
        let mut all = Vec::new();
        self.each_marking(
            |_| true,
            |bearers, mark, scope| all.extend(scope.objects(bearers).iter().map(|&it| (it, mark))),
        );
        all
    }
}
