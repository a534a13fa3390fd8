//! Moves the rows that an attempt lets sink, after LLVM's `sinkLastInstruction`.
//!
//! Each row is sunk on its own, from the lowest up. Every operand that differs gets a phi, even one
//! that the next row will replace: such phis use up names in LLVM, and so they must here.

use irlens_ir::{BlockId, Context, Function, InsertAt, Inst, InstId, Op, Value};

use super::merge::Merger;
use super::{Attempt, Row};
use crate::split::split_predecessors;

/// Sinks the lowest `count` rows of `attempt`, or all that sink if those are fewer. Returns the
/// block that receives them. `attempt` must be of `func` as it stands.
pub fn apply(
    context: &mut Context,
    func: &mut Function,
    attempt: &Attempt,
    count: usize,
) -> BlockId {
    let mut merger = Merger::default();
    let block = sink_rows(context, func, attempt, count.min(attempt.sunk), &mut merger);
    merger.finish(context, func);
    block
}

pub(super) fn sink_rows(
    context: &mut Context,
    func: &mut Function,
    attempt: &Attempt,
    count: usize,
    merger: &mut Merger,
) -> BlockId {
    let block = match attempt.bypass {
        Some(_) if count > 0 => {
            split_predecessors(context, func, attempt.join, &attempt.arms, ".sink.split")
        }
        _ => attempt.join,
    };
    let mut top = func.first_insertion_point(block).expect("a `br` leads to no pad");
    for row in &attempt.rows[..count] {
        let survivor = row.insts[0];
        for operand in &row.differing {
            add_phi(context, func, row, operand.index, block);
        }
        func.detach(survivor);
        func.insert(survivor, InsertAt::Before(top));
        top = survivor;
        for &other in &row.insts[1..] {
            merger.merge(context, func, survivor, other);
        }
        // Only phis that merged this very row can still use it.
        for phi in func.users(survivor).collect::<Vec<_>>() {
            replace(func, phi, survivor);
        }
        // Only debug records can still mention the others.
        row.insts[1..].iter().for_each(|&other| replace(func, other, survivor));
    }
    block
}

/// Gives operand `index` of the row's survivor a phi at the very top of `block`.
fn add_phi(context: &mut Context, func: &mut Function, row: &Row, index: usize, block: BlockId) {
    let first = func.operand(row.insts[0], index);
    let phi = func.new_inst(Inst::new(Op::Phi, func.type_of(context, first)), &[]);
    for &inst in &row.insts {
        func.push_incoming(phi, func.operand(inst, index), func.block_of(inst));
    }
    func.insert(phi, InsertAt::Before(func.first_inst(block).expect("a block has a terminator")));
    let stem = match first {
        Value::Const(id) => context[id].as_global().and_then(|global| context[global].name),
        _ => func.name(first),
    };
    let name = [context.name(stem), b".sink"].concat();
    func.set_name(&mut context.symbols, phi, &name);
    func.set_operand(row.insts[0], index, phi.into());
}

fn replace(func: &mut Function, old: InstId, new: InstId) {
    func.replace_uses(old.into(), new.into());
    func.erase(old);
}
