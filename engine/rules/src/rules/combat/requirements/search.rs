//! Branch and bound, over the few things that a flow gets wrong.

use std::collections::{BTreeMap, BTreeSet};

use super::relaxation::{Paired, Relaxed};
use super::{Creature, Pair, Puzzle};
use crate::limits::{self, Limit};
use crate::rules::Fuel;

/// Something that is true or false of a declaration.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// Some creature is paired with this foe.
    Engaged(usize),
    /// The one member of this group is declared.
    Declared(usize),
    /// Some member of the group is paired with the foe.
    Paired(usize, usize),
    /// Two or more creatures are declared. The other case worth a look is that none which needs company is.
    Company,
}

/// What one branch of the search takes for granted.
#[derive(Clone, Default)]
pub(super) struct Assumed(BTreeMap<Claim, bool>);

impl Assumed {
    pub fn holds(&self, claim: Claim) -> bool {
        self.0.get(&claim) == Some(&true)
    }

    pub fn fails(&self, claim: Claim) -> bool {
        self.0.get(&claim) == Some(&false)
    }
}

/// Creatures that the puzzle does not tell apart. One that can take on several foes is a group by itself.
pub(super) struct Group {
    /// With only the pairings that are of any use.
    pub creature: Creature,
    pub places: Vec<usize>,
}

pub(super) struct Search<'a> {
    pub puzzle: &'a Puzzle,
    pub groups: Vec<Group>,
}

/// A declaration that keeps the restrictions and obeys the most requirements. Its only costs are among those `paid`,
/// each of which is given with its creature.
pub(super) fn best(puzzle: &Puzzle, paid: &BTreeSet<(usize, usize)>) -> Result<Vec<Pair>, Limit> {
    let (search, fuel) = (Search { puzzle, groups: groups(puzzle, paid) }, Fuel::new(limits::REQUIREMENTS));
    let (mut best, mut obeyed) = (Vec::new(), 0);
    let mut branches = vec![(Assumed::default(), u32::MAX)];
    while let Some((assumed, bound)) = branches.pop() {
        if bound <= obeyed {
            continue;
        }
        fuel.burn()?;
        let Some(relaxed) = search.relax(&assumed).filter(|relaxed| relaxed.bound > obeyed) else { continue };
        if let Some(claim) = search.flaw(&relaxed) {
            branches.extend(search.cases(&assumed, claim).map(|case| (case, relaxed.bound.min(bound))));
        } else {
            best = search.declaration(&relaxed);
            obeyed = puzzle.obeyed(&best);
        }
    }
    Ok(best)
}

fn groups(puzzle: &Puzzle, paid: &BTreeSet<(usize, usize)>) -> Vec<Group> {
    let (mut creatures, mut takers) = (puzzle.creatures.clone(), vec![0; puzzle.foes.len()]);
    for (place, creature) in creatures.iter_mut().enumerate() {
        creature.pairings.retain(|_, pairing| pairing.cost.is_none_or(|cost| paid.contains(&(place, cost))));
        creature.pairings.keys().for_each(|&foe| takers[foe] += 1);
    }
    let mut alike = BTreeMap::<_, Vec<usize>>::new();
    for (place, mut creature) in creatures.into_iter().enumerate() {
        creature.pairings.retain(|&foe, _| puzzle.foes[foe].least <= puzzle.foes[foe].most.min(takers[foe]));
        creature.capacity = creature.capacity.min(creature.pairings.len());
        if creature.capacity > 0 {
            alike.entry(((creature.capacity > 1).then_some(place), creature)).or_default().push(place);
        }
    }
    alike.into_iter().map(|((_, creature), places)| Group { creature, places }).collect()
}

impl Search<'_> {
    /// Where the flow is no legal declaration or overrates one, a claim that it has left half true.
    fn flaw(&self, relaxed: &Relaxed) -> Option<Claim> {
        let (mut engaging, mut declared) = (vec![0; self.puzzle.foes.len()], vec![0; self.groups.len()]);
        for &Paired { group, foe, count, .. } in &relaxed.pairs {
            engaging[foe] += count;
            declared[group] = self.groups[group].places.len().min(declared[group] + count);
        }
        let (total, groups) = (declared.iter().sum::<usize>(), || 0..self.groups.len());
        if total > self.puzzle.most {
            return groups().find(|&group| declared[group] > relaxed.counted[group]).map(Claim::Declared);
        }
        if total == 1 && groups().any(|group| declared[group] == 1 && self.groups[group].creature.needs_company) {
            return Some(Claim::Company);
        }
        if let Some(foe) = (0..engaging.len()).find(|&foe| (1..self.puzzle.foes[foe].least).contains(&engaging[foe])) {
            return Some(Claim::Engaged(foe));
        }
        let credited = || relaxed.pairs.iter().filter(|paired| !paired.credited.is_empty());
        let is_credited_twice = |one: &&Paired| {
            let mut rivals = credited().filter(|other| other.foe == one.foe && other.credited != one.credited);
            rivals.any(|other| !other.credited.is_disjoint(&one.credited))
        };
        credited().find(is_credited_twice).map(|paired| Claim::Paired(paired.group, paired.foe))
    }

    /// The assumptions with the claim false, and with it true.
    fn cases(&self, assumed: &Assumed, claim: Claim) -> [Assumed; 2] {
        [false, true].map(|holds| {
            let mut case = assumed.clone();
            case.0.insert(claim, holds);
            if let Claim::Engaged(foe) = claim {
                let follows =
                    |&other: &usize| if holds { self.precedes(other, foe) } else { self.precedes(foe, other) };
                case.0.extend((0..self.puzzle.foes.len()).filter(follows).map(|other| (Claim::Engaged(other), holds)));
            }
            case
        })
    }

    /// Whether there is no need to try engaging the second foe without the first. That counts like foes together.
    fn precedes(&self, first: usize, second: usize) -> bool {
        self.can_replace(first, second) && (first < second || !self.can_replace(second, first))
    }

    /// Whether the creatures on one foe could always go to the other instead, and obey as much.
    fn can_replace(&self, new: usize, old: usize) -> bool {
        let foes = &self.puzzle.foes;
        let can_move = |Group { creature, .. }: &Group| {
            creature.pairings.get(&old).is_none_or(|old| {
                creature
                    .pairings
                    .get(&new)
                    .is_some_and(|new| new.obeys >= old.obeys && new.meets.is_superset(&old.meets))
            })
        };
        foes[new].least <= foes[old].least && foes[new].most >= foes[old].most && self.groups.iter().all(can_move)
    }

    fn declaration(&self, relaxed: &Relaxed) -> Vec<Pair> {
        let mut members: Vec<_> = self.groups.iter().map(|group| group.places.iter().cycle()).collect();
        let mut declaration = Vec::new();
        for &Paired { group, foe, count, .. } in &relaxed.pairs {
            declaration.extend(members[group].by_ref().take(count).map(|&creature| (creature, foe)));
        }
        declaration.sort_unstable();
        declaration
    }
}
