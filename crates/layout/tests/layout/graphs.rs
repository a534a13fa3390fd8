//! Graphs to lay out.

use irlens_layout::{Cycle, Edge, Graph, Node, Size};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::{Dfs, Walker};
use proptest::collection::vec;
use proptest::prelude::*;

/// The graph with these edges, boxes of one size and no cycle forest.
pub fn graph(edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let edges: Vec<_> = edges.into_iter().map(|(from, to)| Edge { from, to }).collect();
    let count = edges.iter().map(|edge| edge.from.max(edge.to) + 1).max().unwrap_or(0);
    let node = Node { size: Size { width: 120, height: 40 }, cycle: None };
    Graph { nodes: vec![node; count], edges, cycles: Vec::new() }
}

/// Mostly short forward edges, as in real code, among switches, self loops, duplicates, jumps into
/// cycles and unreachable nodes. Equal widths are common, since they make lines coincide.
pub fn arbitrary() -> impl Strategy<Value = Graph> {
    let step = || prop_oneof![6 => 1..4_isize, 1 => -5..=0_isize, 1 => -40..40_isize];
    let fan = (1..30_isize).prop_map(|cases| (1..=cases).collect());
    let steps = prop_oneof![20 => vec(step(), 1..=2), 1 => vec(step(), 0..24), 1 => fan];
    let width = prop_oneof![Just(120), 40..500];
    (vec((width, 16..200, steps), 1..40), any::<bool>()).prop_map(|(blocks, is_sparse)| {
        let mut graph = Graph::default();
        for (from, &(width, height, ref steps)) in blocks.iter().enumerate() {
            graph.nodes.push(Node { size: Size { width, height }, cycle: None });
            // Dead ends make for wide rows.
            let steps = if is_sparse && from % 5 != 0 { &[][..] } else { steps };
            let targets = steps.iter().filter_map(|&step| from.checked_add_signed(step));
            graph.edges.extend(targets.filter(|&to| to < blocks.len()).map(|to| Edge { from, to }));
        }
        graph
    })
}

/// Fills in the forest by its definition: a cycle is a strongly connected set of reachable nodes,
/// and its children are the cycles that remain without its header.
pub fn with_cycles(mut graph: Graph) -> Graph {
    let whole = among(&graph, |_| true);
    let reachable: Vec<_> = Dfs::new(&whole, NodeIndex::new(0)).iter(&whole).collect();
    let mut pending = vec![(reachable.clone(), None)];
    while let Some((nodes, parent)) = pending.pop() {
        let part = among(&graph, |node| nodes.contains(&NodeIndex::new(node)));
        for mut members in kosaraju_scc(&part) {
            if members.len() > 1 || part.contains_edge(members[0], members[0]) {
                let cycle = Some(graph.cycles.len());
                members.iter().for_each(|node| graph.nodes[node.index()].cycle = cycle);
                members.sort_by_key(|node| reachable.iter().position(|other| other == node));
                graph.cycles.push(Cycle { header: members.remove(0).index(), parent });
                pending.push((members, cycle));
            }
        }
    }
    graph
}

/// All the nodes, and the edges between those that are kept.
fn among(graph: &Graph, keep: impl Fn(usize) -> bool) -> DiGraph<(), ()> {
    let mut part = DiGraph::new();
    let nodes: Vec<_> = graph.nodes.iter().map(|_| part.add_node(())).collect();
    let edges = graph.edges.iter().filter(|edge| keep(edge.from) && keep(edge.to));
    part.extend_with_edges(edges.map(|edge| (nodes[edge.from], nodes[edge.to])));
    part
}
