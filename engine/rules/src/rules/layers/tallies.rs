//! Counts that many sizes or conditions depend on, which are made once for a whole layer.

use smallvec::SmallVec;

use crate::interface::PlayerId;
use crate::language::{Aspect, Condition, Filter, Select, Value};
use crate::query::Scope;
use crate::state::{Game, Reads};

/// A count, whose it is if that matters, what it came to and what it read.
type Tally = (&'static Value, Option<PlayerId>, (i32, Reads));

/// Each count so far.
#[derive(Default)]
pub(super) struct Tallies(SmallVec<[Tally; 4]>);

/// Whether a filter depends on who "you" are. There is no telling if it may depend on a size or on one object.
fn is_personal(filter: &Filter) -> Option<bool> {
    use Filter::*;
    match filter {
        And(all) | Or(all) => all.iter().try_fold(false, |is, it| Some(is | is_personal(it)?)),
        Not(inner) | ControlledBy(inner) | OwnedBy(inner) => is_personal(inner),
        You | Opponent => Some(true),
        Any | Player | In(_) | Card | Token | Type(_) | Subtype(_) | Color(_) | Named(_) => Some(false),
        _ => None,
    }
}

/// A hunt, and the proof of a loop, have to see each count made.
fn is_open_to_tallies(game: &Game) -> bool {
    game.takes_shortcuts() && game.progress.consulted.is_none() && game.tracked.is_none()
}

impl Tallies {
    pub fn holds(&mut self, scope: &Scope<'_>, condition: &'static Condition) -> bool {
        match condition {
            Condition::Compare(left, compare, right) if is_open_to_tallies(scope.game) => {
                compare.holds(self.value(scope, left), scope.value(right))
            }
            _ => scope.holds(condition),
        }
    }

    pub fn value(&mut self, scope: &Scope<'_>, value: &'static Value) -> i32 {
        let is_it = |it: &&(&Value, Option<PlayerId>, _)| {
            std::ptr::eq(it.0, value) && it.1.is_none_or(|whose| whose == scope.you)
        };
        if let Some(&(.., (number, reads))) = self.0.iter().find(is_it) {
            scope.read(reads);
            return number;
        }
        let is_personal = match value {
            _ if !is_open_to_tallies(scope.game) => None,
            Value::Sum(all) => return all.iter().map(|it| self.value(scope, it)).fold(0, i32::saturating_add),
            Value::Product(all) => return all.iter().map(|it| self.value(scope, it)).fold(1, i32::saturating_mul),
            Value::Count(Select::All(filter)) => is_personal(filter),
            Value::Distinct(aspect, Select::All(filter)) if *aspect != Aspect::Powers => is_personal(filter),
            _ => None,
        };
        let Some(whose) = is_personal.map(|is| is.then_some(scope.you)) else { return scope.value(value) };
        let known = self.0.iter().find(|(it, its, _)| *its == whose && *it == value).map(|(.., known)| *known);
        let (number, reads) = known.unwrap_or_else(|| {
            let reads = std::cell::Cell::default();
            (Scope { probe: Some(&reads), ..*scope }.value(value), reads.get())
        });
        self.0.push((value, whose, (number, reads)));
        scope.read(reads);
        number
    }
}
