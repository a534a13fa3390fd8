//! Checks drawings against the rules that every layout keeps, and a few against how they should look.

mod graphs;
mod rules;

use irlens_layout::{Graph, Layout, Rect, layout};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::graphs::{arbitrary, graph, with_cycles};

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(22),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_graph_keeps_the_rules(graph in arbitrary()) {
        checked(&with_cycles(graph));
    }

    #[test]
    fn cycles_need_not_be_in_the_forest(graph in arbitrary()) {
        checked(&graph);
    }
}

fn checked(graph: &Graph) -> Layout {
    let drawing = layout(graph);
    rules::check(graph, &drawing);
    drawing
}

fn draw(edges: &[(usize, usize)]) -> Layout {
    checked(&with_cycles(graph(edges.iter().copied())))
}

fn middle(rect: Rect) -> i32 {
    rect.x + rect.width / 2
}

#[test]
fn an_empty_graph_has_an_empty_drawing() {
    assert!(checked(&Graph::default()).nodes.is_empty());
}

#[test]
fn a_chain_is_straight() {
    assert!(draw(&[(0, 1), (1, 2), (2, 3)]).edges.iter().all(|route| route.points.len() == 2));
}

#[test]
fn a_diamond_is_symmetric_and_in_source_order() {
    let nodes = draw(&[(0, 2), (0, 1), (1, 3), (2, 3)]).nodes;
    assert!(nodes[2].right() < nodes[1].x);
    assert_eq!(middle(nodes[0]), (middle(nodes[1]) + middle(nodes[2])) / 2);
    assert_eq!(middle(nodes[0]), middle(nodes[3]));
}

#[test]
fn an_exit_from_the_header_goes_below_the_whole_cycle() {
    let drawing = draw(&[(0, 1), (1, 2), (1, 4), (2, 3), (3, 1)]);
    assert!(drawing.nodes[4].y > drawing.cycles[0].bottom());
    let back_edges: Vec<_> = drawing.edges.iter().map(|route| route.is_back_edge).collect();
    assert_eq!(back_edges, [false, false, false, false, true]);
}

#[test]
fn an_irreducible_cycle_has_its_chosen_header_on_top() {
    let mut graph = with_cycles(graph([(0, 1), (0, 2), (1, 2), (2, 1)]));
    for (header, other) in [(1, 2), (2, 1)] {
        graph.cycles[0].header = header;
        let nodes = checked(&graph).nodes;
        assert!(nodes[header].bottom() < nodes[other].y);
    }
}

#[test]
fn edges_that_swap_places_stay_apart() {
    for arms in 2..6 {
        let pairs = (0..arms).flat_map(|arm| (0..arms).map(move |join| (1 + arm, 1 + arms + join)));
        let mut graph = graph((1..=arms).map(|arm| (0, arm)).chain(pairs));
        for width in 40..160 {
            graph.nodes[1 + arms..].iter_mut().for_each(|join| join.size.width = width);
            checked(&graph);
        }
    }
}

#[test]
fn a_wide_switch_keeps_its_cases_in_order() {
    let edges: Vec<_> = (2..200).flat_map(|case| [(0, case), (case, 1)]).collect();
    let drawing = draw(&edges);
    assert!(drawing.nodes[2..].is_sorted_by_key(|case| (case.y, case.x)));
    assert!(drawing.size.width < 200 * 120 / 4, "the cases should wrap");
}

#[test]
fn edges_to_one_pad_share_a_trunk() {
    let calls = |count: usize| {
        let edges: Vec<_> =
            (0..count).flat_map(|call| [(call, call + 1), (call, count + 1)]).collect();
        draw(&edges).size.width
    };
    assert_eq!(calls(100), calls(5));
}

/// Recursion would overflow the stack here, and work for each row that an edge skips would not end.
#[test]
fn long_edges_beside_a_long_chain_are_laid_out() {
    let count = 50_000;
    let chain = (0..count).map(|node| (node, node + 1));
    let skips = (0..count / 2).map(|node| (node, count - node));
    let drawing = layout(&graph(chain.chain(skips)));
    assert!(drawing.nodes.is_sorted_by(|upper, lower| upper.bottom() < lower.y));
    assert!(drawing.edges.iter().all(|route| route.points.len() <= 6));
}

/// Each header also leaves the whole nest, so that the edges cross very many borders.
#[test]
fn deeply_nested_cycles_are_laid_out() {
    let depth = 2_000;
    let chain = (0..2 * depth - 1).map(|node| (node, node + 1));
    let turns = |header| [(2 * depth - 1 - header, header), (header, 2 * depth + header)];
    let mut graph = graph(chain.chain((0..depth).flat_map(turns)));
    for header in 0..depth {
        graph.cycles.push(irlens_layout::Cycle { header, parent: header.checked_sub(1) });
        graph.nodes[header].cycle = Some(header);
        graph.nodes[2 * depth - 1 - header].cycle = Some(header);
    }
    let Layout { nodes, cycles, .. } = layout(&graph);
    assert!(cycles.is_sorted_by(|&outer, &inner| rules::contains(outer, inner)));
    let mut members =
        graph.nodes.iter().zip(nodes).filter_map(|(node, at)| Some((node.cycle?, at)));
    assert!(members.all(|(cycle, rect)| rules::contains(cycles[cycle], rect)));
}
