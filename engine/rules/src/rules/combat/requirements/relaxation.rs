//! The puzzle as a flow, in which each unit is one pair.
//!
//! A flow says nearly everything, and errs only in the declaration's favor. So its worth bounds what any declaration
//! obeys, and where it has not erred it is the answer.

use std::collections::{BTreeMap, BTreeSet};

use super::Foe;
use super::network::{Arc, Network, SINK, SOURCE, WHOLE};
use super::search::{Assumed, Claim, Search};

/// The common nodes that feed the creatures: with their first foe, and with further ones, which it takes a creature that
/// is known to be declared or one that may be.
const FIRST: usize = 2;
const FURTHER_IF_DECLARED: usize = 3;
const FURTHER_OTHERWISE: usize = 4;

pub(super) struct Relaxed {
    /// No declaration that fits the assumptions obeys more.
    pub bound: u32,
    pub pairs: Vec<Paired>,
    /// By group: how many of its members count against the most that can be declared.
    pub counted: Vec<usize>,
}

/// Some members of a group, paired with a foe.
pub(super) struct Paired {
    pub group: usize,
    pub foe: usize,
    pub count: usize,
    /// The requirements on the foe that were credited to this pair in particular.
    pub credited: BTreeSet<usize>,
}

impl Search<'_> {
    pub(super) fn relax(&self, assumed: &Assumed) -> Option<Relaxed> {
        let mut network = Network::new();
        self.limit_creatures(&mut network, assumed);
        let foes: Vec<_> = (0..self.puzzle.foes.len()).map(|foe| self.add_foe(&mut network, assumed, foe)).collect();
        let (mut firsts, mut pairs, mut ways_in, mut units) = (Vec::new(), Vec::new(), BTreeMap::new(), 0);
        for (group, members) in self.groups.iter().enumerate() {
            let (creature, size, node) = (&members.creature, members.places.len(), network.node());
            let is_declared = assumed.holds(Claim::Declared(group));
            let further = if is_declared { FURTHER_IF_DECLARED } else { FURTHER_OTHERWISE };
            let first = Arc::new(FIRST, node, usize::from(is_declared)..=size);
            firsts.push(network.add(Arc { worth: WHOLE * u64::from(creature.obeys), ..first }));
            network.add(Arc::new(further, node, 0..=creature.capacity - 1));
            units += size * creature.capacity;
            if assumed.fails(Claim::Declared(group)) || (creature.needs_company && assumed.fails(Claim::Company)) {
                continue;
            }
            for (&foe, pairing) in &creature.pairings {
                if assumed.fails(Claim::Engaged(foe)) || assumed.fails(Claim::Paired(group, foe)) {
                    continue;
                }
                // Creatures that meet the same requirements share a way in, on which only the first is worth anything.
                let (foe_node, certain) = &foes[foe];
                let credited = &pairing.meets - certain;
                let way_in = *ways_in.entry((foe, credited.clone())).or_insert_with(|| {
                    let way_in = network.node();
                    network.add(Arc { worth: WHOLE * credited.len() as u64, ..Arc::new(way_in, *foe_node, 0..=1) });
                    network.add(Arc::new(way_in, *foe_node, 0..=usize::MAX));
                    way_in
                });
                // Other things being equal, as few as possible are declared, and against the first foes.
                let arc = network.add(Arc {
                    worth: WHOLE * u64::from(pairing.obeys),
                    reluctance: foes.len() + foe,
                    ..Arc::new(node, way_in, usize::from(assumed.holds(Claim::Paired(group, foe)))..=size)
                });
                pairs.push((arc, Paired { group, foe, count: 0, credited }));
            }
        }
        let flow = network.best_flow(units)?;
        let is_one_whole = self.puzzle.most < self.puzzle.creatures.len() || assumed.holds(Claim::Company);
        let pairs = pairs.into_iter().map(|(arc, paired)| Paired { count: flow[arc], ..paired });
        Some(Relaxed {
            bound: if is_one_whole { network.worth(&flow) } else { network.worth_by_parts(&flow) },
            pairs: pairs.filter(|paired| paired.count > 0).collect(),
            counted: firsts.into_iter().map(|arc| flow[arc]).collect(),
        })
    }

    fn limit_creatures(&self, network: &mut Network, assumed: &Assumed) {
        let (least, most) = (if assumed.holds(Claim::Company) { 2 } else { 0 }, self.puzzle.most);
        let (declared, others): (Vec<_>, Vec<_>) =
            (0..self.groups.len()).partition(|&group| assumed.holds(Claim::Declared(group)));
        let possible = others.into_iter().filter(|&group| !assumed.fails(Claim::Declared(group)));
        let mut further: Vec<_> = possible.map(|group| self.groups[group].creature.capacity - 1).collect();
        further.sort_unstable();
        let further = further.into_iter().rev().take(most.saturating_sub(declared.len())).sum();
        network.add(Arc::new(SOURCE, FIRST, least..=most));
        network.add(Arc::new(SOURCE, FURTHER_IF_DECLARED, 0..=usize::MAX));
        network.add(Arc::new(SOURCE, FURTHER_OTHERWISE, 0..=further));
    }

    /// It returns the foe's node, and the requirements on it that are met if it is engaged at all. Their worth is shared
    /// among as many creatures as that takes.
    fn add_foe(&self, network: &mut Network, assumed: &Assumed, foe: usize) -> (usize, BTreeSet<usize>) {
        let meets = |group: usize| self.groups[group].creature.pairings.get(&foe).map(|pairing| &pairing.meets);
        let all = (0..self.groups.len()).filter_map(meets);
        let mut certain = all.cloned().reduce(|common, more| &common & &more).unwrap_or_default();
        let paired = (0..self.groups.len()).filter(|&group| assumed.holds(Claim::Paired(group, foe)));
        certain.extend(paired.filter_map(meets).flatten());
        let (node, Foe { least, most }) = (network.node(), self.puzzle.foes[foe]);
        let due = if assumed.holds(Claim::Engaged(foe)) { least } else { 0 };
        let worth = (WHOLE * certain.len() as u64).div_ceil(least as u64);
        network.add(Arc { worth, ..Arc::new(node, SINK, due..=least) });
        network.add(Arc::new(node, SINK, 0..=most.saturating_sub(least)));
        (node, certain)
    }
}
