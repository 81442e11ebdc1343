//! The solver against brute force, on small seeded problems.

use super::solver::{CLASSES, Goal, Need, Problem, Supply, Yield};
use super::stock::Stores;
use crate::Random;

/// Three classes for the cost, and one for what converters need.
const INPUT: u8 = 3;

fn problem(random: &mut Random) -> Problem {
    let stores = Stores { sizes: vec![random.below(2), random.below(3)], accounts: vec![vec![0], vec![0, 1], vec![1]] };
    let mut problem = Problem { life: random.below(4), drawn: stores.untouched(), stores, ..Problem::default() };
    problem.drawn[1] = random.below(4) / 3;
    problem.need[..3].iter_mut().for_each(|need| *need = random.below(3));
    let any_yield = |random: &mut Random| Yield { pays: random.below(16) as u16, amount: 1 + random.below(5) / 4 };
    problem.pooled = random.below(2) as u16;
    problem.yields.extend((0..problem.pooled).map(|_| any_yield(random)));
    for source in 0..random.below(6) {
        for _ in 0..=random.below(4) / 3 {
            let start = problem.yields.len() as u16;
            problem.yields.extend((0..=random.below(4) / 3).map(|_| any_yield(random)));
            problem.supplies.push(Supply {
                source,
                yields: start..problem.yields.len() as u16,
                input: (random.below(5) == 0).then_some((INPUT, 1)).into_iter().collect(),
                harm: random.below(5) / 3,
                life: random.below(6) / 4 * 2,
                draws: (random.below(3) == 0).then(|| (random.below(3), 1 + random.below(4) / 3)).into_iter().collect(),
            });
        }
    }
    problem
}

fn units(problem: &Problem, yields: std::ops::Range<u16>) -> impl Iterator<Item = u16> {
    yields.map(|place| problem.yields[usize::from(place)]).flat_map(|it| (0..it.amount).map(move |_| it.pays))
}

fn can_meet(need: Need, pool: &[u16]) -> bool {
    let Some(class) = (0..CLASSES).find(|&class| need[class] > 0) else { return true };
    (0..pool.len()).filter(|&place| pool[place] >> class & 1 == 1).any(|place| {
        let mut less = need;
        less[class] -= 1;
        can_meet(less, &[&pool[..place], &pool[place + 1..]].concat())
    })
}

/// Whether the stores have enough, trying each way to divide the account that draws on both kinds.
fn has_enough<'a>(problem: &Problem, supplies: impl Iterator<Item = &'a Supply>) -> bool {
    let (mut drawn, sizes) = (problem.drawn.clone(), &problem.stores.sizes);
    supplies.flat_map(|supply| &supply.draws).for_each(|&(account, amount)| drawn[account as usize] += amount);
    (0..=drawn[1]).any(|first| drawn[0] + first <= sizes[0] && drawn[2] + drawn[1] - first <= sizes[1])
}

/// The least harm of any sequence of activations that pays, each converter being paid for as it is activated.
fn least_harm(problem: &Problem, used: &mut Vec<usize>, pool: &[u16]) -> Option<u32> {
    let taken = |used: &[usize]| used.iter().map(|&place| problem.supplies[place].clone()).collect::<Vec<_>>();
    let is_paid = can_meet(problem.need, pool) && has_enough(problem, taken(used).iter());
    let mut best = is_paid.then(|| taken(used).iter().map(|supply| supply.harm).sum());
    for (place, supply) in problem.supplies.iter().enumerate() {
        let earlier = taken(used);
        let clashes = earlier.iter().any(|other| other.source == supply.source)
            || !has_enough(problem, earlier.iter().chain([supply]));
        let life: u32 = earlier.iter().map(|other| other.life).sum();
        let is_out_of_order = supply.input.is_empty()
            && used.last().is_some_and(|&last| last > place || !problem.supplies[last].input.is_empty());
        if clashes || is_out_of_order || life + supply.life > problem.life {
            continue;
        }
        let payers = (0..pool.len()).filter(|&unit| pool[unit] >> INPUT & 1 == 1).map(Some);
        for payer in if supply.input.is_empty() { vec![None] } else { payers.collect() } {
            let kept = (0..pool.len()).filter(|&unit| Some(unit) != payer).map(|unit| pool[unit]);
            let pool: Vec<u16> = kept.chain(units(problem, supply.yields.clone())).collect();
            used.push(place);
            best = best.into_iter().chain(least_harm(problem, used, &pool)).min();
            used.pop();
        }
    }
    best
}

#[test]
fn the_solver_finds_the_least_harmful_payment_whenever_there_is_one() {
    let (mut payable, mut converting) = (0, 0);
    for seed in 0..4_000 {
        let problem = problem(&mut Random::new(seed, 1));
        let expected = least_harm(&problem, &mut Vec::new(), &units(&problem, 0..problem.pooled).collect::<Vec<_>>());
        assert_eq!(problem.solve(Goal::Any).map(|found| found.is_some()), Ok(expected.is_some()), "seed {seed}");
        let Some(solution) = problem.solve(Goal::Best).unwrap() else { continue };
        let used = || solution.used.iter().map(|&place| &problem.supplies[usize::from(place)]);
        assert_eq!(Some(used().map(|supply| supply.harm).sum()), expected, "seed {seed}");
        assert!(has_enough(&problem, used()), "seed {seed}");
        payable += 1;
        converting += used().filter(|supply| !supply.input.is_empty()).count();
    }
    assert!(payable > 500 && converting > 50, "the problems are too easy or too hard: {payable}, {converting}");
}
