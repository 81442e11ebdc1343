//! Finding a declaration that obeys as many requirements as the restrictions allow (508.1d, 509.1c).

/// Past this many steps, the best declaration found so far stands for the maximum.
const MOST_STEPS: u32 = 200_000;

/// A question about a whole declaration.
type Judge<'a, A, B, T> = &'a dyn Fn(&[(A, B)]) -> T;

/// Each creature's options, with the number of requirements that each would obey.
pub(super) struct Puzzle<'a, A, B> {
    pub creatures: Vec<(A, Vec<(B, u32)>)>,
    /// Requirements that one pair does not settle alone, such as "must be blocked", and the most that they can give.
    pub bonus: (Judge<'a, A, B, u32>, u32),
    pub is_legal: Judge<'a, A, B, bool>,
}

struct Search<A, B> {
    chosen: Vec<(A, B)>,
    best: (Vec<(A, B)>, u32),
    steps: u32,
}

impl<A: Copy, B: Copy> Puzzle<'_, A, B> {
    /// A best declaration, and how many requirements it obeys.
    pub fn solve(mut self) -> (Vec<(A, B)>, u32) {
        for (_, options) in &mut self.creatures {
            options.sort_by_key(|(_, gain)| std::cmp::Reverse(*gain));
        }
        // Creatures with nothing required of them matter only as company.
        self.creatures.sort_by_key(|(_, options)| std::cmp::Reverse(most(options)));
        let ceiling = self.creatures.iter().map(|(_, options)| most(options)).sum::<u32>() + self.bonus.1;
        let mut search = Search { chosen: Vec::new(), best: (Vec::new(), 0), steps: 0 };
        self.descend(&mut search, 0, 0, ceiling);
        search.best
    }

    fn descend(&self, search: &mut Search<A, B>, first: usize, gained: u32, mut ceiling: u32) {
        search.steps += 1;
        let has_nothing_due = self.creatures.get(first).is_none_or(|(_, options)| most(options) == 0);
        let score =
            if has_nothing_due || search.chosen.len() < 8 { gained + (self.bonus.0)(&search.chosen) } else { 0 };
        if score > search.best.1 && (self.is_legal)(&search.chosen) {
            search.best = (search.chosen.clone(), score);
        }
        for (place, (creature, options)) in self.creatures.iter().enumerate().skip(first) {
            for &(option, gain) in options {
                let ceiling = ceiling - most(options) + gain;
                if ceiling > search.best.1 && search.steps < MOST_STEPS {
                    search.chosen.push((*creature, option));
                    self.descend(search, place + 1, gained + gain, ceiling);
                    search.chosen.pop();
                }
            }
            ceiling -= most(options);
        }
    }
}

fn most<B>(options: &[(B, u32)]) -> u32 {
    options.first().map_or(0, |(_, gain)| *gain)
}
