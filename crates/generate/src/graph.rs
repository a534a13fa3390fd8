//! Arbitrary control flow.

use petgraph::algo::dominators::{Dominators, simple_fast};
use petgraph::graph::{DiGraph, NodeIndex};

use crate::Random;

/// Each block's successors. There are self loops, double edges, irreducible cycles and unreachable
/// blocks, and no edge enters block 0.
pub fn graph(seed: u64) -> Vec<Vec<usize>> {
    tangle(&mut Random::new(seed), 20)
}

fn tangle(random: &mut Random, size_limit: usize) -> Vec<Vec<usize>> {
    let len = 2 + random.below(size_limit - 2);
    let successors = |_| {
        let count = if random.chance(80) { 1 + random.below(2) } else { random.below(5) };
        (0..count).map(|_| 1 + random.below(len - 1)).collect()
    };
    (0..len).map(successors).collect()
}

/// A graph with what it takes to write values into it. Block K is called `%bK`.
pub(crate) struct Shape {
    pub successors: Vec<Vec<usize>>,
    dominators: Dominators<NodeIndex>,
}

impl Shape {
    /// A shape of fewer than `size_limit` blocks. About every second one is reducible by design.
    pub fn random(random: &mut Random, size_limit: usize) -> Self {
        let graph = tangle(random, size_limit);
        if random.chance(50) {
            return Self::new(graph);
        }
        let keep = |is_kept: &dyn Fn(usize, usize) -> bool| {
            let targets = |(from, targets): (usize, &Vec<usize>)| {
                let next = Some(from + 1).filter(|&next| next < graph.len() && targets.len() == 1);
                targets.iter().copied().filter(|&to| is_kept(from, to)).chain(next).collect()
            };
            Self::new(graph.iter().enumerate().map(targets).collect())
        };
        let forward = keep(&|from, to| from < to);
        keep(&|from, to| from < to || forward.dominators(from).any(|above| above == to))
    }

    fn new(successors: Vec<Vec<usize>>) -> Self {
        let mut graph = DiGraph::new();
        let nodes: Vec<_> = successors.iter().map(|_| graph.add_node(())).collect();
        for (&from, targets) in nodes.iter().zip(&successors) {
            targets.iter().for_each(|&to| _ = graph.add_edge(from, nodes[to], ()));
        }
        Self { dominators: simple_fast(&graph, nodes[0]), successors }
    }

    /// `block` and those that dominate it, nearest first; none if it is unreachable.
    pub fn dominators(&self, block: usize) -> impl Iterator<Item = usize> {
        let above = self.dominators.dominators(NodeIndex::new(block));
        above.into_iter().flatten().map(NodeIndex::index)
    }

    /// The entries of a phi in `block`, which is asked once for the `value` from each predecessor.
    /// `None` if there are no predecessors.
    pub fn entries(&self, block: usize, mut value: impl FnMut(usize) -> String) -> Option<String> {
        let mut entries = Vec::new();
        for (from, targets) in self.successors.iter().enumerate() {
            let edges = targets.iter().filter(|&&to| to == block).count();
            if edges > 0 {
                entries.extend(vec![format!("[ {}, %b{from} ]", value(from)); edges]);
            }
        }
        (!entries.is_empty()).then(|| entries.join(", "))
    }

    /// A `switch` on the typed `selector` to the successors of `block`. Case K is `value(K)`.
    pub fn switch(&self, block: usize, selector: &str, value: impl Fn(usize) -> String) -> String {
        let targets = &self.successors[block];
        let case = |(case, to)| format!("{}, label %b{to} ", value(case));
        let cases: String = targets[1..].iter().enumerate().map(case).collect();
        format!("switch {selector}, label %b{} [ {cases}]", targets[0])
    }
}
