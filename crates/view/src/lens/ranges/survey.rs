//! The questions that are asked of a whole function.

use irlens_analysis::DomTree;
use irlens_ir::{BlockId, InstId, Op, Value};
use itertools::Itertools;

use crate::Subject;

/// The arguments and results that are scalar integers.
pub fn integers(subject: &Subject) -> impl Iterator<Item = Value> {
    let function = subject.function;
    let values = function.args().map(Value::Arg).chain(function.all_insts().map(Value::Inst));
    values.filter(|&value| is_integer(subject, value))
}

pub fn is_integer(subject: &Subject, value: Value) -> bool {
    subject.context.types.int_bits(subject.function.type_of(subject.context, value)).is_some()
}

pub fn is_pointer(subject: &Subject, value: Value) -> bool {
    subject.context.types.address_space(subject.function.type_of(subject.context, value)).is_some()
}

/// Whether `value` is an argument or result of which LazyValueInfo may know something.
pub fn has_ranges(subject: &Subject, value: Value) -> bool {
    let types = &subject.context.types;
    let lane = types.scalar(subject.function.type_of(subject.context, value));
    matches!(value, Value::Arg(_) | Value::Inst(_))
        && (types.int_bits(lane).is_some() || is_pointer(subject, value))
}

/// Whether `value` has been computed by the end of `block`.
pub fn is_available(subject: &Subject, dominators: &DomTree, value: Value, block: BlockId) -> bool {
    let home = home(subject, value);
    block == home || (dominators.is_reachable(block) && dominators.dominates(home, block))
}

pub fn is_compare(subject: &Subject, inst: InstId) -> bool {
    matches!(subject.function[inst].op, Op::ICmp(_)) && is_integer(subject, inst.into())
}

pub fn compares(subject: &Subject) -> impl Iterator<Item = InstId> {
    subject.function.all_insts().filter(|&inst| is_compare(subject, inst))
}

/// The block that defines `value`.
pub fn home(subject: &Subject, value: Value) -> BlockId {
    value.as_inst().map_or(subject.function.entry(), |inst| subject.function.block_of(inst))
}

/// The home of `value`, then the other reachable blocks that use it. A phi uses it in the block
/// that it comes from.
pub fn using_blocks(
    subject: &Subject,
    dominators: &DomTree,
    value: Value,
) -> impl Iterator<Item = BlockId> + use<> {
    let (function, home) = (subject.function, home(subject, value));
    let mut others: Vec<_> = (function.uses(value).map(|slot| function[slot]))
        .map(|slot| slot.incoming.unwrap_or_else(|| function.block_of(slot.user)))
        .filter(|&block| block != home && dominators.is_reachable(block))
        .collect();
    others.sort_unstable_by_key(|&block| subject.position(block));
    others.dedup();
    std::iter::once(home).chain(others)
}

/// The integers that the terminator of `block` tests: a `switch`'s own operand, or the operands of
/// a branch's condition. Those of a phi need not be available at the branch.
pub fn tested(subject: &Subject, block: BlockId) -> Vec<Value> {
    let (function, terminator) = (subject.function, subject.function.terminator(block));
    let mut values: Vec<_> = match (function[terminator].op, function.operands(terminator).next()) {
        (Op::Switch, tested) => tested.into_iter().collect(),
        (Op::Br, Some(Value::Inst(test))) if function[test].op != Op::Phi => {
            function.operands(test).unique().collect()
        }
        _ => Vec::new(),
    };
    values.retain(|&value| value.as_const().is_none() && is_integer(subject, value));
    values
}
