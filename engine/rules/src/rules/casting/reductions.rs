//! Cost reductions that can come out in more than one way (118.7e, 601.2b). The payer picks one by how they pay.

use std::collections::BTreeSet;

use crate::limits::Limit;
use crate::rules::Fuel;
use crate::vocabulary::{ManaCost, ManaType, Pip, PipKind};

/// All that effects take off a cost.
#[derive(Clone)]
pub(super) struct Reduction {
    pub from: ManaCost,
    pub by: ManaCost,
    /// The least mana that it may leave.
    pub least: u32,
}

/// The symbols that are left of a cost, in order, and how much generic mana is still to come off.
type Remainder = (Vec<Pip>, u32);

impl Reduction {
    pub fn has_choices(&self) -> bool {
        self.from.pips.iter().chain(&self.by.pips).any(|pip| pip.is_optional() || pip.types().len() > 1)
    }

    /// What is left if each symbol comes off the first that it fits, and none is paid with life to get under a floor.
    pub fn first_result(&self) -> ManaCost {
        let mut cost = self.from.clone();
        cost.reduce(&self.by);
        self.raised(cost).swap_remove(0)
    }

    /// The cost made up to the floor. Phyrexian symbols are announced before that (601.2b), and one that is paid with
    /// life is no mana, so there is a result for each choice of those. The first takes no life.
    fn raised(&self, cost: ManaCost) -> Vec<ManaCost> {
        if cost.least() >= self.least {
            return vec![cost];
        }
        let mut results = vec![ManaCost::generic(cost.generic)];
        for &pip in &cost.pips {
            let mut in_mana = pip;
            in_mana.kind = if pip.kind == PipKind::Phyrexian { PipKind::Plain } else { pip.kind };
            let in_life = results.iter().filter(|_| in_mana != pip).map(|so_far| with(so_far, pip));
            results = results.iter().map(|so_far| with(so_far, in_mana)).chain(in_life).collect();
        }
        results.iter_mut().for_each(|cost| cost.generic += self.least.saturating_sub(cost.least()));
        results
    }

    /// Every cost that it can leave, the cheapest first.
    pub fn results(&self, fuel: &Fuel) -> Result<Vec<ManaCost>, Limit> {
        let mut symbols = self.from.pips.to_vec();
        symbols.sort_unstable();
        let mut remainders = BTreeSet::from([(symbols, self.by.generic)]);
        for &symbol in &self.by.pips {
            remainders = remainders.iter().flat_map(|remainder| less(remainder, symbol)).collect();
            remainders.iter().try_for_each(|_| fuel.burn())?;
        }
        // A symbol such as {2/W} that is to be paid with two mana takes what the generic mana of the cost cannot.
        let mut open: Vec<_> = remainders.into_iter().map(|(symbols, off)| (symbols, self.from.generic, off)).collect();
        let mut results = BTreeSet::new();
        while let Some((symbols, generic, off)) = open.pop() {
            fuel.burn()?;
            if results.insert((generic.saturating_sub(off), symbols.clone(), off.saturating_sub(generic)))
                && off > generic
            {
                let twos = (0..symbols.len()).filter(|&place| symbols[place].kind == PipKind::OrTwo);
                open.extend(twos.map(|place| (without(&symbols, place), generic + 2, off)));
            }
        }
        let mut costs: Vec<_> =
            results.iter().flat_map(|(generic, symbols, _)| self.raised(ManaCost::new(*generic, symbols))).collect();
        costs.sort_by_key(ManaCost::mana_value);
        Ok(costs)
    }
}

fn with(cost: &ManaCost, symbol: Pip) -> ManaCost {
    ManaCost::new(cost.generic, &[&cost.pips[..], &[symbol]].concat())
}

fn without(symbols: &[Pip], place: usize) -> Vec<Pip> {
    [&symbols[..place], &symbols[place + 1..]].concat()
}

/// What taking off one symbol can leave.
fn less((symbols, off): &Remainder, symbol: Pip) -> Vec<Remainder> {
    let generic = |amount: u32| (symbols.clone(), off.saturating_add(amount));
    if symbol.kind == PipKind::Snow {
        return vec![generic(1)];
    }
    let half = |kind: ManaType| {
        let fits = move |pip: &Pip| pip.kind != PipKind::Snow && pip.types().contains(kind);
        // 118.7b: it comes off the generic mana if the cost can be announced so as not to ask for that type.
        let is_required = symbols.iter().any(|pip| pip.kind == PipKind::Plain && pip.types().only() == Some(kind));
        let places = (0..symbols.len()).filter(move |&place| fits(&symbols[place]));
        places.map(|place| (without(symbols, place), *off)).chain((!is_required).then(|| generic(1)))
    };
    symbol.types().iter().flat_map(half).chain((symbol.kind == PipKind::OrTwo).then(|| generic(2))).collect()
}
