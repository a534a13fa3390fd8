use irlens_analysis::DomTree;
use irlens_ir::{BlockId, Cfg};
use petgraph::algo::dominators::simple_fast;
use proptest::prelude::*;

use crate::graphs::{function, graph, seeded, two_way_chain};

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn dominators_equal_petgraphs(graph in graph()) {
        let function = function(&graph);
        let tree = DomTree::new(&function);
        let expected = simple_fast(Cfg(&function), function.entry());
        for block in function.blocks() {
            prop_assert_eq!(tree.parent(block), expected.immediate_dominator(block));
            let above: Option<Vec<_>> = expected.dominators(block).map(Iterator::collect);
            prop_assert_eq!(tree.is_reachable(block), above.is_some());
            for other in function.blocks() {
                let dominates = above.as_ref().is_none_or(|above| above.contains(&other));
                prop_assert_eq!(tree.dominates(other, block), dominates);
            }
        }
    }

    #[test]
    fn an_edge_dominates_what_its_removal_cuts_off(graph in graph()) {
        let whole = function(&graph);
        let tree = DomTree::new(&whole);
        for (from, _) in tree.preorder() {
            for (index, to) in whole.successors(from).enumerate() {
                let mut cut = graph.clone();
                cut[from.index()].remove(index);
                let cut = function(&cut);
                let rest = DomTree::new(&cut);
                for (block, _) in tree.preorder() {
                    let is_single = whole.successors(from).filter(|&next| next == to).count() == 1;
                    let expected = is_single && !rest.is_reachable(block);
                    prop_assert_eq!(tree.edge_dominates(from, to, block), expected);
                }
            }
        }
    }
}

#[test]
fn a_deep_tree_needs_no_stack() {
    let function = function(&two_way_chain(100_000));
    assert_eq!(DomTree::new(&function).preorder().last(), Some((BlockId::at(99_999), 99_999)));
}
