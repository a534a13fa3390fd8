use std::collections::BTreeSet;

use irlens_analysis::{CycleId, CycleInfo, DomTree};
use irlens_generate::Family;
use irlens_ir::{BlockId, FuncId, Function, Module};
use irlens_transform::split::{self, Split};
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::graphs::{function, graph, seeded, two_way_chain};

type Blocks = BTreeSet<BlockId>;

/// The largest strongly connected parts of `region` that have an edge.
fn components(function: &Function, region: &Blocks) -> BTreeSet<Blocks> {
    let edges = region.iter().flat_map(|&from| function.successors(from).map(move |to| (from, to)));
    let inner = edges.filter(|(_, to)| region.contains(to));
    let graph: DiGraph<(), ()> =
        DiGraph::from_edges(inner.map(|(from, to)| (from.index() as u32, to.index() as u32)));
    let parts = kosaraju_scc(&graph).into_iter();
    let cyclic = parts.filter(|part| part.len() > 1 || graph.contains_edge(part[0], part[0]));
    cyclic.map(|part| part.iter().map(|node| BlockId::at(node.index())).collect()).collect()
}

fn children(cycles: &CycleInfo, parent: Option<CycleId>) -> BTreeSet<Blocks> {
    let children = cycles.iter().filter(|&cycle| cycles.parent(cycle) == parent);
    children.map(|cycle| cycles.blocks(cycle).iter().copied().collect()).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn cycles_are_the_components_left_without_the_outer_headers(graph in graph()) {
        let function = function(&graph);
        let cycles = CycleInfo::new(&function);
        let reachable: Blocks = DomTree::new(&function).preorder().map(|(block, _)| block).collect();
        prop_assert_eq!(children(&cycles, None), components(&function, &reachable));
        for cycle in cycles.iter() {
            let body = cycles.blocks(cycle)[1..].iter().copied().collect();
            prop_assert_eq!(children(&cycles, Some(cycle)), components(&function, &body));
        }
    }

    #[test]
    fn entries_and_exits_are_the_ends_of_crossing_edges(graph in graph()) {
        let function = function(&graph);
        let cycles = CycleInfo::new(&function);
        for cycle in cycles.iter() {
            let inside = |block| cycles.blocks(cycle).contains(&block);
            let [mut entries, mut exits, mut exiting] = [const { Blocks::new() }; 3];
            for (from, _) in DomTree::new(&function).preorder() {
                prop_assert_eq!(cycles.contains(cycle, from), inside(from));
                for to in function.successors(from).filter(|&to| inside(to) != inside(from)) {
                    if inside(to) {
                        entries.insert(to);
                    } else {
                        exits.insert(to);
                        exiting.insert(from);
                    }
                }
            }
            prop_assert_eq!(cycles.is_reducible(cycle), entries.len() == 1);
            prop_assert_eq!(cycles.entries(cycle).collect::<Blocks>(), entries);
            prop_assert_eq!(cycles.exiting(cycle).collect::<Blocks>(), exiting);
            prop_assert_eq!(cycles.exits(cycle).len(), exits.len());
            prop_assert_eq!(cycles.exits(cycle).iter().copied().collect::<Blocks>(), exits);
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Where LLVM's cache goes stale. Here the borrow of the function ends the forest at each split.
    #[test]
    fn exits_stay_right_between_splits(seed: u64, picks in vec(any::<Index>(), 8)) {
        let module = irlens_text::read(&Family::Kernels.module(&[seed])).unwrap();
        let Module { mut context, mut functions } = module;
        let function = &mut functions[FuncId::at(0)];
        for pick in picks {
            let edges = |from| function.successors(from).map(move |to| (from, to));
            let (from, to) = *pick.get(&function.blocks().flat_map(edges).collect::<Vec<_>>());
            let cycles = CycleInfo::new(function);
            let left = cycles.innermost(from).filter(|&cycle| !cycles.contains(cycle, to));
            prop_assert!(left.is_none_or(|cycle| cycles.exits(cycle).contains(&to)));
            let left = left.map(|cycle| cycles.header(cycle));
            let is_critical = function.successors(from).len() > 1
                && function.predecessors(to).nth(1).is_some();

            let new = split::apply(&mut context, function, &Split::Edge { from, to }).unwrap();
            let cycles = CycleInfo::new(function);
            for cycle in cycles.iter() {
                let exits = cycles.exits(cycle);
                prop_assert_eq!(exits, cycles.compute_exits(cycle));
                prop_assert!(std::ptr::eq(exits, cycles.exits(cycle)), "the list is shared");
                prop_assert!(!is_critical || left != Some(cycles.header(cycle)) || exits.contains(&new));
            }
        }
    }
}

#[test]
fn a_deep_nest_needs_no_stack() {
    let function = function(&two_way_chain(100_000));
    let cycles = CycleInfo::new(&function);
    assert_eq!(cycles.iter().map(|cycle| cycles.depth(cycle)).max(), Some(99_998));
}
