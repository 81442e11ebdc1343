//! How far the search for targets can rely on the way in which a price depends on them.

use derive_visitor::{Drive, Visitor};

use super::announcing::Announcement;
use crate::language::{AbilityKind, Condition, Continuous, Filter, Pattern, Relation, Rule, Select, Stat, Value};

/// Counts the places that speak of targets: of those of any spell or ability, of the number of this one's own (as strive
/// does), and of one of this one's own groups.
#[derive(Default, Visitor)]
#[visitor(Filter(enter), Value(enter), Select(enter))]
struct Mentions {
    of_any: usize,
    of_own_number: usize,
    of_own_group: usize,
}

impl Mentions {
    fn of(part: &impl Drive) -> Self {
        let mut mentions = Self::default();
        part.drive(&mut mentions);
        mentions
    }

    fn enter_filter(&mut self, filter: &Filter) {
        self.of_any += usize::from(matches!(filter, Filter::Related(Relation::Targets, _)));
    }

    fn enter_value(&mut self, value: &Value) {
        self.of_any += usize::from(matches!(value, Value::Stat(Stat::Targets, _)));
        self.of_own_number += usize::from(matches!(value, Value::Stat(Stat::Targets, Select::This)));
    }

    fn enter_select(&mut self, select: &Select) {
        self.of_any += usize::from(matches!(select, Select::TargetsOf(_)));
        self.of_own_group += usize::from(matches!(select, Select::Target(_)));
    }

    fn is_empty(&self) -> bool {
        self.of_any + self.of_own_group == 0
    }
}

/// Whether all that a cost change asks of the targets is if one of them fits a description, or else how many they are.
fn asks_one_thing(rule: &Rule, condition: &Condition) -> bool {
    let (Rule::CostsMore(on, _, times) | Rule::CostsLess(on, _, times) | Rule::CostsLessDownTo { on, by: times, .. }) =
        rule
    else {
        return true;
    };
    let (Pattern { subject, other, .. }, in_times) = (on, Mentions::of(times));
    let own = if let Condition::Is(Select::This, filter) = condition { filter.conjuncts() } else { &[] };
    let mut tests = subject.conjuncts().iter().chain(other.conjuncts()).chain(own);
    let description = tests.find(|test| matches!(test, Filter::Related(Relation::Targets, _)));
    let asked = description.map_or(in_times.of_own_number.min(1), |test| Mentions::of(test).of_any);
    Mentions::of(on).of_any + in_times.of_any + Mentions::of(condition).of_any == asked
}

impl Announcement<'_> {
    /// Whether the price follows from what each target alone makes of it, and no effect on it applies less often as
    /// targets are added. "Targets only" and "with a single target" are wordings for which that fails.
    pub(super) fn is_priced_target_by_target(&self) -> bool {
        let Some((price, _)) = self.price else { return true };
        let abilities = self.ghost.iter().flat_map(|ghost| ghost.chars.abilities());
        let own = abilities.filter_map(|held| match &held.ability.kind {
            AbilityKind::Static(fixed) if let Continuous::Rule(rule) = &fixed.effect => Some((rule, &fixed.condition)),
            _ => None,
        });
        // A rule whose condition fails is left out of the price changes, so two of them could be taken for each other.
        let own: Vec<_> = own.collect();
        own.iter().filter(|(_, condition)| Mentions::of(*condition).of_any > 0).count() < 2
            && own.iter().all(|(rule, condition)| asks_one_thing(rule, condition))
            && self.scope.game.rules().all(|(rule, _)| asks_one_thing(rule, &Condition::Always))
            && price.parts.iter().all(|part| Mentions::of(*part).is_empty())
            && price.discount.is_none_or(|(_, times)| Mentions::of(times).is_empty())
    }
}
