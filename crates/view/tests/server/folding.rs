//! Folds, on written and on generated functions.

use irlens_protocol::{Folds, Graph, Rect, Reply, Request, Shape};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{MODULE, load};

fn folded(text: &str, folds: &Folds) -> Graph {
    match load(text).0.answer(Request::Draw { function: "@f".to_owned(), folds: folds.clone() }) {
        Reply::Drawn(graph) => graph,
        reply => panic!("{reply:?}"),
    }
}

/// Each box's name, with its cuts.
fn boxes(graph: &Graph) -> Vec<String> {
    let cuts = |node: &irlens_protocol::Node| {
        node.cuts.iter().map(|cut| format!(" ({})", cut.words)).collect::<String>()
    };
    graph.boxes().map(|(_, node)| node.name.clone() + &cuts(node)).collect()
}

#[test]
fn hidden_exception_paths_leave_a_row_on_the_invoke() {
    let graph = folded(MODULE, &Folds { exceptions: true, ..Folds::default() });
    assert_eq!(
        boxes(&graph),
        ["%entry", "%loop", "%call (unwinds to %pad)", "%left", "%right", "%join"]
    );
}

#[test]
fn a_neighbourhood_reaches_two_edges_each_way() {
    let graph = folded(MODULE, &Folds { around: Some("%pad".to_owned()), ..Folds::default() });
    assert_eq!(boxes(&graph), ["%loop (from %entry)", "%call (to %left)", "%pad"]);
}

#[test]
fn a_folded_cycle_is_one_box_with_one_edge_to_each_exit() {
    let text = function(&[vec![1], vec![2, 4], vec![2, 3], vec![1, 4], vec![]], &[]);
    let graph =
        folded(&text, &Folds { cycles: vec!["%b2".into(), "%b1".into()], ..Folds::default() });
    assert_eq!(boxes(&graph), ["%b0", "%b1", "%b4"]);
    assert_eq!(graph.nodes[1].shape, Shape::Cycle { blocks: 3 });
    let ends: Vec<_> = graph.edges.iter().filter_map(|edge| graph.boxes_of(edge)).collect();
    assert_eq!((ends, graph.frames.len()), (vec![(0, 1), (1, 4)], 0));
}

#[test]
fn names_that_fit_nothing_are_ignored() {
    let stale =
        Folds { cycles: vec!["%join".into()], exceptions: false, around: Some("%gone".into()) };
    assert_eq!(folded(MODULE, &stale), folded(MODULE, &Folds::default()));
}

/// A function whose blocks have these successors. Those in `throwing` reach their last through a pad.
fn function(successors: &[Vec<usize>], throwing: &[bool]) -> String {
    let mut text = "declare void @g()\ndefine void @f(i32 %n) personality ptr @g {\n".to_owned();
    for (block, targets) in successors.iter().enumerate() {
        text += &match targets[..] {
            [] => format!("b{block}: ret void\n"),
            [normal, caught] if throwing.get(block) == Some(&true) => format!(
                "b{block}: invoke void @g() to label %b{normal} unwind label %p{block}
                 p{block}: landingpad i8 cleanup br label %b{caught}\n"
            ),
            [default, ref cases @ ..] => {
                let case = |(value, to)| format!("i32 {value}, label %b{to} ");
                let cases: String = cases.iter().enumerate().map(case).collect();
                format!("b{block}: switch i32 %n, label %b{default} [ {cases}]\n")
            }
        };
    }
    text + "}\n"
}

fn inside(Rect { x, y, width, height }: Rect) -> Rect {
    Rect { x: x + 1.0, y: y + 1.0, width: width - 2.0, height: height - 2.0 }
}

const BLOCKS: usize = 12;

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

    #[test]
    fn any_folds_give_a_clean_drawing_that_loses_no_edge(
        successors in prop::collection::vec(prop::collection::vec(1..BLOCKS, 0..4), BLOCKS),
        throwing: [bool; BLOCKS],
        cycles in prop::collection::vec(0..BLOCKS, 0..4),
        exceptions: bool,
        around in prop::option::of(0..BLOCKS),
    ) {
        let (text, name) = (function(&successors, &throwing), |block| format!("%b{block}"));
        let folds = Folds { cycles: cycles.into_iter().map(name).collect(), exceptions, around: around.map(name) };
        let (whole, graph) = (folded(&text, &Folds::default()), folded(&text, &folds));

        for (block, node) in graph.boxes() {
            let rect = inside(node.rect);
            prop_assert!(graph.area().contains(rect));
            prop_assert!(graph.boxes().all(|(other, node)| other == block || !node.rect.meets(rect)));
            let mut segments = graph.edges.iter().flat_map(|edge| edge.points.array_windows());
            prop_assert!(segments.all(|&[a, b]| !Rect::between(a, b).meets(rect)));
        }
        for edge in &whole.edges {
            let has_cut = |block: u32| !graph.nodes[block as usize].cuts.is_empty();
            let is_shown = match (graph.box_of(edge.from), graph.box_of(edge.to)) {
                (Some(from), Some(to)) => {
                    from == to || graph.edges.iter().any(|drawn| graph.boxes_of(drawn) == Some((from, to)))
                }
                (Some(shown), None) | (None, Some(shown)) => has_cut(shown),
                (None, None) => true,
            };
            prop_assert!(is_shown, "{edge:?}");
        }
    }
}
