//! The common case of the solver's question: every source just taps for one mana, and nothing bends the rules.

use super::{Claim, Reserved};
use crate::card::Has;
use crate::interface::PlayerId;
use crate::language::Rule;
use crate::state::{Flags, Game};
use crate::vocabulary::{ManaCost, ManaTypes, PipKind};

/// The mana that a player can make, where each unit comes from a source of its own.
#[derive(Default)]
pub(crate) struct Wallet {
    /// So many units that can each be any of these types.
    units: smallvec::SmallVec<[(ManaTypes, u32); 4]>,
    pub total: u32,
}

impl Wallet {
    fn add(&mut self, types: ManaTypes, amount: u32) {
        self.total = self.total.saturating_add(amount);
        match self.units.iter_mut().find(|(known, _)| *known == types) {
            Some((_, count)) => *count = count.saturating_add(amount),
            None => self.units.push((types, amount)),
        }
    }

    /// Whether it pays a cost, unless the cost has symbols that only the solver knows.
    pub fn pays(&self, cost: &ManaCost) -> Option<bool> {
        let mut wanted = ManaTypes::EMPTY;
        for pip in &cost.pips {
            wanted |= (pip.kind == PipKind::Plain).then(|| pip.types())?;
        }
        // Hall's theorem: for each set of types, there must be enough units for the symbols that take nothing else.
        let is_met = |types: ManaTypes| {
            let needed = cost.pips.iter().filter(|pip| (pip.types() - types).is_empty()).count() as u64;
            needed
                <= self.units.iter().filter(|(has, _)| has.intersects(types)).map(|&(_, count)| u64::from(count)).sum()
        };
        Some(cost.generic.saturating_add(cost.pips.len() as u32) <= self.total && wanted.subsets().all(is_met))
    }
}

impl Game {
    /// There is none if anything about the player's mana needs the solver.
    pub(crate) fn wallet(&self, player: PlayerId, reserved: &Reserved) -> Option<Wallet> {
        let is_bent = self.is_mana_modified()
            || (!self.index.in_force.is_empty()
                && (self.index.forbids & crate::language::On::Activates.kinds() != 0
                    || self.rules().any(|(rule, _)| matches!(rule, Rule::SpendAsAnyColor(..)))));
        if is_bent || self.seat(player).hand.iter().any(|&id| self.chars(id).roles.has.contains(Has::MANA_ELSEWHERE)) {
            return None;
        }
        let mut wallet = Wallet::default();
        for &(unit, amount) in &self.seat(player).pool {
            unit.restriction.is_none().then(|| wallet.add(unit.kind.into(), amount))?;
        }
        for &id in &self.battlefield {
            let object = &self[id];
            if object.controller != player {
                continue;
            }
            let roles = &self.chars(id).roles;
            if roles.has.contains(Has::OTHER_MANA) {
                return None;
            }
            if !roles.taps_for.is_empty()
                && !object.is(Flags::TAPPED)
                && !reserved.has(id, Claim::Tap)
                && !self.is_too_new_to_tap(id)
            {
                wallet.add(roles.taps_for, 1);
            }
        }
        Some(wallet)
    }
}
