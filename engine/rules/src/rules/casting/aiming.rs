//! Whether a spell or ability has modes and targets, where none of them depends on another.

use std::cell::Cell;

use derive_visitor::{Drive, visitor_enter_fn};

use crate::card::Has;
use crate::language::{Body, Mode, On, Quantity, Rule, Select, Value};
use crate::query::Scope;
use crate::state::{Reads, Thing};

impl Scope<'_> {
    /// There is no telling if that takes a search, or if a mode has a cost.
    #[inline]
    pub(super) fn can_aim(&self, by: Thing, body: Option<&Body>) -> Option<bool> {
        match body {
            Some(body) if body.choose.is_some() || body.modes.len() > 1 => self.can_pick_a_mode(by, body),
            Some(body) if !body.modes[0].targets.is_empty() => self.has_targets_for(by, &body.modes[0]),
            _ => Some(true),
        }
    }

    /// Whether the value of X could make a difference to that.
    pub(super) fn could_x_aim(&self, body: Option<&Body>) -> bool {
        let index = &self.game.index;
        let mut could = index.ever_has.contains(Has::PROTECTION) || index.forbids & On::Targeted.kinds() != 0;
        could |= self.game.rules().any(|(rule, _)| matches!(rule, Rule::PlayerHas(..) | Rule::Untargetable(..)));
        for mode in body.iter().flat_map(|body| &body.modes) {
            mode.targets.drive(&mut visitor_enter_fn(|value: &Value| {
                could |= matches!(value, Value::X | Value::Stat(_, Select::This));
            }));
        }
        could
    }

    fn can_pick_a_mode(&self, by: Thing, body: &Body) -> Option<bool> {
        let is_one = body.choose.as_ref().is_some_and(|it| {
            it.count == Quantity::Exactly(Value::N(1)) && it.fresh.is_none() && it.most_worth.is_none()
        });
        if !is_one || body.appended > 0 || body.modes.iter().any(|mode| !mode.cost.is_empty()) {
            return None;
        }
        body.modes
            .iter()
            .map(|mode| self.has_targets_for(by, mode))
            .find(|it| *it != Some(false))
            .unwrap_or(Some(false))
    }

    fn has_targets_for(&self, by: Thing, mode: &Mode) -> Option<bool> {
        let reads = Cell::new(Reads::empty());
        let scope = Scope { probe: Some(&reads), ..*self };
        let mut has_all = true;
        for spec in &mode.targets {
            has_all = match scope.target_bounds(spec) {
                (0, _) => true,
                (1, _) if spec.most_in_all.is_none() => scope.has_target(by, &spec.filter),
                _ => return None,
            };
            if !has_all {
                break;
            }
        }
        // The card may still be in a hand, which it leaves before its targets are chosen.
        let sizes = if self.game.index.reads.contains(Reads::HANDS) { Reads::SIZE } else { Reads::empty() };
        (!reads.get().intersects(Reads::TARGETS | Reads::HANDS | sizes)).then_some(has_all)
    }
}
