//! A function's control-flow graph, laid out and labelled.

mod dot;

use irlens_analysis::CycleInfo;
use irlens_draw::metrics;
use irlens_ir::{BlockId, InstId, Op};
use irlens_layout as layout;
use irlens_protocol::{Edge, EdgeKind, Frame, Graph, Line, Node, Point, Rect};
use irlens_verify::Place;

pub use self::dot::dot;
use crate::{Subject, wording};

/// The graph of `subject`, with the blocks of each cycle kept together.
pub fn graph(subject: &Subject) -> Graph {
    let function = subject.function;
    let arguments =
        function.args().map(|arg| subject.workbench.editor_span(Place::Arg(function.global, arg)));
    let mut graph = Graph {
        function: subject.function_name(),
        arguments: arguments.collect(),
        nodes: function.blocks().map(|block| node(subject, block)).collect(),
        edges: function.blocks().flat_map(|block| edges(subject, block)).collect(),
        ..Graph::default()
    };
    arrange(subject, &mut graph);
    graph
}

fn node(subject: &Subject, block: BlockId) -> Node {
    let (function, workbench) = (subject.function, subject.workbench);
    let line = |inst| Line {
        text: line_text(subject, inst),
        span: workbench.editor_span(Place::Inst(function.global, inst)),
    };
    Node {
        name: subject.name(block),
        pad: function.pad(block).map(|pad| function[pad].op.name().to_owned()),
        rect: Rect::default(),
        span: workbench.editor_span(Place::Block(function.global, block)),
        lines: function.insts(block).map(line).collect(),
    }
}

/// The targets of an `invoke` or `switch` take much room, and its edges show them.
fn line_text(subject: &Subject, inst: InstId) -> String {
    let (op, code) = (subject.function[inst].op, subject.code(inst));
    let targets = match op {
        Op::Invoke(_) | Op::CallBr(..) => code.rfind(" to label "),
        Op::Switch => code.find(", label "),
        Op::CatchSwitch { .. } => code.find(" [label "),
        _ => None,
    };
    wording::abbreviate(
        &code[..targets.unwrap_or(code.len())],
        op.call().is_some(),
        metrics::LINE_COLUMNS,
    )
}

fn edges(subject: &Subject, block: BlockId) -> impl Iterator<Item = Edge> {
    subject.function.successors(block).enumerate().map(move |(successor, target)| {
        let (kind, label) = classify(subject, block, successor, target);
        let (from, to) = (subject.position(block), subject.position(target));
        Edge { from, successor: successor as u32, to, kind, back: false, label, points: Vec::new() }
    })
}

fn classify(
    subject: &Subject,
    from: BlockId,
    successor: usize,
    to: BlockId,
) -> (EdgeKind, Option<String>) {
    let function = subject.function;
    let terminator = function.terminator(from);
    let (kind, label) = match (function[terminator].op, successor) {
        _ if function.unwind_target(terminator) == Some(to) => {
            (EdgeKind::Unwind, "unwind".to_owned())
        }
        (Op::CatchSwitch { .. }, _) => (EdgeKind::Unwind, "catch".to_owned()),
        (Op::Br, 0) if function.successors(from).len() == 2 => (EdgeKind::True, "T".to_owned()),
        (Op::Br, 1) => (EdgeKind::False, "F".to_owned()),
        (Op::Switch, 0) => (EdgeKind::Case, "else".to_owned()),
        (Op::Switch, case) => {
            (EdgeKind::Case, subject.name(function.operand(terminator, 2 * case)))
        }
        _ => return (EdgeKind::Plain, None),
    };
    (kind, Some(label))
}

/// Fills in the coordinates.
fn arrange(subject: &Subject, graph: &mut Graph) {
    let function = subject.function;
    let cycles = CycleInfo::new(function);
    let boxes = graph.nodes.iter().zip(function.blocks()).map(|(node, block)| {
        let (width, height) = metrics::block_size(node, function.successors(block).len());
        let size = layout::Size { width: width as i32, height: height as i32 };
        layout::Node { size, cycle: cycles.innermost(block).map(|cycle| cycle.index()) }
    });
    let forest = cycles.iter().map(|cycle| layout::Cycle {
        header: subject.position(cycles.header(cycle)) as usize,
        parent: cycles.parent(cycle).map(|parent| parent.index()),
    });
    let input = layout::Graph {
        nodes: boxes.collect(),
        edges: graph
            .edges
            .iter()
            .map(|edge| layout::Edge { from: edge.from as usize, to: edge.to as usize })
            .collect(),
        cycles: forest.collect(),
    };

    let placed = layout::layout(&input);
    (graph.width, graph.height) = (placed.size.width as f32, placed.size.height as f32);
    graph.nodes.iter_mut().zip(placed.nodes).for_each(|(node, area)| node.rect = rect(area));
    for (edge, route) in graph.edges.iter_mut().zip(placed.edges) {
        edge.back = route.is_back_edge;
        edge.points = route
            .points
            .iter()
            .map(|point| Point { x: point.x as f32, y: point.y as f32 })
            .collect();
    }
    let frames = input.cycles.iter().zip(placed.cycles);
    graph.frames = frames
        .map(|(cycle, area)| Frame { header: cycle.header as u32, rect: rect(area) })
        .collect();
}

fn rect(layout::Rect { x, y, width, height }: layout::Rect) -> Rect {
    Rect { x: x as f32, y: y as f32, width: width as f32, height: height as f32 }
}
