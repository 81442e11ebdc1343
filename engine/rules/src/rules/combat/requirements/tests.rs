//! The search against brute force on small seeded puzzles, and on large ones whose answer is known.

use super::*;
use crate::Random;

fn below(random: &mut Random, bound: usize) -> usize {
    random.below(bound as u32) as usize
}

/// Creatures and foes are often repeated, since the search treats those specially.
fn small_blocks(random: &mut Random) -> Puzzle {
    let foe = |random: &mut Random| Foe {
        least: [1, 1, 2, 2, 3][below(random, 5)],
        most: [1, 2, usize::MAX, usize::MAX, usize::MAX][below(random, 5)],
    };
    let mut foes = vec![foe(random), foe(random), foe(random)];
    let has_twins = random.below(2) == 0;
    if has_twins {
        foes[2] = foes[0];
    }
    let mut creatures = Vec::<Creature>::new();
    for _ in 0..2 + random.below(4) {
        let mut pairings = BTreeMap::new();
        for foe in 0..foes.len() {
            let meets = (0..3).filter(|_| random.below(3) == 0).collect();
            let pairing = Pairing { obeys: random.below(5) / 3, meets, cost: None };
            pairings.extend((random.below(4) > 0).then_some((foe, pairing)));
        }
        if has_twins {
            pairings.remove(&2);
            pairings.extend(pairings.get(&0).cloned().map(|pairing| (2, pairing)));
        }
        let cost = (random.below(8) == 0).then_some(0);
        pairings.values_mut().for_each(|pairing| pairing.cost = cost);
        let capacity = [1, 1, 1, 1, 2, usize::MAX][below(random, 6)];
        let fresh = Creature { obeys: random.below(2), capacity, needs_company: random.below(4) == 0, pairings };
        creatures.push(creatures.last().filter(|_| random.below(3) == 0).cloned().unwrap_or(fresh));
    }
    Puzzle { creatures, foes, most: [1, 2, usize::MAX, usize::MAX][below(random, 4)] }
}

fn small_attacks(random: &mut Random) -> Puzzle {
    let creature = |random: &mut Random| {
        let pairing = |foe| {
            let cost = (random.below(4) == 0).then_some(foe);
            (random.below(4) > 0).then(|| (foe, Pairing { obeys: random.below(5) / 2, cost, ..Pairing::default() }))
        };
        let pairings = (0..2).filter_map(pairing).collect();
        Creature { obeys: 0, capacity: 1, needs_company: random.below(2) == 0, pairings }
    };
    let creatures = (0..=random.below(5)).map(|_| creature(random)).collect();
    Puzzle { creatures, foes: vec![Foe::UNRESTRICTED; 2], most: [1, 2, usize::MAX][below(random, 3)] }
}

fn keeps_restrictions(puzzle: &Puzzle, declaration: &[Pair]) -> bool {
    let declared: BTreeSet<usize> = declaration.iter().map(|pair| pair.0).collect();
    let is_able = |&place: &usize| {
        let creature = &puzzle.creatures[place];
        declaration.iter().filter(|pair| pair.0 == place).count() <= creature.capacity
            && !(creature.needs_company && declared.len() == 1)
    };
    let is_fit = |&(_, foe): &Pair| {
        let Foe { least, most } = puzzle.foes[foe];
        (least..=most).contains(&declaration.iter().filter(|pair| pair.1 == foe).count())
    };
    declaration.is_sorted_by(|a, b| a < b)
        && declared.len() <= puzzle.most
        && declared.iter().all(is_able)
        && declaration.iter().all(is_fit)
}

/// Every declaration that keeps the restrictions.
fn declarations(puzzle: &Puzzle) -> Vec<Vec<Pair>> {
    let mut all = vec![Vec::<Pair>::new()];
    for (place, creature) in puzzle.creatures.iter().enumerate() {
        for &foe in creature.pairings.keys() {
            let has_room = |some: &&Vec<Pair>| some.iter().filter(|pair| pair.0 == place).count() < creature.capacity;
            let more: Vec<_> = all.iter().filter(has_room).map(|some| [some, &[(place, foe)][..]].concat()).collect();
            all.extend(more);
        }
    }
    all.retain(|declaration| keeps_restrictions(puzzle, declaration));
    all
}

