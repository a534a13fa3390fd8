//! A function's control-flow graph, laid out and labelled.

mod arrange;
mod dot;
mod folding;
mod lines;

use irlens_analysis::CycleInfo;
use irlens_ir::{BlockId, Op};
use irlens_protocol::{Edge, EdgeKind, Folds, Graph, Line, Node};
use irlens_verify::Place;

pub use self::dot::dot;
use self::lines::Lines;
pub(crate) use self::lines::find;
use crate::{Subject, demangle};

/// The graph of `subject`, with the blocks of each cycle kept together.
pub fn graph(subject: &Subject) -> Graph {
    folded_graph(subject, &Folds::default())
}

/// As [`graph`], without what `folds` leaves out.
pub fn folded_graph(subject: &Subject, folds: &Folds) -> Graph {
    let (function, name, lines) = (subject.function, subject.function_name(), Lines::new(subject));
    let arguments =
        function.args().map(|arg| subject.workbench.editor_span(Place::Arg(function.global, arg)));
    let mut graph = Graph {
        demangled: demangle::brief(&name),
        function: name,
        arguments: arguments.collect(),
        nodes: function.blocks().map(|block| node(subject, &lines, block)).collect(),
        edges: function.blocks().flat_map(|block| edges(subject, block)).collect(),
        ..Graph::default()
    };
    let cycles = CycleInfo::new(function);
    folding::fold(subject, &cycles, folds, &mut graph);
    arrange::arrange(subject, &cycles, &mut graph);
    graph
}

fn node(subject: &Subject, lines: &Lines, block: BlockId) -> Node {
    let (function, workbench) = (subject.function, subject.workbench);
    let line = |inst| Line {
        text: lines.shortened(inst),
        span: workbench.editor_span(Place::Inst(function.global, inst)),
    };
    let name = subject.name(block);
    Node {
        demangled: demangle::block(&name),
        name,
        pad: function.pad(block).map(|pad| function[pad].op.name().to_owned()),
        span: workbench.editor_span(Place::Block(function.global, block)),
        lines: function.insts(block).map(line).collect(),
        ..Node::default()
    }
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
