//! A flow of the greatest worth through a network in layers.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use ac_library::{Dsu, MinCostFlowGraph};

/// The worth of one requirement. It divides evenly among up to 16 creatures.
pub(super) const WHOLE: u64 = 720_720;

pub(super) const SOURCE: usize = 0;
pub(super) const SINK: usize = 1;

/// The nodes below this are common to the whole network: the source, the sink, and three for the caller to use.
const COMMON: usize = 5;

/// How many arcs lie on every path from the source to the sink.
const DEPTH: i128 = 5;

/// Meeting a lower bound outweighs all worth, and worth outweighs all reluctance. No arc weighs as much as `CEILING`.
const WORTH: i128 = 1 << 40;
const LOWER_BOUND: i128 = 1 << 96;
const CEILING: i128 = 2 * LOWER_BOUND;

pub(super) struct Arc {
    pub from: usize,
    pub to: usize,
    /// How many units it must and can carry.
    pub carries: RangeInclusive<usize>,
    /// For each unit.
    pub worth: u64,
    /// For each unit. It only breaks ties.
    pub reluctance: usize,
}

impl Arc {
    pub fn new(from: usize, to: usize, carries: RangeInclusive<usize>) -> Self {
        Self { from, to, carries, worth: 0, reluctance: 0 }
    }
}

pub(super) struct Network {
    nodes: usize,
    arcs: Vec<Arc>,
}

impl Network {
    pub fn new() -> Self {
        Self { nodes: COMMON, arcs: Vec::new() }
    }

    pub fn node(&mut self) -> usize {
        self.nodes += 1;
        self.nodes - 1
    }

    /// Adds an arc, and returns its place.
    pub fn add(&mut self, arc: Arc) -> usize {
        self.arcs.push(arc);
        self.arcs.len() - 1
    }

    /// What each arc carries in a best flow of at most so many units, if the lower bounds can be met.
    pub fn best_flow(&self, most: usize) -> Option<Vec<usize>> {
        let mut graph = MinCostFlowGraph::<i128>::new(self.nodes);
        let mut edges = Vec::with_capacity(self.arcs.len());
        for arc in &self.arcs {
            let (due, spare) = (*arc.carries.start(), arc.carries.end().checked_sub(*arc.carries.start())?);
            let cost = CEILING - i128::from(arc.worth) * WORTH + arc.reluctance as i128;
            let mut edge =
                |units: usize, cost| (units > 0).then(|| graph.add_edge(arc.from, arc.to, units as i128, cost));
            edges.push([edge(due, cost - LOWER_BOUND), edge(spare, cost)]);
        }
        // Units that would gain nothing go round the network.
        graph.add_edge(SOURCE, SINK, most as i128, DEPTH * CEILING);
        graph.flow(SOURCE, SINK, most as i128);
        let carried = |edge: Option<usize>| edge.map_or(0, |edge| graph.get_edge(edge).flow as usize);
        let total = |(arc, &[due, spare]): (&Arc, &[_; 2])| {
            (carried(due) == *arc.carries.start()).then(|| carried(due) + carried(spare))
        };
        self.arcs.iter().zip(&edges).map(total).collect()
    }

    /// The worth of a flow in whole requirements.
    pub fn worth(&self, flow: &[usize]) -> u32 {
        (self.arcs.iter().zip(flow).map(|(arc, &units)| arc.worth * units as u64).sum::<u64>() / WHOLE) as u32
    }

    /// The same, rounded down in each of the parts that only the common nodes connect.
    pub fn worth_by_parts(&self, flow: &[usize]) -> u32 {
        let mut parts = Dsu::new(self.nodes);
        for arc in self.arcs.iter().filter(|arc| arc.from.min(arc.to) >= COMMON) {
            parts.merge(arc.from, arc.to);
        }
        let mut worths = BTreeMap::<usize, u64>::new();
        for (arc, &units) in self.arcs.iter().zip(flow).filter(|(_, units)| **units > 0) {
            *worths.entry(parts.leader(arc.from.max(arc.to))).or_default() += arc.worth * units as u64;
        }
        worths.into_values().map(|worth| (worth / WHOLE) as u32).sum()
    }
}