fn agrees_with_brute_force(make: fn(&mut Random) -> Puzzle) {
    for seed in 0..1500 {
        let mut random = Random::new(seed, 0);
        let puzzle = make(&mut random);
        let costs = |declaration: &[Pair]| -> BTreeSet<_> {
            declaration.iter().filter_map(|&pair| Some((pair.0, puzzle.pairing(pair).cost?))).collect()
        };
        let all = declarations(&puzzle);
        let scored: Vec<_> = all.iter().map(|it| (costs(it), puzzle.obeyed(it))).collect();
        let is_legal = |given: &[Pair]| {
            let (paid, obeyed) = (costs(given), puzzle.obeyed(given));
            scored.iter().all(|(costs, other)| *other <= obeyed || !costs.is_subset(&paid))
        };
        let demands = Demands::new(puzzle.clone()).unwrap();
        assert!(all.contains(&demands.least) && costs(&demands.least).is_empty(), "seed {seed}: {puzzle:?}");
        assert!(is_legal(&demands.least), "seed {seed}: {puzzle:?}");
        for given in (0..4).map(|_| &all[below(&mut random, all.len())]) {
            assert_eq!(
                demands.better_than(given).map(|it| it.is_none()),
                Ok(is_legal(given)),
                "seed {seed}: {given:?} in {puzzle:?}"
            );
        }
        if demands.leave_no_choice(puzzle.creatures.len()) {
            assert_eq!(all.iter().filter(|it| is_legal(it)).count(), 1, "seed {seed}: {puzzle:?}");
        }
    }
}

#[test]
fn blocks_agree_with_brute_force() {
    agrees_with_brute_force(small_blocks);
}

#[test]
fn attacks_agree_with_brute_force() {
    agrees_with_brute_force(small_attacks);
}

/// The most that 50 creatures obey against 50 foes that must be blocked, each by at least so many.
fn most_of_fifty(least: usize, obeys: u32, mut can_block: impl FnMut(usize, usize) -> bool) -> u32 {
    let creature = |place| {
        let pairing = |foe| (foe, Pairing { meets: [0].into(), ..Pairing::default() });
        let pairings = (0..50).filter(|&foe| can_block(place, foe)).map(pairing).collect();
        Creature { obeys, capacity: 1, needs_company: false, pairings }
    };
    let (creatures, foes) = ((0..50).map(creature).collect(), vec![Foe { least, most: usize::MAX }; 50]);
    let Demands { puzzle, least } = Demands::new(Puzzle { creatures, foes, most: usize::MAX }).unwrap();
    assert!(keeps_restrictions(&puzzle, &least));
    puzzle.obeyed(&least)
}

#[test]
fn fifty_against_fifty_are_decided() {
    for (least, obeys) in [(1, 0), (2, 0), (3, 0), (1, 1), (2, 1), (3, 1)] {
        let expected = 50 / least as u32 + 50 * obeys;
        assert_eq!(most_of_fifty(least, obeys, |_, _| true), expected);
        // No two are alike, as with skulk and fifty different powers.
        assert_eq!(most_of_fifty(least, obeys, |blocker, foe| blocker <= foe), expected);
        assert_eq!(most_of_fifty(least, obeys, |blocker, foe| blocker != foe), expected);
    }
}

#[test]
fn odd_crowds_cannot_all_pair_up() {
    // Ten crowds of five each have one left over, and two of those can block the foe that is open to all.
    assert_eq!(most_of_fifty(2, 0, |blocker, foe| blocker / 5 == foe / 5), 20);
    assert_eq!(most_of_fifty(2, 0, |blocker, foe| blocker / 5 == foe / 5 || foe == 0), 21);
}
