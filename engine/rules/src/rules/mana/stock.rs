//! What costs use up besides mana, and whether there is enough for several of them at once.

use std::collections::BTreeMap;

use smallvec::{SmallVec, smallvec};

use super::Claim;
use crate::interface::{Entity, ObjectId};
use crate::state::Thing;
use crate::vocabulary::Counter;

/// Something that costs compete for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stock {
    Object(ObjectId, Claim),
    Counters(Entity, Option<Counter>),
    Library,
    /// A permanent's being there to turn mana into other mana. Each use takes a little, and sacrificing it takes all.
    Service(ObjectId),
}

/// A need for so much, from any of some stocks.
#[derive(Clone, PartialEq)]
pub(crate) struct Demand {
    /// Each with how much of it there is.
    pub from: SmallVec<[(Stock, u32); 1]>,
    pub amount: u32,
}

impl Demand {
    pub fn on(id: ObjectId, claim: Claim) -> Self {
        Self { from: smallvec![(Stock::Object(id, claim), 1)], amount: 1 }
    }

    pub fn among(options: impl IntoIterator<Item = Thing>, claim: Claim, amount: u32) -> Self {
        let objects = options.into_iter().filter_map(Thing::object);
        Self { from: objects.map(|object| (Stock::Object(object.id, claim), 1)).collect(), amount }
    }

    pub fn taps(&self) -> bool {
        matches!(self.from[..], [(Stock::Object(_, Claim::Tap), _), ..])
    }

    pub fn can_all_be_met(demands: &[Self]) -> bool {
        if let [only] = demands {
            return only.amount <= only.from.iter().map(|(_, size)| size).sum();
        }
        let (stores, accounts) = Stores::new(&(0..).zip(demands).collect::<Vec<_>>());
        let mut drawn = stores.untouched();
        for (account, demand) in accounts.into_iter().zip(demands) {
            account.into_iter().for_each(|account| drawn[account] += demand.amount);
        }
        stores.hold(&drawn)
    }
}

/// How much has been drawn on each account.
pub(super) type Drawn = SmallVec<[u32; 4]>;

/// The stocks that might run short. Objects that all the same demands can use are of one kind and are only counted, so
/// that a search need not care which of them goes where.
#[derive(Clone, Default)]
pub(super) struct Stores {
    /// By kind.
    pub sizes: Vec<u32>,
    /// The kinds that each account draws on.
    pub accounts: Vec<Vec<usize>>,
}

/// The place of a value in a list, at whose end it is put if it is new.
pub(super) fn place_in<T: PartialEq>(list: &mut Vec<T>, value: T) -> usize {
    list.iter().position(|known| *known == value).unwrap_or_else(|| {
        list.push(value);
        list.len() - 1
    })
}

/// The most that some demands can come to. Those of one source are next to each other, and only one of them is made.
#[derive(Clone, Default)]
struct Total {
    sum: u32,
    /// The last source, and its share of the sum.
    last: Option<(u32, u32)>,
}

impl Total {
    fn add(&mut self, source: u32, amount: u32) {
        let counted = self.last.filter(|(last, _)| *last == source).map_or(0, |(_, counted)| counted);
        self.sum = self.sum.saturating_add(amount.saturating_sub(counted));
        self.last = Some((source, counted.max(amount)));
    }
}

impl Stores {
    /// For demands that are each given with their source: the stores, and the account of each that might not be met.
    pub fn new(demands: &[(u32, &Demand)]) -> (Self, Vec<Option<usize>>) {
        let mut lists = Vec::new();
        let list_of: Vec<_> = demands.iter().map(|(_, demand)| place_in(&mut lists, &demand.from[..])).collect();
        let mut totals = vec![Total::default(); lists.len()];
        demands.iter().zip(&list_of).for_each(|((source, it), &list)| totals[list].add(*source, it.amount));

        // For each stock: its size, the lists that offer a choice of it, and whether it is short even without those.
        let mut stocks = BTreeMap::<Stock, (u32, Vec<usize>, bool)>::new();
        for (place, list) in lists.iter().enumerate() {
            for &(stock, size) in *list {
                let (_, choices, is_short) = stocks.entry(stock).or_insert((size, Vec::new(), false));
                if list.len() > 1 { choices.push(place) } else { *is_short |= totals[place].sum > size }
            }
        }
        let (mut stores, mut kinds, mut kind_of) = (Self::default(), Vec::new(), BTreeMap::new());
        for (&stock, (size, choices, is_short)) in &stocks {
            if *is_short || !choices.is_empty() {
                let kind = place_in(&mut kinds, (choices, is_short.then_some(stock)));
                stores.sizes.resize(kinds.len(), 0);
                stores.sizes[kind] += size;
                kind_of.insert(stock, kind);
            }
        }
        let kinds_in = |list: &&[(Stock, u32)]| {
            let mut kinds: Vec<_> = list.iter().filter_map(|(stock, _)| kind_of.get(stock).copied()).collect();
            kinds.sort_unstable();
            kinds.dedup();
            kinds
        };
        let reached: Vec<_> = lists.iter().map(kinds_in).collect();
        let mut account = |list: usize| {
            let is_shared = |kind| reached.iter().filter(|kinds| kinds.contains(kind)).nth(1).is_some();
            let is_short = totals[list].sum > lists[list].iter().map(|(_, size)| size).sum();
            (is_short || reached[list].iter().any(is_shared))
                .then(|| place_in(&mut stores.accounts, reached[list].clone()))
        };
        let accounts: Vec<_> = (0..lists.len()).map(&mut account).collect();
        (stores, list_of.into_iter().map(|list| accounts[list]).collect())
    }

    pub fn untouched(&self) -> Drawn {
        smallvec![0; self.accounts.len()]
    }

    /// Whether there is enough for every account, which is a question of maximum flow.
    pub fn hold(&self, drawn: &[u32]) -> bool {
        let kinds = self.sizes.len();
        let mut allotment = Allotment {
            accounts: &self.accounts,
            spare: self.sizes[..].into(),
            given: smallvec![0; kinds * drawn.len()],
            seen: smallvec![false; kinds],
        };
        drawn.iter().enumerate().all(|(account, &amount)| {
            let mut owed = amount;
            while owed > 0 {
                allotment.seen.fill(false);
                match allotment.serve(account, owed) {
                    0 => return false,
                    served => owed -= served,
                }
            }
            true
        })
    }
}

struct Allotment<'a> {
    accounts: &'a [Vec<usize>],
    spare: SmallVec<[u32; 8]>,
    /// By account and then kind.
    given: SmallVec<[u32; 32]>,
    seen: SmallVec<[bool; 8]>,
}

impl Allotment<'_> {
    /// Finds up to so much for an account, if need be by sending another to a different kind, and says how much.
    fn serve(&mut self, account: usize, most: u32) -> u32 {
        let (accounts, kinds) = (self.accounts, self.spare.len());
        for &kind in &accounts[account] {
            if std::mem::replace(&mut self.seen[kind], true) {
                continue;
            }
            let mut served = most.min(self.spare[kind]);
            self.spare[kind] -= served;
            for other in 0..accounts.len() {
                let held = self.given[other * kinds + kind];
                if served == 0 && held > 0 {
                    served = self.serve(other, most.min(held));
                    self.given[other * kinds + kind] -= served;
                }
            }
            if served > 0 {
                self.given[account * kinds + kind] += served;
                return served;
            }
        }
        0
    }
}
