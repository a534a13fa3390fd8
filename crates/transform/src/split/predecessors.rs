//! Leads some predecessors through a new block, after LLVM's `SplitBlockPredecessors`.

use foldhash::HashSet;
use irlens_ir::{BlockId, Context, Function, InsertAt, Inst, InstId, Op, Value};

use super::{cut, suffixed};
use crate::query::intrinsic_name;

/// Makes `moved` reach `block` through a new block, named with `suffix`, which it returns.
///
/// A `landingpad` is cloned into the new block, and into a second one for the other predecessors.
/// Nothing is checked: `moved` holds one or more predecessors, and [`super::Legality`] knows
/// whether the result is valid. It is if each ends in a `br` and `block` holds no convergence token.
pub fn split_predecessors(
    context: &mut Context,
    func: &mut Function,
    block: BlockId,
    moved: &[BlockId],
    suffix: &str,
) -> BlockId {
    let first = funnel(context, func, block, moved, suffix);
    let is_landing_pad = |&pad: &InstId| matches!(func[pad].op, Op::LandingPad { .. });
    let Some(pad) = func.pad(block).filter(is_landing_pad) else { return first };

    let others: Vec<_> = func.predecessors(block).filter(|&other| other != first).collect();
    let other_suffix = format!("{suffix}.split-lp");
    let second = (!others.is_empty()).then(|| funnel(context, func, block, &others, &other_suffix));
    let first_pad = clone_pad(context, func, pad, first, suffix);
    if let Some(second) = second {
        let second_pad = clone_pad(context, func, pad, second, &other_suffix);
        if func.uses(pad).next().is_some() {
            let entries = [(first_pad, first), (second_pad, second)];
            let phi = add_phi(context, func, pad, &entries, pad, b"lpad.phi");
            func.replace_uses(pad.into(), phi);
        }
    } else {
        func.replace_uses(pad.into(), first_pad);
    }
    func.erase(pad);
    first
}

/// Adds the block between `moved` and `block`, with the phis that it needs.
fn funnel(
    context: &mut Context,
    func: &mut Function,
    block: BlockId,
    moved: &[BlockId],
    suffix: &str,
) -> BlockId {
    let middle =
        cut::add_block(context, func, &suffixed(context, func, block, suffix), Some(block));
    let is_code = |&inst: &InstId| {
        func[inst].op != Op::Phi && intrinsic_name(context, func, inst) != "llvm.pseudoprobe"
    };
    let place = func.insts(block).find(is_code).and_then(|first| func[first].debug_loc);
    let jump = cut::add_jump(func, middle, block, place);
    let mut seen = HashSet::default();
    for &predecessor in moved.iter().filter(|&&predecessor| seen.insert(predecessor)) {
        let branch = func.terminator(predecessor);
        for index in func.successor_indices(branch) {
            if func.operand(branch, index) == Value::Block(block) {
                func.set_operand(branch, index, middle.into());
            }
        }
    }

    for phi in func.phis(block).collect::<Vec<_>>() {
        // LLVM 22 removes entries from the back, and fills each gap with the last one.
        let mut kept: Vec<_> = func.incoming(phi).collect();
        let mut taken = Vec::new();
        for index in (0..kept.len()).rev() {
            if seen.contains(&kept[index].1) {
                taken.push(kept.swap_remove(index));
            }
        }
        let value = if taken.iter().all(|entry| entry.0 == taken[0].0) {
            taken[0].0
        } else {
            add_phi(context, func, phi, &taken, jump, &suffixed(context, func, phi, ".ph"))
        };
        kept.push((value, middle));
        func.set_incoming(phi, &kept);
    }
    middle
}

/// Adds a phi with the type of `like`, before `next`.
fn add_phi(
    context: &mut Context,
    func: &mut Function,
    like: InstId,
    entries: &[(Value, BlockId)],
    next: InstId,
    name: &[u8],
) -> Value {
    let phi = func.new_inst(Inst::new(Op::Phi, func[like].ty), &[]);
    func.set_incoming(phi, entries);
    func.insert(phi, InsertAt::Before(next));
    func.set_name(&mut context.symbols, phi, name);
    phi.into()
}

fn clone_pad(
    context: &mut Context,
    func: &mut Function,
    pad: InstId,
    block: BlockId,
    suffix: &str,
) -> Value {
    let clauses: Vec<_> = func.operands(pad).collect();
    let clone = func.new_inst(func[pad], &clauses);
    func.insert(clone, InsertAt::Before(func.terminator(block)));
    func.set_name(&mut context.symbols, clone, format!("lpad{suffix}").as_bytes());
    clone.into()
}
