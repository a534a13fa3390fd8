//! Calls of `llvm.dbg.*` become debug records.

use irlens_ir::dwarf::{Family, expression_ops};
use irlens_ir::{Assignment, DebugRecord, Metadata, NodeId, NodeKind, RecordKind, Value};

use super::Rule;
use crate::upgrade::rewriter::{Outcome, Rewriter};

pub(super) const RULES: &[Rule] = &[
    Rule::expand("value", value),
    Rule::expand("declare", |rewriter| record(rewriter, RecordKind::Declare, &rewriter.all_args())),
    Rule::expand("assign", |rewriter| record(rewriter, RecordKind::Assign, &rewriter.all_args())),
    Rule::expand("label", |rewriter| record(rewriter, RecordKind::Label, &rewriter.all_args())),
    Rule::expand("addr", address),
];

/// An older form had an offset after the value. No record can say one that is not zero.
fn value(rewriter: &mut Rewriter<'_>) -> Outcome {
    let mut args = rewriter.all_args();
    if args.len() == 4
        && !args.remove(1).as_const().is_some_and(|id| rewriter.context[id].is_zero())
    {
        return rewriter.remove();
    }
    record(rewriter, RecordKind::Value, &args)
}

/// A variable at an address has the value that is loaded from there.
fn address(rewriter: &mut Rewriter<'_>) -> Outcome {
    let mut args = rewriter.all_args();
    if let Some(Value::Node(expression)) = args.get_mut(2) {
        *expression =
            with_deref(&mut rewriter.context.metadata, *expression).unwrap_or(*expression);
    }
    record(rewriter, RecordKind::Value, &args)
}

/// `expression` with `DW_OP_deref` as its last step, which is before the operations that end one.
fn with_deref(metadata: &mut Metadata, expression: NodeId) -> Option<NodeId> {
    let node = Some(metadata.node(expression)).filter(|node| node.kind == NodeKind::Expression)?;
    let mut elements = node.elements().to_vec();
    let numbers: Vec<_> =
        elements.iter().map(|&it| metadata.as_number(it)).collect::<Option<_>>()?;
    let steps = expression_ops(&numbers)?
        .into_iter()
        .take_while(|op| !["DW_OP_stack_value", "DW_OP_LLVM_fragment"].contains(&op.name));
    let deref = metadata.number(Family::Operation.value(b"DW_OP_deref")?.into());
    elements.insert(steps.map(|op| 1 + op.args.len()).sum(), deref);
    Some(metadata.intern(NodeKind::Expression, &elements))
}

fn record(rewriter: &mut Rewriter<'_>, kind: RecordKind, args: &[Value]) -> Outcome {
    // An operand of the wrong kind becomes `!{}`, which the verifier takes for broken debug info.
    let metadata = &mut rewriter.context.metadata;
    let mut node = |index: usize| match args.get(index) {
        Some(&Value::Node(node)) => node,
        _ => metadata.tuple(&[]),
    };
    let debug_loc = rewriter.function[rewriter.old].debug_loc;
    let record = if kind == RecordKind::Label {
        DebugRecord { kind, subject: node(0), location: None, assignment: None, debug_loc }
    } else {
        let subject = node(1);
        let mut described = |place: usize, expression| match args.get(place) {
            Some(&value @ (Value::Wrapped(_) | Value::MdString(_))) => (value, node(expression)),
            _ => (Value::Node(node(place)), node(expression)),
        };
        let location = Some(described(0, 2));
        let store = (kind == RecordKind::Assign).then(|| described(4, 5));
        let assignment =
            store.map(|(address, expression)| Assignment { id: node(3), address, expression });
        DebugRecord { kind, subject, location, assignment, debug_loc }
    };
    rewriter.record = Some(rewriter.function.push_record(rewriter.old, record));
    rewriter.remove()
}
