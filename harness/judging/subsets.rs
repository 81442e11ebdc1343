//! Listing combinations, up to a number of them.

/// The most that any of these lists. A list of this length may be incomplete.
pub(super) const MOST: usize = 64;

/// The subsets with from `min` to `max` of the items.
pub(super) fn subsets<T: Clone>(items: &[T], min: usize, max: usize) -> Vec<Vec<T>> {
    fn add<T: Clone>(items: &[T], more: usize, taken: &mut Vec<T>, all: &mut Vec<Vec<T>>) {
        if more == 0 {
            return all.push(taken.clone());
        }
        for place in 0..(items.len() + 1).saturating_sub(more) {
            if all.len() < MOST {
                taken.push(items[place].clone());
                add(&items[place + 1..], more - 1, taken, all);
                taken.pop();
            }
        }
    }
    let mut all = Vec::new();
    for size in min..=max.min(items.len()) {
        if all.len() < MOST {
            add(items, size, &mut Vec::new(), &mut all);
        }
    }
    all
}

/// The sequences of this length in which each item is one that `next` allows after those before it.
pub(super) fn sequences<T: Clone>(length: usize, next: impl Fn(&[T]) -> Vec<T>) -> Vec<Vec<T>> {
    let mut all = vec![Vec::new()];
    for _ in 0..length {
        let longer =
            all.iter().flat_map(|start: &Vec<T>| next(start).into_iter().map(|item| [&start[..], &[item]].concat()));
        all = longer.take(MOST).collect();
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_are_whole_or_as_long_as_they_can_be() {
        assert_eq!(subsets(&[1, 2, 3], 2, 9), [vec![1, 2], vec![1, 3], vec![2, 3], vec![1, 2, 3]]);
        assert_eq!(subsets(&[0; 200], 100, 150).len(), MOST);
        let unused = |start: &[u8]| (0..3).filter(|item| !start.contains(item)).collect();
        assert_eq!(sequences(3, unused).len(), 6);
    }
}
